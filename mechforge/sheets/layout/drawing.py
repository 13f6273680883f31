"""Drawing a card or sheet as its layout template arranges it.

The template says where things go. The measuring is done here, so that nothing is clipped in a player's layout
either: text is fitted to its box, and what cannot fit is made smaller, with a warning.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic

from mechforge.core.diagnostic import Code, Diagnostic, InputError, with_excerpts
from mechforge.core.files import read_text
from mechforge.sheets.flow import DENSITIES, Density, Flow, Frames
from mechforge.sheets.layout.common_blocks import COMMON_BLOCKS
from mechforge.sheets.layout.elements import Element, elements_of, is_list
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock, Subject
from mechforge.sheets.layout.sizing import TOLERANCE, divide, gaps_of, stated_height, stated_width, within
from mechforge.sheets.layout.source import read_layout
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import entry_line, label_width
from mechforge.sheets.template_files import bundled_templates
from mechforge.sheets.text_metrics import POINT, SMALLEST, one_line, width_of, wrap

DOES_NOT_FIT = Code(
    "layout-does-not-fit", "A box in a layout template is too small for its contents.", "warning"
)

SMALLEST_SCALE = 0.25
"""A block that would have to be drawn smaller than this could not be read, and is left out."""
SPARE_WIDTH = 1.0
"""What `width="fit"` adds to the width of a text, in millimetres."""
LEAST_TEXT_WIDTH = 2.0
LEAST_TEXT_HEIGHT = SMALLEST * POINT
"""Enough for one letter of the smallest type."""
LEAST_FLOW_WIDTH = 20.0
LEAST_FLOW_HEIGHT = 8.0
"""Enough for a heading and one row."""
_ENLARGE = "make it larger, or make its neighbours smaller"

LaterFrames = Callable[[int], Frames]
"""Given a page number, gives the frames of the pages from that one on, for lists that overrun their box."""


@dataclass(frozen=True, slots=True)
class Room:
    """The size of the whole layout, as a template sees it."""

    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Options:
    """The options of `mechforge print` that a template sees."""

    paper: str
    pilots: str
    reference: bool
    hexes: bool
    extreme: bool


def draw_layout(
    kind: LayoutKind[Subject],
    page: Page,
    box: Box,
    *,
    data: object,
    subject: Subject,
    options: PrintOptions,
    later_frames: LaterFrames | None = None,
) -> list[Page]:
    """Draw one card or sheet in the box, and give the pages on to which its lists ran, if any.

    `data` goes to the template and `subject` to the blocks. A kind with list blocks needs `later_frames`.
    Warnings are added to the page. Raises InputError if the template has a mistake.
    """
    variables = {
        kind.variable: data,
        "room": Room(box.w, box.h),
        "options": Options(options.paper, options.pilots, options.reference, options.hexes, options.extreme),
    }
    try:
        root = elements_of(read_layout(kind.file, options.templates, variables), kind)
    except InputError as error:
        raise InputError(*map(with_its_line, error.diagnostics)) from None
    drawing = _Drawing(kind, subject, later_frames)
    drawing.draw_whole(page, box, root)
    page.warnings += drawing.warnings
    return drawing.later_pages


def with_its_line(found: Diagnostic) -> Diagnostic:
    """A diagnostic about a template, with the text of the line that it points at."""
    if not found.line:
        return found
    return with_excerpts([found], found.file, read_text(Path(found.file)))[0]


@dataclass(slots=True)
class _Drawing(Generic[Subject]):
    """One layout being drawn for one unit."""

    kind: LayoutKind[Subject]
    subject: Subject
    later_frames: LaterFrames | None
    later_pages: list[Page] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    waiting_flows: list[tuple[Element, Box]] = field(default_factory=list)
    squeezed: bool = False
    """Whether a box around the present one has had a warning. One mistake makes one message."""

    def draw_whole(self, page: Page, box: Box, root: Element) -> None:
        self._draw(page, self._limited(root, box, width=True, height=True), root)
        # Lists come last, since they take in the pips for which a diagram had no room.
        for element, room in self.waiting_flows:
            self._draw_flow(page, room, element)

    def _warn(self, element: Element, problem: str, remedy: str = _ENLARGE) -> None:
        if not self.squeezed:
            self.warnings.append(DOES_NOT_FIT(f"{element.description} {problem}", element.place, remedy))

    def _warn_of_this_unit(self, element: Element, problem: str) -> None:
        """In a bundled layout only an extreme unit overruns a box, and its sheet says so itself."""
        if not Path(element.place.file).is_relative_to(bundled_templates()):
            self._warn(element, problem)

    def _limited(self, element: Element, box: Box, *, width: bool = False, height: bool = False) -> Box:
        """The top left part of the box, if the element states a lesser width or height than the box has."""
        wide = stated_width(element, box, self._fitted_width) if width else None
        high = stated_height(element, box) if height else None
        if wide is None and high is None:
            return box
        wide = box.w if wide is None else wide
        high = box.h if high is None else high
        if wide > box.w + TOLERANCE or high > box.h + TOLERANCE:
            problem = f"asks for {_size(wide, high)}, and there is room for {_size(box.w, box.h)}"
            self._warn(element, problem, "make it smaller")
        return Box(box.x, box.y, min(wide, box.w), min(high, box.h))

    def _draw(self, page: Page, box: Box, element: Element) -> None:
        """Draw an element's frame and lines, and then its contents."""
        box = within(box, element.margin)
        if element.frame:
            page.rect(box, element.frame, min(element.bevel, box.w, box.h))
        if element.underline:
            page.underline(box, element.underline)
        if element.overline:
            page.line(element.overline, (box.x, box.y), (box.right, box.y))
        room = within(box, element.inset)
        if element.flow or is_list(element, self.kind):
            self.waiting_flows.append((element, room))
        elif element.tag == "text":
            self._draw_text(page, room, element)
        elif element.tag == "block":
            self._draw_block(page, room, element)
        else:
            self._draw_children(page, room, element)

    def _draw_children(self, page: Page, room: Box, parent: Element) -> None:
        in_a_row = parent.tag == "row"
        boxes, wanted = divide(parent, room, self._fitted_width)
        available = room.w if in_a_row else room.h
        was_squeezed = self.squeezed
        if wanted > available + TOLERANCE:
            extent = "wide" if in_a_row else "high"
            problem = f"is {_mm(available)} mm {extent} and its contents ask for {_mm(wanted)} mm"
            remedy = f"take {_mm(wanted - available)} mm or more from what it holds"
            self._warn(parent, f"{problem}, so they are squeezed", remedy)
            self.squeezed = True
        for child, box in zip(parent.children, boxes, strict=True):
            self._draw(page, self._limited(child, box, width=not in_a_row, height=in_a_row), child)
        self.squeezed = was_squeezed

    def _draw_text(self, page: Page, box: Box, element: Element) -> None:
        if not element.words and not element.label:
            return
        # A box with no room for one letter gets its text drawn smaller, as a block would be.
        if box.h < LEAST_TEXT_HEIGHT or box.w < LEAST_TEXT_WIDTH:
            if scale := self._scale(element, box, LEAST_TEXT_WIDTH, LEAST_TEXT_HEIGHT):
                piece = page.inlay(box.w / scale, max(LEAST_TEXT_HEIGHT, box.h / scale))
                self._set_text(piece, Box(0, 0, piece.width, piece.height), element)
                page.place(piece, box.x, box.y, scale)
        else:
            self._set_text(page, box, element)

    def _set_text(self, page: Page, box: Box, element: Element) -> None:
        cuts_before = page.texts_cut_short
        room = box
        if element.label:
            room = entry_line(page, box, element.label, ruled=not element.words)
        page.text(room, element.words, element.style, element.align)
        if page.texts_cut_short > cuts_before:
            problem = f"does not fit {_size(box.w, box.h)} even at {SMALLEST:g} pt"
            self._warn_of_this_unit(element, f"{problem}, and is printed on a later page")

    def _block_of(self, element: Element) -> tuple[Block[Any] | ListBlock[Any], object]:
        """The block that an element names, and what it draws from."""
        if element.name in COMMON_BLOCKS:
            return COMMON_BLOCKS[element.name], element.words
        return self.kind.blocks[element.name], self.subject

    def _least_width(self, element: Element) -> float:
        block, subject = self._block_of(element)
        if isinstance(block, Block) and block.fitted_width:
            return block.fitted_width(subject)
        return block.least_width

    def _fitted_width(self, element: Element) -> float:
        """The width that an element's contents need, with its margin and inset."""
        if element.tag == "text":
            width = width_of(one_line(element.words), element.style) + SPARE_WIDTH
            if element.label:
                width += label_width(element.label)
        elif element.tag == "block":
            width = self._least_width(element)
        else:
            widths = [self._wanted_width(child) for child in element.children]
            width = sum(widths) + sum(gaps_of(element)) if element.tag == "row" else max(widths, default=0)
        return width + sum(sides.left + sides.right for sides in (element.margin, element.inset) if sides)

    def _wanted_width(self, element: Element) -> float:
        if element.width and element.width.unit == "mm":
            return element.width.amount
        return max(element.min_width, min(element.max_width, self._fitted_width(element)))

    def _scale(self, element: Element, box: Box, least_width: float, least_height: float) -> float:
        """The scale at which this least size fits the box: 1 if it fits, and 0 if it is left out."""
        scale = 1.0
        if least_width > box.w + TOLERANCE:
            scale = box.w / least_width
        if least_height > box.h + TOLERANCE:
            scale = min(scale, box.h / least_height)
        if scale == 1:
            return 1
        problem = f"needs {_size(least_width, least_height)} and has {_size(box.w, box.h)}"
        if scale < SMALLEST_SCALE:
            # Whatever was said of the boxes around it, the player must hear that it is missing.
            message = f"{element.description} {problem}, so it is left out"
            self.warnings.append(DOES_NOT_FIT(message, element.place, _ENLARGE))
            return 0
        self._warn(element, f"{problem}, so it is drawn at {scale:.0%} of its size")
        return scale

    def _draw_block(self, page: Page, box: Box, element: Element) -> None:
        block, subject = self._block_of(element)
        assert isinstance(block, Block)
        least_width = self._least_width(element)
        if block.fitted_width and not least_width:
            return  # It has nothing to show for this unit.
        scale = self._scale(element, box, least_width, block.least_height)
        if scale == 1:
            cuts_before = page.texts_cut_short
            problem = block.draw(page, box, subject)
            if not problem and page.texts_cut_short > cuts_before:
                problem = "is too small for one of its texts, which is printed on a later page"
            if problem:
                self._warn_of_this_unit(element, problem)
        elif scale:
            piece = page.inlay(box.w / scale, box.h / scale)
            block.draw(piece, Box(0, 0, piece.width, piece.height), subject)
            page.place(piece, box.x, box.y, scale)

    def _draw_flow(self, page: Page, box: Box, element: Element) -> None:
        """Lists, set as roomily as will fit the box. If even the tightest setting does not, they run on."""
        contents = element.children if element.flow else [element]
        widths = [self._least_width(child) for child in contents if is_list(child, self.kind)]
        scale = self._scale(element, box, max([LEAST_FLOW_WIDTH, *widths]), LEAST_FLOW_HEIGHT)
        if not scale:
            return
        room = box if scale == 1 else Box(0, 0, box.w / scale, box.h / scale)
        spilled_before = len(page.spilled)
        warnings_before = len(self.warnings)
        for density in DENSITIES:
            # Each try starts afresh.
            del page.spilled[spilled_before:]
            del self.warnings[warnings_before:]
            piece = page.inlay(page.width, page.height)
            flow = Flow(self._frames(piece, room), gap=density.gap)
            for child in contents:
                self._draw_in_flow(flow, child, room, density)
                if child is not element:
                    flow.skip(element.gap if child.after is None else child.after)
            if len(flow.pages) == 1:
                break
        if scale == 1:
            page.add(piece)
        else:
            page.place(piece, box.x, box.y, scale)
        if len(flow.pages) > 1:
            self.later_pages += flow.pages[1:]
            self._warn_of_this_unit(element, "is too short for its contents, which continue on another page")

    def _frames(self, piece: Page, room: Box) -> Frames:
        yield piece, room
        assert self.later_frames is not None
        for page, frame in self.later_frames(2 + len(self.later_pages)):
            page.spilled = piece.spilled
            yield page, frame

    def _draw_in_flow(self, flow: Flow, element: Element, first_frame: Box, density: Density) -> None:
        if is_list(element, self.kind):
            block = self.kind.blocks[element.name]
            assert isinstance(block, ListBlock)
            block.draw(flow, self.subject, density)
            return
        height = stated_height(element, first_frame)
        if height is None:
            height = self._paragraph_height(element, flow.room)
        flow.need(height)
        strip = flow.take(min(height, flow.room.h))
        if strip.h < height - TOLERANCE:
            self._warn(element, f"asks for {_mm(height)} mm of height, and there are {_mm(strip.h)}")
        self._draw(flow.page, self._limited(element, strip, width=True), element)

    def _paragraph_height(self, text: Element, room: Box) -> float:
        """The height of a text in a flowing column that states none: as much as its lines need."""
        width = min(room.w, stated_width(text, room, self._fitted_width) or room.w)
        around = [sides for sides in (text.margin, text.inset) if sides]
        width -= sum(sides.left + sides.right for sides in around)
        if text.label:
            width -= label_width(text.label)
        lines = len(wrap(text.words, text.style, width))
        return (lines + 0.3) * text.style.pitch + sum(sides.top + sides.bottom for sides in around)


def _mm(length: float) -> str:
    return f"{round(length, 2):g}"


def _size(width: float, height: float) -> str:
    return f"{_mm(width)} by {_mm(height)} mm"
