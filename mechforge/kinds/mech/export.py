"""A 'Mech as the text of an MTF file."""

from typing import NamedTuple

from mechforge.construction.for_megamek import for_megamek
from mechforge.core.diagnostic import Diagnostic
from mechforge.formats.mtf_writer import unwritable, write_mtf
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech


class MtfFile(NamedTuple):
    """The text of an MTF file, the 'Mech as that text states it, and how the file differs from the design."""

    text: str
    mech: Mech
    diagnostics: tuple[Diagnostic, ...]


def mtf_file(mech: Mech, ruleset: Ruleset, source: str = "") -> MtfFile:
    """A 'Mech as an MTF file for MegaMek. The diagnostics are about `source`, the design's own file."""
    stated, changes = for_megamek(mech, ruleset, source)
    return MtfFile(write_mtf(stated, ruleset), stated, (*changes, *unwritable(stated, ruleset, source)))
