"""Converting a 'Mech to a BattleForce 2 element.

The damage rules are fitted to the rulebook's examples and to the elements in HeavyMetal's design files, and
every element says so in its notes. The steps that other kinds share are in `battleforce2_parts`.
"""

from decimal import Decimal

from mechforge.convert.battle_value_1 import battle_value_1, house_valued
from mechforge.convert.battleforce2_parts import (
    POINTBLANK,
    Factors,
    armament,
    damage_and_overheat,
    element_notes,
    element_specials,
    factors_of,
    forward_weapons,
    ignored_items,
    points_for,
)
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import WEIGHT_CLASSES, Element, weight_value
from mechforge.units.mech import Mech


def to_element(mech: Mech, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A 'Mech's BattleForce 2 element, priced for a Regular warrior."""
    factors = factors_of(ruleset)
    # The figures that rest on house values, in words. Each step adds its own.
    house: list[str] = []
    work.section("Body")
    mp = work("MP", mech.frame.walk_mp, "walking MP")
    jump = mech.jets >= mp
    work("Jump", "yes" if jump else "no", "{} jump MP against {} walking", mech.jets, mp)
    armor = _armor(mech, factors, house, work)
    structure = _structure(mech, ruleset, house, work)

    work.section("Weapons (pointblank / medium / long)")
    firing = forward_weapons(mech)
    weapons = armament(((mount, mech) for mount in firing), ruleset, work)
    house += weapons.house
    used = list(weapons.used)
    totals = list(weapons.totals)
    kick = Decimal(mech.tons) / 5
    physical = max(mech.all("physical"), key=lambda mount: mount.damage, default=None)
    if physical and physical.damage > kick:
        totals[POINTBLANK] += work(physical.label, Decimal(physical.damage), "in place of a kick")
        house.append(f"the damage of {physical.item.name}")
        used.append(physical)
    else:
        totals[POINTBLANK] += work("Kick", kick, "{} tons / 5", mech.tons)

    work.section("Heat and damage")
    weapons_heat = sum(mount.item.volley_heat for mount in firing)
    moving_heat = max(3, mech.jets) if mech.jets else 2
    damage, overheat = damage_and_overheat(totals, weapons_heat, moving_heat, mech.dissipation, factors, work)
    pointblank, medium, long = damage

    value = battle_value_1(mech, ruleset, work)
    points = points_for(value, factors["battle_value_per_point"], work)
    house += [f"the points of {name}" for name in house_valued(mech, ruleset)]
    return Element(
        name=mech.name,
        mp=mp,
        jump=jump,
        armor=armor,
        structure=structure,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=overheat,
        weight_class=WEIGHT_CLASSES[weight_value(mech.tons) - 1],
        specials=element_specials(mech, long > 0 and weapons.fires_indirectly),
        points=points,
        ignored=ignored_items(mech, used),
        notes=element_notes(house, ruleset),
    )


def _armor(mech: Mech, factors: Factors, house: list[str], work: Working) -> int:
    """The element's armor boxes. Hardened armor counts twice."""
    hardened = mech.hardened_armor
    if hardened:
        house.append("hardened armor")
    points = mech.total_armor + hardened
    per_box = factors["armor_per_box"]
    return work("Armor", nearest(points / per_box), "{} points / {}, rounded", points, per_box)


def _structure(mech: Mech, ruleset: Ruleset, house: list[str], work: Working) -> int:
    """The element's structure boxes, from a table by tonnage and kind of engine."""
    frame = mech.frame
    row = ruleset.table("battleforce2_structure").nearest(frame.tons)
    column = frame.engine.row.choice("battleforce2", "standard", "light", "xl", "xxl")
    listed_boxes = row.whole(column)
    boxes = listed_boxes
    if frame.structure.id == "reinforced":
        boxes = 2 * listed_boxes
    elif frame.structure.id == "composite":
        boxes = divide_up(listed_boxes, 2)
    if row.basis == "house" or boxes != listed_boxes or frame.engine.kind not in ("fusion", "xl", "light"):
        house.append("structure")
    how = "{} tons, {} engine, {} structure"
    return work("Structure", boxes, how, frame.tons, frame.engine.name, frame.structure.name)
