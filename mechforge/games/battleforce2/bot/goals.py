"""Each ground unit's goal: where it should be going, given the scenario and what the unit is for."""

from dataclasses import dataclass

from mechforge.engine.hexes import distance, within
from mechforge.games.battleforce2.bot.routes import Destination
from mechforge.games.battleforce2.bot.valuation import (
    figures,
    firepower,
    gap_to,
    ground_enemies,
    idle_turns,
    is_armed,
    nearest_hex,
)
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
from mechforge.games.battleforce2.rules.unit import LONG, Unit
from mechforge.units.hexmap import Hex

DRIFT = 0.02
ADVANCE = 0.06
PURPOSE = 0.25
HASTE = 0.6
"""Values of `Goal.pull`, from the weakest to the strongest."""
CAUTION = 0.25
WARY = 1.0
TIMID = 3.0
"""Values of `Goal.caution`: the usual one, and those of a unit that can wait, or should not fight at all."""
LONGER_REACH = 1.5
"""A unit stands off if the share of its fire that it keeps at long range is this many times its enemy's."""
PATIENCE = 4
"""Quiet turns after which a unit begins to press on."""
_SPECIALIST_GEAR = frozenset({"cool", "eng", "hq"})


@dataclass(slots=True)
class Goal:
    """Where a unit is going, and how badly it wants to get there.

    `pull` is the share of a turn's fire that it will give up to get one MP nearer. `caution` is what damage
    to itself weighs against damage to the enemy. A `moving` destination will be elsewhere next turn. With
    `leave`, the destination is an edge to go off by. `prizes` has any hexes that are worth more to it in
    this turn than its guns could make them, with how much more. Within `near_enough` MP, nothing draws it on.
    """

    destination: Destination
    pull: float = ADVANCE
    caution: float = CAUTION
    moving: bool = False
    leave: bool = False
    near_enough: int = 0
    prizes: tuple[tuple[Hex, float], ...] = ()


def objectives_decide(view: View) -> bool:
    """Whether this game can be won by taking objectives."""
    return view.mission.name == GENERAL or view.options.victory_by_points


def is_defending(view: View) -> bool:
    """Whether the enemy has to come to this side."""
    return view.side == DEFENDER and (
        view.mission.name in (HIDE_AND_SEEK, HOLD_THE_LINE) or view.mission.is_a_run
    )


class Planner:
    """It gives each of one side's units its goal, and remembers where it has searched for hidden units."""

    def __init__(self) -> None:
        self.searched: set[Hex] = set()

    def goal(self, view: View, unit: Unit) -> Goal:
        """The first goal that applies to a unit, in order of importance."""
        enemies = ground_enemies(view)
        return (
            for_the_scenario(view, unit)
            or _as_a_specialist(view, unit, enemies)
            or _to_an_objective(view, unit)
            or _to_fight(view, unit, enemies)
            or self._to_search(view, unit)
            or _off_the_map(view, unit)
        )

    def _to_search(self, view: View, unit: Unit) -> Goal | None:
        """The nearest hex that might still hide an enemy, with cover before open ground."""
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


def is_running(view: View) -> bool:
    """Whether this side has to cross the map and leave it."""
    return view.side == ATTACKER and view.mission.is_a_run


def can_still_fight(view: View) -> bool:
    return any(is_armed(each) for each in view.own if each.where != "gone")


def for_the_scenario(view: View, unit: Unit) -> Goal | None:
    """Leaving the map when that is the task or the side is disarmed, and all the work of an extraction."""
    home = view.public.homes[view.side]
    if carries_extraction_target(view, unit) or is_running(view):
        return Goal(home, HASTE, leave=True)
    if not is_armed(unit) and not can_still_fight(view) and may_withdraw(view, unit):
        return Goal(home, HASTE, leave=True)
    if view.mission.name == EXTRACTION:
        return _for_an_extraction(view, unit)
    return None


def _to_guard(view: View, unit: Unit) -> Goal | None:
    """An objective that may be the extraction target. Defenders share them out until the enemy is near."""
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


def _for_an_extraction(view: View, unit: Unit) -> Goal | None:
    """Chasing an enemy that has the target, or fetching it with the unit that can be there first."""
    target = view.public.extraction_target
    if target.holder:
        side, number = target.holder
        bearer = view.units[side][number]
        can_chase = side != view.side and bearer.where == "map" and is_armed(unit)
        return Goal(bearer.at, PURPOSE, moving=True) if can_chase else None
    if target.at:
        at = target.at
    elif view.notes.extraction_target:
        at = view.notes.extraction_target.at
    else:
        return _to_guard(view, unit)
    able = [each for each in view.on_ground(view.side) if view.ground.holds(each.movement_type, at)]
    # The 0.1 is for a unit with no MP.
    quickest = min(able, key=lambda each: (distance(each.at, at) + 1) / (each.mp + 0.1), default=None)
    return Goal(at, HASTE) if quickest is unit else None


def _as_a_specialist(view: View, unit: Unit, enemies: list[Unit]) -> Goal | None:
    """The work of artillery, coolant trucks, engineers and headquarters."""
    options = view.options
    may_have_work = options.artillery or options.minefields or not _SPECIALIST_GEAR.isdisjoint(unit.has)
    if unit.riders or not may_have_work:
        return None
    ground = view.ground
    is_out_of_danger = gap_to(unit.at, enemies) > MEDIUM_RANGE

    if options.artillery and all(member.gun for member in unit.alive):
        if not any(gunners(view, unit, Task(unit.number, "shell", each.at)) for each in enemies):
            return None
        return Goal(unit.at, PURPOSE, caution=0 if is_out_of_danger else TIMID)
    if "cool" in unit.has:
        if ground.burning and is_out_of_danger:
            nearest_fire = min(ground.burning, key=lambda at: distance(at, unit.at))
            return Goal(nearest_fire, PURPOSE, moving=True)
        hot = [
            each
            for each in view.on_ground(view.side)
            if any(member.element.overheat for member in each.alive)
        ]
        if hot:
            return Goal(nearest_hex(unit.at, hot, default=unit.at), PURPOSE, moving=True)
    if options.minefields and ("eng" in unit.has or is_infantry(unit)) and is_out_of_danger:
        enemy_mines = view.notes.mines - view.notes.own_mines
        within_three_turns = [at for at in enemy_mines if distance(at, unit.at) <= 3 * unit.mp]
        if within_three_turns:
            nearest_field = min(within_three_turns, key=lambda at: (distance(at, unit.at), at))
            # The pull must outweigh its fear of the mines themselves.
            return Goal(nearest_field, 4 * HASTE, moving=True)
    clears_woods = options.clearing_woods and "eng" in unit.has
    if clears_woods and any(ground.kind.get(at) in WOODS for at in within(unit.at, 1)):
        return Goal(unit.at, PURPOSE, TIMID)
    if "hq" in unit.has and unit.kind != "mech" and idle_turns(view) < 3 * PATIENCE:
        return Goal(unit.at, ADVANCE, TIMID)
    return None


def _need_in_the_fight(unit: Unit) -> float:
    """Low for a fast, weak unit, which can best be spared."""
    speed = min(member.full_mp for member in unit.alive)
    return (firepower(unit) + 4) / (1 + speed)


def _to_an_objective(view: View, unit: Unit) -> Goal | None:
    """An objective for a fast, weak unit, or for one that cannot fight.

    A third of the force is spared for this if objectives decide the game, and otherwise a sixth.
    """
    units = view.on_ground(view.side)
    spared = len(units) // (3 if objectives_decide(view) else 6)
    if not spared and is_armed(unit):
        return None
    wanted = [
        each.at
        for each in view.public.objectives
        if each.taker == view.side and not each.removed and each is not view.notes.extraction_target
    ]
    if not wanted or (view.mission.name == HOLD_THE_LINE and view.side == DEFENDER):
        return None
    runners = sorted(units, key=_need_in_the_fight)[:spared]
    if not is_armed(unit) and not unit.riders:
        runners.append(unit)
    for runner in runners:
        reachable = [at for at in wanted if view.ground.holds(runner.movement_type, at)]
        if not reachable:
            continue
        nearest = min(reachable, key=lambda at: distance(at, runner.at))
        if runner is unit:
            return Goal(nearest, PURPOSE)
        wanted.remove(nearest)
    return None


def _to_fight(view: View, unit: Unit, enemies: list[Unit]) -> Goal | None:
    """The nearest enemy, or the unit's own hex if it does better to wait."""
    if not enemies:
        return None
    nearest = min(enemies, key=lambda each: distance(each.at, unit.at))
    if not is_armed(unit) and not unit.riders:
        return Goal(nearest.at, DRIFT, TIMID, moving=True)
    # The longer nothing happens, or the game runs, the more a unit will risk.
    quiet_turns = max(0, idle_turns(view) - PATIENCE)
    late_turns = max(0, view.public.turn - view.public.turn_limit // 3)
    impatience = quiet_turns + late_turns / 4

    defending = is_defending(view)
    if defending and view.mission.name == HOLD_THE_LINE:
        # It wins if time runs out, so it lets the enemy come to it.
        return Goal(unit.at, PURPOSE if unit.hidden else DRIFT, WARY)
    waits = defending and not view.mission.is_a_run and distance(nearest.at, unit.at) > LONG_RANGE
    stays_hidden = unit.hidden and (defending or not impatience) and not passed_by(view, unit, nearest)
    if waits or stays_hidden:
        return Goal(unit.at, PURPOSE if unit.hidden else DRIFT)
    is_free_to_stand_off = not (impatience or view.mission.is_a_run or unit.riders)
    if is_free_to_stand_off and _prefers_long_range(view, unit, nearest):
        return Goal(nearest.at, ADVANCE, CAUTION, moving=True, near_enough=LONG_RANGE)
    pull = PURPOSE if view.mission.is_a_run or unit.riders else ADVANCE * (1 + impatience / 2)
    return Goal(nearest.at, pull, CAUTION / (1 + impatience), moving=True)


def _prefers_long_range(view: View, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit should go no nearer to an enemy than long range, unless a good shot tempts it.

    A unit that is too slow to stay away still gains by it, since the enemy must come to it under fire.
    """
    if figures(unit).long_share > LONGER_REACH * figures(enemy).long_share:
        return True
    return unit.mp > enemy.mp and _outranges(view, unit, enemy)


def _outranges(view: View, unit: Unit, enemy: Unit) -> bool:
    """Whether a unit wins an exchange of fire with an enemy at long range, and by more than at any other."""
    own = figures(unit)
    theirs = figures(enemy)
    darkness = view.options.environment.darkness
    given = own.volley[theirs.target.base + darkness].front
    taken = theirs.volley[own.target.base + darkness].front
    margins = [given[band] * theirs.target.worth - taken[band] * own.target.worth for band in range(LONG + 1)]
    return margins[LONG] > max(0, *margins[:LONG])


def passed_by(view: View, unit: Unit, enemy: Unit) -> bool:
    """Whether an enemy that is running for its edge will be past a unit after its next move."""
    if not view.mission.is_a_run:
        return False
    board = view.ground.board
    way_out = view.public.homes[ATTACKER]
    return board.from_edge(enemy.at, way_out) <= board.from_edge(unit.at, way_out) + enemy.mp


def _off_the_map(view: View, unit: Unit) -> Goal:
    """The goal when no enemy is on the map: to follow those on the support map, or to wait."""
    fled = next((each for each in view.enemies if each.where == "support" and not each.airborne), None)
    if fled and is_armed(unit) and not is_defending(view):
        return Goal(view.public.homes[fled.end], HASTE, leave=True)
    return Goal(unit.at, DRIFT)
