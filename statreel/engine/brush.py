"""A shape put into pixels and ready to draw: what every kind of brush has in common."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from statreel.engine.canvas import Context
from statreel.engine.shapes import STAGE_HEIGHT, STAGE_WIDTH, Floats, Shape
from statreel.engine.tiles import Box

type Rows = NDArray[np.intp]

FAR = 16_000.0
"""Cairo's fixed-point arithmetic overflows on coordinates far outside the frame."""
FAINTEST = 1 / 512
# Cairo writes blue first, where Manim's frames have red.
_CAIRO_ORDER = np.array([2, 1, 0, 3])


class Projection:
    """From the stage to a frame's pixels. The stage fills the width, as Manim's frame does."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.scale = size[0] / STAGE_WIDTH
        self._floor = (size[1] + STAGE_HEIGHT * self.scale) / 2
        self._factors = np.array([self.scale, -self.scale])
        self._offsets = np.array([0, self._floor])

    def points(self, points: Floats) -> Floats:
        return np.asarray(points * self._factors + self._offsets)

    def clip(self, shape: Shape) -> Box | None:
        """In whole pixels, which Cairo clips to at no cost."""
        if shape.clip is None:
            return None
        left, bottom, right, top = (value * self.scale for value in shape.clip)
        return round(left), round(self._floor - top), round(right), round(self._floor - bottom)


class Brush(ABC):
    """A shape in pixels, ready to draw."""

    style: object
    """All that its rows have in common."""
    table: Floats
    """All that is a row's own. Equal rows of equal style look the same."""
    visible: NDArray[np.bool_]

    def __init__(self, shape: Shape, projection: Projection) -> None:
        self.clip = projection.clip(shape)

    def has_style_of(self, other: Brush) -> bool:
        return type(self) is type(other) and (self.style, self.clip) == (other.style, other.clip)

    def draws_the_same_as(self, other: Brush) -> bool:
        return self.has_style_of(other) and self.table.tobytes() == other.table.tobytes()

    def draw(self, context: Context, rows: Rows) -> None:
        """Draw these rows, which are visible."""
        context.save()
        if self.clip:
            left, top, right, bottom = self.clip
            context.rectangle(left, top, max(right - left, 0), max(bottom - top, 0))
            context.clip()
        self._draw(context, rows)
        context.restore()

    @abstractmethod
    def boxes(self, rows: Rows) -> Floats:
        """The lefts, tops, rights and bottoms of boxes that hold these rows, one each."""

    def cover(self, rows: Rows) -> Floats:
        """Like `boxes`, in whatever number fits the rows best."""
        return self.boxes(rows)

    @abstractmethod
    def _draw(self, context: Context, rows: Rows) -> None: ...


def inks_of(colours: Floats) -> Floats:
    return colours.take(_CAIRO_ORDER, axis=1)


def padded(low: Floats, high: Floats, margin: float) -> Floats:
    return np.concatenate((low.T - margin, high.T + margin))
