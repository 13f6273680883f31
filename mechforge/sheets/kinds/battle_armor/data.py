"""One squad's figures as plain values. This is the data of `battle-armor.xml`; see `docs/templates.md`."""

from dataclasses import dataclass

from mechforge.kinds.battle_armor.design import Squad
from mechforge.sheets.kinds.battle_armor.inventory import gear_notes
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.strips import chassis_and_model, unit_notes
from mechforge.sheets.text_metrics import dotted
from mechforge.units.built import tech_word
from mechforge.units.force import Pilot


@dataclass(frozen=True, slots=True)
class SquadData:
    number: int
    title: str
    chassis: str
    model: str
    badges: tuple[str, ...]
    facts: str
    formation: str
    leader: str
    gunnery: int | None
    anti_mech: int | None
    bv: int
    base_bv: int
    troopers: int
    suit_class: str
    quad: bool
    ground_mp: int
    jump_mp: int
    vtol_mp: int
    underwater_mp: int
    armor: int
    armor_type: str
    armor_effect: str
    attacks_mechs: bool
    rides_on: str
    notes: tuple[str, ...]


def squad_data(entry: UnitInForce, squad: Squad, number: int, job: Job) -> SquadData:
    """What the sheet says of the squad that is `number` on its page."""
    unit = entry.unit
    chassis, model = chassis_and_model(entry.title, squad)
    skills_are_given = unit.pilot != Pilot()
    return SquadData(
        number=number,
        title=entry.title,
        chassis=chassis,
        model=model,
        badges=tuple(badges_of(unit)),
        facts=dotted(
            "" if unit.name == squad.name else squad.name,
            squad.suit_name[:1].upper() + squad.suit_name[1:],
            tech_word(squad),
            squad.identity.year,
            squad.identity.role,
        ),
        formation=entry.path[-1] if entry.path else "",
        leader=unit.pilot.name,
        gunnery=unit.pilot.gunnery if skills_are_given else None,
        anti_mech=unit.pilot.piloting if skills_are_given else None,
        bv=entry.bv,
        base_bv=entry.base_bv,
        troopers=squad.troopers,
        suit_class=squad.class_name,
        quad=squad.quad,
        ground_mp=squad.ground_mp,
        jump_mp=0 if squad.flies else squad.jump_mp,
        vtol_mp=squad.jump_mp if squad.flies else 0,
        underwater_mp=squad.underwater_mp,
        armor=squad.armor,
        armor_type=squad.armor_type.name,
        armor_effect=squad.armor_type.effect,
        attacks_mechs=squad.attacks_mechs,
        rides_on=squad.rides_on,
        notes=(*gear_notes(squad, job.ruleset), *unit_notes(unit, squad, job)),
    )
