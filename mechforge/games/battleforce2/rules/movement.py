"""Where a ground unit may move on the map, and at what cost.

Rulebook: "Movement Costs", "Jumping", "Movement on Roads/Pavement", "Stacking".
"""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from mechforge.engine.hexes import distance, ring, within
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import BUILDINGS, Ground, MovementType, Reach
from mechforge.games.battleforce2.rules.leaving import fate_on_leaving
from mechforge.games.battleforce2.rules.sight import height, is_infantry
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.command_lists import FALL_BACK
from mechforge.units.hexmap import EDGES, Hex

_MOST_REACHES = 50
"""How many units' reaches are cached before the cache is emptied."""
_NOTHING: frozenset[Hex] = frozenset()


class Move(NamedTuple):
    """One unit's move. `path` has each hex entered, or for a jump only the landing hex.

    With `high`, the unit ends on or in a building, or a VTOL ends flying high. `exit` is an edge by which it
    then leaves the map.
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
    """The cheapest path to every hex within some MP.

    A path may end in one of `stops` but not pass through it, and never enters a hex that is `barred`.
    """
    steps = ground.steps(movement_type)
    found: Reach = {start: (0, ())}
    # The hexes still to be walked on from, grouped by the MP spent to get there.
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
    level = ground.level
    adjacent = ground.board.adjacent
    around = [(at, hexes) for hexes in range(1, mp + 1) for at in ring(start, hexes) if at in level]
    if ground.highest <= ceiling:
        return around
    reached = {start: 0}
    for at, hexes in around:
        if level[at] <= ceiling and any(reached.get(before) == hexes - 1 for _, before in adjacent[at]):
            reached[at] = hexes
    del reached[start]
    return list(reached.items())


def may_climb(ground: Ground, unit: Unit, at: Hex) -> bool:
    """Whether a hex has a building that a unit may climb: any for infantry, or one that bears the 'Mechs.

    Rulebook: "Climbing Buildings".
    """
    if ground.kind[at] not in BUILDINGS:
        return False
    if is_infantry(unit):
        return True
    return unit.movement_type.motives == {"mech"} and unit.weight <= ground.type_at(at).weight_limit


def position_after_move(unit: Unit, high: bool) -> str:
    """The `Unit.position` that a move ends in, by its `Move.high`."""
    if not high:
        return "submerged" if unit.position == "submerged" else ""
    if unit.vtol:
        return "high"
    return "inside" if is_infantry(unit) else "roof"


class Mobility:
    """Where one unit can move, as things stand.

    It may pass through but not stop in the hexes that are `taken`. It must stop in `stops`, which enemies
    hold, and may not enter those that are `barred`. `descent` is the MP that it needs to come down from a
    building.
    """

    def __init__(self, field: Field, unit: Unit) -> None:
        self.field = field
        self.unit = unit
        self.ground = field.ground
        self.mp = 0 if unit.halted else unit.mp
        self.taken = field.taken(unit.side, unit)
        enemies = field.on_ground(1 - unit.side)
        furthest = self.mp + 1  # A road may add a hex.
        self.stops = frozenset([each.at for each in enemies if distance(each.at, unit.at) <= furthest])
        self.dropships = _NOTHING
        if field.options.aerospace:
            grounded = (*field.on_ground(unit.side), *enemies)
            self.dropships = frozenset(each.at for each in grounded if each.kind == "dropship")
        self.barred = self.dropships
        if enemies and (unit.morale or FALL_BACK in unit.active_commands):
            # A broken unit, or one that falls back, may not come nearer to an enemy than the nearest is now.
            gap = min(distance(unit.at, each.at) for each in enemies)
            near = [each.at for each in enemies if distance(unit.at, each.at) <= gap + furthest]
            self.barred |= {
                at for at in within(unit.at, furthest) if any(distance(at, enemy) < gap for enemy in near)
            }
        self.descent = 0
        if unit.position in ("roof", "inside"):
            self.descent = self.ground.entry(unit.movement_type, unit.at)
        self.on_road = unit.movement_type.gains_on_roads and self.ground.terrain[unit.at].road

    def walks(self, avoid: frozenset[Hex] = _NOTHING) -> Reach:
        """Every hex that it can get to on the ground, though it may not stop in those that are `taken`."""
        barred = self.barred | avoid
        key = (self.unit.movement_type, self.unit.at, self.mp, self.descent, self.stops, barred)
        found = self.ground.reaches.get(key)
        if found is None:
            found = self._find_walks(barred)
            _remember(self.ground, key, found)
        return found

    def _find_walks(self, barred: frozenset[Hex]) -> Reach:
        """Work out `walks`, with the extra hex that a road gives."""
        ground = self.ground
        movement_type = self.unit.movement_type
        start = self.unit.at
        found = cheapest_paths(
            ground, movement_type, start, max(0, self.mp - self.descent), self.stops, barred
        )
        if self.descent:
            found = {at: (cost + self.descent if path else cost, path) for at, (cost, path) in found.items()}
        if self.mp and self.on_road:
            by_road = cheapest_paths(
                ground, movement_type, start, self.mp + 1, self.stops, barred, roads_only=True
            )
            found = by_road | found
        if self.mp and not self.descent:
            # A unit can always move one hex, whatever it costs, by spending all its MP.
            for to, _, _ in ground.steps(movement_type)[start]:
                if to not in found and to not in barred:
                    found[to] = (self.mp, (to,))
        return found

    @cached_property
    def landings(self) -> Reach:
        """Every hex that it can jump to: by a shortest path, over and onto nothing too high."""
        ground = self.ground
        unit = self.unit
        if not (unit.jumps and self.mp):
            return {}
        ceiling = height(ground, unit) + self.mp
        key = ("jump", unit.movement_type, unit.at, self.mp, ceiling)
        found = ground.reaches.get(key)
        if found is None:
            footing = ground.footing(unit.movement_type)
            jumpable = _jumpable_hexes(ground, unit.at, self.mp, ceiling)
            found = {at: (hexes, (at,)) for at, hexes in jumpable if at in footing}
            _remember(ground, key, found)
        if self.barred:
            return {at: way for at, way in found.items() if at not in self.barred}
        return found

    def cost(self, move: Move) -> int | None:
        """The MP that a move spends, or None if the unit cannot make it. Leaving the map costs 1."""
        if move.jump:
            return self._cost_of_jumping(move)
        if move.path or move.exit:
            return self._walk_cost(move)
        if self.descent and not move.high:
            return min(self.mp, self.descent) if self.mp else None
        return 0

    def jump_cost(self, at: Hex) -> int:
        """The MP of a jump to a hex, or 0 if the unit cannot make it."""
        ground = self.ground
        unit = self.unit
        if ground.highest > height(ground, unit) + self.mp:
            return self.landings[at][0] if at in self.landings else 0
        # Nothing on the map is high enough to be in the way.
        hexes = distance(unit.at, at)
        may_land = at in ground.footing(unit.movement_type) and at not in self.barred
        return hexes if unit.jumps and may_land and hexes <= self.mp else 0

    def _cost_of_jumping(self, move: Move) -> int | None:
        cost = self.jump_cost(move.path[0]) if len(move.path) == 1 else 0
        if not cost:
            return None
        if move.exit:
            cost += 1
        return cost if cost <= self.mp else None

    def _walk_cost(self, move: Move) -> int | None:
        """The MP of a move along the ground, or None if any step is illegal or it is too far."""
        if not self.mp:
            return None
        steps = self.ground.steps(self.unit.movement_type)
        at = self.unit.at
        spent = self.descent
        all_by_road = self.on_road
        for hexes_moved, to in enumerate(move.path):
            for step in steps[at]:
                if step.to == to:
                    break
            else:
                return None
            if to in self.barred or (hexes_moved and at in self.stops):
                return None
            at = to
            spent += step.cost
            all_by_road = all_by_road and step.by_road
        hexes_moved = len(move.path)
        if move.exit:
            if move.path and at in self.stops:
                return None
            spent += 1
            hexes_moved += 1
        allowance = self.mp + 1 if all_by_road and not move.exit else self.mp
        if spent <= allowance:
            return min(self.mp, spent)
        # A unit can always move one hex, whatever it costs, by spending all its MP.
        return self.mp if hexes_moved == 1 and not self.descent else None

    def refusal(self, move: Move) -> str | None:
        """Why a move is illegal, or None."""
        unit = self.unit
        if not 0 <= move.facing < 6:
            return "a facing is from 0 to 5"
        if self.cost(move) is None:
            return "the unit cannot get there"
        if not self.mp and (move.facing != unit.facing or move.high != self._is_high()):
            return "the unit cannot move, and so cannot turn"
        end = move.path[-1] if move.path else unit.at
        if move.exit:
            if move.exit not in EDGES or self.ground.board.from_edge(end, move.exit):
                return "the unit is not at that edge"
            return None if fate_on_leaving(self.field, unit, move.exit) else "the unit may not leave the map"
        if end in self.taken:
            return "the hex is full"
        if move.high and not unit.vtol:
            # A unit climbs only as it enters a hex, but may stay up once it is there.
            climbs = may_climb(self.ground, unit, end) and bool(move.path or self.descent)
            if not climbs:
                return "the unit cannot end its move high up"
        return None

    def _is_high(self) -> bool:
        return self.unit.position not in ("", "submerged")

    def stay(self) -> Move:
        """The move that changes nothing."""
        return Move(self.unit.number, facing=self.unit.facing, high=self._is_high())

    def exits(self, edge: str, avoid: frozenset[Hex] = _NOTHING) -> list[Move]:
        """Each legal way off the map by an edge."""
        board = self.ground.board
        unit = self.unit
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
    if len(ground.reaches) > _MOST_REACHES:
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
        """The first waiting unit's moves: one to each hex that it can reach, and one off each home edge."""
        unit = self.waiting[0]
        mobility = self.mobility(unit)
        found: list[Move | None] = [mobility.stay()]
        for jump, reach in ((False, mobility.walks()), (True, mobility.landings)):
            for at, (cost, path) in reach.items():
                if path and at not in mobility.taken:
                    # The facing and a VTOL's height are arbitrary, but vary, so that random play tries all.
                    facing = (at[0] + 2 * at[1] + cost) % 6
                    high = may_climb(mobility.ground, unit, at) or (unit.vtol and cost % 2 == 0)
                    found.append(Move(unit.number, path, facing, jump, high))
        for edge in self.view.public.homes:
            exits = mobility.exits(edge)
            if exits and fate_on_leaving(self.view, unit, edge) != "destroyed":
                found.append(exits[0])
        return found

    def refusal(self, choice: Move | None) -> str | None:
        if choice is None:
            return None
        unit = next((each for each in self.waiting if each.number == choice.unit), None)
        return self.mobility(unit).refusal(choice) if unit else "that unit cannot move now"
