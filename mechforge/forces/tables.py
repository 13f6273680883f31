"""A force as tables for people, the same in the terminal and on `build`'s page.

Each scale's `Scale` record names the function here that lays out its rows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mechforge.core.rounding import figure
from mechforge.core.text import counted
from mechforge.forces.rows import Row, roster_rows
from mechforge.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from mechforge.units.battleforce_unit import BattleForceUnit
    from mechforge.units.force import FieldedCard, Formation, Roster, Unit

Line = Sequence[object]

CARD_HEADINGS = ("Type", "Size", "Move", "TMM", "Armor", "Structure", "S/M/L", "OV", "PV", "Role", "Specials")
ELEMENT_HEADINGS = ("Class", "MP", "Armor", "Structure", "PB/M/L", "OV", "Points", "Specials")
_ROSTER_HEADINGS = ("Unit", "Pilot", "Skills", "Role", "Tons", "Base BV", "BV", "Base PV", "PV", "Points")
_ROSTER_FIGURES = ("tons", "base_bv", "bv", "base_pv", "pv", "points")
_COUNTER_HEADINGS = {
    "id": "ID",
    "name": "Name",
    "unit_type": "Type",
    "mp": "MP",
    "attack": "Attack",
    "defense": "Defense",
    "toughness": "Toughness",
    "transport": "Transport",
    "quality": "Quality",
    "points": "Points",
    "rated": "Rated by",
}
_COMBAT_ELEMENT_HEADINGS = {
    "name": "Name",
    "type": "Type",
    "size": "Size",
    "mp": "MP",
    "tmm": "TMM",
    "armor": "Armor",
    "short": "S",
    "medium": "M",
    "long": "L",
    "artillery": "Artillery",
    "skill": "Skill",
    "tactics": "Tactics",
    "morale": "Morale",
    "tech": "Tech",
    "pv": "PV",
}


class ForceTable(NamedTuple):
    """A table of a force. A line's first cell is indented two spaces for each formation that it is within."""

    headings: Sequence[str]
    lines: list[Line]
    total: str
    footnotes: Sequence[str] = ()


def marked_name(row: Row) -> str:
    """A row's name, marked if its design is illegal."""
    return str(row["name"]) if row["legal"] else f"{row['name']} (ILLEGAL)"


def _group_line(title: str, columns: int) -> Line:
    """The line that heads a formation: its title, then empty cells."""
    return (title, *[""] * (columns - 1))


def roster_table(roster: Roster, ruleset: Ruleset) -> ForceTable:
    """A force's organisation, warriors and values. The last lines have the sums, whole and damaged."""
    from mechforge.forces.damage import damage_notes
    from mechforge.forces.figures import cost_in_words
    from mechforge.forces.totals import totals

    rows = roster_rows(roster, ruleset)
    total = totals(roster, ruleset)
    lines = list(_formation_lines(roster.top, dict(zip(roster.units, rows, strict=True)), margin=""))
    sums = [figure(getattr(total, key)) for key in _ROSTER_FIGURES]
    lines.append((f"Total: {counted(total.units, 'unit')}", "", "", "", *sums))
    if any(row["state"] for row in rows):
        left = {key: sum(row[f"damaged_{key}"] or 0 for row in rows) for key in ("bv", "pv", "points")}
        left["points"] = round(2 * left["points"]) / 2  # The shares of a Point were rounded.
        sums = [figure(left[key]) if key in left else "" for key in _ROSTER_FIGURES]
        lines.append(("With its damage", "", "", "", *sums))

    footnotes = [f"Organisation: {roster.organisation.title()}. Cost: {cost_in_words(roster.units)}."]
    incomplete = sum(None in (row["bv"], row["pv"], row["points"]) for row in rows)
    if incomplete:
        footnotes.append(f"The totals lack the figures left blank for {counted(incomplete, 'unit')}.")
    footnotes.append(
        "BV, PV and BattleForce 2 points allow for skills; the points' multiples are house values."
    )
    footnotes += [f"Note: {note}" for note in damage_notes(roster.units)]
    return ForceTable(_ROSTER_HEADINGS, lines, "", footnotes)


def _formation_lines(formation: Formation, rows: dict[Unit, Row], margin: str) -> Iterator[Line]:
    kind = f"{formation.type} {formation.level}".strip()
    yield _group_line(f"{margin}{formation.name} ({kind})", len(_ROSTER_HEADINGS))
    for unit in formation.units:
        row = rows[unit]
        name = f"{margin}  {marked_name(row)}"
        if unit.commander:
            name += "*"
        if row["state"]:
            name += f" ({row['state']})"
        skills = f"{row['gunnery']}/{row['piloting']}"
        figures = ["" if row[key] is None else f"{row[key]:,}" for key in _ROSTER_FIGURES]
        for place, key in enumerate(_ROSTER_FIGURES):
            if row.get(f"damaged_{key}", row[key]) != row[key]:
                figures[place] = f"{row[f'damaged_{key}']:,} of {figures[place]}"
        yield (name, row["pilot"], skills, row["role"], *figures)
    for child in formation.formations:
        yield from _formation_lines(child, rows, f"{margin}  ")


def card_line(row: Row) -> Line:
    """An Alpha Strike card's cells, under CARD_HEADINGS."""
    figures = [row[key] for key in ("type", "size", "move", "tmm", "armor", "structure")]
    damage = "/".join(row[band] for band in ("short", "medium", "long"))
    return (*figures, damage, row["overheat"], row["pv"], row["role"], ", ".join(row["specials"]))


def card_table(rows: list[Row], cards: Sequence[FieldedCard]) -> ForceTable:
    """Alpha Strike cards, under the names of their formations."""
    own_headings = ["Base PV" if heading == "PV" else heading for heading in CARD_HEADINGS]
    headings = ("Name", "Pilot", "Skill", "PV", *own_headings)
    lines = []
    places = []
    formation_number = None
    for row, card in zip(rows, cards, strict=True):
        if card.formation_number != formation_number:
            formation_number = card.formation_number
            title = f"{card.formation} ({card.formation_type})" if card.formation_type else card.formation
            lines.append(_group_line(title, len(headings)))
        places.append(len(lines))
        lines.append((f"  {marked_name(row)}", row["pilot"], row["skill"], row["skill_pv"], *card_line(row)))
    with_skills = sum(row["skill_pv"] for row in rows)
    base = sum(row["pv"] for row in rows)
    total = f"{counted(len(rows), 'card')}, {with_skills:,} PV ({base:,} at Skill 4)"
    return _with_damage(ForceTable(headings, lines, total), rows, places, "damaged_pv", "PV")


def _with_damage(
    table: ForceTable, rows: list[Row], places: Sequence[int], key: str, unit: str
) -> ForceTable:
    """The table with a column for saved damage, and the damaged total, if any of its pieces has some.

    `places` has the number of each row's line, and `key` is that of a row's damaged value.
    """
    if not any(row["state"] for row in rows):
        return table
    cells = {place: _damage_in_words(row, key, unit) for place, row in zip(places, rows, strict=True)}
    lines: list[Line] = [(*line, cells.get(place, "")) for place, line in enumerate(table.lines)]
    left = figure(sum(row[key] for row in rows))
    total = f"{table.total}; {left} {unit} with its damage"
    return ForceTable((*table.headings, "Saved damage"), lines, total)


def _damage_in_words(row: Row, key: str, unit: str) -> str:
    """What a piece has lost, and what it is still worth: `-3 armor, mp x2; 40 PV`."""
    if row["state"] != "damaged":
        return str(row["state"])
    words = [
        f"-{row[f'{boxes}_lost']} {boxes}" for boxes in ("armor", "structure") if row.get(f"{boxes}_lost")
    ]
    hits = Counter([*row.get("criticals", ()), *row.get("motive_hits", ())])
    words += [hit if count == 1 else f"{hit} x{count}" for hit, count in hits.items()]
    if row.get("heat"):
        words.append(f"heat {row['heat']}")
    if "strength" in row:
        words.append(f"{row['strength']}% strength")
    if row.get("starts_damaged"):
        words.append("starts damaged")
    return f"{', '.join(words) or 'too slight to mark'}; {figure(row[key])} {unit}"


def element_line(row: Row) -> Line:
    """A BattleForce 2 element's cells, under ELEMENT_HEADINGS."""
    mp = f"{row['mp']}{'J' if row['jump'] else ''}{row['motive']}"
    damage = "/".join(str(row[band] or "-") for band in ("pointblank", "medium", "long"))
    boxes = (row["armor"], row["structure"])
    return (
        row["weight_class"],
        mp,
        *boxes,
        damage,
        row["overheat"],
        row["points"],
        ", ".join(row["specials"]),
    )


def element_table(rows: list[Row], units: Sequence[BattleForceUnit]) -> ForceTable:
    """BattleForce 2 units, each followed by its elements."""
    lines: list[Line] = []
    places = []
    remaining = iter(rows)
    for unit in units:
        title = f"{unit.id} {unit.name}*" if unit.commands else f"{unit.id} {unit.name}"
        mp = f"{unit.mp}J" if unit.jump else str(unit.mp)
        figures = (unit.weight_class, mp, "", "", "", "", figure(unit.points), "")
        lines.append((title, "", *figures, ", ".join(unit.subordinates)))
        for _ in unit.elements:
            row = next(remaining)
            skill = f"{row['skill_modifier']:+}" if row["skill_modifier"] else ""
            as_fielded = row | {"points": row["skill_points"], "mp": f"{row['mp']}{row['motive']}"}
            places.append(len(lines))
            lines.append((f"  {marked_name(row)}", skill, *element_line(as_fielded), ""))
    points = figure(sum(unit.points for unit in units))
    total = f"{counted(len(units), 'unit')}, {points} points with skills"
    table = ForceTable(("Name", "Skill", *ELEMENT_HEADINGS, "Commands"), lines, total)
    table = _with_damage(table, rows, places, "damaged_points", "points")
    return table._replace(total=f"{table.total}. * marks a command unit.")


def counter_table(rows: list[Row], _counters: Sequence[object]) -> ForceTable:
    """Planetary Assault counters."""
    points = sum(row["points"] for row in rows)
    table = _formation_table(rows, _COUNTER_HEADINGS, f"{counted(len(rows), 'counter')}, {points:,} points")
    return _with_damage(table, rows, range(len(rows)), "damaged_points", "points")


def combat_element_table(rows: list[Row], _elements: Sequence[object]) -> ForceTable:
    """The Abstract Combat System's Combat Elements."""
    pv = sum(row["pv"] for row in rows)
    total = f"{counted(len(rows), 'Combat Element')}, {pv:,} PV"
    table = _formation_table(rows, _COMBAT_ELEMENT_HEADINGS, total)
    return _with_damage(table, rows, range(len(rows)), "damaged_pv", "PV")


def _formation_table(rows: list[Row], headings: dict[str, str], total: str) -> ForceTable:
    """A table of pieces that each stand for a formation. The last column counts a piece's units."""
    lines: list[Line] = []
    for row in rows:
        strength = str(len(row["members"]) or "")
        if row["under_strength"]:
            strength += " (under strength)"
        lines.append((*[row[key] for key in headings], strength))
    return ForceTable((*headings.values(), "Units"), lines, total)
