"""The tactical bot: one answer for each kind of decision."""

from random import Random
from typing import Any

from mechforge.engine.hexes import bearing, distance, neighbour
from mechforge.engine.match import Decision
from mechforge.games.battletech.bot.appraisal import Arsenal
from mechforge.games.battletech.bot.cover import cover_of
from mechforge.games.battletech.bot.dumping import best_dump
from mechforge.games.battletech.bot.exchange import Exchange
from mechforge.games.battletech.bot.firing import best_twist, best_volley, nearest
from mechforge.games.battletech.bot.memory import Memory
from mechforge.games.battletech.bot.moving import MovePlanner
from mechforge.games.battletech.bot.plan import Plan, make_plan, siege_plan
from mechforge.games.battletech.bot.striking import best_physical_attack
from mechforge.games.battletech.bot.withdrawing import homeward_move
from mechforge.games.battletech.rules.arcs import ChooseSide, ChooseTwist
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.displacement import ChooseWay
from mechforge.games.battletech.rules.dumping import ChooseDump
from mechforge.games.battletech.rules.heat import stealth_heats
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.opening import Deploy, ImproveGunnery, Placement
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.turn import UseStealth
from mechforge.games.battletech.rules.unit import JUMP, Unit
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire

MOST_ENEMIES = 3
"""A 'Mech allows for only this many of the nearest enemies when it moves."""
SIEGE_PATIENCE = 12
"""A 'Mech gives up a siege in which it has been idle for this many turns, unless it is still firing."""
OVERWHELMING = 2
"""A side with this many times the enemy's 'Mechs lays no siege, but attacks."""
CLOSE_FIGHT = 5
"""Once a friend is within this many hexes of an enemy, a 'Mech leaves its siege and joins the fight."""

# A 'Mech uses stealth when the nearest enemy is beyond this distance, and it would stay below this heat.
STEALTH_BEYOND = 7
STEALTH_BELOW_HEAT = 5


class _Arsenals(dict[Unit, Arsenal]):
    """Each 'Mech's arsenal, looked up when first asked for. It holds good for one decision only."""

    def __init__(self, battle: Battle, memory: Memory) -> None:
        self.battle = battle
        self.memory = memory

    def __missing__(self, unit: Unit) -> Arsenal:
        arsenal = self[unit] = self.memory.profile(self.battle, unit).arsenal
        return arsenal


class TacticalBot:
    """A player that weighs each choice in expected damage. Only its deployment has any chance in it."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.memory = Memory()

    def decide(self, decision: Decision[Any]) -> Any:
        """The bot's choice in any of the game's decisions."""
        match decision:
            case ChooseMove():
                if crippled := [unit for unit in decision.units if unit.withdrawing]:
                    return homeward_move(decision, crippled[0])
                return self._choose_move(decision)
            case ChooseTwist():
                arsenals = _Arsenals(decision.battle, self.memory)
                return best_twist(decision.battle, decision.units[0], arsenals)
            case DeclareFire():
                unit = decision.units[0]
                arsenals = _Arsenals(decision.battle, self.memory)
                volley = best_volley(decision, unit, arsenals[unit], arsenals)
                if volley.shots:
                    self.memory.last_fired[unit] = decision.battle.turn
                return volley
            case DeclarePhysicalAttack():
                return best_physical_attack(decision.battle, decision.units[0])
            case ChooseDump():
                return best_dump(decision)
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

    def _choose_move(self, decision: ChooseMove) -> Move:
        """The next move. The 'Mechs with least to gain by waiting go first."""
        battle = decision.battle
        unit = decision.units[0]
        enemies = [enemy for enemy in battle.team(1 - decision.side) if not enemy.fate]
        if not enemies:
            return Move(unit.number, unit.mode)
        self.memory.watch(battle)
        if len(decision.units) > 1:
            unit = min(decision.units, key=lambda waiting: _gain_from_waiting(waiting, enemies))
        return self.move(battle, self._exchanges(battle, unit, enemies))

    def _exchanges(self, battle: Battle, unit: Unit, enemies: list[Unit]) -> list[Exchange]:
        """A 'Mech's exchanges with the nearest enemy, and with any others that could matter this turn."""
        memory = self.memory
        mover = memory.profile(battle, unit)
        speed = max(unit.run_mp(), unit.allowance(JUMP))
        exchanges: list[Exchange] = []
        for enemy in nearest(unit, enemies, MOST_ENEMIES):
            exchange = Exchange(battle, mover, memory.profile(battle, enemy), memory.tracks[enemy].stillness)
            if not exchanges or distance(unit.at, enemy.at) <= exchange.horizon + speed:
                exchanges.append(exchange)
        return exchanges

    def move(self, battle: Battle, exchanges: list[Exchange]) -> Move:
        """The move of the 'Mech whose exchanges these are."""
        return MovePlanner(battle, exchanges, self.plan(battle, exchanges)).best_move()

    def plan(self, battle: Battle, exchanges: list[Exchange]) -> Plan:
        """A 'Mech's plan: a siege if the enemy is dug in under cover, or else a fight at its best range."""
        closest = exchanges[0]
        unit = closest.mover.unit
        tracks = self.memory.tracks
        track = tracks[unit]
        all_keep_still = all(tracks[exchange.enemy.unit].is_dug_in for exchange in exchanges)
        if (
            all_keep_still
            and _is_worth_besieging(battle, closest)
            and not _has_a_friend_fighting(battle, unit)
        ):
            siege = None if unit.prone else self.memory.siege(battle, closest, exchanges[1:])
            if siege and (track.idle_turns < SIEGE_PATIENCE or self.memory.has_just_fired(battle, unit)):
                track.slow_turns = 0  # A siege is slow by design.
                return siege_plan(siege, track.idle_turns)
        return make_plan(battle, exchanges, track)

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


def _is_worth_besieging(battle: Battle, exchange: Exchange) -> bool:
    """Whether an enemy that keeps still does so by choice, in cover, and with too many friends to overrun."""
    if not exchange.speed or exchange.at not in cover_of(battle.ground).places:
        return False
    side = exchange.mover.unit.side
    return len(battle.team(side)) < OVERWHELMING * len(battle.team(1 - side))


def _has_a_friend_fighting(battle: Battle, unit: Unit) -> bool:
    """Whether any other 'Mech of its side is in a close fight."""
    friends = [friend for friend in battle.team(unit.side) if friend is not unit]
    enemies = battle.team(1 - unit.side)
    return any(distance(friend.at, enemy.at) <= CLOSE_FIGHT for friend in friends for enemy in enemies)


def _gain_from_waiting(unit: Unit, enemies: list[Unit]) -> float:
    """How much a 'Mech gains by moving late. The prone, the distant and the slow gain least."""
    hexes = min(distance(unit.at, enemy.at) for enemy in enemies)
    gain = unit.walk_mp + unit.condition.jump_mp / 2 - hexes / 2
    return gain - 20 if unit.prone else gain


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
