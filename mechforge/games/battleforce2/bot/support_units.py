"""Decisions about transports, coolant trucks, submarines, the extraction target and the support map."""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.firing import standard_attack
from mechforge.games.battleforce2.bot.goals import PATIENCE, can_still_fight, is_running
from mechforge.games.battleforce2.bot.valuation import (
    fire_after_closing,
    gap_to,
    ground_enemies,
    idle_turns,
    is_armed,
)
from mechforge.games.battleforce2.rules.air_and_artillery.artillery import gunners
from mechforge.games.battleforce2.rules.equipment import ChooseDepth, ChooseHookUp
from mechforge.games.battleforce2.rules.objectives import ChooseBearer
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.special.support import SPACES_PER_BOX, ChooseMarch, March
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.to_hit import terrain_modifier
from mechforge.games.battleforce2.rules.transport import ChooseHandling, Handling
from mechforge.games.battleforce2.rules.unit import AEROSPACE, MEDIUM

WORTH_A_LIFT = 11
"""Troops ride while the enemy is more than this many hexes away."""


IMMOBILE = -5
"""About what standing still for a coolant truck takes off the enemy's target numbers."""


def handling(decision: ChooseHandling) -> Handling | None:
    """What to load or unload. Riders get out near the enemy, and climb aboard when the enemy is far off."""
    view = decision.view
    enemies = ground_enemies(view)
    running = is_running(view)

    def merit(choice: Handling | None) -> float:
        """Above 0 for what is better than doing nothing."""
        if choice is None:
            return 0
        carrier = view.own[choice.carrier]
        rider = view.own[choice.rider]
        gap = gap_to(carrier.at, enemies)
        if choice.to is None:
            has_far_to_go = running or (gap > WORTH_A_LIFT and bool(enemies))
            is_a_help = carrier.mp > rider.mp and carrier.kind not in AEROSPACE and not rider.hidden
            return 1 if has_far_to_go and is_a_help else -1
        close_enough = MEDIUM_RANGE + 1 if decision.after_moving else MEDIUM_RANGE
        is_stalemate = idle_turns(view) > 3 * PATIENCE and gap <= WORTH_A_LIFT
        has_arrived = (gap <= close_enough or is_stalemate) and not running
        if not (has_arrived or carrier.kind in AEROSPACE or not carrier.mp):
            return -1
        # Any unloading beats any loading. The best hex has cover, is near the enemy, and is safe to enter.
        value = 20 + terrain_modifier(view.ground, rider, choice.to) - min(9, gap_to(choice.to, enemies))
        if choice.to in view.notes.mines or choice.to in view.ground.burning:
            value -= 5
        return value

    return max(decision.options, key=merit)


def hook_up(decision: ChooseHookUp) -> tuple[int, int] | None:
    """The first hook-up to a coolant truck where free overheating gains more than standing still loses."""
    view = decision.view
    for pair in decision.options:
        if pair is None:
            continue
        unit = view.own[pair[1]]
        overheat = sum(unit.max_overheat(each) for each in unit.alive)
        if not overheat:
            continue
        usual_damage = max(1, sum(each.values[MEDIUM] for each in unit.alive))
        gain = overheat / usual_damage * standard_attack(view, unit)
        if not gain:
            continue
        loss = sum(
            fire_after_closing(view, each, unit, each.mp // 2, IMMOBILE)
            - fire_after_closing(view, each, unit, each.mp // 2)
            for each in ground_enemies(view)
        )
        if 2 * gain > loss:
            return pair
    return None


def dives(decision: ChooseDepth) -> bool:
    """Whether a submarine dives. It stays up only while it has something to shoot at."""
    view = decision.view
    unit = decision.unit
    afloat = [each for each in ground_enemies(view) if each.position != "submerged"]
    return gap_to(unit.at, afloat) > LONG_RANGE + unit.mp // 2


def bearer(decision: ChooseBearer) -> int | None:
    """The unit that will have the extraction target home soonest. On a tie, its bearer keeps it."""
    view = decision.view
    holder = view.public.extraction_target.holder
    assert holder
    _, present_bearer = holder

    def turns_to_get_home(number: int | None) -> tuple[float, bool]:
        unit = view.own[present_bearer if number is None else number]
        rows = view.ground.board.from_edge(unit.at, view.public.homes[view.side]) + 1
        return rows / (unit.mp + 0.01), number is not None  # The 0.01 is for a unit with no MP.

    return min(decision.options, key=turns_to_get_home)


def march(decision: ChooseMarch) -> March:
    """A move on the support map.

    Artillery stays while it has a target. Other units make for the map, or for the enemy if none is on it.
    """
    view = decision.view
    unit = decision.unit
    on_map = ground_enemies(view)
    off_map = [each for each in view.enemies if each.where == "support" and not each.airborne]
    targets = [Task(unit.number, "shell", each.at) for each in on_map]
    targets += [Task(unit.number, "shell", target=each.number) for each in off_map]
    may_stay_back = bool(view.on_ground(view.side)) or idle_turns(view) < PATIENCE
    if view.options.artillery and may_stay_back and any(gunners(view, unit, task) for task in targets):
        return March(unit.space)

    enemy_boxes = [each.box for each in off_map if each.end == unit.end]
    if enemy_boxes and is_armed(unit) and (not on_map or unit.box in enemy_boxes):
        box = min(enemy_boxes, key=lambda box: abs(box - unit.box))
        if box == unit.box:
            return March(unit.space)
        staying_off_map = [each for each in decision.options if not each.at]
        return min(staying_off_map, key=lambda each: abs(each.space - SPACES_PER_BOX * box))
    if not can_still_fight(view):
        return max(decision.options, key=lambda each: each.space)

    middle = (view.ground.board.width // 2, view.ground.board.height // 2)
    destination = on_map[0].at if on_map else middle

    def way_to_go(option: March) -> tuple[int, bool, int]:
        hexes = distance(option.at, destination) if option.at else 0
        return option.space, option.at is None, hexes

    return min(decision.options, key=way_to_go)
