"""Making two rosters and a scenario ready to play Alpha Strike."""

from mechforge.core.diagnostic import InputError
from mechforge.forces.scaled import illegal_notes
from mechforge.forces.scales import cards
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.alpha_strike.rules.tables import NAMES, read_tables
from mechforge.games.alpha_strike.scenario import briefing
from mechforge.games.alpha_strike.scenario.forces import force_faults, force_of, lineup_of
from mechforge.games.alpha_strike.scenario.model import NAME, AlphaStrikeScenario
from mechforge.games.alpha_strike.scenario.setup_builder import SetupBuilder
from mechforge.games.alpha_strike.scenario.special_notes import no_effect, unconfirmed_notes
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import SAVED_DAMAGE_IGNORED, overlay_notes, sides_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster

_AS_MECHS = (
    "every card plays by the rules for 'Mechs: vehicles, infantry, ProtoMechs and fighters walk on the ground"
    " at their printed Move, take a 'Mech's critical hits, and are never carried, so this result is only a"
    " rough guide for them"
)


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: AlphaStrikeScenario, file: YamlFile
) -> Contest:
    """The contest. Raises InputError with all that stands in its way."""
    side_a, side_b = sides_of(rosters, scenario, file)
    a, b = (cards(roster, ruleset) for roster in rosters)
    warnings = tuple(dict.fromkeys((*a.diagnostics, *b.diagnostics)))
    if faults := force_faults(side_a, a.pieces) + force_faults(side_b, b.pieces):
        raise InputError(*warnings, *faults)

    forces = (force_of(side_a, a.pieces), force_of(side_b, b.pieces))
    setup = SetupBuilder(scenario, file, read_tables(ruleset)).setup(forces, (a.pieces, b.pieces))

    units = [each.unit for each in (*a.pieces, *b.pieces)]
    battle = setup.battle()
    ignored = {name for force in setup.forces for name in force.ignored(battle.edition.specials)}
    if any(unit.damage or unit.pilot.hits for unit in units):
        ignored.add(SAVED_DAMAGE_IGNORED)
    notes = [*a.notes, *b.notes, *illegal_notes(units), briefing.house_values(setup)]
    if any(each.card.type != "BM" for each in (*a.pieces, *b.pieces)):
        notes.append(_AS_MECHS)
    notes += unconfirmed_notes(battle)
    notes += overlay_notes(ruleset, NAMES)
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
