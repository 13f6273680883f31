"""The search beside a force, and the other choices that its screen offers."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.app.browsing import Browser, Search, Unit
from mechforge.app.choosing import well_known_first
from mechforge.app.factions import FactionWish, known_factions
from mechforge.app.filter_choices import era_options
from mechforge.app.force import USUAL_BUDGETS
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.forces.assembling import GUNNERY
from mechforge.forces.organisation import TIERS
from mechforge.kinds.registry import KINDS
from mechforge.library.entry import Filter
from mechforge.library.factions.eras import year_for
from mechforge.units.card import ROLES
from mechforge.units.force import Roster

MOST_OFFERED = 40

CHOICES = {
    "kinds": {name: kind.title for name, kind in KINDS.items()},
    "roles": ROLES,
    "organisations": tuple(TIERS),
    "experience": GUNNERY,
    "loyalties": ("questionable", "reliable", "fanatical"),
    "budgets": USUAL_BUDGETS,
}
"""What the screen's lists hold."""


@dataclass(frozen=True)
class Wanted:
    """`year` and `faction` are the force's, and `pv` and `bv` are what is left of its budgets."""

    typed: str = ""
    kind: str = ""
    role: str = ""
    sort: str = ""
    year: int | None = None
    faction: str = ""
    pv: int | None = None
    bv: int | None = None


class Offered(NamedTuple):
    """`more` counts the units that fit too, and `filtered_out` those that have the name but do not fit.

    `findings` say why a faction's list could not be used.
    """

    units: list[Unit]
    more: int
    filtered_out: int
    taken_as: str
    rarities: dict[str, str]
    findings: list[Diagnostic]


def offered_units(browser: Browser, workspace: Workspace, wanted: Wanted) -> Offered:
    """The designs that fit. Sorted by a value, the dearest come first."""
    findings: list[Diagnostic] = []
    wish = FactionWish(wanted.faction, wanted.year) if wanted.faction else FactionWish()
    try:
        browser.catalog(workspace).fielded(workspace, wish)
    except InputError as error:
        findings += error.diagnostics
        wish = FactionWish()
    within = Filter(
        kinds=(wanted.kind,) if wanted.kind else (),
        roles=(wanted.role,) if wanted.role else (),
        pv=None if wanted.pv is None else range(wanted.pv + 1),
        bv=None if wanted.bv is None else range(wanted.bv + 1),
    )
    is_by_value = wanted.sort in ("pv", "bv", "tons")
    search = Search(wanted.typed, within, wish, keeps_own=True, sort=wanted.sort, descending=is_by_value)
    results = browser.search(workspace, search)
    units = results.units
    if wanted.year:
        # A design that states no year may be in a force of any.
        units = [unit for unit in units if (unit.entry.year or 0) <= wanted.year]
    if not (wanted.typed.strip() or wanted.sort):
        units = well_known_first(units)
    shown = units[:MOST_OFFERED]
    return Offered(
        units=shown,
        more=len(units) - len(shown),
        filtered_out=results.named - len(units),
        taken_as=results.taken_as,
        rarities=results.fielded.rarities or {},
        findings=findings,
    )


class EraChoice(NamedTuple):
    """An era, and the `year` that a force takes from it."""

    title: str
    year: int
    is_chosen: bool


def era_choices(workspace: Workspace, roster: Roster) -> list[EraChoice]:
    """There are none if the table of eras is damaged. The Library screen names its fault."""
    lists = workspace.library.factions
    try:
        titles = era_options(workspace.library)
    except InputError:
        return []
    factions = []
    if roster.faction:
        with suppress(InputError):
            factions.append(lists.find_faction(roster.faction))
    choices = []
    for era in lists.eras:
        is_chosen = roster.year is not None and era.first_year <= roster.year <= era.last_year
        choices.append(EraChoice(titles[era.name], year_for(era, *factions), is_chosen))
    return choices


def faction_names(workspace: Workspace) -> list[str]:
    """Each faction as a roster names it."""
    directory = workspace.library.factions.directory
    return [directory.name_to_write(directory.with_key(each.key)) for each in known_factions(workspace)]
