"""The bot on the battle board: where to set up, and what to do with its two actions.

It gives each piece a worth, and values an action by the worth that it should destroy or save.
"""

from collections.abc import Iterator
from functools import lru_cache

from mechforge.games.planetary_assault.bot.ratings import strength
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

BASE_WORTH = 0.5
"""A fighting piece is worth this and its strength."""
CONVOY_WORTH = 0.15
SPACE_WORTH_IN_SPACE = 1
SPACE_WORTH_ON_PLANET = 0.3
"""In an invasion, what each transport space adds to a piece's worth. In space it is probably full."""
DAMAGE_SHARE = 0.45
"""How much of a unit's worth is lost when it is damaged."""
RESCUE_SHARE = 0.4
"""How much of a damaged unit's worth is saved by taking it off the board."""
REPAIR_COST = 0.1
"""The worth of the convoy that a repair uses up."""
CAUTION = 0.5
"""How much the enemy's likely reply counts against a move."""
MOVES_LOOKED_AT = 4
"""The enemy's reply is worked out only for this many of the best moves."""
ANY_GAIN = -99
"""A value that every move beats."""

# A unit leaves a battle when its side's strength is less than so many times the enemy's.
HOPELESS = 0.25
SAFE_FOR_DROPSHIPS_IN_SPACE = 4
SAFE_FOR_DEFENDING_DROPSHIPS = 1.5

_BEST_BOXES = (7, 6, 8, 5, 9, 2, 1, 3, 0, 4)
"""Side 0's boxes, from the best for a fighting unit to the worst. Side 1's are opposite."""

Option = tuple[float, Action]
"""An action with its value."""
MoveOption = tuple[float, Piece, int, int | None, Piece]
"""The value of a move, the piece, its new box and facing, and the unit that it then attacks or repairs."""


def deploy(decision: Deploy) -> Placings:
    """Set up with the strongest in front and in the middle, and artillery, transports and convoys behind."""
    side = decision.side
    best_boxes = [BOXES[-1] - box if side == 1 else box for box in _BEST_BOXES]
    pieces = sorted(
        decision.pieces.value,
        key=lambda piece: (_keeps_back(piece), piece.arm in arms.AIR, -strength(piece.counter)),
    )
    if crowded := _deploy_crowded(decision, pieces, best_boxes):
        return crowded

    filled = list(decision.filled)
    placings = []
    for piece in pieces:
        boxes = decision.boxes(piece, filled)
        is_building = piece.arm in arms.SETTLEMENTS
        if piece.dropped:
            box = min(boxes, key=lambda box: _boxes_apart(box, MAIN_BOX[side]))
        else:
            if _keeps_back(piece) and not is_building:
                boxes = [box for box in boxes if box in RESERVE[side]] or boxes
            box = min(boxes, key=best_boxes.index)
        if not is_building:
            filled[box] += 1
        placings.append((piece.number, box))
    return tuple(placings)


def _keeps_back(piece: Piece) -> bool:
    """Whether a piece belongs in the back row: it is artillery, unarmed, or a transport."""
    return piece.counter.ranged or not piece.counter.attack or bool(piece.counter.transport)


def _deploy_crowded(decision: Deploy, pieces: list[Piece], best_boxes: list[int]) -> Placings:
    """A deployment for a force that has more units than boxes, or nothing if this way does not suit it.

    Such a force fills its boxes more than once, so the last unit to be placed may have to stand in front.
    The boxes are therefore found first, and the best of them are then given to the first pieces.
    """
    filled = list(decision.filled)
    crowded = len(pieces) + sum(filled) > len(best_boxes)
    if not crowded or pieces[0].dropped or pieces[0].arm in arms.SETTLEMENTS:
        return ()
    boxes = []
    for piece in pieces:
        box = min(decision.boxes(piece, filled), key=best_boxes.index)
        boxes.append(box)
        filled[box] += 1
    turns_from_best = sorted(range(len(boxes)), key=lambda turn: best_boxes.index(boxes[turn]))
    piece_for_turn = dict(zip(turns_from_best, pieces, strict=True))
    placings = tuple((piece_for_turn[turn].number, box) for turn, box in enumerate(boxes))
    return () if decision.refusal(placings) else placings


def _boxes_apart(box: int, other: int) -> int:
    return abs(box // 5 - other // 5) + abs(box % 5 - other % 5)


@lru_cache(maxsize=1 << 12)
def _steps(passable: tuple[bool, ...], goals: int) -> tuple[int, ...]:
    """How many steps each box is from the nearest goal. `goals` has a bit set for each goal box."""
    steps = {box: 0 for box in BOXES if goals & (1 << box)}
    queue = list(steps)
    for box in queue:
        for other in ADJACENT[box]:
            if other not in steps and passable[other]:
                steps[other] = steps[box] + 1
                queue.append(other)
    return tuple(steps.get(box, len(BOXES)) for box in BOXES)


def _value_of_best_two(options: list[Option]) -> float:
    """The value of the first option and of the best that may follow it. They are sorted from the best."""
    best_value, best = options[0]
    for value, action in options:
        if action.kind != best.kind or action.piece != best.piece:
            return best_value + value
    return best_value


class BattlePlayer:
    """One side's player in one battle."""

    def __init__(self, board: Board, side: int) -> None:
        self.board = board
        self.side = side
        self.in_space = board.may_retreat and board.field.shaded == "space"
        """Whether this is an invasion's battle in space, where the transports have troops aboard."""
        self.strength = [strength(piece.counter, piece.supplied) for piece in board.pieces]
        self.worth = [self._worth(piece) for piece in board.pieces]
        self.follow_up: Action | None = None
        """The second action of the turn, if it was planned with the first."""

    def _worth(self, piece: Piece) -> float:
        """What it is worth to destroy a piece, or to keep it."""
        worth = BASE_WORTH + strength(piece.counter) if piece.fights else CONVOY_WORTH
        if self.board.may_retreat:
            each_space = SPACE_WORTH_IN_SPACE if self.in_space else SPACE_WORTH_ON_PLANET
            worth += piece.counter.transport * each_space
        return worth

    def act(self, decision: Act) -> Action | None:
        """The next action. At the start of a turn it weighs two actions in place against a move and one."""
        planned = self.follow_up
        self.follow_up = None
        if planned and decision.done:
            return planned
        if flight := self._flee(decision):
            return flight

        options = sorted(self._single_actions(decision), reverse=True)
        if not decision.done:
            to_beat = _value_of_best_two(options) if options else self._least_gain_to_move()
            if pair := self._best_move(to_beat):
                move, self.follow_up = pair
                return move
        if options:
            _, best = options[0]
            return best
        return self._advance(decision)

    def _least_gain_to_move(self) -> float:
        """What a move and attack must gain, when nothing can be attacked without moving."""
        return ANY_GAIN if self._must_close() else 0

    def _must_close(self) -> bool:
        """Whether it has to go to the enemy: it is the attacker, or the enemy can fire from a distance."""
        if self.side == self.board.attacker:
            return True
        return any(enemy.counter.ranged for enemy in self.board.standing[1 - self.side])

    def _gain(self, shot: Shot, target: Piece) -> float:
        """The worth that an attack is expected to destroy."""
        if target.damaged:
            return shot.kill_chance * (1 - DAMAGE_SHARE) * self.worth[target.number]
        return (DAMAGE_SHARE * shot.damage_chance + (1 - DAMAGE_SHARE) * shot.kill_chance) * self.worth[
            target.number
        ]

    def _single_actions(self, decision: Act) -> Iterator[Option]:
        """Every attack, repair, bombardment and rescue that takes just one action."""
        board = self.board
        for piece in board.standing[self.side]:
            if not piece.fights:
                for friend in board.inside[piece.box]:
                    if friend.damaged and friend.fights:
                        yield self._repair_gain(friend), Action(REPAIR, piece.number, friend.number)
                continue
            if piece.damaged and self._can_be_spared(piece) and decision.may(MOVE, piece):
                yield RESCUE_SHARE * self.worth[piece.number], Action(MOVE, piece.number, OFF)
            if decision.may(ATTACK, piece):
                for target in targets(board, piece):
                    gain = self._gain(shot_from(board, piece, piece.box, target), target)
                    yield gain, Action(ATTACK, piece.number, target.number)
        for number, ship in enumerate(board.overhead):
            if ship.side == self.side and ship.bombard_target is not None:
                target = board.pieces[ship.bombard_target]
                if target.box != OFF:
                    yield (
                        self._gain(bombardment(ship, target), target),
                        Action(BOMBARD, number, target.number),
                    )

    def _can_be_spared(self, piece: Piece) -> bool:
        """Whether a damaged unit can leave the board, with its side still the stronger.

        That pays only in an invasion, where the unit is whole again after the battle.
        """
        board = self.board
        if not board.may_retreat or OFF not in board.reach(piece):
            return False
        without_it = self._side_strength(self.side) - 0.5 * self.strength[piece.number]
        return without_it > self._side_strength(1 - self.side)

    def _side_strength(self, side: int) -> float:
        """The strength that a side has on the board. A damaged unit counts for half."""
        pieces = self.board.standing[side]
        return sum(self.strength[piece.number] * (0.5 if piece.damaged else 1) for piece in pieces)

    def _repair_gain(self, piece: Piece) -> float:
        return DAMAGE_SHARE * self.worth[piece.number] - REPAIR_COST

    def _best_move(self, to_beat: float) -> tuple[Action, Action] | None:
        """The best move with its attack or repair, allowing for the enemy's reply, if it gains enough."""
        best = None
        options = sorted(self._moves(), key=lambda option: -option[0])
        for gain, piece, box, facing, target in options[:MOVES_LOOKED_AT]:
            if piece.fights:
                added_danger = self._danger(piece, box, facing) - self._danger(piece, piece.box, piece.facing)
                gain -= CAUTION * added_danger
            if gain > to_beat:
                to_beat = gain
                move = Action(MOVE, piece.number, box, None if facing == piece.facing else facing)
                follow_up = Action(ATTACK if piece.fights else REPAIR, piece.number, target.number)
                best = (move, follow_up)
        return best

    def _moves(self) -> Iterator[MoveOption]:
        """Each fighting unit's best move that ends in an attack, and each convoy's moves to make a repair."""
        board = self.board
        friends = board.standing[self.side]
        enemies = board.standing[1 - self.side]
        beside_enemies = [(enemy, box) for enemy in enemies if enemy.fights for box in ADJACENT[enemy.box]]
        for piece in friends:
            if not piece.fights:
                reach = board.reach(piece)
                for friend in friends:
                    if friend.damaged and friend.box in reach and friend.box != piece.box:
                        yield self._repair_gain(friend), piece, friend.box, None, friend
                continue
            positions = beside_enemies
            if piece.counter.ranged:
                positions = [(enemy, box) for enemy in enemies for box in LINES[enemy.box]]
            if best := self._best_position(piece, positions):
                yield best

    def _best_position(self, piece: Piece, positions: list[tuple[Piece, int]]) -> MoveOption | None:
        """A unit's best move, among these pairs of a target and a box to attack it from."""
        reach = self.board.reach(piece)
        best = None
        for target, box in positions:
            if box not in reach:
                continue
            facing = piece.facing
            if facing is not None and reach[box]:  # With an MP to spare, it turns to face the target.
                facing, _ = LINES[box][target.box]
            is_a_move = box != piece.box or facing != piece.facing
            if is_a_move and in_reach(piece, box, facing, target.box):
                gain = self._gain(shot_from(self.board, piece, box, target), target)
                if best is None or gain > best[0]:
                    best = (gain, piece, box, facing, target)
        return best

    def _danger(self, piece: Piece, box: int, facing: int | None) -> float:
        """What the enemy's two best attacks, made without moving, would gain against a piece in a box."""
        board = self.board
        gains = [
            self._gain(shot_between(board, enemy, enemy.box, piece, box, facing), piece)
            for enemy in board.standing[1 - self.side]
            if in_reach(enemy, enemy.box, enemy.facing, box)
        ]
        return sum(sorted(gains)[-2:])

    def _advance(self, decision: Act) -> Action | None:
        """A move that closes with the enemy. A defender who is not under fire lets the attacker come."""
        if not (self._must_close() or decision.done):
            return None
        board = self.board
        enemy_boxes = {enemy.box for enemy in board.standing[1 - self.side] if enemy.fights}
        goals = sum(1 << box for box in enemy_boxes)
        enemies_beside = board.near[1 - self.side]
        best = None
        best_value = 0.0
        for piece in board.standing[self.side]:
            if not piece.fights or not piece.mp or not decision.may(MOVE, piece):
                continue
            passable = tuple(arms.can_stand(piece.arm, board.field.terrain(box)) for box in BOXES)
            steps = _steps(passable, goals)
            if steps[piece.box] == 1:
                # It is beside an enemy already, and need only turn if it has its back to it.
                if piece.facing is not None and not targets(board, piece):
                    enemy_box = next(box for box in ADJACENT[piece.box] if box in enemy_boxes)
                    facing, _ = LINES[piece.box][enemy_box]
                    return Action(MOVE, piece.number, piece.box, facing)
                continue
            if piece.counter.ranged and targets(board, piece):
                continue
            nearer = [box for box in board.reach(piece) if box != OFF and steps[box] < steps[piece.box]]
            if not nearer:
                continue
            box = min(nearer, key=lambda box: (steps[box], -board.cover(piece, box), enemies_beside[box]))
            # Strong, undamaged units that can get close go first.
            value = self.strength[piece.number] * (0.4 if piece.damaged else 1) / steps[box]
            if value > best_value:
                best = Action(MOVE, piece.number, box)
                best_value = value
        return best

    def _flee(self, decision: Act) -> Action | None:
        """A move off the board, if an invasion's battle is going badly. The most valuable unit goes first.

        A side that is defending a settlement stays.
        """
        board = self.board
        if not board.may_retreat or any(shelter.side == self.side for shelter in board.shelters):
            return None
        own = self._side_strength(self.side)
        enemy = self._side_strength(1 - self.side)
        leaving = []
        for piece in board.standing[self.side]:
            outmatched = own < self._odds_to_stay(piece) * enemy
            if outmatched and piece.fights and decision.may(MOVE, piece) and OFF in board.reach(piece):
                leaving.append(piece)
        if not leaving:
            return None
        most_valuable = max(leaving, key=lambda piece: self.worth[piece.number])
        return Action(MOVE, most_valuable.number, OFF)

    def _odds_to_stay(self, piece: Piece) -> float:
        """The odds below which a unit flees. DropShips leave any doubtful battle to their escorts."""
        if piece.arm == arms.DROPSHIP and piece.counter.transport:
            if self.in_space:
                return SAFE_FOR_DROPSHIPS_IN_SPACE
            if self.side != self.board.attacker:
                return SAFE_FOR_DEFENDING_DROPSHIPS
        return HOPELESS
