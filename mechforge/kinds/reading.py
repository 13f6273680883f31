"""From a .blk file, or a YAML file that states its `kind`, to the reader of that kind."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from mechforge.construction.check import Checked
from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.blk import read_blk
from mechforge.formats.unit_file import UnitFile, item_line
from mechforge.kinds.record import Reading
from mechforge.kinds.registry import KINDS, kind_named
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with

if TYPE_CHECKING:
    from mechforge.formats.yaml_file import YamlFile

NOT_READ = Code("kind-not-read", "The unit is of a kind that MechForge does not read, such as a spacecraft.")

# What to call the units of each `UnitType` that MegaMek writes, if no registered kind reads them.
_UNIT_TYPES = {
    "a support vehicle": ("SupportTank", "LargeSupportTank", "SupportVTOL", "FixedWingSupport"),
    "a spacecraft": ("SmallCraft", "Dropship", "Jumpship", "Warship", "SpaceStation"),
    "a building or gun emplacement": ("Building", "BuildingEntity", "GunEmplacement"),
    "a handheld weapon": ("HandheldWeapon",),
    "a 'Mech in a .blk file": ("Mech", "Mek", "BipedMech", "QuadMech"),
}
_KIND_OF_TYPE = {match_key(word): name for name, kind in KINDS.items() for word in kind.blk_types}
_WORDS_FOR_TYPE = {match_key(word): what for what, words in _UNIT_TYPES.items() for word in words}


def check_blk(text: str, file: str, reading: Reading) -> Checked:
    """The design of a .blk file, checked. Raises InputError if it is broken or is not read."""
    unit = read_blk(text, file)
    unit.require("UnitType")
    name = _KIND_OF_TYPE.get(match_key(unit.text("UnitType")))
    if name is None:
        raise _not_read(unit)
    return _checked(name, unit, reading)


def _not_read(unit: UnitFile) -> InputError:
    unit_type = unit.text("UnitType")
    name = f"{unit.text('Name')} {unit.text('Model')}".strip()
    subject = f"`{name}`" if name else "this"
    remedy = "to field it, type its figures into a roster under `card:` or `element:`"
    what = _WORDS_FOR_TYPE.get(match_key(unit_type))
    if what is None:
        what = f"of the type `{unit_type[:60]}`"
        remedy = did_you_mean(unit_type, (word for kind in KINDS.values() for word in kind.blk_types), remedy)
    message = f"{subject} is {what}, which MechForge does not read"
    return InputError(NOT_READ(message, unit.place("UnitType"), remedy))


def _checked(kind: str, unit: UnitFile, reading: Reading) -> Checked:
    read = kind_named(kind).read
    assert read, "a kind with .blk types has a reader"
    checked = read(unit, reading)
    return replace(checked, diagnostics=(*checked.diagnostics, *unit.notes)) if unit.notes else checked


def stated_kind(file: "YamlFile") -> str:
    """The registered kind that a YAML design's `kind` names. Raises InputError if there is none."""
    stated = str(file.data["kind"] or "")
    for name in KINDS:
        if match_key(name) == match_key(stated).replace("armour", "armor"):
            return name
    remedy = did_you_mean(stated, KINDS, f"write {listed(KINDS, 'or')}")
    message = f"there is no kind of unit called `{stated[:60]}`" if stated else "`kind` is empty"
    raise InputError(NOT_READ(message, file.place("kind"), remedy))


def check_yaml(file: "YamlFile", name: str, reading: Reading) -> list[Checked]:
    """The designs of a YAML file of one kind: by the kind's own reader, or else from its statistics."""
    from mechforge.formats.unit_yaml import read_unit_yaml

    kind = kind_named(name)
    if kind.read_yaml:
        return kind.read_yaml(file, reading)
    if not kind.keys:
        message = f"the kind `{name}` has no YAML form"
        raise InputError(NOT_READ(message, file.place("kind"), "use its .blk file"))
    respell = partial(_in_megameks_words, catalogue_with(reading.ruleset, kind.tables))
    return [_checked(name, read_unit_yaml(file, kind.keys, KINDS[name].blk_types[0], respell), reading)]


def _in_megameks_words(catalogue: KindCatalogue, text: str, tech: Tech) -> str:
    """An item's line as a .blk file has it. In YAML, a bare name means the chassis's own make."""
    name = item_line(text, Place()).name
    item = catalogue.find(name, tech)
    if item is None or catalogue.keeps_its_spelling(name):
        return text
    return text.replace(name, catalogue.blk_name_of(item), 1)
