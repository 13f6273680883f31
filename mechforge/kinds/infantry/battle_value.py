"""A platoon's Battle Value 2, at Gunnery 4 and Anti-'Mech 5."""

from decimal import Decimal

from mechforge.convert.battle_value_sums import ammunition_value, movement_modifier, speed_factor
from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.infantry.design import TSM_IMPLANT, UNTRAINED, Platoon
from mechforge.kinds.infantry.parts import FLIGHT, JUMP
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mounted import Fitting

# What each trait of its armor adds to a platoon's target modifier.
_STEALTH = {"dest": 2, "sneak-camo": 2, "sneak-ir": 2, "sneak-ecm": 1}
# The tenths that special training adds to the whole value. Engineers add one, whatever their trades.
_TRAINING = {
    "marines": 3,
    "mountain troops": 2,
    "paratroops": 1,
    "hostile environment troops": 1,
    "SCUBA troops": 1,
}
_NEUTRAL_SKILL = 5


def battle_value(platoon: Platoon, work: Working = UNRECORDED) -> int:
    total = _defensive_rating(platoon, work) + _offensive_rating(platoon, work)
    work.section("Battle Value 2")
    work("Defense + offense", total)
    motive = platoon.motive
    if motive.bv_factor != 1:
        how = "{} x {} for {} troops, a factor fitted to the Master Unit List"
        total = work("Motion", total * motive.bv_factor, how, total, motive.bv_factor, motive.name)
    training = {name: _TRAINING[name] for name in platoon.specializations if name in _TRAINING}
    if platoon.engineers:
        training["engineers"] = 1
    if training:
        factor = 1 + Decimal(sum(training.values())) / 10
        total = work("Training", total * factor, "{} x {} for {}", total, factor, listed(training))
    return work("Battle Value", nearest(total), "rounded")


def usual_skill(platoon: Platoon) -> int | None:
    """The Anti-'Mech skill of a platoon that could attack 'Mechs, but has no gear for it."""
    return UNTRAINED if platoon.attacks_mechs and not platoon.anti_mech_gear else None


def rated_skill(platoon: Platoon, anti_mech: int) -> int:
    """The Anti-'Mech skill at which it is valued. One that can never use the skill pays nothing for it."""
    if not platoon.attacks_mechs:
        return _NEUTRAL_SKILL
    return anti_mech if platoon.anti_mech_gear else UNTRAINED


def _defensive_rating(platoon: Platoon, work: Working) -> Decimal:
    work.section("Defensive rating")
    how = "{} troopers x 1.5 x a divisor of {}"
    total = work(
        "Troopers",
        platoon.troopers * Decimal("1.5") * platoon.divisor,
        how,
        platoon.troopers,
        platoon.divisor,
    )
    moving = _target_modifier(platoon)
    stealth = sum(_STEALTH.get(trait, 0) for trait in platoon.armor.traits)
    factor = 1 + Decimal(moving + stealth) / 10
    how = (
        "{} x {} for a target modifier of +{}, and +{} for stealth"
        if stealth
        else "{} x {} for a target modifier of +{}"
    )
    return work("Defensive rating", total * factor, how, total, factor, moving, stealth)


def _target_modifier(platoon: Platoon) -> int:
    """The highest to-hit modifier that its movement can give an attacker. Jumping and flying each add 1."""
    second = movement_modifier(platoon.mode_mp)
    if platoon.mode_mp and platoon.motive.mode in (JUMP, FLIGHT):
        second += 1
    return max(movement_modifier(platoon.ground_mp), second)


def _item_value(item: Equipment) -> Decimal:
    """An item's own value. One whose value is a 'Mech's formula has been refused, and is worth nothing."""
    return Decimal(0) if isinstance(item.bv, str) else item.bv


def _value(fitting: Fitting) -> Decimal:
    return _item_value(fitting.item)


def _offensive_rating(platoon: Platoon, work: Working) -> Decimal:
    work.section("Offensive rating")
    total = Decimal(0)
    for weapon in platoon.trooper_weapons:
        carried = weapon.per_squad * platoon.squads
        each = _item_value(weapon.item)
        value = carried * each
        how = "{} x {} (fitted)" if weapon.item.basis == "fitted" else "{} x {}"
        if platoon.attacks_mechs and not weapon.has("melee"):
            value *= 2
            how += ", doubled for anti-'Mech attacks"
        total += work(weapon.item.name, value, how, carried, each)
    if TSM_IMPLANT in platoon.implants:
        total += work("TSM implants", Decimal(platoon.troopers) / 10, "{} x 0.1", platoon.troopers)
    for gun in platoon.field_guns:
        total += work(gun.label, _value(gun))
    total += ammunition_value(platoon.field_guns, platoon.all("ammunition"), work, _value)
    factor = speed_factor(platoon.best_mp)
    return work("Offensive rating", total * factor, "{} x {} for {} MP", total, factor, platoon.best_mp)
