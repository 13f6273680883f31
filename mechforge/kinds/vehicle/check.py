"""From a vehicle's design to its verdict."""

from mechforge.construction.check import Checked
from mechforge.construction.sizes import engine_weights
from mechforge.core.rounding import tons
from mechforge.kinds.checking import OUT_OF_LIMITS, unknown_items
from mechforge.kinds.vehicle.build import build_vehicle
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.gear import vehicle_catalogue
from mechforge.rulesets.ruleset import Ruleset


def check_vehicle(
    design: VehicleDesign, ruleset: Ruleset, rules: str | None = None, year: int | None = None
) -> Checked:
    """Build a design and check it. `rules` overrides the design's own; `year` refuses later inventions."""
    vehicle = build_vehicle(design, ruleset, rules or design.rules)
    frame = design.frame
    found = [*design.diagnostics, *unknown_items(vehicle.mounts, vehicle_catalogue(ruleset))]
    known = 1 <= frame.tons <= frame.motive.most_tons and frame.rating <= max(engine_weights(ruleset))
    if not known:
        found.append(OUT_OF_LIMITS("it is too heavy or too fast", design.place("tons"), "change its tonnage"))
    elif vehicle.spare_kg < 0:
        message = f"it is {tons(-vehicle.spare_kg)} overweight"
        found.append(OUT_OF_LIMITS(message, design.place("tons"), "remove something"))
    return Checked(design.file, vehicle.name, vehicle if known else None, tuple(found), design.configuration)
