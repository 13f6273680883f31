"""The keys of an Abstract Combat System scenario."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.scenario import ScenarioFile, SideEntry, one_of

NAME = "acs"
"""The game's name in the registry, and a scenario's `game`."""

_FACILITIES = ("minor capital", "major capital", "minor industry", "major industry", "supply depot")
_OTHER_FACILITIES = {
    "minor industrial facility": "minor industry",
    "major industrial facility": "major industry",
    "supply dump": "supply depot",
    "depot": "supply depot",
}


def _place(value: Any) -> Any:
    """`7`, `07` and `hex 7` are H7; `m 8` is M8."""
    found = re.fullmatch(
        r"(?:sector|zone)?(hex|[himop]?)0*([0-9]{1,3})", re.sub(r"[\s-]", "", str(value).lower())
    )
    if not found:
        raise ValueError(f"`{str(value)[:60]}` is not a place | write a hex's number, or a sector such as M8")
    return f"{found[1][:1].upper() or 'H'}{found[2]}"


def _hex(value: Any) -> Any:
    if not re.fullmatch(r"(h|hex)?\s*[0-9]{1,3}", str(value).lower()):
        raise ValueError(f"`{str(value)[:60]}` is not a hex | write its number; the middle one is 1")
    return _place(value)


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _mercenaries(value: Any) -> Any:
    word = str(value).lower()
    if word in ("true", "yes"):
        return ["all"]
    if word in ("false", "no", "none"):
        return []
    return _several(value)


PlaceEntry = Annotated[str, BeforeValidator(_place, json_schema_input_type=str | int)]
HexNumber = Annotated[str, BeforeValidator(_hex, json_schema_input_type=str | int)]
Names = Annotated[
    tuple[Text, ...],
    Field(max_length=300),
    BeforeValidator(_several, json_schema_input_type=str | list[Text]),
]


class FormationPlan(FileModel):
    """A Formation that the scenario fixes. The bot forms up whatever is in none."""

    name: Text = Field("", description="What it is called. Without `elements`, the command or Element it is.")
    elements: Names = Field(
        (), description="Its Elements and commands by name, as `command / element`, or by their numbers."
    )
    recon: bool = Field(False, description="Whether it is a Recon Formation.")
    orders: (
        Annotated[
            Literal["assault", "transport", "drop", "defend", "patrol"],
            one_of("assault", "transport", "drop", "defend", "patrol", also={"defensive patrol": "patrol"}),
        ]
        | None
    ) = Field(
        None,
        description="The attacker's: assault, transport or drop. The defender's: defend, assault or patrol.",
    )
    at: PlaceEntry | None = Field(
        None, description="The hex or sector where it starts. By default the bot's choice."
    )
    carrier: Text = Field("", description="The attacker's Formation of ships that brings it.")
    hidden: bool | None = Field(
        None, description="Whether it tries to hide at the start. By default the bot's choice."
    )

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class ArmyEntry(SideEntry):
    """One army."""

    formations: Annotated[tuple[FormationPlan, ...], Field(max_length=300)] = Field(
        (), description="Formations that are fixed beforehand."
    )
    leadership: Annotated[int, Field(ge=0, le=20)] | None = Field(
        None, description="Its Leadership Rating. By default, from its best Formation's experience."
    )
    doctrine: Annotated[
        Literal["superior", "ordinary", "inferior"], one_of("superior", "ordinary", "inferior")
    ] = Field("ordinary", description="Its nation's combat doctrine.")
    command_skill: Annotated[int, Field(ge=-6, le=6)] = Field(
        0, description="An agreed bonus to its initiative, drops and evasion."
    )
    technology: Annotated[Literal["A", "B", "C", "D", "F"], one_of("A", "B", "C", "D", "F")] | None = Field(
        None, description="A tech class for all its Elements, in place of their own."
    )
    supply: Annotated[
        Literal["full", "partial", "none"], one_of("full", "partial", "none", also={"partly": "partial"})
    ] = Field("full", description="How well it is supplied.")
    satellites: bool = Field(False, description="Whether it has satellite recon.")
    mercenaries: Annotated[
        tuple[Text, ...],
        Field(max_length=300),
        BeforeValidator(_mercenaries, json_schema_input_type=bool | str | list[Text]),
    ] = Field((), description="Its commands or Elements that are mercenaries, or `true` for all.")


class AttackerEntry(ArmyEntry):
    """The invader."""

    jump_point: Annotated[Literal["standard", "outer", "middle"], one_of("standard", "outer", "middle")] = (
        Field("standard", description="Where it arrives: a standard point, or a pirate point in that zone.")
    )
    espionage: Annotated[int, Field(ge=0, le=12)] = Field(
        0, description="The margin of a successful espionage mission, added to its first initiative."
    )
    nuclear_weapons: Names = Field((), description="Each weapon that it may use on a fortification.")


class FortificationEntry(FileModel):
    """A fortress hex."""

    hex: HexNumber = Field(description="Its hex.")
    type: Annotated[
        Literal["standard", "capital", "castle brian"],
        one_of("standard", "capital", "castle brian", also={"brian": "castle brian"}),
    ] = Field("standard", description="Its class.")
    level: Annotated[int, Field(ge=1, le=9)] = Field(
        1, description="1 to 4 if standard, and otherwise 1 to 5."
    )
    weapons: Annotated[int, Field(ge=0, le=9)] = Field(0, description="The grade of its weapons, up to 3.")
    surface_to_orbit: Annotated[int, Field(ge=0, le=20)] = Field(
        0, description="Its levels of surface-to-orbit weapons. A standard one has none."
    )
    sabotaged: bool = Field(False, description="Whether the attacker's agents have taken a level off it.")
    infiltrated: bool = Field(False, description="Whether the attacker can fight inside it.")


class FacilityEntry(FileModel):
    """A capital, an industry or a supply depot."""

    hex: HexNumber = Field(description="Its hex.")
    type: Annotated[
        Literal["minor capital", "major capital", "minor industry", "major industry", "supply depot"],
        one_of(*_FACILITIES, also=_OTHER_FACILITIES),
    ] = Field(description="What it is.")
    supply_points: Annotated[int, Field(ge=1, le=100_000)] | None = Field(
        None, description="What a depot holds. By default, a regiment of space."
    )
    inside: bool = Field(
        False, description="Whether it is within the hex's fortification, and takes up space."
    )


class WorldEntry(FileModel):
    """The defender's world."""

    rings: Annotated[int, Field(ge=1, le=5)] = Field(
        2, description="The rings of hexes around the middle one."
    )
    transit_days: Annotated[int, Field(ge=1, le=999)] | None = Field(
        None, description="The days from the jump point, if that is not about a week."
    )
    fortifications: Annotated[tuple[FortificationEntry, ...], Field(max_length=91)] = Field(
        (), description="One to a hex."
    )
    facilities: Annotated[tuple[FacilityEntry, ...], Field(max_length=100)] = Field(
        (), description="What the war is fought for."
    )
    air_bases: Annotated[
        tuple[HexNumber, ...],
        Field(max_length=91),
        BeforeValidator(_several, json_schema_input_type=int | list[int]),
    ] = Field((), description="The hexes that the defender's fighters may use. By default, any.")


class AcsOptions(FileModel):
    """Optional rules."""

    turn_limit: Annotated[int, Field(ge=1, le=200)] | None = Field(
        None, description="The most weeks to play."
    )
    in_system_jumps: bool = Field(False, description="Whether JumpShips and WarShips may jump once in play.")
    base_scale: Annotated[Literal["battalion", "regiment"], one_of("battalion", "regiment")] = Field(
        "battalion", description="At `regiment`, no command is divided between Formations."
    )
    largest_formation: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, description="In regiments, Clusters or Level IVs, in place of the usual limit."
    )


class AcsScenario(ScenarioFile):
    """An invasion under the Abstract Combat System."""

    approach: bool = Field(
        True, description="Whether the attacker starts at a jump point, or has already landed."
    )
    objective: Annotated[
        Literal["defeat the enemy", "take the facilities"], one_of("defeat the enemy", "take the facilities")
    ] = Field(
        "defeat the enemy", description="With the second, the attacker needs every facility to win on time."
    )
    world: WorldEntry = Field(
        default_factory=lambda: WorldEntry.model_validate({}), description="The map, and what stands on it."
    )
    options: AcsOptions = Field(
        default_factory=lambda: AcsOptions.model_validate({}), description="Optional rules."
    )
    attacker: AttackerEntry = Field(
        default_factory=lambda: AttackerEntry.model_validate({}), description="Side A."
    )
    defender: ArmyEntry = Field(default_factory=lambda: ArmyEntry.model_validate({}), description="Side B.")
