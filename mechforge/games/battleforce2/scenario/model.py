"""The model of a BattleForce 2 scenario file."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.map_file import Blocks, HexEntry
from mechforge.formats.scenario import ScenarioFile, SideEntry, one_of
from mechforge.formats.scenario_map import MAP_ENTRY, MapEntry

NAME = "battleforce2"
"""The game's name in the registry, and a scenario's `game`."""

_Type = Literal[
    "stand-up fight", "hide and seek", "hold the line", "extraction", "break through", "the chase", "general"
]
_Edge = Literal["north", "east", "south", "west"]
_Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
_Bomb = Literal["high explosive", "cluster", "inferno", "mines"]
_Light = Literal["day", "dusk", "night"]
_Ice = Literal["none", "water", "all"]
_COMPASS = ("north", "northeast", "southeast", "south", "southwest", "northwest")
_TYPES = {"stand-up": "stand-up fight", "chase": "the chase"}

Facing = Annotated[
    _Facing, one_of(*get_args(_Facing), also=dict(zip(_COMPASS, get_args(_Facing), strict=True)))
]
Bomb = Annotated[_Bomb, one_of(*get_args(_Bomb), also={"he": "high explosive", "mine": "mines"})]


def _listed(value: Any) -> Any:
    return [word.strip() for word in value.split(",")] if isinstance(value, str) else value


def _commands(value: Any) -> Any:
    """A list's name stands as a list of one."""
    if value is False:
        return ["none"]
    return [value] if isinstance(value, str) else value


def _gun(value: Any) -> Any:
    return value if isinstance(value, dict) else {"hex": value}


def _damage(value: str) -> str:
    if not re.fullmatch(r"([0-9]{1,2}|-)(/([0-9]{1,2}|-)){2}", text := value.replace(" ", "")):
        raise ValueError(f"`{value}` is not three Damage Values | write pointblank/medium/long, as in 2/2/2")
    return text.replace("-", "0")


class PostingEntry(FileModel):
    """What is settled for one unit. Its player chooses the rest."""

    unit: Text = Field(description="Its name in the roster, or its ID, such as MH1.")
    hex: HexEntry | None = Field(default=None, description="The hex in which it starts, such as 0507.")
    facing: Facing | None = Field(default=None, description="With `hex`. By default it faces into the map.")
    box: Annotated[int, Field(ge=1, le=8)] | None = Field(
        default=None, description="The box of its side's support map in which it starts."
    )
    aboard: Text = Field(default="", description="The unit that carries it at the start.")
    drop: Annotated[int, Field(ge=1, le=500)] | None = Field(
        default=None, description="The turn in which it drops onto the map."
    )
    hidden: bool = Field(default=False, description="Whether it starts hidden.")
    climbed: bool = Field(default=False, description="With `hex`: whether it has climbed the building there.")
    grounded: bool = Field(default=False, description="Whether an aerospace unit starts on the ground.")
    bombs: Annotated[
        list[Bomb], Field(max_length=20), BeforeValidator(_listed, json_schema_input_type=str | list[_Bomb])
    ] = Field(default=[], description="The bombs that each of its fighters carries.")
    thunder: bool = Field(default=False, description="Whether its missile launchers carry Thunder munitions.")


class EmplacementEntry(FileModel):
    """An armed fortress."""

    hex: HexEntry = Field(description="A hex with a heavy or hardened building.")
    damage: Annotated[Text, AfterValidator(_damage)] = Field(
        default="2/2/2", description="Its pointblank, medium and long Damage Values."
    )


class BattleForceSide(SideEntry):
    """One side."""

    edge: Annotated[_Edge, one_of(*get_args(_Edge))] | None = Field(
        default=None, description="Its home edge. The other side's is opposite. By default a player chooses."
    )
    commands: Annotated[
        list[Text], Field(max_length=100), BeforeValidator(_commands, json_schema_input_type=str | list[str])
    ] = Field(default=[], description="A printed list's name, `none`, or ten commands of your own choice.")
    hidden: Annotated[int, Field(ge=0, le=200)] = Field(
        default=0, description="How many units of its choice it may hide."
    )
    minefields: Annotated[int, Field(ge=0, le=200)] = Field(
        default=0, description="How many minefields it lays where it likes."
    )
    mines: Blocks = Field(default=[], description="Hexes that it has mined.")
    emplacements: Annotated[
        list[
            Annotated[
                EmplacementEntry, BeforeValidator(_gun, json_schema_input_type=str | int | EmplacementEntry)
            ]
        ],
        Field(max_length=50),
    ] = Field(default=[], description="Its armed fortresses: each a hex, or a hex and damage.")
    units: Annotated[list[PostingEntry], Field(max_length=200)] = Field(
        default=[], description="Where particular units start, and what they carry."
    )


def _switch(about: str) -> Any:
    return Field(default=None, description=about)


class BattleForceOptions(FileModel):
    """The special-case rules. One that is not given is off, unless the forces, map or set-up need it."""

    support_map: bool | None = _switch("Eight off-board boxes behind each home edge.")
    aerospace: bool | None = _switch("Fighters and DropShips.")
    artillery: bool | None = _switch("Artillery fires at hexes, from mapsheets away.")
    buildings: bool | None = _switch("Bases, cities and fortresses.")
    clan_honor: bool | None = _switch("A Clan force duels, and never retreats.")
    clearing_woods: bool | None = _switch("Woods can be felled, and ice melted.")
    concealed_units: bool | None = _switch("Counters start face-down.")
    hidden_units: bool | None = _switch("Some counters start off the map.")
    drops: bool | None = _switch("Assault drops.")
    fire: bool | None = _switch("Fire, wind and smoke.")
    minefields: bool | None = _switch("Minefields and Thunder munitions.")
    morale: bool | None = _switch("Units break, rout and rally.")
    victory_by_points: bool = Field(default=False, description="Whether Victory Points pick the winner.")
    turn_limit: Annotated[int, Field(ge=1, le=500)] | None = Field(
        default=None, description="The turn after which the game is stopped; by default 60."
    )


class EnvironmentEntry(FileModel):
    """The world and its weather."""

    celsius: Annotated[int, Field(ge=-273, le=1000)] = Field(default=20, description="The temperature.")
    gravity: Annotated[float, Field(ge=0.2, le=5)] = Field(default=1, description="In G.")
    vacuum: bool = Field(default=False, description="Whether there is no air.")
    light: Annotated[_Light, one_of(*get_args(_Light), also={"twilight": "dusk", "dawn": "dusk"})] = Field(
        default="day", description="Dusk adds 1 to hit, and night 2."
    )
    ice: Annotated[_Ice, one_of(*get_args(_Ice))] = Field(default="none", description="What is ice-coated.")
    iced: Blocks = Field(default=[], description="Further hexes that are ice-coated.")
    frozen_solid: bool = Field(default=False, description="Whether ice bears a jumping 'Mech.")
    burning: Blocks = Field(default=[], description="Hexes that are on fire at the start.")
    wind: Facing | None = Field(
        default=None, description="Where the wind blows toward. By default it is rolled."
    )


class BattleForceScenario(ScenarioFile):
    """A battle under the BattleForce 2 rules."""

    type: Annotated[_Type, one_of(*get_args(_Type), also=_TYPES)] = Field(
        default="stand-up fight", description="One of the rulebook's six types, or its general scenario."
    )
    map: MapEntry | None = Field(default=None, description=MAP_ENTRY)
    options: BattleForceOptions = Field(default_factory=BattleForceOptions, description="The optional rules.")
    environment: EnvironmentEntry = Field(default_factory=EnvironmentEntry, description="The conditions.")
    attacker: BattleForceSide = Field(default_factory=BattleForceSide, description="Side A.")
    defender: BattleForceSide = Field(default_factory=BattleForceSide, description="Side B.")
