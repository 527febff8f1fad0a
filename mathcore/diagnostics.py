"""What the residuals say about the line, and the verdicts that decide a script's wording."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from mathcore.arrays import Floats, dot, is_constant, standardise
from mathcore.distributions import normal_tails
from mathcore.estimate import SIGNIFICANCE, Estimate
from mathcore.least_squares import solve
from mathcore.regression import Direction, Fit, fit
from mathcore.robust import Coefficient

MIN_ROWS_TO_DIAGNOSE = 10
# A sum of squares this much smaller than the one it came from is only rounding.
NEGLIGIBLE = 1e-18
# Residuals whose sizes differ by less than this share have one size, and the rest is rounding.
SAME_SIZE = 1e-5
# Two SDs of normal noise, in units of its mean size.
TWO_SDS = math.sqrt(math.tau)


class Pattern(StrEnum):
    """What a residual plot shows. BAND means that no bend or wedge was found."""

    BAND = "band"
    BEND = "bend"
    WEDGE = "wedge"
    BOTH = "both"
    TOO_FEW = "too few rows"
    NO_RESIDUALS = "no residuals"


@dataclass(frozen=True)
class SpreadTest:
    """The Breusch-Pagan test of equal spread, in Koenker's form."""

    statistic: float
    direction: Direction
    """Whether the squared residuals rise or fall with x."""

    @property
    def p_value(self) -> float:
        # A chi-squared variable on 1 df is a squared normal.
        return normal_tails(math.sqrt(self.statistic))

    @property
    def rejects(self) -> bool:
        return self.p_value < SIGNIFICANCE


@dataclass(frozen=True, eq=False)
class Parabola:
    """The fit with x² added."""

    curvature: Estimate
    """The coefficient of x², with its HC3 SE. Negative for an arch, positive for a bowl."""
    residuals: Floats
    fit: Fit
    skew: float

    def above_line(self, x: Floats) -> Floats:
        """How far the parabola lies above the fitted line: the curve in the residual plot."""
        gaps = x - self.fit.x_mean
        return self.curvature.value * (gaps**2 - self.skew * gaps - self.fit.sxx / self.fit.n)


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """The checks on one fit. Each is computed when it is first read."""

    fit: Fit

    @property
    def can_tell(self) -> bool:
        """Whether there are residuals, and enough of them to look for a pattern."""
        return self.fit.n >= MIN_ROWS_TO_DIAGNOSE and not self.fit.is_perfect

    @cached_property
    def spread(self) -> SpreadTest:
        return breusch_pagan(self.fit.x, self.fit.residuals)

    @property
    def unequal_spread(self) -> bool:
        """Whether a clip that shows a classical SE or band must say that it is in doubt."""
        return self.can_tell and self.spread.rejects

    @cached_property
    def robust_slope(self) -> Estimate:
        """The slope with its HC3 SE."""
        fit = self.fit

        def without(row: int) -> float | None:
            x, y = np.delete(fit.x, row), np.delete(fit.y, row)
            return None if is_constant(x) else solve(x, y).lines[0].slope

        weights = fit.x_gaps / fit.sxx
        slope = Coefficient(fit.slope, weights, fit.residuals, fit.leverage(fit.x), fit.df)
        return slope.with_hc3(without)

    @property
    def slope(self) -> Estimate:
        """The test that decides the wording: the classical one, or HC3 under unequal spread."""
        return self.robust_slope if self.unequal_spread else self.fit.slope_estimate

    @property
    def is_clear(self) -> bool:
        """Whether the slope differs from 0 by that test. If not, that does not show no effect."""
        return self.slope.is_clear

    @cached_property
    def parabola(self) -> Parabola | None:
        """None where a bend cannot be tested: with three rows, or only two values of x."""
        return _fit_parabola(self.fit)

    @property
    def bends(self) -> bool:
        return self.can_tell and self.parabola is not None and self.parabola.curvature.is_clear

    @property
    def wedge(self) -> SpreadTest:
        """The spread test once any bend is taken out, since a bend alone can mimic a wedge."""
        if self.bends and self.parabola is not None:
            return breusch_pagan(self.fit.x, self.parabola.residuals)
        return self.spread

    @property
    def rests_on_one_row(self) -> bool:
        """Whether one row has more say in the line at its x than all the others together."""
        return self.can_tell and max(map(self.fit.leverage, self.fit.x_range)) > 0.5

    def envelope(self, x: Floats) -> tuple[Floats, Floats]:
        """The pattern's outline in a residual plot: its lower and upper edges at these x."""
        middle, rest = np.zeros(len(x)), self.fit.residuals
        if self.bends and self.parabola is not None:
            middle, rest = self.parabola.above_line(x), self.parabola.residuals
        size = solve(self.fit.x, np.abs(rest)).lines[0]
        is_wedge = self.pattern in (Pattern.WEDGE, Pattern.BOTH)
        reach = TWO_SDS * np.maximum(size(x), 0) if is_wedge else TWO_SDS * size.y0
        return middle - reach, middle + reach

    @cached_property
    def pattern(self) -> Pattern:
        if not self.can_tell:
            return Pattern.NO_RESIDUALS if self.fit.is_perfect else Pattern.TOO_FEW
        if self.bends:
            return Pattern.BOTH if self.wedge.rejects else Pattern.BEND
        return Pattern.WEDGE if self.wedge.rejects else Pattern.BAND


def diagnose(fit: Fit) -> Diagnosis:
    """The checks and verdicts for a fit."""
    return Diagnosis(fit)


def breusch_pagan(x: Floats, residuals: Floats) -> SpreadTest:
    """Test whether the spread changes with x: n times the R² of the squared residuals on x."""
    squares = solve(standardise(x), standardise(residuals) ** 2)
    if squares.tss <= SAME_SIZE**2 * len(x):
        return SpreadTest(0.0, Direction.FLAT)
    r_squared = float(squares.slope**2 * squares.sxx / squares.tss)
    return SpreadTest(len(x) * r_squared, Direction.of(float(squares.slope)))


def _fit_parabola(fit: Fit) -> Parabola | None:
    curvature = _curvature(fit.x, fit.y) if fit.n > 3 else None
    if curvature is None:
        return None

    def without(row: int) -> float | None:
        rest = _curvature(np.delete(fit.x, row), np.delete(fit.y, row))
        return None if rest is None else rest.value

    skew = float(dot(fit.x_gaps, fit.x_gaps**2)) / fit.sxx
    return Parabola(curvature.with_hc3(without), curvature.residuals, fit, skew)


def _curvature(x: Floats, y: Floats) -> Coefficient | None:
    """The coefficient of x², or None if x has too few values to show one."""
    if is_constant(x):
        return None
    line = fit(x, y)
    z = line.x_gaps / line.x_sd
    bend = solve(z, z**2).residuals  # The part of x² that no line can imitate.
    size = float(dot(bend, bend))
    if size <= NEGLIGIBLE * line.n**2:
        return None
    weights = bend / size
    value = float(dot(weights, line.residuals))
    residuals = line.residuals - value * bend
    if dot(residuals, residuals) <= NEGLIGIBLE * line.ssr:
        residuals = np.zeros(line.n)
    leverage = line.leverage(x) + bend * weights
    scale = line.x_variance
    return Coefficient(value / scale, weights / scale, residuals, leverage, line.n - 3)
