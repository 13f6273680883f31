"""Two forces made ready for one game, and what the tools need to know of any game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.engine.match import Bot, Setup
from mechforge.formats.scenario import ScenarioFile
from mechforge.formats.yaml_file import YamlFile
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit

if TYPE_CHECKING:
    from mechforge.library.index import Library
    from mechforge.library.settings import Settings
    from mechforge.playtest.findings import Finding
    from mechforge.playtest.result import Playtest

EMPTY_SIDE = Code("empty-side", "A side has no unit that can play the game.")
FORCE_TOO_LARGE = Code("force-too-large", "A side has more units than the game is played with.")
BAD_SCENARIO = Code("bad-scenario", "A scenario cannot be played as it stands.")


class Entrant(NamedTuple):
    """`points` is an int where it is whole; BattleForce 2 has halves."""

    tag: str
    name: str
    points: float


class Lineup(NamedTuple):
    """A side's units in the order of their results, and the names of any that could not play."""

    name: str
    units: tuple[Entrant, ...]
    left_out: tuple[str, ...] = ()

    @property
    def points(self) -> float:
        total = sum(unit.points for unit in self.units)
        return int(total) if total == int(total) else total


@dataclass(frozen=True)
class Contest:
    """In `setup`, side A attacks. `terms` says what is played, and `notes` what is not the book's.

    `details` is whatever the game's own findings need to know of the forces. It is not sent to workers.
    """

    game: str
    setup: Setup
    sides: tuple[Lineup, Lineup]
    scenario: str = ""
    description: str = ""
    swap_sides: bool = True
    terms: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    details: Any = None

    @property
    def left_out(self) -> tuple[str, ...]:
        return self.sides[0].left_out + self.sides[1].left_out

    @property
    def title(self) -> str:
        return self.scenario or f"{self.sides[0].name} against {self.sides[1].name}"


class ScenarioOrder(NamedTuple):
    """What `mechforge scenario` was asked for. `type` is one of the game's, and `points` is a side's.

    Whatever is None is left to `chance`, which comes from `seed`.
    """

    type: str | None
    points: int | None
    seed: int
    chance: Random
    settings: "Settings"
    library: "Library"


@dataclass(frozen=True)
class Game:
    """How a game joins `playtest`, `rate`, `replay` and `scenario`.

    `stage` checks a scenario and raises InputError. `points` is a unit's printed worth, or None if it cannot
    play. `squad` is how many copies of a design `rate` fields, and the opposing squad is a multiple of
    `squad_step`. `suits` says whether two forces are of a size for the game, and `scale` says what that size
    is. `roll_scenario` gives the text of a scenario file.
    """

    name: str
    title: str
    points_name: str
    squad: int
    setup_type: type[Setup]
    scenario_model: type[ScenarioFile]
    bots: Mapping[str, Callable[[Random], Bot]]
    stage: Callable[[tuple[Roster, Roster], Ruleset, Any, YamlFile], Contest]
    points: Callable[[Unit, Ruleset], float | None]
    squad_step: int = 1
    suits: Callable[[Roster, Roster], bool] = lambda _a, _b: True
    scale: str = ""
    findings: "Callable[[Playtest], Iterable[Finding]] | None" = None
    scenario_types: tuple[str, ...] = ()
    roll_scenario: Callable[[ScenarioOrder], str] | None = None

    @property
    def points_heading(self) -> str:
        return self.points_name[0].upper() + self.points_name[1:]
