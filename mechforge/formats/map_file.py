"""The model of our own hex map file."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from mechforge.core.diagnostic import Code
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.scenario import one_of
from mechforge.units.hexmap import BUILDINGS, SCALES, SHEET_HEIGHT, SHEET_WIDTH, Hex

LONGEST_SIDE = 200
MOST_HEXES = 10_000
HIGHEST = 99
BAD_MAP = Code("bad-map", "A hex map cannot be found, read or joined to its neighbours.")

_DASH = re.compile(r"\s*[-\u2010-\u2015]\s*")
_FEATURE = re.compile(r"([a-z _-]*?[a-z])[ _]*(-?\d{1,2})?")
_PLAIN: dict[str, dict[str, int]] = {
    "light woods": {"woods": 1},
    "heavy woods": {"woods": 2},
    "rough": {"rough": True},
    "rubble": {"rubble": True},
    "pavement": {"pavement": True},
}
_NUMBERED = ("level", "sublevel", "water", *(f"{kind} building" for kind in BUILDINGS[1:]))
_OTHER_NAMES = {"woods": "light woods", "depth": "water", "paved": "pavement", "building": "medium building"}


def parse_hex(value: Any) -> Hex:
    """`0507`, or `507` once something has dropped its zero. Past 99, each half has three digits."""
    if isinstance(value, tuple) and len(value) == 2:
        return value
    if not re.fullmatch(r"[0-9]{3,6}", text := str(value).strip()):
        raise ValueError(
            f"`{text[:60]}` is not a hex | write its column and row in four digits, such as 0507"
        )
    half = (len(text) + 1) // 2
    return int(text[:-half]), int(text[-half:])


class Block(NamedTuple):
    """The hexes in the columns and rows from one to another."""

    first: Hex
    last: Hex

    @property
    def hexes(self) -> list[Hex]:
        (west, east), (north, south) = (sorted(ends) for ends in zip(self.first, self.last, strict=True))
        return [(column, row) for column in range(west, east + 1) for row in range(north, south + 1)]


def _block(value: Any) -> Block:
    first, dash, last = _DASH.sub("-", str(value)).partition("-")
    return Block(parse_hex(first), parse_hex(last if dash else first))


def _words(value: Any) -> Any:
    """Hexes may be a list, or a line of text with spaces or commas between them."""
    if isinstance(value, dict):
        return value
    items = value if isinstance(value, list) else [] if value is None else [value]
    return [word for item in items for word in re.split(r"[\s,;]+", _DASH.sub("-", str(item))) if word]


def feature(name: str) -> dict[str, int]:
    """The fields of a Terrain that a key of `terrain` sets."""
    found = _FEATURE.fullmatch(name.strip().lower())
    word, number = found.groups() if found else (name, None)
    names = {match_key(each): each for each in (*_PLAIN, *_NUMBERED)} | _OTHER_NAMES
    kind = names.get(match_key(word))
    if kind in _PLAIN and number is None:
        return _PLAIN[kind]
    amount = int(number or 1)
    if kind in ("level", "sublevel") and number:
        return {"level": amount if kind == "level" else -abs(amount)}
    if kind == "water" and amount >= 0:
        return {"water": amount}
    if kind and kind.endswith("building") and amount > 0:
        return {"building": BUILDINGS.index(kind.split()[0]), "height": amount}
    known = [*_PLAIN, *(f"{each} {abs(amount) or 1}" for each in _NUMBERED)]
    remedy = did_you_mean(name, known, f"write {listed(known, 'or')}")
    if match_key(word) in ("road", "roads", "bridge"):
        remedy = "list each road under `roads`; it makes a bridge where it crosses water"
    raise ValueError(f"`{name[:60]}` is not a kind of terrain | {remedy}")


def _known(name: str) -> str:
    feature(name)
    return name


def _pair(value: Any) -> Any:
    return re.split(r"\s*(?:by|[x\u00d7, ])\s*", value.lower()) if isinstance(value, str) else value


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1 or max(width, height) > LONGEST_SIDE or width * height > MOST_HEXES:
        limits = f"keep each side from 1 to {LONGEST_SIDE} hexes, and the whole to {MOST_HEXES:,}"
        raise ValueError(f"a map cannot be {width} by {height} hexes | {limits}")


def _size(size: list[int]) -> list[int]:
    if len(size) != 2:
        raise ValueError("a size is two numbers | write how many across and down, such as [16, 17]")
    check_size(*size)
    return size


HexEntry = Annotated[Hex, PlainValidator(parse_hex, json_schema_input_type=str | int)]
Blocks = Annotated[
    list[Annotated[Block, PlainValidator(_block, json_schema_input_type=str | int)]],
    BeforeValidator(_words, json_schema_input_type=str | int | list[str | int]),
    Field(max_length=MOST_HEXES),
]
Road = Annotated[
    list[HexEntry],
    BeforeValidator(_words, json_schema_input_type=str | list[str | int]),
    Field(max_length=200),
]
Size = Annotated[
    list[int], BeforeValidator(_pair, json_schema_input_type=str | list[int]), AfterValidator(_size)
]


class MapFile(FileModel):
    """A hex map. Hex 0101 is in the north-west, the column comes first, and even columns sit lower."""

    format: Annotated[int, Field(ge=1, le=1)] = Field(
        default=1, description="The version of this file format."
    )
    name: Text = Field(default="", description="What the map is called.")
    description: Annotated[str, Field(max_length=5000)] = Field(default="", description="What it shows.")
    scale: Annotated[Literal["battletech", "battleforce2"], one_of(*SCALES)] | None = Field(
        default=None, description="The game that it was drawn for. Either game can play on it."
    )
    size: Size = Field(default=[SHEET_WIDTH, SHEET_HEIGHT], description="Columns and rows.")
    terrain: dict[Annotated[str, AfterValidator(_known)], Blocks] = Field(
        default={},
        max_length=300,
        description="The hexes of each kind: `light woods`, `heavy woods`, `rough`, `rubble`, `pavement`, "
        "`level N`, `sublevel N`, `water N` (its depth), or `light`, `medium`, `heavy` or "
        "`hardened building N` (its height). `0304-0506` is the block between two hexes. Where two levels, "
        "depths, woods or buildings share a hex, the later stands.",
    )
    roads: list[Road] = Field(
        default=[],
        max_length=200,
        description="Each road, as the hexes where it starts, bends and ends. It bridges any water.",
    )
