"""All that is agreed before a game of Planetary Assault, whether one battle or a whole invasion."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.dice import pick
from mechforge.engine.match import Outcome, Play, UnitResult
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules.battle import FLED, fight
from mechforge.games.planetary_assault.rules.board import Board, Field, Piece
from mechforge.games.planetary_assault.rules.board_picture import board_picture
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.engagement import Resolver
from mechforge.games.planetary_assault.rules.generator import USUAL_WATER, generate
from mechforge.games.planetary_assault.rules.invasion import invade
from mechforge.games.planetary_assault.rules.planet import Planet, surface_of
from mechforge.games.planetary_assault.rules.space import system_of
from mechforge.games.planetary_assault.rules.tables import LANDS, Tables
from mechforge.games.planetary_assault.rules.terms import BATTLE, Force, Terms
from mechforge.games.planetary_assault.rules.view import World
from mechforge.units.aftermath import ALL_LOST
from mechforge.units.counter import Counter


@dataclass(frozen=True)
class Setup:
    """The forces, tables and ground of one game. Logs store it, so its field names must not change.

    A lone battle has a `field`, and an invasion has a `planet`. If that is None, each game draws its own,
    and `water` is the percentage of ocean. `stock` has the counters that the rules make in play: a convoy,
    a base and a JumpShip.
    """

    forces: tuple[Force, Force]
    tables: Tables
    terms: Terms = Terms()  # noqa: RUF009 (frozen)
    field: Field | None = None
    planet: Planet | None = None
    water: int = USUAL_WATER
    stock: tuple[Counter, ...] = ()

    def swapped(self) -> Self:
        """A lone battle with the sides changed over. An invasion's forces keep their roles."""
        return replace(self, forces=self.forces[::-1]) if self.terms.kind == BATTLE else self

    def laid_out(self, chance: Random) -> Self:
        """This set-up with a random terrain or planet, if it has none of its own."""
        if self.terms.kind == BATTLE:
            if self.field:
                return self
            return replace(self, field=Field.of(pick(chance, LANDS)))
        if self.planet:
            return self
        seed = pick(chance, range(10**9))
        return replace(self, planet=generate(seed, self.water))

    def play(self, table: Table, resolver: Resolver | None = None) -> Play[Outcome]:
        """Play the game. A `resolver` may fight its land battles in another way."""
        if self.terms.kind == BATTLE:
            return self._battle(table, resolver)
        return invade(self.campaign(), table, resolver)

    def campaign(self) -> Campaign:
        """An invasion before anything is placed."""
        if self.planet is None:
            raise ValueError("the set-up has no planet")
        world = World(self.terms, self.tables, surface_of(self.planet), system_of(self.tables.house))
        return Campaign(world, self.forces, self.stock)

    def _battle(self, table: Table, resolver: Resolver | None) -> Play[Outcome]:
        """Play a lone battle."""
        if self.field is None:
            raise ValueError("the set-up has no terrain")
        sides = [self._pieces(0), self._pieces(1)]
        board = Board(self.field, self.tables, sides[0] + sides[1])
        table.scene = lambda: board_picture(board)
        table.record("turn", f"Setting up in {self.field}: {self.forces[0].name} attacks", turn=0)
        detailed_battle = resolver(board, table) if resolver else None
        winner, reason = yield from detailed_battle or fight(board, table)
        verdict = "A draw" if winner is None else f"{self.forces[winner].name} wins"
        table.record("end", f"{verdict}: {reason}", winner=winner)

        results = []
        counts = []
        terrain = self.field.shaded
        for side, pieces in enumerate(sides):
            results.append(tuple(map(_result, pieces)))
            counts.append({f"games:{terrain}": 1, f"wins:{terrain}": int(side == winner)})
        return Outcome(winner, max(1, board.round), reason, tuple(results), tuple(counts))

    def _pieces(self, side: int) -> list[Piece]:
        """One side's units for a lone battle."""
        force = self.forces[side]
        return [
            Piece(
                side,
                tag=f"{force.letter}{number}",
                counter=self.tables.with_ratings(counter),
                supplied=force.supplied,
                damaged=counter.damaged,
                hidden=force.face_down,
            )
            for number, counter in enumerate(force.counters, 1)
        ]


def _result(piece: Piece) -> UnitResult:
    """One piece's lone battle. A survivor's damage does not last beyond it."""
    aftermath = None if piece.fate in ("", FLED) else ALL_LOST
    return UnitResult(piece.damage, piece.taken, piece.kills, piece.fate, aftermath=aftermath)
