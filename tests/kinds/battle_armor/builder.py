"""Squads for tests, from .blk text that is written here."""

from mechforge.core.working import UNRECORDED
from mechforge.kinds.battle_armor.kind import KIND
from tests.designs.builder import RULESET
from tests.kinds.protomech.builder import read as read_any

LASER_SUIT = (
    "CLBASmall Laser:RA",
    "CLBASRM2:Body",
    "BA-SRM2 Ammo:Body:Shots2#",
    "BAAPMount:LA",
    "InfantryAssaultRifle:APM:LA",
    "LegAttack",
    "BABattleClaw:LA",
)
PAL, LIGHT, MEDIUM, HEAVY, ASSAULT = range(5)


def blk(items=LASER_SUIT, troopers=5, own=None, **changes):
    """A file with the Elemental's figures, but for the changes. `own` has items by trooper."""
    blocks = {
        "UnitType": "BattleArmor",
        "Name": "Test Suit",
        "Model": f"[Laser](Sqd{troopers})",
        "year": 3050,
        "type": "Clan Level 2",
        "motion_type": "Jump",
        "cruiseMP": 1,
        "jumpingMP": 3,
        "armor_type": 28,
        "Point Equipment": "\n".join(items),
        **{f"Trooper {number} Equipment": "\n".join(lines) for number, lines in (own or {}).items()},
        "chassis": "biped",
        "armor": 10,
        "Trooper Count": troopers,
        "weightclass": MEDIUM,
    } | changes
    return "".join(f"<{tag}>\n{value}\n</{tag}>\n" for tag, value in blocks.items() if value is not None)


def read(text):
    return read_any(text, "suit.blk")


def squad(*args, **changes):
    return read(blk(*args, **changes)).design


def value(*args, **changes):
    return KIND.battle_value(squad(*args, **changes), UNRECORDED)


def card(*args, **changes):
    return KIND.card(squad(*args, **changes), RULESET, UNRECORDED)


def element(*args, **changes):
    return KIND.element(squad(*args, **changes), RULESET, UNRECORDED)
