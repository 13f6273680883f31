"""A design as the text of a YAML, MTF or BLK file."""

from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.formats.mtf_writer import unwritable, write_mtf
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech


class Export(NamedTuple):
    """One design as text. `text` is None for a design that is passed over."""

    checked: Checked
    text: str | None
    diagnostics: tuple[Diagnostic, ...]


class MtfFile(NamedTuple):
    """The text of an MTF file, the 'Mech as that text states it, and how the file differs from the design."""

    text: str
    mech: Mech
    diagnostics: tuple[Diagnostic, ...]


def export(checked: Checked, settings: Settings, *, form: str) -> Export:
    """A design as the text of a file. `form` is `yaml`, `mtf` or `blk`."""
    from mechforge.construction.describe import design_yaml

    mech = checked.mech
    # The 'Mech stays behind: a worker sends back only the text.
    brief = Checked(checked.source, checked.name, None, ())
    if checked.design is None or not (checked.valid or settings.allow_illegal):
        return Export(brief, None, checked.diagnostics)
    if mech is None or form == "blk":
        from mechforge.kinds.writing import design_text

        try:
            text, said_of_it = design_text(checked.design, form, settings.ruleset, Place(checked.source))
        except InputError as error:
            return Export(brief, None, (*error.diagnostics, *checked.diagnostics))
        return Export(brief, text, (*checked.diagnostics, *said_of_it))
    if form == "yaml":
        return Export(brief, design_yaml(mech, settings.ruleset), checked.diagnostics)
    written = mtf_file(mech, settings.ruleset, checked.source)
    # The check has already named each unclear quirk, with its line.
    already_said = {found.message for found in checked.diagnostics}
    more = [found for found in written.diagnostics if found.message not in already_said]
    return Export(brief, written.text, (*checked.diagnostics, *more))


def mtf_file(mech: Mech, ruleset: Ruleset, source: str = "") -> MtfFile:
    """A 'Mech as an MTF file for MegaMek. The diagnostics are about `source`, the design's own file."""
    from mechforge.construction.for_megamek import for_megamek

    stated, changes = for_megamek(mech, ruleset, source)
    return MtfFile(write_mtf(stated, ruleset), stated, (*changes, *unwritable(stated, ruleset, source)))
