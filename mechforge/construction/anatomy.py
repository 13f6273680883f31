"""What each location must hold, and where each item may go.

The layout and the rules both ask here, so they cannot disagree. 1985 rulebook, "Complete The Equipment
Tables".
"""

from collections.abc import Iterable

from mechforge.construction.sizes import Sizes
from mechforge.core.location import CT, HD, LEGS, LT, RT, SIDE_TORSOS, TORSOS, Body, Location
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Frame, Mount

ARM_ACTUATORS = ("shoulder", "upper-arm-actuator", "lower-arm-actuator", "hand-actuator")
LEG_ACTUATORS = ("hip", "upper-leg-actuator", "lower-leg-actuator", "foot-actuator")
FIXED_SYSTEMS = frozenset(
    {
        *ARM_ACTUATORS,
        *LEG_ACTUATORS,
        "engine",
        "gyro",
        "life-support",
        "sensors",
        "cockpit",
        "avionics",
        "landing-gear",
        "conversion-gear",
    }
)
"""The ids of everything that `fixed_systems` can give."""
FILLERS = ("structure", "armor")
"""The categories of "filler" slots, such as endo steel's, which belong to no mounted item."""
GAP = "-"
"""Stands for an empty slot in a list of systems."""

# Items that take one slot in every location, with the locations that they leave out.
_ONE_SLOT_EVERYWHERE_EXCEPT: dict[str, tuple[Location, ...]] = {
    "is-null-signature-system": (HD,),
    "is-void-signature-system": (HD,),
    "is-blue-shield-particle-field-damper": (HD,),
    "is-chameleon-light-polarization-shield": (HD, CT),
    "environmental-sealing": (),
}
# The flags of weapons that an OmniMech's arm can hold only without its lower arm and hand.
_LONG_BARRELED = ("gauss", "autocannon", "ppc")
_RATING_PER_ENGINE_SINK = 25


def fixed_systems(sizes: Sizes, location: Location) -> list[str]:
    """The ids of the systems that a location must hold, in slot order: engine, gyro, actuators and so on.

    An empty slot between them is a `GAP`. An arm is given with all four of its actuators.
    """
    frame = sizes.frame
    if location in LEGS:
        if frame.body == "quadvee":
            return [*LEG_ACTUATORS, "conversion-gear"]
        return list(LEG_ACTUATORS)
    if location == HD:
        return _head_systems(frame)
    if location == CT:
        return _center_torso_systems(sizes)
    if location in SIDE_TORSOS:
        return _side_torso_systems(sizes)
    return list(ARM_ACTUATORS)


def _head_systems(frame: Frame) -> list[str]:
    systems = list(frame.cockpit.head)
    if frame.body == "lam" and GAP in systems:
        systems[systems.index(GAP)] = "avionics"
    return systems


def _center_torso_systems(sizes: Sizes) -> list[str]:
    """Three engine slots, the gyro, the rest of the engine, and then anything else."""
    frame = sizes.frame
    engine_slots = frame.engine.center_slots
    if frame.large_engine:
        engine_slots += 2
    engine = ["engine"] * sizes.halved(engine_slots)
    gyro = ["gyro"] * frame.gyro.slots
    systems = engine[:3] + gyro + engine[3:]
    if frame.cockpit.in_torso:
        systems += ["cockpit", "sensors"]
    if frame.body == "lam":
        systems.append("landing-gear")
    return systems


def _side_torso_systems(sizes: Sizes) -> list[str]:
    frame = sizes.frame
    systems = ["engine"] * sizes.halved(frame.engine.side_slots)
    if frame.cockpit.in_torso:
        systems.append("life-support")
    if frame.body == "lam":
        systems += ["landing-gear", "avionics"]
    return systems


def most_actuators(item: Equipment, omni: bool) -> int:
    """How many of an arm's four actuators, counted from the shoulder, can stay beside an item."""
    if omni and any(flag in item.flags for flag in _LONG_BARRELED):
        return 2
    if "replaces-lower-arm" in item.flags:
        return 2
    if "replaces-hand" in item.flags:
        return 3
    return 4


def allowed_locations(item: Equipment, frame: Frame) -> tuple[Location, ...]:
    """The locations in which an item may be mounted on this chassis.

    The catalogue's `locations` column names groups of locations. An item with none may go anywhere, and so
    may a Gauss weapon on a superheavy.
    """
    body = frame.body
    if not item.locations or (frame.superheavy and "gauss" in item.flags):
        return body.locations
    cockpit = CT if frame.cockpit.in_torso else HD
    groups: dict[str, tuple[Location, ...]] = {
        "head": (HD,),
        "torso": TORSOS,
        "center-torso": (CT,),
        "side-torso": SIDE_TORSOS,
        "arm": body.arms,
        "leg": body.legs,
        "tool": body.arms or SIDE_TORSOS,
        "cockpit": (cockpit,),
        "engine": TORSOS if frame.engine.side_slots else (CT,),
        "not-head": body.locations[1:],  # The head always comes first.
        "not-cockpit": tuple(location for location in body.locations if location != cockpit),
    }
    return tuple(location for group in item.locations for location in groups.get(group, ()))


def is_bridge_layer(item: Equipment) -> bool:
    """Whether an item is a bridge layer. Of all that may be placed for the designer, only these are limited
    to one in a location."""
    return item.id.endswith("-bridge-layer")


def turret_locations(turrets: Iterable[Mount]) -> list[Location]:
    """The locations whose items these turrets can hold. A head turret itself lies in the center torso."""
    served = (HD if turret.item.id == "head-turret" else turret.location for turret in turrets)
    return list(dict.fromkeys(served))


def slot_pattern(item: Equipment, sizes: Sizes) -> dict[Location, int] | None:
    """The slots that an item must fill in each location, or None if it has no set pattern."""
    body = sizes.frame.body
    if item.id in _ONE_SLOT_EVERYWHERE_EXCEPT:
        left_out = _ONE_SLOT_EVERYWHERE_EXCEPT[item.id]
        return {location: 1 for location in body.locations if location not in left_out}
    if item.slots in ("one-per-leg", "two-per-leg", "jump-booster"):
        return dict.fromkeys(body.legs, sizes.slots(item) // len(body.legs))
    if item.locations == ("side-torso",) and "spread" in item.flags:
        return dict.fromkeys((LT, RT), sizes.slots(item) // 2)
    if item.id == "is-ram-plate":
        return dict.fromkeys(TORSOS, 1)
    return None


def armor_pattern(sizes: Sizes) -> dict[Location, int] | None:
    """The slots that the armor must fill in each location, or None if they may lie anywhere."""
    frame = sizes.frame
    if frame.armor_type is None:
        return {location: sizes.halved(kind.patchwork_slots) for location, kind in frame.armor_types.items()}
    if frame.armor_type.id == "stealth":
        covered = [location for location in frame.body.locations if location not in (HD, CT)]
        if frame.body == Body.TRIPOD:
            covered = covered[:6]  # The center leg, which comes last, takes none.
        return dict.fromkeys(covered, sizes.halved(2))
    return None


def sinks_in_engine(frame: Frame, rules: str | None) -> int:
    """How many heat sinks the engine can hold, so that they take no slot. The 1985 rules allow none."""
    if rules == "1985":
        return 0
    held = frame.rating // _RATING_PER_ENGINE_SINK
    return 2 * held if "compact" in frame.sink.id else held
