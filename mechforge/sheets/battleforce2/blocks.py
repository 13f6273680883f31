"""A unit's block on the BattleForce 2 record sheet: its heading, and a row for each element."""

from collections.abc import Sequence
from typing import NamedTuple

from mechforge.core.rounding import figure
from mechforge.core.text import counted
from mechforge.sheets import pips
from mechforge.sheets.flow import Flow
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.page_parts import entry, tick_boxes
from mechforge.sheets.parents import parents_line
from mechforge.sheets.text_metrics import DASH, LABEL, SMALL, Style, dotted, signed, width_of
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.element import Element
from mechforge.units.marks import ElementCritical

_HEAD_HEIGHT = 7.6
_PARENTS_HEIGHT = 2.3
_TITLES_HEIGHT = 3.0
_ROW_HEIGHT = 7.5
_EXTRA_LINE_HEIGHT = 3.4
_WIDTHS = (0, 7, 6, 5.5, 5.5, 5, 4.5, 6.5, 25.5)
_TITLES = ("Element", "MP", "PB+0", "M+2", "L+4", "OV", "Wt", "Skill", "Armor, structure")
_TITLE = LABEL._replace(tracking=0)
_INDENT = 3.8
"""The room at the left of a row, for the element's number and the box that marks it destroyed."""
_PIP = 2.3
_MOST_LINES_OF_PIPS = 6
_BOX = 2.45
_BETWEEN_TRACKS = 0.6
_HEAT_SCALE = ("1", "2", "3", "S")
_NAME = Style(8, "bold")
_WEIGHED_KINDS = ("mech", "vehicle", "fighter")
"""The kinds of element whose weight class is part of their unit's designation."""
_BLANK_ELEMENTS = 4
_BLANK_PIPS = 10


class Track(NamedTuple):
    """The boxes for one kind of critical hit, each with its letter."""

    hit: ElementCritical
    letter: str
    boxes: int


_TRACKS = (Track("arm", "A", 2), Track("leg", "L", 3), Track("weapon", "W", 3), Track("engine", "E", 2))
"""The most boxes of each kind. A third engine hit destroys an element, and so needs no box."""
_WITHOUT_LIMBS = {"arm": "T", "leg": "M"}
"""What has no arms or legs takes those hits on its turret and its motive system."""


def critical_tracks(element: Element) -> list[Track]:
    """An element's boxes for critical hits. It has none for MP or damage that it does not have to lose."""
    if not element.takes_criticals:
        return []
    damage = max(element.pointblank, element.medium, element.long)
    can_lose = {"leg": element.mp, "weapon": damage}
    tracks = []
    for hit, letter, most in _TRACKS:
        if element.kind != "mech":
            letter = _WITHOUT_LIMBS.get(hit, letter)
        tracks.append(Track(hit, letter, min(most, can_lose.get(hit, most))))
    return tracks


def tag_of(unit_id: str, job: Job) -> str:
    """A unit's ID as play-tests give it, which in a scenario begins with its side's letter."""
    return f"{job.side.letter}-{unit_id}" if job.side else unit_id


def is_destroyed(unit: BattleForceUnit) -> bool:
    return all(member.marks.destroyed for member in unit.elements)


def marked_name(unit: BattleForceUnit) -> str:
    """The unit's name, with a star if it is a command unit."""
    return f"{unit.name}*" if unit.commands else unit.name


def draw_unit(flow: Flow, unit: BattleForceUnit, job: Job) -> None:
    parents = [name for name in unit.path if name and name != job.force]
    chip, room = _head(flow, _HEAD_HEIGHT + (_PARENTS_HEIGHT if parents else 0), is_destroyed(unit))
    page = flow.page
    page.rect(chip, "solid", 1.4)
    page.text(chip.inset(0.6), tag_of(unit.id, job), Style(11, "black", "paper"), "center")
    if parents:
        line, room = room.cut_top(_PARENTS_HEIGHT)
        page.text(line, parents_line(parents, LABEL, line.w), LABEL)
    top, under = room.cut_top(4.2)
    speed, name = top.cut_right(11, 1)
    page.text(name, marked_name(unit), Style(9.5, "black"))
    page.phrase(speed, ("MP", LABEL), (_movement(unit.mp, unit.jump), Style(9.5, "black")), align="right")
    facts = _facts(unit, job)
    if width_of(facts, SMALL) <= under.w:
        page.text(under, facts, Style(7))
    else:
        flow.paragraph(facts)
    _column_titles(flow)
    for number, member in enumerate(unit.elements, 1):
        _element(flow, member, number, f"{unit.id}.{number - 1}", job)


def draw_blank_unit(flow: Flow) -> None:
    flow.need(_HEAD_HEIGHT + _TITLES_HEIGHT + _BLANK_ELEMENTS * _ROW_HEIGHT + _PARENTS_HEIGHT)
    chip, room = _head(flow, _HEAD_HEIGHT + _PARENTS_HEIGHT, destroyed=False)
    page = flow.page
    page.rect(chip, "field", 1.4)
    for label, line in zip(("Part of", "Name", "Cmd"), room.rows(3), strict=True):
        entry(page, line, label)
    _column_titles(flow)
    for number in range(1, _BLANK_ELEMENTS + 1):
        row = _row(page, flow.take(_ROW_HEIGHT), number, destroyed=False)
        for cell in (row.name, *row.figures):
            page.underline(cell.inset(0.5))
        _tracks(page, row.tracks, _TRACKS, heat=0, hits=())
        _armor_and_structure(page, row.pips, (_BLANK_PIPS, _BLANK_PIPS), (0, 0), "")


def _facts(unit: BattleForceUnit, job: Job) -> str:
    """A unit's weight and points, and its links in the chain of command."""
    points = f"{figure(unit.points)} {'point' if unit.points == 1 else 'points'}"
    has_weight = any(member.element.kind in _WEIGHED_KINDS for member in unit.elements)
    subordinates = ", ".join(tag_of(each, job) for each in unit.subordinates)
    return dotted(
        f"{unit.weight_class.capitalize()}, {points}" if has_weight else points,
        unit.superior and f"under {tag_of(unit.superior, job)}",
        subordinates and f"Cmd: {subordinates}",
    )


def _movement(mp: int, jumps: bool) -> str:
    return f"{mp}J" if jumps else str(mp)


def _head(flow: Flow, height: float, destroyed: bool) -> tuple[Box, Box]:
    """Draws what a blank block's head shares with a filled one's. Gives the places of the ID and the text."""
    box = flow.take(height)
    page = flow.page
    chip, rest = box.cut_left(15, 1.5)
    lost, rest = rest.cut_right(12, 1)
    caption, mark = lost.inset(0, 0.4).cut_top(2.8)
    page.text(caption, "DESTROYED", _TITLE, "center")
    page.pips.append(Pip(*mark.center, 3.2, "unit destroyed", square=True, spent=destroyed))
    page.line("rule", (chip.x + 1.4, box.y), (box.right, box.y))
    return chip, rest.cut_top(0.35)[1]


def _column_titles(flow: Flow) -> None:
    box = flow.take(_TITLES_HEIGHT)
    flow.page.rect(box, "wash")
    for at, (title, cell) in enumerate(zip(_TITLES, box.split(_WIDTHS), strict=True)):
        if at in (0, len(_TITLES) - 1):
            flow.page.text(cell.inset(0.6), title, _TITLE)
        else:
            flow.page.text(cell, title, _TITLE, "center")


class _Row(NamedTuple):
    """The places in an element's row. The name and figures are above the words and tracks."""

    name: Box
    figures: list[Box]
    words: Box
    tracks: Box
    pips: Box


def _row(page: Page, box: Box, number: int, destroyed: bool) -> _Row:
    """Draws a row's number and its box for being destroyed, and gives the places of the rest."""
    page.underline(box, "frame")
    upper, lower = box._replace(h=_ROW_HEIGHT).inset(0, 0.2).cut_top(3.6)
    name, *figures, _ = upper.split(_WIDTHS)
    label, name = name.cut_left(_INDENT)
    mark, words = lower._replace(w=_INDENT + name.w).cut_left(_INDENT)
    page.text(label, number, LABEL, "center")
    page.pips.append(Pip(*mark.center, _BOX, "element destroyed", square=True, spent=destroyed))
    tracks = Box(words.right + 0.3, lower.y + 0.3, sum(_WIDTHS[1:-1]), 2.8)
    return _Row(name, figures, words, tracks, box.split(_WIDTHS)[-1].inset(0, 0.6))


def _element(flow: Flow, member: FieldedElement, number: int, pip_tag: str, job: Job) -> None:
    """The row of one element. A name or remarks too long for their cell get lines of their own under it."""
    element = member.element
    marks = member.marks
    tracks = critical_tracks(element)
    remarks = _remarks(member, tracks)
    cell = flow.room.w - sum(_WIDTHS) - _INDENT
    name_fits = width_of(member.name, SMALL._replace(face="bold")) <= cell
    remarks_fit = width_of(remarks, SMALL) <= cell

    counts = (element.armor, element.structure)
    lines_of_pips = sum(pips.lines_needed(count, _WIDTHS[-1], _PIP) for count in counts)
    height = _ROW_HEIGHT + (min(lines_of_pips, _MOST_LINES_OF_PIPS) - 2) * (_PIP + 0.45)
    page = flow.page
    if not name_fits:
        page.text(flow.take(_EXTRA_LINE_HEIGHT).cut_left(_INDENT)[1].cut_top(0.4)[1], member.name, _NAME)
    box = flow.take(height if remarks_fit else height + _EXTRA_LINE_HEIGHT)
    row = _row(page, box, number, marks.destroyed)
    if name_fits:
        page.text(row.name, member.name, _NAME)
    if remarks_fit:
        page.text(row.words, remarks, Style(7))
    else:
        page.text(box.cut_bottom(_EXTRA_LINE_HEIGHT)[0].cut_left(_INDENT)[1], remarks, Style(7))
    _figures(page, row.figures, member, job)
    _tracks(page, row.tracks, tracks, marks.heat if element.tracks_heat else None, marks.criticals)
    place = row.pips._replace(h=height - 1.2)
    _armor_and_structure(page, place, counts, (marks.armor, marks.structure), pip_tag)


def _remarks(member: FieldedElement, tracks: Sequence[Track]) -> str:
    """An element's specials and warrior, and any saved critical hits that outnumber their boxes."""
    beyond_boxes = [
        f"{counted(member.marks.criticals.count(track.hit), f'{track.letter} hit')} in all"
        for track in tracks
        if member.marks.criticals.count(track.hit) > track.boxes and not member.marks.destroyed
    ]
    specials = ", ".join(member.element.specials)
    return dotted("" if member.legal else "ILLEGAL", specials, member.pilot, *beyond_boxes)


def _figures(page: Page, cells: Sequence[Box], member: FieldedElement, job: Job) -> None:
    element = member.element
    mp, *ranges, overheat, weight, skill = cells
    page.text(mp, _movement(element.mp, element.jump) + element.motive, Style(9), "center")
    for cell, damage in zip(ranges, (element.pointblank, element.medium, element.long), strict=True):
        page.text(cell, damage or DASH, Style(9, "black"), "center")
    page.text(overheat, element.overheat or DASH, Style(9), "center")
    page.text(
        weight,
        element.weight_class[0].upper() if element.kind in _WEIGHED_KINDS else DASH,
        Style(9),
        "center",
    )
    if job.options.pilots == "blank":
        page.underline(skill.inset(0.6))
    else:
        page.text(skill, signed(member.skill_modifier), Style(9), "center")


def _tracks(
    page: Page, box: Box, tracks: Sequence[Track], heat: int | None, hits: Sequence[ElementCritical]
) -> None:
    """The heat scale, unless `heat` is None, and then the critical hits. Each has one place in all rows."""
    scale, room = box.cut_left(len(_HEAT_SCALE) * _BOX, 2 * _BETWEEN_TRACKS)
    if heat is not None:
        tick_boxes(page, scale, _HEAT_SCALE, heat)
    for track, largest in zip(tracks, _TRACKS, strict=False):
        place, room = room.cut_left(largest.boxes * _BOX, _BETWEEN_TRACKS)
        if track.boxes:
            strip = place._replace(w=track.boxes * _BOX)
            tick_boxes(page, strip, [track.letter] * track.boxes, hits.count(track.hit))


def _armor_and_structure(
    page: Page, box: Box, counts: tuple[int, int], lost: tuple[int, int], pip_tag: str
) -> None:
    """Circles for armor above squares for structure, or lines to write on if there are too many."""
    heights = [pips.height_of(count, box.w, _PIP) for count in counts]
    rows = box.cut_top(box.h * heights[0] / sum(heights))
    for kind, row, count, spent in zip(("armor", "structure"), rows, counts, lost, strict=True):
        if sum(heights) <= box.h + 0.01:
            pips.pip_line(page, row, count, f"{kind} {pip_tag}", _PIP, square=kind == "structure")
            pips.cross_off_first(page, count, spent)
        else:
            entry(page, row, f"{kind} {count - spent}/{count}" if spent else f"{kind} {count}")
