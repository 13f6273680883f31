"""What a vehicle's Technical Readout says of it."""

from collections import Counter

from mechforge.core.rounding import figure, tons
from mechforge.kinds.record import Specification, TableRows
from mechforge.kinds.vehicle.quirks import vehicle_quirks
from mechforge.kinds.vehicle.readout import armor_name, engine_name, pod_space, sized_name, where
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.movement import with_boost
from mechforge.units.weapons import heat_text

_LISTED_ONE_BY_ONE = ("jump jets", "weapons", "ammunition", "equipment")


def specification(vehicle: Vehicle, ruleset: Ruleset) -> Specification:
    weapons = Counter(sized_name(mount, vehicle) for mount in vehicle.weapons)
    armament = [f"{count} {name}" for name, count in weapons.items()]
    if pods := pod_space(vehicle, ruleset):
        armament.append(f"({tons(pods.mass_kg)} of pod space)")
    return Specification(
        type_name=vehicle.kind_name,
        movement_type=vehicle.frame.motive.name,
        power_plant=engine_name(vehicle),
        cruise_mp=vehicle.cruise_mp,
        flank_mp=vehicle.flank_mp,
        boosted_flank_mp=vehicle.boosted_flank_mp,
        jump_mp=vehicle.jump_mp,
        armor=armor_name(vehicle),
        armament=armament,
        masses=_mass_rows(vehicle),
        armor_points=_armor_rows(vehicle),
        items=_item_rows(vehicle),
        notes={"Crew": vehicle.crew, "Quirks": ", ".join(vehicle_quirks(vehicle, ruleset).labels())},
    )


def _mass_rows(vehicle: Vehicle) -> TableRows:
    """Each component's weight. With what is unspent, they add up to the vehicle's tonnage."""
    masses = dict(vehicle.masses_kg)

    def weighed(label: str, kind: object, mass_kg: int) -> tuple[object, ...]:
        return label, kind, figure(mass_kg / 1000)

    rows = [
        weighed("Internal Structure", "", masses.pop("structure")),
        weighed("Engine", engine_name(vehicle), masses.pop("engine")),
        ("    Cruising MP", vehicle.cruise_mp),
        ("    Flank MP", with_boost(vehicle.flank_mp, vehicle.boosted_flank_mp)),
    ]
    if vehicle.jump_mp:
        rows.append(("    Jumping MP", vehicle.jump_mp))
    rows.append(weighed("Heat Sinks", vehicle.heat_sinks, masses.pop("heat sinks")))
    armor = weighed("Armor Factor", f"{vehicle.total_armor} {armor_name(vehicle)}", masses.pop("armor"))
    items_kg = sum(masses.pop(part, 0) for part in _LISTED_ONE_BY_ONE)
    rows += [weighed(part.title(), "", mass_kg) for part, mass_kg in masses.items()]
    rows += [armor, weighed("Weapons and Equipment", "listed below", items_kg)]
    if vehicle.spare_kg:
        rows.append(weighed("Unspent" if vehicle.spare_kg > 0 else "Overweight", "", vehicle.spare_kg))
    return rows


def _armor_rows(vehicle: Vehicle) -> TableRows:
    frame = vehicle.frame
    rows: TableRows = []
    for location, points in vehicle.armor.items():
        kind = frame.armor_type_of(location).name if frame.patchwork else ""
        rows.append((f"    {location.label.title()}", vehicle.structure[location], points, kind))
    return rows


def _item_rows(vehicle: Vehicle) -> TableRows:
    """Like items in one place share a row, which has their total weight."""
    alike: dict[tuple[str, str], list[VehicleMount]] = {}
    # The body's ammunition and gear come after the weapons.
    for mount in sorted(vehicle.mounts, key=lambda mount: not mount.item.is_weapon):
        fixed = " (fixed)" if vehicle.omni and not mount.pod else ""
        alike.setdefault((sized_name(mount, vehicle) + fixed, where(mount).title()), []).append(mount)
    rows: TableRows = []
    for (name, location), mounts in alike.items():
        item = mounts[0].item
        label = f"{len(mounts)} {name}" if len(mounts) > 1 else name
        if item.is_ammunition:
            label = f"{name} ({sum(mount.shots for mount in mounts)})"
        heat = heat_text(item) if item.is_weapon or item.heat else "-"
        rows.append((label, location, heat, figure(sum(mount.mass_kg for mount in mounts) / 1000)))
    return rows
