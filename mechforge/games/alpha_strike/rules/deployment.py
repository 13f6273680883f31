"""Deployment: putting units on the table before the first turn."""

from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from mechforge.engine.match import Decision, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point, rounded
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.footing import starting_spot
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.initiative import roll_initiative
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH, Spot
from mechforge.games.alpha_strike.rules.transport import embark
from mechforge.games.alpha_strike.rules.unit import Unit

USUAL_ZONE = 6
"""The depth in inches of the zone for units too slow to enter, in a game that has no deployment zone."""


class Placement(NamedTuple):
    """A unit's starting point, and its facing in degrees clockwise from north."""

    unit: int
    at: Point
    facing: float


@dataclass
class DeployFirst(YesOrNo):
    """Whether the winner of the Initiative roll places a unit first."""

    log_name = "DeployFirst"
    side: int


@dataclass
class Deploy(Decision[Placement]):
    """Place one of `units` wholly within `zone` inches of the home edge."""

    log_name = "Deploy"
    choice_type = Placement
    side: int
    battle: Battle
    units: list[Unit]
    zone: float

    def candidates(self) -> list[Placement]:
        """Places for the first unit, in the most forward row that has room."""
        terrain = self.battle.terrain
        home = terrain.edge(self.side)
        facing = 180.0 * self.side  # Toward the enemy's edge.
        columns = [RADIUS + BASE * column for column in range(int(terrain.width / BASE))]
        for row in range(int(self.zone / BASE)):
            y = abs(home - (self.zone - RADIUS - BASE * row))
            places = [Placement(self.units[0].number, rounded((x, y)), facing) for x in columns]
            if legal := [place for place in places if not self.refusal(place)]:
                return legal
        return []

    def refusal(self, choice: Placement) -> str | None:
        battle = self.battle
        unit = battle.in_play(choice.unit, self.side)
        if unit is None or unit not in self.units or not isfinite(choice.facing):
            return "place one of your units that is not yet on the table"
        far_side_of_base = battle.from_edge(choice.at, self.side) + BASE
        if not battle.terrain.holds(choice.at) or far_side_of_base > self.zone + TOUCH:
            return f'the base must be on the table and within {self.zone:g}" of the home edge'
        return placement_fault(battle, unit, choice.at)


def placement_fault(battle: Battle, unit: Unit, at: Point) -> str | None:
    """Why a unit cannot start at a point of the table, if it cannot."""
    spot = starting_spot(battle.terrain, unit.mobility, at)
    if other := battle.occupant(at, unit):
        return f"{other} is there"
    if spot.roof is not None and battle.overloads(unit, spot.roof):
        return "the roof cannot bear it"
    return spot.fault or None


def place(battle: Battle, unit: Unit, at: Point, facing: float) -> None:
    """Put a unit on the table, without checking the place or logging it."""
    unit.spot = starting_spot(battle.terrain, unit.mobility, at)
    for passenger in unit.passengers:
        passenger.spot = Spot(at)
    unit.facing = facing % 360
    unit.entered = True


def deploy(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[None]:
    """Place the units with fixed starts, put infantry aboard, and let the sides take turns to place the rest.

    Without a deployment zone, units wait to enter on the first turn. Only those too slow for that are placed.
    """
    for player, force in zip(battle.sides, forces, strict=True):
        for unit, combatant in zip(player.units, force.fighters, strict=True):
            if combatant.start:
                x, y, facing = combatant.start
                _set_down(battle, table, Placement(unit.number, (x, y), facing))

    yield from embark(battle, table, [unit for unit in battle.units if not unit.entered])
    waiting = [_units_to_place(battle, side) for side in (0, 1)]
    side = battle.options.deploys_first
    if side is None and all(waiting):
        winner = yield from roll_initiative(battle, table)
        goes_first = yield from ask(DeployFirst(winner))
        side = winner if goes_first else 1 - winner
    side = side or 0
    while any(waiting):
        for _ in range(min(forces[side].deploys_at_a_time, len(waiting[side]))):
            yield from _deploy_one(battle, table, side, waiting[side])
        side = 1 - side


def _units_to_place(battle: Battle, side: int) -> list[Unit]:
    off_the_table = [unit for unit in battle.sides[side].active if not unit.entered]
    if battle.options.zone:
        return off_the_table
    return [unit for unit in off_the_table if unit.move < MINIMUM_MOVE]


def _deploy_one(battle: Battle, table: Table, side: int, waiting: list[Unit]) -> Play[None]:
    """Let a side place one unit, and take it off the `waiting` list."""
    decision = Deploy(side, battle, list(waiting), battle.options.zone or USUAL_ZONE)
    if decision.candidates():
        placement = yield from ask(decision)
        waiting.remove(battle.units[placement.unit])
        _set_down(battle, table, placement)
    else:
        unit = waiting.pop(0)
        table.record("no room", f"{unit} has no room to deploy, and waits to enter.", unit=unit.number)


def _set_down(battle: Battle, table: Table, placement: Placement) -> None:
    unit = battle.units[placement.unit]
    x, y = placement.at
    place(battle, unit, placement.at, placement.facing)
    table.record("deploy", f"{unit} deploys at ({x:.1f}, {y:.1f}).", unit=unit.number)
