"""Making two rosters and a scenario ready to play Planetary Assault."""

from mechforge.formats.yaml_file import YamlFile
from mechforge.games.planetary_assault.rules.tables import NAMES
from mechforge.games.planetary_assault.scenario import briefing, lances
from mechforge.games.planetary_assault.scenario.forces import lineup_of
from mechforge.games.planetary_assault.scenario.model import NAME, PlanetaryAssaultScenario
from mechforge.games.planetary_assault.scenario.setup_builder import SetupBuilder
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import overlay_notes
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: PlanetaryAssaultScenario, file: YamlFile
) -> Contest:
    """The contest. Raises InputError with all that stands in its way."""
    builder = SetupBuilder(rosters, ruleset, scenario, file)
    setup = builder.setup()
    a, b = builder.scaled
    notes = [
        *briefing.gather_rating_notes([*a.notes, *b.notes]),
        briefing.house_values(setup),
        *briefing.damage_notes([*builder.parts[0], *builder.parts[1]]),
        *overlay_notes(ruleset, (*NAMES, lances.TABLE)),
    ]
    return Contest(
        game=NAME,
        setup=setup,
        sides=(
            lineup_of(setup.forces[0], builder.left_out[0], builder.parts[0]),
            lineup_of(setup.forces[1], builder.left_out[1], builder.parts[1]),
        ),
        terms=tuple(briefing.terms(setup, scenario)),
        ignored=briefing.ignored([*builder.parts[0], *builder.parts[1]], scenario),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=tuple(dict.fromkeys(builder.warnings)),
        details=scenario.options,
    )
