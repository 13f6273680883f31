"""Rules for special kinds of 'Mech: OmniMechs, IndustrialMechs, primitives, superheavies and LAMs."""

from collections.abc import Iterable

from mechforge.construction.anatomy import most_actuators
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.rules.items import one_of_each
from mechforge.core.location import ARMS
from mechforge.core.text import counted
from mechforge.rulesets.components import Component
from mechforge.rulesets.equipment import AES

_HEAVIEST_LAM = 55
_FEWEST_LAM_JETS = 3


def _forbid_items(draft: Draft, owner: str, *kinds: str) -> Faults:
    """A fault for each item with one of these ids, categories or flags. `owner` is the kind of 'Mech."""
    mounts = [mount for kind in kinds for mount in draft.mech.all(kind)]
    for mount in one_of_each(mounts):
        yield Fault(f"{owner} cannot carry {mount.item.name}", draft.at_mount(mount), "remove it")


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
    and single heat sinks. It cannot have improved jump jets, MASC or ordinary triple-strength myomer. Only
    an IndustrialMech can carry industrial-only equipment. A 'Mech without advanced fire control cannot
    carry a targeting computer, Artemis, C3 or an active probe.
    """
    frame = draft.frame
    owner = "an IndustrialMech"
    if not frame.cockpit.advanced_fire_control:
        aiming = ("targeting-computer", "artemis", "network", "probe")
        yield from _forbid_items(draft, "a 'Mech without advanced fire control", *aiming)
    if not frame.industrial:
        if not draft.design.guessed:
            yield from _forbid_items(draft, "a BattleMech", "industrial-only")
        return
    if frame.engine.fusion and frame.engine.id != "fusion":
        yield from _forbid_parts(
            draft,
            owner,
            "engine",
            [frame.engine],
            "a standard fusion, combustion, fuel cell or fission engine",
        )
    if frame.gyro.id not in ("standard", "superheavy"):
        yield from _forbid_parts(draft, owner, "gyro", [frame.gyro], "the standard gyro")
    if frame.sink.id != "single-heat-sink":
        at = draft.at("heat_sink_type", "heat_sinks")
        yield Fault(f"{owner} cannot carry a {frame.sink.name}", at, "use single heat sinks")
    yield from _forbid_items(draft, owner, "improved", "masc", "is-triple-strength-myomer")


@rule("primitive")
def primitives_follow_their_rules(draft: Draft) -> Faults:
    """A primitive 'Mech cannot be an OmniMech. It has standard or industrial structure, and cannot have an
    XL, XXL, light or compact engine or a special myomer. Its armor is primitive or industrial; a primitive
    IndustrialMech may also have commercial armor.
    """
    frame = draft.frame
    owner = "a primitive 'Mech"
    if not frame.primitive or draft.design.guessed:
        return
    if frame.omni:
        yield Fault(f"{owner} cannot be an OmniMech", draft.at("omni", "body"), "fit a modern cockpit")
    if frame.structure.id not in ("standard", "industrial"):
        yield from _forbid_parts(
            draft, owner, "structure", [frame.structure], "standard or industrial structure"
        )
    if frame.engine.fusion and frame.engine.id != "fusion":
        yield from _forbid_parts(draft, owner, "engine", [frame.engine], "a standard engine")
    yield from _forbid_items(draft, owner, "myomer")
    allowed = ["primitive", "industrial"]
    if frame.industrial:
        allowed.append("commercial")
    modern = (kind for kind in frame.armor_types.values() if kind.id not in allowed)
    yield from _forbid_parts(draft, owner, "armor", modern, "primitive armor")


@rule("superheavy")
def superheavies_follow_their_rules(draft: Draft) -> Faults:
    """A 'Mech over 100 tons has standard, endo steel, endo-composite or industrial structure. It cannot
    have jump jets, MASC, a supercharger, a special myomer, an actuator enhancement system, modular armor
    or armored components.
    """
    frame = draft.frame
    owner = "a superheavy 'Mech"
    if not frame.superheavy or not draft.chassis_known:
        return
    yield from _forbid_items(draft, owner, "jump-jet", "masc", "supercharger", "myomer", AES, "modular-armor")
    if not frame.structure.superheavy_share:
        yield from _forbid_parts(
            draft, owner, "structure", [frame.structure], "standard structure or endo steel"
        )
    for location, slots in draft.mech.slots.items():
        for index, slot in enumerate(slots):
            if slot and slot.armored:
                message = f"{owner} cannot have armored components"
                yield Fault(message, draft.at_slot(location, index), "remove the armored marks")
                return


@rule("lam")
def lams_follow_their_rules(draft: Draft) -> Faults:
    """A Land-Air 'Mech (LAM) weighs at most 55 tons, and has at least 3 jump jets, both lower arm
    actuators, and a standard or compact fusion engine. It cannot be an OmniMech, or have an XL gyro, a
    physical weapon, or structure or armor that takes slots. Only a LAM can have bomb bays.
    """
    frame = draft.frame
    mech = draft.mech
    owner = "a LAM"
    if frame.body != "lam":
        yield from _forbid_items(draft, "a 'Mech that is not a LAM", "lam-only")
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
    if frame.engine.id not in ("fusion", "compact"):
        yield from _forbid_parts(
            draft, owner, "engine", [frame.engine], "a standard or compact fusion engine"
        )
    if frame.gyro.id == "xl":
        yield from _forbid_parts(draft, owner, "gyro", [frame.gyro], "another gyro")
    if frame.structure.slots:
        yield from _forbid_parts(
            draft, owner, "structure", [frame.structure], "a structure that takes no slots"
        )
    bulky = (kind for kind in frame.armor_types.values() if kind.slots)
    yield from _forbid_parts(draft, owner, "armor", bulky, "an armor that takes no slots")
    yield from _forbid_items(draft, owner, "melee")
    for arm in ARMS:
        if not draft.count(arm, "lower-arm-actuator"):
            at = draft.at(f"actuators.{arm}", f"equipment.{arm}")
            yield Fault(f"{owner} needs a lower arm actuator in its {arm.label}", at, "put it back")
