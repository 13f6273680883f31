"""Battle Value 2, today's Battle Value, for a warrior with Gunnery 4 and Piloting 5.

It is a defensive rating plus an offensive rating. Nothing is rounded until a step says so.
"""

from decimal import Decimal
from functools import partial
from typing import NamedTuple

from mechforge.convert.battle_value_sums import (
    ACCURACY_FACTOR,
    DEFENSIVE_AMMUNITION,
    Facing,
    ammunition_value,
    has_capacitor,
    listed_value,
    movement_modifier,
    rate_weapons,
    speed_factor,
    weapons_within_heat,
)
from mechforge.core.location import ARMS, CT, HD, INWARD, LEGS, LT, SIDE_TORSOS, Location
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import (
    AES,
    BLUE_SHIELD,
    CHAIN_DRAPES,
    CHAMELEON_SHIELD,
    NULL_SIGNATURE,
    PROTOTYPE_TSM,
    TSM,
    VOID_SIGNATURE,
)
from mechforge.units.mech import Mech, Mount

# What multiplies the structure's value, by the number of engine slots in a side torso.
_ENGINE_FACTORS = {
    0: Decimal(1),
    1: Decimal("0.825"),
    2: Decimal("0.75"),
    3: Decimal("0.5"),
    4: Decimal("0.5"),
}
_BULKIEST_ENGINE_FACTOR = Decimal("0.25")
_HARJEL_FACTORS = {"clan-harjel-ii": Decimal("1.1"), "clan-harjel-iii": Decimal("1.2")}
# A physical weapon's value for each point of its damage.
_PER_DAMAGE = {
    "hatchet": Decimal("1.5"),
    "sword": Decimal("1.725"),
    "retractable-blade": Decimal("1.725"),
    "claw": Decimal("1.275"),
    "mace": Decimal(1),
    "lance": Decimal(1),
}


class Movement(NamedTuple):
    """The most MP that a 'Mech can have in each way of moving. Only a Land-Air 'Mech has `flight`."""

    run: int
    jump: int
    underwater: int
    flight: int


def battle_value(mech: Mech, work: Working = UNRECORDED) -> int:
    """A 'Mech's Battle Value 2."""
    movement = _movement(mech)
    total = _defensive_rating(mech, movement, work) + _offensive_rating(mech, movement, work)
    work.section("Battle Value 2")
    work("Defense + offense", total)
    cockpit = mech.frame.cockpit
    if cockpit.cramped or mech.has("drone-operating-system"):
        total = work("Cramped cockpit or drone", total * Decimal("0.95"), "x 0.95")
    elif cockpit.id == "interface":
        total = work("Interface cockpit", total * Decimal("1.3"), "x 1.3")
    elif cockpit.id == "virtual-reality-piloting-pod":
        total = work("Virtual reality piloting pod", total * Decimal("1.4"), "x 1.4")
    if mech.frame.heat_sink_kit:
        total = work("Heat sink override kit", total * Decimal("1.01"), "x 1.01")
    return work("Battle Value", nearest(total), "rounded")


def _movement(mech: Mech) -> Movement:
    """The 'Mech's movement, with every booster at work and every hindrance allowed for."""
    walk = mech.frame.walk_mp - len(mech.all("is-medium-shield")) - len(mech.all("is-large-shield"))
    if mech.has(TSM):
        walk += 1
    if any(mech.has(drape) for drape in CHAIN_DRAPES):
        walk -= 1
    # Running is one and a half times walking. MASC and a supercharger each add another half.
    boosters = sum(mech.has(kind) for kind in ("masc", "supercharger"))
    run = divide_up(max(0, walk) * (3 + boosters), 2)
    if mech.frame.hardened_legs:
        run = max(0, run - 1)
    jump = mech.jump_mp
    has_airmech_mode = mech.frame.body == "lam" and not mech.frame.bimodal
    return Movement(
        run=run,
        jump=jump,
        underwater=0 if mech.has("is-large-shield") else mech.underwater_mp,
        # An AirMech cruises at three times its jumping MP, and flanks at half as much again.
        flight=divide_up(9 * jump, 2) if has_airmech_mode else 0,
    )


def item_value(mount: Mount, mech: Mech) -> Decimal:
    """An item's own Battle Value on this 'Mech, before any add-on."""
    formula = mount.item.bv
    if not isinstance(formula, str):
        return formula
    strength = 2 if mech.has(TSM) else 1
    if formula in _PER_DAMAGE:
        return _PER_DAMAGE[formula] * mount.damage * strength
    if formula == "talons":
        return Decimal(nearest(Decimal(mech.tons) / 10) * strength)
    if formula == "ram-plate":
        torso_spikes = sum(spike.location.endswith("torso") for spike in mech.all("spikes"))
        half_a_charge = mech.tons * _movement(mech).run // 20
        return Decimal("1.1") * (half_a_charge + torso_spikes)
    return listed_value(mount)


def _defensive_rating(mech: Mech, movement: Movement, work: Working) -> Decimal:
    """Armor, structure, gyro and defensive equipment, less what may explode, times how hard it is to hit."""
    work.section("Defensive rating")
    frame = mech.frame
    blue_shield_bonus = Decimal("0.2") if mech.has(BLUE_SHIELD) else 0
    armor = _weighted_armor(mech, blue_shield_bonus)
    total = work("Armor", armor * Decimal("2.5"), "{} points, weighted by type, x 2.5", armor)

    structure = mech.total_structure
    type_factor = frame.structure.bv_factor + blue_shield_bonus
    if frame.hybrid_structure:
        weighted = sum(mech.structure[at] * donor.structure.bv_factor for at, donor in frame.donors.items())
        type_factor = Decimal(weighted) / structure + blue_shield_bonus
    engine_factor = _ENGINE_FACTORS.get(mech.count(LT, "engine"), _BULKIEST_ENGINE_FACTOR)
    value = structure * Decimal("1.5") * type_factor * engine_factor
    how = "{} points x 1.5 x {} for its type x {} for the engine"
    total += work("Structure", value, how, structure, type_factor, engine_factor)

    gyro = Decimal(frame.tons) if frame.gyro.id == "heavy-duty" else Decimal(frame.tons) / 2
    total += work("Gyro", gyro, "{} tons, halved unless heavy duty", frame.tons)
    for mount in mech.mounts:
        if mount.item.bv_class == "defensive":
            total += work(mount.item.name, item_value(mount, mech))
    if mech.has("ams"):
        total += _ammunition(mech, mech.all("ams"), work)
    if "armored components" in mech.masses_kg:
        how = "for each slot, 5% of its item's value, or 5 if it has none"
        total += work("Armored components", _armored_components(mech, gyro), how)
    total = max(Decimal(1), total - _explosive_penalty(mech, work))

    modifier = _target_modifier(mech, movement)
    how = "{} x {} for a target modifier of +{}"
    return work("Defensive rating", total * (10 + modifier) / 10, how, total, 1 + modifier / 10, modifier)


def _weighted_armor(mech: Mech, blue_shield_bonus: Decimal | int) -> Decimal:
    """The armor points, each multiplied by the factor of its kind of armor."""
    points = {location: Decimal(mech.armor_on(location)) for location in mech.armor}
    if mech.frame.cockpit.in_torso:
        points[CT] *= 2
    for mount in mech.all("modular-armor"):
        points[mount.location] += 10
    # A location's HarJel counts once, however many it has.
    harjel = {mount.location: mount.item.id for mount in mech.all("harjel-repair")}
    for location, item_id in harjel.items():
        points[location] *= _HARJEL_FACTORS.get(item_id, 1)
    total = Decimal(0)
    for location, kind in mech.frame.armor_types.items():
        total += points[location] * (kind.bv_factor + blue_shield_bonus)
    return total


def _armored_components(mech: Mech, gyro_value: Decimal) -> Decimal:
    """The value of component armor. A PPC and its capacitor count as one item."""
    total = Decimal(0)
    capacitors = [mount.addon for mount in mech.mounts if has_capacitor(mount)]
    for mount in mech.mounts:
        if not mount.armored or mount in capacitors:
            continue
        value = item_value(mount, mech)
        slot_count = len(mount.positions)
        if mount.addon and has_capacitor(mount):
            value += int(mount.item.flags["capacitor-bv"])
            slot_count += len(mount.addon.positions)
        total += slot_count * (value / 20 if value else 5)
    for slots in mech.slots.values():
        for slot in slots:
            if slot and slot.armored and slot.item.category in ("system", "structure", "armor"):
                total += gyro_value / 20 if slot.item.id == "gyro" else 5
    return total


def _is_exposed(mech: Mech, location: Location) -> bool:
    """Whether an explosion in a location would destroy the 'Mech."""
    if any(mount.location == location for mount in mech.all("case-ii")):
        return False
    has_case = mech.frame.has_clan_case(location) or any(
        mount.location == location for mount in mech.all("case")
    )
    if location in SIDE_TORSOS:
        # CASE does not save an engine that loses three slots with the torso.
        return not has_case or mech.count(location, "engine") >= 3
    if location in ARMS:
        return not has_case and _is_exposed(mech, INWARD[location])
    return True


def _explosive_penalty(mech: Mech, work: Working) -> int:
    """What is taken off for explosive items in exposed locations: as a rule 15 a bin, and 1 a weapon slot."""
    total = 0
    exposed: dict[Location, bool] = {}
    counted_slots = set()  # Two bins that share a superheavy's slot count once.
    for mount in mech.mounts:
        item = mount.item
        location = mount.location
        explosive = item.explosive or (mount.addon and has_capacitor(mount))
        if not explosive or mount.positions[0] in counted_slots:
            continue
        counted_slots.add(mount.positions[0])
        if item.id == BLUE_SHIELD:
            penalty = sum(_is_exposed(mech, other) for other in mech.slots if other != HD)
            work(item.name, -penalty, "1 for each exposed location")
            total += penalty
            continue
        if location not in exposed:
            exposed[location] = _is_exposed(mech, location)
        per_slot = int(item.flags.get("bv-penalty", 15 if item.is_ammunition else 1))
        if exposed[location] and per_slot:
            # A hyper-velocity autocannon counts as one slot.
            penalty = per_slot if "hvac" in item.flags else per_slot * len(mount.positions)
            work(item.name, -penalty, "explosive, exposed in the {}", location.label)
            total += penalty
    return total


def _target_modifier(mech: Mech, movement: Movement) -> int:
    """The highest to-hit modifier that the 'Mech can give an attacker, by moving and by stealth."""
    modifier = movement_modifier(max(movement.run, movement.underwater))
    airborne_mp = max(movement.jump, movement.flight)
    if airborne_mp:
        modifier = max(modifier, movement_modifier(airborne_mp) + 1)
    if mech.frame.stealth_armor or mech.has(NULL_SIGNATURE):
        modifier += 2
    if mech.has(CHAMELEON_SHIELD):
        modifier += 2
    if mech.has(VOID_SIGNATURE):
        return 3 if modifier < 3 else max(4, modifier)
    return modifier


def _ammunition(mech: Mech, weapons: list[Mount], work: Working) -> Decimal:
    """The value of these weapons' ammunition. A family's bins are worth no more than its weapons."""
    return ammunition_value(weapons, mech.all("ammunition"), work, partial(item_value, mech=mech))


def _offensive_rating(mech: Mech, movement: Movement, work: Working) -> Decimal:
    """Weapons, ammunition, offensive equipment and tonnage, times a factor for speed."""
    work.section("Offensive rating")
    enhanced = {mount.location for mount in mech.all(AES)}
    enhanced_arms = enhanced.intersection(ARMS)
    weapons = [mount for mount in mech.mounts if mount.item.bv_class == "weapon"]
    budget = _heat_budget(mech, movement, work)

    def aimed_value(mount: Mount) -> Decimal:
        value = item_value(mount, mech)
        return value * ACCURACY_FACTOR if mount.location in enhanced_arms else value

    total = weapons_within_heat(rate_weapons(mech, weapons, _facing, aimed_value), budget, work)
    total += _ammunition(
        mech, [mount for mount in weapons if mount.item.ammo not in DEFENSIVE_AMMUNITION], work
    )
    for mount in mech.mounts:
        if mount.item.bv_class == "offensive":
            total += work(mount.label, aimed_value(mount))
    factor = _tonnage_factor(mech, enhanced)
    total += work("Mass", mech.tons * factor, "{} tons x {}", mech.tons, factor)
    if not mech.frame.cockpit.advanced_fire_control:
        total = work("No advanced fire control", total * Decimal("0.9"), "{} x 0.9", total)
    other_mp = movement.flight or max(movement.jump, movement.underwater)
    speed = movement.run + divide_up(other_mp, 2)
    factor = speed_factor(speed)
    return work("Offensive rating", total * factor, "{} x {} for a speed of {}", total, factor, speed)


def _tonnage_factor(mech: Mech, enhanced: set[Location]) -> Decimal:
    """What multiplies the tonnage, which stands for physical attacks.

    Each limb with an actuator enhancement system adds a tenth, and triple-strength myomer adds more.
    """
    limbs = len(enhanced.intersection(ARMS))
    if enhanced & LEGS:
        limbs += 4 if mech.frame.body.four_legged else 2
    factor = Decimal(10 + limbs) / 10
    if mech.has(TSM) or mech.has(PROTOTYPE_TSM):
        return factor * Decimal("1.5")
    if mech.has("is-industrial-triple-strength-myomer"):
        return factor * Decimal("1.15")
    return factor


def _facing(mount: Mount) -> Facing:
    """Which way a weapon fires. One in an arm or a turret can turn to either."""
    if mount.location in ARMS or mount.turret:
        return "any"
    return "rear" if mount.rear else "front"


def _heat_budget(mech: Mech, movement: Movement, work: Working) -> int:
    """The heat that the weapons may make before they start to count half."""
    sinks = mech.frame.heat_sinks
    cooling = mech.dissipation
    if mech.has("is-radical-heat-sink-system"):
        cooling += divide_up(2 * sinks, 5)
    moving = nearest(Decimal(movement.flight) / 3) if movement.flight else movement_heat(mech)
    other = divide_up(sinks * len(mech.all("coolant-pod")), 5)
    if mech.has("is-risc-emergency-coolant-system"):
        other += 4
    if movement.flight:
        other += 3
    for running in (mech.frame.stealth_armor, mech.has(NULL_SIGNATURE), mech.has(VOID_SIGNATURE)):
        if running:
            other -= 10
    if mech.has(CHAMELEON_SHIELD):
        other -= 6
    how = "6 + {} cooling - {} for moving + {} for other gear"
    return work("Heat budget", 6 + cooling - moving + other, how, cooling, moving, other)


def movement_heat(mech: Mech, jump_mp_lost: int = 0) -> int:
    """The heat of running or of the longest jump, whichever is higher.

    Battle Value ignores the jumping MP that modular armor costs. A readout gives it as `jump_mp_lost`.
    """
    engine = mech.frame.engine
    xxl = engine.kind == "xxl"
    running = 6 if xxl else 2
    if not engine.reactor or mech.has("is-super-cooled-myomer"):
        running = 0
    if mech.jet_mp <= jump_mp_lost:
        return running
    jumping = mech.jet_mp - jump_mp_lost - mech.wing_mp
    if mech.has("is-prototype-improved-jump-jet"):
        jumping = max(6, 2 * jumping)
    elif mech.has("improved"):
        jumping = divide_up(jumping, 2)
    jumping = max(3, jumping)
    if xxl:
        jumping *= 2
    return max(running, jumping)
