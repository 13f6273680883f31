"""Choosing attacks and battlefield support."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point, rounded, toward
from mechforge.games.alpha_strike.bot.worth import heat_cost, hit_worth, points_left, worth_per_point
from mechforge.games.alpha_strike.rules.attacks import (
    Attack,
    AttackRoll,
    ChooseAttack,
    Kind,
    Refused,
    physical_reach,
)
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.combat import damage_on_a_hit
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.sight import OPEN
from mechforge.games.alpha_strike.rules.support import BuySupport, Call, CallSupport, under_the_template
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    ATTACKER_MOVEMENT,
    bracket_at,
    gunnery,
    is_behind,
    target_movement,
    terrain_modifier,
)
from mechforge.games.alpha_strike.rules.unit import Unit

TARGET_BUILDING = 6.0
"""The worth of a point of damage to a building that Find the Target has found."""
EARLY_SHOT = 3.5
"""Combat Intuition is kept for a shot worth this much."""
MOST_FRONT_TARGETS = 6
"""How many enemies are tried as the forward target of an attack that also uses rear weapons."""
AREA_BONUS = 1.2
"""An area attack is worth this much more, because it sometimes catches a second unit."""
FRIENDLY_FIRE = -1.5
"""What damage to a friend counts for, against the same damage to an enemy."""

AttackFields = tuple[Kind, int | None, int, int | None, int | None]
"""An `Attack` without its unit: kind, target, overheat, target of the rear weapons, and building."""


def choose_attack(decision: ChooseAttack) -> Attack:
    """The attack that is worth most after the cost of its heat, or none if holding fire is better."""
    battle = decision.battle
    unit = decision.units[0]
    if unit.ramming is not None and not battle.units[unit.ramming].gone:
        return Attack(unit.number, "ram", unit.ramming)
    best = Attack(unit.number)
    best_worth = -heat_cost(unit, heat_after(unit, fired=False))
    if decision.early:
        best_worth += EARLY_SHOT
    # The most promising are checked first, until none that is left could be better.
    for most_possible, fields in sorted(_possible_attacks(battle, unit), key=itemgetter(0), reverse=True):
        if most_possible <= best_worth:
            break
        attack = Attack(unit.number, *fields)
        try:
            rolls = decision.attack_rolls(attack)
        except Refused:
            continue
        heat = heat_after(unit, fired=attack.kind == "weapon", overheat=attack.overheat)
        worth = sum([_worth(battle, roll) for roll in rolls]) - heat_cost(unit, heat)
        if worth > best_worth:
            best = attack
            best_worth = worth
    return best


def _possible_attacks(battle: Battle, unit: Unit) -> Iterator[tuple[float, AttackFields]]:
    """The attacks that are worth checking, each with the most that it could be worth with nothing in the way.

    The rarer kinds are given no limit, so they are always checked.
    """
    at = unit.spot.at
    reach = physical_reach(unit) + TOUCH
    no_limit = float("inf")
    overheats = range(unit.card.overheat + 1)
    heat_costs = [heat_cost(unit, heat_after(unit, fired=True, overheat=overheat)) for overheat in overheats]
    enemies = [enemy for enemy in battle.on_table(1 - unit.side) if not enemy.fate]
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
        if damage := unit.damage[bracket]:
            needed = gunnery(unit, enemy)[bracket] + target_movement(enemy, enemy.mode)
            needed += ATTACKER_MOVEMENT[unit.mode] + terrain_modifier(OPEN, enemy.spot)
            expected_per_point = ODDS[needed] * worth_per_point(battle, enemy)
            points = damage.points or 1  # Minimal damage may do 1.
            if is_behind(enemy.spot.at, enemy.facing, at):
                points += 1
            for overheat, cost in enumerate(heat_costs):
                worth = (
                    hit_worth(points + overheat, points_left(enemy)) + unit.heat_damage[bracket].points / 2
                )
                yield expected_per_point * worth - cost, ("weapon", enemy.number, overheat, None, None)
    for token in battle.sides[unit.side].tokens:
        if token.found:
            yield no_limit, ("physical", None, 0, None, token.building)
            for overheat in overheats:
                yield no_limit, ("weapon", None, overheat, None, token.building)


def _worth(battle: Battle, roll: AttackRoll) -> float:
    """The expected worth of one attack roll. A point of heat inflicted counts as half a point."""
    chance = ODDS[roll.target_number]
    points = damage_on_a_hit(roll)
    if roll.target is None:
        return chance * TARGET_BUILDING * min(points, battle.cf[roll.building or 0])
    on_a_hit = hit_worth(points, points_left(roll.target)) + roll.heat / 2
    return chance * worth_per_point(battle, roll.target) * on_a_hit


def buy_support(decision: BuySupport) -> tuple[str, ...]:
    """The battlefield support with the most expected damage that the side's points will buy."""
    # The best purchase and its worth for each budget from 0, each built on those before it.
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for budget in range(1, decision.points + 1):
        purchases = [best[-1]]
        for name, support in decision.battle.tables.support.items():
            if support.cost <= budget:
                worth, bought = best[budget - support.cost]
                expected = ODDS[support.target_number] * support.damage
                if support.area:
                    expected *= AREA_BONUS
                purchases.append((worth + expected, (*bought, name)))
        best.append(max(purchases))
    _, bought = best[-1]
    return bought


def call_support(decision: CallSupport) -> Call | None:
    """The best call for support, or None. Early in a game it is kept for a weakened or bunched enemy."""
    battle = decision.battle
    calls = [call for call in decision.candidates() if call]
    area_types = list(dict.fromkeys(call.type for call in calls if call.at))
    for name in area_types:
        calls += [Call(name, at=at) for at in _points_between_enemies(battle, decision.side)]

    def worth_of_each_point(call: Call) -> float:
        points = battle.tables.support[call.type].damage
        struck = under_the_template(battle, call.at) if call.at else [battle.units[call.target or 0]]
        worths = []
        for unit in struck:
            worth = worth_per_point(battle, unit) * hit_worth(points, points_left(unit))
            worths.append(worth * FRIENDLY_FIRE if unit.side == decision.side else worth)
        return sum(worths) / max(1, points)

    # What a call must be worth falls with each turn, to nothing on turn 8 or when the side is nearly beaten.
    last_chance = all(unit.fate or unit.crippled for unit in battle.sides[decision.side].active)
    least_worth = 0 if last_chance else max(0, 9 - 1.25 * battle.turn)
    best = max(calls, key=worth_of_each_point, default=None)
    return best if best and worth_of_each_point(best) > least_worth else None


def _points_between_enemies(battle: Battle, side: int) -> Iterator[Point]:
    """The point midway between each pair of enemies that one area attack could catch."""
    places = [enemy.spot.at for enemy in battle.on_table(1 - side) if not enemy.fate]
    for first, second in combinations(places, 2):
        inches = dist(first, second)
        if inches < 2 * battle.tables.blast_radius + 1:
            yield rounded(toward(first, second, inches / 2))
