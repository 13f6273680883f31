"""A design as the text of a YAML or MTF file."""

from typing import NamedTuple

from mechforge.construction.check import check
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.formats.mtf_writer import write_mtf
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech

NOT_IN_MTF = Code("not-in-mtf", "The MTF format cannot say something that the design does.", "warning")


class Export(NamedTuple):
    """One design as text. `text` is None for a design that is passed over."""

    checked: Checked
    text: str | None
    diagnostics: tuple[Diagnostic, ...]


def export(checked: Checked, settings: Settings, *, form: str) -> Export:
    """A design as the text of a file. `form` is `yaml` or `mtf`."""
    from mechforge.construction.describe import design_yaml

    mech = checked.mech
    ruleset = settings.ruleset
    # The 'Mech stays behind: a worker sends back only the text.
    brief = Checked(checked.source, checked.name, None, ())
    if mech is None or not (checked.valid or settings.allow_illegal):
        return Export(brief, None, checked.diagnostics)
    if form == "yaml":
        return Export(brief, design_yaml(mech, ruleset), checked.diagnostics)
    said = list(checked.diagnostics)
    if mech.rules == "1985":
        message = "MTF has no 1985 rules, so the heat sinks that today's engine holds leave their slots"
        said.append(NOT_IN_MTF(message, Place(checked.source), "keep the YAML file as the master"))
        mech = _under_todays_rules(mech, ruleset)
    if mech.frame.fractional:
        message = "MTF has no fractional accounting, so the design may read back as overweight"
        said.append(NOT_IN_MTF(message, Place(checked.source), "keep the original as the master"))
    return Export(brief, write_mtf(mech, ruleset.catalogue), tuple(said))


def _under_todays_rules(mech: Mech, ruleset: Ruleset) -> Mech:
    from mechforge.construction.describe import design_of, loose_data

    data = loose_data(mech, ruleset)
    del data["rules"]
    return check(design_of(data, ruleset), ruleset).mech or mech
