"""The kinds of unit that the rules tell apart, by the code on the counter."""

from mechforge.units.counter import Counter

MECH, VEHICLE, INFANTRY, BATTLE_ARMOR, CONVOY = "mech", "vehicle", "infantry", "battle armor", "convoy"
VTOL, NAVAL, FIGHTER, DROPSHIP = "VTOL", "naval", "fighter", "DropShip"
JUMPSHIP, WARSHIP, STATION = "JumpShip", "WarShip", "space station"
BASE, FORTRESS, CITY = "base", "fortress", "city"

FOOT = frozenset({INFANTRY, BATTLE_ARMOR})
TROOPS = FOOT | {MECH, VEHICLE}
"""The ground units that fight, and so can take and hold a settlement."""
GROUND = TROOPS | {CONVOY}
WHEELED = frozenset({VEHICLE, CONVOY})
DROPPABLE = frozenset({MECH, BATTLE_ARMOR})
AEROSPACE = frozenset({FIGHTER, DROPSHIP})
JUMPERS = frozenset({JUMPSHIP, WARSHIP})
SPACECRAFT = JUMPERS | {STATION}
SPACEGOING = AEROSPACE | SPACECRAFT
AIR = SPACEGOING | {VTOL}
STRONGHOLDS = frozenset({BASE, FORTRESS})
SETTLEMENTS = STRONGHOLDS | {CITY}
NONCOMBATANTS = frozenset({CONVOY, CITY})
WITHOUT_FACING = FOOT | SETTLEMENTS | {CONVOY}

_BY_CODE = {
    "GC": CONVOY,
    "AR": VEHICLE,
    "IN": INFANTRY,
    "IB": BATTLE_ARMOR,
    "JU": JUMPSHIP,
    "SP": STATION,
    "B": BASE,
    "T": FORTRESS,
    "C": CITY,
}
_BY_LETTER = {"M": MECH, "G": VEHICLE, "V": VTOL, "N": NAVAL, "F": FIGHTER, "D": DROPSHIP, "W": WARSHIP}
CODES = f"{', '.join(_BY_CODE)}, or one that starts with {', '.join(_BY_LETTER)}"


def arm_of(counter: Counter) -> str:
    """Empty if its code is none of the game's."""
    return _BY_CODE.get(counter.code) or _BY_LETTER.get(counter.code[:1], "")


def can_stand(arm: str, terrain: str) -> bool:
    """Whether a unit may be in a box of the battle board that has this terrain."""
    if terrain == "space":
        return arm in SPACEGOING
    if arm in AIR:
        return arm not in SPACECRAFT
    return (arm == NAVAL) == (terrain == "water")
