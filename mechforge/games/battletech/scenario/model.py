"""The model of a BattleTech scenario file."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from mechforge.formats.file_model import FileModel
from mechforge.formats.map_file import HexEntry
from mechforge.formats.scenario import ScenarioFile, SideEntry, one_of
from mechforge.formats.scenario_map import MAP_ENTRY, MapEntry

NAME = "battletech"
"""The game's name in the registry, and a scenario's `game`."""

_Level = Literal["training", "advanced", "expert"]
_Attack = Literal["punch", "kick", "push", "charge", "death from above"]
_Edge = Literal["north", "east", "south", "west"]
_Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
_LEVELS = {
    "BattleMech Training": "training",
    "Advanced Gunnery": "advanced",
    "Expert BattleLance": "expert",
}
_FACINGS = dict(
    zip(
        ("north", "northeast", "southeast", "south", "southwest", "northwest"), get_args(_Facing), strict=True
    )
)


def _attacks(value: Any) -> Any:
    if not isinstance(value, str | bool):
        return value
    word = str(value).lower()
    if word in ("all", "true", "yes", "none", "false", "no"):
        return list(get_args(_Attack)) if word in ("all", "true", "yes") else []
    return str(value).split(",")


Attack = Annotated[_Attack, one_of(*get_args(_Attack), also={"dfa": "death from above"})]


class PostEntry(FileModel):
    """Where one 'Mech starts."""

    hex: HexEntry = Field(description="Its hex, such as 0507.")
    facing: Annotated[_Facing, one_of(*get_args(_Facing), also=_FACINGS)] | None = Field(
        default=None, description="By default it faces away from its side's edge."
    )


def _post(value: Any) -> Any:
    return value if isinstance(value, dict) else {"hex": value}


class BattleTechSide(SideEntry):
    """One side."""

    edge: Annotated[_Edge, one_of(*get_args(_Edge))] | None = Field(
        default=None,
        description="Where it starts. By default the attacker is south, and the two are opposite.",
    )
    depth: Annotated[int, Field(ge=1, le=100)] | None = Field(
        default=None,
        description="How many rows from that edge it may start in: by default 1, or 2 past a lance.",
    )
    positions: Annotated[
        list[Annotated[PostEntry, BeforeValidator(_post, json_schema_input_type=str | int | PostEntry)]],
        Field(max_length=200),
    ] = Field(
        default=[], description="Fixed places for its first 'Mechs, in order: a hex, or a hex and facing."
    )
    kills: Annotated[list[Annotated[int, Field(ge=0, le=999)]], Field(max_length=200)] = Field(
        default=[], description="Each warrior's earlier kills, in order. Every four improve a skill by 1."
    )


class BattleTechOptions(FileModel):
    """The parts of Expert BattleLance, and the optional rules."""

    physical_attacks: Annotated[
        list[Attack],
        Field(max_length=20),
        BeforeValidator(_attacks, json_schema_input_type=list[_Attack] | Literal["all", "none"] | bool),
    ] = Field(default=list(get_args(_Attack)), description="Those in play: a list, `all` or `none`.")
    clearing_woods: bool = Field(default=False, description="Whether heavy weapons can fell woods.")
    fire: bool = Field(default=False, description="Whether woods burn, with wind, spreading and smoke.")
    clubs: bool = Field(default=False, description="Whether a limb that is blown off can be used as a club.")
    variable_skills: bool = Field(
        default=False, description="Whether each warrior's skills are rolled, in place of the roster's."
    )
    forced_withdrawal: bool = Field(
        default=False,
        description="Whether a crippled 'Mech must head for its side's edge, and leave the map.",
    )
    turn_limit: Annotated[int, Field(ge=1, le=500)] | None = Field(
        default=None, description="The turn after which the game is a draw; by default 60."
    )


class BattleTechScenario(ScenarioFile):
    """A battle under the BattleTech rules."""

    level: Annotated[_Level, one_of(*get_args(_Level), also=_LEVELS)] = Field(
        default="expert", description="BattleMech Training, Advanced Gunnery or Expert BattleLance."
    )
    map: MapEntry | None = Field(default=None, description=MAP_ENTRY)
    options: BattleTechOptions = Field(default_factory=BattleTechOptions, description="The optional rules.")
    attacker: BattleTechSide = Field(default_factory=BattleTechSide, description="Side A.")
    defender: BattleTechSide = Field(default_factory=BattleTechSide, description="Side B.")
