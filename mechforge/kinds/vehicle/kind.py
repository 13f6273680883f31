"""The record of the kind `vehicle`."""

from mechforge.construction.check import Checked
from mechforge.formats.unit_file import UnitFile
from mechforge.kinds.record import Reading, Room, Skills, UnitKind
from mechforge.kinds.vehicle.battle_value import battle_value
from mechforge.kinds.vehicle.battle_value_1 import battle_value_1
from mechforge.kinds.vehicle.blk import read_design
from mechforge.kinds.vehicle.card import to_card, vehicle_point_value
from mechforge.kinds.vehicle.check import check_vehicle
from mechforge.kinds.vehicle.cost import cost
from mechforge.kinds.vehicle.element import to_element
from mechforge.kinds.vehicle.features import vehicle_parts
from mechforge.kinds.vehicle.vehicle import Vehicle


def _read(unit: UnitFile, reading: Reading) -> Checked:
    return check_vehicle(read_design(unit, reading.ruleset), reading.ruleset, reading.rules, reading.year)


KIND = UnitKind[Vehicle](
    name=Vehicle.kind,
    arm="vehicle",
    describe=lambda vehicle: f"{vehicle.tons}-ton {vehicle.kind_name}",
    tables=Vehicle.tables,
    read=_read,
    battle_value=battle_value,
    skills=Skills(crew="Crew", second="Driving"),
    battle_value_1=battle_value_1,
    cost=cost,
    room=lambda vehicle: Room(vehicle.spare_kg, vehicle.free_slots),
    parts=vehicle_parts,
    card=to_card,
    point_value=vehicle_point_value,
    element=to_element,
)
