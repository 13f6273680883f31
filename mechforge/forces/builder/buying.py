"""Building a legal force to a budget, repeatably by seed."""

import math
import random
from collections.abc import Sequence

from mechforge.convert.battleforce2_units import points_at, skill_modifier
from mechforge.core.diagnostic import InputError
from mechforge.core.rounding import figure
from mechforge.core.text import counted, listed
from mechforge.forces.builder.annealing import Offer, Slate, choose
from mechforge.forces.builder.bought_roster import bought_roster
from mechforge.forces.builder.candidates import Candidate
from mechforge.forces.builder.keeping import kept_lances, without_kept
from mechforge.forces.builder.order import ALL_KINDS, MEASURES, NO_FORCE, Order, nothing_on_offer, on_offer
from mechforge.forces.builder.slates import KEPT, slates_around, slates_by_kind, slates_of_one_kind
from mechforge.forces.formation_types import missing
from mechforge.forces.totals import skilled_bv, totals
from mechforge.kinds.registry import KINDS, MECH
from mechforge.library.index import Library
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, Damage
from mechforge.units.force import Pilot, Roster


def build_force(order: Order, library: Library) -> Roster:
    """Raises InputError, saying what was lacking, if no legal force is found."""
    ruleset = library.settings.ruleset
    lances_kept = kept_lances(order.kept, order.measure, ruleset) if order.kept else []
    kept = [unit for lance in lances_kept for unit in lance.units]
    stocks = on_offer(order, library)
    if order.collection:
        stocks = without_kept(stocks, kept)
    candidates = [candidate for stock in stocks for candidate in stock.candidates]
    if not candidates and not (kept and (order.collection or order.units == len(kept))):
        titles = [KINDS[kind].title for kind in order.kinds if kind != ALL_KINDS]
        raise nothing_on_offer(order, listed(titles, "or") or "design")
    by_kind = bool(order.kinds or lances_kept) or any(
        each.kind != MECH and not each.typed_in for each in candidates
    )
    offers = [
        _offer(candidate, number, candidate.kind if by_kind else "", order, ruleset)
        for number, stock in enumerate(stocks)
        for candidate in stock.candidates
    ]
    owned = [stock.owned for stock in stocks]
    if lances_kept:
        offers += (_offer(candidate, len(owned), KEPT, order, ruleset) for candidate in kept)
        owned.append(len(kept))
        slates = slates_around(lances_kept, order, offers, owned)
    elif by_kind:
        slates = slates_by_kind(order, offers, owned)
    else:
        slates = slates_of_one_kind(order, offers, sum(owned))

    candidates += kept
    rng, budget = random.Random(order.seed), float(order.budget)
    while True:
        lances = choose(offers, owned, slates, budget, rng)
        bought = [[offers[number] for number in lance] for lance in lances]
        is_over = _cost_of(bought) > budget
        # Worse skills may yet bring a force that is too dear within its budget.
        _refuse_if_illegal(bought, slates, math.inf if order.fit_skills else budget, order, offers)
        chosen = [[candidates[number] for number in lance] for lance in lances]
        roster = bought_roster(chosen, slates, lances_kept, order, library)
        if faults := [found for found in roster.diagnostics if found.severity == "error"]:
            raise InputError(*faults)
        spent = getattr(totals(roster, ruleset), order.measure)
        if order.fit_skills and (is_over or spent <= order.budget):
            return _landed(roster, order, ruleset)
        if spent <= order.budget:
            return roster
        # Networks and TAG add to Battle Value, so leave room for them and look again.
        budget = max(1, budget - spent + order.budget)


def _cost_of(lances: list[list[Offer]]) -> float:
    return sum(offer.cost for lance in lances for offer in lance)


def _offer(candidate: Candidate, stock: int, kind: str, order: Order, ruleset: Ruleset) -> Offer:
    price = _price(candidate, order, ruleset)
    return Offer(price, candidate.profile, stock, candidate.chassis, kind, candidate.weight)


def _price(candidate: Candidate, order: Order, ruleset: Ruleset) -> float:
    base = candidate.prices[order.measure]
    pilot = candidate.pilot or Pilot(gunnery=order.gunnery, piloting=min(8, order.gunnery + 1))
    if order.measure == "bv":
        return skilled_bv(int(base), pilot.gunnery, pilot.piloting, ruleset)
    if order.measure == "points":
        return points_at(base, skill_modifier(pilot.gunnery), ruleset)
    return Card("", "", 0, "", 0, 0, 0, Damage(), Damage(), Damage(), pv=int(base)).pv_at(
        pilot.alpha_strike_skill
    )


def _landed(roster: Roster, order: Order, ruleset: Ruleset) -> Roster:
    """The force with its skills set. Raises InputError if it is over the budget whatever they are."""
    from mechforge.forces.builder.skills import with_fitted_skills

    roster = with_fitted_skills(roster, order.measure, order.budget, order.gunnery, ruleset)
    spent = getattr(totals(roster, ruleset), order.measure)
    if spent > order.budget:
        message = (
            f"no legal force was found for {order.budget:,} {MEASURES[order.measure]}. "
            f"The nearest costs {figure(spent)}, even with the worst skills that may be set"
        )
        remedy = "raise the budget, or keep or ask for fewer units; skills that you state are not changed"
        raise InputError(NO_FORCE(message, help=remedy))
    return roster


def _refuse_if_illegal(
    lances: list[list[Offer]], slates: list[Slate], budget: float, order: Order, offers: Sequence[Offer]
) -> None:
    faults = [
        f"the {slate.type} formation falls short: {'; '.join(map(str, lacking))}"
        for lance, slate in zip(lances, slates, strict=True)
        if slate.type and (lacking := missing(slate.type, [offer.profile for offer in lance]))
    ]
    if (spent := _cost_of(lances)) > budget:
        faults.append(f"it costs {figure(spent + order.budget - budget)}")
    if faults:
        message = f"no legal force was found for {order.budget:,} {MEASURES[order.measure]}. In the nearest, "
        remedy = "raise the budget, ask for fewer units or another type, or offer more designs"
        message += ", and ".join(dict.fromkeys(faults))
        if order.kept:
            remedy += "; or keep other units"
        offers = [offer for offer in offers if offer.kind != KEPT]
        if order.fielded and offers:
            cheapest = figure(min(offer.cost for offer in offers))
            designs = counted(len(offers), "design")
            message += f". The list for {order.fielded} offers {designs}, the cheapest at {cheapest}"
        raise InputError(NO_FORCE(message, help=remedy))
