"""A counter on the planetary map or in space."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mechforge.games.planetary_assault.rules import arms
from mechforge.units.counter import Counter


@dataclass(slots=True, eq=False)
class Unit:
    """`number` counts within its side. A passenger's `place` is its carrier's; None is out of the system.

    In one Movement Phase: `spent` is its MP used, `stopped` says that it may move no more, and `came_from` is
    the hex before this one, which settles the shore that it is on. `dropped` says that it has just made a
    combat drop, and `shaken` that the drop damaged it.

    A ship has `jumps` in its drive and battery, and is `charging` for so many more turns. It is `due` to jump
    in on a turn, `astray` at a jump point if it missed its own, and `away` after jumping out.
    """

    side: int
    number: int
    tag: str
    counter: Counter
    place: int | None = None
    carrier: "Unit | None" = None
    cargo: "list[Unit]" = field(default_factory=list)
    face_up: bool = False
    fate: str = ""
    escaped: bool = False
    relief: bool = False
    alert: bool = True
    bears_target: bool = False

    spent: int = 0
    stopped: bool = False
    came_from: int | None = None
    boarded: bool = False
    has_dropped: bool = False
    has_struck: bool = False
    has_scouted: bool = False
    dropped: bool = False
    drop_modifier: int | None = None
    shaken: bool = False
    fought: bool = False
    bombarded: bool = False
    just_arrived: bool = False

    jumps: int = 0
    charging: int = 0
    due: int | None = None
    astray: int | None = None
    away: bool = False

    damage: int = 0
    taken: int = 0
    kills: int = 0
    arm: str = field(init=False)

    def __post_init__(self) -> None:
        self.arm = arms.arm_of(self.counter)
        self.face_up = self.face_up or self.arm in arms.SETTLEMENTS or self.arm == arms.CONVOY
        self.jumps = self.full_charge

    @property
    def full_charge(self) -> int:
        """Only a WarShip has a lithium-fusion battery, for a second jump."""
        return {arms.JUMPSHIP: 1, arms.WARSHIP: 2}.get(self.arm, 0)

    @property
    def at(self) -> int:
        """Its place, where it is known to have one."""
        assert self.place is not None
        return self.place

    @property
    def deployed(self) -> bool:
        """Whether it stands on a map by itself. A city is part of the map, and not a unit on it."""
        return self.place is not None and self.carrier is None and self.arm != arms.CITY

    @property
    def in_play(self) -> bool:
        return not (self.fate or self.escaped or self.away)

    @property
    def unmoved(self) -> bool:
        return not (self.spent or self.stopped)

    def with_cargo(self) -> Iterator["Unit"]:
        yield self
        for passenger in self.cargo:
            yield from passenger.with_cargo()

    def begin_movement(self) -> None:
        self.spent, self.came_from, self.stopped = 0, None, bool(self.charging)
        self.boarded = self.has_dropped = self.has_struck = self.has_scouted = False

    def embark(self, carrier: "Unit") -> None:
        self.carrier = carrier
        carrier.cargo.append(self)

    def disembark(self) -> None:
        if self.carrier:
            self.carrier.cargo.remove(self)
        self.carrier = None
