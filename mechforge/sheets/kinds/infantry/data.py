"""One platoon's figures as plain values. This is the data of `infantry.xml`; see `docs/templates.md`."""

from collections.abc import Iterator
from dataclasses import dataclass

from mechforge.core.rounding import figure
from mechforge.core.text import counted
from mechforge.kinds.infantry.checks import MOST_TROOPERS, unused_implants
from mechforge.kinds.infantry.design import (
    DERMAL_ARMOR,
    MOST_PRIMARY_DAMAGE,
    TROOPERS,
    TSM_IMPLANT,
    UNTRAINED,
    Platoon,
)
from mechforge.kinds.infantry.parts import KIT, Beast
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import sentence
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.strips import chassis_and_model, unit_notes
from mechforge.sheets.text_metrics import dotted
from mechforge.units.force import Pilot

_IMPLANT_WORDS = {DERMAL_ARMOR: "dermal armor", TSM_IMPLANT: "triple-strength myomer"}
_ARMOR_WORDS = {
    "encumbering": "encumbering",
    "space-suit": "sealed against vacuum",
    "dest": "DEST suit",
    "sneak-camo": "camo sneak suit",
    "sneak-ir": "infrared sneak suit",
    "sneak-ecm": "ECM sneak suit",
}


@dataclass(frozen=True, slots=True)
class PlatoonData:
    title: str
    chassis: str
    model: str
    badges: tuple[str, ...]
    facts: str
    leader: str
    gunnery: int | None
    anti_mech: int | None
    attacks_mechs: bool
    bv: int
    base_bv: int
    tons: float
    motion: str
    ground_mp: int
    mode: str
    mode_mp: int
    troopers: int
    troopers_left: int
    damage: tuple[int, ...]
    range_modifiers: tuple[int, ...]
    armor: str
    divisor: str
    field_guns: int
    notes: tuple[str, ...]


def platoon_data(entry: UnitInForce, platoon: Platoon, job: Job) -> PlatoonData:
    unit = entry.unit
    identity = platoon.identity
    chassis, model = chassis_and_model(entry.title, platoon)
    # A platoon with no anti-'Mech gear has its skill from that, whether or not a roster gives a crew.
    has_crew = unit.pilot not in (Pilot(), Pilot(piloting=UNTRAINED))
    anti_mech = unit.pilot.piloting if has_crew else None
    if not platoon.anti_mech_gear:
        anti_mech = UNTRAINED
    lost = unit.damage.marked.get(TROOPERS, 0) if unit.damage else 0
    strengths = range(1, min(platoon.troopers, MOST_TROOPERS) + 1)
    return PlatoonData(
        title=entry.title,
        chassis=chassis,
        model=model,
        badges=tuple(badges_of(unit)),
        facts=dotted(
            "" if unit.name == platoon.name else platoon.name,
            *entry.path[-1:],
            platoon.motive.name[:1].upper() + platoon.motive.name[1:],
            f"{counted(platoon.squads, 'squad')} of {platoon.squad_size}",
            f"{figure(platoon.tons)} t",
            identity.year,
            identity.role,
        ),
        leader=unit.pilot.name,
        gunnery=unit.pilot.gunnery if has_crew else None,
        anti_mech=anti_mech if platoon.attacks_mechs else None,
        attacks_mechs=platoon.attacks_mechs,
        bv=entry.bv,
        base_bv=entry.base_bv,
        tons=platoon.tons,
        motion=platoon.motive.name,
        ground_mp=platoon.ground_mp,
        mode=platoon.motive.mode,
        mode_mp=platoon.mode_mp,
        troopers=platoon.troopers,
        troopers_left=platoon.troopers - lost,
        damage=tuple(platoon.damage_of(troopers) for troopers in strengths),
        range_modifiers=range_modifiers(platoon, job.ruleset),
        armor=platoon.armor.name,
        divisor=figure(platoon.divisor),
        field_guns=len(platoon.field_guns),
        notes=(*_rule_notes(platoon), *_gear_notes(platoon), *map(sentence, unit_notes(unit, platoon, job))),
    )


def range_modifiers(platoon: Platoon, ruleset: Ruleset) -> tuple[int, ...]:
    """Its to-hit modifier at each range from 0 hexes up, with its weapons' effects in its own hex."""
    row = ruleset.table("infantry_ranges").nearest(platoon.ranging_weapon.range_class)
    own_hex, *further = [int(modifier) for modifier in row.numbers("modifiers")] or [0]
    weapons = platoon.trooper_weapons
    if any(weapon.has("melee") for weapon in weapons):
        own_hex += 1
    if any(weapon.has("encumbering") or weapon.crew > 1 for weapon in weapons):
        own_hex += 1
    if platoon.ranging_weapon.has("burst"):
        own_hex -= 1
    return (own_hex, *further)


def _rule_notes(platoon: Platoon) -> Iterator[str]:
    """The rules that apply to this platoon and not to every one."""
    weapon = platoon.ranging_weapon
    if platoon.best_mp == 0:
        yield "It may move one hex or fire in a turn, but not both."
    if weapon.has("burst") or platoon.primary.damage > MOST_PRIMARY_DAMAGE:
        yield "Heavy burst: add 1D6 to damage against conventional infantry."
    if weapon.has("non-penetrating"):
        yield "Its weapons harm only conventional infantry."
    if weapon.has("flame"):
        yield "It may do its damage as heat."
    if weapon.has("inferno"):
        yield "It fires inferno rounds."
    if any(each.has("anti-air") for each in platoon.trooper_weapons):
        yield "It may fire at aircraft."
    if platoon.beast:
        yield _beast_note(platoon.beast)


def _beast_note(beast: Beast) -> str:
    if not (beast.burst_dice or beast.damage):
        return f"Mount: {beast.name}."
    extra = f"+{beast.burst_dice}D6 damage to infantry and +{beast.damage} to other units"
    return f"Mount: {beast.name}. In its own hex it does {extra}."


def armor_words(platoon: Platoon) -> str:
    """The traits of its armor, as in `encumbering, sealed against vacuum`."""
    return ", ".join(words for trait, words in _ARMOR_WORDS.items() if trait in platoon.armor.traits)


def _gear_notes(platoon: Platoon) -> Iterator[str]:
    others = platoon.mounts[len(platoon.trooper_weapons) :]
    gear = dict.fromkeys(
        fitting.item.name
        for fitting in others
        if not (fitting.item.category == KIT or fitting.item.is_weapon or fitting.item.is_ammunition)
    )
    if platoon.anti_mech_gear:
        gear["Anti-'Mech Gear"] = None
    lists = {
        "Training": ", ".join(platoon.specializations),
        "Gear": ", ".join(gear),
        "Implants": ", ".join(words for name, words in _IMPLANT_WORDS.items() if name in platoon.implants),
        "Implants that no figure counts": ", ".join(unused_implants(platoon)),
    }
    for title, words in lists.items():
        if words:
            yield f"{title}: {words}."
