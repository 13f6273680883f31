"""Items as they are mounted on a design of any kind, and the ways to ask a design what it carries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from mechforge.core.diagnostic import NOWHERE, Place
from mechforge.rulesets.equipment import Equipment


class Mounted(Protocol):
    """What the shared sums need to know of one item on a design: a 'Mech's `Mount`, or a `Fitting`."""

    @property
    def item(self) -> Equipment: ...
    @property
    def location(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def rear(self) -> bool: ...
    @property
    def turret(self) -> bool: ...
    @property
    def shots(self) -> int: ...
    @property
    def mass_kg(self) -> int: ...
    @property
    def addon(self) -> "Mounted | None": ...
    @property
    def guns(self) -> "Sequence[Mounted]": ...


@dataclass(slots=True, eq=False)
class Fitting:
    """One item on a design that has no critical slots. It is never changed once the design is built.

    `location` is in the kind's own words, such as `main gun`. `shots` is what a bin holds. `addon` is the
    Artemis or the like that serves a weapon, and `guns` are the machine guns that an array links. `place` is
    where the file lists it. A kind that needs to know more of an item extends this class.
    """

    item: Equipment
    location: str
    rear: bool = False
    turret: bool = False
    pod: bool = False
    shots: int = 0
    mass_kg: int = 0
    addon: "Fitting | None" = None
    guns: tuple["Fitting", ...] = ()
    place: Place = NOWHERE

    @property
    def label(self) -> str:
        """The item's name and where it is, as in `SRM 2 (torso, rear)`."""
        faces_back = self.rear and self.location != "rear"
        return f"{self.item.name} ({self.location}{', rear' if faces_back else ''})"


M = TypeVar("M", bound=Mounted, covariant=True)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True, repr=False)
class Carrier(Generic[M]):
    """Something with items mounted on it."""

    mounts: tuple[M, ...]
    _kinds: dict[str, list[M]] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        for mount in self.carried:
            item = mount.item
            for kind in {item.id, item.category, *item.flags}:
                self._kinds.setdefault(kind, []).append(mount)

    @property
    def carried(self) -> tuple[M, ...]:
        """Its mounts, with any items that a kind keeps apart from them."""
        return self.mounts

    @property
    def kinds(self) -> Iterable[str]:
        """Every id, category and flag of the items that it carries."""
        return self._kinds.keys()

    def all(self, kind: str) -> list[M]:
        """The mounts whose item has this id, category or flag."""
        return self._kinds.get(kind) or []

    def has(self, kind: str) -> bool:
        """Whether it carries an item with this id, category or flag."""
        return kind in self._kinds

    @property
    def weapons(self) -> list[M]:
        """The ranged weapons."""
        return [mount for mount in self.mounts if mount.item.is_weapon]

    def shots(self, ammo: str) -> int:
        """The shots in all bins of one ammunition family."""
        return sum(mount.shots for mount in self.all("ammunition") if mount.item.ammo == ammo)
