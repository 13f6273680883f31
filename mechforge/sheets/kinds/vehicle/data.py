"""A vehicle's figures as plain values. This is the data of `vehicle.xml`; see `docs/templates.md`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mechforge.core.text import counted
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.quirks import vehicle_quirks
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of, illegal_note
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.data import AmmunitionData, WeaponData
from mechforge.sheets.record.inventory import Line, Tally
from mechforge.sheets.text_metrics import dotted, spoken
from mechforge.units.built import tech_label
from mechforge.units.force import Pilot, Unit
from mechforge.units.tracks import is_destroyed

_DEAD = 6
"""The hits that a roster gives a dead crew."""


@dataclass(frozen=True, slots=True)
class VehicleData:
    """One vehicle's figures and words. The defaults are those of a blank sheet."""

    motive: str
    armor: Mapping[str, int]
    structure: Mapping[str, int]
    turrets: int
    superheavy: bool = False
    blank: bool = True
    title: str = ""
    chassis: str = ""
    model: str = ""
    badges: Sequence[str] = ()
    facts: str = ""
    force: str = ""
    formation: str = ""
    crew: str = ""
    crew_size: int | None = None
    gunnery: int | None = None
    driving: int | None = None
    abilities: str = ""
    bv: int | None = None
    base_bv: int | None = None
    cost: int | None = None
    tons: int | None = None
    kind: str = ""
    tech_base: str = ""
    engine: str = ""
    year: int | None = None
    role: str = ""
    cruise_mp: int | None = None
    flank_mp: int | None = None
    boosted_flank_mp: int | None = None
    jump_mp: int | None = None
    armor_type: str = ""
    total_armor: int | None = None
    weapons: Sequence[WeaponData] = ()
    ammunition: Sequence[AmmunitionData] = ()
    notes: Sequence[str] = ()


def by_key(points: Mapping[Location, int]) -> dict[str, int]:
    return {location.key: count for location, count in points.items()}


def vehicle_data(
    entry: UnitInForce, vehicle: Vehicle, lines: Sequence[Line], bins: Sequence[Tally], job: Job
) -> VehicleData:
    """What a template may print of this unit."""
    unit = entry.unit
    frame = vehicle.frame
    identity = vehicle.identity
    has_crew = unit.pilot != Pilot()
    twin = entry.title.removeprefix(unit.name).strip()
    engine = f"{frame.rating} {frame.engine.name}" if frame.engine else "No engine"
    return VehicleData(
        motive=frame.motive.id,
        armor=by_key(vehicle.armor),
        structure=by_key(vehicle.structure),
        turrets=frame.turrets,
        superheavy=frame.superheavy,
        blank=False,
        title=entry.title,
        chassis=identity.full_chassis,
        model=f"{identity.model} {twin}".strip(),
        badges=badges_of(unit),
        facts=dotted(
            f"{vehicle.tons}-ton {vehicle.kind_name}",
            tech_label(vehicle),
            engine,
            vehicle.level.label.capitalize(),
            identity.year,
            identity.role,
            f"{entry.cost:,} C-bills" if entry.cost else "",
        ),
        force=job.force,
        formation=entry.path[-1] if entry.path else "",
        crew=unit.pilot.name,
        crew_size=vehicle.crew,
        gunnery=unit.pilot.gunnery if has_crew else None,
        driving=unit.pilot.piloting if has_crew else None,
        abilities=spoken(unit.pilot.abilities),
        bv=entry.bv,
        base_bv=entry.base_bv,
        cost=entry.cost or None,
        tons=vehicle.tons,
        kind=vehicle.kind_name,
        tech_base=tech_label(vehicle),
        engine=engine,
        year=identity.year,
        role=identity.role,
        cruise_mp=vehicle.cruise_mp,
        flank_mp=vehicle.flank_mp,
        boosted_flank_mp=vehicle.boosted_flank_mp,
        jump_mp=vehicle.jump_mp,
        armor_type="Patchwork" if frame.patchwork else frame.armor_type.name,
        total_armor=vehicle.total_armor,
        weapons=[
            WeaponData(line.count or None, line.name, line.where, line.heat, line.damage, line.ranges)
            for line in lines
            if line.has_figures
        ],
        ammunition=[AmmunitionData(bin.name, bin.where, bin.full, bin.left) for bin in bins],
        notes=_notes(unit, vehicle, job),
    )


def _notes(unit: Unit, vehicle: Vehicle, job: Job) -> list[str]:
    """The paragraphs under the weapon list."""
    notes = []
    if unit.damage and is_destroyed(vehicle.tracks, unit.damage.marked):
        notes.append("Destroyed: a location has no structure left.")
    if hits := unit.pilot.hits:
        notes.append("The crew is dead." if hits >= _DEAD else f"The crew has taken {counted(hits, 'hit')}.")
    if vehicle.frame.patchwork:
        places: dict[str, list[str]] = {}
        for location, armor in vehicle.frame.patchwork.items():
            places.setdefault(armor.name, []).append(location)
        kinds = (f"{name} {', '.join(locations)}" for name, locations in places.items())
        notes.append(f"Patchwork armor: {'; '.join(kinds)}")
    if unit.pilot.abilities:
        notes.append(f"Crew's abilities: {spoken(unit.pilot.abilities)}")
    if job.options.quirks and (quirks := vehicle_quirks(vehicle, job.ruleset).labels()):
        notes.append(f"Quirks: {', '.join(quirks)}")
    if unit.network:
        notes.append(f"C3 network: {unit.network}")
    if any(mount.item.basis != "published" for mount in vehicle.mounts):
        notes.append("† House or estimated figures.")
    if not unit.legal:
        notes.append(illegal_note(unit))
    return notes
