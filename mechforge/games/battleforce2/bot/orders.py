"""Deciding whether to turn up a command, by rehearsing the unit's move and attack under it.

A command is spent only if the rehearsal makes use of it. The unit then makes the very move that it rehearsed,
and moves and attacks before its friends can get in its way.
"""

from dataclasses import replace
from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.firing import best_attack, best_physical_attack, standard_attack
from mechforge.games.battleforce2.bot.goals import Goal, Planner, is_defending, passed_by
from mechforge.games.battleforce2.bot.moving import choose_move
from mechforge.games.battleforce2.bot.valuation import best_fire, fire_after_closing, gap_to, ground_enemies
from mechforge.games.battleforce2.bot.watching import Watch
from mechforge.games.battleforce2.rules.attacks import PHYSICAL_ATTACKS, ChooseAttack
from mechforge.games.battleforce2.rules.commands import ChooseUse
from mechforge.games.battleforce2.rules.counters import chain_below
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.movement import ChooseMove, Mobility, Move, position_after_move
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.to_hit import line_of_fire
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units import command_lists as commands
from mechforge.units.hexmap import Hex

OUTGUNNED = 2.5
"""A formation falls back when the enemy's fire is this many times its own."""


class _Plan(NamedTuple):
    """A move that was rehearsed, and the command that it `needs`, if any."""

    move: Move
    needs: str = ""


class Orders:
    """One side's use of its commands, and the moves of its ground units."""

    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self._watch = Watch()
        self._turn = 0
        # These two are for this turn only, and go by the units' numbers.
        self._plans: dict[int, _Plan] = {}
        self._declined: set[int] = set()

    def _begin(self, turn: int) -> None:
        """Forget what was settled in an earlier turn."""
        if turn != self._turn:
            self._turn = turn
            self._plans.clear()
            self._declined.clear()

    def use(self, decision: ChooseUse) -> int | None:
        """The first unit whose command would help it now, or None."""
        view = decision.view
        self._begin(view.public.turn)
        for number in decision.options:
            if number is None or number in self._declined:
                continue
            if self._helps(view, view.own[number]):
                return number
            self._declined.add(number)
        return None

    def move(self, decision: ChooseMove) -> Move:
        """The next unit's move."""
        view = decision.view
        self._begin(view.public.turn)
        for unit in decision.waiting:
            plan = self._plans.pop(unit.number, None)
            if plan is None:
                continue
            was_jammed = plan.needs and plan.needs not in unit.active_commands
            if not was_jammed and not decision.refusal(plan.move):
                return plan.move
        unit = decision.waiting[0]
        return choose_move(
            decision.mobility(unit), view, self.planner.goal(view, unit), self._watch.settled(view)
        )

    def _helps(self, view: View, unit: Unit) -> bool:
        """Whether a unit would make use of its command in this turn."""
        command = view.command_on(unit)
        if unit.kind in AEROSPACE:
            return command == commands.CAREFUL_AIM and any(each.where == "map" for each in view.enemies)
        if unit.where != "map":
            return command == commands.DOUBLETIME and unit.where == "support" and _marches(view, unit)
        if not _is_in_position(view, unit, command):
            return False
        goal = self.planner.goal(view, unit)
        if command == commands.FALL_BACK:
            return falls_back(view, unit, goal)
        if command == commands.STAND_AND_SHOOT:
            return _stands_and_shoots(view, unit, goal)
        if command == commands.DOUBLETIME and not wants_speed(view, unit, goal):
            return False
        if command == commands.CAREFUL_AIM and goal.leave and unit.jumps:
            return False

        return self._rehearse(view, unit, command, goal)

    def _rehearse(self, view: View, unit: Unit, command: str, goal: Goal) -> bool:
        """Plan a unit's move under a command. Returns whether the move, or the attack after it, uses it."""
        understudy = unit.under(command)
        if command in PHYSICAL_ATTACKS.values():
            goal = replace(goal, prizes=_gains_by_striking(view, understudy))
            if not goal.prizes:
                return False
        mobility = Mobility(view, understudy)
        mobility.taken |= {plan.move.path[-1] for plan in self._plans.values() if plan.move.path}
        move = choose_move(mobility, view, goal, self._watch.settled(view))
        if command == commands.DOUBLETIME:
            helps = (mobility.cost(move) or 0) > unit.mp
        else:
            helps = not move.exit and _shows_in_attack(view, unit, command, understudy, move)
        if command not in (commands.DOUBLETIME, commands.CAREFUL_AIM):
            self._plans[unit.number] = _Plan(move)  # The move can be made without the command.
        elif helps:
            self._plans[unit.number] = _Plan(move, needs=command)
        return helps


def _marches(view: View, unit: Unit) -> bool:
    """Whether a unit on the support map is on its way somewhere. Artillery stays where it is."""
    return not (view.options.artillery and all(member.gun for member in unit.alive))


def _is_in_position(view: View, unit: Unit, command: str) -> bool:
    """A quick test of whether a unit is free and near enough for a command, which saves most rehearsals."""
    mp = 0 if unit.halted else unit.mp
    if command in (commands.DOUBLETIME, commands.FALL_BACK):
        return mp > 0
    if not unit.may_attack:
        return False
    gap = gap_to(unit.at, ground_enemies(view)) - mp
    if command in PHYSICAL_ATTACKS.values():
        return gap <= 0
    if command == commands.STAND_AND_SHOOT:
        return gap + mp <= LONG_RANGE
    return gap <= MEDIUM_RANGE


def _gains_by_striking(view: View, understudy: Unit) -> tuple[tuple[Hex, float], ...]:
    """The hex of each enemy in reach that is worth a physical attack, and what that gains over firing."""
    start = understudy.at
    gains = []
    for enemy in ground_enemies(view):
        if distance(start, enemy.at) <= understudy.mp:
            understudy.at = enemy.at
            line = line_of_fire(view, understudy, enemy)
            gain, _ = best_physical_attack(view, understudy, enemy, line) if line else (0, None)
            if gain:
                gains.append((enemy.at, gain))
    understudy.at = start
    return tuple(gains)


def _shows_in_attack(view: View, unit: Unit, command: str, understudy: Unit, move: Move) -> bool:
    """Whether a unit's attack after a move would make use of a command. Its `understudy` makes the move."""
    if move.path:
        understudy.at = move.path[-1]
        understudy.moved = True
    understudy.facing = move.facing
    understudy.position = position_after_move(understudy, move.high)
    enemies = view.on_map(1 - view.side)
    is_physical = command in PHYSICAL_ATTACKS.values()
    if is_physical and all(each.at != understudy.at for each in enemies):
        return False
    shots = best_attack(ChooseAttack(view, [understudy], enemies), understudy).attack.shots
    if is_physical:
        return any(shot.blow for shot in shots)
    if command == commands.ALPHA_STRIKE:
        return any(shot.overheat > unit.max_overheat(unit.members[shot.element]) for shot in shots)
    return bool(shots)


def _stands_and_shoots(view: View, unit: Unit, goal: Goal) -> bool:
    """Whether a unit does more by Stand and Shoot than by moving to a better range."""
    if goal.leave:
        return False
    if (
        is_defending(view)
        and not unit.halted
        and all(passed_by(view, unit, each) for each in ground_enemies(view))
    ):
        return False  # A pursuer that stops is left behind.
    standing = standard_attack(view, unit.under(commands.STAND_AND_SHOOT))
    if unit.halted or goal.destination == unit.at:
        return standing > 0
    return standing > best_fire(view, unit, unit.mp // 2)


def wants_speed(view: View, unit: Unit, goal: Goal) -> bool:
    """Whether a unit has somewhere to go, and no good shot that Doubletime March would spoil."""
    has_no_good_shot = gap_to(unit.at, ground_enemies(view)) > unit.mp + LONG_RANGE - 2
    return goal.leave or (goal.destination != unit.at and has_no_good_shot)


def falls_back(view: View, unit: Unit, goal: Goal) -> bool:
    """Whether to use Fall Back!: to run from pursuers, or to save a formation that is badly outgunned."""
    enemies = ground_enemies(view)
    formation = [each for each in chain_below(unit) if each.where == "map"]
    if goal.leave and isinstance(goal.destination, str):
        board = view.ground.board
        last = max(board.from_edge(each.at, goal.destination) for each in formation)
        return all(board.from_edge(each.at, goal.destination) > last for each in enemies)
    if goal.destination == unit.at:
        return False
    near = [each for each in enemies if distance(each.at, unit.at) <= LONG_RANGE]
    theirs = sum(fire_after_closing(view, each, unit, each.mp) for each in near)
    return theirs > OUTGUNNED * sum(best_fire(view, each, each.mp) for each in formation)
