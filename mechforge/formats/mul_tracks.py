"""The damage of a unit that is no 'Mech in a .mul file, read to and written from the design's tracks."""

from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement

from mechforge.core.text import match_key
from mechforge.formats.megamek_names import name_for_tech, tech_of_item
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.tracks import Track

_YES = ("true", "hit")
_HOLDS = {"": "armor", "front": "armor", "internal": "structure"}


def read_marks(entity: Element, design: BuiltDesign, ruleset: Ruleset, misfits: list[str]) -> dict[str, int]:
    """The boxes marked on each track, by its name. What finds no track is added to `misfits`, in words."""
    tracks = design.tracks
    marked: dict[str, int] = {}
    unread_bins = [track for track in tracks if track.holds == "shots"]
    unread_items = [track for track in tracks if track.item]
    has_items = bool(unread_items)
    for location in _children(entity, "location"):
        index = _get(location, "index")
        here = [track for track in tracks if str(track.mul_location) == index]
        for armor in _children(location, "armor"):
            _read_armor(armor, here, index, marked, misfits)
        slots = _children(location, "slot")
        if has_items:
            # Older files list each bin a second time, without its number.
            for slot in [slot for slot in slots if _get(slot, "index").upper() != "N/A"] or slots:
                named = catalogue_with(ruleset, design.tables).find_slot(_get(slot, "type")[:200])
                _read_item(slot, named, index, unread_items, marked, misfits)
        else:
            for slot in slots:
                _read_slot(slot, here, unread_bins, marked, misfits)
        _read_attributes(location, here, marked)
        if _get(location, "isdestroyed").lower() in _YES or _children(location, "blownoff"):
            marked |= {track.name: track.boxes for track in here if track.holds in ("armor", "structure")}
    _read_attributes(entity, [track for track in tracks if track.mul_location is None], marked)
    return marked


def _read_attributes(parent: Element, tracks: Sequence[Track], marked: dict[str, int]) -> None:
    for track in tracks:
        marks = [_marks_of_attribute(track, value) for value in _values(parent, track.mul_attribute)]
        for value in _values(parent, track.mul_older):
            left = 0 if value == "immobile" else _number(value)
            marks.append(0 if left is None else track.boxes - left)
        if marks:
            marked[track.name] = max(0, *marks)


def _values(parent: Element, where: tuple[str, str] | None) -> list[str]:
    """What each element with this tag has in this attribute."""
    if where is None:
        return []
    tag, attribute = where
    return [_get(part, attribute.lower()).lower() for part in _children(parent, tag.lower())]


def _marks_of_attribute(track: Track, value: str) -> int:
    number = _number(value)
    if track.mul_words:
        return 1 if value in track.mul_words else 0
    if track.mul_states == "left":
        return 0 if number is None else track.boxes - number
    return 1 if value in _YES else number or 0


def _attribute_of_marks(track: Track, marks: int) -> str:
    if track.mul_words:
        return track.mul_words[0]
    return str(track.boxes - marks if track.mul_states == "left" else marks)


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
    if _is_hit(slot):
        if track := next((track for track in here if track.holds == "hits"), None):
            marked[track.name] = marked.get(track.name, 0) + 1
        else:
            misfits.append(f"has no box for the hit on its {name[:60] or 'slot'}")


def _is_hit(slot: Element) -> bool:
    return any(_get(slot, attribute).lower() in _YES for attribute in ("ishit", "isdestroyed", "ismissing"))


def _read_item(
    slot: Element,
    named: Equipment | None,
    location: str,
    unread: list[Track],
    marked: dict[str, int],
    misfits: list[str],
) -> None:
    """A slot of a kind with a track for each item. Layouts change, so its name counts before its number."""
    name = _get(slot, "type")[:60]
    shots = _get(slot, "shots")
    has_shots = shots.upper() not in ("", "N/A")
    if not has_shots and not _is_hit(slot):
        return
    number = _number(_get(slot, "index"))
    here = [track for track in unread if str(track.mul_location) == location]
    if named:
        fitting = [track for track in here if track.item and _sort_of(track.item) == _sort_of(named)]
    else:
        fitting = [
            track for track in here if track.mul_slot == number and has_shots and track.holds == "shots"
        ]
    if not fitting:
        what = "bin of" if has_shots else "box for a hit on"
        misfits.append(f"has no {what} {name or 'that item'} in location {location[:20]}")
        return
    track = min(fitting, key=lambda track: (track.mul_slot != number, track.item is not named))
    unread.remove(track)
    assert track.item
    if track.holds == "shots" and (named is None or named.name != track.item.name):
        misfits.append(f"carries {track.item.name}, and the list says {name}")
    left = 0 if _is_hit(slot) else _number(shots)
    if left is None:
        misfits.append(f"cannot have `{shots[:20]}` shots of {track.name} left")
    else:
        marked[track.name] = max(0, track.boxes - left)


def _sort_of(item: Equipment) -> str:
    """What tells an item from others in a .mul, where a bin may have been given another load."""
    return f"{item.ammo} bin" if item.is_ammunition else item.name


def _paired(old: Sequence[Track], new: Sequence[Track]) -> Iterator[tuple[Track, Track]]:
    """Each track of a design, with its own in the same design as it reads back from an embedded file.

    An item may have another slot there, and a bin another load. The first of a sort is still the first.
    """

    def by_sort(tracks: Sequence[Track]) -> dict[object, list[Track]]:
        sorts: dict[object, list[Track]] = {}
        for track in tracks:
            sort = (track.mul_location, _sort_of(track.item)) if track.item else track.name
            sorts.setdefault(sort, []).append(track)
        return sorts

    now = by_sort(new)
    for sort, tracks in by_sort(old).items():
        yield from zip(tracks, now.get(sort, ()), strict=False)


def moved_marks(marked: Mapping[str, int], old: Sequence[Track], new: Sequence[Track]) -> dict[str, int]:
    """The same marks, on the tracks of the design as it is embedded."""
    return {now.name: marked[was.name] for was, now in _paired(old, new) if was.name in marked}


def renumber_slots(entity: Element, old: Sequence[Track], new: Sequence[Track]) -> None:
    """Give the slots of an <entity> their numbers in the design as it is embedded."""
    pairs = [(was, now) for was, now in _paired(old, new) if was.item]
    numbers = {(str(was.mul_location), str(was.mul_slot)): str(now.mul_slot) for was, now in pairs}
    for location in _children(entity, "location"):
        for slot in _children(location, "slot"):
            if number := numbers.get((_get(location, "index"), _get(slot, "index"))):
                slot.set("index", number)


def attributes_read(tracks: Sequence[Track]) -> dict[str, str]:
    """By tag, the attributes from which these tracks are read, with spaces between them."""
    read: dict[str, str] = {}
    for track in tracks:
        for tag, attribute in filter(None, (track.mul_attribute, track.mul_older)):
            # One box cannot keep which of several values it was marked by, such as a turret's facing.
            kept = attribute.lower() if len(track.mul_words) < 2 else ""
            read[tag.lower()] = f"{read.get(tag.lower(), '')} {kept}"
    return read


def write_marks(entity: Element, design: BuiltDesign, marked: Mapping[str, int], ruleset: Ruleset) -> None:
    """Add a unit's damage to its <entity>. Every bin is listed, since only their order tells them apart."""
    parts: dict[tuple[int | None, str], Element] = {}

    def part(location: int | None, tag: str) -> Element:
        """The one element with this tag, in a location or in none."""
        if (location, tag) not in parts:
            if tag == "location":
                parts[location, tag] = SubElement(entity, tag, index=str(location))
            else:
                parts[location, tag] = SubElement(
                    entity if location is None else part(location, "location"), tag
                )
        return parts[location, tag]

    tracks = design.tracks
    tags_in_use = {track.mul_attribute[0] for track in tracks if track.mul_attribute and track.name in marked}
    for track in tracks:
        lost = marked.get(track.name, 0)
        if track.mul_attribute:
            tag, attribute = track.mul_attribute
            # MegaMek wants all of an element's numbers, even those that are 0.
            if lost or (tag in tags_in_use and not track.mul_words):
                part(track.mul_location, tag).set(attribute, _attribute_of_marks(track, lost))
        elif track.mul_location is not None and (lost or track.holds == "shots"):
            if track.item:
                track = track._replace(
                    mul_names=(name_for_tech(track.item, tech_of_item(track.item, design), ruleset).text,)
                )
            for tag, attributes in _within_location(track, lost):
                SubElement(part(track.mul_location, "location"), tag, attributes)


def _within_location(track: Track, lost: int) -> Iterator[tuple[str, dict[str, str]]]:
    left = track.boxes - lost
    if track.holds == "armor":
        yield "armor", {"points": str(left or "Destroyed")}
    elif track.holds == "structure":
        yield "armor", {"points": str(left or "Destroyed"), "type": "Internal"}
    elif track.holds == "shots":
        index = str(track.mul_slot or "N/A")
        yield "slot", {"index": index, "type": next(iter(track.mul_names), ""), "shots": str(left)}
    elif track.item:
        hit = {"isHit": "true", "isDestroyed": "true"}
        yield "slot", {"index": str(track.mul_slot), "type": track.mul_names[0], **hit}
    else:
        for number in range(1, lost + 1):
            yield "slot", {"index": str(number), "type": "System", "isHit": "true", "isDestroyed": "true"}


def _children(parent: Element, tag: str) -> list[Element]:
    return [child for child in parent if child.tag.lower() == tag]


def _get(element: Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.lower() == attribute), "").strip()


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 7 else None
