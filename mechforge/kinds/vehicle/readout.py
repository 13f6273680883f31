"""A vehicle's own parts of `show`: its chassis, weights, armor, item slots and pod space."""

from collections import Counter
from typing import Any, NamedTuple

from mechforge.core.rounding import figure, tons
from mechforge.kinds.record import Details, Placing, Section
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import SIZE_UNITS, fit_of
from mechforge.kinds.vehicle.mass import amplified_kg, free_sinks, heat_to_sink, tenth_of
from mechforge.kinds.vehicle.slots import slots_of_load
from mechforge.kinds.vehicle.vehicle import MOST_ROTOR_ARMOR, Vehicle, VehicleMount, most_armor
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.movement import with_boost
from mechforge.units.weapons import item_name

_HEAT_NOTE = "A vehicle never overheats: it has a heat sink for each point that its energy weapons make."


class PodSpace(NamedTuple):
    """The weight and item slots that are in pods or are free. `used_kg` is what the pods now weigh."""

    mass_kg: int
    used_kg: int
    slots: int
    fixed_heat_sinks: int


def pod_space(vehicle: Vehicle, ruleset: Ruleset) -> PodSpace | None:
    """An OmniVehicle's pod space, with the heat sinks and power amplifiers that its pods need."""
    if not vehicle.omni:
        return None
    frame = vehicle.frame
    fixed = [mount for mount in vehicle.mounts if not mount.pod]
    fixed_bays = [bay for bay in vehicle.bays if not bay.pod]
    fixed_sinks = max(free_sinks(frame), heat_to_sink(fixed, frame))
    used_kg = sum(mount.mass_kg for mount in vehicle.mounts if mount.pod)
    used_kg += sum(bay.mass_kg for bay in vehicle.bays if bay.pod)
    used_kg += (vehicle.heat_sinks - fixed_sinks) * 1000
    used_kg += tenth_of(amplified_kg(vehicle.mounts, frame)) - tenth_of(amplified_kg(fixed, frame))
    in_all = sum(slots_of_load(vehicle.mounts, vehicle.bays, ruleset).values())
    in_base = sum(slots_of_load(fixed, fixed_bays, ruleset).values())
    return PodSpace(used_kg + vehicle.spare_kg, used_kg, vehicle.free_slots + in_all - in_base, fixed_sinks)


def details(vehicle: Vehicle, ruleset: Ruleset) -> Details:
    pods = pod_space(vehicle, ruleset)
    weights = {part.capitalize(): figure(mass_kg / 1000) for part, mass_kg in vehicle.masses_kg.items()}
    slots = {part.capitalize(): str(number) for part, number in vehicle.slots_used.items()}
    sections = {
        "weight in tons": _section(weights | {"Spare": figure(vehicle.spare_kg / 1000)}),
        "pod space": _pod_section(vehicle, pods) if pods else {},
        "armor (structure)": _armor_section(vehicle),
        "item slots": _section(slots | {"Free": f"{vehicle.free_slots} of {vehicle.item_slots}"}),
        "equipment": _equipment_section(vehicle),
    }
    return Details(
        facts=_facts(vehicle),
        sections=sections,
        row=_row(vehicle, pods),
        placing=lambda mount: Placing(where(mount), fit_of(mount.item, ruleset).slots),
        heat_note=_HEAT_NOTE,
    )


def engine_name(vehicle: Vehicle) -> str:
    engine = vehicle.frame.engine
    return f"{vehicle.frame.rating} {engine.name}" if engine else "None"


def armor_name(vehicle: Vehicle) -> str:
    return "Patchwork" if vehicle.frame.patchwork else vehicle.frame.armor_type.name


def where(mount: VehicleMount) -> str:
    """An item's location, such as `Front turret` or `Left sponson`."""
    return f"{mount.location} sponson".capitalize() if mount.sponson else mount.location.capitalize()


def sized_name(mount: VehicleMount, vehicle: Vehicle) -> str:
    """An item's name, with its size if it has one."""
    name = item_name(mount.item, vehicle.tech)
    unit = SIZE_UNITS.get(str(mount.item.mass_kg))
    return f"{name} ({figure(mount.size)} {unit}{'' if mount.size == 1 else 's'})" if unit else name


def _section(values: dict[str, str]) -> Section:
    """A section with one line for each label."""
    return {label: [text] for label, text in values.items()}


def _facts(vehicle: Vehicle) -> Section:
    flank = with_boost(vehicle.flank_mp, vehicle.boosted_flank_mp)
    return _section(
        {
            "Cruise/flank/jump": f"{vehicle.cruise_mp}/{flank}/{vehicle.jump_mp}",
            "Engine": engine_name(vehicle),
            "Armor": armor_name(vehicle),
            "Heat sinks": f"{vehicle.heat_sinks}, for {heat_to_sink(vehicle.mounts, vehicle.frame)} heat",
            "Crew": str(vehicle.crew),
        }
    )


def _pod_section(vehicle: Vehicle, pods: PodSpace) -> Section:
    section = _section(
        {
            "Tons": f"{figure(pods.mass_kg / 1000)}, with {figure(pods.used_kg / 1000)} used",
            "Slots": f"{pods.slots}, with {vehicle.free_slots} free",
            "Fixed heat sinks": str(pods.fixed_heat_sinks),
        }
    )
    for turret, mass_kg in vehicle.frame.fixed_turret_kg.items():
        load_kg = sum(mount.mass_kg for mount in vehicle.mounts_in(turret) if not mount.item.is_ammunition)
        # A turret bears ten times its weight, which is counted in whole half tons.
        bearable_tons = mass_kg // 500 * 5
        section[f"{turret.capitalize()} load"] = [f"{figure(load_kg / 1000)} of {bearable_tons} tons"]
    fixed = Counter(sized_name(mount, vehicle) for mount in vehicle.mounts if not mount.pod)
    section["Fixed equipment"] = [f"{count} x {name}" for name, count in fixed.items()] or ["-"]
    if fixed and not pods.used_kg:
        section["Fixed equipment"].append("(the design marks nothing as in a pod)")
    return section


def _armor_section(vehicle: Vehicle) -> Section:
    lines = {}
    for location, points in vehicle.armor.items():
        most = f" of {MOST_ROTOR_ARMOR}" if location == Location.ROTOR else ""
        kind = f" {vehicle.frame.armor_type_of(location).name}" if vehicle.frame.patchwork else ""
        lines[location.label.capitalize()] = f"{points}{most} ({vehicle.structure[location]}){kind}"
    lines["Total"] = f"{vehicle.total_armor} of {most_armor(vehicle.tons)} ({vehicle.total_structure})"
    return _section(lines)


def _equipment_section(vehicle: Vehicle) -> Section:
    """Every item by location, with like ones counted together, and then the bays."""
    names: dict[str, Counter[str]] = {}
    for mount in vehicle.mounts:
        shots = f" ({mount.shots})" if mount.shots else ""
        names.setdefault(where(mount), Counter())[sized_name(mount, vehicle) + shots] += 1
    for bay in vehicle.bays:
        label = "Troop space" if bay.holds == "troops" else "Cargo bays"
        names.setdefault(label, Counter())[tons(bay.mass_kg)] += 1
    return {
        label: [name if count == 1 else f"{count} x {name}" for name, count in counts.items()]
        for label, counts in names.items()
    }


def _row(vehicle: Vehicle, pods: PodSpace | None) -> dict[str, Any]:
    """The keys for JSON. They have a 'Mech's names, so `walk` is cruising MP and `run` flank MP."""
    pod_keys = pods and {
        "tons": pods.mass_kg / 1000,
        "used_tons": pods.used_kg / 1000,
        "slots": {"anywhere": pods.slots},
        "fixed_heat_sinks": pods.fixed_heat_sinks,
    }
    return {
        "movement": {
            "walk": vehicle.cruise_mp,
            "run": vehicle.flank_mp,
            "jump": vehicle.jump_mp,
            "underwater": 0,
            "boosted_walk": vehicle.cruise_mp,
            "boosted_run": vehicle.boosted_flank_mp,
            "other_modes": [],
        },
        "weights": {part: mass_kg / 1000 for part, mass_kg in vehicle.masses_kg.items()},
        "armor": {location.key: points for location, points in vehicle.armor.items()},
        "structure": {location.key: points for location, points in vehicle.structure.items()},
        "item_slots": dict(vehicle.slots_used),
        "pod_space": pod_keys,
    }
