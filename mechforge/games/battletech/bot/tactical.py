"""The tactical bot: one answer for each kind of decision."""

from random import Random
from typing import Any

from mechforge.engine.hexes import bearing, distance, neighbour
from mechforge.engine.match import Decision
from mechforge.games.battletech.bot.appraisal import Arsenal, arsenal_of
from mechforge.games.battletech.bot.firing import best_blow, best_twist, best_volley, nearest
from mechforge.games.battletech.bot.moving import Planner
from mechforge.games.battletech.rules.arcs import ChooseSide, ChooseTwist
from mechforge.games.battletech.rules.displacement import ChooseWay
from mechforge.games.battletech.rules.gunnery import DeclareFire
from mechforge.games.battletech.rules.heat import cloaks
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.opening import Deploy, ImproveGunnery, Placement
from mechforge.games.battletech.rules.physical_attacks import DeclareBlow
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.turn import Cloak
from mechforge.games.battletech.rules.unit import Unit

CLOAK_BEYOND, CLOAK_BELOW = 7, 5


class _Arsenals(dict[Unit, Arsenal]):
    """Good for one decision."""

    def __missing__(self, unit: Unit) -> Arsenal:
        arsenal = self[unit] = arsenal_of(unit)
        return arsenal


class TacticalBot:
    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def decide(self, decision: Decision[Any]) -> Any:
        arsenals = _Arsenals()
        match decision:
            case ChooseMove():
                return _move(decision, arsenals)
            case ChooseTwist():
                return best_twist(decision.battle, decision.units[0], arsenals)
            case DeclareFire():
                unit = decision.units[0]
                return best_volley(decision, unit, arsenals[unit], arsenals)
            case DeclareBlow():
                return best_blow(decision.battle, decision.units[0])[1]
            case ChooseSide():
                return _stoutest(decision)
            case ChooseWay():
                return _safest(decision)
            case Deploy():
                return self._deploy(decision)
            case Cloak():
                return _cloak(decision)
            case ImproveGunnery():
                return decision.unit.gunnery >= decision.unit.piloting - 1
        return decision.candidates()[0]

    def _deploy(self, decision: Deploy) -> Placement:
        """Near its friends, or else toward the middle, on dry ground, and facing across the map."""
        battle, board = decision.battle, decision.battle.ground.board
        middle = (board.width + 1) // 2, (board.height + 1) // 2
        friends = [unit.at for unit in battle.team(decision.side) if unit.at in board]
        spread = 2 if friends else 6

        def cost(at: tuple[int, int]) -> float:
            apart = distance(at, friends[0] if friends else middle)
            return apart + 10 * bool(board[at].water) + spread * self.chance.random()

        at = min(decision.hexes, key=cost)
        return Placement(decision.units[0].number, at, round(bearing(at, middle) / 60) % 6)


def _move(decision: ChooseMove, arsenals: dict[Unit, Arsenal]) -> Move:
    """Those with least to gain by waiting go first: the prone, the distant and the slow."""
    battle, units = decision.battle, decision.units
    enemies = [enemy for enemy in battle.team(1 - decision.side) if not enemy.fate]
    if not enemies:
        return Move(units[0].number, units[0].mode)

    def patience(unit: Unit) -> float:
        far = min(distance(unit.at, enemy.at) for enemy in enemies)
        return unit.walk_mp + unit.condition.jump_mp / 2 - far / 2 - 20 * unit.prone

    return Planner(battle, min(units, key=patience) if len(units) > 1 else units[0], arsenals).best_move()


def _stoutest(decision: ChooseSide) -> int:
    """The side on which the average hit meets the most armor."""
    unit = decision.unit

    def armor(side: int) -> int:
        plates = unit.armor | unit.rear_armor if side == REAR else unit.armor
        return sum((6 - abs(roll - 5)) * plates.get(at, 0) for roll, at in enumerate(unit.tables.hits[side]))

    return max((side for side in decision.options if side is not None), key=armor)


def _safest(decision: ChooseWay) -> int:
    terrain, at = decision.battle.ground.terrain, decision.unit.at

    def cover(way: int) -> int:
        there = neighbour(at, way)
        return terrain[there].woods - 2 * (terrain[there].water or 0) - 3 * (there in decision.battle.fires)

    return max((way for way in decision.options if way is not None), key=cover)


def _cloak(decision: Cloak) -> bool:
    """At a distance, while it is cool enough to bear it."""
    unit = decision.unit
    enemy = nearest(unit, decision.battle.team(1 - unit.side))[0]
    bearable = unit.heat + max(0, sum(cloaks(unit)) - unit.condition.cooling) < CLOAK_BELOW
    return bearable and distance(unit.at, enemy.at) > CLOAK_BEYOND
