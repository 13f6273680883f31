"""A battle on the board: two actions a Combat Turn, until one side is left."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.match import Decision, Play
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms, attacks
from mechforge.games.planetary_assault.rules.attacks import DAMAGED, DESTROYED, UNHARMED, Rolls
from mechforge.games.planetary_assault.rules.board import FACINGS, OFF, Board, Piece, box_name, box_toward
from mechforge.games.planetary_assault.rules.board_picture import box_center
from mechforge.games.planetary_assault.rules.deployment import set_up

ACTIONS = 2
MOVE, ATTACK, REPAIR, BOMBARD = "move", "attack", "repair", "bombard"
FLED = "fled"
WITHDREW = "the attacker withdrew"


class Action(NamedTuple):
    """`to` is a box for a move, OFF to leave by the home edge, and otherwise the number of a piece.

    A move's `facing` is None to keep the one that it has. A bombarding `piece` counts among those overhead.
    """

    kind: str
    piece: int
    to: int
    facing: int | None = None


@dataclass(slots=True)
class Act(Decision[Action | None]):
    """One action, or None to end the Combat Turn. `done` holds those already taken in it."""

    log_name = "Act"
    choice_type = Action | None
    side: int
    board: Board
    done: tuple[Action, ...] = ()

    def may(self, kind: str, piece: Piece) -> bool:
        return not self.done or self.done[0][:2] != (kind, piece.number)

    def candidates(self) -> list[Action | None]:
        board, side = self.board, self.side
        found: list[Action | None] = [None]
        for piece in board.standing[side]:
            if self.may(ATTACK, piece):
                found += [Action(ATTACK, piece.number, each.number) for each in attacks.targets(board, piece)]
            if piece.arm == arms.CONVOY:
                found += [
                    Action(REPAIR, piece.number, e.number) for e in board.inside[piece.box] if e.damaged
                ]
            if self.may(MOVE, piece):
                reach = board.reach(piece)
                found += [Action(MOVE, piece.number, box) for box in reach if box != piece.box]
                if reach and piece.facing is not None:
                    found += [
                        Action(MOVE, piece.number, piece.box, (piece.facing + n) % 4) for n in (1, 2, 3)
                    ]
        for number, ship in enumerate(board.overhead):
            if ship.side == side and ship.mark is not None and board.pieces[ship.mark].box != OFF:
                found.append(Action(BOMBARD, number, ship.mark))
        return found

    def refusal(self, choice: Action | None) -> str | None:
        if choice is None:
            return None
        board = self.board
        if choice.kind in (REPAIR, BOMBARD):
            return None if choice in self.candidates() else f"that unit cannot {choice.kind} that one"
        piece = board.pieces[choice.piece] if 0 <= choice.piece < len(board.pieces) else None
        if piece is None or piece.side != self.side or piece.box == OFF:
            return "the side has no such unit on the board"
        if not self.may(choice.kind, piece):
            return f"{piece.tag} cannot {choice.kind} twice in a Combat Turn"
        if choice.kind == MOVE:
            return _move_refusal(board, piece, choice)
        if choice.kind != ATTACK:
            return "there is no such action"
        aimed = any(each.number == choice.to for each in attacks.targets(board, piece))
        return None if aimed else f"{piece.tag} has no such target"


def _move_refusal(board: Board, piece: Piece, move: Action) -> str | None:
    left = board.reach(piece).get(move.to)
    if left is None:
        return f"{piece.tag} cannot reach that box"
    if move.facing is None:
        return "a move must change the unit's box or facing" if move.to == piece.box else None
    if piece.facing in (None, move.facing) or move.facing not in range(4):
        return f"{piece.tag} cannot turn to that facing"
    return None if left else f"{piece.tag} has no MP left to turn"


class Verdict(NamedTuple):
    """`winner` is None only if both sides were wiped out."""

    winner: int | None
    reason: str


def fight(board: Board, table: Table, heading: str = "turn") -> Play[Verdict]:
    """Set the board up and fight. `heading` is the kind of event that starts each round of Combat Turns."""
    yield from set_up(board, table)
    house, passes, quiet = board.tables.house, 0, 0
    while not (verdict := decided(board)):
        if passes >= house.passed_rounds or quiet >= house.quiet_rounds or board.round >= house.battle_rounds:
            return _withdraw(board, table)
        board.round += 1
        if table.listener:
            table.record(heading, f"Combat Turn {board.round}", round=board.round)
        first = yield from _combat_turn(board, board.attacker, table)
        both = first + (yield from _combat_turn(board, 1 - board.attacker, table))
        passes = 0 if both else passes + 1
        quiet = 0 if any(action.kind != MOVE for action in both) else quiet + 1
    return verdict


def decided(board: Board) -> Verdict | None:
    first, second = board.fighting(0), board.fighting(1)
    if first and second:
        return None
    if not (first or second):
        return Verdict(None, "both sides were destroyed")
    fled = any(piece.fate == FLED and piece.side == first for piece in board.pieces)
    return Verdict(int(second), "the losers left the field" if fled else "the losers were destroyed")


def _combat_turn(board: Board, side: int, table: Table) -> Play[tuple[Action, ...]]:
    done: tuple[Action, ...] = ()
    while len(done) < ACTIONS and not decided(board):
        action = yield Act(side, board, done)
        if action is None:
            break
        done += (action,)
        perform(board, action, table)
    return done


def _withdraw(board: Board, table: Table) -> Verdict:
    """House rule: an attacker who will not fight leaves. Its buildings are left to be defeated."""
    for piece in list(board.standing[board.attacker]):
        board.remove(piece, DESTROYED if piece.arm in arms.STRONGHOLDS else FLED)
    table.record("withdraw", "The fighting has died down, so the attacker withdraws", side=board.attacker)
    return Verdict(1 - board.attacker, WITHDREW)


def perform(board: Board, action: Action, table: Table) -> None:
    if action.kind == BOMBARD:
        _bombard(board, board.overhead[action.piece], board.pieces[action.to], table)
        return
    piece = board.pieces[action.piece]
    if action.kind == ATTACK:
        _attack(board, piece, board.pieces[action.to], table)
    elif action.kind == REPAIR:
        mended = board.pieces[action.to]
        mended.damaged = False
        board.remove(piece, "used up")
        table.record("repair", f"{piece.tag} is used up to repair {mended.tag}", unit=mended.tag)
    else:
        _move(board, piece, action, table)


def _move(board: Board, piece: Piece, move: Action, table: Table) -> None:
    start = piece.box
    if move.to == OFF:
        board.remove(piece, FLED)
        table.record("flee", f"{piece.tag} leaves by its home edge", unit=piece.tag)
        return
    board.put(piece, move.to)
    piece.facing = piece.facing if move.facing is None else move.facing
    if table.listener:
        deeds = [f"moves to {box_name(move.to)}"] * (move.to != start)
        deeds += [] if move.facing is None else [f"turns {FACINGS[move.facing]}"]
        path = Mark("path", (box_center(start), box_center(move.to)))
        table.record("move", f"{piece.tag} {' and '.join(deeds)}", path, unit=piece.tag, box=move.to)


def _attack(board: Board, attacker: Piece, target: Piece, table: Table) -> None:
    line = (box_center(attacker.box), box_center(target.box)) if table.listener else ()
    rolls = attacks.roll_attack(table, attacks.shot_from(board, attacker, attacker.box, target))
    _suffer(board, attacker, target, rolls.effect)
    if table.listener:
        mark = Mark("miss" if rolls.damage is None else "hit", line)
        text = f"{attacker.tag} attacks {target.tag}: {rolls}"
        table.record("attack", text, mark, unit=attacker.tag, target=target.tag, effect=rolls.effect)


def _suffer(board: Board, attacker: Piece, target: Piece, effect: str) -> None:
    """Damage is counted in steps, of which a whole unit has two."""
    if effect not in (DAMAGED, DESTROYED):
        return
    steps = 2 - target.damaged if effect == DESTROYED else 1
    target.taken += steps
    target.damaged = True
    if effect == DESTROYED:
        board.remove(target, DESTROYED)
    if attacker.side != target.side:
        attacker.damage += steps
        attacker.kills += effect == DESTROYED


def _bombard(board: Board, ship: Piece, target: Piece, table: Table) -> None:
    ship.mark = None
    shot, to_hit, box = attacks.bombardment(ship, target), table.roll(), target.box
    text = f"{ship.tag} bombards {target.tag}: needs {shot.target_number}, rolls {to_hit}"
    victim: Piece | None = target
    if not shot.hits(to_hit):
        box = _scatter(box, ship.side, table)
        struck = board.inside[box] if box != OFF else []
        victim = struck[_lot(len(struck), table)] if struck else None
        text += f": it scatters {'off the board' if box == OFF else f'to {box_name(box)}'}"
    effect = UNHARMED
    if victim:
        shot, damage = attacks.bombardment(ship, victim), table.roll()
        effect = shot.effect(damage)
        _suffer(board, ship, victim, effect)
        text += f": it hits {victim.tag}. {Rolls(shot, to_hit, damage, effect).damage_text}"
    blast = [Mark("blast", (box_center(box),), 3)] if box != OFF else []
    table.record("bombard", text, *blast, unit=ship.tag, box=box, effect=effect)


def _scatter(box: int, side: int, table: Table) -> int:
    """The Bombardment Scatter Table, as seen from the bombarding player's edge."""
    distance = 1
    while (roll := table.roll(1)) > 4:
        distance += 1
    return box_toward(box, (roll - 1 + 2 * side) % 4, distance)


def _lot(count: int, table: Table) -> int:
    """One of `count` things, fairly, by as many dice as it takes."""
    while True:
        drawn, span = 0, 1
        while span < count:
            drawn, span = 6 * drawn + table.roll(1) - 1, 6 * span
        if drawn < span - span % count:
            return drawn % count
