"""Rules for items that hold on a unit of any kind: their names, ammunition, add-ons and tech base."""

from collections.abc import Iterable
from typing import TypeVar

from mechforge.construction.draft import AnyDraft, Fault, Faults, rule
from mechforge.core.diagnostic import Place
from mechforge.core.text import counted, listed
from mechforge.rulesets.equipment import Tech
from mechforge.units.mounted import Mounted

M = TypeVar("M", bound=Mounted)
Maker = tuple[str, Tech | None, Place]
"""The name of an item or component, the tech base that makes it, and where a design states it."""


def one_of_each(mounts: Iterable[M]) -> list[M]:
    """The first mount of each item, so that one mistake gives one message."""
    first: dict[str, M] = {}
    for mount in mounts:
        first.setdefault(mount.item.id, mount)
    return list(first.values())


@rule("unknown-equipment")
def items_are_known(draft: AnyDraft) -> Faults:
    """Every item must be in the equipment catalogue. One that is not is left out of weights, values and
    cards.
    """
    for mount in one_of_each(draft.built.all("unknown")):
        name = mount.item.name
        message = f"`{name}` is not in the catalogue, so no weight or value counts it"
        yield Fault(message, draft.at_mount(mount), draft.catalogue.remedy_for(name))


@rule("no-ammunition")
def weapons_have_ammunition(draft: AnyDraft) -> Faults:
    """A weapon that fires ammunition has at least one bin of it, which weapons of one type may share."""
    if draft.unknown_could_be(lambda item: item.is_ammunition):
        return
    carried_or_reported = {mount.item.ammo for mount in draft.built.all("ammunition")}
    for mount in draft.built.mounts:
        item = mount.item
        if item.ammo and item.ammo not in carried_or_reported and "mg-array" not in item.flags:
            carried_or_reported.add(item.ammo)
            bins = (other for other in draft.catalogue if other.is_ammunition)
            name = next((other.name for other in bins if other.ammo == item.ammo), "its ammunition")
            yield Fault(f"{item.name} has no ammunition", draft.at_mount(mount), f"add `{name}`")


@rule("no-weapon-for-ammunition")
def ammunition_has_weapons(draft: AnyDraft) -> Faults:
    """Every ammunition bin feeds a weapon that the design carries."""
    bins = draft.built.all("ammunition")
    carried = {mount.item.ammo for mount in bins}
    fired = {mount.item.ammo for mount in draft.built.mounts if mount.item.category != "ammunition"}
    fired_but_not_carried = fired - carried - {""}
    # If a weapon lacks ammunition too, the bin is most likely of the wrong size. That is one mistake, and
    # the rule above reports it.
    if fired_but_not_carried or not draft.items_known:
        return
    reported = set()
    for mount in bins:
        if mount.item.ammo not in fired and mount.item.ammo not in reported:
            reported.add(mount.item.ammo)
            message = f"no weapon fires {mount.item.name}"
            yield Fault(message, draft.at_mount(mount), "remove it, or add the weapon")


@rule("idle-addon")
def addons_serve_weapons(draft: AnyDraft) -> Faults:
    """Each Artemis or Apollo system, PPC capacitor, laser insulator and pulse module must serve a weapon
    in its own location. A machine gun array links two to four machine guns in its own location.
    """
    if not draft.items_known:
        return
    for mount in draft.idle_addons():
        message = f"{mount.item.name} has no weapon to serve in the {draft.location_of(mount)}"
        yield Fault(message, draft.at_mount(mount), "put it beside a weapon that takes it, or remove it")
    for mount in draft.built.all("mg-array"):
        if len(mount.guns) < 2:
            guns = counted(len(mount.guns), "gun")
            message = f"{mount.item.name} has {guns} in the {draft.location_of(mount)}"
            yield Fault(message, draft.at_mount(mount), "give it 2 to 4 guns of its own kind, or remove it")


@rule("partial-fire-control")
def fire_control_serves_every_launcher(draft: AnyDraft) -> Faults:
    """If one launcher has Artemis, every launcher that can take Artemis must have the same version of it.
    Likewise, if one MRM launcher has Apollo, every MRM launcher must have it.
    """
    design = draft.built
    for system, launchers in (("artemis", "artemis-capable"), ("apollo", "mrm")):
        fitted = design.all(system)
        if not fitted or any(mount in draft.idle_addons() for mount in fitted):
            continue
        name = fitted[0].item.name
        for launcher in design.all(launchers):
            if launcher.addon is None or launcher.addon.item.name != name:
                where = draft.location_of(launcher)
                message = f"{launcher.item.name} in the {where} lacks the {name} that others have"
                yield Fault(
                    message, draft.at_mount(launcher), "fit it to every launcher that can take it, or to none"
                )


def item_makers(draft: AnyDraft) -> list[Maker]:
    """The items of the other tech base. Files spell ammunition with either prefix, so it is left out."""
    design = draft.built
    return [
        (mount.item.name, mount.item.tech, draft.at_mount(mount))
        for mount in design.mounts
        if mount.item.tech not in (None, design.tech) and not mount.item.is_ammunition
    ]


def of_the_other_tech_base(makers: Iterable[Maker], own: Tech) -> Faults:
    """A fault for each thing that a design of this tech base cannot have, unless it is mixed."""
    reported = set()
    for name, tech, at in makers:
        if tech not in (None, own) and name not in reported:
            reported.add(name)
            message = f"{name} is {tech} technology, and this design is {own}"
            yield Fault(message, at, f"use the {own} version if there is one, or make the design mixed")


def rival_networks(draft: AnyDraft) -> Faults:
    """A fault if the design has the equipment of more than one kind of network."""
    networked = draft.built.all("network")
    if not networked:
        return
    first = networked[0]
    kind = first.item.flags["network"]
    if rivals := [other.item.name for other in networked if other.item.flags["network"] != kind]:
        names = listed(dict.fromkeys(rivals), "or")
        message = f"{first.item.name} cannot be on the same {draft.noun} as {names}"
        yield Fault(message, draft.at_mount(first), "remove one or the other")
