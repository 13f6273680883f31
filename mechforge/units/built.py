"""A built design of any kind, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from mechforge.rulesets.equipment import Level, Tech
from mechforge.units.mech import Identity
from mechforge.units.mounted import Carrier, M, Mounted
from mechforge.units.tracks import Track


class BuiltDesign(Protocol):
    """A 'Mech, a vehicle, a squad or the like. It is frozen, and is compared by identity.

    Whatever else shared code needs of it comes from its kind's record: see `kinds.registry.kind_of`.
    """

    @property
    def kind(self) -> str:
        """The name under which its kind is registered, such as `mech`."""

    @property
    def tables(self) -> tuple[str, ...]:
        """The tables that join the catalogue for its kind."""

    @property
    def identity(self) -> Identity:
        """Its names, year, role, quirks and prose."""

    @property
    def name(self) -> str: ...
    @property
    def tons(self) -> float:
        """Its weight, which is an `int` if it is whole. That of a squad or platoon is all its troopers'."""

    @property
    def tech(self) -> Tech:
        """The chassis's tech base. A `mixed` design may carry equipment of the other too."""

    @property
    def mixed(self) -> bool: ...
    @property
    def omni(self) -> bool: ...
    @property
    def level(self) -> Level: ...
    @property
    def motion(self) -> str:
        """MegaMek's word for how it moves, such as `Tracked`."""

    @property
    def tracks(self) -> Sequence[Track]:
        """The rows of boxes on which its saved damage is marked. A 'Mech has locations and slots instead."""

    @property
    def mounts(self) -> Sequence[Mounted]: ...
    @property
    def carried(self) -> Sequence[Mounted]: ...
    @property
    def weapons(self) -> Sequence[Mounted]: ...
    @property
    def kinds(self) -> Iterable[str]: ...
    def all(self, kind: str) -> Sequence[Mounted]: ...
    def has(self, kind: str) -> bool: ...
    def shots(self, ammo: str) -> int: ...
    def __hash__(self) -> int: ...


@dataclass(frozen=True, slots=True, eq=False, kw_only=True, repr=False)
class UnitDesign(Carrier[M]):
    """What the designs of every kind but 'Mechs have in common. Each kind extends it, and adds `tons`.

    `blocks` holds the lines of each block of the file that it was read from, by tag, so that it can be
    written again in either format.
    """

    kind: ClassVar[str]
    tables: ClassVar[tuple[str, ...]] = ()

    identity: Identity
    tech: Tech
    mixed: bool = False
    omni: bool = False
    level: Level = Level.STANDARD
    motion: str = ""
    blocks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def tracks(self) -> Sequence[Track]:
        """A kind that keeps saved damage overrides this."""
        return ()


def tech_label(design: BuiltDesign) -> str:
    """The tech base as a record sheet prints it."""
    return f"Mixed ({design.tech.prefix} chassis)" if design.mixed else design.tech.value


def tech_word(design: BuiltDesign) -> str:
    """The tech base as a search names it: Inner Sphere, Clan or Mixed."""
    return "Mixed" if design.mixed else design.tech.value


def total_tons(designs: Sequence[BuiltDesign]) -> float:
    """The weight of some designs together, to the kilogram. It is an `int` if it is whole."""
    tons = round(sum(design.tons for design in designs), 3)
    return int(tons) if tons == int(tons) else tons
