"""The scales to which a force converts. A scale is registered by its one `Scale` record in SCALES."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import listed
from mechforge.core.working import Working
from mechforge.forces import rows, tables
from mechforge.forces.rows import PartRow, Row, force_columns
from mechforge.forces.tables import ForceTable, Line
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from mechforge.forces.scaled import Part, Scaled
    from mechforge.units.built import BuiltDesign
    from mechforge.units.force import Roster, Unit

COUNTER_RATINGS = ("class", "stats")
"""Planetary Assault counters are rated by weight class, as in the book, or by their 'Mechs' own figures."""


class ScaleOptions(NamedTuple):
    """What a player may choose when converting. Each is the `mechforge convert` flag of the same name."""

    explain: bool = False
    hexes: bool = False
    by: str = "class"
    large_scale: bool = False


class DesignScale(NamedTuple):
    """How a design converts by itself, at a scale where one unit is one piece.

    `convert` gives the values of `figures`; its last argument says whether distances are in hexes. `line`
    gives a row's cells under `headings`.
    """

    figures: str
    convert: Callable[[BuiltDesign, Ruleset, Working, bool], Row]
    headings: Sequence[str]
    line: Callable[[Row], Line]


class Scale(NamedTuple):
    """One game's way of fielding a force."""

    name: str
    """As it is typed after `--to`."""
    title: str
    columns: tuple[str, ...]
    """The keys of a force's rows, in order."""
    convert: Callable[[Roster, Ruleset, ScaleOptions], Scaled[Any]]
    part_rows: Callable[[Part[Any], Roster, bool], Iterable[PartRow]]
    table: Callable[[list[Row], Sequence[Any]], ForceTable]
    """Lays out the rows of the pieces, given also the pieces themselves."""
    unit_working: Callable[[Sequence[Unit], Ruleset], Working] | None = None
    """Explains one card or element, given the roster's units that make it."""
    designs: DesignScale | None = None
    """None where a piece is a whole formation."""
    has_counters: bool = False
    """Whether the options `by` and `large_scale` apply."""

    def failure_row(self, source: str, diagnostics: Iterable[Diagnostic]) -> Row:
        """The row of a roster that could not be read."""
        found = [each.as_json() for each in diagnostics]
        return dict.fromkeys(self.columns) | {"source": source, "diagnostics": found}


# Each conversion is imported when it runs, so that a command that only lists the scales starts quickly.


def _card(design: BuiltDesign, ruleset: Ruleset, work: Working, hexes: bool) -> Row:
    return kind_of(design).card(design, ruleset, work).as_json(hexes=hexes)


def _cards(roster: Roster, ruleset: Ruleset, _options: ScaleOptions) -> Scaled[Any]:
    from mechforge.forces.scales import cards

    return cards(roster, ruleset)


def _card_working(units: Sequence[Unit], ruleset: Ruleset) -> Working:
    from mechforge.forces.figures import card_working

    return card_working(units[0], ruleset)


def _element(design: BuiltDesign, ruleset: Ruleset, work: Working, _hexes: bool) -> Row:
    return kind_of(design).element(design, ruleset, work).as_json()


def _battleforce_units(roster: Roster, ruleset: Ruleset, options: ScaleOptions) -> Scaled[Any]:
    from mechforge.forces.scales import battleforce_units

    return battleforce_units(roster, ruleset, options.explain)


def _element_working(units: Sequence[Unit], ruleset: Ruleset) -> Working:
    from mechforge.forces.elements import element_working

    return element_working(units, ruleset)


def _counters(roster: Roster, ruleset: Ruleset, options: ScaleOptions) -> Scaled[Any]:
    from mechforge.forces.scales import counters

    return counters(roster, ruleset, by=options.by, large=options.large_scale, explain=options.explain)


def _combat_elements(roster: Roster, ruleset: Ruleset, options: ScaleOptions) -> Scaled[Any]:
    from mechforge.forces.scales import combat_elements

    return combat_elements(roster, ruleset, options.explain)


_RECORDS = (
    Scale(
        name="alpha-strike",
        title="Alpha Strike",
        columns=force_columns(
            "formation formation_type pilot skill type size move tmm armor structure short medium long"
            " overheat specials pv skill_pv role ignored notes extreme threshold"
            " state armor_lost structure_lost criticals motive_hits heat damaged_pv"
        ),
        convert=_cards,
        part_rows=rows.card_rows,
        table=tables.card_table,
        unit_working=_card_working,
        designs=DesignScale(
            figures="type size move tmm armor structure short medium long overheat specials pv role"
            " ignored notes extreme threshold",
            convert=_card,
            headings=tables.CARD_HEADINGS,
            line=tables.card_line,
        ),
    ),
    Scale(
        name="battleforce2",
        title="BattleForce 2",
        columns=force_columns(
            "unit unit_id unit_class unit_mp unit_jump commands superior subordinates under_strength pilot"
            " skill_modifier kind mp jump motive armor structure pointblank medium long overheat"
            " weight_class specials points skill_points ignored notes"
            " state armor_lost structure_lost criticals heat damaged_points"
        ),
        convert=_battleforce_units,
        part_rows=rows.element_rows,
        table=tables.element_table,
        unit_working=_element_working,
        designs=DesignScale(
            figures="kind mp jump motive armor structure pointblank medium long overheat weight_class"
            " specials points ignored notes",
            convert=_element,
            headings=tables.ELEMENT_HEADINGS,
            line=tables.element_line,
        ),
    ),
    Scale(
        name="planetary-assault",
        title="Planetary Assault",
        columns=force_columns(
            "counter id unit_type mp attack defense toughness transport spaces ranged tech quality points"
            " rated under_strength members notes state strength starts_damaged damaged_points"
        ),
        convert=_counters,
        part_rows=rows.counter_rows,
        table=tables.counter_table,
        has_counters=True,
    ),
    Scale(
        name="acs",
        title="Abstract Combat System",
        columns=force_columns(
            "command type size mp tmm armor short medium long artillery skill experience tactics morale pv"
            " tech loyalty under_strength members notes state armor_lost damaged_pv"
        ),
        convert=_combat_elements,
        part_rows=rows.combat_element_rows,
        table=tables.combat_element_table,
    ),
)
SCALES = {scale.name: scale for scale in _RECORDS}
"""Every scale by its name, from the most detailed to the least."""

USUAL_OPTIONS = ScaleOptions()


class ForceAtScale:
    """A roster converted to one scale, as rows, as a table for people, and with its working."""

    def __init__(
        self, roster: Roster, ruleset: Ruleset, scale: Scale, options: ScaleOptions = USUAL_OPTIONS
    ) -> None:
        self.roster = roster
        self.ruleset = ruleset
        self.scale = scale
        self.options = options
        self.scaled = scale.convert(roster, ruleset, options)

    def rows(self) -> list[Row]:
        """A row for each card, element, counter or Combat Element.

        Then comes a row with no figures for each unit that is left out. With the option `explain`, each
        row has its `working`.
        """
        found = []
        for part in self.scaled.parts:
            for row, units in self.scale.part_rows(part, self.roster, self.options.hexes):
                workings = [part.working]
                if self.options.explain and units and self.scale.unit_working:
                    workings.insert(0, self.scale.unit_working(units, self.ruleset))
                found.append(self._in_columns(row, workings))
        for unit, reason in self.scaled.reasons.items():
            found.append(self._in_columns(rows.unit_row(unit, self.roster, [reason]), []))
        return found

    def _in_columns(self, row: Row, workings: list[Working]) -> Row:
        ordered = {column: row.get(column) for column in self.scale.columns}
        if self.options.explain:
            ordered["working"] = [step for work in workings for step in work.as_json()]
        return ordered

    def table(self) -> ForceTable:
        """The pieces, with footnotes on what the conversion ignored or left out."""
        from mechforge.forces.damage import damage_notes

        found = []
        for part in self.scaled.parts:
            found += [each.row for each in self.scale.part_rows(part, self.roster, self.options.hexes)]
        footnotes = []
        for row in found:
            if row.get("ignored"):
                footnotes.append(f"{row['name']}: no rule for {', '.join(row['ignored'])}")
        notes = [*self.scaled.notes, *damage_notes(self.roster.units)]
        footnotes += [f"Note: {note}" for note in notes]
        if self.scaled.left_out:
            footnotes.append(f"Left out: {listed(unit.name for unit in self.scaled.left_out)}")
        table = self.scale.table(found, self.scaled.pieces)
        return table._replace(footnotes=list(dict.fromkeys(footnotes)))

    def workings(self) -> Iterator[tuple[str, Working]]:
        """Each working under its title. A design that serves twice with one skill is explained once."""
        seen = set()
        for part in self.scaled.parts:
            for row, units in self.scale.part_rows(part, self.roster, self.options.hexes):
                key = tuple((unit.name, unit.design, unit.pilot.gunnery, unit.pilot.skill) for unit in units)
                if self.scale.unit_working is None or key in seen:
                    continue
                work = self.scale.unit_working(units, self.ruleset)
                if work.steps:
                    seen.add(key)
                    yield row["name"], work
            if part.working.steps:
                yield part.piece.name, part.working
