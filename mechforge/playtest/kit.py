"""What a game gives for a scenario's printed kit. It is plain data, which `sheets/kit/` draws."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from mechforge.engine.scene import Scene
from mechforge.playtest.contest import Contest
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.combat_element import CombatElement
from mechforge.units.counter import Counter
from mechforge.units.force import Roster

Marker = Literal[
    "objective",
    "headquarters",
    "ecm",
    "minefield",
    "emplacement",
    "morale",
    "fire",
    "rubble",
    "clearing",
    "true site",
    "decoy",
    "supply",
    "control",
    "fortified",
    "airborne",
    "token",
]
"""A counter that stands for no unit. `sheets/counters/markers.py` has the faces of each."""


class FixedFormation(NamedTuple):
    """An Abstract Combat System Formation that a scenario fixes. `elements` count from 0."""

    name: str
    elements: tuple[int, ...]
    orders: str = ""
    at: str = ""


class PrintedGame(NamedTuple):
    """The game that a kit prints: the first of a play-test with this `seed`, in which side A attacks.

    `setup` is the contest's, with the map or terrain that was rolled for this game. A reference page that is
    printed for a roster alone must serve on `any_map`.
    """

    contest: Contest
    rosters: tuple[Roster, Roster]
    ruleset: Ruleset
    seed: int
    setup: Any
    any_map: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    """A titled part of a page: paragraphs, and then a table if it has `rows`. `columns` are its heads."""

    title: str
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Overview:
    """The whole battlefield on one page. `legend` follows it, such as the measurements of its terrain."""

    scene: Scene
    facts: str = ""
    legend: Section | None = None


@dataclass(frozen=True, slots=True)
class PlayingMap:
    """A map or diagram on which counters are moved.

    `counter` is the side of a counter in the scene's units, which settles the scale at which it is printed.
    """

    title: str
    scene: Scene
    counter: float


class SheetChoice(NamedTuple):
    """The sheet that a game is played with, and the print options of those names that make its pieces.

    With `skills_are_rolled`, the sheets have boxes to write them in.
    """

    name: str
    by: Literal["class", "stats"] = "class"
    large_scale: bool = False
    skills_are_rolled: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Briefing:
    """What the players must know to set a game up and to win it, besides the contest's terms."""

    rolled: tuple[str, ...] = ()
    """What differs from game to game of a play-test, as it fell in this one: `the map is Hills 3`."""

    set_up: tuple[str, ...]
    """The steps before the first turn, in order."""

    victory: tuple[str, ...]

    sides: tuple[Section, Section]
    """Each side's edge and support, and a table of its units whose first column has their tags."""

    secrets: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """What the scenario tells only one side."""

    sheet: SheetChoice
    stand_in_backs: str = ""
    """A game of miniatures has counters to stand in for them, with this word on their backs."""

    overview: Overview
    maps: tuple[PlayingMap, ...] = ()


@dataclass(frozen=True, slots=True)
class Supplies:
    """What a scenario settles for one side, which its roster cannot say."""

    commands: tuple[str, ...] = ()
    """Its BattleForce 2 command list, in order. Replays number A's counters 1 to 10 and B's 11 to 20."""

    command_list: str = ""
    """That list's name, such as `Davion`. It is empty for a list of the player's own."""

    markers: tuple[Marker, ...] = ()
    """The markers that it needs, with an entry for each."""

    counters: tuple[Counter, ...] = ()
    """Its Planetary Assault counters in the order of their tags, as the scenario scales and rates them."""

    free_ships: tuple[tuple[str, Counter], ...] = ()
    """The tag and counter of each JumpShip that it is given."""

    stock: tuple[Counter, ...] = ()
    """Its spares of the Planetary Assault counters that the rules make in play, such as convoys."""

    lent: tuple[CombatElement, ...] = ()
    """The Combat Elements that it is lent. Their tags follow those of its own."""

    formations: tuple[FixedFormation, ...] = ()
    """The Formations that it must start in, which take the first numbers."""
