"""The bot itself: it hands each decision to the part that knows it."""

from math import dist
from random import Random
from typing import Any

from mechforge.engine.dice import ODDS
from mechforge.engine.match import Decision
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.firing import buy_support, call_support, choose_attack
from mechforge.games.alpha_strike.bot.moving import Mover, next_to_move
from mechforge.games.alpha_strike.bot.worth import life, per_point
from mechforge.games.alpha_strike.rules.abilities import AssignAbility, AttachCard, ImproveSkill, Intimidate
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.combat import UseLuck, damage_on_a_hit
from mechforge.games.alpha_strike.rules.deployment import Deploy, DeployFirst, Placement
from mechforge.games.alpha_strike.rules.force import Ability
from mechforge.games.alpha_strike.rules.initiative import RerollInitiative
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.support import BuySupport, CallSupport
from mechforge.games.alpha_strike.rules.tokens import PlaceTokens
from mechforge.games.alpha_strike.rules.unit import Unit

PATIENT_TURNS = 5
QUIET, DRAG = 0.3, 0.15
"""Boldness gained for each turn in which nobody is hurt, and for each turn past the patient ones."""


class TacticalBot:
    """It leaves nothing to chance: the dice and the terrain make its games differ."""

    def __init__(self, _chance: Random) -> None:
        self._detours: Detours | None = None
        self._turn = self._damage = self._quiet_turns = 0

    def decide(self, decision: Decision[Any]) -> Any:
        # `type(...) is`, since isinstance on an abstract class is slow and these two are most of a game.
        if type(decision) is ChooseMove:
            return self._move(decision)
        if type(decision) is ChooseAttack:
            return choose_attack(decision)
        match decision:
            case CallSupport():
                return call_support(decision)
            case BuySupport():
                return buy_support(decision)
            case UseLuck():
                return _use_luck(decision)
            case RerollInitiative():
                return decision.own < decision.enemy and ODDS[decision.enemy + 1] > 0.15
            case AssignAbility():
                return _assign(decision)
            case Intimidate():
                return _intimidate(decision)
            case PlaceTokens():
                return _place_tokens(decision)
            case Deploy():
                return _deploy(decision)
            case DeployFirst():
                return False
            case AttachCard():
                return min(range(len(decision.cards)), key=lambda number: decision.cards[number].skill)
            case ImproveSkill():
                return max(
                    decision.options, key=lambda number: _firepower(decision.battle.units[number or 0])
                )
        raise TypeError(f"the bot does not know {type(decision).__name__}")

    def _move(self, decision: ChooseMove) -> Move:
        battle = decision.battle
        if self._detours is None or self._detours.terrain is not battle.terrain:
            self._detours = Detours(battle.terrain)
        if battle.turn != self._turn:
            damage = sum(unit.taken for unit in battle.units)
            self._quiet_turns = self._quiet_turns + 1 if damage == self._damage and battle.turn > 2 else 0
            self._turn, self._damage = battle.turn, damage
        boldness = 1 + QUIET * self._quiet_turns + DRAG * max(0, battle.turn - PATIENT_TURNS)
        return Mover(decision, next_to_move(decision), self._detours, boldness).choose()


def _firepower(unit: Unit) -> int:
    return sum(value.halves for value in unit.damage)


def _use_luck(decision: UseLuck) -> bool:
    """Reroll when that should gain a fair share of the attack; be readier with a heavy blow and many uses."""
    chance = ODDS[decision.attack_roll.target_number]
    share_hit = sum(roll >= decision.attack_roll.target_number for roll in decision.rolls) / len(
        decision.rolls
    )
    ready = decision.uses_left > 3 and damage_on_a_hit(decision.attack_roll) > 2
    return chance - share_hit >= (0.27 if ready else 0.4)


def _assign(decision: AssignAbility) -> tuple[int, ...]:
    def suits(unit: Unit) -> float:
        if decision.ability in unit.own_abilities or unit.shutdown:
            return -99
        if decision.ability is Ability.DEMORALIZER:
            return unit.card.size - unit.skill
        if decision.ability is Ability.SNIPER:
            return unit.damage[1].halves + unit.damage[2].halves
        return _firepower(unit)

    return tuple(unit.number for unit in sorted(decision.units, key=suits, reverse=True)[: decision.count])


def _intimidate(decision: Intimidate) -> int:
    """The enemy that the force most wants to hit next turn."""
    enemies = [decision.battle.units[number] for number in decision.options if number is not None]
    return max(
        enemies,
        key=lambda unit: (not unit.feared_next_turn, per_point(decision.battle, unit) * (1 + unit.tmm)),
    ).number


def _place_tokens(decision: PlaceTokens) -> tuple[Point, ...]:
    """As near home, and the middle of the table, as the rules allow."""
    terrain = decision.battle.terrain
    home = (terrain.width / 2, terrain.edge(decision.side))
    return min(
        decision.candidates(),
        key=lambda places: sum(dist(at, home) + 2 * abs(at[1] - home[1]) for at in places),
    )


def _deploy(decision: Deploy) -> Placement:
    """A line abreast about the middle, with the toughest there, and room between them."""
    battle = decision.battle
    friends = [unit.spot.at for unit in battle.on_table(decision.side)]

    def drawback(place: Placement) -> float:
        spot = battle.terrain.spot(place.at)
        crowding = sum(dist(place.at, other) < 3 for other in friends)
        return abs(place.at[0] - battle.terrain.width / 2) + 20 * crowding + 10 * spot.water - 3 * spot.woods

    place = min(decision.candidates(), key=drawback)
    toughest = place._replace(unit=max(decision.units, key=life).number)
    return place if decision.refusal(toughest) else toughest
