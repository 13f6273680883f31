"""What a 'Mech can still do, given the slots that are hit and the locations that are lost.

Rulebook: Critical Hit Effects.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.rules.legs import legs_of, lost_leg_modifier, walking_mp
from mechforge.games.battletech.rules.machine import Machine, Mode, Part
from mechforge.games.battletech.rules.modes import shifted
from mechforge.games.battletech.rules.movement_rules import MovementRules
from mechforge.units.mech import Position

ARM_ACTUATORS = ("upper-arm-actuator", "lower-arm-actuator")
HEAT_PER_ENGINE_HIT = 5
WING_COOLING = 3

# Modifiers to piloting rolls.
DAMAGED_GYRO = 3
DESTROYED_GYRO = 6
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
    cannot_stand: bool
    has_four_legs: bool
    fires_freely_prone: bool
    immobile: bool  # It has no Walking MP.
    hobbled: bool  # It has at most 1 Walking MP, and cannot run.
    piloting: int  # The modifier to every piloting roll.
    walk_mp: int  # Before heat and triple-strength myomer.
    jump_mp: int
    wading_jump_mp: int  # Without the jets in its legs.
    engine_heat: int  # The heat that engine hits make each turn.
    life_support: bool
    cooling: int  # The heat shed each turn.
    leg_cooling: int  # The part of `cooling` that comes from heat sinks in the legs.


@lru_cache(maxsize=1024)
def condition_of(
    machine: Machine,
    hit: frozenset[Position],
    lost: frozenset[Location],
    training: bool,
    rules: MovementRules,
    hit_after_hip: frozenset[int],
) -> Condition:
    """The condition of a 'Mech with those slots hit and those locations lost.

    The Training rules take no account of hits to the gyro, engine or sensors. `hit_after_hip` are the leg
    actuators that broke after their leg's hip did.
    """
    working: dict[str, list[int]] = {}
    intact: PartCounts = Counter()
    broken: PartCounts = Counter()
    broken_parts = []
    hits = Counter[str]()
    for number, (part, positions) in enumerate(zip(machine.parts, machine.positions, strict=True)):
        if part.location in lost or any(at in hit or at[0] in lost for at in positions):
            broken[part.role, part.location] += 1
            broken_parts.append(number)
            hits[part.role] += 1
        else:
            intact[part.role, part.location] += 1
            working.setdefault(part.role, []).append(number)
    if training:
        hits["gyro"] = hits["engine"] = hits["sensors"] = 0

    legs = legs_of(machine, broken_parts, lost, hit_after_hip, rules, training)
    legs_left = len(machine.legs) - legs.lost
    gyro_damaged = hits["gyro"] > spare_gyro_hits(machine)
    gyro_destroyed = hits["gyro"] > spare_gyro_hits(machine) + 1
    can_only_turn = gyro_destroyed and rules.turns_without_gyro
    has_lost_both_arms = bool(machine.arms) and lost.issuperset(machine.arms)
    cannot_stand = legs.too_few or can_only_turn or (legs.limping and has_lost_both_arms)
    # A 'Mech on one leg keeps its 1 MP even if that leg's hip is hit.
    hips_locked = legs.hip_hits == legs_left and not (legs.limping and legs_left == 1)
    immobile = legs.too_few or hips_locked or (gyro_destroyed and not can_only_turn)
    hobbled = legs.limping or can_only_turn

    piloting = _design_piloting_modifier(machine, intact, legs.lost) + legs.piloting
    if gyro_destroyed:
        piloting += DESTROYED_GYRO
    else:
        piloting += DAMAGED_GYRO if gyro_damaged else hits["gyro"]
    if not training:
        piloting += lost_leg_modifier(legs)

    heat_sinks = [machine.parts[number] for number in working.get("heat-sink", ())]
    cooling = machine.engine_cooling + sum(sink.value for sink in heat_sinks)
    if "wing" in working:
        cooling += WING_COOLING

    cannot_jump = legs.too_few or gyro_destroyed or (training and legs.lost)
    if hips_locked and not rules.jumps_with_locked_hips:
        cannot_jump = True
    jets = [machine.parts[number] for number in working.get("jump-jet", ())]
    jets_above_legs = [jet for jet in jets if jet.location not in machine.legs]
    has_four_legs = legs_left == 4
    return Condition(
        weapons=_working_weapons(machine, working, intact, broken, sensor_hits=hits["sensors"]),
        working=working,
        intact=intact,
        broken=broken,
        lost=lost,
        legs_lost=legs.lost,
        leg_actuator_hits=legs.actuator_hits,
        hip_hits=legs.hip_hits,
        gyro_damaged=gyro_damaged,
        gyro_destroyed=gyro_destroyed,
        cannot_stand=cannot_stand,
        has_four_legs=has_four_legs,
        fires_freely_prone=has_four_legs and not (legs.hip_hits and rules.hip_ends_free_prone_fire),
        immobile=immobile,
        hobbled=hobbled,
        piloting=piloting,
        walk_mp=1 if legs.limping else walking_mp(machine, legs, rules, training),
        jump_mp=0 if cannot_jump else _jump_mp(machine, working, len(jets)),
        wading_jump_mp=0 if cannot_jump else _jump_mp(machine, working, len(jets_above_legs)),
        engine_heat=HEAT_PER_ENGINE_HIT * hits["engine"],
        life_support=not hits["life-support"],
        cooling=cooling,
        leg_cooling=sum(sink.value for sink in heat_sinks if sink.location in machine.legs),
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


def _jump_mp(machine: Machine, working: dict[str, list[int]], jets: int) -> int:
    """Jumping MP from so many jump jets and a partial wing, or from jump boosters if they give more."""
    mp = jets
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
