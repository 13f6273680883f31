"""Moves: which are legal, and what they do. See "Movement Phase"."""

from dataclasses import dataclass
from itertools import pairwise
from math import dist, isfinite
from typing import NamedTuple

from mechforge.engine.match import Decision
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point, bearing, length, nearest_on_line, rounded, step, toward
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.breakdowns import come_down
from mechforge.games.alpha_strike.rules.damage import collapse, damage_building
from mechforge.games.alpha_strike.rules.footing import (
    cruising_height,
    flight_cost,
    flying_at,
    flying_low,
    lowest_flight,
    on_the_ground,
)
from mechforge.games.alpha_strike.rules.route import is_paved, route
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, TOUCH, Spot
from mechforge.games.alpha_strike.rules.to_hit import is_behind
from mechforge.games.alpha_strike.rules.transport import Berth, berths_for, board, in_contact, mount_fault
from mechforge.games.alpha_strike.rules.unit import Mode, Unit
from mechforge.units.pilot_abilities import Ability

MINIMUM_MOVE = 2
"""A unit that has any Move may go this many inches, whatever the terrain costs."""
STANDSTILL = 1
"""A move of fewer inches than this counts as standing still."""
SLACK = 0.02
"""The inches by which a move may be too long, since positions are rounded."""
_VERBS = {"ground": "moves", "sprint": "sprints", "jump": "jumps"}


class Move(NamedTuple):
    """One unit's move: its mode, its path and its final facing.

    `path` starts where the unit is, or anywhere just off its home edge if it has yet to enter. With
    `through`, it walks through buildings instead of climbing over them. `ram` is the target of a Charge,
    or of Death from Above if the unit jumps.

    `height` is the inches above the table at which a VTOL ends. It lands if that is the ground's own height.
    With None it keeps its height, or climbs as little as it must. `mount` is the berth that infantry takes.
    """

    unit: int
    mode: Mode
    path: tuple[Point, ...]
    facing: float
    through: bool = False
    ram: int | None = None
    height: int | None = None
    mount: Berth | None = None


@dataclass
class ChooseMove(Decision[Move]):
    """Move any one of `units`."""

    log_name = "ChooseMove"
    choice_type = Move
    side: int
    battle: Battle
    units: list[Unit]
    _allowed: Move | None = None

    def candidates(self) -> list[Move]:
        return [move for unit in self.units for move in self.moves_of(unit)]

    def moves_of(self, unit: Unit) -> list[Move]:
        """Some of a unit's legal moves: straight ones, changes of height, mounting and ramming."""
        battle = self.battle
        tried = [
            *_straight_moves(battle, unit),
            *_vertical_moves(battle, unit),
            *mounting_moves(battle, unit),
        ]
        possible = [move for move in tried if not _fault(battle, unit, move)]
        dutiful = [move for move in possible if not _unmet_duty(battle, unit, move)]
        return dutiful or possible

    def refusal(self, choice: Move) -> str | None:
        # A bot checks its move, and then the match checks the same one.
        if choice is self._allowed:
            return None
        reason = self._refusal(choice)
        if reason is None:
            self._allowed = choice
        return reason

    def _refusal(self, move: Move) -> str | None:
        unit = self.battle.in_play(move.unit, self.side)
        if unit is None or unit not in self.units:
            return "that unit is not yours to move now"
        if fault := _fault(self.battle, unit, move):
            return fault
        duty = _unmet_duty(self.battle, unit, move)
        if not duty:
            return None
        # A duty binds only a unit that has some way to do it.
        is_excused = _unmet_duty(self.battle, unit, self.moves_of(unit)[0])
        return None if is_excused else duty


def _straight_moves(battle: Battle, unit: Unit) -> list[Move]:
    """Moves to try, legal or not: several distances in eight directions, and into each enemy in reach."""
    start = unit.spot.at
    moves = [Move(unit.number, "standstill", (start,), unit.facing)]
    reaches: list[tuple[Mode, float]] = [("ground", MINIMUM_MOVE), ("ground", unit.move / 2)]
    reaches += [(mode, unit.allowance(mode)) for mode in ("ground", "sprint", "jump")]
    for mode, inches in reaches:
        if inches >= STANDSTILL and unit.allowance(mode):
            for heading in range(0, 360, 45):
                end = battle.terrain.clamped(step(start, heading, inches - SLACK))
                moves.append(Move(unit.number, mode, (start, end), float(heading)))
    for enemy in battle.on_table(1 - unit.side):
        if enemy.mode and gap(start, enemy.spot.at) <= max(unit.move, unit.jump):
            path = (start, rounded(toward(enemy.spot.at, start, BASE)))
            facing = round(bearing(start, enemy.spot.at), 1)
            moves += [Move(unit.number, mode, path, facing, ram=enemy.number) for mode in ("ground", "jump")]
    return moves


def _vertical_moves(battle: Battle, unit: Unit) -> list[Move]:
    """A VTOL's moves to try on the spot: landing, and going up or down a little."""
    if unit.mobility.flight != "free" or not unit.entered:
        return []
    here = unit.spot
    heights = {battle.terrain.level(here.at), here.level - 1, here.level + 1, here.level + 2}
    return [Move(unit.number, "standstill", (here.at,), unit.facing, height=each) for each in sorted(heights)]


def mounting_moves(battle: Battle, unit: Unit) -> list[Move]:
    """Infantry's moves to try, legal or not, that go straight to each transport in reach and mount it."""
    moves = []
    for berth in berths_for(battle, unit):
        carrier = battle.units[berth.carrier]
        path: tuple[Point, ...] = (unit.spot.at,)
        inches = gap(unit.spot.at, carrier.spot.at)
        if inches > unit.move:
            continue
        if inches > TOUCH:
            path += (rounded(toward(carrier.spot.at, unit.spot.at, BASE)),)
        mode: Mode = "standstill" if length(path) < STANDSTILL else "ground"
        moves.append(Move(unit.number, mode, path, unit.facing, mount=berth))
    return moves


def destination(battle: Battle, unit: Unit, move: Move) -> Spot:
    """Where a move would leave a unit. A WiGE that moves too little lands, and so does one that jumps."""
    terrain = battle.terrain
    mobility = unit.mobility
    at = move.path[-1]
    if mobility.flight == "free" and move.height is not None:
        return flying_at(terrain, mobility, at, move.height)
    if len(move.path) == 1 and mobility.flight != "low":
        return unit.spot
    if mobility.flight == "none" or move.mode == "jump":
        return on_the_ground(terrain, mobility, at)
    if mobility.flight == "free":
        return flying_at(terrain, mobility, at, max(unit.spot.level, lowest_flight(terrain, (at,))))
    if length(move.path) + SLACK < battle.tables.units.figures.least_flight:
        return on_the_ground(terrain, mobility, at)
    return flying_low(terrain, mobility, at)


def _unmet_duty(battle: Battle, unit: Unit, move: Move) -> str | None:
    """The duty that a move leaves undone, if any: to enter the table, to stay in the air, or to withdraw."""
    if not unit.entered:
        return "a unit must enter the table" if len(move.path) < 2 else None
    if unit.airborne and destination(battle, unit, move).fault:
        return "a WiGE that stops here cannot land, and would be destroyed"
    if battle.withdrawing(unit):
        before = battle.from_edge(move.path[0], unit.side)
        after = battle.from_edge(move.path[-1], unit.side)
        if after > max(TOUCH, before - STANDSTILL):
            return "a crippled unit must move toward its home edge"
    return None


def _fault(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a unit cannot make a move, or None if it can."""
    path = move.path
    terrain = battle.terrain
    if not path or not isfinite(move.facing):
        return "a move needs a path and a facing"
    x, y = path[0]
    entering = not unit.entered and y == battle.entry_line(unit.side) and 0 <= x <= terrain.width
    if path[0] != unit.spot.at and not entering:
        return "the path must start where the unit is"
    if unit.immobile and (len(path) > 1 or move.facing != unit.facing or move.height is not None):
        return "an immobile unit can neither move nor turn"
    if move.height is not None and (unit.mobility.flight != "free" or move.mode == "jump"):
        return "only a VTOL in flight chooses its height"
    if move.mount is not None and move.mode not in ("standstill", "ground"):
        return "a unit cannot mount at a sprint or from a jump"
    if not all(map(terrain.holds, path[1:])):
        return "the path leaves the table"
    inches = length(path)
    if (inches < STANDSTILL) != (move.mode == "standstill"):
        return 'a move of under 1" must be a standstill, and a longer move cannot be one'
    if len(path) == 1 and move.ram is not None:
        return "a Charge needs a move"
    if len(path) == 1 and move.height is None and move.mount is None:
        return None
    if not unit.allowance(move.mode):
        return "the unit has no Move in that mode"
    if len(path) == 1 and not unit.entered:
        return "a unit must enter the table"

    end = destination(battle, unit, move)
    if end.fault:
        return end.fault
    if other := battle.occupant(end.at, unit):
        return f"{other} is there"
    fault = _jump_fault(battle, unit, move) if move.mode == "jump" else _ground_fault(battle, unit, move, end)
    if not fault and move.mount is not None:
        fault = mount_fault(battle, unit, move.mount, end)
    if not fault and move.ram is not None:
        fault = _ram_fault(battle, unit, move, end)
    return fault


def _jump_fault(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a jump is illegal, if it is. See "Jumping"."""
    if len(move.path) != 2:
        return "a jump goes straight"
    if unit.spot.water:
        return "a unit may not jump out of water"
    if length(move.path) > unit.jump + SLACK:
        return f'the jump is longer than {unit.jump}"'
    (x, y), (far_x, far_y) = move.path
    for feature in battle.terrain.standing_near(x, y, far_x, far_y):
        if feature.top > unit.spot.level + unit.jump and feature.shape.span(x, y, far_x - x, far_y - y):
            return f'the terrain is more than {unit.jump}" above the start of the jump'
    return None


def _ground_fault(battle: Battle, unit: Unit, move: Move, end: Spot) -> str | None:
    """Why a Ground Move or a sprint is illegal, if it is. See "Ground Move" and "Minimum Movement"."""
    if move.through and unit.mobility.flight != "none":
        return "a unit that flies cannot go through buildings"
    if unit.mobility.flight == "free":
        return _flight_fault(battle, unit, move, end)
    if move.through and (end.roof is not None or unit.spot.roof is not None):
        return "a move through buildings must start and end outside them"
    way = route(
        battle.terrain, move.path, unit.mobility, ace=Ability.ACE in unit.abilities, through=move.through
    )
    if way.fault:
        return way.fault
    has_whole_move = move.mount is None and not unit.dismounted
    is_minimum_move = has_whole_move and length(move.path) <= MINIMUM_MOVE + SLACK
    if not is_minimum_move and (fault := _cost_fault(battle, unit, move, way.cost)):
        return fault
    if not move.through and unit.mobility.flight == "none":
        for building in way.buildings:
            if building != end.roof and battle.overloads(unit, building):
                return f"the unit must stop on building {building + 1}, which cannot bear it"
    enemy = _enemy_in_the_way(battle, unit, move.path)
    return f"{enemy} is in the way" if enemy else None


def _flight_fault(battle: Battle, unit: Unit, move: Move, end: Spot) -> str | None:
    """Why a VTOL's move is illegal, if it is. It climbs over the terrain on its way, at the usual cost."""
    cost = flight_cost(battle.terrain, unit.mobility, move.path, unit.spot, end)
    if fault := _cost_fault(battle, unit, move, cost):
        return fault
    height = cruising_height(battle.terrain, move.path, unit.spot, end)
    enemy = _enemy_in_the_way(battle, unit, move.path, height)
    return f"{enemy} is in the way" if enemy else None


def _cost_fault(battle: Battle, unit: Unit, move: Move, path_cost: float) -> str | None:
    """Why a unit cannot pay for a move whose path costs so much, with any mounting or taking off."""
    figures = battle.tables.units.figures
    cost = path_cost
    if move.mount is not None:
        cost += figures.mount_cost
    if unit.mobility.flight == "low" and not unit.airborne:
        cost += figures.takeoff_cost
    allowance = unit.allowance(move.mode)
    if unit.mobility.road_bonus and len(move.path) > 1 and is_paved(battle.terrain, move.path):
        allowance += unit.mobility.road_bonus
    return f'the move costs {cost:.1f}", and the unit has {allowance}"' if cost > allowance + SLACK else None


def _enemy_in_the_way(battle: Battle, unit: Unit, path: tuple[Point, ...], height: int = 0) -> Unit | None:
    """An enemy whose base the path runs into at about the same level. A VTOL flies at `height`.

    See "Stacking".
    """
    for start, stop in pairwise(path):
        reach = dist(start, stop) + BASE
        for enemy in battle.sides[1 - unit.side].active:
            at = enemy.spot.at
            if not enemy.entered or dist(at, start) >= reach:
                continue
            closest = nearest_on_line(at, start, stop)
            overlaps = dist(closest, at) < BASE - TOUCH
            if overlaps and abs(max(height, battle.terrain.level(closest)) - enemy.spot.level) < HEIGHT:
                return enemy
    return None


def _ram_fault(battle: Battle, unit: Unit, move: Move, end: Spot) -> str | None:
    """Why a move cannot be a Charge or Death from Above, if it cannot. See "Special Physical Attacks"."""
    target = battle.in_play(move.ram, 1 - unit.side)
    if target is None or not target.entered or target.mode is None:
        return "the target must be an enemy that has moved"
    if move.mode not in ("ground", "jump"):
        return "a Charge needs a Ground Move, and Death from Above a jump"
    if ("death from above" if move.mode == "jump" else "charge") not in unit.type.physical_attacks:
        return "a unit of its type cannot make that attack"
    if target.rammed:
        return "a unit can be the target of only one Charge or Death from Above a turn"
    if not in_contact(end, target.spot):
        return "the move must end in base-to-base contact with the target"
    return "the target must be ahead" if is_behind(end.at, move.facing, target.spot.at) else None


def make_move(battle: Battle, table: Table, move: Move) -> None:
    """Carry out a legal move, with any damage that it does to buildings."""
    unit = battle.units[move.unit]
    unit.mode = move.mode
    unit.facing = move.facing % 360
    unit.entered = unit.entered or len(move.path) > 1
    was_airborne = unit.airborne
    if unit.entered:
        unit.spot = destination(battle, unit, move)
    for passenger in unit.passengers:
        passenger.spot = Spot(unit.spot.at)
    if move.ram is not None:
        unit.ramming = move.ram
        battle.units[move.ram].rammed = True
    if table.listener:
        mark = Mark("jump" if move.mode == "jump" else "path", move.path)
        table.record("move", _account(battle, unit, move), mark, unit=unit.number, mode=move.mode)
    if was_airborne and not unit.airborne:
        table.record("land", f"{unit} lands.", unit=unit.number)
        come_down(battle, table, unit)
    if move.through and move.mode != "jump":
        for building, inches in route(battle.terrain, move.path, through=True).buildings.items():
            points = max(1, int(inches + SLACK))  # One for each whole inch.
            damage_building(battle, table, building, points, unit, inside=True)
    if move.mount is not None:
        board(battle, table, unit, move.mount)
    if unit.spot.roof is not None and battle.overloads(unit, unit.spot.roof):
        collapse(battle, table, unit.spot.roof, unit)


def _account(battle: Battle, unit: Unit, move: Move) -> str:
    """A move's line in the log."""
    spot = unit.spot
    if not unit.entered:
        return f"{unit} waits to enter."
    if unit.immobile:
        text = f"{unit} is immobile at"
    elif move.mode == "standstill":
        text = f"{unit} {'hovers' if unit.airborne else 'stands still'} at"
    else:
        text = f'{unit} {_VERBS[move.mode]} {length(move.path):.1f}" to'
    text += f" ({spot.at[0]:.1f}, {spot.at[1]:.1f})"
    if spot.woods:
        text += " in woods"
    if spot.water:
        text += " in water"
    if unit.airborne:
        text += f', {spot.altitude}" above the ground'
    elif spot.level > 0:
        text += f' {spot.level}" up on a {"hill" if spot.roof is None else "roof"}'
    text += f", facing {unit.facing:.0f}°"
    if move.ram is not None:
        attack = "Death from Above" if move.mode == "jump" else "a Charge"
        text += f", and declares {attack} on {battle.units[move.ram]}"
    return f"{text}."
