"""One least-squares fit and its whole table."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import EPSILON, Floats, Mask, Values, centre, dot, is_constant
from mathcore.checks import checked_pair
from mathcore.estimate import Estimate, Interval
from mathcore.least_squares import solve
from mathcore.line import Line

# Spreadsheets save 15 digits, which leaves about this much relative scatter on an exact line.
SAVED_PRECISION = 4e-15


class Direction(StrEnum):
    """Which way a line goes. The value is the verb."""

    RISES = "rises"
    FALLS = "falls"
    FLAT = "is flat"

    @classmethod
    def of(cls, slope: float) -> Direction:
        return cls.RISES if slope > 0 else cls.FALLS if slope < 0 else cls.FLAT


@dataclass(frozen=True, eq=False)
class Fit:
    """The least-squares line of y on x. Make one with `fit`."""

    x: Floats = field(repr=False)
    y: Floats = field(repr=False)
    residuals: Floats = field(repr=False)
    line: Line
    """Anchored at the point of means, so `line.with_slope` turns it about that point."""
    x_mean: float
    y_mean: float
    sxx: float
    """The sum of squared gaps between x and its mean."""
    tss: float
    ssr: float

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def df(self) -> int:
        """The residuals' degrees of freedom."""
        return self.n - 2

    @property
    def slope(self) -> float:
        return self.line.slope

    @cached_property
    def intercept(self) -> float:
        """The height at x = 0. Rounding is not taken for an intercept."""
        rounding = SAVED_PRECISION * (abs(self.y_mean) + self.y_sd)
        if self.is_perfect:
            # Rounding tilts the line too, and that tilt grows on the way back to x = 0.
            scatter = float(np.ptp(self.residuals_of(self.line)))
            rounding += 4 * scatter * math.sqrt(self.n * self.leverage(0.0))
        return self.line.intercept if abs(self.line.intercept) > rounding else 0.0

    @property
    def mean_line(self) -> Line:
        """The flat line at the mean of y."""
        return Line(self.x_mean, self.y_mean, 0.0)

    @cached_property
    def x_range(self) -> Interval:
        return Interval(float(self.x.min()), float(self.x.max()))

    @cached_property
    def x_gaps(self) -> Floats:
        """Each x less the mean of x."""
        return centre(self.x)[0]

    @property
    def x_variance(self) -> float:
        return self.sxx / (self.n - 1)

    @property
    def x_sd(self) -> float:
        return math.sqrt(self.x_variance)

    @property
    def y_sd(self) -> float:
        return math.sqrt(self.tss / (self.n - 1))

    @property
    def sd_ratio(self) -> float:
        """sy / sx: the slope that r = 1 would give."""
        return self.y_sd / self.x_sd

    @property
    def sxy(self) -> float:
        """The sum of the products of each row's gaps to the two means."""
        return self.slope * self.sxx

    @property
    def covariance(self) -> float:
        return self.sxy / (self.n - 1)

    @property
    def explained(self) -> float:
        """The sum of squares that the line accounts for. On 1 df, it is its own mean square."""
        return self.tss if self.is_perfect else self.slope**2 * self.sxx

    @property
    def r_squared(self) -> float:
        """The explained share of TSS, and 0 when y is constant."""
        return 0.0 if self.y_is_constant else min(1.0, self.explained / self.tss)

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - (1 - self.r_squared) * (self.n - 1) / self.df

    @property
    def r(self) -> float:
        return math.copysign(math.sqrt(self.r_squared), self.slope)

    @property
    def residual_variance(self) -> float:
        """SSR over n - 2: the ANOVA table's residual mean square."""
        return self.ssr / self.df

    @property
    def residual_se(self) -> float:
        return math.sqrt(self.residual_variance)

    @property
    def slope_se(self) -> float:
        return math.sqrt(self.residual_variance / self.sxx)

    @property
    def intercept_se(self) -> float:
        return self.residual_se * math.sqrt(self.leverage(0.0))

    @property
    def slope_estimate(self) -> Estimate:
        """The slope's row of the table: value, se, t, p_value and interval(level)."""
        return Estimate(self.slope, self.slope_se, self.df)

    @property
    def intercept_estimate(self) -> Estimate:
        """The intercept's row of the table."""
        return Estimate(self.intercept, self.intercept_se, self.df)

    @property
    def t(self) -> float:
        """The slope in SEs. Infinite for a perfect fit that is not flat."""
        return self.slope_estimate.t

    @property
    def p_value(self) -> float:
        """The slope's classical two-sided p-value, which is also F's."""
        return self.slope_estimate.p_value

    @property
    def f(self) -> float:
        return self.t**2

    @property
    def direction(self) -> Direction:
        """The sign of the fitted slope. `diagnose` says whether that is clear."""
        return Direction.of(self.slope)

    @property
    def is_perfect(self) -> bool:
        """Whether every point lies on the line, up to rounding. True for constant y too."""
        return self.ssr == 0

    @property
    def y_is_constant(self) -> bool:
        return self.tss == 0

    @property
    def zero_is_outside(self) -> bool:
        """Whether the intercept is read off the line beyond the data."""
        return not self.x_range.holds(0)

    @property
    def summary(self) -> dict[str, float]:
        """The five numbers that settle the line, by the names that `restandardised` takes."""
        return {name: getattr(self, name) for name in ("x_mean", "y_mean", "x_sd", "y_sd", "r")}

    def within_sds(self, reach: float) -> tuple[Interval, Interval]:
        """The ranges of x and of y that lie within so many SDs of their means."""
        x, y = reach * self.x_sd, reach * self.y_sd
        return Interval(self.x_mean - x, self.x_mean + x), Interval(
            self.y_mean - y, self.y_mean + y
        )

    def leverage(self, x: Values) -> Values:
        """1/n + (x - mean)² / Sxx: the pull of a row at x, and the line's variance there."""
        return 1 / self.n + (x - self.x_mean - self._x_remainder) ** 2 / self.sxx

    def ssr_at_slope(self, slope: Values) -> Values:
        """The SSR valley: the SSR of lines through the point of means."""
        return self.ssr + self.sxx * (slope - self.slope) ** 2

    def mean_residual_of(self, line: Line) -> float:
        """The average residual of any line, in constant time."""
        gap = (self.line.y0 - line.y0) - line.slope * (self.x_mean - line.x0)
        return gap + (self.slope - line.slope) * self._x_remainder

    def ssr_of(self, line: Line) -> float:
        """The SSR of any line, in constant time."""
        return self.ssr_at_slope(line.slope) + self.n * self.mean_residual_of(line) ** 2

    def r_squared_of(self, line: Line) -> float:
        """The share of TSS that any line removes: negative if it is worse than the mean."""
        return 0.0 if self.y_is_constant else 1 - self.ssr_of(line) / self.tss

    def residuals_of(self, line: Line) -> Floats:
        """Every row's residual from any line."""
        return line.residuals(self.x, self.y)

    def trend_left_by(self, line: Line) -> Line:
        """The least-squares line through any line's residuals. The fit's own leave a flat 0."""
        return Line(self.x_mean, self.mean_residual_of(line), self.slope - line.slope)

    def correlation_left_by(self, line: Line) -> float:
        """The correlation of any line's residuals with x, and 0 if they are all alike."""
        spread = self.ssr_at_slope(line.slope)
        return (self.slope - line.slope) * math.sqrt(self.sxx / spread) if spread else 0.0

    def is_within(self, ses: float = 2.0) -> Mask:
        """Which rows lie within this many residual SEs of the line."""
        return np.abs(self.residuals) <= ses * self.residual_se

    def count_within(self, ses: float = 2.0) -> int:
        """How many rows do."""
        return int(np.count_nonzero(self.is_within(ses)))

    def share_within(self, ses: float = 2.0) -> float:
        """The same count, as a share of the rows."""
        return self.count_within(ses) / self.n

    @cached_property
    def _x_remainder(self) -> float:
        return float(centre(self.x)[2])


def fit(x: ArrayLike, y: ArrayLike) -> Fit:
    """Fit y on x by least squares. Raises DataError if there is no line to fit."""
    xs, ys = checked_pair(x, y)
    if is_constant(ys):
        ys[:] = ys[0]
    solution = solve(xs, ys)
    residuals = solution.residuals
    ssr, tss = float(dot(residuals, residuals)), float(solution.tss)
    line = Line(float(solution.x_mean), float(solution.height), float(solution.slope))
    if ssr <= 1e-6 * tss and ssr <= len(xs) * _rounding(xs, ys, line.slope) ** 2:
        residuals, ssr = np.zeros(len(xs)), 0.0
    y_mean = float(solution.y_mean) if tss else line.y0
    for column in (xs, ys, residuals):
        column.flags.writeable = False  # An edit in place would leave the sums out of date.
    return Fit(xs, ys, residuals, line, line.x0, y_mean, float(solution.sxx), tss, ssr)


def _rounding(x: Floats, y: Floats, slope: float) -> float:
    """The largest typical residual that rounding alone can leave."""
    return float(SAVED_PRECISION * np.abs(y).max() + 2 * EPSILON * abs(slope) * np.abs(x).max())
