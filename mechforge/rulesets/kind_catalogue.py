"""The catalogue as a kind of unit other than 'Mechs sees it: with that kind's own tables joined to it.

The table that an item stands in says what can mount it. Such a table has any of the columns of
`equipment.csv` and `ammunition.csv`, with MegaMek's spellings under `slot_names`, and any columns of its own.
A bin has the category `ammunition`. A row whose id is already in the catalogue changes that item for this
kind alone: its filled cells replace the item's, and its flags and spellings are added.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from mechforge.core.text import match_key
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row, Table

# The columns whose cells add to the catalogue's, with what separates their parts.
_ADDED_TO = {"flags": " ", "aliases": "|", "slot_names": "|"}


def catalogue_with(ruleset: Ruleset, tables: tuple[str, ...]) -> "KindCatalogue":
    """The catalogue with these tables joined to it. Where two give one name, the earlier has it."""
    return ruleset.parsed(KindCatalogue, tables)


class KindCatalogue(Catalogue):
    """Every item that one kind of unit can name. Of two items with one name, it finds the kind's own."""

    def __init__(self, ruleset: Ruleset, tables: tuple[str, ...]) -> None:
        equipment = ruleset.table("equipment")
        ammunition = ruleset.table("ammunition")
        own = [ruleset.table(name) for name in tables]
        self._common_ids = {*equipment.rows, *ammunition.rows}
        self._own_rows = _joined_rows(own, equipment, ammunition)
        bins = {key: row for key, row in self._own_rows.items() if "shots" in row.cells}
        others = {key: row for key, row in self._own_rows.items() if key not in bins}
        joined = {"equipment": _led_by(others, equipment), "ammunition": _led_by(bins, ammunition)}
        super().__init__(lambda name: joined[name] if name in joined else ruleset.table(name))

    @property
    def own_items(self) -> list[Equipment]:
        """The items that the kind's tables add, and that no 'Mech can mount."""
        return [self[key] for key in self._own_rows if key not in self._common_ids]

    def row_of(self, item: Equipment) -> Row | None:
        """An item's row in the kind's tables, with their own columns. None if it has none there."""
        return self._own_rows.get(item.id.partition("+")[0])

    def find_slot(self, name: str) -> Equipment | None:
        """The item that a line of a .blk file names."""
        return self._by_own_spelling.get(match_key(name)) or super().find_slot(name)

    def blk_name_of(self, item: Equipment) -> str:
        """A name that `find_slot` reads back as this item, which is MegaMek's if we know one."""
        names = (*item.slot_names, self.name_of(item, Tech.INNER_SPHERE))
        return next((name for name in names if self.find_slot(name) is item), names[0])

    def keeps_its_spelling(self, name: str) -> bool:
        """Whether this is one of several items of MegaMek's that share a row, so no other name will do."""
        item = self._by_own_spelling.get(match_key(name))
        return item is not None and "as-written" in item.flags

    @cached_property
    def _by_own_spelling(self) -> dict[str, Equipment]:
        index: dict[str, Equipment] = {}
        for key in self._own_rows:
            for name in self[key].slot_names:
                index.setdefault(match_key(name), self[key])
        return index


def _joined_rows(tables: Sequence[Table], equipment: Table, ammunition: Table) -> dict[str, Row]:
    """The rows of a kind's tables, each filled out with the columns of the table that it joins."""
    rows: dict[str, Row] = {}
    for table in tables:
        for row in table:
            known = rows.get(row.key) or equipment.rows.get(row.key) or ammunition.rows.get(row.key)
            is_bin = "shots" in known.cells if known else row.cells.get("category") == "ammunition"
            cells = dict.fromkeys((*(ammunition if is_bin else equipment).columns, *table.columns), "")
            cells |= known.cells if known else {}
            for column, cell in row.cells.items():
                if cell and cells[column] and column in _ADDED_TO:
                    cells[column] += _ADDED_TO[column] + cell
                elif cell:
                    cells[column] = cell
            # The catalogue tells a bin by its having the column `shots`.
            if is_bin:
                cells["category"] = "ammunition"
            else:
                cells.pop("shots", None)
                cells["category"] = cells["category"] or "equipment"
            rows[row.key] = replace(row, cells=cells)
    return rows


def _led_by(rows: dict[str, Row], table: Table) -> Table:
    """A table with these rows before its own, and in place of any with their keys."""
    return replace(table, rows=rows | {key: row for key, row in table.rows.items() if key not in rows})
