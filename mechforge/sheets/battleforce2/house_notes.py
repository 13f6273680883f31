"""Making one short note of the many that name each element's house values."""

import re
from collections.abc import Sequence

from mechforge.core.text import listed

_OPENING = "house values for "
_BETWEEN_VALUES = re.compile(r", | and (?=the )")
_OF_AN_ITEM = re.compile(r"(the (?:damage|points) of) (.+)")


def gather_house_values(notes: Sequence[str]) -> list[str]:
    """The notes, with those that begin `house values for` made into one that names each item once."""
    values = [
        value
        for note in notes
        if note.startswith(_OPENING)
        for value in _BETWEEN_VALUES.split(note.removeprefix(_OPENING))
    ]
    phrases = []
    items_by_figure: dict[str, list[str]] = {}
    for value in dict.fromkeys(values):
        if found := _OF_AN_ITEM.fullmatch(value):
            figure, item = found.groups()
            items_by_figure.setdefault(figure, []).append(item)
        else:
            phrases.append(value)
    phrases += [f"{figure} {listed(items)}" for figure, items in items_by_figure.items()]
    gathered = [note for note in notes if not note.startswith(_OPENING)]
    if phrases:
        gathered.append(_OPENING + "; ".join(phrases))
    return gathered
