"""A design as the text of a YAML, MTF or BLK file."""

from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.kinds.writing import design_text
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings


class Export(NamedTuple):
    """One design as text. `text` is None for a design that is passed over."""

    checked: Checked
    text: str | None
    diagnostics: tuple[Diagnostic, ...]


def export(checked: Checked, settings: Settings, *, form: str) -> Export:
    """A design as the text of a file. `form` is `yaml`, `mtf` or `blk`."""
    # The design stays behind: a worker sends back only the text.
    brief = Checked(checked.source, checked.name, None, ())
    if checked.design is None or not (checked.valid or settings.allow_illegal):
        return Export(brief, None, checked.diagnostics)
    try:
        written = design_text(checked.design, form, settings.ruleset, Place(checked.source))
    except InputError as error:
        return Export(brief, None, (*error.diagnostics, *checked.diagnostics))
    # The check may already have named the same thing, such as an unclear quirk, with its line.
    already_said = {found.message for found in checked.diagnostics}
    more = [found for found in written.diagnostics if found.message not in already_said]
    return Export(brief, written.text, (*checked.diagnostics, *more))
