"""ProtoMech files for the tests. The default has the game statistics of the Centaur 2."""

from mechforge.formats.detect import FileText
from mechforge.library.loading import load_designs
from mechforge.library.settings import Settings

BLOCKS = {
    "UnitType": "ProtoMek",
    "Name": "Tester",
    "Model": "2",
    "year": 3063,
    "type": "Clan Level 2",
    "motion_type": "Biped",
    "cruiseMP": 6,
    "armor": [3, 7, 2, 2, 4, 3],
    "Body Equipment": ["Clan Ammo SRM-2 (10)"],
    "Torso Equipment": ["CLSRM2"],
    "Main Gun Equipment": ["CLHeavySmallLaser"],
    "tonnage": "5.0",
}


def blk(**changes):
    """The file's text. `body`, `torso` and `main_gun` stand for those blocks, and None removes a block."""
    blocks = dict(BLOCKS)
    for name, value in changes.items():
        is_location = name in ("body", "torso", "main_gun", "left_arm", "turret")
        blocks[f"{name.replace('_', ' ').title()} Equipment" if is_location else name] = value
    lines = []
    for tag, value in blocks.items():
        if value is not None:
            lines += [f"<{tag}>", *map(str, value if isinstance(value, list) else [value]), f"</{tag}>"]
    return "\n".join(lines) + "\n"


def read(text, name="tester.blk", **settings):
    (result,) = load_designs(FileText(name, text), Settings(**settings))
    return result


def checked(**changes):
    return read(blk(**changes))


def proto(**changes):
    result = checked(**changes)
    assert result.diagnostics == ()
    return result.design


def codes(result):
    return [found.code for found in result.diagnostics]
