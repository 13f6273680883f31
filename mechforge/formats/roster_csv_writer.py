"""Writing a force as a CSV roster that reads back as the same force."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from mechforge.formats.results import csv_lines
from mechforge.formats.roster_cells import cell_of, on_one_line, survives_reading
from mechforge.formats.roster_sheet import LEVELS, NO_FORMATION, UNSIZED, formation_key, level_of_column
from mechforge.formats.roster_writer import Data, Reference, unit_entry
from mechforge.units.force import Formation, Roster, Unit

_RANK_COLUMNS = {
    "inner sphere": {1: "Lance", 2: "Company", 3: "Battalion", 4: "Regiment", 5: "Brigade"},
    "clan": {1: "Star", 2: "Binary", 3: "Cluster", 4: "Galaxy", 5: "Touman"},
    "com guard": {1: "Level II", 2: "Company", 3: "Level III", 4: "Level IV", 5: "Level V"},
}
_HEADINGS = {
    "name": "Custom name",
    "damage": "Saved damage",
    "type": "Formation type",
    "year": "Roster year",
    "faction": "Roster faction",
}


def formation_columns(roster: Roster) -> dict[Formation, str]:
    """The column that names each formation: that of its size, if it lies to the right of its parent's."""
    columns = {}

    def choose(formation: Formation, free: tuple[str, ...]) -> None:
        # Leave a column for each level within it.
        possible = free[: len(free) - formation.depth]
        wanted = [_RANK_COLUMNS[roster.organisation].get(formation.rank), *UNSIZED]
        column = next((each for each in wanted if each in possible), free[0])
        columns[formation] = column
        for child in formation.formations:
            choose(child, free[free.index(column) + 1 :] or free)

    choose(roster.top, LEVELS)
    return columns


def write_roster_csv(
    roster: Roster, reference: Reference, figures: Mapping[Unit, Data], state_levels: bool
) -> str:
    """A row for each unit. `figures` are further columns by their headings, which reading passes over.

    `state_levels` is for a force whose formations have levels that their columns would not give them.
    """
    columns = formation_columns(roster)
    names = _NameCells(roster, columns, state_levels)
    rows = []
    for formation, chain in names.chains(roster.top, {}, twin=1):
        if not formation.units and not formation.formations:
            rows.append(chain)
        of_lance = {"type": formation.type, "supports": formation.supports, "loyalty": names.shared_loyalty}
        for unit in formation.units:
            rows.append(chain | _cells(unit_entry(unit, reference) | of_lance) | figures[unit])
    agreed = {"faction": roster.faction, "year": roster.year, "limits": dict(roster.limits) or None}
    heading = _cells({"organisation": roster.organisation} | agreed | {"format": 1})

    levels = [level for level in LEVELS if level in columns.values()]
    worked_out = [key for unit in roster.units for key in figures[unit]]
    used = [key for row in rows for key in row]
    header = dict.fromkeys([*levels, "Design", "Pilot", "Gunnery", "Piloting", *worked_out, *used, *heading])
    blank = dict.fromkeys(levels, NO_FORMATION)
    return "".join(csv_lines((blank | row | heading for row in rows), list(header)))


class _NameCells:
    """Makes the cells that name formations. One also holds whatever else no column can say of it."""

    def __init__(self, roster: Roster, columns: Mapping[Formation, str], state_levels: bool) -> None:
        self.columns = columns
        self.state_levels = state_levels
        loyalty = roster.top.loyalty
        is_shared = all(formation.loyalty in ("", loyalty) for formation in roster.top.walk())
        self.shared_loyalty = loyalty if is_shared else ""

    def chains(self, formation: Formation, above: Data, twin: int) -> Iterator[tuple[Formation, Data]]:
        """Each formation, with the cells that name it and those above it."""
        chain = above | {self.columns[formation]: self.cell(formation, twin)}
        yield formation, chain
        seen: Counter[str] = Counter()
        for child in formation.formations:
            seen[formation_key(child.name)] += 1
            yield from self.chains(child, chain, twin=seen[formation_key(child.name)])

    def cell(self, formation: Formation, twin: int) -> str:
        """`twin` counts the formations of this name under one parent."""
        more: dict[str, Any] = {}
        if twin > 1:
            more["number"] = twin
        if self.state_levels and formation.level.lower() != level_of_column(self.columns[formation]).lower():
            more["level"] = formation.level
        if formation.loyalty and not self.shared_loyalty:
            more["loyalty"] = formation.loyalty
        if formation.supports and not formation.units:
            more["supports"] = formation.supports
        is_empty = not formation.units and not formation.formations
        if formation.type and is_empty:
            more["type"] = formation.type
        # Reading makes `Lance 2` of a 2 in the column for lances.
        is_a_number = re.fullmatch(r"\d+(\.0)?", formation.name)
        if more or is_empty or is_a_number or not survives_reading(formation.name):
            return on_one_line({"text": formation.name} | more)
        return formation.name


def _cells(entry: Data) -> Data:
    return {
        _HEADINGS.get(key, key.replace("_", " ").capitalize()): cell_of(value)
        for key, value in entry.items()
        if value not in (None, "")
    }
