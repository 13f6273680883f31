"""The rules level and the first year of each feature of a vehicle's chassis.

They have not been checked against the books. Sponsons, chin turrets and stealth armor count as standard,
because the Master Unit List has five or more standard designs with each.
"""

from collections.abc import Iterator

from mechforge.construction.features import (
    UNKNOWN_YEAR,
    Feature,
    armor_feature,
    component_feature,
    large_engine_feature,
    tech_features,
)
from mechforge.construction.years import Parts, parts_of
from mechforge.kinds.vehicle.frame import VehicleFrame
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.rulesets.equipment import Level


def frame_features(frame: VehicleFrame, sponsons: bool) -> Iterator[Feature]:
    """Every feature of a vehicle that has a rules level, apart from its mounted items."""
    yield Feature(f"{frame.motive.adjective} movement", frame.motive.level, UNKNOWN_YEAR, "motive")
    if engine := frame.engine:
        feature = component_feature(engine, "engine")
        # A combustion engine is unusual only in a 'Mech.
        yield feature._replace(level=Level.INTRODUCTORY) if engine.id == "ice" else feature
        if frame.large_engine:
            yield large_engine_feature(engine, "cruise")
    for armor in frame.armor_types:
        if armor.id == "stealth":
            yield Feature("vehicular stealth armor", Level.STANDARD, 3067, "armor_type")
        else:
            yield armor_feature(armor)
    yield from tech_features(frame.tech, frame.mixed)
    if frame.omni:
        yield Feature("OmniVehicle construction", Level.STANDARD, 2854 if frame.clan else 3008, "omni")
    if frame.superheavy:
        yield Feature(f"a weight over {frame.motive.usual_tons} tons", Level.ADVANCED, UNKNOWN_YEAR, "tons")
    if frame.patchwork:
        yield Feature("patchwork armor", Level.EXPERIMENTAL, UNKNOWN_YEAR, "armor_type")
    if frame.turrets == 2:
        yield Feature("a second turret", Level.ADVANCED, UNKNOWN_YEAR, "turrets")
    if frame.turrets and frame.motive.id == "vtol":
        yield Feature("a VTOL's chin turret", Level.STANDARD, UNKNOWN_YEAR, "turrets")
    if sponsons:
        yield Feature("a pair of sponsons", Level.STANDARD, UNKNOWN_YEAR, "sponsons")


def vehicle_parts(vehicle: Vehicle) -> Parts:
    """Everything on a vehicle that has a rules level and a year."""
    return parts_of(vehicle, frame_features(vehicle.frame, vehicle.has_sponsons))
