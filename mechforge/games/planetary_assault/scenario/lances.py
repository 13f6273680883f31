"""The BattleForce 2 units behind a counter: its real ones, or else typical ones."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.convert.battleforce2_units import make_unit
from mechforge.forces.typed_in import GENERIC_ELEMENTS, stock_element
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.counter import Counter
from mechforge.units.element import WEIGHT_CLASSES, Element

TABLE = "planetary_assault_elements"
_ELEMENTALS = "IB Clan"
_LARGEST = 6


class Lances(NamedTuple):
    """A counter's BattleForce 2 units. `skill` is the counter's modifier that their own already include."""

    units: tuple[BattleForceUnit, ...]
    skill: int = 0


def lances_of(counter: Counter, ruleset: Ruleset) -> Lances | None:
    """A counter's units, or None if it has no place in a BattleForce 2 game."""
    if counter.units:
        return Lances(counter.units, counter.skill_modifier)
    tech = "Clan" if "Elemental" in counter.unit_type else counter.tech or "IS"
    rows = ruleset.table(TABLE).rows
    key = next((key for key in (f"{counter.code} {tech}", counter.code) if key in rows), None)
    if key is None:
        return None
    third_star = counter.spaces > 1 and tech != "IS"
    keys = [key, _ELEMENTALS] if "Supernova" in counter.unit_type else [key]
    return Lances(tuple(unit for key in keys for unit in _typical(key, third_star, ruleset)))


def _typical(key: str, third_star: bool, ruleset: Ruleset) -> Iterator[BattleForceUnit]:
    """The units in one row of the table. A Trinary has a `third_star` that a Binary lacks."""
    row = ruleset.table(TABLE)[key]
    units, size = (row.between(column, 1, _LARGEST) for column in ("units", "size"))
    if row["like"]:
        if row["like"] not in ruleset.table(GENERIC_ELEMENTS).rows:
            raise row.refusal("like", f"a name in {GENERIC_ELEMENTS}")
        element = stock_element(row["like"], ruleset)
    else:
        weight = next((name for name in WEIGHT_CLASSES if name[0] == key[1:2].lower()), "medium")
        element = Element(
            name=f"{weight.title()} 'Mech",
            mp=row.whole("mp"),
            jump=False,
            armor=row.whole("armor"),
            structure=row.whole("structure"),
            pointblank=row.whole("pointblank"),
            medium=row.whole("medium"),
            long=row.whole("long"),
            overheat=row.whole("overheat"),
            weight_class=weight,
            specials=(),
            points=float(row.positive("points")),
        )
    members = [FieldedElement(element.name, element, points=element.points)] * size
    if third_star:
        units += 1
    for number in range(1, units + 1):
        yield make_unit(f"{element.name} unit {number}", members)
