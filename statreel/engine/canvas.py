"""Pixels to draw on. They are premultiplied, and in Manim's byte order: red, green, blue, alpha."""

from collections.abc import Iterable

import cairo
import numpy as np
from numpy.typing import NDArray

from statreel.engine.tiles import Box

type Pixels = NDArray[np.uint8]
type Context = cairo.Context[cairo.ImageSurface]


class Canvas:
    """Clear at first. The system gives it memory only where it is drawn on."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size)
        self._seem_used()
        self.context = cairo.Context(self.surface)
        self.pixels: Pixels = np.ndarray((size[1], size[0], 4), np.uint8, self.surface.get_data())

    def clear(self, boxes: Iterable[Box]) -> None:
        self.flood(boxes, (0, 0, 0, 0))

    def flood(self, boxes: Iterable[Box], rgba: tuple[float, float, float, float]) -> None:
        red, green, blue, alpha = rgba
        self._fill(boxes, cairo.SolidPattern(blue, green, red, alpha), cairo.OPERATOR_SOURCE)

    def copy(self, boxes: Iterable[Box], source: Canvas) -> None:
        self._fill(boxes, cairo.SurfacePattern(source.surface), cairo.OPERATOR_SOURCE)

    def overlay(self, boxes: Iterable[Box], source: Canvas) -> None:
        self._fill(boxes, cairo.SurfacePattern(source.surface), cairo.OPERATOR_OVER)

    def _fill(self, boxes: Iterable[Box], source: cairo.Pattern, how: cairo.Operator) -> None:
        context = self.context
        context.save()
        context.set_source(source)
        context.set_operator(how)
        for left, top, right, bottom in boxes:
            context.rectangle(left, top, right - left, bottom - top)
            context.fill()
        context.restore()
        self._seem_used()

    def _seem_used(self) -> None:
        """On a surface that it takes to be clear, Cairo skips some work and rounds differently."""
        self.surface.mark_dirty()
