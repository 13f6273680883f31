"""A force: units with their pilots and damage, in nested formations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mechforge.core.diagnostic import NOWHERE, Diagnostic, Place
from mechforge.core.location import Location
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Card
from mechforge.units.combat_element import CombatElement
from mechforge.units.counter import Counter
from mechforge.units.element import Element
from mechforge.units.marks import CardMarks, Condition, ElementMarks
from mechforge.units.mech import Mech, Position
from mechforge.units.official import OfficialUnit

if TYPE_CHECKING:
    from xml.etree import ElementTree


@dataclass(frozen=True, slots=True)
class Pilot:
    """A warrior, whose `name` may be empty.

    `skill` is the Alpha Strike Skill, given only if it differs from Gunnery. `hits` counts the warrior's
    wounds.
    """

    name: str = ""
    gunnery: int = 4
    piloting: int = 5
    skill: int | None = None
    abilities: tuple[str, ...] = ()
    hits: int = 0

    @property
    def alpha_strike_skill(self) -> int:
        return self.gunnery if self.skill is None else self.skill


@dataclass(frozen=True, slots=True)
class SavedDamage:
    """The damage that a unit carries between games.

    A 'Mech has the points lost in each location, the slots that are hit, and the shots left in bins that are
    not full. Any other kind has only `marked`: the boxes marked on each of its tracks, by the track's name.
    """

    armor: Mapping[Location, int] = field(default_factory=dict)
    rear_armor: Mapping[Location, int] = field(default_factory=dict)
    structure: Mapping[Location, int] = field(default_factory=dict)
    destroyed: frozenset[Location] = frozenset()
    slots_hit: frozenset[Position] = frozenset()
    shots_left: Mapping[Position, int] = field(default_factory=dict)
    marked: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """One member of a force: a design, or figures typed in for some scales, or a name that was not found.

    `legal` is false for an illegal design, which keeps its `design` only if illegal designs are allowed.
    `picture` is the player's own picture for the card. A unit with a `counter` or a `combat_element` is a
    whole company or battalion that was typed in. `network` names its C3 network. `entry` is what the roster
    says of it, kept so that it can be written back, and `place` is where the roster says it. With
    `--official`, `official` is its line in the Master Unit List, and `card` is the card from there.

    `damage` is on its record sheet. `card_marks`, `element_marks` and `percent_lost` are what the roster
    marks at coarser scales, and a unit that has any of them has its `condition` too. `forces.damage` gives
    its state at any scale.

    Three things are kept only for writing: `illegal_design` is one that was not allowed, `entity` is all that
    a .mul said of the unit, and `stated_damage` is its `damage` before any marks were carried to it.
    `listed_at` is the keys that lead to its entry in its roster.
    """

    name: str
    design: BuiltDesign | None = None
    card: Card | None = None
    element: Element | None = None
    pilot: Pilot = Pilot()
    damage: SavedDamage | None = None
    legal: bool = True
    picture: Path | None = None
    source: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    counter: Counter | None = None
    combat_element: CombatElement | None = None
    commander: bool = False
    network: str = ""
    entry: Mapping[str, Any] = field(default_factory=dict)
    place: Place = NOWHERE
    illegal_design: BuiltDesign | None = None
    entity: "ElementTree.Element | None" = None
    official: OfficialUnit | None = None
    card_marks: CardMarks | None = None
    element_marks: ElementMarks | None = None
    percent_lost: float = 0
    condition: Condition | None = None
    stated_damage: SavedDamage | None = None
    listed_at: tuple[str | int, ...] | None = None

    @property
    def has_marks(self) -> bool:
        """Whether its roster gives it damage at a coarser scale than a record sheet's."""
        return self.card_marks is not None or self.element_marks is not None or self.percent_lost > 0

    @property
    def mech(self) -> Mech | None:
        """Its design, if that is a 'Mech. Users' templates read this too."""
        return self.design if isinstance(self.design, Mech) else None


@dataclass(frozen=True, slots=True, eq=False)
class Formation:
    """A lance, company or the like, which may hold units and formations at once.

    `level` is its size in words, such as `lance` or `Star`. `type` is its Alpha Strike formation type, and
    `supports` names the formation that a Support formation backs. `loyalty` is empty if it is its parent's.
    `rank` is 1 for a lance, 2 for a company, 3 for a battalion and so on, whatever its force calls them.
    `listed_at` is the keys that lead to it in its roster. One that was made by grouping a long list has none.
    """

    name: str
    level: str = ""
    type: str = ""
    units: tuple[Unit, ...] = ()
    formations: tuple["Formation", ...] = ()
    supports: str = ""
    loyalty: str = ""
    rank: int = 0
    place: Place = NOWHERE
    listed_at: tuple[str | int, ...] | None = None

    def walk(self) -> Iterator["Formation"]:
        """This formation and all within it, in order."""
        yield self
        for formation in self.formations:
            yield from formation.walk()

    @property
    def depth(self) -> int:
        """How many levels of formations lie within it."""
        return max((formation.depth + 1 for formation in self.formations), default=0)

    @property
    def all_units(self) -> list[Unit]:
        """The formation's own units, and those of every formation within it."""
        return [unit for formation in self.walk() for unit in formation.units]


@dataclass(frozen=True, slots=True, eq=False)
class Roster:
    """A whole force. `organisation` is `inner sphere`, `clan` or `com guard`.

    It is a guess from the names and designs, unless the roster `states_organisation`.
    `diagnostics` includes those of its units. `year` and `limits` are what the players agreed: a limit can be
    on `pv`, `bv`, the number of `units` or their total `size`. `faction` is a key or a name, as it was typed.
    """

    name: str
    top: Formation
    organisation: str = "inner sphere"
    source: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    year: int | None = None
    limits: Mapping[str, int] = field(default_factory=dict)
    faction: str = ""
    faction_place: Place = NOWHERE
    states_organisation: bool = False

    @property
    def units(self) -> list[Unit]:
        return self.top.all_units


@dataclass(frozen=True, slots=True, eq=False)
class FieldedCard:
    """A card with its warrior, in its lance or Star.

    `formation` is that lance's name, and `formation_number` counts the lances from 0, since names can repeat.
    `formation_type` is assault, battle, command, fire, recon, striker or support; it is empty unless the
    lance both claims the type and meets it. `supports` is the number of the lance that a Support one backs.
    """

    unit: Unit
    card: Card
    skill: int = 4
    formation: str = ""
    formation_number: int = 0
    formation_type: str = ""
    supports: int | None = None
    commander: bool = False

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def pv(self) -> int:
        return self.card.pv_at(self.skill)
