"""One unit of an export of Jeff's BattleTech Tools: a card, a design, or a Master Unit List record."""

from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from mechforge.core.diagnostic import InputError
from mechforge.formats.lists.json_file import BAD_EXPORT, EXPORT_AGAIN, JsonObject
from mechforge.formats.roster_listing import Clues
from mechforge.formats.unit_list import FLYING_TYPES

_RANGES = ("short", "medium", "long")
_NO_ROLE = ("", "None", "Not Specified", "Undetermined")


class ExportedUnit(NamedTuple):
    """A unit's roster entry, how to find its design, and what of it has no place in a roster."""

    entry: dict[str, Any]
    clues: Clues
    unread: list[str]


class _Exported(BaseModel):
    """The keys that we read of one object. The program writes null for what it lacks."""

    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data


class _Pilot(_Exported):
    name: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int = 0
    alpha_strike_abilities: list[Any] = []


class _Move(_Exported):
    move: int
    type: str = ""


class _Member(_Exported):
    """A member of an Alpha Strike group. Each list of booleans is a row of boxes, true where it is marked."""

    mul_id: int = Field(0, alias="mulID")
    name: str = ""
    chassis: str = Field("", alias="class")
    variant: str = ""
    custom_name: str = ""
    current_skill: int | None = None
    pilot: _Pilot = _Pilot()
    current_armor: list[bool | None] = []
    current_structure: list[bool | None] = []
    current_heat: int = 0
    engine_hits: list[bool | None] = []
    fire_control_hits: list[bool | None] = []
    mp_control_hits: list[bool | None] = []
    weapon_hits: list[bool | None] = []
    vehicle_motive910: list[bool | None] = []
    vehicle_motive11: list[bool | None] = []
    vehicle_motive12: bool = False
    move: list[_Move] | str = ""
    abilities: list[str] | str = ""
    damage: dict[str, Any] = {}


class _Design(_Exported):
    """A member of a classic group. Its `name` is the chassis."""

    name: str = ""
    model: str = ""
    nickname: str = ""
    tonnage: float | None = None
    pilot: _Pilot = _Pilot()


class _Record(_Exported):
    """A member of an old Alpha Strike group, as the Master Unit List gave it."""

    number: int = Field(0, alias="Id")
    name: str = Field(alias="Name")
    skill: int = Field(0, alias="Skill")
    custom_name: str = ""
    current_skill: int | None = None


Model = TypeVar("Model", bound=_Exported)


def exported_unit(unit: JsonObject, in_alpha_strike: bool) -> ExportedUnit:
    """Raises InputError if the unit is damaged."""
    if "Name" in unit:
        exported = _from_record(unit)
    elif in_alpha_strike or "mulID" in unit:
        exported = _from_member(unit)
    else:
        exported = _from_design(unit)
    if not exported.entry["design"]:
        raise InputError(BAD_EXPORT("a unit of the export has no `name`", unit.place, EXPORT_AGAIN))
    return exported


def _checked(model: type[Model], unit: JsonObject) -> Model:
    try:
        return model.model_validate(unit)
    except ValidationError as error:
        fault = error.errors()[0]
        name = unit.get("name") or unit.get("Name") or "a unit"
        message = f"the `{fault['loc'][0]}` of {name} is damaged: {fault['msg'].lower()}"
        raise InputError(BAD_EXPORT(message, unit.place, EXPORT_AGAIN)) from None


def _warrior(pilot: _Pilot) -> dict[str, Any]:
    return {"pilot": pilot.name, "gunnery": pilot.gunnery, "piloting": pilot.piloting, "hits": pilot.wounds}


def _from_design(unit: JsonObject) -> ExportedUnit:
    design = _checked(_Design, unit)
    name = design.name if design.name.endswith(f" {design.model}") else f"{design.name} {design.model}"
    entry = {"design": name.strip(), "name": design.nickname} | _warrior(design.pilot)
    unread = ["the designs within it, which are matched by name and so lose any changes or damage"]
    return ExportedUnit(entry, Clues(tons=design.tonnage), unread)


def _from_member(unit: JsonObject) -> ExportedUnit:
    member = _checked(_Member, unit)
    name = member.name or member.chassis
    if member.variant.lower() not in name.lower():
        name += f" {member.variant}"
    entry = {"design": name or str(member.mul_id or ""), "name": member.custom_name} | _warrior(member.pilot)
    if member.current_skill is not None:
        # The program keeps the Skill as the pilot's gunnery.
        entry["gunnery"] = member.current_skill
    entry["card_marked"] = _marks(member)
    unread = ["the pilots' special abilities"] if any(member.pilot.alpha_strike_abilities) else []
    card = _card(unit, member) if "size" in unit else None
    return ExportedUnit(entry, Clues(mul_id=member.mul_id or None, card=card), unread)


def _marks(member: _Member) -> dict[str, Any] | None:
    """What has been crossed off the member's card, if anything has."""

    def marked(rows: dict[str, list[bool | None]]) -> list[str]:
        return [hit for hit, boxes in rows.items() for box in boxes if box]

    criticals = {
        "engine": member.engine_hits,
        "fire control": member.fire_control_hits,
        "mp": member.mp_control_hits,
        "weapon": member.weapon_hits,
    }
    motive: dict[str, list[bool | None]] = {
        "slowed": member.vehicle_motive910,
        "halved": member.vehicle_motive11,
        "stopped": [member.vehicle_motive12],
    }
    marks = {
        "armor": member.current_armor.count(True),
        "structure": member.current_structure.count(True),
        "heat": member.current_heat,
        "criticals": marked(criticals),
        "motive": marked(motive),
    }
    return marks if any(marks.values()) else None


def _card(unit: JsonObject, member: _Member) -> dict[str, Any]:
    """The member's card as a roster would type it in. It is checked only if it is needed."""
    card = {key: unit.get(key) for key in ("type", "size", "armor", "structure", "overheat")}
    card |= {"pv": unit.get("basePoints"), "role": _role(unit.get("role"))}
    # The program splits the specials at every comma, even within a turret's brackets.
    card["specials"] = member.abilities if isinstance(member.abilities, str) else ",".join(member.abilities)
    if isinstance(member.move, str):
        card["move"] = member.move
    else:
        card["move"] = "/".join(f"{mode.move}{mode.type}" for mode in member.move)
    for reach in (*_RANGES, "extreme"):
        card[reach] = "0*" if member.damage.get(f"{reach}Minimal") else member.damage.get(reach)
    return _with_threshold(card, unit.get("threshold"))


def _from_record(unit: JsonObject) -> ExportedUnit:
    record = _checked(_Record, unit)
    # The List gives a Skill of 0 where none was chosen.
    skill = (record.skill or None) if record.current_skill is None else record.current_skill
    entry = {"design": record.name, "name": record.custom_name, "gunnery": skill}
    card = {
        key.lower(): unit.get(f"BF{key}")
        for key in ("Type", "Size", "Move", "Armor", "Structure", "Overheat")
    }
    role = unit.get("Role")
    card["role"] = _role(role.get("Name") if isinstance(role, dict) else role)
    card |= {"specials": unit.get("BFAbilities"), "pv": unit.get("BFPointValue")}
    for reach in (*_RANGES, "extreme"):
        key = f"BFDamage{reach.title()}"
        card[reach] = "0*" if unit.get(f"{key}Min") else unit.get(key)
    card = _with_threshold(card, unit.get("BFThreshold"))
    return ExportedUnit(entry, Clues(mul_id=record.number or None, card=card if card["size"] else None), [])


def _role(role: Any) -> Any:
    return None if role in _NO_ROLE else role


def _with_threshold(card: dict[str, Any], threshold: Any) -> dict[str, Any]:
    """Only a unit that flies has a threshold, and damage at Extreme range."""
    if str(card["type"]).upper() in FLYING_TYPES:
        return card | {"threshold": threshold}
    return card | {"extreme": None}
