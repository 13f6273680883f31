"""A record sheet's figures as plain values. This is the data of `record.xml`; see `docs/templates.md`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mechforge.core.location import Location
from mechforge.sheets.options import Job
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.readout import Readout, kind_of
from mechforge.sheets.text_metrics import spoken
from mechforge.units.movement import movement_of


@dataclass(frozen=True, slots=True)
class WeaponData:
    """One row of the weapon list that has figures: a weapon, another of its modes, or a physical weapon."""

    count: int | None
    name: str
    location: str
    heat: str
    damage: str
    ranges: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AmmunitionData:
    """One bin of ammunition."""

    name: str
    location: str
    shots: int
    shots_left: int


@dataclass(frozen=True, slots=True)
class RecordData:
    """One 'Mech's figures and words. The defaults are those of a blank sheet."""

    body: str
    armor: Mapping[str, int]
    rear_armor: Mapping[str, int]
    structure: Mapping[str, int]
    blank: bool = True
    title: str = ""
    chassis: str = ""
    model: str = ""
    badges: Sequence[str] = ()
    facts: str = ""
    force: str = ""
    formation: str = ""
    pilot: str = ""
    gunnery: int | None = None
    piloting: int | None = None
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
    walk_mp: int | None = None
    run_mp: int | None = None
    jump_mp: int | None = None
    heat_sinks: int | None = None
    dissipation: int | None = None
    weapon_heat: int | None = None
    total_armor: int | None = None
    weapons: Sequence[WeaponData] = field(default_factory=list)
    ammunition: Sequence[AmmunitionData] = field(default_factory=list)
    notes: Sequence[str] = ()


def _by_code(points: Mapping[Location, int]) -> dict[str, int]:
    return {location.code: count for location, count in points.items()}


def blank_record_data(readout: Readout) -> RecordData:
    """The data of a blank sheet, which has only the pips of a 100-ton 'Mech."""
    return RecordData(
        body=readout.body.value,
        armor=_by_code(readout.armor.points),
        rear_armor=_by_code(readout.rear.points),
        structure=_by_code(readout.structure.points),
    )


def record_data(entry: UnitInForce, readout: Readout, job: Job) -> RecordData:
    """What a template may print of this unit."""
    mech = entry.unit.mech
    assert mech is not None
    pilot = readout.pilot
    movement = movement_of(mech)
    return RecordData(
        body=readout.body.value,
        armor=_by_code(readout.armor.points),
        rear_armor=_by_code(readout.rear.points),
        structure=_by_code(readout.structure.points),
        blank=False,
        title=entry.title,
        chassis=readout.chassis,
        model=readout.model,
        badges=readout.badges,
        facts=readout.facts,
        force=job.force,
        formation=entry.path[-1] if entry.path else "",
        pilot=pilot.name if pilot else "",
        gunnery=pilot.gunnery if pilot else None,
        piloting=pilot.piloting if pilot else None,
        abilities=spoken(entry.unit.pilot.abilities),
        bv=entry.bv,
        base_bv=entry.base_bv,
        cost=entry.cost or None,
        tons=mech.tons,
        kind=kind_of(mech),
        tech_base=mech.frame.tech_label,
        engine=f"{mech.frame.rating} {mech.frame.engine.name}",
        year=mech.identity.year,
        role=mech.identity.role,
        walk_mp=movement.walk,
        run_mp=movement.run,
        jump_mp=movement.jump,
        heat_sinks=mech.frame.heat_sinks,
        dissipation=mech.dissipation,
        weapon_heat=mech.weapon_heat,
        total_armor=mech.total_armor,
        weapons=[
            WeaponData(line.count or None, line.name, line.where, line.heat, line.damage, line.ranges)
            for line in readout.lines
            if line.has_figures
        ],
        ammunition=[AmmunitionData(bin.name, bin.where, bin.full, bin.left) for bin in readout.bins],
        notes=readout.notes,
    )
