"""Decisions about the initiative, and drawing and passing commands, and springing the hidden ones."""

from mechforge.games.battleforce2.bot.firing import best_attack
from mechforge.games.battleforce2.bot.goals import Planner, is_running
from mechforge.games.battleforce2.bot.orders import falls_back, wants_speed
from mechforge.games.battleforce2.bot.valuation import (
    FAR,
    best_fire,
    fire_after_closing,
    gap_to,
    ground_enemies,
)
from mechforge.games.battleforce2.rules.combat import ChooseAmbush, ChooseEvasion
from mechforge.games.battleforce2.rules.commands import ChooseDrawOrPass, ChooseHolder, DrawOrPass
from mechforge.games.battleforce2.rules.counters import ChooseJam, ChooseReroll, chain_below, screened
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import MEDIUM_RANGE
from mechforge.games.battleforce2.rules.to_hit import CHANCE, EVASION_MODIFIER
from mechforge.games.battleforce2.rules.turn import ChooseToGoFirst
from mechforge.games.battleforce2.rules.unit import AEROSPACE, POINTBLANK, Unit
from mechforge.units import command_lists as commands

USUAL_RECOIL = 3
"""About the damage that an element takes when it charges or attacks from above."""
WORTH_EVADING = 0.7
"""A unit evades to avoid damage worth more than this share of its own next attack."""
WORTH_AN_AMBUSH = 0.65
"""A unit ambushes for a shot worth more than this share of the best that it could move for."""


def _gap(view: View, unit: Unit) -> int:
    """How many hexes a unit is from the enemy. Off the map, an aircraft counts as near and others as far."""
    if unit.where == "map":
        return gap_to(unit.at, ground_enemies(view))
    return 0 if unit.kind in AEROSPACE else FAR


def _engaged(view: View, unit: Unit) -> bool:
    """Whether a unit is about one move from medium range, or nearer."""
    return _gap(view, unit) <= unit.mp + MEDIUM_RANGE + 1


def goes_first(decision: ChooseToGoFirst) -> bool:
    """Whether to play first. Before contact it goes second, which may give it two turns running later."""
    view = decision.view
    hurries = view.mission.is_a_run or view.public.extraction_target.holder is not None
    return hurries or any(_engaged(view, unit) for unit in view.on_ground(view.side))


def dispatch(decision: ChooseDrawOrPass) -> DrawOrPass:
    """Whether to draw a counter or pass one.

    A free command unit in the fight draws. Otherwise counters go down the chain, toward the enemy.
    """
    view = decision.view
    passes = [each for each in decision.options if isinstance(each, tuple)]
    if "draw" in decision.options:
        free = (unit for unit in view.own if unit.is_command_unit and unit.counter is None and unit.in_play)
        if not passes or any(_engaged(view, unit) for unit in free):
            return "draw"
    return min(passes, key=lambda each: _gap(view, view.own[each[1]]), default=None)


def holder(decision: ChooseHolder, planner: Planner) -> int | None:
    """The unit to be given a command: the one nearest to the enemy, of those that could use it.

    A unit holds one counter at a time, so a command that none is likely to use soon goes back in the cup.
    """
    view = decision.view
    command = decision.command
    units = [view.own[number] for number in decision.options if number is not None]
    if command in commands.NEGATIVE:
        # A halt does least harm to a slow ground unit that is already in range.
        return min(units, key=lambda unit: (unit.airborne, _gap(view, unit) > MEDIUM_RANGE, unit.mp)).number
    able = [unit for unit in units if _may_want(view, unit, command, planner)]
    best = min(able, key=lambda unit: _gap(view, unit), default=None)
    return best.number if best else None


def _may_want(view: View, unit: Unit, command: str, planner: Planner) -> bool:
    """Whether a unit, or one under its command, is likely to make use of a command."""
    on_the_ground = unit.where == "map" and unit.kind not in AEROSPACE
    if command == commands.FALL_BACK:
        return on_the_ground and falls_back(view, unit, planner.goal(view, unit))
    if command == commands.DOUBLETIME:
        return on_the_ground and wants_speed(view, unit, planner.goal(view, unit))
    if command in (commands.CHARGE, commands.DEATH_FROM_ABOVE):
        return any(_hits_harder_than_it_fires(each, command) for each in chain_below(unit))
    if command == commands.ALPHA_STRIKE:
        return any(each.kind == "mech" for each in chain_below(unit))
    if command in (commands.STAND_AND_SHOOT, commands.AMBUSH):
        return not is_running(view)
    return True


def _hits_harder_than_it_fires(unit: Unit, command: str) -> bool:
    """Whether a unit has an element whose physical attack is worth the damage that it would take itself."""
    return any(
        member.mp >= member.values[POINTBLANK] + USUAL_RECOIL
        for member in unit.alive
        if member.kind not in AEROSPACE and (member.jumps or command == commands.CHARGE)
    )


def jams(decision: ChooseJam) -> bool:
    """Whether to jam a command. It saves its jamming for one that matters, and that ECM does not protect."""
    slight = decision.command in (commands.CHARGE, commands.DEATH_FROM_ABOVE, commands.FALL_BACK)
    return not slight and not (decision.unit.where == "map" and screened(decision.view, decision.unit))


def rerolls(decision: ChooseReroll) -> bool:
    """Whether to use Luck of the Fox: only on a roll that went badly, matters, and may well go better."""
    if decision.purpose == "critical":
        return not decision.own and decision.roll >= 10  # The worst results in the table.
    if decision.purpose == "attack" and decision.stake < 2:
        return False
    chance = CHANCE[decision.number]
    succeeded = decision.roll >= decision.number
    if decision.own:
        return not succeeded and chance > 0.5
    return succeeded and chance < 0.6


def evades(decision: ChooseEvasion) -> bool:
    """Whether to take Evasive Action. It does if that costs nothing, or saves more than it costs."""
    view = decision.view
    unit = decision.unit
    if unit.where != "map" or unit.forfeits_attack:
        return unit.forfeits_attack
    spared = sum(
        fire_after_closing(view, each, unit, 0) - fire_after_closing(view, each, unit, 0, EVASION_MODIFIER)
        for each in view.on_map(1 - view.side)
    )
    return spared > WORTH_EVADING * best_fire(view, unit, unit.mp // 2)


def ambushes(decision: ChooseAmbush) -> bool:
    """Whether to spring an Ambush. It does if the shot is nearly as good as any that it could move for."""
    view = decision.view
    unit = decision.unit
    if is_running(view):
        return False
    return best_attack(decision.attack, unit).value > WORTH_AN_AMBUSH * best_fire(view, unit, unit.mp)
