"""Rules for items that need each other, or that cannot be on the same 'Mech."""

from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.core.location import LEGS
from mechforge.core.text import listed
from mechforge.rulesets.equipment import AES, CHAMELEON_SHIELD, NULL_SIGNATURE, VOID_SIGNATURE
from mechforge.units.mech import Mount

_MOST_LIFT_HOISTS = 2
# The kinds of armor that HarJel II and III can repair.
_HARJEL_ARMOR = (
    "standard",
    "heavy-industrial",
    "ferro-fibrous",
    "light-ferro-fibrous",
    "heavy-ferro-fibrous",
)


def _conflicts(draft: Draft, kind: str, *rival_kinds: str) -> Faults:
    """One fault if the 'Mech has an item of `kind`, and also a different item of one of the `rival_kinds`."""
    if not draft.mech.has(kind):
        return
    mount = draft.mech.all(kind)[0]
    rivals = [rival for rival_kind in rival_kinds for rival in draft.mech.all(rival_kind)]
    names = [rival.item.name for rival in rivals if rival.item is not mount.item]
    if names:
        yield _conflict(draft, mount, names)


def _conflict(draft: Draft, mount: Mount, rival_names: list[str]) -> Fault:
    """The fault for an item that cannot be on the same 'Mech as the things named."""
    rivals = listed(dict.fromkeys(rival_names), "or")
    message = f"{mount.item.name} cannot be on the same 'Mech as {rivals}"
    return Fault(message, draft.at_mount(mount), "remove one or the other")


@rule("myomer-conflict")
def myomers_do_not_conflict(draft: Draft) -> Faults:
    """A 'Mech has at most one kind of special myomer, such as triple-strength myomer, and cannot have both
    that and MASC. A supercharger can be combined with either.
    """
    yield from _conflicts(draft, "myomer", "myomer", "masc")


@rule("aes-conflict")
def actuator_enhancement_stands_alone(draft: Draft) -> Faults:
    """A 'Mech with an actuator enhancement system (AES) cannot have MASC, a special myomer or a targeting
    computer. If one leg has the system, every leg must have it."""
    yield from _conflicts(draft, AES, "masc", "myomer", "targeting-computer")
    enhanced = {mount.location: mount for mount in draft.mech.all(AES) if mount.location in LEGS}
    if not enhanced:
        return
    without = [leg.label for leg in draft.frame.body.legs if leg not in enhanced]
    if without:
        first = next(iter(enhanced.values()))
        message = f"one leg has an actuator enhancement system, but there is none in the {listed(without)}"
        yield Fault(message, draft.at_mount(first), "fit it to every leg, or to none")


@rule("needs-ecm")
def stealth_has_ecm(draft: Draft) -> Faults:
    """Stealth armor and a void signature system each need an ECM suite."""
    if not draft.items_known or draft.mech.has("ecm"):
        return
    if draft.frame.stealth_armor:
        yield Fault("stealth armor needs an ECM suite", draft.at("armor_type", "armor"), "add an ECM suite")
    for mount in draft.mech.all(VOID_SIGNATURE):
        yield Fault(f"{mount.item.name} needs an ECM suite", draft.at_mount(mount), "add an ECM suite")


@rule("signature-conflict")
def signature_systems_do_not_conflict(draft: Draft) -> Faults:
    """A 'Mech has at most one of stealth armor, a null signature system and a void signature system. A
    chameleon shield cannot be combined with stealth armor or a void signature system."""
    yield from _conflicts(draft, VOID_SIGNATURE, NULL_SIGNATURE, CHAMELEON_SHIELD)
    if draft.frame.stealth_armor:
        for kind in (NULL_SIGNATURE, VOID_SIGNATURE, CHAMELEON_SHIELD):
            for mount in draft.mech.all(kind):
                yield _conflict(draft, mount, ["stealth armor"])


@rule("network-conflict")
def networks_do_not_conflict(draft: Draft) -> Faults:
    """A 'Mech with a null or void signature system cannot have a targeting computer, C3 or C3i. A 'Mech
    carries the equipment of only one kind of network."""
    mech = draft.mech
    networked = mech.all("network")
    for mount in mech.all(NULL_SIGNATURE) + mech.all(VOID_SIGNATURE):
        c3 = [other for other in networked if other.item.flags["network"] != "nova"]
        rivals = mech.all("targeting-computer") + c3
        if rivals:
            yield _conflict(draft, mount, [rival.item.name for rival in rivals])
    if networked:
        first = networked[0]
        rivals = [other for other in networked if other.item.flags["network"] != first.item.flags["network"]]
        if rivals:
            yield _conflict(draft, first, [rival.item.name for rival in rivals])


@rule("fitting-for-chassis")
def fittings_suit_the_chassis(draft: Draft) -> Faults:
    """A head turret needs a torso-mounted cockpit. A quad turret is only for four-legged 'Mechs, and a
    shoulder turret only for the others. A ram plate needs a quad with reinforced structure. Full-head
    ejection does not work with a torso-mounted cockpit or a command console.
    """
    frame = draft.frame
    quad = frame.body.four_legged
    for kind, suits, wanted in (
        ("head-turret", frame.cockpit.in_torso, "a torso-mounted cockpit"),
        ("quad-turret", quad, "a four-legged 'Mech"),
        ("shoulder-turret", not quad, "a 'Mech with arms"),
        ("is-ram-plate", quad and frame.structure.id == "reinforced", "a quad with reinforced structure"),
    ):
        if not suits and draft.mech.has(kind):
            mount = draft.mech.all(kind)[0]
            yield Fault(
                f"{mount.item.name} needs {wanted}", draft.at_mount(mount), "remove it, or change the chassis"
            )
    if frame.full_head_ejection and (frame.cockpit.in_torso or frame.cockpit.console):
        message = f"full-head ejection does not work with the {frame.cockpit.name} cockpit"
        yield Fault(message, draft.at("full_head_ejection", "cockpit"), "remove one or the other")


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


@rule("equipment-limit")
def gear_is_within_its_limits(draft: Draft) -> Faults:
    """A 'Mech has at most two lift hoists, and cannot have both coolant pods and the RISC emergency
    coolant system. HarJel II and III need standard, heavy industrial or ferro-fibrous armor in their
    location.
    """
    hoists = draft.mech.all("lift-hoist")
    extra = hoists[_MOST_LIFT_HOISTS:]
    if extra:
        message = f"there are {len(hoists)} lift hoists; a 'Mech can carry at most {_MOST_LIFT_HOISTS}"
        yield Fault(message, draft.at_mount(extra[0]), f"remove {len(extra)} of them")
    yield from _conflicts(draft, "is-risc-emergency-coolant-system", "coolant-pod")
    for mount in draft.mech.all("harjel-repair"):
        armor = draft.frame.armor_types[mount.location]
        if armor.kind not in _HARJEL_ARMOR:
            message = f"{mount.item.name} cannot repair {armor.name} armor"
            yield Fault(message, draft.at_mount(mount), "use standard or ferro-fibrous armor, or remove it")
            return
