"""The one equipment catalogue, and every spelling by which its items are found."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache

from mechforge.core.text import did_you_mean, match_key, suggestions
from mechforge.rulesets.equipment import Equipment, Tech, equipment_of, level_of
from mechforge.rulesets.table import Row, Table

_PREFIXES = (
    ("innersphere", Tech.INNER_SPHERE),
    ("is", Tech.INNER_SPHERE),
    ("clan", Tech.CLAN),
    ("cl", Tech.CLAN),
)
_CLAN_MARK = re.compile(r" ?\(clan\)")


class Catalogue:
    """Equipment and ammunition. A bin of special munitions is an item too, made when first asked for."""

    def __init__(self, equipment: Table, ammunition: Table, munitions: Table) -> None:
        self._rows = equipment.rows | ammunition.rows
        self._items = {key: equipment_of(row) for key, row in self._rows.items()}
        self._munitions = munitions
        self._loaded: dict[str, Equipment] = {}
        self._remembered = lru_cache(maxsize=4096)(self._search)
        self._remembered_slot = lru_cache(maxsize=4096)(self._search_slot)
        self._by_slot_name = {name.lower(): item for item in self for name in item.slot_names}

    def __getitem__(self, item_id: str) -> Equipment:
        return self._items[item_id]

    def __iter__(self) -> Iterator[Equipment]:
        return iter(self._items.values())

    def find(self, name: str, tech: Tech) -> Equipment | None:
        """The item that a person means: of the tech base they state, else of `tech`, else the only one."""
        return self._remembered(name, tech)

    def _search(self, name: str, tech: Tech) -> Equipment | None:
        key = _key(name)
        if found := self._find(key, tech):
            return found
        for munition in self._munitions:
            for word in {_key(munition[column]) for column in ("id", "name", "ssw_suffix")}:
                plain = self._find(key.replace(word, "", 1), tech) if word in key else None
                if plain and (found := self._load(plain, munition)):
                    return found
        return None

    def find_slot(self, name: str) -> Equipment | None:
        """The item that an MTF slot names. With no prefix it is the Inner Sphere make, on any chassis."""
        return self._by_slot_name.get(name.lower()) or self._remembered_slot(name)

    def _search_slot(self, name: str) -> Equipment | None:
        lowered = name.lower()
        for munition in self._munitions:
            suffix = munition["mtf_suffix"].lower()
            if lowered.endswith(suffix):
                plain = (
                    self.find_slot(_CLAN_MARK.sub("", lowered.removesuffix(suffix)).strip())
                    if suffix and lowered.count(suffix) == 1
                    else None
                )
                if plain and (found := self._load(plain, munition)):
                    return found
        return self.find(name, Tech.INNER_SPHERE)

    def find_ssw(self, name: str, tech: Tech) -> Equipment | None:
        """The item that Solaris Skunk Werks names."""
        lowered = name.lower()
        if found := self._by_ssw_name.get(lowered):
            return found
        for munition in self._munitions:
            word = munition["ssw_suffix"].lower().strip("()")
            if word in lowered:
                # An MML's bin keeps the rest of its bracket: `@ MML-7 (LRM Artemis IV Capable)`.
                rest = lowered.replace(f" ({word})", "").replace(f" {word})", ")")
                plain = self._by_ssw_name.get(rest) or self._by_ssw_name.get(rest.partition(") ")[2])
                if plain and (found := self._load(plain, munition)):
                    return found
        return self.find(f"{name.replace('@', '')} ammo" if "@" in name else name, tech)

    def name_of(self, item: Equipment, tech: Tech) -> str:
        """The shortest name that `find` reads back as this item."""
        if item.tech is None or self.find(item.name, tech) is item:
            return item.name
        return f"{item.tech.prefix} {item.name}"

    def slot_name_of(self, item: Equipment, tech: Tech) -> str:
        """MegaMek's commonest spelling, of the right tech base where an item has one for each."""
        other = ("IS",) if tech == Tech.CLAN else ("CL", "Clan")
        names = item.slot_names or (f"{item.tech.prefix} {item.name}" if item.tech else item.name,)
        return next((name for name in names if item.tech or not name.startswith(other)), names[0])

    def like(self, name: str) -> list[Equipment]:
        """The items that an unknown name may be a slip for."""
        near = suggestions(name, (item.name for item in self))
        return [item for item in self if item.name in near]

    def remedy_for(self, name: str) -> str:
        """The way out of an unknown name."""
        names = (item.name for item in self)
        return did_you_mean(name, names, "`mechforge equipment WORD` searches the catalogue")

    def _find(self, key: str, tech: Tech) -> Equipment | None:
        makes = self._by_name.get(key)
        if makes:
            return next((item for item in makes if item.tech in (tech, None)), makes[0])
        for prefix, stated in _PREFIXES:
            if key.startswith(prefix):
                for item in self._by_name.get(key.removeprefix(prefix), ()):
                    if item.tech in (stated, None):
                        return item
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[Equipment]]:
        """Items by their own names first, and by other spellings only where those say something new."""
        index: dict[str, list[Equipment]] = {}
        for column in ("name", "aliases", "slot_names"):
            for item in self:
                for name in filter(None, self._rows[item.id][column].split("|")):
                    makes = index.setdefault(_key(name), [])
                    if item not in makes:
                        makes.append(item)
        for item in self:
            if item.is_ammunition and not item.variant:
                for weapon in self._weapons_by_ammo.get(item.ammo, ()):
                    for name in filter(None, (weapon.name, *self._rows[weapon.id]["aliases"].split("|"))):
                        index.setdefault(_key(f"{name} ammo"), []).append(item)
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
        return {
            name.lower(): item
            for item in self
            for name in self._rows[item.id]["ssw_names"].split("|")
            if name
        }

    def _load(self, plain: Equipment, munition: Row) -> Equipment | None:
        """A bin loaded with a special munition, if it takes that one."""
        if plain.munition or plain.flags.get("munitions") not in munition["applies_to"].split():
            return None
        key = f"{plain.id}+{munition.key}"
        if key not in self._loaded:
            mark = " (Clan)" if plain.tech == Tech.CLAN else ""
            self._loaded[key] = replace(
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
        return self._loaded[key]


def _key(name: str) -> str:
    """One key for the usual ways to write a name: `Ammo (LRM-5)`, `lrm 5 ammunition`, `Autocannon/20`."""
    key = match_key(name).replace("ammunition", "ammo").replace("autocannon", "ac").replace("armour", "armor")
    return f"{key.replace('ammo', '')}ammo" if "ammo" in key else key
