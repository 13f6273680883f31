"""The keys under which the spellings of an item's name meet, and players' short names such as `SSRM 6`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.table import Table

# The ways in which a name may begin with its tech base. Players write `cERML` for the Clan ER medium laser.
_PREFIXES = (
    ("innersphere", Tech.INNER_SPHERE),
    ("is", Tech.INNER_SPHERE),
    ("clan", Tech.CLAN),
    ("cl", Tech.CLAN),
    ("c", Tech.CLAN),
)
_SIZE = "#"


def name_key(name: str) -> str:
    """A name reduced to a key that its usual spellings share, such as `Ammo (LRM-5)` and `lrm 5 ammo`."""
    key = match_key(name).replace("ammunition", "ammo").replace("autocannon", "ac").replace("armour", "armor")
    return f"{key.replace('ammo', '')}ammo" if "ammo" in key else key


def without_tech_base(key: str) -> Iterator[tuple[str, Tech]]:
    """Each way to read a key as a tech base and then a name: the rest of the key, and that tech base."""
    for prefix, tech in _PREFIXES:
        if key.startswith(prefix):
            yield key.removeprefix(prefix), tech


def without_word(key: str, word: str) -> Iterator[str]:
    """The key with a word cut out, once for each place where it stands. `thunderbolt5thunder` has two."""
    start = key.find(word)
    while start >= 0:
        yield key[:start] + key[start + len(word) :]
        start = key.find(word, start + 1)


class _ShortName(NamedTuple):
    """A row of the table of short names. `letters` is the short name's key without its size."""

    letters: str
    pattern: re.Pattern[str] | None
    meanings: tuple[str, ...]


class ShortNames:
    """The short names that players type, such as `ERML`, `UAC/5` and `LB10X`."""

    def __init__(self, table: Table) -> None:
        self._rows = []
        for row in table:
            pieces = [match_key(piece) for piece in row.key.split(_SIZE)]
            pattern = re.compile(r"(\d+)".join(pieces)) if len(pieces) > 1 else None
            self._rows.append(_ShortName("".join(pieces), pattern, tuple(row["means"].split("|"))))

    def spelt_out(self, key: str) -> Iterator[str]:
        """The keys that result if this one begins with a short name that has only one meaning."""
        for letters, pattern, meanings in self._rows:
            if len(meanings) > 1:
                continue
            if pattern is None:
                if key.startswith(letters):
                    yield name_key(meanings[0] + key.removeprefix(letters))
            elif sized := pattern.match(key):
                yield name_key(meanings[0].replace(_SIZE, sized[1]) + key[sized.end() :])

    def meanings(self, key: str) -> list[re.Pattern[str]]:
        """Patterns for the keys of all that a short name could mean, if it is typed with no size."""
        patterns = []
        for row in self._rows:
            if row.letters == key:
                for meaning in row.meanings:
                    patterns.append(re.compile(r"\d+".join(map(match_key, meaning.split(_SIZE)))))
        return patterns
