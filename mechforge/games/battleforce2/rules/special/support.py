"""The support map: eight boxes behind each home edge, each the size of a mapsheet, five spaces apart.

Rulebook: "The Support Map", "Support Movement".
"""

from typing import NamedTuple

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed
from mechforge.games.battleforce2.rules.field import INWARD, Field, View
from mechforge.games.battleforce2.rules.leaving import may_withdraw
from mechforge.games.battleforce2.rules.missions import ATTACKER
from mechforge.games.battleforce2.rules.special import concealment, hiding, minefields
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, Hex, HexMap

LAST_BOX = 8
SPACES_PER_BOX = 5


class Zone(NamedTuple):
    """A mapsheet or a box of the support map: the steps by which aircraft and artillery measure.

    `along` counts from the attacker's home edge, so its boxes are below 0, and the defender's are past the
    last mapsheet. `across` counts sideways, and is None in a box.
    """

    along: int
    across: int | None = None

    def steps_to(self, other: "Zone") -> int:
        aside = 0 if self.across is None or other.across is None else abs(self.across - other.across)
        return max(abs(self.along - other.along), aside)


def mapsheets(board: HexMap) -> tuple[int, int]:
    """How many mapsheets the map is wide and high."""
    return max(1, round(board.width / SHEET_WIDTH)), max(1, round(board.height / SHEET_HEIGHT))


def depth(field: Field) -> int:
    """How many mapsheets lie between the home edges."""
    across, down = mapsheets(field.ground.board)
    return down if field.public.homes[ATTACKER] in ("north", "south") else across


def sheet_of(field: Field, at: Hex) -> Zone:
    """The mapsheet that a hex is on."""
    board = field.ground.board
    across, down = mapsheets(board)
    column = (at[0] - 1) * across // board.width
    row = (at[1] - 1) * down // board.height
    by_attackers_edge = {
        "north": Zone(row, column),
        "south": Zone(down - 1 - row, column),
        "west": Zone(column, row),
        "east": Zone(across - 1 - column, row),
    }
    return by_attackers_edge[field.public.homes[ATTACKER]]


def box_zone(field: Field, end: int, box: int) -> Zone:
    """The zone of a box behind the side `end`. Box 0 counts as the mapsheet that it adjoins."""
    return Zone(-box) if end == ATTACKER else Zone(depth(field) - 1 + box)


def zone_of(field: Field, unit: Unit) -> Zone:
    return box_zone(field, unit.end, unit.box) if unit.where == "support" else sheet_of(field, unit.at)


def support_mp(mp: int) -> int:
    """The spaces that a unit with that many MP can move on the support map.

    Rulebook: "Support MP Table".
    """
    least_mp_for_each_space = (1, 5, 9, 12, 16)
    return len([least for least in least_mp_for_each_space if mp >= least])


def put_in_box(unit: Unit, end: int, box: int) -> None:
    """Put a unit in a box of the support map, behind the side `end`."""
    unit.where = "support"
    unit.end = end
    unit.box = box
    unit.space = SPACES_PER_BOX * box
    if not unit.airborne:
        unit.position = ""


class March(NamedTuple):
    """The `space` that a unit moves to, counting out from box 0. There it may enter the map `at` a hex."""

    space: int
    at: Hex | None = None


class ChooseMarch(Listed[March]):
    """Where a ground `unit` on the support map moves. The space past the last box is out of the battle."""

    log_name = "ChooseMarch"
    choice_type = March

    def __init__(self, view: View, unit: Unit) -> None:
        self.unit = unit
        mp = support_mp(unit.mp)
        furthest = SPACES_PER_BOX * LAST_BOX
        if may_withdraw(view, unit):
            furthest += 1
        spaces = range(max(1, unit.space - mp), min(furthest, unit.space + mp) + 1)
        options = [March(unit.space)] + [March(space) for space in spaces if space != unit.space]
        if unit.space <= mp:
            taken = view.taken(unit.side)
            for at in view.ground.board.edge(view.public.homes[unit.end]):
                if at not in taken and view.ground.holds(unit.movement_type, at):
                    options.append(March(0, at))
        super().__init__(view, options)


def moves(battle: Battle, side: int) -> Play[None]:
    """Move each of a side's ground units on the support map."""
    for unit in battle.units[side]:
        if unit.where != "support" or unit.kind in AEROSPACE or unit.halted or not unit.mp:
            continue
        march = yield from ask(ChooseMarch(battle.view(side), unit))
        if march == March(unit.space):
            continue
        if unit.hidden:
            hiding.reveal(battle, unit)
        battle.count(side, "moves on the support map")
        # A unit between two boxes counts as in the last one that it reached.
        step = 1 if march.space > unit.space else -1
        for space in range(unit.space + step, march.space + step, step):
            if space % SPACES_PER_BOX == 0:
                unit.box = space // SPACES_PER_BOX
        unit.space = march.space
        unit.moved = True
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
    """Bring a unit onto the map, facing inward. That ends its movement for the turn."""
    edge = battle.public.homes[unit.end]
    unit.put_on_map(at, INWARD[edge])
    battle.record("support", f"{unit.label} comes onto the map in {hex_name(at)}.", unit=unit.label)
    if at in battle.mines:
        yield from minefields.enter(battle, unit)
    if unit.where == "map":
        hiding.discover(battle, unit)
        concealment.identify_in_same_hex(battle, unit)
