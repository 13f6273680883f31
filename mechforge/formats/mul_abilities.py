"""MegaMek's codes for the special abilities of warriors."""

import re

from mechforge.core.text import match_key

_PLAIN_CODES = """
    allweather animal_mimic aptitude_gunnery aptitude_piloting blind_fighter blood_stalker
    clan_pilot_training cluster_hitter cluster_master cross_country dodge_maneuver eagle_eyes ei_implant
    foot_cav forward_observer golden_goose gunnery_ballistic gunnery_laser gunnery_missile hopping_jack
    hot_dog hvy_lifter iron_man jumping_jack maneuvering_ace melee_master melee_specialist multi_tasker
    oblique_artillery oblique_attacker pain_resistance sensor_geek shaky_stick small_pilot sniper
    some_like_it_hot tactical_genius tm_forest_ranger tm_frogman tm_mountaineer tm_nightwalker
    tm_swamp_beast urban_guerrilla weathered zweihander
"""
_CODES_WITH_A_CHOICE = "env_specialist human_tro range_master sandblaster specialist weapon_specialist"
"""These are followed by a space and what the warrior chose, as in `weapon_specialist Medium Laser`."""

_NAMES_IN_THE_BOOKS = {
    "Animal Mimicry": "animal_mimic",
    "Dodge": "dodge_maneuver",
    "Eagle's Eyes": "eagle_eyes",
    "Environmental Specialist": "env_specialist",
    "Foot Cavalry": "foot_cav",
    "Gunnery Specialization": "specialist",
    "Heavy Lifter": "hvy_lifter",
    "Manoeuvring Ace": "maneuvering_ace",
    "Natural Aptitude, Gunnery": "aptitude_gunnery",
    "Natural Aptitude, Piloting": "aptitude_piloting",
    "Oblique Artilleryman": "oblique_artillery",
    "Forest Ranger": "tm_forest_ranger",
    "Frogman": "tm_frogman",
    "Mountaineer": "tm_mountaineer",
    "Nightwalker": "tm_nightwalker",
    "Swamp Beast": "tm_swamp_beast",
}
_CODES = {match_key(code): code for code in f"{_PLAIN_CODES} {_CODES_WITH_A_CHOICE}".split()}
_CODES |= {match_key(name): code for name, code in _NAMES_IN_THE_BOOKS.items()}


def ability_code(ability: str) -> str | None:
    """An ability as MegaMek writes it, however it was typed. None if MegaMek has no such ability."""
    if code := _CODES.get(match_key(ability).removeprefix("terrainmaster")):
        return code
    for gap in re.finditer(r"[\s:(]+", ability):
        code = _CODES.get(match_key(ability[: gap.start()]), "")
        if code in _CODES_WITH_A_CHOICE.split():
            choice = ability[gap.end() :]
            if "(" in gap[0]:
                choice = choice.removesuffix(")")
            return f"{code} {choice}"
    return None
