"""Rules for items that need each other, or that cannot be on the same 'Mech."""

from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.limits import broken_limits
from mechforge.construction.rules.any_unit import rival_networks
from mechforge.core.location import ARMS, LEGS
from mechforge.core.text import listed
from mechforge.rulesets.equipment import AES, CHAMELEON_SHIELD, NULL_SIGNATURE, VOID_SIGNATURE
from mechforge.units.mech import Mount

# The kinds of armor that HarJel II and III can repair.
_HARJEL_ARMOR = (
    "standard",
    "heavy-industrial",
    "ferro-fibrous",
    "light-ferro-fibrous",
    "heavy-ferro-fibrous",
)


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
    yield from broken_limits(draft, "myomer-conflict")


@rule("aes-conflict")
def actuator_enhancement_stands_alone(draft: Draft) -> Faults:
    """A 'Mech with an actuator enhancement system (AES) cannot have MASC, a special myomer or a targeting
    computer. If one leg has the system, every leg must have it."""
    yield from broken_limits(draft, "aes-conflict")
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
    yield from broken_limits(draft, "signature-conflict")
    if draft.frame.stealth_armor:
        for kind in (NULL_SIGNATURE, VOID_SIGNATURE, CHAMELEON_SHIELD):
            for mount in draft.mech.all(kind):
                yield _conflict(draft, mount, ["stealth armor"])


@rule("network-conflict")
def networks_do_not_conflict(draft: Draft) -> Faults:
    """A 'Mech with a null or void signature system cannot have a targeting computer, C3 or C3i, and one with
    a void signature system cannot have Nova CEWS. A 'Mech carries the equipment of only one kind of network.
    """
    yield from broken_limits(draft, "network-conflict")
    yield from rival_networks(draft)


@rule("fitting-for-chassis")
def fittings_suit_the_chassis(draft: Draft) -> Faults:
    """A head turret needs a torso-mounted cockpit. A quad turret and a bridge layer are only for four-legged
    'Mechs, and a shoulder turret only for the others. Only a QuadVee has wheels. A ram plate needs a quad
    with reinforced structure. A quad, or a 'Mech with its cockpit in the torso, wears a chain drape only as a
    cape. Full-head ejection does not work with a torso-mounted cockpit or a command console.
    """
    yield from broken_limits(draft, "fitting-for-chassis")
    frame = draft.frame
    if frame.full_head_ejection and (frame.cockpit.in_torso or frame.cockpit.console):
        message = f"full-head ejection does not work with the {frame.cockpit.name} cockpit"
        yield Fault(message, draft.at("full_head_ejection", "cockpit"), "remove one or the other")


@rule("quirk-conflict")
def quirks_suit_the_cockpit(draft: Draft) -> Faults:
    """An interface cockpit excludes the Cramped Cockpit quirk. A virtual reality piloting pod excludes that
    and Rumble Seat."""
    yield from broken_limits(draft, "quirk-conflict")


@rule("equipment-limit")
def gear_is_within_its_limits(draft: Draft) -> Faults:
    """Some gear is limited in number, on the whole 'Mech or in one location. For example, a 'Mech has at most
    two lift hoists and one supercharger, and a location one shoulder turret. Some gear excludes other gear,
    as HarJel II does HarJel III, and Clan bins have no semi-guided load. The `limits` table lists them all.
    HarJel II and III also need standard, heavy industrial or ferro-fibrous armor in their location.
    """
    yield from broken_limits(draft, "equipment-limit")
    for mount in draft.mech.all("harjel-repair"):
        armor = draft.frame.armor_types[mount.location]
        if armor.kind not in _HARJEL_ARMOR:
            message = f"{mount.item.name} cannot repair {armor.name} armor"
            yield Fault(message, draft.at_mount(mount), "use standard or ferro-fibrous armor, or remove it")
            return


@rule("doubtful-equipment", "warning")
def gear_is_beyond_doubt(draft: Draft) -> Faults:
    """The sources disagree on some limits, or only one program's menus impose them. Examples are a shield in
    the same arm as a physical weapon, a cargo container on a BattleMech, and a combine beside a hand. The
    `limits` table lists the others, each with its source.
    """
    for fault in (*broken_limits(draft, "doubtful-equipment"), *_combine_faults(draft)):
        yield fault._replace(message=f"by some sources, {fault.message}")


def _combine_faults(draft: Draft) -> Faults:
    """Solaris Skunk Werks has a combine replace the hand, as other tools do. MegaMek does not check."""
    for mount in draft.mech.all("combine"):
        arm = mount.location
        if arm in ARMS and (draft.count(arm, "hand-actuator") or not draft.count(arm, "lower-arm-actuator")):
            message = f"{mount.item.name} in the {arm.label} needs a lower arm actuator and no hand"
            yield Fault(message, draft.at_mount(mount), "give that arm a lower arm actuator and no hand")
