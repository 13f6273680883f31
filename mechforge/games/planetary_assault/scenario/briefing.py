"""A Planetary Assault set-up in words: what is played, what is ignored, and which values are house values."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.forces.scaled import Part
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.terms import ASSAULT, BATTLE, EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.scenario.between_scales import JoinedSetup
from mechforge.games.planetary_assault.scenario.model import PlanetaryAssaultScenario
from mechforge.playtest.staging import ignored_of_saved_state, saved_damage_notes
from mechforge.units.counter import Counter

_AIMS = {
    ASSAULT: "Assault: the attacker must take every city and fortress, and keep a ground unit for each.",
    RAID: "Raid: the attacker must destroy a secretly chosen base, and escape.",
    EXTRACTION: "Extraction: the attacker must find the hidden target, and get a DropShip to it.",
    LAST_STAND: "Last Stand: the attacker must take the planet, if possible before the relief force lands.",
}


def terms(setup: JoinedSetup, scenario: PlanetaryAssaultScenario) -> Iterator[str]:
    """What is fought for and where, and at what scale."""
    if setup.terms.kind == BATTLE:
        yield f"One battle, in {setup.field or 'a land terrain drawn for each pair of games'}."
        yield from (f"{force.name} is out of supply." for force in setup.forces if not force.supplied)
    else:
        yield from _invasion_terms(setup, scenario.points)
    if scenario.options.scale == "large":
        yield "Large scale: a counter is a battalion."
    if setup.detail:
        yield "Ground battles are fought in BattleForce 2."


def _invasion_terms(setup: JoinedSetup, budget: int) -> Iterator[str]:
    agreed = setup.terms
    yield _AIMS[agreed.kind]

    planet = (setup.planet.name or "the scenario's own") if setup.planet else "generated for each game"
    yield f"Planet: {planet} ({agreed.world} world). The attacker's budget is {budget:,} points."

    limit = agreed.turn_limit or setup.tables.house.turn_limit
    condition = " if it lasts so long" if agreed.kind == ASSAULT and not agreed.by_points else ""
    yield f"The game ends by turn {limit}. Victory points decide it{condition}."


def ignored(parts: list[Part[Counter]], scenario: PlanetaryAssaultScenario) -> tuple[str, ...]:
    """What the counters leave out. A counter has four ratings, and nothing else of its 'Mechs."""
    lances = [lance for part in parts for lance in part.piece.units]
    elements = [fielded.element for lance in lances for fielded in lance.elements]
    names = {name for element in elements for name in element.ignored}
    if scenario.options.battles == "board":
        names |= {name for element in elements for name in element.specials} - {"omni"}

    units = [unit for part in parts for unit in part.units]
    names.update(ability for unit in units for ability in unit.pilot.abilities)
    return tuple(sorted(names | ignored_of_saved_state(units)))


def damage_notes(parts: list[Part[Counter]]) -> list[str]:
    """What saved damage does to these counters, which are either whole or damaged."""
    notes = saved_damage_notes([unit for part in parts for unit in part.units])
    if damaged := [part.piece.name for part in parts if part.piece.damaged]:
        notes.append(f"these counters start each battle damaged: {listed(damaged)}")
    if scratched := [
        part.piece.name for part in parts if part.piece.strength < 100 and not part.piece.damaged
    ]:
        notes.append(
            f"these have lost too little to count as damaged on the battle board: {listed(scratched)}"
        )
    return notes


def gather_rating_notes(counter_notes: list[str]) -> list[str]:
    """The notes, with those like `City: house values for ...` made into one for each basis."""
    notes = []
    names_by_basis: dict[str, dict[str, None]] = {}
    for note in counter_notes:
        name, _, rest = note.partition(": ")
        if " values for " in rest:
            basis = rest.split()[0]
            names_by_basis.setdefault(basis, {})[name] = None
        else:
            notes.append(note)
    for basis, names in names_by_basis.items():
        notes.append(f"some or all ratings are {basis} values for {listed(names)}")
    return notes


def house_values(setup: JoinedSetup) -> str:
    """The note that names each house value that this set-up uses."""
    invasion = setup.terms.kind != BATTLE
    arms_in_play = {arms.arm_of(counter) for force in setup.forces for counter in force.counters}
    values = [
        "the cover of mountains, desert, arctic and buildings",
        "the attacker's withdrawal from a stalled battle",
    ]
    if invasion or arms.CONVOY in arms_in_play:
        values.append("a convoy's ratings")
    if setup.detail:
        values.append("the elements of generic counters and the way results come back from BattleForce 2")
    if invasion:
        values += [
            "the globe's size",
            "the System Diagram and its jump rolls",
            "bases and convoys made in play",
        ]
        if not setup.terms.turn_limit:
            values.append(f"the limit of {setup.tables.house.turn_limit} turns")
    return f"house values: {'; '.join(values)}"
