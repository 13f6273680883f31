"""Special loads, such as Inferno missiles, and the bins that hold them."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from mechforge.rulesets.equipment import Equipment, Level, level_of
from mechforge.rulesets.table import Row


class Munition(NamedTuple):
    """A row of the munitions table.

    `names` holds every way in which people and programs write it. `mtf_suffix` joins a bin's name in an MTF
    file, and is empty for a load that MegaMek lacks. A load that `combines` may be added to another.
    """

    id: str
    name: str
    names: tuple[str, ...]
    mtf_suffix: str
    ssw_suffix: str
    applies_to: tuple[str, ...]
    combines: bool
    level: Level
    year: int
    row: Row

    def fits(self, ammunition: Equipment) -> bool:
        """Whether a bin can take this load."""
        if ammunition.munition and (not self.combines or self.id in ammunition.loads):
            return False
        flags = ammunition.flags
        return flags.get("munitions") in self.applies_to or self.id in flags.get("loads", "").split("/")

    def loaded_into(self, plain: Equipment, rack: int) -> Equipment:
        """A bin with this load in it. `rack` is the number of missiles in one of its shots."""
        row = self.row
        shots = int(plain.shots * row.number("shots_factor"))
        return replace(
            plain,
            id=f"{plain.id}+{self.id}",
            name=f"{plain.name} ({self.name})",
            munition=plain.munition or self.id,
            shots=shots,
            bv=self._battle_value(plain, missiles=rack * shots),
            cost=int(int(plain.cost) * row.number("cost_factor")),
            level=max(plain.level, self.level),
            year=max(plain.year, self.year),
            slot_names=(),  # `formats.megamek_names` works its name out.
            basis=row.basis if row.basis == "house" else plain.basis,
            caveat=row["caveat"] or plain.caveat,
        )

    def _battle_value(self, plain: Equipment, missiles: int) -> Decimal:
        """A loaded bin's value: the one listed for it, or one by its missiles, or else by the factor."""
        row = self.row
        family = f"{plain.ammo}-{plain.variant}" if plain.variant else plain.ammo
        for entry in row["bv_by_bin"].split():
            listed_family, _, value = entry.partition("=")
            if listed_family == family:
                return row.number("bv_by_bin", value)
        factor = row.number("bv_factor")
        if row["bv_per_missile"] and missiles:
            return missiles * row.number("bv_per_missile") * factor
        return Decimal(plain.bv) * factor


def munition_of(row: Row) -> Munition:
    """The special load in a table's row."""
    names = (row.key, row["name"], row["mtf_suffix"], row["ssw_suffix"], *row["aliases"].split("|"))
    return Munition(
        id=row.key,
        name=row["name"],
        names=tuple(filter(None, names)),
        mtf_suffix=row["mtf_suffix"],
        ssw_suffix=row["ssw_suffix"],
        applies_to=tuple(row["applies_to"].split()),
        combines=row.yes("combines"),
        level=level_of(row),
        year=row.whole("year"),
        row=row,
    )
