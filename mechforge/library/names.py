"""Matching a name to the library's designs: exactly, by a rename, by either Clan name, or loosely."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.files import MEGABYTE, decode
from mechforge.core.text import match_key, split_lines, suggestions
from mechforge.formats.sources import Source
from mechforge.kinds.registry import KINDS
from mechforge.library.entry import Entry

LONGEST_NAME = 200
_TWO_NAMES = re.compile(r"([^()]+?) ?\(([^()]+)\)(.*)")
_STANDARD = " (standard)"
"""The Master Unit List and older files put this after a design that has no model."""
_DESCRIPTION = re.compile(
    r"( (light|medium|heavy|assault|attack|scout|command|defense|support|pursuit|hover|wheeled|tracked))*"
    r" (tank|hovertank|hovercraft|gunship|helicopter|vtol|vehicle|transport)$",
    re.IGNORECASE,
)
"""The words that say what a vehicle is. Older files have `Burke` for the `Burke Defense Tank`."""
_GAP = re.compile(r"[\W_]+")


class Match(NamedTuple):
    """The designs that a name could mean, the likeliest first. `how` is empty for an exact match."""

    entries: Sequence[Entry] = ()
    how: str = ""


def chassis_names(chassis: str) -> list[str]:
    """`Mad Cat (Timber Wolf)` also goes by either name alone, and by both the other way round."""
    found = _TWO_NAMES.fullmatch(chassis)
    if not found or found[3]:
        return [chassis]
    return [chassis, found[1], found[2], f"{found[2]} ({found[1]})"]


def names_of(entry: Entry) -> list[str]:
    """The names of a design's chassis. The brackets in `Foot Platoon (FWLM)` hold no second one."""
    return chassis_names(entry.chassis) if KINDS[entry.kind].clan_names else [entry.chassis]


def _whole(name: str) -> tuple[str, str]:
    """The key of a name that has no model: its last word must stand apart just as it does."""
    return match_key(name), f" {match_key(name.rpartition(' ')[2])}"


def _keys(name: str) -> Iterator[tuple[str, str]]:
    """Each way to part a name into chassis and model. `Marauder II C` is thus never `Marauder IIC`."""
    yield _whole(name)
    for gap in _GAP.finditer(name):
        yield match_key(name[: gap.start()]), match_key(name[gap.end() :])


class Names:
    """The library's names, ready to be matched. `entries` come in order of preference."""

    def __init__(self, entries: Sequence[Entry], renames: Iterable[Source]) -> None:
        self._entries = entries
        self._rename_files = renames
        self._exact: dict[str, list[Entry]] = {}
        for entry in entries:
            self._exact.setdefault(entry.name, []).append(entry)

    def match(self, name: str) -> Match:
        if name in self._exact:
            return Match(self._exact[name])
        if len(name) > LONGEST_NAME:
            return Match()
        if renamed := self._renamed(name):
            return Match(renamed, "MegaMek has renamed it")
        found = self._loosely(name)
        if not found:
            return Match(self._by_short_name(name), "older files use the shorter name")
        same = match_key(found[0].name) == match_key(name)
        return Match(found, "only case or punctuation differ" if same else "it has two names")

    def near(self, name: str, most: int = 4) -> list[str]:
        """Names to suggest: those that hold what was typed, or else those that are spelt most like it."""
        key = match_key(name[:LONGEST_NAME])
        spellings = {
            f"{chassis} {entry.model}": entry.name
            for entry in reversed(self._entries)
            for chassis in names_of(entry)
        }
        holding = sorted(
            {full for spelling, full in spellings.items() if len(key) > 2 and key in match_key(spelling)}
        )
        return holding[:most] or [
            *dict.fromkeys(spellings[near] for near in suggestions(name, spellings, most))
        ]

    def _loosely(self, name: str) -> list[Entry]:
        """The designs that match but for case and punctuation. A chassis's second name is the last resort."""
        found = [match for key in _keys(name) for match in self._loose.get(key, ())]
        if not found and (both := _TWO_NAMES.fullmatch(name)):
            # An older library knows a Clan design by only one of its names.
            keys = (key for chassis in (both[1], both[2]) for key in _keys(f"{chassis} {both[3].strip()}"))
            found = [match for key in keys for match in self._loose.get(key, ()) if match[2].clan_chassis]
            found = [match for match in found if KINDS[match[2].kind].clan_names]
        if not found and name.lower().endswith(_STANDARD):
            return self._loosely(name[: -len(_STANDARD)])
        best = min((second_name for second_name, _, _ in found), default=False)
        return list(dict.fromkeys(entry for second_name, _, entry in sorted(found) if second_name == best))

    def _by_short_name(self, name: str) -> list[Entry]:
        """The designs that match once the words that describe them are taken off their chassis."""
        wanted = match_key(name.lower().removesuffix(_STANDARD))
        return self._short.get(wanted, [])

    @cached_property
    def _short(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self._entries:
            if described := _DESCRIPTION.search(entry.chassis):
                short = f"{entry.chassis[: described.start()]} {entry.model}"
                index.setdefault(match_key(short), []).append(entry)
        return index

    def _renamed(self, name: str) -> list[Entry]:
        """Follow each chain of renames to its first name that the library has."""
        found: list[Entry] = []
        waiting = [name]
        seen = {name}
        while waiting:
            for new in self._renames.get(waiting.pop().casefold(), ()):
                if entries := self._exact.get(new) or self._loosely(new):
                    found += entries
                elif new not in seen:
                    waiting.append(new)
                    seen.add(new)
        return list(dict.fromkeys(found))

    @cached_property
    def _loose(self) -> dict[tuple[str, str], list[tuple[bool, int, Entry]]]:
        """By chassis and model: whether that is a design's second name, its preference, and its entry."""
        index: dict[tuple[str, str], list[tuple[bool, int, Entry]]] = {}
        one_of_each = {(entry.chassis, entry.kind): entry for entry in self._entries}
        spelt = {key: list(map(_whole, names_of(entry))) for key, entry in one_of_each.items()}
        for order, entry in enumerate(self._entries):
            model = match_key(entry.model)
            for number, (chassis, last) in enumerate(spelt[entry.chassis, entry.kind]):
                index.setdefault((chassis, model or last), []).append((number == 2, order, entry))
        return index

    @cached_property
    def _renames(self) -> dict[str, list[str]]:
        """The new names for each old one, from MegaMek's lists of `old|new` lines."""
        renames: dict[str, list[str]] = {}
        for source in self._rename_files:
            try:
                lines = split_lines(decode(source.read(5 * MEGABYTE), source.label))
            except InputError:
                continue
            for line in lines:
                old, _, new = line.partition("|")
                if 0 < len(new) <= LONGEST_NAME and not line.startswith("#"):
                    renames.setdefault(old.strip().casefold(), []).append(new.strip())
        return renames
