"""Rolling up a scenario for any game that can."""

from collections.abc import Sequence

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.engine.dice import stream
from mechforge.library.editions import BOOK
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import GAMES, find_game
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.playtest.scenarios import read_scenario, stage_scenario

ROLLED = "scenario.yaml"
"""What messages call a scenario that has been rolled and has no file."""
ANY_FACTION = "any"
"""In place of a side's faction: roll one."""


def games_that_roll() -> str:
    return listed((name for name in GAMES if find_game(name).roll_scenario), "or")


def roll_scenario(
    game: str,
    settings: Settings,
    *,
    type: str | None = None,
    points: int | None = None,
    seed: int = 1,
    factions: Sequence[str] = (),
    year: int | None = None,
    era: str | None = None,
    salvage: bool = False,
    findings: list[Diagnostic] | None = None,
) -> tuple[str, Contest]:
    """A scenario file's text, and the contest that it stages.

    `factions` names the attacker's and then the defender's. `findings` gets any note on how the sides were
    chosen. Raises ValueError for a game or type that cannot be rolled, and InputError if no forces fit.
    """
    rules = find_game(game)
    if not rules.roll_scenario:
        raise ValueError(f"{rules.title} has no scenarios to roll; give --game {games_that_roll()}")
    kinds = rules.scenario_types
    kind = None
    if type:
        kind = next((each for each in kinds if match_key(each) == match_key(type)), None)
        if kind is None:
            remedy = did_you_mean(type, kinds, f"it has {listed(kinds) or 'no types'}")
            raise ValueError(f"{rules.title} has no scenario type `{type}`; {remedy}")
    choice = settings.edition_choice
    library = Library(settings)
    attacker, defender = (
        None if name.lower() == ANY_FACTION else library.factions.find_faction(name)
        for name in (*factions, ANY_FACTION, ANY_FACTION)[:2]
    )
    order = ScenarioOrder(
        type=kind,
        points=points,
        seed=seed,
        chance=stream(seed, 0, "scenario"),
        settings=settings,
        library=library,
        findings=[] if findings is None else findings,
        edition=choice.chosen or BOOK,
        factions=(attacker, defender),
        year=library.factions.year_asked_for(year, era, *filter(None, (attacker, defender))),
        salvage=salvage,
    )
    text = rules.roll_scenario(order)
    return text, stage_scenario(read_scenario(text, ROLLED, game), settings)
