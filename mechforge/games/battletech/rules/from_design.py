"""A design made ready for play, with the names of all on it that the game does not play."""

from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.rules.machine import Machine, Part, PriorDamage, Section
from mechforge.games.battletech.rules.modes import MUNITIONS, load_of, modes_of, shot_blast
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Mech, Mount, Position

_PLATINGS = (
    "hardened",
    "ferro-lamellor",
    "reflective",
    "reactive",
    "ballistic-reinforced",
    "impact-resistant",
    "heat-dissipating",
)
_PLAIN_ARMORS = ("standard", "stealth", "heavy-industrial", "industrial", "primitive")
_COCKPITS = {
    "standard": (),
    "primitive": (),
    "industrial-afc": (),
    "small": ("cramped",),
    "torso-mounted": ("cramped", "torso cockpit"),
    "industrial": ("crude sights",),
    "primitive-industrial": ("crude sights",),
}
_BODIES = {
    "lam": "a LAM's other modes",
    "quadvee": "a QuadVee's vehicle mode and turret",
    "tripod": "a tripod's turning, twist and prone fire",
}
_ROLLED_AGAIN = ("case", "case-ii", "myomer")
_TRAITS = {"direct-fire", "streak", "one-shot", "flamer", "torpedo", "rotary", "random-heat", "area-effect"}
_NO_CLEARING = ("machine-gun", "autocannon")


class Rule(NamedTuple):
    role: str = ""
    blast: int = 0
    ignored: str = ""


class Outfit(NamedTuple):
    machine: Machine
    ignored: frozenset[str]


def _rules(ruleset: Ruleset) -> dict[str, Rule]:
    table = ruleset.table("battletech_equipment")
    roles = ("", *sorted({row["role"] for row in table if row.basis != "yours"} - {""}), "none")
    return {
        row.key: Rule(row.choice("role", *roles).replace("none", ""), row.whole("blast"), row["ignored"])
        for row in table
    }


def _rule_for(item: Equipment, rules: dict[str, Rule]) -> Rule:
    """Its own row, or else the last that names a flag of its or its category."""
    if item.id in rules:
        return rules[item.id]
    return next((rules[key] for key in reversed(rules) if key in item.flags or key == item.category), Rule())


@lru_cache(maxsize=512)
def outfit(mech: Mech, ruleset: Ruleset) -> Outfit:
    rules, ignored = ruleset.parsed(_rules), _frame_ignored(mech)
    parts = [_part(mount, mech, rules, ignored) for mount in mech.mounts]
    numbers = {mount: number for number, mount in enumerate(mech.mounts)}
    filled: dict[Position, tuple[int, ...]] = {}
    for mount, number in numbers.items():
        if mount.addon:
            parts[numbers[mount.addon]] = parts[numbers[mount.addon]]._replace(serves=number)
        if parts[number].role not in _ROLLED_AGAIN:
            filled |= {position: (*filled.get(position, ()), number) for position in mount.positions}
    for location, slots in mech.slots.items():
        for index, slot in enumerate(slots):
            if slot and slot.item.category == "system":
                filled[location, index] = (len(parts),)
                parts.append(Part(slot.item.id, slot.item.name, location))

    frame = mech.frame
    slotted = sum(part.value for part in parts if part.role == "heat-sink")
    machine = Machine(
        mech.name,
        mech.tons,
        frame.body,
        frame.walk_mp,
        mech.dissipation - slotted - 3 * mech.has("partial-wing"),
        tuple(_section(mech, location, filled) for location in frame.body.locations),
        tuple(parts),
        _traits(mech),
        mech.wing_mp,
        frame.booster_mp,
    )
    return Outfit(machine, frozenset(ignored))


def _part(mount: Mount, mech: Mech, rules: dict[str, Rule], ignored: set[str]) -> Part:
    item, rule = mount.item, _rule_for(mount.item, rules)
    part = Part(rule.role, item.name, mount.location, mount.rear, blast=rule.blast)
    if rule.ignored:
        ignored.add(rule.ignored)
    if item.is_ammunition:
        if item.munition and item.munition not in MUNITIONS:
            ignored.add(f"{item.munition} ammunition (fired as standard)")
        blasts = [shot_blast(item, each.item) for each in mech.weapons if each.item.ammo == item.ammo]
        blast = rules.get(f"{item.ammo}-ammo", Rule()).blast or max(blasts, default=0)
        return part._replace(role="ammo", value=item.shots, ammo=load_of(item), blast=blast * item.explosive)
    if "mg-array" in item.flags:
        return part
    if item.is_weapon:
        modes = modes_of(item, [each.item for each in mech.all("ammunition")])
        return part._replace(role="weapon", modes=modes, traits=_weapon_traits(item))
    if not rule.role and item.category not in ("structure", "armor"):
        ignored.add(item.name)
    if rule.role == "melee":
        traits = ("swung",) * isinstance(item.damage, str) + ("claw",) * (item.id == "claw")
        return part._replace(value=mount.damage, heat=item.heat, to_hit=sum(item.to_hit[:1]), traits=traits)
    return part._replace(value=int(item.flags.get("dissipates", 0)), heat=item.heat, ammo=item.ammo)


def _weapon_traits(item: Equipment) -> tuple[str, ...]:
    """Small lasers, guns and two-pack missiles clear no woods, and only the first may light them."""
    small_rack = item.category == "missile" and (item.rack in (1, 2) or "narc" in item.flags)
    small_laser = "laser" in item.flags and ("small" in item.id or "micro" in item.id)
    harmless = not any(item.damage) or "torpedo" in item.flags
    clears = not (small_rack or small_laser or harmless or any(flag in item.flags for flag in _NO_CLEARING))
    ignites = item.category in ("energy", "missile") and not small_rack and not harmless
    return (item.category, *sorted(_TRAITS & set(item.flags)), *["clears"] * clears, *["ignites"] * ignites)


def _plating(mech: Mech, location: Location) -> str:
    return next((kind for kind in _PLATINGS if mech.frame.armor_types[location].id.endswith(kind)), "")


def _section(mech: Mech, location: Location, filled: dict[Position, tuple[int, ...]]) -> Section:
    def holds(kind: str) -> bool:
        return any(mount.location == location for mount in mech.all(kind))

    plating, slots = _plating(mech, location), mech.slots[location]
    armor = 2 if plating == "hardened" else 1
    return Section(
        location,
        mech.armor.get(location, 0) * armor,
        mech.rear_armor.get(location, 0) * armor,
        mech.structure[location] * (2 if mech.frame.structure.id == "reinforced" else 1),
        tuple(filled.get((location, index), ()) for index in range(len(slots))),
        plating,
        2 if holds("case-ii") else int(holds("case") or mech.frame.clan),
        tuple(index for index, slot in enumerate(slots) if slot and slot.armored),
    )


def _traits(mech: Mech) -> tuple[str, ...]:
    frame = mech.frame
    found = {
        "xxl": frame.engine.kind == "xxl",
        "no reactor": not frame.engine.reactor,
        "heavy-duty gyro": frame.gyro.id == "heavy-duty",
        "stealth": frame.armor_type is not None and frame.armor_type.id == "stealth",
        "hardened": any(_plating(mech, leg) == "hardened" for leg in frame.body.legs),
        "improved jets": mech.has("improved-jump-jet"),
        "hot jets": mech.has("is-prototype-improved-jump-jet"),
        frame.structure.id: frame.structure.id in ("composite", "reinforced", "industrial"),
    }
    return (*(trait for trait, present in found.items() if present), *_COCKPITS.get(frame.cockpit.id, ()))


def _frame_ignored(mech: Mech) -> set[str]:
    frame = mech.frame
    found = {
        f"{frame.cockpit.name} cockpit": frame.cockpit.id not in _COCKPITS,
        _BODIES.get(frame.body, ""): frame.body in _BODIES,
        "the special rules of superheavy 'Mechs": frame.superheavy,
        "fuel explosions": not frame.engine.reactor,
        "design quirks": bool(mech.identity.quirks or mech.identity.weapon_quirks),
        "heat sink override kit": frame.heat_sink_kit,
    }
    for location, kind in frame.armor_types.items():
        if not (_plating(mech, location) or kind.id in _PLAIN_ARMORS or kind.id.endswith("ferro-fibrous")):
            found[f"the special rules of {kind.name} armor"] = True
    return {name for name, present in found.items() if present}


def prior_damage_of(damage: SavedDamage, machine: Machine) -> PriorDamage:
    shots = [
        (number, left)
        for (location, slot), left in sorted(damage.shots_left.items())
        for number in machine.section[location].slots[slot][:1]
    ]
    return PriorDamage(
        tuple(sorted(damage.armor.items())),
        tuple(sorted(damage.rear_armor.items())),
        tuple(sorted(damage.structure.items())),
        tuple(sorted(damage.destroyed)),
        tuple(sorted(damage.slots_hit)),
        tuple(shots),
    )
