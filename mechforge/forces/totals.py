"""A force's totals, and each unit's Battle Value with its warrior, network and TAG."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.elements import elements_of
from mechforge.forces.figures import base_battle_value, card_of, cost_of
from mechforge.forces.organisation import lances
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import total_tons
from mechforge.units.force import Roster, Unit

UNLINKED = "none"
MOST_IN_C3, MOST_IN_C3I = 12, 6
_BOOSTED = ("is-c3-boosted-master", "is-c3-boosted-slave")


class UnitValue(NamedTuple):
    """A design's own Battle Value, what TAG and networks add, and their sum priced for its warrior."""

    base: int
    bonus: int
    total: int


class Totals(NamedTuple):
    """Only designs have tons, Battle Value and cost. `points` are BattleForce 2's, with skills."""

    units: int
    tons: float
    base_bv: int
    bv: int
    base_pv: int
    pv: int
    points: float
    cost: int


def skilled_bv(
    bv: int | Decimal, gunnery: int, piloting: int, ruleset: Ruleset, work: Working = UNRECORDED
) -> int:
    multiple = ruleset.table("battle_value_skills")[gunnery].positive(f"piloting_{piloting}")
    how = "{} x {} for skills of {}/{}, rounded"
    return work("Battle Value", nearest(bv * multiple), how, bv, multiple, gunnery, piloting)


def rated_piloting(unit: Unit) -> int:
    """The Piloting skill at which a unit's Battle Value is rated. Some kinds have none, or do not use it."""
    if unit.design is None:
        return unit.pilot.piloting
    return kind_of(unit.design).skills.rated(unit.design, unit.pilot.piloting)


def battle_values(
    roster: Roster, ruleset: Ruleset, workings: Mapping[Unit, Working] | None = None
) -> dict[Unit, UnitValue]:
    """The value of each unit that has one. `workings`, if given, has one for every unit."""
    base = {unit: value for unit in roster.units if (value := base_battle_value(unit)) is not None}
    bins = (mount.item for unit in base if unit.design for mount in unit.design.all("ammunition"))
    guided = sum(
        Decimal(item.bv) for item in bins if item.munition == "semi-guided" or item.variant == "homing"
    )
    tagged = {unit: value + _carried(unit, "tag") * Decimal(guided) for unit, value in base.items()}

    linked = dict.fromkeys(base, 0)
    for network in networks(roster):
        worth = sum(tagged[unit] for unit in network)
        for unit in network:
            linked[unit] = nearest(worth * Decimal(7 if _carried(unit, *_BOOSTED) else 5) / 100)
    if len(novas := [unit for unit in base if _joins(unit, "nova")]) > 1:
        shared = sum(tagged.values()) * Decimal(min(35, 5 * len(novas))) / 100
        linked |= dict.fromkeys(novas, nearest(shared / len(novas)))

    values = {}
    for unit, value in base.items():
        work = workings[unit] if workings else UNRECORDED
        is_official = unit.official and unit.official.battle_value
        whole = Decimal(work("Master Unit List" if is_official else "Design", value))
        if tagged[unit] != value:
            whole += work("TAG", tagged[unit] - value, "the force's guided ammunition, for each TAG")
        if linked[unit]:
            whole += work("Network", linked[unit], "5% of its network (7% if boosted), or its share for Nova")
        total = skilled_bv(whole, unit.pilot.gunnery, rated_piloting(unit), ruleset, work)
        values[unit] = UnitValue(value, nearest(whole) - value, total)
    return values


def _carried(unit: Unit, *kinds: str) -> int:
    return sum(len(unit.design.all(kind)) for kind in kinds) if unit.design else 0


def _joins(unit: Unit, network: str) -> bool:
    return bool(
        unit.design and any(mount.item.flags["network"] == network for mount in unit.design.all("network"))
    )


def networks(roster: Roster) -> Iterator[list[Unit]]:
    """Each working C3 or C3i network: of units that name the same one, and otherwise within each lance."""
    named: dict[str, list[Unit]] = {}
    for lance in lances(roster.top):
        for unit in lance.all_units:
            if unit.network and unit.network.lower() != UNLINKED:
                named.setdefault(unit.network.lower(), []).append(unit)
        yield from _links([unit for unit in lance.all_units if not unit.network])
    for units in named.values():
        yield from _links(units)


def _links(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    """Each master computer serves three other units."""
    masters = [unit for unit in units if _carried(unit, "c3-master")]
    slaves = [unit for unit in units if _joins(unit, "c3") and unit not in masters]
    room = 1 + 3 * sum(_carried(unit, "c3-master") for unit in masters)
    improved = [unit for unit in units if _joins(unit, "c3i")]
    for network in ((masters + slaves)[: min(room, MOST_IN_C3)], improved[:MOST_IN_C3I]):
        if len(network) > 1:
            yield network


def totals(roster: Roster, ruleset: Ruleset) -> Totals:
    units, values = roster.units, battle_values(roster, ruleset).values()
    cards = [(card, unit.pilot.alpha_strike_skill) for unit in units if (card := card_of(unit, ruleset))]
    return Totals(
        units=len(units),
        tons=total_tons([unit.design for unit in units if unit.design]),
        base_bv=sum(value.base for value in values),
        bv=sum(value.total for value in values),
        base_pv=sum(card.pv for card, _ in cards),
        pv=sum(card.pv_at(skill) for card, skill in cards),
        points=sum(each.member.points for each in elements_of(roster.top, ruleset, clan=False)),
        cost=sum(map(cost_of, units)),
    )
