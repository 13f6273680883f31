"""The Movement Phase: carrying out each move, with its rolls and falls. Rulebook: Movement."""

from mechforge.core.location import CT
from mechforge.engine.hexes import FACINGS, distance, hex_name
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.damage import critical_hits, hit_a_slot, hit_slot
from mechforge.games.battletech.rules.displacement import arrive
from mechforge.games.battletech.rules.flooding import bare_locations_under_water
from mechforge.games.battletech.rules.ground import Step
from mechforge.games.battletech.rules.hazards import damage_rolls, jump_roll, skid_roll, step_roll
from mechforge.games.battletech.rules.heat import FIRE_PASSED, movement_heat
from mechforge.games.battletech.rules.movement import (
    BOOSTERS,
    STANDING_MP,
    ChooseMove,
    Move,
    boost_number,
    mp_left,
)
from mechforge.games.battletech.rules.piloting import check, end_phase, fall, make_due_rolls, piloting_roll
from mechforge.games.battletech.rules.reach import DROP, EXTRA_MP, STAND, TURNS, WAYS
from mechforge.games.battletech.rules.skidding import skid
from mechforge.games.battletech.rules.to_hit import count_step
from mechforge.games.battletech.rules.unit import JUMP, PilotingCheck, Unit
from mechforge.games.battletech.rules.withdrawal import leave_if_home, order_withdrawals
from mechforge.units.hexmap import Hex


def movement_phase(battle: Battle, table: Table) -> Play[None]:
    """Play the Movement Phase. The side that lost the Initiative moves first."""
    table.record("phase", "Movement")
    order_withdrawals(battle, table)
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
    # Standing up on one leg counts as a run, but takes only the one roll.
    if unit.hexes or not unit.condition.hobbled:
        unit.checks += damage_rolls(unit, unit.mode)
    make_due_rolls(battle, table, unit)
    leave_if_home(battle, table, unit)
    unit.moved = True
    return move


def _make_move(battle: Battle, table: Table, unit: Unit, move: Move) -> bool:
    """Carry out a legal move, and return whether the 'Mech may go on moving."""
    if move.steps in BOOSTERS:
        _boost(battle, table, unit, BOOSTERS[move.steps])
        return True
    if move.steps == STAND:
        _stand_up(battle, table, unit, move.facing)
        return True
    unit.ramming = battle.enemy(unit, move.target)
    if move.to is not None:
        _jump(battle, table, unit, move.to, move.facing)
        return False
    return _walk(battle, table, unit, move.steps)


def _stand_up(battle: Battle, table: Table, unit: Unit, facing: int) -> None:
    """Try to stand up. A quad with all four legs needs no roll."""
    unit.mp_spent += STANDING_MP
    unit.heat_made += 1
    if not (unit.condition.has_four_legs or check(battle, table, unit, PilotingCheck("standing up"))):
        return
    unit.prone = False
    if battle.edition.movement.stands_at_any_facing:
        unit.facing = facing
    table.record("stand", f"{unit} stands up, facing {FACINGS[unit.facing]}.", unit=unit.number)


def _walk(battle: Battle, table: Table, unit: Unit, steps: str) -> bool:
    """Take the steps of a walk or a run, and return whether a fall or flooding cut them short."""
    path = [unit.at]
    heading = unit.facing  # The facing with which it came into this hex.
    for letter in steps:
        if letter in TURNS:
            unit.facing = (unit.facing + TURNS[letter]) % 6
            unit.mp_spent += 1
            continue
        if letter == DROP:
            unit.prone = True
            unit.mp_spent += 1
            continue
        due = skid_roll(battle, unit.mode, unit.at, unit.hexes) if unit.facing != heading else None
        if _stumbles(table, unit, due):
            _stop_short(battle, table, unit, path)
            skid(battle, table, unit, heading)
            return True
        step = battle.ground.steps[unit.at][(unit.facing + WAYS[letter]) % 6]
        assert step
        _take_step(battle, unit, step, letter)
        path.append(unit.at)
        heading = unit.facing
        if _stumbles(table, unit, step_roll(step, battle.edition.movement)):
            if _shares_hex(battle, unit, unit.at):
                _stop_short(battle, table, unit, path)
                fall(battle, table, unit)
            else:
                fall(battle, table, unit)
                _record_move(battle, table, unit, path)
            return True
        if step.enters_water and bare_locations_under_water(battle, unit):
            # The flooding may cost it MP or bring it down, so its move is taken up again afterward.
            unit.ramming = None
            _stop_short(battle, table, unit, path)
            make_due_rolls(battle, table, unit)
            return True
    _record_move(battle, table, unit, path, steps)
    return False


def _take_step(battle: Battle, unit: Unit, step: Step, letter: str) -> None:
    """Move a 'Mech into the next hex, and count the hex, its MP and the heat of any fire left behind."""
    if unit.hexes and unit.at in battle.fires:
        unit.heat_made += FIRE_PASSED
    count_step(battle, unit, letter)
    unit.hexes += 1
    unit.mp_spent += step.cost + EXTRA_MP[letter]
    arrive(battle, unit, step.to)


def _stumbles(table: Table, unit: Unit, due: PilotingCheck | None) -> bool:
    """Make a piloting roll if one is due, and return whether it fails."""
    return due is not None and not piloting_roll(table, unit, due.reason, due.modifier or 0)


def _shares_hex(battle: Battle, unit: Unit, at: Hex) -> bool:
    return any(other.at == at and other is not unit and not other.fate for other in battle.active)


def _stop_short(battle: Battle, table: Table, unit: Unit, path: list[Hex]) -> None:
    """End the move of a 'Mech that is about to fall.

    If it is passing through a friend's hex, it falls in the last free hex of its path (house rule).
    """
    while _shares_hex(battle, unit, path[-1]):
        path.pop()
    arrive(battle, unit, path[-1])
    _record_move(battle, table, unit, path)


def _jump(battle: Battle, table: Table, unit: Unit, to: Hex, facing: int) -> None:
    """Make a jump. Water or rubble may call for a piloting roll."""
    start = unit.at
    unit.hexes = distance(start, to)
    unit.facing = facing
    arrive(battle, unit, to)
    if unit.ramming:
        unit.hexes += 1  # It is still in the air, on its way to the target's hex.
    _record_move(battle, table, unit, [start, to])
    if due := jump_roll(battle, start, None if unit.ramming else to):
        unit.checks.append(due)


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
    if unit.hexes_not_counted:
        text += f", with {unit.hexes - unit.hexes_not_counted} counted since it changed direction"
    if unit.prone:
        text += ", prone"
    if unit.ramming:
        text += f", to {'jump on' if unit.mode == JUMP else 'charge'} {unit.ramming}"
    kind_of_mark = "jump" if unit.mode == JUMP else "path"
    marks = battle.marks(table, kind_of_mark, *path) if changed_hex else ()
    heat = movement_heat(unit, unit.mode, unit.hexes)
    table.record("move", f"{text}.", *marks, unit=unit.number, at=unit.at, facing=unit.facing, heat=heat)


def _boost(battle: Battle, table: Table, unit: Unit, role: str) -> None:
    """Roll to start a booster. One that fails gives no speed.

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
        unit.extra_speed += 1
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
