"""The record of the kind `protomech`."""

from mechforge.kinds.protomech.battle_value import battle_value
from mechforge.kinds.protomech.card import point_value, to_card
from mechforge.kinds.protomech.design import POINT, ProtoMech
from mechforge.kinds.protomech.element import point_element, to_element
from mechforge.kinds.protomech.reader import KEYS, read
from mechforge.kinds.record import Details, Grouping, Skills, UnitKind
from mechforge.rulesets.ruleset import Ruleset

# A ProtoMech never makes a piloting roll, so its Battle Value is rated as at the usual Piloting skill.
_USUAL_PILOTING = 5


def describe(proto: ProtoMech) -> str:
    return f"{proto.tons}-ton {'ultraheavy ' if proto.ultraheavy else ''}{proto.body} ProtoMech"


def _details(proto: ProtoMech, _ruleset: Ruleset) -> Details:
    run = str(proto.run_mp)
    if proto.boosted_run_mp != proto.run_mp:
        run += f" ({proto.boosted_run_mp})"
    movement = f"{proto.walk_mp}/{run}/{proto.jump_mp}"
    if proto.underwater_mp:
        movement += f", underwater {proto.underwater_mp}"
    armor = {
        location.capitalize(): [f"{points} ({proto.structure[location]})"]
        for location, points in proto.armor.items()
    }
    armor["Total"] = [f"{proto.total_armor} ({proto.total_structure})"]
    row = {
        "armor": {location.replace(" ", "_"): points for location, points in proto.armor.items()},
        "structure": {location.replace(" ", "_"): points for location, points in proto.structure.items()},
    }
    return Details(facts={"Walk/run/jump": [movement]}, sections={"armor (structure)": armor}, row=row)


KIND = UnitKind[ProtoMech](
    name=ProtoMech.kind,
    arm="protomech",
    describe=describe,
    tables=ProtoMech.tables,
    read=read,
    keys=KEYS,
    battle_value=battle_value,
    skills=Skills(second="", rated=lambda _proto, _piloting: _USUAL_PILOTING),
    card=to_card,
    point_value=point_value,
    element=to_element,
    grouping=Grouping(POINT, point_element),
    details=_details,
)
