"""Checking a roster: formation types, organisation, year, networks and the agreed limits."""

from collections.abc import Iterator
from itertools import pairwise

from mechforge.construction.years import in_words, untimely_parts
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.text import did_you_mean, listed
from mechforge.forces.arms import by_arm, main_arm, point_size_of, points_in
from mechforge.forces.figures import card_of
from mechforge.forces.formation_types import IDEAL_ROLES, Profile, missing, qualifies_for
from mechforge.forces.organisation import LANCE, TIERS, lance_points, lances, members
from mechforge.forces.scaled import ODD_SIZE, strength_note
from mechforge.forces.scales import supported
from mechforge.forces.totals import UNLINKED, networks, totals
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation, Roster

UNMET = Code("formation-unmet", "A formation does not meet the requirements of the type that it claims.")
QUALIFIES = Code("formation-qualifies", "The Alpha Strike formation types that a lance could claim.", "note")
NO_COMMANDER = Code(
    "formation-commander", "A Command formation marks no commander, so its first unit is.", "note"
)
UNSUPPORTED = Code("formation-supports", "A Support formation must back another formation of its force.")
TOO_NEW = Code("unit-too-new", "A design dates from after the roster's `year`.")
OVER_LIMIT = Code("force-over-limit", "The force is past one of its roster's `limits`.")
UNTIMELY = Code(
    "unit-out-of-its-time",
    "A design carries something that is extinct, or not yet invented, in the roster's `year`.",
    "warning",
)
NOT_LINKED = Code("network-unlinked", "A unit names a C3 network that it cannot join.", "warning")

_MEASURES = {"pv": "Point Value", "bv": "Battle Value", "units": "number of units", "size": "total Size"}


def check_roster(roster: Roster, ruleset: Ruleset) -> list[Diagnostic]:
    """What is wrong with the force as a whole. Its designs' own faults are in `roster.diagnostics`."""
    smallest = list(lances(roster.top))
    found = [each for lance in smallest for each in check_type(lance, smallest, ruleset)]
    found += [each for formation in roster.top.walk() for each in check_size(formation, roster.organisation)]
    found += check_units_and_limits(roster, ruleset)
    return list(dict.fromkeys(found))


def check_units_and_limits(roster: Roster, ruleset: Ruleset) -> list[Diagnostic]:
    """Those of `check_roster`'s findings that are about no formation."""
    return [*_check_years(roster, ruleset), *_check_networks(roster), *_check_limits(roster, ruleset)]


def total_size(roster: Roster, ruleset: Ruleset) -> int:
    return sum(card.size for unit in roster.units if (card := card_of(unit, ruleset)))


def profiles(lance: Formation, ruleset: Ruleset) -> list[Profile]:
    return [Profile.of(card) for unit in members(lance) if (card := card_of(unit, ruleset))]


def check_type(lance: Formation, smallest: list[Formation], ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Whether a lance is of the type that it claims. `smallest` are all the lances of its force."""
    units = profiles(lance, ruleset)
    open_to = qualifies_for(units)
    if lance.type and (lacking := missing(lance.type, units)):
        ways = ["change its units"]
        if lance.type in IDEAL_ROLES:
            ways.append(f"make every one a {IDEAL_ROLES[lance.type]}")
        ways.append(f"set its type to {listed(open_to, 'or')}" if open_to else "remove its type")
        message = f"{lance.name} is no {lance.type} formation: {'; '.join(map(str, lacking))}"
        yield UNMET(message, lance.place, ", or ".join(ways))
    elif open_to:
        yield QUALIFIES(f"{lance.name} qualifies as {listed(open_to, 'or')}", lance.place)

    if lance.type == "command" and units and not any(unit.commander for unit in lance.all_units):
        message = f"{lance.name} marks no commander, so {members(lance)[0].name} leads it"
        yield NO_COMMANDER(message, lance.place, "add `commander: true` to a unit")
    if lance.type == "support" and supported(lance, smallest) is None:
        others = [other.name for other in smallest if other is not lance]
        cause = f"there is no other `{lance.supports}`" if lance.supports else "no other has a bonus to share"
        remedy = did_you_mean(lance.supports, others, "name another lance or Star under `supports:`")
        yield UNSUPPORTED(f"{lance.name} supports no formation: {cause}", lance.place, remedy)


def check_size(formation: Formation, organisation: str) -> Iterator[Diagnostic]:
    """A note if a formation is under or over strength."""
    tiers = TIERS[organisation]
    if formation.rank == LANCE:
        notes = _lance_strength(formation, organisation)
    else:
        pairs = [(below, tier) for below, tier in pairwise(tiers) if tier.rank == formation.rank]
        if not pairs or formation.units or formation.level.startswith("Supernova"):
            return
        below, tier = pairs[0]
        count = sum(child.rank >= below.rank for child in formation.formations)
        notes = strength_note(count, tier.usual, tier.most, f"formations of {below.name} size")
    for note in notes:
        yield ODD_SIZE(f"{formation.name} is {note}", formation.place)


def _lance_strength(lance: Formation, organisation: str) -> tuple[str, ...]:
    """What is odd about a lance's size. Where some Points are of several units, a mixed one counts Points."""
    units = members(lance)
    if not units:
        return ()
    points = points_in(units, organisation)
    full = {"Nova": 10, "Point": 1}.get(lance.level) if organisation == "clan" else None
    if full is None or (full == 1 and (points > 1 or main_arm(units) == "mech")):
        full = lance_points(organisation, main_arm(units))
    if len(by_arm(units)) > 1:
        return strength_note(points, full, full, "units" if points == len(units) else "Points")
    full *= point_size_of(units, organisation)
    return strength_note(len(units), full, full, "units")


def _check_years(roster: Roster, ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Each unit that is too new, and once for each other design, what on it cannot be had in the year."""
    if not roster.year:
        return
    judged = set()
    for unit in roster.units:
        design = unit.design
        if design is None:
            continue
        year = design.identity.year
        parts_of = kind_of(design).parts
        if year and year > roster.year:
            message = f"{unit.name} dates from {year}, and the roster's year is {roster.year}"
            yield TOO_NEW(message, unit.place, "choose an older design, or a later `year`")
        elif (
            parts_of
            and design.name not in judged
            and (untimely := untimely_parts(parts_of(design), [roster.year], ruleset))
        ):
            judged.add(design.name)
            message = f"{design.name} is fielded in {roster.year}, when {in_words(untimely)}"
            yield UNTIMELY(message, unit.place, "choose another design or `year`, or agree to allow it")


def _check_networks(roster: Roster) -> Iterator[Diagnostic]:
    linked = {unit for network in networks(roster) for unit in network}
    for unit in roster.units:
        if unit.design and unit.network.lower() not in ("", UNLINKED) and unit not in linked:
            remedy = "a network takes two units or more: a C3 master for every three others, or up to six C3i"
            yield NOT_LINKED(f"{unit.name} cannot join the network `{unit.network}`", unit.place, remedy)


def _check_limits(roster: Roster, ruleset: Ruleset) -> Iterator[Diagnostic]:
    if not roster.limits:
        return
    measured = totals(roster, ruleset)._asdict() | {"size": total_size(roster, ruleset)}
    for key, limit in roster.limits.items():
        if measured[key] > limit:
            message = f"the force's {_MEASURES[key]} is {measured[key]:,}; its limit is {limit:,}"
            remedy = f"take off {measured[key] - limit:,}, or raise the limit"
            yield OVER_LIMIT(message, Place(roster.source), remedy)
