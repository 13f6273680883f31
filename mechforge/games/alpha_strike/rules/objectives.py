"""Scoring the book's six objectives, and deciding who has won.

Two more objectives have no score. `pickup` is won by destroying every enemy, and `cripple` by crippling or
destroying every enemy.
"""

from collections.abc import Callable
from math import dist

from mechforge.engine.match import Play
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, Token, gap
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.tokens import place_tokens
from mechforge.games.alpha_strike.rules.unit import Unit

SCORED_OBJECTIVES = (
    "objective raid",
    "control the field",
    "destroy the enemy",
    "hold the fort",
    "breakthrough",
    "find the target",
)

# Distances in inches.
CONTROL_ZONE = 12
"""A unit controls the field within this distance of the enemy's home edge."""
CONTESTED = 12
"""An enemy this near a token stops it from being held. Two units this near cannot both control the field."""
HOLDING = 6
SCANNING = 6

USUAL_GOAL = 10
HIGHER_GOAL = 12
POINTS_FOR_A_TOKEN = 2
POINTS_FOR_A_TARGET = 5
FIRST_TURN_TO_HOLD = 3
SCAN_TARGET_NUMBER = 7
TARGET_CF = 10
"""The damage that destroys a target building, whatever its type."""
MOST_CONTROLLERS = 14
"""Only this many of the largest units are weighed for Control the Field, to keep the search short."""

Verdict = tuple[int | None, str]
"""The winning side, or None for a draw, and the reason."""


def goal(battle: Battle, number: int) -> int | None:
    """The victory points that win, if the side's objective has any."""
    side = battle.sides[number]
    if side.objective == "control the field" or (side.objective == "destroy the enemy" and side.clan):
        return HIGHER_GOAL
    return USUAL_GOAL if side.objective in SCORED_OBJECTIVES else None


def score(battle: Battle, table: Table) -> Play[None]:
    """Score both sides' objectives, in the End Phase after destroyed units have been removed."""
    for number in (0, 1):
        side = battle.sides[number]
        if side.objective in _SCORERS:
            tokens_before = len(side.tokens)
            _SCORERS[side.objective](battle, table, number)
            if len(side.tokens) < tokens_before:
                yield from place_tokens(battle, table, number)
    # Breakthrough removes units. It comes last, so that no score depends on which side is counted first.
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
    """A unit's worth in victory points: its Size, and half as much again for Clan against Inner Sphere."""
    clan_against_sphere = battle.sides[unit.side].clan and not battle.sides[1 - unit.side].clan
    return unit.card.size * (1.5 if clan_against_sphere else 1)


def _raid(battle: Battle, table: Table, number: int) -> None:
    """Score "Objective Raid": carriers bring tokens home or drop them, and then units pick tokens up."""
    tokens = battle.sides[number].tokens
    reach = RADIUS + battle.tables.token_radius + TOUCH
    for token in list(tokens):
        if carrier := token.carrier:
            token.at = carrier.spot.at
            if carrier.gone:
                token.carrier = None
                table.record("drop", f"{carrier} drops its token.", unit=carrier.number)
            elif battle.from_edge(token.at, number) <= TOUCH:
                tokens.remove(token)
                _award(battle, table, number, POINTS_FOR_A_TOKEN, f"{carrier} brings a token home")
    for token in tokens:
        for unit in battle.on_table(number):
            free = token.carrier is None and all(each.carrier is not unit for each in tokens)
            if free and unit.can_act and dist(unit.spot.at, token.at) <= reach:
                token.carrier = unit
                token.at = unit.spot.at
                table.record("pick up", f"{unit} picks up a token.", unit=unit.number)


def _control(battle: Battle, table: Table, number: int) -> None:
    """Score "Control the Field": units near the enemy's edge score their Size."""
    enemy = 1 - number
    in_zone = [
        unit for unit in battle.on_table(number) if battle.from_edge(unit.spot.at, enemy) <= CONTROL_ZONE
    ]
    largest_first = sorted(in_zone, key=lambda unit: -unit.card.size)
    for unit in _best_spread(largest_first[:MOST_CONTROLLERS]):
        _award(battle, table, number, unit.card.size, f"{unit} controls the field")


def _best_spread(units: list[Unit]) -> list[Unit]:
    """The units that score most together, with none of them within 12" of another."""
    if not units:
        return []
    first, *others = units
    clear = [unit for unit in others if gap(unit.spot.at, first.spot.at) >= CONTESTED]
    with_first = [first, *_best_spread(clear)]
    if len(clear) == len(others):
        return with_first
    without_first = _best_spread(others)
    return max(with_first, without_first, key=lambda chosen: sum(unit.card.size for unit in chosen))


def _destroy(battle: Battle, table: Table, number: int) -> None:
    """Score "Destroy the Enemy": each enemy scores once, when it is crippled or destroyed."""
    scored = battle.sides[number].scored
    for unit in battle.sides[1 - number].units:
        if (unit.fate or unit.crippled) and unit.number not in scored:
            scored.add(unit.number)
            why = f"{unit} is {'destroyed' if unit.fate else 'crippled'}"
            _award(battle, table, number, points_for(battle, unit), why)


def _hold(battle: Battle, table: Table, number: int) -> None:
    """Score "Hold the Fort": a point for each token with a friend near it and no enemy."""
    if battle.turn < FIRST_TURN_TO_HOLD:
        return
    for token in battle.sides[number].tokens:
        held = any(_inches_to(token, unit) <= HOLDING for unit in battle.on_table(number))
        contested = any(_inches_to(token, unit) <= CONTESTED for unit in battle.on_table(1 - number))
        if held and not contested:
            x, y = token.at
            _award(battle, table, number, 1, f"it holds the token at ({x:g}, {y:g})")


def _inches_to(token: Token, unit: Unit) -> float:
    """The distance from the edge of a unit's base to the middle of a token."""
    return dist(unit.spot.at, token.at) - RADIUS


def _break_through(battle: Battle, table: Table, number: int) -> None:
    """Score "Breakthrough": units that touch the enemy's edge leave the table and score."""
    for unit in battle.on_table(number):
        if battle.from_edge(unit.spot.at, 1 - number) <= TOUCH:
            battle.remove(unit)
            _award(battle, table, number, points_for(battle, unit), f"{unit} breaks through")
            for passenger in unit.passengers:
                passenger.gone = True
                _award(
                    battle, table, number, points_for(battle, passenger), f"{passenger} is carried through"
                )


def _find(battle: Battle, table: Table, number: int) -> None:
    """Score "Find the Target": units scan buildings, and a found one scores if this side destroys it."""
    tokens = battle.sides[number].tokens
    for token in list(tokens):
        building = token.building
        if building is None:
            continue
        if building in battle.collapsed_by:
            tokens.remove(token)
            if token.found and battle.collapsed_by[building] == number:
                why = f"target building {building + 1} is destroyed"
                _award(battle, table, number, POINTS_FOR_A_TARGET, why)
            continue
        for unit in battle.on_table(number):
            if not token.found and unit.can_act and _inches_to(token, unit) <= SCANNING:
                _scan(battle, table, unit, token, building)


def _scan(battle: Battle, table: Table, unit: Unit, token: Token, building: int) -> None:
    """Roll to find a target in a building. One that the enemy has already found keeps its damage."""
    roll = table.roll()
    if roll >= SCAN_TARGET_NUMBER:
        token.found = True
        enemy_tokens = battle.sides[1 - unit.side].tokens
        if not any(other.found and other.building == building for other in enemy_tokens):
            battle.cf[building] = TARGET_CF
    result = "it is a target" if token.found else "nothing is found"
    text = f"{unit} scans building {building + 1}: needs {SCAN_TARGET_NUMBER}, rolls {roll}: {result}."
    table.record("scan", text, unit=unit.number, roll=roll)


_SCORERS: dict[str, Callable[[Battle, Table, int], None]] = {
    "objective raid": _raid,
    "control the field": _control,
    "destroy the enemy": _destroy,
    "hold the fort": _hold,
    "find the target": _find,
}


def verdict(battle: Battle) -> Verdict | None:
    """The result of the game, or None if it goes on. See "Victory Conditions"."""
    leader = _leader_on_points(battle)
    ways_to_win = ((_scored_enough, "both sides scored their goal"), (_beat_the_enemy, "both forces fell"))
    for reason_to_win, if_both in ways_to_win:
        reasons = [reason_to_win(battle, number) for number in (0, 1)]
        if all(reasons):
            return leader, if_both
        for number, reason in enumerate(reasons):
            if reason:
                return number, reason
    if not any(side.active for side in battle.sides):
        return leader, "no unit was left on the table"
    if battle.turn >= (battle.options.turn_limit or battle.tables.turn_limit):
        return leader, "the turn limit was reached"
    return None


def _leader_on_points(battle: Battle) -> int | None:
    first, second = battle.sides
    if first.points == second.points:
        return None
    return 0 if first.points > second.points else 1


def _scored_enough(battle: Battle, number: int) -> str:
    """The reason that a side wins on points, or an empty string if it does not."""
    side = battle.sides[number]
    needed = goal(battle, number)
    return f"{side.objective} was achieved" if needed and side.points >= needed else ""


def _beat_the_enemy(battle: Battle, number: int) -> str:
    """The reason that a side wins by force, or an empty string if it does not."""
    objective = battle.sides[number].objective
    enemy = battle.sides[1 - number]
    if not enemy.active and (objective not in SCORED_OBJECTIVES or all(unit.fate for unit in enemy.units)):
        return "every enemy was destroyed"
    if objective == "cripple" and all(unit.crippled or unit.gone for unit in enemy.units):
        return "every enemy was crippled or destroyed"
    return ""
