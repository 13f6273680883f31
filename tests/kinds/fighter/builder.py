"""Fighter files for the tests. The default has the game statistics of the Lucifer LCF-R15."""

from tests.kinds.protomech.builder import read

BLOCKS = {
    "UnitType": "Aero",
    "Name": "Tester",
    "Model": "T-1",
    "year": 2526,
    "type": "IS Level 2",
    "role": "Attack Fighter",
    "SafeThrust": 5,
    "heatsinks": 20,
    "sink_type": 0,
    "fuel": 400,
    "engine_type": 0,
    "armor": [63, 38, 38, 37],
    "Nose Equipment": ["LRM 20", "Large Laser", "Large Laser"],
    "Left Wing Equipment": ["Small Laser"] * 2,
    "Right Wing Equipment": ["Small Laser"] * 2,
    "Aft Equipment": ["Medium Laser"],
    "Fuselage Equipment": ["IS Ammo LRM-20"] * 5,
    "tonnage": "65.0",
}
LOCATIONS = ("nose", "left_wing", "right_wing", "aft", "fuselage", "turret")
BARE = {location: [] for location in LOCATIONS[:5]}
CONVENTIONAL = BARE | {
    "UnitType": "ConvFighter",
    "tonnage": 30,
    "SafeThrust": 6,
    "engine_type": 1,
    "heatsinks": 0,
    "armor": [9, 7, 7, 7],
}


def blk(**changes):
    """The file's text. A location's name stands for its block of equipment, and None removes a block."""
    blocks = dict(BLOCKS)
    for name, value in changes.items():
        blocks[f"{name.replace('_', ' ').title()} Equipment" if name in LOCATIONS else name] = value
    lines = []
    for tag, value in blocks.items():
        if value is not None:
            lines += [f"<{tag}>", *map(str, value if isinstance(value, list) else [value]), f"</{tag}>"]
    return "\n".join(lines) + "\n"


def checked(**changes):
    return read(blk(**changes))


def fighter(**changes):
    result = checked(**changes)
    assert result.diagnostics == ()
    return result.design


def carrying(*nose, **changes):
    """The default fighter with only these items, and any in other locations that `changes` gives."""
    return fighter(**BARE | {"nose": list(nose)} | changes)
