"""The parameters of the library's address, and the search that they ask for."""

from pydantic import BaseModel, NonNegativeInt

from mechforge.app.browsing import Search
from mechforge.app.factions import FactionWish
from mechforge.app.library import Filter
from mechforge.app.requests import FORCE_LIMITS, RequestError
from mechforge.app.unit_orders import CARD_FIGURES

HIGHEST = 10**9
"""The end of a range that is given none."""


class LibraryQuery(BaseModel):
    """Each is text as it was typed, so that a slip is shown beside the list and does not replace the page.

    `sort` has a minus sign before it for the greatest first. `show` is `own`, `legal` or empty. `move` and
    the others of the CARD_FIGURES are the least that will do. `columns` is `card`, `equipment` or empty.
    `view` is the tab of the `unit`, and `fielded_in` the era of its tab of factions.
    """

    q: str = ""
    kind: str = ""
    tech: str = ""
    role: str = ""
    faction: str = ""
    era: str = ""
    tons_from: str = ""
    tons_to: str = ""
    year_from: str = ""
    year_to: str = ""
    bv_from: str = ""
    bv_to: str = ""
    pv_from: str = ""
    pv_to: str = ""
    show: str = ""
    equipment: str = ""
    specials: str = ""
    level: str = ""
    move: str = ""
    jump: str = ""
    short: str = ""
    medium: str = ""
    long: str = ""
    armor: str = ""
    structure: str = ""
    columns: str = ""
    sort: str = ""
    unit: str = ""
    compare: str = ""
    view: str = ""
    fielded_in: str = ""
    only: str = ""
    start: NonNegativeInt = 0

    def search(self) -> Search:
        """Raises RequestError for a range that makes no sense."""
        wanted = Filter(
            tons=_span("tons", self.tons_from, self.tons_to),
            years=_span("year", self.year_from, self.year_to),
            bv=_span("Battle Value", self.bv_from, self.bv_to),
            pv=_span("PV", self.pv_from, self.pv_to),
            tech=self.tech or None,
            roles=(self.role,) if self.role else (),
            kinds=(self.kind,) if self.kind else (),
        )
        least = {name: _number(name, getattr(self, name)) for name in CARD_FIGURES}
        return Search(
            typed=self.q,
            wanted=wanted,
            wish=FactionWish(self.faction or None, self._year_of_the_list(), self.era or None),
            equipment=self.equipment,
            specials=self.specials,
            least={name: figure for name, figure in least.items() if figure},
            level=_number("rules level", self.level),
            only_own=self.show == "own",
            only_legal=self.show == "legal",
            sort=self.sort.removeprefix("-"),
            descending=self.sort.startswith("-"),
        )

    def _year_of_the_list(self) -> int | None:
        """As on the command line, a faction's list is that of the last year of the range."""
        year = _number("year", self.year_to) if self.faction and not self.era else None
        first, last = FORCE_LIMITS["year"]
        if year is not None and not first <= year <= last:
            raise RequestError(f"a faction's list is of one year; give “Year to” as {first} to {last}")
        return year


def _span(name: str, first_typed: str, last_typed: str) -> range | None:
    first = _number(name, first_typed)
    last = _number(name, last_typed)
    if first is None and last is None:
        return None
    if first is not None and last is not None and first > last:
        raise RequestError(f"the {name} filter runs from {first} down to {last}; put the lower number first")
    return range(first or 0, HIGHEST if last is None else last + 1)


def _number(name: str, typed: str) -> int | None:
    digits = typed.replace(",", "").strip()
    if not digits:
        return None
    if not digits.isdecimal() or len(digits) >= len(str(HIGHEST)):
        raise RequestError(f"the {name} filter has `{typed[:20]}`; give a whole number of up to nine digits")
    return int(digits)
