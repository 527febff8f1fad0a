"""The bootstrap: draw the rows again, with replacement, and refit."""

from dataclasses import dataclass

import numpy as np

from mathcore.arrays import Floats, Ints, Mask, chunk_sizes, dot, is_constant
from mathcore.checks import check_count
from mathcore.estimate import Interval, middle_interval
from mathcore.examples import edge_row
from mathcore.least_squares import solve
from mathcore.line import Line, Lines
from mathcore.regression import Fit

AFFORDABLE_ROWS = 100_000_000
FEWEST_RESAMPLES = 200


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """The lines of many resamples."""

    lines: Lines
    row_counts: Ints
    """The first few resamples: resample k drew row i `row_counts[k, i]` times."""
    redrawn: int
    """How many resamples had constant x, and so no slope, and were drawn again."""
    has_edge_row: Mask
    """Which resamples drew the row with the most leverage."""

    @property
    def count(self) -> int:
        return len(self.lines)

    @property
    def slopes(self) -> Floats:
        return self.lines.slopes

    @property
    def slope_se(self) -> float:
        """The SD of the resampled slopes, and 0 for a single one."""
        return self.lines.slope_sd

    def slope_interval(self, level: float = 0.95) -> Interval:
        """The percentile interval for the slope."""
        return middle_interval(self.slopes, level)

    def mean_interval(self, x: float, level: float = 0.95) -> Interval:
        """The percentile interval for the average y at x."""
        return middle_interval(self.lines(x), level)

    @property
    def hinges_on_edge_row(self) -> bool:
        """Whether drawing that row moves the average slope by more than the slopes' SD."""
        has = self.has_edge_row
        gap = self.slopes[has].mean() - self.slopes[~has].mean() if 0 < has.mean() < 1 else 0
        return bool(abs(gap) > self.slope_se)

    def left_out(self, index: int = 0) -> int:
        """How many rows one of the first few resamples never drew."""
        return int(np.count_nonzero(self.row_counts[index] == 0))

    def repeated(self, index: int = 0) -> int:
        """How many rows one of the first few resamples drew more than once."""
        return int(np.count_nonzero(self.row_counts[index] > 1))


def affordable_resamples(n: int, wanted: int) -> int:
    """How many resamples of n rows to draw: `wanted`, or fewer if that would take long."""
    return min(wanted, max(FEWEST_RESAMPLES, AFFORDABLE_ROWS // n // 100 * 100))


def bootstrap(fit: Fit, count: int, rng: np.random.Generator, *, keep: int = 5) -> Bootstrap:
    """Fit `count` resamples, and keep the row counts of the first `keep`."""
    check_count("resamples", count)
    batches: list[Lines] = []
    row_counts: list[Ints] = []
    redrawn, edge, has_edge = 0, edge_row(fit), list[Mask]()
    for size in chunk_sizes(count, fit.n):
        rows, x, failures = _draw_rows(fit.x, size, rng)
        batches.append(solve(x, fit.y.take(rows)).lines)
        row_counts += [np.bincount(row, minlength=fit.n) for row in rows[: keep - len(row_counts)]]
        redrawn += failures
        has_edge.append(np.asarray((rows == edge).any(axis=1)))
    # Every resample of a perfect fit has the same line, and refitting adds only rounding.
    lines = Lines.of([fit.line] * count) if fit.is_perfect else Lines.joined(batches)
    return Bootstrap(lines, np.array(row_counts), redrawn, np.concatenate(has_edge))


def _draw_rows(x: Floats, count: int, rng: np.random.Generator) -> tuple[Ints, Floats, int]:
    """Resamples in which x varies: their rows, their x, and how many draws failed."""
    n = len(x)
    rows = rng.integers(n, size=(count, n), dtype=np.intp)
    drawn = x.take(rows)
    failures = 0
    while len(flat := np.flatnonzero(is_constant(drawn))):
        failures += len(flat)
        rows[flat] = rng.integers(n, size=(len(flat), n))
        drawn[flat] = x.take(rows[flat])
    return rows, drawn, failures


def resampled_line(fit: Fit, counts: Floats) -> Line:
    """The fit when each row counts so many times. Between two resamples, counts are fractions."""
    x_mean, y_mean = (float(dot(counts, column) / counts.sum()) for column in (fit.x_gaps, fit.y))
    gaps = fit.x_gaps - x_mean
    slope = dot(counts * gaps, fit.y - y_mean) / dot(counts * gaps, gaps)
    return Line(fit.x_mean + x_mean, y_mean, float(slope))
