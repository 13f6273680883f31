"""The counters that stand for no unit: objectives, fires, states of supply and the like."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mechforge.sheets.counters.pages import Piece
from mechforge.sheets.counters.symbols import symbol
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import Style

if TYPE_CHECKING:
    from mechforge.playtest.kit import Marker


class Sign(NamedTuple):
    """One face of a marker: its words, and the name of its symbol."""

    words: str
    symbol: str


_OBJECTIVE = Sign("Objective", "flag")
_SECRET_SITE = Sign("Unknown site", "flag")
_FACES: "dict[Marker, tuple[Sign, Sign]]" = {
    # BattleForce 2. An objective lies on its back until it is occupied.
    "objective": (Sign("Objective occupied", "flag"), _OBJECTIVE),
    "headquarters": (Sign("Headquarters occupied", "B"), Sign("Headquarters", "B")),
    "ecm": (Sign("ECM", "waves"), Sign("ECM", "waves")),
    "minefield": (Sign("Minefield", "mine"), Sign("Minefield", "mine")),
    "emplacement": (Sign("Gun emplacement", "T"), Sign("Rubble", "rubble")),
    "morale": (Sign("Broken", "retreat"), Sign("Routed", "retreat")),
    "fire": (Sign("Fire", "flame"), Sign("Smoke", "cloud")),
    "rubble": (Sign("Rubble", "rubble"), Sign("Rubble", "rubble")),
    "clearing": (Sign("Light woods", "tree"), Sign("Rough", "rubble")),
    # Planetary Assault. The true site and its decoys have the same back.
    "true site": (Sign("Headquarters", "B"), _SECRET_SITE),
    "decoy": (Sign("Decoy", "mine"), _SECRET_SITE),
    "supply": (Sign("Out of supply", "crate"), Sign("Out of supply", "crate")),
    "control": (Sign("Captured", "flag"), Sign("Captured", "flag")),
    # The Abstract Combat System: what both sides can see of a Formation.
    "fortified": (Sign("In the fortification", "T"), Sign("In the fortification", "T")),
    "airborne": (Sign("Airborne", "F"), Sign("Rear guard", "retreat")),
    # Alpha Strike.
    "token": (Sign("Token", "flag"), Sign("Target found", "flag")),
}
_NEUTRAL = ("fire", "rubble", "clearing")


def marker_pieces(names: "Iterable[Marker]") -> list[Piece]:
    pieces = []
    for name in names:
        front, back = _FACES[name]
        pieces.append(Piece(partial(draw_sign, front), partial(draw_sign, back), name in _NEUTRAL))
    return pieces


def draw_sign(sign: Sign, page: Page, box: Box) -> None:
    caption, room = box.inset(1.3, 1).cut_bottom(5.4, 0.4)
    symbol(page, room.inset(0, 1), sign.symbol)
    page.text(caption, sign.words.upper(), Style(7, "bold"), "center")
