"""A fighter's Battle Value 2, for a pilot with Gunnery 4 and Piloting 5. Bombs are not included."""

from decimal import Decimal

from mechforge.convert.battle_value_sums import (
    DEFENSIVE_AMMUNITION,
    Facing,
    ammunition_value,
    has_capacitor,
    items_value,
    listed_value,
    rate_weapons,
    speed_factor,
    weapons_in_full,
    weapons_within_heat,
)
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.fighter.design import Fighter
from mechforge.rulesets.equipment import BLUE_SHIELD, Equipment, Tech
from mechforge.units.mounted import Fitting

_MODULAR_ARMOR_POINTS = 10
_CHARGED_AUTOCANNONS = ("ac-", "light-ac-", "rotary-")
"""How the names of their ammunition families begin."""


def battle_value(fighter: Fighter, work: Working = UNRECORDED) -> int:
    total = _defensive_rating(fighter, work) + _offensive_rating(fighter, work)
    work.section("Battle Value 2")
    work("Defense + offense", total)
    if fighter.cockpit == "small" or fighter.has("drone-operating-system"):
        total = work("Small cockpit or drone", total * Decimal("0.95"), "x 0.95")
    return work("Battle Value", nearest(total), "rounded")


def is_valued_on_a_mech(item: Equipment) -> bool:
    """Whether an item's value is a formula that only a 'Mech has figures for, as a hatchet's is."""
    return isinstance(item.bv, str) and item.bv != "mg-array"


def _value(fitting: Fitting) -> Decimal:
    return Decimal(0) if is_valued_on_a_mech(fitting.item) else listed_value(fitting)


def _of_class(fighter: Fighter, bv_class: str) -> list[Fitting]:
    return [fitting for fitting in fighter.mounts if fitting.item.bv_class == bv_class]


def _defensive_rating(fighter: Fighter, work: Working) -> Decimal:
    """Armor, structural integrity and defensive equipment, less what may explode, times a type's factor."""
    work.section("Defensive rating")
    blue_shield_bonus = Decimal("0.2") if fighter.has(BLUE_SHIELD) else Decimal(0)
    modular = [fitting.location for fitting in fighter.all("modular-armor")]
    armor = Decimal(0)
    for facing, kind in fighter.armor_types.items():
        points = fighter.armor[facing] + _MODULAR_ARMOR_POINTS * modular.count(facing)
        armor += points * (kind.bv_factor + blue_shield_bonus)
    total = work("Armor", armor * Decimal("2.5"), "{} points, weighted by type, x 2.5", armor)
    integrity = fighter.structural_integrity
    per_point = 2 * (1 + blue_shield_bonus)
    total += work("Structural integrity", integrity * per_point, "{} points x {}", integrity, per_point)
    total += items_value(_of_class(fighter, "defensive"), work, _value)
    total += ammunition_value(fighter.all("ams"), fighter.all("ammunition"), work, _value)
    total = max(Decimal(1), total - _explosive_penalty(fighter, work))

    factor = Decimal("1.1" if fighter.conventional else "1.2")
    how = "{} x {} for a conventional fighter" if fighter.conventional else "{} x {} for an aerospace fighter"
    if fighter.stealth_armor:
        factor += Decimal("0.3")
        how += " with stealth armor"
    return work("Defensive rating", total * factor, how, total, factor)


def _explosive_penalty(fighter: Fighter, work: Working) -> int:
    """15 for each family of explosive ammunition, and 1 for each other explosive item, unless it has CASE."""
    if fighter.tech == Tech.CLAN or fighter.has("case") or fighter.has("case-ii"):
        return 0
    total = 0
    families = set()
    for fitting in fighter.mounts:
        item = fitting.item
        if _is_charged_autocannon(item):
            total -= work(fitting.label, -15, "with no CASE; fitted to the Master Unit List's fighters")
        if not (item.explosive or has_capacitor(fitting)):
            continue
        if not item.is_ammunition:
            total -= work(fitting.label, -1, "explosive, with no CASE")
        elif item.ammo not in families:
            families.add(item.ammo)
            total -= work(item.name, -15, "explosive, with no CASE; once for all of its bins")
    return total


def _is_charged_autocannon(item: Equipment) -> bool:
    """Whether it is a standard, light or rotary autocannon. Most official values take off 15 for each."""
    return item.is_weapon and item.ammo.startswith(_CHARGED_AUTOCANNONS)


def _facing(weapon: Fitting) -> Facing:
    return "rear" if weapon.rear else "front"


def _offensive_rating(fighter: Fighter, work: Working) -> Decimal:
    """Weapons, ammunition and offensive equipment, times a factor for Max Thrust."""
    work.section("Offensive rating")
    weapons = _of_class(fighter, "weapon")
    rated = rate_weapons(fighter, weapons, _facing, _value)
    if fighter.conventional:
        total = weapons_in_full(rated, work)
    else:
        budget = work("Heat budget", 6 + fighter.dissipation, "6 + {} cooling", fighter.dissipation)
        total = weapons_within_heat(rated, budget, work)
    attacking = [weapon for weapon in weapons if weapon.item.ammo not in DEFENSIVE_AMMUNITION]
    total += ammunition_value(attacking, fighter.all("ammunition"), work, _value)
    total += items_value(_of_class(fighter, "offensive"), work, _value)
    factor = speed_factor(fighter.max_thrust)
    how = "{} x {} for a Max Thrust of {}"
    return work("Offensive rating", total * factor, how, total, factor, fighter.max_thrust)
