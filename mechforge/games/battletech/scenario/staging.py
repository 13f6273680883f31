"""Making two rosters and a scenario ready to play BattleTech."""

from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battletech.rules.tables import NAMES, read_tables
from mechforge.games.battletech.scenario import briefing
from mechforge.games.battletech.scenario.forces import team_of
from mechforge.games.battletech.scenario.model import NAME, BattleTechScenario
from mechforge.games.battletech.scenario.setup_builder import build_setup
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import overlay_notes, sides_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: BattleTechScenario, file: YamlFile
) -> Contest:
    """The contest. Raises InputError if a force or the scenario cannot be played."""
    side_a, side_b = sides_of(rosters, scenario, file)
    a = team_of(side_a, scenario.attacker.kills, ruleset)
    b = team_of(side_b, scenario.defender.kills, ruleset)
    setup = build_setup((a.force, b.force), scenario, file, read_tables(ruleset))
    notes = [
        *a.notes,
        *b.notes,
        briefing.house_values(setup),
        *briefing.unconfirmed_rules(setup),
        *overlay_notes(ruleset, NAMES),
    ]
    return Contest(
        game=NAME,
        edition=setup.options.edition,
        setup=setup,
        sides=(a.lineup, b.lineup),
        terms=briefing.terms(setup),
        ignored=tuple(
            sorted(
                a.ignored | b.ignored | briefing.ignored_terrain(setup) | briefing.ignored_by_edition(setup)
            )
        ),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=tuple(dict.fromkeys((*a.warnings, *b.warnings))),
        details=(a.batteries, b.batteries),
    )
