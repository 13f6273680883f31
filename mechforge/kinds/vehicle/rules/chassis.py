"""Rules for a vehicle's tonnage, engine, weight and item slots, and for trailers."""

from mechforge.construction.draft import Fault, Faults, rule
from mechforge.construction.rules.weight_and_space import FEW_ARMOR_POINTS, HIGHEST_ORDINARY_RATING
from mechforge.construction.sizes import engine_weights
from mechforge.core.rounding import tons
from mechforge.core.text import counted, listed
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.mass import armor_points_in


@rule("tonnage")
def tonnage_is_legal(draft: VehicleDraft) -> Faults:
    """A vehicle weighs a whole number of tons, from 1 to the limit of its motive type: 200 if it is tracked,
    160 if wheeled or a WiGE, 100 if a hovercraft or hydrofoil, 60 if a VTOL, and 555 if any other ship."""
    frame = draft.frame
    if not frame.legal_tonnage and not draft.guessed:
        most = frame.motive.most_tons
        yield Fault(
            f"a {frame.motive.adjective} chassis cannot weigh {frame.tons} tons; it weighs 1 to {most} tons",
            draft.at("tons"),
            f"make it {most} tons or less, or change its motive type" if frame.tons else "give its tonnage",
        )


@rule("engine-rating")
def engine_exists(draft: VehicleDraft) -> Faults:
    """The engine's rating is the tonnage times the cruising MP, less the motive type's suspension factor,
    rounded up to a multiple of 5. It is at most 500, or 400 for a compact engine."""
    frame = draft.frame
    if frame.engine is None or not frame.legal_tonnage or draft.guessed:
        return
    weights = engine_weights(draft.ruleset)
    compact = frame.engine.id == "compact"
    highest = HIGHEST_ORDINARY_RATING if compact else max(weights)
    if frame.rating > highest or frame.rating not in weights:
        fastest = (highest + frame.motive.suspension_factor(frame.tons)) // frame.tons
        ratings = "a compact engine's ratings" if compact else "engine ratings"
        yield Fault(
            f"cruising {frame.cruise_mp} at {frame.tons} tons needs an engine rated {frame.rating}; "
            f"{ratings} run from 10 to {highest}",
            draft.at("cruise"),
            f"choose a cruising MP from 1 to {fastest}" if fastest else "make it lighter",
        )


@rule("trailer")
def only_trailers_lack_power(draft: VehicleDraft) -> Faults:
    """Only a trailer has 0 cruising MP, or goes without an engine or controls. Without an engine it has 0
    MP. A trailer is tracked or wheeled."""
    frame = draft.frame
    if draft.guessed:
        return
    if frame.trailer and frame.motive.id not in ("tracked", "wheeled"):
        message = f"a {frame.motive.adjective} chassis cannot be a trailer, nor have 0 cruising MP"
        remedy = "make it tracked or wheeled, or make it an ordinary vehicle with at least 1 MP"
        yield Fault(message, draft.at("trailer", "cruise"), remedy)
    elif frame.engine is None and frame.cruise_mp:
        message = f"it has no engine, so it cannot have {frame.cruise_mp} cruising MP"
        yield Fault(message, draft.at("engine"), "give it an engine, or make it a trailer with 0 MP")
    elif not frame.trailer and not frame.cruise_mp:
        yield Fault(
            "only a trailer has 0 cruising MP", draft.at("cruise"), "give it MP, or make it a trailer"
        )
    elif not frame.trailer and not frame.controls:
        message = "only a trailer goes without controls"
        yield Fault(message, draft.at("controls"), "give it controls, or make it a trailer")


@rule("overweight")
def weight_fits(draft: VehicleDraft) -> Faults:
    """All parts together weigh no more than the vehicle's tonnage."""
    spare_kg = draft.vehicle.spare_kg
    if draft.chassis_known and spare_kg < 0:
        yield Fault(
            f"the parts weigh {tons(draft.frame.tons * 1000 - spare_kg)} on a {draft.frame.tons}-ton chassis",
            draft.at("tons"),
            f"shed {tons(-spare_kg)}{_armor_suggestion(draft)}; `mechforge show` lists the weights",
        )


def _armor_suggestion(draft: VehicleDraft) -> str:
    """Words that suggest removing a few armor points, if that would shed the excess weight."""
    if draft.design.armor_kg is not None or draft.frame.patchwork:
        return ""
    vehicle = draft.vehicle
    affordable = armor_points_in(vehicle.masses_kg["armor"] + vehicle.spare_kg, draft.frame)
    too_many = vehicle.total_armor - affordable
    if too_many > min(FEW_ARMOR_POINTS, vehicle.total_armor):
        return ""
    return f", such as {counted(too_many, 'point')} of armor"


@rule("spare-tonnage", "note")
def weight_is_used(draft: VehicleDraft) -> Faults:
    """A vehicle may weigh less than its tonnage, but gains nothing by it."""
    vehicle = draft.vehicle
    if draft.chassis_known and draft.items_known and vehicle.spare_kg > 0:
        message = f"{tons(vehicle.spare_kg)} and {counted(max(0, vehicle.free_slots), 'slot')} are spare"
        yield Fault(message, draft.at("tons"), "spend them on armor, equipment or cargo space")


@rule("no-room")
def item_slots_suffice(draft: VehicleDraft) -> Faults:
    """A vehicle has 5 item slots, and one more for each full 5 tons. Most items take one, as do all the bins
    of one kind of ammunition. Lighter engines and special armor take some too."""
    vehicle = draft.vehicle
    if draft.chassis_known and draft.items_known and vehicle.free_slots < 0:
        needed = vehicle.item_slots - vehicle.free_slots
        shares = listed(f"{slots} for {part}" for part, slots in vehicle.slots_used.items())
        yield Fault(
            f"it needs {needed} item slots ({shares}), and has {vehicle.item_slots}",
            draft.at("equipment", "tons"),
            f"free {counted(-vehicle.free_slots, 'slot')}, or make it {5 * (needed - 5)} tons",
        )


@rule("not-in-1985")
def rules_have_vehicles(draft: VehicleDraft) -> Faults:
    """The 1985 rules build only 'Mechs."""
    if draft.rules == "1985":
        yield Fault("the 1985 rules do not have vehicles", draft.at(), "use the introductory rules or later")
