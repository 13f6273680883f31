"""Finding a location for each loose item. The search tries everything, so it fails only if nothing fits."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mechforge.core.location import Location


class Need(NamedTuple):
    """The room that one item needs: its number of slots, and the locations that it may take.

    `tiers` groups those locations, with the most preferred group first. Two needs that are both `apart`
    cannot share a location.
    """

    size: int
    tiers: tuple[tuple[Location, ...], ...]
    apart: bool = False

    @property
    def allowed(self) -> frozenset[Location]:
        return frozenset(location for tier in self.tiers for location in tier)


def pack(needs: Sequence[Need], free: Mapping[Location, int]) -> list[Location] | None:
    """A location for each need, or None if they cannot all fit in the `free` slots of each location.

    Items are spread evenly over the locations of a tier.
    """
    if sum(need.size for need in needs) > sum(free.values()):
        return None
    allowed = [need.allowed & free.keys() for need in needs]
    # The hardest items go first: the largest, and of those the ones with the fewest locations.
    order = sorted(range(len(needs)), key=lambda number: (-needs[number].size, len(allowed[number])))
    # A zone is a set of locations to which some item is confined.
    zones = {frozenset(locations) for locations in allowed}
    room = dict(free)
    chosen: dict[int, Location] = {}
    dead_ends: set[tuple[object, ...]] = set()

    def cannot_fit(unplaced: list[int]) -> bool:
        """Whether some zone plainly lacks the room for the items that can go nowhere else."""
        for zone in zones:
            sizes = [needs[number].size for number in unplaced if allowed[number] <= zone]
            if sum(sizes) > sum(room[location] for location in zone):
                return True
            # An item lies in one location, so two gaps of 2 slots are no use to an item of 3.
            for length in set(sizes):
                runs_needed = sum(size // length for size in sizes)
                runs_free = sum(room[location] // length for location in zone)
                if runs_needed > runs_free:
                    return True
        return False

    def slots_given_out(location: Location) -> int:
        return free[location] - room[location]

    def place_the_rest(placed: int, taken: frozenset[Location]) -> bool:
        """Try each location for the next item, and go back if the items after it then cannot fit.

        `taken` holds the locations of the needs placed so far that are `apart`.
        """
        if placed == len(order):
            return True
        state = (placed, taken, *room.values())
        if state in dead_ends or cannot_fit(order[placed:]):
            return False
        number = order[placed]
        need = needs[number]
        for tier in need.tiers:
            with_room = [location for location in tier if room.get(location, 0) >= need.size]
            for location in sorted(with_room, key=slots_given_out):
                if need.apart and location in taken:
                    continue
                room[location] -= need.size
                chosen[number] = location
                if place_the_rest(placed + 1, taken | {location} if need.apart else taken):
                    return True
                room[location] += need.size
        dead_ends.add(state)
        return False

    if not place_the_rest(0, frozenset()):
        return None
    return [chosen[number] for number in range(len(needs))]
