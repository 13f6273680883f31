"""What BattleForce 2 puts in a scenario's printed kit."""

from collections.abc import Iterator

from mechforge.core.rounding import divide_up
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.scenario.briefing import list_names
from mechforge.playtest.kit import Marker, PrintedGame, Supplies

_MOST_MINEFIELDS = 10
"""A minefield is noted in secret, and needs a marker only once it is found."""
_FIRES = 6
_CHANGES_TO_TERRAIN = 3
_UNITS_TO_A_MORALE_MARKER = 3


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    force = setup.forces[side]
    return Supplies(
        commands=force.commands,
        command_list=list_names(game.ruleset).get(force.commands, ""),
        markers=tuple(markers_of(setup, side)),
    )


def markers_of(setup: Setup, side: int) -> Iterator[Marker]:
    """The markers that the type of scenario and its special-case rules call for."""
    force = setup.forces[side]
    mission = MISSIONS[setup.mission]
    options = setup.options
    units = [posting.unit for posting in force.postings]
    needed: dict[Marker, int] = {
        "objective": 2 if mission.objectives else 0,
        "headquarters": 1 if mission.headquarters[side] else 0,
        "ecm": sum(unit.has_ecm for unit in units) if options.concealed_units else 0,
        "emplacement": len(force.emplacements),
    }
    if options.minefields:
        laid_in_play = sum(posting.thunder or "mines" in posting.bombs for posting in force.postings)
        at_the_start = force.minefields + len(force.mines) + mission.minefields(side, len(units))
        needed["minefield"] = min(at_the_start + laid_in_play, _MOST_MINEFIELDS)
    if options.morale:
        needed["morale"] = divide_up(len(units), _UNITS_TO_A_MORALE_MARKER)
    if options.fire:
        needed["fire"] = _FIRES
    if options.buildings:
        needed["rubble"] = _CHANGES_TO_TERRAIN
    if options.clearing_woods:
        needed["clearing"] = _CHANGES_TO_TERRAIN
    for marker, count in needed.items():
        yield from [marker] * count
