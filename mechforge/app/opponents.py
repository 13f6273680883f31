"""A bundled force of about the same Point Value as the player's, for it to be play-tested against."""

from dataclasses import replace

from mechforge.core.rounding import divide_up
from mechforge.forces.loading import load_force
from mechforge.forces.organisation import organise
from mechforge.forces.totals import totals
from mechforge.formats.detect import bundled_rosters
from mechforge.kinds.registry import MECH
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.units.force import Formation, Roster, Unit

NEAR_ENOUGH = 0.05
"""How far a bundled roster's Point Value may be from the player's."""


def opponent_for(roster: Roster, settings: Settings) -> Roster | None:
    """A bundled roster that is near enough, or else one made of bundled designs. None if it has no PV."""
    ruleset = settings.ruleset
    if not (wanted := totals(roster, ruleset).pv):
        return None
    # The player's own library, rules and year are not to change or refuse the bundled forces.
    library = Library(Settings(settings.tables), jobs=1, only_bundled=True)
    rosters = (load_force([str(path)], library.settings, 1, library) for path in bundled_rosters())
    near = [
        (gap, other)
        for other in rosters
        if other.name != roster.name
        and all(unit.mech for unit in other.units)
        and (gap := abs(totals(other, ruleset).pv / wanted - 1)) <= NEAR_ENOUGH
    ]
    if near:
        return min(near, key=lambda each: (abs(len(each[1].units) - len(roster.units)), each[0]))[1]
    return _made_up(roster, wanted, library)


def _made_up(roster: Roster, wanted: int, library: Library) -> Roster:
    """As many units as the player has, if their points allow. Each is near its share of the points left."""
    own = {unit.name for unit in roster.units}
    prices = {entry.name: entry.pv for entry in library.entries_of(MECH) if entry.pv}
    others = {name: pv for name, pv in prices.items() if name not in own} or prices
    count = min(len(roster.units), max(1, wanted // min(others.values())))
    count = max(count, divide_up(round(wanted * (1 - NEAR_ENOUGH)), max(others.values())))

    names: list[str] = []
    for left in range(count, 0, -1):
        share = wanted / left
        # Designs that were just taken count as a point further off, for variety, until the last is fitted.
        recent = names[-8:] if left > 1 else []
        names.append(min(others, key=lambda name: abs(others[name] - share) + recent.count(name)))
        wanted -= others[names[-1]]
    designs = {name: Unit(name, library.load(name).design) for name in dict.fromkeys(names)}
    title = names[0] if count == 1 else "Sparring Partners"
    top = Formation(title, units=tuple(replace(designs[name]) for name in names))
    return Roster(title, organise(top, roster.organisation), roster.organisation)
