"""Blocks that run down a column and on to the next: headings, tables and paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from mechforge.sheets.options import Job
from mechforge.sheets.page import LONGEST_WRAPPED, Align, Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, Tile, draw_key, heading, masthead, sheet
from mechforge.sheets.text_metrics import BODY, LABEL, Style, wrap

Frames = Iterator[tuple[Page, Box]]
"""The boxes that a flow fills one after another, each with its page."""
_MOST_LINES = 12
"""Of one table cell. A longer text is continued elsewhere, so that any row fits on a page."""


class Density(NamedTuple):
    """How tightly lists are set: the type size, the height of a row, and the space above a heading."""

    size: float
    pitch: float
    gap: float = 2.5


DENSITIES = (Density(8, 4.3), Density(7.5, 3.7), Density(7, 3.3), Density(7, 3.0, gap=1.2))
"""From the roomiest to the tightest."""


class Flow:
    """A place to draw that moves down one frame and on to the next, handing out a strip at a time.

    `room` is what is left of the present frame. `on_break` redraws headings at the top of a new one.
    """

    def __init__(self, frames: Frames, gap: float = 2.5) -> None:
        self._frames = frames
        self._gap = gap
        self.page, self.room = next(frames)
        self.pages = [self.page]
        self.on_break: Callable[[], None] | None = None
        self._fresh = True

    def need(self, height: float) -> None:
        """Move to the next frame unless this one has the height left."""
        if height > self.room.h + 1e-6 and not self._fresh:
            self.next_frame()

    def next_frame(self) -> None:
        self.page, self.room = next(self._frames)
        self._fresh = True
        if self.page is not self.pages[-1]:
            self.pages.append(self.page)
        if self.on_break:
            self.on_break()

    def take(self, height: float) -> Box:
        """The next strip of this height, which is on the next frame if this one has too little left."""
        self.need(height)
        self._fresh = False
        box, self.room = self.room.cut_top(height)
        return box

    def skip(self, height: float) -> None:
        """Leave a space, except at the top of a frame."""
        if not self._fresh:
            self.room = self.room.cut_top(min(height, self.room.h))[1]

    def section(self, title: str, note: str = "", keep: float = 8) -> None:
        """A heading, kept with `keep` millimetres of what follows."""
        self.on_break = None
        self.skip(self._gap)
        self.need(HEADING_HEIGHT + keep)
        box = self.take(HEADING_HEIGHT)
        heading(self.page, box, title, note)

    def paragraph(self, text: str, style: Style = BODY) -> None:
        for line in wrap(text, style, self.room.w) if text else ():
            box = self.take(style.pitch + 0.1)
            self.page.text(box, line, style)

    def fill_with_lines(self, title: str = "Notes") -> None:
        """Rule what is left of the frame for writing, if that is worth while."""
        if self.room.h >= 17:
            self.section(title)
            pitch = 5 if self.room.h < 60 else 7
            while self.room.h >= pitch:
                self.page.underline(self.take(pitch))

    def beside(self, height: float, widths: Sequence[float]) -> list["Flow"]:
        """Flows side by side in the next strip, which must be tall enough for what each is given."""
        self.on_break = None
        self.skip(self._gap)
        strip = self.take(height)
        return [Flow(iter([(self.page, box)])) for box in strip.split(widths, 4)]

    def notes(self, title: str, notes: Sequence[str]) -> None:
        """A section with a paragraph for each note. Nothing is drawn if there are none."""
        if notes:
            self.section(title)
        for note in notes:
            self.skip(0.6)
            self.paragraph(sentence(note))


def sentence(note: str) -> str:
    """A note that was written for the terminal as a sentence, with a capital, a stop and quotation marks."""
    note = re.sub("`(.*?)`", "\N{LEFT DOUBLE QUOTATION MARK}\\1\N{RIGHT DOUBLE QUOTATION MARK}", note)
    note = note[:1].upper() + note[1:]
    return note if note.endswith(".") else f"{note}."


class Column(NamedTuple):
    """A column of a table. One whose `width` is 0 takes a share of what is left."""

    title: str
    width: float = 0
    align: Align = "center"
    bold: bool = False


class Grid:
    """A table in a flow. Its header repeats in each frame, and a row grows when a cell wraps."""

    def __init__(self, flow: Flow, columns: Sequence[Column], size: float = 8, pitch: float = 4.6) -> None:
        self.flow = flow
        self.columns = columns
        self.size = size
        self.pitch = pitch
        flow.on_break = None
        flow.need(2 * pitch + 4)
        self._header()
        flow.on_break = self._header

    def cells(self, box: Box) -> list[Box]:
        """The box of each cell in a row's box."""
        boxes = box.split([column.width for column in self.columns])
        return [
            cell.inset(0.2 if column.align == "center" else 0.6)
            for cell, column in zip(boxes, self.columns, strict=True)
        ]

    def _header(self) -> None:
        box = self.flow.take(max(3, min(4.2, self.pitch)))
        for column, cell in zip(self.columns, self.cells(box), strict=True):
            self.flow.page.text(cell, column.title.upper(), LABEL, column.align)
        self.flow.page.underline(box, "rule")

    def row(
        self, values: Sequence[object], *, strong: bool = False, indent: float = 0, least: float = 0
    ) -> list[Box]:
        """Draw a row, and give the boxes of its cells.

        A `strong` row is bold on grey. `indent` moves the first column of shared width, and `least` is the
        row's least height.
        """
        values = [*values, *[""] * (len(self.columns) - len(values))]
        styles = [Style(self.size, "bold" if strong or column.bold else "regular") for column in self.columns]
        shared = next((at for at, column in enumerate(self.columns) if not column.width), 0)

        def places(box: Box) -> list[Box]:
            return [
                cell.cut_left(indent)[1] if at == shared else cell for at, cell in enumerate(self.cells(box))
            ]

        lines = 1
        for value, style, cell, column in zip(
            values, styles, places(self.flow.room), self.columns, strict=False
        ):
            if column.align == "left":
                lines = max(lines, len(wrap(str(value)[:LONGEST_WRAPPED], style, cell.w)))
        box = self.flow.take(max(least, self.pitch + (min(lines, _MOST_LINES) - 1) * styles[0].pitch))
        page = self.flow.page
        if strong:
            page.rect(box, "wash")
        page.underline(box)
        for value, style, cell, column in zip(values, styles, places(box), self.columns, strict=False):
            page.text(cell, value, style, column.align)
        return places(box)


def pages_of(
    job: Job,
    template: str,
    title: str,
    after: str,
    facts: str = "",
    tiles: Sequence[Tile] = (),
    columns: Sequence[float] = (0,),
    first: int = 1,
    key: Sequence[str] = (),
) -> Frames:
    """Frames of these widths on one titled page after another, numbered from `first`.

    `key` explains the abbreviations, at the foot of each page.
    """
    spilled: list[str] = []
    for number in count(first):
        page, room = sheet(job, template)
        page.spilled = spilled
        label = after if number == 1 else f"{after}, page {number}".removeprefix(", ")
        room = masthead(page, room, title, label, facts, tiles if number == 1 else ())
        room = draw_key(page, room, key)
        for frame in room.cut_top(0.5)[1].split(columns, 4):
            yield page, frame


def with_spills(job: Job, pages: list[Page]) -> list[Page]:
    """The pages, each group of them followed by the whole of any text that was cut short there."""
    whole = []
    for at, page in enumerate(pages):
        whole.append(page)
        last_of_group = at + 1 == len(pages) or pages[at + 1].spilled is not page.spilled
        if page.spilled and last_of_group:
            # The footer leaves out the force's name, which may itself be the text that was too long.
            unnamed = Job(job.options, job.ruleset)
            flow = Flow(pages_of(unnamed, "page", "Continued", "texts", "Too long for their place"))
            for number, text in enumerate(page.spilled, 1):
                flow.skip(2)
                flow.paragraph(f"[{number}] {text}", Style(8))
            whole += flow.pages
    return whole


def ruled_lines(flow: Flow, subject: object, density: Density) -> None:
    """A layout's block of lines to write on. A sheet that has run on to a second page gets none."""
    if len(flow.pages) == 1:
        flow.fill_with_lines()
