"""What every game's scenario file has: a name, a game, and two sides with their forces."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator

from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.roster_file import Entry, RosterFile

_RULEBOOKS = {"Total Warfare": "modern", "Commander's Edition": "modern"}


def one_of(*choices: str, also: dict[str, str] | None = None) -> BeforeValidator:
    """Put it on a `Literal` to take its words in any case and spacing, and the other names in `also`."""
    spellings = {
        match_key(name): choice
        for name, choice in [*zip(choices, choices, strict=True), *(also or {}).items()]
    }

    def choose(value: Any) -> str:
        if isinstance(value, str) and match_key(value) in spellings:
            return spellings[match_key(value)]
        remedy = did_you_mean(str(value), choices, f"write {listed(choices, 'or')}")
        raise ValueError(f"`{str(value)[:60]}` is not one of the choices here | {remedy}")

    return BeforeValidator(choose)


def _force(value: Any) -> str | RosterFile:
    if isinstance(value, str | RosterFile):
        return value
    return RosterFile.model_validate({"units": value} if isinstance(value, list) else value)


ForceEntry = Annotated[
    str | RosterFile, PlainValidator(_force, json_schema_input_type=str | list[Entry] | RosterFile)
]


class SideEntry(FileModel):
    """One side."""

    force: ForceEntry | None = Field(
        default=None,
        description="A roster's or design's path from this file's folder, a design's name, a list of units, "
        "or a whole roster. Without one, the force is given on the command line.",
    )


class Odds(FileModel):
    """What `scenario --balance` measured. It is shown only while the scenario is as it was then."""

    win_rate: Annotated[float, Field(ge=0, le=1)] = Field(description="The attacker's. A draw counts half.")
    games: Annotated[int, Field(ge=1, le=10**9)] = Field(description="How many games were played.")
    seed: Annotated[int, Field(ge=0, le=2**63)] = Field(
        description="The seed with which `playtest` repeats them."
    )
    bots: tuple[Text, Text] = Field(description="The attacker's bot and the defender's.")
    edition: Text = Field(description="The edition that was played: `book` or `modern`.")
    version: Text = Field(description="The version of MechForge whose bots played.")
    points: tuple[float, float] = Field(description="The attacker's points and the defender's.")
    checksum: Text = Field(description="A code that tells whether the scenario has been edited since.")
    changes: tuple[str, ...] = Field(default=(), description="What was done to the forces to even them.")


class ScenarioFile(FileModel):
    """A battle to play-test. The attacker is side A."""

    format: Annotated[int, Field(ge=1, le=1)] = Field(
        default=1, description="The version of this file format."
    )
    name: Text = Field(default="", description="What the scenario is called.")
    description: Annotated[str, Field(max_length=5000)] = Field(
        default="", description="Its story, for the report."
    )
    game: Text = Field(default="", description="The game that it is for.")
    edition: Annotated[Literal["book", "modern"], one_of("book", "modern", also=_RULEBOOKS)] | None = Field(
        default=None,
        description="Its rules: `book`, or `modern` for Total Warfare and the Commander's Edition.",
    )
    swap_sides: bool = Field(
        default=True,
        description="Whether the forces change ends, and attacker for defender, on alternate games.",
    )
    attacker: SideEntry = Field(default_factory=SideEntry, description="Side A.")
    defender: SideEntry = Field(default_factory=SideEntry, description="Side B.")
    odds: Odds | None = Field(default=None, description="The odds that `scenario --balance` measured.")
