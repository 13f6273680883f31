"""The rows of boxes on a record sheet, on which the saved damage of any kind but a 'Mech is marked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from mechforge.rulesets.equipment import Equipment
from mechforge.units.mounted import M, Mounted


class Track(NamedTuple):
    """One row of boxes, such as the armor of a turret or the shots of a launcher.

    `name` is what a roster calls it, such as `turret armor`. The unit is destroyed when every box of a
    `vital` track is marked. The `mul_` fields are how damage in a .mul file finds its track.
    """

    name: str
    boxes: int
    holds: Literal["armor", "structure", "shots", "hits", "fuel"]
    vital: bool = False
    mul_location: int | None = None
    """MegaMek's index of the location."""
    mul_names: tuple[str, ...] = ()
    """Its names for a bin's ammunition."""
    mul_attribute: tuple[str, str] | None = None
    """The tag and attribute that hold it, such as `("tcriticals", "sensors")`, within any location."""
    mul_states: Literal["marked", "left"] = "marked"
    """Which boxes that attribute counts."""
    mul_words: tuple[str, ...] = ()
    """For a single box, the values of the attribute that mark it. The first is the one written."""
    mul_older: tuple[str, str] | None = None
    """The tag and attribute in which older files give the boxes that are left."""
    mul_slot: int | None = None
    """An item's number in its location, from 1, for a kind whose items MegaMek finds by that."""
    item: Equipment | None = None
    """What is in that slot. With this, the catalogue gives the names, and `mul_names` is not needed."""
    impairs: Literal["", "movement", "aim", "engine"] = ""
    """What its marked boxes cost the unit, so that they can be carried to other scales."""
    weapons: tuple[Mounted, ...] = ()
    """The weapons that are lost when all of its boxes are marked."""


def bin_names(bins: Iterable[M]) -> dict[M, str]:
    """The name of each bin's track. A second bin of one ammunition has a number after it."""
    seen: Counter[str] = Counter()
    names = {}
    for ammunition in bins:
        name = ammunition.item.name
        seen[name] += 1
        names[ammunition] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return names


def item_tracks(mounts: Sequence[M]) -> dict[M, str]:
    """The track of each bin and item, such as `LRM 10 Ammo` or `front Machine Gun #2`."""
    names = bin_names(mount for mount in mounts if mount.item.is_ammunition)
    seen: Counter[str] = Counter()
    for mount in mounts:
        if mount not in names:
            name = f"{mount.location} {mount.item.name}"
            seen[name] += 1
            names[mount] = name if seen[name] == 1 else f"{name} #{seen[name]}"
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
