"""A battle on the battle board: each side takes two actions a Combat Turn, until only one is left.

See "Combat Sequence" in the rulebook.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.match import Decision, Play
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms, attacks
from mechforge.games.planetary_assault.rules.attacks import DAMAGED, DESTROYED, UNHARMED, Rolls
from mechforge.games.planetary_assault.rules.board import (
    FACINGS,
    OFF,
    OPPOSITE,
    Board,
    Piece,
    box_name,
    box_toward,
)
from mechforge.games.planetary_assault.rules.board_picture import box_center
from mechforge.games.planetary_assault.rules.deployment import set_up

ACTIONS_PER_TURN = 2
MOVE = "move"
ATTACK = "attack"
REPAIR = "repair"
BOMBARD = "bombard"

FLED = "fled"
"""The fate of a unit that left the board by its home edge."""
WITHDREW = "the attacker withdrew"


class Action(NamedTuple):
    """One action of a Combat Turn, by the unit whose number is `piece`.

    For a move, `to` is a box, or OFF to leave by the home edge, and `facing` is None unless the unit turns.
    For any other action, `to` is the number of the target. A bombarding `piece` is numbered among the
    ships overhead.
    """

    kind: str
    piece: int
    to: int
    facing: int | None = None


@dataclass(slots=True)
class Act(Decision[Action | None]):
    """The choice of one action, or of None to end the Combat Turn. `done` holds those already taken."""

    log_name = "Act"
    choice_type = Action | None
    side: int
    board: Board
    done: tuple[Action, ...] = ()

    def may(self, kind: str, piece: Piece) -> bool:
        """Whether a unit may take this kind of action. It cannot take the same kind twice in a turn."""
        if not self.done:
            return True
        first = self.done[0]
        return first.kind != kind or first.piece != piece.number

    def candidates(self) -> list[Action | None]:
        board = self.board
        actions: list[Action | None] = [None]
        for piece in board.standing[self.side]:
            if self.may(ATTACK, piece):
                for target in attacks.targets(board, piece):
                    actions.append(Action(ATTACK, piece.number, target.number))
            if piece.arm == arms.CONVOY:
                for friend in board.inside[piece.box]:
                    if friend.damaged:
                        actions.append(Action(REPAIR, piece.number, friend.number))
            if self.may(MOVE, piece):
                actions += _moves_and_turns(board, piece)
        for number, ship in enumerate(board.overhead):
            marked = ship.bombard_target
            if ship.side == self.side and marked is not None and board.pieces[marked].box != OFF:
                actions.append(Action(BOMBARD, number, marked))
        return actions

    def refusal(self, choice: Action | None) -> str | None:
        if choice is None:
            return None
        board = self.board
        if choice.kind in (REPAIR, BOMBARD):
            return None if choice in self.candidates() else f"that unit cannot {choice.kind} that target"
        piece = board.pieces[choice.piece] if 0 <= choice.piece < len(board.pieces) else None
        if piece is None or piece.side != self.side or piece.box == OFF:
            return "the side has no such unit on the board"
        if not self.may(choice.kind, piece):
            return f"{piece.tag} cannot {choice.kind} twice in a Combat Turn"
        if choice.kind == MOVE:
            return _move_refusal(board, piece, choice)
        if choice.kind != ATTACK:
            return "there is no such action"
        if not any(target.number == choice.to for target in attacks.targets(board, piece)):
            return f"{piece.tag} cannot attack that unit from where it stands"
        return None


def _moves_and_turns(board: Board, piece: Piece) -> list[Action]:
    """A unit's moves to other boxes, and its turns on the spot."""
    reach = board.reach(piece)
    moves = [Action(MOVE, piece.number, box) for box in reach if box != piece.box]
    if reach and piece.facing is not None:
        for quarter_turns in (1, 2, 3):
            moves.append(Action(MOVE, piece.number, piece.box, (piece.facing + quarter_turns) % 4))
    return moves


def _move_refusal(board: Board, piece: Piece, move: Action) -> str | None:
    """Why a move is illegal, or None. Turning needs 1 MP to be left at the end of the move ("Facing")."""
    mp_left = board.reach(piece).get(move.to)
    if mp_left is None:
        return f"{piece.tag} cannot reach that box"
    if move.facing is None:
        return "a move must change the unit's box or facing" if move.to == piece.box else None
    if piece.facing in (None, move.facing) or move.facing not in range(len(FACINGS)):
        return f"{piece.tag} cannot turn to that facing"
    return None if mp_left else f"{piece.tag} has no MP left to turn"


class Verdict(NamedTuple):
    """Who won a battle, and why. `winner` is None only if both sides were destroyed."""

    winner: int | None
    reason: str


def fight(board: Board, table: Table, heading: str = "turn") -> Play[Verdict]:
    """Set the board up and fight. `heading` is the kind of event that starts each round of Combat Turns."""
    yield from set_up(board, table)
    house = board.tables.house
    passed_rounds = 0  # Rounds in a row in which neither side did anything.
    quiet_rounds = 0  # Rounds in a row in which neither side did more than move.
    while not (verdict := decided(board)):
        stalled = passed_rounds >= house.passed_rounds or quiet_rounds >= house.quiet_rounds
        if stalled or board.round >= house.battle_rounds:
            return _withdraw(board, table)
        board.round += 1
        if table.listener:
            table.record(heading, f"Combat Turn {board.round}", round=board.round)
        actions = yield from _combat_turn(board, board.attacker, table)
        actions += yield from _combat_turn(board, 1 - board.attacker, table)
        passed_rounds = 0 if actions else passed_rounds + 1
        only_moves = all(action.kind == MOVE for action in actions)
        quiet_rounds = quiet_rounds + 1 if only_moves else 0
    return verdict


def decided(board: Board) -> Verdict | None:
    """The battle's result, or None while both sides have a fighting unit on the board ("Victory")."""
    first_fights = board.fighting(0)
    second_fights = board.fighting(1)
    if first_fights and second_fights:
        return None
    if not first_fights and not second_fights:
        return Verdict(None, "both sides were destroyed")
    winner = 0 if first_fights else 1
    if any(piece.fate == FLED and piece.side != winner for piece in board.pieces):
        return Verdict(winner, "the losers left the field")
    return Verdict(winner, "the losers were destroyed")


def _combat_turn(board: Board, side: int, table: Table) -> Play[tuple[Action, ...]]:
    """Play one side's Combat Turn, and return the actions that it took."""
    done: tuple[Action, ...] = ()
    while len(done) < ACTIONS_PER_TURN and not decided(board):
        action = yield Act(side, board, done)
        if action is None:
            break
        done += (action,)
        perform(board, action, table)
    return done


def _withdraw(board: Board, table: Table) -> Verdict:
    """End a stalled battle. By a house rule the attacker leaves, and its buildings are defeated."""
    for piece in list(board.standing[board.attacker]):
        board.remove(piece, DESTROYED if piece.arm in arms.STRONGHOLDS else FLED)
    table.record("withdraw", "The fighting has died down, so the attacker withdraws", side=board.attacker)
    return Verdict(1 - board.attacker, WITHDREW)


def perform(board: Board, action: Action, table: Table) -> None:
    """Carry out a legal action."""
    if action.kind == BOMBARD:
        _bombard(board, board.overhead[action.piece], board.pieces[action.to], table)
        return
    piece = board.pieces[action.piece]
    if action.kind == ATTACK:
        _attack(board, piece, board.pieces[action.to], table)
    elif action.kind == REPAIR:
        repaired = board.pieces[action.to]
        repaired.damaged = False
        board.remove(piece, "used up")
        table.record("repair", f"{piece.tag} is used up to repair {repaired.tag}", unit=repaired.tag)
    else:
        _move(board, piece, action, table)


def _move(board: Board, piece: Piece, move: Action, table: Table) -> None:
    """Move a piece, turn it, or take it off the board by its home edge."""
    if move.to == OFF:
        board.remove(piece, FLED)
        table.record("flee", f"{piece.tag} leaves by its home edge", unit=piece.tag)
        return
    start = piece.box
    board.put(piece, move.to)
    if move.facing is not None:
        piece.facing = move.facing
    if table.listener:
        phrases = []
        if move.to != start:
            phrases.append(f"moves to {box_name(move.to)}")
        if move.facing is not None:
            phrases.append(f"turns {FACINGS[move.facing]}")
        path = Mark("path", (box_center(start), box_center(move.to)))
        table.record("move", f"{piece.tag} {' and '.join(phrases)}", path, unit=piece.tag, box=move.to)


def _attack(board: Board, attacker: Piece, target: Piece, table: Table) -> None:
    line = (box_center(attacker.box), box_center(target.box)) if table.listener else ()
    rolls = attacks.roll_attack(table, attacks.shot_from(board, attacker, attacker.box, target))
    _apply_damage(board, attacker, target, rolls.effect)
    if table.listener:
        mark = Mark("miss" if rolls.damage is None else "hit", line)
        text = f"{attacker.tag} attacks {target.tag}: {rolls}"
        table.record("attack", text, mark, unit=attacker.tag, target=target.tag, effect=rolls.effect)


def _apply_damage(board: Board, attacker: Piece, target: Piece, effect: str) -> None:
    """Damage or destroy the target. For the statistics, damage is counted in steps: a whole unit has two."""
    if effect not in (DAMAGED, DESTROYED):
        return
    destroyed = effect == DESTROYED
    steps = 2 if destroyed and not target.damaged else 1
    target.taken += steps
    target.damaged = True
    if destroyed:
        board.remove(target, DESTROYED)
    # A bombardment that scatters onto a friend earns no credit.
    if attacker.side != target.side:
        attacker.damage += steps
        if destroyed:
            attacker.kills += 1


def _bombard(board: Board, ship: Piece, target: Piece, table: Table) -> None:
    """Fire from orbit. A miss scatters, and hits one unit in the box where it falls, of either side."""
    ship.bombard_target = None
    shot = attacks.bombardment(ship, target)
    to_hit = table.roll()
    text = f"{ship.tag} bombards {target.tag}: needs {shot.target_number}, rolls {to_hit}"

    box = target.box
    victim: Piece | None = target
    if not shot.hits(to_hit):
        box = _scatter(box, ship.side, table)
        if box == OFF:
            text += ": it scatters off the board"
            victim = None
        else:
            text += f": it scatters to {box_name(box)}"
            stack = board.inside[box]
            victim = stack[_roll_for_one_of(len(stack), table)] if stack else None

    effect = UNHARMED
    if victim:
        shot = attacks.bombardment(ship, victim)
        damage = table.roll()
        effect = shot.effect(damage)
        _apply_damage(board, ship, victim, effect)
        text += f": it hits {victim.tag}. {Rolls(shot, to_hit, damage, effect).damage_text}"
    blast = [Mark("blast", (box_center(box),), 3)] if box != OFF else []
    table.record("bombard", text, *blast, unit=ship.tag, box=box, effect=effect)


def _scatter(box: int, side: int, table: Table) -> int:
    """The box where a missed bombardment falls, by the Bombardment Scatter Table.

    On 1D6, 1 to 4 give the direction as the bombarding player sees it. Each 5 or 6 adds a box of distance.
    """
    distance = 1
    while (roll := table.roll(1)) > 4:
        distance += 1
    direction = roll - 1
    if side == 1:
        direction = OPPOSITE[direction]
    return box_toward(box, direction, distance)


def _roll_for_one_of(count: int, table: Table) -> int:
    """A fair pick from 0 to `count` - 1, made with as many dice as it takes."""
    while True:
        # The dice are read as the digits of a number in base six.
        number = 0
        outcomes = 1
        while outcomes < count:
            number = 6 * number + table.roll(1) - 1
            outcomes *= 6
        # The highest numbers would favour the first picks, so they are rolled again.
        if number < outcomes - outcomes % count:
            return number % count
