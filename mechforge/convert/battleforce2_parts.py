"""The steps of a BattleForce 2 element that every kind of unit takes alike: damage, specials and points.

The constants are in the table `battleforce2_factors`.
"""

from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.cluster import cluster_hits
from mechforge.convert.provenance import overlay_notes
from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.core.working import Working
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mounted import Mounted

Factors = dict[str, Decimal]
# Damage is kept as a list with one value for each of these ranges.
RANGES = POINTBLANK, MEDIUM, LONG = range(3)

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
_FITTED = "damage, overheat, jumping (J) and indirect fire (if) follow fitted rules"


class WeaponDamage(NamedTuple):
    """BattleTech damage at each range, and whether a house rule gives it."""

    by_range: list[Decimal]
    house: bool


def _read_factors(ruleset: Ruleset) -> Factors:
    return {row.key: row.positive("value") for row in ruleset.table("battleforce2_factors")}


def factors_of(ruleset: Ruleset) -> Factors:
    return ruleset.parsed(_read_factors)


class Armament(NamedTuple):
    """Some weapons' BattleTech damage in a turn, at each range.

    `used` are those that do any, and `house` says in words whose damage rests on a house value. `missiles`
    is the long-range damage of the launchers that can fire indirectly.
    """

    totals: list[Decimal]
    used: list[Mounted]
    house: list[str]
    missiles: Decimal

    @property
    def fires_indirectly(self) -> bool:
        """Whether such launchers do half of the long-range damage, which earns the special `if`."""
        return 2 * self.missiles >= self.totals[LONG]


def forward_weapons(design: BuiltDesign) -> list[Mounted]:
    """The weapons that count toward damage: all but the rear and the one-shot ones."""
    return [mount for mount in design.weapons if not mount.rear and "one-shot" not in mount.item.flags]


def armament(
    firing: Iterable[tuple[Mounted, BuiltDesign]],
    ruleset: Ruleset,
    work: Working,
    medium_reach: Decimal | None = None,
) -> Armament:
    """The damage of some weapons together. Each is given with the design that carries it.

    `medium_reach` replaces the usual number of hexes that a weapon must reach to count at medium range.
    """
    weapons = [
        (mount, weapon_damage(mount, design, ruleset, work, medium_reach=medium_reach))
        for mount, design in firing
    ]
    launchers = [damage for mount, damage in weapons if mount.item.flags.keys() & {"lrm", "mml"}]
    return Armament(
        totals=[sum((damage.by_range[band] for _, damage in weapons), Decimal(0)) for band in RANGES],
        used=[mount for mount, damage in weapons if any(damage.by_range)],
        house=[f"the damage of {mount.item.name}" for mount, damage in weapons if damage.house],
        missiles=sum((damage.by_range[LONG] for damage in launchers), Decimal(0)),
    )


def damage_values(totals: list[Decimal], factors: Factors, work: Working) -> list[int]:
    """An element's damage at each range, for a unit that does not track heat."""
    per_point = factors["damage_per_point"]
    return work(
        "Damage", [nearest(total / per_point) for total in totals], "{} / {}, rounded", totals, per_point
    )


def damage_and_overheat(
    totals: list[Decimal],
    weapons_heat: int,
    moving_heat: int,
    dissipation: int,
    factors: Factors,
    work: Working,
) -> tuple[list[int], int]:
    """An element's damage at each range, and its overheat value.

    A unit that makes more heat than it sheds keeps only a share of its damage. Overheat is what that costs.
    """
    free = factors["free_heat"]
    how = "{} weapons + {} movement - {}"
    heat = work("Heat", weapons_heat + moving_heat - free, how, weapons_heat, moving_heat, free)
    cooling = Decimal(dissipation)
    if heat <= cooling:
        cooling = heat = Decimal(1)  # It keeps all of its damage.
    per_point = factors["damage_per_point"]
    damage = [nearest(total * cooling / (heat * per_point)) for total in totals]
    work("Damage", damage, "{} x {} for heat, / {}, rounded", totals, cooling / heat, per_point)
    lost = max(nearest(totals[band] / per_point) - damage[band] for band in (POINTBLANK, MEDIUM))
    overheat = min(int(factors["most_overheat"]), lost)
    work("Overheat", overheat, "what heat costs at pointblank or medium")
    return damage, overheat


def points_for(battle_value: int, per_point: Decimal, work: Working) -> float:
    """An element's points with a Regular warrior, which are never under a half."""
    points = max(0.5, nearest(battle_value / per_point))
    return work("Points", points, "{} / {}, rounded", battle_value, per_point)


def weapon_damage(
    mount: Mounted,
    design: BuiltDesign,
    ruleset: Ruleset,
    work: Working,
    *,
    counts_ammunition: bool = True,
    medium_reach: Decimal | None = None,
) -> WeaponDamage:
    """A weapon's usual damage in a turn, at each range."""
    item = mount.item
    factors = ruleset.parsed(_read_factors)
    hits = _hits(mount, factors, ruleset)
    one_hit = _damage_of_one_hit(item, factors, medium_reach or factors["medium_reach"])
    multiplier = Decimal(1)
    reasons = ""
    if design.has("targeting-computer") and "direct-fire" in item.flags:
        multiplier = factors["targeting_computer"]
        reasons = " with the targeting computer"
    if counts_ammunition and _is_short_of_ammunition(item, design, factors):
        multiplier *= factors["short_of_ammunition"]
        reasons += " short of ammunition"
    by_range = [value * hits * multiplier for value in one_hit.by_range]
    work(mount.label, by_range, "{} x {} hits x {}{}", one_hit.by_range, hits, multiplier, reasons)
    return WeaponDamage(by_range, house=one_hit.house and any(by_range))


def _hits(mount: Mounted, factors: Factors, ruleset: Ruleset) -> Decimal:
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


def _is_short_of_ammunition(item: Equipment, design: BuiltDesign, factors: Factors) -> bool:
    """Whether the weapons that share this one's ammunition would run out too soon."""
    if not item.ammo or "mg-array" in item.flags:
        return False
    sharing = sum(1 for other in design.weapons if other.item.ammo == item.ammo and not other.guns)
    shots_per_turn = 2 if "ultra" in item.flags else 1
    return design.shots(item.ammo) < factors["turns_of_fire"] * sharing * shots_per_turn


def _damage_of_one_hit(item: Equipment, factors: Factors, medium_reach: Decimal) -> WeaponDamage:
    """The damage of one shot or missile at each range."""
    flags = item.flags
    stated = item.damage_by_range
    if "atm" in flags:
        return WeaponDamage([Decimal(3), Decimal(2), Decimal(1)], house=False)
    if "mml" in flags:
        # The better missile at each range: short-range ones, as far as their 9 hexes go.
        return WeaponDamage([Decimal(2), Decimal(2 if medium_reach <= 9 else 1), Decimal(1)], house=True)
    if "range-in-mapsheets" in flags:
        # Artillery counts only at long range.
        return WeaponDamage([Decimal(0), Decimal(0), Decimal(stated[0])], house=True)
    pointblank, medium, long = map(Decimal, stated)
    if item.min_range:
        pointblank *= factors["short_minimum_range" if item.min_range <= 3 else "long_minimum_range"]
    reach = max(item.ranges)
    if reach < medium_reach:
        medium = Decimal(0)
    if reach < factors["long_reach"]:
        long = Decimal(0)
    varies_with_range = isinstance(item.damage, tuple) and len(item.damage) > 1
    cluster_gun = item.rack > 0 and item.category == "ballistic" and "autocannon" not in flags
    return WeaponDamage([pointblank, medium, long], house=varies_with_range or cluster_gun)


def element_specials(design: BuiltDesign, indirect_fire: bool) -> tuple[str, ...]:
    """The codes of the element's special equipment and abilities."""
    specials = []
    if indirect_fire:
        specials.append("if")
    if design.omni:
        specials.append("omni")
    specials += [code for kind, code in _SPECIALS.items() if design.has(kind)]
    if design.has("c3-master") and all("c3-master" in mount.item.flags for mount in design.all("tag")):
        specials.remove("tag")  # `c3m` already says that it works as TAG.
    return tuple(dict.fromkeys(specials))


def element_notes(
    house: list[str], ruleset: Ruleset, tables: tuple[str, ...] = (), fitted: str = _FITTED
) -> tuple[str, ...]:
    """The notes that say which figures are not published ones."""
    notes = [fitted]
    notes += overlay_notes(ruleset, "battleforce2", "battle_value_1", "cluster", *tables)
    if house:
        notes.append(f"house values for {listed(dict.fromkeys(house))}")
    return tuple(notes)


def ignored_items(design: BuiltDesign, used: list[Mounted], counted: Collection[str] = ()) -> tuple[str, ...]:
    """The names of the items that change none of the element's figures except its points.

    `counted` has the id, category or flag of the items that the kind's own steps have allowed for.
    """
    names = []
    for mount in design.carried:
        item = mount.item
        if mount not in used and _COUNTED.union(counted).isdisjoint((item.id, item.category, *item.flags)):
            names.append(f"{item.name} (rear)" if mount.rear else item.name)
    return tuple(dict.fromkeys(names))
