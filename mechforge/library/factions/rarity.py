"""How common each design is in one faction and year, by MegaMek's tables and the designs' own lines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import floor, log2
from statistics import fmean
from typing import NamedTuple

from mechforge.core.diagnostic import Place
from mechforge.core.files import decode
from mechforge.formats.availability_codes import Availability, codes_by_key, is_damaged, own_codes, read_code
from mechforge.kinds.registry import KINDS, MECH
from mechforge.library.entry import Entry
from mechforge.library.factions.directory import Directory, Rating
from mechforge.units.factions import Chassis, Codes, Faction, YearTable

_EVERYONE = "General"
_WORDS = ("very rare", "rare", "uncommon", "common", "ubiquitous")
"""For the values 1 and 2, 3 and 4, and so on."""
_KIND_OF_TYPE = {unit_type: name for name, kind in KINDS.items() for unit_type in kind.blk_types} | {
    "Mek": MECH,
    "Conventional Fighter": "fighter",
}
"""The tables have two words for a type of unit that .blk files do not."""

FindDesign = Callable[[str, str], Entry | None]
"""The design that a table's name and a kind of unit stand for, if there is one."""


class Rarity(NamedTuple):
    """A design's weight in a draw, and the word for it. A list that has no rarities gives no word."""

    weight: float
    word: str = ""


def weight_of(value: float) -> float:
    """Every two steps of availability double a design's weight in a draw."""
    return float(2 ** (value / 2))


class Standpoint:
    """One faction in one year, perhaps at one equipment rating. It reads codes as they apply to that."""

    def __init__(self, faction: Faction, year: int, rating: Rating | None, directory: Directory) -> None:
        self.faction = faction
        self.year = year
        self.rating = rating
        self._directory = directory
        lineage = directory.lineage(faction)
        self._keys = [key for each in lineage for key in (each.key, *each.aliases)] + [_EVERYONE]
        self._values: dict[tuple[int | str | None, ...], int | None] = {}

    def value(self, codes: Codes, year: int | None = None) -> int | None:
        """The value that a line gives the faction, or None if it has no code for it or for its parents."""
        year = year or self.year
        by_key = codes_by_key(codes.text)
        # Of thousands of lines, only a few hundred differ in the codes that concern one faction.
        question = (year, *map(by_key.get, self._keys))
        if question not in self._values:
            self._values[question] = self._inherited(self.faction, by_key, year, codes.place, asked=set())
        return self._values[question]

    def _inherited(
        self, faction: Faction, codes: Mapping[str, str], year: int, at: Place, asked: set[str]
    ) -> int | None:
        """`asked` holds the factions below this one, so that parents in a circle come to an end."""
        parents = [key for key in faction.parents if key not in asked]
        keys = (faction.key, *faction.aliases) if parents else (faction.key, *faction.aliases, _EVERYONE)
        for key in keys:
            if key in codes:
                return self._own(read_code(codes[key], at), year)
        answers = (
            self._inherited(self._directory.with_key(key), codes, year, at, asked | {faction.key})
            for key in parents
        )
        values = [value for value in answers if value is not None]
        if len(set(values)) > 1:
            return floor(2 * log2(fmean(map(weight_of, values))))
        return values[0] if values else None

    def _own(self, code: Availability, year: int) -> int:
        if year < code.first_year:
            return 0
        if self.rating is None:
            return code.value
        if code.by_rating is not None:
            return code.by_rating.get(self.rating.name, 0)
        steps = {"+": self.rating.below_best, "-": self.rating.above_worst, "": 0}[code.sign]
        return max(0, code.value - steps)


class _Family(NamedTuple):
    """A chassis's value, and the value of each of its models that is fielded."""

    value: float
    models: dict[Entry, float]


def rarities(
    view: Standpoint, tables: Sequence[YearTable], find: FindDesign, with_own_lines: Sequence[Entry]
) -> dict[str, Rarity]:
    """The rarity of each design that the faction fields, by its name.

    `tables` holds the year's file, and the next one if the year lies between them. It may be empty.
    """
    families = list(_families(view, tables, find)) if tables else []
    _add_own_lines(families, view, with_own_lines)
    found = {}
    for family in families:
        total = sum(map(weight_of, family.models.values()))
        for entry, value in family.models.items():
            weight = weight_of(family.value) * weight_of(value) / total
            found[entry.name] = Rarity(weight, _word_for(min(family.value, value)))
    return found


def _families(view: Standpoint, tables: Sequence[YearTable], find: FindDesign) -> Iterator[_Family]:
    """Each chassis that the tables give the faction."""
    for key, chassis in tables[0].chassis.items():
        later = tables[1].chassis.get(key) if len(tables) > 1 else None
        if value := _between(view, tables, chassis.codes, later.codes if later else None):
            yield _Family(value, dict(_models(view, tables, chassis, later, find)))


def _add_own_lines(families: list[_Family], view: Standpoint, designs: Sequence[Entry]) -> None:
    """Where a design's own lines have a code for the faction, that is its model's value."""
    by_chassis = {(entry.chassis, entry.kind): family for family in families for entry in family.models}
    not_in_tables: dict[tuple[str, str], dict[Entry, float]] = {}
    for entry in designs:
        own = view.value(codes_of(entry, view.year))
        if own is None or not _is_built_by(entry, view.year):
            continue
        for family in families:
            family.models.pop(entry, None)
        chassis = (entry.chassis, entry.kind)
        if own and chassis in by_chassis:
            by_chassis[chassis].models[entry] = own
        elif own:
            not_in_tables.setdefault(chassis, {})[entry] = own
    # A chassis that the tables do not give the faction is as common as its commonest model.
    families += [_Family(max(models.values()), models) for models in not_in_tables.values()]


def codes_of(entry: Entry, year: int) -> Codes:
    """What a design's own lines say for the year. A damaged one's line is looked up in its file."""
    codes = own_codes(entry.availability, year, Place(entry.source.label))
    damaged = next((code for code in codes.text.split(",") if is_damaged(code)), None)
    if damaged is None:
        return codes
    text = decode(entry.source.read(), entry.source.label)
    line = text.partition(damaged)[0].count("\n") + 1
    return codes._replace(place=Place(entry.source.label, line))


def _models(
    view: Standpoint, tables: Sequence[YearTable], chassis: Chassis, later: Chassis | None, find: FindDesign
) -> Iterator[tuple[Entry, float]]:
    """The designs of a chassis that the faction fields, each with its model's value."""
    kind = _KIND_OF_TYPE.get(chassis.unit_type)
    if kind is None:
        return
    for model, codes in chassis.models.items():
        if value := _between(view, tables, codes, later.models.get(model) if later else None):
            entry = find(f"{chassis.name} {model}".strip(), kind)
            if entry and _is_built_by(entry, view.year):
                yield entry, value


def _between(view: Standpoint, tables: Sequence[YearTable], codes: Codes, later: Codes | None) -> float:
    """A line's value in the year. Between two files it moves in a straight line towards the next one's."""
    value = view.value(codes) or 0
    if not value or len(tables) == 1:
        return value
    first, second = tables
    next_value = (view.value(later, second.year) if later else None) or 0
    return value + (next_value - value) * (view.year - first.year) / (second.year - first.year)


def _is_built_by(entry: Entry, year: int) -> bool:
    return (entry.year or 0) <= year


def _word_for(value: float) -> str:
    return _WORDS[max(0, floor(value) - 1) // 2]
