"""Damage on the record sheet of any kind but a 'Mech, which is marked on rows of boxes called tracks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from mechforge.convert.damage.record_sheets import Blow, Choose, firepower, weapons_to_lose
from mechforge.core.rounding import nearest
from mechforge.units.marks import ALL, NONE, Condition, share
from mechforge.units.tracks import Track, is_destroyed

_IMPAIRED_BY = {"arm": "aim", "sensors": "aim", "leg": "movement", "engine": "engine"}
"""What each critical hit of a `Blow` impairs, if it does not destroy a weapon."""


def boxes_of(tracks: Sequence[Track], holds: str) -> int:
    return sum(track.boxes for track in tracks if track.holds == holds)


def tracks_condition(tracks: Sequence[Track], marked: Mapping[str, int]) -> Condition:
    """The condition of a unit whose tracks have these boxes marked."""

    def lost(holds: str) -> int:
        return sum(marked.get(track.name, 0) for track in tracks if track.holds == holds)

    def hits(impairs: str) -> int:
        return sum(marked.get(track.name, 0) for track in tracks if track.impairs == impairs)

    full = boxes_of(tracks, "armor"), boxes_of(tracks, "structure")
    return replace(
        Condition.of_boxes((lost("armor"), lost("structure")), full),
        movement=_movement_lost(tracks, marked),
        firepower=_firepower_lost(tracks, marked),
        to_hit=hits("aim"),
        engine_hits=hits("engine"),
        destroyed=is_destroyed(tracks, marked),
    )


def _movement_lost(tracks: Sequence[Track], marked: Mapping[str, int]) -> Fraction:
    """The worst share on any track that slows it. Legs or a rotor count only once they are destroyed."""
    worst = NONE
    for track in tracks:
        part = share(marked.get(track.name, 0), track.boxes)
        if track.impairs == "movement" and (track.holds == "hits" or part == ALL):
            worst = max(worst, part)
    return worst


def _full_firepower(tracks: Sequence[Track]) -> int:
    weapons = {weapon for track in tracks for weapon in track.weapons}
    return firepower(weapon.item for weapon in weapons)


def _firepower_lost(tracks: Sequence[Track], marked: Mapping[str, int]) -> Fraction:
    broken = {each for track in tracks if marked.get(track.name, 0) >= track.boxes for each in track.weapons}
    return share(firepower(each.item for each in broken), _full_firepower(tracks))


def tracks_after(
    tracks: Sequence[Track], before: Mapping[str, int], blow: Blow, choose: Choose
) -> tuple[dict[str, int], list[str]]:
    """The boxes that are marked after a blow, and the critical hits for which there was no box to mark."""
    marked = {track.name: before.get(track.name, 0) for track in tracks}
    structure = [track for track in tracks if track.holds == "structure"]
    _wear_down([track for track in tracks if track.holds == "armor"], marked, blow.armor)
    _wear_down(structure, marked, blow.structure)

    unplaced = []
    for critical in blow.criticals:
        targets = [track for track in _targets(critical, tracks) if marked[track.name] < _most(track)]
        if targets:
            track = targets[choose(range(len(targets)))]
            marked[track.name] = track.boxes if critical == "weapon" else marked[track.name] + 1
        elif critical != "head":
            unplaced.append(critical)

    armed = [track for track in _targets("weapon", tracks) if marked[track.name] < track.boxes]
    working = {track: firepower(each.item for each in track.weapons) for track in armed}
    for track in weapons_to_lose(working, blow.firepower * _full_firepower(tracks), choose):
        marked[track.name] = track.boxes

    if blow.destroys:
        # It loses one vital part. A squad has none, and loses every trooper.
        vital = [track for track in structure if track.vital]
        marked |= {track.name: track.boxes for track in vital[:1] or structure}
    elif is_destroyed(tracks, marked) and not is_destroyed(tracks, before):
        marked[structure[0].name] -= 1  # A squad that survives keeps a trooper.
    return {name: boxes for name, boxes in marked.items() if boxes}, unplaced


def _most(track: Track) -> int:
    """The boxes that can be marked without destroying the unit."""
    return track.boxes - 1 if track.vital else track.boxes


def _wear_down(tracks: Sequence[Track], marked: dict[str, int], part: Fraction) -> None:
    """Mark a part of the boxes that are left. What one track's rounding leaves over goes to the next."""
    owed = NONE
    for track in tracks:
        owed += (track.boxes - marked[track.name]) * part
        # A location keeps a point of structure, but a trooper's single box may go.
        most = track.boxes - 1 if track.holds == "structure" and track.boxes > 1 else _most(track)
        boxes = max(0, min(nearest(owed), most - marked[track.name]))
        marked[track.name] += boxes
        owed -= boxes


def _targets(critical: str, tracks: Sequence[Track]) -> list[Track]:
    if critical == "weapon":
        return [track for track in tracks if track.holds == "hits" and track.weapons and not track.vital]
    return [
        track for track in tracks if track.holds == "hits" and track.impairs == _IMPAIRED_BY.get(critical)
    ]
