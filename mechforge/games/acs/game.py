"""The Abstract Combat System's place among the games: rosters and a scenario become its set-up."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.convert.acs import stock_element, unused_specials
from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import counted, listed
from mechforge.engine.random_bot import RandomBot
from mechforge.forces.combat_elements import combat_elements
from mechforge.forces.figures import card_of
from mechforge.forces.scaled import Scaled
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.acs.bot.tactical import TacticalBot
from mechforge.games.acs.rules.force import DROPSHIPS, GROUND, Force, arm_of
from mechforge.games.acs.rules.geography import named
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.tables import NAMES, Tables, read_tables
from mechforge.games.acs.rules.world import World
from mechforge.games.acs.scenario.findings import findings
from mechforge.games.acs.scenario.model import AcsScenario
from mechforge.games.acs.scenario.random_scenario import TYPES, roll_scenario
from mechforge.games.acs.scenario.setup import ROLES, Staging, transports_for
from mechforge.playtest.contest import EMPTY_SIDE, FORCE_TOO_LARGE, Contest, Entrant, Game, Lineup
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import YOURS
from mechforge.units.combat_element import SPECIALS, CombatElement
from mechforge.units.force import Roster, Unit

MOST_ELEMENTS = 300
SMALLEST_SUITED = 30
"""Two Trinaries, or most of a battalion."""
HOUSE_VALUES = (
    "the numbers in play, and all of damage, morale, fatigue, salvage and victory, are MechForge's house "
    "values, since our copy of the beta lacks them; overlay the acs_ tables with --tables to use a book's"
)


def stage(rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: AcsScenario, file: YamlFile) -> Contest:
    tables = read_tables(ruleset)
    scaled = [combat_elements(roster, ruleset) for roster in rosters]
    warnings = tuple(dict.fromkeys(found for side in scaled for found in side.diagnostics))
    faults = [
        fault
        for letter, role, roster, side in zip("AB", ROLES, rosters, scaled, strict=True)
        if (fault := _size_fault(letter, roster, side.pieces, file.place(role, "force")))
    ]
    if faults:
        raise InputError(*warnings, *faults)
    first, second = (
        _force(letter, roster, side.pieces, tables, ruleset)
        for letter, roster, side in zip("AB", rosters, scaled, strict=True)
    )
    setup = Staging(scenario, file, tables).setup((first, second))
    a, b = (_lineup(force, side) for force, side in zip(setup.forces, scaled, strict=True))
    notes = [*_notes(setup, scenario, ruleset), *(note for side in scaled for note in side.notes)]
    return Contest(
        GAME.name,
        setup,
        (a, b),
        terms=tuple(_terms(setup)),
        ignored=(
            "TMM and Tactics values",
            *sorted({name for side in scaled for name in _ignored(side, ruleset)}),
        ),
        notes=tuple(dict.fromkeys(_without_stock(notes))),
        diagnostics=warnings,
    )


def _size_fault(
    letter: str, roster: Roster, elements: tuple[CombatElement, ...], in_scenario: Place
) -> Diagnostic | None:
    at, side = in_scenario if in_scenario.file else Place(roster.source), f"side {letter}, {roster.name},"
    if not any(arm_of(element) == GROUND for element in elements):
        remedy = "give it legal designs, typed-in cards or a typed-in `combat_element`"
        return EMPTY_SIDE(f"{side} has no Combat Element of ground troops", at, remedy)
    if len(elements) > MOST_ELEMENTS:
        message = f"{side} has {len(elements):,} Combat Elements; the most is {MOST_ELEMENTS}"
        return FORCE_TOO_LARGE(message, at, "play-test a part of it")
    return None


def _force(
    letter: str, roster: Roster, elements: tuple[CombatElement, ...], tables: Tables, ruleset: Ruleset
) -> Force:
    force = Force(
        roster.name, letter, tuple(replace(each, notes=()) for each in elements), roster.organisation
    )
    if any(arm_of(element) == DROPSHIPS for element in elements):
        return force
    per_regiment = tables.organisations[roster.organisation].elements
    return replace(
        force, lent=transports_for(elements, per_regiment, stock_element("DropShip squadron", ruleset))
    )


def _lineup(force: Force, side: Scaled[CombatElement]) -> Lineup:
    several = len({element.command for element in force.elements}) > 1
    entrants = (
        Entrant(
            f"{force.letter}{number}",
            f"{each.command} / " * (several and each.command != force.name) + each.name,
            each.pv,
        )
        for number, each in enumerate(force.elements, 1)
    )
    return Lineup(force.name, tuple(entrants), tuple(unit.name for unit in side.left_out))


def _ignored(side: Scaled[CombatElement], ruleset: Ruleset) -> Iterator[str]:
    for part in side.parts:
        yield from (code.upper() for code in part.piece.specials if code.upper() not in SPECIALS)
        for unit in part.units:
            if card := card_of(unit, ruleset):
                yield from unused_specials(card)
            if unit.pilot.abilities:
                yield "pilot abilities"
            if unit.damage or unit.pilot.hits:
                yield "saved damage (units start whole)"


def _terms(setup: Setup) -> Iterator[str]:
    invasion, world = setup.invasion, World(setup.tables, setup.invasion)
    point = {
        "P": "a jump point",
        "O": "a pirate point in the outer zone",
        "M": "a pirate point in the middle zone",
    }
    start = f"comes in from {point[invasion.jump]}" if invasion.approach else "has landed"
    weeks = counted(world.turn_limit, "week")
    yield f"The attacker {start}. The map has {len(world.geography.hexes)} hexes; play lasts up to {weeks}."
    works = [f"{fort.title} {fort.level} in {named(fort.at)}" for fort in world.forts.values()]
    works += [f"{facility.kind} in {named(facility.at)}" for facility in invasion.facilities]
    if works:
        yield f"The defender holds: {listed(works)}."
    yield f"Objective: {'take every facility, or ' * invasion.take_facilities}break the enemy's army."
    rules = {
        "in-system jumps": invasion.in_system_jumps,
        f"a transit of {invasion.transit_days} days": invasion.transit_days,
        "regimental scale": invasion.whole_commands,
        f"Formations of up to {invasion.largest_formation} regiments": invasion.largest_formation,
        counted(len(invasion.nuclear_weapons), "nuclear weapon"): invasion.nuclear_weapons,
    }
    if any(rules.values()):
        yield f"Optional rules: {listed(rule for rule, used in rules.items() if used)}."


def _notes(setup: Setup, scenario: AcsScenario, ruleset: Ruleset) -> Iterator[str]:
    yield HOUSE_VALUES
    for name in NAMES:
        if yours := [row.key for row in ruleset.table(name) if row.basis == YOURS]:
            rows = listed(yours) if len(yours) <= 5 else counted(len(yours), "row")
            yield f"your own {name} table is in use, for {rows}"
    for force in setup.forces[: 1 + scenario.swap_sides]:
        dropping = force is setup.forces[0] and any(plan.orders == "drop" for plan in force.plans)
        if force.lent and (setup.invasion.approach or dropping):
            yield f"{force.name} has no DropShips, so when it attacks it is lent unarmed ones, by house rule"
    fixed = any(
        plan.at or plan.orders or plan.hidden is not None for force in setup.forces for plan in force.plans
    )
    if scenario.swap_sides and fixed:
        yield "in games where the sides swap roles, Formations lose their written orders and starting places"


def _without_stock(notes: list[str]) -> list[str]:
    """The notes, with those of the typical Elements made into one."""
    ending = " is a house value"
    stock = list(dict.fromkeys(note.removesuffix(ending) for note in notes if note.endswith(ending)))
    rest = [note for note in notes if not note.endswith(ending)]
    return rest + [f"these typical Elements are house values: {listed(stock)}"] * bool(stock)


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    if unit.combat_element:
        return unit.combat_element.pv if arm_of(unit.combat_element) == GROUND else None
    card = card_of(unit, ruleset)
    flies = card is not None and bool(card.moves.keys() & {"a", "p", "k"})
    return card.pv_at(unit.pilot.alpha_strike_skill) if card and not flies else None


def suits(a: Roster, b: Roster) -> bool:
    def cards(roster: Roster) -> int:
        whole = sum(unit.combat_element.cards for unit in roster.units if unit.combat_element)
        return whole + sum(bool(unit.mech or unit.card) for unit in roster.units)

    return min(cards(a), cards(b)) >= SMALLEST_SUITED or all(
        any(unit.combat_element for unit in roster.units) for roster in (a, b)
    )


GAME = Game(
    name="acs",
    title="Abstract Combat System",
    points_name="PV",
    squad=36,
    squad_step=4,
    setup_type=Setup,
    scenario_model=AcsScenario,
    bots={"tactical": TacticalBot, "random": RandomBot},
    stage=stage,
    points=points,
    suits=suits,
    scale=f"{SMALLEST_SUITED} or more units a side",
    findings=findings,
    scenario_types=TYPES,
    roll_scenario=roll_scenario,
)
