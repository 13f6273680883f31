"""Finding in the library what another program's list means: its designs, faction, era and formation types."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.text import match_key
from mechforge.forces.figures import card_of
from mechforge.forces.formation_types import Profile, missing
from mechforge.forces.organisation import LARGEST_LANCE
from mechforge.formats.file_model import parse_model
from mechforge.formats.lists.formation_words import type_in
from mechforge.formats.roster_blocks import CardBlock
from mechforge.formats.roster_file import UnitEntry
from mechforge.formats.roster_listing import NOT_READ, PASSED_OVER, Clues, Listing
from mechforge.formats.yaml_file import YamlFile
from mechforge.kinds.registry import KINDS, MECH
from mechforge.library.entry import Entry
from mechforge.library.index import Library
from mechforge.library.names import chassis_names
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation

DIFFERS = Code(
    "export-differs", "Another program's list does not agree with the library's design of a unit.", "warning"
)

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


def mekbay_key(chassis: str, model: str) -> str:
    """What MekBay's links call a design, in lower case and without the two letters of its type."""
    kept = re.sub(r"[^a-z0-9_]", "", f"{chassis}_{model}".lower())
    return re.sub("_+", "_", kept).rstrip("_")


class Finder:
    """Finds the library's designs by what other programs and players call them."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def is_design(self, name: str) -> bool:
        """Whether a name is a design's. A number after a whole model is not, so `AS7-K 2` is no AS7-K2."""
        official = self._library.official and self._library.official.find(name)
        names = [entry.name for entry in self._library.called(name)] or ([official.name] if official else [])
        number = name.rpartition(" ")[2]
        if re.fullmatch(r"[\d,.]+", number):
            return any(re.search(rf"\b{re.escape(number)}\W*$", each) for each in names)
        return bool(names)

    def is_chassis(self, name: str) -> bool:
        return match_key(name) in self._chassis

    def identified(self, given: UnitEntry, clues: Clues, at: Place, found: list[Diagnostic]) -> UnitEntry:
        """The entry with the library's name for its design or, failing that, with the export's card."""
        written = given.design or f"{given.chassis} {given.model}".strip()
        if clues.mekbay_key:
            name = self._name_for_key(clues.mekbay_key)
        else:
            name = self._name_for_number(written, clues.mul_id, at, found)
        if name != written:
            given = given.model_copy(update={"design": name, "chassis": "", "model": ""})

        if designs := self._library.called(name):
            found += _differences(designs[0], clues, at, with_ours=self._library.official is None)
        elif clues.card and not given.card and not self.is_design(name):
            given = given.model_copy(update={"card": _typed_card(name, clues.card, at, found)})
        return given

    def _name_for_key(self, key: str) -> str:
        """The name of the design that has a MekBay key. For one that none has, the key's own words."""
        card_type = key[:2].upper()
        chassis, _, model = key[2:].partition("_")
        words = f"{_WORD_START.sub(' ', chassis)} {model}".strip()
        same_key = self._by_key.get(mekbay_key(key[2:], ""), [])
        # Files part some names into chassis and model differently, and older ones have other names.
        designs = [*same_key, *self._library.called(words)]
        of_its_kind = [entry for entry in designs if _may_be(entry, card_type)]
        if of_its_kind:
            return of_its_kind[0].name
        return key if designs or not words else words

    def _name_for_number(self, written: str, number: int | None, at: Place, found: list[Diagnostic]) -> str:
        """The name of the design that has a Master Unit List number, or else the name that is written."""
        if number is None:
            return written
        numbered = self._by_number.get(number, [])
        named = [] if written == str(number) else self._library.called(written)
        if agreed := [entry for entry in named if entry in numbered]:
            return agreed[0].name
        if numbered and named and named[0].mul_id:
            message = (
                f"`{written}` is taken by its name, though its number, {number}, is {numbered[0].name}'s"
            )
            found.append(DIFFERS(message, at, "correct the name if that is the one meant"))
            return written
        if numbered and not (named and named[0].name == written):
            return numbered[0].name
        if written != str(number):
            return written
        official = self._library.official and self._library.official.find("", number)
        return official.name if official else f"Master Unit List number {number}"

    @cached_property
    def _entries(self) -> list[Entry]:
        """Every design, the preferred first."""
        return [entry for shelf in self._library.shelves for entry in shelf.entries]

    @cached_property
    def _chassis(self) -> set[str]:
        every_chassis = {entry.chassis for entry in self._entries}
        return {match_key(name) for chassis in every_chassis for name in chassis_names(chassis)}

    @cached_property
    def _by_number(self) -> dict[int, list[Entry]]:
        index: dict[int, list[Entry]] = {}
        for entry in self._entries:
            if entry.mul_id:
                index.setdefault(entry.mul_id, []).append(entry)
        return index

    @cached_property
    def _by_key(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self._entries:
            # MekBay leaves a Clan 'Mech's second name off.
            names = chassis_names(entry.chassis)[:2] if KINDS[entry.kind].clan_names else [entry.chassis]
            for chassis in names:
                index.setdefault(mekbay_key(chassis, entry.model), []).append(entry)
        return index


def _may_be(entry: Entry, card_type: str) -> bool:
    """Whether a design is of the kind that has this type of card. A type that no kind has is no 'Mech."""
    if any(card_type in kind.card_types for kind in KINDS.values()):
        return card_type in KINDS[entry.kind].card_types
    return entry.kind != MECH


def _differences(design: Entry, clues: Clues, at: Place, with_ours: bool) -> list[Diagnostic]:
    """What shows that the export's unit is not quite the library's. `with_ours` compares Point Values."""
    if clues.tons and clues.tons != design.tons:
        message = f"{design.name} is {clues.tons:g} tons in the export, and {design.tons:g} in the library"
        remedy = "the library's is used; if you altered it, add your own design to the library"
        return [DIFFERS(message, at, remedy)]
    their_pv = str((clues.card or {}).get("pv") or "").removesuffix(".0")
    if with_ours and their_pv and design.pv and their_pv != str(design.pv):
        message = (
            f"{design.name} is {their_pv} PV in the export; the card of its design is used, at {design.pv}"
        )
        return [PASSED_OVER(message, at, "--official takes the Master Unit List's cards")]
    return []


def _typed_card(name: str, card: dict[str, object], at: Place, found: list[Diagnostic]) -> CardBlock | None:
    try:
        return parse_model(CardBlock, YamlFile(at.file, card))
    except InputError as error:
        message = f"the export's card for `{name}` cannot be used: {error.diagnostics[0].message}"
        found.append(NOT_READ(message, at, "export it again, or add the unit's design to the library"))
        return None


def with_setting(listing: Listing, library: Library) -> Listing:
    """The listing with the `faction` and `year` that its faction's number and its era stand for."""
    from mechforge.library.factions.eras import find_era, year_for

    setting = listing.setting
    model = listing.model
    found = list(listing.diagnostics)
    directory = library.factions.directory
    factions = directory.called(model.faction)[:1] if model.faction else []
    if setting.faction_id is not None:
        if faction := directory.with_mul_id(setting.faction_id):
            factions = [faction]
            model = model.model_copy(update={"faction": directory.name_to_write(faction)})
        else:
            message = f"the faction is not read: MechForge does not know the number {setting.faction_id}"
            remedy = "convert the force to YAML, and add its `faction:` by name"
            found.append(NOT_READ(message, setting.place, remedy))
    if setting.era and model.year is None:
        try:
            era = find_era(setting.era, library.factions.eras)
            model = model.model_copy(update={"year": year_for(era, *factions)})
        except InputError:
            message = f"the era is not read: there is none called or numbered `{setting.era}`"
            found.append(NOT_READ(message, setting.place, "convert the force to YAML, and add its `year:`"))
    return replace(listing, model=model, diagnostics=found)


def with_other_type(formation: Formation, words: str, ruleset: Ruleset, found: list[Diagnostic]) -> Formation:
    """The formation with our nearest type to the one that the words name, if it meets that type's needs.

    A finer kind, such as Light Battle, has requirements of its own, so failing ours is no fault.
    """
    nearest = type_in(words)
    is_one_lance = not formation.formations and len(formation.units) <= LARGEST_LANCE
    is_met = bool(nearest) and is_one_lance and not missing(nearest, _profiles(formation, ruleset))
    if words != formation.name:
        outcome = f"it is taken as a {nearest} formation" if is_met else "it has no type"
        if nearest and not is_met:
            outcome += f": it does not meet the requirements of a plain {nearest} formation"
        message = f"MechForge has no formation type `{words}`, so {outcome}"
        found.append(PASSED_OVER(message, formation.place))
    # A Support formation needs another to back, so a name alone does not make one.
    if is_met and (nearest != "support" or words != formation.name):
        return replace(formation, type=nearest)
    return formation


def _profiles(formation: Formation, ruleset: Ruleset) -> Sequence[Profile]:
    return [Profile.of(card) for unit in formation.units if (card := card_of(unit, ruleset))]
