"""Turning a design into the `Machine` that the game plays, and naming what the game ignores on it."""

from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.rules.condition import WING_COOLING
from mechforge.games.battletech.rules.edition import Edition
from mechforge.games.battletech.rules.machine import (
    CASE,
    CASE_II,
    NO_CASE,
    Machine,
    Part,
    PriorDamage,
    Section,
)
from mechforge.games.battletech.rules.modes import MUNITIONS, VARIANTS, explosion_per_shot, load_of, modes_of
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Mech, Mount, Position

_SPECIAL_ARMORS = (
    "hardened",
    "ferro-lamellor",
    "reflective",
    "reactive",
    "ballistic-reinforced",
    "impact-resistant",
    "heat-dissipating",
)
_PLAIN_ARMORS = ("standard", "stealth", "heavy-industrial", "industrial", "primitive")
"""The armors that take damage as standard armor does, besides the kinds of ferro-fibrous."""
_COCKPIT_TRAITS = {
    "standard": (),
    "primitive": (),
    "industrial-afc": (),
    "small": ("cramped",),
    "torso-mounted": ("cramped", "torso cockpit"),
    "virtual-reality-piloting-pod": ("torso cockpit",),
    "industrial": ("crude sights",),
    "primitive-industrial": ("crude sights",),
}
_IGNORED_BY_BODY = {
    "lam": "a LAM's other modes",
    "quadvee": "a QuadVee's vehicle mode and turret",
    "tripod": "a tripod's turning, twist and prone fire",
}
_ROLLED_AGAIN = ("case", "case-ii", "myomer", "inert")
"""The roles of equipment that fills slots but cannot take a critical hit."""
_PLAYED_FLAGS = {
    "direct-fire",
    "streak",
    "one-shot",
    "flamer",
    "torpedo",
    "rotary",
    "random-heat",
    "area-effect",
    "pulse",
}
"""The catalogue's flags that become traits of a weapon."""
_CANNOT_CLEAR_WOODS = ("machine-gun", "autocannon")


class EquipmentRule(NamedTuple):
    """A row of the `battletech_equipment` table: an item's role, its explosion, and what is ignored."""

    role: str = ""
    blast: int = 0
    ignored: str = ""


class PreparedDesign(NamedTuple):
    """A design as the game plays it, and the names of whatever on it the game ignores."""

    machine: Machine
    ignored: frozenset[str]


def _rules(ruleset: Ruleset) -> dict[str, EquipmentRule]:
    """The `battletech_equipment` table, by key. A user's row may use only roles that bundled rows have."""
    table = ruleset.table("battletech_equipment")
    bundled_roles = {row["role"] for row in table if row.basis != "yours"} - {""}
    allowed_roles = ("", *sorted(bundled_roles), "none")
    rules = {}
    for row in table:
        role = row.choice("role", *allowed_roles).replace("none", "")
        rules[row.key] = EquipmentRule(role, row.whole("blast"), row["ignored"])
    return rules


def _rule_for(item: Equipment, rules: dict[str, EquipmentRule]) -> EquipmentRule:
    """An item's own row, or else the last row that names one of its flags or its category."""
    if item.id in rules:
        return rules[item.id]
    for key in reversed(rules):
        if key in item.flags or key == item.category:
            return rules[key]
    return EquipmentRule()


@lru_cache(maxsize=512)
def prepare_design(mech: Mech, ruleset: Ruleset) -> PreparedDesign:
    """A design made ready for play. Its parts are its equipment, and then one for each system's slot."""
    rules = ruleset.parsed(_rules)
    ignored = _frame_ignored(mech)
    parts = [_part(mount, mech, rules, ignored) for mount in mech.mounts]
    numbers = {mount: number for number, mount in enumerate(mech.mounts)}
    parts_in_slot: dict[Position, tuple[int, ...]] = {}
    for mount, number in numbers.items():
        if mount.addon:
            add_on = numbers[mount.addon]
            parts[add_on] = parts[add_on]._replace(serves=number)
        if parts[number].role not in _ROLLED_AGAIN:
            for position in mount.positions:
                parts_in_slot[position] = (*parts_in_slot.get(position, ()), number)
    for location, slots in mech.slots.items():
        for index, slot in enumerate(slots):
            if slot and slot.item.category == "system":
                parts_in_slot[location, index] = (len(parts),)
                parts.append(Part(slot.item.id, slot.item.name, location))

    engine_cooling = mech.dissipation - sum(part.value for part in parts if part.role == "heat-sink")
    if mech.has("partial-wing"):
        engine_cooling -= WING_COOLING
    frame = mech.frame
    machine = Machine(
        name=mech.name,
        tons=mech.tons,
        body=frame.body,
        walk_mp=frame.walk_mp,
        engine_cooling=engine_cooling,
        sections=tuple(_section(mech, location, parts_in_slot) for location in frame.body.locations),
        parts=tuple(parts),
        traits=_traits(mech),
        wing_mp=mech.wing_mp,
        booster_mp=frame.booster_mp,
    )
    return PreparedDesign(machine, frozenset(ignored))


def ignored_under(edition: Edition, machine: Machine) -> set[str]:
    """What one edition has no rule for on a 'Mech, besides what `prepare_design` names for every edition."""
    has_computer = any(part.role == "computer" for part in machine.parts)
    if has_computer and not edition.weapons.computer_aims:
        return {"a targeting computer's aimed shots"}
    return set()


def _part(mount: Mount, mech: Mech, rules: dict[str, EquipmentRule], ignored: set[str]) -> Part:
    """One mounted item as a part. Whatever the game ignores about it is added to `ignored`."""
    item = mount.item
    rule = _rule_for(item, rules)
    part = Part(rule.role, item.name, mount.location, rear=mount.rear, blast=rule.blast)
    if rule.ignored:
        ignored.add(rule.ignored)
    if item.is_ammunition:
        for load in item.loads:
            if load not in MUNITIONS:
                ignored.add(f"{load} ammunition (fired as standard)")
        if item.variant not in VARIANTS and item.ammo != "inarc":  # That launcher's own row names its pods.
            ignored.add(f"the special effects of {item.variant} ammunition")
        blast = _bin_explosion(item, mech, rules) if item.explosive else 0
        return part._replace(role="ammo", value=item.shots, ammo=load_of(item), blast=blast)
    if "mg-array" in item.flags:
        return part  # Its machine guns fire one by one.
    if item.is_weapon:
        modes = modes_of(item, [ammunition.item for ammunition in mech.all("ammunition")])
        return part._replace(role="weapon", modes=modes, traits=_weapon_traits(item))
    if not rule.role and item.category not in ("structure", "armor"):
        ignored.add(item.name)
    if rule.role == "ecm":
        return part._replace(value=item.ranges[2], heat=item.heat)
    if rule.role == "melee":
        to_hit = item.to_hit[0] if item.to_hit else 0
        return part._replace(value=mount.damage, heat=item.heat, to_hit=to_hit, traits=_melee_traits(item))
    return part._replace(value=int(item.flags.get("dissipates", 0)), heat=item.heat, ammo=item.ammo)


def _bin_explosion(ammunition: Equipment, mech: Mech, rules: dict[str, EquipmentRule]) -> int:
    """The damage of each shot in a bin that explodes: the table's figure, or else that of its weapon."""
    rule = rules.get(f"{ammunition.ammo}-ammo")
    if rule and rule.blast:
        return rule.blast
    weapons = [mount.item for mount in mech.weapons if mount.item.ammo == ammunition.ammo]
    return max((explosion_per_shot(ammunition, weapon) for weapon in weapons), default=0)


def _melee_traits(item: Equipment) -> tuple[str, ...]:
    """A melee weapon's traits. It is `swung` if its damage is a formula of the 'Mech's weight."""
    traits = []
    if isinstance(item.damage, str):
        traits.append("swung")
    if item.id == "claw":
        traits.append("claw")
    return tuple(traits)


def _weapon_traits(item: Equipment) -> tuple[str, ...]:
    """A weapon's traits: its category first, then its flags, and whether it clears and ignites woods.

    Small lasers, machine guns, autocannons and two-missile racks clear no woods. Of these, only small
    lasers can start a fire.
    """
    small_rack = item.category == "missile" and (item.rack in (1, 2) or "narc" in item.flags)
    small_laser = "laser" in item.flags and ("small" in item.id or "micro" in item.id)
    cannot_clear = any(flag in item.flags for flag in _CANNOT_CLEAR_WOODS)
    harmless = not any(item.damage) or "torpedo" in item.flags
    traits = [item.category, *sorted(_PLAYED_FLAGS & set(item.flags))]
    if not (small_rack or small_laser or cannot_clear or harmless):
        traits.append("clears")
    if item.category in ("energy", "missile") and not (small_rack or harmless):
        traits.append("ignites")
    return tuple(traits)


def _special_armor(mech: Mech, location: Location) -> str:
    """The kind of a location's armor, or an empty string if it has no special rule for damage."""
    armor_id = mech.frame.armor_types[location].id
    return next((kind for kind in _SPECIAL_ARMORS if armor_id.endswith(kind)), "")


def _section(mech: Mech, location: Location, parts_in_slot: dict[Position, tuple[int, ...]]) -> Section:
    """One location of a design, as the game plays it."""

    def holds(kind: str) -> bool:
        return any(mount.location == location for mount in mech.all(kind))

    if holds("case-ii"):
        case = CASE_II
    elif holds("case") or mech.frame.has_clan_case(location):
        case = CASE
    else:
        case = NO_CASE
    armor_kind = _special_armor(mech, location)
    points_per_armor_box = 2 if armor_kind == "hardened" else 1
    points_per_structure_box = 2 if mech.frame.structure.id == "reinforced" else 1
    slots = mech.slots[location]
    return Section(
        location=location,
        armor=mech.armor.get(location, 0) * points_per_armor_box,
        rear_armor=mech.rear_armor.get(location, 0) * points_per_armor_box,
        structure=mech.structure[location] * points_per_structure_box,
        slots=tuple(parts_in_slot.get((location, index), ()) for index in range(len(slots))),
        plating=armor_kind,
        case=case,
        armored_slots=tuple(index for index, slot in enumerate(slots) if slot and slot.armored),
        reactive_slots=tuple(
            index for index, slot in enumerate(slots) if slot and slot.item.id == "reactive-armor"
        ),
    )


def _traits(mech: Mech) -> tuple[str, ...]:
    """What is unusual about a design's engine, gyro, armor, jump jets, structure and cockpit."""
    frame = mech.frame
    possible = {
        "xxl": frame.engine.kind == "xxl",
        "no reactor": not frame.engine.reactor,
        "heavy-duty gyro": frame.gyro.id == "heavy-duty",
        "stealth": frame.armor_type is not None and frame.armor_type.id == "stealth",
        "hardened": any(_special_armor(mech, leg) == "hardened" for leg in frame.body.legs),
        "improved jets": mech.has("improved-jump-jet"),
        "hot jets": mech.has("is-prototype-improved-jump-jet"),
    }
    traits = [trait for trait, present in possible.items() if present]
    if frame.structure.id in ("composite", "reinforced", "industrial"):
        traits.append(frame.structure.id)
    traits.extend(_COCKPIT_TRAITS.get(frame.cockpit.id, ()))
    return tuple(traits)


def _frame_ignored(mech: Mech) -> set[str]:
    """What the game ignores about a design, apart from its mounted equipment."""
    frame = mech.frame
    ignored = {mount.item.name for mount in mech.slotless}
    if frame.cockpit.id == "virtual-reality-piloting-pod":
        ignored.add("a piloting pod's modifiers (played as a torso cockpit)")
    if frame.cockpit.id not in _COCKPIT_TRAITS:
        ignored.add(f"{frame.cockpit.name} cockpit")
    if frame.body in _IGNORED_BY_BODY:
        ignored.add(_IGNORED_BY_BODY[frame.body])
    if frame.superheavy:
        ignored.add("the special rules of superheavy 'Mechs")
    if not frame.engine.reactor:
        ignored.add("fuel explosions")
    if mech.identity.quirks or mech.identity.weapon_quirks:
        ignored.add("design quirks")
    if frame.heat_sink_kit:
        ignored.add("heat sink override kit")
    for location, armor in frame.armor_types.items():
        is_plain = armor.id in _PLAIN_ARMORS or armor.id.endswith("ferro-fibrous")
        if not is_plain and not _special_armor(mech, location):
            ignored.add(f"the special rules of {armor.name} armor")
    return ignored


def prior_damage_of(damage: SavedDamage, machine: Machine) -> PriorDamage:
    """The damage that a roster has saved for a 'Mech, in the form that the game plays."""
    shots_left = []
    for (location, slot), left in sorted(damage.shots_left.items()):
        if numbers := machine.section[location].slots[slot]:
            shots_left.append((numbers[0], left))
    return PriorDamage(
        armor=tuple(sorted(damage.armor.items())),
        rear_armor=tuple(sorted(damage.rear_armor.items())),
        structure=tuple(sorted(damage.structure.items())),
        lost=tuple(sorted(damage.destroyed)),
        slots_hit=tuple(sorted(damage.slots_hit)),
        shots_left=tuple(shots_left),
    )
