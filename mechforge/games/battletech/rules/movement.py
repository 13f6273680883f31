"""The Movement Phase: what makes a move legal, and what comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from mechforge.core.location import CT
from mechforge.engine.hexes import FACINGS, distance, facings_toward, hex_name, neighbour, neighbours, within
from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate, named
from mechforge.games.battletech.rules.condition import LOST_LEG
from mechforge.games.battletech.rules.damage import critical_hits, hit_a_slot, hit_slot
from mechforge.games.battletech.rules.heat import FIRE_PASSED, movement_heat
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.piloting import check, end_phase, steady, water_modifier
from mechforge.games.battletech.rules.reach import (
    BACKWARD,
    DROP,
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
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, Check, Unit
from mechforge.units.hexmap import Hex

STANDING_MP = 2
BOOSTERS = {MASC: "masc", SUPERCHARGER: "supercharger"}
BOOST_NUMBERS = (3, 5, 7, 11, NEVER)


class Move(NamedTuple):
    """On the ground, `steps` are letters from `reach`. A jump has `to` and `facing`.

    Standing up and starting a booster are each a move alone, after which the 'Mech is asked again, as it is
    after a fall. `target` is the 'Mech to be charged, or jumped on from the hex before it.
    """

    unit: int
    mode: str = STILL
    steps: str = ""
    to: Hex | None = None
    facing: int = 0
    target: int | None = None


@dataclass
class ChooseMove(Decision[Move]):
    """One of `units` moves. If its `mode` is set already, it is going on with the MP that it has left."""

    log_name = "ChooseMove"
    choice_type = Move
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[Move]:
        unit, number = self.units[0], self.units[0].number
        moves = [Move(each.number, each.mode) for each in self.units]
        for mode in (WALK, RUN):
            moves += [Move(number, mode, steps) for steps in (STAND, DROP, FORWARD, MASC, SUPERCHARGER)]
            for at, facing, steps, _, _ in chain(*routes_of(self.battle, unit, mode)[1:]):
                moves.append(Move(number, mode, steps))
                if target := self.battle.occupant(neighbour(at, facing)):
                    moves.append(Move(number, mode, steps, target=target.number))
        landings = enumerate(landings_of(self.battle, unit))
        moves += [Move(number, JUMP, "", at, turn % 6) for turn, at in landings]
        return [move for move in (*moves, *pounces(self.battle, unit)) if not self.refusal(move)]

    def refusal(self, choice: Move) -> str | None:
        if not (unit := named(self.units, choice)):
            return "that 'Mech is not one of those to move"
        if unit.mode not in (STILL, choice.mode):
            return f"it has begun to {unit.mode}"
        if choice.mode == JUMP:
            return _jump_refusal(self.battle, unit, choice)
        if choice.mode not in (STILL, WALK, RUN) or choice.to is not None:
            return "a 'Mech stands still, walks, runs, or jumps to a hex"
        if not choice.steps:
            return None if (choice.mode, choice.target) == (unit.mode, None) else "the move has no steps"
        if choice.steps in (STAND, *BOOSTERS):
            return _start_refusal(unit, choice)
        return _ground_refusal(self.battle, unit, choice)


def mp_left(unit: Unit, mode: str) -> int:
    return max(0, unit.allowance(mode) - unit.mp_spent) if unit.mode in (STILL, mode) else 0


def routes_of(battle: Battle, unit: Unit, mode: str, more_mp: int = 0) -> list[list[Route]]:
    """A prone 'Mech can only turn. `more_mp` shows where a booster would take it."""
    taken = battle.ground.terrain if unit.prone else {each.at for each in battle.active if not each.fate}
    mp = mp_left(unit, mode) + more_mp
    return routes(battle.ground, unit.at, unit.facing, mp, mode == RUN, taken, unit.condition.steady)


def landings_of(battle: Battle, unit: Unit) -> list[Hex]:
    taken, terrain = {each.at for each in battle.active if not each.fate}, battle.ground.terrain
    return [at for at in within(unit.at, mp_left(unit, JUMP)) if at in terrain and at not in taken]


def pounces(battle: Battle, unit: Unit) -> Iterator[Move]:
    """Each legal death from above."""
    for target in battle.team(1 - unit.side):
        if distance(unit.at, target.at) <= mp_left(unit, JUMP):
            for at in neighbours(target.at):
                move = Move(unit.number, JUMP, "", at, facings_toward(at, target.at)[0], target.number)
                if not _jump_refusal(battle, unit, move):
                    yield move


def boost_number(unit: Unit, role: str) -> int:
    return BOOST_NUMBERS[min(unit.strain[role], len(BOOST_NUMBERS) - 1)]


def _start_refusal(unit: Unit, move: Move) -> str | None:
    if move.target is not None:
        return "a charge must end beside its target"
    if move.steps == STAND:
        if not unit.prone:
            return "it is standing already"
        return None if mp_left(unit, move.mode) >= STANDING_MP else f"standing up takes {STANDING_MP} MP"
    role = BOOSTERS[move.steps]
    if role not in unit.condition.working or role in unit.boosts:
        return "it has no such booster to start"
    return (
        None if move.mode == RUN and not unit.mp_spent else "a booster is started at the beginning of a run"
    )


def _ground_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    at, facing, cost, prone = unit.at, unit.facing, 0, unit.prone
    for letter in move.steps:
        if letter in TURNS:
            facing, cost = (facing + TURNS[letter]) % 6, cost + 1
        elif prone:
            return "a prone 'Mech can only turn or stand up"
        elif letter == DROP:
            prone, cost = True, cost + 1
        elif letter not in WAYS or not (letter in (FORWARD, BACKWARD) or unit.condition.steady):
            return "this 'Mech has no such step"
        elif not (step := battle.ground.steps[at][(facing + WAYS[letter]) % 6]):
            return "a 'Mech may not leave the map"
        elif reason := step_refusal(step, WAYS[letter], move.mode == RUN):
            return reason
        elif battle.occupant(step.to) not in (None, unit):
            return f"hex {hex_name(step.to)} is occupied"
        else:
            at, cost = step.to, cost + step.cost + (WAYS[letter] % 3 > 0)
    left = mp_left(unit, move.mode)
    least_move = (move.mode, move.steps, unit.mode) == (WALK, FORWARD, STILL) and left
    if cost > left and not least_move:
        return f"that takes {cost} MP, and it has {left}"
    if move.target is None:
        return None
    if prone or FORWARD not in move.steps or BACKWARD in move.steps:
        return "a charge is made forward and on foot"
    return charge_refusal(battle, unit, at, facing, battle.enemy(unit, move.target))


def charge_refusal(battle: Battle, unit: Unit, at: Hex, facing: int, target: Unit | None) -> str | None:
    if not target or target.at != neighbour(at, facing):
        return "a charge must end beside an enemy, facing it"
    if battle.floor(at) != battle.floor(target.at) or target.prone:
        return "the target must be standing on the same level"
    return _ram_refusal(battle, unit, target, CHARGE)


def _ram_refusal(battle: Battle, unit: Unit, target: Unit, attack: str) -> str | None:
    if not battle.options.allows(attack):
        return f"{attack} is not in play"
    if unit.condition.legs_lost:
        return "it needs all its legs"
    return None if target.moved and not target.fate else "the target must have finished its move"


def _jump_refusal(battle: Battle, unit: Unit, move: Move) -> str | None:
    if move.steps or move.to is None or move.to not in battle.ground.terrain or not 0 <= move.facing < 6:
        return "a jump needs a hex on the map and a facing, and has no steps"
    if battle.occupant(move.to) not in (None, unit):
        return f"hex {hex_name(move.to)} is occupied"
    hexes = distance(unit.at, move.to)
    if move.target is not None:
        target, hexes = battle.enemy(unit, move.target), hexes + 1
        if (
            not target
            or target.at != neighbour(move.to, move.facing)
            or distance(unit.at, target.at) != hexes
        ):
            return "death from above comes down from the hex before an enemy"
        if reason := _ram_refusal(battle, unit, target, DEATH_FROM_ABOVE):
            return reason
    return None if 0 < hexes <= mp_left(unit, JUMP) else f"it can jump 1 to {mp_left(unit, JUMP)} hexes"


def movement_phase(battle: Battle, table: Table) -> Play[None]:
    table.record("phase", "Movement")
    for unit in battle.active:
        unit.moved = not (unit.able and (unit.walk_mp or unit.allowance(JUMP)))
    movers = [unit for unit in battle.active if not unit.moved]
    yield from alternate(movers, 1 - battle.winner, lambda side, units: _move_one(battle, table, side, units))
    for unit in battle.active:
        for role in list(unit.strain):
            unit.strain[role] = max(0, unit.strain[role] - (role not in unit.boosts))
    end_phase(battle, table)


def _move_one(battle: Battle, table: Table, side: int, units: list[Unit]) -> Play[Move]:
    move = yield from ask(ChooseMove(battle, side, units))
    unit = battle.units[move.unit]
    unit.mode = move.mode
    while _make(battle, table, unit, move) and unit.able and mp_left(unit, unit.mode):
        move = yield from ask(ChooseMove(battle, side, [unit]))
    condition = unit.condition
    if condition.gyro_hurt and unit.mode in (RUN, JUMP):
        unit.checks.append(Check(f"a {unit.mode} with a damaged gyro"))
    if condition.hips and unit.mode == RUN:
        unit.checks.append(Check("a run with a damaged hip"))
    if condition.legs_lost and unit.mode == JUMP:
        unit.checks.append(Check("a jump with a leg missing", LOST_LEG))
    steady(battle, table, unit)
    unit.moved = True
    return move


def _make(battle: Battle, table: Table, unit: Unit, move: Move) -> bool:
    """Whether the 'Mech may go on."""
    if move.steps in BOOSTERS:
        _boost(battle, table, unit, BOOSTERS[move.steps])
        return True
    if move.steps == STAND:
        unit.mp_spent += STANDING_MP
        unit.heat_made += 1
        if unit.condition.steady or check(battle, table, unit, Check("standing up")):
            unit.prone = False
            table.record("stand", f"{unit} stands up.", unit=unit.number)
        return True
    unit.ramming = battle.enemy(unit, move.target)
    if move.to is not None:
        _jump(battle, table, unit, move.to, move.facing)
        return False
    return _walk(battle, table, unit, move.steps)


def _walk(battle: Battle, table: Table, unit: Unit, steps: str) -> bool:
    path = [unit.at]
    for letter in steps:
        if letter not in WAYS:
            unit.facing = (unit.facing + TURNS.get(letter, 0)) % 6
            unit.prone |= letter == DROP
            unit.mp_spent += 1
            continue
        step = battle.ground.steps[unit.at][(unit.facing + WAYS[letter]) % 6]
        assert step
        unit.heat_made += FIRE_PASSED * (unit.hexes > 0 and unit.at in battle.fires)
        unit.at, unit.hexes = step.to, unit.hexes + 1
        unit.mp_spent += step.cost + (WAYS[letter] % 3 > 0)
        path.append(unit.at)
        if step.depth and not check(battle, table, unit, Check("water", water_modifier(step.depth))):
            _tell_move(battle, table, unit, path)
            return True
    _tell_move(battle, table, unit, path, steps)
    return False


def _jump(battle: Battle, table: Table, unit: Unit, to: Hex, facing: int) -> None:
    start, terrain = unit.at, battle.ground.terrain
    unit.hexes = distance(start, to) + bool(unit.ramming)
    unit.at, unit.facing = to, facing
    _tell_move(battle, table, unit, [start, to])
    if depth := max(terrain[start].water or 0, 0 if unit.ramming else terrain[to].water or 0):
        unit.checks.append(Check("water", water_modifier(depth)))


def _tell_move(battle: Battle, table: Table, unit: Unit, path: list[Hex], steps: str = "") -> None:
    if not table.listener:
        return
    hexes = "1 hex" if unit.hexes == 1 else f"{unit.hexes} hexes"
    verb = f"{unit.mode}s {hexes} to" if len(path) > 1 else "turns in" if steps.strip(DROP) else "stays in"
    text = f"{unit} {verb} {hex_name(unit.at)}, facing {FACINGS[unit.facing]}"
    text += ", prone" * unit.prone
    if unit.ramming:
        text += f", to {'jump on' if unit.mode == JUMP else 'charge'} {unit.ramming}"
    marks = battle.marks(table, "jump" if unit.mode == JUMP else "path", *path) if len(path) > 1 else ()
    heat = movement_heat(unit, unit.mode, unit.hexes)
    table.record("move", f"{text}.", *marks, unit=unit.number, at=unit.at, facing=unit.facing, heat=heat)


def _boost(battle: Battle, table: Table, unit: Unit, role: str) -> None:
    """A failed MASC hits a slot in each leg. A failed supercharger is lost, and may hit the engine."""
    number, roll = boost_number(unit, role), table.roll()
    name = unit.machine.parts[unit.condition.working[role][0]].name
    text = f"{unit} starts its {name}: it needs {number} and rolls {roll}."
    table.record("boost", text, unit=unit.number, failed=roll < number)
    unit.strain[role] += 1
    unit.boosts.add(role)
    if roll >= number:
        return
    machine = unit.machine
    if role == "masc":
        for leg in machine.legs:
            hit_a_slot(battle, table, unit, leg)
    else:
        unit.hit.update(machine.positions[unit.condition.working[role][0]])
        engine = [machine.positions[each][0] for each in unit.condition.working["engine"]]
        for location, slot in [at for at in engine if at[0] == CT][: critical_hits(table.roll())]:
            hit_slot(battle, table, unit, location, slot)
    steady(battle, table, unit)
