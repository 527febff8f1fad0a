"""Array types and small steps that every module shares. All work over the last axis."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.intp]
type Mask = NDArray[np.bool_]
Values = TypeVar("Values", float, Floats)
"""One number in and one out, or an array in and an array out."""

EPSILON = float(np.finfo(np.float64).eps)
CHUNK_VALUES = 250_000


def dot(a: Floats, b: Floats) -> Floats:
    """The sum of products."""
    # BLAS would start threads, which stall while other clips keep the cores busy.
    total: Floats = np.einsum("...i,...i->...", a, b)
    return total


def centre(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The gaps to the mean, the mean as a float, and what rounding took off that mean."""
    mean = values.mean(axis=-1, keepdims=True)
    gaps = values - mean
    remainder = gaps.mean(axis=-1, keepdims=True)
    gaps -= remainder
    return gaps, mean[..., 0], remainder[..., 0]


def is_constant(values: Floats) -> Mask:
    """Whether the values differ by no more than rounding, as 0.3 and 0.1 + 0.2 do."""
    low, high = values.min(axis=-1), values.max(axis=-1)
    constant: Mask = high - low <= 4 * EPSILON * np.maximum(abs(low), abs(high))
    return constant


def standardise(values: Floats) -> Floats:
    """Values in SD units from their mean. Constant values are all 0."""
    if is_constant(values):
        return np.zeros(len(values))
    gaps = centre(values)[0]
    return gaps / float(gaps.std(ddof=1))


def chunk_sizes(count: int, n: int, values: int = CHUNK_VALUES) -> Iterator[int]:
    """Split `count` samples of `n` rows into batches of about `values` numbers."""
    size = max(1, values // n)
    for start in range(0, count, size):
        yield min(size, count - start)
