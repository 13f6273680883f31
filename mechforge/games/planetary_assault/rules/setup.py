"""All that is agreed before a game of Planetary Assault, whether one battle or a whole invasion."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.dice import pick
from mechforge.engine.match import Outcome, Play, UnitResult
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules.battle import fight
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
from mechforge.units.counter import Counter


@dataclass(frozen=True)
class Setup:
    """A lone battle has a `field`, and an invasion a `planet`. Where it has none, each game draws its own.

    `stock` has the counters that the rules make in play: a convoy, a base and a JumpShip.
    """

    forces: tuple[Force, Force]
    tables: Tables
    terms: Terms = Terms()  # noqa: RUF009 (frozen)
    field: Field | None = None
    planet: Planet | None = None
    water: int = USUAL_WATER
    stock: tuple[Counter, ...] = ()

    def swapped(self) -> Self:
        """An invasion's forces are bought for their roles, and keep them."""
        return replace(self, forces=self.forces[::-1]) if self.terms.kind == BATTLE else self

    def laid_out(self, chance: Random) -> Self:
        if self.terms.kind == BATTLE:
            return self if self.field else replace(self, field=Field.of(pick(chance, LANDS)))
        return self if self.planet else replace(self, planet=generate(pick(chance, range(10**9)), self.water))

    def play(self, table: Table, resolver: Resolver | None = None) -> Play[Outcome]:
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
        if self.field is None:
            raise ValueError("the set-up has no terrain")
        sides = [
            [
                Piece(side, f"{force.letter}{number}", counter, force.supplied, hidden=force.face_down)
                for number, counter in enumerate(map(self.tables.fielded, force.counters), 1)
            ]
            for side, force in enumerate(self.forces)
        ]
        board = Board(self.field, self.tables, sides[0] + sides[1])
        table.scene = lambda: board_picture(board)
        table.record("turn", f"Setting up in {self.field}: {self.forces[0].name} attacks", turn=0)
        winner, reason = yield from (resolver and resolver(board, table)) or fight(board, table)
        verdict = "A draw" if winner is None else f"{self.forces[winner].name} wins"
        table.record("end", f"{verdict}: {reason}", winner=winner)
        results = tuple(tuple(UnitResult(p.damage, p.taken, p.kills, p.fate) for p in own) for own in sides)
        terrain = self.field.shaded
        counts = tuple({f"games:{terrain}": 1, f"wins:{terrain}": int(side == winner)} for side in (0, 1))
        return Outcome(winner, max(1, board.round), reason, results, counts)
