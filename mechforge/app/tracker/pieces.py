"""What the tracker is told of a card or an element, in terms that serve both games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from mechforge.rulesets.table import Row
from mechforge.units.force import Unit

Figures = dict[str, Any]
"""What a piece shows, by name. Its `states` are a list of words such as `crippled`."""

HEAT_BOXES = 4
"""The last box of a heat scale is shutdown."""


class Marks(NamedTuple):
    """The boxes that are marked on a piece. `hits` has the key of a track for each hit, oldest first."""

    armor: int = 0
    structure: int = 0
    heat: int = 0
    hits: tuple[str, ...] = ()


class Track(NamedTuple):
    """A row of boxes for one kind of hit.

    `saved_under` is the list of a roster's marks that takes its hits. It is empty if a roster has none.
    """

    key: str
    label: str
    boxes: int
    effect: str
    saved_under: str = "criticals"


class Lookup(NamedTuple):
    """Some of a piece's figures, for every state of the tracks that they depend on.

    The key of a row is the count on each of the tracks named in `by`, with commas between.
    """

    by: tuple[str, ...]
    rows: dict[str, Figures]


def lookup(counts: Mapping[str, int], figures_at: Callable[..., Figures]) -> Lookup:
    """Call `figures_at` with each combination of counts. `counts` has the highest on each track."""
    combinations = product(*(range(most + 1) for most in counts.values()))
    return Lookup(tuple(counts), {",".join(map(str, each)): figures_at(*each) for each in combinations})


def states(**holding: bool) -> list[str]:
    """The names of the states that hold, with spaces for underscores."""
    return [name.replace("_", " ") for name, holds in holding.items() if holds]


def with_room_for(tracks: Sequence[Track], marks: Marks) -> tuple[Track, ...]:
    """The tracks, with more boxes on any that has too few for its hits. One left with none is dropped."""
    widened = (track._replace(boxes=max(track.boxes, marks.hits.count(track.key))) for track in tracks)
    return tuple(track for track in widened if track.boxes)


class Special(NamedTuple):
    """A special ability as it is printed, and the rows of the `specials` table that explain it."""

    printed: str
    rows: Sequence[Row]


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A card or an element on the page."""

    unit: Unit
    """The unit whose entry in the roster takes its marks."""
    tag: str
    title: str
    subtitle: str
    points: float

    stats: Mapping[str, str]
    """The heading of each figure in its first row, by the figure's name."""
    ranges: Sequence[str]
    """The heading of each range. The figures of the first are `damage0` and `to_hit0`."""
    specials: Sequence[Special]
    notes: Sequence[str]

    armor: int
    structure: int
    has_heat: bool
    tracks: Sequence[Track]

    start: Marks
    is_wreck: bool
    """Whether it was destroyed in an earlier game. Its marks then cannot be changed."""
    start_is_saved: bool = True
    """Whether the roster already gives it its `start`. A scenario may give it other damage."""
    heat_is_saved: bool = True

    lookups: Sequence[Lookup]
    paces: Sequence[Mapping[str, int]] = field(default_factory=lambda: [{}])
    """For hits whose order matters: the pace that each hit leads to from each pace. A piece starts at 0."""


class Group(NamedTuple):
    """A formation's pieces. With `moves_together`, it has the MP of the slowest that is left."""

    tag: str
    name: str
    detail: str
    pieces: list[Piece]
    moves_together: bool = False


class TrackedGame(NamedTuple):
    """A force in one game. `roster_key` is where a roster has a piece's marks, and `legend` explains them."""

    name: str
    title: str
    rulebook: str
    points_name: str
    roster_key: str
    legend: str
    groups: list[Group]
    left_out: Sequence[Unit]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for group in self.groups for piece in group.pieces]
