"""Moving a ground unit to the best hex in its reach."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import inf

from mechforge.games.battleforce2.bot.chart import ABOVE_ALL, Stance
from mechforge.games.battleforce2.bot.goals import Goal
from mechforge.games.battleforce2.bot.paths import Paths, Way
from mechforge.games.battleforce2.bot.position_score import SHELTERED, PositionScore
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.leaving import fate_on_leaving
from mechforge.games.battleforce2.rules.movement import Mobility, Move, may_climb
from mechforge.games.battleforce2.rules.sight import is_infantry

INERTIA = 0.001
"""A unit stays where it is unless another hex is better by this much."""
_FLYING_HIGH = Stance(cover=0, raised=ABOVE_ALL)


@dataclass(slots=True)
class _Group:
    """Some hexes in which a unit would stand alike. `high` is as in a `Move`."""

    hexes: list[int]
    stance: Stance
    high: bool = False
    exposure: float = 1.0


def choose_move(mobility: Mobility, view: View, goal: Goal, settled: Collection[int] = ()) -> Move:
    """A unit's best move: off the map if that is its goal, and otherwise to the hex that scores highest.

    `settled` has the numbers of the enemies that are not expected to move.
    """
    unit = mobility.unit
    paths = Paths(mobility, view)
    edge = goal.destination
    if goal.leave and isinstance(edge, str) and fate_on_leaving(view, unit, edge) != "destroyed":
        safe_exits = mobility.exits(edge, avoid=paths.fatal.union(paths.hazards))
        exits = safe_exits or mobility.exits(edge, avoid=paths.fatal)
        if exits:
            return exits[0]

    score = PositionScore(view, unit, goal, mobility.mp, settled)
    best = -inf
    chosen_way = Way(())
    for value, number, group in _best_first(mobility, score, paths):
        if value <= best:
            break
        # Few of the hexes are ever wanted, so the way to one, and its risks, are looked at only now.
        way = paths.to(number)
        if way is None:
            continue
        if value - way.risk > best:
            best = value - way.risk
            chosen_way = way
            chosen_group = group
        if not way.risk:
            break
    if unit.hidden and not chosen_way.path:
        return mobility.stay()  # Even turning would reveal it.
    end = chosen_way.path[-1] if chosen_way.path else unit.at
    facing = score.facing(end, chosen_group.stance)
    return Move(unit.number, chosen_way.path, facing, chosen_way.jump, chosen_group.high)


def _climbed(mobility: Mobility, score: PositionScore, number: int) -> _Group:
    """A building that the unit has climbed. Infantry shelters inside it, and 'Mechs stand in the open."""
    if is_infantry(mobility.unit):
        cover = mobility.ground.cover[score.grid.hexes[number]]
        return _Group([number], Stance(cover, raised=1), high=True, exposure=SHELTERED)
    return _Group([number], Stance(cover=0, raised=1), high=True)


def _groups(mobility: Mobility, score: PositionScore, paths: Paths) -> list[_Group]:
    """Every way to end the move. Those at ground level come first, so they win a tie."""
    unit = mobility.unit
    ground = mobility.ground
    hexes = paths.destinations()
    groups = []
    for stance, alike in score.chart.stances(ground, unit).items():
        if in_reach := hexes & alike:
            groups.append(_Group(list(in_reach), stance))
    if unit.vtol and score.enemies:
        groups.append(_Group(list(hexes), _FLYING_HIGH, high=True))
    for number in sorted(hexes & score.chart.buildings):
        # A unit climbs only as it enters a hex, but may stay up once it is there.
        in_time = number != paths.start or mobility.descent
        if in_time and may_climb(ground, unit, score.grid.hexes[number]):
            groups.append(_climbed(mobility, score, number))
    return groups


def _best_first(
    mobility: Mobility, score: PositionScore, paths: Paths
) -> Iterator[tuple[float, int, _Group]]:
    """Each way to end the move, with its value and its hex, from the best down."""
    values: list[float] = []
    hexes: list[int] = []
    groups: list[_Group] = []
    for group in _groups(mobility, score, paths):
        weighed = score.weigh(group.hexes, group.stance, group.exposure)
        for number in score.prizes.keys() & group.hexes:
            weighed[group.hexes.index(number)] += score.prizes[number]
        if paths.start in group.hexes:
            weighed[group.hexes.index(paths.start)] += INERTIA + score.gain_by_standing(group.stance)
        values += weighed
        hexes += group.hexes
        groups += [group] * len(weighed)
    while values:
        place = values.index(max(values))
        yield values.pop(place), hexes.pop(place), groups.pop(place)
