"""What a game gives for a scenario's printed kit. It is plain data, which `sheets/kit/` draws."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mechforge.playtest.contest import Contest
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.combat_element import CombatElement
from mechforge.units.counter import Counter
from mechforge.units.force import Roster


class PrintedGame(NamedTuple):
    """The game that a kit prints: the first of a play-test with this `seed`, in which side A attacks.

    `setup` is the contest's, with the map or terrain that was rolled for this game.
    """

    contest: Contest
    rosters: tuple[Roster, Roster]
    ruleset: Ruleset
    seed: int
    setup: Any


@dataclass(frozen=True, slots=True)
class Section:
    """A titled part of a page: paragraphs, and then a table if it has `rows`. `columns` are its heads."""

    title: str
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Supplies:
    """What a scenario gives one side, besides the units of its roster."""

    commands: tuple[str, ...] = ()
    """Its BattleForce 2 command list, in order. Replays number A's counters 1 to 10 and B's 11 to 20."""

    command_list: str = ""
    """That list's name, such as `Davion`. It is empty for a list of the player's own."""

    minefields: int = 0
    """How many minefields it starts with."""

    stock: tuple[Counter, ...] = ()
    """One of each Planetary Assault counter that the rules may make in play, such as a convoy."""

    lent: tuple[CombatElement, ...] = ()
    """The Combat Elements that it is lent. Their tags follow those of its own."""
