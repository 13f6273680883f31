"""Setting the keys for which the form has fields."""

import re

from mechforge.app.lab.change import Change, Keys, location_named
from mechforge.app.lab.fields import STANDARD, TECH_BASES, fields_of
from mechforge.app.lab.loadout import Loadout
from mechforge.app.requests import RequestError, check_choice
from mechforge.construction import anatomy
from mechforge.construction.layout import is_jet
from mechforge.core.location import CT, ON_A_QUAD, Body, Location
from mechforge.formats.design_file import ACTUATORS, as_items
from mechforge.formats.yaml_edits import rename
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import usual_cockpit, usual_gyro

_OF_A_CONFIGURATION = ("heat_sinks", "jump", "jump_type", "role")
"""These are set for the configuration that is shown. So is any other key that it already states."""
_MAY_BE_BLANK = ("model", "clan_name", "rules", "year", "role", "source")
_UNSTATED = {
    "jump": "0",
    "jump_booster": "0",
    "jump_type": STANDARD,
    "myomer": STANDARD,
    "structure": STANDARD,
    "armor_type": STANDARD,
    "engine": "fusion",
    "heat_sink_type": "single",
    "body": "biped",
    "tech": "inner sphere",
    "motive": "tracks",
}
"""What a design has if it leaves the key out. So has a tick that is `false`."""
_LISTED_CATEGORY = {
    "heat_sink_type": "heat-sink",
    "structure": "structure",
    "armor_type": "armor",
    "myomer": "myomer",
}
_BY_LOCATION = ("armor", "patchwork", "donors", "clan_case", "equipment", "slots")
_ON_A_BIPED = {leg: limb for limb, leg in ON_A_QUAD.items()}
_COUNT_AND_TYPE = re.compile(r"(\d+)\s+(\D.*)")


def set_field(change: Change, key: str, value: str) -> None:
    """Raises RequestError if the form has no such field, or if it must have a value and has none."""
    fields = fields_of(change.draft)
    check_choice("the field", key, fields)
    value = value.strip()
    if not value and key not in _MAY_BE_BLANK:
        raise RequestError(f"{fields[key].label} needs a value")
    if key == "tech":
        check_choice("the tech base", value, TECH_BASES)
        _state(change, "mixed", str(value.startswith("mixed")).lower())
        value = value.removeprefix("mixed ")
    elif key == "body":
        check_choice("the body", value, list(Body))
        _change_body(change, Body(value))
    elif key in ("heat_sinks", "heat_sink_type"):
        _part_count_from_type(change)
    if key in (*_LISTED_CATEGORY, "jump_type"):
        _unlist_the_old_kind(change, key)
    if key == "heat_sinks" and _is_a_base_with_fixed_sinks(change):
        key = "base_heat_sinks"
    _state(change, key, value)


def _state(change: Change, key: str, value: str) -> None:
    """Give a key its value. It is left out where that says the same."""
    is_of_the_layer = key in _OF_A_CONFIGURATION or change.get(change.layer, key) is not None
    keys = change.layer if is_of_the_layer else change.top
    goes_without_saying = value.lower() in ("", _unstated(change, key))
    if (goes_without_saying and not change.is_overriding(keys, key)) or (
        not value and key in ("rules", "year")
    ):
        change.set(keys, key, None)
    else:
        change.set(keys, key, value)


def _unstated(change: Change, key: str) -> str:
    frame = change.draft.frame
    ruleset = change.draft.ruleset
    if key == "gyro":
        return ruleset.gyros[usual_gyro(frame.tons)].name.lower()
    if key == "cockpit":
        return ruleset.cockpits[usual_cockpit(frame.body, frame.tons, frame.industrial)].name.lower()
    if key in ("mixed", "omni", "bimodal", "fractional", "full_head_ejection", "heat_sink_kit"):
        return "false"
    return _UNSTATED.get(key, "")


def _is_a_base_with_fixed_sinks(change: Change) -> bool:
    is_a_base = change.get(change.top, "configurations") and not change.form.configuration
    return bool(is_a_base and change.get(change.top, "base_heat_sinks"))


def _part_count_from_type(change: Change) -> None:
    """Write `heat_sinks: 12 double` as its two keys, so that either can be set."""
    if both := _COUNT_AND_TYPE.fullmatch(str(change.get(change.top, "heat_sinks"))):
        change.set(change.top, "heat_sinks", both[1])
        change.set(change.top, "heat_sink_type", both[2])


def _unlist_the_old_kind(change: Change, key: str) -> None:
    """Heat sinks, endo steel and the like that the design has placed itself go with their type."""
    loadout = Loadout(change)
    if key == "jump_type":
        jets = sum(is_jet(mount.item) for mount in change.draft.mech.mounts)
        _state(change, "jump", str(jets))
        loadout.drop(is_jet)
    else:
        loadout.drop(lambda item: item.category == _LISTED_CATEGORY[key])
    loadout.write()


def _change_body(change: Change, body: Body) -> None:
    """Carry what the old limbs have over to the new ones."""
    layers = [change.top, *filter(None, (change.get(change.top, "configurations") or {}).values())]
    for layer in layers:
        if not body.arms:
            change.set(layer, "actuators", None)
        for name in _BY_LOCATION:
            if isinstance(by_location := change.get(layer, name), dict):
                _rename_locations(change, by_location, body, keeps_lists=name == "equipment")


def _rename_locations(change: Change, by_location: Keys, body: Body, keeps_lists: bool) -> None:
    new_names = ON_A_QUAD if body.four_legged else _ON_A_BIPED
    for key in list(by_location):
        old = location_named(key, change.form)
        if old is None or old in body.locations:
            continue
        if old in new_names:
            rename(by_location, key, new_names[old].value)
            continue
        value = by_location.pop(key)  # A tripod's third leg has gone.
        if keeps_lists:
            torso = change.location_key(by_location, CT)
            by_location[torso] = [*as_items(by_location.get(torso)), *as_items(value)]


def displace_actuators(change: Change, arm: Location, item: Equipment) -> None:
    """Take out the actuators that cannot stay beside an item. Those of an arm that states none go anyway."""
    most = anatomy.most_actuators(item, change.draft.frame.omni)
    if change.draft.design.actuators.get(arm, 0) > most:
        set_actuators(change, arm, next(name for name, count in ACTUATORS.items() if count == most))


def set_actuators(change: Change, arm: Location, value: str) -> None:
    check_choice("the actuators", value, ACTUATORS)
    is_overriding = change.form.has_a_base or change.form.configuration
    change.set_for(change.layer, "actuators", arm, value if value != "full" or is_overriding else None)
