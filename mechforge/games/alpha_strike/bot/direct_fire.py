"""Choosing what a unit does to the enemies that it sees: which to attack, how, and with how much heat."""

from collections.abc import Iterator
from math import inf
from operator import itemgetter
from typing import NamedTuple

from mechforge.engine.dice import ODDS
from mechforge.games.alpha_strike.bot.worth import (
    average_points,
    critical_worth,
    heat_cost,
    hit_worth,
    points_left,
    worth_per_point,
)
from mechforge.games.alpha_strike.rules.aiming import Attack, AttackRoll, Kind, Refused
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.combat import FLAK_MARGIN, damage_on_a_hit
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.physical_attacks import physical_damage, physical_reach
from mechforge.games.alpha_strike.rules.sight import OPEN
from mechforge.games.alpha_strike.rules.specials import NO_DAMAGE
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    SHORT_BRACKET,
    attacker_movement,
    bracket_at,
    gunnery,
    is_behind,
    target_movement,
    terrain_modifier,
)
from mechforge.games.alpha_strike.rules.unit import TSM_MOVE, Unit

TARGET_BUILDING = 6.0
"""The worth of a point of damage to a building that Find the Target has found."""
STRIKE_NEXT_TURN = 0.35
"""The chance that a unit reaches and strikes, next turn, an enemy that is now within its Move."""
MOST_FRONT_TARGETS = 6
"""How many enemies are tried as the forward target of an attack that also uses rear weapons."""
_BY_WORTH = itemgetter(0)

AttackFields = tuple[Kind, int | None, int, int | None, int | None]
"""An `Attack` without its unit: kind, target, overheat, target of the rear weapons, and building."""


class Weighed(NamedTuple):
    """An attack, and its worth after the cost of its heat."""

    attack: Attack
    worth: float


def best_direct_attack(decision: ChooseAttack, unit: Unit, least_gain: float = 0) -> Weighed:
    """A unit's best attack without a spotter, or holding fire if none is better by `least_gain`."""
    battle = decision.battle
    if unit.ramming is not None and not battle.units[unit.ramming].gone:
        ram = Attack(unit.number, "ram", unit.ramming)
        return Weighed(ram, sum([roll_worth(battle, roll) for roll in decision.attack_rolls(ram)]))
    best = None
    best_worth = holding_worth(unit) + least_gain
    # The most promising are checked first, until none that is left could be better.
    heat_costs = _heat_costs(battle, unit)
    possible = sorted(_possible_attacks(battle, unit, heat_costs), key=_BY_WORTH, reverse=True)
    for most_possible, fields in possible:
        if most_possible <= best_worth:
            break
        attack = Attack(unit.number, *fields)
        try:
            rolls = decision.attack_rolls(attack)
        except Refused:
            continue
        if attack.kind == "weapon":
            worth = -heat_costs[attack.overheat]
        else:
            worth = heat_worth(battle, unit, heat_after(unit, fired=False))
        for roll in rolls:
            worth += roll_worth(battle, roll)
        if worth > best_worth:
            best = attack
            best_worth = worth
    return Weighed(best or Attack(unit.number), best_worth)


def holding_worth(unit: Unit) -> float:
    """The worth of making no attack, which is only what heat from outside costs."""
    return -heat_cost(unit, heat_after(unit, fired=False))


def heat_worth(battle: Battle, unit: Unit, heat: int) -> float:
    """The worth of ending the turn at that heat. It is a cost, unless it readies TSM for a better blow."""
    if heat == 1 and "TSM" in unit.specials and not unit.fate:
        blow_when_cold = physical_damage(unit) - (1 if unit.myomer_is_hot else 0)
        gain = blow_when_cold + 1 - max(blow_when_cold, unit.damage[SHORT_BRACKET].points)
        reach = unit.move + TSM_MOVE + physical_reach(unit)
        within_reach = [
            worth_per_point(battle, enemy)
            for enemy in battle.on_table(1 - unit.side)
            if not enemy.fate and not enemy.airborne and gap(unit.spot.at, enemy.spot.at) <= reach
        ]
        if gain > 0 and within_reach:
            return STRIKE_NEXT_TURN * gain * max(within_reach)
    return -heat_cost(unit, heat)


def _heat_costs(battle: Battle, unit: Unit) -> list[float]:
    """What the heat of a weapon attack costs, for each amount of overheating from none to the most."""
    costs = []
    for overheat in range(unit.most_overheat + 1):
        heat = heat_after(unit, fired=True, overheat=overheat)
        costs.append(-heat_worth(battle, unit, heat) if heat else 0.0)
    return costs


def _possible_attacks(
    battle: Battle, unit: Unit, heat_costs: list[float]
) -> Iterator[tuple[float, AttackFields]]:
    """The attacks that are worth checking, each with the most that it could be worth with nothing in the way.

    The rarer kinds are given no limit, so they are always checked.
    """
    at = unit.spot.at
    reach = physical_reach(unit) + TOUCH
    no_limit = inf
    overheats = range(len(heat_costs))
    # A member of a C3 network may get the modifier for short range at any range.
    networked = unit.number in battle.networks
    has_unusual_weapons = unit.specials.turret is not None or unit.heat_damage != NO_DAMAGE
    own_movement = attacker_movement(unit, unit.mode)
    enemies = [enemy for enemy in battle.sides[1 - unit.side].active if enemy.entered and not enemy.fate]
    for enemy in enemies:
        inches = gap(at, enemy.spot.at)
        bracket = bracket_at(inches)
        if bracket is None:
            continue
        if inches <= reach:
            yield no_limit, ("physical", enemy.number, 0, None, None)
        if unit.rear and is_behind(at, unit.facing, enemy.spot.at):
            yield no_limit, ("weapon", None, 0, enemy.number, None)
            for front_target in enemies[:MOST_FRONT_TARGETS]:
                yield no_limit, ("weapon", front_target.number, 0, enemy.number, None)
        if enemy.spot.altitude or enemy.beacon or (has_unusual_weapons and _is_unusual(unit, enemy, bracket)):
            # Flak or a beacon may also make a shot better than the unit's damage suggests.
            for overheat in overheats:
                yield no_limit, ("weapon", enemy.number, overheat, None, None)
        elif damage := unit.damage[bracket]:
            needed = gunnery(unit, enemy)[SHORT_BRACKET if networked else bracket]
            needed += own_movement + target_movement(enemy, enemy.mode)
            needed += terrain_modifier(OPEN, enemy.spot, enemy.type.partial_cover)
            expected_per_point = ODDS[needed] * worth_per_point(battle, enemy)
            points = damage.points or 1  # Minimal damage may do 1.
            if is_behind(enemy.spot.at, enemy.facing, at):
                points += 1
            left = points_left(enemy)
            from_heat = unit.heat_damage[bracket].points / 2
            with_less_heat = -inf
            for overheat, cost in enumerate(heat_costs):
                worth = expected_per_point * (hit_worth(points + overheat, left) + from_heat) - cost
                # Overheating that does not pay at the best odds will not pay at worse ones.
                if worth > with_less_heat:
                    with_less_heat = worth
                    yield worth, ("weapon", enemy.number, overheat, None, None)
    for token in battle.sides[unit.side].tokens:
        if token.found:
            yield no_limit, ("physical", None, 0, None, token.building)
            for overheat in overheats:
                yield no_limit, ("weapon", None, overheat, None, token.building)


def _is_unusual(unit: Unit, enemy: Unit, bracket: int) -> bool:
    """Whether HT or a turret could make a shot better than the unit's damage suggests."""
    if unit.heat_damage[bracket] and not (unit.damage[bracket] and enemy.type.heat_scale):
        return True
    return unit.specials.turret is not None and is_behind(unit.spot.at, unit.facing, enemy.spot.at)


def roll_worth(battle: Battle, roll: AttackRoll, harder_by: int = 0) -> float:
    """The expected worth of one attack roll. A point of heat inflicted counts as half a point."""
    needed = roll.target_number + harder_by
    chance = ODDS[needed]
    points = damage_on_a_hit(roll)
    if roll.target is None:
        return chance * TARGET_BUILDING * min(points, battle.cf[roll.building or 0])
    left = points_left(roll.target)
    heat = roll.heat if roll.target.type.heat_scale else 0  # Otherwise it is among the points.
    expected = chance * (hit_worth(points + roll.criticals * critical_worth(roll.target), left) + heat / 2)
    if roll.flak:
        near_miss = ODDS[needed - FLAK_MARGIN] - chance
        expected += near_miss * hit_worth(average_points(roll.flak), left)
    return expected * worth_per_point(battle, roll.target)
