"""Fighting Planetary Assault's ground battles as games of BattleForce 2, and carrying the results back.

All of it is house rules. "House values" in docs/tables.md gives the reason.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from mechforge.engine.map_generator import generate
from mechforge.engine.match import Decision, Outcome, Play, UnitResult
from mechforge.engine.table import Entry, Event, Table
from mechforge.games.battleforce2.bot.tactical import TacticalBot as BattleForceBot
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.force import Force, Posting, Wear
from mechforge.games.battleforce2.rules.missions import MISSIONS, STAND_UP
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.setup import Setup as BattleForceSetup
from mechforge.games.battleforce2.rules.tables import Tables
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.rules.victory import LEFT_IN_PLAY
from mechforge.games.battleforce2.scenario.forces import LIMITS
from mechforge.games.planetary_assault.bot.tactical import TacticalBot as PlanetaryBot
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.attacks import DESTROYED
from mechforge.games.planetary_assault.rules.battle import FLED, Verdict
from mechforge.games.planetary_assault.rules.board import Board, Piece
from mechforge.games.planetary_assault.rules.engagement import Resolver
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.scenario.lances import Lances
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, HexMap

_THEMES = {
    "plains": "plains",
    "woods": "woodland",
    "mountains": "hills",
    "desert": "badlands",
    "water": "lakes",
}
COMPANIES_TO_A_BATTALION = 3
HITS_TO_DESTROY = 2


@dataclass(frozen=True)
class Detail:
    """All that is needed to fight a battle in BattleForce 2.

    `lances` is keyed by a counter's tag, or by its code if it is made in play. The rest go by force letter.
    """

    tables: Tables
    lances: dict[str, Lances]
    commands: dict[str, tuple[str, ...]]
    clan: dict[str, bool]

    def of(self, piece: Piece) -> Lances | None:
        return self.lances.get(piece.tag) or self.lances.get(piece.counter.code)

    def resolve(self, board: Board, table: Table) -> Play[Verdict] | None:
        """The battle as a game of BattleForce 2, or None to leave it to the battle board.

        It is left there if it is bombarded or too large, or if a side has no troops in it.
        """
        sides = [[piece for piece in board.pieces if piece.side == side and piece.fights] for side in (0, 1)]
        for pieces in sides:
            lances = [found for piece in pieces if (found := self.of(piece))]
            grounded = any(piece.arm in arms.TROOPS for piece in pieces)
            if (
                len(lances) < len(pieces)
                or not grounded
                or sum(len(each.units) for each in lances) > LIMITS.most
            ):
                return None
        return None if board.overhead else self._fight(board, sides, table)

    def _fight(self, board: Board, sides: list[list[Piece]], table: Table) -> Play[Verdict]:
        """Play a stand-up fight on a map of the battle's terrain, and carry its result back."""
        lineups = [list(self.postings(pieces)) for pieces in sides]
        first, second = (self._force(lineup) for lineup in lineups)
        kinds = [posting.unit.elements[0].element.kind for lineup in lineups for _, posting in lineup]
        flying = sum(kind in AEROSPACE for kind in kinds)
        city = any(piece.arm == arms.CITY for piece in board.pieces)
        options = Options(
            support_map=bool(flying), aerospace=bool(flying), artillery="artillery" in kinds, buildings=city
        )
        theme = "town" if city else _THEMES.get(board.field.shaded, "open")
        ground = _map(theme, table.roll(), len(kinds) - flying)
        table.record("detail", f"The battle is fought in BattleForce 2, on a {theme} map", theme=theme)
        for piece, posting in lineups[0] + lineups[1]:
            if posting.unit.commands:
                tags = (f"{piece.tag[0]}-{p.unit.id}" for each, p in lineups[piece.side] if each is piece)
                table.record(
                    "detail", f"{piece.tag} {piece.counter.name} fields {', '.join(tags)}", unit=piece.tag
                )

        inner = Table(table.dice, table.listener and _as_phases(table.listener))
        outer = table.scene
        game = BattleForceSetup((first, second), self.tables, (ground,), STAND_UP, options).play(inner)
        table.scene = inner.scene
        outcome = yield from game
        table.scene = outer
        board.round = outcome.turns
        return carry_back(board, lineups, outcome, table)

    def postings(self, pieces: list[Piece]) -> Iterator[tuple[Piece, Posting]]:
        """Each counter is a company under its first unit, and the first company's leads the others'."""
        numbers: dict[str, int] = {}
        companies: list[list[BattleForceUnit]] = []
        pieces = sorted(pieces, key=lambda piece: piece.arm not in arms.TROOPS)
        for count, piece in enumerate(pieces):
            lances = self.of(piece)
            assert lances
            shift = piece.skill - lances.skill
            if not piece.supplied:
                shift += 1
            companies.append([])
            for unit in lances.units:
                numbers[unit.code] = numbers.get(unit.code, 0) + 1
                members = (
                    replace(each, skill_modifier=each.skill_modifier + shift) for each in unit.elements
                )
                fresh = BattleForceUnit(
                    unit.name, unit.code, (*members,), unit.weight_class, numbers[unit.code]
                )
                companies[-1].append(replace(fresh, battalion=count // COMPANIES_TO_A_BATTALION))
        for piece, (leader, *led) in zip(pieces, companies, strict=True):
            others = [company[0] for company in companies[1:]] if piece is pieces[0] else []
            leader = replace(leader, commands=piece.tag, subordinates=tuple(each.id for each in led + others))
            for unit in leader, *led:
                yield piece, Posting(unit, wear=_wear(piece, unit, self.of(piece)))

    def _force(self, lineup: list[tuple[Piece, Posting]]) -> Force:
        letter = lineup[0][0].tag[0]
        postings = tuple(posting for _, posting in lineup)
        return Force(f"Side {letter}", letter, postings, self.commands[letter], self.clan[letter])


def _wear(piece: Piece, unit: BattleForceUnit, lances: Lances | None) -> tuple[Wear, ...]:
    """The damage that a unit's elements start with. Those of a damaged counter lack half of their armor.

    If the counter is damaged because of its elements' own saved damage, they have just that.
    """
    saved = tuple(map(Wear.of, unit.elements))
    has_own = lances is not None and any(member.marks for each in lances.units for member in each.elements)
    if not piece.damaged or (piece.counter.damaged and has_own):
        return saved
    halves = (member.element.armor // 2 for member in unit.elements)
    return tuple(wear._replace(armor=max(wear.armor, half)) for wear, half in zip(saved, halves, strict=True))


def _map(theme: str, seed: int, units: int) -> HexMap:
    across, down = MISSIONS[STAND_UP].layout(units)
    return generate(theme, seed, across * SHEET_WIDTH, down * SHEET_HEIGHT, "battleforce2")


def _as_phases(listener: Callable[[Entry], None]) -> Callable[[Entry], None]:
    """A listener for the inner game, whose turns and end are only phases of the outer one."""

    def hear(entry: Entry) -> None:
        if isinstance(entry, Event) and entry.kind in ("turn", "end"):
            entry = entry._replace(kind="phase", text=f"BattleForce 2: {entry.text}")
        listener(entry)

    return hear


def carry_back(
    board: Board, lineups: Sequence[Sequence[tuple[Piece, Posting]]], outcome: Outcome, table: Table
) -> Verdict:
    """Apply a BattleForce 2 game's outcome to the counters that fought it.

    A counter left with under half its element points is destroyed, and the others return whole.
    The losers' survivors flee, and after a draw the attacker's do. A kill goes to whoever dealt most damage.
    """
    winner = 1 - board.attacker if outcome.winner is None else outcome.winner
    records: dict[Piece, list[tuple[float, UnitResult]]] = {}
    for lineup, results in zip(lineups, outcome.units, strict=True):
        members = ((piece, each) for piece, posting in lineup for each in posting.unit.elements)
        for (piece, member), result in zip(members, results, strict=True):
            points = 0 if member.marks.destroyed else member.points  # An earlier game's wreck is no loss.
            records.setdefault(piece, []).append((points, result))
    dealt = {piece: sum(result.damage for _, result in record) for piece, record in records.items()}
    for piece, record in records.items():
        left = sum(points for points, result in record if result.fate in LEFT_IN_PLAY)
        start = sum(points for points, _ in record)
        beaten = piece.side != winner
        if 2 * left < start or (beaten and piece.arm in arms.STRONGHOLDS):
            piece.fate = DESTROYED
            piece.taken = HITS_TO_DESTROY
            enemies = (each for each in records if each.side != piece.side)
            victor = max(enemies, key=lambda each: dealt[each] / (1 + each.kills))
            victor.kills += 1
            victor.damage += HITS_TO_DESTROY
        elif beaten:
            piece.fate = FLED
        state = {DESTROYED: "is destroyed", FLED: "flees"}.get(piece.fate, "returns whole")
        table.record(
            "result", f"{piece.tag} has {left:g} of its {start:g} points, and {state}", fate=piece.fate
        )
    return Verdict(winner, "the losers were beaten in BattleForce 2")


@dataclass(frozen=True)
class JoinedSetup(Setup):
    """A Planetary Assault set-up. With `detail`, its ground battles are fought in BattleForce 2."""

    detail: Detail | None = None

    def play(self, table: Table, resolver: Resolver | None = None) -> Play[Outcome]:
        return super().play(table, self.detail.resolve if self.detail else resolver)


class JoinedBot:
    """The tactical bot of each game, with a new BattleForce 2 commander for each battle."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.planetary = PlanetaryBot(chance)
        self._battle: tuple[object, BattleForceBot] | None = None

    def decide(self, decision: Decision[Any]) -> Any:
        if not isinstance(decision, Viewed):
            return self.planetary.decide(decision)
        if not self._battle or self._battle[0] is not decision.view.public:
            self._battle = (decision.view.public, BattleForceBot(self.chance))
        return self._battle[1].decide(decision)
