"""The bot on the battle board: where to set up, and what to do with two actions."""

from collections.abc import Iterator
from functools import lru_cache

from mechforge.games.planetary_assault.bot.worth import strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.attacks import (
    Shot,
    bombardment,
    in_reach,
    shot_between,
    shot_from,
    targets,
)
from mechforge.games.planetary_assault.rules.battle import ATTACK, BOMBARD, MOVE, REPAIR, Act, Action
from mechforge.games.planetary_assault.rules.board import (
    ADJACENT,
    BOXES,
    LINES,
    MAIN_BOX,
    OFF,
    RESERVE,
    Board,
    Piece,
)
from mechforge.games.planetary_assault.rules.deployment import Deploy, Placings

DAMAGE_SHARE = 0.45
"""How much of a unit's worth is lost when it is damaged."""
RESCUE = 0.4
CAUTION = 0.5
HOPELESS, SAFE, SAFE_ON_THE_GROUND = 0.25, 4, 1.5
LOOKED_AT = 4
_ORDER = (7, 6, 8, 5, 9, 2, 1, 3, 0, 4)
"""Side 0's boxes from the best for a fighting unit. Side 1's are opposite."""

Option = tuple[float, Action]


def deploy(decision: Deploy) -> Placings:
    """The strongest go in front and in the middle, with artillery, transports and convoys behind them."""
    side, filled, placings = decision.side, list(decision.filled), []
    order = [24 - box if side else box for box in _ORDER]

    def shy(piece: Piece) -> bool:
        return piece.counter.ranged or not piece.counter.attack or bool(piece.counter.transport)

    pieces = sorted(decision.pieces.value, key=lambda p: (shy(p), p.arm in arms.AIR, -strength(p.counter)))
    if paired := _by_rank(decision, pieces, order):
        return paired
    for piece in pieces:
        boxes = decision.boxes(piece, filled)
        if piece.dropped:
            box = min(boxes, key=lambda box: _apart(box, MAIN_BOX[side]))
        else:
            behind = shy(piece) and piece.arm not in arms.SETTLEMENTS
            box = min(boxes, key=lambda box: (behind and box not in RESERVE[side], order.index(box)))
        filled[box] += piece.arm not in arms.SETTLEMENTS
        placings.append((piece.number, box))
    return tuple(placings)


def _by_rank(decision: Deploy, pieces: list[Piece], order: list[int]) -> Placings:
    """A large force fills its boxes more than once, so the last to be placed may have to stand in front."""
    filled, boxes = list(decision.filled), []
    if len(pieces) + sum(filled) <= len(order) or pieces[0].dropped or pieces[0].arm in arms.SETTLEMENTS:
        return ()
    for piece in pieces:
        boxes.append(min(decision.boxes(piece, filled), key=order.index))
        filled[boxes[-1]] += 1
    ranked = sorted(range(len(boxes)), key=lambda turn: order.index(boxes[turn]))
    placings = tuple((piece.number, boxes[turn]) for turn, piece in sorted(zip(ranked, pieces, strict=True)))
    return () if decision.refusal(placings) else placings


def _apart(box: int, other: int) -> int:
    return abs(box // 5 - other // 5) + abs(box % 5 - other % 5)


@lru_cache(maxsize=1 << 12)
def _steps(passable: tuple[bool, ...], goals: int) -> tuple[int, ...]:
    """How many boxes each is from the nearest goal. `goals` has a bit for each."""
    far = {box: 0 for box in BOXES if goals >> box & 1}
    queue = list(far)
    for box in queue:
        for other in ADJACENT[box]:
            if other not in far and passable[other]:
                far[other] = far[box] + 1
                queue.append(other)
    return tuple(far.get(box, len(BOXES)) for box in BOXES)


class Fighting:
    """One side's judgement in one battle."""

    def __init__(self, board: Board, side: int) -> None:
        self.board, self.side = board, side
        self.strength = [strength(piece.counter, piece.supplied) for piece in board.pieces]
        self.worth = [0.5 + strength(piece.counter) if piece.fights else 0.15 for piece in board.pieces]
        self.laden = board.may_retreat and board.field.shaded == "space"
        for piece in board.pieces if board.may_retreat else ():
            self.worth[piece.number] += piece.counter.transport * (1 if self.laden else 0.3)
        self.follow_up: Action | None = None

    def act(self, decision: Act) -> Action | None:
        planned, self.follow_up = self.follow_up, None
        if planned and decision.done:
            return planned
        if flight := self._flee(decision):
            return flight
        now = sorted(self._at_once(decision), reverse=True)
        if decision.done:
            return now[0][1] if now else self._advance(decision)
        others = (value for value, action in now if action[:2] != now[0][1][:2])
        standing = now[0][0] + next(others, 0) if now else 0
        best = self._best_move(standing if now else self._patience())
        if best:
            move, self.follow_up = best
            return move
        return now[0][1] if now else self._advance(decision)

    def _patience(self) -> float:
        """What a move must be worth when nothing can be attacked. The attacker has to close, at any price."""
        return -99 if self.side == self.board.attacker or self._outranged() else 0

    def _outranged(self) -> bool:
        return any(piece.counter.ranged for piece in self.board.standing[1 - self.side])

    def _gain(self, shot: Shot, target: Piece) -> float:
        if target.damaged:
            return shot.kill_chance * (1 - DAMAGE_SHARE) * self.worth[target.number]
        return (DAMAGE_SHARE * shot.damage_chance + (1 - DAMAGE_SHARE) * shot.kill_chance) * self.worth[
            target.number
        ]

    def _at_once(self, decision: Act) -> Iterator[Option]:
        """Every attack, repair, bombardment and rescue that takes one action."""
        board = self.board
        for piece in board.standing[self.side]:
            if not piece.fights:
                for each in board.inside[piece.box]:
                    if each.damaged and each.fights:
                        yield self._mending(each), Action(REPAIR, piece.number, each.number)
                continue
            if piece.damaged and self._can_be_spared(piece) and decision.may(MOVE, piece):
                yield RESCUE * self.worth[piece.number], Action(MOVE, piece.number, OFF)
            if decision.may(ATTACK, piece):
                for target in targets(board, piece):
                    gain = self._gain(shot_from(board, piece, piece.box, target), target)
                    yield gain, Action(ATTACK, piece.number, target.number)
        for number, ship in enumerate(board.overhead):
            if (
                ship.side == self.side
                and ship.bombard_target is not None
                and board.pieces[ship.bombard_target].box != OFF
            ):
                target = board.pieces[ship.bombard_target]
                yield self._gain(bombardment(ship, target), target), Action(BOMBARD, number, target.number)

    def _can_be_spared(self, piece: Piece) -> bool:
        """In a campaign a damaged unit that leaves the board is whole again after the battle."""
        board = self.board
        if not board.may_retreat or OFF not in board.reach(piece):
            return False
        return self._might(self.side) - 0.5 * self.strength[piece.number] > self._might(1 - self.side)

    def _might(self, side: int) -> float:
        return sum(self.strength[p.number] * (0.5 if p.damaged else 1) for p in self.board.standing[side])

    def _mending(self, piece: Piece) -> float:
        return DAMAGE_SHARE * self.worth[piece.number] - 0.1

    def _best_move(self, to_beat: float) -> tuple[Action, Action] | None:
        """The best move and attack, or move and repair, allowing for the enemy's answer."""
        best = None
        options = sorted(self._moves(), key=lambda option: -option[0])
        for gain, piece, box, facing, target in options[:LOOKED_AT]:
            if piece.fights:
                gain -= CAUTION * (
                    self._danger(piece, box, facing) - self._danger(piece, piece.box, piece.facing)
                )
            if gain > to_beat:
                move = Action(MOVE, piece.number, box, None if facing == piece.facing else facing)
                to_beat, best = (
                    gain,
                    (move, Action(ATTACK if piece.fights else REPAIR, piece.number, target.number)),
                )
        return best

    def _moves(self) -> Iterator[tuple[float, Piece, int, int | None, Piece]]:
        """Each unit's best move that ends in an attack or repair, with the facing that it would take."""
        board, enemies = self.board, self.board.standing[1 - self.side]
        fronts = [(target, box) for target in enemies if target.fights for box in ADJACENT[target.box]]
        for piece in board.standing[self.side]:
            reach, best = board.reach(piece), None
            if not piece.fights:
                for each in board.standing[self.side]:
                    if each.damaged and each.box in reach and each.box != piece.box:
                        yield self._mending(each), piece, each.box, None, each
                continue
            lines = [(t, box) for t in enemies for box in LINES[t.box]] if piece.counter.ranged else fronts
            for target, box in lines:
                if box not in reach:
                    continue
                facing = piece.facing
                if facing is not None and reach[box]:
                    facing = LINES[box][target.box][0]
                if (box != piece.box or facing != piece.facing) and in_reach(piece, box, facing, target.box):
                    gain = self._gain(shot_from(board, piece, box, target), target)
                    if best is None or gain > best[0]:
                        best = (gain, piece, box, facing, target)
            if best:
                yield best

    def _danger(self, piece: Piece, box: int, facing: int | None) -> float:
        """The enemy's two best attacks on a piece there, without moving."""
        board = self.board
        gains = [
            self._gain(shot_between(board, enemy, enemy.box, piece, box, facing), piece)
            for enemy in board.standing[1 - self.side]
            if in_reach(enemy, enemy.box, enemy.facing, box)
        ]
        return sum(sorted(gains)[-2:])

    def _advance(self, decision: Act) -> Action | None:
        """Close with the enemy. A defender who is not under fire lets the attacker come."""
        board, enemies = self.board, self.board.standing[1 - self.side]
        if not (self._patience() or decision.done):
            return None
        goals = sum({1 << each.box for each in enemies if each.fights})
        best, most = None, 0.0
        for piece in board.standing[self.side]:
            if not piece.fights or not piece.mp or not decision.may(MOVE, piece):
                continue
            far = _steps(tuple(arms.can_stand(piece.arm, board.field.terrain(box)) for box in BOXES), goals)
            reach = board.reach(piece)
            if far[piece.box] == 1:
                toward = next(LINES[piece.box][box][0] for box in ADJACENT[piece.box] if not far[box])
                if piece.facing is not None and not targets(board, piece):
                    return Action(MOVE, piece.number, piece.box, toward)
                continue
            if piece.counter.ranged and targets(board, piece):
                continue
            boxes = [box for box in reach if box != OFF and far[box] < far[piece.box]]
            if boxes:
                box = min(
                    boxes,
                    key=lambda box: (far[box], -board.cover(piece, box), board.near[1 - self.side][box]),
                )
                value = self.strength[piece.number] * (0.4 if piece.damaged else 1) / far[box]
                if value > most:
                    best, most = Action(MOVE, piece.number, box), value
        return best

    def _flee(self, decision: Act) -> Action | None:
        """In a campaign a hopeless battle is left, by the most valuable units first. Garrisons stay.

        DropShips leave their escorts to any battle that is in doubt.
        """
        board = self.board
        if not board.may_retreat or any(each.side == self.side for each in board.shelters):
            return None
        own, enemy = self._might(self.side), self._might(1 - self.side)
        safe = SAFE if self.laden else HOPELESS if self.side == board.attacker else SAFE_ON_THE_GROUND
        leaving = [
            piece
            for piece in board.standing[self.side]
            if own < (safe if piece.arm == arms.DROPSHIP and piece.counter.transport else HOPELESS) * enemy
            and piece.fights
            and decision.may(MOVE, piece)
            and OFF in board.reach(piece)
        ]
        return Action(MOVE, max(leaving, key=lambda p: self.worth[p.number]).number, OFF) if leaving else None
