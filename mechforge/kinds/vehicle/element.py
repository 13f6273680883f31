"""A vehicle's BattleForce 2 element. It has only structure boxes, and makes no heat."""

from decimal import Decimal

from mechforge.convert.battle_value_1 import house_valued
from mechforge.convert.battleforce2_parts import (
    armament,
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
from mechforge.kinds.vehicle.battle_value_1 import battle_value_1, house_rules
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import WEIGHT_CLASSES, Element, weight_value

_POINTS_PER_BOX = 30
_HEADQUARTERS_KG = 3000
"""The least communications equipment that makes a mobile headquarters."""
# The special that each item gives by a house rule, by its id or flag.
_HOUSE_SPECIALS = {"mash": "mash", "engineering": "eng", "cruise-missile": "artL"}


def to_element(vehicle: Vehicle, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A vehicle's BattleForce 2 element, priced for a Regular crew."""
    factors = factors_of(ruleset)
    # The figures that rest on house values, in words. Each step adds its own.
    house: list[str] = []
    work.section("Body")
    motive = vehicle.frame.motive
    mp = work("MP", vehicle.unhindered_mp, "cruising MP")
    if motive.id == "wige":
        house.append("a WiGE's moving as a hovercraft")
    jump = 0 < mp <= vehicle.jump_mp
    if vehicle.jump_mp:
        work("Jump", "yes" if jump else "no", "{} jump MP against {} cruising", vehicle.jump_mp, mp)
        house.append("a vehicle's jumping")
    structure = _structure(vehicle, house, work)

    work.section("Weapons (pointblank / medium / long)")
    weapons = armament(((mount, vehicle) for mount in forward_weapons(vehicle)), ruleset, work)
    house += weapons.house
    house += [f"the damage of {mount.item.name}" for mount in weapons.used if "torpedo" in mount.item.flags]
    pointblank, medium, long = damage_values(weapons.totals, factors, work)

    specials = [*element_specials(vehicle, long > 0 and weapons.fires_indirectly)]
    specials += _specials(vehicle, house, work)
    artillery = any(code.startswith("art") for code in specials)
    if artillery:
        specials.append("mof")
        house.append("move or fire (mof)")

    value = battle_value_1(vehicle, ruleset, work)
    points = points_for(value, factors["battle_value_per_point"], work)
    house += [f"the points of {name}" for name in house_rules(vehicle) + house_valued(vehicle, ruleset)]
    counted = [*_HOUSE_SPECIALS, "communications-equipment"] if "hq" in specials else list(_HOUSE_SPECIALS)
    return Element(
        name=vehicle.name,
        mp=mp,
        jump=jump,
        armor=0,
        structure=structure,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=0,
        weight_class=WEIGHT_CLASSES[weight_value(vehicle.tons) - 1],
        specials=tuple(dict.fromkeys(specials)),
        points=points,
        kind="artillery" if artillery else "vehicle",
        motive=motive.battleforce2_letter,
        ignored=ignored_items(vehicle, weapons.used, counted),
        notes=element_notes(house, ruleset, ("vehicle_",)),
    )


def _structure(vehicle: Vehicle, house: list[str], work: Working) -> int:
    """The element's structure boxes, which stand for its armor too. Hardened armor counts twice."""
    if vehicle.hardened_armor:
        house.append("hardened armor")
    points = vehicle.total_armor + vehicle.hardened_armor + vehicle.total_structure
    boxes = nearest(Decimal(points) / _POINTS_PER_BOX)
    if not boxes:
        house.append("its one structure box")
    how = "{} points of armor and structure / {}, rounded, and at least 1"
    return work("Structure", max(1, boxes), how, points, _POINTS_PER_BOX)


def _specials(vehicle: Vehicle, house: list[str], work: Working) -> list[str]:
    """The specials that no 'Mech gets. The rulebook has them, but does not say which designs earn them."""
    specials = []
    for kind, code in _HOUSE_SPECIALS.items():
        if vehicle.has(kind):
            specials.append(work(code, code, "from {}", vehicle.all(kind)[0].item.name))
    if sum(mount.mass_kg for mount in vehicle.all("communications-equipment")) >= _HEADQUARTERS_KG:
        specials.append(work("hq", "hq", "3 tons or more of communications equipment"))
    house += [f"the special {code}" for code in specials]
    if troop_tons := vehicle.troop_space_kg // 1000:
        specials.append(work("tran", f"tran{troop_tons}", "whole tons of troop space"))
    return specials
