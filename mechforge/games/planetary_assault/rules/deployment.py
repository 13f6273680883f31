"""Setting up the battle board: buildings, then units by what the enemy knows of them, then combat drops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mechforge.engine.match import Decision, Play, Secret, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import (
    BOXES,
    FRONT_LINE,
    MAIN_BOX,
    OFF,
    RESERVE,
    Board,
    Field,
    Piece,
    box_name,
)

Placings = tuple[tuple[int, int], ...]


@dataclass(slots=True)
class Deploy(Decision[Placings]):
    """Give each of the `pieces` a box, as (number, box) pairs in the order that they are placed.

    `filled` counts the side's units in each box so far, and `enemies` are the boxes that the enemy holds.
    `shelters` are the boxes of the side's own buildings.
    """

    log_name = "Deploy"
    choice_type = Placings
    side: int
    field: Field
    pieces: Secret[list[Piece]]
    filled: tuple[int, ...]
    enemies: frozenset[int]
    shelters: tuple[int, ...]

    def boxes(self, piece: Piece, filled: Sequence[int]) -> list[int]:
        """Where a piece may go next. Boxes of a terrain that it cannot enter are passed over."""
        side, main = self.side, MAIN_BOX[self.side]
        if piece.charging:
            return [main]
        zone = BOXES if piece.dropped else RESERVE[side] + (() if piece.dropping else FRONT_LINE[side])
        boxes = [
            b for b in zone if arms.can_stand(piece.arm, self.field.terrain(b)) and b not in self.enemies
        ]
        if piece.dropped or piece.dropping or piece.arm in arms.SETTLEMENTS:
            return boxes
        if main in boxes and not filled[main]:
            return [main]
        fewest = min(filled[box] for box in boxes)
        boxes = [box for box in boxes if filled[box] == fewest]
        return [box for box in boxes if fewest and box in RESERVE[side]] or boxes

    def candidates(self) -> list[Placings]:
        return list(dict.fromkeys(self._spread(stride) for stride in range(7)))

    def _spread(self, stride: int) -> Placings:
        pieces, filled, placings = self.pieces.value, list(self.filled), []
        first = stride % len(pieces)
        for count, piece in enumerate(pieces[first:] + pieces[:first]):
            boxes = self.boxes(piece, filled)
            box = boxes[(3 * stride + (0 if piece.dropped else count * stride)) % len(boxes)]
            filled[box] += 1
            placings.append((piece.number, box))
        return tuple(placings)

    def refusal(self, choice: Placings) -> str | None:
        pieces, filled = {piece.number: piece for piece in self.pieces.value}, list(self.filled)
        if sorted(number for number, _ in choice) != sorted(pieces):
            return "each of the units must be placed once"
        for number, box in choice:
            if box not in self.boxes(pieces[number], filled):
                return f"{pieces[number].tag} cannot be set up in that box"
            filled[box] += 1
        if len({box for number, box in choice if pieces[number].dropped}) > 1:
            return "dropped units must all be placed in one box"
        return None


def set_up(board: Board, table: Table) -> Play[None]:
    filled = [0] * 25
    for batch in _batches(board):
        side = batch[0].side
        enemies = frozenset(piece.box for piece in board.standing[1 - side])
        shelters = tuple(piece.box for piece in board.shelters if piece.side == side)
        placings = yield from ask(
            Deploy(side, board.field, Secret(side, batch), (*filled,), enemies, shelters)
        )
        for number, box in placings:
            board.put(board.pieces[number], box)
            filled[box] += board.pieces[number].arm not in arms.SETTLEMENTS
        if table.listener:
            spots = ", ".join(f"{board.pieces[number].tag} in {box_name(box)}" for number, box in placings)
            table.record("deploy", f"{'Dropped' if batch[0].dropped else 'Set up'}: {spots}", placed=placings)
    for piece in board.pieces:
        piece.hidden = False


def _batches(board: Board) -> Iterator[list[Piece]]:
    """The groups that are placed together, in order."""
    sides = (board.attacker, 1 - board.attacker)
    waiting = [piece for piece in board.pieces if piece.box == OFF and not piece.fate]
    unseen = {piece.side for piece in waiting if piece.hidden}

    def turn(piece: Piece) -> tuple[int, int, int]:
        order = sides.index(piece.side)
        if piece.arm in arms.SETTLEMENTS:
            return 0, order, 0
        if piece.dropped or piece.dropping:
            return 3, order, piece.dropping
        return (1 + piece.hidden, order, 0) if len(unseen) == 2 else (1 + (piece.side in unseen), order, 0)

    batches: dict[tuple[int, int, int], list[Piece]] = {}
    for piece in waiting:
        batches.setdefault(turn(piece), []).append(piece)
    return (batches[key] for key in sorted(batches))
