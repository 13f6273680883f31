"""Setting up the battle board: buildings first, then units, then combat drops.

See "Setup", "Deployment Zones" and "Combat Drops" under "The Battle Board" in the rulebook.
"""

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
"""Pairs of a piece's number and its box, in the order that they are placed."""

_SAMPLE_DEPLOYMENTS = 7
_BUILDINGS, _SEEN_UNITS, _UNSEEN_UNITS, _DROPS = range(4)
"""The stages of setting up, in order."""


@dataclass(slots=True)
class Deploy(Decision[Placings]):
    """The choice of a box for each of the `pieces`.

    `filled` counts the units in each box so far. `enemies` are the boxes that the enemy holds, and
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
        """The boxes in which a piece may be placed next.

        The main box is filled first, and every box once before any twice. Boxes of a terrain that the
        piece cannot enter are passed over.
        """
        main = MAIN_BOX[self.side]
        reserve = RESERVE[self.side]
        if piece.charging:
            return [main]
        zone: Sequence[int]
        if piece.dropped:
            zone = BOXES
        elif piece.dropping:
            zone = reserve
        else:
            zone = reserve + FRONT_LINE[self.side]
        boxes = [
            box
            for box in zone
            if arms.can_stand(piece.arm, self.field.terrain(box)) and box not in self.enemies
        ]
        if piece.dropped or piece.dropping or piece.arm in arms.SETTLEMENTS:
            return boxes
        if main in boxes and not filled[main]:
            return [main]
        fewest = min(filled[box] for box in boxes)
        emptiest = [box for box in boxes if filled[box] == fewest]
        if not fewest:
            return emptiest
        # Once every box has a unit, the extra ones go to the back row first.
        return [box for box in emptiest if box in reserve] or emptiest

    def candidates(self) -> list[Placings]:
        return list(dict.fromkeys(self._sample(stride) for stride in range(_SAMPLE_DEPLOYMENTS)))

    def _sample(self, stride: int) -> Placings:
        """One legal deployment. Each `stride` steps through the pieces and boxes in a different way."""
        pieces = self.pieces.value
        filled = list(self.filled)
        first = stride % len(pieces)
        placings = []
        for count, piece in enumerate(pieces[first:] + pieces[:first]):
            boxes = self.boxes(piece, filled)
            index = 3 * stride
            if not piece.dropped:  # Dropped units all share one box.
                index += count * stride
            box = boxes[index % len(boxes)]
            filled[box] += 1
            placings.append((piece.number, box))
        return tuple(placings)

    def refusal(self, choice: Placings) -> str | None:
        pieces = {piece.number: piece for piece in self.pieces.value}
        filled = list(self.filled)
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
    """Have both sides place their pieces, and then turn them all face-up."""
    filled = [0] * len(BOXES)
    for batch in _batches(board):
        side = batch[0].side
        decision = Deploy(
            side=side,
            field=board.field,
            pieces=Secret(side, batch),
            filled=tuple(filled),
            enemies=frozenset(piece.box for piece in board.standing[1 - side]),
            shelters=tuple(piece.box for piece in board.shelters if piece.side == side),
        )
        placings = yield from ask(decision)
        for number, box in placings:
            piece = board.pieces[number]
            board.put(piece, box)
            if piece.arm not in arms.SETTLEMENTS:
                filled[box] += 1
        if table.listener:
            heading = "Dropped" if batch[0].dropped else "Set up"
            places = ", ".join(f"{board.pieces[number].tag} in {box_name(box)}" for number, box in placings)
            table.record("deploy", f"{heading}: {places}", placed=placings)
    for piece in board.pieces:
        piece.hidden = False


def _batches(board: Board) -> Iterator[list[Piece]]:
    """The groups of pieces that are placed together, in order. In each stage the attacker is first."""
    waiting = [piece for piece in board.pieces if piece.box == OFF and not piece.fate]
    sides_with_hidden_units = {piece.side for piece in waiting if piece.hidden}

    def stage_of(piece: Piece) -> int:
        if piece.arm in arms.SETTLEMENTS:
            return _BUILDINGS
        if piece.dropped or piece.dropping:
            return _DROPS
        if len(sides_with_hidden_units) == 2:
            return _UNSEEN_UNITS if piece.hidden else _SEEN_UNITS
        # If only one side has face-down units, all of that side sets up second.
        return _UNSEEN_UNITS if piece.side in sides_with_hidden_units else _SEEN_UNITS

    batches: dict[tuple[int, bool, bool], list[Piece]] = {}
    for piece in waiting:
        defends = piece.side != board.attacker
        # A DropShip is placed after the troops that it dropped.
        batches.setdefault((stage_of(piece), defends, piece.dropping), []).append(piece)
    return (batches[key] for key in sorted(batches))
