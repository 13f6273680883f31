"""Where a ground unit may move on the map, and at what cost."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from mechforge.engine.hexes import distance, ring, within
from mechforge.games.battleforce2.rules.command_lists import FALL_BACK
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import BUILDINGS, MOST_REMEMBERED, Ground, MovementType, Reach
from mechforge.games.battleforce2.rules.leaving import fate_on_leaving
from mechforge.games.battleforce2.rules.sight import height, is_infantry
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import EDGES, Hex

_NOTHING: frozenset[Hex] = frozenset()


class Move(NamedTuple):
    """`path` has each hex entered, or for a jump only the last. `exit` is an edge to leave by from there.

    With `high`, the unit ends on a building, or a VTOL ends flying high.
    """

    unit: int
    path: tuple[Hex, ...] = ()
    facing: int = 0
    jump: bool = False
    high: bool = False
    exit: str = ""


def cheapest_paths(
    ground: Ground,
    movement_type: MovementType,
    start: Hex,
    mp: int,
    stops: Collection[Hex] = _NOTHING,
    barred: Collection[Hex] = _NOTHING,
    roads_only: bool = False,
) -> Reach:
    """The cheapest way to every hex within some MP. A way ends in one of `stops`, and avoids `barred`."""
    steps = ground.steps(movement_type)
    found: Reach = {start: (0, ())}
    by_cost: list[list[Hex]] = [[start], *([] for _ in range(mp))]
    for spent, hexes in enumerate(by_cost[:-1]):
        for at in hexes:
            cost, path = found[at]
            if cost < spent or (spent and at in stops):
                continue
            for to, price, by_road in steps[at]:
                total = spent + price
                if total > mp or to in barred or (roads_only and not by_road):
                    continue
                if to not in found or total < found[to][0]:
                    found[to] = (total, (*path, to))
                    by_cost[total].append(to)
    return found


def _jumpable_hexes(ground: Ground, start: Hex, mp: int, ceiling: int) -> list[tuple[Hex, int]]:
    """Each hex, with its distance, to which a shortest path passes over nothing above the ceiling."""
    level, adjacent = ground.level, ground.board.adjacent
    around = [(at, hexes) for hexes in range(1, mp + 1) for at in ring(start, hexes) if at in level]
    if ground.highest <= ceiling:
        return around
    flown = {start: 0}
    for at, hexes in around:
        if level[at] <= ceiling and any(flown.get(before) == hexes - 1 for _, before in adjacent[at]):
            flown[at] = hexes
    return [*flown.items()][1:]


def may_climb(ground: Ground, unit: Unit, at: Hex) -> bool:
    if ground.kind[at] not in BUILDINGS:
        return False
    return is_infantry(unit) or (
        unit.movement_type.motives == {"mech"} and unit.weight <= ground.type_at(at).weight_limit
    )


def position_after_move(unit: Unit, high: bool) -> str:
    if not high:
        return unit.position if unit.position == "submerged" else ""
    return "high" if unit.vtol else "inside" if is_infantry(unit) else "roof"


class Mobility:
    """One unit's movement as things stand."""

    def __init__(self, field: Field, unit: Unit) -> None:
        self.field, self.unit, self.ground = field, unit, field.ground
        self.mp = mp = 0 if unit.halted else unit.mp
        self.taken = field.taken(unit.side, unit)
        enemies = field.on_ground(1 - unit.side)
        self.stops = frozenset([each.at for each in enemies if distance(each.at, unit.at) <= mp + 1])
        self.barred = self.ships = _NOTHING
        if field.options.aerospace:
            ships = (each for side in (0, 1) for each in field.on_ground(side) if each.kind == "dropship")
            self.barred = self.ships = frozenset(each.at for each in ships)
        if enemies and (unit.morale or FALL_BACK in unit.active_commands):
            # Neither may come nearer to the enemy than the nearest enemy unit is now.
            gap = min(distance(unit.at, each.at) for each in enemies)
            near = [each.at for each in enemies if distance(unit.at, each.at) <= gap + mp + 1]
            self.barred |= {at for at in within(unit.at, mp + 1) if any(distance(at, e) < gap for e in near)}
        self.descent = (
            self.ground.entry(unit.movement_type, unit.at) if unit.position in ("roof", "inside") else 0
        )
        self.on_road = unit.movement_type.rolls and self.ground.terrain[unit.at].road

    def walks(self, avoid: frozenset[Hex] = _NOTHING) -> Reach:
        """Every hex that it can get to on the ground, though it may not stop in those that are `taken`."""
        ground, unit, barred = self.ground, self.unit, self.barred | avoid
        key = (unit.movement_type, unit.at, self.mp, self.descent, self.stops, barred)
        if (found := ground.reaches.get(key)) is None:
            found = cheapest_paths(
                ground, unit.movement_type, unit.at, max(0, self.mp - self.descent), self.stops, barred
            )
            if self.descent:
                found = {at: (cost + self.descent * bool(path), path) for at, (cost, path) in found.items()}
            if self.mp and self.on_road:
                found = (
                    cheapest_paths(ground, unit.movement_type, unit.at, self.mp + 1, self.stops, barred, True)
                    | found
                )
            if self.mp and not self.descent:
                steps = ground.steps(unit.movement_type)[unit.at]
                found |= {to: (self.mp, (to,)) for to, _, _ in steps if to not in found and to not in barred}
            _remember(ground, key, found)
        return found

    @cached_property
    def landings(self) -> Reach:
        """Every hex that it can jump to: by a shortest path, over and onto nothing too high."""
        ground, unit = self.ground, self.unit
        if not (unit.jumps and self.mp):
            return {}
        ceiling = height(ground, unit) + self.mp
        key = ("jump", unit.movement_type, unit.at, self.mp, ceiling)
        if (found := ground.reaches.get(key)) is None:
            holds, flown = (
                ground.footing(unit.movement_type),
                _jumpable_hexes(ground, unit.at, self.mp, ceiling),
            )
            found = {at: (hexes, (at,)) for at, hexes in flown if at in holds}
            _remember(ground, key, found)
        return {at: way for at, way in found.items() if at not in self.barred} if self.barred else found

    def cost(self, move: Move) -> int | None:
        """The MP that a move spends, or None if the unit cannot make it."""
        unit, leaving = self.unit, bool(move.exit)
        if move.jump:
            way = self.landings.get(move.path[0]) if len(move.path) == 1 else None
            return way[0] + leaving if way and way[0] + leaving <= self.mp else None
        if not move.path and not leaving:
            descends = self.descent and not move.high
            return None if descends and not self.mp else min(self.mp, self.descent) if descends else 0
        at, spent, all_road, steps = (
            unit.at,
            self.descent,
            self.on_road,
            self.ground.steps(unit.movement_type),
        )
        for number, to in enumerate(move.path):
            step = next((step for step in steps[at] if step.to == to), None)
            if step is None or to in self.barred or (number and at in self.stops):
                return None
            at, spent, all_road = to, spent + step.cost, all_road and step.by_road
        if not self.mp or (leaving and move.path and at in self.stops):
            return None
        if spent + leaving <= self.mp + (all_road and not leaving):
            return min(self.mp, spent + leaving)
        return self.mp if len(move.path) + leaving == 1 and not self.descent else None

    def refusal(self, move: Move) -> str | None:
        unit, ground = self.unit, self.ground
        if not 0 <= move.facing < 6:
            return "a facing is from 0 to 5"
        if self.cost(move) is None:
            return "the unit cannot get there"
        if not self.mp and (
            move.facing != unit.facing or move.high != (unit.position not in ("", "submerged"))
        ):
            return "the unit cannot move, and so cannot turn"
        end = move.path[-1] if move.path else unit.at
        if move.exit:
            if move.exit not in EDGES or ground.board.from_edge(end, move.exit):
                return "the unit is not at that edge"
            return None if fate_on_leaving(self.field, unit, move.exit) else "the unit may not leave the map"
        if end in self.taken:
            return "the hex is full"
        climbs = may_climb(ground, unit, end) and bool(move.path or self.descent)
        return "the unit cannot end its move high up" if move.high and not (unit.vtol or climbs) else None

    def stay(self) -> Move:
        unit = self.unit
        return Move(unit.number, (), unit.facing, high=unit.position not in ("", "submerged"))

    def exits(self, edge: str, avoid: frozenset[Hex] = _NOTHING) -> list[Move]:
        """Each legal way off the map by an edge."""
        board, unit = self.ground.board, self.unit
        if not self.mp or board.from_edge(unit.at, edge) >= self.mp:
            return []
        moves = [
            Move(unit.number, path, unit.facing, jump, exit=edge)
            for jump, ways in ((False, self.walks(avoid)), (True, self.landings))
            for at, (_, path) in ways.items()
            if not board.from_edge(at, edge)
        ]
        return [move for move in moves if not self.refusal(move)]


def _remember(ground: Ground, key: object, reach: Reach) -> None:
    if len(ground.reaches) > MOST_REMEMBERED // 100:
        ground.reaches.clear()
    ground.reaches[key] = reach


class ChooseMove(Viewed[Move | None]):
    """One of the `waiting` units moves. None leaves them all where they are."""

    log_name = "ChooseMove"
    choice_type = Move | None

    def __init__(self, view: View, waiting: list[Unit]) -> None:
        super().__init__(view)
        self.waiting = waiting
        self._mobility: dict[int, Mobility] = {}

    def mobility(self, unit: Unit) -> Mobility:
        if unit.number not in self._mobility:
            self._mobility[unit.number] = Mobility(self.view, unit)
        return self._mobility[unit.number]

    def candidates(self) -> list[Move | None]:
        """The first unit's, with an arbitrary facing for each hex. Only home edges are offered."""
        unit = self.waiting[0]
        mobility, found = self.mobility(unit), []
        for jump, ways in ((False, mobility.walks()), (True, mobility.landings)):
            for at, (cost, path) in ways.items():
                if path and at not in mobility.taken:
                    high = may_climb(mobility.ground, unit, at) or (unit.vtol and cost % 2 == 0)
                    found.append(Move(unit.number, path, (at[0] + 2 * at[1] + cost) % 6, jump, high))
        exits = [move for edge in self.view.public.homes for move in mobility.exits(edge)[:1]]
        safe = [move for move in exits if fate_on_leaving(self.view, unit, move.exit) != "destroyed"]
        return [mobility.stay(), *found, *safe]

    def refusal(self, choice: Move | None) -> str | None:
        if choice is None:
            return None
        unit = next((each for each in self.waiting if each.number == choice.unit), None)
        return self.mobility(unit).refusal(choice) if unit else "that unit cannot move now"
