"""The tactical bot: one answer for each kind of decision."""

from random import Random
from typing import Any

from mechforge.engine.hexes import bearing, distance, neighbour
from mechforge.engine.match import Decision
from mechforge.games.battletech.bot.appraisal import Arsenal, arsenal_of
from mechforge.games.battletech.bot.firing import best_physical_attack, best_twist, best_volley, nearest
from mechforge.games.battletech.bot.moving import MovePlanner
from mechforge.games.battletech.rules.arcs import ChooseSide, ChooseTwist
from mechforge.games.battletech.rules.displacement import ChooseWay
from mechforge.games.battletech.rules.heat import stealth_heats
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.opening import Deploy, ImproveGunnery, Placement
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.turn import UseStealth
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire

# A 'Mech uses stealth when the nearest enemy is beyond this distance, and it would stay below this heat.
STEALTH_BEYOND = 7
STEALTH_BELOW_HEAT = 5


class _Arsenals(dict[Unit, Arsenal]):
    """Each 'Mech's arsenal, worked out when first asked for. It holds good for one decision only."""

    def __missing__(self, unit: Unit) -> Arsenal:
        arsenal = self[unit] = arsenal_of(unit)
        return arsenal


class TacticalBot:
    """A player that makes the choice worth most this turn. Only its deployment has any chance in it."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def decide(self, decision: Decision[Any]) -> Any:
        """The bot's choice in any of the game's decisions."""
        arsenals = _Arsenals()
        match decision:
            case ChooseMove():
                return _move(decision, arsenals)
            case ChooseTwist():
                return best_twist(decision.battle, decision.units[0], arsenals)
            case DeclareFire():
                unit = decision.units[0]
                return best_volley(decision, unit, arsenals[unit], arsenals)
            case DeclarePhysicalAttack():
                return best_physical_attack(decision.battle, decision.units[0])
            case ChooseSide():
                return _best_armored_side(decision)
            case ChooseWay():
                return _safest_way(decision)
            case Deploy():
                return self._deploy(decision)
            case UseStealth():
                return _wants_stealth(decision)
            case ImproveGunnery():
                return decision.unit.gunnery >= decision.unit.piloting - 1
        return decision.candidates()[0]

    def _deploy(self, decision: Deploy) -> Placement:
        """A place near its friends, or else toward the middle, on dry ground and facing the map's center."""
        battle = decision.battle
        board = battle.ground.board
        middle = (board.width + 1) // 2, (board.height + 1) // 2
        friends = [unit.at for unit in battle.team(decision.side) if unit.at in board]
        scatter = 2 if friends else 6  # The most hexes that chance adds, so that games differ.

        def cost(at: tuple[int, int]) -> float:
            hexes = distance(at, friends[0] if friends else middle)
            if board[at].water:
                hexes += 10  # It would go this much farther to start dry.
            return hexes + scatter * self.chance.random()

        at = min(decision.hexes, key=cost)
        facing = round(bearing(at, middle) / 60) % 6
        return Placement(decision.units[0].number, at, facing)


def _move(decision: ChooseMove, arsenals: dict[Unit, Arsenal]) -> Move:
    """The next move. Those with least to gain by waiting go first: the prone, the distant and the slow."""
    battle = decision.battle
    units = decision.units
    enemies = [enemy for enemy in battle.team(1 - decision.side) if not enemy.fate]
    if not enemies:
        return Move(units[0].number, units[0].mode)

    def gain_from_waiting(unit: Unit) -> float:
        hexes = min(distance(unit.at, enemy.at) for enemy in enemies)
        gain = unit.walk_mp + unit.condition.jump_mp / 2 - hexes / 2
        return gain - 20 if unit.prone else gain

    mover = min(units, key=gain_from_waiting) if len(units) > 1 else units[0]
    return MovePlanner(battle, mover, arsenals).best_move()


def _best_armored_side(decision: ChooseSide) -> int:
    """The side on which the average hit meets the most armor."""
    unit = decision.unit

    def average_armor(side: int) -> int:
        armor = (unit.armor | unit.rear_armor) if side == REAR else unit.armor
        total = 0
        for roll, location in enumerate(unit.tables.hits[side], start=2):
            ways_to_roll_it = 6 - abs(roll - 7)
            total += ways_to_roll_it * armor.get(location, 0)
        return total

    return max((side for side in decision.options if side is not None), key=average_armor)


def _safest_way(decision: ChooseWay) -> int:
    """The way to the hex with the best cover. It likes woods, dislikes water, and dislikes fire more."""
    battle = decision.battle

    def safety(way: int) -> int:
        there = neighbour(decision.unit.at, way)
        terrain = battle.ground.terrain[there]
        cover = terrain.woods - 2 * (terrain.water or 0)
        return cover - 3 if there in battle.fires else cover

    return max((way for way in decision.options if way is not None), key=safety)


def _wants_stealth(decision: UseStealth) -> bool:
    """Whether to use stealth, which it does at a distance while it is cool enough to bear the heat."""
    unit = decision.unit
    enemy = nearest(unit, decision.battle.team(1 - unit.side))[0]
    bearable = unit.heat + max(0, sum(stealth_heats(unit)) - unit.condition.cooling) < STEALTH_BELOW_HEAT
    return bearable and distance(unit.at, enemy.at) > STEALTH_BEYOND
