"""Rules for the amount and the kind of a vehicle's armor."""

from mechforge.construction.draft import Fault, Faults, rule
from mechforge.core.rounding import half_ton_up, tons
from mechforge.core.text import counted
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.mass import armor_points_in, placed_armor_kg
from mechforge.kinds.vehicle.vehicle import MOST_ROTOR_ARMOR, most_armor

_MECH_ARMOR = (
    "impact-resistant",
    "heat-dissipating",
    "heavy-industrial",
    "industrial",
    "primitive",
    "commercial",
)


@rule("armor-over-maximum")
def armor_is_within_its_limits(draft: VehicleDraft) -> Faults:
    """A vehicle carries at most 3.5 armor points for each ton, and 40 more. They may go anywhere, except
    that a rotor carries at most 2."""
    vehicle = draft.vehicle
    limit = most_armor(vehicle.tons)
    if draft.chassis_known and vehicle.total_armor > limit:
        yield Fault(
            f"it has {vehicle.total_armor} armor points; the most that {tons(vehicle.tons * 1000)} can carry "
            f"is {limit}",
            draft.at("armor"),
            f"remove {counted(vehicle.total_armor - limit, 'point')}",
        )
    on_rotor = vehicle.armor.get(Location.ROTOR, 0)
    if on_rotor > MOST_ROTOR_ARMOR:
        yield Fault(
            f"the rotor has {on_rotor} armor points; the most it can carry is {MOST_ROTOR_ARMOR}",
            draft.at("armor.rotor", "armor"),
            f"remove {on_rotor - MOST_ROTOR_ARMOR}, or move them to another location",
        )


@rule("armor-tonnage")
def armor_is_bought(draft: VehicleDraft) -> Faults:
    """Armor is bought by the half ton. If a design states its armor's `tons`, the points that it places
    cannot weigh more than that."""
    bought_kg = draft.design.armor_kg
    if bought_kg is None:
        return
    at = draft.at("armor.tons", "armor")
    placed_kg = placed_armor_kg(draft.design)
    if half_ton_up(bought_kg) != bought_kg:
        message = f"armor comes by the half ton, so it cannot weigh {tons(bought_kg)}"
        yield Fault(message, at, f"make it {tons(bought_kg // 500 * 500)} or {tons(half_ton_up(bought_kg))}")
    elif placed_kg > bought_kg:
        message = (
            f"{draft.vehicle.total_armor} armor points are placed, which weigh more than {tons(bought_kg)}"
        )
        yield Fault(message, at, f"make it {tons(placed_kg)}, or place fewer points")


@rule("armor-unplaced", "warning")
def armor_is_placed(draft: VehicleDraft) -> Faults:
    """Armor that is bought but not placed on a location still counts toward the vehicle's weight."""
    bought_kg = draft.design.armor_kg
    if bought_kg is None or draft.frame.patchwork or not draft.chassis_known:
        return
    bought = armor_points_in(bought_kg, draft.frame)
    placed = draft.vehicle.total_armor
    if bought > placed:
        remedy = "place the rest if there is room"
        if placed_armor_kg(draft.design) < bought_kg:
            remedy += f", or buy {tons(placed_armor_kg(draft.design))}"
        message = f"{tons(bought_kg)} of armor give {bought} points, but only {placed} are placed"
        yield Fault(message, draft.at("armor.tons", "armor"), remedy)


@rule("vehicle-armor")
def armor_suits_the_vehicle(draft: VehicleDraft) -> Faults:
    """A combat vehicle has no impact-resistant, heat-dissipating, industrial, commercial or primitive armor.
    A hovercraft, WiGE or VTOL has no hardened armor."""
    motive = draft.frame.motive
    at = draft.at("armor_type", "armor")
    for kind in draft.frame.armor_types:
        if kind.id in _MECH_ARMOR:
            yield Fault(f"a combat vehicle cannot have {kind.name} armor", at, "choose another kind")
        elif kind.id == "hardened" and (motive.flies or motive.id == "hover"):
            yield Fault(
                f"a {motive.adjective} chassis cannot have {kind.name} armor", at, "choose another kind"
            )


@rule("needs-ecm")
def stealth_has_ecm(draft: VehicleDraft) -> Faults:
    """Stealth armor needs an ECM suite."""
    if draft.frame.stealth_armor and draft.items_known and not draft.vehicle.has("ecm"):
        yield Fault("stealth armor needs an ECM suite", draft.at("armor_type", "armor"), "add an ECM suite")
