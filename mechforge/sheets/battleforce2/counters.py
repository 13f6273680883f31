"""BattleForce 2's counters: units, commands and markers."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mechforge.forces.command_lists import list_of, list_title
from mechforge.sheets.battleforce2.blocks import is_destroyed, tag_of
from mechforge.sheets.counters.markers import marker_pieces
from mechforge.sheets.counters.pages import Piece, counter_pages
from mechforge.sheets.counters.symbols import KINDS, facing, note_damage, sign_of, symbol
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import LABEL, Style
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.command_lists import SLOTS, printed_lists
from mechforge.units.force import Roster

if TYPE_CHECKING:
    from mechforge.playtest.kit import Marker

_CHEVRON = ((0, 0), (6, 3.4), (6, 5.8), (0, 2.4), (-6, 5.8), (-6, 3.4))


class CommandList(NamedTuple):
    """A force's commands, with their list's title and the number on the first one's counter."""

    title: str
    commands: tuple[str, ...]
    first_number: int


def commands_of(roster: Roster, job: Job) -> CommandList:
    """The list that a play-test gives this force.

    Replays number side A's counters from 1 and side B's from 11. With no side, the Clans' start at 11, as in
    the rulebook.
    """
    if job.side:
        supplies = job.side.supplies
        return CommandList(
            supplies.command_list, supplies.commands, 1 if job.side.letter == "A" else SLOTS + 1
        )
    name = list_of(roster, job.ruleset)
    first_number = SLOTS + 1 if roster.organisation == "clan" else 1
    return CommandList(list_title(name), printed_lists(job.ruleset)[name], first_number)


def force_counters(units: Sequence[BattleForceUnit], commands: CommandList, job: Job) -> list[Page]:
    """A force's counters. None shows which units command, which the rules keep secret."""
    units = [unit for unit in units if not is_destroyed(unit)]
    pieces = []
    for unit in units:
        pieces.append(Piece(partial(_unit_front, unit, tag_of(unit.id, job)), partial(_unit_back, unit.code)))
    for number, command in enumerate(commands.commands, commands.first_number):
        pieces.append(Piece(partial(_command_front, number, command, commands.title), _command_back))
    pieces += marker_pieces(job.side.supplies.markers if job.side else _usual_markers(units))
    return counter_pages(pieces, "BattleForce 2", job)


def _usual_markers(units: Sequence[BattleForceUnit]) -> "list[Marker]":
    """The markers of a force that has no scenario to say which it needs."""
    markers: list[Marker] = ["objective", "objective", "headquarters"]
    for unit in units:
        if unit.has_ecm:
            markers.append("ecm")
    return markers


def _unit_front(unit: BattleForceUnit, tag: str, page: Page, box: Box) -> None:
    foot, room = facing(page, box, unit.code).cut_bottom(4.7)
    page.text(foot, tag, Style(13, "black"), "center")
    if any(member.marks for member in unit.elements):
        left = sum(not member.marks.destroyed for member in unit.elements)
        note_damage(page, box, f"{left} of {len(unit.elements)}", "damaged")
    symbol(page, room.cut_top(0.5)[1], sign_of(unit.code, [unit]))


def _unit_back(code: str, page: Page, box: Box) -> None:
    """A concealed unit shows only its general type, which is the first letter of its designation."""
    page.rect(box, "wash")
    caption, room = facing(page, box, code[0]).cut_bottom(4.7)
    symbol(page, room.cut_top(0.5)[1], code[0])
    page.text(caption, f"{KINDS[code[0]]} unit".upper(), LABEL, "center")


def _command_front(number: int, command: str, title: str, page: Page, box: Box) -> None:
    top, room = box.inset(1.3, 1).cut_top(4, 0.5)
    figure, rest = top.cut_left(5.5)
    page.text(figure, number, Style(11, "black"))
    page.text(rest, title, Style(7, tone="muted"), "right")
    page.text(room, command, Style(11, "black"), "center")


def _command_back(page: Page, box: Box) -> None:
    """The back that all of a side's commands share, so that none can be told from another in the cup."""
    page.rect(box, "wash")
    x, y = box.center
    for drop in (-7.5, -3.5):
        page.polygon([(x + across, y + drop + down) for across, down in _CHEVRON], "solid")
    page.text(box.inset(1.3, 1).cut_bottom(4.6)[0], "COMMAND", LABEL, "center")
