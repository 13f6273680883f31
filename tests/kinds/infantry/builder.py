"""Platoons for tests, from .blk text that is written here."""

from mechforge.core.working import UNRECORDED
from mechforge.kinds.infantry.kind import KIND
from tests.designs.builder import RULESET
from tests.kinds.protomech.builder import read

RIFLE_PLATOON = {
    "UnitType": "Infantry",
    "Name": "Test Platoon (FWLM)",
    "Model": "(Rifle 3035+)",
    "year": 3035,
    "type": "IS Level 2",
    "motion_type": "Leg",
    "Troopers Equipment": "Generic Infantry Kit",
    "Field Guns Equipment": [],
    "squad_size": 7,
    "squadn": 4,
    "Primary": "InfantryAssaultRifle",
}
MACHINE_GUNS = {"Secondary": "Machine Gun (Portable)", "secondn": 2}
TWO_AC_10S = {"motion_type": "Motorized", "guns": ["Autocannon/10", "IS Ammo AC/10"] * 2}
_TAGS = {"gear": "Troopers Equipment", "guns": "Field Guns Equipment"}


def blk(**changes):
    """A foot rifle platoon's file, but for the changes. None removes a block."""
    blocks = RIFLE_PLATOON | {_TAGS.get(name, name): value for name, value in changes.items()}
    lines = []
    for tag, value in blocks.items():
        if value is not None:
            lines += [f"<{tag}>", *map(str, value if isinstance(value, list) else [value]), f"</{tag}>"]
    return "\n".join(lines) + "\n"


def checked(**changes):
    return read(blk(**changes))


def platoon(**changes):
    result = checked(**changes)
    assert result.valid, result.diagnostics
    return result.design


def value(**changes):
    return KIND.battle_value(platoon(**changes), UNRECORDED)


def card(**changes):
    return KIND.card(platoon(**changes), RULESET, UNRECORDED)


def element(**changes):
    return KIND.element(platoon(**changes), RULESET, UNRECORDED)
