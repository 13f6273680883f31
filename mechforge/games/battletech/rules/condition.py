"""What a 'Mech can still do, given the slots that are hit and the locations that are lost."""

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
HEAT_AN_ENGINE_HIT = 5
WING_COOLING = 3
LOST_LEG = 5
"""To piloting rolls: its hip and three actuators."""
_GUIDANCE = {"artemis": 2, "artemis-v": 3}


class Gun(NamedTuple):
    """A working weapon. Its `modes` take in its arm's damage, the sensors and all fire control."""

    number: int
    part: Part
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    """`working` has the sound parts' numbers by role, and `sound` and `broken` count roles by location.

    `piloting` is the lasting modifier to every roll. A `lame` 'Mech has lost the legs to stand on. `steady`
    is a quad with all four. `cooling` is that of all the sinks, and `leg_cooling` that of those in the legs.
    """

    guns: dict[int, Gun]
    working: dict[str, list[int]]
    sound: Counter[tuple[str, Location]]
    broken: Counter[tuple[str, Location]]
    lost: frozenset[Location]
    legs_lost: int
    actuators: int
    hips: int
    gyro_hurt: bool
    gyro_gone: bool
    lame: bool
    steady: bool
    immobile: bool
    piloting: int
    jump_mp: int
    engine_heat: int
    life_support: bool
    cooling: int
    leg_cooling: int


@lru_cache(maxsize=1024)
def condition_of(
    machine: Machine, hit: frozenset[Position], lost: frozenset[Location], training: bool
) -> Condition:
    working: dict[str, list[int]] = {}
    sound, broken, hits = Counter[tuple[str, Location]](), Counter[tuple[str, Location]](), Counter[str]()
    for number, (part, positions) in enumerate(zip(machine.parts, machine.positions, strict=True)):
        if part.location in lost or any(at in hit or at[0] in lost for at in positions):
            broken[part.role, part.location] += 1
            hits[part.role] += 1
        else:
            sound[part.role, part.location] += 1
            working.setdefault(part.role, []).append(number)

    legs = [leg for leg in machine.legs if leg not in lost]
    legs_lost = len(machine.legs) - len(legs)
    actuators = sum(broken[role, leg] for leg in legs for role in LEG_ACTUATORS)
    hips = sum(broken["hip", leg] for leg in legs)
    sturdy = "heavy-duty gyro" in machine.traits
    gyro_hits = 0 if training else hits["gyro"]
    gyro_hurt, gyro_gone = gyro_hits > sturdy, gyro_hits > 1 + sturdy
    lame = not legs if training else legs_lost > (len(machine.legs) > 2)
    immobile = lame or gyro_gone or hips == len(legs)

    piloting = actuators + 2 * hips + (3 if gyro_hurt else gyro_hits)
    piloting += LOST_LEG * legs_lost * (lame and not training)
    piloting += ("cramped" in machine.traits) + ("hardened" in machine.traits)
    piloting -= 0 if legs_lost else len(machine.legs) - 2
    piloting -= 2 * all(sound["enhancement", leg] for leg in machine.legs)

    jets = len(working.get("jump-jet", ()))
    jump = jets + machine.wing_mp * bool(jets and "wing" in working)
    jump = max(jump, machine.booster_mp * ("booster" in working))
    sinks = [machine.parts[number] for number in working.get("heat-sink", ())]
    return Condition(
        _guns(machine, working, sound, broken, 0 if training else hits["sensors"]),
        working,
        sound,
        broken,
        lost,
        legs_lost,
        actuators,
        hips,
        gyro_hurt,
        gyro_gone,
        lame,
        len(legs) == 4,
        immobile,
        piloting,
        0 if immobile or (training and legs_lost) else jump,
        0 if training else HEAT_AN_ENGINE_HIT * hits["engine"],
        not hits["life-support"],
        machine.engine_cooling + sum(sink.value for sink in sinks) + WING_COOLING * ("wing" in working),
        sum(sink.value for sink in sinks if sink.location in legs),
    )


def _guns(
    machine: Machine,
    working: dict[str, list[int]],
    sound: Counter[tuple[str, Location]],
    broken: Counter[tuple[str, Location]],
    sensor_hits: int,
) -> dict[int, Gun]:
    if sensor_hits > 1 + ("torso cockpit" in machine.traits):
        return {}
    fitted = {
        machine.parts[number].serves: role
        for role in ("artemis", "artemis-v", "apollo", "insulator")
        for number in working.get(role, ())
    }
    guns = {}
    for number in working.get("weapon", ()):
        part = machine.parts[number]
        modifier = 2 * sensor_hits + ("crude sights" in machine.traits)
        if part.location in machine.arms:
            frozen = broken["shoulder", part.location]
            modifier += 4 if frozen else sum(broken[role, part.location] for role in ARM_ACTUATORS)
            modifier -= bool(sound["enhancement", part.location])
        computed = "computer" in working and "direct-fire" in part.traits
        modes = tuple(_served(mode, modifier, computed, fitted.get(number, "")) for mode in part.modes)
        guns[number] = Gun(number, part, modes)
    return guns


def _served(mode: Mode, modifier: int, computed: bool, fitted: str) -> Mode:
    """A targeting computer does not help cluster shot. Plain missiles count as made for the Artemis."""
    modifier -= computed and "cluster" not in mode.name
    if fitted in _GUIDANCE and mode.effect in ("", fitted):
        mode = mode._replace(guidance=_GUIDANCE[fitted])
    elif fitted == "apollo":
        mode, modifier = mode._replace(cluster=shifted(mode.cluster, -1)), modifier - 1
    elif fitted == "insulator":
        mode = mode._replace(heat=max(1, mode.heat - 1))
    return mode._replace(to_hit=shifted(mode.to_hit, modifier)) if modifier else mode
