"""What lies in the draw order. A layer stands for one look: a change makes a new layer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from statreel.engine.brush import Brush, Projection, Rows
from statreel.engine.canvas import Canvas
from statreel.engine.easel import Easel
from statreel.engine.path_brushes import PolylineBrush, RectangleBrush, StrokeBrush
from statreel.engine.shapes import Discs, Glyphs, Polylines, Rectangles, Shape, Strokes
from statreel.engine.stamp_brushes import DiscBrush, GlyphBrush
from statreel.engine.tiles import Tiles

_CROWD = 64
"""From this many rows, a shape is worth a canvas of its own."""
_BRUSHES: dict[type[Shape], Callable[[Any, Projection], Brush]] = {
    Discs: DiscBrush,
    Glyphs: GlyphBrush,
    Strokes: StrokeBrush,
    Rectangles: RectangleBrush,
    Polylines: PolylineBrush,
}


class Layer(ABC):
    tiles: Tiles
    """Where it may leave ink."""
    born: int
    """The number of the painting that first had it."""

    @abstractmethod
    def draw(self, within: Tiles) -> None:
        """Draw on the easel's canvas. What lands outside these tiles may be anything."""

    def difference(self, old: Layer) -> Tiles:
        """Where the picture may change when this layer takes the old one's place."""
        return self.tiles | old.tiles


def layer_of_shape(shape: Shape, old: Layer | None, easel: Easel) -> Layer:
    """The old layer itself, if it looks the same."""
    if isinstance(old, _ShapeLayer) and old.shape is shape:
        return old
    brush = _BRUSHES[type(shape)](shape, easel.projection)
    if isinstance(old, _ShapeLayer) and brush.draws_the_same_as(old.brush):
        old.shape = shape
        return old
    if len(brush.table) >= _CROWD and not isinstance(shape, Glyphs):
        return _CrowdLayer(shape, brush, easel, old)
    return _ShapeLayer(shape, brush, easel)


class _ShapeLayer(Layer):
    def __init__(self, shape: Shape, brush: Brush, easel: Easel) -> None:
        self.shape, self.brush, self._easel = shape, brush, easel
        self._shown = brush.visible.nonzero()[0]
        self.tiles = self._tiles_of(self._shown)

    def draw(self, within: Tiles) -> None:
        self.brush.draw(self._easel.canvas.context, self._shown)

    def _tiles_of(self, rows: Rows) -> Tiles:
        if not len(rows):
            return 0
        grid, clip = self._easel.grid, self.brush.clip
        tiles = grid.touching_any(self.brush.cover(rows))
        return tiles & grid.touching(*clip) if clip else tiles


class _Settled:
    """A crowd's first rows, drawn on a clear canvas and handed on for as long as they last."""

    def __init__(self) -> None:
        self.canvas: Canvas | None = None
        self.count = 0
        self.tiles: Tiles = 0


class _CrowdLayer(_ShapeLayer):
    """Many rows, drawn apart and then laid on the picture, so that most are drawn only once."""

    def __init__(self, shape: Shape, brush: Brush, easel: Easel, old: Layer | None) -> None:
        super().__init__(shape, brush, easel)
        self._settled: _Settled = old._settled if isinstance(old, _CrowdLayer) else _Settled()
        self._difference: Tiles | None = None
        self._steady = 0
        """How many of the first rows are as they were last time."""
        if isinstance(old, _CrowdLayer) and brush.has_style_of(old.brush):
            self._compare(old)
        if self._steady < self._settled.count:
            self._unsettle()

    def difference(self, old: Layer) -> Tiles:
        return super().difference(old) if self._difference is None else self._difference

    def draw(self, within: Tiles) -> None:
        easel, settled, total = self._easel, self._settled, len(self.brush.table)
        self._settle(self._steady)
        # If it is drawn again, it has not changed.
        self._steady = total
        boxes = easel.grid.boxes(within & self.tiles)
        if settled.count == total and settled.canvas:
            easel.canvas.overlay(boxes, settled.canvas)
            return
        if settled.count and settled.canvas:
            easel.spare.copy(boxes, settled.canvas)
        else:
            easel.spare.clear(boxes)
        rows = self._shown[self._shown.searchsorted(settled.count) :]
        if len(rows) and self.tiles & ~within:
            rows = rows[easel.grid.meets(self.brush.boxes(rows), within)]
        if len(rows):
            self.brush.draw(easel.spare.context, rows)
        easel.canvas.overlay(boxes, easel.spare)

    def _compare(self, old: _CrowdLayer) -> None:
        shared = min(len(self.brush.table), len(old.brush.table))
        changed = np.ones(max(len(self.brush.table), len(old.brush.table)), bool)
        changed[:shared] = (self.brush.table[:shared] != old.brush.table[:shared]).any(1)
        changed[:shared] &= self.brush.visible[:shared] | old.brush.visible[:shared]
        self._steady = int(changed.argmax()) if changed.any() else shared
        self._difference = self._tiles_among(changed) | old._tiles_among(changed)

    def _tiles_among(self, chosen: NDArray[np.bool_]) -> Tiles:
        rows = self._shown[chosen[self._shown]]
        return self.tiles if len(rows) == len(self._shown) else self._tiles_of(rows)

    def _settle(self, count: int) -> None:
        settled = self._settled
        if count <= settled.count:
            return
        first, end = self._shown.searchsorted((settled.count, count))
        if end > first:
            settled.canvas = settled.canvas or Canvas(self._easel.size)
            self.brush.draw(settled.canvas.context, self._shown[first:end])
            settled.tiles |= self.tiles
        settled.count = count

    def _unsettle(self) -> None:
        settled = self._settled
        if settled.canvas:
            settled.canvas.clear(self._easel.grid.boxes(settled.tiles))
        settled.count = settled.tiles = 0
