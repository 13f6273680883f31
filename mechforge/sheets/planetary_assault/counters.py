"""Planetary Assault's counters: units and settlements, spares of those that are made in play, and markers."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mechforge.convert.planetary_assault_table import stock_counter
from mechforge.sheets.counters.markers import Sign, draw_sign, marker_pieces
from mechforge.sheets.counters.owners import shortened
from mechforge.sheets.counters.pages import Face, Piece, counter_pages
from mechforge.sheets.counters.symbols import facing, note_damage, sign_of, symbol
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, SMALL, Style, dotted
from mechforge.units.counter import Counter

if TYPE_CHECKING:
    from mechforge.playtest.kit import Marker

_SPARES = {"GC": "Convoy", "B": "Base", "JU": "JumpShip"}
"""What is on a spare counter in place of an ID."""
_USUAL_SPARES = ("Supply convoy", "Supply convoy", "Supply convoy", "Base")
_USUAL_MARKERS: "tuple[Marker, ...]" = (
    "supply",
    "supply",
    "supply",
    "supply",
    "supply",
    "control",
    "control",
)
"""These two are for a force that has no scenario to say what it needs."""


class Listed(NamedTuple):
    """A counter with its ID, which in a scenario is its tag in play-tests, and the formations above it."""

    counter: Counter
    tag: str
    parents: tuple[str, ...] = ()


def ratings_of(counter: Counter) -> tuple[object, ...]:
    """MP, Attack, Defense and Toughness. An Attack with a star can be made at a distance."""
    if not counter.toughness:
        return counter.mp, DASH, DASH, DASH
    attack = f"{counter.attack}*" if counter.ranged else counter.attack
    return counter.mp, attack, counter.defense, counter.toughness


def force_counters(force: Sequence[Listed], job: Job) -> list[Page]:
    if job.side:
        spares = job.side.supplies.stock
        markers = job.side.supplies.markers
    else:
        spares = tuple(stock_counter(name, job.ruleset) for name in _USUAL_SPARES)
        markers = _USUAL_MARKERS
    pieces = [_piece(each.counter, each.tag) for each in force if not each.counter.destroyed]
    if job.side:
        pieces += [_piece(counter, tag) for tag, counter in job.side.supplies.free_ships]
    pieces += [_piece(counter, "") for counter in spares]
    return counter_pages([*pieces, *marker_pieces(markers)], "Planetary Assault", job)


def _piece(counter: Counter, tag: str) -> Piece:
    return Piece(partial(_front, counter, tag), _back(counter, tag))


def _back(counter: Counter, tag: str) -> Face:
    """A unit lies face down when it is unscouted on the map, and when it is damaged in battle.

    Its back must therefore not give it away. Settlements and convoys are never hidden.
    """
    if counter.code == "GC":
        return partial(_front, counter, tag)
    if counter.code == "C":
        return partial(draw_sign, Sign(f"{tag} unrest", "rubble"))
    if counter.code in ("B", "T"):
        return partial(draw_sign, Sign(f"{tag} rubble or damaged", "rubble"))
    return _unscouted


def _unscouted(page: Page, box: Box) -> None:
    """The back that all units share. Even one with no facing has the arrowhead, so as not to stand out."""
    page.rect(box, "wash")
    caption, room = facing(page, box, "M").cut_bottom(5.2)
    page.text(room, "?", Style(28, "black"), "center")
    page.text(caption, "UNSCOUTED OR DAMAGED", LABEL, "center")


def _front(counter: Counter, tag: str, page: Page, box: Box) -> None:
    """The front of a counter, which has its ratings. A spare's `tag` is empty."""
    ratings, room = facing(page, box, counter.code).cut_bottom(6.6, 0.2)
    sign, words = room.cut_left(8.6, 0.4)
    symbol(page, sign.inset(0, 0.2), sign_of(counter.code, counter.units))
    title, rest = words.cut_top(4.6)
    first, second = rest.rows(2)
    page.text(
        title, tag or _SPARES.get(counter.code, counter.code), Style(13 if tag else 8, "black"), "right"
    )
    code = counter.code if tag and tag != counter.id else ""
    page.text(first, dotted(code, counter.quality.capitalize() if counter.toughness else ""), SMALL, "right")
    page.text(
        second, dotted(counter.tech, counter.transport and f"holds {counter.transport}"), SMALL, "right"
    )
    page.line("rule", (ratings.x, ratings.y), (ratings.right, ratings.y))
    if counter.code == "C":
        # A city has no ratings, and is known by its name.
        style = Style(9, "bold")
        name = ratings.inset(0, 0.4)
        page.text(name, shortened(counter.name, style, name), style, "center")
        return
    labels = ("MP", "Att", "Def", "Tgh")
    for label, value, cell in zip(labels, ratings_of(counter), ratings.columns(4), strict=True):
        caption, figure = cell.cut_top(0.2)[1].cut_top(2.4)
        page.text(caption, label, FAINT, "center")
        page.text(figure, value, Style(11, "black"), "center")
    if counter.strength < 100:
        note_damage(page, box, f"{counter.strength}%", "damaged" if counter.damaged else "")
