"""Reading a reply that a player has saved from the Master Unit List. It is JSON."""

import json
import re
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, ValidationError

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.units.card import Card, Damage, movement_modifier
from mechforge.units.official import OfficialUnit

BAD_UNIT_LIST = Code("bad-unit-list", "A reply that was saved from the Master Unit List is damaged.")

_SAVE_AGAIN = "save the reply from the Master Unit List again, or take the file out of the library"
FLYING_TYPES = ("AF", "CF", "SC", "DS", "DA", "JS", "WS", "SS")
"""The types of card that have damage at Extreme range, and a threshold."""
_ROLE_NAMES = {"None": "", "Attack": "Attack Fighter", "Fire-Support": "Fire Support"}
"""Our name for each role that the List calls something else."""
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")

_Figure = Annotated[int, Field(ge=0, le=10**7)]
_Words = Annotated[str, Field(max_length=1000)]


class _Role(BaseModel):
    name: _Words | None = Field(None, alias="Name")


class _Listed(BaseModel):
    """The keys that we read of one unit. The List gives 0 or null for what it does not know."""

    number: int = Field(alias="Id")
    name: _Words = Field(alias="Name")
    chassis: _Words | None = Field(None, alias="Class")
    model: _Words | None = Field(None, alias="Variant")
    battle_value: _Figure | None = Field(None, alias="BattleValue")
    role: _Role | None = Field(None, alias="Role")
    type: _Words | None = Field(None, alias="BFType")
    size: _Figure = Field(0, alias="BFSize")
    move: _Words | None = Field(None, alias="BFMove")
    armor: _Figure = Field(0, alias="BFArmor")
    structure: _Figure = Field(0, alias="BFStructure")
    threshold: _Figure = Field(0, alias="BFThreshold")
    short: _Figure = Field(0, alias="BFDamageShort")
    short_is_minimal: bool = Field(False, alias="BFDamageShortMin")
    medium: _Figure = Field(0, alias="BFDamageMedium")
    medium_is_minimal: bool = Field(False, alias="BFDamageMediumMin")
    long: _Figure = Field(0, alias="BFDamageLong")
    long_is_minimal: bool = Field(False, alias="BFDamageLongMin")
    extreme: _Figure = Field(0, alias="BFDamageExtreme")
    extreme_is_minimal: bool = Field(False, alias="BFDamageExtemeMin")  # The List spells it so.
    overheat: _Figure = Field(0, alias="BFOverheat")
    point_value: _Figure = Field(0, alias="BFPointValue")
    specials: _Words | None = Field(None, alias="BFAbilities")


def read_unit_list(text: str, file: str) -> list[OfficialUnit]:
    """The units of a whole reply, or of its `Units` alone. Raises InputError if it is damaged."""
    reply = _json(text, file)
    units = reply.get("Units") if isinstance(reply, dict) else reply
    if not isinstance(units, list):
        raise InputError(BAD_UNIT_LIST("the reply has no list of `Units`", Place(file, 1), _SAVE_AGAIN))
    return [_official(_checked(unit, position, text, file), file) for position, unit in enumerate(units, 1)]


class Query(NamedTuple):
    """What a reply was asked for: factions by number and by name, and the eras in which units serve."""

    faction_ids: list[int]
    faction_names: list[str]
    era_ids: list[int]


def read_query(text: str, file: str) -> Query:
    """The query of a reply. One that was cut down to its `Units` has none. Raises InputError if damaged."""
    reply = _json(text, file)
    if not isinstance(reply, dict):
        return Query([], [], [])
    filters = parse_qsl(str(reply.get("Search") or "").rpartition("?")[2])
    numbers = [(key.lower(), int(each)) for key, value in filters for each in re.findall(r"\d{1,9}", value)]
    crumbs = reply.get("Crumbs")
    names = []
    for crumb in crumbs if isinstance(crumbs, list) else ():
        if isinstance(crumb, dict) and "faction" in str(crumb.get("Name")).lower():
            names += re.split(r",| or ", str(crumb.get("Value") or ""))
    return Query(
        faction_ids=[number for key, number in numbers if key == "factions"],
        faction_names=[name.strip()[:100] for name in names if name.strip()],
        era_ids=[number for key, number in numbers if key == "availableeras"],
    )


def _json(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        at = Place(file, getattr(error, "lineno", 1))
        message = f"this is not whole JSON: {getattr(error, 'msg', error)}"
        raise InputError(BAD_UNIT_LIST(message, at, _SAVE_AGAIN)) from None


def _checked(unit: Any, position: int, text: str, file: str) -> _Listed:
    try:
        return _Listed.model_validate(unit)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        cause = f"`{key}`: {fault['msg'].lower()}" if key else "it is not a unit"
        at = Place(file, _line_of(unit, text))
        raise InputError(BAD_UNIT_LIST(f"unit {position} of the reply: {cause}", at, _SAVE_AGAIN)) from None


def _line_of(unit: Any, text: str) -> int:
    """The line that has a unit's name, or 1 if that cannot be found."""
    name = unit.get("Name") if isinstance(unit, dict) else None
    start = text.find(json.dumps(name, ensure_ascii=False)) if name else -1
    return 1 + text.count("\n", 0, max(start, 0))


def _official(listed: _Listed, file: str) -> OfficialUnit:
    name = " ".join(listed.name.split())
    return OfficialUnit(
        number=listed.number,
        name=name,
        chassis=(listed.chassis or name).strip(),
        model=(listed.model or "").strip(),
        battle_value=listed.battle_value or None,
        card=_card(listed, name) if listed.type and listed.point_value else None,
        file=file,
    )


def _card(listed: _Listed, name: str) -> Card:
    card_type = (listed.type or "").strip().upper()
    flies = card_type in FLYING_TYPES
    move = "".join((listed.move or "").lower().split())
    inches = re.match(r"\d{0,4}", move)
    role = (listed.role.name or "").strip() if listed.role else ""
    specials = _COMMA_OUTSIDE_BRACKETS.split("".join((listed.specials or "").split()))
    return Card(
        name=name,
        type=card_type,
        size=listed.size,
        move=move,
        tmm=0 if flies or not inches else movement_modifier(int(inches[0] or 0)),
        armor=listed.armor,
        structure=listed.structure,
        short=_damage(listed.short, listed.short_is_minimal),
        medium=_damage(listed.medium, listed.medium_is_minimal),
        long=_damage(listed.long, listed.long_is_minimal),
        overheat=listed.overheat,
        specials=tuple(sorted(filter(None, specials))),
        pv=listed.point_value,
        role=_ROLE_NAMES.get(role, role),
        extreme=_damage(listed.extreme, listed.extreme_is_minimal) if flies else None,
        threshold=listed.threshold if flies else None,
    )


def _damage(points: int, minimal: bool) -> Damage:
    return Damage(0, minimal=True) if minimal else Damage(points)
