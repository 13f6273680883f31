"""A Planetary Assault scenario file: one battle on the battle board, or the invasion of a planet."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from mechforge.core.text import match_key
from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.scenario import ScenarioFile, SideEntry, one_of
from mechforge.formats.yaml_file import plain_key

NAME = "planetary-assault"
"""The game's name in the registry, and a scenario's `game`."""

MOST_POINTS = 3000
MOST_TURNS = 500
_TYPES = ("battle", "assault", "raid", "extraction", "last stand")
_TERRAINS = ("random", "plains", "woods", "mountains", "desert", "arctic", "water", "space")
_OTHER_TERRAINS = {"forest": "woods", "jungle": "woods", "mountain": "mountains", "clear": "plains"}
_OTHER_TERRAINS |= {"plain": "plains", "ocean": "water", "sea": "water"}


def _listed(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Hexes = Annotated[
    tuple[Text, ...], Field(max_length=252), BeforeValidator(_listed, json_schema_input_type=str | list[str])
]


class StraitEntry(FileModel):
    """A hex whose land is divided by water."""

    hex: Text = Field(description="Its name, such as G18.")
    shores: Annotated[tuple[Hexes, ...], Field(min_length=2, max_length=6)] = Field(
        description="For each of its areas of land, the neighbouring hexes that it touches."
    )


class HexsideEntry(FileModel):
    """A hexside between two land hexes that water runs along or across."""

    between: Annotated[Hexes, Field(min_length=2, max_length=2)] = Field(description="The two hexes.")
    crossing: Annotated[Literal["land", "water", "both"], one_of("land", "water", "both")] = Field(
        description="What crosses it: land for ground units, water for naval ones, or both."
    )


class PlanetEntry(FileModel):
    """The planet: drawn in `map`, generated from `seed`, or with neither generated anew for each game."""

    name: Text = Field(default="", description="What it is called.")
    seed: Annotated[int, Field(ge=0, le=2**63)] | None = Field(default=None, description="Generates it.")
    water: Annotated[int, Field(ge=10, le=90)] | None = Field(
        default=None, description="The percentage of a generated planet that is ocean. By default, 55."
    )
    map: Annotated[dict[Text, Text], Field(max_length=50)] | None = Field(
        default=None,
        description="Rows A to P, each with a letter for every hex from the west: `.` plains, `w` woods, "
        "`m` mountains, `d` desert, `a` arctic, `~` ocean. Spaces are ignored.",
    )
    lakes: Hexes = Field(default=(), description="Land hexes with a lake in the middle.")
    islands: Hexes = Field(default=(), description="Land hexes that are islands, though next to other land.")
    canals: Hexes = Field(default=(), description="Land hexes that naval units can also cross.")
    straits: Annotated[tuple[StraitEntry, ...], Field(max_length=252)] = Field(
        default=(), description="Hexes with separate areas of land."
    )
    hexsides: Annotated[tuple[HexsideEntry, ...], Field(max_length=750)] = Field(
        default=(), description="Hexsides that are not as their terrain suggests."
    )

    @model_validator(mode="after")
    def _one_way(self) -> "PlanetEntry":
        if self.map is not None and (self.seed is not None or self.water is not None):
            raise ValueError("a planet with a `map` is not generated | remove `seed` and `water`, or the map")
        drawn = self.lakes or self.islands or self.canals or self.straits or self.hexsides
        if drawn and self.map is None and self.seed is None:
            raise ValueError("these hexes would be on a different planet in each game | add `map` or `seed`")
        return self


def _seeded(value: Any) -> Any:
    if isinstance(value, str) and match_key(value) == "random":
        return {}
    return {"seed": value} if isinstance(value, int | str) else value


class PositionEntry(FileModel):
    """Where a defending settlement or unit starts."""

    unit: Text = Field(description="Its name, its ID such as MH2, or its number in the force.")
    at: Text = Field(
        description="A hex such as G7, `orbit 3`, `planet`, `zenith`, `nadir` or `pirate point`."
    )


class Side(SideEntry):
    """One side."""

    supplied: bool = Field(default=True, description="In a lone battle, whether it is supplied.")
    face_down: bool = Field(
        default=False, description="In a lone battle, whether it is unscouted, and so sets up later."
    )


class Defender(Side):
    """The side that holds the planet."""

    positions: Annotated[tuple[PositionEntry, ...], Field(max_length=500)] = Field(
        default=(), description="Settlements and units that the scenario places. The bot places the rest."
    )
    relief: Text = Field(
        default="Relief", description="In a Last Stand, the formation of its force that is the relief force."
    )


class PlanetaryAssaultOptions(FileModel):
    """What the players agree on beside the scenario."""

    turn_limit: Annotated[int, Field(ge=1, le=MOST_TURNS)] | None = Field(
        default=None, description="The turns after which victory points decide an invasion."
    )
    victory: Annotated[Literal["conditions", "points"], one_of("conditions", "points")] = Field(
        default="conditions",
        description="Whether an assault goes to the side that ends it, or to victory points.",
    )
    settlement_spacing: Annotated[int, Field(ge=0, le=15)] = Field(
        default=0, description="The fewest hexes between settlements. The book's stricter rule is 6."
    )
    recharge_turns: Annotated[int, Field(ge=1, le=99)] | None = Field(
        default=None, description="How long a jump drive takes to charge here. By default, 1D6 + 1."
    )
    scale: Annotated[Literal["standard", "large"], one_of("standard", "large")] = Field(
        default="standard", description="At the large scale a counter is a battalion, not a company."
    )
    rate_by: Annotated[Literal["class", "stats"], one_of("class", "stats")] = Field(
        default="class", description="How a roster's companies become counters."
    )
    battles: Annotated[
        Literal["board", "battleforce2"],
        one_of("board", "battleforce2", also={"battle board": "board", "battleforce": "battleforce2"}),
    ] = Field(default="board", description="Whether ground battles use the battle board, or BattleForce 2.")


class PlanetaryAssaultScenario(ScenarioFile):
    """A battle or an invasion to play-test. The attacker is side A."""

    type: Annotated[
        Literal["battle", "assault", "raid", "extraction", "last stand"],
        one_of(*_TYPES, also={"basic": "assault", "invasion": "assault"}),
    ] = Field(
        default="battle",
        description="A lone battle, or one of the book's scenarios. With a `planet` or `points`, it is by "
        "default an assault.",
    )
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)] = Field(
        default=200, description="The attacker's budget in an invasion. The defender's follows from it."
    )
    planet: Annotated[
        PlanetEntry, BeforeValidator(_seeded, json_schema_input_type=int | str | PlanetEntry)
    ] = Field(default_factory=PlanetEntry, description="The planet of an invasion, or only its seed.")
    world: (
        Annotated[Literal["major", "minor", "unpopulated"], one_of("major", "minor", "unpopulated")] | None
    ) = Field(
        default=None, description="Who controls empty hexes. By default major in an extraction, else minor."
    )
    terrain: Annotated[
        Literal["random", "plains", "woods", "mountains", "desert", "arctic", "water", "space"],
        one_of(*_TERRAINS, also=_OTHER_TERRAINS),
    ] = Field(default="random", description="The hex of a lone battle. `random` draws a land terrain.")
    shore: Annotated[Literal["island", "lake"], one_of("island", "lake")] | None = Field(
        default=None, description="Whether a lone battle's land hex is an island, or surrounds a lake."
    )
    options: PlanetaryAssaultOptions = Field(
        default_factory=PlanetaryAssaultOptions, description="The optional rules."
    )
    attacker: Side = Field(default_factory=Side, description="Side A.")
    defender: Defender = Field(default_factory=Defender, description="Side B.")

    @model_validator(mode="before")
    @classmethod
    def _by_its_type(cls, data: Any) -> Any:
        """The sides of an invasion keep their roles."""
        if not isinstance(data, dict):
            return data
        stated = {plain_key(str(key)): value for key, value in data.items() if value is not None}
        kind = stated.get("type", "assault" if stated.keys() & {"planet", "points"} else "battle")
        return {"type": kind, "swap_sides": match_key(str(kind)) == "battle"} | stated
