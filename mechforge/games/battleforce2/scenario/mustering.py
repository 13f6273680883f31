"""A roster as one side of a BattleForce 2 game, before a scenario posts its units."""

from fractions import Fraction
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.location import Location
from mechforge.core.rounding import nearest
from mechforge.forces.chain_of_command import battleforce_units
from mechforge.forces.scaled import LEFT_OUT
from mechforge.formats.roster_blocks import BoxesMarked
from mechforge.games.battleforce2.rules.force import Posting, Wear
from mechforge.games.battleforce2.rules.unit import ABILITIES, AEROSPACE, abilities
from mechforge.playtest.contest import EMPTY_SIDE, FORCE_TOO_LARGE, Entrant, Lineup
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import Element
from mechforge.units.force import Roster, Unit

MOST_UNITS = 64


class Team(NamedTuple):
    postings: tuple[Posting, ...]
    lineup: Lineup
    clan: bool
    ignored: set[str]
    notes: list[str]
    warnings: list[Diagnostic]


def muster(letter: str, roster: Roster, ruleset: Ruleset, at: Place, aerospace: bool) -> Team:
    """Without `aerospace`, units that fly are left out."""
    scaled = battleforce_units(roster, ruleset)
    if len(scaled.parts) > MOST_UNITS:
        message = f"side {letter}, {roster.name}, has {len(scaled.parts):,} units; the most is {MOST_UNITS}"
        raise InputError(FORCE_TOO_LARGE(message, at, "play-test a part of it, or at a larger scale"))
    left_out, warnings, parts = [unit.name for unit in scaled.left_out], list(scaled.diagnostics), []
    for part in scaled.parts:
        if aerospace or part.piece.elements[0].element.kind not in AEROSPACE:
            parts.append(part)
            continue
        left_out += [unit.name for unit in part.units]
        message = f"`{part.piece.name}` is left out: the aerospace rules are off"
        warnings.append(LEFT_OUT(message, part.units[0].place, "remove `aerospace: false`"))
    if not parts:
        message = f"side {letter}, {roster.name}, has no BattleForce 2 element that can fight"
        raise InputError(*warnings, EMPTY_SIDE(message, at, "give it a legal design, or an `element:`"))

    postings = tuple(
        Posting(
            part.piece,
            wear=tuple(
                _wear(unit, each.element) for unit, each in zip(part.units, part.piece.elements, strict=True)
            ),
            network=next((unit.network for unit in part.units if unit.network), ""),
        )
        for part in parts
    )
    entrants = tuple(
        Entrant(f"{letter}-{part.piece.id}.{place}", member.name, member.points)
        for part in parts
        for place, member in enumerate(part.piece.elements, 1)
    )
    units = [unit for part in parts for unit in part.units]
    elements = [member.element for part in parts for member in part.piece.elements]
    ignored = {
        name for each in elements for name in (*each.ignored, *abilities(each.specials).keys() - ABILITIES)
    }
    ignored |= {f"pilot ability: {ability}" for unit in units for ability in unit.pilot.abilities}
    ignored |= {"warriors' wounds" for unit in units if unit.pilot.hits}
    notes = list(scaled.notes)
    if any("damage" in unit.entry and unit.damage for unit in units):
        notes.append(
            "saved damage marks boxes in proportion, by house rule; its critical hits are not carried"
        )
    lineup = Lineup(roster.name, entrants, tuple(left_out))
    return Team(postings, lineup, roster.organisation == "clan", ignored, notes, warnings)


def _wear(unit: Unit, element: Element) -> Wear:
    if marked := unit.entry.get("boxes_marked"):
        boxes = BoxesMarked.model_validate(marked)
        return Wear(boxes.armor, boxes.structure, boxes.criticals)
    if not (unit.mech and (lost := unit.damage)):
        return Wear()
    armor = Fraction(sum(lost.armor.values()) + sum(lost.rear_armor.values()), max(1, unit.mech.total_armor))
    structure = Fraction(sum(lost.structure.values()), unit.mech.total_structure)
    if lost.destroyed & {Location.HEAD, Location.CENTER_TORSO}:
        return Wear(element.armor, element.structure)
    return Wear(
        nearest(element.armor * armor), min(element.structure - 1, nearest(element.structure * structure))
    )
