"""The equipment catalogue, and the ways to find an item by the names that people and programs write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache

from mechforge.core.text import did_you_mean, match_key, suggestions
from mechforge.rulesets.equipment import Equipment, Tech, equipment_of, level_of
from mechforge.rulesets.table import Row, Table

# The ways in which a name may begin with its tech base.
_PREFIXES = (
    ("innersphere", Tech.INNER_SPHERE),
    ("is", Tech.INNER_SPHERE),
    ("clan", Tech.CLAN),
    ("cl", Tech.CLAN),
)
_CLAN_MARK = re.compile(r" ?\(clan\)")


class Catalogue:
    """Every item of equipment and ammunition, by id.

    A bin of special ammunition, such as Inferno SRMs, is an item too. It is made from the plain bin and a row
    of the munitions table when it is first asked for.
    """

    def __init__(self, equipment: Table, ammunition: Table, munitions: Table) -> None:
        self._rows = equipment.rows | ammunition.rows
        self._items = {key: equipment_of(row) for key, row in self._rows.items()}
        self._munitions = munitions
        self._special_bins: dict[str, Equipment] = {}
        self._cached_search = lru_cache(maxsize=4096)(self._search)
        self._cached_slot_search = lru_cache(maxsize=4096)(self._search_slot)
        self._by_slot_name = {name.lower(): item for item in self for name in item.slot_names}

    def __getitem__(self, item_id: str) -> Equipment:
        return self._items[item_id]

    def __iter__(self) -> Iterator[Equipment]:
        return iter(self._items.values())

    def find(self, name: str, tech: Tech) -> Equipment | None:
        """The item that a person means by a name.

        If the name states a tech base, the item is of that one. Otherwise it is of `tech`, if there is such a
        version.
        """
        return self._cached_search(name, tech)

    def _search(self, name: str, tech: Tech) -> Equipment | None:
        """Look a name up as it is, and then as a plain bin's name with a special munition's in it."""
        key = _name_key(name)
        if found := self._find_by_key(key, tech):
            return found
        for munition in self._munitions:
            for word in {_name_key(munition[column]) for column in ("id", "name", "ssw_suffix")}:
                plain = self._find_by_key(key.replace(word, "", 1), tech) if word in key else None
                if plain and (found := self._special_bin(plain, munition)):
                    return found
        return None

    def find_slot(self, name: str) -> Equipment | None:
        """The item that a slot of an MTF file names.

        A name with no tech base in it means the Inner Sphere version, even on a Clan chassis.
        """
        return self._by_slot_name.get(name.lower()) or self._cached_slot_search(name)

    def _search_slot(self, name: str) -> Equipment | None:
        """Look a slot's name up as a plain bin's with a special munition's after it, and then as any name."""
        lowered = name.lower()
        for munition in self._munitions:
            suffix = munition["mtf_suffix"].lower()
            if suffix and lowered.endswith(suffix) and lowered.count(suffix) == 1:
                plain_name = _CLAN_MARK.sub("", lowered.removesuffix(suffix)).strip()
                plain = self.find_slot(plain_name)
                if plain and (found := self._special_bin(plain, munition)):
                    return found
        return self.find(name, Tech.INNER_SPHERE)

    def find_ssw(self, name: str, tech: Tech) -> Equipment | None:
        """The item that a Solaris Skunk Werks file names. Those files mark ammunition with `@`."""
        lowered = name.lower()
        if found := self._by_ssw_name.get(lowered):
            return found
        for munition in self._munitions:
            word = munition["ssw_suffix"].lower().strip("()")
            if word in lowered:
                # An MML's bin keeps the rest of its bracket: `@ MML-7 (LRM Artemis IV Capable)`.
                rest = lowered.replace(f" ({word})", "").replace(f" {word})", ")")
                _, _, without_tech_base = rest.partition(") ")
                plain = self._by_ssw_name.get(rest) or self._by_ssw_name.get(without_tech_base)
                if plain and (found := self._special_bin(plain, munition)):
                    return found
        if "@" in name:
            return self.find(f"{name.replace('@', '')} ammo", tech)
        return self.find(name, tech)

    def name_of(self, item: Equipment, tech: Tech) -> str:
        """The shortest name that `find` reads back as this item."""
        if item.tech is None or self.find(item.name, tech) is item:
            return item.name
        return f"{item.tech.prefix} {item.name}"

    def slot_name_of(self, item: Equipment, tech: Tech) -> str:
        """The name to write for an item in an MTF file: MegaMek's commonest spelling of it.

        An item of both tech bases may have a spelling for each, and then gets the one for `tech`.
        """
        if not item.slot_names:
            return f"{item.tech.prefix} {item.name}" if item.tech else item.name
        if item.tech is None:
            other_prefixes = ("IS",) if tech == Tech.CLAN else ("CL", "Clan")
            for name in item.slot_names:
                if not name.startswith(other_prefixes):
                    return name
        return item.slot_names[0]

    def similar_items(self, name: str) -> list[Equipment]:
        """The items of which an unknown name may be a misspelling."""
        near = suggestions(name, (item.name for item in self))
        return [item for item in self if item.name in near]

    def remedy_for(self, name: str) -> str:
        """The advice for an unknown name: the nearest known names, or how to search for one."""
        names = (item.name for item in self)
        return did_you_mean(name, names, "`mechforge equipment WORD` searches the catalogue")

    def _find_by_key(self, key: str, tech: Tech) -> Equipment | None:
        """The item with this name key, which may begin with a tech base."""
        versions = self._by_name.get(key)
        if versions:
            return next((item for item in versions if item.tech in (tech, None)), versions[0])
        for prefix, stated in _PREFIXES:
            if key.startswith(prefix):
                for item in self._by_name.get(key.removeprefix(prefix), ()):
                    if item.tech in (stated, None):
                        return item
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[Equipment]]:
        """The items that each name key can mean. Those whose own name it is come first."""
        index: dict[str, list[Equipment]] = {}
        for column in ("name", "aliases", "slot_names"):
            for item in self:
                for name in self._spellings(item, column):
                    versions = index.setdefault(_name_key(name), [])
                    if item not in versions:
                        versions.append(item)
        # An ordinary bin is also found by any name of a weapon that fires it, followed by "ammo".
        for item in self:
            if item.is_ammunition and not item.variant:
                for weapon in self._weapons_by_ammo.get(item.ammo, ()):
                    for name in (weapon.name, *self._spellings(weapon, "aliases")):
                        index.setdefault(_name_key(f"{name} ammo"), []).append(item)
        return index

    @cached_property
    def _weapons_by_ammo(self) -> dict[str, list[Equipment]]:
        index: dict[str, list[Equipment]] = {}
        for item in self:
            if item.ammo and not item.is_ammunition and "mg-array" not in item.flags:
                index.setdefault(item.ammo, []).append(item)
        return index

    @cached_property
    def _by_ssw_name(self) -> dict[str, Equipment]:
        return {name.lower(): item for item in self for name in self._spellings(item, "ssw_names")}

    def _spellings(self, item: Equipment, column: str) -> list[str]:
        """The names in one cell of an item's row, where `|` separates them."""
        return [name for name in self._rows[item.id][column].split("|") if name]

    def _special_bin(self, plain: Equipment, munition: Row) -> Equipment | None:
        """A plain bin loaded with a special munition, or None if it cannot take that munition."""
        if plain.munition or plain.flags.get("munitions") not in munition["applies_to"].split():
            return None
        key = f"{plain.id}+{munition.key}"
        if key not in self._special_bins:
            mark = " (Clan)" if plain.tech == Tech.CLAN else ""
            self._special_bins[key] = replace(
                plain,
                id=key,
                name=f"{plain.name} ({munition['name']})",
                munition=munition.key,
                shots=int(plain.shots * munition.number("shots_factor")),
                bv=Decimal(plain.bv) * munition.number("bv_factor"),
                cost=int(int(plain.cost) * munition.number("cost_factor")),
                level=max(plain.level, level_of(munition)),
                slot_names=tuple(f"{name}{mark} {munition['mtf_suffix']}" for name in plain.slot_names),
            )
        return self._special_bins[key]


def _name_key(name: str) -> str:
    """A name reduced to a key that its usual spellings share, such as `Ammo (LRM-5)` and `lrm 5
    ammunition`.
    """
    key = match_key(name).replace("ammunition", "ammo").replace("autocannon", "ac").replace("armour", "armor")
    return f"{key.replace('ammo', '')}ammo" if "ammo" in key else key
