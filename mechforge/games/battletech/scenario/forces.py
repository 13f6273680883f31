"""A roster as a BattleTech force: its 'Mechs, their Battle Values, and the sizes that the game takes."""

from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.forces.damage import HOUSE_RULE
from mechforge.forces.figures import base_battle_value
from mechforge.forces.scaled import LEFT_OUT, illegal_notes
from mechforge.forces.scales import mechs
from mechforge.forces.totals import battle_values, networks, skilled_bv
from mechforge.games.battletech.rules import unit as in_play
from mechforge.games.battletech.rules.from_design import prepare_design, prior_damage_of
from mechforge.games.battletech.rules.machine import Combatant, Force, Machine
from mechforge.games.battletech.rules.tables import read_tables
from mechforge.games.battletech.scenario.findings import Battery, batteries
from mechforge.playtest.contest import Entrant, Lineup
from mechforge.playtest.staging import Side, SideLimits
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit

LIMITS = SideLimits(
    most=48,
    pieces="'Mechs",
    needs="'Mech design that can fight",
    if_empty="give it at least one legal design",
)
MOST_SUITED = 6
"""The most 'Mechs a side for which `--game all` plays BattleTech."""
SUITED_SIZE = f"1 to {MOST_SUITED} 'Mech designs a side"


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    """A unit's Battle Value at its warrior's skills, or None if it is no 'Mech and so does not play."""
    value = base_battle_value(unit) if unit.mech else None
    return skilled_bv(value, unit.pilot.gunnery, unit.pilot.piloting, ruleset) if value else None


def suits(a: Roster, b: Roster) -> bool:
    designs = [sum(bool(unit.mech) for unit in roster.units) for roster in (a, b)]
    return all(0 < count <= MOST_SUITED for count in designs)


class Team(NamedTuple):
    """One side: its force for the rules, its lineup and weapons for the results, and what to say of it."""

    force: Force
    lineup: Lineup
    batteries: tuple[tuple[Battery, ...], ...]
    ignored: set[str]
    notes: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]


def team_of(side: Side, kills: list[int], ruleset: Ruleset) -> Team:
    """A side's 'Mechs, with their saved damage. `kills` are its warriors' from earlier games, in order.

    Raises InputError if it has too many, or none that can fight.
    """
    roster = side.roster
    scaled = mechs(roster)
    if faults := LIMITS.too_large(side, len(scaled.pieces)):
        raise InputError(*faults)

    network_of = {unit: number for number, network in enumerate(networks(roster), 1) for unit in network}
    machines: dict[Machine, int] = {}  # Each design is stored once, under its number.
    combatants: dict[Unit, Combatant] = {}
    weapons = []
    ignored: set[str] = set()
    left_out = list(scaled.left_out)
    warnings = list(scaled.diagnostics)
    for unit in scaled.pieces:
        assert unit.mech
        machine, unplayed = prepare_design(unit.mech, ruleset)
        place = len(combatants)
        earlier_kills = kills[place] if place < len(kills) else 0
        combatant = _combatant(unit, machine, earlier_kills, network_of.get(unit, 0))
        if fate := _fate_at_the_start(combatant, machine, ruleset):
            message = f"`{unit.name}` is left out: by its saved damage it is out of action ({fate})"
            warnings.append(LEFT_OUT(message, unit.place, "repair it in the roster"))
            left_out.append(unit)
            continue
        combatants[unit] = combatant._replace(machine=machines.setdefault(machine, len(machines)))
        weapons.append(batteries(unit.mech))
        ignored |= unplayed
        ignored |= {f"pilot ability: {ability}" for ability in unit.pilot.abilities}
    if faults := LIMITS.empty(side, len(combatants)):
        raise InputError(*warnings, *faults)

    return Team(
        force=Force(roster.name, side.letter, tuple(machines), tuple(combatants.values())),
        lineup=_lineup(side, list(combatants), left_out, ruleset),
        batteries=tuple(weapons),
        ignored=ignored,
        notes=_notes(list(combatants)),
        warnings=tuple(warnings),
    )


def _combatant(unit: Unit, machine: Machine, kills: int, network: int) -> Combatant:
    return Combatant(
        machine=0,
        name=unit.name,
        gunnery=unit.pilot.gunnery,
        piloting=unit.pilot.piloting,
        wounds=unit.pilot.hits,
        kills=kills,
        network=network,
        scars=prior_damage_of(unit.damage, machine) if unit.damage else None,
    )


def _fate_at_the_start(combatant: Combatant, machine: Machine, ruleset: Ruleset) -> str:
    """How its saved damage puts a 'Mech out of action. It is empty if the 'Mech can fight."""
    return in_play.Unit(0, 0, "", combatant, machine, read_tables(ruleset), training=False).fate


def _lineup(side: Side, fielded: list[Unit], left_out: list[Unit], ruleset: Ruleset) -> Lineup:
    values = battle_values(side.roster, ruleset)
    entrants = tuple(
        Entrant(f"{side.letter}{number}", unit.name, values[unit].total)
        for number, unit in enumerate(fielded, 1)
    )
    behind = tuple((unit,) for unit in fielded)
    return Lineup(side.roster.name, entrants, tuple(unit.name for unit in left_out), behind)


def _notes(fielded: list[Unit]) -> tuple[str, ...]:
    notes = illegal_notes(fielded)
    if any(unit.damage or unit.pilot.hits for unit in fielded):
        notes += ("'Mechs start with their saved damage and wounds; Battle Values are those of whole ones",)
    if any(unit.has_marks for unit in fielded):
        notes += (HOUSE_RULE,)
    return notes
