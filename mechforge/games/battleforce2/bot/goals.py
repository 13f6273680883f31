"""Where each unit should be going, by the scenario and by what it is for."""

from typing import NamedTuple

from mechforge.engine.hexes import distance, within
from mechforge.games.battleforce2.bot.routes import Destination
from mechforge.games.battleforce2.bot.valuation import firepower, gap_to, ground_enemies, idle_turns, is_armed
from mechforge.games.battleforce2.rules.air_and_artillery.artillery import gunners
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.ground import OPEN, WOODS
from mechforge.games.battleforce2.rules.leaving import carries_extraction_target, may_withdraw
from mechforge.games.battleforce2.rules.missions import (
    ATTACKER,
    DEFENDER,
    EXTRACTION,
    GENERAL,
    HIDE_AND_SEEK,
    HOLD_THE_LINE,
)
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE, is_infantry
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

ADVANCE = 0.06
PURPOSE = 0.25
HASTE = 0.6
"""Pulls: the share of a volley that a unit will give up to gain one MP toward its goal."""
CAUTION = 0.5
TIMID = 3.0
"""What harm to itself weighs against harm to the enemy."""
PATIENCE = 4
"""Quiet turns after which a unit begins to press on."""


class Goal(NamedTuple):
    """With `leave` the goal is an edge to go off by. A `moving` goal will be elsewhere next turn."""

    destination: Destination
    pull: float = ADVANCE
    caution: float = CAUTION
    moving: bool = False
    leave: bool = False


def objectives_decide(view: View) -> bool:
    return view.mission.name == GENERAL or view.options.victory_by_points


def is_defending(view: View) -> bool:
    """Whether the enemy has to come to this side."""
    return view.side == DEFENDER and (
        view.mission.name in (HIDE_AND_SEEK, HOLD_THE_LINE) or view.mission.is_a_run
    )


class Planner:
    """It remembers which hexes have been searched for hidden units."""

    def __init__(self) -> None:
        self.searched: set[Hex] = set()

    def goal(self, view: View, unit: Unit) -> Goal:
        enemies = ground_enemies(view)
        return (
            _for_the_scenario(view, unit)
            or _as_a_specialist(view, unit, enemies)
            or _to_an_objective(view, unit)
            or _to_fight(view, unit, enemies)
            or self._to_search(view, unit)
            or _off_the_map(view, unit)
        )

    def _to_search(self, view: View, unit: Unit) -> Goal | None:
        if unit.hidden or not any(each.where == "unseen" for each in view.enemies):
            return None
        for each in view.on_ground(view.side):
            self.searched.update(within(each.at, MEDIUM_RANGE if "prb" in each.has else 1))
        kinds = view.ground.kind
        left = [at for at in kinds if at not in self.searched]
        likely = [at for at in left if kinds[at] not in OPEN] or left
        if not likely:
            self.searched.clear()
            return None
        return Goal(min(likely, key=lambda at: distance(at, unit.at)), PURPOSE, moving=True)


def _for_the_scenario(view: View, unit: Unit) -> Goal | None:
    home = view.public.homes[view.side]
    extraction_target = view.public.extraction_target
    if carries_extraction_target(view, unit) or (view.mission.is_a_run and view.side == ATTACKER):
        return Goal(home, HASTE, leave=True)
    if not any(is_armed(each) for each in view.own if each.where != "gone") and may_withdraw(view, unit):
        return Goal(home, HASTE, leave=True)
    if view.mission.name != EXTRACTION:
        return None
    if extraction_target.holder:
        bearer = view.units[extraction_target.holder[0]][extraction_target.holder[1]]
        chased = bearer.side != view.side and bearer.where == "map" and is_armed(unit)
        return Goal(bearer.at, PURPOSE, moving=True) if chased else None
    at = extraction_target.at or (view.notes.extraction_target and view.notes.extraction_target.at)
    if not at:
        return _to_guard(view, unit)
    able = [each for each in view.on_ground(view.side) if at and view.ground.holds(each.movement_type, at)]
    runner = min(
        able, key=lambda each: (distance(each.at, at or each.at) + 1) / (each.mp + 0.1), default=None
    )
    return Goal(at, HASTE) if at and runner is unit else None


def _to_guard(view: View, unit: Unit) -> Goal | None:
    """Until the enemy is near, the defenders share out the places that it may be coming for."""
    places = [
        each.at
        for each in view.public.objectives
        if each.taker == 0 and not (each.removed or each.headquarters)
    ]
    if (
        not places
        or unit.hidden
        or not is_armed(unit)
        or gap_to(unit.at, ground_enemies(view)) <= MEDIUM_RANGE + 1
    ):
        return None
    return Goal(places[unit.number % len(places)], PURPOSE)


def _as_a_specialist(view: View, unit: Unit, enemies: list[Unit]) -> Goal | None:
    ground = view.ground
    options = view.options
    gap = gap_to(unit.at, enemies)
    if unit.riders:
        return None
    if options.artillery and all(member.gun for member in unit.alive):
        in_range = any(gunners(view, unit, Task(unit.number, "shell", each.at)) for each in enemies)
        return Goal(unit.at, PURPOSE, TIMID if gap <= MEDIUM_RANGE else 0) if in_range else None
    if "cool" in unit.has:
        if ground.burning and gap > MEDIUM_RANGE:
            return Goal(min(ground.burning, key=lambda at: distance(at, unit.at)), PURPOSE, moving=True)
        if hot := [each for each in view.on_ground(view.side) if any(m.element.overheat for m in each.alive)]:
            return Goal(min(hot, key=lambda each: distance(each.at, unit.at)).at, PURPOSE, moving=True)
    if options.minefields and ("eng" in unit.has or is_infantry(unit)) and gap > MEDIUM_RANGE:
        fields = [
            at for at in view.notes.mines - view.notes.own_mines if distance(at, unit.at) <= 3 * unit.mp
        ]
        if fields:
            return Goal(min(fields, key=lambda at: (distance(at, unit.at), at)), 4 * HASTE, moving=True)
    if (
        options.clearing_woods
        and "eng" in unit.has
        and any(ground.kind.get(at) in WOODS for at in within(unit.at, 1))
    ):
        return Goal(unit.at, PURPOSE, TIMID)
    if "hq" in unit.has and unit.kind != "mech" and idle_turns(view) < 3 * PATIENCE:
        return Goal(unit.at, ADVANCE, TIMID)
    return None


def _to_an_objective(view: View, unit: Unit) -> Goal | None:
    """Fast, weak units go: a third of the force if objectives decide the game, and all that cannot fight."""
    wanted = [
        each.at
        for each in view.public.objectives
        if each.taker == view.side and not each.removed and each is not view.notes.extraction_target
    ]
    if not wanted or (view.mission.name == HOLD_THE_LINE and view.side == DEFENDER):
        return None
    units = view.on_ground(view.side)
    spared = len(units) // (3 if objectives_decide(view) else 6)
    if not spared and is_armed(unit):
        return None
    runners = sorted(
        units, key=lambda each: (firepower(each) + 4) / (1 + min(member.full_mp for member in each.alive))
    )[:spared]
    for runner in (*runners, *[unit] * (not is_armed(unit) and not unit.riders)):
        within_reach = [at for at in wanted if view.ground.holds(runner.movement_type, at)]
        if at := min(within_reach, key=lambda at: distance(at, runner.at), default=None):
            if runner is unit:
                return Goal(at, PURPOSE)
            wanted.remove(at)
    return None


def _to_fight(view: View, unit: Unit, enemies: list[Unit]) -> Goal | None:
    if not enemies:
        return None
    nearest = min(enemies, key=lambda each: distance(each.at, unit.at))
    if not is_armed(unit) and not unit.riders:
        return Goal(nearest.at, ADVANCE / 3, TIMID, moving=True)
    # The longer nothing happens, or the game runs, the more a unit will risk.
    restless = (
        max(0, idle_turns(view) - PATIENCE) + max(0, view.public.turn - view.public.turn_limit // 3) / 4
    )
    waits = is_defending(view) and not view.mission.is_a_run and distance(nearest.at, unit.at) > LONG_RANGE
    if waits or (
        unit.hidden and (is_defending(view) or not restless) and not _passed_by(view, unit, nearest)
    ):
        return Goal(unit.at, PURPOSE if unit.hidden else ADVANCE / 3)
    pull = PURPOSE if view.mission.is_a_run or unit.riders else ADVANCE * (1 + restless / 2)
    return Goal(nearest.at, pull, CAUTION / (1 + restless), moving=True)


def _passed_by(view: View, unit: Unit, enemy: Unit) -> bool:
    board = view.ground.board
    way_out = view.public.homes[0]
    return (
        view.mission.is_a_run
        and board.from_edge(enemy.at, way_out) <= board.from_edge(unit.at, way_out) + enemy.mp
    )


def _off_the_map(view: View, unit: Unit) -> Goal:
    """With no enemy on the map, a unit follows those on the support map, or waits."""
    fled = next((each for each in view.enemies if each.where == "support" and not each.airborne), None)
    if fled and is_armed(unit) and not is_defending(view):
        return Goal(view.public.homes[fled.end], HASTE, leave=True)
    return Goal(unit.at, ADVANCE / 3)
