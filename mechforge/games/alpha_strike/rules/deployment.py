"""Starting positions."""

from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from mechforge.engine.match import Decision, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point, rounded
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.initiative import roll_initiative
from mechforge.games.alpha_strike.rules.movement import overloads
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.unit import Unit

USUAL_ZONE = 6


class Placement(NamedTuple):
    unit: int
    at: Point
    facing: float


@dataclass
class DeployFirst(YesOrNo):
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
        terrain, home = self.battle.terrain, self.battle.terrain.edge(self.side)
        columns = [RADIUS + BASE * column for column in range(int(terrain.width / BASE))]
        for row in range(int(self.zone / BASE)):
            y = abs(home - (self.zone - RADIUS - BASE * row))
            places = [Placement(self.units[0].number, rounded((x, y)), 180.0 * self.side) for x in columns]
            if legal := [place for place in places if not self.refusal(place)]:
                return legal
        return []

    def refusal(self, choice: Placement) -> str | None:
        battle = self.battle
        unit = battle.in_play(choice.unit, self.side)
        if unit is None or unit not in self.units or not isfinite(choice.facing):
            return "place one of your units that is not yet on the table"
        if (
            not battle.terrain.holds(choice.at)
            or battle.from_edge(choice.at, self.side) + BASE > self.zone + TOUCH
        ):
            return f'the base must be on the table and within {self.zone:g}" of the home edge'
        return placement_fault(battle, unit, choice.at)


def placement_fault(battle: Battle, unit: Unit, at: Point) -> str | None:
    """Why a unit cannot start at a point of the table, if it cannot."""
    spot = battle.terrain.spot(at)
    if other := battle.occupant(at, unit):
        return f"{other} is there"
    if spot.roof is not None and overloads(battle, unit, spot.roof):
        return "the roof cannot bear it"
    return spot.fault or None


def place(battle: Battle, unit: Unit, at: Point, facing: float) -> None:
    unit.spot, unit.facing, unit.entered = battle.terrain.spot(at), facing % 360, True


def deploy(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[None]:
    """Without a zone, units wait to enter on the first turn; only those that cannot move are placed."""
    for side, force in zip(battle.sides, forces, strict=True):
        for unit, fighter in zip(side.units, force.fighters, strict=True):
            if fighter.start:
                _set_down(battle, table, Placement(unit.number, fighter.start[:2], fighter.start[2]))
    zone = battle.options.zone
    waiting = [[u for u in side.units if not u.entered and (zone or u.move < 2)] for side in battle.sides]
    turn = battle.options.deploys_first
    if turn is None and all(waiting):
        winner = yield from roll_initiative(battle, table)
        turn = winner if (yield from ask(DeployFirst(winner))) else 1 - winner
    turn = turn or 0
    while any(waiting):
        for _ in range(min(forces[turn].deploys_at_a_time, len(waiting[turn]))):
            decision = Deploy(turn, battle, list(waiting[turn]), zone or USUAL_ZONE)
            if decision.candidates():
                placement = yield from ask(decision)
                waiting[turn].remove(battle.units[placement.unit])
                _set_down(battle, table, placement)
            else:
                unit = waiting[turn].pop(0)
                table.record(
                    "no room", f"{unit} has no room to deploy, and waits to enter.", unit=unit.number
                )
        turn = 1 - turn


def _set_down(battle: Battle, table: Table, placement: Placement) -> None:
    unit, (x, y) = battle.units[placement.unit], placement.at
    place(battle, unit, placement.at, placement.facing)
    table.record("deploy", f"{unit} deploys at ({x:.1f}, {y:.1f}).", unit=unit.number)
