"""When each part of a design was invented, and when it was extinct."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mechforge.construction.features import Feature, frame_features
from mechforge.core.text import listed
from mechforge.rulesets.equipment import Equipment, Level, Tech, tech_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.factions import FOR_EVER
from mechforge.units.mech import Mech
from mechforge.units.mounted import Mounted

_MOST_NAMED = 6
"""The most parts that one message names."""


class Part(NamedTuple):
    """A feature of the chassis or a kind of item, with its rules level and its first year.

    `id` is its key in the extinction table. `stated_by` is the key of a design file, or the item's mount.
    """

    name: str
    level: Level
    year: int
    id: str
    tech: Tech | None
    stated_by: str | Mounted


class Extinction(NamedTuple):
    """A row of the extinction table. `tech` is the side that lost the part, and a year of 0 means never."""

    tech: Tech | None
    extinct: int
    reintroduced: int
    extinct_again: int

    def span_around(self, year: int) -> str:
        """The years without the part, in words, if `year` is one of them."""
        if self.extinct_again and year > self.extinct_again:
            return f"lost after {self.extinct_again}"
        if year <= self.extinct:
            return ""
        if not self.reintroduced:
            return f"lost after {self.extinct}"
        return f"lost {self.extinct + 1} to {self.reintroduced - 1}" if year < self.reintroduced else ""


def _extinctions(ruleset: Ruleset) -> dict[str, Extinction]:
    return {
        row.key: Extinction(
            tech_of(row), row.whole("extinct"), row.whole("reintroduced"), row.whole("extinct_again")
        )
        for row in ruleset.table("extinction")
        if row.whole("extinct")
    }


class Parts(NamedTuple):
    """Everything on a design that has a rules level and a year, once each, and its chassis's tech base."""

    each: list[Part]
    tech: Tech


def parts_of(design: BuiltDesign, features: Iterable[Feature]) -> Parts:
    """The parts of a design of any kind, given the features of its chassis."""
    parts = list(map(_as_part, features))
    # A 'Mech's kind of heat sink is both a feature and an item.
    seen = {part.id for part in parts}
    for mount in design.carried:
        item = mount.item
        if item.id not in seen:
            seen.add(item.id)
            if not _goes_with_its_weapon(item, design):
                parts.append(Part(item.name, item.level, item.year, item.id, item.tech, mount))
    return Parts(parts, design.tech)


@lru_cache(maxsize=256)
def _as_part(feature: Feature) -> Part:
    return Part(feature.name, feature.level, feature.year, feature.id, feature.tech, feature.key)


def mech_parts(mech: Mech) -> Parts:
    return parts_of(mech, frame_features(mech.frame, component_armor="armored components" in mech.masses_kg))


def _goes_with_its_weapon(item: Equipment, design: BuiltDesign) -> bool:
    """Whether an item is ammunition that is no newer or rarer than its weapon, which is named already."""
    if not item.is_ammunition or item.munition:
        return False
    if item.variant in ("", "half", "slug"):
        return True
    weapons = (mount.item for mount in design.weapons if mount.item.ammo == item.ammo)
    return any(weapon.year >= item.year and weapon.level >= item.level for weapon in weapons)


def _extinction_of(part: Part, tech: Tech, table: dict[str, Extinction]) -> Extinction | None:
    """A part's extinction, if it touches the side that built the design."""
    loss = table.get(part.id)
    if loss is None or loss.tech in (None, tech):
        return loss
    # On a chassis of the other side, only what its makers lost for good is gone. The Clans kept the Star
    # League's technology while the Inner Sphere was without it.
    kept_by_the_clans = loss.tech == Tech.INNER_SPHERE and loss.reintroduced
    return loss if part.tech == loss.tech and not kept_by_the_clans else None


class Untimely(NamedTuple):
    """A part that cannot be had in some year. `when` is its first year, or the years that it is extinct."""

    part: Part
    extinct: bool
    when: str


def untimely_parts(parts: Parts, years: Sequence[int], ruleset: Ruleset) -> list[Untimely]:
    """The parts that can be had in none of these years, each with the reason for the first year."""
    table = ruleset.parsed(_extinctions)
    earliest = min(years)
    found = []
    for part in parts.each:
        if part.year <= earliest and part.id not in table:
            continue
        loss = _extinction_of(part, parts.tech, table)
        reasons = [_why_not(part, loss, year) for year in years]
        if reasons[0] and all(reasons):
            found.append(reasons[0])
    return found


def _why_not(part: Part, loss: Extinction | None, year: int) -> Untimely | None:
    """Why a part cannot be had in a year, or None if it can."""
    if part.year > year:
        return Untimely(part, extinct=False, when=f"from {part.year}")
    span = loss.span_around(year) if loss else ""
    return Untimely(part, extinct=True, when=span) if span else None


def years_extinct(parts: Parts, ruleset: Ruleset) -> list[tuple[int, int]]:
    """The first and last year of each span in which one of the parts is extinct."""
    table = ruleset.parsed(_extinctions)
    spans = set()
    for part in parts.each:
        if loss := _extinction_of(part, parts.tech, table):
            spans.add((loss.extinct + 1, loss.reintroduced - 1 if loss.reintroduced else FOR_EVER))
            if loss.extinct_again:
                spans.add((loss.extinct_again + 1, FOR_EVER))
    return sorted(spans)


def in_words(untimely: Sequence[Untimely]) -> str:
    """Untimely parts for a message, as in `Heavy PPC (from 3067) is not yet invented`."""
    clauses = []
    for extinct, state in ((False, "not yet invented"), (True, "extinct")):
        names = [f"{each.part.name} ({each.when})" for each in untimely if each.extinct == extinct]
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
        if names:
            clauses.append(f"{listed(names)} {'is' if len(names) == 1 else 'are'} {state}")
    return ", and ".join(clauses)


def first_year_with_everything(parts: Parts, ruleset: Ruleset, not_before: int = 0) -> int | None:
    """The first year, from `not_before` on, in which every part is invented and none is extinct."""
    years = _years_worth_trying(parts, ruleset, not_before)
    return next((year for year in years if not untimely_parts(parts, [year], ruleset)), None)


def earliest_year(parts: Parts, ruleset: Ruleset, not_before: int = 0) -> int:
    """The earliest year, from `not_before` on, in which a design could be built.

    If its parts never exist all at once, this is the first year in which they have all been invented.
    """
    year = first_year_with_everything(parts, ruleset, not_before)
    return next(_years_worth_trying(parts, ruleset, not_before)) if year is None else year


def _years_worth_trying(parts: Parts, ruleset: Ruleset, not_before: int) -> Iterator[int]:
    """The year by which every part is invented, and then each later one in which a part comes back."""
    invented = max(not_before, *(part.year for part in parts.each))
    yield invented
    table = ruleset.parsed(_extinctions)
    returns = {table[part.id].reintroduced for part in parts.each if part.id in table}
    yield from sorted(year for year in returns if year > invented)
