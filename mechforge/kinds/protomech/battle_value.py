"""A ProtoMech's Battle Value 2, for a warrior with Gunnery 4."""

from decimal import Decimal
from functools import partial

from mechforge.convert.battle_value_sums import (
    DEFENSIVE_AMMUNITION,
    ammunition_value,
    items_value,
    movement_modifier,
    rate_weapons,
    speed_factor,
    weapons_in_full,
)
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.protomech.design import ProtoMech
from mechforge.units.mounted import Fitting

FORMULAS = {"protomech-melee": Decimal("1.25"), "protomech-quad-melee": Decimal("2.5")}
"""What each melee weapon is worth for every 5 tons of its ProtoMech."""


def battle_value(proto: ProtoMech, work: Working = UNRECORDED) -> int:
    total = _defensive_rating(proto, work) + _offensive_rating(proto, work)
    work.section("Battle Value 2")
    work("Defense + offense", total)
    return work("Battle Value", nearest(total), "rounded")


def _value(proto: ProtoMech, fitting: Fitting) -> Decimal:
    """An item's own value. A bin is worth its share of a full one, and a 'Mech's own gear nothing."""
    item = fitting.item
    if isinstance(item.bv, str):
        return FORMULAS.get(item.bv, Decimal(0)) * divide_up(proto.tons, 5)
    if item.is_ammunition:
        return item.bv * fitting.shots * proto.shot_share[item.id]
    return item.bv


def _of_class(proto: ProtoMech, bv_class: str) -> list[Fitting]:
    return [fitting for fitting in proto.mounts if fitting.item.bv_class == bv_class]


def _defensive_rating(proto: ProtoMech, work: Working) -> Decimal:
    """Armor, structure and defensive equipment, times how hard it is to hit. Nothing comes off for bins."""
    work.section("Defensive rating")
    value_of = partial(_value, proto)
    armor = proto.total_armor
    structure = proto.total_structure
    total = work("Armor", armor * Decimal("2.5"), "{} points x 2.5", armor)
    total += work("Structure", structure * Decimal("1.5"), "{} points x 1.5", structure)
    total += items_value(_of_class(proto, "defensive"), work, value_of)
    total += ammunition_value(proto.all("ams"), proto.all("ammunition"), work, value_of)
    modifier = _target_modifier(proto)
    # A ProtoMech is a small target, which is worth another tenth.
    factor = Decimal(11 + modifier) / 10
    how = "{} x {} for a ProtoMech with a target modifier of +{}"
    return work("Defensive rating", total * factor, how, total, factor, modifier)


def _target_modifier(proto: ProtoMech) -> int:
    """The highest to-hit modifier that it can give an attacker. Jumping and gliding each add 1."""
    running = movement_modifier(proto.boosted_run_mp) + (1 if proto.glider else 0)
    jumping = movement_modifier(proto.jump_mp) + 1 if proto.jump_mp else 0
    return max(running, jumping, movement_modifier(proto.underwater_mp))


def _offensive_rating(proto: ProtoMech, work: Working) -> Decimal:
    """Every weapon in full, whichever way it faces, with ammunition and gear, times a factor for speed."""
    work.section("Offensive rating")
    value_of = partial(_value, proto)
    weapons = _of_class(proto, "weapon")
    total = weapons_in_full(rate_weapons(proto, weapons, lambda _weapon: "any", value_of), work)
    attacking = [weapon for weapon in weapons if weapon.item.ammo not in DEFENSIVE_AMMUNITION]
    total += ammunition_value(attacking, proto.all("ammunition"), work, value_of)
    total += items_value(_of_class(proto, "offensive"), work, value_of)
    speed = proto.boosted_run_mp + divide_up(max(proto.jump_mp, proto.underwater_mp), 2)
    factor = speed_factor(speed)
    return work("Offensive rating", total * factor, "{} x {} for a speed of {}", total, factor, speed)
