"""The weapon list and the tallies, drawn down a column."""

import re
from collections.abc import Sequence

from mechforge.core.rounding import divide_up
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets import pips
from mechforge.sheets.flow import Column, Density, Flow, Grid
from mechforge.sheets.page import Box
from mechforge.sheets.record.inventory import TYPE_CODES, Line, Tally
from mechforge.sheets.record.names import shortened
from mechforge.sheets.text_metrics import FAINT, SMALL, Style, dotted_lines, width_of, wrap

EMPTY_ROW_HEIGHT = 5
"""Of a row that is left to write in, in millimetres."""
MOST_PIPS = 50
"""A bin of more shots gets boxes to write in."""
_TALLY_PIP = 2.2
_NARROW_COLUMN = 84
"""In a column of fewer millimetres, pips take more lines so that the names keep their room."""


def _columns(lines: Sequence[Line], size: float, width: float, with_heat: bool) -> list[Column]:
    """The weapon list's columns. Each is only as wide as its contents, to leave the most room for names."""

    def widest(texts: list[str], least: float, most: float, style: Style | None = None) -> float:
        return min(most, max([least, *(width_of(text, style or Style(size)) + 1.3 for text in texts)]))

    blank = not lines
    places = widest([line.where for line in lines], 8 if blank else 6, 11 if with_heat else 15)
    columns = [
        Column("#", 4),
        Column("Weapon", 0, "left", bold=True),
        Column("Loc", places if with_heat else places + 2),
        *([Column("Heat", widest([line.heat for line in lines], 6.6, 8))] if with_heat else []),
        Column("Dmg", widest([line.damage for line in lines], 10 if blank else 7, 11)),
        Column("Type", widest([",".join(line.codes) for line in lines], 7, 13, SMALL)),
        Column("Hit", 5.2),
        Column("Min", 5.2),
    ]
    names = widest([line.name for line in lines if line.has_figures], 28, 60, Style(size, "bold"))
    spare = width - names - sum(column.width for column in columns)
    return columns + [Column(band, min(5.6, max(4.4, spare / 3))) for band in "SML"]


def draw_weapons(
    flow: Flow,
    lines: Sequence[Line],
    note: str,
    density: Density,
    ruleset: Ruleset,
    empty: int = 0,
    with_heat: bool = True,
) -> None:
    """Draw the weapon list, with `note` beside its heading and `empty` rows to write in."""
    size, pitch, _ = density
    flow.section("Weapons and equipment", note)
    grid = Grid(flow, _columns(lines, size, flow.room.w, with_heat), size, pitch)
    for at, line in enumerate(lines):
        draw_row = _figure_row if line.has_figures else _note_row
        box = draw_row(grid, line, ruleset)
        if line.wrecked:
            flow.page.line("heavy", (box.x, box.center[1]), (box.right, box.center[1]))
        if at + 1 == len(lines) or lines[at + 1].count:
            flow.page.underline(box)
    for _ in range(empty):
        for cell in grid.row([], least=EMPTY_ROW_HEIGHT)[1:]:
            flow.page.divider(cell._replace(x=cell.x - 0.2))
    flow.on_break = None
    _key(flow, lines)


def _key(flow: Flow, lines: Sequence[Line]) -> None:
    """What the codes in this list mean, with no entry broken over two lines."""
    used = {re.sub(r"\d+", "#", code) for line in lines for code in line.codes}
    used |= {line.where.rpartition(" ")[2] for line in lines}
    meanings = TYPE_CODES | {"(R)": "rear", "(T)": "turret", "(S)": "sponson"}
    entries = [f"{code} {meaning}" for code, meaning in meanings.items() if code in used]
    flow.skip(0.4)
    for line in dotted_lines(entries, FAINT, flow.room.w):
        flow.paragraph(line, FAINT)


def _figure_row(grid: Grid, line: Line, ruleset: Ruleset) -> Box:
    """Draw a line that has a figure in each column, and give its box."""
    flow = grid.flow
    plain = Style(grid.size)
    style = Style(grid.size, "bold") if line.count else plain
    indent = 0 if line.count else 2
    room = grid.cells(flow.room)[1].w - indent
    name = shortened(line.name, style, room, ruleset)
    lines = 1 if width_of(name, style.sized(6.5)) <= room else len(wrap(name, style, room))
    box = flow.take(grid.pitch + (min(lines, 4) - 1) * style.pitch)
    count, title, *cells = grid.cells(box)
    page = flow.page
    page.text(count, line.count or "", plain, "center")
    page.text(title.cut_left(indent)[1], name, style)
    texts = {"Loc": line.where, "Heat": line.heat, "Dmg": line.damage, "Type": ",".join(line.codes)}
    texts.update(zip(("Hit", "Min", *"SML"), (line.to_hit, *line.ranges), strict=False))
    for column, cell in zip(grid.columns[2:], cells, strict=True):
        page.text(cell, texts.get(column.title, ""), FAINT if column.title == "Type" else plain, "center")
    return box


def _note_row(grid: Grid, line: Line, ruleset: Ruleset) -> Box:
    """A name, and then a note that runs across the columns of figures."""
    flow = grid.flow
    style = Style(grid.size, "bold" if line.count else "regular")
    note_style = Style(max(6.5, grid.size - 1))
    indent = 4.6 if line.count else 6.6
    name = shortened(line.name, style, flow.room.w * 0.5, ruleset)
    column = grid.cells(flow.room)[2].x - flow.room.x + 0.6 - indent
    width = min(flow.room.w * 0.6, max(column, width_of(name, style) + 2)) if name else 0
    lines = max(
        len(wrap(line.note, note_style, flow.room.w - indent - width)), len(wrap(name, style, width or 1))
    )
    box = flow.take(grid.pitch + (min(lines, 6) - 1) * style.pitch)
    title, note = box.cut_left(indent)[1].cut_left(width)
    flow.page.text(grid.cells(box)[0], line.count or "", Style(grid.size), "center")
    flow.page.text(title, name, style)
    flow.page.text(note, line.note, note_style)
    return box


def draw_tallies(
    flow: Flow, title: str, tallies: Sequence[Tally], density: Density, ruleset: Ruleset
) -> None:
    """Draw a row of pips for each tally. On a crowded sheet, two short ones share a row."""
    if not tallies:
        return
    flow.section(title, keep=density.pitch * 2)
    flow.on_break = lambda: _continue(flow, title)
    draw_tally_rows(flow, tallies, density, ruleset)


def draw_tally_rows(flow: Flow, tallies: Sequence[Tally], density: Density, ruleset: Ruleset) -> None:
    """Draw one or more tallies with no heading."""
    size, pitch, _ = density
    style = Style(min(size, 7.5), "bold")
    half = (flow.room.w - 2) / 2
    waiting = list(tallies)
    # A bin that is partly used says so, as in "3 of 5", which takes 8 mm more.
    names = max(width_of(tally.name, style) + (8 if tally.left != tally.full else 0) for tally in tallies)
    long = any(20 < tally.full <= MOST_PIPS for tally in tallies)
    width = _pips_width(25 if long and names + 12.5 + _pips_width(25) <= flow.room.w else 20)
    if flow.room.w < _NARROW_COLUMN:
        fitting = (shots for shots in (20, 15) if names + 12.5 + _pips_width(shots) <= flow.room.w)
        width = _pips_width(next(fitting, 10))
    while waiting:
        pair = waiting[:2]
        if pitch < 3.5 and len(pair) == 2 and all(_fits_half(tally, style, half, ruleset) for tally in pair):
            box = flow.take(pitch)
            for tally, cell in zip(pair, box.columns(2, 2), strict=True):
                _tally(flow, cell, tally, style, _pips_width(max(each.full for each in pair)), ruleset)
            del waiting[:2]
        else:
            tally = waiting.pop(0)
            lines = pips.lines_needed(tally.full, width, _TALLY_PIP) if tally.full <= MOST_PIPS else 1.4
            box = flow.take(max(pitch, pitch + (lines - 1) * 2.65))
            _tally(flow, box, tally, style, width, ruleset)
        flow.page.underline(box)
    flow.on_break = None


def _continue(flow: Flow, title: str) -> None:
    """Repeat a section's heading at the top of a new frame."""
    again = flow.on_break
    flow.section(title, "continued", keep=0)
    flow.on_break = again


def _pips_width(count: int) -> float:
    fives = max(2, divide_up(count, 5))
    return fives * (pips.five_wide(_TALLY_PIP) + pips.BETWEEN_FIVES) - pips.BETWEEN_FIVES


def _fits_half(tally: Tally, style: Style, width: float, ruleset: Ruleset) -> bool:
    """Whether a tally is short enough to share a row."""
    room = width - _pips_width(10) - 9.5
    return (
        tally.full <= 10
        and tally.left == tally.full
        and (width_of(shortened(tally.name, style, room, ruleset), style.sized(6)) <= room)
    )


def _tally(flow: Flow, box: Box, tally: Tally, style: Style, width: float, ruleset: Ruleset) -> None:
    """Draw one tally: its name, location and count, and pips or boxes in `width` millimetres."""
    page = flow.page
    plain = Style(style.size)
    marks, rest = box.cut_right(width, 1)
    count = str(tally.full) if tally.left == tally.full else f"{tally.left} of {tally.full}"
    narrow = box.w < 60
    shots, rest = rest.cut_right(max(3 if narrow else 4.6, width_of(count, plain) + 0.4))
    place, name = rest.cut_right(max(4.8 if narrow else 6, width_of(tally.where, plain) + 0.6))
    name = name.cut_left(0.6)[1]
    page.text(name, shortened(tally.name, style, name.w, ruleset), style)
    page.text(place, tally.where, plain, "center")
    page.text(shots, count, plain, "right")
    if 0 < tally.full <= MOST_PIPS:
        pips.pip_line(page, marks, tally.full, tally.tag, _TALLY_PIP, spent=tally.full - tally.left)
    else:
        for cell in marks.inset(0, 0.4).columns(8):
            page.rect(cell, "field")


def draw_empty_tallies(flow: Flow, rows: int) -> None:
    """Draw the ammunition section of a blank sheet."""
    flow.section("Ammunition")
    for _ in range(rows):
        box = flow.take(EMPTY_ROW_HEIGHT)
        pips.pip_line(flow.page, box.cut_right(_pips_width(20))[0], 20, "bin", _TALLY_PIP)
        flow.page.underline(box)
