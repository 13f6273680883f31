"""A Point of ProtoMechs as a BattleForce 2 element.

The rulebook is older than ProtoMechs, so every step is a house rule. One ProtoMech is too small for the
scale, so an element is a Point, as it is for Elementals. It plays as a light 'Mech.
"""

from collections.abc import Sequence

from mechforge.convert.battleforce2_parts import (
    armament,
    damage_values,
    element_notes,
    element_specials,
    factors_of,
    forward_weapons,
    ignored_items,
    points_for,
)
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.protomech.battle_value import battle_value
from mechforge.kinds.protomech.design import POINT, ProtoMech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import Element


def to_element(proto: ProtoMech, ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """The element of a full Point of one design."""
    return point_element([proto] * POINT, ruleset, work)


def point_element(point: Sequence[ProtoMech], ruleset: Ruleset, work: Working = UNRECORDED) -> Element:
    """The element of up to five ProtoMechs, priced for Regular warriors."""
    factors = factors_of(ruleset)
    work.section("Body")
    work("ProtoMechs", len(point), "in the Point")
    mp = work("MP", min(proto.walk_mp for proto in point), "the lowest walking MP")
    shortest_jump = min(proto.jump_mp for proto in point)
    jump = shortest_jump >= max(1, mp)
    work("Jump", "yes" if jump else "no", "the lowest jump MP is {}", shortest_jump)

    armor_points = sum(proto.total_armor for proto in point)
    per_box = factors["armor_per_box"]
    armor = work("Armor", nearest(armor_points / per_box), "{} points / {}, rounded", armor_points, per_box)
    structure_points = sum(proto.total_structure for proto in point)
    per_box = factors["protomech_structure_per_box"]
    structure = max(1, nearest(structure_points / per_box))
    work("Structure", structure, "{} points / {}, rounded, and at least 1", structure_points, per_box)

    work.section("Weapons (pointblank / medium / long)")
    weapons = armament(((mount, proto) for proto in point for mount in forward_weapons(proto)), ruleset, work)
    work.section("Damage and points")
    pointblank, medium, long = damage_values(weapons.totals, factors, work)
    designs = list(dict.fromkeys(point))
    value = sum(battle_value(proto) * point.count(proto) for proto in designs)
    work("Battle Value 2", value, "of the whole Point")
    points = points_for(value, factors["battle_value_2_per_point"], work)

    indirect_fire = long > 0 and weapons.fires_indirectly
    specials = (code for proto in designs for code in element_specials(proto, indirect_fire))
    ignored = (name for proto in designs for name in ignored_items(proto, weapons.used, ("partial-wing",)))
    house = [f"every figure of a Point of {len(point)} ProtoMechs" if len(point) > 1 else "a lone ProtoMech"]
    return Element(
        name=point[0].name,
        variety="protomech",
        mp=mp,
        jump=jump,
        armor=armor,
        structure=structure,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=0,
        weight_class="light",
        specials=tuple(dict.fromkeys(specials)),
        points=points,
        ignored=tuple(dict.fromkeys(ignored)),
        notes=element_notes(house, ruleset, ProtoMech.tables),
    )
