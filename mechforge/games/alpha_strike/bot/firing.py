"""Choosing attacks and battlefield support."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import rounded, toward
from mechforge.games.alpha_strike.bot.worth import blow_worth, heat_cost, life, per_point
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
"""A point of damage on a building that Find the Target has found."""
EARLY_SHOT = 3.5
"""Combat Intuition is kept for a shot worth this much."""


Aim = tuple[Kind, int | None, int, int | None, int | None]
"""An Attack's fields after its unit."""


def choose_attack(decision: ChooseAttack) -> Attack:
    battle, unit = decision.battle, decision.units[0]
    if unit.ramming is not None and not battle.units[unit.ramming].gone:
        return Attack(unit.number, "ram", unit.ramming)
    best = Attack(unit.number)
    most = EARLY_SHOT * decision.early - heat_cost(unit, heat_after(unit, fired=False))
    for ceiling, aim in sorted(_ideas(battle, unit), key=itemgetter(0), reverse=True):
        if ceiling <= most:
            break
        attack = Attack(unit.number, *aim)
        try:
            blows = decision.attack_rolls(attack)
        except Refused:
            continue
        worth = sum([_worth(battle, blow) for blow in blows]) - _heat(unit, attack)
        if worth > most:
            best, most = attack, worth
    return best


def _heat(unit: Unit, attack: Attack) -> float:
    return heat_cost(unit, heat_after(unit, fired=attack.kind == "weapon", overheat=attack.overheat))


def _ideas(battle: Battle, unit: Unit) -> Iterator[tuple[float, Aim]]:
    """Attacks worth declaring, each with the most it could be worth if nothing were in the way."""
    at, reach, unbounded = unit.spot.at, physical_reach(unit) + TOUCH, float("inf")
    heats = [heat_cost(unit, heat_after(unit, fired=True, overheat=n)) for n in range(unit.card.overheat + 1)]
    enemies = [enemy for enemy in battle.on_table(1 - unit.side) if not enemy.fate]
    for enemy in enemies:
        inches = gap(at, enemy.spot.at)
        if (bracket := bracket_at(inches)) is None:
            continue
        if inches <= reach:
            yield unbounded, ("physical", enemy.number, 0, None, None)
        if unit.rear and is_behind(at, unit.facing, enemy.spot.at):
            for ahead in (None, *(other.number for other in enemies[:6])):
                yield unbounded, ("weapon", ahead, 0, enemy.number, None)
        if value := unit.damage[bracket]:
            needed = gunnery(unit, enemy)[bracket] + target_movement(enemy, enemy.mode)
            needed += ATTACKER_MOVEMENT[unit.mode] + terrain_modifier(OPEN, enemy.spot)
            rate = ODDS[needed] * per_point(battle, enemy)
            points = (value.points or 1) + is_behind(enemy.spot.at, enemy.facing, at)
            for overheat, cost in enumerate(heats):
                worth = blow_worth(points + overheat, life(enemy)) + unit.heat_damage[bracket].points / 2
                yield rate * worth - cost, ("weapon", enemy.number, overheat, None, None)
    for token in battle.sides[unit.side].tokens:
        if token.found:
            yield unbounded, ("physical", None, 0, None, token.building)
            for overheat in range(len(heats)):
                yield unbounded, ("weapon", None, overheat, None, token.building)


def _worth(battle: Battle, blow: AttackRoll) -> float:
    chance, points = ODDS[blow.target_number], damage_on_a_hit(blow)
    if blow.target is None:
        return chance * TARGET_BUILDING * min(points, battle.cf[blow.building or 0])
    return chance * per_point(battle, blow.target) * (blow_worth(points, life(blow.target)) + blow.heat / 2)


def buy_support(decision: BuySupport) -> tuple[str, ...]:
    """The purchase with the most expected damage. An area attack sometimes catches a second 'Mech."""
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for points in range(1, decision.points + 1):
        choices = [best[-1]]
        for name, support in decision.battle.tables.support.items():
            if support.cost <= points:
                worth, bought = best[points - support.cost]
                expected = ODDS[support.target_number] * support.damage * (1.2 if support.area else 1)
                choices.append((worth + expected, (*bought, name)))
        best.append(max(choices))
    return best[-1][1]


def call_support(decision: CallSupport) -> Call | None:
    """Support is kept for a weakened or bunched enemy, until the battle is well on."""
    battle = decision.battle
    enemies = [enemy for enemy in battle.on_table(1 - decision.side) if not enemy.fate]
    calls = [call for call in decision.candidates() if call]
    for name in dict.fromkeys(call.type for call in calls if call.at):
        for first, second in combinations((enemy.spot.at for enemy in enemies), 2):
            if (apart := dist(first, second)) < 2 * battle.tables.blast_radius + 1:
                calls.append(Call(name, at=rounded(toward(first, second, apart / 2))))

    def worth_a_point(call: Call) -> float:
        points = battle.tables.support[call.type].damage
        struck = under_the_template(battle, call.at) if call.at else [battle.units[call.target or 0]]
        worths = [
            per_point(battle, unit)
            * blow_worth(points, life(unit))
            * (-1.5 if unit.side == decision.side else 1)
            for unit in struck
        ]
        return sum(worths) / max(1, points)

    last_chance = all(unit.fate or unit.crippled for unit in battle.sides[decision.side].active)
    patience = 0 if last_chance else max(0, 9 - 1.25 * battle.turn)
    best = max(calls, key=worth_a_point, default=None)
    return best if best and worth_a_point(best) > patience else None
