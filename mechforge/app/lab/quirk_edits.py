"""Giving a design quirks and taking them away, and keeping each weapon's quirks with that weapon."""

from mechforge.app.lab.change import Change
from mechforge.app.lab.quirks import weapon_quirks
from mechforge.app.lab.slots import Row
from mechforge.app.requests import RequestError, check_choice
from mechforge.core.location import Location
from mechforge.rulesets.quirks import Kind, Quirk
from mechforge.units.mech import Mount


def add_quirk(change: Change, code: str) -> None:
    name = _quirk(change, code, "unit").name
    _state(change, "quirks", [*_stated(change, "quirks"), name])
    change.said = f"{name} is added."


def add_weapon_quirk(change: Change, row: Row, code: str) -> None:
    """Every weapon of that name in the row's location gets it."""
    if not (row.mount and row.item.is_weapon):
        raise RequestError(f"{row.name} is not a weapon")
    quirk = _quirk(change, code, "weapon")
    text = _as_written(quirk, row.mount, row.mount.location)
    _state(change, "weapon_quirks", [*_stated(change, "weapon_quirks"), text])
    change.said = f"{row.name} now has {quirk.name}."


def remove_quirk(change: Change, key: str, text: str) -> None:
    check_choice("the kind of quirk", key, ("quirks", "weapon_quirks"))
    _state(change, key, [each for each in _stated(change, key) if each != text])
    change.said = "The quirk is removed."


def take_quirks_along(change: Change, mounts: list[Mount], location: Location | None) -> None:
    """Move the quirks of some weapons to the location to which those go. With none, they are removed."""
    texts = []
    for listed in weapon_quirks(change.draft):
        leaving = [mount for mount in listed.weapons if mount in mounts] if listed.quirks else []
        if not leaving or leaving != listed.weapons:
            texts.append(listed.text)
        if leaving and location:
            texts.append(_as_written(listed.quirks[0], leaving[0], location))
    _state(change, "weapon_quirks", texts)


def _quirk(change: Change, code: str, kind: Kind) -> Quirk:
    for quirk in change.draft.ruleset.quirks.all(kind):
        if quirk.code == code:
            return quirk
    raise RequestError("choose a quirk from the list")


def _as_written(quirk: Quirk, mount: Mount, location: Location) -> str:
    return f"{quirk.name}:{location.code}:{mount.item.name}"


def _stated(change: Change, key: str) -> list[str]:
    """With those that a variant or a configuration has from its base."""
    return list(getattr(change.draft.mech.identity, key))


def _state(change: Change, key: str, texts: list[str]) -> None:
    """The unit's quirks are of the whole chassis, and a weapon's are of the configuration that is shown."""
    if texts == _stated(change, key):
        return
    is_of_the_layer = key == "weapon_quirks" or change.get(change.layer, key) is not None
    keys = change.layer if is_of_the_layer else change.top
    is_needed = texts or change.is_overriding(keys, key)
    change.set(keys, key, list(dict.fromkeys(texts)) if is_needed else None)
