"""How likely a line makes the points, under normal noise. A point right on the line scores 1."""

import math

import numpy as np

from mathcore.arrays import Floats
from mathcore.checks import DataError
from mathcore.line import Line
from mathcore.regression import Fit


def bell_heights(misses: Floats, sd: float) -> Floats:
    """The normal density at each miss, as a share of its peak."""
    return np.asarray(np.exp(-(misses**2) / _twice_variance(sd)))


def likelihood(fit: Fit, line: Line, sd: float) -> float:
    """The product of every point's bell height."""
    return math.exp(-fit.ssr_of(line) / _twice_variance(sd))


def _twice_variance(sd: float) -> float:
    if sd <= 0:
        raise DataError("A likelihood needs noise with an SD above 0.")
    return 2 * sd**2
