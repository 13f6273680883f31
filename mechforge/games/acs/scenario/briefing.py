"""An invasion in words: what is played, what is ignored, and which values are not the book's."""

from collections.abc import Iterator

from mechforge.convert.acs import unused_specials
from mechforge.core.text import counted, listed
from mechforge.forces.figures import card_of
from mechforge.forces.scaled import Scaled
from mechforge.games.acs.rules.geography import place_name
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.world import World
from mechforge.playtest.staging import ignored_of_saved_state
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.combat_element import SPECIALS, CombatElement

HOUSE_VALUES = (
    "house values: the numbers in play, and all of damage, morale, fatigue, salvage and victory (to use a "
    "book's, overlay the acs_ tables with --tables)"
)
_ARRIVALS = {
    "P": "a jump point",
    "O": "a pirate point in the outer zone",
    "M": "a pirate point in the middle zone",
}


def terms(setup: Setup) -> Iterator[str]:
    """Where the attacker starts, what the defender holds, the objective and any optional rules."""
    invasion = setup.invasion
    world = World(setup.tables, invasion)
    start = f"comes in from {_ARRIVALS[invasion.jump]}" if invasion.approach else "has landed"
    weeks = counted(world.turn_limit, "week")
    yield f"The attacker {start}. The map has {len(world.geography.hexes)} hexes; play lasts up to {weeks}."

    held = [f"{fort.title} {fort.level} in {place_name(fort.at)}" for fort in world.forts.values()]
    held += [f"{facility.kind} in {place_name(facility.at)}" for facility in invasion.facilities]
    if held:
        yield f"The defender holds: {listed(held)}."

    if invasion.take_facilities:
        yield "Objective: take every facility, or break the enemy's army."
    else:
        yield "Objective: break the enemy's army."

    rules = {
        "in-system jumps": invasion.in_system_jumps,
        f"a transit of {invasion.transit_days} days": invasion.transit_days,
        "regimental scale": invasion.whole_commands,
        f"Formations of up to {invasion.largest_formation} regiments": invasion.largest_formation,
        counted(len(invasion.nuclear_weapons), "nuclear weapon"): invasion.nuclear_weapons,
    }
    if any(rules.values()):
        yield f"Optional rules: {listed(rule for rule, used in rules.items() if used)}."


def ignored(army: Scaled[CombatElement], ruleset: Ruleset) -> Iterator[str]:
    """What an army has that the game has no rule for."""
    for part in army.parts:
        yield from (code.upper() for code in part.piece.specials if code.upper() not in SPECIALS)
        for unit in part.units:
            if card := card_of(unit, ruleset):
                yield from unused_specials(card)
            if unit.pilot.abilities:
                yield "pilot abilities"
        yield from ignored_of_saved_state(part.units)


def notes(setup: Setup, swap_sides: bool) -> Iterator[str]:
    """Where the games will not be just as the scenario wrote them: lent ships, and orders that lapse."""
    first = setup.forces[0]
    attackers = setup.forces if swap_sides else (first,)
    for force in attackers:
        drops = force is first and any(plan.orders == "drop" for plan in force.plans)
        if force.lent and (setup.invasion.approach or drops):
            yield f"{force.name} has no DropShips, so when it attacks it is lent unarmed ones, by house rule"

    plans = [plan for force in setup.forces for plan in force.plans]
    if swap_sides and any(plan.at or plan.orders or plan.hidden is not None for plan in plans):
        yield "in games where the sides swap roles, Formations lose their written orders and starting places"
