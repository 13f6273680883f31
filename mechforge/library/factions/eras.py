"""The eras, by name, and the year that stands for one."""

from collections.abc import Sequence

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.library.factions.directory import items_in
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.factions import FOR_EVER, Era, Faction

LATEST_YEAR = 3160
"""It stands for the era that has not ended. MegaMek's last table is of this year."""

UNKNOWN_ERA = Code("unknown-era", "No era has that name.")


def known_eras(from_library: Sequence[Era], ruleset: Ruleset) -> list[Era]:
    """A library's eras if it has any, or else the Master Unit List's. Either may go by the List's names."""
    usual = [
        Era(row.key, items_in(row, "other_names"), 0, row.whole("last_year") or FOR_EVER, row.whole("mul_id"))
        for row in ruleset.table("eras")
    ]
    usual_names = {era.mul_id: (era.name, *era.other_names) for era in usual}
    eras: list[Era] = []
    for era in sorted(from_library or usual, key=lambda era: era.last_year):
        first_year = eras[-1].last_year + 1 if eras else 0
        other_names = (*era.other_names, *usual_names.get(era.mul_id, ()))
        eras.append(era._replace(first_year=first_year, other_names=other_names))
    return eras


def find_era(typed: str, eras: Sequence[Era]) -> Era:
    """The era of that name, code or Master Unit List number. Raises InputError if there is none."""
    wanted = match_key(typed).removeprefix("the").removesuffix("era")
    for era in eras:
        names = (era.name, *era.other_names, str(era.mul_id or ""))
        if wanted and wanted in (match_key(name).removeprefix("the").removesuffix("era") for name in names):
            return era
    every_name = [name for era in eras for name in (era.name, *era.other_names)]
    remedy = did_you_mean(typed, every_name, f"give {listed((era.name for era in eras), 'or')}")
    if wanted.isdecimal():
        remedy = "give a year with --year"
    raise InputError(UNKNOWN_ERA(f"there is no era called `{typed[:100]}`", help=remedy))


def year_for(era: Era, *factions: Faction) -> int:
    """The era's last year, or its last in which all of these factions still exist."""
    last = min(era.last_year, max(LATEST_YEAR, era.first_year))
    years = range(last, era.first_year - 1, -1)
    return next((year for year in years if all(faction.exists_in(year) for faction in factions)), last)
