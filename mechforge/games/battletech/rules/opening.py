"""Before the first turn: the warriors' skills, and where the 'Mechs start."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.hexes import FACINGS, hex_name
from mechforge.engine.match import Decision, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate, named
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex, HexMap

KILLS_A_STEP = 4
_INWARD = {"north": 3, "south": 0, "east": 5, "west": 2}


class Start(NamedTuple):
    """A side's end of the map. Its first 'Mechs take the `posts`, each a hex and facing."""

    edge: str
    depth: int = 1
    posts: tuple[tuple[Hex, int], ...] = ()


class Placement(NamedTuple):
    unit: int
    at: Hex
    facing: int


def inward(edge: str) -> int:
    return _INWARD[edge]


def zone(board: HexMap, start: Start) -> list[Hex]:
    """Nobody starts under water, unless all that end of the map is."""
    hexes = board.edge(start.edge, start.depth)
    return [at for at in hexes if (board[at].water or 0) < 2] or list(hexes)


@dataclass
class Deploy(Decision[Placement]):
    log_name = "Deploy"
    choice_type = Placement
    battle: Battle
    side: int
    units: list[Unit]
    hexes: list[Hex]
    inward: int

    def candidates(self) -> list[Placement]:
        return [Placement(self.units[0].number, at, self.inward) for at in self.hexes]

    def refusal(self, choice: Placement) -> str | None:
        if not named(self.units, choice):
            return "that 'Mech is not one of those to place"
        return (
            None if choice.at in self.hexes and 0 <= choice.facing < 6 else "that is no free hex at its edge"
        )


@dataclass
class ImproveGunnery(YesOrNo):
    """Four kills improve one skill: Gunnery if so, and Piloting if not."""

    log_name = "ImproveGunnery"
    side: int
    unit: Unit


def settle_skills(battle: Battle, table: Table) -> Play[None]:
    for unit in battle.active:
        if battle.options.variable_skills:
            face = table.roll(1) - 1
            unit.piloting, unit.gunnery = (
                battle.tables.piloting_by_die[face],
                battle.tables.gunnery_by_die[face],
            )
        steps = min(unit.fighter.kills // KILLS_A_STEP, unit.gunnery + unit.piloting)
        for _ in range(steps):
            if not unit.piloting or (unit.gunnery and (yield from ask(ImproveGunnery(unit.side, unit)))):
                unit.gunnery -= 1
            else:
                unit.piloting -= 1
        if steps or battle.options.variable_skills:
            text = f"The warrior of {unit} has Gunnery {unit.gunnery} and Piloting {unit.piloting}."
            table.record("skills", text, unit=unit.number, gunnery=unit.gunnery, piloting=unit.piloting)


def take_posts(battle: Battle, starts: tuple[Start, Start]) -> None:
    for side, start in enumerate(starts):
        for unit, (at, facing) in zip(battle.team(side), start.posts, strict=False):
            unit.at, unit.facing = at, facing


def deploy(battle: Battle, table: Table, starts: tuple[Start, Start]) -> Play[None]:
    board = battle.ground.board

    def put(side: int, units: list[Unit]) -> Play[Placement]:
        start, taken = starts[side], {unit.at for unit in battle.active}
        # A zone that is full, or flooded, grows until it has room.
        while not (hexes := [at for at in zone(board, start) if at not in taken]):
            if start.depth > board.width + board.height:
                hexes = [at for at in board.terrain if at not in taken]
                break
            start = start._replace(depth=start.depth + 1)
        choice = yield from ask(Deploy(battle, side, units, hexes, inward(start.edge)))
        unit = battle.units[choice.unit]
        unit.at, unit.facing = choice.at, choice.facing
        text = f"{unit} starts in {hex_name(unit.at)}, facing {FACINGS[unit.facing]}."
        table.record("deploy", text, unit=unit.number, at=unit.at, facing=unit.facing)
        return choice

    yield from alternate([unit for unit in battle.active if unit.at not in board], 1, put)
    for unit in battle.active:
        unit.phase_level = board[unit.at].level
