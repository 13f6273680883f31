"""What every game does in making two forces ready: checking their sizes, and naming damage and overlays."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.text import counted, listed
from mechforge.forces.damage import damage_notes, has_spent_ammunition, is_damaged, is_destroyed
from mechforge.forces.scaled import LEFT_OUT, Scaled
from mechforge.formats.scenario import ScenarioFile
from mechforge.formats.yaml_file import YamlFile
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import YOURS
from mechforge.units.force import Roster, Unit

T = TypeVar("T")

ROLES = ("attacker", "defender")
"""Side A's and side B's keys in a scenario."""
MOST_ROWS_NAMED = 5

EMPTY_SIDE = Code("empty-side", "A side has no unit that can play the game.")
FORCE_TOO_LARGE = Code("force-too-large", "A side has more units than the game is played with.")


class Side(NamedTuple):
    """Side A or B, and its roster. `at` is where a fault in the force as a whole is shown."""

    letter: str
    role: str
    roster: Roster
    at: Place

    def __str__(self) -> str:
        return f"side {self.letter}, {self.roster.name},"


def sides_of(rosters: tuple[Roster, Roster], scenario: ScenarioFile, file: YamlFile) -> tuple[Side, Side]:
    """Both sides. Each points at its force in the scenario, or else at its own file."""

    def side(letter: str, role: str, roster: Roster) -> Side:
        in_scenario = getattr(scenario, role).force is not None
        at = file.place(role, "force") if in_scenario else Place(roster.source)
        return Side(letter, role, roster, at)

    return side("A", ROLES[0], rosters[0]), side("B", ROLES[1], rosters[1])


class SideLimits(NamedTuple):
    """How large a side may be in one game, and the words for a side that is too large or empty.

    `pieces` is what the game counts, in the plural. `needs` is what a side must have one of.
    """

    most: int
    pieces: str
    needs: str
    if_empty: str
    if_too_large: str = "play-test a part of it, or play at a larger scale"

    def too_large(self, side: Side, count: int) -> list[Diagnostic]:
        """The fault, if a side of `count` pieces is over the limit."""
        if count <= self.most:
            return []
        message = f"{side} has {count:,} {self.pieces}; the most is {self.most}"
        return [FORCE_TOO_LARGE(message, side.at, self.if_too_large)]

    def empty(self, side: Side, fighting: int) -> list[Diagnostic]:
        """The fault, if none of a side's pieces can fight."""
        if fighting:
            return []
        return [EMPTY_SIDE(f"{side} has no {self.needs}", side.at, self.if_empty)]


def without_wrecks(force: Scaled[T]) -> Scaled[T]:
    """A force without the pieces that were destroyed in earlier games. Each is named as left out."""
    parts = []
    reasons = dict(force.reasons)
    for part in force.parts:
        if not all(map(is_destroyed, part.units)):
            parts.append(part)
            continue
        for unit in part.units:
            message = f"`{unit.name}` is left out: by its saved damage it is destroyed"
            reasons[unit] = LEFT_OUT(message, unit.place, "repair it in the roster, or take it off")
    return replace(force, parts=tuple(parts), reasons=reasons)


def saved_damage_notes(units: Sequence[Unit]) -> list[str]:
    """What to say of the saved damage of the units that take part, if they have any."""
    if not any(map(is_damaged, units)):
        return []
    return [
        "units start with their saved damage, and their points are those of whole ones",
        *damage_notes(units),
    ]


def ignored_of_saved_state(units: Iterable[Unit]) -> set[str]:
    """What only BattleTech plays of the state that these units were saved in."""
    ignored = set()
    for unit in units:
        if unit.pilot.hits:
            ignored.add("warriors' wounds")
        if has_spent_ammunition(unit):
            ignored.add("ammunition that was spent")
    return ignored


def overlay_notes(ruleset: Ruleset, tables: Iterable[str]) -> list[str]:
    """A note for each of a game's tables that the user's overlay changes, with the rows that it changes."""
    notes = []
    for name in tables:
        changed = [row.key for row in ruleset.table(name) if row.basis == YOURS]
        if changed:
            rows = listed(changed) if len(changed) <= MOST_ROWS_NAMED else counted(len(changed), "row")
            notes.append(f"your own {name} table is in use, for {rows}")
    return notes
