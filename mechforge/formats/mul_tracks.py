"""The damage of a unit that is no 'Mech in a .mul file, read to and written from the design's tracks."""

from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement

from mechforge.core.text import match_key
from mechforge.units.tracks import Track

_YES = ("true", "hit")
_HOLDS = {"": "armor", "front": "armor", "internal": "structure"}


def read_marks(entity: Element, tracks: Sequence[Track], misfits: list[str]) -> dict[str, int]:
    """The boxes marked on each track, by its name. What finds no track is added to `misfits`, in words."""
    marked: dict[str, int] = {}
    unread_bins = [track for track in tracks if track.holds == "shots"]
    for location in _children(entity, "location"):
        index = _get(location, "index")
        here = [track for track in tracks if str(track.mul_location) == index]
        for armor in _children(location, "armor"):
            _read_armor(armor, here, index, marked, misfits)
        for slot in _children(location, "slot"):
            _read_slot(slot, here, unread_bins, marked, misfits)
        if _get(location, "isdestroyed").lower() in _YES:
            marked |= {track.name: track.boxes for track in here if track.holds in ("armor", "structure")}
    for track in tracks:
        if track.mul_attribute:
            tag, attribute = track.mul_attribute
            for part in _children(entity, tag.lower()):
                value = _get(part, attribute.lower()).lower()
                marked[track.name] = _marks_of_attribute(track, value)
    return marked


def _marks_of_attribute(track: Track, value: str) -> int:
    number = _number(value)
    if track.mul_states == "left":
        return 0 if number is None else max(0, track.boxes - number)
    if track.mul_states == "none":
        return 1 if value == "none" else 0
    return 1 if value in _YES else number or 0


def _attribute_of_marks(track: Track, marks: int) -> str:
    if track.mul_states == "left":
        return str(track.boxes - marks)
    if track.mul_states == "none":
        return "none"
    return "true" if track.boxes == 1 else str(marks)


def _read_armor(
    armor: Element, here: Sequence[Track], index: str, marked: dict[str, int], misfits: list[str]
) -> None:
    points = _get(armor, "points")
    if points.upper() == "N/A":
        return
    holds = _HOLDS.get(_get(armor, "type").lower(), "rear armor")
    track = next((track for track in here if track.holds == holds), None)
    left = 0 if points.lower() == "destroyed" or points.startswith("-") else _number(points)
    if track is None:
        if left != 0:
            misfits.append(f"has no {holds} in location {index[:20]}")
    elif left is None or left > track.boxes:
        misfits.append(f"has {track.boxes} points of {track.name}, so `{points[:20]}` cannot be left")
    else:
        marked[track.name] = track.boxes - left


def _read_slot(
    slot: Element, here: Sequence[Track], unread_bins: list[Track], marked: dict[str, int], misfits: list[str]
) -> None:
    """A slot with shots is the next bin of its ammunition, and one that is hit marks a critical hit."""
    name = _get(slot, "type")
    left = _number(_get(slot, "shots"))
    if left is not None:
        alike = (track for track in unread_bins if match_key(name) in map(match_key, track.mul_names))
        if track := next(alike, None):
            unread_bins.remove(track)
            marked[track.name] = max(0, track.boxes - left)
        else:
            misfits.append(f"has no bin of {name[:60]}")
    if any(_get(slot, attribute).lower() in _YES for attribute in ("ishit", "isdestroyed", "ismissing")):
        if track := next((track for track in here if track.holds == "hits"), None):
            marked[track.name] = marked.get(track.name, 0) + 1
        else:
            misfits.append(f"has no box for the hit on its {name[:60] or 'slot'}")


def write_marks(entity: Element, tracks: Sequence[Track], marked: Mapping[str, int]) -> None:
    """Add a unit's damage to its <entity>. Every bin is listed, since only their order tells them apart."""
    parts: dict[object, Element] = {}

    def part(key: object, tag: str, **attributes: str) -> Element:
        if key not in parts:
            parts[key] = SubElement(entity, tag, attributes)
        return parts[key]

    for track in tracks:
        lost = marked.get(track.name, 0)
        if track.mul_attribute and lost:
            tag, attribute = track.mul_attribute
            part(tag, tag).set(attribute, _attribute_of_marks(track, lost))
        elif track.mul_location is not None and (lost or track.holds == "shots"):
            location = part(track.mul_location, "location", index=str(track.mul_location))
            for tag, attributes in _within_location(track, lost):
                SubElement(location, tag, attributes)


def _within_location(track: Track, lost: int) -> Iterator[tuple[str, dict[str, str]]]:
    left = track.boxes - lost
    if track.holds == "armor":
        yield "armor", {"points": str(left or "Destroyed")}
    elif track.holds == "structure":
        yield "armor", {"points": str(left or "Destroyed"), "type": "Internal"}
    elif track.holds == "shots":
        index = str(track.mul_slot or "N/A")
        yield "slot", {"index": index, "type": next(iter(track.mul_names), ""), "shots": str(left)}
    else:
        for number in range(1, lost + 1):
            yield "slot", {"index": str(number), "type": "System", "isHit": "true", "isDestroyed": "true"}


def _children(parent: Element, tag: str) -> list[Element]:
    return [child for child in parent if child.tag.lower() == tag]


def _get(element: Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.lower() == attribute), "").strip()


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 7 else None
