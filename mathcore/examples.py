"""Round numbers and telling rows, for a worked example on any data."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mathcore.arrays import Floats, Ints, Mask, standardise
from mathcore.least_squares import solve
from mathcore.line import Line
from mathcore.regression import Fit


def round_run(fit: Fit) -> float:
    """A power of ten to step x by: "49 more for every 100 more". It is at most the range of x."""
    return float(f"1e{_run_exponent(fit)}")


def wide_run(fit: Fit, right: float) -> float:
    """A one-digit step about half of the way from the mean of x to `right`, or to the last row."""
    return float(f"{(min(fit.x_range.high, right) - fit.x_mean) / 2:.1g}")


def round_x(fit: Fit, wanted: float | None = None) -> float:
    """A round x near the mean, or near another, and inside the data."""
    wanted = fit.x_mean if wanted is None else wanted
    run, digits = round_run(fit), -_run_exponent(fit)
    near = [round(wanted + step, digits) + 0.0 for step in (0, -run, run)]
    return next(filter(fit.x_range.holds, near), fit.x_mean)


def nearest_row(fit: Fit, x: float) -> int:
    """The row whose x is nearest to this one."""
    return int(np.abs(fit.x - x).argmin())


def edge_row(fit: Fit) -> int:
    """The row furthest from the mean of x, which has the most leverage. Of two, the higher."""
    low, high = int(fit.x.argmin()), int(fit.x.argmax())
    return low if fit.leverage(fit.x_range.low) > fit.leverage(fit.x_range.high) else high


def opposite_rows(fit: Fit) -> Ints:
    """Two rows from opposite corners of the cloud, so far apart in both x and y."""
    along = standardise(fit.x) + math.copysign(1, fit.slope) * standardise(fit.y)
    return np.array([along.argmin(), along.argmax()])


@dataclass(frozen=True, eq=False)
class Growing:
    """A table's rows, taken one after another. The first two are the ends of x."""

    data: Fit
    order: Ints

    @classmethod
    def of(cls, data: Fit, rng: np.random.Generator) -> Growing:
        ends = [data.x.argmin(), data.x.argmax()]
        return cls(data, np.r_[ends, rng.permutation(np.delete(np.arange(data.n), ends))])

    @cached_property
    def ranks(self) -> Ints:
        """When each row comes."""
        return np.argsort(self.order)

    def line(self, count: int) -> Line:
        """The least-squares line of the first so many rows."""
        rows = self.order[:count]
        return solve(self.data.x[rows][np.newaxis], self.data.y[rows][np.newaxis]).lines[0]


def overshooting_row(fit: Fit, among: Mask) -> int:
    """Of these rows, the one furthest beyond the line as seen from the mean of y."""
    return int(np.argmax(np.where(among, fit.residuals * np.sign(fit.slope * fit.x_gaps), -np.inf)))


class HandColumns(NamedTuple):
    """What is added up to fit a line by hand. The last three are made of gaps from the means."""

    x: Floats
    y: Floats
    x_squares: Floats
    y_squares: Floats
    products: Floats


def hand_columns(fit: Fit) -> HandColumns:
    across, up = fit.x_gaps, fit.y - fit.y_mean
    return HandColumns(fit.x, fit.y, across**2, up**2, across * up)


def between_rows(fit: Fit, low: float, high: float) -> float:
    """The middle of the widest stretch of x, from low to high, that has no row."""
    stops = np.unique(np.clip(np.r_[fit.x, low, high], low, high))
    widest = len(stops) - 2 - int(np.diff(stops)[::-1].argmax())
    return float(stops[widest : widest + 2].mean())


def line_from_summary(x_mean: float, y_mean: float, x_sd: float, y_sd: float, r: float) -> Line:
    """The least-squares line from five numbers: slope r sy / sx, through the point of means."""
    return Line(x_mean, y_mean, r * y_sd / x_sd)


def _run_exponent(fit: Fit) -> int:
    # No finer than the data's own steps: a tenth of a yes-or-no column means nothing.
    finest = float(np.diff(np.unique(fit.x)).min())
    return math.floor(math.log10(max(fit.x_sd, finest)) + 1e-9)
