"""A counter on the planetary map or in space."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mechforge.games.planetary_assault.rules import arms
from mechforge.units.counter import Counter


@dataclass(slots=True, eq=False)
class Unit:
    """One counter in an invasion, and everything that has happened to it."""

    side: int
    number: int  # Its index among its side's units.
    tag: str  # Its short name in the log, such as `A3`.
    counter: Counter
    place: int | None = None  # A passenger has its carrier's place. None is off every map.
    carrier: "Unit | None" = None
    cargo: "list[Unit]" = field(default_factory=list)
    face_up: bool = False
    fate: str = ""  # How it was lost, if it was.
    escaped: bool = False
    relief: bool = False  # It belongs to a Last Stand's relief force.
    alert: bool = True  # It may move even though a raid has not been detected.
    bears_target: bool = False  # It carries the extraction target.

    # Its state in this turn.
    spent: int = 0  # The MP that it has used.
    stopped: bool = False  # It may move no farther.
    came_from: int | None = None  # The hex before this one, which settles the shore that it is on.
    boarded: bool = False
    has_dropped: bool = False  # It is a DropShip that has made its combat drop.
    has_struck: bool = False
    has_scouted: bool = False
    dropped: bool = False  # It has just come down by a combat drop.
    drop_modifier: int | None = None  # The modifier of a drop roll that it has still to make.
    damaged_by_drop: bool = False
    fought: bool = False
    bombarded: bool = False  # It is a WarShip that has fired from orbit.
    just_arrived: bool = False

    # The state of a jump-capable ship.
    jumps: int = 0  # The jumps that are stored in its drive and battery.
    charging: int = 0  # The turns until it has recharged.
    due: int | None = None  # The turn on which it jumps in.
    late_arrival_point: int | None = None  # Where it will arrive, after a jump that was off target.
    away: bool = False  # It has jumped out of the system, or is aboard a ship that has.

    # Its statistics: the steps of damage that it dealt and took, and the units that it destroyed.
    damage: int = 0
    taken: int = 0
    kills: int = 0

    arm: str = field(init=False)

    def __post_init__(self) -> None:
        self.arm = arms.arm_of(self.counter)
        if self.arm in arms.SETTLEMENTS or self.arm == arms.CONVOY:
            self.face_up = True
        self.jumps = self.full_charge

    @property
    def full_charge(self) -> int:
        """The jumps that it can store. Only a WarShip has a lithium-fusion battery, for a second one."""
        return {arms.JUMPSHIP: 1, arms.WARSHIP: 2}.get(self.arm, 0)

    @property
    def at(self) -> int:
        """Its place, for use where it is known to have one."""
        assert self.place is not None
        return self.place

    @property
    def deployed(self) -> bool:
        """Whether it stands on a map by itself. A city is part of the map, and not a unit on it."""
        return self.place is not None and self.carrier is None and self.arm != arms.CITY

    @property
    def in_play(self) -> bool:
        """Whether it has not been lost, escaped or jumped out. It may have yet to arrive."""
        return not (self.fate or self.escaped or self.away)

    @property
    def unmoved(self) -> bool:
        """Whether it still has its whole move."""
        return not (self.spent or self.stopped)

    def with_cargo(self) -> Iterator["Unit"]:
        """The unit itself, its passengers, and their passengers."""
        yield self
        for passenger in self.cargo:
            yield from passenger.with_cargo()

    def begin_movement(self) -> None:
        """Make it ready for a new Movement Phase. A ship that is recharging cannot move."""
        self.spent = 0
        self.came_from = None
        self.stopped = bool(self.charging)
        self.boarded = False
        self.has_dropped = False
        self.has_struck = False
        self.has_scouted = False

    def embark(self, carrier: "Unit") -> None:
        self.carrier = carrier
        carrier.cargo.append(self)

    def disembark(self) -> None:
        if self.carrier:
            self.carrier.cargo.remove(self)
        self.carrier = None
