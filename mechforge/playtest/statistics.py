"""Intervals for a win rate, and the break-even point of a family of win-rate curves."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

Z = 1.959964
"""Standard errors to either side of a 95% interval."""


def wilson(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws, which score a half, make it a little wider than it need be."""
    if not games:
        return (0.0, 1.0)
    rate, pull = score / games, Z * Z / games
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return (max(0.0, middle - half), min(1.0, middle + half))


class Sample(NamedTuple):
    """The score from some games against opposition of strength `x`."""

    x: float
    score: float
    games: float


class Estimate(NamedTuple):
    value: float
    error: float


USUAL_SLOPE, SLOPE_SPREAD = 8.0, 5.0
"""A weak prior on how fast the log-odds of a win fall with x, which matters only when the data cannot say."""
PSEUDO_GAMES = 0.5


def break_even(curves: Sequence[Sequence[Sample]]) -> tuple[Estimate, list[Estimate]]:
    """The x at which each curve's win rate is a half, and the mean of those, with standard errors.

    The curves are logistic with one slope, fitted by Newton's method; errors are by the delta method. Half a
    drawn game is added to each sample, so that one of all wins still has a finite fit.
    """
    data = [
        [Sample(x, won + PSEUDO_GAMES / 2, games + PSEUDO_GAMES) for x, won, games in each] for each in curves
    ]
    centers = [sum(sample.x for sample in each) / len(each) for each in data]
    levels, slope = [0.0] * len(data), 1.0
    for _ in range(200):
        weights, means, residuals = [], [], []
        pull, firmness = (USUAL_SLOPE - slope) / SLOPE_SPREAD**2, 1 / SLOPE_SPREAD**2
        for each, center, level in zip(data, centers, levels, strict=True):
            rates = [1 / (1 + exp(max(-30, min(30, slope * (s.x - center) - level)))) for s in each]
            spreads = [s.games * rate * (1 - rate) for s, rate in zip(each, rates, strict=True)]
            misses = [s.score - s.games * rate for s, rate in zip(each, rates, strict=True)]
            mean = sum(s.x * spread for s, spread in zip(each, spreads, strict=True)) / sum(spreads)
            pull -= sum((s.x - mean) * miss for s, miss in zip(each, misses, strict=True))
            firmness += sum((s.x - mean) ** 2 * spread for s, spread in zip(each, spreads, strict=True))
            weights.append(sum(spreads))
            means.append(mean)
            residuals.append(sum(misses))
        change = max(0.5, slope + max(-1.0, min(1.0, pull / firmness))) - slope
        steps = [
            max(-1.0, min(1.0, residual / weight + change * (mean - center)))
            for residual, weight, mean, center in zip(residuals, weights, means, centers, strict=True)
        ]
        slope += change
        levels = [level + each for level, each in zip(levels, steps, strict=True)]
        if abs(change) + max(map(abs, steps)) < 1e-9:
            break

    points = [center + level / slope for center, level in zip(centers, levels, strict=True)]
    leverage = [point - mean for point, mean in zip(points, means, strict=True)]
    each_curve = [
        Estimate(point, sqrt(1 / weight + lever**2 / firmness) / slope)
        for point, weight, lever in zip(points, weights, leverage, strict=True)
    ]
    error = sqrt(sum(1 / weight for weight in weights) + sum(leverage) ** 2 / firmness) / slope / len(data)
    return Estimate(sum(points) / len(data), error), each_curve


def games_expected(most: int, until: float | None) -> int:
    """About how many games a run will take: `most`, unless it stops once the margin is down to `until`."""
    if not until:
        return most
    # At even odds, the worst case, the 95% margin is 1.96 * sqrt(0.25 / games).
    return min(most, round((1.96 / until) ** 2 * 0.25))
