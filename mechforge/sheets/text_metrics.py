"""The typeface, and the measuring and wrapping of text. Lengths are millimetres; type sizes are points."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import font_source_sans_pro

from mechforge.core.text import printable

Face = Literal["regular", "bold", "black"]
Tone = Literal["ink", "muted", "paper"]

POINT = 25.4 / 72
SMALLEST = 6.0
"""No type is set smaller, in points."""
CAP_HEIGHT = 0.66
ASCENT = 0.984
DESCENT = 0.273
"""These three are measures of the typeface, in ems. An em is the type size."""
LEADING = 1.15
"""From one line of a paragraph to the next, in ems."""

FONT_FILES: dict[Face, Path] = {
    "regular": Path(font_source_sans_pro.font_directory, "SourceSansPro-Regular.ttf"),
    "bold": Path(font_source_sans_pro.font_directory, "SourceSansPro-Semibold.ttf"),
    "black": Path(font_source_sans_pro.font_directory, "SourceSansPro-Black.ttf"),
}
_BORROWED_WIDTH = 1.25
"""Ems allowed for a character that the system's fonts must supply: enough for an ideograph or an emoji."""
_WHITE = re.compile(r"[^\S\N{FIGURE SPACE}]+")
_PIECE = re.compile(r"[^ ,/]*[,/]? *")


class Style(NamedTuple):
    """How text is set. `size` is in points, and `tracking` is extra space after each letter, in ems."""

    size: float = 7
    face: Face = "regular"
    tone: Tone = "ink"
    tracking: float = 0

    @property
    def em(self) -> float:
        """The type size in millimetres."""
        return self.size * POINT

    @property
    def pitch(self) -> float:
        """The millimetres from one wrapped line to the next."""
        return self.em * LEADING

    def sized(self, size: float) -> "Style":
        return Style(size, self.face, self.tone, self.tracking)


BODY = Style(7)
STRONG = Style(7, "bold")
SMALL = Style(6)
FAINT = Style(6, tone="muted")
LABEL = Style(6, "bold", "muted", 0.03)


@cache
def _advances(face: Face) -> dict[str, float]:
    """The width of each character of a face, in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(FONT_FILES[face], lazy=True) as font:
        metrics = font["hmtx"]
        em = font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@lru_cache(4096)
def _ems(text: str, face: Face) -> float:
    advances = _advances(face)
    return sum(advances.get(letter, _BORROWED_WIDTH) for letter in text)


def width_of(text: str, style: Style) -> float:
    return (_ems(text, style.face) + style.tracking * len(text)) * style.em


def missing_letters(text: str) -> set[str]:
    """The characters that the typeface lacks."""
    return set() if text.isascii() else set(text) - _advances("regular").keys()


def one_line(text: str) -> str:
    """Text as it is set: accents composed, and each run of white space one space."""
    text = _WHITE.sub(" ", text).strip()
    return text if text.isascii() and text.isprintable() else printable(unicodedata.normalize("NFC", text))


def wrap(text: str, style: Style, width: float) -> list[str]:
    """Lines no wider than `width`. A word too long for a line breaks at a comma or slash, or anywhere."""
    text = one_line(text)
    if width_of(text, style) <= width:
        return [text]
    lines = [""]
    for word in re.findall(r"\S+ ?", text):
        for piece in _pieces(word, style, width):
            if lines[-1] and width_of((lines[-1] + piece).rstrip(), style) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def _pieces(word: str, style: Style, width: float) -> list[str]:
    """A word in pieces that fit the width: whole, broken at commas and slashes, or letter by letter."""
    if width_of(word.rstrip(), style) <= width:
        return [word]
    pieces: list[str] = []
    for piece in _PIECE.findall(word):
        pieces += [piece] if width_of(piece.rstrip(), style) <= width else piece
    return pieces


def fit(text: str, style: Style, width: float, height: float) -> tuple[list[str], Style] | None:
    """The largest setting that fits: wrapped if there is room, then smaller. None if 6 pt is too big."""
    size = style.size
    while True:
        tried = style.sized(size)
        lines = wrap(text, tried, width)
        whole_words = size <= SMALLEST or " ".join(lines) == text
        if whole_words and tried.em + (len(lines) - 1) * tried.pitch <= height + 1e-6:
            return lines, tried
        if size <= SMALLEST:
            return None
        size = max(SMALLEST, size - (0.5 if size <= 12 else 1))


def signed(number: int) -> str:
    """`+2`, or a true minus sign before a negative number."""
    return f"{number:+}".replace("-", MINUS)


MINUS = "\N{MINUS SIGN}"
DASH = "\N{EN DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"


def spoken(names: Iterable[str]) -> str:
    """A list of MegaMek's names for abilities, such as `melee_master`, as words."""
    return ", ".join(name.replace("_", " ") for name in names)


def tallied(names: Iterable[str]) -> str:
    """A list with each name once, after its count if that is more than one."""
    return ", ".join(
        name if count == 1 else f"{count} {TIMES} {name}" for name, count in Counter(names).items()
    )


def dotted(*parts: object) -> str:
    """The parts that are not empty, with a raised dot between them."""
    return " · ".join(str(part) for part in parts if part)


def dotted_lines(entries: Iterable[str], style: Style, width: float) -> list[str]:
    """The entries with raised dots between them, on as few lines as will hold each one unbroken."""
    lines: list[str] = []
    for entry in entries:
        if lines and width_of(dotted(lines[-1], entry), style) <= width:
            lines[-1] = dotted(lines[-1], entry)
        else:
            lines.append(entry)
    return lines
