"""A page as a list of marks, in millimetres from its top left corner. Text is fitted as it is placed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.engine.scene import Scene
from mechforge.sheets.text_metrics import BODY, CAP_HEIGHT, SMALLEST, Style, fit, one_line, width_of, wrap

Align = Literal["left", "center", "right"]
Point = tuple[float, float]
LONGEST_WRAPPED = 2000
"""No box holds more characters, so no time is spent on wrapping the rest."""
ALIGNED_AT = {"left": 0, "center": 0.5, "right": 1}
"""For each alignment, how far along its box a text is anchored."""
Ink = Literal[
    "wash",
    "joint",
    "shaded",
    "plate",
    "field",
    "tint",
    "hairline",
    "fold",
    "cut",
    "frame",
    "rule",
    "heavy",
    "solid",
    "blue",
    "orange",
    "red",
    "yellow",
    "green",
    "sky",
]
"""How a shape is filled and stroked. The theme template gives each its colours, and paints them in order."""


def points_of(text: str) -> list[Point]:
    """The points of a text such as `1,2 3,4`."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


class Box(NamedTuple):
    """A rectangle: its left edge, top edge, width and height."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float = 0) -> "Box":
        """The box with this much taken off its left and right, and off its top and bottom."""
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The top strip, and what is left below the gap."""
        return self._replace(h=height), Box(self.x, self.y + height + gap, self.w, self.h - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The bottom strip, and what is left above the gap."""
        return Box(self.x, self.bottom - height, self.w, height), self._replace(h=self.h - height - gap)

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The left strip, and what is left beyond the gap."""
        return self._replace(w=width), Box(self.x + width + gap, self.y, self.w - width - gap, self.h)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The right strip, and what is left before the gap."""
        return Box(self.right - width, self.y, width, self.h), self._replace(w=self.w - width - gap)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        return self.split([0] * count, gap)

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        height = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + row * (height + gap), self.w, height) for row in range(count)]

    def split(self, widths: Sequence[float], gap: float = 0) -> list["Box"]:
        """Columns of these widths. Those of width 0 share what is left."""
        share = (self.w - sum(widths) - gap * (len(widths) - 1)) / max(1, widths.count(0))
        boxes = []
        x = self.x
        for width in widths:
            boxes.append(Box(x, self.y, width or share, self.h))
            x += (width or share) + gap
        return boxes

    def centered(self, width: float, height: float) -> "Box":
        """A box of this size with the same centre."""
        return self.inset((self.w - width) / 2, (self.h - height) / 2)

    def corners(self, cut: float = 0) -> list[Point]:
        """The corners, clockwise from the top left. `cut` bevels the top left and bottom right."""
        x, y, _, _ = self
        right = self.right
        bottom = self.bottom
        if not cut:
            return [(x, y), (right, y), (right, bottom), (x, bottom)]
        return [
            (x, y + cut),
            (x + cut, y),
            (right, y),
            (right, bottom - cut),
            (right - cut, bottom),
            (x, bottom),
        ]


class Text(NamedTuple):
    """One line, aligned within `box`."""

    text: str
    box: Box
    baseline: float
    style: Style
    align: Align

    @property
    def x(self) -> float:
        """Where it is anchored: its left end, middle or right end."""
        return self.box.x + self.box.w * ALIGNED_AT[self.align]

    @property
    def left(self) -> float:
        """Where its first letter begins."""
        return self.x - width_of(self.text, self.style) * ALIGNED_AT[self.align]


class Shape(NamedTuple):
    """A polygon, or a line if it is not `closed`. `tag` is that of the pips which belong inside it."""

    ink: Ink
    points: Sequence[Point]
    closed: bool = True
    tag: str = ""


class Pip(NamedTuple):
    """A circle or square to cross off, by its centre. `tag` says what it counts, as in `armor CT`."""

    x: float
    y: float
    size: float
    tag: str
    square: bool = False
    spent: bool = False


class Picture(NamedTuple):
    """An image in a box. `source` is a `data:` address that holds the image itself."""

    box: Box
    source: str


@dataclass(eq=False)
class Page:
    """One page, or a piece of one. Players' templates read its fields, so their names must not change.

    `template` names the HTML template that renders it. `subjects` are the units, cards or counters that it
    shows, and `data` is what its layout template was given. `warnings` say what did not fit that layout.
    `rulebook` is the title of the edition whose tables it prints, if it belongs to a game.

    Each bookmark is a path of titles. `spilled` holds texts that were too long for their place at 6 pt: each
    is cut short there with its number, and printed whole on a later page.
    """

    width: float
    height: float
    template: str = "page"
    subjects: list[object] = field(default_factory=list)
    bookmarks: list[tuple[str, ...]] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pips: list[Pip] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    grounds: list[tuple[Box, Scene]] = field(default_factory=list)
    """Very large maps. Each becomes one of the `pictures` when the page is rendered."""
    spilled: list[str] = field(default_factory=list)
    texts_cut_short: int = 0
    data: object = None
    warnings: list[Diagnostic] = field(default_factory=list)
    rulebook: str = ""

    def text(self, box: Box, text: object, style: Style = BODY, align: Align = "left") -> None:
        """Set text in the middle of the box's height: wrapped, then smaller, then continued elsewhere."""
        line = one_line(str(text))
        if not line:
            return
        lines = [line]
        if width_of(line, style) > box.w or style.em > box.h:
            lines, style = fit(line, style, box.w, box.h) or self._spill(line, style.sized(SMALLEST), box)
        baseline = box.y + (box.h + CAP_HEIGHT * style.em - (len(lines) - 1) * style.pitch) / 2
        for number, line in enumerate(lines):
            self.texts.append(Text(line, box, baseline + number * style.pitch, style, align))

    def phrase(self, box: Box, *pieces: tuple[object, Style], align: Align = "left", gap: float = 1) -> Box:
        """Short texts in different styles on one baseline. Gives the room left to their right."""
        set_out = [(one_line(str(text)), style) for text, style in pieces]
        set_out = [(line, style) for line, style in set_out if line]
        if not set_out:
            return box
        widths = [width_of(line, style) for line, style in set_out]
        spare = box.w - sum(widths) - gap * (len(widths) - 1)
        if spare < 0:
            self.text(box, " ".join(line for line, _ in set_out), set_out[-1][1], align)
            return Box(box.right, box.y, 0, box.h)
        baseline = box.y + (box.h + CAP_HEIGHT * max(style.em for _, style in set_out)) / 2
        x = box.x + spare * ALIGNED_AT[align]
        for (line, style), width in zip(set_out, widths, strict=True):
            self.texts.append(Text(line, Box(x, box.y, width, box.h), baseline, style, "left"))
            x += width + gap
        return Box(x, box.y, box.right - x, box.h)

    def _spill(self, text: str, style: Style, box: Box) -> tuple[list[str], Style]:
        """As much of the text as fits, ending in the number under which a later page gives all of it."""
        self.texts_cut_short += 1
        if text not in self.spilled:
            self.spilled.append(text)
        mark = f"…[{self.spilled.index(text) + 1}]"
        count = max(1, int((box.h - style.em) / style.pitch) + 1)
        *lines, last = wrap(text[:LONGEST_WRAPPED], style, box.w)[:count]
        while last and width_of(last + mark, style) > box.w:
            last = last[:-1]
        return [*lines, last + mark if last else mark[1:]], style

    def rect(self, box: Box, ink: Ink, cut: float = 0) -> None:
        self.shapes.append(Shape(ink, box.corners(cut)))

    def polygon(self, points: Iterable[Point], ink: Ink, tag: str = "") -> None:
        self.shapes.append(Shape(ink, list(points), True, tag))

    def line(self, ink: Ink, *points: Point) -> None:
        self.shapes.append(Shape(ink, points, False))

    def underline(self, box: Box, ink: Ink = "hairline") -> None:
        self.line(ink, (box.x, box.bottom), (box.right, box.bottom))

    def divider(self, box: Box, ink: Ink = "hairline") -> None:
        """A line down the box's left side."""
        self.line(ink, (box.x, box.y), (box.x, box.bottom))

    def cross(self, box: Box, ink: Ink = "rule") -> None:
        """Cross the box out."""
        self.line(ink, (box.x, box.y), (box.right, box.bottom))
        self.line(ink, (box.right, box.y), (box.x, box.bottom))

    def inlay(self, width: float, height: float) -> "Page":
        """A piece to draw on by itself, such as a card, and then `place`."""
        return Page(width, height, spilled=self.spilled, warnings=self.warnings)

    def add(self, piece: "Page") -> None:
        """Add the marks of a piece, each in the place where it was drawn."""
        self.texts += piece.texts
        self.shapes += piece.shapes
        self.pips += piece.pips
        self.pictures += piece.pictures

    def place(self, piece: "Page", left: float, top: float, scale: float = 1) -> None:
        """Add the marks of a piece, with its top left corner at this point."""

        def moved(box: Box) -> Box:
            return Box(left + box.x * scale, top + box.y * scale, box.w * scale, box.h * scale)

        for text, box, baseline, style, align in piece.texts:
            sized = style.sized(round(style.size * scale, 2))
            self.texts.append(Text(text, moved(box), top + baseline * scale, sized, align))
        for shape in piece.shapes:
            points = [(left + x * scale, top + y * scale) for x, y in shape.points]
            self.shapes.append(shape._replace(points=points))
        for pip in piece.pips:
            self.pips.append(
                pip._replace(x=left + pip.x * scale, y=top + pip.y * scale, size=pip.size * scale)
            )
        self.pictures += [Picture(moved(box), source) for box, source in piece.pictures]
