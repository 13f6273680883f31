"""Decisions about the initiative, and about drawing, passing and using commands."""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.firing import best_attack, standard_attack
from mechforge.games.battleforce2.bot.goals import Goal, Planner, is_running
from mechforge.games.battleforce2.bot.valuation import FAR, fire_after_closing, gap_to, ground_enemies
from mechforge.games.battleforce2.rules import command_lists as commands
from mechforge.games.battleforce2.rules.combat import ChooseAmbush, ChooseEvasion
from mechforge.games.battleforce2.rules.commands import ChooseDrawOrPass, ChooseHolder, ChooseUse, DrawOrPass
from mechforge.games.battleforce2.rules.counters import ChooseJam, ChooseReroll, chain_below, screened
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.to_hit import CHANCE, EVASION_MODIFIER
from mechforge.games.battleforce2.rules.turn import ChooseToGoFirst
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit

OUTGUNNED = 2.5
"""A formation falls back when the enemy's fire is this many times its own."""


STANDING_GAIN = 1.6
"""About how many times more damage an attack does with 2 off its target number."""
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


def _best_fire(view: View, unit: Unit, mp: int) -> float:
    """The worth of a unit's best attack, if it first comes up to `mp` hexes nearer."""
    return max([fire_after_closing(view, unit, each, mp) for each in ground_enemies(view)], default=0)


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
    """The unit to be given a command: the one nearest to the enemy, of those that could use it."""
    view = decision.view
    command = decision.command
    units = [view.own[number] for number in decision.options if number is not None]
    if command in commands.NEGATIVE:
        # A halt does least harm to a slow ground unit that is already in range.
        return min(units, key=lambda unit: (unit.airborne, _gap(view, unit) > MEDIUM_RANGE, unit.mp)).number
    if command in (commands.FALL_BACK, commands.DOUBLETIME):
        units = [unit for unit in units if _suits(view, unit, command, planner)]
    elif command == commands.DEATH_FROM_ABOVE:
        units = [unit for unit in units if _commands_a_jumper(unit)]
    best = min(units, key=lambda unit: _gap(view, unit), default=None)
    return best.number if best else None


def use(decision: ChooseUse, planner: Planner) -> int | None:
    """The first unit whose command would help it now, or None."""
    view = decision.view
    units = (view.own[number] for number in decision.options if number is not None)
    return next((unit.number for unit in units if _suits(view, unit, view.command_on(unit), planner)), None)


def _commands_a_jumper(unit: Unit) -> bool:
    return any(member.jumps for below in chain_below(unit) for member in below.alive)


def _suits(view: View, unit: Unit, command: str, planner: Planner) -> bool:
    """Whether a command would help a unit in this turn."""
    if unit.kind in AEROSPACE:
        return command == commands.CAREFUL_AIM
    if unit.where != "map":
        return command == commands.DOUBLETIME
    gap = _gap(view, unit)
    if command == commands.ALPHA_STRIKE:
        return gap <= unit.mp + MEDIUM_RANGE
    if command in (commands.CHARGE, commands.DEATH_FROM_ABOVE):
        return gap <= unit.mp
    goal = planner.goal(view, unit)
    if command == commands.DOUBLETIME:
        has_no_good_shot = gap > unit.mp + LONG_RANGE - 2
        return goal.leave or (goal.destination != unit.at and has_no_good_shot)
    if command == commands.FALL_BACK:
        return _falls_back(view, unit, goal)
    if goal.leave:
        return command == commands.CAREFUL_AIM and not unit.jumps and gap <= LONG_RANGE
    if command == commands.CAREFUL_AIM:
        # The command stops a unit from jumping, so one that jumps must be nearer.
        closing = unit.mp // 2 if unit.jumps else unit.mp
        return gap <= MEDIUM_RANGE + closing
    # All that is left is Stand and Shoot.
    if gap > LONG_RANGE:
        return False
    after_moving = _best_fire(view, unit, unit.mp // 2)
    return after_moving > 0 and STANDING_GAIN * standard_attack(view, unit) > after_moving


def _falls_back(view: View, unit: Unit, goal: Goal) -> bool:
    """Whether to use Fall Back!: to run from pursuers, or to save a formation that is badly outgunned."""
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
    return spared > WORTH_EVADING * _best_fire(view, unit, unit.mp // 2)


def ambushes(decision: ChooseAmbush) -> bool:
    """Whether to spring an Ambush. It does if the shot is nearly as good as any that it could move for."""
    view = decision.view
    unit = decision.unit
    if is_running(view):
        return False
    return best_attack(decision.attack, unit).value > WORTH_AN_AMBUSH * _best_fire(view, unit, unit.mp)
