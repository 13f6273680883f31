"""Drawing, passing and using commands, and the initiative."""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.firing import best_attack, standard_attack
from mechforge.games.battleforce2.bot.goals import Goal, Planner
from mechforge.games.battleforce2.bot.valuation import FAR, fire_after_closing, gap_to, ground_enemies
from mechforge.games.battleforce2.rules import command_lists as commands
from mechforge.games.battleforce2.rules.combat import ChooseAmbush, ChooseEvasion
from mechforge.games.battleforce2.rules.commands import ChooseDrawOrPass, ChooseHolder, ChooseUse, DrawOrPass
from mechforge.games.battleforce2.rules.counters import ChooseJam, ChooseReroll, chain_below, screened
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.missions import ATTACKER
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.to_hit import CHANCE, EVASION_MODIFIER
from mechforge.games.battleforce2.rules.turn import ChooseToGoFirst
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit

OUTGUNNED = 2.5
"""A formation falls back from this many times its own fire."""


def _gap(view: View, unit: Unit) -> int:
    if unit.where == "map":
        return gap_to(unit.at, ground_enemies(view))
    return 0 if unit.kind in AEROSPACE else FAR


def _engaged(view: View, unit: Unit) -> bool:
    return _gap(view, unit) <= unit.mp + MEDIUM_RANGE + 1


def _best_fire(view: View, unit: Unit, mp: int) -> float:
    return max([fire_after_closing(view, unit, each, mp) for each in ground_enemies(view)], default=0)


def goes_first(decision: ChooseToGoFirst) -> bool:
    """Before contact it goes second, which may give it two turns running when contact comes."""
    view = decision.view
    hurries = view.mission.is_a_run or view.public.extraction_target.holder is not None
    return hurries or any(_engaged(view, unit) for unit in view.on_ground(view.side))


def dispatch(decision: ChooseDrawOrPass) -> DrawOrPass:
    """A free command unit in the fight draws. Otherwise counters go down the chain, toward the enemy."""
    view = decision.view
    passes = [each for each in decision.options if isinstance(each, tuple)]
    if "draw" in decision.options:
        free = (unit for unit in view.own if unit.is_command_unit and unit.counter is None and unit.in_play)
        if not passes or any(_engaged(view, unit) for unit in free):
            return "draw"
    return min(passes, key=lambda each: _gap(view, view.own[each[1]]), default=None)


def holder(decision: ChooseHolder, planner: Planner) -> int | None:
    view = decision.view
    command = decision.command
    units = [view.own[number] for number in decision.options if number is not None]
    if command in commands.NEGATIVE:
        return min(units, key=lambda unit: (unit.airborne, _gap(view, unit) > MEDIUM_RANGE, unit.mp)).number
    if command in (commands.FALL_BACK, commands.DOUBLETIME):
        units = [unit for unit in units if _suits(view, unit, command, planner)]
    elif command == commands.DEATH_FROM_ABOVE:
        units = [
            unit for unit in units if any(each.jumps for below in chain_below(unit) for each in below.alive)
        ]
    best = min(units, key=lambda unit: _gap(view, unit), default=None)
    return best.number if best else None


def use(decision: ChooseUse, planner: Planner) -> int | None:
    view = decision.view
    units = (view.own[number] for number in decision.options if number is not None)
    return next((unit.number for unit in units if _suits(view, unit, view.command_on(unit), planner)), None)


def _suits(view: View, unit: Unit, command: str, planner: Planner) -> bool:
    """Whether a command would help a unit in this turn."""
    gap = _gap(view, unit)
    if unit.where != "map" or unit.kind in AEROSPACE:
        flies = unit.kind in AEROSPACE
        return command == (commands.CAREFUL_AIM if flies else commands.DOUBLETIME)
    if command == commands.ALPHA_STRIKE:
        return gap <= unit.mp + MEDIUM_RANGE
    if command in (commands.CHARGE, commands.DEATH_FROM_ABOVE):
        return gap <= unit.mp
    goal = planner.goal(view, unit)
    if command == commands.DOUBLETIME:
        return goal.leave or (goal.destination != unit.at and gap > unit.mp + LONG_RANGE - 2)
    if command == commands.FALL_BACK:
        return _falls_back(view, unit, goal)
    if goal.leave:
        return command == commands.CAREFUL_AIM and not unit.jumps and gap <= LONG_RANGE
    if command == commands.CAREFUL_AIM:
        return gap <= MEDIUM_RANGE + unit.mp // (2 if unit.jumps else 1)
    # Two off the number is worth about half as much again.
    return gap <= LONG_RANGE and 1.6 * standard_attack(view, unit) > _best_fire(view, unit, unit.mp // 2) > 0


def _falls_back(view: View, unit: Unit, goal: Goal) -> bool:
    """To run from pursuers, or to save a formation that is badly outgunned."""
    enemies = ground_enemies(view)
    formation = [each for each in chain_below(unit) if each.where == "map"]
    if goal.leave and isinstance(goal.destination, str):
        board = view.ground.board
        last = max(board.from_edge(each.at, goal.destination) for each in formation)
        return all(board.from_edge(each.at, goal.destination) > last for each in enemies)
    near = [each for each in enemies if distance(each.at, unit.at) <= LONG_RANGE]
    theirs = sum(fire_after_closing(view, each, unit, each.mp) for each in near)
    return theirs > OUTGUNNED * sum(_best_fire(view, each, each.mp) for each in formation)


def jams(decision: ChooseJam) -> bool:
    slight = decision.command in (commands.CHARGE, commands.DEATH_FROM_ABOVE, commands.FALL_BACK)
    return not slight and not (decision.unit.where == "map" and screened(decision.view, decision.unit))


def rerolls(decision: ChooseReroll) -> bool:
    """Only a roll that went badly, matters, and stands a fair chance of going better."""
    chance = CHANCE[decision.number]
    made = decision.roll >= decision.number
    if decision.purpose == "critical":
        return not decision.own and decision.roll >= 10
    matters = decision.stake >= 2 or decision.purpose != "attack"
    return matters and ((not made and chance > 0.5) if decision.own else (made and chance < 0.6))


def evades(decision: ChooseEvasion) -> bool:
    """If the fire that it turns aside is worth more than its own next attack."""
    view = decision.view
    unit = decision.unit
    if unit.where != "map" or unit.forfeits_attack:
        return unit.forfeits_attack
    spared = sum(
        fire_after_closing(view, each, unit, 0) - fire_after_closing(view, each, unit, 0, EVASION_MODIFIER)
        for each in view.on_map(1 - view.side)
    )
    return spared > 0.7 * _best_fire(view, unit, unit.mp // 2)


def ambushes(decision: ChooseAmbush) -> bool:
    """It strikes first, if the shot is about as good as any that it could move for."""
    view = decision.view
    unit = decision.unit
    if view.mission.is_a_run and view.side == ATTACKER:
        return False
    return best_attack(decision.attack, unit).value > 0.65 * _best_fire(view, unit, unit.mp)
