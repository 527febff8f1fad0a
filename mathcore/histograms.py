"""Equal bins, and what falls into them."""

import math
from dataclasses import dataclass

import numpy as np

from mathcore.arrays import Floats, Ints, Values, is_constant
from mathcore.checks import check_count


@dataclass(frozen=True)
class Bins:
    """`count` bins of one width, side by side from `low`. A bin includes its left edge."""

    low: float
    width: float
    count: int

    @classmethod
    def between(cls, low: float, high: float, count: int = 40) -> Bins:
        """Bins from low to high. If those are equal, the bins lie around that value."""
        check_count("bins", count)
        if high <= low or is_constant(np.array([low, high])):
            reach = abs(low) / 2 or 0.5
            low, high = low - reach, low + reach
        return cls(low, (high - low) / count, count)

    @classmethod
    def around_zero(cls, values: Floats, edge: float, count: int = 40) -> Bins:
        """About `count` bins that cover the values, with edges at ±`edge` where that is possible.

        Then no bar is partly inside a tail and partly outside it.
        """
        check_count("bins", count)
        # A hair inside, so that a value tied with the edge falls in the tail on either side.
        edge = abs(edge) * (1 - 1e-9)
        reach = max(float(np.abs(values).max()), edge) or 1.0
        width = 2 * reach / count
        if 2 * edge < width / 2:
            return cls.between(-reach, reach, count)
        inner = max(1, round(2 * edge / width))
        width = 2 * edge / inner
        outer = math.floor((reach - edge) / width) + 1
        return cls(-edge - outer * width, width, inner + 2 * outer)

    @property
    def high(self) -> float:
        return self.low + self.width * self.count

    @property
    def edges(self) -> Floats:
        return np.linspace(self.low, self.high, self.count + 1)

    @property
    def centres(self) -> Floats:
        return self.edges[:-1] + self.width / 2

    def index(self, values: Floats) -> Ints:
        """Each value's bin. One beyond the ends gets the nearest bin."""
        position = np.clip((values - self.low) / self.width, 0, self.count - 1)
        return position.astype(np.intp)

    def counts(self, values: Floats) -> Ints:
        """How many values each bin holds. Those beyond the ends are left out."""
        return np.bincount(self.index(values[self._inside(values)]), minlength=self.count)

    def storeys(self, values: Floats) -> Ints:
        """How many earlier values lie in each value's bin."""
        same_bin = np.equal.outer(self.index(values), self.index(values))
        return np.asarray(np.tril(same_bin, -1).sum(axis=1))

    def outside(self, values: Floats) -> int:
        """How many values lie beyond the ends."""
        return len(values) - len(self._inside(values))

    def expected_counts(self, density: Values, total: int) -> Values:
        """A density on the scale of the bars, for a curve over `total` values."""
        return density * (total * self.width)

    def _inside(self, values: Floats) -> Ints:
        slack = 1e-9 * self.width
        return np.flatnonzero((values >= self.low - slack) & (values <= self.high + slack))
