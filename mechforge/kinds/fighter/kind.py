"""The record of the kind `fighter`."""

from mechforge.core.rounding import tons
from mechforge.kinds.fighter.battle_value import battle_value
from mechforge.kinds.fighter.card import to_card
from mechforge.kinds.fighter.design import Fighter
from mechforge.kinds.fighter.element import to_element
from mechforge.kinds.fighter.points import point_value
from mechforge.kinds.fighter.reader import KEYS, read
from mechforge.kinds.record import Details, Skills, UnitKind
from mechforge.rulesets.ruleset import Ruleset


def describe(fighter: Fighter) -> str:
    return f"{fighter.tons}-ton {fighter.type_name}"


def _details(fighter: Fighter, _ruleset: Ruleset) -> Details:
    facts = {
        "Safe/Max Thrust": [f"{fighter.safe_thrust}/{fighter.max_thrust}"],
        "Engine": [fighter.engine_name],
        "Cockpit": [fighter.cockpit],
        "Fuel": [f"{fighter.fuel:,} points"],
        "Heat sinks": [f"{fighter.heat_sinks} {'double' if fighter.double_sinks else 'single'}"],
        "Integrity": [str(fighter.structural_integrity)],
        "Armor": [fighter.armor_name],
    }
    if fighter.troop_space_kg:
        facts["Troop space"] = [tons(fighter.troop_space_kg)]
    if fighter.cargo_kg:
        facts["Cargo"] = [tons(fighter.cargo_kg)]
    armor = {
        facing.capitalize(): [f"{points} ({fighter.threshold(facing)})"]
        for facing, points in fighter.armor.items()
    }
    armor["Total"] = [str(fighter.total_armor)]
    row = {
        "safe_thrust": fighter.safe_thrust,
        "max_thrust": fighter.max_thrust,
        "fuel": fighter.fuel,
        "structural_integrity": fighter.structural_integrity,
        "armor": {facing.replace(" ", "_"): points for facing, points in fighter.armor.items()},
    }
    return Details(facts=facts, sections={"armor (threshold)": armor}, row=row)


KIND = UnitKind[Fighter](
    name=Fighter.kind,
    arm="fighter",
    describe=describe,
    tables=Fighter.tables,
    read=read,
    keys=KEYS,
    battle_value=battle_value,
    skills=Skills(crew="Pilot"),
    card=to_card,
    point_value=point_value,
    element=to_element,
    details=_details,
)
