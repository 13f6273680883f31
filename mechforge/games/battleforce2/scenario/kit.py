"""What BattleForce 2 puts in a scenario's printed kit."""

from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.scenario.briefing import list_names
from mechforge.playtest.kit import PrintedGame, Supplies


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    force = setup.forces[side]
    given_by_the_type = MISSIONS[setup.mission].minefields(side, len(force.postings))
    return Supplies(
        commands=force.commands,
        command_list=list_names(game.ruleset).get(force.commands, ""),
        minefields=force.minefields + len(force.mines) + given_by_the_type,
    )
