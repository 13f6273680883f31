"""A saved game's log: JSON Lines, with a header and then each choice, roll and event in order.

Format 1 holds only those. Format 2 also holds what the replay page draws, and ends with the outcome, so a
log can be shown without the rules that played it. docs/playtesting.md describes both. The shapes here are
the file's own and do not follow the engine's classes, so that the engine can change without changing them.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import MEGABYTE
from mechforge.core.text import split_lines

FORMAT = 2
LARGEST = 50 * MEGABYTE
FARTHEST = 1_000_000
"""No point, size or gauge in a scene is beyond this, either way."""
MOST_GRID_LINES = 1000

BAD_LOG = Code("bad-log", "A game's log is damaged, is cut short, or is not a log.")
REMEDY = "restore it from a copy, or save the game again with `mechforge playtest --log FILE`"

_Number = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
_Length = Annotated[float, Field(ge=0, le=FARTHEST)]
_Count = Annotated[int, Field(ge=0)]
_Point = tuple[_Number, _Number]
_Points = Annotated[tuple[_Point, ...], Field(min_length=1)]
_Colour = Annotated[str, Field(pattern=r"^(#[0-9a-fA-F]{6})?$")]
_Word = Annotated[str, Field(pattern=r"^[a-z]+$")]

StoredArea = tuple[str, _Points, _Length, str, str, _Colour]
"""Kind, points, radius, label, description and colour."""
StoredMark = tuple[_Word, _Points, _Length, str]
"""Kind, points, radius and label."""
StoredGauge = tuple[str, _Number, _Number]
"""Name, value and greatest value."""
StoredPart = tuple[str, _Number, _Number, _Number, _Number]
"""A location's name, its armor and greatest armor, and its structure and greatest structure."""


class StoredFigure(NamedTuple):
    """A unit as it is drawn. `out` is whether it is out of action, and `parts` are its hit locations."""

    tag: str
    name: str
    at: _Point | None
    facing: _Number | None
    radius: _Length
    gauges: tuple[StoredGauge, ...]
    status: str
    out: bool
    parts: tuple[StoredPart, ...] = ()


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")


class LogHeader(BaseModel):
    """The first line. `sides` names side A and side B, and `setup` is the game's own.

    Format 1 has no `game_title`, `edition` or `attacker`.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)

    format: Annotated[int, Field(ge=1)] = 1
    kind: Literal["mechforge log"]
    version: str
    game: str
    game_title: str = ""
    edition: str = ""
    title: str
    seed: int
    number: int
    sides: tuple[str, str]
    attacker: Literal["A", "B"] | None = None
    bots: tuple[str, str]
    setup: dict[str, Any]


class SceneChange(_Part):
    """How the scene differs from the one before. Whatever is left out is as it was.

    `size` is the width, the depth and the spacing of the grid. Each area of terrain is stored once, in
    `new_areas`, and areas are numbered from 0 through the whole log. `areas` lists those now on the map, as
    runs of a first number and a count. `figures` holds those that changed, each with its place in the list.
    """

    size: tuple[_Length, _Length, _Length] | None = None
    new_areas: tuple[StoredArea, ...] = ()
    areas: tuple[tuple[_Count, _Count], ...] | None = None
    figure_count: _Count | None = None
    figures: tuple[tuple[_Count, StoredFigure], ...] = ()
    tokens: tuple[StoredMark, ...] | None = None
    score: str | None = None

    @model_validator(mode="after")
    def _grid_can_be_drawn(self) -> Self:
        width, depth, grid = self.size or (0, 0, 0)
        if grid and max(width, depth) > MOST_GRID_LINES * grid:
            raise ValueError("the grid has too many lines")
        return self


class StoredUnitResult(_Part):
    damage: int
    taken: int
    kills: int
    fate: str
    counts: dict[str, int]


class StoredOutcome(_Part):
    """How the game ended. Side 0 is the attacker and side 1 the defender; a draw has no `winner`."""

    winner: Literal[0, 1] | None
    turns: int
    reason: str
    units: tuple[tuple[StoredUnitResult, ...], ...]
    counts: tuple[dict[str, int], ...]


class LogLine(_Part):
    """One line after the header, which is one of four things.

    It is a `roll`; a `decision` with its `side` and `choice`; an `event` with its `facts`, `text`, `marks`
    and `scene`; or the `outcome`, with the number of `lines` between the header and itself.
    """

    roll: tuple[Annotated[int, Field(ge=1, le=6)], ...] = ()
    decision: str = ""
    side: int = 0
    choice: Any = None
    event: str = ""
    facts: dict[str, Any] = Field(default_factory=dict)
    text: str = ""
    marks: tuple[StoredMark, ...] = ()
    scene: SceneChange | None = None
    outcome: StoredOutcome | None = None
    lines: int = 0

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        kinds = ["roll" in self.model_fields_set, bool(self.decision), bool(self.event), bool(self.outcome)]
        if kinds.count(True) != 1 or ((self.scene or self.marks) and not self.event):
            raise ValueError("it is not one roll, choice, event or outcome")
        return self


class GameLog(NamedTuple):
    """A whole log. `lines` are its rolls, choices and events, each with its line number in the file."""

    file: str
    header: LogHeader
    lines: list[tuple[int, LogLine]]
    outcome: StoredOutcome | None

    @property
    def events(self) -> list[LogLine]:
        return [line for _, line in self.lines if line.event]


def write_log(header: LogHeader, lines: Iterable[Mapping[str, object]]) -> str:
    return "".join(f"{json.dumps(line, separators=(',', ':'))}\n" for line in (header.model_dump(), *lines))


def read_log(text: str, file: str) -> GameLog:
    """Read a log of any format. Raises InputError, with the line, if it is damaged or cut short."""
    numbered = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    header_number, first_line = numbered[0] if numbered else (1, "")
    header = _read_header(first_line, Place(file, header_number))
    lines = [(number, _read_line(line, Place(file, number))) for number, line in numbered[1:]]

    end = _find_end(header, lines, Place(file, numbered[-1][0]))
    _check_scenes(lines, file)
    return GameLog(file, header, [(number, line) for number, line in lines if not line.outcome], end.outcome)


def _damaged(message: str, at: Place) -> InputError:
    return InputError(BAD_LOG(message, at, REMEDY))


def _read_header(line: str, at: Place) -> LogHeader:
    try:
        stated = json.loads(line).get("format")
    except (ValueError, AttributeError, RecursionError):
        stated = None
    if isinstance(stated, int) and stated > FORMAT:
        message = f"the log has format {stated}; this version reads up to {FORMAT}"
        raise InputError(BAD_LOG(message, at, "upgrade MechForge"))
    try:
        return LogHeader.model_validate_json(line)
    except ValidationError:
        raise _damaged("this is not the log of a game, or its first line is damaged", at) from None


def _read_line(line: str, at: Place) -> LogLine:
    try:
        return LogLine.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
    if first["type"] == "json_invalid":
        raise _damaged("the line is cut short, or is not JSON", at)
    if first["loc"][:1] in (("scene",), ("marks",), ("outcome",)):
        raise _damaged(f"the line's `{first['loc'][0]}` is damaged", at)
    raise _damaged("the line is not a roll, a choice or an event", at)


def _find_end(header: LogHeader, lines: list[tuple[int, LogLine]], last: Place) -> LogLine:
    """The line that ends the game, which must be the last: the outcome, or in format 1 the `end` event."""
    ends = [
        index
        for index, (_, line) in enumerate(lines)
        if line.outcome or (header.format == 1 and line.event == "end")
    ]
    if not ends:
        raise _damaged("the log stops before the game ends", last)
    index = ends[0]
    if index + 1 < len(lines):
        raise _damaged("the log goes on after the game has ended", Place(last.file, lines[index + 1][0]))
    end = lines[index][1]
    if end.outcome and end.lines != index:
        message = f"the log was saved with {end.lines:,} rolls, choices and events, and now has {index:,}"
        raise _damaged(message, last)
    if not any(line.event for _, line in lines):
        raise _damaged("the log has no events", last)
    return end


def _check_scenes(lines: list[tuple[int, LogLine]], file: str) -> None:
    """Refuse a scene that uses an area or a figure which the log has not stored."""
    area_count = 0
    figure_count = 0
    for number, line in lines:
        change = line.scene
        if change is None:
            continue
        area_count += len(change.new_areas)
        if any(first + count > area_count for first, count in change.areas or ()):
            raise _damaged("the line's `scene` uses terrain that is not in the log", Place(file, number))

        new_count = figure_count if change.figure_count is None else change.figure_count
        places = {place for place, _ in change.figures}
        added = sum(place >= figure_count for place in places)
        if any(place >= new_count for place in places) or figure_count + added < new_count:
            raise _damaged("the line's `scene` uses a unit that is not in the log", Place(file, number))
        figure_count = new_count
