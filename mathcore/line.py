"""Straight lines, one or many. Each is anchored at a point, so that x near 1e12 stays exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from mathcore.arrays import EPSILON, Floats, Ints, Mask, Values, is_constant


@dataclass(frozen=True)
class Line:
    """The line through (x0, y0) with this slope. `Line(0, a, b)` is a + bx."""

    x0: float
    y0: float
    slope: float

    def __call__(self, x: Values) -> Values:
        return self.y0 + self.slope * (x - self.x0)

    @property
    def intercept(self) -> float:
        """The height at x = 0."""
        return self(0.0)

    def rise(self, run: float) -> float:
        """How far the line climbs while x grows by `run`."""
        return self.slope * run

    def with_slope(self, slope: float) -> Line:
        """The line turned about its anchor."""
        return Line(self.x0, self.y0, slope)

    def shifted(self, rise: float) -> Line:
        """The line moved up."""
        return Line(self.x0, self.y0 + rise, self.slope)

    def anchored_at(self, x0: float) -> Line:
        """The same line, with its anchor somewhere else."""
        return Line(x0, self(x0), self.slope)

    def towards(self, other: Line, progress: float) -> Line:
        """The line part of the way to another: this one at 0, and the other at 1."""
        return Line(
            self.x0,
            self.y0 + progress * (other(self.x0) - self.y0),
            self.slope + progress * (other.slope - self.slope),
        )

    def residuals(self, x: Values, y: Values) -> Values:
        """How far each point lies above the line."""
        return (y - self.y0) - self.slope * (x - self.x0)

    def residual_totals(self, x: Floats, y: Floats) -> tuple[float, float]:
        """The sum of the residuals above the line, and the sum of those below it."""
        residuals = self.residuals(x, y)
        return float(residuals[residuals > 0].sum()), float(residuals[residuals < 0].sum())

    def is_above(self, x: Floats, y: Floats) -> Mask:
        """Which points lie under the line. A point on it, up to rounding, does not."""
        sizes = np.abs(y).mean() + np.abs(y) + abs(self.slope) * (abs(self.x0) + np.abs(x))
        under: Mask = self.residuals(x, y) < -4 * EPSILON * sizes
        return under

    def share_on(self, x: Floats, y: Floats) -> float:
        """The share of the points that lie on the line, up to rounding."""
        mirror = Line(self.x0, -self.y0, -self.slope)
        return float(np.mean(~self.is_above(x, y) & ~mirror.is_above(x, -y)))

    def share_below(self, x: Floats, y: Floats) -> float:
        """The share of the points that lie under the line."""
        return float(self.is_above(x, y).mean())


@dataclass(frozen=True, eq=False)
class Lines:
    """Many lines as three columns. An index gives a Line, and a slice gives Lines."""

    x0: Floats
    y0: Floats
    slopes: Floats

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Lines:
        """Single lines gathered into columns."""
        return cls(*np.array([(line.x0, line.y0, line.slope) for line in lines], dtype=float).T)

    @classmethod
    def joined(cls, batches: Sequence[Lines]) -> Lines:
        """Several batches, end to end."""
        return cls(*np.hstack([(batch.x0, batch.y0, batch.slopes) for batch in batches]))

    def __len__(self) -> int:
        return len(self.slopes)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice | Ints | Mask) -> Lines: ...
    def __getitem__(self, index: int | slice | Ints | Mask) -> Line | Lines:
        if isinstance(index, int | np.integer):
            return Line(float(self.x0[index]), float(self.y0[index]), float(self.slopes[index]))
        return Lines(self.x0[index], self.y0[index], self.slopes[index])

    def __iter__(self) -> Iterator[Line]:
        return (self[index] for index in range(len(self)))

    def __call__(self, x: float | Floats) -> Floats:
        """Every line's height: one per line for a number, and one row per line for an array."""
        heights: Floats = self.y0 + self.slopes * np.subtract.outer(x, self.x0)
        return np.moveaxis(heights, -1, 0)

    def fanned(self, slope: float, times: float) -> Lines:
        """Each line so many times as far from this slope."""
        return self.tilted((times - 1) * (self.slopes - slope))

    def tilted(self, by: float | Floats) -> Lines:
        """Each turned about its anchor, so that its slope changes by this much."""
        return Lines(self.x0, self.y0, self.slopes + by)

    @property
    def intercepts(self) -> Floats:
        """The heights at x = 0."""
        return self(0.0)

    @property
    def slope_sd(self) -> float:
        """The SD of the slopes, and 0 for a single line."""
        return 0.0 if is_constant(self.slopes) else float(self.slopes.std(ddof=1))

    def along(self, position: float) -> Line:
        """The line at a fractional index, blended from its two neighbours."""
        position = min(max(position, 0), len(self) - 1)
        index = int(position)
        return self[index].towards(self[min(index + 1, len(self) - 1)], position - index)
