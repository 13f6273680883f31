"""A roster as a BattleForce 2 force: its units, their points, and the sizes that the game takes."""

from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.forces.chain_of_command import battleforce_units
from mechforge.forces.elements import element_count, elements_in, group_element, grouping_of
from mechforge.forces.figures import fielded_element
from mechforge.forces.scaled import LEFT_OUT, Part
from mechforge.games.battleforce2.rules.force import Posting, Wear
from mechforge.games.battleforce2.rules.unit import ABILITIES, AEROSPACE, abilities
from mechforge.playtest.contest import Entrant, Lineup
from mechforge.playtest.staging import Side, SideLimits, ignored_of_saved_state, saved_damage_notes
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.force import Roster, Unit

LIMITS = SideLimits(
    most=64,
    pieces="units",
    needs="BattleForce 2 element that can fight",
    if_empty="give it a legal design, or an `element:`",
)
SUITED = range(4, 61)
"""The elements a side for which `--game all` plays BattleForce 2."""
SUITED_SIZE = f"{SUITED[0]} to {SUITED[-1]} elements a side"


def points(unit: Unit, ruleset: Ruleset) -> float | None:
    """What a unit costs as an element, or None if it makes none. A ProtoMech costs its share of a Point."""
    if grouping := grouping_of(unit):
        return group_element([unit] * grouping.most, ruleset).points / grouping.most
    fielded = fielded_element(unit, ruleset, clan=False)
    return fielded.points if fielded else None


def suits(a: Roster, b: Roster) -> bool:
    sizes = [element_count(roster.top) for roster in (a, b)]
    return all(size in SUITED for size in sizes)


class Team(NamedTuple):
    """One side before a scenario places its units, and what the results must say of it."""

    side: Side
    postings: tuple[Posting, ...]
    lineup: Lineup
    ignored: set[str]
    notes: list[str]
    warnings: list[Diagnostic]


def team_of(side: Side, ruleset: Ruleset, aerospace: bool) -> Team:
    """A side's units. Without the `aerospace` rules, those that fly are left out.

    Raises InputError if it has too many, or none that can fight.
    """
    scaled = battleforce_units(side.roster, ruleset)
    if faults := LIMITS.too_large(side, len(scaled.parts)):
        raise InputError(*faults)

    parts = []
    left_out = [unit.name for unit in scaled.left_out]
    warnings = list(scaled.diagnostics)
    for part in scaled.parts:
        if aerospace or part.piece.elements[0].element.kind not in AEROSPACE:
            parts.append(part)
            continue
        left_out += [unit.name for unit in part.units]
        message = f"`{part.piece.name}` is left out: the aerospace rules are off"
        warnings.append(LEFT_OUT(message, part.units[0].place, "remove `aerospace: false`"))
    if faults := LIMITS.empty(side, len(parts)):
        raise InputError(*warnings, *faults)

    entrants = tuple(
        Entrant(f"{side.letter}-{part.piece.id}.{place}", member.name, member.points)
        for part in parts
        for place, member in enumerate(part.piece.elements, 1)
    )
    units = [unit for part in parts for unit in part.units]
    behind = tuple(each.units for part in parts for each in elements_in(part))
    return Team(
        side=side,
        postings=tuple(_posting(part) for part in parts),
        lineup=Lineup(side.roster.name, entrants, tuple(left_out), behind),
        ignored={name for part in parts for name in _ignored(part)},
        notes=[*scaled.notes, *saved_damage_notes(units)],
        warnings=warnings,
    )


def _posting(part: Part[BattleForceUnit]) -> Posting:
    return Posting(
        part.piece,
        wear=tuple(map(Wear.of, part.piece.elements)),
        network=next((unit.network for unit in part.units if unit.network), ""),
    )


def _ignored(part: Part[BattleForceUnit]) -> set[str]:
    """What a unit's elements and warriors have that the game has no rule for."""
    ignored: set[str] = set()
    for fielded in part.piece.elements:
        ignored.update(fielded.element.ignored)
        ignored.update(abilities(fielded.element.specials).keys() - ABILITIES)
        if fielded.element.motive in ("n", "s") and not fielded.element.afloat:
            ignored.add("infantry's movement in water")
    for unit in part.units:
        ignored.update(f"pilot ability: {ability}" for ability in unit.pilot.abilities)
    return ignored | ignored_of_saved_state(part.units)
