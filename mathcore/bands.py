"""How sure the line is at each x: for the average there, and for one new case."""

import math
from dataclasses import dataclass

import numpy as np

from mathcore.arrays import Floats, Mask, Values, standardise
from mathcore.checks import MIN_ROWS, DataError, check_group, check_share
from mathcore.distributions import t_critical
from mathcore.estimate import Interval
from mathcore.regression import Fit, fit


@dataclass(frozen=True, eq=False)
class Band:
    """A classical band about the fitted line. It assumes the same spread at every x."""

    fit: Fit
    level: float
    n: float
    """The sample size to suppose, with the line, the noise and the spread of x kept as they are."""
    scatter: float
    """The term in which the two SE formulas differ: 0 for the average, 1 for a new case."""

    def __post_init__(self) -> None:
        check_share("level", self.level)
        if self.n < MIN_ROWS:
            raise DataError(f"A band needs at least {MIN_ROWS} rows, not {self.n:g}.")

    def se(self, x: Values) -> Values:
        """s √(scatter + 1/n + (x - mean)² / Sxx)."""
        se: Values = self.fit.residual_se * (self.scatter + self.leverage(x)) ** 0.5
        return se

    def leverage(self, x: Values) -> Values:
        """The two terms that both formulas have."""
        return self.fit.leverage(x) * (self.fit.n / self.n)

    def margin(self, x: Values) -> Values:
        """Half the band's height."""
        return t_critical(self.level, self.n - 2) * self.se(x)

    def edges(self, x: Values) -> tuple[Values, Values]:
        """The band's lower and upper edges."""
        centre, margin = self.fit.line(x), self.margin(x)
        return centre - margin, centre + margin

    def at(self, x: float) -> Interval:
        """The interval at one x."""
        return Interval(*self.edges(float(x)))

    def supposed_rows(self, draws: Floats) -> Fit:
        """The first n of these pairs of normal draws, made to have just this line, this residual
        SE and this spread of x. Where the draws run out, all of them."""
        real, cloud = self.fit, fit(*draws[:, : int(self.n)])
        x = real.x_mean + standardise(cloud.x) * math.sqrt(
            real.sxx / real.n * cloud.n / (cloud.n - 1)
        )
        return fit(x, real.line(x) + cloud.residuals * real.residual_se / cloud.residual_se)

    @property
    def held(self) -> Mask:
        """Which rows lie in the band."""
        return np.asarray(np.abs(self.fit.residuals) <= self.margin(self.fit.x))

    def share_held(self, rows: Mask | None = None) -> float:
        """The share of the rows, or of some of them, that lie in the band."""
        held = self.held
        if rows is not None:
            check_group(rows)
            held = held[rows]
        return float(held.mean())


def mean_band(fit: Fit, level: float = 0.95, n: float | None = None) -> Band:
    """The confidence band for the average y. `n` supposes another sample size."""
    return Band(fit, level, fit.n if n is None else n, scatter=0.0)


def prediction_band(fit: Fit, level: float = 0.95, n: float | None = None) -> Band:
    """The band for one new case. `n` supposes another sample size."""
    return Band(fit, level, fit.n if n is None else n, scatter=1.0)
