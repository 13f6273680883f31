"""What a force's address says of how it is to be shown."""

from pydantic import BaseModel

from mechforge.app.force_editor.view import FormationView

MOST_UNITS_IN_FULL = 60
"""A force that has more, such as a regiment, opens as an outline: its lances start folded."""
MOST_UNITS_UNFOLDED = 200
"""The formations within one that has more start folded. A regiment has fewer."""


class View(BaseModel):
    """The parameters of the page's address. A unit or formation is named by its reference's `place`.

    `opened` is the unit, and `more` the formation, whose details are shown. `to` is the formation that the
    search adds to. `brief` is `on` or `off` if the player has said whether lances start folded. `turned`
    lists, with commas, the formations that have been folded or unfolded since. `hexes`, `by` and `large` are
    options of the scales.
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

    def is_brief(self, top: FormationView) -> bool:
        return self.brief == "on" if self.brief else len(top.all_units) > MOST_UNITS_IN_FULL

    def is_folded(self, formation: FormationView, parent: FormationView | None, top: FormationView) -> bool:
        if parent is None:
            return False
        is_a_brief_lance = self.is_brief(top) and formation.takes_units
        starts_folded = is_a_brief_lance or len(parent.all_units) > MOST_UNITS_UNFOLDED
        return starts_folded != (formation.reference.place in self.turned.split(","))
