"""Making, naming and removing the configurations of an OmniMech."""

import copy
import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from mechforge.app.lab.change import Change, Keys
from mechforge.app.lab.loadout import Loadout
from mechforge.app.lab.opening import BASE
from mechforge.app.requests import RequestError
from mechforge.construction.layout import is_jet, is_sink_or_jet
from mechforge.formats.design_keys import counted_list
from mechforge.formats.design_yaml import can_be_in_a_pod
from mechforge.formats.yaml_edits import rename
from mechforge.formats.yaml_file import plain_key
from mechforge.formats.yaml_writer import inline
from mechforge.units.design import Entry

FIRST_NAME = "Prime"
LONGEST_NAME = 40
_LIKE_A_CONFIGURATION = re.compile(r"Prime|[A-Z]")


def make_configurations(change: Change) -> None:
    """Part a design into a base and its first configuration, which is the same 'Mech as before.

    The configuration takes the items that are marked as in pods or, if none is, all that can be in one.
    """
    if change.get(change.top, "configurations"):
        return
    mech = change.draft.mech
    configuration: Keys = {}
    _move_counts(change, configuration)
    _move_pods(change, configuration)
    # A weapon's quirks go with it, or every later configuration would lack the weapon that they name.
    change.set(configuration, "weapon_quirks", change.get(change.top, "weapon_quirks"))
    change.set(change.top, "weapon_quirks", None)
    name = FIRST_NAME
    if _LIKE_A_CONFIGURATION.fullmatch(mech.identity.model):
        name = mech.identity.model
        change.set(change.top, "model", "" if change.form.has_a_base else None)
    change.set(change.top, "configurations", {name: configuration})
    change.configuration = name


def _move_counts(change: Change, configuration: Keys) -> None:
    """Jump jets go in pods, and so do the heat sinks that the design does not call fixed."""
    frame = change.draft.frame
    if change.draft.design.jump_mp and not any(map(_is_a_fixed_jet, change.draft.design.equipment)):
        configuration["jump"] = change.draft.design.jump_mp
        change.set(change.top, "jump", 0 if change.form.has_a_base else None)
    if frame.base_heat_sinks is not None and frame.base_heat_sinks < frame.heat_sinks:
        configuration["heat_sinks"] = frame.heat_sinks


def _is_a_fixed_jet(entry: Entry) -> bool:
    return bool(entry.slot and is_jet(entry.slot.item) and not entry.slot.pod)


def _move_pods(change: Change, configuration: Keys) -> None:
    loadout = Loadout(change)
    marks_pods = any(mount.pod and not is_sink_or_jet(mount.item) for mount in change.draft.mech.mounts)

    def as_a_pod(entry: Entry) -> Entry | None:
        slot = entry.slot
        if slot is None or not can_be_in_a_pod(slot.item):
            return None
        if slot.pod or not (marks_pods or is_sink_or_jet(slot.item)):
            return entry._replace(slot=slot._replace(pod=True))
        return None

    for location, entries in loadout.lists.items():
        if pods := [pod for entry in entries if (pod := as_a_pod(entry))]:
            written = counted_list(loadout.as_written(pod, in_a_configuration=True) for pod in pods)
            change.set_for(configuration, "equipment", location, written)
            entries[:] = [entry for entry in entries if not as_a_pod(entry)]
    loadout.write()


def add_configuration(change: Change, name: str, *, as_a_copy: bool) -> None:
    """A new configuration that is empty, or else like the one that is shown."""
    name = _new_name(change, name)
    keys = _with_lists_inline(copy.deepcopy(change.layer)) if as_a_copy and change.form.configuration else {}
    change.mapping(change.top, "configurations")[name] = keys
    change.configuration = name


def next_name(taken: Iterable[str]) -> str:
    """The first letter that no configuration has as its name."""
    keys = set(map(plain_key, taken))
    return next((letter for letter in ascii_uppercase if plain_key(letter) not in keys), "")


def _with_lists_inline(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_lists_inline(each) for key, each in value.items()}
    return inline(value) if isinstance(value, list) else value


def rename_configuration(change: Change, name: str) -> None:
    old = _shown(change)
    name = _new_name(change, name, replacing=old)
    rename(change.mapping(change.top, "configurations"), old, name)
    change.configuration = name


def remove_configuration(change: Change) -> None:
    """Without its last configuration, the base is an OmniMech by itself."""
    configurations = change.mapping(change.top, "configurations")
    del configurations[_shown(change)]
    if not configurations:
        change.set(change.top, "configurations", None)
        change.set(change.top, "omni", True)
    change.said = f"Configuration {change.form.configuration} is removed. Undo brings it back."
    change.configuration = ""


def _shown(change: Change) -> str:
    if not change.form.configuration:
        raise RequestError("choose a configuration first")
    return change.form.configuration


def _new_name(change: Change, typed: str, replacing: str = "") -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME or name == BASE or not name.isprintable():
        raise RequestError(f"give the configuration a name of 1 to {LONGEST_NAME} characters")
    others = [each for each in change.mapping(change.top, "configurations") if each != replacing]
    if plain_key(name) in map(plain_key, others):
        raise RequestError(f"there is a configuration called `{name}` already")
    return name
