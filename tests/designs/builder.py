"""Designs for tests, stated as changes to a bare 50-ton 'Mech."""

import json

from mechforge.construction.check import check
from mechforge.formats.design_yaml import read_design_yaml
from mechforge.formats.yaml_file import read_yaml
from mechforge.library.batch import designs_of
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import load_ruleset

RULESET = load_ruleset()
BARE = {"chassis": "Testbed", "tons": 50, "walk": 4}
LOCATIONS = ("HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL", "CL", "FLL", "FRL", "RLL", "RRL", "anywhere")


def checked(held_to=None, in_year=None, **changes):
    """A location's abbreviation as a key lists its equipment: `checked(RA=["PPC"])`."""
    equipment = {key: changes.pop(key) for key in LOCATIONS if key in changes}
    text = json.dumps(BARE | changes | {"equipment": equipment}, indent=1)
    [design] = read_design_yaml(read_yaml(text, "test.yaml"), RULESET, None)
    return check(design, RULESET, held_to, in_year)


def faults(result):
    """The codes of its errors and warnings."""
    return [found.code for found in result.diagnostics if found.severity != "note"]


def mech(**changes):
    result = checked(**changes)
    assert result.valid, result.diagnostics
    return result.mech


def bundled(name, **settings):
    return Library(Settings(**settings)).load(name)


def names_in(built, location):
    return [slot and slot.item.name for slot in built.slots[location]]


def load(folder, name, content):
    """The designs of a file with this text or these bytes."""
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return designs_of(str(folder / name), Settings())
