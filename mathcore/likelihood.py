"""How likely a line makes the points, under normal noise. A point right on the line scores 1."""

import math

import numpy as np

from mathcore.arrays import Floats
from mathcore.checks import DataError
from mathcore.line import Line
from mathcore.regression import Fit


def bell_heights(misses: Floats, sd: float) -> Floats:
    """The normal density at each miss, as a share of its peak."""
    return np.asarray(0.5 ** (misses**2 / halving_square(sd)))


def likelihood(fit: Fit, line: Line, sd: float) -> float:
    """The product of every point's bell height."""
    return math.pow(0.5, fit.ssr_of(line) / halving_square(sd))


def halving_square(sd: float) -> float:
    """How much a squared miss must grow to halve the bell's height."""
    if sd <= 0:
        raise DataError("A likelihood needs noise with an SD above 0.")
    return 2 * math.log(2) * sd**2
