"""Finding one place for the items of an OmniMech's base, such that every configuration's pods fit as well.

The search goes location by location, and tries each number of slots that the base could take there. What is
left of the location belongs to the pods. It never decides which item goes where, but keeps every way in which
the items could be left over, so it fails only if nothing fits.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mechforge.construction.packing import Need, pack
from mechforge.core.location import Location

MOST_STEPS = 400_000
"""The most steps that the searches for one OmniMech may take. That is about a second."""

Counts = tuple[int, ...]
"""How many items of each sort are still to be placed."""
Leftovers = frozenset[Counts]
"""Every way in which the items could be left over, after some locations have been filled."""


class Pods(NamedTuple):
    """The loose items of one configuration, and the free slots that they share with the base's."""

    needs: Sequence[Need]
    free: Mapping[Location, int]


class TooIntricateError(Exception):
    """The search was stopped at its limit, without an answer."""


class Steps:
    """Counts the steps of a search, and stops it at the limit."""

    def __init__(self) -> None:
        self.taken = 0

    def take(self, count: int = 1) -> None:
        self.taken += count
        if self.taken > MOST_STEPS:
            raise TooIntricateError


def pack_shared(base: Sequence[Need], configurations: Sequence[Pods], steps: Steps) -> list[Location] | None:
    """A location for each of the base's needs that leaves room for every configuration's, if there is any."""
    free_in_all = {}
    for location in Location:
        free_in_all[location] = min(pods.free.get(location, 0) for pods in configurations)
    evenly = pack(base, free_in_all)
    if evenly is None:
        return None
    preferred: Counter[Location] = Counter()
    for need, location in zip(base, evenly, strict=True):
        preferred[location] += need.size

    search = _Search(base, configurations, free_in_all, preferred, steps)
    shares = search.shares()
    return None if shares is None else pack(base, shares)


class _Items:
    """The loose items of the base or of one configuration. Those of one size and range are of one sort."""

    def __init__(self, needs: Sequence[Need], steps: Steps) -> None:
        counts = Counter((need.size, need.allowed) for need in needs)
        self.sorts = list(counts)
        self.all_unplaced: Leftovers = frozenset({tuple(counts.values())})
        self.steps = steps
        self.known: dict[tuple[Leftovers, Location, int], tuple[Leftovers, int]] = {}

    def fill(self, before: Leftovers, location: Location, room: int) -> tuple[Leftovers, int]:
        """What can be left after filling `room` slots of a location, and the fewest slots that it needs."""
        self.steps.take()
        key = (before, location, room)
        if key not in self.known:
            ways = {left for counts in before for left in self.ways_to_fill(counts, location, room)}
            best: list[Counts] = []
            for way in sorted(ways, key=self.slots_of):
                self.steps.take(len(best))
                # A way that leaves as many of every sort as another does is no use.
                if not any(all(a <= b for a, b in zip(other, way, strict=True)) for other in best):
                    best.append(way)
            self.known[key] = frozenset(best), self.slots_of(best[0])
        return self.known[key]

    def ways_to_fill(self, counts: Counts, location: Location, room: int, sort: int = 0) -> Iterator[Counts]:
        """The counts that can be left, from this sort onward, after putting items into `room` slots."""
        self.steps.take()
        if sort == len(self.sorts):
            yield ()
            return
        size, allowed = self.sorts[sort]
        most = min(counts[sort], room // size) if location in allowed else 0
        # Of the last sort there is no reason to place fewer than fit.
        fewest = most if sort == len(self.sorts) - 1 else 0
        for placed in range(fewest, most + 1):
            for rest in self.ways_to_fill(counts, location, room - placed * size, sort + 1):
                yield (counts[sort] - placed, *rest)

    def slots_of(self, counts: Counts) -> int:
        return sum(count * size for count, (size, _) in zip(counts, self.sorts, strict=True))


class _Search:
    """Divides each location's free slots between the base and the pods."""

    def __init__(
        self,
        base: Sequence[Need],
        configurations: Sequence[Pods],
        free_in_all: Mapping[Location, int],
        preferred: Counter[Location],
        steps: Steps,
    ) -> None:
        self.base = _Items(base, steps)
        self.pods = [_Items(pods.needs, steps) for pods in configurations]
        self.free = [pods.free for pods in configurations]
        self.free_in_all = free_in_all
        self.preferred = preferred
        self.locations = [where for where in Location if any(free.get(where) for free in self.free)]
        self.dead_ends: set[tuple[int, Leftovers, tuple[Leftovers, ...]]] = set()

    def shares(self) -> dict[Location, int] | None:
        """The slots that the base may take in each location, or None if no division will do."""
        return self.divide(0, self.base.all_unplaced, tuple(pods.all_unplaced for pods in self.pods))

    def divide(self, done: int, base: Leftovers, pods: tuple[Leftovers, ...]) -> dict[Location, int] | None:
        """The base's shares of the locations after the first `done`, given what is still to be placed."""
        if done == len(self.locations):
            return {}  # The last location left no room, so it let nothing be left over.
        if (done, base, pods) in self.dead_ends:
            return None
        location, *later = self.locations[done:]
        base_room = sum(self.free_in_all[where] for where in later)
        rooms = [sum(free.get(where, 0) for where in later) for free in self.free]
        choices = range(self.free_in_all[location] + 1)
        for share in sorted(choices, key=lambda slots: abs(slots - self.preferred[location])):
            base_left, base_slots = self.base.fill(base, location, share)
            if base_slots > base_room:
                continue
            pods_left = []
            for items, before, free, room in zip(self.pods, pods, self.free, rooms, strict=True):
                left, slots = items.fill(before, location, free.get(location, 0) - share)
                if base_slots + slots > room:
                    break
                pods_left.append(left)
            else:
                shares = self.divide(done + 1, base_left, tuple(pods_left))
                if shares is not None:
                    return shares | {location: share}
        self.dead_ends.add((done, base, pods))
        return None
