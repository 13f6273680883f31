"""A force as tables for people, the same in the terminal and on `build`'s page."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mechforge.app.lines import TABLES, thousands
from mechforge.core.rounding import figure
from mechforge.core.text import counted, listed
from mechforge.forces.rows import rows, rows_of
from mechforge.forces.scaled import Scaled
from mechforge.forces.totals import totals
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.force import Formation, Roster, Unit

Row = dict[str, Any]
Line = Sequence[object]


class ForceTable(NamedTuple):
    """A line's first cell is indented by two spaces for each formation that it is within."""

    headings: Sequence[str]
    lines: list[Line]
    total: str
    footnotes: list[str]


def scale_table(
    force: Scaled[Any], roster: Roster, ruleset: Ruleset, scale: str, *, hexes: bool = False
) -> ForceTable:
    found: list[Row] = rows_of(force, roster, ruleset, scale, hexes=hexes)
    found = found[: len(found) - len(force.left_out)]
    footnotes = [
        f"{row['name']}: no rule for {', '.join(row['ignored'])}" for row in found if row.get("ignored")
    ]
    footnotes += [f"Note: {note}" for note in force.notes]
    if force.left_out:
        footnotes.append(f"Left out: {listed(unit.name for unit in force.left_out)}")
    headings, lines, total = _TABLES[scale](found, force.pieces)
    return ForceTable(headings, lines, total, list(dict.fromkeys(footnotes)))


def roster_table(roster: Roster, ruleset: Ruleset) -> ForceTable:
    """Its organisation, warriors and values. The last line has the sums."""
    found = rows(roster, ruleset, "roster")
    headings = ("Unit", "Pilot", "Skills", "Role", "Tons", "Base BV", "BV", "Base PV", "PV", "Points")
    total = totals(roster, ruleset)
    sums = (total.tons, total.base_bv, total.bv, total.base_pv, total.pv, total.points)
    last = (f"Total: {counted(total.units, 'unit')}", "", "", "", *map(figure, sums))
    footnotes = [f"Organisation: {roster.organisation.title()}. Cost: {total.cost:,} C-bills."]
    if partial := sum(None in (row["bv"], row["pv"], row["points"]) for row in found):
        footnotes.append(f"The totals lack the figures left blank for {counted(partial, 'unit')}.")
    footnotes.append(
        "BV, PV and BattleForce 2 points allow for skills; the points' multiples are house values."
    )
    by_unit = dict(zip(roster.units, found, strict=True))
    return ForceTable(headings, [*_tree(roster.top, by_unit, ""), last], "", footnotes)


def _tree(formation: Formation, by_unit: dict[Unit, Row], margin: str) -> Iterator[Line]:
    yield _heading(f"{margin}{formation.name} ({f'{formation.type} {formation.level}'.strip()})", 10)
    for unit in formation.units:
        row = by_unit[unit]
        marks = "*" * unit.commander + " (damaged)" * bool(unit.damage)
        values = (thousands(row[key]) for key in ("tons", "base_bv", "bv", "base_pv", "pv", "points"))
        skills = f"{row['gunnery']}/{row['piloting']}"
        yield (f"{margin}  {_name(row)}{marks}", row["pilot"], skills, row["role"], *values)
    for child in formation.formations:
        yield from _tree(child, by_unit, f"{margin}  ")


def _name(row: Row) -> str:
    return f"{row['name']}{'' if row['legal'] else ' (ILLEGAL)'}"


def _heading(text: str, columns: int) -> Line:
    return (text, *[""] * (columns - 1))


def _cards(found: list[Row], pieces: Sequence[Any]) -> tuple[Line, list[Line], str]:
    own, line = TABLES["alpha-strike"]
    headings = ("Name", "Pilot", "Skill", "PV", *("Base PV" if word == "PV" else word for word in own))
    lines, number = [], None
    for row, card in zip(found, pieces, strict=True):
        if card.formation_number != number:
            number, kind = card.formation_number, card.formation_type
            lines.append(_heading(card.formation + f" ({kind})" * bool(kind), len(headings)))
        lines.append((f"  {_name(row)}", row["pilot"], row["skill"], row["skill_pv"], *line(row)))
    skilled, base = (sum(row[key] for row in found) for key in ("skill_pv", "pv"))
    return headings, lines, f"{counted(len(found), 'card')}, {skilled:,} PV ({base:,} at Skill 4)"


def _elements(found: list[Row], units: Sequence[BattleForceUnit]) -> tuple[Line, list[Line], str]:
    own, line = TABLES["battleforce2"]
    headings, lines, each = ("Name", "Skill", *own, "Commands"), list[Line](), iter(found)
    for unit in units:
        title = f"{unit.id} {unit.name}{'*' * bool(unit.commands)}"
        figures = (unit.weight_class, f"{unit.mp}{'J' * unit.jump}", *[""] * 4, figure(unit.points), "")
        lines.append((title, "", *figures, ", ".join(unit.subordinates)))
        for _, row in zip(unit.elements, each, strict=False):
            skill = f"{row['skill_modifier']:+}" if row["skill_modifier"] else ""
            priced = row | {"points": row["skill_points"], "mp": f"{row['mp']}{row['motive']}"}
            lines.append((f"  {_name(row)}", skill, *line(priced), ""))
    points = figure(sum(unit.points for unit in units))
    return (
        headings,
        lines,
        f"{counted(len(units), 'unit')}, {points} points with skills. * marks a command unit.",
    )


def _counters(found: list[Row], _pieces: Sequence[Any]) -> tuple[Line, list[Line], str]:
    headings = (
        "ID",
        "Name",
        "Type",
        "MP",
        "Attack",
        "Defense",
        "Toughness",
        "Transport",
        "Quality",
        "Points",
    )
    keys = (
        "id",
        "name",
        "unit_type",
        "mp",
        "attack",
        "defense",
        "toughness",
        "transport",
        "quality",
        "points",
    )
    lines: list[Line] = [(*(row[key] for key in keys), row["rated"], _strength(row)) for row in found]
    total = f"{counted(len(found), 'counter')}, {sum(row['points'] for row in found):,} points"
    return (*headings, "Rated by", "Units"), lines, total


def _combat_elements(found: list[Row], _pieces: Sequence[Any]) -> tuple[Line, list[Line], str]:
    headings = ("Name", "Type", "Size", "MP", "TMM", "Armor", "S", "M", "L", "Artillery", "Skill", "Tactics")
    keys = "name type size mp tmm armor short medium long artillery skill tactics morale tech pv"
    lines: list[Line] = [(*(row[key] for key in keys.split()), _strength(row)) for row in found]
    total = f"{counted(len(found), 'Combat Element')}, {sum(row['pv'] for row in found):,} PV"
    return (*headings, "Morale", "Tech", "PV", "Units"), lines, total


def _strength(row: Row) -> str:
    return f"{len(row['members']) or ''}{' (under strength)' * row['under_strength']}"


_TABLES: dict[str, Any] = {
    "alpha-strike": _cards,
    "battleforce2": _elements,
    "planetary-assault": _counters,
    "acs": _combat_elements,
}
