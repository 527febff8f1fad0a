"""A number with its standard error: one row of a regression table."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mathcore.arrays import Floats
from mathcore.checks import check_share
from mathcore.distributions import t_critical, t_tails

SIGNIFICANCE = 0.05
"""A p-value under this is called clear."""


class Interval(NamedTuple):
    """From low to high, both included. It unpacks like a pair."""

    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def holds(self, value: float) -> bool:
        """Whether the value lies in the interval."""
        return bool(self.low <= value <= self.high)


@dataclass(frozen=True)
class Estimate:
    """A value, its standard error, and the t test of whether it is 0."""

    value: float
    se: float
    df: int

    @property
    def t(self) -> float:
        """The value in SEs. With an SE of 0 it is infinite, unless the value is 0 too."""
        if self.se > 0:
            return self.value / self.se
        return math.copysign(math.inf, self.value) if self.value else 0.0

    @property
    def p_value(self) -> float:
        """Two-sided."""
        return t_tails(self.t, self.df)

    @property
    def is_clear(self) -> bool:
        """Whether it differs from 0 at the 5% level."""
        return self.p_value < SIGNIFICANCE

    def draws(self, count: int, rng: np.random.Generator) -> Floats:
        """What other samples would give, if this value and this SE were the truth."""
        return rng.normal(self.value, self.se, count)

    def chance_fs(self, count: int, rng: np.random.Generator) -> Floats:
        """The t² that other samples would give, if the truth were 0."""
        return rng.f(1, self.df, count)

    def margin(self, level: float = 0.95) -> float:
        """Half the width of the confidence interval."""
        return t_critical(level, self.df) * self.se

    def interval(self, level: float = 0.95) -> Interval:
        """The confidence interval."""
        margin = self.margin(level)
        return Interval(self.value - margin, self.value + margin)


def middle_interval(values: Floats, level: float = 0.95) -> Interval:
    """The range of the middle share of the values. At level 0.5 its width is the IQR."""
    check_share("level", level)
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(low), float(high))
