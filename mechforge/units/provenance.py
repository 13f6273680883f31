"""Whether a design is still the unit that was imported, and the keys that belong to that unit alone."""

import zlib
from collections.abc import Iterable

from mechforge.units.mech import Mech

IDENTIFYING_KEYS = (
    "uuid",
    "refitfromuuid",
    "bv",
    "published",
    "unique",
    "availability",
    "missionroles",
    "fluffdate",
    "originalbuildyear",
)
"""The keys of a MegaMek file that are true of one unit, and would be false of a variant of it."""


def checksum(mech: Mech) -> str:
    """A short text that changes with the 'Mech's name, chassis, armor or equipment.

    It leaves out the order of slots, and the places of whatever MechForge may place by itself.
    """
    frame = mech.frame
    parts = [mech.name, frame.tons, frame.walk_mp, frame.heat_sinks, frame.body.value, frame.tech.value]
    parts += [part.id for part in (frame.engine, frame.gyro, frame.cockpit, frame.structure, frame.sink)]
    for location in frame.body.locations:
        parts += [frame.armor_types[location].id, mech.armor[location], mech.rear_armor.get(location, 0)]
        parts += [mech.structure[location], frame.has_clan_case(location)]
    parts += [
        mech.count(arm, part) for arm in frame.body.arms for part in ("lower-arm-actuator", "hand-actuator")
    ]
    items = [mount.item.id for mount in mech.slotless]
    for mount in mech.mounts:
        item = mount.item
        if item.category in ("heat-sink", "movement") or "spread" in item.flags:
            items.append(item.id)
        else:
            items.append(f"{item.id} {mount.location.code} {mount.rear} {mount.turret} {mount.size_kg}")
    return checksum_of(parts + sorted(items))


def checksum_of(parts: Iterable[object]) -> str:
    """The checksum of the parts that make a design of any kind what it is."""
    text = "|".join(map(str, parts))
    # The letter keeps YAML from reading it as a number.
    return f"c{zlib.crc32(text.encode('utf-8', 'replace')):08x}"


def is_as_imported(mech: Mech) -> bool:
    """Whether the 'Mech was read from another program's file, or from a YAML copy that is unchanged."""
    return mech.identity.checksum is None or mech.identity.checksum == checksum(mech)
