"""The record of the kind `vehicle`."""

from typing import TYPE_CHECKING

from mechforge.construction.check import Checked
from mechforge.core.diagnostic import Place
from mechforge.formats.unit_file import UnitFile
from mechforge.kinds.record import Reading, Room, Skills, UnitKind, Written
from mechforge.kinds.vehicle.battle_value import battle_value
from mechforge.kinds.vehicle.battle_value_1 import battle_value_1
from mechforge.kinds.vehicle.blk import read_design
from mechforge.kinds.vehicle.card import to_card, vehicle_point_value
from mechforge.kinds.vehicle.check import check_vehicle
from mechforge.kinds.vehicle.cost import cost
from mechforge.kinds.vehicle.element import to_element
from mechforge.kinds.vehicle.features import vehicle_parts
from mechforge.kinds.vehicle.readout import details
from mechforge.kinds.vehicle.specification import specification
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from mechforge.formats.yaml_file import YamlFile


def _read(unit: UnitFile, reading: Reading) -> Checked:
    return check_vehicle(read_design(unit, reading.ruleset), reading.ruleset, reading.rules, reading.year)


# The YAML form and the writers are imported when they run, so that a .blk file does not wait for them.
def _read_yaml(file: "YamlFile", reading: Reading) -> list[Checked]:
    from mechforge.kinds.vehicle.form.reader import check_yaml

    return check_yaml(file, reading)


def _starter(name: str, original: Vehicle | None, ruleset: Ruleset) -> str:
    from mechforge.kinds.vehicle.form.starter import starter

    return starter(name, original, ruleset)


def _as_yaml(vehicle: Vehicle, ruleset: Ruleset, _at: Place) -> Written:
    from mechforge.kinds.vehicle.form.writer import vehicle_yaml

    return Written(vehicle_yaml(vehicle, ruleset))


def _as_blk(vehicle: Vehicle, ruleset: Ruleset, at: Place) -> Written:
    from mechforge.kinds.vehicle.blk_writer import vehicle_blk

    return vehicle_blk(vehicle, ruleset, at)


KIND = UnitKind[Vehicle](
    name=Vehicle.kind,
    arm="vehicle",
    describe=lambda vehicle: f"{vehicle.tons}-ton {vehicle.kind_name}",
    tables=Vehicle.tables,
    read=_read,
    read_yaml=_read_yaml,
    starter=_starter,
    exporters={"yaml": _as_yaml, "blk": _as_blk},
    battle_value=battle_value,
    skills=Skills(crew="Crew", second="Driving"),
    battle_value_1=battle_value_1,
    cost=cost,
    room=lambda vehicle: Room(vehicle.spare_kg, vehicle.free_slots),
    parts=vehicle_parts,
    card=to_card,
    point_value=vehicle_point_value,
    element=to_element,
    details=details,
    specification=specification,
)
