"""What a force's address says of how it is to be shown."""

from pydantic import BaseModel

from mechforge.app.force_editor.view import FormationView

MOST_UNITS_UNFOLDED = 200
"""The formations within one that has more start folded. A regiment has fewer."""


class View(BaseModel):
    """The parameters of the page's address. A unit or formation is named by its reference's `place`.

    `opened` is the unit, and `more` the formation, whose details are shown. `to` is the formation that the
    search adds to. With `brief`, lances start folded. `turned` lists, with commas, the formations that the
    player has folded or unfolded since. `hexes`, `by` and `large` are options of the scales.
    """

    tab: str = ""
    opened: str = ""
    more: str = ""
    to: str = ""
    brief: str = ""
    turned: str = ""
    hexes: str = ""
    by: str = ""
    large: str = ""

    def is_folded(self, formation: FormationView, parent: FormationView | None) -> bool:
        if parent is None:
            return False
        is_a_brief_lance = bool(self.brief) and formation.takes_units
        starts_folded = is_a_brief_lance or len(parent.all_units) > MOST_UNITS_UNFOLDED
        return starts_folded != (formation.reference.place in self.turned.split(","))
