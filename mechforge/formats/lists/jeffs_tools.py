"""Reading the exports of Jeff's BattleTech Tools: a group of either game, a force, or the whole backup."""

from typing import Any, NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import listed, match_key
from mechforge.formats.lists.formation_words import group_link, rank_named
from mechforge.formats.lists.jeffs_units import exported_unit
from mechforge.formats.lists.json_file import BAD_EXPORT, EXPORT_AGAIN, JsonObject, read_json
from mechforge.formats.roster_listing import NOT_A_ROSTER, NOT_READ, PASSED_OVER, Gathering, Imported, Listing

_CURRENT_FORCES = {"currentASForce": "alpha-strike", "currentCBTForce": "classic"}
"""The backup's keys for the forces in hand, each with the word that picks it."""
_FAVOURITES = ("favoriteASGroups", "favoriteCBTGroups")
_SAVED_DESIGNS = "battleMechSaves"
_MOST_FAULTS = 50


class _Force(NamedTuple):
    """One of the forces in an export, with the word that picks it."""

    word: str
    groups: list[JsonObject]


def read_jeffs_export(text: str, file: str, name: str, part: str = "") -> Listing:
    """The force that `part` picks, or else the first. `name` is the force's, unless it is a single group."""
    export = read_json(text, file)
    forces = _forces_with_units(export, file)
    if not forces:
        remedy = "add units to a group in Jeff's BattleTech Tools, and export it again"
        raise InputError(NOT_A_ROSTER("the export holds no units", Place(file, 1), remedy))
    chosen = _picked(forces, part, file)
    gathering = Gathering(file, name)
    if not part and len(forces) > 1:
        others = listed((f"`{force.word}`" for force in forces[1:]), "or")
        message = f"the export holds {len(forces)} forces; `{chosen.word}` is read, and not {others}"
        remedy = f'pick another after a `#`, as in "{file}#{forces[1].word}"'
        gathering.diagnostics.append(NOT_READ(message, Place(file), remedy))

    faults: list[Diagnostic] = []
    unread: list[str] = []
    for number, group in enumerate(chosen.groups):
        formation = _text(group, "formationBonus")
        label = _text(group, "groupLabel")
        link = group_link(
            str(number),
            _text(group, "name"),
            "" if formation == "None" else formation,
            label if rank_named(label) else "",
        )
        for unit in _units_of(group):
            try:
                exported = exported_unit(unit, in_alpha_strike=bool(group.get("members")))
            except InputError as error:
                faults += error.diagnostics
                continue
            gathering.add([link], exported.entry, unit.place, Imported(clues=exported.clues))
            unread += exported.unread
    if faults:
        raise InputError(*faults[:_MOST_FAULTS])
    for what in dict.fromkeys(unread):
        gathering.diagnostics.append(PASSED_OVER(f"not read from the export: {what}", Place(file)))
    return gathering.listing()


def _forces(export: Any, file: str) -> list[_Force]:
    """Every force in an export, the likeliest to be wanted first."""
    if isinstance(export, list) and export and all(map(_is_group, export)):
        return [_Force("groups", export)]
    if _is_group(export):
        return [_Force(_text(export, "name"), [export])]
    if isinstance(export, JsonObject) and "groups" in export:
        return [_Force("groups", _objects(export, "groups"))]
    if isinstance(export, JsonObject) and export.keys() & {*_CURRENT_FORCES, *_FAVOURITES, _SAVED_DESIGNS}:
        return _forces_in_backup(export)
    message = "this JSON is no group or backup from Jeff's BattleTech Tools"
    remedy = "check that it is the right file; a Master Unit List reply goes to `mechforge library add`"
    raise InputError(NOT_A_ROSTER(message, Place(file, 1), remedy))


def _forces_in_backup(backup: JsonObject) -> list[_Force]:
    forces = []
    for key, word in _CURRENT_FORCES.items():
        current = backup.get(key)
        if isinstance(current, JsonObject):
            forces.append(_Force(word, _objects(current, "groups")))
        elif current:
            raise InputError(BAD_EXPORT(f"`{key}` is not a force", backup.place, EXPORT_AGAIN))
    for key in _FAVOURITES:
        for group in _objects(backup, key):
            name = _text(group, "name") or "favorite"
            word = name
            namesakes = 1
            while any(match_key(force.word) == match_key(word) for force in forces):
                namesakes += 1
                word = f"{name} {namesakes}"
            forces.append(_Force(word, [group]))
    saved = JsonObject(units=_objects(backup, _SAVED_DESIGNS))
    return [*forces, _Force("designs", [saved])]


def parts_of_export(text: str, file: str) -> list[str]:
    """The word that picks each force of an export."""
    return [force.word for force in _forces_with_units(read_json(text, file), file)]


def _forces_with_units(export: Any, file: str) -> list[_Force]:
    return [force for force in _forces(export, file) if any(map(_units_of, force.groups))]


def _picked(forces: list[_Force], part: str, file: str) -> _Force:
    for force in forces:
        if not part or match_key(force.word) == match_key(part):
            return force
    words = listed((f"`{force.word}`" for force in forces), "or")
    message = f"the export has no force called `{part}`"
    raise InputError(NOT_A_ROSTER(message, Place(file), f"write {words} after the `#`"))


def _is_group(data: Any) -> bool:
    return isinstance(data, JsonObject) and ("members" in data or "units" in data)


def _units_of(group: JsonObject) -> list[JsonObject]:
    return _objects(group, "members") or _objects(group, "units")


def _objects(parent: JsonObject, key: str) -> list[JsonObject]:
    """The list of objects under a key, which may be missing or null."""
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, JsonObject) for item in items):
        raise InputError(BAD_EXPORT(f"`{key}` is not a list of objects", parent.place, EXPORT_AGAIN))
    return items


def _text(parent: JsonObject, key: str) -> str:
    return " ".join(str(parent.get(key) or "").split())
