"""Where the scenario's objectives want each unit to be."""

from dataclasses import dataclass
from math import dist

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.battle import Battle, Token
from mechforge.games.alpha_strike.rules.objectives import (
    CONTESTED,
    CONTROL_ZONE,
    HOLDING,
    SCANNING,
    goal,
    points_for,
)
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.unit import Unit


@dataclass(slots=True)
class Goal:
    """A place that a unit should go to, and how much that is worth beside fighting."""

    place: Point
    within: float  # It has arrived once it is this many inches from the place.
    pull: float  # The cost of each inch still to go.
    prize: float = 0  # The worth of arriving.
    is_edge: bool = False  # Anywhere along the table's edge will do, so only the place's y counts.
    must_act: bool = False  # It has something to do there, so it must not arrive at a sprint.
    push: float = 0  # The cost of each inch by which it comes nearer than it need.
    is_a_march: bool = False  # It is too far off to be worth stopping in the open for a shot.
    is_a_target: bool = False  # It must face the place, so as to attack it.


def goal_for(battle: Battle, unit: Unit) -> Goal | None:
    """A unit's goal for this turn, or None if it is free to hunt."""
    if battle.withdrawing(unit):
        return way_home(battle, unit)
    own_goal = None
    match battle.sides[unit.side].objective:
        case "breakthrough":
            own_goal = _break_through(battle, unit)
        case "control the field":
            own_goal = _control(battle, unit)
        case "objective raid":
            own_goal = _raid(battle, unit)
        case "hold the fort":
            own_goal = _hold(battle, unit)
        case "find the target":
            own_goal = _find(battle, unit)
    return own_goal or _contest(battle, unit)


def way_home(battle: Battle, unit: Unit) -> Goal:
    """The goal of a unit that must withdraw."""
    return _to_the_edge(battle, unit, unit.side, pull=0.5, prize=0)


def _to_the_edge(battle: Battle, unit: Unit, side: int, pull: float, prize: float) -> Goal:
    """The goal of reaching that side's home edge."""
    y = abs(battle.terrain.edge(side) - RADIUS)
    return Goal((unit.spot.at[0], y), within=TOUCH / 2, pull=pull, prize=prize, is_edge=True)


def _break_through(battle: Battle, unit: Unit) -> Goal | None:
    """The goal in a Breakthrough: the far edge, unless the force is so weak that only a fight can win."""
    own_side = battle.sides[unit.side]
    enemy_side = battle.sides[1 - unit.side]
    # What each side would have scored if all its units left the table now.
    own_points = own_side.points + sum(points_for(battle, friend) for friend in own_side.active)
    enemy_points = enemy_side.points + sum(points_for(battle, enemy) for enemy in enemy_side.active)
    can_score_enough = own_points >= (goal(battle, unit.side) or 0)
    leads_the_race = enemy_side.objective == "breakthrough" and own_points >= enemy_points
    if can_score_enough or leads_the_race or not enemy_side.active:
        return _to_the_edge(battle, unit, 1 - unit.side, pull=1.0, prize=20)
    return None


def _control(battle: Battle, unit: Unit) -> Goal:
    """The goal in Control the Field.

    The biggest units take stations across the enemy's end of the table, far enough apart for each to score.
    The others drift toward that end.
    """
    terrain = battle.terrain
    spacing = CONTESTED + BASE + 3  # With 3 inches to spare.
    stations = int((terrain.width - 4) // spacing) + 1  # They keep 2 inches from each side edge.
    biggest_first = sorted(battle.sides[unit.side].active, key=lambda friend: -friend.card.size)
    scorers = biggest_first[:stations]
    y = abs(terrain.edge(1 - unit.side) - (CONTROL_ZONE - 1.5))
    if unit not in scorers:
        return Goal((unit.spot.at[0], y), within=6, pull=0.1)
    west_to_east = sorted(scorers, key=lambda friend: friend.spot.at[0])
    stations_from_middle = west_to_east.index(unit) - (len(scorers) - 1) / 2
    x = terrain.width / 2 + stations_from_middle * spacing
    return Goal((x, y), within=1.5, pull=0.8, prize=3 * unit.card.size)


def _token_for(unit: Unit, units: list[Unit], tokens: list[Token]) -> Token | None:
    """The token that falls to one unit, if any, when each goes to whichever of `units` gets there soonest."""
    trips = []
    for traveller in units:
        if not traveller.immobile:
            for index, token in enumerate(tokens):
                turns = dist(traveller.spot.at, token.at) / max(traveller.card.ground_move, 1)
                trips.append((turns, traveller.number, index))
    busy_units = set()
    claimed_tokens = set()
    for _, number, index in sorted(trips):
        if number not in busy_units and index not in claimed_tokens:
            if number == unit.number:
                return tokens[index]
            busy_units.add(number)
            claimed_tokens.add(index)
    return None


def _staying_units(battle: Battle, side: int) -> list[Unit]:
    """A side's units that are not withdrawing."""
    return [unit for unit in battle.sides[side].active if not battle.withdrawing(unit)]


def _raid(battle: Battle, unit: Unit) -> Goal | None:
    """The goal in an Objective Raid: home if it carries a token, or else a token to pick up."""
    tokens = battle.sides[unit.side].tokens
    carriers = [token.carrier for token in tokens]
    if unit in carriers:
        return _to_the_edge(battle, unit, unit.side, pull=0.7, prize=10)
    free_units = [friend for friend in _staying_units(battle, unit.side) if friend not in carriers]
    token = _token_for(unit, free_units, [token for token in tokens if not token.carrier])
    if not token:
        return None
    return Goal(token.at, within=RADIUS + battle.tables.token_radius, pull=0.5, prize=8, must_act=True)


def _hold(battle: Battle, unit: Unit) -> Goal | None:
    """The goal in Hold the Fort: a fort of its own, once any enemy near it has been fought off."""
    token = _token_for(unit, _staying_units(battle, unit.side), battle.sides[unit.side].tokens)
    if not token or _enemy_is_near(battle, token, unit.side):
        return None
    return Goal(token.at, within=HOLDING, pull=0.7, prize=5)


def _enemy_is_near(battle: Battle, token: Token, side: int) -> bool:
    """Whether any enemy of that side is near enough to a token to contest it."""
    return any(dist(enemy.spot.at, token.at) <= CONTESTED for enemy in battle.on_table(1 - side))


def _find(battle: Battle, unit: Unit) -> Goal | None:
    """The goal in Find the Target: a building of its own to scan, or else the nearest."""
    tokens = battle.sides[unit.side].tokens
    if not tokens:
        return None
    token = _token_for(unit, _staying_units(battle, unit.side), tokens)
    if not token:
        token = min(tokens, key=lambda token: dist(token.at, unit.spot.at))
    return Goal(token.at, within=SCANNING, pull=0.6, prize=6, must_act=True, is_a_target=token.found)


def _contest(battle: Battle, unit: Unit) -> Goal | None:
    """The goal of a unit with nothing else to do: to keep the enemy from holding a fort."""
    enemy_side = battle.sides[1 - unit.side]
    if enemy_side.objective != "hold the fort":
        return None
    held = [token for token in enemy_side.tokens if _enemy_is_near(battle, token, unit.side)]
    # A side with tokens of its own cannot count on its other units.
    side_has_tokens = bool(battle.sides[unit.side].tokens)
    free_units = [
        friend for friend in _staying_units(battle, unit.side) if friend is unit or not side_has_tokens
    ]
    token = _token_for(unit, free_units, held)
    return Goal(token.at, within=CONTESTED - 1, pull=0.4, prize=3) if token else None
