"""Exact quantile and absolute-distance lines, for one sample or thousands at once.

With the best intercept filled in, the loss is a convex broken line in the slope. Ranking the
residuals at any slope gives weights (τ above the line, τ - 1 below) that define a tangent to it,
however ties are broken. The search holds a falling and a rising tangent, and tries the slope where
they cross, until the loss there is no higher than they are. That slope is a minimum.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mathcore.arrays import EPSILON, Floats, Ints, dot
from mathcore.checks import DataError, check_count, check_share
from mathcore.line import Line, Lines
from mathcore.regression import Direction, Fit

DECILES = tuple(tenth / 10 for tenth in range(1, 10))
MOST_STEPS = 500


@dataclass(frozen=True, eq=False)
class QuantileSweep:
    """Exact lines at some quantiles, and a smooth way between them."""

    quantiles: Floats
    lines: Lines

    def at(self, quantile: float) -> Line:
        """The exact line at a fitted quantile, and a blend of the two neighbours elsewhere."""
        position = np.interp(quantile, self.quantiles, np.arange(len(self.lines)))
        return self.lines.along(float(position))

    def gap(self, x: float) -> float:
        """How far the last line lies above the first at x. Negative where they have crossed."""
        return self.lines[-1](x) - self.lines[0](x)

    def widening(self, low: float, high: float) -> Direction:
        """How that gap changes from one x to another. Under a fifth of it counts as flat."""
        first, last = self.gap(low), self.gap(high)
        return Direction.of((last - first) * (abs(last - first) > max(first, last) / 5))


def quantile_line(fit: Fit, quantile: float) -> Line:
    """The line with this share of the points under it, and the least weighted distance to them."""
    return quantile_lines(fit.x, fit.y, quantile)[0]


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Groups of rows that are next to one another in x, one group to a row."""

    rows: Ints
    x: Floats
    y: Floats

    def cuts(self, quantile: float) -> Floats:
        """For each group, halfway between the last of its lowest share of y and the next."""
        return np.asarray(np.quantile(self.y, quantile, axis=1, method="averaged_inverted_cdf"))


def neighbours(fit: Fit, most: int = 6) -> Neighbours:
    """Up to `most` groups, spread over the rows, and each a whole number of tens."""
    size = 10 * max(round(fit.n / (20 * most)), 1)
    count = min(fit.n // size, most)
    if not count:
        raise DataError(f"A 10th percentile needs at least 10 rows, and this table has {fit.n}.")
    starts = ((np.arange(count) + 0.5) * fit.n / count - size / 2).astype(int)
    # Ties in x are shuffled, since a table is often sorted by y within them.
    order = np.lexsort((np.random.default_rng(fit.n).random(fit.n), fit.x))
    rows = order[np.add.outer(starts, np.arange(size))]
    return Neighbours(rows, fit.x[rows], fit.y[rows])


def absolute_line(fit: Fit) -> Line:
    """The line with the least total distance to the points: the median line."""
    return quantile_line(fit, 0.5)


def quantile_sweep(fit: Fit, quantiles: Sequence[float] = DECILES) -> QuantileSweep:
    """Fit a line at each quantile."""
    check_count("quantiles", len(quantiles))
    ordered = sorted(quantiles)
    return QuantileSweep(np.array(ordered), Lines.of([quantile_line(fit, q) for q in ordered]))


def quantile_lines(x: Floats, y: Floats, quantile: float = 0.5) -> Lines:
    """One exact line for each row of x and y. No row's x may be constant."""
    check_share("quantile", quantile)
    x, y = np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y))
    # Medians, because one wild point would drag a mean away and cost the others their digits.
    x0, y0 = np.median(x, axis=1), np.median(y, axis=1)
    x, y = x - x0[:, np.newaxis], y - y0[:, np.newaxis]
    slopes = _best_slopes(x, y, quantile)
    rank = _rank(x.shape[1], quantile)
    heights = np.partition(y - slopes[:, np.newaxis] * x, rank, axis=1)[:, rank]
    return Lines(x0, y0 + heights, slopes)


def _rank(n: int, quantile: float) -> int:
    """How many residuals rank below the one that the line goes through."""
    return min(int(n * quantile), n - 1)


def _weights(residuals: Floats, quantile: float) -> Floats:
    """τ - 1 for the low residuals, τ for the high ones, and between them what makes the sum 0."""
    n = residuals.shape[1]
    rank = _rank(n, quantile)
    ranked = np.full(n, quantile)
    ranked[:rank] -= 1
    ranked[rank] -= n * quantile - rank
    weights = np.empty_like(residuals)
    np.put_along_axis(weights, np.argpartition(residuals, rank, axis=1), ranked, axis=1)
    return weights


def _best_slopes(x: Floats, y: Floats, quantile: float) -> Floats:
    slopes = np.empty(len(x))
    searching = np.arange(len(x))
    # Under a line that falls without limit the residuals rank as x does, and the other way round.
    # With ties in x these two are only bounds, so a higher tangent may run parallel to one.
    falling, rising = _weights(x, quantile), _weights(-x, quantile)
    for _ in range(MOST_STEPS):
        difference = falling - rising
        rise = dot(difference, y)
        rise[np.abs(rise) <= 8 * EPSILON * dot(np.abs(difference), np.abs(y))] = 0
        slopes[searching] = slope = rise / dot(difference, x)
        fitted = slope[:, np.newaxis] * x
        residuals, sizes = y - fitted, np.abs(y) + np.abs(fitted)
        tangent = _weights(residuals, quantile)
        descent = dot(tangent, x)
        is_falling = (descent > 0)[:, np.newaxis]
        change = tangent - np.where(is_falling, falling, rising)
        is_higher = dot(change, residuals) > 8 * EPSILON * dot(np.abs(change), sizes)
        is_level = np.abs(descent) <= 8 * EPSILON * dot(np.abs(tangent), np.abs(x))
        np.copyto(falling, tangent, where=is_falling)
        np.copyto(rising, tangent, where=~is_falling)
        going = is_higher & ~is_level
        if not going.any():
            return slopes
        if not going.all():
            searching, x, y = searching[going], x[going], y[going]
            falling, rising = falling[going], rising[going]
    raise DataError("No quantile line was found: the values span too many orders of magnitude.")
