"""What a player may choose in each filter of the workbench's library."""

from collections import Counter
from typing import NamedTuple

from mechforge.app.browsing import Catalog
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.files import bundled
from mechforge.kinds.registry import KINDS
from mechforge.library.index import Library
from mechforge.rulesets.equipment import Level
from mechforge.units.card import ROLES, split_special
from mechforge.units.factions import FOR_EVER, Era

Options = dict[str, str]
"""Each value with its label."""

TECHS = ("Inner Sphere", "Clan", "Mixed")


class FilterChoices(NamedTuple):
    """The factions are empty if no library says what any fields. `faults` are those of a damaged table."""

    kinds: Options
    techs: Options
    roles: Options
    levels: Options
    equipment: Options
    specials: Options
    eras: Options
    best_known_factions: Options
    other_factions: Options
    has_only_bundled: bool
    faults: tuple[Diagnostic, ...]


def filter_choices(catalog: Catalog) -> FilterChoices:
    library = catalog.library
    entries = [unit.entry for unit in catalog.units]
    roles = sorted({*ROLES, *(entry.role for entry in entries if entry.role)})
    eras: Options = {}
    factions: Options = {}
    faults: tuple[Diagnostic, ...] = ()
    try:
        lists = library.factions
        eras = era_options(library)
        if lists.years or lists.replies or any(entry.availability for entry in entries):
            factions = _factions(library)
    except InputError as error:
        faults = tuple(error.diagnostics)
    best_known = {row.key for row in library.settings.ruleset.table("faction_names")}
    added = [shelf for shelf in library.shelves if not shelf.path.is_relative_to(bundled("designs"))]
    return FilterChoices(
        kinds={name: _kind_label(name) for name in KINDS},
        techs={tech: tech for tech in TECHS},
        roles={role: role for role in roles},
        levels={str(int(level)): _level_label(level) for level in Level},
        equipment=dict.fromkeys(sorted(catalog.equipment, key=str.casefold), ""),
        specials=_specials(catalog),
        eras=eras,
        best_known_factions={key: name for key, name in factions.items() if key in best_known},
        other_factions={key: name for key, name in factions.items() if key not in best_known},
        has_only_bundled=not any(shelf.entries for shelf in added),
        faults=faults,
    )


def _kind_label(kind: str) -> str:
    title = KINDS[kind].title
    return title[0].upper() + title[1:]


def _level_label(level: Level) -> str:
    return "Introductory" if level == Level.INTRODUCTORY else f"Up to {level.label}"


def _specials(catalog: Catalog) -> Options:
    """Each code that a card has, with its name."""
    rows = catalog.library.settings.ruleset.table("specials").rows
    codes = sorted({split_special(special)[0] for special in catalog.specials})
    return {code: rows[code]["name"] if code in rows else "" for code in codes}


def era_options(library: Library) -> Options:
    """Raises InputError if the library's table of eras is damaged."""
    return {era.name: f"{era.name} ({_years_of(era)})" for era in library.factions.eras}


def _years_of(era: Era) -> str:
    if era.last_year == FOR_EVER:
        return f"from {era.first_year}"
    return f"{era.first_year}-{era.last_year}" if era.first_year else f"to {era.last_year}"


def _factions(library: Library) -> Options:
    """A name that several factions share has the key after it."""
    factions = library.factions.factions
    uses = Counter(faction.name for faction in factions)
    return {each.key: each.name if uses[each.name] == 1 else f"{each.name} ({each.key})" for each in factions}
