"""Before the first turn: the warriors' skills, and where the 'Mechs start."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import FACINGS, hex_name
from mechforge.engine.match import Decision, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate, unit_named_by
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex, HexMap

KILLS_PER_IMPROVEMENT = 4
"""The kills that improve one of a warrior's skills by 1. Rulebook: Variable Skills."""
_INWARD = {"north": 3, "south": 0, "east": 5, "west": 2}


class Start(NamedTuple):
    """Where a side starts: within `depth` rows of an `edge`.

    `posts` are the fixed positions of its first 'Mechs, each a hex and a facing.
    """

    edge: str
    depth: int = 1
    posts: tuple[tuple[Hex, int], ...] = ()


class Placement(NamedTuple):
    """The hex and facing in which one 'Mech starts."""

    unit: int
    at: Hex
    facing: int


def inward(edge: str) -> int:
    """The facing that looks from that edge across the map."""
    return _INWARD[edge]


@lru_cache(maxsize=32)
def zone(board: HexMap, start: Start) -> tuple[Hex, ...]:
    """The hexes in which a side may start. Water of depth 2 or more is used only as a last resort."""
    hexes = board.edge(start.edge, start.depth)
    return tuple([at for at in hexes if (board[at].water or 0) < 2]) or hexes


@dataclass
class Deploy(Decision[Placement]):
    """A side's choice of which of its `units` to place next, and in which of the free `hexes`."""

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
        if not unit_named_by(self.units, choice):
            return "that 'Mech is not one of those to place"
        if choice.at not in self.hexes or not 0 <= choice.facing < 6:
            return "a 'Mech starts in a free hex at its side's edge, facing one of the six hexsides"
        return None


@dataclass
class ImproveGunnery(YesOrNo):
    """The choice of the skill that a warrior's kills improve: yes for Gunnery, and no for Piloting."""

    log_name = "ImproveGunnery"
    side: int
    unit: Unit


def settle_skills(battle: Battle, table: Table) -> Play[None]:
    """Roll the warriors' skills if that option is in play, and improve them for earlier kills, down to 0.

    Rulebook: Variable Skills.
    """
    for unit in battle.active:
        if battle.options.variable_skills:
            row = table.roll(1) - 1
            unit.piloting = battle.tables.piloting_by_die[row]
            unit.gunnery = battle.tables.gunnery_by_die[row]
        improvements = min(unit.combatant.kills // KILLS_PER_IMPROVEMENT, unit.gunnery + unit.piloting)
        for _ in range(improvements):
            if unit.gunnery and unit.piloting:
                improves_gunnery = yield from ask(ImproveGunnery(unit.side, unit))
            else:
                improves_gunnery = not unit.piloting
            if improves_gunnery:
                unit.gunnery -= 1
            else:
                unit.piloting -= 1
        if improvements or battle.options.variable_skills:
            text = f"The warrior of {unit} has Gunnery {unit.gunnery} and Piloting {unit.piloting}."
            table.record("skills", text, unit=unit.number, gunnery=unit.gunnery, piloting=unit.piloting)


def take_fixed_positions(battle: Battle, starts: tuple[Start, Start]) -> None:
    """Place the 'Mechs whose positions the scenario gives."""
    for side, start in enumerate(starts):
        for unit, (at, facing) in zip(battle.team(side), start.posts, strict=False):
            unit.at = at
            unit.facing = facing


def deploy(battle: Battle, table: Table, starts: tuple[Start, Start]) -> Play[None]:
    """Have the sides take turns to place their other 'Mechs, the defender first. Rulebook: Game Setup."""

    def place_one(side: int, units: list[Unit]) -> Play[Placement]:
        start = starts[side]
        choice = yield from ask(Deploy(battle, side, units, _free_hexes(battle, start), inward(start.edge)))
        unit = battle.units[choice.unit]
        unit.at = choice.at
        unit.facing = choice.facing
        text = f"{unit} starts in {hex_name(unit.at)}, facing {FACINGS[unit.facing]}."
        table.record("deploy", text, unit=unit.number, at=unit.at, facing=unit.facing)
        return choice

    board = battle.ground.board
    unplaced = [unit for unit in battle.active if unit.at not in board]
    yield from alternate(unplaced, first=1, act=place_one)
    for unit in battle.active:
        unit.phase_level = board[unit.at].level


def _free_hexes(battle: Battle, start: Start) -> list[Hex]:
    """The free hexes of a side's starting zone. A zone that is full grows deeper until it has room."""
    board = battle.ground.board
    occupied = {unit.at for unit in battle.active}
    while True:
        hexes = [at for at in zone(board, start) if at not in occupied]
        if hexes:
            return hexes
        if start.depth > board.width + board.height:
            # Only deep water is left.
            return [at for at in board.terrain if at not in occupied]
        start = start._replace(depth=start.depth + 1)
