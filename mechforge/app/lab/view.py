"""All that the lab shows of a design at each change."""

from dataclasses import dataclass, field

from mechforge.app.lab.armor import ArmorDiagram, armor_diagram
from mechforge.app.lab.causes import NO_ONE_PART, causes_of, place_of
from mechforge.app.lab.chosen_item import ChosenItem, chosen_item
from mechforge.app.lab.fields import Field, fields_of
from mechforge.app.lab.opening import Form, OpenDesign
from mechforge.app.lab.prose import prose_of
from mechforge.app.lab.quirks import QuirksView, quirks_view
from mechforge.app.lab.slots import LocationSlots, Origin, Row, locations_of, removable_rows, slotless_rows
from mechforge.app.pictures import card_picture
from mechforge.app.readout import Readout
from mechforge.app.show import readout_of
from mechforge.core.diagnostic import Diagnostic
from mechforge.library.settings import Settings

_SHOWN_AS_A_FIGURE = "spare-tonnage"


@dataclass(frozen=True)
class FormView:
    """A 'Mech's form. `faulty_rows` are the addresses of the rows of slots at which an error points."""

    fields: dict[str, Field]
    armor: ArmorDiagram
    locations: list[LocationSlots]
    slotless: list[Row]
    chosen: ChosenItem | None
    faulty_rows: set[str]
    has_equipment: bool
    quirks: QuirksView
    prose: dict[str, str]


@dataclass
class LabView:
    """`causes` gives each finding the name of its part of the form, as `causes.py` describes.

    There is no `readout` or `card` for a design whose figures cannot be worked out.
    """

    design: OpenDesign
    causes: dict[Diagnostic, str]
    form: FormView | None = None
    readout: Readout | None = None
    card: str = ""
    refused: dict[Diagnostic, str] = field(default_factory=dict)
    """Why the change that was last asked for was not made, with the part of the form that asked."""

    def findings_at(self, *beginnings: str) -> list[Diagnostic]:
        """The design's findings in the parts whose names begin so."""
        return [found for found, cause in self.causes.items() if cause.startswith(beginnings)]

    def beside(self, part: str) -> list[Diagnostic]:
        """What stands beside one part of the form."""
        return [found for found, cause in (self.refused | self.causes).items() if cause == part]


def view_of(design: OpenDesign, settings: Settings, row: str = "", explain: bool = False) -> LabView:
    """`row` is the address of the chosen item. `explain` adds the working of the values."""
    checked = design.checked
    findings = [found for found in checked.diagnostics if found.code != _SHOWN_AS_A_FIGURE]
    view = LabView(design, dict.fromkeys(findings, NO_ONE_PART))
    if design.form:
        view.form = _form_view(design.form, findings, row)
        view.causes = causes_of(findings, design.form, view.form.fields)
    if checked.design:
        view.readout = readout_of(checked, settings, explain)
        view.card = card_picture(checked, settings)
    return view


def _form_view(form: Form, findings: list[Diagnostic], chosen_row: str) -> FormView:
    locations = locations_of(form)
    faulty_places = {place_of(found) for found in findings if found.severity == "error"}
    faulty_rows = set()
    for row in (row for each in locations for row in each.rows):
        # Everything that a variant inherits is said to stand at `based_on`.
        is_listed = row.origin in (Origin.LISTED, Origin.FIXED) and len(form.key_at(row.place)) > 1
        if row.is_past_the_end or (is_listed and row.place in faulty_places):
            faulty_rows.add(row.address)
    return FormView(
        fields_of(form.draft),
        armor_diagram(form.draft),
        locations,
        slotless_rows(form),
        chosen_item(form, chosen_row) if chosen_row else None,
        faulty_rows,
        has_equipment=bool(removable_rows(form)),
        quirks=quirks_view(form.draft),
        prose=prose_of(form.draft),
    )
