"""The roster file's model. The readers of other roster formats fill the same model."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from mechforge.core.text import match_key
from mechforge.formats.file_model import FileModel, Lowered, Text
from mechforge.formats.roster_blocks import (
    BoxesMarked,
    CardBlock,
    CardMarked,
    CombatElementBlock,
    CounterBlock,
    DamageBlock,
    ElementBlock,
    EmbeddedDesign,
    Loyalty,
    Percent,
    Words,
)

MOST_UNITS = 20_000
Skill = Annotated[int, Field(ge=0, le=8)]
Limit = Annotated[int, Field(ge=1, le=10**9)]

_ORGANISATIONS = {
    "inner sphere": ("innersphere", "is", "mercenary", "periphery"),
    "clan": ("clan", "clans"),
    "com guard": ("comguard", "comguards", "comstar", "wordofblake"),
}


def _organisation(value: Any) -> Any:
    return next((name for name, ways in _ORGANISATIONS.items() if match_key(str(value)) in ways), value)


def _formation_type(value: Any) -> Any:
    word = match_key(str(value))
    for ending in ("lance", "star", "formation", "levelii"):
        word = word.removesuffix(ending)
    return "striker" if word in ("cavalry", "strikercavalry") else word or value


FormationType = Annotated[
    Literal["assault", "battle", "command", "fire", "recon", "striker", "support"],
    BeforeValidator(_formation_type),
]


class _Skills(FileModel):
    gunnery: Skill | None = Field(None, description="Gunnery skill. A formation's is its units' default.")
    piloting: Skill | None = Field(None, description="Piloting skill. One more than gunnery by default.")
    skill: Skill | None = Field(None, description="Alpha Strike Skill, if it is not the gunnery skill.")
    experience: Annotated[Literal["green", "regular", "veteran", "elite"], Lowered] | None = Field(
        None, description="Stands for gunnery and piloting of 5/6, 4/5, 3/4 or 2/3."
    )


class UnitEntry(_Skills):
    """A design with its warrior, or a unit whose figures are typed in."""

    design: Annotated[str, Field(max_length=1000)] = Field(
        "", description="A design's name in the library, or its file's path from the roster's folder."
    )
    chassis: Text = Field("", description="With `model`, another way to name the design.")
    model: Text = Field("", description="The model, or the loadout to take from an OmniMech's file.")
    name: Text = Field("", description="What to call the unit. A typed-in unit needs one.")
    motive: Text = Field("", description="MegaMek's word for a unit that is not a 'Mech, such as Tracked.")
    count: Annotated[int, Field(ge=1, le=1000)] = Field(1, description="How many there are.")
    pilot: Text = Field("", description="The warrior's name.")
    hits: Annotated[int, Field(ge=0, le=6)] = Field(0, description="Hits that the warrior has taken.")
    abilities: Words = Field((), description="The warrior's special abilities.")
    commander: bool = Field(False, description="Whether it leads its formation.")
    network: Text = Field("", description="Units with the same word here share a C3 network.")
    role: Text = Field("", description="An Alpha Strike role, in place of the design's.")
    picture: Annotated[str, Field(max_length=1000)] = Field("", description="An image file for its card.")
    damage: DamageBlock | None = Field(None, description="Damage that the unit carries.")
    card_marked: CardMarked | None = Field(None, description="Its damage after an Alpha Strike game.")
    boxes_marked: BoxesMarked | None = Field(None, description="Its damage after a BattleForce 2 game.")
    percent_lost: Percent | None = Field(
        None, description="The armor and structure that it has lost, at least."
    )
    card: CardBlock | None = Field(None, description="A typed-in Alpha Strike card.")
    element: ElementBlock | None = Field(None, description="A typed-in BattleForce 2 element.")
    counter: CounterBlock | None = Field(None, description="A whole Planetary Assault counter.")
    combat_element: CombatElementBlock | None = Field(None, description="A whole ACS Combat Element.")
    embedded: EmbeddedDesign | None = Field(None, description="Its design, in place of the library's.")

    @model_validator(mode="after")
    def _is_something(self) -> "UnitEntry":
        typed = self.card or self.element or self.counter or self.combat_element
        if self.design and self.chassis:
            raise ValueError("the unit has both `design` and `chassis` | keep one")
        stocked = self.counter or self.combat_element or (self.element and self.element.like)
        if not (self.design or self.chassis or self.name or stocked):
            remedy = "add `name:`" if typed else "add `design:` and a design's name or path"
            raise ValueError(f"the unit has no name | {remedy}")
        if (self.counter or self.combat_element) and (
            self.design or self.chassis or self.card or self.element
        ):
            raise ValueError("a counter or Combat Element is a whole formation | give it an entry of its own")
        return self


def _named(value: Any) -> Any:
    return {"design": value} if isinstance(value, str) else value


Entry = Annotated[UnitEntry, BeforeValidator(_named, json_schema_input_type=str | UnitEntry)]


class FormationEntry(_Skills):
    """A lance, company or the like. It may hold units and formations at once."""

    name: Text = Field("", description="What it is called.")
    level: Text = Field("", description="Its size in words, such as lance or Trinary, if that is not plain.")
    type: FormationType | None = Field(None, description="Its Alpha Strike formation type.")
    supports: Text = Field("", description="The formation that a Support formation backs.")
    loyalty: Loyalty | None = Field(None, description="For the Abstract Combat System.")
    percent_lost: Percent | None = Field(None, description="The default for every unit within it.")
    units: tuple[Entry, ...] = Field((), description="Its own units. A long list is grouped in order.")
    formations: tuple["FormationEntry", ...] = Field((), description="The formations within it.")


class Limits(FileModel):
    """The size of force that the players agreed on."""

    pv: Limit | None = Field(None, description="Alpha Strike Point Value, with skills.")
    bv: Limit | None = Field(None, description="Battle Value, with skills and networks.")
    units: Limit | None = Field(None, description="The number of units.")
    size: Limit | None = Field(None, description="The total of the cards' Sizes.")


class RosterFile(FormationEntry):
    """A force: formations, units, or both."""

    format: Annotated[int, Field(ge=1, le=1)] = Field(1, description="The version of this file format.")
    organisation: (
        Annotated[Literal["inner sphere", "clan", "com guard"], BeforeValidator(_organisation)] | None
    ) = Field(None, description="How it is organised. By default, as its names and designs suggest.")
    year: Annotated[int, Field(ge=1900, le=9999)] | None = Field(None, description="No design may be newer.")
    faction: Text = Field("", description="Whose force it is. `validate` names what is not listed for it.")
    limits: Limits = Field(
        default_factory=lambda: Limits.model_validate({}), description="What `validate` holds the force to."
    )

    @model_validator(mode="before")
    @classmethod
    def _either_spelling(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {"organisation" if match_key(str(k)) == "organization" else k: v for k, v in data.items()}
        return data
