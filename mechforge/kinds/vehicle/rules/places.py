"""Rules for where a vehicle's items go: its locations, rotor, turrets, sponsons and pods."""

from mechforge.construction.draft import Fault, Faults, rule
from mechforge.construction.rules.any_unit import one_of_each
from mechforge.core.rounding import half_ton_up, tons
from mechforge.core.text import listed
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import can_go_in, suits_motive
from mechforge.kinds.vehicle.mass import turret_kg


@rule("wrong-location")
def items_are_in_allowed_locations(draft: VehicleDraft) -> Faults:
    """Ammunition goes in the body, and no weapon goes in the body or the rotor. Some items can go only in
    certain locations: a heavy Gauss rifle faces front or rear, for example. A VTOL's rotor holds items only
    if it has a mast mount."""
    frame = draft.frame
    locations = (Location.BODY, *frame.locations)
    has_mast = draft.vehicle.has("mast-mount") or not draft.items_known
    reported = set()
    for mount in draft.vehicle.mounts:
        item = mount.item
        if item.category == "unknown" or (item.id, mount.location) in reported:
            continue
        if mount.location not in locations or not can_go_in(item, mount.location, draft.ruleset):
            if not suits_motive(item, frame.motive, draft.ruleset):
                continue  # It cannot be on this vehicle at all, which has a rule of its own.
            reported.add((item.id, mount.location))
            allowed = [each.label for each in locations if can_go_in(item, each, draft.ruleset)]
            remedy = f"move it to the {listed(allowed, 'or')}" if allowed else "remove it, or add a turret"
            if mount.location in locations:
                message = f"{item.name} cannot go in the {mount.location.label}"
            else:
                message = f"{item.name} is in the {mount.location.label}, which this vehicle does not have"
            yield Fault(message, mount.place, remedy)
        elif mount.location == Location.ROTOR and not has_mast:
            reported.add((item.id, mount.location))
            message = f"{item.name} is in the rotor, which has no mast mount"
            yield Fault(message, mount.place, "add a `Mast Mount` to the rotor, or move the item")


@rule("sponsons")
def sponsons_are_on_the_sides(draft: VehicleDraft) -> Faults:
    """Sponsons are on the left and right sides. A vehicle cannot have both sponsons and jump jets."""
    vehicle = draft.vehicle
    for mount in vehicle.mounts:
        if mount.sponson and not mount.location.is_side:
            message = (
                f"{mount.item.name} is in a sponson in the {mount.location.label}, which cannot have one"
            )
            yield Fault(message, mount.place, "move it to a side, or take it out of the sponson")
    if vehicle.has_sponsons and vehicle.jump_mp:
        message = "a vehicle with sponsons cannot have jump jets"
        yield Fault(message, vehicle.all("jump-jet")[0].place, "remove the jets or the sponsons")


@rule("turret-contents")
def turrets_bear_their_loads(draft: VehicleDraft) -> Faults:
    """A VTOL has at most one turret, and any other vehicle two. An OmniVehicle's turrets and sponsons have a
    fixed weight in half tons, which must be at least a tenth of what each configuration puts in them."""
    frame = draft.frame
    vehicle = draft.vehicle
    if frame.motive.id == "vtol" and frame.turrets > 1:
        yield Fault("a VTOL can have only one turret", draft.at("turrets"), "remove the other")
    fixed = [
        (turret.label, mass_kg, vehicle.mounts_in(turret), draft.at(f"turrets.{turret.key}", "turrets"))
        for turret, mass_kg in frame.fixed_turret_kg.items()
    ]
    if frame.fixed_sponson_kg:
        in_sponsons = [mount for mount in vehicle.mounts if mount.sponson]
        fixed.append(("pair of sponsons", frame.fixed_sponson_kg, in_sponsons, draft.at("sponsons")))
    for name, mass_kg, load, at in fixed:
        if half_ton_up(mass_kg) != mass_kg and not draft.design.imported:
            message = f"the {name} is built by the half ton, so it cannot weigh {tons(mass_kg)}"
            key = "sponson_tons" if "sponsons" in name else "turret_tons"
            yield Fault(message, draft.at(key), f"make it {tons(half_ton_up(mass_kg))}")
        elif turret_kg(load) > mass_kg:
            load_kg = sum(mount.mass_kg for mount in load if not mount.item.is_ammunition)
            bearable_kg = 10 * (mass_kg // 500 * 500)
            yield Fault(
                f"the {name} is built for {tons(bearable_kg)} of equipment, and holds {tons(load_kg)}",
                at,
                f"take {tons(load_kg - bearable_kg)} out of it, or make it weigh {tons(turret_kg(load))}",
            )


@rule("omnivehicle")
def only_omnivehicles_have_pods(draft: VehicleDraft) -> Faults:
    """Only an OmniVehicle has pods. A chassis modification, an armored motive system and a drone operating
    system are never in one."""
    vehicle = draft.vehicle
    in_pods = [mount for mount in vehicle.mounts if mount.pod]
    if vehicle.omni:
        for mount in one_of_each(mount for mount in in_pods if "fixed-only" in mount.item.flags):
            yield Fault(
                f"{mount.item.name} cannot be in a pod", mount.place, "build it into the base chassis"
            )
        return
    podded = [(mount.item.name, mount.place) for mount in in_pods]
    podded += [(f"the space for {bay.holds}", bay.place) for bay in vehicle.bays if bay.pod]
    if podded:
        name, at = podded[0]
        message = f"{name} is in a pod, but this is not an OmniVehicle"
        yield Fault(message, at, "make it an OmniVehicle, or remove the pod marks")
