"""Writing small YAML designs of vehicles, checking them, and exporting them."""

import json

from mechforge.formats.detect import FileText
from mechforge.library.export import export
from mechforge.library.loading import load_designs
from mechforge.library.settings import Settings

SETTINGS = Settings(allow_illegal=True)
# A bare 50-ton tank weighs 20.5 tons: 5 of structure, 13 of engine and 2.5 of controls.
BARE = "kind: vehicle\nchassis: Test\nmotive: tracked\ntons: 50\ncruise: 4\n"


def load(text, name="test.yaml"):
    return load_designs(FileText(name, text), SETTINGS)


def yaml(**keys):
    """The text of a bare tank's design with these keys, each on one line."""
    bare = {"kind": "vehicle", "chassis": "Test", "motive": "tracked", "tons": 50, "cruise": 4}
    return "".join(
        f"{key}: {json.dumps(value)}\n" for key, value in (bare | keys).items() if value is not None
    )


def designed(**keys):
    (checked,) = load(yaml(**keys))
    assert checked.design, checked.diagnostics
    return checked.design


def faults(results):
    """Each error and warning once, as the commands show them."""
    found = (each for checked in results for each in checked.diagnostics if each.severity != "note")
    return list(dict.fromkeys(found))


def exported(checked, form):
    return export(checked, SETTINGS, form=form)


def through(checked, form):
    (again,) = load(exported(checked, form).text, f"again.{form}")
    return again


def items(vehicle):
    return [f"{mount.location}: {mount.item.name}" for mount in vehicle.mounts]
