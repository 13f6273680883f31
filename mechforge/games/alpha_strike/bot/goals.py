"""Where the objectives want each unit to be."""

from math import dist
from typing import NamedTuple

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.battle import Battle, Token
from mechforge.games.alpha_strike.rules.objectives import (
    CONTESTED,
    CONTROL_ZONE,
    HOLDING,
    SCANNING,
    goal,
    points_for,
)
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.unit import Unit


class Errand(NamedTuple):
    """Each inch short of being `within` reach of a place costs `pull`, and arriving earns the `prize`.

    With `edge`, only the place's y counts. With `acts`, the unit must not arrive at a sprint.
    """

    place: Point
    within: float
    pull: float
    prize: float = 0
    edge: bool = False
    acts: bool = False


def errand_for(battle: Battle, unit: Unit) -> Errand | None:
    """None for a unit that is free to hunt."""
    side = battle.sides[unit.side]
    if battle.withdrawing(unit):
        return _to_the_edge(battle, unit, unit.side, 0.5, 0)
    errand = None
    if side.objective == "breakthrough":
        errand = _break_through(battle, unit)
    elif side.objective == "control the field":
        errand = _control(battle, unit)
    elif side.objective == "objective raid":
        errand = _raid(battle, unit)
    elif side.objective == "hold the fort":
        errand = _hold(battle, unit)
    elif side.objective == "find the target":
        errand = _find(battle, unit)
    return errand or _contest(battle, unit)


def _to_the_edge(battle: Battle, unit: Unit, side: int, pull: float, prize: float) -> Errand:
    y = abs(battle.terrain.edge(side) - RADIUS)
    return Errand((unit.spot.at[0], y), TOUCH / 2, pull, prize, edge=True)


def _break_through(battle: Battle, unit: Unit) -> Errand | None:
    """Run if the force can still make the goal, or is outscoring the enemy; else only a fight can win."""
    own, enemy = (
        side.points + sum(points_for(battle, each) for each in side.active)
        for side in (battle.sides[unit.side], battle.sides[1 - unit.side])
    )
    racing = battle.sides[1 - unit.side].objective == "breakthrough"
    if (
        own >= (goal(battle, unit.side) or 0)
        or (racing and own >= enemy)
        or not battle.sides[1 - unit.side].active
    ):
        return _to_the_edge(battle, unit, 1 - unit.side, 1.0, 20)
    return None


def _control(battle: Battle, unit: Unit) -> Errand:
    """The biggest units take stations across the enemy's end, far enough apart for each to score."""
    terrain, apart = battle.terrain, CONTESTED + BASE + 3
    stations = int((terrain.width - 4) // apart) + 1
    units = battle.sides[unit.side].active
    scorers = sorted(units, key=lambda each: -each.card.size)[:stations]
    y = abs(terrain.edge(1 - unit.side) - (CONTROL_ZONE - 1.5))
    if unit not in scorers:
        return Errand((unit.spot.at[0], y), 6, 0.1)
    place = sorted(scorers, key=lambda each: each.spot.at[0]).index(unit)
    return Errand(
        (terrain.width / 2 + (place - (len(scorers) - 1) / 2) * apart, y), 1.5, 0.8, 3 * unit.card.size
    )


def _share_out(units: list[Unit], tokens: list[Token], unit: Unit) -> Token | None:
    """Pair tokens with whoever gets there soonest, and return the unit's."""
    trips = [
        (dist(each.spot.at, token.at) / max(each.card.ground_move, 1), each.number, number)
        for each in units
        for number, token in enumerate(tokens)
        if not each.immobile
    ]
    busy, taken = set(), set()
    for _, who, which in sorted(trips):
        if who not in busy and which not in taken:
            if who == unit.number:
                return tokens[which]
            busy.add(who)
            taken.add(which)
    return None


def _fit(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.sides[side].active if not battle.withdrawing(unit)]


def _raid(battle: Battle, unit: Unit) -> Errand | None:
    tokens = battle.sides[unit.side].tokens
    carriers = [token.carrier for token in tokens]
    if unit in carriers:
        return _to_the_edge(battle, unit, unit.side, 0.7, 10)
    free = [each for each in _fit(battle, unit.side) if each not in carriers]
    token = _share_out(free, [token for token in tokens if not token.carrier], unit)
    return Errand(token.at, RADIUS + battle.tables.token_radius, 0.5, 8, acts=True) if token else None


def _hold(battle: Battle, unit: Unit) -> Errand | None:
    token = _share_out(_fit(battle, unit.side), battle.sides[unit.side].tokens, unit)
    return Errand(token.at, HOLDING, 0.7, 5) if token and not _spoiled(battle, token, unit.side) else None


def _spoiled(battle: Battle, token: Token, side: int) -> bool:
    """An enemy is so near that the token cannot score until it has been fought off."""
    return any(dist(enemy.spot.at, token.at) <= CONTESTED for enemy in battle.on_table(1 - side))


def _find(battle: Battle, unit: Unit) -> Errand | None:
    tokens = battle.sides[unit.side].tokens
    token = _share_out(_fit(battle, unit.side), tokens, unit) or min(
        tokens, key=lambda each: dist(each.at, unit.spot.at), default=None
    )
    return Errand(token.at, SCANNING, 0.6, 6, acts=True) if token else None


def _contest(battle: Battle, unit: Unit) -> Errand | None:
    """A unit with nothing of its own to do keeps the enemy from holding a fort."""
    enemy = battle.sides[1 - unit.side]
    if enemy.objective != "hold the fort":
        return None
    guards = battle.on_table(1 - unit.side)
    held = [t for t in enemy.tokens if any(dist(each.spot.at, t.at) <= CONTESTED for each in guards)]
    own = battle.sides[unit.side].tokens
    free = [each for each in _fit(battle, unit.side) if not own or each is unit]
    token = _share_out(free, held, unit)
    return Errand(token.at, CONTESTED - 1, 0.4, 3) if token else None
