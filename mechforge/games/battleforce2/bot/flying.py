"""Fighters and DropShips: where to fly, when to land and launch, and what to strafe or bomb."""

from collections.abc import Iterator
from copy import copy

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, facings_toward, neighbour, within
from mechforge.games.battleforce2.bot.goals import PATIENCE
from mechforge.games.battleforce2.bot.valuation import (
    Target,
    area_damage_worth,
    box_worth,
    fire_after_closing,
    gap_to,
    ground_enemies,
    idle_turns,
    is_armed,
    volley_of,
)
from mechforge.games.battleforce2.rules.air_and_artillery import air_attacks
from mechforge.games.battleforce2.rules.air_and_artillery.aerospace import (
    ChooseFlight,
    Flight,
    is_spheroid,
    runway,
    runway_length,
)
from mechforge.games.battleforce2.rules.field import INWARD, View
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.special.support import LAST_BOX, box_zone, sheet_of, zone_of
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.to_hit import CHANCE, line_of_fire
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import Hex

TARGETS_WEIGHED = 6
FLAK = 0.3
"""What the fire that it draws weighs against its own."""
LANDING_GAP = 6


def choose_flight(decision: ChooseFlight) -> Flight:
    view = decision.view
    unit = decision.unit
    wishes = _on_the_ground(view, unit) if not unit.airborne else _in_the_air(decision)
    return next((each for each in wishes if not decision.refusal(each)), None) or decision.candidates()[0]


def air_runs(view: View, unit: Unit, kind: str) -> Iterator[tuple[float, Task]]:
    """Each strafing or bombing run from where the unit is, with its worth."""
    if kind == "bomb":
        if bombs := air_attacks.bombs_aboard(unit):
            chance = ODDS[
                air_attacks.BOMBING_NUMBER + unit.alive[0].skill + view.options.environment.darkness
            ]
            # Being rid of them doubles the unit's MP, which is worth something too.
            worth = chance * sum(_bomb_worth(view, bomb, unit.at) for bomb in bombs)
            yield worth + 2 * (worth > 0), Task(unit.number, kind, bombs=(tuple(bombs),))
        return
    worth = 0.0
    for length, at in enumerate(air_attacks.run_of(unit, air_attacks.longest_strafe(unit)), 1):
        for each in view.standing_in(at):
            if each.position not in ("inside", "submerged"):
                hits = sum(
                    CHANCE[air_attacks.strafe_number(view, unit, unit.alive[0], each, victim)]
                    * box_worth(victim)
                    for victim in each.alive
                )
                worth += -hits if each.side == view.side else hits
                yield worth, Task(unit.number, kind, length=length)


def _bomb_worth(view: View, bomb: str, at: Hex) -> float:
    """Fire and mines count for a point of damage."""
    damage = air_attacks.BOMB_DAMAGE.get(bomb, 1)
    radius = air_attacks.bomb_radius(bomb)
    under = (
        each
        for side in (ATTACKER, DEFENDER)
        for each in view.on_ground(side)
        if distance(each.at, at) <= radius
    )
    return sum(area_damage_worth(each, damage) * (-1 if each.side == view.side else 1) for each in under)


def _in_the_air(decision: ChooseFlight) -> Iterator[Flight]:
    """Its wishes, best first. Some may be illegal."""
    view = decision.view
    unit = decision.unit
    fights = is_armed(unit) or bool(air_attacks.bombs_aboard(unit))
    running = view.mission.is_a_run and view.side == ATTACKER
    if (running and not any(each.kind not in AEROSPACE for each in view.on_ground(0))) or not (
        fights or unit.riders
    ):
        yield Flight("fly", end=view.side, box=LAST_BOX + 1)
        yield from (Flight("fly", end=view.side, box=box) for box in range(LAST_BOX, 0, -1))
    if (unit.riders or is_spheroid(unit)) and not unit.morale and not running:
        yield from _landings(decision)
    if not unit.morale and not is_spheroid(unit):
        yield from (flight for _, flight in sorted(_attack_runs(decision), key=lambda each: -each[0]))

    # Otherwise it waits out of range, as near to the enemy as it can.
    targets = [zone_of(view, each) for each in view.enemies if each.where in ("map", "support")] or [
        box_zone(view, view.side, 1)
    ]
    waits = [
        (box_zone(view, end, box), Flight("fly", end=end, box=box))
        for end in (view.side, 1 - view.side)
        for box in range(1, LAST_BOX + 1)
    ]
    corners = [at for at in view.ground.kind if at[0] % 8 == 4 and at[1] % 8 == 4]
    corners.sort(key=lambda at: -gap_to(at, ground_enemies(view)))
    waits += [(sheet_of(view, at), Flight("fly", at, INWARD[view.public.homes[view.side]])) for at in corners]
    yield from (
        flight
        for _, flight in sorted(
            waits, key=lambda each: min(abs(each[0].steps_to(zone) - 1) for zone in targets)
        )
    )


def _attack_runs(decision: ChooseFlight) -> Iterator[tuple[float, Flight]]:
    """Over a target, or behind it, or in its box of the support map."""
    view = decision.view
    unit = decision.unit
    volley = volley_of(decision.unit.alive)
    targets = [
        each
        for each in view.enemies
        if each.where in ("map", "support") and decision.reaches(zone_of(view, each))
    ]
    targets.sort(key=lambda each: -Target.of(each).value(volley, 1, 0))
    there = copy(unit)
    for target in targets[:TARGETS_WEIGHED]:
        if target.where == "support":
            yield Target.of(target).value(volley, 1, 0), Flight("fly", end=target.end, box=max(1, target.box))
            continue
        for at, facing in (
            (target.at, target.facing),
            *((neighbour(target.at, target.facing + 3, hexes), target.facing) for hexes in (1, MEDIUM_RANGE)),
        ):
            if at not in view.ground.kind:
                continue
            there.where = "map"
            there.at = at
            there.facing = facing
            line = line_of_fire(view, there, target)
            strike = Target.of(target).value(volley, line.band, line.modifier, line.rear) if line else 0
            runs = (worth for kind in ("strafe", "bomb") for worth, _ in air_runs(view, there, kind))
            flak = sum(fire_after_closing(view, each, there, 0) for each in ground_enemies(view))
            if worth := max(strike, *runs, 0):
                yield worth - FLAK * flak, Flight("fly", at, facing)


def _landings(decision: ChooseFlight) -> Iterator[Flight]:
    """Within its guns' range of the enemy. A spheroid first flies to the mapsheet where it means to land."""
    view = decision.view
    unit = decision.unit
    enemies = ground_enemies(decision.view)
    board = view.ground.board
    middle = min(
        (each.at for each in enemies),
        key=lambda at: distance(at, unit.at),
        default=(board.width // 2 + 1, board.height // 2 + 1),
    )
    gap = LANDING_GAP if unit.riders else MEDIUM_RANGE
    spots = [at for at in within(middle, 2 * LONG_RANGE) if at in board]
    spots.sort(key=lambda at: abs((gap_to(at, enemies) if enemies else distance(at, middle)) - gap))
    for at in spots:
        toward = facings_toward(at, middle)[0]
        if is_spheroid(unit):
            yield Flight("land", at, toward)
            if sheet_of(view, at) != decision.zone:
                yield Flight("fly", at, toward)
            continue
        for facing in (toward, (toward + 1) % 6, (toward - 1) % 6):
            if (start := neighbour(at, facing, 1 - runway_length(view, unit))) in board:
                yield Flight("land", start, facing)


def _on_the_ground(view: View, unit: Unit) -> Iterator[Flight]:
    """A DropShip stays to unload, and while it has something to shoot at. Anything else takes off."""
    busy = unit.where == "map" and (unit.riders or gap_to(unit.at, ground_enemies(view)) <= LONG_RANGE)
    if (
        unit.kind == "dropship"
        and (busy or not ground_enemies(view))
        and (is_spheroid(unit) or unit.riders)
        and idle_turns(view) < 2 * PATIENCE
    ):
        yield Flight("hold")
    yield Flight("launch")
    if unit.where == "map" and not is_spheroid(unit) and not runway(view, unit, unit.at, unit.facing):
        ways = [(at, facing) for at in within(unit.at, 1) for facing in range(6)]
        yield from (Flight("taxi", at, facing) for at, facing in ways if runway(view, unit, at, facing))
        nearest = min(
            (each.at for each in ground_enemies(view)), key=lambda at: distance(at, unit.at), default=unit.at
        )
        yield Flight("taxi", unit.at, facings_toward(unit.at, nearest)[0])
    yield Flight("rev")
