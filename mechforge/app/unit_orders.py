"""The figures of the library's index by which units are sorted, and by which their cards are filtered."""

from collections.abc import Callable
from functools import cache

from mechforge.library.entry import Entry
from mechforge.units.card import Damage


def name_order(entry: Entry) -> str:
    """A chassis's models stay together, and those that are known only by a name in brackets come last."""
    chassis = entry.chassis.lstrip("'\"")
    return f"{chassis}\t{entry.model.replace('(', '~')}".casefold()


@cache
def _by_range(damage: str) -> list[float]:
    """Minimal damage lies between 0 and 1."""
    return [Damage.parse(each).halves / 2 for each in damage.split("/")]


CARD_FIGURES: dict[str, Callable[[Entry], float]] = {
    "move": lambda entry: entry.move,
    "jump": lambda entry: entry.jump,
    "short": lambda entry: _by_range(entry.damage)[0],
    "medium": lambda entry: _by_range(entry.damage)[1],
    "long": lambda entry: _by_range(entry.damage)[2],
    "armor": lambda entry: entry.armor,
    "structure": lambda entry: entry.structure,
}
"""Only a legal design's entry has these."""

_OTHER_FIGURES: dict[str, Callable[[Entry], str | float | None]] = {
    "name": name_order,
    "tons": lambda entry: entry.tons,
    "tech": lambda entry: entry.tech,
    "year": lambda entry: entry.year,
    "role": lambda entry: entry.role,
    "bv": lambda entry: entry.bv,
    "pv": lambda entry: entry.pv,
}

ORDERS = (*_OTHER_FIGURES, *CARD_FIGURES)


def figure_of(entry: Entry, order: str) -> str | float | None:
    """What an entry is sorted by in one of the ORDERS, or None if it lacks that."""
    if order in CARD_FIGURES:
        return CARD_FIGURES[order](entry) if entry.valid else None
    return _OTHER_FIGURES[order](entry) or None
