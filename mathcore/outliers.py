"""What one point can do to a line."""

from dataclasses import dataclass

import numpy as np

from mathcore.arrays import Floats, Mask, is_constant
from mathcore.checks import MIN_ROWS
from mathcore.line import Line, Lines
from mathcore.quantiles import quantile_lines
from mathcore.regression import Fit, fit

MOST_STOPS = 61
PATH_VALUES = 200_000


@dataclass(frozen=True, eq=False)
class Drag:
    """One point pulled up or down. `progress` runs from 0 to 1."""

    before: Fit
    after: Fit
    row: int
    absolute_path: Lines
    """The exact absolute-distance line at evenly spaced stops."""

    @property
    def x(self) -> float:
        return float(self.before.x[self.row])

    def y(self, progress: float) -> float:
        """Where the point is."""
        start, end = self.before.y[self.row], self.after.y[self.row]
        return float(start + progress * (end - start))

    def squares_line(self, progress: float) -> Line:
        """The least-squares line, exact all the way, because it is linear in each y."""
        return self.before.line.towards(self.after.line, progress)

    def absolute_line(self, progress: float) -> Line:
        """The absolute-distance line, exact at the stops and blended between them."""
        return self.absolute_path.along(progress * (len(self.absolute_path) - 1))

    def residual(self, progress: float) -> float:
        """The point's miss from the least-squares line: the side of its square."""
        return self.squares_line(progress).residuals(self.x, self.y(progress))

    def slid_to(self, x: float) -> tuple[Line, float]:
        """The least-squares line and the point's leverage, once it has also slid sideways to x."""
        after, step = self.after, x - self.x
        gap, kept = self.x - after.x_mean, 1 - 1 / after.n
        sxx = after.sxx + 2 * step * gap + kept * step**2
        sxy = after.sxy + step * (self.y(1) - after.y_mean)
        line = Line(after.x_mean + step / after.n, after.y_mean, sxy / sxx)
        return line, 1 / after.n + (gap + kept * step) ** 2 / sxx

    @property
    def leverage(self) -> float:
        """The share of the point's move that the least-squares line makes at its x."""
        return self.before.leverage(self.x)

    @property
    def squares_shift(self) -> float:
        """The furthest that the least-squares line moves, anywhere over the data."""
        return self._shift(self.before.line, self.after.line)

    @property
    def absolute_shift(self) -> float:
        """The same for the absolute-distance line."""
        return self._shift(self.absolute_path[0], self.absolute_path[-1])

    @property
    def squares_follows(self) -> bool:
        """Whether the least-squares line moves enough to see: a tenth of an SD of y."""
        return self.squares_shift > 0.1 * self.before.y_sd

    @property
    def squares_turns(self) -> bool:
        """Whether its slope changes enough to see: by a tenth, in SD units."""
        return abs(self.after.slope - self.before.slope) > 0.1 * self.before.sd_ratio

    @property
    def absolute_resists(self) -> bool:
        """Whether the absolute-distance line moves less than half as far as the other."""
        return self.absolute_shift < 0.5 * self.squares_shift

    def _shift(self, start: Line, end: Line) -> float:
        return max(abs(end(x) - start(x)) for x in self.before.x_range)


def drag(before: Fit, row: int, to_y: float) -> Drag:
    """Move one row's y to `to_y`, and follow both kinds of line."""
    stops = min(MOST_STOPS, max(2, PATH_VALUES // before.n))
    y: Floats = np.tile(before.y, (stops, 1))
    y[:, row] = np.linspace(before.y[row], to_y, stops)
    return Drag(before, fit(before.x, y[-1]), row, quantile_lines(before.x, y))


def without_row(full: Fit, row: int) -> Fit:
    """The fit with one row left out. Raises DataError if the rest have no line."""
    return fit(np.delete(full.x, row), np.delete(full.y, row))


def sways(full: Fit, rest: Fit) -> bool:
    """Whether leaving rows out moved the slope by more than its SE."""
    return abs(rest.slope - full.slope) > max(full.slope_se, 1e-9 * full.sd_ratio)


def tell_the_story(full: Fit, rows: Mask) -> bool:
    """Whether these rows alone look as if the full line were theirs."""
    if rows.sum() < MIN_ROWS or is_constant(full.x[rows]):
        return False
    rest = fit(full.x[rows], full.y[rows])
    lift, turn = abs(rest.mean_residual_of(full.line)), abs(rest.slope - full.slope)
    return lift <= rest.y_sd / 4 and turn <= rest.sd_ratio / 4
