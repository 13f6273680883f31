"""The blocks within a roster's unit: typed-in figures for each scale, and damage."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, GetJsonSchemaHandler, model_validator

from mechforge.core.location import Location, find_location
from mechforge.core.text import match_key
from mechforge.formats.file_model import FileModel, Lowered, Text
from mechforge.formats.yaml_file import plain_key
from mechforge.units.marks import CardCritical, ElementCritical, MotiveHit

_OUTSIDE_BRACKETS = re.compile(r"(?:[^,;(]|\([^()]*\)?)+")
_DASHES = ("-", "\u2013", "\u2014")
_INCH_MARKS = re.compile("''|[\u201c\u201d\u2033]| ")


def _words(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [word.strip() for word in _OUTSIDE_BRACKETS.findall(value) if word.strip() not in ("", *_DASHES)]


def _move(value: str) -> str:
    # A bicycle or a monocycle has a letter in brackets, as in 8"w(b).
    pattern = r'(\d{1,3})("?)([a-z]{0,3}|w\([bm]\))'
    modes = [re.fullmatch(pattern, mode) for mode in _INCH_MARKS.sub("", value).lower().split("/")]
    if not all(modes):
        raise ValueError(f'`{value}` is not a Move | write it as the card does, such as 10"/8"j or 8"t')
    # Aerospace units move by thrust, which has no inch mark.
    return "/".join(f"{m[1]}{m[3]}" if m[3] in ("a", "p", "k") else f'{m[1]}"{m[3]}' for m in modes if m)


def _card_damage(value: Any) -> Any:
    text = "0" if value in _DASHES else str(value).removesuffix(".0")
    if not re.fullmatch(r"[0-9]{1,3}|0\*", text):
        raise ValueError(f"`{text[:60]}` is not a damage value | write a whole number, 0* or a dash")
    return text


def _location(value: Any) -> Any:
    if not (found := find_location(str(value))):
        raise ValueError(f"`{str(value)[:60]}` is not a location | write one such as right_torso or RT")
    return found


def _percent_as_typed(value: Any) -> Any:
    """`37,5 %` is 37.5."""
    if not isinstance(value, str):
        return value
    return re.sub(r",(?=\d\d?$)", ".", value.removesuffix("%").strip())


def _not_a_fraction(percent: float) -> float:
    # A workbook keeps a cell that shows 40% as 0.4.
    if 0 < percent < 1:
        raise ValueError(f"`{percent}` is under 1% | write a plain number, such as 40 for 40%")
    return percent


def _spread_damage(data: Any, ranges: tuple[str, str, str], fourth: str = "") -> Any:
    """`damage: 3/3/1` stands for the three ranges' keys. A fighter's card has a `fourth`."""
    if not isinstance(data, dict):
        return data
    plain = {plain_key(str(key)): value for key, value in data.items()}
    if (damage := plain.pop("damage", None)) is None:
        return plain
    values = damage if isinstance(damage, list) else [part.strip() for part in str(damage).split("/")]
    if len(values) == 4 and fourth and fourth not in plain:
        *values, plain[fourth] = values
    if len(values) != 3 or any(key in plain for key in ranges):
        raise ValueError(f"`damage` needs three values, given once | write {'/'.join(ranges)}, as in 3/3/1")
    return plain | dict(zip(ranges, values, strict=True))


Words = Annotated[
    tuple[Text, ...], Field(max_length=100), BeforeValidator(_words, json_schema_input_type=str | list[str])
]
Small = Annotated[int, Field(ge=0, le=999), BeforeValidator(lambda value: 0 if value in _DASHES else value)]
Points = Annotated[int, Field(ge=0, le=99_999)]
CardDamage = Annotated[str, BeforeValidator(_card_damage, json_schema_input_type=str | int)]
Where = Annotated[Location, BeforeValidator(_location, json_schema_input_type=str)]
Percent = Annotated[
    float,
    Field(ge=0, le=100),
    BeforeValidator(_percent_as_typed, json_schema_input_type=float | str),
    AfterValidator(_not_a_fraction),
]
SlotNumber = Annotated[int, Field(ge=1, le=12)]
Loyalty = Annotated[Literal["questionable", "reliable", "fanatical"], Lowered]
_Upper = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)


class CardBlock(FileModel):
    """An Alpha Strike card, as printed."""

    type: Annotated[str, Field(pattern="^[A-Z]{2,3}$"), _Upper] = Field("BM", description="BM, CV, BA, CI...")
    size: Annotated[int, Field(ge=1, le=5)]
    move: Annotated[Text, AfterValidator(_move)] = Field(description='In inches, as in 10"/8"j or 8"t.')
    tmm: Annotated[int, Field(ge=0, le=9)] | None = Field(None, description="By default, from its Move.")
    armor: Small
    structure: Annotated[int, Field(ge=1, le=999)]
    damage: Text = Field("", description="Short, medium and long at once, as in 3/3/0*.")
    short: CardDamage = "0"
    medium: CardDamage = "0"
    long: CardDamage = "0"
    extreme: CardDamage | None = Field(None, description="A fighter's damage at extreme range.")
    threshold: Small | None = Field(None, description="A fighter's armor threshold.")
    overheat: Annotated[int, Field(ge=0, le=4)] = 0
    specials: Words = ()
    pv: Annotated[int, Field(ge=1, le=9999)] | None = Field(None, description="At Skill 4.")
    role: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _ranges(cls, data: Any) -> Any:
        return _spread_damage(data, ("short", "medium", "long"), "extreme")


def _element_mp(value: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}[jtwhnsv]?", mp := value.lower().replace(" ", "")):
        raise ValueError(f"`{value}` is not an MP | write a number, then J or one of t, w, h, n, s and v")
    return mp


class _Stocked(FileModel):
    """Figures that a line of a table fills in. A bare name stands for `{like: name}`."""

    like: Text = Field("", description="The line of the table to start from.")

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: Any) -> Any:
        return {"like": data} if isinstance(data, str) else data

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [{"type": "string"}, handler(schema)]}

    def _require(self, *keys: str) -> None:
        if not self.like and (missing := [key for key in keys if getattr(self, key) is None]):
            raise ValueError(f"`{missing[0]}` is missing | add it, or name a line of the table with `like:`")


class ElementBlock(_Stocked):
    """A BattleForce 2 element, as on its record sheet, or one of the generic elements by name."""

    kind: (
        Annotated[
            Literal["mech", "vehicle", "infantry", "battle armor", "artillery", "fighter", "dropship"],
            Lowered,
        ]
        | None
    ) = Field(None, description="By default a vehicle if its MP has a vehicle's letter, else a 'Mech.")
    mp: Annotated[Text, BeforeValidator(str), AfterValidator(_element_mp)] | None = Field(
        None, description="4, 5J or 8h."
    )
    armor: Small | None = None
    structure: Small | None = None
    damage: Text = Field("", description="Pointblank, medium and long at once, as in 4/2/-.")
    pointblank: Small | None = None
    medium: Small | None = None
    long: Small | None = None
    overheat: Annotated[int, Field(ge=0, le=4)] | None = None
    weight_class: Annotated[Literal["light", "medium", "heavy", "assault"], Lowered] | None = Field(
        None, description="By default, light."
    )
    specials: Words | None = None
    points: Annotated[float, Field(ge=0.5, le=9999, multiple_of=0.5)] | None = Field(
        None, description="When Regular."
    )

    @model_validator(mode="before")
    @classmethod
    def _ranges(cls, data: Any) -> Any:
        return _spread_damage(data, ("pointblank", "medium", "long"))

    @model_validator(mode="after")
    def _has_boxes(self) -> "ElementBlock":
        self._require("mp", "points")
        if not self.like and not (self.armor or self.structure):
            raise ValueError("the element has no boxes | give it `armor`, `structure` or both")
        return self


class CounterBlock(_Stocked):
    """A Planetary Assault counter."""

    code: Annotated[str, Field(pattern="^[A-Z]{1,2}$"), _Upper] | None = Field(None, description="As in GH.")
    mp: Small | None = None
    attack: Small | None = None
    defense: Small | None = None
    toughness: Small | None = None
    transport: Small | None = None
    spaces: Small | None = Field(None, description="The transport spaces that it fills.")
    ranged: bool | None = Field(None, description="Whether it attacks at a distance.")
    points: Points | None = Field(None, description="When Regular. By default, from its ratings.")

    @model_validator(mode="after")
    def _complete(self) -> "CounterBlock":
        self._require("code", "mp", "attack", "defense", "toughness")
        if max(self.attack or 0, self.defense or 0, self.toughness or 0) > 20:
            raise ValueError("a rating is over 20 | check Attack, Defense and Toughness")
        return self


class CombatElementBlock(_Stocked):
    """An Abstract Combat System Combat Element."""

    type: (
        Annotated[Literal["BM", "V", "CI", "BA", "PM", "AS", "DS", "JS", "WS", "SS", "LA", "MX"], _Upper]
        | None
    ) = None
    size: Annotated[int, Field(ge=1, le=5)] | None = None
    mp: Small | None = None
    tmm: Small | None = None
    armor: Annotated[int, Field(ge=1, le=99_999)] | None = None
    damage: Text = Field("", description="Short, medium and long at once, as in 12/9/6.")
    short: Small | None = None
    medium: Small | None = None
    long: Small | None = None
    artillery: Small | None = None
    pv: Points | None = Field(None, description="As fielded; a table's line is priced for its skill.")
    tech: Annotated[Literal["A", "B", "C", "D", "F"], _Upper] | None = None
    cards: Annotated[int, Field(ge=1, le=999)] | None = Field(None, description="How many it stands for.")
    specials: Words | None = Field(None, description="Its special abilities, such as RCN.")

    @model_validator(mode="before")
    @classmethod
    def _ranges(cls, data: Any) -> Any:
        return _spread_damage(data, ("short", "medium", "long"), "extreme")

    @model_validator(mode="after")
    def _complete(self) -> "CombatElementBlock":
        self._require("mp", "armor", "short", "medium", "long", "pv")
        return self


class DamageBlock(FileModel):
    """What is left of a 'Mech, whose slots are counted from 1. Any other kind of unit has only `marked`."""

    armor_left: dict[Where, Small] = Field(default_factory=dict)
    rear_armor_left: dict[Where, Small] = Field(default_factory=dict)
    structure_left: dict[Where, Small] = Field(default_factory=dict)
    destroyed: tuple[Where, ...] = ()
    slots_hit: dict[Where, tuple[SlotNumber, ...]] = Field(default_factory=dict)
    shots_left: dict[Where, dict[SlotNumber, Points]] = Field(default_factory=dict)
    marked: dict[Text, Points] = Field(
        default_factory=dict, description="The boxes marked on each row of the sheet, such as `torso armor`."
    )


class EmbeddedDesign(FileModel):
    """A design's whole file, packed as a MegaMek unit list carries it."""

    file: Annotated[str, Field(max_length=1000)] = Field("", description="Its name, ending in .mtf or .blk.")
    data: str = Field("", description="Its text, compressed with gzip and then written in Base64.")


Critical = Annotated[
    ElementCritical,
    BeforeValidator(lambda value: str(value).lower().partition(" ")[0]),
]

Heat = Annotated[int, Field(ge=0, le=4)]
_AS_WORDS = BeforeValidator(_words, json_schema_input_type=str | list[str])
_CARD_CRITICALS = {
    "engine": "engine",
    "firecontrol": "fire control",
    "firectrl": "fire control",
    "mp": "mp",
    "weapon": "weapon",
    "weapons": "weapon",
}


def _card_critical(value: Any) -> Any:
    return _CARD_CRITICALS.get(match_key(str(value)).removesuffix("hit"), value)


class CardMarked(FileModel):
    """An Alpha Strike card after a game."""

    armor: Small = Field(0, description="Armor points marked off.")
    structure: Small = Field(0, description="Structure points marked off.")
    criticals: Annotated[
        tuple[Annotated[CardCritical, BeforeValidator(_card_critical)], ...], Field(max_length=30), _AS_WORDS
    ] = Field((), description="Each critical hit: engine, fire control, mp or weapon.")
    motive: Annotated[tuple[Annotated[MotiveHit, Lowered], ...], Field(max_length=30), _AS_WORDS] = Field(
        (), description="Each of a vehicle's motive hits: slowed, halved or stopped."
    )
    heat: Heat = Field(0, description="Its place on the heat scale. 4 is shut down.")
    destroyed: bool = Field(False, description="Whether it is destroyed, whatever else is marked.")


class BoxesMarked(FileModel):
    """An element's line of a BattleForce 2 record sheet after a game."""

    armor: Small = Field(0, description="Armor boxes marked off.")
    structure: Small = Field(0, description="Structure boxes marked off.")
    criticals: Annotated[tuple[Critical, ...], Field(max_length=30), _AS_WORDS] = Field(
        (), description="Each critical hit: arm, leg, weapon, engine or head."
    )
    heat: Heat = Field(0, description="Its place on the heat scale. 4 is shut down.")
    destroyed: bool = Field(False, description="Whether it is destroyed, whatever else is marked.")
    seed: Annotated[int, Field(ge=0, le=10**18)] = Field(0, description="Chooses the parts that are hit.")
