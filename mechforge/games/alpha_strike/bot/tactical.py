"""The tactical bot: one answer for each kind of decision."""

from math import dist
from random import Random
from typing import Any

from mechforge.engine.dice import ODDS
from mechforge.engine.match import Decision
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.carrying import Rides, choose_berth, delivery_goal
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.firing import buy_support, call_support, choose_attack
from mechforge.games.alpha_strike.bot.goals import Goal, goal_for
from mechforge.games.alpha_strike.bot.hunting import enemy_to_hunt, hunting_goal
from mechforge.games.alpha_strike.bot.matchups import Matchups
from mechforge.games.alpha_strike.bot.memory import Memory
from mechforge.games.alpha_strike.bot.moving import MovePlanner, next_to_move
from mechforge.games.alpha_strike.bot.navigator import Navigator
from mechforge.games.alpha_strike.bot.places import likely_places
from mechforge.games.alpha_strike.bot.shelling import aim_artillery, aim_beacon
from mechforge.games.alpha_strike.bot.stealth import keeps_stealth_on
from mechforge.games.alpha_strike.bot.teamwork import appraisal_of, standing_off_goal
from mechforge.games.alpha_strike.bot.worth import points_left, worth_per_point
from mechforge.games.alpha_strike.rules.abilities import AssignAbility, AttachCard, ImproveSkill, Intimidate
from mechforge.games.alpha_strike.rules.artillery import FireArtillery
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.combat import UseLuck, damage_on_a_hit
from mechforge.games.alpha_strike.rules.deployment import Deploy, DeployFirst, Placement
from mechforge.games.alpha_strike.rules.dismounting import Dismount
from mechforge.games.alpha_strike.rules.initiative import RerollInitiative
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.narc import FireNarc
from mechforge.games.alpha_strike.rules.stealth import UseStealth
from mechforge.games.alpha_strike.rules.support import BuySupport, CallSupport
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.tokens import PlaceTokens
from mechforge.games.alpha_strike.rules.transport import Embark
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.pilot_abilities import Ability

LEAST_CHANCE_TO_REROLL = 0.15
"""A lost Initiative is rolled again if the chance of then winning it is better than this."""


class TacticalBot:
    """A player that makes the choice worth most this turn.

    It leaves nothing to chance: the dice and the terrain are what make its games differ.
    """

    caution = 2.1
    """What damage taken counts for against damage dealt, before the bot grows bold."""

    def __init__(self, _chance: Random) -> None:
        self._navigator: Navigator | None = None
        self._matchups: Matchups | None = None
        self._memory = Memory()
        self._rides = Rides()

    def decide(self, decision: Decision[Any]) -> Any:
        """The bot's choice in any of the game's decisions."""
        # `type(...) is`, since isinstance on an abstract class is slow and these two are most of a game.
        if type(decision) is ChooseMove:
            return self._move(decision)
        if type(decision) is ChooseAttack:
            attack = choose_attack(decision)
            if not decision.early:
                self._memory.note_attack(decision.battle.units[attack.unit], attack)
            return attack
        match decision:
            case CallSupport():
                return call_support(decision)
            case BuySupport():
                return buy_support(decision)
            case FireArtillery():
                return aim_artillery(decision)
            case FireNarc():
                return aim_beacon(decision)
            case UseLuck():
                return _use_luck(decision)
            case RerollInitiative():
                return decision.own < decision.enemy and ODDS[decision.enemy + 1] > LEAST_CHANCE_TO_REROLL
            case AssignAbility():
                return _assign(decision)
            case Intimidate():
                return _intimidate(decision)
            case PlaceTokens():
                return _place_tokens(decision)
            case Deploy():
                return _deploy(decision)
            case Embark():
                return choose_berth(decision)
            case Dismount():
                return self._rides.dismount(decision)
            case UseStealth():
                return keeps_stealth_on(decision)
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
        """The side's next move."""
        battle = decision.battle
        if self._navigator is None or self._navigator.terrain is not battle.terrain:
            self._navigator = Navigator(battle.terrain)
        if self._matchups is None or battle.turn != self._memory.turn:
            self._memory.begin_turn(battle, decision.side)
            self._matchups = Matchups(battle, self._memory.settled)
        unit = next_to_move(decision)
        if unit.immobile:
            return Move(unit.number, "standstill", (unit.spot.at,), unit.facing)
        appraisal = appraisal_of(unit, self._matchups, self.caution / self._memory.boldness(unit))
        hunted = enemy_to_hunt(appraisal)
        goal = self.goal(appraisal, hunted)
        if unit.is_infantry and (mounting := self._rides.mount(decision, unit, goal)):
            return mounting
        course = self._navigator.course(battle, unit, goal, hunted.unit if hunted else None)
        places = self.places(appraisal, course, hunted)
        if unit.passengers:
            places = self._rides.plan(battle, unit, goal, places)
        return MovePlanner(decision, appraisal, course, self._memory.enemy_is_dug_in).choose(places)

    def goal(self, appraisal: Appraisal, hunted: EnemyView | None) -> Goal:
        """Where a unit should go: where the scenario wants it, or else to its best range from an enemy."""
        unit = appraisal.unit
        if goal := goal_for(appraisal.matchups.battle, unit):
            return goal
        if not hunted:
            return Goal(unit.spot.at, BASE, pull=0)
        if unit.passengers and (goal := delivery_goal(unit, hunted.unit)):
            return goal
        stalled_turns = self._memory.stalled_turns(unit)
        if goal := standing_off_goal(appraisal, hunted, stalled_turns):
            return goal
        return hunting_goal(appraisal, hunted, self._memory.boldness(unit), stalled_turns)

    def places(self, appraisal: Appraisal, course: Course, hunted: EnemyView | None) -> list[Place]:
        """The places among which a unit chooses."""
        return likely_places(course, appraisal.enemies, hunted.at if hunted else course.goal.place)


def _firepower(unit: Unit) -> int:
    """A unit's damage at all three ranges together, in half points."""
    return sum(value.halves for value in unit.damage)


def _use_luck(decision: UseLuck) -> bool:
    """Whether to reroll an attack: yes, if that should gain a fair share of its damage.

    A smaller share will do for a heavy attack, while the unit has many rerolls left.
    """
    target_number = decision.attack_roll.target_number
    share_that_hit = sum(roll >= target_number for roll in decision.rolls) / len(decision.rolls)
    can_spare_one = decision.uses_left > 3 and damage_on_a_hit(decision.attack_roll) > 2
    least_gain = 0.27 if can_spare_one else 0.4
    return ODDS[target_number] - share_that_hit >= least_gain


def _assign(decision: AssignAbility) -> tuple[int, ...]:
    """The units that would gain most from a formation's ability."""

    def benefit(unit: Unit) -> float:
        if decision.ability in unit.own_abilities or unit.shutdown:
            return -99  # It would gain nothing, so it comes last.
        if decision.ability is Ability.DEMORALIZER:
            return unit.card.size - unit.skill
        if decision.ability is Ability.SNIPER:
            _, medium, long = unit.damage
            return medium.halves + long.halves
        return _firepower(unit)

    best_first = sorted(decision.units, key=benefit, reverse=True)
    return tuple(unit.number for unit in best_first[: decision.count])


def _intimidate(decision: Intimidate) -> int:
    """The enemy that the force most wants to hit next turn, preferring one not yet intimidated."""
    battle = decision.battle

    def preference(enemy: Unit) -> tuple[bool, float]:
        return not enemy.feared_next_turn, worth_per_point(battle, enemy) * (1 + enemy.tmm)

    enemies = [battle.units[number] for number in decision.options if number is not None]
    return max(enemies, key=preference).number


def _place_tokens(decision: PlaceTokens) -> tuple[Point, ...]:
    """Places for the side's tokens, as near to the middle of its home edge as the rules allow."""
    terrain = decision.battle.terrain
    home = (terrain.width / 2, terrain.edge(decision.side))
    return min(
        decision.candidates(),
        key=lambda places: sum(dist(at, home) + 2 * abs(at[1] - home[1]) for at in places),
    )


def _deploy(decision: Deploy) -> Placement:
    """The next place in a line abreast. The toughest units go in the middle, with room between them."""
    battle = decision.battle
    friends = [unit.spot.at for unit in battle.on_table(decision.side)]

    def drawback(place: Placement) -> float:
        """Inches from the middle, with more for each friend within 3 inches and for water, less for woods."""
        spot = battle.terrain.spot(place.at)
        crowding = sum(dist(place.at, other) < 3 for other in friends)
        inches = abs(place.at[0] - battle.terrain.width / 2) + 20 * crowding
        if spot.water:
            inches += 10
        if spot.woods:
            inches -= 3
        return inches

    place = min(decision.candidates(), key=drawback)
    toughest = place._replace(unit=max(decision.units, key=points_left).number)
    return place if decision.refusal(toughest) else toughest
