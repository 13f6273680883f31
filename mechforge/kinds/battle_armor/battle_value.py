"""A squad's Battle Value 2: that of each trooper, added up and raised for the size of the squad."""

from decimal import Decimal

from mechforge.convert.battle_value_sums import items_value, movement_modifier, speed_factor
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.battle_armor.design import Squad, SuitItem, Weight

# If any trooper has one of these, it helps them all.
_SHARED_ELECTRONICS = ("sensors", "probe", "ecm")
_CAMO_SYSTEM = Decimal("0.2")


def battle_value(squad: Squad, work: Working = UNRECORDED) -> int:
    """The Battle Value with Gunnery 4 and Anti-'Mech 5."""
    troopers = squad.distinct_troopers
    ratings = []
    for trooper in troopers:
        whose = f"trooper {trooper}" if len(troopers) > 1 else "each trooper"
        items = squad.items_of(trooper)
        work.section(f"Defense of {whose}")
        defense = _defense(squad, items, work)
        work.section(f"Offense of {whose}")
        ratings.append(defense + _offense(squad, items, work))

    work.section("Squad")
    if len(ratings) > 1:
        total = work("Troopers", sum(ratings, Decimal(0)), "{}, added up", ratings)
    else:
        total = work("Troopers", ratings[0] * squad.troopers, "{} x {}", squad.troopers, ratings[0])
    size_factor = Decimal(9 + squad.troopers) / 10
    how = "{} x {} for the size of the squad, rounded"
    return work("Battle Value", nearest(total * size_factor), how, total, size_factor)


def _value_of(mount: SuitItem) -> Decimal:
    """An item's own value. One that depends on a 'Mech is refused by the checks, and is worth nothing."""
    return Decimal(0) if isinstance(mount.item.bv, str) else mount.item.bv


def _defense(squad: Squad, items: list[SuitItem], work: Working) -> Decimal:
    armor = squad.armor_type
    how = "{} points of {} armor x {}"
    total = work(
        "Armor", squad.armor * armor.value_per_point, how, squad.armor, armor.name, armor.value_per_point
    )
    total += work("Trooper", 1)
    total += items_value((mount for mount in items if "ams" in mount.item.flags), work, _value_of)
    shared = (max(squad.all(flag), key=_value_of) for flag in _SHARED_ELECTRONICS if squad.has(flag))
    total += items_value(shared, work, _value_of)

    modifier = max(movement_modifier(squad.ground_mp), movement_modifier(squad.underwater_mp))
    if squad.jump_mp:
        modifier = max(modifier, movement_modifier(squad.jump_mp) + 1)
    camouflage = armor.camouflage + (_CAMO_SYSTEM if squad.has("camo") else 0)
    # Battle armor is always 1 harder to hit.
    factor = Decimal("1.1") + Decimal(modifier) / 10 + camouflage
    work(
        "Defensive factor",
        factor,
        "1.1 + movement modifier {} / 10 + {} for camouflage",
        modifier,
        camouflage,
    )
    return work("Defense", total * factor, "{} x {}", total, factor)


def _offense(squad: Squad, items: list[SuitItem], work: Working) -> Decimal:
    total = Decimal(0)
    for mount in items:
        item = mount.item
        if item.is_ammunition:
            total += work(
                mount.label, _magazine_value(mount), "{} shots, at {} for a ton", mount.shots, item.bv
            )
        elif item.bv_class == "weapon" and mount.support:
            value = _value_of(mount)
            total += work(mount.label, value / squad.troopers, "{} shared by {}", value, squad.troopers)
        elif item.bv_class in ("weapon", "offensive"):
            total += work(mount.label, _value_of(mount))
    if _can_swarm(squad):
        swarming = sum(map(_value_of, filter(_counts_in_a_swarm, items)), Decimal(0))
        total += work("Swarm attack", swarming, "claws, and again the direct-fire weapons not on the body")
    speed = max(squad.ground_mp, squad.jump_mp, squad.underwater_mp)
    factor = work("Speed factor", speed_factor(speed), "for {} MP", speed)
    return work("Offense", total * factor, "{} x {}", total, factor)


def _magazine_value(magazine: SuitItem) -> Decimal:
    shot_kg = magazine.item.mass_kg
    return _value_of(magazine) * magazine.shots * Decimal(shot_kg if isinstance(shot_kg, int) else 0) / 1000


def _can_swarm(squad: Squad) -> bool:
    """Whether Battle Value counts a swarm attack. It asks less of a suit's hands than the attack does."""
    return squad.mechanized and not squad.quad and squad.weight <= Weight.MEDIUM and not squad.underwater_mp


def _counts_in_a_swarm(mount: SuitItem) -> bool:
    item = mount.item
    if item.category == "manipulator":
        return True
    return (
        item.bv_class == "weapon"
        and item.category != "missile"
        and not mount.support
        and mount.location != "body"
    )
