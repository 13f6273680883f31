"""Writing a force as a YAML roster that reads back as the same force."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from mechforge.core.location import Location
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.units.force import Formation, Roster, SavedDamage, Unit
from mechforge.units.mech import Mech

Data = dict[str, Any]
Reference = Callable[[Unit], Data]
"""How the written roster names a unit's design: its `design`, `chassis`, `model` and `embedded` keys."""

_NAMING = ("design", "chassis", "model", "embedded")
_SKILLS = ("gunnery", "piloting", "skill", "experience")


def damage_data(mech: Mech, damage: SavedDamage) -> Data:
    """As a roster's `damage` has it: what is left, with slots counted from 1."""

    def left(lost: Mapping[Location, int], full: Mapping[Location, int]) -> Data:
        return {at.code: full[at] - points for at, points in lost.items() if at not in damage.destroyed}

    hits: Data = {}
    for location, index in sorted(damage.slots_hit):
        hits.setdefault(location.code, []).append(index + 1)
    shots: Data = {}
    for (location, index), count in sorted(damage.shots_left.items()):
        shots.setdefault(location.code, {})[index + 1] = count
    data = {
        "armor_left": left(damage.armor, mech.armor),
        "rear_armor_left": left(damage.rear_armor, mech.rear_armor),
        "structure_left": left(damage.structure, mech.structure),
        "destroyed": [location.code for location in sorted(damage.destroyed)],
        "slots_hit": hits,
        "shots_left": shots,
    }
    return {key: value for key, value in data.items() if value}


def unit_entry(unit: Unit, reference: Reference) -> Data:
    """All that a roster says of one unit."""
    pilot = unit.pilot
    naming = reference(unit)
    entry = naming | {"name": unit.entry.get("name"), "pilot": pilot.name}
    entry |= {"gunnery": pilot.gunnery, "piloting": pilot.piloting, "skill": pilot.skill}
    settled = (*_NAMING, *_SKILLS, "count", "pilot")
    entry |= {key: value for key, value in unit.entry.items() if key not in settled}
    entry["commander"] = unit.commander or None
    # What marks add to a record sheet is worked out again on reading.
    damage = unit.stated_damage if unit.condition else unit.damage
    if unit.mech:
        entry["damage"] = damage and damage_data(unit.mech, damage)
    elif unit.design:
        entry["damage"] = damage and {"marked": dict(damage.marked)}
    return {key: value for key, value in (entry | naming).items() if value not in (None, "")}


def level_to_state(formation: Formation) -> str:
    """A formation's level, unless its name already says it."""
    goes_without_saying = formation.level.lower() in (*formation.name.lower().split(), "force")
    return "" if goes_without_saying else formation.level


def write_roster_yaml(roster: Roster, reference: Reference, state_levels: bool) -> str:
    """`state_levels` is for a force whose formations have levels that their names would not give them."""
    usual = (3, 4) if roster.organisation == "clan" else (4, 5)

    def entries(units: tuple[Unit, ...]) -> Iterator[Any]:
        for entry, run in groupby(_quoted(unit_entry(unit, reference)) for unit in units):
            if (entry["gunnery"], entry["piloting"]) == usual and "skill" not in entry:
                entry = {key: value for key, value in entry.items() if key not in _SKILLS}
            count = len(list(run))
            if count > 1 and not entry.keys() & {"pilot", "commander"} and count <= 1000:
                entry, count = entry | {"count": count}, 1
            yield from (_laid_out(entry) for _ in range(count))

    def data(formation: Formation) -> Data:
        stated = {key: getattr(formation, key) for key in ("name", "level", "type", "supports", "loyalty")}
        if not state_levels:
            stated["level"] = level_to_state(formation)
        inner = {"units": list(entries(formation.units)), "formations": list(map(data, formation.formations))}
        return {key: value for key, value in (_quoted(stated) | inner).items() if value}

    top = data(roster.top)
    heading = {"format": 1, "name": top.pop("name", ""), "organisation": roster.organisation}
    agreed = {
        "faction": _quoted(roster.faction),
        "year": roster.year,
        "limits": roster.limits and inline(dict(roster.limits)),
    }
    text = write_yaml(heading | {key: value for key, value in agreed.items() if value}, top)
    # Reading takes a bare no-break space for layout, so write YAML's escape for it.
    return text.replace("\u00a0", "\\_")


def _quoted(value: Any) -> Any:
    """The value, with double quotes on text that has line breaks or the like, which are then escaped."""
    if isinstance(value, dict):
        return {key: _quoted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_quoted(item) for item in value]
    if isinstance(value, str) and not value.isprintable():
        return DoubleQuotedScalarString(value)
    return value


def _laid_out(entry: Data) -> Any:
    if entry.keys() == {"design"}:
        return entry["design"]
    if any(isinstance(value, dict) for value in entry.values()):
        return {
            key: inline(value) if isinstance(value, dict | list) else value for key, value in entry.items()
        }
    return inline(entry)
