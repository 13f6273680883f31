"""Checking a roster against its faction's list. Lists leave out rare designs, so nothing here is illegal."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.text import counted
from mechforge.formats.sources import source_at
from mechforge.library.entry import bare_entry
from mechforge.library.index import Library
from mechforge.units.force import Roster, Unit

NOT_LISTED = Code(
    "not-listed", "A design is not on the list of the roster's `faction` for its year.", "warning"
)
NOT_CHECKED = Code(
    "faction-not-checked", "Some or all of a roster could not be checked against its `faction`.", "warning"
)


def check_faction(roster: Roster, library: Library) -> list[Diagnostic]:
    """Each design that is not listed for the roster's faction, once, or why that cannot be said."""
    if not roster.faction:
        return []
    try:
        return list(_unlisted(roster, library))
    except InputError as error:
        return [_as_warning(cause, roster) for cause in error.diagnostics]


def _as_warning(cause: Diagnostic, roster: Roster) -> Diagnostic:
    """A roster is as good without the tables as with them, so what stops the check is only a warning."""
    at = Place(cause.file, cause.line, cause.column) if cause.file else roster.faction_place
    found = NOT_CHECKED(f"the roster is not checked against its faction: {cause.message}", at, cause.help)
    return replace(found, excerpt=cause.excerpt)


def _unlisted(roster: Roster, library: Library) -> Iterator[Diagnostic]:
    lists = library.factions
    faction = lists.find_faction(roster.faction)
    first_of_each: dict[str, Unit] = {}
    entries = []
    for unit in roster.units:
        if unit.design and unit.design.name not in first_of_each:
            first_of_each[unit.design.name] = unit
            entries.append(bare_entry(unit.design, source_at(Path(unit.source))))
    if not entries:
        return

    year = roster.year
    if year is None:
        newest = max(entry.year or 0 for entry in entries)
        year = faction.nearest_year(max(newest, lists.usual_year(faction)))
    designs = lists.designs(entries)
    own = lists.list_for(faction, year, designs=designs)
    with_salvage = lists.list_for(faction, year, salvage=True, designs=designs)
    yield from own.warnings

    remedy = "lists leave out unique designs and prototypes, so keep it if your group agrees"
    if roster.year is None:
        remedy += ", or give the roster a `year`"
    for entry in entries:
        # A design that is too new has an error of its own.
        if not own.weight(entry.name) and (entry.year or 0) <= year:
            message = f"{entry.name} is not listed for {own}"
            if with_salvage.weight(entry.name):
                message += ", though it could be salvage"
            yield NOT_LISTED(message, first_of_each[entry.name].place, remedy)
    if without_design := [unit for unit in roster.units if unit.card and not unit.design]:
        message = f"{counted(len(without_design), 'typed-in unit')} cannot be looked for in the list of {own}"
        yield NOT_CHECKED(message, without_design[0].place)
