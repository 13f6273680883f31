"""Setting a force's skills so that it lands on its budget."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from mechforge.forces.builder.landing import Choice, land
from mechforge.forces.elements import elements_of
from mechforge.forces.figures import card_of
from mechforge.forces.totals import battle_values
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation, Pilot, Roster, Unit

GUNNERY_SKILLS = range(8)
PILOTING_GAPS = (1, 0, 2)
"""By how much piloting may be worse than gunnery, the usual first. Only Battle Value prices piloting."""

Buyable = tuple[Unit, ...]
"""The units that have one price between them: one unit, or a BattleForce 2 Point of ProtoMechs."""


def with_fitted_skills(roster: Roster, measure: str, budget: int, usual: int, ruleset: Ruleset) -> Roster:
    """The force with the skills that spend most of the budget. It is over that only if no skills would fit.

    A unit whose entry states its skills keeps them. If every one does, those with `usual` gunnery may change.
    """
    prices = dict(_prices(roster, measure, ruleset))
    free = [each for each in prices if not any("gunnery" in unit.entry for unit in each)]
    if not free:
        free = [each for each in prices if all(unit.pilot.gunnery == usual for unit in each)]
    left = budget - sum(prices.values()) + sum(prices[each] for each in free)

    # Networks and TAG make a unit's price depend on its force, so the whole force is priced at each skill.
    gaps = PILOTING_GAPS if measure == "bv" else PILOTING_GAPS[:1]
    choices = {each: [Choice(prices[each], 0)] for each in free}
    warriors = {each: [{unit: unit.pilot for unit in each}] for each in free}
    for gunnery in GUNNERY_SKILLS:
        for gap in gaps:
            pilots = {unit: _with_skills(unit, gunnery, gunnery + gap) for unit in roster.units}
            trial = _prices(_with_pilots(roster, pilots), measure, ruleset)
            for each, (_, price) in zip(prices, trial, strict=True):
                if each in choices and price != prices[each]:
                    choices[each].append(Choice(price, _change(each[0].pilot, pilots[each[0]])))
                    warriors[each].append({unit: pilots[unit] for unit in each})

    chosen: dict[Unit, Pilot] = {}
    for each, number in zip(free, land(list(choices.values()), left), strict=True):
        chosen |= warriors[each][number]
    return _with_pilots(roster, chosen)


def _prices(roster: Roster, measure: str, ruleset: Ruleset) -> Iterator[tuple[Buyable, float]]:
    """The price of all that has one, with its skills, in the roster's order."""
    if measure == "bv":
        for unit, value in battle_values(roster, ruleset).items():
            yield (unit,), value.total
    elif measure == "points":
        for element in elements_of(roster.top, ruleset, clan=False):
            yield element.units, element.member.points
    else:
        for unit in roster.units:
            if card := card_of(unit, ruleset):
                yield (unit,), card.pv_at(unit.pilot.alpha_strike_skill)


def _with_skills(unit: Unit, gunnery: int, piloting: int) -> Pilot:
    """The unit's warrior with these skills. A second skill that its design settles stays as it is."""
    if unit.design and kind_of(unit.design).skills.usual(unit.design) is not None:
        piloting = unit.pilot.piloting
    return replace(unit.pilot, gunnery=gunnery, piloting=min(8, piloting), skill=None)


def _change(before: Pilot, after: Pilot) -> int:
    """Squares make several small changes count for less than one great one."""
    return (after.gunnery - before.gunnery) ** 2 + (after.piloting - before.piloting) ** 2


def _with_pilots(roster: Roster, pilots: Mapping[Unit, Pilot]) -> Roster:
    def changed(formation: Formation) -> Formation:
        units = tuple(replace(unit, pilot=pilots.get(unit, unit.pilot)) for unit in formation.units)
        return replace(formation, units=units, formations=tuple(map(changed, formation.formations)))

    return replace(roster, top=changed(roster.top))
