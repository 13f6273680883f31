"""Converting a 'Mech to a BattleForce 2 element.

The damage rules are fitted to the rulebook's examples and to the elements in HeavyMetal's design files, and
every element says so in its notes. The constants are in the table `battleforce2_factors`.
"""

from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.battle_value_1 import battle_value_1, house_valued
from mechforge.convert.cluster import cluster_hits
from mechforge.convert.provenance import overlay_notes
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.text import listed
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import WEIGHT_CLASSES, Element, weight_value
from mechforge.units.mech import Mech, Mount

Factors = dict[str, Decimal]
# Damage is kept as a list with one value for each of these ranges.
_RANGES = _POINTBLANK, _MEDIUM, _LONG = range(3)

# The special that each item gives, by its id or flag. BattleForce 2, "Special Equipment and Abilities".
_SPECIALS = {
    "probe": "prb",
    "ecm": "ecm",
    "tag": "tag",
    "c3-master": "c3m",
    "is-improved-c3-computer": "c3i",
    "is-c3-slave": "c3s",
    "is-c3-boosted-slave": "c3s",
    "is-c3-emergency-master": "c3s",
    "is-arrow-iv": "artA",
    "clan-arrow-iv": "artA",
    "is-prototype-arrow-iv": "artA",
    "long-tom": "artL",
    "is-primitive-prototype-long-tom": "artL",
    "sniper": "artS",
    "thumper": "artT",
}
# The items other than weapons that play a part in the conversion, by id, category or flag.
_COUNTED = frozenset({"ammunition", "heat-sink", "jump-jet", "targeting-computer", "artemis", *_SPECIALS})


class _Damage(NamedTuple):
    """BattleTech damage at each range, and whether a house rule gives it."""

    by_range: list[Decimal]
    house: bool


def _read_factors(ruleset: Ruleset) -> Factors:
    return {row.key: row.positive("value") for row in ruleset.table("battleforce2_factors")}


def to_element(mech: Mech, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A 'Mech's BattleForce 2 element, priced for a Regular warrior."""
    factors = ruleset.parsed(_read_factors)
    # The figures that rest on house values, in words. Each step adds its own.
    house: list[str] = []
    work.section("Body")
    mp = work("MP", mech.frame.walk_mp, "walking MP")
    jump = mech.jets >= mp
    work("Jump", "yes" if jump else "no", "{} jump MP against {} walking", mech.jets, mp)
    armor = _armor(mech, factors, house, work)
    structure = _structure(mech, ruleset, house, work)

    work.section("Weapons (pointblank / medium / long)")
    firing = [mount for mount in mech.weapons if not mount.rear and "one-shot" not in mount.item.flags]
    weapons = {mount: _weapon_damage(mount, mech, ruleset, work) for mount in firing}
    house += [f"the damage of {mount.item.name}" for mount, damage in weapons.items() if damage.house]
    used = [mount for mount, damage in weapons.items() if any(damage.by_range)]
    totals = [sum((damage.by_range[band] for damage in weapons.values()), Decimal(0)) for band in _RANGES]
    kick = Decimal(mech.tons) / 5
    physical = max(mech.all("physical"), key=lambda mount: mount.damage, default=None)
    if physical and physical.damage > kick:
        totals[_POINTBLANK] += work(physical.label, Decimal(physical.damage), "in place of a kick")
        house.append(f"the damage of {physical.item.name}")
        used.append(physical)
    else:
        totals[_POINTBLANK] += work("Kick", kick, "{} tons / 5", mech.tons)
    (pointblank, medium, long), overheat = _damage_and_overheat(mech, firing, totals, factors, work)
    indirect_fire = long > 0 and 2 * _long_range_missile_damage(weapons) >= totals[_LONG]

    value = battle_value_1(mech, ruleset, work)
    points = max(0.5, nearest(value / factors["battle_value_per_point"]))
    work("Points", points, "{} / 100, rounded", value)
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
        specials=_specials(mech, indirect_fire),
        points=points,
        ignored=_ignored(mech, used),
        notes=_notes(house, ruleset),
    )


def _long_range_missile_damage(weapons: dict[Mount, _Damage]) -> Decimal:
    """The long-range damage of the launchers that can fire indirectly."""
    total = Decimal(0)
    for mount, damage in weapons.items():
        if "lrm" in mount.item.flags or "mml" in mount.item.flags:
            total += damage.by_range[_LONG]
    return total


def _specials(mech: Mech, indirect_fire: bool) -> tuple[str, ...]:
    """The codes of the element's special equipment and abilities."""
    specials = []
    if indirect_fire:
        specials.append("if")
    if mech.frame.omni:
        specials.append("omni")
    specials += [code for kind, code in _SPECIALS.items() if mech.has(kind)]
    if mech.has("c3-master") and all("c3-master" in mount.item.flags for mount in mech.all("tag")):
        specials.remove("tag")  # `c3m` already says that it works as TAG.
    return tuple(dict.fromkeys(specials))


def _notes(house: list[str], ruleset: Ruleset) -> tuple[str, ...]:
    """The notes that say which figures are not published ones."""
    notes = ["damage, overheat, jumping (J) and indirect fire (if) follow fitted rules"]
    notes += overlay_notes(ruleset, "battleforce2", "battle_value_1", "cluster")
    if house:
        notes.append(f"house values for {listed(dict.fromkeys(house))}")
    return tuple(notes)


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


def _weapon_damage(mount: Mount, mech: Mech, ruleset: Ruleset, work: Working) -> _Damage:
    """A weapon's usual damage in a turn, at each range."""
    item = mount.item
    factors = ruleset.parsed(_read_factors)
    hits = _hits(mount, factors, ruleset)
    one_hit = _damage_of_one_hit(item, factors)
    multiplier = Decimal(1)
    reasons = ""
    if mech.has("targeting-computer") and "direct-fire" in item.flags:
        multiplier = factors["targeting_computer"]
        reasons = " with the targeting computer"
    if _is_short_of_ammunition(item, mech, factors):
        multiplier *= factors["short_of_ammunition"]
        reasons += " short of ammunition"
    by_range = [value * hits * multiplier for value in one_hit.by_range]
    work(mount.label, by_range, "{} x {} hits x {}{}", one_hit.by_range, hits, multiplier, reasons)
    return _Damage(by_range, house=one_hit.house and any(by_range))


def _hits(mount: Mount, factors: Factors, ruleset: Ruleset) -> Decimal:
    """How many of a weapon's shots or missiles are taken to hit each turn."""
    item = mount.item
    if "ultra" in item.flags:
        return factors["ultra_damage"]
    if "rotary" in item.flags:
        return factors["rotary_damage"]
    if "lbx" in item.flags or not item.rack:
        return Decimal(1)
    if "streak" in item.flags:
        return Decimal(item.rack)
    guided = "atm" in item.flags or (mount.addon is not None and "artemis" in mount.addon.item.flags)
    roll = factors["guided_cluster_roll" if guided else "cluster_roll"]
    return Decimal(cluster_hits(item.rack, int(roll), ruleset))


def _is_short_of_ammunition(item: Equipment, mech: Mech, factors: Factors) -> bool:
    """Whether the weapons that share this one's ammunition would run out too soon."""
    if not item.ammo or "mg-array" in item.flags:
        return False
    sharing = sum(1 for other in mech.weapons if other.item.ammo == item.ammo and not other.guns)
    shots_per_turn = 2 if "ultra" in item.flags else 1
    return mech.shots(item.ammo) < factors["turns_of_fire"] * sharing * shots_per_turn


def _damage_of_one_hit(item: Equipment, factors: Factors) -> _Damage:
    """The damage of one shot or missile at each range."""
    flags = item.flags
    stated = item.damage_by_range
    if "atm" in flags:
        return _Damage([Decimal(3), Decimal(2), Decimal(1)], house=False)
    if "mml" in flags:
        # The better missile at each range: short-range ones at pointblank and medium.
        return _Damage([Decimal(2), Decimal(2), Decimal(1)], house=True)
    if "range-in-mapsheets" in flags:
        # Artillery counts only at long range.
        return _Damage([Decimal(0), Decimal(0), Decimal(stated[0])], house=True)
    pointblank, medium, long = map(Decimal, stated)
    if item.min_range:
        pointblank *= factors["short_minimum_range" if item.min_range <= 3 else "long_minimum_range"]
    reach = max(item.ranges)
    if reach < factors["medium_reach"]:
        medium = Decimal(0)
    if reach < factors["long_reach"]:
        long = Decimal(0)
    varies_with_range = isinstance(item.damage, tuple) and len(item.damage) > 1
    cluster_gun = item.rack > 0 and item.category == "ballistic" and "autocannon" not in flags
    return _Damage([pointblank, medium, long], house=varies_with_range or cluster_gun)


def _damage_and_overheat(
    mech: Mech, firing: list[Mount], totals: list[Decimal], factors: Factors, work: Working
) -> tuple[list[int], int]:
    """The element's damage at each range, and its overheat value.

    A 'Mech that makes more heat than it sheds keeps only a share of its damage. Overheat is what that costs.
    """
    work.section("Heat and damage")
    weapons = sum(mount.item.volley_heat for mount in firing)
    moving = max(3, mech.jets) if mech.jets else 2
    free = factors["free_heat"]
    heat = work("Heat", weapons + moving - free, "{} weapons + {} movement - {}", weapons, moving, free)
    cooling = Decimal(mech.dissipation)
    if heat <= cooling:
        cooling = heat = Decimal(1)  # It keeps all of its damage.
    per_point = factors["damage_per_point"]
    damage = [nearest(total * cooling / (heat * per_point)) for total in totals]
    work("Damage", damage, "{} x {} for heat, / {}, rounded", totals, cooling / heat, per_point)
    lost = max(nearest(totals[band] / per_point) - damage[band] for band in (_POINTBLANK, _MEDIUM))
    overheat = min(int(factors["most_overheat"]), lost)
    work("Overheat", overheat, "what heat costs at pointblank or medium")
    return damage, overheat


def _ignored(mech: Mech, used: list[Mount]) -> tuple[str, ...]:
    """The names of the items that change none of the element's figures except its points."""
    names = []
    for mount in (*mech.mounts, *mech.slotless):
        item = mount.item
        if mount not in used and _COUNTED.isdisjoint((item.id, item.category, *item.flags)):
            names.append(f"{item.name} (rear)" if mount.rear else item.name)
    return tuple(dict.fromkeys(names))
