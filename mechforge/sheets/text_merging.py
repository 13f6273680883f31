"""A page's texts gathered into as few blocks as will put each in its place.

WeasyPrint's time goes by the block and the line, hardly by the letter. So the cells of a table's row become
one line, held apart by spaces, and lines at an even pitch become one block. That halves the time for a sheet.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mechforge.sheets.page import ALIGNED_AT, Align, Box, Page, Text
from mechforge.sheets.text_metrics import ASCENT, DESCENT, Style, missing_letters, width_of

_MOST_BLANK_LINES = 1
_LONGEST_CELL = 14
_TITLE_SIZE = 9
_WIDEST_COLUMN = 18
_WIDEST_GAP = 75
_WIDE = "\N{FIGURE SPACE}"
_THIN = "\N{NARROW NO-BREAK SPACE}"


class Block(NamedTuple):
    """Lines of text that are rendered as one. Players' `page.html` unpacks it, so its fields must not change.

    A block of joined cells is not `kerned`, so that its letters are just as wide as they were measured.
    """

    text: str
    left: float
    top: float
    width: float
    pitch: float
    style: Style
    align: Align
    kerned: bool


def blocks_of(page: Page) -> list[Block]:
    """The page's texts as blocks, in reading order."""
    return sorted(
        _blocks(page), key=lambda block: (round(block.top + _drop(block.style, block.pitch), 2), block.left)
    )


def _blocks(page: Page) -> Iterator[Block]:
    """First the rows of tables, then columns, and then whatever labels are left on one baseline."""
    centered = [text for text in page.texts if text.align == "center"]
    rows, others = _rows(centered, 3, _WIDEST_COLUMN)
    lone: list[Text] = []
    for text in page.texts:
        if text.align != "center":
            # A title stays by itself, so that it is found whole in a search.
            if text.style.size >= _TITLE_SIZE:
                lone.append(text)
            else:
                others.append(text)
    for block, texts in _columns(others, True, page.height):
        if len(texts) == 1:
            lone += texts
        else:
            yield block
    more_rows, lone = _rows(lone, 2, _WIDEST_GAP)
    yield from (block for block, _ in _columns(rows + more_rows, False, page.height))
    yield from (_block([text], True, page.height)[0] for text in lone)


def _drop(style: Style, pitch: float) -> float:
    """From the top of a line's box to its baseline."""
    return (pitch + (ASCENT - DESCENT) * style.em) / 2


def _columns(texts: Sequence[Text], kerned: bool, page_height: float) -> Iterator[tuple[Block, list[Text]]]:
    """Blocks made of texts that stand one above another in the same style, each with its texts."""
    alike: dict[tuple[Style, Align, float], list[Text]] = defaultdict(list)
    for text in sorted(texts, key=lambda text: text.baseline):
        alike[text.style, text.align, round(text.x, 2)].append(text)
    for column in alike.values():
        while column:
            block, used = _block(column, kerned, page_height)
            yield block, column[:used]
            del column[:used]


def _rows(texts: Sequence[Text], fewest: int, widest: float) -> tuple[list[Text], list[Text]]:
    """Lines made of `fewest` or more short texts no more than `widest` apart, and the texts left over."""
    alike: dict[tuple[Style, float], list[Text]] = defaultdict(list)
    rows: list[Text] = []
    left: list[Text] = []
    for text in sorted(texts, key=lambda text: text.left):
        title = text.style.size >= _TITLE_SIZE and text.align == "left" and not text.text.isdecimal()
        # A borrowed letter's width is a guess.
        if len(text.text) <= _LONGEST_CELL and not title and not missing_letters(text.text):
            alike[text.style, round(text.baseline, 2)].append(text)
        else:
            left.append(text)
    for cells in alike.values():
        while cells:
            line, used = _joined(cells, widest)
            if used >= fewest:
                rows.append(line)
                del cells[:used]
            else:
                left.append(cells.pop(0))
    return rows, left


def _joined(cells: Sequence[Text], widest: float) -> tuple[Text, int]:
    """The first few cells as one line, and how many they are. Each is within 0.1 mm of its place."""
    first = cells[0]
    style = first.style
    line = ""
    used = 0
    # Starting at the cell's edge gives the rows of a table the same left end.
    start = x = first.box.x if first.left - first.box.x > style.em / 3 else first.left
    for cell in cells:
        gap = cell.left - x
        if used and not style.em / 3 < gap <= widest:
            break
        piece = _spaces(round(gap, 2), style) + cell.text
        line += piece
        used += 1
        x += width_of(piece, style)
    return Text(line, Box(start, first.box.y, x - start, first.box.h), first.baseline, style, "left"), used


@lru_cache(4096)
def _spaces(gap: float, style: Style) -> str:
    """The spaces that come nearest to this width."""
    wide = width_of(_WIDE, style)
    endings = (" " * plain + _THIN * thin for plain in range(4) for thin in range(3))
    mixes = (_WIDE * round((gap - width_of(ending, style)) / wide) + ending for ending in endings)
    return min(mixes, key=lambda spaces: abs(width_of(spaces, style) - gap))


def _block(texts: Sequence[Text], kerned: bool, page_height: float) -> tuple[Block, int]:
    """A block that starts with the first text, and how many of the texts it takes."""
    first = texts[0]
    em = first.style.em
    steps = [below.baseline - above.baseline for above, below in pairwise(texts[:4])]
    pitch = em
    lines = [first.text]
    used = 1
    # The pitch is the first step or the smallest, whichever takes more of the texts.
    likely_pitches = dict.fromkeys([steps[0], min(steps)]) if steps else {}
    for step in likely_pitches:
        run = _run(texts, step, page_height) if step >= em else []
        taken = len(run) - run.count("")
        if taken > used:
            pitch = step
            lines = run
            used = taken
    # Spare width lets kerning widen a line.
    width = max(text.box.w for text in texts[:used]) + 2
    left = first.x - width * ALIGNED_AT[first.align]
    return Block(
        "\n".join(lines),
        left,
        first.baseline - _drop(first.style, pitch),
        width,
        pitch,
        first.style,
        first.align,
        kerned,
    ), used


def _run(texts: Sequence[Text], pitch: float, page_height: float) -> list[str]:
    """The texts at the start that fall on this pitch, with an empty line wherever one is skipped."""
    lines: list[str] = []
    for text in texts:
        line = (text.baseline - texts[0].baseline) / pitch
        skipped = round(line) - len(lines)
        on_pitch = abs(line - round(line)) * pitch <= 0.02 and 0 <= skipped <= _MOST_BLANK_LINES
        # A line whose box passed the foot of the page would be dropped.
        if not on_pitch or text.baseline + pitch / 2 > page_height - 1:
            break
        lines += [""] * skipped + [text.text]
    return lines
