"""The support map: eight boxes behind each home edge, each a mapsheet, five spaces apart."""

from typing import NamedTuple

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed
from mechforge.games.battleforce2.rules.field import INWARD, Field, View
from mechforge.games.battleforce2.rules.leaving import may_withdraw
from mechforge.games.battleforce2.rules.special import concealment, hiding, minefields
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, Hex

LAST_BOX = 8
SPACES_PER_BOX = 5


class Zone(NamedTuple):
    """A mapsheet or a box. `along` counts from side 0's home edge: its boxes are below 0, and the other
    side's past the last mapsheet. `across` is None in a box."""

    along: int
    across: int | None = None

    def steps_to(self, other: "Zone") -> int:
        aside = 0 if self.across is None or other.across is None else abs(self.across - other.across)
        return max(abs(self.along - other.along), aside)


def _sheets(field: Field) -> tuple[int, int]:
    board = field.ground.board
    return max(1, round(board.width / SHEET_WIDTH)), max(1, round(board.height / SHEET_HEIGHT))


def depth(field: Field) -> int:
    """The mapsheets between the home edges."""
    return _sheets(field)[field.public.homes[0] in ("north", "south")]


def sheet_of(field: Field, at: Hex) -> Zone:
    board, (across, down), home = field.ground.board, _sheets(field), field.public.homes[0]
    column, row = (at[0] - 1) * across // board.width, (at[1] - 1) * down // board.height
    return {
        "north": Zone(row, column),
        "south": Zone(down - 1 - row, column),
        "west": Zone(column, row),
        "east": Zone(across - 1 - column, row),
    }[home]


def box_zone(field: Field, end: int, box: int) -> Zone:
    """Box 0 counts as the mapsheet that it adjoins."""
    return Zone(depth(field) - 1 + box if end else -box)


def zone_of(field: Field, unit: Unit) -> Zone:
    return box_zone(field, unit.end, unit.box) if unit.where == "support" else sheet_of(field, unit.at)


def support_mp(mp: int) -> int:
    return sum(mp >= least for least in (1, 5, 9, 12, 16))


def put_in_box(unit: Unit, end: int, box: int) -> None:
    unit.where, unit.end, unit.box, unit.space = "support", end, box, SPACES_PER_BOX * box
    unit.position = unit.position if unit.airborne else ""


class March(NamedTuple):
    """The `space` that a unit moves to, counting out from box 0. There it may enter the map `at` a hex."""

    space: int
    at: Hex | None = None


class ChooseMarch(Listed[March]):
    log_name = "ChooseMarch"
    choice_type = March

    def __init__(self, view: View, unit: Unit) -> None:
        self.unit, mp = unit, support_mp(unit.mp)
        furthest = SPACES_PER_BOX * LAST_BOX + may_withdraw(view, unit)
        spaces = range(max(1, unit.space - mp), min(furthest, unit.space + mp) + 1)
        options = [March(space) for space in dict.fromkeys((unit.space, *spaces))]
        if unit.space <= mp:
            taken, edge = view.taken(unit.side), view.ground.board.edge(view.public.homes[unit.end])
            options += [
                March(0, at) for at in edge if at not in taken and view.ground.holds(unit.movement_type, at)
            ]
        super().__init__(view, options)


def moves(battle: Battle, side: int) -> Play[None]:
    for unit in battle.units[side]:
        if unit.where != "support" or unit.kind in AEROSPACE or unit.halted or not unit.mp:
            continue
        march = yield from ask(ChooseMarch(battle.view(side), unit))
        if march == March(unit.space):
            continue
        if unit.hidden:
            hiding.reveal(battle, unit)
        battle.count(side, "moves on the support map")
        way = 1 if march.space > unit.space else -1
        for space in range(unit.space + way, march.space + way, way):
            unit.box = unit.box if space % SPACES_PER_BOX else space // SPACES_PER_BOX
        unit.space, unit.moved = march.space, True
        if march.at:
            yield from _enter_map(battle, unit, march.at)
        elif unit.space > SPACES_PER_BOX * LAST_BOX:
            battle.record("support", f"{unit.label} withdraws from the battle.", unit=unit.label)
            battle.remove(unit, "retreated")
        else:
            text = f"{unit.label} moves to space {unit.space} of the support map, and is in box {unit.box}."
            battle.record("support", text, unit=unit.label, box=unit.box)
            hiding.discover(battle, unit)


def _enter_map(battle: Battle, unit: Unit, at: Hex) -> Play[None]:
    """Its movement is over for the turn. It faces into the map."""
    edge = battle.public.homes[unit.end]
    unit.where, unit.at, unit.facing = "map", at, INWARD[edge]
    battle.record("support", f"{unit.label} comes onto the map in {hex_name(at)}.", unit=unit.label)
    if at in battle.mines:
        yield from minefields.enter(battle, unit)
    if unit.where == "map":
        hiding.discover(battle, unit)
        concealment.identify_in_same_hex(battle, unit)
