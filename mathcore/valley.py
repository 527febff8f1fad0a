"""Lines other than the best one: where to start, the contours of SSR, and the way down."""

import cmath
import math

import numpy as np

from mathcore.arrays import Floats
from mathcore.checks import DataError
from mathcore.line import Line, Lines
from mathcore.regression import Fit


def poor_line(fit: Fit, off: float = 0.75, lift: float = 0.0) -> Line:
    """A line to improve on: the fit turned towards flat by `off` sy / sx, and raised `lift` SDs."""
    y_scale = fit.y_sd or abs(fit.y_mean) or 1.0
    turn = off * math.copysign(y_scale / fit.x_sd, fit.slope)
    return fit.line.with_slope(fit.slope - turn).shifted(lift * y_scale)


def ssr_contour(
    fit: Fit, ssr: float, *, at_x: float = 0.0, points: int = 121
) -> tuple[Floats, Floats]:
    """The closed ellipse of lines with this SSR, as (heights at `at_x`, slopes).

    At x = 0 the heights are intercepts. For x such as years that ellipse is a sliver, and an
    `at_x` near the data opens it.
    """
    if ssr < fit.ssr:
        raise DataError(f"No line has an SSR of {ssr:g}: the least is {fit.ssr:g}.")
    angle = np.linspace(0, math.tau, points)
    lifts = math.sqrt((ssr - fit.ssr) / fit.n) * np.cos(angle)
    turns = math.sqrt((ssr - fit.ssr) / fit.sxx) * np.sin(angle)
    return fit.line(at_x) + lifts + turns * (at_x - fit.x_mean), fit.slope + turns


def around_contour(fit: Fit, start: Line, turns: float) -> Line:
    """The line so many turns round the contour that `start` lies on. Its SSR is `start`'s."""
    rows, spread = math.sqrt(fit.n), math.sqrt(fit.sxx)
    place = complex(-fit.mean_residual_of(start) * rows, (start.slope - fit.slope) * spread)
    place *= cmath.exp(1j * math.tau * turns)
    moved = fit.line.shifted(place.real / rows).with_slope(fit.slope + place.imag / spread)
    return moved.anchored_at(start.x0)


def contour_levels(fit: Fit, start: Line, count: int = 6) -> Floats:
    """The SSRs of evenly spaced contours, from the innermost out to the one through `start`."""
    radii = np.linspace(1 / count, 1, count)
    return fit.ssr + (fit.ssr_of(start) - fit.ssr) * radii**2


def slider_descent(fit: Fit, start: Line, moves: int = 6, *, at_x: float = 0.0) -> Lines:
    """`start`, then the height at `at_x` and the slope each set to its best in turn, then the fit.

    SSR never rises along the path, whose lines are all anchored at `at_x`.
    """
    reach = fit.x_mean - at_x
    path = [start.anchored_at(at_x)]
    for move in range(moves):
        line = path[-1]
        gap = fit.mean_residual_of(line)
        if move % 2 == 0:
            path.append(line.shifted(gap))
        else:
            pull = fit.sxx * (fit.slope - line.slope) + fit.n * reach * gap
            path.append(line.with_slope(line.slope + pull / (fit.sxx + fit.n * reach**2)))
    return Lines.of([*path, fit.line.anchored_at(at_x)])
