"""Finding things by a part of their name, as it is typed, with the likeliest first."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from mechforge.app.requests import LONGEST_NAME
from mechforge.core.text import match_key

_GAP = re.compile(r"[\W_]+")


class Fit(IntEnum):
    """How well a name fits what was typed. The best comes first."""

    WHOLE_NAME = 0
    WHOLE_CHASSIS_OR_MODEL = 1
    WHOLE_WORDS = 2
    START_OF_NAME = 3
    STARTS_OF_WORDS = 4
    ANYWHERE = 5


class Spelling(NamedTuple):
    """A name as it is searched. Each field holds some `match_key`s, with a space before and after each.

    `names` are its ways of being written in full, and `parts` are its chassis's names and its model.
    """

    names: str
    parts: str
    words: str


def spelling_of(chassis_names: Sequence[str], model: str = "") -> Spelling:
    """`chassis_names` are all that a chassis goes by, of which the first is its full name."""
    chassis_keys = [match_key(name) for name in chassis_names]
    model_key = match_key(model)
    return Spelling(
        names=_spaced([key + model_key for key in chassis_keys]),
        parts=_spaced([*chassis_keys, model_key]),
        words=_words_of(chassis_names[0]) + _words_of(model),
    )


@lru_cache(maxsize=1000)
def _words_of(text: str) -> str:
    """`AS7-D` is one word, and also two."""
    words = dict.fromkeys([*text.split(), *_GAP.split(text)])
    return _spaced([match_key(word) for word in words])


def _spaced(keys: Sequence[str]) -> str:
    return f" {' '.join(keys)} "


class Typed:
    """What a player has typed. Case, accents, punctuation and the order of the words do not matter."""

    def __init__(self, text: str) -> None:
        keys = [key for word in text[:LONGEST_NAME].split() if (key := match_key(word))]
        self.words = list(dict.fromkeys(keys))
        self._is_long = len("".join(keys)) > 2
        self._start = f" {''.join(keys)}"
        self._whole = f"{self._start} "
        self._word_starts = [f" {word}" for word in self.words]
        self._whole_words = [f" {word} " for word in self.words]

    def is_in(self, spelling: Spelling) -> bool:
        return all(map(spelling.names.__contains__, self.words))

    def are_words_of(self, spelling: Spelling) -> bool:
        return all(map(spelling.words.__contains__, self._whole_words))

    def fit(self, spelling: Spelling) -> Fit:
        """How well it fits a name that it is in."""
        if self._whole in spelling.names:
            return Fit.WHOLE_NAME
        # A letter or two is more likely to be the start of a chassis than a whole model or word.
        if self._is_long and self._whole in spelling.parts:
            return Fit.WHOLE_CHASSIS_OR_MODEL
        if self._is_long and self.are_words_of(spelling):
            return Fit.WHOLE_WORDS
        if self._start in spelling.names:
            return Fit.START_OF_NAME
        if all(map(spelling.words.__contains__, self._word_starts)):
            return Fit.STARTS_OF_WORDS
        return Fit.ANYWHERE
