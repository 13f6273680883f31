"""A platoon as a BattleForce 2 element.

The rulebook makes a platoon one element, with armor boxes only. It prints no infantry element, so the
figures come from house rules.
"""

from decimal import Decimal

from mechforge.convert.battleforce2_parts import (
    armament,
    damage_values,
    element_specials,
    factors_of,
    ignored_items,
    points_for,
)
from mechforge.convert.provenance import overlay_notes
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.infantry.battle_value import battle_value
from mechforge.kinds.infantry.card import LONG_RANGE_CLASS, MEDIUM_RANGE_CLASS
from mechforge.kinds.infantry.checks import unused_implants
from mechforge.kinds.infantry.design import Platoon
from mechforge.kinds.infantry.parts import JUMP, KIT
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import Element
from mechforge.units.mounted import Mounted

_HOUSE_NOTE = "house values for every figure of an infantry platoon"


def to_element(platoon: Platoon, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """A platoon's element, priced for Regular troops."""
    factors = factors_of(ruleset)
    work.section("Body")
    mp = work("MP", max(1, platoon.best_mp), "its highest MP, and at least 1")
    jump = platoon.motive.mode == JUMP
    work("Jump", "yes" if jump else "no", "{} troops", platoon.motive.name)
    per_box = factors["troopers_per_box"]
    armor = max(1, nearest(platoon.troopers * platoon.divisor / per_box))
    how = "{} troopers x a divisor of {} / {}, rounded, and at least 1"
    work("Armor", armor, how, platoon.troopers, platoon.divisor, per_box)

    work.section("Weapons (pointblank / medium / long)")
    used: list[Mounted] = []
    if platoon.field_guns:
        guns = armament(((gun, platoon) for gun in platoon.field_guns), ruleset, work)
        totals = guns.totals
        used = guns.used
    else:
        totals = _trooper_damage(platoon, work)
    work.section("Damage and points")
    pointblank, medium, long = damage_values(totals, factors, work)
    pointblank = work("Pointblank", max(1, pointblank), "at least 1, for the troopers' own weapons")

    value = work("Battle Value 2", battle_value(platoon))
    if value < factors["infantry_half_point_below"]:
        points = work("Points", 0.5, "for a value under {}", factors["infantry_half_point_below"])
    else:
        points = points_for(value, factors["battle_value_2_per_point"], work)

    counted = [KIT, *(weapon.item.id for weapon in platoon.trooper_weapons)]
    no_rule = [name for name in platoon.specializations if not name.endswith(("engineers", "TAG troops"))]
    return Element(
        name=platoon.name,
        mp=mp,
        jump=jump,
        armor=armor,
        structure=0,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=0,
        weight_class="light",
        specials=_specials(platoon),
        points=points,
        kind="infantry",
        motive=platoon.motive.letter if platoon.motive.mechanized else "",
        ignored=(*ignored_items(platoon, used, counted), *no_rule, *unused_implants(platoon)),
        notes=(_HOUSE_NOTE, *overlay_notes(ruleset, "battleforce2", "infantry")),
    )


def _trooper_damage(platoon: Platoon, work: Working) -> list[Decimal]:
    """The BattleTech damage of the whole platoon, at each range that its ranging weapon reaches."""
    exact = platoon.troopers * platoon.damage_per_trooper
    damage = Decimal(exact.numerator) / exact.denominator
    weapon = platoon.ranging_weapon
    least_classes = (0, MEDIUM_RANGE_CLASS, LONG_RANGE_CLASS)
    totals = [damage if weapon.range_class >= least else Decimal(0) for least in least_classes]
    how = "{} troopers x {}, out to {} hexes"
    return work("Troopers", totals, how, platoon.troopers, platoon.damage_per_trooper, weapon.reach_hexes)


def _specials(platoon: Platoon) -> tuple[str, ...]:
    specials = [f"car{platoon.cargo_tons}", *element_specials(platoon, indirect_fire=False)]
    if platoon.sets_fires and not platoon.field_guns:
        specials.append("flamer")
    if platoon.engineers:
        specials.append("eng")
    return tuple(specials)
