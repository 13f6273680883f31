"""What a 'Mech can still do, given the slots that are hit and the locations that are lost.

Rulebook: Critical Hit Effects.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.rules.machine import Machine, Mode, Part
from mechforge.games.battletech.rules.modes import shifted
from mechforge.units.mech import Position

ARM_ACTUATORS = ("upper-arm-actuator", "lower-arm-actuator")
LEG_ACTUATORS = ("upper-leg-actuator", "lower-leg-actuator", "foot-actuator")
HEAT_PER_ENGINE_HIT = 5
WING_COOLING = 3

# Modifiers to piloting rolls.
HIP_HIT = 2
DAMAGED_GYRO = 3
LOST_LEG = 5  # Its hip and its three actuators.
ENHANCED_LEGS = -2

# Modifiers to weapon fire.
SENSOR_HIT = 2
SHOULDER_HIT = 4

_GUIDANCE = {"artemis": 2, "artemis-v": 3}
"""What each guidance system adds to the roll on the Missile Hit Table."""

PartCounts = Counter[tuple[str, Location]]
"""How many parts there are of each role in each location."""


class Weapon(NamedTuple):
    """A working weapon, with its number among the 'Mech's parts.

    Its `modes` already allow for damage to its arm and to the sensors, and for any fire control.
    """

    number: int
    part: Part
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    """The effects of a 'Mech's damage. Parts are known by their numbers in `Machine.parts`."""

    weapons: dict[int, Weapon]
    working: dict[str, list[int]]  # The undamaged parts, by role.
    intact: PartCounts
    broken: PartCounts
    lost: frozenset[Location]
    legs_lost: int
    leg_actuator_hits: int
    hip_hits: int
    gyro_damaged: bool
    gyro_destroyed: bool
    cannot_stand: bool  # It has too few legs left.
    has_four_legs: bool
    immobile: bool
    piloting: int  # The modifier to every piloting roll.
    jump_mp: int
    engine_heat: int  # The heat that engine hits make each turn.
    life_support: bool
    cooling: int  # The heat shed each turn.
    leg_cooling: int  # The part of `cooling` that comes from heat sinks in the legs.


@lru_cache(maxsize=1024)
def condition_of(
    machine: Machine, hit: frozenset[Position], lost: frozenset[Location], training: bool
) -> Condition:
    """The condition of a 'Mech with those slots hit and those locations lost.

    The Training rules take no account of hits to the gyro, engine or sensors.
    """
    working: dict[str, list[int]] = {}
    intact: PartCounts = Counter()
    broken: PartCounts = Counter()
    hits = Counter[str]()
    for number, (part, positions) in enumerate(zip(machine.parts, machine.positions, strict=True)):
        if part.location in lost or any(at in hit or at[0] in lost for at in positions):
            broken[part.role, part.location] += 1
            hits[part.role] += 1
        else:
            intact[part.role, part.location] += 1
            working.setdefault(part.role, []).append(number)
    if training:
        hits["gyro"] = hits["engine"] = hits["sensors"] = 0

    legs = [leg for leg in machine.legs if leg not in lost]
    legs_lost = len(machine.legs) - len(legs)
    leg_actuator_hits = sum(broken[role, leg] for leg in legs for role in LEG_ACTUATORS)
    hip_hits = sum(broken["hip", leg] for leg in legs)
    if training:
        cannot_stand = not legs
    else:
        spare_legs = 1 if len(machine.legs) > 2 else 0
        cannot_stand = legs_lost > spare_legs
    gyro_damaged = hits["gyro"] > spare_gyro_hits(machine)
    gyro_destroyed = hits["gyro"] > spare_gyro_hits(machine) + 1
    immobile = cannot_stand or gyro_destroyed or hip_hits == len(legs)

    piloting = _design_piloting_modifier(machine, intact, legs_lost)
    piloting += leg_actuator_hits + HIP_HIT * hip_hits
    piloting += DAMAGED_GYRO if gyro_damaged else hits["gyro"]
    if cannot_stand and not training:
        piloting += LOST_LEG * legs_lost

    heat_sinks = [machine.parts[number] for number in working.get("heat-sink", ())]
    cooling = machine.engine_cooling + sum(sink.value for sink in heat_sinks)
    if "wing" in working:
        cooling += WING_COOLING

    cannot_jump = immobile or (training and legs_lost)
    return Condition(
        weapons=_working_weapons(machine, working, intact, broken, sensor_hits=hits["sensors"]),
        working=working,
        intact=intact,
        broken=broken,
        lost=lost,
        legs_lost=legs_lost,
        leg_actuator_hits=leg_actuator_hits,
        hip_hits=hip_hits,
        gyro_damaged=gyro_damaged,
        gyro_destroyed=gyro_destroyed,
        cannot_stand=cannot_stand,
        has_four_legs=len(legs) == 4,
        immobile=immobile,
        piloting=piloting,
        jump_mp=0 if cannot_jump else _jump_mp(machine, working),
        engine_heat=HEAT_PER_ENGINE_HIT * hits["engine"],
        life_support=not hits["life-support"],
        cooling=cooling,
        leg_cooling=sum(sink.value for sink in heat_sinks if sink.location in legs),
    )


def spare_gyro_hits(machine: Machine) -> int:
    """The hits that a gyro takes before it counts as damaged. Only a heavy-duty gyro has one to spare."""
    return 1 if "heavy-duty gyro" in machine.traits else 0


def _design_piloting_modifier(machine: Machine, intact: PartCounts, legs_lost: int) -> int:
    """What a 'Mech's cockpit, armor and legs add to its piloting rolls."""
    modifier = 0
    if "cramped" in machine.traits:
        modifier += 1
    if "hardened" in machine.traits:
        modifier += 1
    if not legs_lost:
        modifier -= len(machine.legs) - 2  # -1 for a tripod, and -2 for a quad.
    if all(intact["enhancement", leg] for leg in machine.legs):
        modifier += ENHANCED_LEGS
    return modifier


def _jump_mp(machine: Machine, working: dict[str, list[int]]) -> int:
    """Jumping MP from the working jump jets and partial wing, or from jump boosters if they give more."""
    mp = len(working.get("jump-jet", ()))
    if mp and "wing" in working:
        mp += machine.wing_mp
    if "booster" in working:
        mp = max(mp, machine.booster_mp)
    return mp


def _working_weapons(
    machine: Machine, working: dict[str, list[int]], intact: PartCounts, broken: PartCounts, sensor_hits: int
) -> dict[int, Weapon]:
    """The weapons that can fire. None can after two sensor hits, or three with a torso-mounted cockpit."""
    blinding_hits = 3 if "torso cockpit" in machine.traits else 2
    if sensor_hits >= blinding_hits:
        return {}
    add_ons = {}
    for role in ("artemis", "artemis-v", "apollo", "insulator"):
        for number in working.get(role, ()):
            add_ons[machine.parts[number].serves] = role
    weapons = {}
    for number in working.get("weapon", ()):
        part = machine.parts[number]
        modifier = SENSOR_HIT * sensor_hits
        if "crude sights" in machine.traits:
            modifier += 1
        if part.location in machine.arms:
            modifier += _arm_modifier(part.location, intact, broken)
        has_computer = "computer" in working and "direct-fire" in part.traits
        add_on = add_ons.get(number, "")
        modes = tuple(_with_fire_control(mode, modifier, has_computer, add_on) for mode in part.modes)
        weapons[number] = Weapon(number, part, modes)
    return weapons


def _arm_modifier(arm: Location, intact: PartCounts, broken: PartCounts) -> int:
    """The to-hit modifier for weapons in an arm. A shoulder hit overrides hits to the other actuators."""
    actuator_hits = sum(broken[role, arm] for role in ARM_ACTUATORS)
    modifier = SHOULDER_HIT if broken["shoulder", arm] else actuator_hits
    if intact["enhancement", arm]:
        modifier -= 1
    return modifier


def _with_fire_control(mode: Mode, modifier: int, has_computer: bool, add_on: str) -> Mode:
    """A firing mode with a to-hit modifier, a targeting computer and the weapon's add-on applied.

    A targeting computer does not help cluster ammunition. Standard missiles count as made for Artemis.
    """
    if has_computer and "cluster" not in mode.name:
        modifier -= 1
    if add_on in _GUIDANCE and mode.effect in ("", add_on):
        mode = mode._replace(guidance=_GUIDANCE[add_on])
    elif add_on == "apollo":
        mode = mode._replace(cluster=shifted(mode.cluster, -1))
        modifier -= 1
    elif add_on == "insulator":
        mode = mode._replace(heat=max(1, mode.heat - 1))
    if modifier:
        mode = mode._replace(to_hit=shifted(mode.to_hit, modifier))
    return mode
