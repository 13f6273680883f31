"""Building a legal force to a budget, repeatably by seed."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from mechforge.convert.battleforce2_units import points_at, skill_modifier
from mechforge.core.diagnostic import Code, InputError
from mechforge.core.rounding import divide_up, figure
from mechforge.core.text import counted, listed, match_key
from mechforge.forces.assembling import assemble
from mechforge.forces.builder.annealing import Offer, Slate, choose
from mechforge.forces.builder.arms import Plan, Supply
from mechforge.forces.builder.candidates import Candidate, Stock, library_stocks, own_stocks
from mechforge.forces.builder.in_service import in_service, owned_and_listed
from mechforge.forces.formation_types import FEWEST, missing, qualifies_for
from mechforge.forces.organisation import LARGEST_LANCE, lance_size
from mechforge.forces.totals import skilled_bv, totals
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.roster_listing import Listing
from mechforge.formats.yaml_file import YamlFile
from mechforge.kinds.registry import KINDS, MECH, kind_named
from mechforge.library.index import Library
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, Damage
from mechforge.units.force import Roster

if TYPE_CHECKING:
    from mechforge.library.factions.lists import FactionList

MOST_BOUGHT = 200
ALL_KINDS = "all"
MEASURES = {"pv": "PV", "bv": "BV", "points": "points"}
_ARMS_IN_LANCES = {"mech": "", "vehicle": "Vehicle"}
"""The arms whose formations earn a type, each with its word in a formation's name."""

NO_FORCE = Code("no-force", "No legal force was found within the budget, from the designs on offer.")


@dataclass(frozen=True, slots=True)
class Order:
    """`measure` is a key of MEASURES. `types` gives one formation each. `skill` is the gunnery skill.

    `collection` is the player's list of miniatures; without one the whole library is on offer. `kinds` are
    the kinds of unit to buy, or ALL_KINDS. Without any, it is 'Mechs, or whatever the collection has.
    With a list in `fielded`, only its designs are bought, by their rarity.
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

    @property
    def faction(self) -> str:
        """The name of the force's faction, if it has one."""
        return self.fielded.name if self.fielded and self.fielded.faction else ""

    @property
    def organised_as(self) -> str:
        if self.organisation is None and self.fielded and self.faction:
            return self.fielded.organisation
        return self.organisation or ("clan" if self.tech == "clan" else "inner sphere")

    @property
    def tech_base(self) -> str:
        """Unless told, a force buys from its own side's designs, or any that it owns or is listed."""
        own_side = "clan" if self.organised_as == "clan" else "inner sphere"
        return self.tech or ("any" if self.collection or self.faction else own_side)

    @property
    def gunnery(self) -> int:
        if self.skill is not None:
            return self.skill
        return 3 if self.organised_as == "clan" else 4


def build_force(order: Order, library: Library) -> Roster:
    """Raises InputError, saying what was lacking, if no legal force is found."""
    ruleset = library.settings.ruleset
    stocks = on_offer(order, library)
    candidates = [candidate for stock in stocks for candidate in stock.candidates]
    if not candidates:
        titles = [KINDS[kind].title for kind in order.kinds if kind != ALL_KINDS]
        raise nothing_on_offer(order, listed(titles, "or") or "design")
    by_kind = bool(order.kinds) or any(each.kind != MECH and not each.typed_in for each in candidates)
    offers = [
        Offer(
            _price(candidate, order, ruleset),
            candidate.profile,
            number,
            candidate.chassis,
            candidate.kind if by_kind else "",
            candidate.weight,
        )
        for number, stock in enumerate(stocks)
        for candidate in stock.candidates
    ]
    owned = [stock.owned for stock in stocks]
    slates = _slates_by_kind(order, offers, owned) if by_kind else _slates(order, offers, sum(owned))

    rng, budget = random.Random(order.seed), float(order.budget)
    while True:
        lances = choose(offers, owned, slates, budget, rng)
        bought = [[offers[number] for number in lance] for lance in lances]
        _refuse_if_illegal(bought, slates, budget, order, offers)
        roster = _roster(
            [[candidates[number] for number in lance] for lance in lances], slates, order, library
        )
        if faults := [found for found in roster.diagnostics if found.severity == "error"]:
            raise InputError(*faults)
        spent = getattr(totals(roster, ruleset), order.measure)
        if spent <= order.budget:
            return roster
        # Networks and TAG add to Battle Value, so leave room for them and look again.
        budget = max(1, budget - spent + order.budget)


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


def _price(candidate: Candidate, order: Order, ruleset: Ruleset) -> float:
    base, gunnery = candidate.prices[order.measure], order.gunnery
    if order.measure == "bv":
        return skilled_bv(int(base), gunnery, min(8, gunnery + 1), ruleset)
    if order.measure == "points":
        return points_at(base, skill_modifier(gunnery), ruleset)
    return Card("", "", 0, "", 0, 0, 0, Damage(), Damage(), Damage(), pv=int(base)).pv_at(gunnery)


def _slates(order: Order, offers: Sequence[Offer], owned: int) -> list[Slate]:
    """The formations to fill. Unless told how many, as many whole ones as a middling unit's price allows."""
    size = lance_size(order.organised_as, "mech")
    units = order.units
    if units is None:
        several = len(order.types) > 1
        costs = [offer.cost for offer in offers]
        # Common designs tend to be the cheaper ones, so a list's middling price allows for their weights.
        middling = fmean(costs, [offer.weight for offer in offers]) if order.fielded else median(costs)
        lances = len(order.types) if several else max(1, round(order.budget / (size * middling)))
        units = min(size * lances, MOST_BOUGHT // size * size)
        if units > owned:
            units = owned if several or owned < size else owned // size * size
        if not several:
            units = min(units, max(FEWEST if order.types else 1, int(order.budget / min(costs))))
    count = len(order.types) if len(order.types) > 1 else divide_up(units, size)
    if len(order.types) == 1 and units < FEWEST * count:
        count = max(1, count - 1)

    if units > owned:
        message = f"the force needs {counted(units, 'unit')}, and the list offers {owned}"
        raise InputError(NO_FORCE(message, help="ask for fewer units, or add to the list"))
    if order.types and not FEWEST * count <= units <= LARGEST_LANCE * count:
        message = f"{counted(units, 'unit')} cannot make {counted(count, 'formation')} of 3 to 6"
        raise InputError(
            NO_FORCE(message, help="change --units, or the number of times that --type is given")
        )
    if not order.types:
        return [Slate("", min(size, units - size * number)) for number in range(count)]
    types = order.types * count if len(order.types) == 1 else order.types
    return [Slate(kind, units // count + (n < units % count)) for n, kind in enumerate(types)]


def _slates_by_kind(order: Order, offers: Sequence[Offer], owned: Sequence[int]) -> list[Slate]:
    """The formations to fill, each of one kind. Every kind that was asked for by name gets at least one."""
    named = bool(order.kinds) and ALL_KINDS not in order.kinds
    supplies = {}
    for kind in dict.fromkeys(order.kinds) if named else KINDS:
        of_kind = [offer for offer in offers if offer.kind == kind]
        if of_kind:
            in_stock = sum(owned[stock] for stock in {offer.stock for offer in of_kind})
            supplies[kind] = Supply([offer.cost for offer in of_kind], in_stock)
        elif named:
            raise nothing_on_offer(order, KINDS[kind].title)
    if not supplies:
        raise InputError(
            NO_FORCE("no unit on offer is of a kind that can be bought", help="leave out --kind")
        )

    several_types = len(order.types) > 1
    every_type = order.types[0] if len(order.types) == 1 else ""
    plan = Plan(supplies, order.organised_as, order.units or MOST_BOUGHT)
    if named or several_types:
        plan.add_each(order.types)
    if order.units or not several_types:
        plan.fill(None if order.units else order.budget, every_type)
    if not plan.slates:
        plan.add(next(iter(supplies)), every_type)
    if not order.units:
        plan.trim(order.budget)

    units = sum(slate.size for slate in plan.slates)
    if order.units and units < order.units:
        message = f"the force needs {counted(order.units, 'unit')}, and the list offers {units}"
        raise InputError(NO_FORCE(message, help="ask for fewer units, or add to the list"))
    if named and len({slate.kind for slate in plan.slates}) < len(supplies):
        message = f"{counted(units, 'unit')} cannot make a whole formation of each kind"
        raise InputError(NO_FORCE(message, help="raise --units, or leave it out"))
    return plan.slates


def _refuse_if_illegal(
    lances: list[list[Offer]], slates: list[Slate], budget: float, order: Order, offers: Sequence[Offer]
) -> None:
    faults = [
        f"the {slate.type} formation falls short: {'; '.join(map(str, lacking))}"
        for lance, slate in zip(lances, slates, strict=True)
        if slate.type and (lacking := missing(slate.type, [offer.profile for offer in lance]))
    ]
    if (spent := sum(offer.cost for lance in lances for offer in lance)) > budget:
        faults.append(f"it costs {figure(spent + order.budget - budget)}")
    if faults:
        message = f"no legal force was found for {order.budget:,} {MEASURES[order.measure]}. In the nearest, "
        remedy = "raise the budget, ask for fewer units or another type, or offer more designs"
        message += ", and ".join(dict.fromkeys(faults))
        if order.fielded:
            cheapest = figure(min(offer.cost for offer in offers))
            designs = counted(len(offers), "design")
            message += f". The list for {order.fielded} offers {designs}, the cheapest at {cheapest}"
        raise InputError(NO_FORCE(message, help=remedy))


def _formation_type(lance: list[Candidate], slate: Slate) -> str:
    """The type that was asked for, or else the first with a bonus that a lance qualifies for."""
    if slate.type or _arm_of(slate) not in _ARMS_IN_LANCES:
        return slate.type
    earned = qualifies_for([candidate.profile for candidate in lance])
    return next((name for name in earned if name != "support"), "")


def _arm_of(slate: Slate) -> str:
    return kind_named(slate.kind or MECH).arm


def _formation_name(slate: Slate, formation_type: str, order: Order, used: Counter[str]) -> str | None:
    """A name such as `Fire Vehicle Lance` or `Lance 2`. `used` counts the names that have been given.

    With None, the formation is named after its level, such as `Air Lance 1`, when the force is organised.
    """
    arm = _arm_of(slate)
    if not formation_type and arm not in _ARMS_IN_LANCES:
        return None
    level = {"clan": "Star", "com guard": "Level II"}.get(order.organised_as, "Lance")
    words = (formation_type.title(), _ARMS_IN_LANCES.get(arm, ""), level)
    name = " ".join(word for word in words if word)
    used[name] += 1
    if formation_type and used[name] == 1:
        return name
    return f"{name} {used[name]}"


def _roster(lances: list[list[Candidate]], slates: list[Slate], order: Order, library: Library) -> Roster:
    """The roster of the units that were bought. A Command formation is led by its dearest."""
    formations: list[dict[str, Any]] = []
    used_names: Counter[str] = Counter()
    for lance, slate in zip(lances, slates, strict=True):
        formation_type = _formation_type(lance, slate)
        lance.sort(key=lambda candidate: -candidate.prices[order.measure])
        entries = [candidate.entry | {"commander": False} for candidate in lance]
        entries[0]["commander"] = formation_type == "command"
        name = _formation_name(slate, formation_type, order, used_names)
        formations.append({"name": name, "type": formation_type or None, "units": entries})
    backed = next((each["name"] for each in formations if each["name"] and each["type"] != "support"), None)
    for each in formations:
        each["supports"] = backed if each["type"] == "support" else None

    data: dict[str, Any] = (
        formations[0] if len(formations) == 1 else {"name": "Task Force", "formations": formations}
    )
    data |= {"organisation": order.organised_as, "gunnery": order.gunnery}
    data |= {"faction": order.faction, "year": order.year}
    data |= {"name": order.name or data["name"] or "Task Force"}
    data["limits"] = {order.measure: order.budget} if order.measure != "points" else None
    return assemble(Listing(RosterFile.model_validate(data), YamlFile("")), library)
