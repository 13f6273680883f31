"""The record of the kind `infantry`."""

from mechforge.convert.alpha_strike.infantry_points import infantry_point_value
from mechforge.core.rounding import figure, tons
from mechforge.core.text import counted
from mechforge.kinds.infantry.battle_value import battle_value, rated_skill, usual_skill
from mechforge.kinds.infantry.card import to_card
from mechforge.kinds.infantry.design import Platoon
from mechforge.kinds.infantry.element import to_element
from mechforge.kinds.infantry.reader import KEYS, read
from mechforge.kinds.record import Details, Skills, UnitKind
from mechforge.rulesets.ruleset import Ruleset


def describe(platoon: Platoon) -> str:
    return f"{platoon.troopers}-trooper {platoon.motive.name} infantry platoon"


def _details(platoon: Platoon, _ruleset: Ruleset) -> Details:
    movement = f"ground {platoon.ground_mp}"
    if platoon.motive.mode:
        movement += f", {platoon.motive.mode} {platoon.mode_mp}"
    facts = {
        "Troopers": [f"{counted(platoon.squads, 'squad')} of {platoon.squad_size}"],
        "Movement": [movement],
        "Weight": [tons(platoon.mass_kg)],
        "Armor": [f"{platoon.armor.name}; damage is divided by {figure(platoon.divisor)}"],
    }
    if platoon.beast:
        facts["Beast"] = [platoon.beast.name]
    if platoon.specializations:
        facts["Training"] = list(platoon.specializations)
    weapons = {
        label: [
            f"{weapon.per_squad * platoon.squads} x {weapon.item.name}, {figure(weapon.damage)} damage each"
        ]
        for label, weapon in zip(("Primary", "Secondary"), platoon.trooper_weapons, strict=False)
    }
    damage = platoon.damage_of(platoon.troopers)
    reach = platoon.ranging_weapon.reach_hexes
    weapons["Damage"] = [f"{damage} at full strength, at {figure(platoon.damage_per_trooper)} a trooper"]
    weapons["Range"] = [f"{reach} hexes" if reach else "its own hex"]
    row = {
        "troopers": platoon.troopers,
        "squads": platoon.squads,
        "ground_mp": platoon.ground_mp,
        "second_mode": platoon.motive.mode,
        "second_mode_mp": platoon.mode_mp,
        "damage_divisor": float(platoon.divisor),
        "damage_per_trooper": round(float(platoon.damage_per_trooper), 3),
        "range_hexes": reach,
    }
    return Details(facts, {"troopers' weapons": weapons}, row, weapon_tables=bool(platoon.field_guns))


KIND = UnitKind[Platoon](
    name=Platoon.kind,
    arm="infantry",
    describe=describe,
    tables=Platoon.tables,
    read=read,
    keys=KEYS,
    battle_value=battle_value,
    skills=Skills(crew="Leader", second="Anti-'Mech", usual=usual_skill, rated=rated_skill),
    card=to_card,
    troopers=lambda design: design.troopers,
    point_value=infantry_point_value,
    element=to_element,
    details=_details,
)
