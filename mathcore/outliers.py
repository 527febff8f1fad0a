"""What one point can do to a line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mathcore.arrays import Mask, is_constant
from mathcore.checks import MIN_ROWS
from mathcore.examples import edge_row, nearest_row
from mathcore.line import Line, Lines
from mathcore.quantiles import quantile_lines
from mathcore.regression import Fit, fit
from mathcore.robust import LONE_ROW

MOST_STOPS = 61
PATH_VALUES = 200_000


@dataclass(frozen=True, eq=False)
class Drag:
    """One row moved straight from one (x, y) to another. `progress` runs from 0 to 1."""

    data: Fit
    row: int
    start: tuple[float, float]
    end: tuple[float, float]

    def x(self, progress: float) -> float:
        return self.start[0] + progress * (self.end[0] - self.start[0])

    def y(self, progress: float) -> float:
        return self.start[1] + progress * (self.end[1] - self.start[1])

    def squares_line(self, progress: float) -> Line:
        """The exact least-squares line, from the other rows' sums and this one point."""
        x_mean, y_mean, sxx, sxy = self._others
        n, across, up = self.data.n, self.x(progress) - x_mean, self.y(progress) - y_mean
        weight = (1 - 1 / n) * across
        slope = (sxy + weight * up) / (sxx + weight * across)
        return Line(x_mean + across / n, y_mean + up / n, slope)

    def absolute_line(self, progress: float) -> Line:
        """The absolute-distance line, exact at evenly spaced stops and blended between them."""
        return self._absolute_path.along(progress * (len(self._absolute_path) - 1))

    def leverage(self, progress: float) -> float:
        """The share of a move up or down that the least-squares line would make at its x."""
        (x_mean, _, sxx, _), kept = self._others, 1 - 1 / self.data.n
        own = kept * (self.x(progress) - x_mean) ** 2
        return 1 / self.data.n + kept * own / (sxx + own)

    def further_out(self) -> Drag:
        """Sideways from the end, away from the cloud, until the absolute-distance line meets it.

        That line passes through a point whose gap in x outweighs all the others' together.
        """
        others, (x, y) = np.delete(self.data.x, self.row), self.end
        centre = float(np.median(others))
        times = max(1.05 * float(np.abs(others - centre).sum()) / abs(x - centre), 2)
        return replace(self, start=self.end, end=(centre + times * (x - centre), y))

    @property
    def has_every_stop(self) -> bool:
        """Whether the table is small enough to follow the absolute-distance line closely."""
        return len(self._absolute_path) == MOST_STOPS

    @property
    def squares_shift(self) -> float:
        """The furthest that the least-squares line moves, anywhere over the data."""
        return self._shift(self.squares_line)

    @property
    def absolute_shift(self) -> float:
        """The same for the absolute-distance line."""
        return self._shift(self.absolute_line)

    @property
    def squares_follows(self) -> bool:
        """Whether the least-squares line moves enough to see: a tenth of an SD of y."""
        return self.squares_shift > 0.1 * self.data.y_sd

    @property
    def squares_turns(self) -> bool:
        """Whether its slope changes enough to see: by a tenth, in SD units."""
        turn = self.squares_line(1).slope - self.squares_line(0).slope
        return abs(turn) > 0.1 * self.data.sd_ratio

    @property
    def absolute_resists(self) -> bool:
        """Whether the absolute-distance line moves less than half as far as the other."""
        return self.absolute_shift < 0.5 * self.squares_shift

    def _shift(self, line: Callable[[float], Line]) -> float:
        return max(abs(line(1)(x) - line(0)(x)) for x in self.data.x_range)

    @cached_property
    def _others(self) -> tuple[float, float, float, float]:
        """The other rows' two means, Sxx and Sxy."""
        x, y = np.delete(self.data.x, self.row), np.delete(self.data.y, self.row)
        gaps = x - x.mean()
        return float(x.mean()), float(y.mean()), float(gaps @ gaps), float(gaps @ (y - y.mean()))

    @cached_property
    def _absolute_path(self) -> Lines:
        stops = min(MOST_STOPS, max(2, PATH_VALUES // self.data.n))
        x, y = (np.tile(column, (stops, 1)) for column in (self.data.x, self.data.y))
        x[:, self.row], y[:, self.row] = np.linspace(self.start, self.end, stops).T
        return quantile_lines(x, y)


def drag(data: Fit, row: int, to_y: float) -> Drag:
    """Move one row's y to `to_y`, and follow both kinds of line."""
    x = float(data.x[row])
    return Drag(data, row, (x, float(data.y[row])), (x, to_y))


def two_drags(data: Fit) -> tuple[Drag, Drag]:
    """The row nearest the mean of x and the one furthest from it, each moved by y's range.

    The second goes away from the line, unless that would take a y that is never negative below 0.
    """
    middle, edge, reach = nearest_row(data, data.x_mean), edge_row(data), float(np.ptp(data.y))
    is_down = data.residuals[edge] < 0 and not 0 <= data.y.min() <= data.y[edge] < reach
    return (
        drag(data, middle, data.y[middle] + reach),
        drag(data, edge, data.y[edge] + (-reach if is_down else reach)),
    )


def without_row(full: Fit, row: int) -> Fit:
    """The fit with one row left out. Raises DataError if the rest have no line."""
    return fit(np.delete(full.x, row), np.delete(full.y, row))


def steering_row(full: Fit) -> int:
    """The row whose loss would move the slope most, and so the biggest part of the robust SE."""
    room = np.maximum(1 - np.asarray(full.leverage(full.x)), LONE_ROW)
    return int(np.argmax(np.abs(full.x_gaps * full.residuals) / room))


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
