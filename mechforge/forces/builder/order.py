"""An order for a force, and the designs that are on offer for it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import match_key
from mechforge.forces.builder.candidates import Candidate, Stock, library_stocks, own_stocks
from mechforge.forces.builder.in_service import in_service, owned_and_listed
from mechforge.kinds.registry import KINDS, MECH
from mechforge.library.index import Library
from mechforge.units.force import Roster

if TYPE_CHECKING:
    from mechforge.library.factions.lists import FactionList

MOST_BOUGHT = 200
ALL_KINDS = "all"
MEASURES = {"pv": "PV", "bv": "BV", "points": "points"}

NO_FORCE = Code("no-force", "No legal force was found within the budget, from the designs on offer.")


@dataclass(frozen=True, slots=True)
class Order:
    """`measure` is a key of MEASURES. `types` gives one formation each. `skill` is the gunnery skill.

    `collection` is the player's list of miniatures; without one the whole library is on offer. `kinds` are
    the kinds of unit to buy, or ALL_KINDS. Without any, it is 'Mechs, or whatever the collection has.
    With a list in `fielded`, only its designs are bought, by their rarity. The units of `kept` are in
    the force whatever else is asked. With `fit_skills`, skills are then set to land on the budget.
    """

    budget: int = 250
    measure: str = "pv"
    types: tuple[str, ...] = ()
    units: int | None = None
    year: int | None = None
    tech: str | None = None
    organisation: str | None = None
    skill: int | None = None
    collection: str | None = None
    name: str = ""
    seed: int = 0
    kinds: tuple[str, ...] = ()
    fielded: "FactionList | None" = None
    kept: Roster | None = None
    fit_skills: bool = False

    @property
    def faction(self) -> str:
        """The name of the force's faction, if it has one."""
        return self.fielded.name if self.fielded and self.fielded.faction else ""

    @property
    def organised_as(self) -> str:
        if self.organisation is None and self.fielded and self.faction:
            return self.fielded.organisation
        if self.kept and self.organisation is None and self.tech is None:
            return self.kept.organisation
        return self.organisation or ("clan" if self.tech == "clan" else "inner sphere")

    @property
    def named_kinds(self) -> list[str]:
        """The kinds that were asked for by name."""
        return [] if ALL_KINDS in self.kinds else list(dict.fromkeys(self.kinds))

    @property
    def tech_base(self) -> str:
        """Unless told, a force buys from its own side's designs, or any that it owns or is listed."""
        own_side = "clan" if self.organised_as == "clan" else "inner sphere"
        return self.tech or ("any" if self.collection or self.faction else own_side)

    @property
    def gunnery(self) -> int:
        if self.skill is not None:
            return self.skill
        if self.kept and any(unit.pilot.gunnery == 4 for unit in self.kept.units):
            return 4
        return 3 if self.organised_as == "clan" else 4


def on_offer(order: Order, library: Library) -> list[Stock]:
    """The stocks that the order allows, each with only the variants that it allows."""
    if order.collection:
        stocks = owned_and_listed(own_stocks(order.collection, library), library, order.fielded)
    else:
        kinds = KINDS if ALL_KINDS in order.kinds else order.kinds or (MECH,)
        stocks = in_service(library_stocks(library, MOST_BOUGHT, kinds), library, order.year, order.fielded)
    allowed = (
        (stock.owned, [each for each in stock.candidates if _allowed(each, order)]) for stock in stocks
    )
    return [Stock(owned, candidates) for owned, candidates in allowed if candidates]


def nothing_on_offer(order: Order, what: str) -> InputError:
    if order.fielded is None:
        remedy = "ease --year or --tech, or add designs with `mechforge library add`"
        return InputError(NO_FORCE(f"no {what} is on offer", help=remedy))
    remedy = "try another --faction, --year or --tech, or add designs with `mechforge library add`"
    return InputError(NO_FORCE(f"no {what} that is on offer is listed for {order.fielded}", help=remedy))


def _allowed(candidate: Candidate, order: Order) -> bool:
    """A design that states no year is of any."""
    in_time = not (order.year and candidate.year and candidate.year > order.year)
    of_tech = order.tech_base == "any" or match_key(candidate.tech) in ("", match_key(order.tech_base))
    of_kind = not order.kinds or ALL_KINDS in order.kinds or candidate.kind in order.kinds
    return in_time and of_tech and of_kind and order.measure in candidate.prices
