"""The rows of boxes on a record sheet, on which the saved damage of any kind but a 'Mech is marked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from mechforge.units.mounted import M


class Track(NamedTuple):
    """One row of boxes, such as the armor of a turret or the shots of a launcher.

    `name` is what a roster calls it, such as `turret armor`. The unit is destroyed when every box of a
    `vital` track is marked. The rest is how damage in a .mul file finds its track: `mul_location` is
    MegaMek's index of the location, `mul_names` are its names for a bin's ammunition, and `mul_attribute` is
    the tag and attribute of damage that it keeps in no location, such as `("tcriticals", "sensors")`. That
    attribute `mul_states` the boxes that are marked, or those that are left, or `none` once the part is lost.
    `mul_slot` is a bin's number in its location, from 1, for a kind whose bins MegaMek finds by that.
    """

    name: str
    boxes: int
    holds: Literal["armor", "structure", "shots", "hits", "fuel"]
    vital: bool = False
    mul_location: int | None = None
    mul_names: tuple[str, ...] = ()
    mul_attribute: tuple[str, str] | None = None
    mul_states: Literal["marked", "left", "none"] = "marked"
    mul_slot: int | None = None


def bin_names(bins: Iterable[M]) -> dict[M, str]:
    """The name of each bin's track. A second bin of one ammunition has a number after it."""
    seen: Counter[str] = Counter()
    names = {}
    for ammunition in bins:
        name = ammunition.item.name
        seen[name] += 1
        names[ammunition] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return names


def share_marked(tracks: Sequence[Track], marked: Mapping[str, int], *holds: str) -> Fraction:
    """The share of boxes that are marked, on the tracks that hold these things."""
    chosen = [track for track in tracks if track.holds in holds]
    boxes = sum(track.boxes for track in chosen)
    return Fraction(sum(marked.get(track.name, 0) for track in chosen), max(1, boxes))


def is_destroyed(tracks: Sequence[Track], marked: Mapping[str, int]) -> bool:
    """Whether a vital track is full, or all the structure is gone, as when a squad has no trooper left."""
    if share_marked(tracks, marked, "structure") >= 1:
        return True
    return any(track.vital and marked.get(track.name, 0) >= track.boxes for track in tracks)
