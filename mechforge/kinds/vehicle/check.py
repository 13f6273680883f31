"""Checking a vehicle's design: build it, run every construction rule, and report all the faults."""

from mechforge.construction.check import Checked
from mechforge.construction.draft import findings
from mechforge.construction.sizes import engine_weights
from mechforge.kinds.vehicle.build import build_vehicle
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.gear import vehicle_catalogue
from mechforge.kinds.vehicle.rules import RULES
from mechforge.rulesets.ruleset import Ruleset


def check_vehicle(
    design: VehicleDesign, ruleset: Ruleset, rules: str | None = None, year: int | None = None
) -> Checked:
    """Check a design against every construction rule. Errors come first, each kind in the order of its lines.

    `rules` is a rules level, and overrides the design's own. `year` refuses later inventions.
    """
    rules = rules or design.rules
    vehicle = build_vehicle(design, ruleset, rules)
    frame = design.frame
    engine_exists = frame.engine is None or frame.rating in engine_weights(ruleset)
    draft = VehicleDraft(
        design=design,
        frame=frame,
        vehicle=vehicle,
        ruleset=ruleset,
        catalogue=vehicle_catalogue(ruleset),
        rules=rules,
        year=year,
        chassis_known=frame.legal_tonnage and engine_exists and not design.guessed,
        items_known=not vehicle.has("unknown"),
    )
    return Checked(
        source=design.file,
        name=vehicle.name,
        design=vehicle if draft.chassis_known else None,
        diagnostics=findings(draft, RULES, design.diagnostics),
        configuration=design.configuration,
    )
