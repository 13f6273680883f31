"""Where in the form each finding belongs, going by the place in the file that it points at."""

from collections.abc import Iterable

from mechforge.app.lab.change import location_named
from mechforge.app.lab.opening import Form
from mechforge.core.diagnostic import Diagnostic, Place

NO_ONE_PART = ""
ARMOR = "armor"
EQUIPMENT = "equipment"
QUIRKS = "quirks"
_FIELD_OF_KEY = {"mixed": "tech", "patchwork": "armor_type"}


def causes_of(findings: Iterable[Diagnostic], form: Form, fields: Iterable[str]) -> dict[Diagnostic, str]:
    """Each finding with the name of its part of the form.

    That is `field-KEY`, ARMOR, `armor-LOCATION`, EQUIPMENT, `slots-LOCATION`, QUIRKS or NO_ONE_PART.
    """
    # A key that the file leaves out is reported at `chassis`, which is seldom the cause itself.
    keys = set(fields) - {"chassis"}
    return {found: _cause(found, form, keys) for found in findings}


def place_of(found: Diagnostic) -> Place:
    return Place(found.file, found.line, found.column)


def _cause(found: Diagnostic, form: Form, fields: set[str]) -> str:
    key, name, *_ = (*map(str, form.key_at(place_of(found))), "", "")
    location = location_named(name, form)
    if key == "armor":
        return f"armor-{location}" if location else ARMOR
    if key in ("equipment", "slots", "actuators", "clan_case"):
        return f"slots-{location}" if location else EQUIPMENT
    if key in ("quirks", "weapon_quirks"):
        return QUIRKS
    key = _FIELD_OF_KEY.get(key, key)
    return f"field-{key}" if key in fields else NO_ONE_PART
