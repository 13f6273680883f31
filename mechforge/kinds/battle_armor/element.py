"""A squad's BattleForce 2 element. The rulebook prints none, so every figure follows a house rule."""

from decimal import Decimal

from mechforge.convert.battleforce2_parts import (
    LONG,
    damage_values,
    element_specials,
    factors_of,
    ignored_items,
    points_for,
    weapon_damage,
)
from mechforge.convert.provenance import overlay_notes
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.battle_armor.battle_value import battle_value
from mechforge.kinds.battle_armor.design import Squad
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import Element
from mechforge.units.mounted import Mounted

_NOTE = "house values: the rulebook gives no conversion for battle armor"
_COUNTED = ("myomer-booster", "mechanical-booster", "jump-booster", "partial-wing", "flamer")


def to_element(squad: Squad, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A squad's BattleForce 2 element, priced for Regular troopers. It has armor boxes only."""
    factors = factors_of(ruleset)
    work.section("Body")
    how = "the better of ground {} and jump {}"
    mp = work("MP", max(squad.ground_mp, squad.jump_mp), how, squad.ground_mp, squad.jump_mp)
    leaves_the_ground = squad.jump_mp >= squad.ground_mp
    per_box = factors["battle_armor_per_box"]
    armor = max(1, nearest(squad.troopers * (squad.armor + 1) / per_box))
    how = "{} troopers x ({} points + 1) / {}, rounded, and at least 1"
    work("Armor", armor, how, squad.troopers, squad.armor, per_box)

    work.section("Weapons of one suit (pointblank / medium / long)")
    by_weapon: dict[Mounted, list[Decimal]] = {
        mount: weapon_damage(mount, squad, ruleset, work, counts_ammunition=False).by_range
        for mount in squad.items_of(1)
        if mount.item.is_weapon and not mount.support and "one-shot" not in mount.item.flags
    }
    one_suit = [sum((damage[band] for damage in by_weapon.values()), Decimal(0)) for band in range(3)]
    work.section("Damage")
    share = factors["battle_armor_share_hitting"]
    totals = [damage * squad.troopers * share for damage in one_suit]
    work("Squad", totals, "{} x {} troopers x {} that hit", one_suit, squad.troopers, share)
    pointblank, medium, long = damage_values(totals, factors, work)
    if not pointblank:
        pointblank = work("Pointblank", 1, "it is never less")

    missiles = sum(damage[LONG] for mount, damage in by_weapon.items() if "lrm" in mount.item.flags)
    specials = [f"car{squad.troopers}", *element_specials(squad, long > 0 and 2 * missiles >= one_suit[LONG])]
    if squad.has("flamer"):
        specials.append("flamer")

    work.section("Points")
    value = work("Battle Value 2", battle_value(squad))
    harmful = {mount.item for mount, damage in by_weapon.items() if any(damage)}
    return Element(
        name=squad.name,
        kind="battle armor",
        mp=mp,
        jump=leaves_the_ground and not squad.flies,
        motive="v" if leaves_the_ground and squad.flies else "",
        armor=armor,
        structure=0,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=0,
        weight_class="light",
        specials=tuple(specials),
        points=points_for(value, factors["battle_armor_value_per_point"], work),
        ignored=ignored_items(squad, [mount for mount in squad.mounts if mount.item in harmful], _COUNTED),
        notes=(_NOTE, *overlay_notes(ruleset, "battleforce2", "cluster", "battle_armor")),
    )
