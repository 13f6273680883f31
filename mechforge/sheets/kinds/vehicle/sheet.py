"""A vehicle's record sheet. `templates/sheets/vehicle.xml` says where its blocks go."""

from collections.abc import Sequence
from functools import partial

from mechforge.core.rounding import divide_up
from mechforge.kinds.vehicle.frame import Location, hull_locations
from mechforge.kinds.vehicle.motives import motives_of
from mechforge.kinds.vehicle.vehicle import MOST_ROTOR_ARMOR, Vehicle
from mechforge.sheets.flow import Frames, pages_of
from mechforge.sheets.kinds.vehicle.blocks import VEHICLE_LAYOUT, VehicleSubject
from mechforge.sheets.kinds.vehicle.chassis import Chassis
from mechforge.sheets.kinds.vehicle.data import VehicleData, by_key, vehicle_data
from mechforge.sheets.kinds.vehicle.inventory import Inventory
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import sheet
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.inventory import racks_of
from mechforge.sheets.text_metrics import dotted

_BLANK_ARMOR = 70
_BLANK_VTOL_ARMOR = 30


def share_pages(entries: Sequence[UnitInForce], _job: Job) -> list[Sequence[UnitInForce]]:
    return [[entry] for entry in entries]


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    """One page, and more only if the lists do not fit it at their tightest."""
    (entry,) = entries
    unit = entry.unit
    vehicle = unit.design
    assert isinstance(vehicle, Vehicle)
    marked = unit.damage.marked if unit.damage else {}
    inventory = Inventory(vehicle, marked, job.ruleset)
    lines = inventory.lines()
    bins = inventory.bins()
    subject = VehicleSubject(
        data=vehicle_data(entry, vehicle, lines, bins, job),
        chassis=chassis_of(vehicle),
        job=job,
        marked=marked,
        lines=lines,
        bins=bins,
        modular_armor=inventory.modular_armor(),
        racks=racks_of(vehicle),
    )
    pages = _draw(subject, dotted(job.force, *entry.path))
    pages[0].subjects.append(unit)
    return pages


def draw_blank(motive_id: str, job: Job) -> list[Page]:
    """A sheet with a turret, and the pips of a heavy vehicle. The player blocks out those not needed."""
    motive = motives_of(job.ruleset)[motive_id]
    tons = min(100, motive.usual_tons)
    locations = (*hull_locations(motive, tons), Location.TURRET)
    armor = dict.fromkeys(locations, _BLANK_ARMOR)
    if Location.ROTOR in armor:
        armor = dict.fromkeys(locations, _BLANK_VTOL_ARMOR) | {Location.ROTOR: MOST_ROTOR_ARMOR}
    structure = dict.fromkeys(locations, divide_up(tons, 10))
    data = VehicleData(motive_id, by_key(armor), by_key(structure), turrets=1)
    racks: dict[int, list[str]] = {rack: [] for rack in (2, 4, 5, 6, 10, 15, 20)}
    return _draw(VehicleSubject(data, Chassis(motive, locations), job, racks=racks), "")


def chassis_of(vehicle: Vehicle) -> Chassis:
    frame = vehicle.frame
    return Chassis(frame.motive, frame.locations, frame.reactor, vehicle.has("ammunition"))


def _draw(subject: VehicleSubject, footer: str) -> list[Page]:
    page, room = sheet(subject.job, "page", footer=footer)
    page.data = subject.data
    later_pages = draw_layout(
        VEHICLE_LAYOUT,
        page,
        room,
        data=subject.data,
        subject=subject,
        options=subject.job.options,
        later_frames=partial(_later_frames, subject),
    )
    return [page, *later_pages]


def _later_frames(subject: VehicleSubject, first: int) -> Frames:
    data = subject.data
    return pages_of(subject.job, "page", data.chassis, data.model, "Continued", columns=(0, 0), first=first)
