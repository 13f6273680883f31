"""What a player chooses when printing."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from mechforge.library.editions import BOOK
from mechforge.playtest.registry import RULEBOOKS
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation, Pilot, Roster

if TYPE_CHECKING:
    from mechforge.playtest.kit import Supplies

FORMATS = ("pdf", "html", "png")
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGINS = (4.0, 13.0)
"""The least and the greatest margin, in millimetres."""
COUNTER_SIZE = 25.4
"""The side of a counter, in millimetres. The hexes of a map at playing size are made to hold one."""


@dataclass(frozen=True, slots=True)
class PrintOptions:
    """Each is the `mechforge print` flag of the same name; `mechforge print --help` explains them."""

    paper: str = "letter"
    margin: float = 6.35
    pilots: Literal["named", "blank", "none"] = "named"
    summary: bool = False
    reference: bool = True
    quirks: bool = False
    cost: bool = False
    cards: Literal["8", "9", "large"] = "8"
    hexes: bool = False
    extreme: bool = False
    page_breaks: bool = False
    by: Literal["class", "stats"] = "class"
    large_scale: bool = False
    templates: Path | None = None
    engine: Literal["auto", "weasyprint", "browser"] = "auto"
    playing_size: bool | None = None

    def __post_init__(self) -> None:
        choices = {
            "paper": tuple(PAPERS),
            "pilots": ("named", "blank", "none"),
            "cards": ("8", "9", "large"),
            "by": ("class", "stats"),
            "engine": ("auto", "weasyprint", "browser"),
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} is {getattr(self, name)!r}; it must be one of {allowed}")
        if not MARGINS[0] <= self.margin <= MARGINS[1]:
            raise ValueError(f"margin is {self.margin}; it must be from {MARGINS[0]:g} to {MARGINS[1]:g} mm")


@dataclass(frozen=True, slots=True)
class PrintedSide:
    """The side that a force takes in a scenario: A, the attacker, or B, the defender.

    `tags` has an entry for each unit of the roster, in order, which `plans.tags_of` pairs with the units.
    """

    letter: str
    role: str
    tags: tuple[str, ...]
    supplies: "Supplies"


@dataclass(frozen=True, slots=True)
class Job:
    """What every page of one file shares. `force` is the roster's name.

    `game` is the one whose tables the pages print, if any, and `edition` is the one that the player chose.
    `side` is None unless the force is printed for a scenario, whether by itself or `in_a_kit`.
    """

    options: PrintOptions
    ruleset: Ruleset
    force: str = ""
    game: str = ""
    edition: str | None = None
    side: PrintedSide | None = None
    in_a_kit: bool = False

    @property
    def rulebook(self) -> str:
        """The title of the edition whose tables are printed. It is empty if the pages belong to no game."""
        if not self.game:
            return ""
        titles = RULEBOOKS[self.game]
        return titles.get(self.edition or BOOK, titles[BOOK])


def with_pilots_as_chosen(roster: Roster, options: PrintOptions) -> Roster:
    """The roster without its pilots unless they are to be named, so that every value is a base value."""

    def without_pilots(formation: Formation) -> Formation:
        units = tuple(replace(unit, pilot=Pilot()) for unit in formation.units)
        return replace(formation, units=units, formations=tuple(map(without_pilots, formation.formations)))

    return roster if options.pilots == "named" else replace(roster, top=without_pilots(roster.top))
