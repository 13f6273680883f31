"""A vehicle's original Battle Value, on which its BattleForce 2 points rest.

The original system knows no WiGE, hydrofoil, submarine, jump jet or booster. As house rules, these count as a
hovercraft, as a ship, as a 'Mech's jets and as MASC.
"""

from decimal import Decimal

from mechforge.convert.battle_value_1 import ValuedItem, armament_value, items_by_side, moving_modifier
from mechforge.convert.battle_value_sums import speed_factor
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.vehicle.battle_value import best_flank_mp, item_value
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.rulesets.ruleset import Ruleset


def battle_value_1(vehicle: Vehicle, ruleset: Ruleset, work: Working = UNRECORDED) -> int:
    """A vehicle's original Battle Value: its defense plus its offense."""
    items = items_by_side(vehicle, vehicle.mounts, ruleset, item_value)
    total = _defense(vehicle, items["defense"], work) + _offense(vehicle, items["offense"], work)
    work.section("Battle Value 1")
    return work("Battle Value", nearest(total), "defense + offense = {}, rounded", total)


def _defense(vehicle: Vehicle, items: list[ValuedItem], work: Working) -> Decimal:
    """Armor, structure and defensive equipment, times factors for its motive type and its movement."""
    work.section("Defense")
    armor = vehicle.total_armor + vehicle.hardened_armor
    total = Decimal(work("Armor", armor, "{} points, doubled if hardened", vehicle.total_armor))
    total += work("Structure", Decimal(vehicle.total_structure) / 2, "{} points / 2", vehicle.total_structure)
    for valued in items:
        total += work(valued.mount.item.name, valued.value, valued.how)
    motive = vehicle.frame.motive
    modifier = moving_modifier(best_flank_mp(vehicle), vehicle.jump_mp)
    if motive.id == "vtol":
        modifier += 1
    if vehicle.frame.stealth_armor:
        modifier += 2
    factor = Decimal(10 + modifier) / 10
    how = "{} x {} for its type x {} for movement"
    return work("Defense", total * motive.bv1_factor * factor, how, total, motive.bv1_factor, factor)


def _offense(vehicle: Vehicle, items: list[ValuedItem], work: Working) -> Decimal:
    """Weapons, ammunition and offensive equipment, times a factor for speed."""
    work.section("Offense")
    total = armament_value(vehicle, items, work)
    speed = divide_up(3 * vehicle.unhindered_mp, 2) + vehicle.jump_mp
    if vehicle.has("booster"):
        speed += 1
    factor = speed_factor(speed)
    return work("Offense", total * factor, "{} x {} for a speed of {}", total, factor, speed)


def house_rules(vehicle: Vehicle) -> list[str]:
    """The features that the original system does not price, in words."""
    motive = vehicle.frame.motive
    features = [f"a {motive.adjective}"] if motive.id in ("wige", "hydrofoil", "submarine") else []
    features += [mount.item.name for mount in vehicle.all("jump-jet") + vehicle.all("booster")]
    return features
