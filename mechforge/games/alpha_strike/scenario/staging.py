"""Making two rosters and a scenario ready to play Alpha Strike."""

from mechforge.core.diagnostic import InputError
from mechforge.forces.scaled import illegal_notes
from mechforge.forces.scales import cards
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.alpha_strike.rules import unit_tables
from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.tables import NAMES, read_tables
from mechforge.games.alpha_strike.scenario import briefing
from mechforge.games.alpha_strike.scenario.forces import force_faults, force_of, lineup_of
from mechforge.games.alpha_strike.scenario.model import NAME, AlphaStrikeScenario
from mechforge.games.alpha_strike.scenario.setup_builder import SetupBuilder
from mechforge.games.alpha_strike.scenario.special_notes import no_effect, unconfirmed_notes
from mechforge.games.alpha_strike.scenario.unit_types import (
    ignored_of_types,
    on_the_table,
    type_notes,
    usual_edition,
)
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import (
    ignored_of_saved_state,
    overlay_notes,
    saved_damage_notes,
    sides_of,
    without_wrecks,
)
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: AlphaStrikeScenario, file: YamlFile
) -> Contest:
    """The contest. Raises InputError with all that stands in its way."""
    side_a, side_b = sides_of(rosters, scenario, file)
    tables = read_tables(ruleset)
    a, b = (without_wrecks(cards(roster, ruleset)) for roster in rosters)
    edition, why = (scenario.edition, []) if scenario.edition else usual_edition((a, b), tables.units)
    scenario = scenario.model_copy(update={"edition": edition})
    a, b = (on_the_table(side, tables.units, edition) for side in (a, b))
    warnings = tuple(dict.fromkeys((*a.diagnostics, *b.diagnostics)))
    specials = EDITIONS[edition].specials
    if faults := force_faults(side_a, a.pieces, specials) + force_faults(side_b, b.pieces, specials):
        raise InputError(*warnings, *faults)

    forces = (force_of(side_a, a.pieces), force_of(side_b, b.pieces))
    setup = SetupBuilder(scenario, file, tables).setup(forces, (a.pieces, b.pieces))

    units = [each.unit for each in (*a.pieces, *b.pieces)]
    battle = setup.battle()
    ignored = {name for force in setup.forces for name in force.ignored(specials)}
    ignored |= ignored_of_types(battle)
    ignored |= ignored_of_saved_state(units)
    notes = [*why, *a.notes, *b.notes, *illegal_notes(units), briefing.house_values(setup)]
    notes += saved_damage_notes(units)
    notes += type_notes(battle)
    notes += unconfirmed_notes(battle)
    notes += overlay_notes(ruleset, NAMES)
    if battle.edition.units.each_type_has_rules:
        notes += overlay_notes(ruleset, unit_tables.NAMES)
    return Contest(
        game=NAME,
        edition=setup.options.edition,
        setup=setup,
        sides=(lineup_of(side_a, a), lineup_of(side_b, b)),
        terms=briefing.terms(setup),
        ignored=tuple(sorted(ignored)),
        no_effect=no_effect(battle),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=warnings,
    )
