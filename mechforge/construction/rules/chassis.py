"""Rules for special kinds of 'Mech: OmniMechs, IndustrialMechs, primitives, superheavies and LAMs."""

from collections.abc import Iterable

from mechforge.construction.anatomy import most_actuators, slot_pattern
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.limits import broken_limits
from mechforge.construction.rules.any_unit import one_of_each
from mechforge.core.location import ARMS
from mechforge.core.text import counted, listed
from mechforge.rulesets.components import Component

_HEAVIEST_LAM = 55
_FEWEST_LAM_JETS = 3
_HEAVIEST_QUADVEE = 100


def _forbid_parts(draft: Draft, owner: str, key: str, barred: Iterable[Component], instead: str) -> Faults:
    """A fault for each of the `barred` components. `key` is the design's key for them, such as `engine`."""
    for part in dict.fromkeys(barred):
        at = draft.at(f"{key}_type", key)
        yield Fault(f"{owner} cannot have {part.name} as its {key}", at, f"use {instead}")


@rule("omnimech")
def omnimechs_follow_their_rules(draft: Draft) -> Faults:
    """Only an OmniMech has pods, and some items, such as MASC and special myomers, can never be in one. An
    OmniMech's arm that holds a Gauss rifle, autocannon or PPC has no lower arm or hand actuator. An OmniMech
    cannot have hardened armor."""
    frame = draft.frame
    in_pods = [mount for mount in draft.mech.mounts if mount.pod]
    if not frame.omni:
        if in_pods:
            message = f"{in_pods[0].item.name} is in a pod, but this is not an OmniMech"
            yield Fault(message, draft.at_mount(in_pods[0]), "make it an OmniMech, or remove the pod marks")
        return
    for mount in one_of_each([mount for mount in in_pods if "fixed-only" in mount.item.flags]):
        message = f"{mount.item.name} cannot be in a pod"
        yield Fault(message, draft.at_mount(mount), "build it into the base chassis")
    if frame.body.arms:
        yield from _omnimech_arm_faults(draft)
    hardened = (kind for kind in frame.armor_types.values() if kind.id == "hardened")
    yield from _forbid_parts(draft, "an OmniMech", "armor", hardened, "another kind of armor")


def _omnimech_arm_faults(draft: Draft) -> Faults:
    """A fault for each arm that keeps its lower arm actuator beside a weapon that displaces it."""
    for arm in ARMS:
        if not draft.count(arm, "lower-arm-actuator"):
            continue
        for mount in draft.mech.weapons:
            if most_actuators(mount.item, omni=True) == 2 and arm in mount.locations:
                message = (
                    f"an OmniMech's {arm.label} cannot keep its lower arm or hand beside {mount.item.name}"
                )
                yield Fault(message, draft.at_mount(mount), "remove those actuators")
                break


@rule("industrialmech")
def industrialmechs_follow_their_rules(draft: Draft) -> Faults:
    """An IndustrialMech has a standard fusion, combustion, fuel cell or fission engine, a standard gyro
    and single heat sinks. It cannot have improved jump jets, MASC, HarJel II or III, or any special myomer
    but the industrial kind. Only an IndustrialMech can carry industrial-only equipment. A 'Mech without
    advanced fire control cannot carry a targeting computer, Artemis, C3 or an active probe.
    """
    yield from broken_limits(draft, "industrialmech")
    frame = draft.frame
    if frame.industrial and frame.engine.fusion and frame.engine.id != "fusion":
        instead = "a standard fusion, combustion, fuel cell or fission engine"
        yield from _forbid_parts(draft, "an IndustrialMech", "engine", [frame.engine], instead)


@rule("primitive")
def primitives_follow_their_rules(draft: Draft) -> Faults:
    """A primitive 'Mech cannot be an OmniMech. It has standard or industrial structure and the standard gyro,
    and cannot have an XL, XXL, light or compact engine, MASC or a special myomer. A primitive BattleMech has
    primitive or industrial armor, and a primitive IndustrialMech has commercial armor.
    """
    yield from broken_limits(draft, "primitive")
    frame = draft.frame
    owner = "a primitive 'Mech"
    if not frame.primitive or draft.design.guessed:
        return
    if frame.omni:
        yield Fault(f"{owner} cannot be an OmniMech", draft.at("omni", "body"), "fit a modern cockpit")
    if frame.engine.fusion and frame.engine.id != "fusion":
        yield from _forbid_parts(draft, owner, "engine", [frame.engine], "a standard engine")


@rule("superheavy")
def superheavies_follow_their_rules(draft: Draft) -> Faults:
    """A 'Mech over 100 tons is not a QuadVee. It has a fusion engine, and standard or industrial structure or
    Inner Sphere endo steel or endo-composite. It cannot have jump jets, jump boosters, UMUs, a partial wing,
    MASC, a supercharger, a special myomer, an actuator enhancement system, modular armor or armored
    components.
    """
    yield from broken_limits(draft, "superheavy")
    frame = draft.frame
    owner = "a superheavy 'Mech"
    if not frame.superheavy or not draft.chassis_known:
        return
    if frame.body == "quadvee":
        message = f"a QuadVee weighs at most {_HEAVIEST_QUADVEE} tons, not {frame.tons}"
        yield Fault(message, draft.at("tons"), f"make it {_HEAVIEST_QUADVEE} tons or less, or make it a quad")
    if not frame.structure.superheavy_share:
        yield from _forbid_parts(
            draft, owner, "structure", [frame.structure], "standard structure or endo steel"
        )
    if draft.contents.armored_slots:
        at = draft.at_slot(*next(iter(draft.contents.armored_slots)))
        yield Fault(f"{owner} cannot have armored components", at, "remove the armored marks")


@rule("lam")
def lams_follow_their_rules(draft: Draft) -> Faults:
    """A Land-Air 'Mech (LAM) weighs at most 55 tons, and has at least 3 jump jets, both lower arm
    actuators, a standard or compact fusion engine, and the standard or small cockpit. Each of its items lies
    in one location. It cannot be an OmniMech, or have an XL gyro, hardened armor, or structure or armor that
    takes slots. It cannot carry a physical weapon, a shield, artillery, a heavy Gauss rifle, a supercharger,
    modular armor, a partial wing, jump boosters, a dumper or a bridge layer. Only a LAM can have bomb bays,
    and at most 20.
    """
    barred = broken_limits(draft, "lam")
    yield from barred
    frame = draft.frame
    mech = draft.mech
    owner = "a LAM"
    if frame.body != "lam":
        return
    if frame.tons > _HEAVIEST_LAM:
        message = f"{owner} weighs at most {_HEAVIEST_LAM} tons, not {frame.tons}"
        yield Fault(message, draft.at("tons"), f"make it {_HEAVIEST_LAM} tons or less")
    if mech.jets < _FEWEST_LAM_JETS:
        message = f"{owner} needs at least {_FEWEST_LAM_JETS} jump jets, not {mech.jets}"
        missing = counted(_FEWEST_LAM_JETS - mech.jets, "jump jet")
        yield Fault(message, draft.at("jump", "body"), f"add {missing}")
    if frame.omni:
        yield Fault(f"{owner} cannot be an OmniMech", draft.at("omni", "body"), "make it one or the other")
    if frame.structure.slots:
        yield from _forbid_parts(
            draft, owner, "structure", [frame.structure], "a structure that takes no slots"
        )
    bulky = (kind for kind in frame.armor_types.values() if kind.slots)
    yield from _forbid_parts(draft, owner, "armor", bulky, "an armor that takes no slots")
    yield from _scattered_item_faults(draft, barred)
    for arm in ARMS:
        if not draft.count(arm, "lower-arm-actuator"):
            at = draft.at(f"actuators.{arm}", f"equipment.{arm}")
            yield Fault(f"{owner} needs a lower arm actuator in its {arm.label}", at, "put it back")


def _scattered_item_faults(draft: Draft, barred: list[Fault]) -> Faults:
    """A fault for each item of a LAM that lies in several locations, unless it is `barred` in any case."""
    for mount in draft.mech.mounts:
        item = mount.item
        at = draft.at_mount(mount)
        # No 'Mech may split any other item, and the rule on splitting says so.
        may_be_scattered = "spread" in item.flags or "splittable" in item.flags
        if not may_be_scattered or len(mount.locations) == 1:
            continue
        if any(fault.at == at for fault in barred):
            continue
        where = listed(location.label for location in mount.locations)
        message = f"each item of a LAM lies in one location, but {item.name} lies in the {where}"
        remedy = "remove it" if slot_pattern(item, draft.sizes) else "put all of it in one location"
        yield Fault(message, at, remedy)
