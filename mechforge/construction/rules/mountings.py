"""Rules for how an item is mounted: in a turret, facing the rear, or with component armor."""

from mechforge.construction.anatomy import FILLERS, turret_locations
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.limits import broken_limits
from mechforge.core.location import ARMS, TORSOS
from mechforge.core.text import listed
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Position

# Besides ranged weapons and their add-ons, these count as weapons in a turret.
_AIMED_GEAR = frozenset({"ams", "tag", "b-pod", "is-m-pod"})


@rule("no-turret", "warning")
def turret_items_have_a_turret(draft: Draft) -> Faults:
    """An item that is marked as turret-mounted needs a turret. Tripods and QuadVees need none, because their
    whole torsos turn."""
    if not draft.items_known or draft.mech.has("turret") or draft.frame.body in ("tripod", "quadvee"):
        return
    for mount in draft.mech.mounts:
        if mount.turret:
            message = f"{mount.item.name} is turret-mounted, but the 'Mech has no turret"
            yield Fault(message, draft.at_mount(mount), "add a turret, or remove the item's turret mark")
            return


@rule("turret-mount")
def turret_items_lie_with_their_turret(draft: Draft) -> Faults:
    """A turret-mounted item lies in the same side torso as a shoulder or quad turret, or in the head if there
    is a head turret. A heavy Gauss rifle cannot go in a turret."""
    yield from broken_limits(draft, "turret-mount")
    if not draft.mech.has("turret") or not draft.items_known:
        return
    served = turret_locations(draft.mech.all("turret"))
    for mount in draft.mech.mounts:
        if not mount.turret or "turret" in mount.item.flags:
            continue
        outside = [location.label for location in mount.locations if location not in served]
        if outside:
            places = listed((location.label for location in served), "or")
            yield Fault(
                f"{mount.item.name} is turret-mounted, but no turret serves the {listed(outside, 'or')}",
                draft.at_mount(mount),
                f"put all of it in the {places}, or remove its turret mark",
            )


@rule("turret-contents", "warning")
def turrets_hold_weapons(draft: Draft) -> Faults:
    """A turret should hold only weapons and their add-ons. MegaMekLab offers it nothing else."""
    if not draft.mech.has("turret"):
        return
    for mount in draft.mech.mounts:
        if mount.turret and not _suits_a_turret(mount.item):
            message = f"{mount.item.name} is in a turret, which is meant for weapons and their add-ons"
            yield Fault(message, draft.at_mount(mount), "remove its turret mark")


def _suits_a_turret(item: Equipment) -> bool:
    if item.is_weapon or item.category in ("enhancement", "unknown"):
        return True
    # Some files mark the turret itself.
    return "turret" in item.flags or not _AIMED_GEAR.isdisjoint((item.id, *item.flags))


@rule("rear-facing")
def rear_facing_items_are_in_the_body(draft: Draft) -> Faults:
    """Nothing in an arm faces the rear. A quad's front legs are not arms. Modular armor faces the rear only
    in a torso."""
    for mount in draft.mech.mounts:
        # The 1985 rules have a stricter limit of their own for weapons.
        if not mount.rear or (draft.rules == "1985" and mount.item.is_weapon):
            continue
        for location in mount.locations:
            if location in ARMS or (mount.item.id == "modular-armor" and location not in TORSOS):
                message = f"{mount.item.name} cannot face the rear in the {location.label}"
                yield Fault(message, draft.at_mount(mount), "move it to a torso, or remove its rear mark")
                break


@rule("component-armor")
def component_armor_is_whole(draft: Draft) -> Faults:
    """An item, an engine or a gyro has component armor in all of its slots or in none. Ammunition and an
    interface cockpit cannot have it, nor can a slot that takes no critical hits: CASE, structure, armor and
    triple-strength myomer."""
    armored = draft.contents.armored_slots
    # A superheavy can have none at all, which its own rule reports.
    if not armored or draft.frame.superheavy:
        return
    refused = set()
    for position, item in armored.items():
        reason = _why_not_armored(draft, item)
        if reason and item.id not in refused:
            refused.add(item.id)
            message = f"{item.name} cannot be armored, because {reason}"
            yield Fault(message, draft.at_slot(*position), "remove the armored mark")
    for item, positions in _items_with_their_slots(draft):
        covered = [position for position in positions if position in armored]
        if item.id not in refused and 0 < len(covered) < len(positions):
            yield Fault(
                f"{item.name} is armored in {len(covered)} of its {len(positions)} slots",
                draft.at_slot(*covered[0]),
                f"armor the other {len(positions) - len(covered)} too, or none",
            )


def _why_not_armored(draft: Draft, item: Equipment) -> str:
    """The reason that an item cannot have component armor, or nothing if it can."""
    is_case = "case" in item.flags or "case-ii" in item.flags
    is_triple_strength = item.category == "myomer" and item.id != "is-super-cooled-myomer"
    if is_case or is_triple_strength or item.category in FILLERS:
        return "it cannot take a critical hit"
    if item.is_ammunition:
        return "it is ammunition"
    if item.id == "cockpit" and draft.frame.cockpit.id == "interface":
        return "it is an interface cockpit"
    return ""


def _items_with_their_slots(draft: Draft) -> list[tuple[Equipment, list[Position]]]:
    """Each mounted item, the engine and the gyro, with the slots that it fills."""
    found = [(mount.item, mount.positions) for mount in draft.mech.mounts]
    for system in ("engine", "gyro"):
        positions = [
            (location, index)
            for location, slots in draft.mech.slots.items()
            for index, slot in enumerate(slots)
            if slot and slot.item.id == system
        ]
        found.append((draft.ruleset.catalogue[system], positions))
    return found
