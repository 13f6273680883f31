"""Rules for which items a vehicle can have, and how many."""

from mechforge.construction.draft import Fault, Faults, rule
from mechforge.construction.limits import broken_limits
from mechforge.construction.rules import any_unit
from mechforge.core.text import counted, listed
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.gear import JUMP_JET, fit_of, is_mech_gear, suits_motive
from mechforge.kinds.vehicle.motives import motives_of
from mechforge.kinds.vehicle.quirks import vehicle_quirks

# What to do in place of mounting a 'Mech's gear, by its category or flag.
_IN_ITS_PLACE = {
    "heat-sink": "remove it: a vehicle gets the single heat sinks that it needs",
    "jump-jet": "use `Vehicular Jump Jet`",
    "masc": "use a supercharger",
    "turret": "remove it: a vehicle's turret is a location",
}


@rule("vehicle-gear")
def items_suit_the_vehicle(draft: VehicleDraft) -> Faults:
    """A combat vehicle has no gear that is only for 'Mechs, such as myomers, MASC, a signature system or a
    hatchet, and none that is only for support vehicles. Some gear suits only certain motive types: only a
    VTOL has a mast mount, for example."""
    motive = draft.frame.motive
    for mount in any_unit.one_of_each(draft.vehicle.mounts):
        item = mount.item
        if item.category == "support":
            message = f"{item.name}: only a support vehicle can have that, and MechForge does not build those"
            yield Fault(message, mount.place, "remove it")
        elif is_mech_gear(item):
            remedies = (_IN_ITS_PLACE.get(kind) for kind in (item.category, *item.flags))
            remedy = next(filter(None, remedies), "remove it")
            yield Fault(f"only a 'Mech can have {item.name}", mount.place, remedy)
        elif not suits_motive(item, motive, draft.ruleset) and not draft.guessed:
            suited = (motives_of(draft.ruleset)[key].adjective for key in fit_of(item, draft.ruleset).motives)
            message = f"a {motive.adjective} chassis cannot have {item.name}"
            yield Fault(message, mount.place, f"remove it, or use a {listed(suited, 'or')} chassis")


@rule("item-size")
def sizes_are_whole(draft: VehicleDraft) -> Faults:
    """A MASH has a whole number of operating theaters, and a drone carrier control system a whole number of
    drones. Each has at least one."""
    for item_id, counts in (("mash", "operating theaters"), ("drone-carrier-control", "drones")):
        for mount in draft.vehicle.all(item_id):
            if mount.size % 1 or mount.size < 1:
                message = f"{mount.item.name} cannot be for {mount.size} {counts}"
                yield Fault(message, mount.place, "give it a whole number, from 1 up")


@rule("too-many-jump-jets")
def jump_is_within_cruise(draft: VehicleDraft) -> Faults:
    """A vehicle has no more jump jets than cruising MP."""
    jets = draft.vehicle.all(JUMP_JET)
    cruise_mp = draft.frame.cruise_mp
    if len(jets) > cruise_mp:
        message = f"it has {counted(len(jets), 'jump jet')}; a cruising MP of {cruise_mp} allows {cruise_mp}"
        yield Fault(message, jets[cruise_mp].place, f"remove {len(jets) - cruise_mp}, or make it faster")


@rule("engine-for-item")
def engine_powers_the_items(draft: VehicleDraft) -> Faults:
    """Flamers that use no ammunition, and some heavy weapons, need a fusion or fission engine. An extended
    fuel tank needs an engine that burns fuel. A vehicle's jump jets work with any engine."""
    yield from broken_limits(draft, "engine-for-item")


@rule("no-weapon-for-ammunition")
def ammunition_has_weapons(draft: VehicleDraft) -> Faults:
    """Every ammunition bin feeds a weapon that the vehicle carries, unless it is a trailer."""
    if not draft.frame.trailer:
        yield from any_unit.ammunition_has_weapons.find(draft)


@rule("mixed-technology")
def technology_is_of_one_base(draft: VehicleDraft) -> Faults:
    """An Inner Sphere design cannot carry Clan equipment, nor a Clan design Inner Sphere equipment, unless
    it is marked as mixed technology."""
    frame = draft.frame
    if frame.mixed or draft.guessed:
        return
    makers = any_unit.item_makers(draft)
    # Other programs mark a chassis's components as Inner Sphere or Clan whatever they really are.
    if not draft.design.imported:
        makers += [(f"{kind.name} armor", kind.tech, draft.at("armor_type")) for kind in frame.armor_types]
        if frame.engine:
            makers.append((f"{frame.engine.name} engine", frame.engine.tech, draft.at("engine")))
    yield from any_unit.of_the_other_tech_base(makers, frame.tech)


@rule("network-conflict")
def networks_do_not_conflict(draft: VehicleDraft) -> Faults:
    """A vehicle carries the equipment of only one kind of network: C3, C3i or Nova CEWS."""
    yield from broken_limits(draft, "network-conflict")
    yield from any_unit.rival_networks(draft)


@rule("equipment-limit")
def gear_is_within_its_limits(draft: VehicleDraft) -> Faults:
    """Some gear is limited in number. For example, a vehicle has at most one mast mount, one supercharger
    and four lift hoists, and a location one piece of modular armor. The `limits` table lists them all."""
    yield from broken_limits(draft, "equipment-limit")


@rule("doubtful-equipment", "warning")
def gear_is_beyond_doubt(draft: VehicleDraft) -> Faults:
    """The sources disagree on some limits, such as whether a TSEMP cannon needs a reactor. The `limits`
    table lists them, each with its source."""
    for fault in broken_limits(draft, "doubtful-equipment"):
        yield fault._replace(message=f"by some sources, {fault.message}")


@rule("unclear-quirk", "warning")
def quirks_are_known(draft: VehicleDraft) -> Faults:
    """Each quirk is one in the `quirks` table, and each weapon quirk names a weapon of the vehicle. Any other
    is left out of a .blk file."""
    identity = draft.vehicle.identity
    if identity.quirks or identity.weapon_quirks:
        for unclear in vehicle_quirks(draft.vehicle, draft.ruleset).unclear:
            yield Fault(unclear.message, draft.at(unclear.key), unclear.help)
