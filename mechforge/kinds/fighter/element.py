"""A fighter's BattleForce 2 element. It has only armor boxes, and two alike make a unit."""

from decimal import Decimal

from mechforge.convert.battleforce2_parts import (
    Factors,
    armament,
    damage_and_overheat,
    damage_values,
    element_notes,
    element_specials,
    factors_of,
    forward_weapons,
    ignored_items,
    points_for,
)
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.fighter.battle_value import battle_value
from mechforge.kinds.fighter.design import Fighter
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import WEIGHT_CLASSES, Element

_SPECIALS = ("omni", "prb", "ecm", "tag")
"""The rulebook's other specials, such as networks and artillery, are those of ground units."""
_FITTED = "MP, armor and damage are fitted to two published fighters"


def to_element(fighter: Fighter, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A fighter's element, priced for a Regular pilot."""
    factors = factors_of(ruleset)
    # The figures that rest on house values, in words.
    house = ["a fighter's points" if fighter.conventional else "a fighter's points and heat"]
    work.section("Body")
    mp = work("MP", fighter.safe_thrust, "Safe Thrust")
    per_box = factors["armor_per_box"]
    armor = nearest(fighter.total_armor / per_box)
    if not armor:
        armor = 1
        house.append("its one box of armor")
    work("Armor", armor, "{} points / {}, rounded, and at least 1", fighter.total_armor, per_box)

    work.section("Weapons (pointblank / medium / long)")
    firing = ((mount, fighter) for mount in forward_weapons(fighter))
    weapons = armament(firing, ruleset, work, medium_reach=factors["fighter_medium_reach"])
    work.section("Damage and points")
    (pointblank, medium, long), overheat = _damage(fighter, weapons.totals, factors, work)
    value = work("Battle Value 2", battle_value(fighter))
    points = points_for(value, factors["battle_value_2_per_point"], work)

    specials = tuple(code for code in element_specials(fighter, indirect_fire=False) if code in _SPECIALS)
    house += weapons.house
    house += [f"the special {code}" for code in specials if code != "omni"]
    unlinked = [mount.item.name for mount in fighter.all("network") if "ecm" not in mount.item.flags]
    ignored = (*ignored_items(fighter, weapons.used), *unlinked)
    return Element(
        name=fighter.name,
        kind="fighter",
        variety="conventional" if fighter.conventional else "",
        mp=mp,
        jump=False,
        armor=armor,
        structure=0,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=overheat,
        weight_class=WEIGHT_CLASSES[fighter.size - 1],
        specials=specials,
        points=points,
        ignored=tuple(dict.fromkeys(ignored)),
        notes=element_notes(house, ruleset, Fighter.tables, fitted=_FITTED),
    )


def _damage(
    fighter: Fighter, totals: list[Decimal], factors: Factors, work: Working
) -> tuple[list[int], int]:
    """The damage at each range, and the overheat value. A conventional fighter tracks no heat."""
    if fighter.conventional:
        return damage_values(totals, factors, work), 0
    heat = sum(mount.item.volley_heat for mount in forward_weapons(fighter))
    return damage_and_overheat(totals, heat, 0, fighter.dissipation, factors, work)
