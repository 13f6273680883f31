"""Changing a design's armor points."""

from mechforge.app.lab.change import Change
from mechforge.core.location import TORSOS, Location
from mechforge.formats.yaml_writer import inline

_OTHER_SIDE = {"left": "right", "right": "left"}


def fill_armor(change: Change) -> None:
    change.set(change.top, "armor", "max")
    change.said = "Every location has its most armor."


def buy_armor(change: Change, tons: str) -> None:
    """Have MechForge spread a weight of armor."""
    change.set(change.top, "armor", inline({"tons": tons.strip() or "0"}))


def set_armor(change: Change, location: Location, points: str, *, rear: bool, both_sides: bool) -> None:
    """Set the front or the rear of one location, and perhaps of its twin. No other location changes."""
    mech = change.draft.mech
    design = change.draft.design
    if design.most_armor or design.armor_kg is not None:
        # Otherwise the points that one location gives up would be spread over the rest.
        change.set(change.top, "armor", {})
        for each in mech.armor:
            _write(change, each, mech.armor[each], mech.rear_armor.get(each))
    points = points.strip() or "0"
    for each in dict.fromkeys((location, _twin(location)) if both_sides else (location,)):
        if rear:
            _write(change, each, mech.armor[each], points)
        else:
            _write(change, each, points, mech.rear_armor.get(each))


def _write(change: Change, location: Location, front: int | str, rear: int | str | None) -> None:
    change.set_for(change.top, "armor", location, inline([front, rear]) if location in TORSOS else front)


def _twin(location: Location) -> Location:
    return Location("_".join(_OTHER_SIDE.get(word, word) for word in location.split("_")))
