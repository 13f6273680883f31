"""What all sheets share: paper, masthead, footer, headings and boxes to write in."""

from collections.abc import Sequence
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.core.version import __version__
from mechforge.rulesets.ruleset import DATA_VERSION
from mechforge.sheets.options import PAPERS, Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import FAINT, LABEL, POINT, Style, dotted, dotted_lines, one_line, width_of
from mechforge.units.force import Unit

HEADING_HEIGHT = 4.4
MASTHEAD_HEIGHT = 14.5
_TAB = Style(7, "bold", "paper", 0.06)
_BADGE = Style(6, "bold", "paper", 0.05)
_FIGURE = Style(16, "black")
_ASIDE = Style(9, "bold")
_BETWEEN_TILES = 1.2
_BEFORE_BADGE = 1.0
_AFTER_LABEL = 1.2


class Tile(NamedTuple):
    """A figure in the masthead. `aside` is smaller, and follows it."""

    label: str
    value: object = ""
    aside: str = ""


def sheet(job: Job, template: str, *, landscape: bool = False, footer: str = "") -> tuple[Page, Box]:
    """An empty page with its footer, and the room above that."""
    page = bare_page(job, template, landscape=landscape)
    # Half of the heaviest line would otherwise lie outside the margin.
    edge = job.options.margin + 0.25
    foot, room = Box(0, 0, page.width, page.height).inset(edge, edge).cut_bottom(2.6, 1)
    mark = dotted(edition_mark(job), imprint(job))
    right, left = foot.cut_right(min(foot.w * 0.7, width_of(mark, FAINT) + 0.1), 3)
    page.text(right, mark, FAINT, "right")
    page.text(left, footer or job.force, FAINT)
    return page, room


def bare_page(job: Job, template: str, *, landscape: bool = False) -> Page:
    """An empty page of the chosen paper, with no footer."""
    width, height = PAPERS[job.options.paper]
    if landscape:
        width, height = height, width
    return Page(width, height, template, rulebook=job.rulebook)


def edition_mark(job: Job) -> str:
    """The words that name the edition of a page's tables. A page that belongs to no game has none."""
    return job.rulebook and f"Edition: {job.rulebook}"


def imprint(job: Job) -> str:
    """The line that says which MechForge, and which tables, made the sheet."""
    overlays = sorted(job.ruleset.overlays)
    house = ""
    if overlays:
        # There is room to name two tables. More are counted.
        house = f"HOUSE TABLES: {listed(overlays) if len(overlays) <= 2 else len(overlays)}"
    return dotted(house, f"MechForge {__version__}", f"rules data {DATA_VERSION}", "an unofficial fan tool")


def draw_key(page: Page, room: Box, entries: Sequence[str]) -> Box:
    """What a sheet's abbreviations mean, at the foot of the room. Gives the room above it."""
    if not entries:
        return room
    lines = dotted_lines(entries, FAINT, room.w)
    key, above = room.cut_bottom(len(lines) * FAINT.pitch, 0.6)
    for line, box in zip(lines, key.rows(len(lines)), strict=True):
        page.text(box, line, FAINT)
    return above


def masthead(
    page: Page,
    room: Box,
    title: str,
    after: str = "",
    facts: str = "",
    tiles: Sequence[Tile] = (),
    badges: Sequence[str] = (),
) -> Box:
    """The title with a lighter word after it, a line of facts, and figures. Gives the room below."""
    box, below = room.cut_top(MASTHEAD_HEIGHT, 2)
    page.underline(box, "heavy")
    box = box._replace(h=box.h - 1.2)
    if tiles:
        strip, box = box.cut_right(tiles_width(tiles), 2.5)
        draw_tiles(page, strip, tiles)
    top, under = box.cut_top(8.3)
    top = draw_badges(page, top, badges)
    unit_title(page, top, title, after, largest=22)
    page.text(under, facts, Style(8))
    return below


def unit_title(page: Page, box: Box, title: str, after: str, largest: float) -> None:
    """A heavy title and the lighter words after it, as large as fit on one line."""
    size = min(largest, int(box.h / POINT))
    while size >= 8:
        heavy = Style(size, "black")
        light = Style(size if size < 11 else size * 0.8)
        gap = heavy.em * 0.28
        if width_of(one_line(title), heavy) + gap + width_of(one_line(after), light) <= box.w:
            page.phrase(box, (title, heavy), (after, light), gap=gap)
            return
        size -= 0.5
    page.text(box.inset(0, 0.15), f"{title} {after}", Style(8, "bold"))


def value_tiles(base_bv: int, bv: int, job: Job) -> list[Tile]:
    """A tile for the Battle Value, and a second if the crew or a network adjusts it."""
    if bv != base_bv:
        return [Tile("Base BV", f"{base_bv:,}"), Tile("Adjusted", f"{bv:,}")]
    return [Tile("Base BV" if job.options.pilots == "blank" else "BV", f"{bv:,}")]


def tiles_width(tiles: Sequence[Tile]) -> float:
    return sum(map(_tile_width, tiles)) + _BETWEEN_TILES * (len(tiles) - 1)


def draw_tiles(page: Page, box: Box, tiles: Sequence[Tile]) -> None:
    """Tiles side by side, at the right of the box."""
    strip, _ = box.cut_right(tiles_width(tiles))
    places = strip.split([_tile_width(tile) for tile in tiles], _BETWEEN_TILES)
    for tile, place in zip(tiles, places, strict=True):
        _tile(page, place, tile)


def _tile_width(tile: Tile) -> float:
    figure = width_of(str(tile.value), _FIGURE) + (width_of(tile.aside, _ASIDE) + 1 if tile.aside else 0)
    return min(30, max(12.5, figure + 3.5, width_of(tile.label.upper(), LABEL) + 3.5))


def _tile(page: Page, box: Box, tile: Tile) -> None:
    page.rect(box, "field", 1.6)
    label, figure = box.inset(1, 1).cut_top(3)
    page.text(label, tile.label.upper(), LABEL, "center")
    page.phrase(figure, (tile.value, _FIGURE), (tile.aside, _ASIDE), align="center")


def badges_of(unit: Unit) -> list[str]:
    """The warnings beside a unit's name. A design with no source or Master Unit List number is custom."""
    if not unit.legal:
        return ["Illegal design"]
    if unit.design and not unit.design.identity.source and not unit.design.identity.mul_id:
        return ["Custom"]
    return []


def illegal_note(unit: Unit, most: int = 3) -> str:
    """The paragraph that gives the first few of an illegal unit's faults."""
    faults = [found.message for found in unit.diagnostics if found.severity == "error"]
    more = f"; and {len(faults) - most} more" if len(faults) > most else ""
    return f"Illegal: {'; '.join(faults[:most]) or 'it breaks the construction rules'}{more}."


def _badge_width(text: str) -> float:
    return width_of(text.upper(), _BADGE) + 2.6


def badges_width(badges: Sequence[str]) -> float:
    return sum(_badge_width(text) + _BEFORE_BADGE for text in badges)


def draw_badges(page: Page, box: Box, badges: Sequence[str]) -> Box:
    """Warnings, white on black, at the right of the box. Gives the room to their left."""
    for text in badges:
        place, box = box.cut_right(_badge_width(text), _BEFORE_BADGE)
        place = place.centered(place.w, 3)
        page.rect(place, "solid", 0.7)
        page.text(place, text.upper(), _BADGE, "center")
    return box


def heading_width(title: str) -> float:
    """The width of a heading's tab, with its slanted end."""
    return width_of(title.upper(), _TAB) + 6.5


def heading(page: Page, box: Box, title: str, note: str = "") -> Box:
    """A section's tab and rule, with a note at the right. Gives the room on the rule, beside the tab."""
    tab, rest = box._replace(h=3.7).cut_left(width_of(title.upper(), _TAB) + 3, 3.5)
    slant = [(tab.x, tab.y), (tab.right, tab.y), (tab.right + 2.2, tab.bottom), (tab.x, tab.bottom)]
    page.polygon(slant, "solid")
    page.underline(box._replace(h=tab.h), "rule")
    page.text(tab, title.upper(), _TAB, "center")
    rest = rest._replace(y=rest.y - 0.2)
    page.text(rest, note, Style(7), "right")
    return rest


def entry(page: Page, box: Box, label: str, value: object = "", size: float = 9) -> None:
    """A label and its value, or a line to write it on."""
    rest = entry_line(page, box, label, ruled=value == "")
    page.text(rest, value, Style(size, "bold"))


def label_width(label: str) -> float:
    """The width of an entry's label, with the space after it."""
    return width_of(label.upper(), LABEL) + 0.1 + _AFTER_LABEL


def entry_line(page: Page, box: Box, label: str, *, ruled: bool) -> Box:
    """An entry's label, with a line to write on if it is `ruled`. Gives the room for the value."""
    caption, rest = box.cut_left(min(box.w, label_width(label) - _AFTER_LABEL), _AFTER_LABEL)
    page.text(caption, label.upper(), LABEL)
    if ruled and rest.w > 0:
        page.underline(rest._replace(h=rest.h / 2 + 1.5), "frame")
    return rest


def tick_boxes(page: Page, box: Box, labels: Sequence[str], ticked: int = 0, style: Style = FAINT) -> None:
    """A strip of labelled boxes, the first `ticked` of them crossed."""
    for number, (label, cell) in enumerate(zip(labels, box.columns(len(labels)), strict=True)):
        page.rect(cell, "field")
        page.text(cell, label, style, "center")
        if number < ticked:
            page.cross(cell.inset(0.4, 0.4), "heavy")


def cut_marks(page: Page, grid: Box, across: int, down: int) -> None:
    """A mark 4 mm long at each end of each cut, starting 1 mm outside the grid."""
    for x in (grid.x + grid.w * column / across for column in range(across + 1)):
        page.line("cut", (x, grid.y - 1), (x, grid.y - 5))
        page.line("cut", (x, grid.bottom + 1), (x, grid.bottom + 5))
    for y in (grid.y + grid.h * row / down for row in range(down + 1)):
        page.line("cut", (grid.x - 1, y), (grid.x - 5, y))
        page.line("cut", (grid.right + 1, y), (grid.right + 5, y))


def check_line(page: Page, box: Box) -> None:
    """A line of 50 mm, by which to see that the printer kept the size."""
    x = box.x
    y = box.center[1] + 0.6
    page.line("rule", (x, y), (x + 50, y))
    for step in range(6):
        page.line("rule", (x + 10 * step, y), (x + 10 * step, y - (1.4 if step % 5 == 0 else 0.8)))
    page.text(box.cut_left(50, 1.5)[1], "50 mm at 100% size", FAINT)
