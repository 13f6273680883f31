"""Making two rosters and a scenario ready to play BattleForce 2."""

from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.tables import NAMES
from mechforge.games.battleforce2.scenario import briefing
from mechforge.games.battleforce2.scenario.forces import team_of
from mechforge.games.battleforce2.scenario.model import NAME, BattleForceScenario
from mechforge.games.battleforce2.scenario.setup_builder import build_setup
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import overlay_notes, sides_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.command_lists import TABLES
from mechforge.units.force import Roster


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: BattleForceScenario, file: YamlFile
) -> Contest:
    """The contest. Raises InputError if a force or the scenario cannot be played."""
    aerospace = scenario.options.aerospace is not False
    a, b = (team_of(side, ruleset, aerospace) for side in sides_of(rosters, scenario, file))
    setup = build_setup((a, b), scenario, file, ruleset)
    notes = [
        *a.notes,
        *b.notes,
        *briefing.house_values(setup),
        *overlay_notes(ruleset, (*NAMES, *TABLES)),
        *briefing.notes(setup),
    ]
    return Contest(
        game=NAME,
        setup=setup,
        sides=(a.lineup, b.lineup),
        terms=tuple(briefing.terms(setup, ruleset)),
        ignored=tuple(sorted({*a.ignored, *b.ignored, *briefing.ignored(setup)})),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=tuple(dict.fromkeys((*a.warnings, *b.warnings))),
    )
