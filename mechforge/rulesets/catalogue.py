"""The equipment catalogue, and the ways to find an item by the names that people and programs write."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from mechforge.core.text import did_you_mean, listed, suggestions
from mechforge.rulesets.equipment import Equipment, Tech, equipment_of
from mechforge.rulesets.item_names import ShortNames, name_key, without_tech_base, without_word
from mechforge.rulesets.munitions import Munition, munition_of
from mechforge.rulesets.table import YOURS, Table

# MegaMek puts this before the name of a Clan bin's load.
_CLAN_MARK = re.compile(r" ?\(clan\)", re.IGNORECASE)
_LONGEST_NAME = 300


class Catalogue:
    """Every item of equipment and ammunition, by id.

    A bin of special ammunition, such as Inferno SRMs, is an item too. It is made from the plain bin and a row
    of the munitions table when it is first asked for. `table` gives a table by its name; those of rarer
    spellings are read only when a name needs them.
    """

    def __init__(self, table: Callable[[str], Table]) -> None:
        self._table = table
        self._rows = table("equipment").rows | table("ammunition").rows
        self._items = {key: equipment_of(row) for key, row in self._rows.items()}
        self.munitions = [munition_of(row) for row in table("munitions")]
        self._special_bins: dict[tuple[str, str], Equipment] = {}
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
        return self._by_slot_name.get(name.lower()) or self._cached_slot_search(name)

    def _search_slot(self, name: str) -> Equipment | None:
        """Look a slot's name up as a plain bin's with a special munition's after it, and then as any name."""
        lowered = name.lower()
        for munition in self.munitions:
            suffix = munition.mtf_suffix.lower()
            if suffix and lowered.endswith(suffix) and lowered.count(suffix) == 1:
                plain = self._by_slot_name.get(_CLAN_MARK.sub("", lowered.removesuffix(suffix)).strip())
                if plain and (found := self.special_bin(plain, munition)):
                    return found
        return self.find(name, Tech.INNER_SPHERE)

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
        return self._weapons_by_ammo.get(ammunition.ammo, [])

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
            if found := _version(self._by_name.get(rest), stated, tech):
                return found
        for rest, stated in readings:
            for full in self._short_names.spelt_out(rest):
                if found := _version(self._by_name.get(full), stated, tech):
                    return found
        return None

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
        for word, bins in self._variant_words.items():
            for rest in without_word(key, word):
                plain = self._find_plain(rest, tech)
                if plain and plain.is_ammunition:
                    for found in bins:
                        if found.ammo == plain.ammo and plain.tech in (found.tech, None):
                            return found
        return None

    @cached_property
    def _munition_words(self) -> list[tuple[str, Munition]]:
        """The key of each name of a munition, longest first so that Swarm-I is not read as Swarm."""
        words = {name_key(name): munition for munition in self.munitions for name in munition.names}
        return [(word, words[word]) for word in sorted(words, key=len, reverse=True) if word]

    @cached_property
    def _variant_words(self) -> dict[str, list[Equipment]]:
        """The bins of each kind of round, by the key of its name."""
        index: dict[str, list[Equipment]] = {}
        for item in self:
            if item.variant:
                word = name_key(item.variant)
                index.setdefault(word, []).append(item)
                if word in ("fascam", "vibrabombiv"):  # MegaMek calls these minelaying rounds Thunder.
                    index.setdefault(f"thunder{word}", []).append(item)
        return index

    @cached_property
    def _short_names(self) -> ShortNames:
        return ShortNames(self._table("short_names"))

    @cached_property
    def _by_name(self) -> dict[str, list[Equipment]]:
        """The items that each name key can mean.

        Those whose own name it is come first, and among equals a user's own item.
        """
        index: dict[str, list[Equipment]] = {}
        items = sorted(self, key=lambda item: item.basis != YOURS)
        for column in ("name", "aliases", "slot_names"):
            for item in items:
                for name in self._spellings(item, column):
                    index.setdefault(name_key(name), []).append(item)
        # An ordinary bin is also found by any name of a weapon that fires it, followed by "ammo".
        for item in items:
            if item.is_ammunition and not item.variant:
                for weapon in self.weapons_firing(item):
                    for name in (weapon.name, *self._spellings(weapon, "aliases")):
                        index.setdefault(name_key(f"{name} ammo"), []).append(item)
        for row in self._table("spellings"):
            if row.key not in self._items:
                raise row.refusal("id", "the id of an item or a bin")
            for name in filter(None, row["slot_names"].split("|")):
                index.setdefault(name_key(name), []).append(self[row.key])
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


def _version(versions: list[Equipment] | None, stated: Tech | None, usual: Tech) -> Equipment | None:
    """Of the items with one name, that of the `stated` tech base, or else the `usual` one's, or else any."""
    if not versions:
        return None
    for item in versions:
        if item.tech in (stated or usual, None):
            return item
    return None if stated else versions[0]
