"""Planetary Assault's place among the games."""

from dataclasses import replace

from mechforge.core.text import listed
from mechforge.engine.random_bot import RandomBot
from mechforge.forces.organisation import is_whole
from mechforge.forces.scales import counters
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.tables import NAMES
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    BATTLE,
    EXTRACTION,
    INVASIONS,
    LAST_STAND,
    RAID,
)
from mechforge.games.planetary_assault.scenario.between_scales import JoinedBot, JoinedSetup
from mechforge.games.planetary_assault.scenario.findings import findings
from mechforge.games.planetary_assault.scenario.lances import TABLE
from mechforge.games.planetary_assault.scenario.model import PlanetaryAssaultScenario
from mechforge.games.planetary_assault.scenario.random_scenario import roll_scenario
from mechforge.games.planetary_assault.scenario.staging import MOST_COUNTERS, Staging, regrouped
from mechforge.playtest.contest import Contest, Entrant, Game, Lineup
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.counter import Counter
from mechforge.units.force import Formation, Roster, Unit

COMPANY = 12
_AIMS = {
    ASSAULT: "Assault: the attacker must take every city and fortress, and keep a ground unit for each.",
    RAID: "Raid: the attacker must destroy a secretly chosen base, and escape.",
    EXTRACTION: "Extraction: the attacker must find the hidden target, and get a DropShip to it.",
    LAST_STAND: "Last Stand: the attacker must take the planet, if he can before the relief force lands.",
}


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: PlanetaryAssaultScenario, file: YamlFile
) -> Contest:
    staging = Staging(rosters, ruleset, scenario, file)
    setup = staging.setup()
    a, b = (
        Lineup(
            force.name,
            tuple(
                Entrant(
                    f"{force.letter}{number + 1}",
                    _label(each, number in force.relief),
                    each.points,
                )
                for number, each in enumerate(force.counters)
            ),
            tuple(left_out),
        )
        for force, left_out in zip(setup.forces, staging.left_out, strict=True)
    )
    return Contest(
        GAME.name,
        setup,
        (a, b),
        terms=_terms(setup, scenario),
        ignored=_ignored(staging),
        notes=_notes(setup, staging),
        diagnostics=tuple(dict.fromkeys(staging.warnings)),
    )


def _label(counter: Counter, relief: bool) -> str:
    """Its name, and whatever tells it from others of that name."""
    city = arms.arm_of(counter) == arms.CITY and counter.name != counter.unit_type
    marks = ["city"] * city + [counter.quality] * (counter.quality != "regular") + ["relief"] * relief
    return ", ".join([counter.name, *marks])


def _terms(setup: JoinedSetup, scenario: PlanetaryAssaultScenario) -> tuple[str, ...]:
    terms, planet = setup.terms, setup.planet
    scale = ["Large scale: a counter is a battalion."] * (scenario.options.scale == "large")
    scale += ["Ground battles are fought in BattleForce 2."] * bool(setup.detail)
    if terms.kind == BATTLE:
        ground = setup.field or "a land terrain drawn for each pair of games"
        short = [f"{force.name} is out of supply." for force in setup.forces if not force.supplied]
        return (f"One battle, in {ground}.", *short, *scale)
    where = (planet.name or "the scenario's own") if planet else "generated for each game"
    limit = terms.turn_limit or setup.tables.house.turn_limit
    condition = "" if terms.by_points or terms.kind != ASSAULT else " if it lasts so long"
    return (
        _AIMS[terms.kind],
        f"Planet: {where} ({terms.world} world). The attacker's budget is {scenario.points:,} points.",
        f"The game ends by turn {limit}. Victory points decide it{condition}.",
        *scale,
    )


def _ignored(staging: Staging) -> tuple[str, ...]:
    """A counter has four ratings, and nothing else of its 'Mechs."""
    parts = [part for side in staging.parts for part in side]
    elements = [each.element for part in parts for unit in part.piece.units for each in unit.elements]
    ignored = {name for element in elements for name in element.ignored}
    if staging.scenario.options.battles == "board":
        ignored |= {name for element in elements for name in element.specials} - {"omni"}
    units = [unit for part in parts for unit in part.units]
    ignored.update(ability for unit in units for ability in unit.pilot.abilities)
    if any(unit.damage or unit.pilot.hits for unit in units):
        ignored.add("saved damage (units start whole)")
    return tuple(sorted(ignored))


def _notes(setup: JoinedSetup, staging: Staging) -> tuple[str, ...]:
    """The many lines that say which ratings are ours are gathered into one for each basis."""
    notes, lines = [], dict[str, dict[str, None]]()
    for note in (note for side in staging.scaled for note in side.notes):
        line, _, rest = note.partition(": ")
        if " values for " in rest:
            lines.setdefault(rest.split()[0], {})[line] = None
        else:
            notes.append(note)
    notes += [f"some or all ratings are {basis} values for {listed(names)}" for basis, names in lines.items()]
    house = [
        "the cover of mountains, desert, arctic and buildings",
        "the attacker's withdrawal from a stalled battle",
    ]
    house += ["a convoy's ratings"] * (setup.terms.kind != BATTLE or _has_convoy(setup))
    house += ["the elements of generic counters and the way results come back from BattleForce 2"] * bool(
        setup.detail
    )
    if setup.terms.kind != BATTLE:
        house += [
            "the globe's size",
            "the System Diagram and its jump rolls",
            "bases and convoys made in play",
        ]
        house += [f"the limit of {setup.tables.house.turn_limit} turns"] * (not setup.terms.turn_limit)
    notes.append(f"house values: {'; '.join(house)}")
    notes += [
        f"your own {name} table is in use" for name in (*NAMES, TABLE) if staging.ruleset.table(name).overlaid
    ]
    return tuple(dict.fromkeys(notes))


def _has_convoy(setup: JoinedSetup) -> bool:
    return any(arms.arm_of(counter) == arms.CONVOY for force in setup.forces for counter in force.counters)


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    """What a company of twelve of them costs."""
    company = Formation(unit.name, units=tuple(replace(unit) for _ in range(COMPANY)), rank=1)
    made = counters(regrouped(Roster(unit.name, company)), ruleset).pieces
    return made[0].points if made and arms.arm_of(made[0]) else None


def suits(a: Roster, b: Roster) -> bool:
    sizes = [sum(COMPANY if is_whole(unit) else 1 for unit in roster.units) for roster in (a, b)]
    return all(10 <= size <= COMPANY * MOST_COUNTERS for size in sizes)


GAME = Game(
    name="planetary-assault",
    title="Planetary Assault",
    points_name="points",
    squad=3 * COMPANY,
    squad_step=COMPANY,
    setup_type=JoinedSetup,
    scenario_model=PlanetaryAssaultScenario,
    bots={"tactical": JoinedBot, "random": RandomBot},
    stage=stage,
    points=points,
    suits=suits,
    scale="a company or Binary a side, or more",
    findings=findings,
    scenario_types=(*INVASIONS, BATTLE),
    roll_scenario=roll_scenario,
)
