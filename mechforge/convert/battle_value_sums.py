"""The parts of Battle Value 2 that every kind of unit works out alike: weapons, ammunition and speed."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from mechforge.construction.sizes import unknown_formula
from mechforge.core.rounding import nearest
from mechforge.core.working import Working
from mechforge.units.built import BuiltDesign
from mechforge.units.mounted import Mounted

M = TypeVar("M", bound=Mounted)
Facing = Literal["front", "rear", "any"]
"""Which way a weapon fires. One that turns, or that fires to a side, is `any`."""

DEFENSIVE_AMMUNITION = ("ams", "apds")
"""The ammunition families of anti-missile and point defense systems."""
ACCURACY_FACTOR = Decimal("1.25")
"""What a targeting computer, or an arm's actuator enhancement system, multiplies a weapon's value by."""
# The least MP that gives each point of target movement modifier.
_MODIFIER_STEPS = (3, 5, 7, 10, 18, 25)


class RatedWeapon(NamedTuple):
    """A weapon with its value and heat, once all that modifies them has been allowed for."""

    mount: Mounted
    value: Decimal
    heat: Decimal


@cache
def speed_factor(speed: int) -> Decimal:
    """What multiplies the offensive rating at a speed, to two decimals. It is 1 at a speed of 5."""
    hundredths = 100 * (1 + (speed - 5) / 10) ** 1.2
    return Decimal(nearest(Decimal(hundredths))) / 100


def movement_modifier(mp: int) -> int:
    """The target movement modifier for moving this many hexes."""
    return bisect_right(_MODIFIER_STEPS, mp)


def listed_value(mount: Mounted) -> Decimal:
    """An item's own Battle Value, before any add-on. Raises InputError for a formula of one kind of unit."""
    formula = mount.item.bv
    if not isinstance(formula, str):
        return formula
    if formula == "mg-array":
        return Decimal("0.67") * sum(map(listed_value, mount.guns))
    raise unknown_formula(mount.item, formula)


def has_capacitor(mount: Mounted) -> bool:
    return mount.addon is not None and "capacitor" in mount.addon.item.flags


def items_value(
    mounts: Iterable[M], work: Working, value_of: Callable[[M], Decimal] = listed_value
) -> Decimal:
    """The sum of some items' own values, such as those of all the defensive ones."""
    return sum((work(mount.label, value_of(mount)) for mount in mounts), Decimal(0))


def ammunition_value(
    weapons: Iterable[M], bins: Sequence[M], work: Working, value_of: Callable[[M], Decimal] = listed_value
) -> Decimal:
    """The value of the bins that these weapons fire. A family's bins are worth no more than its weapons."""
    limits: dict[str, Decimal] = {}
    for mount in weapons:
        if mount.item.ammo and not mount.guns:
            limits[mount.item.ammo] = limits.get(mount.item.ammo, 0) + value_of(mount)
    total = Decimal(0)
    for family, limit in limits.items():
        fired = [mount for mount in bins if mount.item.ammo == family]
        if fired:
            value = sum(map(value_of, fired), Decimal(0))
            how = "bins worth {}, up to the weapons' {}"
            total += work(fired[0].item.name, min(value, limit), how, value, limit)
    return total


def rate_weapons(
    design: BuiltDesign,
    weapons: Sequence[M],
    facing: Callable[[M], Facing],
    value_of: Callable[[M], Decimal] = listed_value,
) -> list[RatedWeapon]:
    """Each weapon's value and heat, with its add-on and any targeting computer or drone system.

    Of the weapons that face front and those that face rear, the weaker set counts half.
    """
    drone = design.has("drone-operating-system")
    computer = design.has("targeting-computer")
    values = []
    totals = {"front": Decimal(0), "rear": Decimal(0), "any": Decimal(0)}
    for mount in weapons:
        value = value_of(mount)
        if drone:
            value *= Decimal("0.8")
        if mount.addon:
            if has_capacitor(mount):
                value += int(mount.item.flags["capacitor-bv"])
            value *= Decimal(mount.addon.item.flags.get("bv-factor", 1))
        if computer and "direct-fire" in mount.item.flags:
            value *= ACCURACY_FACTOR
        values.append(value)
        totals[facing(mount)] += value
    weaker = "rear" if totals["rear"] <= totals["front"] else "front"
    return [
        RatedWeapon(mount, value / 2 if facing(mount) == weaker else value, weapon_heat(mount))
        for mount, value in zip(weapons, values, strict=True)
    ]


def weapons_in_full(weapons: Iterable[RatedWeapon], work: Working) -> Decimal:
    """The weapons' total value, for a unit that does not track heat."""
    return sum((work(weapon.mount.label, weapon.value) for weapon in weapons), Decimal(0))


def weapons_within_heat(weapons: Iterable[RatedWeapon], budget: int, work: Working) -> Decimal:
    """The weapons' total value. Once their heat has used up the budget, each further one counts half."""

    def firing_order(weapon: RatedWeapon) -> tuple[bool, Decimal, Decimal]:
        """Those that make no heat first, then the most valuable, then the coolest."""
        return weapon.heat > 0, -weapon.value, weapon.heat

    total = Decimal(0)
    heat_so_far = Decimal(0)
    for mount, value, heat in sorted(weapons, key=firing_order):
        if heat_so_far < budget or not heat:
            total += work(mount.label, value, "heat {}, after {}", heat, heat_so_far)
        else:
            total += work(
                mount.label, value / 2, "{} halved: heat {} has used up the budget", value, heat_so_far
            )
        heat_so_far += heat
    return total


def weapon_heat(mount: Mounted) -> Decimal:
    """The heat that a weapon is taken to make each turn."""
    flags = mount.item.flags
    heat = Decimal(mount.item.volley_heat)
    if "streak" in flags:
        heat /= 2
    if "one-shot" in flags:
        heat /= 4
    if "random-heat" in flags:
        heat += 3
    if mount.addon:
        addon_flags = mount.addon.item.flags
        if "capacitor" in addon_flags:
            heat += 5
        if "pulse-module" in addon_flags:
            heat += 2
        if "insulator" in addon_flags:
            heat = max(Decimal(1), heat - 1)
    return heat
