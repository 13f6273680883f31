"""Scoring the six objectives, and who has won.

Two more have no score: `pickup` is won by destroying every enemy, and for `cripple` crippling will do.
"""

from collections.abc import Callable
from math import dist

from mechforge.engine.match import Play
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.tokens import place_tokens
from mechforge.games.alpha_strike.rules.unit import Unit

THE_SIX = (
    "objective raid",
    "control the field",
    "destroy the enemy",
    "hold the fort",
    "breakthrough",
    "find the target",
)
CONTROL_ZONE = CONTESTED = 12
HOLDING = SCANNING = 6
TARGET_CF = 10


def goal(battle: Battle, number: int) -> int | None:
    """The victory points that win, if the side's objective has any."""
    side = battle.sides[number]
    if side.objective == "control the field" or (side.objective == "destroy the enemy" and side.clan):
        return 12
    return 10 if side.objective in THE_SIX else None


def score(battle: Battle, table: Table) -> Play[None]:
    """The End Phase's scoring, after the destroyed have been removed."""
    for number in (0, 1):
        side = battle.sides[number]
        if side.objective in _SCORERS:
            tokens = len(side.tokens)
            _SCORERS[side.objective](battle, table, number)
            if len(side.tokens) < tokens:
                yield from place_tokens(battle, table, number)
    # Last, so that the other side's score does not depend on who is counted first.
    for number in (0, 1):
        if battle.sides[number].objective == "breakthrough":
            _break_through(battle, table, number)


def _award(battle: Battle, table: Table, number: int, points: float, why: str) -> None:
    side = battle.sides[number]
    side.points += points
    table.record(
        "score", f"{side} scores {points:g}, for {side.points:g}: {why}.", side=number, points=points
    )


def points_for(battle: Battle, unit: Unit) -> float:
    """Its Size, and half as much again for a Clan 'Mech that faces the Inner Sphere."""
    clan_against_sphere = battle.sides[unit.side].clan and not battle.sides[1 - unit.side].clan
    return unit.card.size * (1.5 if clan_against_sphere else 1)


def _raid(battle: Battle, table: Table, number: int) -> None:
    tokens, reach = battle.sides[number].tokens, RADIUS + battle.tables.token_radius + TOUCH
    for token in list(tokens):
        if carrier := token.carrier:
            token.at = carrier.spot.at
            if carrier.gone:
                token.carrier = None
                table.record("drop", f"{carrier} drops its token.", unit=carrier.number)
            elif battle.from_edge(token.at, number) <= TOUCH:
                tokens.remove(token)
                _award(battle, table, number, 2, f"{carrier} brings a token home")
    for token in tokens:
        for unit in battle.on_table(number):
            free = token.carrier is None and all(each.carrier is not unit for each in tokens)
            if free and unit.can_act and dist(unit.spot.at, token.at) <= reach:
                token.carrier, token.at = unit, unit.spot.at
                table.record("pick up", f"{unit} picks up a token.", unit=unit.number)


def _control(battle: Battle, table: Table, number: int) -> None:
    there = [u for u in battle.on_table(number) if battle.from_edge(u.spot.at, 1 - number) <= CONTROL_ZONE]
    for unit in _best_spread(sorted(there, key=lambda unit: -unit.card.size)[:14]):
        _award(battle, table, number, unit.card.size, f"{unit} controls the field")


def _best_spread(units: list[Unit]) -> list[Unit]:
    """Those that score most together, none being within 12" of another."""
    if not units:
        return []
    first, *others = units
    clear = [unit for unit in others if gap(unit.spot.at, first.spot.at) >= CONTESTED]
    choices = [[first, *_best_spread(clear)], _best_spread(others) if len(clear) < len(others) else []]
    return max(choices, key=lambda chosen: sum(unit.card.size for unit in chosen))


def _destroy(battle: Battle, table: Table, number: int) -> None:
    scored = battle.sides[number].scored
    for unit in battle.sides[1 - number].units:
        if (unit.fate or unit.crippled) and unit.number not in scored:
            scored.add(unit.number)
            why = f"{unit} is {'destroyed' if unit.fate else 'crippled'}"
            _award(battle, table, number, points_for(battle, unit), why)


def _hold(battle: Battle, table: Table, number: int) -> None:
    for token in battle.sides[number].tokens if battle.turn >= 3 else ():
        friends, enemies = (
            [dist(unit.spot.at, token.at) - RADIUS for unit in battle.on_table(side)]
            for side in (number, 1 - number)
        )
        if any(inches <= HOLDING for inches in friends) and all(inches > CONTESTED for inches in enemies):
            _award(battle, table, number, 1, f"it holds the token at ({token.at[0]:g}, {token.at[1]:g})")


def _break_through(battle: Battle, table: Table, number: int) -> None:
    for unit in battle.on_table(number):
        if battle.from_edge(unit.spot.at, 1 - number) <= TOUCH:
            battle.remove(unit)
            _award(battle, table, number, points_for(battle, unit), f"{unit} breaks through")


def _find(battle: Battle, table: Table, number: int) -> None:
    tokens = battle.sides[number].tokens
    for token in list(tokens):
        if (building := token.building) is None:
            continue
        if building in battle.razed:
            tokens.remove(token)
            if token.found and battle.razed[building] == number:
                _award(battle, table, number, 5, f"target building {building + 1} is destroyed")
            continue
        for unit in battle.on_table(number):
            if not token.found and unit.can_act and dist(unit.spot.at, token.at) - RADIUS <= SCANNING:
                roll = table.roll()
                if roll >= 7:
                    known = any(t.found and t.building == building for t in battle.sides[1 - number].tokens)
                    token.found, battle.cf[building] = True, battle.cf[building] if known else TARGET_CF
                result = "it is a target" if token.found else "nothing is found"
                text = f"{unit} scans building {building + 1}: needs 7, rolls {roll}: {result}."
                table.record("scan", text, unit=unit.number, roll=roll)


_SCORERS: dict[str, Callable[[Battle, Table, int], None]] = {
    "objective raid": _raid,
    "control the field": _control,
    "destroy the enemy": _destroy,
    "hold the fort": _hold,
    "find the target": _find,
}


def verdict(battle: Battle) -> tuple[int | None, str] | None:
    """The winner, or None for a draw, and why; or no verdict yet."""
    first, second = (side.points for side in battle.sides)
    on_points = None if first == second else int(second > first)
    for test in (_scored_enough, _beat_the_enemy):
        reasons = [test(battle, number) for number in (0, 1)]
        if all(reasons):
            return on_points, "both sides scored their goal" if test is _scored_enough else "both forces fell"
        for number, reason in enumerate(reasons):
            if reason:
                return number, reason
    if not any(side.active for side in battle.sides):
        return on_points, "no unit was left on the table"
    if battle.turn >= (battle.options.turn_limit or battle.tables.turn_limit):
        return on_points, "the turn limit was reached"
    return None


def _scored_enough(battle: Battle, number: int) -> str:
    side, needed = battle.sides[number], goal(battle, number)
    return f"{side.objective} was achieved" if needed and side.points >= needed else ""


def _beat_the_enemy(battle: Battle, number: int) -> str:
    objective, enemy = battle.sides[number].objective, battle.sides[1 - number]
    if not enemy.active and (objective not in THE_SIX or all(unit.fate for unit in enemy.units)):
        return "every enemy was destroyed"
    if objective == "cripple" and all(unit.crippled for unit in enemy.active):
        return "every enemy was crippled or destroyed"
    return ""
