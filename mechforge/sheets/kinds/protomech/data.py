"""One ProtoMech's figures as plain values. This is the data of `protomech.xml`; see `docs/templates.md`."""

from collections.abc import Mapping
from dataclasses import dataclass

from mechforge.kinds.protomech.design import CODES, ProtoMech
from mechforge.kinds.protomech.kind import describe
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.strips import chassis_and_model, unit_notes
from mechforge.sheets.text_metrics import dotted
from mechforge.units.force import Pilot


@dataclass(frozen=True, slots=True)
class ProtoMechData:
    number: int
    title: str
    chassis: str
    model: str
    badges: tuple[str, ...]
    facts: str
    pilot: str
    gunnery: int | None
    bv: int
    base_bv: int
    tons: int
    body: str
    walk_mp: int
    run_mp: int
    boosted_run_mp: int
    jump_mp: int
    underwater_mp: int
    armor: Mapping[str, int]
    structure: Mapping[str, int]
    notes: tuple[str, ...]


def protomech_data(entry: UnitInForce, proto: ProtoMech, number: int, job: Job) -> ProtoMechData:
    """What the sheet says of the ProtoMech that is `number` in its Point."""
    unit = entry.unit
    identity = proto.identity
    chassis, model = chassis_and_model(entry.title, proto)
    return ProtoMechData(
        number=number,
        title=entry.title,
        chassis=chassis,
        model=model,
        badges=tuple(badges_of(unit)),
        facts=dotted(
            "" if unit.name == proto.name else proto.name,
            describe(proto).removesuffix(" ProtoMech"),
            identity.year,
            identity.role,
        ),
        pilot=unit.pilot.name,
        gunnery=None if unit.pilot == Pilot() else unit.pilot.gunnery,
        bv=entry.bv,
        base_bv=entry.base_bv,
        tons=proto.tons,
        body=proto.body,
        walk_mp=proto.walk_mp,
        run_mp=proto.run_mp,
        boosted_run_mp=proto.boosted_run_mp,
        jump_mp=proto.jump_mp,
        underwater_mp=proto.underwater_mp,
        armor={CODES[location]: points for location, points in proto.armor.items()},
        structure={CODES[location]: points for location, points in proto.structure.items()},
        notes=tuple(unit_notes(unit, proto, job)),
    )
