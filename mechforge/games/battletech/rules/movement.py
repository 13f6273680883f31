"""Declaring a move: which are legal, and the piloting rolls that each would call for. Rulebook: Movement.

A booster is MASC or a supercharger, either of which makes a run longer. `movement_phase` carries moves out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from mechforge.core.text import counted
from mechforge.engine.hexes import distance, facings_toward, hex_name, neighbour, neighbours
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules.battle import Battle, unit_named_by
from mechforge.games.battletech.rules.hazards import skid_roll, step_roll
from mechforge.games.battletech.rules.jumping import hexes_in_jump, jump_mp
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.physical_reach import SPOKEN_FOR, is_spoken_for
from mechforge.games.battletech.rules.piloting import piloting_number
from mechforge.games.battletech.rules.reach import (
    BACKWARD,
    DROP,
    EXTRA_MP,
    FORWARD,
    MASC,
    STAND,
    SUPERCHARGER,
    TURNS,
    WAYS,
    Route,
    routes,
    step_refusal,
)
from mechforge.games.battletech.rules.tables import NEVER
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, PilotingCheck, Unit
from mechforge.games.battletech.rules.withdrawal import mp_from_home
from mechforge.units.hexmap import Hex

STANDING_MP = 2
BOOSTERS = {MASC: "masc", SUPERCHARGER: "supercharger"}
"""The role of the part that each of these steps starts."""
BOOST_NUMBERS = (3, 5, 7, 11, NEVER)
"""The roll that a booster needs in each turn of use in a row."""


class Move(NamedTuple):
    """One 'Mech's move: `steps` on the ground, which are letters from `reach`, or a jump `to` a hex.

    Standing up and starting a booster are each a move by itself, after which the 'Mech is asked to move
    again, as it is after a fall. `target` is the 'Mech to charge, or to jump on from the hex before it.
    `facing` is for the end of a jump, and for standing up where the edition gives a choice.
    """

    unit: int
    mode: str = STILL
    steps: str = ""
    to: Hex | None = None
    facing: int = 0
    target: int | None = None


@dataclass
class ChooseMove(Decision[Move]):
    """A side's choice of which of its `units` moves next, and how.

    A unit whose `mode` is already set is going on with the MP that it has left.
    """

    log_name = "ChooseMove"
    choice_type = Move
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[Move]:
        """Some legal moves: any 'Mech stays where it is, or the first goes to any place within its reach."""
        unit = self.units[0]
        moves = [Move(waiting.number, waiting.mode) for waiting in self.units]
        for mode in (WALK, RUN):
            for facing in standing_facings(unit):
                moves.append(Move(unit.number, mode, STAND, facing=facing))
            for step in (DROP, FORWARD, MASC, SUPERCHARGER):
                moves.append(Move(unit.number, mode, step))
            routes_by_cost = routes_of(self.battle, unit, mode)
            for at, facing, steps, _, _ in chain(*routes_by_cost[1:]):
                moves.append(Move(unit.number, mode, steps))
                if target := self.battle.occupant(neighbour(at, facing)):
                    moves.append(Move(unit.number, mode, steps, target=target.number))
        for index, at in enumerate(sorted(landings_of(self.battle, unit))):
            # One facing for each hex keeps the list short.
            moves.append(Move(unit.number, JUMP, to=at, facing=index % 6))
        moves.extend(death_from_above_moves(self.battle, unit))
        return [move for move in moves if not self.refusal(move)]

    def refusal(self, choice: Move) -> str | None:
        """Why a move is illegal, or None if it is legal."""
        unit = unit_named_by(self.units, choice)
        if not unit:
            return "that 'Mech is not one of those to move"
        if unit.mode not in (STILL, choice.mode):
            return f"it has begun to {unit.mode}"
        reason = _move_refusal(self.battle, unit, choice)
        if not reason and unit.withdrawing:
            return _withdrawal_refusal(self.battle, unit, choice)
        return reason


def _move_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a 'Mech is not able to make a move."""
    if move.mode == JUMP:
        return _jump_refusal(battle, unit, move)
    if move.mode not in (STILL, WALK, RUN) or move.to is not None:
        return "a 'Mech stands still, walks, runs, or jumps to a hex"
    if not move.steps:
        stays_as_it_is = move.mode == unit.mode and move.target is None
        return None if stays_as_it_is else "the move has no steps"
    if move.target is not None and move.steps in (STAND, *BOOSTERS):
        return "a charge must end beside its target"
    if move.steps == STAND:
        return _standing_refusal(unit, move)
    if move.steps in BOOSTERS:
        return _booster_refusal(unit, move)
    return _ground_refusal(battle, unit, move)


def mp_left(unit: Unit, mode: str) -> int:
    """The MP that a 'Mech has left in that mode. It has none if it began in another, or skidded."""
    if unit.mode not in (STILL, mode) or unit.skidded:
        return 0
    return max(0, unit.allowance(mode) - unit.mp_spent)


def routes_of(battle: Battle, unit: Unit, mode: str, more_mp: int = 0) -> list[list[Route]]:
    """The cheapest route to each hex and facing that a 'Mech can reach, listed by cost in MP.

    `more_mp` shows where a booster would take it.
    """
    passable = friends_to_pass(battle, unit)
    # A prone 'Mech can only turn, so every hex is closed to it.
    blocked = battle.ground.terrain if unit.prone else _occupied_hexes(battle) - passable
    found = routes(
        battle.ground,
        unit.at,
        unit.facing,
        mp=mp_left(unit, mode) + more_mp,
        running=mode == RUN,
        blocked=blocked,
        rules=battle.edition.movement,
        can_sidestep=unit.condition.has_four_legs,
    )
    if not passable:
        return found
    return [[route for route in of_one_cost if route[0] not in passable] for of_one_cost in found]


def friends_to_pass(battle: Battle, unit: Unit) -> set[Hex]:
    """The occupied hexes through which a 'Mech may pass, though it may not stop in them."""
    if not battle.edition.movement.may_pass_through_friends:
        return set()
    return {friend.at for friend in battle.team(unit.side) if friend is not unit and not friend.fate}


def _occupied_hexes(battle: Battle) -> set[Hex]:
    return {unit.at for unit in battle.active if not unit.fate}


def landings_of(battle: Battle, unit: Unit) -> set[Hex]:
    """The hexes to which a 'Mech can jump."""
    return hexes_in_jump(battle, unit) - _occupied_hexes(battle)


def death_from_above_moves(battle: Battle, unit: Unit) -> Iterator[Move]:
    """Each legal jump with which a 'Mech could attack by death from above."""
    for target in battle.team(1 - unit.side):
        hexes = distance(unit.at, target.at)
        if not target.moved or hexes > jump_mp(battle, unit):
            continue
        for at in neighbours(target.at):
            if distance(unit.at, at) < hexes:
                facing = facings_toward(at, target.at)[0]
                move = Move(unit.number, JUMP, to=at, facing=facing, target=target.number)
                if not _jump_refusal(battle, unit, move):
                    yield move


def boost_number(unit: Unit, role: str) -> int:
    """The roll that a 'Mech needs to start that booster safely this turn."""
    return BOOST_NUMBERS[min(unit.booster_turns[role], len(BOOST_NUMBERS) - 1)]


def minimum_move(battle: Battle, unit: Unit) -> Move | None:
    """The one hex forward that a 'Mech with any MP may enter as its whole move, if it cannot walk there."""
    step = battle.ground.steps[unit.at][unit.facing]
    if unit.mode != STILL or unit.prone or not step or not 0 < unit.walk_mp < step.cost:
        return None
    if battle.occupant(step.to) or step_refusal(step, way=0, running=False):
        return None
    mode = RUN if battle.edition.movement.minimum_move_is_a_run else WALK
    return None if unit.dumping and mode == RUN else Move(unit.number, mode, FORWARD)


def rolls_along(battle: Battle, unit: Unit, mode: str, steps: str) -> list[PilotingCheck]:
    """The piloting rolls for water, rubble and skids that a legal walk or run would call for."""
    at = unit.at
    facing = heading = unit.facing
    hexes = unit.hexes
    rolls = []
    for letter in steps:
        if letter in TURNS:
            facing = (facing + TURNS[letter]) % 6
        elif letter in WAYS:
            step = battle.ground.steps[at][(facing + WAYS[letter]) % 6]
            assert step
            if facing != heading:
                rolls.append(skid_roll(battle, mode, at, hexes))
            rolls.append(step_roll(step, battle.edition.movement))
            at = step.to
            heading = facing
            hexes += 1
    return [roll for roll in rolls if roll]


def standing_modes(unit: Unit) -> list[str]:
    """The modes of movement in which a prone 'Mech may try to stand up now, the slower first."""
    if not unit.prone or unit.condition.cannot_stand:
        return []
    modes = [mode for mode in (WALK, RUN) if mp_left(unit, mode) >= STANDING_MP]
    if not modes and unit.edition.movement.stands_with_one_mp and unit.mode == STILL and unit.walk_mp:
        return [RUN]
    return modes


def standing_facings(unit: Unit) -> list[int]:
    """The facings that a 'Mech may take as it stands up."""
    return list(range(6)) if unit.edition.movement.stands_at_any_facing else [unit.facing]


def _standing_refusal(unit: Unit, move: Move) -> str | None:
    """Why a 'Mech may not try to stand up."""
    if not unit.prone:
        return "it is standing already"
    if unit.condition.cannot_stand:
        return "it is too badly damaged to stand"
    if move.mode not in standing_modes(unit):
        return f"standing up takes {STANDING_MP} MP"
    return None if 0 <= move.facing < 6 else "a 'Mech faces one of the six hexsides"


def _booster_refusal(unit: Unit, move: Move) -> str | None:
    """Why a 'Mech may not start a booster. It has one try with each in a turn."""
    role = BOOSTERS[move.steps]
    if role not in unit.condition.working or role in unit.boosts:
        return "it has no such booster to start"
    if move.mode != RUN or unit.mp_spent:
        return "a booster is started at the beginning of a run"
    return "it cannot run" if unit.condition.hobbled or unit.dumping else None


def _ground_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a walk or a run is illegal, found by following it step by step."""
    is_minimum_move = move.steps == FORWARD and move._replace(target=None) == minimum_move(battle, unit)
    running = move.mode == RUN and not is_minimum_move
    passable = friends_to_pass(battle, unit)
    at = unit.at
    facing = unit.facing
    prone = unit.prone
    cost = 0
    for letter in move.steps:
        if letter in TURNS:
            facing = (facing + TURNS[letter]) % 6
            cost += 1
            continue
        if prone:
            return "a prone 'Mech can only turn or stand up"
        if letter == DROP:
            prone = True
            cost += 1
            continue
        if letter not in WAYS or (EXTRA_MP[letter] and not unit.condition.has_four_legs):
            return "this 'Mech has no such step"
        step = battle.ground.steps[at][(facing + WAYS[letter]) % 6]
        if not step:
            return "a 'Mech may not leave the map"
        if reason := step_refusal(step, WAYS[letter], running):
            return reason
        if battle.occupant(step.to) not in (None, unit) and step.to not in passable:
            return f"hex {hex_name(step.to)} is occupied"
        at = step.to
        cost += step.cost + EXTRA_MP[letter]
    if at in passable:
        return f"hex {hex_name(at)} is occupied: a 'Mech may pass through a friend's hex, but not stop there"
    left = mp_left(unit, move.mode)
    if cost > left and not is_minimum_move:
        return f"that takes {cost} MP, and it has {left}"
    if move.target is None:
        return None
    if prone or FORWARD not in move.steps or BACKWARD in move.steps:
        return "a charge is made forward and on foot"
    return charge_refusal(battle, unit, at, facing, battle.enemy(unit, move.target))


def charge_refusal(battle: Battle, unit: Unit, at: Hex, facing: int, target: Unit | None) -> str | None:
    """Why a 'Mech that ends its move in that hex and facing may not charge. Rulebook: Charging."""
    if not target or target.at != neighbour(at, facing):
        return "a charge must end beside an enemy, facing it"
    levels = battle.tables.charge_levels if battle.edition.physical.height_matters else 0
    if abs(battle.floor(at) - battle.floor(target.at)) > levels or target.prone:
        height = f"within {counted(levels, 'level')}" if levels else "on the same level"
        return f"the target must be standing {height}"
    return _ram_refusal(battle, unit, target, CHARGE)


def _ram_refusal(battle: Battle, unit: Unit, target: Unit, attack: str) -> str | None:
    """The reasons for refusal that a charge and death from above have in common."""
    if not battle.options.allows(attack):
        return f"{attack} is not in play"
    if unit.condition.legs_lost:
        return "it needs all its legs"
    if not target.moved or target.fate:
        return "the target must have finished its move"
    return SPOKEN_FOR if is_spoken_for(battle, unit, target) else None


def _jump_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a jump is illegal. For death from above, the target's own hex counts in its length."""
    if move.steps or move.to is None or move.to not in battle.ground.terrain or not 0 <= move.facing < 6:
        return "a jump needs a hex on the map and a facing, and has no steps"
    if battle.occupant(move.to) not in (None, unit):
        return f"hex {hex_name(move.to)} is occupied"
    hexes = distance(unit.at, move.to)
    if move.target is not None:
        target = battle.enemy(unit, move.target)
        hexes += 1
        if (
            not target
            or target.at != neighbour(move.to, move.facing)
            or distance(unit.at, target.at) != hexes
        ):
            return "death from above comes down from the hex before an enemy"
        if reason := _ram_refusal(battle, unit, target, DEATH_FROM_ABOVE):
            return reason
    mp = jump_mp(battle, unit)
    if not 0 < hexes <= mp:
        return f"it can jump 1 to {mp} hexes"
    if battle.edition.movement.jumps_must_clear_hills:
        last_hexes = {move.to} if move.target is None else {move.to, neighbour(move.to, move.facing)}
        if not last_hexes.issubset(hexes_in_jump(battle, unit)):
            return f"it cannot clear a hex that is more than {mp} levels above it"
    return None


def destination(unit: Unit, move: Move) -> tuple[Hex, int]:
    """The hex and facing in which a walk, a run or a jump would end."""
    if move.to:
        return move.to, move.facing
    at = unit.at
    facing = unit.facing
    for letter in move.steps:
        if letter in WAYS:
            at = neighbour(at, (facing + WAYS[letter]) % 6)
        facing = (facing + TURNS.get(letter, 0)) % 6
    return at, facing


def must_stand_up(unit: Unit) -> bool:
    """Whether a withdrawing 'Mech has still to make the one try at standing that is asked of it each turn."""
    return bool(standing_modes(unit)) and not unit.mp_spent and piloting_number(unit) < NEVER


def _withdrawal_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a crippled 'Mech may not make a move. It must end nearer home if it can do so without running."""
    if move.steps == STAND or move.steps in BOOSTERS:
        return None
    if unit.prone:
        return "a withdrawing 'Mech must try to stand up" if must_stand_up(unit) else None
    if move.target is not None or DROP in move.steps:
        return "a withdrawing 'Mech does not charge, jump on an enemy or drop prone"
    now = mp_from_home(battle, unit, unit.at, unit.facing)
    after = mp_from_home(battle, unit, *destination(unit, move))
    if after < now:
        return None
    routes_by_cost = routes_of(battle, unit, RUN if unit.mode == RUN else WALK)
    places = [(at, facing) for at, facing, _, _, _ in chain(*routes_by_cost)]
    if one_hex := minimum_move(battle, unit):
        places.append(destination(unit, one_hex))
    if after > now or any(mp_from_home(battle, unit, *place) < now for place in places):
        return f"it is crippled, and must head for the {battle.home_edges[unit.side]} edge"
    return None
