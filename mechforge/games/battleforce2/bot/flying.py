"""Fighters and DropShips: where to fly, when to land and launch, and what to strafe or bomb."""

from collections.abc import Iterator
from copy import copy

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, facings_toward, neighbour, within
from mechforge.games.battleforce2.bot.goals import PATIENCE, is_running
from mechforge.games.battleforce2.bot.valuation import (
    area_damage_worth,
    box_worth,
    figures,
    fire_after_closing,
    gain_from,
    gap_to,
    ground_enemies,
    idle_turns,
    is_armed,
    nearest_hex,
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
from mechforge.games.battleforce2.rules.unit import AEROSPACE, MEDIUM, Unit
from mechforge.units.hexmap import Hex

TARGETS_WEIGHED = 6
"""How many of the most promising targets a craft plans a run on."""
RETURN_FIRE = 0.3
"""What the fire that a craft draws from the ground weighs against its own."""
LANDING_GAP = 6
"""How many hexes from the enemy a DropShip lands its troops."""


def choose_flight(decision: ChooseFlight) -> Flight:
    """The first of a craft's wishes that is legal or, failing those, any legal flight."""
    unit = decision.unit
    wishes = _in_the_air(decision) if unit.airborne else _on_the_ground(decision.view, unit)
    for flight in wishes:
        if not decision.refusal(flight):
            return flight
    return decision.candidates()[0]


def bombing_runs(view: View, unit: Unit) -> Iterator[tuple[float, Task]]:
    """The run that drops all of a unit's bombs where it is, with its worth."""
    bombs = air_attacks.bombs_aboard(unit)
    if not bombs:
        return
    chance = ODDS[air_attacks.BOMBING_NUMBER + unit.alive[0].skill + view.options.environment.darkness]
    worth = chance * sum(_bomb_worth(view, bomb, unit.at) for bomb in bombs)
    if worth > 0:
        worth += 2  # Being rid of its bombs doubles the unit's MP, which is worth something too.
    yield worth, Task(unit.number, "bomb", bombs=(tuple(bombs),))


def strafing_runs(view: View, unit: Unit) -> Iterator[tuple[float, Task]]:
    """Each strafing run from where a unit is that ends over another unit, with its worth."""
    gunner = unit.alive[0]
    worth = 0.0
    for length, at in enumerate(air_attacks.run_of(unit, air_attacks.longest_strafe(unit)), 1):
        for below in view.standing_in(at):
            if below.position in ("inside", "submerged"):
                continue
            damage = sum(
                CHANCE[air_attacks.strafe_number(view, unit, gunner, below, victim)] * box_worth(victim)
                for victim in below.alive
            )
            worth += gain_from(view, below, damage)
            yield worth, Task(unit.number, "strafe", length=length)


def _bomb_worth(view: View, bomb: str, at: Hex) -> float:
    """The worth of one bomb in a hex. Fire and mines count as 1 damage."""
    damage = air_attacks.BOMB_DAMAGE.get(bomb, 1)
    radius = air_attacks.bomb_radius(bomb)
    units = (*view.on_ground(ATTACKER), *view.on_ground(DEFENDER))
    under = [each for each in units if distance(each.at, at) <= radius]
    return sum(gain_from(view, each, area_damage_worth(each, damage)) for each in under)


def _in_the_air(decision: ChooseFlight) -> Iterator[Flight]:
    """What a craft in flight would like to do, best first. Some of it may be illegal."""
    view = decision.view
    unit = decision.unit
    running = is_running(view)
    escort_is_over = running and all(each.kind in AEROSPACE for each in view.on_ground(ATTACKER))
    is_of_use = is_armed(unit) or air_attacks.bombs_aboard(unit) or unit.riders
    if escort_is_over or not is_of_use:
        # Out of the battle, or as far that way as it can get.
        for box in range(LAST_BOX + 1, 0, -1):
            yield Flight("fly", end=view.side, box=box)
    if (unit.riders or is_spheroid(unit)) and not unit.morale and not running:
        yield from _landings(decision)
    if not unit.morale and not is_spheroid(unit):
        for _, flight in sorted(_attack_runs(decision), key=lambda each: -each[0]):
            yield flight
    yield from _waiting_places(view)


def _waiting_places(view: View) -> list[Flight]:
    """Flights for a craft with nothing to attack. The best end one mapsheet or box away from an enemy."""
    enemy_zones = [zone_of(view, each) for each in view.enemies if each.where in ("map", "support")]
    if not enemy_zones:
        enemy_zones = [box_zone(view, view.side, 1)]
    places = [
        (box_zone(view, end, box), Flight("fly", end=end, box=box))
        for end in (view.side, 1 - view.side)
        for box in range(1, LAST_BOX + 1)
    ]
    # On the map it tries one hex in every eight rows and columns, those furthest from the enemy first.
    hexes = [(column, row) for column, row in view.ground.kind if column % 8 == 4 and row % 8 == 4]
    hexes.sort(key=lambda at: -gap_to(at, ground_enemies(view)))
    facing = INWARD[view.public.homes[view.side]]
    places += [(sheet_of(view, at), Flight("fly", at, facing)) for at in hexes]
    places.sort(key=lambda place: min(abs(place[0].steps_to(zone) - 1) for zone in enemy_zones))
    return [flight for _, flight in places]


def _attack_runs(decision: ChooseFlight) -> Iterator[tuple[float, Flight]]:
    """Flights from which to attack, each with its worth: over a target, behind it, or into its box."""
    view = decision.view
    volley = volley_of(decision.unit.alive)

    def at_medium_range(target: Unit) -> float:
        return figures(target).target.value(volley, MEDIUM, modifier=0)

    targets = [
        each
        for each in view.enemies
        if each.where in ("map", "support") and decision.reaches(zone_of(view, each))
    ]
    targets.sort(key=at_medium_range, reverse=True)
    moved = copy(decision.unit)  # The unit as it would be after each flight.
    for target in targets[:TARGETS_WEIGHED]:
        if target.where == "support":
            yield at_medium_range(target), Flight("fly", end=target.end, box=max(1, target.box))
            continue
        behind = [neighbour(target.at, target.facing + 3, hexes) for hexes in (1, MEDIUM_RANGE)]
        for at in (target.at, *behind):
            if at not in view.ground.kind:
                continue
            moved.put_on_map(at, target.facing)
            line = line_of_fire(view, moved, target)
            strike = figures(target).target.value(volley, line.band, line.modifier, line.rear) if line else 0
            runs = [worth for worth, _ in (*strafing_runs(view, moved), *bombing_runs(view, moved))]
            worth = max(strike, *runs, 0)
            if worth:
                return_fire = sum(fire_after_closing(view, each, moved, 0) for each in ground_enemies(view))
                yield worth - RETURN_FIRE * return_fire, Flight("fly", at, target.facing)


def _landings(decision: ChooseFlight) -> Iterator[Flight]:
    """Places to land within range of the enemy, best first. A spheroid must first fly to the mapsheet."""
    view = decision.view
    unit = decision.unit
    board = view.ground.board
    enemies = ground_enemies(view)
    middle = (board.width // 2 + 1, board.height // 2 + 1)
    focus = nearest_hex(unit.at, enemies, default=middle)
    wanted_gap = LANDING_GAP if unit.riders else MEDIUM_RANGE

    def off_the_wanted_gap(at: Hex) -> int:
        gap = gap_to(at, enemies) if enemies else distance(at, focus)
        return abs(gap - wanted_gap)

    hexes = [at for at in within(focus, 2 * LONG_RANGE) if at in board]
    for at in sorted(hexes, key=off_the_wanted_gap):
        toward = facings_toward(at, focus)[0]
        if is_spheroid(unit):
            yield Flight("land", at, toward)
            if sheet_of(view, at) != decision.zone:
                yield Flight("fly", at, toward)
            continue
        for facing in (toward, (toward + 1) % 6, (toward - 1) % 6):
            runway_start = neighbour(at, facing, 1 - runway_length(view, unit))
            if runway_start in board:
                yield Flight("land", runway_start, facing)


def _stays_down(view: View, unit: Unit) -> bool:
    """Whether a craft stays on the ground. A DropShip does, to unload or while it has something to shoot."""
    if unit.kind != "dropship" or not (is_spheroid(unit) or unit.riders):
        return False
    enemies = ground_enemies(view)
    is_busy = unit.where == "map" and (bool(unit.riders) or gap_to(unit.at, enemies) <= LONG_RANGE)
    return (is_busy or not enemies) and idle_turns(view) < 2 * PATIENCE


def _on_the_ground(view: View, unit: Unit) -> Iterator[Flight]:
    """What a grounded craft would like to do, best first. Some of it may be illegal."""
    if _stays_down(view, unit):
        yield Flight("hold")
    yield Flight("launch")
    if unit.where == "map" and not is_spheroid(unit) and not runway(view, unit, unit.at, unit.facing):
        # It taxis to a runway or, with none in reach, turns its guns to the enemy.
        for at in within(unit.at, 1):
            for facing in range(6):
                if runway(view, unit, at, facing):
                    yield Flight("taxi", at, facing)
        nearest = nearest_hex(unit.at, ground_enemies(view), default=unit.at)
        yield Flight("taxi", unit.at, facings_toward(unit.at, nearest)[0])
    yield Flight("rev")
