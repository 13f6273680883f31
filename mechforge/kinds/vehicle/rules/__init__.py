"""The construction rules of combat vehicles, in one module for each family.

A rule that is a count or a ban is a row of the `limits` table. For any other, write a function marked with
`@rule` in one of these modules. A fault that a 'Mech can have too goes by the same code.
"""

from mechforge.construction.draft import Rule, rules_in
from mechforge.construction.rules import any_unit, editions
from mechforge.kinds.vehicle.draft import VehicleDraft
from mechforge.kinds.vehicle.rules import armor, chassis, items, places

_SHARED_WITH_MECHS = (
    any_unit.items_are_known,
    any_unit.weapons_have_ammunition,
    any_unit.addons_serve_weapons,
    any_unit.fire_control_serves_every_launcher,
    editions.equipment_is_within_the_level,
    editions.equipment_exists_in_the_year,
    editions.equipment_survives_in_the_year,
    editions.equipment_suits_the_designs_year,
    editions.figures_are_confirmed,
)

RULES: tuple[Rule[VehicleDraft], ...] = (*rules_in((chassis, armor, places, items)), *_SHARED_WITH_MECHS)
