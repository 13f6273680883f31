"""The equipment catalogue, and the ways to find an item by the names that people and programs write."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from mechforge.core.text import did_you_mean, listed, suggestions
from mechforge.rulesets.equipment import Equipment, Tech, equipment_of, flags_of
from mechforge.rulesets.item_names import ShortNames, name_key, without_tech_base, without_word
from mechforge.rulesets.munitions import Munition, munition_of
from mechforge.rulesets.table import YOURS, Row, Table

# MegaMek puts this before the name of a Clan bin's load.
_CLAN_MARK = re.compile(r" ?\(clan\)", re.IGNORECASE)
_LONGEST_NAME = 300


class Catalogue:
    """Every item of equipment and ammunition, by id.

    An item is made from its row when it is first asked for, since one design needs few of them. A bin of
    special ammunition, such as Inferno SRMs, is an item too, made from the plain bin and a row of the
    munitions table. `table` gives a table by its name.
    """

    def __init__(self, table: Callable[[str], Table]) -> None:
        self._table = table
        self._rows = table("equipment").rows | table("ammunition").rows
        # A user's own rows are read at once, so that a mistake in one is reported even if it is not used.
        self._items = {key: equipment_of(row) for key, row in self._rows.items() if row.basis == YOURS}
        self.munitions = [munition_of(row) for row in table("munitions")]
        self._more_spellings = table("spellings")
        for row in self._more_spellings:
            if row.key not in self._rows:
                raise row.refusal("id", "the id of an item or a bin")
        self._special_bins: dict[tuple[str, str], Equipment] = {}
        self._cached_search = lru_cache(maxsize=4096)(self._search)
        self._cached_slot_search = lru_cache(maxsize=4096)(self._search_slot)

    def __getitem__(self, item_id: str) -> Equipment:
        if item_id not in self._items:
            self._items[item_id] = equipment_of(self._rows[item_id])
        return self._items[item_id]

    def __iter__(self) -> Iterator[Equipment]:
        return (self[item_id] for item_id in self._rows)

    def find(self, name: str, tech: Tech) -> Equipment | None:
        """The item that a person means by a name.

        If the name states a tech base, the item is of that one. Otherwise it is of `tech`, if there is such a
        version.
        """
        return self._cached_search(name, tech)

    def _search(self, name: str, tech: Tech) -> Equipment | None:
        """Look a name up as it is, and then as a plain bin's name with that of a load anywhere in it."""
        if len(name) > _LONGEST_NAME:
            return None
        key = name_key(name)
        if found := self._find_plain(key, tech):
            return found
        if _CLAN_MARK.search(name):
            return self.find(_CLAN_MARK.sub("", name), Tech.CLAN)
        return self._find_loaded(key, tech) or self._find_variant(key, tech)

    def find_slot(self, name: str) -> Equipment | None:
        """The item that a slot of an MTF file names.

        A name with no tech base in it means the Inner Sphere version, even on a Clan chassis.
        """
        return self._cached_slot_search(name)

    def _search_slot(self, name: str) -> Equipment | None:
        """Look a slot's name up as it is, then as a bin's with a munition's after it, then as any name."""
        lowered = name.lower()
        if found := self._with_slot_name(lowered):
            return found
        for munition in self.munitions:
            suffix = munition.mtf_suffix.lower()
            if suffix and lowered.endswith(suffix) and lowered.count(suffix) == 1:
                plain = self._with_slot_name(_CLAN_MARK.sub("", lowered.removesuffix(suffix)).strip())
                if plain and (found := self.special_bin(plain, munition)):
                    return found
        return self.find(name, Tech.INNER_SPHERE)

    def _with_slot_name(self, lowered: str) -> Equipment | None:
        item_id = self._ids_by_slot_name.get(lowered)
        return None if item_id is None else self[item_id]

    def find_ssw(self, name: str, tech: Tech) -> Equipment | None:
        """The item that a Solaris Skunk Werks file names. Those files mark ammunition with `@`."""
        lowered = name.lower()
        if found := self._by_ssw_name.get(lowered):
            return found
        for munition in self.munitions:
            word = munition.ssw_suffix.lower().strip("()")
            if word and word in lowered:
                # An MML's bin keeps the rest of its bracket: `@ MML-7 (LRM Artemis IV Capable)`.
                rest = lowered.replace(f" ({word})", "").replace(f" {word})", ")")
                _, _, without_tech_base = rest.partition(") ")
                plain = self._by_ssw_name.get(rest) or self._by_ssw_name.get(without_tech_base)
                if plain and (found := self.special_bin(plain, munition)):
                    return found
        if "@" in name:
            return self.find(f"{name.replace('@', '')} ammo", tech)
        return self.find(name, tech)

    def name_of(self, item: Equipment, tech: Tech) -> str:
        """The shortest name that `find` reads back as this item."""
        if item.tech is None or self.find(item.name, tech) is item:
            return item.name
        return f"{item.tech.prefix} {item.name}"

    def special_bin(self, plain: Equipment, munition: Munition) -> Equipment | None:
        """A bin loaded with a special munition, or None if it cannot take that munition."""
        if not munition.fits(plain):
            return None
        key = (plain.id, munition.id)
        if key not in self._special_bins:
            rack = max((weapon.rack for weapon in self.weapons_firing(plain)), default=0)
            self._special_bins[key] = munition.loaded_into(plain, rack)
        return self._special_bins[key]

    def weapons_firing(self, ammunition: Equipment) -> list[Equipment]:
        """The weapons, of either tech base, that a bin can feed."""
        return [self[weapon_id] for weapon_id in self._weapon_ids_by_ammo.get(ammunition.ammo, ())]

    def meanings_of(self, name: str) -> list[Equipment]:
        """Every item that a short name could mean, such as each size of launcher for `SSRM`."""
        key = name_key(name)
        wants_ammunition = key.endswith("ammo")
        key = key.removesuffix("ammo")
        items = []
        for rest, stated in [(key, None), *without_tech_base(key)]:
            for pattern in self._short_names.meanings(rest):
                named = (item for item in self if pattern.fullmatch(name_key(item.name)))
                items += [item for item in named if stated is None or item.tech in (stated, None)]
        if not wants_ammunition:
            return items
        bins = (self.find(f"{item.name} ammo", item.tech or Tech.INNER_SPHERE) for item in items)
        return [found for found in bins if found]

    def similar_items(self, name: str) -> list[Equipment]:
        """The items of which an unknown name may be a short form or a misspelling."""
        if meanings := self.meanings_of(name):
            return meanings
        near = suggestions(name, (item.name for item in self))
        return [item for item in self if item.name in near]

    def remedy_for(self, name: str) -> str:
        """The advice for an unknown name: what it could mean, or how to search for one."""
        if meanings := self.meanings_of(name):
            choices = listed(dict.fromkeys(f"`{item.name}`" for item in meanings), "or")
            return f"`{name}` could mean {choices}: write which"
        for munition, rest in self._cut_out_munition(name_key(name[:_LONGEST_NAME])):
            plain = self._find_plain(rest, Tech.INNER_SPHERE)
            if plain and plain.is_ammunition:
                search = f"`mechforge equipment {munition.id}` lists the bins that do"
                return f"{plain.name} takes no {munition.name} load; {search}"
        names = (item.name for item in self)
        return did_you_mean(name, names, "`mechforge equipment WORD` searches the catalogue")

    def _find_plain(self, key: str, tech: Tech) -> Equipment | None:
        """The item of the tables with this key, which may begin with a tech base and may be a short name."""
        readings: list[tuple[str, Tech | None]] = [(key, None), *without_tech_base(key)]
        for rest, stated in readings:
            if found := self._version(rest, stated, tech):
                return found
        for rest, stated in readings:
            for full in self._short_names.spelt_out(rest):
                if found := self._version(full, stated, tech):
                    return found
        return None

    def _version(self, key: str, stated: Tech | None, usual: Tech) -> Equipment | None:
        """Of the items with a key, that of the `stated` tech base, or else the `usual` one's, or else any."""
        wanted = (stated or usual, None)
        for item_id in self._ids_called(key):
            if self[item_id].tech in wanted:
                return self[item_id]
        first = next(self._ids_called(key), None)
        return None if stated or first is None else self[first]

    def _ids_called(self, key: str) -> Iterator[str]:
        """The ids of the items that a name key can mean. Those whose own name it is come first."""
        yield from self._ids_by_name.get(key, ())
        yield from self._ids_by_other_name.get(key, ())

    def _find_loaded(self, key: str, tech: Tech, *, only_one: bool = False) -> Equipment | None:
        """The bin whose key is a plain bin's with a munition's in it, or two munitions that combine."""
        for munition, rest in self._cut_out_munition(key):
            plain = self._find_plain(rest, tech)
            if plain is None and munition.combines and not only_one:
                plain = self._find_loaded(rest, tech, only_one=True)
            if plain and (found := self.special_bin(plain, munition)):
                return found
        return None

    def _cut_out_munition(self, key: str) -> Iterator[tuple[Munition, str]]:
        """Each munition that a key may name, with what is left of the key without it."""
        for word, munition in self._munition_words:
            for rest in without_word(key, word):
                yield munition, rest

    def _find_variant(self, key: str, tech: Tech) -> Equipment | None:
        """A bin that has a row of its own, such as a smoke round's, named as a plain bin with that word."""
        for word, bin_ids in self._variant_words.items():
            for rest in without_word(key, word):
                plain = self._find_plain(rest, tech)
                if plain and plain.is_ammunition:
                    for found in (self[bin_id] for bin_id in bin_ids):
                        if found.ammo == plain.ammo and plain.tech in (found.tech, None):
                            return found
        return None

    @cached_property
    def _munition_words(self) -> list[tuple[str, Munition]]:
        """The key of each name of a munition, longest first so that Swarm-I is not read as Swarm."""
        words = {name_key(name): munition for munition in self.munitions for name in munition.names}
        return [(word, words[word]) for word in sorted(words, key=len, reverse=True) if word]

    @cached_property
    def _variant_words(self) -> dict[str, list[str]]:
        """The ids of the bins of each kind of round, by the key of its name."""
        index: dict[str, list[str]] = {}
        for row in self._rows.values():
            if _is_bin(row) and row.cells.get("variant"):
                word = name_key(row["variant"])
                index.setdefault(word, []).append(row.key)
                if word in ("fascam", "vibrabombiv"):  # MegaMek calls these minelaying rounds Thunder.
                    index.setdefault(f"thunder{word}", []).append(row.key)
        return index

    @cached_property
    def _short_names(self) -> ShortNames:
        return ShortNames(self._table("short_names"))

    @cached_property
    def _preferred_rows(self) -> list[Row]:
        """Every row, a user's own first, so that theirs is found where two items share a name."""
        return sorted(self._rows.values(), key=lambda row: row.basis != YOURS)

    @cached_property
    def _ids_by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for row in self._preferred_rows:
            for name in _spellings(row, "name"):
                index.setdefault(name_key(name), []).append(row.key)
        return index

    @cached_property
    def _ids_by_other_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for column in ("aliases", "slot_names"):
            for row in self._preferred_rows:
                for name in _spellings(row, column):
                    index.setdefault(name_key(name), []).append(row.key)
        # An ordinary bin is also found by any name of a weapon that fires it, followed by "ammo".
        for row in self._preferred_rows:
            if _is_bin(row) and not row.cells.get("variant"):
                for weapon_id in self._weapon_ids_by_ammo.get(row["ammo"], ()):
                    weapon = self._rows[weapon_id]
                    for name in (weapon["name"] or weapon_id, *_spellings(weapon, "aliases")):
                        index.setdefault(name_key(f"{name} ammo"), []).append(row.key)
        for row in self._more_spellings:
            for name in _spellings(row, "slot_names"):
                index.setdefault(name_key(name), []).append(row.key)
        return index

    @cached_property
    def _ids_by_slot_name(self) -> dict[str, str]:
        rows = self._rows.values()
        return {name.lower(): row.key for row in rows for name in _spellings(row, "slot_names")}

    @cached_property
    def _weapon_ids_by_ammo(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for row in self._rows.values():
            if row["ammo"] and not _is_bin(row) and "mg-array" not in flags_of(row):
                index.setdefault(row["ammo"], []).append(row.key)
        return index

    @cached_property
    def _by_ssw_name(self) -> dict[str, Equipment]:
        rows = self._rows.values()
        return {name.lower(): self[row.key] for row in rows for name in _spellings(row, "ssw_names")}


def _spellings(row: Row, column: str) -> list[str]:
    """The names in one cell of an item's row, where `|` separates them."""
    return [name for name in row[column].split("|") if name]


def _is_bin(row: Row) -> bool:
    """The ammunition table has no column for the category."""
    return row.cells.get("category", "ammunition") == "ammunition"
