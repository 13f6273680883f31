"""A fighter's figures as plain values. This is the data of `fighter.xml`; see `docs/templates.md`."""

from collections.abc import Mapping
from dataclasses import dataclass

from mechforge.core.rounding import tons
from mechforge.kinds.fighter.design import CODES, Fighter
from mechforge.kinds.fighter.kind import describe
from mechforge.sheets.kinds.fighter.inventory import gear_words
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.strips import chassis_and_model, unit_notes
from mechforge.sheets.text_metrics import dotted
from mechforge.units.built import tech_label
from mechforge.units.force import Pilot


@dataclass(frozen=True, slots=True)
class FighterData:
    title: str
    chassis: str
    model: str
    badges: tuple[str, ...]
    facts: str
    force: str
    formation: str
    pilot: str
    gunnery: int | None
    piloting: int | None
    bv: int
    base_bv: int
    tons: int
    conventional: bool
    safe_thrust: int
    max_thrust: int
    fuel: int
    heat_sinks: int
    dissipation: int
    structural_integrity: int
    total_armor: int
    armor: Mapping[str, int]
    threshold: Mapping[str, int]
    notes: tuple[str, ...]


def fighter_data(entry: UnitInForce, fighter: Fighter, job: Job) -> FighterData:
    """What a template may print of this unit."""
    unit = entry.unit
    identity = fighter.identity
    chassis, model = chassis_and_model(entry.title, fighter)
    marked = unit.damage.marked if unit.damage else {}
    has_pilot = unit.pilot != Pilot()
    return FighterData(
        title=entry.title,
        chassis=chassis,
        model=model,
        badges=tuple(badges_of(unit)),
        facts=dotted(
            "" if unit.name == fighter.name else fighter.name,
            describe(fighter),
            tech_label(fighter),
            f"{fighter.engine_name} engine",
            fighter.level.label.capitalize(),
            identity.year,
            identity.role,
        ),
        force=job.force,
        formation=entry.path[-1] if entry.path else "",
        pilot=unit.pilot.name,
        gunnery=unit.pilot.gunnery if has_pilot else None,
        piloting=unit.pilot.piloting if has_pilot else None,
        bv=entry.bv,
        base_bv=entry.base_bv,
        tons=fighter.tons,
        conventional=fighter.conventional,
        safe_thrust=fighter.safe_thrust,
        max_thrust=fighter.max_thrust,
        fuel=fighter.fuel,
        heat_sinks=fighter.heat_sinks,
        dissipation=fighter.dissipation,
        structural_integrity=fighter.structural_integrity,
        total_armor=fighter.total_armor,
        armor={CODES[facing]: points for facing, points in fighter.armor.items()},
        threshold={CODES[facing]: fighter.threshold(facing) for facing in fighter.armor},
        notes=(*_equipment_notes(fighter, marked, job), *unit_notes(unit, fighter, job)),
    )


def _equipment_notes(fighter: Fighter, marked: Mapping[str, int], job: Job) -> list[str]:
    carried = [gear_words(fighter, marked, job.ruleset)]
    if fighter.cockpit != "standard":
        carried.append(f"{fighter.cockpit} cockpit")
    if fighter.vstol:
        carried.append("VSTOL")
    if fighter.troop_space_kg:
        carried.append(f"{tons(fighter.troop_space_kg)} of troop space")
    if fighter.cargo_kg:
        carried.append(f"{tons(fighter.cargo_kg)} of cargo space")
    notes = [f"Equipment: {', '.join(filter(None, carried))}"] if any(carried) else []
    if fighter.has("modular-armor"):
        notes.append("Once all modular armor is gone, it has the Thrust in brackets.")
    if fighter.armor_name == "patchwork":
        patches = (f"{kind.name} {CODES[facing]}" for facing, kind in fighter.armor_types.items())
        notes.append(f"Patchwork armor: {', '.join(patches).replace('Fibrous', 'Aluminum')}")
    if any(fitting.item.basis != "published" for fitting in fighter.mounts):
        notes.append("† House or estimated figures.")
    return notes
