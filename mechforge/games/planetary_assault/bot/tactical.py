"""The bot that plays to win, for either side, in a lone battle or a whole invasion."""

from collections.abc import Iterator
from random import Random
from typing import Any

from mechforge.engine.match import Decision, PickOne
from mechforge.games.planetary_assault.bot import placement
from mechforge.games.planetary_assault.bot.attack import Invader
from mechforge.games.planetary_assault.bot.battle_board import BattlePlayer, deploy
from mechforge.games.planetary_assault.bot.commander import Commander
from mechforge.games.planetary_assault.bot.defence import Defender
from mechforge.games.planetary_assault.bot.ratings import MEDIUM_COMPANY, strength, total_strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.battle import Act
from mechforge.games.planetary_assault.rules.combat_phase import (
    Bombard,
    Intercept,
    Interception,
    JoinFight,
    SendToSea,
)
from mechforge.games.planetary_assault.rules.deployment import Deploy
from mechforge.games.planetary_assault.rules.end_phase import BuildBase, MakeConvoy, Raze
from mechforge.games.planetary_assault.rules.engagement import Debark, Debarkation, Retreat, SpendConvoy
from mechforge.games.planetary_assault.rules.movement_phase import ChooseJumpPoint
from mechforge.games.planetary_assault.rules.orders import Command, Order
from mechforge.games.planetary_assault.rules.placing import ChooseRaidTarget, PlaceObjective, PlaceUnit
from mechforge.games.planetary_assault.rules.space import PIRATE_POINT, ZENITH, on_surface
from mechforge.games.planetary_assault.rules.terms import ATTACKER, RAID
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact, View

ODDS_IN_SPACE = 0.8
"""The least odds at which it attacks in space."""
ODDS_TO_STAND = 1.0
"""The least odds at which passengers get out to fight a battle that they did not seek."""


class TacticalBot:
    """It hands battles to a BattlePlayer and the map to a Commander, and makes the small choices itself."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self._battle_player: BattlePlayer | None = None
        self._commander: Commander | None = None
        self._orders: Iterator[Order] = iter(())

    def decide(self, decision: Decision[Any]) -> Any:
        match decision:
            case Act():
                if self._battle_player is None or self._battle_player.board is not decision.board:
                    self._battle_player = BattlePlayer(decision.board, decision.side)
                return self._battle_player.act(decision)
            case Deploy():
                return deploy(decision)
            case Command():
                return self._next_order(decision)
            case Debark():
                return self._debark(decision)
            case SpendConvoy():
                return True
            case BuildBase():
                return self._commander_for(decision.view).wants_base(decision.place)
            case Raze():
                return _razes(decision)
            case Intercept():
                return self._intercept(decision)
            case JoinFight():
                return tuple(
                    number for number in decision.able if _fights_in_space(decision.view.units[number])
                )
            case SendToSea():
                return ()
            case PickOne():
                return self._pick(decision, [option for option in decision.options if option is not None])
        raise TypeError(f"{type(decision).__name__} is no decision of Planetary Assault")

    def _next_order(self, decision: Command) -> Order | None:
        """The commander's next legal order. Its orders are worked out one at a time, as the phase goes on."""
        commander = self._commander_for(decision.view)
        if not decision.given:
            self._orders = commander.orders()
        return next((order for order in self._orders if not decision.refusal(order)), None)

    def _commander_for(self, view: View) -> Commander:
        """The side's commander, shown the latest view."""
        if self._commander is None:
            role = Invader if view.side == ATTACKER else Defender
            self._commander = role(view, self.chance)
        self._commander.view = view
        return self._commander

    def _surveyed(self, view: View) -> Commander:
        """The side's commander, with fresh estimates of the enemy."""
        commander = self._commander_for(view)
        commander.survey()
        return commander

    def _pick(self, decision: PickOne, options: list[int]) -> int | None:
        """The answer to a choice among numbered places or units."""
        match decision:
            case MakeConvoy():
                return self._surveyed(decision.view).convoy_site(options)
            case PlaceUnit():
                return placement.place(
                    decision.view, decision.view.units[decision.unit], options, self.chance
                )
            case PlaceObjective():
                return placement.hide(decision.view, options, decision.real, self.chance)
            case ChooseRaidTarget():
                commander = self._surveyed(decision.view)
                return min(
                    options,
                    key=lambda at: commander.threat(at, within=0) + 0.3 * commander.threat(at, within=4),
                )
            case ChooseJumpPoint():
                # A pirate point saves three turns or costs one, and a fleet goes at its last ship's pace.
                alone = sum(unit.arm in arms.JUMPERS for unit in decision.view.units) == 1
                return PIRATE_POINT if alone or decision.view.world.terms.kind == RAID else ZENITH
            case Bombard():
                targets = [enemy for enemy in decision.view.contacts if enemy.number in options]
                return max(targets, key=_bombardment_value).number
            case Retreat():
                commander = self._surveyed(decision.view)
                return min(options, key=lambda place: _danger(commander, place))
        raise TypeError(f"{type(decision).__name__} is no decision of Planetary Assault")

    def _debark(self, decision: Debark) -> Debarkation:
        """Unload every passenger, unless they would be outmatched and their transports can get them away."""
        commander = self._surveyed(decision.view)
        units = decision.view.units
        place = units[decision.able[0]].at
        here = [unit for unit in units if unit.place == place and unit.arm != arms.CITY]
        carriers = [units[number].carrier for number in decision.able]
        can_get_away = all(carrier and carrier.arm != arms.NAVAL for carrier in carriers)
        if on_surface(place) and can_get_away and place != commander.plan.objective:
            outmatched = commander.attack_strength(here, place) < ODDS_TO_STAND * commander.resistance(place)
            troops_on_the_ground = any(unit.deployed and unit.arm in arms.TROOPS for unit in here)
            if outmatched and not troops_on_the_ground:
                return Debarkation()
        return Debarkation(unload=decision.able)

    def _intercept(self, decision: Intercept) -> Interception | None:
        """Attack with the WarShips and fighters if the odds are fair, and aim at the largest transport."""
        view = decision.view
        able = [view.units[number] for number in decision.able]
        attackers = [unit for unit in able if _fights_in_space(unit) and not unit.counter.transport]
        own_strength = total_strength(attackers)
        targets = [
            enemy for enemy in view.contacts if enemy.place == decision.place and enemy.arm != arms.JUMPSHIP
        ]
        if not targets or not own_strength:
            return None
        if own_strength < ODDS_IN_SPACE * self._surveyed(view).enemy_strength.get(decision.place, 0):
            return None
        # A face-down counter is taken for a small transport.
        target = max(targets, key=lambda enemy: enemy.counter.transport if enemy.counter else 1)
        return Interception(target.number, tuple(unit.number for unit in attackers))


def _fights_in_space(unit: Unit) -> bool:
    """Whether a unit is armed, and is not a DropShip with passengers to lose."""
    return unit.counter.attack > 0 and not (unit.arm == arms.DROPSHIP and unit.cargo)


def _danger(commander: Commander, place: int) -> float:
    """The enemy's strength in a place and, on the planet, in the hexes around it."""
    if on_surface(place):
        return commander.threat(place, within=1)
    return commander.enemy_strength.get(place, 0)


def _bombardment_value(contact: Contact) -> float:
    """How good a target a counter is: the more valuable and the less tough, the better."""
    counter = contact.counter
    if counter is None:
        return 1
    value = strength(counter) + counter.transport
    return value * MEDIUM_COMPANY.toughness / max(4, counter.toughness)


def _razes(decision: Raze) -> bool:
    """Whether to destroy a captured building. Raiders always do, and other invaders destroy a fortress.

    Each fortress in play would tie up one of the attacker's ground units.
    """
    world = decision.view.world
    fortress = arms.arm_of(world.rubble[decision.place].counter) == arms.FORTRESS
    return decision.side == ATTACKER and (fortress or world.terms.kind == RAID)
