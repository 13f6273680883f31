"""Counters for the games that are played with miniatures, so that a kit can be played without any."""

from collections.abc import Sequence
from functools import partial

from mechforge.playtest.contest import Entrant
from mechforge.playtest.registry import TITLES
from mechforge.sheets.counters.markers import marker_pieces
from mechforge.sheets.counters.owners import shortened
from mechforge.sheets.counters.pages import Piece, counter_pages
from mechforge.sheets.counters.symbols import facing
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import Style

_NAME = Style(7, "bold")


def stand_in_pages(units: Sequence[Entrant], on_the_back: str, job: Job) -> list[Page]:
    """A counter for each unit, and then the side's markers. `on_the_back` is what turning one over means."""
    pieces = [
        Piece(partial(_face, unit.tag, unit.name), partial(_face, unit.tag, on_the_back.upper()))
        for unit in units
    ]
    pieces += marker_pieces(job.side.supplies.markers if job.side else ())
    return counter_pages(pieces, TITLES[job.game], job)


def _face(tag: str, words: str, page: Page, box: Box) -> None:
    caption, room = facing(page, box, "M").cut_bottom(6.4, 0.3)
    page.text(room, tag, Style(22, "black"), "center")
    page.text(caption, shortened(words, _NAME, caption), _NAME, "center")
