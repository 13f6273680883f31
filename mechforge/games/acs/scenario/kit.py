"""What the Abstract Combat System puts in a scenario's printed kit."""

from mechforge.games.acs.rules.force import ATTACKER
from mechforge.games.acs.rules.setup import Setup
from mechforge.playtest.kit import FixedFormation, PrintedGame, Supplies


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    force = setup.forces[side]
    fixed = (FixedFormation(plan.name, plan.elements, plan.orders, plan.at) for plan in force.plans)
    starts_aboard = setup.invasion.approach or any(plan.orders == "drop" for plan in force.plans)
    lent = force.lent if side == ATTACKER and starts_aboard else ()
    return Supplies(lent=lent, formations=tuple(fixed))
