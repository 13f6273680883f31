"""Making two rosters and a scenario ready to play the Abstract Combat System."""

from mechforge.core.diagnostic import InputError
from mechforge.forces.combat_elements import combat_elements, gather_typical_elements
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.acs.rules.tables import NAMES, read_tables
from mechforge.games.acs.scenario import briefing
from mechforge.games.acs.scenario.forces import force_faults, force_of, lineup_of
from mechforge.games.acs.scenario.model import NAME, AcsScenario
from mechforge.games.acs.scenario.setup_builder import SetupBuilder
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import overlay_notes, saved_damage_notes, sides_of, without_wrecks
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster


def stage(rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: AcsScenario, file: YamlFile) -> Contest:
    """The contest. Raises InputError with all that stands in its way."""
    tables = read_tables(ruleset)
    side_a, side_b = sides_of(rosters, scenario, file)
    a, b = (without_wrecks(combat_elements(roster, ruleset)) for roster in rosters)
    warnings = tuple(dict.fromkeys((*a.diagnostics, *b.diagnostics)))
    if faults := force_faults(side_a, a.pieces) + force_faults(side_b, b.pieces):
        raise InputError(*warnings, *faults)

    forces = (force_of(side_a, a.pieces, tables, ruleset), force_of(side_b, b.pieces, tables, ruleset))
    setup = SetupBuilder(scenario, file, tables).setup(forces)

    notes = [
        briefing.HOUSE_VALUES,
        *overlay_notes(ruleset, NAMES),
        *briefing.notes(setup, scenario.swap_sides),
        *gather_typical_elements([*a.notes, *b.notes]),
        *saved_damage_notes([unit for part in (*a.parts, *b.parts) for unit in part.units]),
    ]
    ignored = {*briefing.ignored(a, ruleset), *briefing.ignored(b, ruleset)}
    return Contest(
        game=NAME,
        setup=setup,
        sides=(lineup_of(setup.forces[0], a), lineup_of(setup.forces[1], b)),
        terms=tuple(briefing.terms(setup)),
        ignored=("TMM and Tactics values", *sorted(ignored)),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=warnings,
    )
