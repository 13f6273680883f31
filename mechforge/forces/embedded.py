"""Designs that travel within a roster's own file."""

from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.files import bundled, decode
from mechforge.core.text import file_name
from mechforge.formats.detect import FileText
from mechforge.formats.embedded_design import DAMAGED, PackedDesign, Unpacker, pack, suffix_of
from mechforge.formats.roster_blocks import EmbeddedDesign
from mechforge.library.loading import Checked, load_designs
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.force import Unit
from mechforge.units.mech import Mech

_MEGAMEKS_ARCHIVES = {"unit_files.zip", "meks.zip", "mechs.zip"}


class EmbeddedDesigns:
    """Loads the designs that one roster embeds, each only once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._unpacker = Unpacker()
        self._loaded: dict[bytes, Checked] = {}

    def load(self, embedded: EmbeddedDesign, unit: str, at: Place) -> Checked:
        """The design, with its faults put at the unit's line. Raises InputError if it is past a limit."""
        data = self._unpacker.unpack(embedded.data, unit, at)
        if data is None:
            message = f"the design embedded for `{unit}` is damaged or cut short"
            remedy = "save the list again, or delete the embedded design to use the library's of that name"
            return Checked(at.file, unit, None, (DAMAGED(message, at, remedy),))
        if data not in self._loaded:
            self._loaded[data] = self._checked(data, f"design{suffix_of(embedded.file)}")
        checked = self._loaded[data]
        found = tuple(_at_the_unit(each, unit, at) for each in checked.diagnostics)
        return Checked(at.file, checked.name or unit, checked.design, found)

    def _checked(self, data: bytes, name: str) -> Checked:
        try:
            text = decode(data, name)
        except InputError as error:
            return Checked(name, "", None, error.diagnostics)
        return load_designs(FileText(name, text), self._settings)[0]


def _at_the_unit(found: Diagnostic, unit: str, at: Place) -> Diagnostic:
    line = f", line {found.line}" if found.line else ""
    message = f"in the design embedded for `{unit}`{line}: {found.message}"
    return replace(found, message=message, file=at.file, line=at.line, column=at.column, excerpt="")


def is_embedded(unit: Unit) -> bool:
    """Whether the unit's design stood within its roster's file, as in a .mul or a Skunk Werks .force."""
    return "embedded" in unit.entry or (bool(unit.source) and unit.source == unit.place.file)


def is_in_megamek(unit: Unit) -> bool:
    """Whether MegaMek can be trusted to have this very design under its name.

    A number in the Master Unit List is not enough, since an edited copy of a published design keeps it. The
    design must also come from the bundled ones, or from one of MegaMek's own archives.
    """
    design = unit.design or unit.illegal_design
    if design is None or is_embedded(unit) or (design.identity.mul_id or 0) <= 0:
        return False
    source = Path(unit.source).absolute()
    is_bundled = source.is_relative_to(bundled("designs").absolute())
    return is_bundled or not _MEGAMEKS_ARCHIVES.isdisjoint(source.parts)


def packed_design(unit: Unit, ruleset: Ruleset, found: list[Diagnostic]) -> PackedDesign | None:
    """The unit's design, ready to embed, or None if it has none. What packing changes is added to `found`."""
    from mechforge.kinds.mech.export import mtf_file

    if (embedded := unit.entry.get("embedded")) is not None:
        return PackedDesign(embedded.get("file") or "design.mtf", embedded.get("data", ""))
    design = unit.design or unit.illegal_design
    if design is None:
        return None
    if not isinstance(design, Mech):
        return _packed_blk(design, ruleset, Place(unit.source), found)
    written = mtf_file(design, ruleset, unit.source)
    found += written.diagnostics
    return PackedDesign(f"{file_name(design.name)}.mtf", pack(written.text), written.mech)


def _packed_blk(design: BuiltDesign, ruleset: Ruleset, at: Place, found: list[Diagnostic]) -> PackedDesign:
    from mechforge.kinds.reading import check_blk
    from mechforge.kinds.record import Reading
    from mechforge.kinds.writing import design_text

    text, said = design_text(design, "blk", ruleset, at)
    found += said
    packed = PackedDesign(f"{file_name(design.name)}.blk", pack(text))
    # Saved damage is written by slot, so it must follow the order of this very text.
    reading = Reading(ruleset, rules=None, year=None, base=lambda name, place: None)
    try:
        return packed._replace(design=check_blk(text, packed.file, reading).design)
    except InputError:
        return packed
