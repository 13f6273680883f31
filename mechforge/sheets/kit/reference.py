"""A game's reference page, drawn from the topics that the game gives."""

from collections.abc import Sequence

from mechforge.playtest.reference import HOUSE, Chart, Rule, Topic
from mechforge.playtest.registry import TITLES
from mechforge.sheets.flow import Flow, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import Style, width_of, wrap

_SIZES = (11, 10, 9, 8.5, 8, 7.5, 7)
"""The type sizes to try, in points."""
_KEY = (
    "2D6: the sum of two six-sided dice",
    "8+: a roll of 8 or more on 2D6, and modifiers change the 8",
    "MP: Movement Points",
    f"{HOUSE} has a house, fitted or unconfirmed value",
)
_CELL_PADDING = 1.0
_ROW_PADDING = 0.5
_MOST_ROWS_KEPT_TOGETHER = 14


def reference_pages(topics: Sequence[Topic], job: Job) -> list[Page]:
    """One page, in the largest type that fits. If even the smallest does not, it runs on."""
    for size in _SIZES:
        pages = _pages_at(size, topics, job)
        if len(pages) == 1:
            break
    return pages


def _pages_at(size: float, topics: Sequence[Topic], job: Job) -> list[Page]:
    frames = pages_of(job, "page", TITLES[job.game], "reference", job.rulebook, columns=(0, 0), key=_KEY)
    flow = Flow(frames, gap=size / 4)
    flow.page.bookmarks.append(("Reference",))
    for topic in topics:
        if not topic.parts:
            continue
        first = topic.parts[0]
        kept = _height_kept_together(first, size, flow.room.w) if isinstance(first, Chart) else 8
        flow.section(topic.title, keep=kept + 1)
        for part in topic.parts:
            flow.skip(size / 12)
            if isinstance(part, Rule):
                draw_rule(flow, part, size)
            else:
                _draw_chart(flow, part, size)
    return flow.pages


def draw_rule(flow: Flow, rule: Rule, size: float) -> None:
    """A paragraph whose first line begins with the rule's name."""
    plain = Style(size)
    bold = Style(size, "bold")
    name = rule.name if rule.name.endswith(("!", "?")) else f"{rule.name}."
    indent = width_of(name, bold) + size / 8
    if indent > flow.room.w * 0.7:
        flow.paragraph(name, bold)
        flow.paragraph(rule.text, plain)
        return
    first_line = wrap(rule.text, plain, flow.room.w - indent)[0]
    rest = " ".join(rule.text.split()).removeprefix(first_line).strip()
    flow.need(2 * (plain.pitch + 0.1) if rest else 0)
    name_box, text_box = flow.take(plain.pitch + 0.1).cut_left(indent)
    flow.page.text(name_box, name, bold)
    flow.page.text(text_box, first_line, plain)
    flow.paragraph(rest, plain)


def _draw_chart(flow: Flow, chart: Chart, size: float) -> None:
    """A table with its heads on grey. They are repeated if it runs on to another column."""
    widths = _column_widths(chart, size, flow.room.w)

    def draw_row(cells: Sequence[str], *, heads: bool = False) -> None:
        box = flow.take(_row_height(cells, widths, size, heads=heads))
        if heads:
            flow.page.rect(box, "wash")
        flow.page.underline(box)
        left = box.x
        for number, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            place = Box(left, box.y, width, box.h).inset(_CELL_PADDING / 2, 0)
            flow.page.text(place, cell, _cell_style(size, number, heads=heads))
            left += width

    flow.need(_height_kept_together(chart, size, flow.room.w))
    draw_row(chart.heads, heads=True)
    flow.on_break = lambda: draw_row(chart.heads, heads=True)
    for row in chart.rows:
        draw_row(row)
    flow.on_break = None


def _cell_style(size: float, column: int, *, heads: bool) -> Style:
    return Style(size, "bold" if heads or column == 0 else "regular")


def _row_height(cells: Sequence[str], widths: Sequence[float], size: float, *, heads: bool = False) -> float:
    lines = max(
        len(wrap(cell, _cell_style(size, number, heads=heads), width - _CELL_PADDING))
        for number, (cell, width) in enumerate(zip(cells, widths, strict=True))
    )
    return max(1, lines) * Style(size).pitch + _ROW_PADDING


def _height_kept_together(chart: Chart, size: float, room: float) -> float:
    """The height of the rows that must share a column: all of a short table, or the start of a long one."""
    widths = _column_widths(chart, size, room)
    heights = [_row_height(chart.heads, widths, size, heads=True)]
    heights += [_row_height(row, widths, size) for row in chart.rows]
    is_short = sum(heights) <= _MOST_ROWS_KEPT_TOGETHER * (Style(size).pitch + _ROW_PADDING)
    return sum(heights) if is_short else sum(heights[:3])


def _column_widths(chart: Chart, size: float, room: float) -> list[float]:
    """Each column has the width that it needs and a share of the rest. If room is short, the widest wrap."""
    needed = []
    for number, head in enumerate(chart.heads):
        style = _cell_style(size, number, heads=False)
        cells = [width_of(row[number], style) for row in chart.rows]
        needed.append(max(width_of(head, Style(size, "bold")), *cells) + 2 * _CELL_PADDING)
    if sum(needed) <= room:
        return [width + (room - sum(needed)) / len(needed) for width in needed]
    widths = list(needed)
    narrowest_first = sorted(range(len(needed)), key=needed.__getitem__)
    for done, number in enumerate(narrowest_first):
        widths[number] = min(needed[number], room / (len(needed) - done))
        room -= widths[number]
    return widths
