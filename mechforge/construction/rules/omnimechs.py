"""Rules for what the configurations of an OmniMech share with its base chassis.

Configurations are compared only within one YAML or .ssw file. The facts are from MegaMekLab and Solaris Skunk
Werks.
"""

from collections import Counter
from collections.abc import Iterable

from mechforge.construction.anatomy import sinks_in_engine
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.layout import is_jet
from mechforge.core.text import counted, listed
from mechforge.units.mech import Mech, Mount, Slot


@rule("industrial-omnimech")
def industrial_mechs_have_no_pods(draft: Draft) -> Faults:
    """An IndustrialMech cannot be an OmniMech."""
    if draft.frame.omni and draft.frame.industrial:
        yield Fault(
            "an IndustrialMech cannot be an OmniMech",
            draft.at("structure"),
            "use another kind of structure, or make it a 'Mech with no pods",
        )


def _never_in_pods(mech: Mech) -> list[Mount]:
    return [mount for mount in (*mech.mounts, *mech.slotless) if "fixed-only" in mount.item.flags]


@rule("omni-fixed-only")
def configurations_add_only_pods(draft: Draft) -> Faults:
    """A configuration cannot add an item that is never in a pod, such as MASC, a turret or a signature
    system. Such an item belongs to the base chassis."""
    if draft.base is None:
        return
    in_base = Counter(mount.item for mount in _never_in_pods(draft.base.mech))
    for mount in _never_in_pods(draft.mech):
        in_base[mount.item] -= 1
        # One that is marked as a pod is reported by the rule on pods.
        if in_base[mount.item] == -1 and not mount.pod:
            message = f"{mount.item.name} cannot be in a pod, so a configuration cannot add it"
            yield Fault(message, draft.at_mount(mount), "build it into the base chassis")


def _fixed_slots(slots: Iterable[Slot | None]) -> Counter[Slot]:
    """The slots of fixed items, and of those systems that have component armor."""
    found: Counter[Slot] = Counter()
    for slot in slots:
        while slot is not None:
            if not slot.pod and (slot.armored or slot.item.category != "system"):
                found[slot._replace(partner=None)] += 1
            slot = slot.partner
    return found


def _describe(slot: Slot) -> str:
    marks = [mark for mark in ("rear", "turret", "armored") if getattr(slot, mark)]
    return f"{slot.item.name} ({', '.join(marks)})" if marks else slot.item.name


@rule("omni-base-changed")
def configurations_keep_the_base(draft: Draft) -> Faults:
    """Every configuration keeps each fixed item of the base chassis in its location, with the same facing and
    component armor. It keeps the base's heat sinks too, and their kind."""
    base = draft.base
    if base is None or draft.design.guessed:
        return
    # Only a pinned location can lose what the base puts there.
    for location in draft.design.pinned:
        stated = base.layout.stated[location]
        lost = _fixed_slots(stated) - _fixed_slots(draft.mech.slots[location])
        if lost:
            yield Fault(
                f"the {location.label} lacks the base's {listed(map(_describe, lost))}",
                draft.at_location(location),
                "list it here just as the base has it, or take it out of the base",
            )
    if draft.frame.heat_sinks < base.frame.heat_sinks or draft.frame.sink.name != base.frame.sink.name:
        yield Fault(
            f"the base has {counted(base.frame.heat_sinks, base.frame.sink.name)}, "
            f"so a configuration cannot have {counted(draft.frame.heat_sinks, draft.frame.sink.name)}",
            draft.at("heat_sinks"),
            "give the total, fixed ones included, and of the base's kind",
        )


@rule("omni-no-shared-layout")
def base_is_laid_out_once(draft: Draft) -> Faults:
    """The base's structure, armor and myomer slots, its heat sinks and its jump jets lie in the same
    locations in every configuration. MechForge searches for a layout that leaves room for them all."""
    clash = draft.layout.clash
    if clash is None:
        return
    names = listed(f"`{name}`" for name in clash.configurations)
    items = listed(clash.items)
    at = draft.at("configurations")
    if clash.proved:
        message = f"configurations {names} cannot share a chassis: no one layout of its {items} suits them"
        yield Fault(message, at, "move their equipment, so that they leave free slots in the same locations")
    else:
        message = f"there are too many ways to lay out the base's {items} around {names} to try them all"
        yield Fault(message, at, "give a location to some of the items that are listed under `anywhere`")


@rule("omni-fixed-jets")
def configurations_keep_the_jets(draft: Draft) -> Faults:
    """A configuration has at least the base's jump jets, and they are of the base's type. Further jets are
    pods."""
    if draft.base is None or draft.design.guessed:
        return
    fixed = [mount.item for mount in draft.base.mech.mounts if is_jet(mount.item) and not mount.pod]
    if not fixed:
        return
    kept = sum(mount.item is fixed[0] for mount in draft.mech.mounts)
    if draft.design.imported:
        kept = min(kept, draft.design.jump_mp)
    needed = fixed.count(fixed[0])
    if kept < needed:
        yield Fault(
            f"the base has {counted(needed, f'fixed {fixed[0].name}')}, but this configuration has {kept}",
            draft.at("jump_type" if draft.design.jet is not fixed[0] else "jump", "jump"),
            "give the total, fixed ones included, and of the base's type",
        )


@rule("omni-engine-sinks")
def engine_holds_what_the_base_has(draft: Draft) -> Faults:
    """If an OmniMech's .mtf file states `base chassis heat sinks`, its engine holds no more heat sinks than
    that. All the others take critical slots."""
    most = draft.design.engine_sinks
    if most is None or not draft.frame.omni or not draft.chassis_known or not draft.items_known:
        return
    in_engine = draft.frame.heat_sinks - draft.mech.slotted_sinks
    # More than the engine can hold at all is reported by the rule on heat sinks' slots.
    if most < in_engine <= sinks_in_engine(draft.frame, draft.rules):
        yield Fault(
            f"the base has {counted(most, 'heat sink')} in its engine, but {in_engine} take no slot",
            draft.at("base_heat_sinks"),
            f"add {in_engine - most} to the slots, or make the figure {in_engine}",
        )


@rule("omni-free-sinks", "warning")
def free_sinks_are_fixed(draft: Draft) -> Faults:
    """Those of the heat sinks that come with an OmniMech's engine that do not fit inside it are fixed, and
    not pods. A few published designs break this."""
    frame = draft.frame
    if not frame.omni or not draft.chassis_known:
        return
    in_pods = [mount for mount in draft.mech.all("heat-sink") if mount.pod]
    fixed = frame.heat_sinks - sum(mount.item.sink_count for mount in in_pods)
    free = frame.engine.free_sinks
    if in_pods and fixed < free and sinks_in_engine(frame, draft.rules) < free:
        yield Fault(
            f"the engine's {free} free heat sinks should all be fixed, but only {fixed} heat sinks are",
            draft.at_mount(in_pods[0]),
            f"take {counted(free - fixed, 'heat sink')} out of the pods",
        )


@rule("omni-fixed-mark", "warning")
def configurations_mark_nothing_fixed(draft: Draft) -> Faults:
    """Fixed items belong to the base chassis, so a configuration marks nothing as `(fixed)`. The mark changes
    no value."""
    for entry in draft.design.marked_fixed:
        if entry.slot:
            message = f"{entry.slot.item.name} is marked as fixed, but only the base has fixed items"
            yield Fault(message, entry.place, "move it to the base's `equipment`, or remove the mark")
