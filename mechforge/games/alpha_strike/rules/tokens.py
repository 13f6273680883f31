"""Placing objective tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import dist

from mechforge.core.text import counted
from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.battle import Battle, Token
from mechforge.games.alpha_strike.rules.terrain import STEEPEST, Terrain

APART = 18
"""The fewest inches between two of a side's tokens."""
MOST_CANDIDATES = 16
"""How many ways to place tokens are offered to a bot. The others are legal too."""
TOKENS = {"objective raid": (3, 21), "hold the fort": (2, 12), "find the target": (3, 21)}
"""How many tokens each objective has, and their least distance from their owner's home edge."""


def spread(sites: Sequence[Point], count: int, placed: Sequence[Point] = ()) -> tuple[Point, ...] | None:
    """The first `count` sites that lie far enough from each other and from those `placed`, or None."""
    if not count:
        return ()
    free = [site for site in sites if all(dist(site, other) >= APART for other in placed)]
    for number, site in enumerate(free):
        rest = spread(free[number + 1 :], count - 1, [site])
        if rest is not None:
            return (site, *rest)
    return None


def sites_for(objective: str, terrain: Terrain, side: int) -> list[Point]:
    """Places for a side's tokens, nearest its home edge first: buildings, or a grid of open ground."""
    _, least = TOKENS[objective]
    home = terrain.edge(side)
    if objective == "find the target":
        sites = [building.shape.center for building in terrain.buildings]
        sites = list(filter(terrain.holds, sites))
    else:
        # The grid has a row every 4" and a column every 3", and keeps clear of the table's edges.
        rows = [abs(home - inches) for inches in range(least, int(terrain.depth) - 1, 4)]
        grid = [(float(x), y) for y in rows for x in range(3, int(terrain.width) - 1, 3)]
        spots = map(terrain.spot, grid)
        sites = [spot.at for spot in spots if not spot.fault and spot.roof is None and spot.level <= STEEPEST]
    far_enough = [site for site in sites if abs(site[1] - home) >= least]
    return sorted(far_enough, key=lambda site: abs(site[1] - home))


def _lying(battle: Battle, side: int) -> list[Point]:
    """Where a side's tokens lie. One that is being carried is off the table, and keeps no other away."""
    return [token.at for token in battle.sides[side].tokens if not token.carrier]


@dataclass
class PlaceTokens(Decision[tuple[Point, ...]]):
    """Place `count` tokens. For Find the Target, each is the center of a building."""

    log_name = "PlaceTokens"
    choice_type = tuple[Point, ...]
    side: int
    battle: Battle
    count: int
    sites: list[Point]

    def candidates(self) -> list[tuple[Point, ...]]:
        placed = _lying(self.battle, self.side)
        choices = []
        for first in range(min(MOST_CANDIDATES, len(self.sites))):
            choice = spread(self.sites[first:], self.count, placed)
            if choice and choice not in choices:
                choices.append(choice)
        return choices

    def refusal(self, choice: tuple[Point, ...]) -> str | None:
        side = self.battle.sides[self.side]
        terrain = self.battle.terrain
        _, least = TOKENS[side.objective]
        if len(choice) != self.count or not all(map(terrain.holds, choice)):
            return f"place {counted(self.count, 'token')} on the table"
        if side.objective == "find the target" and any(at not in self.sites for at in choice):
            return f'each token goes on a building at least {least}" from the home edge'
        if any(abs(y - terrain.edge(self.side)) < least for _, y in choice):
            return f'each token must be at least {least}" from the home edge'
        pairs = [*combinations(choice, 2), *product(choice, _lying(self.battle, self.side))]
        return f'tokens must be at least {APART}" apart' if any(dist(*two) < APART for two in pairs) else None


def place_tokens(battle: Battle, table: Table, number: int) -> Play[None]:
    """Put out as many of a side's tokens as are off the table and have a legal place."""
    side = battle.sides[number]
    if side.objective not in TOKENS:
        return
    full_set, _ = TOKENS[side.objective]
    missing = full_set - len(side.tokens)
    if not missing:
        return
    sites = sites_for(side.objective, battle.terrain, number)
    placed = _lying(battle, number)
    count = missing
    while count and not spread(sites, count, placed):
        count -= 1
    if count < missing:
        table.record(
            "no place", f"{side} has no legal place for {missing - count} of its tokens.", side=number
        )
    if count:
        buildings = {each.shape.center: each.number for each in battle.terrain.buildings}
        chosen = yield from ask(PlaceTokens(number, battle, count, sites))
        for at in chosen:
            side.tokens.append(Token(at, buildings[at] if side.objective == "find the target" else None))
            table.record("token", f"{side} places a token at ({at[0]:.1f}, {at[1]:.1f}).", side=number)
