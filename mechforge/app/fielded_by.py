"""Which of the best-known factions field a unit in an era."""

from typing import NamedTuple

from mechforge.app.browsing import Catalog
from mechforge.app.factions import FactionWish
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.library.entry import Entry
from mechforge.library.factions.eras import find_era, year_for
from mechforge.library.factions.lists import USUAL_YEARS
from mechforge.units.factions import Era, Faction


class Owner(NamedTuple):
    """A faction that fields a unit. `share` is the unit's percentage of the faction's units of its kind."""

    faction: Faction
    year: int
    rarity: str
    share: float


class FieldedBy(NamedTuple):
    """The `owners` have the greatest share first. The lists of the `others` lack the unit."""

    era: Era
    owners: list[Owner]
    others: list[Faction]
    warnings: list[Diagnostic]


def fielded_by(catalog: Catalog, workspace: Workspace, entry: Entry, era_name: str) -> FieldedBy | None:
    """None if no library has faction tables or replies. Raises InputError for an unknown era.

    With no era, it takes the unit's first, but none before that of 3025.
    """
    lists = catalog.library.factions
    if not (lists.years or lists.replies):
        return None
    if era_name:
        era = find_era(era_name, lists.eras)
    else:
        year = max(entry.year or 0, USUAL_YEARS["inner sphere"])
        era = next((each for each in lists.eras if year <= each.last_year), lists.eras[-1])
    found = FieldedBy(era, [], [], [])
    for row in workspace.ruleset.table("faction_names"):
        faction = lists.find_faction(row.key)
        year = year_for(era, faction)
        if not lists.has_list(faction, year):
            continue
        fielded = catalog.fielded(workspace, FactionWish(faction.key, year))
        # The factions share their tables, so one's warnings about them will do for all.
        if not found.warnings:
            found.warnings.extend(fielded.warnings)
        if fielded.shares and fielded.rarities and entry.name in fielded.shares:
            found.owners.append(
                Owner(faction, year, fielded.rarities[entry.name], fielded.shares[entry.name])
            )
        else:
            found.others.append(faction)
    found.owners.sort(key=lambda owner: -owner.share)
    return found
