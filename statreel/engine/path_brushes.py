"""Strokes, rectangles and polylines, which Cairo traces afresh each time."""

import math
from collections import deque
from functools import partial

import cairo
import numpy as np
from numpy.typing import NDArray

from statreel.engine.brush import FAINTEST, FAR, Brush, Projection, Rows, inks_of, padded
from statreel.engine.canvas import Context
from statreel.engine.shapes import Floats, Polylines, Rectangles, Strokes

_STROKE_PIECES = np.linspace(0, 1, 9)[:, None, None]


class StrokeBrush(Brush):
    def __init__(self, shape: Strokes, projection: Projection) -> None:
        super().__init__(shape, projection)
        self.style = self._width, self._dash = _pen(shape.width, shape.dash, projection)
        starts, ends = projection.points(shape.starts), projection.points(shape.ends)
        self.table = np.concatenate((starts, ends, inks_of(shape.colours)), axis=1)
        if np.abs(self.table).max(initial=0) > FAR:
            self.table[:, :2], self.table[:, 2:4] = _cut_short(starts, ends)
        inked = self.table[:, 7] > (FAINTEST if self._width > 0 else math.inf)
        self.visible = inked & (self.table[:, :2] != self.table[:, 2:4]).any(1)

    def boxes(self, rows: Rows) -> Floats:
        table = self.table[rows]
        return _spanning(table[:, :2], table[:, 2:4], self._width / 2 + 1)

    def cover(self, rows: Rows) -> Floats:
        # One box round a long slanting line would be mostly empty.
        table = self.table[rows]
        steps = table[:, 2:4] - table[:, :2]
        if np.abs(steps).min(1).max() < 100:
            return self.boxes(rows)
        joints = table[:, :2] + steps * _STROKE_PIECES
        starts, ends = joints[:-1].reshape(-1, 2), joints[1:].reshape(-1, 2)
        return _spanning(starts, ends, self._width / 2 + 1)

    def _draw(self, context: Context, rows: Rows) -> None:
        context.set_line_width(self._width)
        context.set_dash(self._dash)
        for x0, y0, x1, y1, blue, green, red, alpha in self.table[rows].tolist():
            context.move_to(x0, y0)
            context.line_to(x1, y1)
            context.set_source_rgba(blue, green, red, alpha)
            context.stroke()


class RectangleBrush(Brush):
    def __init__(self, shape: Rectangles, projection: Projection) -> None:
        super().__init__(shape, projection)
        self._width = shape.width * projection.scale
        self._rounding = shape.corner_radius * projection.scale
        self.style = self._width, self._rounding
        corners = projection.points(np.array([shape.starts, shape.ends])).clip(-FAR, FAR)
        low, high = np.minimum(*corners), np.maximum(*corners)
        self.table = np.concatenate(
            (low, high, inks_of(shape.fills), inks_of(shape.colours)), axis=1
        )
        self.visible = _inked(shape) & (high > low).all(1)

    def boxes(self, rows: Rows) -> Floats:
        table = self.table[rows]
        return padded(table[:, :2], table[:, 2:4], self._width / 2 + 1)

    def _draw(self, context: Context, rows: Rows) -> None:
        context.set_line_width(self._width)
        trace = partial(self._trace_rounded, context) if self._rounding > 0 else context.rectangle
        for row in self.table[rows].tolist():
            trace(row[0], row[1], row[2] - row[0], row[3] - row[1])
            _fill_and_stroke(context, row[4:8], row[8:], self._width)

    def _trace_rounded(
        self, context: Context, left: float, top: float, width: float, height: float
    ) -> None:
        radius = min(self._rounding, width / 2, height / 2)
        xs, ys = (left + width - radius, left + radius), (top + height - radius, top + radius)
        for quarter, (across, down) in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)]):
            angle = quarter * math.pi / 2
            context.arc(xs[across], ys[down], radius, angle, angle + math.pi / 2)
        context.close_path()


class PolylineBrush(Brush):
    def __init__(self, shape: Polylines, projection: Projection) -> None:
        super().__init__(shape, projection)
        self._width, self._dash = _pen(shape.width, shape.dash, projection)
        self._closed = shape.closed
        self._points = projection.points(shape.points)
        count, length = self._points.shape[:2]
        self.style = self._width, self._dash, self._closed, length
        inks = inks_of(shape.fills), inks_of(shape.colours)
        self.table = np.concatenate((*inks, self._points.reshape(count, 2 * length)), axis=1)
        self.visible = _inked(shape) & (length > 1)

    def boxes(self, rows: Rows) -> Floats:
        points = self._points[rows]
        return padded(points.min(1), points.max(1), self._width / 2 + 1)

    def cover(self, rows: Rows) -> Floats:
        if len(rows) > 8 or self._closed or self.table[rows, 3].max() > FAINTEST:
            return self.boxes(rows)
        points = self._points[rows]
        starts, ends = points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)
        return _spanning(starts, ends, self._width / 2 + 1)

    def _draw(self, context: Context, rows: Rows) -> None:
        context.set_line_width(self._width)
        context.set_line_join(cairo.LINE_JOIN_ROUND)
        context.set_dash(self._dash)
        for points, inks in zip(self._points[rows], self.table[rows, :8].tolist(), strict=True):
            near = _brought_near(points) if np.abs(points).max() > FAR else points
            deque(map(context.line_to, *near.T.tolist(), strict=True), 0)
            if self._closed:
                context.close_path()
            _fill_and_stroke(context, inks[:4], inks[4:], self._width)


def _inked(shape: Rectangles | Polylines) -> NDArray[np.bool_]:
    filled = shape.fills[:, 3] > FAINTEST
    return filled | (shape.colours[:, 3] > FAINTEST) if shape.width > 0 else filled


def _pen(width: float, dash: tuple[float, ...], to: Projection) -> tuple[float, tuple[float, ...]]:
    return width * to.scale, tuple(length * to.scale for length in dash)


def _spanning(starts: Floats, ends: Floats, margin: float) -> Floats:
    return padded(np.minimum(starts, ends), np.maximum(starts, ends), margin)


def _cut_short(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """The part of each segment that is not far from the frame; a point if there is none."""
    steps = ends - starts
    crossings = (np.array([-FAR, FAR])[:, None, None] - starts) / np.where(steps, steps, 1e-30)
    enter = crossings.min(0).max(1).clip(0, 1)[:, None]
    leave = crossings.max(0).min(1).clip(0, 1)[:, None]
    leave = np.maximum(enter, leave)
    return starts + steps * enter, np.where(leave < 1, starts + steps * leave, ends)


def _brought_near(points: Floats) -> Floats:
    """The same line within the frame, with its far parts pressed against a distant border."""
    entries, exits = _cut_short(points[:-1], points[1:])
    detailed = np.stack((points[:-1], entries, exits), axis=1).reshape(-1, 2)
    near: Floats = np.concatenate((detailed, points[-1:])).clip(-FAR, FAR)
    return near


def _fill_and_stroke(context: Context, fill: list[float], line: list[float], width: float) -> None:
    if fill[3] > FAINTEST:
        context.set_source_rgba(*fill)
        context.fill_preserve()
    if width > 0 and line[3] > FAINTEST:
        context.set_source_rgba(*line)
        context.stroke_preserve()
    context.new_path()
