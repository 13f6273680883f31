"""A force as rows: the objects of `--format json`, and the lines of `--format csv`.

Each scale's `Scale` record names the function here that gives the rows of one of its parts.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.working import Working
from mechforge.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from mechforge.forces.scaled import Part
    from mechforge.units.battleforce_unit import BattleForceUnit
    from mechforge.units.combat_element import CombatElement
    from mechforge.units.counter import Counter
    from mechforge.units.force import FieldedCard, Roster, Unit
    from mechforge.units.marks import CardMarks, ElementMarks

Row = dict[str, Any]


class PartRow(NamedTuple):
    """One row of a part. `units` are the roster's units behind it, if it is of one card or element."""

    row: Row
    units: tuple[Unit, ...] = ()


def force_columns(figures: str) -> tuple[str, ...]:
    """The columns of a force's rows, given the names of its figures with spaces between them."""
    return ("source", "name", *figures.split(), "legal", "diagnostics")


ROSTER_COLUMNS = force_columns(
    "formation pilot gunnery piloting skill tons role base_bv bv base_pv pv points cost"
    " state damaged_bv damaged_pv damaged_points"
)


def unit_row(unit: Unit, roster: Roster, more: Iterable[Diagnostic] = ()) -> Row:
    """What every row says of its unit. `more` are findings beside the unit's own."""
    return {
        "source": unit.source or roster.source,
        "name": unit.name,
        "pilot": unit.pilot.name,
        "legal": unit.legal,
        "diagnostics": [found.as_json() for found in (*unit.diagnostics, *more)],
    }


def with_own_findings(rows: list[Row], findings: Iterable[Diagnostic]) -> list[Row]:
    """A force's rows, with each of its findings that is about no one row added to the first."""
    if not rows:
        return rows
    in_rows = {tuple(found.values()) for row in rows for found in row["diagnostics"]}
    own = [found.as_json() for found in dict.fromkeys(findings)]
    own = [found for found in own if tuple(found.values()) not in in_rows]
    first, *rest = rows
    return [first | {"diagnostics": [*first["diagnostics"], *own]}, *rest]


def card_rows(part: Part[FieldedCard], roster: Roster, hexes: bool) -> Iterator[PartRow]:
    """The row of an Alpha Strike card."""
    from mechforge.forces.damage import card_marks, damaged_value, state_of

    fielded = part.piece
    marks = card_marks(fielded.unit, fielded.card)
    in_force = {
        "formation": fielded.formation,
        "formation_type": fielded.formation_type,
        "skill": fielded.skill,
        "skill_pv": fielded.pv,
        "state": state_of(fielded.unit),
        **_marks_row(marks),
        "motive_hits": list(marks.motive),
        "damaged_pv": damaged_value(fielded.pv, fielded.unit),
    }
    row = unit_row(fielded.unit, roster) | fielded.card.as_json(hexes=hexes) | in_force
    yield PartRow(row, (fielded.unit,))


def _marks_row(marks: CardMarks | ElementMarks) -> Row:
    return {
        "armor_lost": marks.armor,
        "structure_lost": marks.structure,
        "criticals": list(marks.criticals),
        "heat": marks.heat,
    }


def _state(destroyed: bool, units: Iterable[Unit]) -> str:
    """The state of a piece that several units may make."""
    from mechforge.forces.damage import is_damaged

    if destroyed:
        return "destroyed"
    return "damaged" if any(map(is_damaged, units)) else ""


def element_rows(part: Part[BattleForceUnit], roster: Roster, _hexes: bool) -> Iterator[PartRow]:
    """A row for each element of a BattleForce 2 unit."""
    from mechforge.forces.damage import damaged_points
    from mechforge.forces.elements import elements_in

    whole = part.piece
    for member, units in elements_in(part):
        in_force = {
            "unit": whole.name,
            "unit_id": whole.id,
            "unit_class": whole.weight_class,
            "unit_mp": whole.mp,
            "unit_jump": whole.jump,
            "commands": whole.commands,
            "superior": whole.superior,
            "subordinates": list(whole.subordinates),
            "under_strength": whole.under_strength,
            "skill_modifier": member.skill_modifier,
            "skill_points": member.points,
            "state": _state(member.marks.destroyed, units),
            **_marks_row(member.marks),
            "damaged_points": damaged_points(member.points, units),
        }
        first, *others = units
        findings = (found for unit in others for found in unit.diagnostics if found not in first.diagnostics)
        row = unit_row(first, roster, [*dict.fromkeys(findings), *part.diagnostics])
        row |= {"name": member.name, "pilot": member.pilot, "legal": member.legal}
        yield PartRow(row | member.element.as_json() | in_force, units)


def counter_rows(part: Part[Counter], roster: Roster, _hexes: bool) -> Iterator[PartRow]:
    """The one row of a Planetary Assault counter."""
    counter = part.piece
    damage = {
        "strength": counter.strength,
        "starts_damaged": counter.damaged,
        "damaged_points": counter.damaged_points,
    }
    yield PartRow(_formation_row(part, roster) | damage)


def combat_element_rows(part: Part[CombatElement], roster: Roster, _hexes: bool) -> Iterator[PartRow]:
    """The one row of a Combat Element."""
    damage = {"armor_lost": part.piece.armor_lost, "damaged_pv": part.piece.damaged_pv}
    yield PartRow(_formation_row(part, roster) | damage)


def _formation_row(part: Part[Counter] | Part[CombatElement], roster: Roster) -> Row:
    """What the rows of counters and Combat Elements share. It has the findings of all their units."""
    found = list(part.diagnostics)
    for unit in part.units:
        found += unit.diagnostics
    about: Row = {
        "source": roster.source,
        "name": part.piece.name,
        "legal": all(unit.legal for unit in part.units),
        "diagnostics": [each.as_json() for each in dict.fromkeys(found)],
        "state": _state(part.piece.destroyed, part.units),
    }
    return about | part.piece.as_json()


def roster_rows(
    roster: Roster, ruleset: Ruleset, workings: Mapping[Unit, Working] | None = None
) -> list[Row]:
    """A row for each unit, with its warrior and its value in each game.

    `workings`, if given, has one for every unit, and receives the working of its Battle Value.
    """
    from mechforge.forces.elements import point_shares
    from mechforge.forces.figures import cost_of
    from mechforge.forces.totals import battle_values

    values = battle_values(roster, ruleset, workings)
    points = point_shares(roster.top, ruleset)
    points_left = point_shares(roster.top, ruleset, damaged=True)
    rows = []
    for formation in roster.top.walk():
        for unit in formation.units:
            row = unit_row(unit, roster) | _warrior_and_card(unit, ruleset)
            row |= {"formation": formation.name, "points": points.get(unit)}
            row["damaged_points"] = points_left.get(unit)
            if value := values.get(unit):
                row |= {"base_bv": value.base, "bv": value.total}
            if unit.design:
                row |= {"tons": unit.design.tons, "cost": cost_of(unit) or None}
            row |= _damaged_values(unit, row)
            row = {column: row.get(column) for column in ROSTER_COLUMNS}
            if workings:
                row["working"] = workings[unit].as_json()
            rows.append(row)
    return rows


def _damaged_values(unit: Unit, whole: Row) -> Row:
    """A unit's state, and what its saved damage leaves of its Battle Value and Point Value."""
    from mechforge.forces.damage import damaged_value, state_of

    row: Row = {"state": state_of(unit)}
    for key in ("bv", "pv"):
        if whole.get(key) is not None:
            row[f"damaged_{key}"] = damaged_value(whole[key], unit)
    return row


def _warrior_and_card(unit: Unit, ruleset: Ruleset) -> Row:
    from mechforge.forces.figures import card_of

    pilot = unit.pilot
    row: Row = {"gunnery": pilot.gunnery, "piloting": pilot.piloting, "skill": pilot.alpha_strike_skill}
    if card := card_of(unit, ruleset):
        row |= {"role": card.role, "base_pv": card.pv, "pv": card.pv_at(pilot.alpha_strike_skill)}
    return row
