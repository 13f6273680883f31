"""Intervals for a win rate and for a mean, and the break-even point of a family of win-rate curves."""

from collections.abc import Sequence
from math import exp, sqrt
from statistics import stdev
from typing import NamedTuple

Z = 1.959964
"""Standard errors to either side of a 95% interval."""
STUDENT_T = {
    1: 12.706,
    2: 4.303,
    3: 3.182,
    4: 2.776,
    5: 2.571,
    6: 2.447,
    7: 2.365,
    8: 2.306,
    9: 2.262,
    10: 2.228,
    11: 2.201,
    12: 2.179,
    15: 2.131,
    20: 2.086,
    30: 2.042,
    60: 2.000,
}
"""The same where the error is judged from a small sample: Student's t, by its degrees of freedom."""


def wilson(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws, which score a half, make it a little wider than it need be."""
    if not games:
        return (0.0, 1.0)
    rate = score / games
    pull = Z * Z / games
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return (max(0.0, middle - half), min(1.0, middle + half))


def margin_of_mean(values: Sequence[float], least_error: float = 0) -> float:
    """Half the width of the 95% interval for the mean of two or more values, by Student's t.

    A few values may agree by luck, so the standard error is never taken to be under `least_error`.
    """
    # Between the table's rows, the larger t is taken.
    freedom = max(row for row in STUDENT_T if row < len(values))
    error = stdev(values) / sqrt(len(values))
    return STUDENT_T[freedom] * max(error, least_error)


class Sample(NamedTuple):
    """The score from some games against opposition of strength `x`."""

    x: float
    score: float
    games: float


class Estimate(NamedTuple):
    """A value and its standard error."""

    value: float
    error: float


USUAL_SLOPE = 8.0
SLOPE_SPREAD = 5.0
"""A weak prior on how fast the log-odds of a win fall with x, which matters only when the data cannot say."""
PSEUDO_GAMES = 0.5
MOST_STEPS = 200


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def break_even(curves: Sequence[Sequence[Sample]]) -> tuple[Estimate, list[Estimate]]:
    """The x at which each curve's win rate is a half, and the mean of those, with standard errors.

    The curves are logistic with one slope, fitted by Newton's method; errors are by the delta method. Half a
    drawn game is added to each sample, so that one of all wins still has a finite fit.
    """
    data = [
        [Sample(x, won + PSEUDO_GAMES / 2, games + PSEUDO_GAMES) for x, won, games in each] for each in curves
    ]
    centers = [sum(sample.x for sample in each) / len(each) for each in data]
    levels = [0.0] * len(data)  # Each curve's log-odds of a win at its center.
    slope = 1.0
    for _ in range(MOST_STEPS):
        # `pull` is how the fit would gain from a steeper slope, and `firmness` how sure it is of the slope.
        pull = (USUAL_SLOPE - slope) / SLOPE_SPREAD**2
        firmness = 1 / SLOPE_SPREAD**2
        weights = []
        means = []
        residuals = []
        for curve, center, level in zip(data, centers, levels, strict=True):
            rates = [1 / (1 + exp(_within(slope * (sample.x - center) - level, 30))) for sample in curve]
            variances = [sample.games * rate * (1 - rate) for sample, rate in zip(curve, rates, strict=True)]
            misses = [sample.score - sample.games * rate for sample, rate in zip(curve, rates, strict=True)]
            xs = [sample.x for sample in curve]
            mean = sum(x * variance for x, variance in zip(xs, variances, strict=True)) / sum(variances)
            pull -= sum((x - mean) * miss for x, miss in zip(xs, misses, strict=True))
            firmness += sum((x - mean) ** 2 * variance for x, variance in zip(xs, variances, strict=True))
            weights.append(sum(variances))
            means.append(mean)
            residuals.append(sum(misses))
        # No step is over 1, and the slope stays positive, so that the method cannot run away.
        change = max(0.5, slope + _within(pull / firmness, 1.0)) - slope
        steps = [
            _within(residual / weight + change * (mean - center), 1.0)
            for residual, weight, mean, center in zip(residuals, weights, means, centers, strict=True)
        ]
        slope += change
        levels = [level + step for level, step in zip(levels, steps, strict=True)]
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
