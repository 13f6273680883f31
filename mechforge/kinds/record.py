"""The `UnitKind` record: all that shared code knows about a kind of unit."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.core.working import Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign

if TYPE_CHECKING:
    from mechforge.construction.check import Checked
    from mechforge.construction.years import Parts
    from mechforge.formats.unit_file import UnitFile
    from mechforge.formats.unit_yaml import Key
    from mechforge.formats.yaml_file import YamlFile
    from mechforge.units.card import Card
    from mechforge.units.element import Element

D = TypeVar("D", bound=BuiltDesign)

Section = dict[str, list[str]]
"""A part of a readout: labels, each with one or more lines."""


class Reading(NamedTuple):
    """What a kind's reader is given beside the file.

    `rules` and `year` are the player's `--rules` and `--year`. `base` gives the design that a `based_on` at
    some place names, which is of the kind being read, or raises InputError.
    """

    ruleset: Ruleset
    rules: str | None
    year: int | None
    base: Callable[[str, Place], Any]


class Room(NamedTuple):
    """The weight and slots that a design has left to spend. Either is negative if it is overspent."""

    spare_kg: int
    free_slots: int


class Written(NamedTuple):
    """A design as the text of a file, with a finding for whatever the format cannot hold."""

    text: str
    diagnostics: tuple[Diagnostic, ...] = ()


class Placing(NamedTuple):
    """Where a table of weapons says that an item is, and the slots that it takes."""

    location: str
    slots: int


@dataclass(frozen=True, eq=False, repr=False)
class Details:
    """A kind's own part of `show`.

    `facts` join the first section, and `sections` follow it under their titles. `row` has further keys for
    JSON. `weapon_tables` is false for a kind whose weapons do not have a 'Mech's damage and ranges.
    `placing` is for a kind whose items take slots, and `heat_note` goes under the table of ranges. A section
    called `equipment` takes the place of the usual list of items.
    """

    facts: Section = field(default_factory=dict)
    sections: dict[str, Section] = field(default_factory=dict)
    row: dict[str, Any] = field(default_factory=dict)
    weapon_tables: bool = True
    placing: Callable[[Any], Placing] | None = None
    heat_note: str = ""


TableRows = list[tuple[object, ...]]


class Specification(NamedTuple):
    """What a Technical Readout says of a design, beyond its names, prose and values.

    A row of `masses` is a part, its kind and its tons. One of `armor_points` is a location, its structure,
    its armor and any type of patchwork. One of `items` is a name, a location, heat and tons.
    """

    type_name: str
    movement_type: str
    power_plant: str
    cruise_mp: int
    flank_mp: int
    boosted_flank_mp: int
    jump_mp: int
    armor: str
    armament: list[str]
    masses: TableRows
    armor_points: TableRows
    items: TableRows
    notes: dict[str, object]


class Skills(NamedTuple):
    """A kind's crew and their skills. Every crew has Gunnery, and a roster's `piloting` is its second skill.

    `second` is what that skill is called, or is empty if there is none. `usual` gives a design's second skill
    where the roster states none, or None for one more than Gunnery. `rated` gives the column of the table
    `battle_value_skills` for a design and its second skill.
    """

    crew: str = "Warrior"
    second: str = "Piloting"
    usual: Callable[[Any], int | None] = lambda _design: None
    rated: Callable[[Any, int], int] = lambda _design, skill: skill


class Grouping(NamedTuple):
    """How a kind that is too small for BattleForce 2 makes one element of up to `most` designs."""

    most: int
    element: Callable[[Sequence[Any], Ruleset, Working], Element]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class UnitKind(Generic[D]):
    """One kind of unit. Each function that takes a `Working` records its steps there, for `--explain`.

    C3 networks and TAG need nothing here: a force finds them among a design's mounts. A kind's record sheet
    is the module of its name in `sheets/kinds/`.
    """

    name: str
    """As in the registry, and as its designs' `kind`."""
    arm: str
    """Its arm of service, by which a force is organised: `mech`, `vehicle`, `battle armor`, `infantry`..."""
    describe: Callable[[D], str]
    """What a design is, in a few words: `5-ton biped ProtoMech`."""
    tables: tuple[str, ...] = ()
    """The tables that join the catalogue for it, as its designs' `tables`."""

    read: Callable[[UnitFile, Reading], Checked] | None = None
    """Builds and checks the design of a .blk file, or of a YAML file that has `keys`."""
    keys: Sequence[Key] = ()
    """Our word for each block of its .blk files. With these it is read and written as YAML and .blk."""
    read_yaml: Callable[[YamlFile, Reading], list[Checked]] | None = None
    """Reads a YAML form of its own, in place of the one that `keys` give."""
    starter: Callable[[str, D | None, Ruleset], str] | None = None
    """The text of a new YAML design, given its name and any design to copy."""
    exporters: Mapping[str, Callable[[D, Ruleset, Place], Written]] = field(default_factory=dict)
    """Writers of its own, by format. They are used in place of the ones that `keys` give."""

    battle_value: Callable[[D, Working], int]
    """Battle Value 2 with the usual crew."""
    skills: Skills = field(default_factory=Skills)
    battle_value_1: Callable[[D, Ruleset, Working], int] | None = None
    cost: Callable[[D, Working], int] | None = None
    room: Callable[[D], Room] | None = None
    """None if weight and slots are not checked, which its verdicts then say."""
    parts: Callable[[D], Parts] | None = None
    """A design's parts with their years, for a roster's `year`. Without it only the design's year counts."""

    card: Callable[[D, Ruleset, Working], Card]
    troopers: Callable[[D], int] | None = None
    """How many troopers a squad or platoon has, which its printed card shows."""
    point_value: Callable[[Card, Working], int]
    """Prices one of its cards, so that a typed-in card needs no `pv`."""
    element: Callable[[D, Ruleset, Working], Element]
    """A design's BattleForce 2 element. With a `grouping`, it is that of a full group of this design."""
    grouping: Grouping | None = None

    details: Callable[[D, Ruleset], Details] | None = None
    """Its own part of `show`. Every readout has the design's items, weapons, values and conversions."""
    specification: Callable[[D, Ruleset], Specification] | None = None
    """What its Technical Readout says. A 'Mech's has a layout of its own, and other kinds have none."""
