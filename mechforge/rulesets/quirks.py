"""The table of design quirks, and the ways to find one by its code or its name."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.table import Table

Kind = Literal["unit", "weapon"]
_KINDS: tuple[Kind, ...] = ("unit", "weapon")


class Quirk(NamedTuple):
    """A quirk: MegaMek's code for it, and the name that a sheet prints."""

    code: str
    name: str


class Quirks:
    """Every quirk of a whole unit, and every quirk of one weapon."""

    def __init__(self, table: Table) -> None:
        self._by_spelling: dict[tuple[Kind, str], list[Quirk]] = {}
        self._by_kind: dict[Kind, list[Quirk]] = {kind: [] for kind in _KINDS}
        self._cached_search = lru_cache(maxsize=512)(self._search)
        for row in table:
            quirk = Quirk(row.key, row["name"] or row.key)
            stated_kind = row.choice("kind", *_KINDS, "either")
            keys = {match_key(name) for name in (*quirk, *row["aliases"].split("|")) if name}
            for kind in _KINDS:
                if stated_kind in (kind, "either"):
                    self._by_kind[kind].append(quirk)
                    for key in keys:
                        self._by_spelling.setdefault((kind, key), []).append(quirk)

    def find(self, name: str, kind: Kind, tech: Tech) -> list[Quirk]:
        """The quirks that a code or a name means: none, one, or one for each arm, as `Battle Fists` does.

        A quirk with a version for each tech base, such as `Ubiquitous`, is taken to be that of `tech`.
        """
        return self._cached_search(name, kind, tech)

    def _search(self, name: str, kind: Kind, tech: Tech) -> list[Quirk]:
        found = self._by_spelling.get((kind, match_key(name)))
        return found or self._by_spelling.get((kind, match_key(f"{name} {tech}")), [])

    def codes(self, stated: Iterable[str], tech: Tech = Tech.INNER_SPHERE) -> set[str]:
        """The codes of the known quirks among those that a unit states, without any value after a colon."""
        return {quirk.code for text in stated for quirk in self.find(text.partition(":")[0], "unit", tech)}

    def all(self, kind: Kind) -> list[Quirk]:
        """Every quirk of a kind, in the order of their names."""
        return sorted(self._by_kind[kind], key=lambda quirk: quirk.name)

    def spellings(self, kind: Kind) -> list[str]:
        """The code and the name of every quirk of a kind."""
        return [spelling for quirk in self._by_kind[kind] for spelling in quirk]
