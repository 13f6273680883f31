"""Transports, coolant trucks, submarines, the extraction target and the support map."""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.firing import standard_attack
from mechforge.games.battleforce2.bot.goals import PATIENCE
from mechforge.games.battleforce2.bot.valuation import (
    fire_after_closing,
    gap_to,
    ground_enemies,
    idle_turns,
    is_armed,
)
from mechforge.games.battleforce2.rules.air_and_artillery.artillery import gunners
from mechforge.games.battleforce2.rules.equipment import ChooseDepth, ChooseHookUp
from mechforge.games.battleforce2.rules.missions import ATTACKER
from mechforge.games.battleforce2.rules.objectives import ChooseBearer
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.special.support import SPACES_PER_BOX, ChooseMarch, March
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.to_hit import terrain_modifier
from mechforge.games.battleforce2.rules.transport import ChooseHandling, Handling
from mechforge.games.battleforce2.rules.unit import AEROSPACE

WORTH_A_LIFT = 11


def handling(decision: ChooseHandling) -> Handling | None:
    """Riders get out near the enemy, into the best cover, and climb aboard when the enemy is far off."""
    view = decision.view
    enemies = ground_enemies(decision.view)
    running = view.mission.is_a_run and view.side == ATTACKER

    def merit(choice: Handling | None) -> float:
        if choice is None:
            return 0
        carrier = view.own[choice.carrier]
        rider = view.own[choice.rider]
        gap = gap_to(carrier.at, enemies)
        if choice.to is None:
            wanted = running or (gap > WORTH_A_LIFT and bool(enemies))
            return (
                1
                if wanted and carrier.mp > rider.mp and carrier.kind not in AEROSPACE and not rider.hidden
                else -1
            )
        due = gap <= MEDIUM_RANGE + decision.after_moving or (
            idle_turns(view) > 3 * PATIENCE and gap <= WORTH_A_LIFT
        )
        if not (carrier.kind in AEROSPACE or not carrier.mp or (due and not running)):
            return -1
        risk = choice.to in view.notes.mines or choice.to in view.ground.burning
        return (
            20
            + terrain_modifier(view.ground, rider, choice.to)
            - min(9, gap_to(choice.to, enemies))
            - 5 * risk
        )

    return max(decision.options, key=merit)


def hook_up(decision: ChooseHookUp) -> tuple[int, int] | None:
    """If free overheating gains more than standing helpless loses."""
    view = decision.view
    for pair in filter(None, decision.options):
        unit = view.own[pair[1]]
        spare = sum(unit.max_overheat(each) for each in unit.alive) / max(
            1, sum(each.values[1] for each in unit.alive)
        )
        if spare and (gain := spare * standard_attack(view, unit)):
            loss = sum(
                fire_after_closing(view, each, unit, each.mp // 2, -5)
                - fire_after_closing(view, each, unit, each.mp // 2)
                for each in ground_enemies(view)
            )
            if 2 * gain > loss:
                return pair
    return None


def dives(decision: ChooseDepth) -> bool:
    """A submarine is up only while it has something to shoot at."""
    view = decision.view
    unit = decision.unit
    afloat = [each for each in ground_enemies(view) if each.position != "submerged"]
    return gap_to(unit.at, afloat) > LONG_RANGE + unit.mp // 2


def bearer(decision: ChooseBearer) -> int | None:
    """The extraction target goes to whoever will have it home soonest."""
    view = decision.view
    holder = decision.view.public.extraction_target.holder
    assert holder

    def turns(number: int | None) -> tuple[float, bool]:
        unit = view.own[holder[1] if number is None else number]
        rows = view.ground.board.from_edge(unit.at, view.public.homes[view.side]) + 1
        return rows / (unit.mp + 0.01), number is not None

    return min(decision.options, key=turns)


def march(decision: ChooseMarch) -> March:
    """Guns stay while they have a target. Others make for the map, or for the enemy if none is left on it."""
    view = decision.view
    unit = decision.unit
    on_map = ground_enemies(view)
    about = [each for each in view.enemies if each.where == "support" and not each.airborne]
    tasks = [Task(unit.number, "shell", each.at) for each in on_map] + [
        Task(unit.number, "shell", None, each.number) for each in about
    ]
    supported = bool(view.on_ground(view.side)) or idle_turns(view) < PATIENCE
    if view.options.artillery and supported and any(gunners(view, unit, task) for task in tasks):
        return March(unit.space)
    same_side = [each for each in about if each.end == unit.end]
    if same_side and is_armed(unit) and (not on_map or any(each.box == unit.box for each in same_side)):
        box = min((each.box for each in same_side), key=lambda box: abs(box - unit.box))
        staying = [each for each in decision.options if not each.at]
        return (
            March(unit.space)
            if box == unit.box
            else min(staying, key=lambda each: abs(each.space - SPACES_PER_BOX * box))
        )
    if not any(is_armed(each) for each in view.own if each.where != "gone"):
        return max(decision.options, key=lambda each: each.space)
    middle = (view.ground.board.width // 2, view.ground.board.height // 2)
    destination = on_map[0].at if on_map else middle
    return min(
        decision.options,
        key=lambda each: (each.space, not each.at, distance(each.at, destination) if each.at else 0),
    )
