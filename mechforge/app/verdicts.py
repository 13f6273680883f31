"""A roster's verdict, in the same form as a design's."""

from mechforge.app.results import Result, columns
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.forces.checking import check_roster
from mechforge.forces.loading import load_force
from mechforge.forces.totals import totals
from mechforge.library.settings import Settings


def roster_verdict(given: str, settings: Settings) -> Result:
    """Its designs' faults and its own. `bv2` is the force's total, with skills and networks."""
    row: dict[str, object] = dict.fromkeys(columns("validate"))
    row["source"] = given
    try:
        roster = load_force([given], settings)
        found = tuple(dict.fromkeys((*roster.diagnostics, *check_roster(roster, settings.ruleset))))
        total = totals(roster, settings.ruleset)
        row |= {
            "source": roster.source,
            "name": roster.name,
            "tons": total.tons,
            "bv2": total.bv,
            "cost": total.cost,
        }
    except InputError as error:
        found = error.diagnostics
    valid = not has_errors(found)
    return Result(row | {"valid": valid, "diagnostics": [each.as_json() for each in found]}, found, valid)
