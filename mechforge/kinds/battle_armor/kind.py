"""The record of the kind `battle-armor`."""

from mechforge.convert.alpha_strike.infantry_points import infantry_point_value
from mechforge.core.text import counted
from mechforge.kinds.battle_armor.battle_value import battle_value
from mechforge.kinds.battle_armor.card import to_card
from mechforge.kinds.battle_armor.design import Squad
from mechforge.kinds.battle_armor.element import to_element
from mechforge.kinds.battle_armor.reader import KEYS, read_squad
from mechforge.kinds.record import Details, Skills, UnitKind
from mechforge.rulesets.ruleset import Ruleset

_USUAL_SKILL = 5


def _describe(squad: Squad) -> str:
    return f"{squad.suit_name}, {counted(squad.troopers, 'trooper')}"


def _rated_skill(squad: Squad, skill: int) -> int:
    """A squad that cannot attack 'Mechs neither pays nor saves for its Anti-'Mech skill."""
    return skill if squad.attacks_mechs else _USUAL_SKILL


def _details(squad: Squad, _ruleset: Ruleset) -> Details:
    armor = squad.armor_type
    hand_weapons = [weapon.name for weapon in squad.hand_weapons]
    facts = {
        "Figures": ["equipment and weapons are listed for one suit"],
        "Movement": [", ".join(f"{mode} {mp}" for mode, mp in squad.speeds.items())],
        "Armor": [
            f"{counted(squad.armor, 'point')} of {armor.name} armor on each suit",
            *filter(None, [armor.effect]),
        ],
        "Anti-'Mech": ["yes" if squad.attacks_mechs else "no"],
        "Rides on": [squad.rides_on or "nothing; it needs an infantry bay"],
    }
    if hand_weapons:
        facts["Hand weapons"] = [*dict.fromkeys(hand_weapons), "No value counts them."]
    row = {
        "troopers": squad.troopers,
        "suit_class": squad.class_name,
        "ground_mp": squad.ground_mp,
        "jump_mp": squad.jump_mp,
        "underwater_mp": squad.underwater_mp,
        "suit_armor": squad.armor,
        "armor_type": armor.name,
        "anti_mech": squad.attacks_mechs,
        "mechanized": squad.mechanized,
        "hand_weapons": hand_weapons,
    }
    return Details(facts=facts, row=row)


KIND = UnitKind[Squad](
    name=Squad.kind,
    arm="battle armor",
    describe=_describe,
    tables=Squad.tables,
    read=read_squad,
    keys=KEYS,
    battle_value=battle_value,
    skills=Skills(crew="Squad leader", second="Anti-'Mech", rated=_rated_skill),
    card=to_card,
    troopers=lambda design: design.troopers,
    point_value=infantry_point_value,
    element=to_element,
    details=_details,
)
