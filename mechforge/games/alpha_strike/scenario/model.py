"""The model of an Alpha Strike scenario file. Distances are inches from the table's south-west corner."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, model_validator

from mechforge.core.text import match_key
from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.roster_blocks import Words
from mechforge.formats.roster_file import FormationType
from mechforge.formats.scenario import ScenarioFile, SideEntry, one_of

NAME = "alpha-strike"
"""The game's name in the registry, and a scenario's `game`."""

ROLL = -1
"""Stands for the word `roll` where a number may be left to the dice."""

_Objective = Literal[
    "pickup",
    "cripple",
    "objective raid",
    "control the field",
    "destroy the enemy",
    "hold the fort",
    "breakthrough",
    "find the target",
    "random",
]
_Kind = Literal["woods", "tree", "hill", "water", "rough", "rubble", "building", "road"]
_Layout = Literal["standard", "groves", "town", "open"]
_First = Literal["attacker", "defender", "initiative"]


def _without_inch_mark(value: Any) -> Any:
    return re.sub("(''|[\"\u201d\u2033]| ?in(ch|ches)?)$", "", value) if isinstance(value, str) else value


def _pair(value: Any) -> Any:
    parts = re.split(r"\s*[,x\u00d7]\s*", value.strip("() ")) if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise ValueError("this needs two numbers | write them as in [12, 30]")
    return parts


def _number_or_roll(value: Any) -> Any:
    if match_key(str(value)) in ("roll", "random"):
        return ROLL
    if not re.fullmatch(r"[0-9]{1,2}", str(value)):
        raise ValueError(f"`{str(value)[:60]}` is not allowed here | write a number from 0 to 99, or `roll`")
    return value


_Inches = BeforeValidator(_without_inch_mark)
Coordinate = Annotated[float, Field(ge=-1000, le=1000), _Inches]
Extent = Annotated[float, Field(ge=0.1, le=200), _Inches]
Point = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Objective = Annotated[_Objective, one_of(*get_args(_Objective), also={"raid": "objective raid"})]
NumberOrRoll = Annotated[int, BeforeValidator(_number_or_roll, json_schema_input_type=int | Literal["roll"])]


class PieceEntry(FileModel):
    """A piece of terrain: a disc, a rectangle, or a convex polygon."""

    kind: Annotated[_Kind, one_of(*get_args(_Kind), also={"wood": "woods", "forest": "woods"})]
    at: Point | None = Field(default=None, description="Its center.")
    diameter: Extent | None = Field(default=None, description="For a disc. A tree is 2 across by default.")
    size: Annotated[tuple[Extent, Extent], BeforeValidator(_pair)] | None = Field(
        default=None, description="For a rectangle: east to west, then south to north."
    )
    turned: Annotated[float, Field(ge=-360, le=360)] = Field(
        default=0, description="A rectangle's turn, clockwise."
    )
    corners: Annotated[tuple[Point, ...], Field(max_length=40)] = Field(
        default=(), description="For a polygon."
    )
    height: Annotated[int, Field(ge=1, le=12), _Inches] | None = Field(
        default=None, description="A hill's above the table (1 by default); others' above their ground (2)."
    )
    type: Text = Field(
        default="", description="A building's: light, medium (the default), heavy or hardened."
    )
    cf: Annotated[int, Field(ge=1, le=999)] | None = Field(
        default=None, description="A building's construction factor."
    )

    @model_validator(mode="after")
    def _has_one_shape(self) -> "PieceEntry":
        shapes = sum(map(bool, (self.diameter, self.size, self.corners)))
        if shapes > 1 or (not shapes and self.kind != "tree"):
            raise ValueError(f"the {self.kind} needs one shape | give `diameter`, `size` or `corners`")
        if bool(self.corners) == bool(self.at):
            raise ValueError(f"the {self.kind} needs one place | give `at`, unless it has `corners`")
        if self.kind != "building" and (self.type or self.cf):
            raise ValueError("only a building has a `type` or a `cf` | remove it")
        if self.height and self.kind in ("water", "rough", "rubble", "road"):
            raise ValueError(f"{self.kind} has no height in these rules | remove `height`")
        if self.turned and not self.size:
            raise ValueError("only a rectangle can be `turned` | remove it, or give `size`")
        return self


class PositionEntry(FileModel):
    """Where a unit starts."""

    unit: Text = Field(description="Its number in the force, its name, or its pilot's.")
    at: Point = Field(description="The center of its base.")
    facing: Annotated[float, Field(ge=-360, le=360)] | None = Field(
        default=None, description="Degrees clockwise from north. By default it faces the enemy's edge."
    )


class MechWarriorEntry(FileModel):
    """A MechWarrior card. One of the agreed cost is attached."""

    name: Text
    unit: Text = Field(description="The unit that it goes with: its number in the force, or its name.")
    skill: Annotated[int, Field(ge=0, le=8)]
    cost: Annotated[int, Field(ge=1, le=99)] = Field(description="The cost of its special pilot abilities.")
    abilities: Words = ()


class AlphaStrikeSide(SideEntry):
    """One side. The attacker's home edge is the south."""

    objective: Objective | None = Field(
        default=None, description="Its own objective, in place of the scenario's."
    )
    support_points: Annotated[int, Field(ge=0, le=99)] | None = Field(
        default=None, description="Its own Battlefield Support Points, in place of the scenario's."
    )
    support: Words = Field(default=(), description="The support that it buys. By default its bot chooses.")
    positions: Annotated[tuple[PositionEntry, ...], Field(max_length=200)] = Field(
        default=(), description="Units that start at fixed places."
    )
    mechwarriors: Annotated[tuple[MechWarriorEntry, ...], Field(max_length=50)] = Field(
        default=(), description="Its MechWarrior cards."
    )
    grants: dict[Text, FormationType] = Field(
        default_factory=dict,
        description="Formations, by name, that get a type's bonus without meeting its requirements.",
    )
    deploys_at_a_time: Annotated[int, Field(ge=1, le=200)] = Field(
        default=1, description="How many units it places before the other side places again."
    )


class TableEntry(FileModel):
    """The playing area."""

    width: Annotated[float, Field(ge=24, le=144), _Inches] | None = Field(
        default=None, description="Along the home edges: 48, or 72 with over 16 units, by default."
    )
    depth: Annotated[float, Field(ge=24, le=96), _Inches] = Field(
        default=48, description="Between the home edges."
    )


class DeploymentEntry(FileModel):
    """Units start on the table. Without this they enter it on the first turn."""

    zone: Annotated[float, Field(ge=1.25, le=48), _Inches] = Field(
        default=6, description="How near its home edge a whole base must be."
    )
    first: Annotated[_First, one_of(*get_args(_First))] = Field(
        default="initiative", description="Who places first. With `initiative`, the winner of a roll chooses."
    )


class OptionsEntry(FileModel):
    """The optional rules."""

    forced_withdrawal: bool = Field(
        default=False, description="Crippled 'Mechs must make for their home edge."
    )
    multiple_attack_rolls: bool = Field(
        default=False, description="One attack roll for each point of damage."
    )
    formations: bool = Field(default=True, description="Formations that have a `type` get its bonus.")
    support_points: NumberOrRoll = Field(
        default=0, description="Battlefield Support Points for each side, or `roll`."
    )
    mechwarrior_cost: NumberOrRoll | None = Field(
        default=None,
        description="The cost of MechWarrior card, or `roll`. By default, the highest that both sides have.",
    )
    turn_limit: Annotated[int, Field(ge=1, le=200)] | None = Field(
        default=None,
        description="The turns after which victory points decide. By default, the house table's.",
    )


class AlphaStrikeScenario(ScenarioFile):
    """An Alpha Strike battle to play-test."""

    objective: Objective = Field(default="pickup", description="How both sides win.")
    table: TableEntry = Field(default_factory=TableEntry)
    layout: Annotated[_Layout, one_of(*get_args(_Layout), also={"none": "open", "clear": "open"})] | None = (
        Field(None, description="Terrain laid out anew for each game: `standard` unless `terrain` is given.")
    )
    terrain: Annotated[tuple[PieceEntry, ...], Field(max_length=200)] = Field(
        default=(), description="Fixed terrain."
    )
    deployment: DeploymentEntry | None = None
    options: OptionsEntry = Field(default_factory=OptionsEntry)
    attacker: AlphaStrikeSide = Field(default_factory=AlphaStrikeSide, description="Side A.")
    defender: AlphaStrikeSide = Field(default_factory=AlphaStrikeSide, description="Side B.")
