"""A card's damage, its Overheat, and the specials that are damage values."""

from decimal import Decimal
from math import ceil
from typing import NamedTuple

from mechforge.convert.alpha_strike.weapons import LONG, MEDIUM, SHORT, Bands, RatedWeapon, total
from mechforge.core.rounding import divide_up
from mechforge.core.working import Working
from mechforge.rulesets.equipment import CHAMELEON_SHIELD, NULL_SIGNATURE, VOID_SIGNATURE
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Damage
from mechforge.units.mech import Mech

_NONE = Damage()
_MINIMAL = Damage(minimal=True)
# The heat that a 'Mech may build up before its damage is scaled down.
_FREE_HEAT = 4
_MOST_OVERHEAT = 4
# Each of these adds 1 to a 'Mech's cooling.
_COOLING_GEAR = ("coolant-pod", "is-radical-heat-sink-system", "is-risc-emergency-coolant-system")


class Scale(NamedTuple):
    """The share of its damage that a unit can keep up: `cooling` / `heat`."""

    cooling: int = 1
    heat: int = 1

    def tenths(self, raw: Decimal) -> int:
        """The scaled damage in tenths, rounded up. Every damage sum takes this step first."""
        return ceil(raw * 10 * self.cooling / self.heat)

    def __str__(self) -> str:
        return "1" if self.cooling == self.heat else f"{self.cooling}/{self.heat}"


Scales = tuple[Scale, Scale, Scale]
"""The scale at short, medium and long range."""
UNSCALED = Scale()


class Heat(NamedTuple):
    """The heat that a unit sheds each turn, and the heat that it makes before it fires."""

    cooling: int
    base: int = 0


class Firepower(NamedTuple):
    """What a card gets from its weapons' damage, with the heat scales that a turret's damage needs too."""

    damage: tuple[Damage, Damage, Damage]
    overheat: int
    specials: list[str]
    scales: Scales


def rounded_up(tenths: int) -> Damage:
    """A damage value rounded up, as a card's main damage is. Under half a point is minimal damage."""
    if not tenths:
        return _NONE
    if tenths < 5:
        return _MINIMAL
    return Damage(divide_up(tenths, 10))


def to_nearest(tenths: int, allow_minimal: bool = True) -> Damage:
    """A damage value rounded to the nearest point, as a special's is."""
    if tenths >= 5:
        return Damage((tenths + 5) // 10)
    return _MINIMAL if tenths and allow_minimal else _NONE


def slashed(values: list[Damage]) -> str:
    """Damage values as a special prints them: `2/1/-`."""
    return "/".join(str(value) if value else "-" for value in values)


def raw_damage(weapons: list[RatedWeapon]) -> Bands:
    """The weapons' damage before heat and rounding. Torpedoes count only toward their own special."""
    return total([weapon.damage for weapon in weapons if weapon.factors.damage_class != "TOR"])


def firepower(mech: Mech, weapons: list[RatedWeapon], jump_mp: int, work: Working) -> Firepower:
    """A card's damage, scaled down to what the 'Mech can keep cool, with its Overheat and damage specials."""
    work.section("Heat and damage")
    cooling = work("Cooling", mech.dissipation + extra_cooling(mech))
    moving = _movement_heat(mech, jump_mp)
    stealth = _stealth_heat(mech)
    base_heat = work("Base heat", moving + stealth, "{} for moving + {} for stealth", moving, stealth)
    return weapons_firepower(weapons, work, Heat(cooling, base_heat))


def extra_cooling(design: BuiltDesign) -> int:
    """What coolant pods and the like add to the cooling of its heat sinks."""
    return sum(len(design.all(kind)) for kind in _COOLING_GEAR)


def weapons_firepower(weapons: list[RatedWeapon], work: Working, limit: Heat | None = None) -> Firepower:
    """The damage, Overheat and damage specials of any kind's weapons. Without a `limit`, heat is ignored."""
    if limit is None:
        work.section("Damage")

    def scale_for(label: str, firing: list[RatedWeapon]) -> Scale:
        if limit is None:
            return UNSCALED
        cooling, base_heat = limit
        heat = base_heat + sum(weapon.factors.heat for weapon in firing)
        scale = Scale(cooling, heat - _FREE_HEAT) if heat - _FREE_HEAT > cooling else UNSCALED
        return work(label, scale, "cooling {} against heat {} - {}", cooling, heat, _FREE_HEAT)

    forward = [weapon for weapon in weapons if not weapon.mount.rear]
    long_ranged = [weapon for weapon in forward if weapon.damage[LONG] or weapon.factors.heat_damage[LONG]]
    raw = work("Raw damage", raw_damage(forward), "forward weapons")
    full_scale = scale_for("Scale, all weapons", forward)
    long_scale = scale_for("Scale, long-range weapons", long_ranged)
    overheat = _overheat(raw, full_scale)
    if limit:
        work("Overheat", overheat, "the damage that heat costs at medium range, 4 at most")
    # A unit that its long-range weapons alone overheat gets OVL, and the full scale at long range too.
    overheats_at_long = overheat > 0 and _points_lost(raw[LONG], long_scale) > 0
    scales = (full_scale, full_scale, full_scale if overheats_at_long else long_scale)
    short, medium, long = (
        work(label, rounded_up(scale.tenths(value)), "{} x {}, rounded up", value, scale)
        for label, value, scale in zip(("Short", "Medium", "Long"), raw, scales, strict=True)
    )

    work.section("Specials")
    specials = damage_specials(forward, scales, work)
    if overheats_at_long:
        specials.append("OVL")
    rear = [weapon for weapon in weapons if weapon.mount.rear]
    rear_damage = raw_damage(rear)
    if any(rear_damage):
        rear_scale = scale_for("Scale, rear weapons", rear)
        values = slashed([to_nearest(rear_scale.tenths(value)) for value in rear_damage])
        specials.append(work("REAR", f"REAR{values}", "{} from rear weapons", rear_damage))
    return Firepower((short, medium, long), overheat, specials, scales)


def _points_lost(raw: Decimal, scale: Scale) -> int:
    """The whole points of damage that a heat scale takes off."""
    return divide_up(UNSCALED.tenths(raw), 10) - divide_up(scale.tenths(raw), 10)


def _overheat(raw: Bands, scale: Scale) -> int:
    """The Overheat value: the damage that heat costs at medium range or, with none there, at short range."""
    if raw[MEDIUM]:
        lost = _points_lost(raw[MEDIUM], scale)
    else:
        lost = rounded_up(UNSCALED.tenths(raw[SHORT])).points - rounded_up(scale.tenths(raw[SHORT])).points
    return min(_MOST_OVERHEAT, lost)


def _stealth_heat(mech: Mech) -> int:
    heat = 0
    if mech.frame.stealth_armor or mech.has(NULL_SIGNATURE) or mech.has(VOID_SIGNATURE):
        heat += 10
    if mech.has(CHAMELEON_SHIELD):
        heat += 6
    return heat


def _movement_heat(mech: Mech, jump_mp: int) -> int:
    """The heat of the longest jump or, for a 'Mech that cannot jump with jets, of running."""
    xxl = mech.frame.engine.kind == "xxl"
    if not (jump_mp and mech.jets):
        if mech.frame.industrial or not mech.frame.engine.reactor:
            return 0
        return 6 if xxl else 2
    if mech.has("is-prototype-improved-jump-jet"):
        return max(3, 2 * jump_mp)
    if mech.has("improved"):
        return max(3, jump_mp if xxl else divide_up(jump_mp, 2))
    heat = max(3, jump_mp)
    return 2 * heat if xxl else heat


def _damage_by_class(weapons: list[RatedWeapon]) -> dict[str, Bands]:
    """The raw damage of each class of weapon. A launcher with Artemis counts only if it fires torpedoes."""
    classes: dict[str, list[Bands]] = {}
    for weapon in weapons:
        kind = weapon.factors.damage_class
        if not kind or (weapon.guided and kind != "TOR"):
            continue
        if kind == "MML":
            # It is an SRM at short range, an LRM at long range, and half of each at medium.
            short, medium, long = weapon.damage
            classes.setdefault("LRM", []).append((Decimal(0), medium / 2, long))
            classes.setdefault("SRM", []).append((short, medium / 2, Decimal(0)))
        else:
            classes.setdefault(kind, []).append(weapon.damage)
    return {kind: total(parts) for kind, parts in classes.items()}


def _class_special(kind: str, raw: Bands, scales: Scales) -> str | None:
    """The special of one class of weapon, or None if it does too little damage to earn one."""
    tenths = [scale.tenths(value) for scale, value in zip(scales, raw, strict=True)]
    # Flak and torpedoes are listed for any damage. The others need a full point at medium range.
    any_damage_counts = kind in ("FLK", "TOR")
    earned = any(tenths) if any_damage_counts else tenths[MEDIUM] >= 10
    if not earned:
        return None
    if kind == "REL":
        return kind  # Re-engineered lasers are listed with no values.
    if kind == "SRM":
        tenths = tenths[:LONG]
    return kind + slashed([to_nearest(value, allow_minimal=any_damage_counts) for value in tenths])


def heat_value(heat: Decimal) -> Damage:
    """The HT value for the BattleTech heat that a 'Mech's weapons do to a target."""
    if heat >= 11:
        return Damage(2)
    return Damage(1) if heat >= 5 else _NONE


def damage_specials(weapons: list[RatedWeapon], scales: Scales, work: Working) -> list[str]:
    """The specials that come from damage, for a card or its turret: each weapon class's, IF and HT."""
    specials = []
    for kind, raw in _damage_by_class(weapons).items():
        special = _class_special(kind, raw, scales)
        if special:
            specials.append(work(kind, special, "{} before heat", raw))
    indirect = sum(weapon.unguided[LONG] for weapon in weapons if weapon.factors.indirect)
    if indirect:
        value = to_nearest(scales[LONG].tenths(indirect))
        specials.append(work("IF", f"IF{value}", "{} at long range", indirect))
    heat = total([weapon.factors.heat_damage for weapon in weapons if weapon.factors.heat_damage[SHORT]])
    heat_values = [heat_value(points) for points in heat]
    if any(heat_values):
        specials.append(work("HT", f"HT{slashed(heat_values)}", "{} heat inflicted", heat))
    return specials
