"""The range that an axis shows, and the round numbers along it."""

import math
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from statreel.figures import Style, fixed, scientific

type Span = tuple[float, float]

MOST_TICKS = 8
_SUFFIXES = {6: "M", 9: "B", 12: "T"}


def span_of(*values: ArrayLike, pad: float = 0.07) -> Span:
    """A range that holds all the values, with some air at each end."""
    low = min(float(np.asarray(column).min()) for column in values)
    high = max(float(np.asarray(column).max()) for column in values)
    air = pad * (high - low) if high - low > 1e-15 * abs(high) else abs(high) / 2 or 1.0
    return low - air, high + air


def down_to_zero(*values: ArrayLike) -> Span:
    """Like `span_of`, but it reaches to 0, and ends there if all the values lie on one side."""
    (low, high), (first, last) = span_of(*values, 0), span_of(*values, pad=0)
    return 0.0 if first > 0 else low, 0.0 if last < 0 else high


def bulk_of(values: ArrayLike, pad: float = 0.07) -> Span:
    """Like `span_of`, but without the wildest one in a hundred, if they would squash the rest."""
    column = np.sort(np.asarray(values, dtype=float))
    spare = max(1, len(column) // 100) if len(column) >= 20 else 0
    low, high = column[spare], column[-1 - spare]
    bulk = column[(column >= low - (high - low) / 4) & (column <= high + (high - low) / 4)]
    worthwhile = 0 < np.ptp(bulk) < 0.65 * np.ptp(column)
    return span_of(bulk if worthwhile else column, pad=pad)


def ticks(
    span: Span, length: float, room: Callable[[str], float], *, is_year: bool = False
) -> dict[float, str]:
    """The finest round ticks whose labels each get their `room` along `length` pixels."""
    low, high = span
    finest = max((high - low) / MOST_TICKS, 1e-15 * max(abs(low), abs(high)))
    for digit, power in _steps(max(finest, 1) if is_year and high - low > 2 else finest):
        step = digit * 10.0**power
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        values = [multiple * step for multiple in multiples]
        style = _style(max(map(abs, values), default=0), power, is_year)
        labels = {value: style(value) if value else "0" for value in values}
        if len(labels) < 2 or max(map(room, labels.values())) <= length * step / (high - low):
            return labels
    raise AssertionError


def _steps(finest: float) -> Iterator[tuple[int, int]]:
    for power in count(math.floor(math.log10(finest))):
        yield from ((digit, power) for digit in (1, 2, 5) if digit * 10.0**power >= finest)


def _style(largest: float, power: int, is_year: bool) -> Style:
    """A way to write multiples of 10^power up to `largest`."""
    exponent = math.floor(math.log10(largest) + 1e-9) if largest else 0
    thousands = exponent // 3 * 3
    if thousands in _SUFFIXES and thousands - power <= 3:
        short = fixed(max(0, thousands - power))
        return lambda value: short(value / 10.0**thousands) + _SUFFIXES[thousands]
    if exponent < -4 or exponent > 14:
        return scientific(exponent, max(0, exponent - power))
    return fixed(max(0, -power), grouped=not is_year)
