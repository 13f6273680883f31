"""Pages of one-inch counters, each printed beside its back: fold on the broken line, glue, and cut."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mechforge.sheets.counters.owners import BAND_HEIGHT, Owner, draw_band, owner_of, side_words
from mechforge.sheets.options import COUNTER_SIZE, Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import check_line, masthead, sheet
from mechforge.sheets.text_metrics import dotted

Face = Callable[[Page, Box], None]
"""A function that draws one side of a counter, in the room above its owner's band."""

_ACROSS = 3
_BETWEEN_COLUMNS = 8
_HOW = "Print on one side. Cut along the solid lines, fold on the broken one, and glue back to back."


class Piece(NamedTuple):
    """A counter's two faces. One that is `neutral`, such as a fire, has no owner's band."""

    front: Face
    back: Face
    neutral: bool = False


def counter_pages(pieces: Sequence[Piece], game: str, job: Job) -> list[Page]:
    owner = owner_of(job)
    pages: list[Page] = []
    waiting = list(pieces)
    while waiting:
        page, room = sheet(job, "page")
        number = f"page {len(pages) + 1}" if pages else ""
        room = masthead(page, room, "Counters", dotted(game, side_words(job), number), _HOW)
        foot, room = room.cut_bottom(4)
        check_line(page, foot)
        places = _places(room.cut_top(2)[1])
        for piece, place in zip(waiting, places, strict=False):
            _draw(page, place, piece, owner)
        del waiting[: len(places)]
        pages.append(page)
    if pages:
        pages[0].bookmarks.append((dotted("Counters", side_words(job)),))
    return pages


def _places(room: Box) -> list[Box]:
    """A box for each counter with its back. They fill one column first, so that one fold serves them all."""
    down = int(room.h // COUNTER_SIZE)
    width = _ACROSS * 2 * COUNTER_SIZE + (_ACROSS - 1) * _BETWEEN_COLUMNS
    grid = room.cut_top(down * COUNTER_SIZE)[0].centered(width, down * COUNTER_SIZE)
    return [place for column in grid.columns(_ACROSS, _BETWEEN_COLUMNS) for place in column.rows(down)]


def _draw(page: Page, place: Box, piece: Piece, owner: Owner) -> None:
    """Both faces stand upright beside the fold, so their tops and their bands meet when it is folded."""
    left, right = place.columns(2)
    page.rect(place, "frame")
    page.divider(right, "fold")
    for face, box in ((piece.front, left), (piece.back, right)):
        if not piece.neutral:
            band, box = box.cut_bottom(BAND_HEIGHT)
            # The band stops short of the lines to cut and fold on, which it would hide.
            draw_band(page, band.inset(0.2, 0.1), owner)
        face(page, box)
