"""The bot that plays to win, for either side, in a lone battle or a whole invasion."""

from collections.abc import Iterator
from random import Random
from typing import Any

from mechforge.engine.match import Decision, PickOne
from mechforge.games.planetary_assault.bot import siting
from mechforge.games.planetary_assault.bot.attack import Invader
from mechforge.games.planetary_assault.bot.defence import Defender
from mechforge.games.planetary_assault.bot.fighting import Fighting, deploy
from mechforge.games.planetary_assault.bot.staff import Staff, total
from mechforge.games.planetary_assault.bot.worth import strength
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
from mechforge.games.planetary_assault.rules.view import Contact, View

ODDS_IN_SPACE = 0.8
ODDS_TO_STAND = 1.0


class TacticalBot:
    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self._fighting: Fighting | None = None
        self._staff: Staff | None = None
        self._orders: Iterator[Order] = iter(())

    def decide(self, decision: Decision[Any]) -> Any:
        match decision:
            case Act():
                if self._fighting is None or self._fighting.board is not decision.board:
                    self._fighting = Fighting(decision.board, decision.side)
                return self._fighting.act(decision)
            case Deploy():
                return deploy(decision)
            case Command():
                staff = self._briefed(decision.view)
                if not decision.given:
                    self._orders = staff.orders()
                return next((order for order in self._orders if not decision.refusal(order)), None)
            case Debark():
                return self._debark(decision)
            case SpendConvoy():
                return True
            case BuildBase():
                return self._briefed(decision.view).wants_base(decision.place)
            case Raze():
                return _razes(decision)
            case Intercept():
                return self._intercept(decision)
            case JoinFight():
                return tuple(n for n in decision.able if _escorts(decision.view, n))
            case SendToSea():
                return ()
            case PickOne():
                return self._pick(decision, [option for option in decision.options if option is not None])
        raise TypeError(f"{type(decision).__name__} is no decision of Planetary Assault")

    def _briefed(self, view: View) -> Staff:
        if self._staff is None:
            self._staff = (Invader if view.side == ATTACKER else Defender)(view, self.chance)
        self._staff.view = view
        return self._staff

    def _surveyed(self, view: View) -> Staff:
        staff = self._briefed(view)
        staff.survey()
        return staff

    def _pick(self, decision: PickOne, options: list[int]) -> int | None:
        match decision:
            case MakeConvoy():
                return self._surveyed(decision.view).convoy_site(options)
            case PlaceUnit():
                return siting.place(decision.view, decision.view.units[decision.unit], options, self.chance)
            case PlaceObjective():
                return siting.hide(decision.view, options, decision.real, self.chance)
            case ChooseRaidTarget():
                staff = self._surveyed(decision.view)
                return min(options, key=lambda at: staff.threat(at, 0) + 0.3 * staff.threat(at, 4))
            case ChooseJumpPoint():
                # A pirate point saves three turns or costs one, and a fleet goes at its last ship's pace.
                alone = sum(unit.arm in arms.JUMPERS for unit in decision.view.units) == 1
                return PIRATE_POINT if alone or decision.view.world.terms.kind == RAID else ZENITH
            case Bombard():
                return max((e for e in decision.view.contacts if e.number in options), key=_softness).number
            case Retreat():
                staff = self._surveyed(decision.view)
                return min(
                    options, key=lambda at: staff.threat(at, 1) if on_surface(at) else staff.enemy.get(at, 0)
                )
        raise TypeError(f"{type(decision).__name__} is no decision of Planetary Assault")

    def _debark(self, decision: Debark) -> Debarkation:
        """Passengers who would be outmatched stay aboard, for their DropShips to fly them out."""
        staff, units = self._surveyed(decision.view), decision.view.units
        place = units[decision.able[0]].at
        here = [unit for unit in units if unit.place == place and unit.arm != arms.CITY]
        lifted = all((hold := units[n].carrier) and hold.arm != arms.NAVAL for n in decision.able)
        if on_surface(place) and lifted and place != staff.plan.objective:
            outmatched = staff.punch(here, place) < ODDS_TO_STAND * staff.resistance(place)
            if outmatched and not any(unit.deployed and unit.arm in arms.TROOPS for unit in here):
                return Debarkation()
        return Debarkation(decision.able)

    def _intercept(self, decision: Intercept) -> Interception | None:
        """Warships and fighters attack when the odds are fair, and go for the largest transport."""
        view = decision.view
        hunters = tuple(n for n in decision.able if _escorts(view, n) and not view.units[n].counter.transport)
        power = total(view.units[number] for number in hunters)
        prey = [each for each in view.contacts if each.place == decision.place and each.arm != arms.JUMPSHIP]
        if not (prey and power) or power < ODDS_IN_SPACE * self._surveyed(view).enemy.get(decision.place, 0):
            return None
        return Interception(max(prey, key=lambda e: e.counter.transport if e.counter else 1).number, hunters)


def _escorts(view: View, number: int) -> bool:
    unit = view.units[number]
    return unit.counter.attack > 0 and not (unit.arm == arms.DROPSHIP and unit.cargo)


def _softness(contact: Contact) -> float:
    """How well a bombardment would be spent on a counter."""
    counter = contact.counter
    return 1 if counter is None else (strength(counter) + counter.transport) * 8 / max(4, counter.toughness)


def _razes(decision: Raze) -> bool:
    """A raider destroys what he takes. An invader razes a fortress, since each in play ties up a unit."""
    world = decision.view.world
    fortress = arms.arm_of(world.rubble[decision.place].counter) == arms.FORTRESS
    return decision.side == ATTACKER and (fortress or world.terms.kind == RAID)
