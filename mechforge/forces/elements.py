"""A formation's units as BattleForce 2 elements. Most make one each, and ProtoMechs make one a Point."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mechforge.convert.battleforce2_units import points_at, skill_modifier, tech_code
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.damage import damaged_points, element_marks
from mechforge.forces.figures import fielded_element
from mechforge.forces.scaled import Part
from mechforge.kinds.record import Grouping
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.force import Formation, Unit


class Fielded(NamedTuple):
    """An element, and the roster's units that make it."""

    member: FieldedElement
    units: tuple[Unit, ...]


def grouping_of(unit: Unit) -> Grouping | None:
    """How a unit joins others of its kind in one element. It is None if it is an element by itself."""
    return kind_of(unit.design).grouping if unit.design and not unit.element else None


def elements_of(formation: Formation, ruleset: Ruleset, clan: bool) -> list[Fielded]:
    """The elements of a formation and of all within it, in order. None spans two formations."""
    found = []
    for each in formation.walk():
        for units in groups_of(each.units):
            first = units[0]
            member = (
                group_element(units, ruleset) if grouping_of(first) else fielded_element(first, ruleset, clan)
            )
            if member is None:
                continue
            if marks := element_marks(units, member.element):
                member = replace(member, marks=marks)
            found.append(Fielded(member, tuple(units)))
    return found


def element_count(formation: Formation) -> int:
    """How many elements a formation makes, without working out their figures."""
    groups = (units for each in formation.walk() for units in groups_of(each.units))
    return sum(bool(units[0].design or units[0].element) for units in groups)


def groups_of(units: Sequence[Unit]) -> list[list[Unit]]:
    """The units of each element. A group fills up in roster order, and stands where its first unit does."""
    groups: list[list[Unit]] = []
    filling: dict[Grouping, list[Unit]] = {}
    for unit in units:
        grouping = grouping_of(unit)
        if grouping in filling and len(filling[grouping]) < grouping.most:
            filling[grouping].append(unit)
            continue
        groups.append([unit])
        if grouping:
            filling[grouping] = groups[-1]
    return groups


def group_name(units: Sequence[Unit]) -> str:
    """What a group is called on a record sheet: `Centaur x3, Gorgon x2`."""
    counts = Counter(unit.name for unit in units)
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items())


def group_element(units: Sequence[Unit], ruleset: Ruleset, work: Working = UNRECORDED) -> FieldedElement:
    """The one element of a group. Its skill modifier is the mean of its warriors', by house rule."""
    grouping = grouping_of(units[0])
    assert grouping
    designs = [unit.design for unit in units if unit.design]
    element = replace(grouping.element(designs, ruleset, work), name=group_name(units))
    modifiers = [skill_modifier(unit.pilot.gunnery) for unit in units]
    modifier = nearest(Fraction(sum(modifiers), len(modifiers)))
    if any(modifiers):
        work.section("Skill")
        work("Skill modifier", modifier, "the mean of {}, a tie to the worse (house)", modifiers)
    return FieldedElement(
        name=element.name,
        element=element,
        skill_modifier=modifier,
        points=points_at(element.points, modifier, ruleset, work),
        pilot=next((unit.pilot.name for unit in units if unit.pilot.name), ""),
        tech=tech_code(designs[0]),
        legal=all(unit.legal for unit in units),
        group=tuple(unit.name for unit in units),
    )


def element_working(units: Sequence[Unit], ruleset: Ruleset) -> Working:
    """The working of the element that these units make. A typed-in one has only that of its skill."""
    work = Working()
    unit = units[0]
    if grouping_of(unit):
        group_element(units, ruleset, work)
        return work
    element = unit.element
    if unit.design and not element:
        element = kind_of(unit.design).element(unit.design, ruleset, work)
    if element and (modifier := skill_modifier(unit.pilot.gunnery)):
        work.section("Skill")
        work("Skill modifier", modifier, "gunnery {} - 4, from -4 to +2", unit.pilot.gunnery)
        points_at(element.points, modifier, ruleset, work)
    return work


def elements_in(part: Part[BattleForceUnit]) -> Iterator[Fielded]:
    """Each element of a BattleForce 2 unit, with the roster's units that make it."""
    start = 0
    for member in part.piece.elements:
        end = start + len(member.unit_names)
        yield Fielded(member, part.units[start:end])
        start = end


def point_shares(formation: Formation, ruleset: Ruleset, damaged: bool = False) -> dict[Unit, float]:
    """Each unit's BattleForce 2 points, with skill, and if `damaged` after its saved damage.

    The units of a group share its points evenly.
    """
    shares: dict[Unit, float] = {}
    for member, units in elements_of(formation, ruleset, clan=False):
        points = damaged_points(member.points, units) if damaged else member.points
        shares |= dict.fromkeys(units, points if len(units) == 1 else round(points / len(units), 2))
    return shares
