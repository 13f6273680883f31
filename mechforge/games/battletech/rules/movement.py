"""The Movement Phase: what makes a move legal, and what comes of it. Rulebook: Movement.

A booster is MASC or a supercharger, either of which makes a run longer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from mechforge.core.location import CT
from mechforge.engine.hexes import FACINGS, distance, facings_toward, hex_name, neighbour, neighbours, within
from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate, unit_named_by
from mechforge.games.battletech.rules.condition import LOST_LEG
from mechforge.games.battletech.rules.damage import critical_hits, hit_a_slot, hit_slot
from mechforge.games.battletech.rules.heat import FIRE_PASSED, movement_heat
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.piloting import check, end_phase, make_due_rolls, water_modifier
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
from mechforge.games.battletech.rules.to_hit import count_step
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, PilotingCheck, Unit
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
            for step in (STAND, DROP, FORWARD, MASC, SUPERCHARGER):
                moves.append(Move(unit.number, mode, step))
            routes_by_cost = routes_of(self.battle, unit, mode)
            for at, facing, steps, _, _ in chain(*routes_by_cost[1:]):
                moves.append(Move(unit.number, mode, steps))
                if target := self.battle.occupant(neighbour(at, facing)):
                    moves.append(Move(unit.number, mode, steps, target=target.number))
        for index, at in enumerate(landings_of(self.battle, unit)):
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
        if choice.mode == JUMP:
            return _jump_refusal(self.battle, unit, choice)
        if choice.mode not in (STILL, WALK, RUN) or choice.to is not None:
            return "a 'Mech stands still, walks, runs, or jumps to a hex"
        if not choice.steps:
            stays_as_it_is = choice.mode == unit.mode and choice.target is None
            return None if stays_as_it_is else "the move has no steps"
        if choice.steps in (STAND, *BOOSTERS):
            return _start_refusal(unit, choice)
        return _ground_refusal(self.battle, unit, choice)


def mp_left(unit: Unit, mode: str) -> int:
    """The MP that a 'Mech may still spend in that mode. It has none once it has begun in another."""
    if unit.mode not in (STILL, mode):
        return 0
    return max(0, unit.allowance(mode) - unit.mp_spent)


def routes_of(battle: Battle, unit: Unit, mode: str, more_mp: int = 0) -> list[list[Route]]:
    """The cheapest route to each hex and facing that a 'Mech can reach, listed by cost in MP.

    `more_mp` shows where a booster would take it.
    """
    # A prone 'Mech can only turn, so every hex is closed to it.
    blocked = battle.ground.terrain if unit.prone else _occupied_hexes(battle)
    return routes(
        battle.ground,
        unit.at,
        unit.facing,
        mp=mp_left(unit, mode) + more_mp,
        running=mode == RUN,
        blocked=blocked,
        can_sidestep=unit.condition.has_four_legs,
    )


def _occupied_hexes(battle: Battle) -> set[Hex]:
    return {unit.at for unit in battle.active if not unit.fate}


def landings_of(battle: Battle, unit: Unit) -> list[Hex]:
    """The hexes to which a 'Mech can jump."""
    occupied = _occupied_hexes(battle)
    terrain = battle.ground.terrain
    return [at for at in within(unit.at, mp_left(unit, JUMP)) if at in terrain and at not in occupied]


def death_from_above_moves(battle: Battle, unit: Unit) -> Iterator[Move]:
    """Each legal jump with which a 'Mech could attack by death from above."""
    for target in battle.team(1 - unit.side):
        if distance(unit.at, target.at) <= mp_left(unit, JUMP):
            for at in neighbours(target.at):
                facing = facings_toward(at, target.at)[0]
                move = Move(unit.number, JUMP, to=at, facing=facing, target=target.number)
                if not _jump_refusal(battle, unit, move):
                    yield move


def boost_number(unit: Unit, role: str) -> int:
    """The roll that a 'Mech needs to start that booster safely this turn."""
    return BOOST_NUMBERS[min(unit.booster_turns[role], len(BOOST_NUMBERS) - 1)]


def _start_refusal(unit: Unit, move: Move) -> str | None:
    """Why a 'Mech may not stand up, or start a booster."""
    if move.target is not None:
        return "a charge must end beside its target"
    if move.steps == STAND:
        if not unit.prone:
            return "it is standing already"
        if mp_left(unit, move.mode) < STANDING_MP:
            return f"standing up takes {STANDING_MP} MP"
        return None
    role = BOOSTERS[move.steps]
    if role not in unit.condition.working or role in unit.boosts:
        return "it has no such booster to start"
    if move.mode != RUN or unit.mp_spent:
        return "a booster is started at the beginning of a run"
    return None


def _ground_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    """Why a walk or a run is illegal, found by following it step by step."""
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
        if reason := step_refusal(step, WAYS[letter], running=move.mode == RUN):
            return reason
        if battle.occupant(step.to) not in (None, unit):
            return f"hex {hex_name(step.to)} is occupied"
        at = step.to
        cost += step.cost + EXTRA_MP[letter]
    left = mp_left(unit, move.mode)
    # A 'Mech with any MP at all may walk one hex forward as its whole move, whatever that costs.
    is_minimum_move = move.mode == WALK and move.steps == FORWARD and unit.mode == STILL and left > 0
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
    if battle.floor(at) != battle.floor(target.at) or target.prone:
        return "the target must be standing on the same level"
    return _ram_refusal(battle, unit, target, CHARGE)


def _ram_refusal(battle: Battle, unit: Unit, target: Unit, attack: str) -> str | None:
    """The reasons for refusal that a charge and death from above have in common."""
    if not battle.options.allows(attack):
        return f"{attack} is not in play"
    if unit.condition.legs_lost:
        return "it needs all its legs"
    if not target.moved or target.fate:
        return "the target must have finished its move"
    return None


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
    if not 0 < hexes <= mp_left(unit, JUMP):
        return f"it can jump 1 to {mp_left(unit, JUMP)} hexes"
    return None


def movement_phase(battle: Battle, table: Table) -> Play[None]:
    """Play the Movement Phase. The side that lost the Initiative moves first."""
    table.record("phase", "Movement")
    for unit in battle.active:
        can_move = unit.can_act and (unit.walk_mp or unit.allowance(JUMP))
        unit.moved = not can_move
    movers = [unit for unit in battle.active if not unit.moved]
    yield from alternate(movers, 1 - battle.winner, lambda side, units: _move_one(battle, table, side, units))
    for unit in battle.active:
        # A turn's rest takes a booster back one step in BOOST_NUMBERS.
        for role, turns in unit.booster_turns.items():
            if turns and role not in unit.boosts:
                unit.booster_turns[role] -= 1
    end_phase(battle, table)


def _move_one(battle: Battle, table: Table, side: int, units: list[Unit]) -> Play[Move]:
    """Have a side move one of its `units` to the end of its move, and make the piloting rolls then due."""
    move = yield from ask(ChooseMove(battle, side, units))
    unit = battle.units[move.unit]
    unit.mode = move.mode
    while _make_move(battle, table, unit, move) and unit.can_act and mp_left(unit, unit.mode):
        move = yield from ask(ChooseMove(battle, side, [unit]))
    condition = unit.condition
    if condition.gyro_damaged and unit.mode in (RUN, JUMP):
        unit.checks.append(PilotingCheck(f"a {unit.mode} with a damaged gyro"))
    if condition.hip_hits and unit.mode == RUN:
        unit.checks.append(PilotingCheck("a run with a damaged hip"))
    if condition.legs_lost and unit.mode == JUMP:
        unit.checks.append(PilotingCheck("a jump with a leg missing", LOST_LEG))
    make_due_rolls(battle, table, unit)
    unit.moved = True
    return move


def _make_move(battle: Battle, table: Table, unit: Unit, move: Move) -> bool:
    """Carry out a legal move, and return whether the 'Mech may go on moving."""
    if move.steps in BOOSTERS:
        _boost(battle, table, unit, BOOSTERS[move.steps])
        return True
    if move.steps == STAND:
        unit.mp_spent += STANDING_MP
        unit.heat_made += 1
        if unit.condition.has_four_legs or check(battle, table, unit, PilotingCheck("standing up")):
            unit.prone = False
            table.record("stand", f"{unit} stands up.", unit=unit.number)
        return True
    unit.ramming = battle.enemy(unit, move.target)
    if move.to is not None:
        _jump(battle, table, unit, move.to, move.facing)
        return False
    return _walk(battle, table, unit, move.steps)


def _walk(battle: Battle, table: Table, unit: Unit, steps: str) -> bool:
    """Take the steps of a walk or a run, and return whether a fall cut them short."""
    path = [unit.at]
    for letter in steps:
        if letter in TURNS:
            unit.facing = (unit.facing + TURNS[letter]) % 6
            unit.mp_spent += 1
            continue
        if letter == DROP:
            unit.prone = True
            unit.mp_spent += 1
            continue
        step = battle.ground.steps[unit.at][(unit.facing + WAYS[letter]) % 6]
        assert step
        if unit.hexes and unit.at in battle.fires:
            unit.heat_made += FIRE_PASSED
        count_step(battle, unit, letter)
        unit.at = step.to
        unit.hexes += 1
        unit.mp_spent += step.cost + EXTRA_MP[letter]
        path.append(unit.at)
        if step.depth and not check(battle, table, unit, PilotingCheck("water", water_modifier(step.depth))):
            _record_move(battle, table, unit, path)
            return True
    _record_move(battle, table, unit, path, steps)
    return False


def _jump(battle: Battle, table: Table, unit: Unit, to: Hex, facing: int) -> None:
    """Make a jump. Taking off from water or landing in it calls for a piloting roll."""
    start = unit.at
    unit.hexes = distance(start, to)
    unit.at = to
    unit.facing = facing
    terrain = battle.ground.terrain
    depth = terrain[start].water or 0
    if unit.ramming:
        unit.hexes += 1  # It is still in the air, on its way to the target's hex.
    else:
        depth = max(depth, terrain[to].water or 0)
    _record_move(battle, table, unit, [start, to])
    if depth:
        unit.checks.append(PilotingCheck("water", water_modifier(depth)))


def _record_move(battle: Battle, table: Table, unit: Unit, path: list[Hex], steps: str = "") -> None:
    """Tell the log of a move, if the game is being logged."""
    if not table.listener:
        return
    changed_hex = len(path) > 1
    if changed_hex:
        hexes = "1 hex" if unit.hexes == 1 else f"{unit.hexes} hexes"
        verb = f"{unit.mode}s {hexes} to"
    elif steps.strip(DROP):
        verb = "turns in"
    else:
        verb = "stays in"
    text = f"{unit} {verb} {hex_name(unit.at)}, facing {FACINGS[unit.facing]}"
    if unit.prone:
        text += ", prone"
    if unit.ramming:
        text += f", to {'jump on' if unit.mode == JUMP else 'charge'} {unit.ramming}"
    kind_of_mark = "jump" if unit.mode == JUMP else "path"
    marks = battle.marks(table, kind_of_mark, *path) if changed_hex else ()
    heat = movement_heat(unit, unit.mode, unit.hexes)
    table.record("move", f"{text}.", *marks, unit=unit.number, at=unit.at, facing=unit.facing, heat=heat)


def _boost(battle: Battle, table: Table, unit: Unit, role: str) -> None:
    """Roll to start a booster.

    A failed MASC hits a slot in each leg. A failed supercharger is destroyed, and may hit the engine.
    """
    machine = unit.machine
    booster = unit.condition.working[role][0]
    number = boost_number(unit, role)
    roll = table.roll()
    text = f"{unit} starts its {machine.parts[booster].name}: it needs {number} and rolls {roll}."
    table.record("boost", text, unit=unit.number, failed=roll < number)
    unit.booster_turns[role] += 1
    unit.boosts.add(role)
    if roll >= number:
        return
    if role == "masc":
        for leg in machine.legs:
            hit_a_slot(battle, table, unit, leg)
    else:
        unit.hit.update(machine.positions[booster])
        engine = [machine.positions[part][0] for part in unit.condition.working["engine"]]
        slots = [slot for location, slot in engine if location == CT]
        engine_hits = critical_hits(table.roll())
        for slot in slots[:engine_hits]:
            hit_slot(battle, table, unit, CT, slot)
    make_due_rolls(battle, table, unit)
