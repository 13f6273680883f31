"""The arms: the kinds of unit that the rules tell apart, such as 'Mechs, infantry and DropShips.

A unit's arm follows from the code on its counter. See "Unit Reference Table" in the rulebook.
"""

from mechforge.units.counter import Counter

MECH = "mech"
VEHICLE = "vehicle"
INFANTRY = "infantry"
BATTLE_ARMOR = "battle armor"
CONVOY = "convoy"
VTOL = "VTOL"
NAVAL = "naval"
FIGHTER = "fighter"
DROPSHIP = "DropShip"
JUMPSHIP = "JumpShip"
WARSHIP = "WarShip"
STATION = "space station"
BASE = "base"
FORTRESS = "fortress"
CITY = "city"

FOOT = frozenset({INFANTRY, BATTLE_ARMOR})
TROOPS = FOOT | {MECH, VEHICLE}
"""The ground units that fight, and so can take and hold a settlement."""
GROUND = TROOPS | {CONVOY}
WHEELED = frozenset({VEHICLE, CONVOY})
"""The units that pay a vehicle's movement costs."""
DROPPABLE = frozenset({MECH, BATTLE_ARMOR})
"""The units that can make a combat drop."""
AEROSPACE = frozenset({FIGHTER, DROPSHIP})
JUMPERS = frozenset({JUMPSHIP, WARSHIP})
"""The ships that have a jump drive."""
SPACECRAFT = JUMPERS | {STATION}
"""The units that never enter the atmosphere."""
SPACEGOING = AEROSPACE | SPACECRAFT
AIR = SPACEGOING | {VTOL}
"""Every unit that flies, and so ignores terrain."""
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
"""The valid counter codes, in words for a message."""


def arm_of(counter: Counter) -> str:
    """The arm that a counter belongs to, or an empty string if its code is not one of the game's."""
    return _BY_CODE.get(counter.code) or _BY_LETTER.get(counter.code[:1], "")


def can_stand(arm: str, terrain: str) -> bool:
    """Whether a unit may be in a box of the battle board that has this terrain."""
    if terrain == "space":
        return arm in SPACEGOING
    if arm in AIR:
        return arm not in SPACECRAFT
    if terrain == "water":
        return arm == NAVAL
    return arm != NAVAL
