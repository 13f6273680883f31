"""Writing small .blk files of vehicles, and checking them."""

from mechforge.kinds.reading import check_blk
from mechforge.kinds.record import Reading
from mechforge.rulesets.ruleset import load_ruleset

RULESET = load_ruleset()

# The blocks of a bare 50-ton tank. It weighs 20.5 tons: 5 of structure, 13 of engine and 2.5 of controls.
_BARE = {
    "UnitType": "Tank",
    "Name": "Test",
    "type": "IS Level 2",
    "motion_type": "Tracked",
    "cruiseMP": 4,
    "engine_type": 0,
    "armor": [0, 0, 0, 0],
    "tonnage": 50,
}
_LOCATIONS = ("body", "front", "right", "left", "rear", "rotor", "turret")

MANTICORE = {
    "Name": "Manticore Heavy Tank",
    "tonnage": 60,
    "armor": [42, 33, 33, 26, 42],
    "body": ["IS Ammo LRM-10", "IS Ammo SRM-6"],
    "front": ["Medium Laser"],
    "turret": ["LRM 10", "SRM 6", "PPC"],
}
WARRIOR = {
    "UnitType": "VTOL",
    "Name": "Warrior Attack Helicopter",
    "Model": "H-7",
    "motion_type": "VTOL",
    "tonnage": 21,
    "cruiseMP": 9,
    "engine_type": 1,
    "armor": [6, 5, 5, 6, 2],
    "body": ["IS Ammo AC/2", "IS Ammo SRM-4"],
    "front": ["Autocannon/2", "SRM 4"],
}


def blk(**blocks):
    """A .blk file of a bare tank with these blocks. `front_turret=[...]` lists a location's items."""
    lines = []
    for tag, values in (_BARE | blocks).items():
        if values is None:
            continue
        if tag.split("_")[-1] in _LOCATIONS:
            tag = f"{tag.replace('_', ' ').title()} Equipment"
        lines += [f"<{tag}>", *map(str, values if isinstance(values, list) else [values]), f"</{tag}>"]
    return "\n".join(lines) + "\n"


def checked(rules=None, in_year=None, ruleset=RULESET, **blocks):
    return check_blk(blk(**blocks), "test.blk", Reading(ruleset, rules, in_year, None))


def built(**blocks):
    return checked(**blocks).design
