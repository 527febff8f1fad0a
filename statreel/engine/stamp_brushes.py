"""Dots and glyphs, which are stamped from masks unless they are large."""

import math
from collections import deque
from itertools import repeat

import cairo
import numpy as np
from numpy.typing import NDArray

from statreel.engine import stamps
from statreel.engine.brush import FAINTEST, FAR, Brush, Projection, Rows, inks_of, padded
from statreel.engine.canvas import Context
from statreel.engine.shapes import Discs, Floats, Glyphs

_LARGEST_STAMP = 80


class DiscBrush(Brush):
    def __init__(self, shape: Discs, projection: Projection) -> None:
        super().__init__(shape, projection)
        self.style = self._marker = shape.marker
        centres = _snapped(projection.points(shape.centres), stamps.PHASES)
        radii = _snapped(shape.radii[:, None] * projection.scale, stamps.RADIUS_STEPS)
        self.table = np.concatenate((centres, radii, inks_of(shape.colours)), axis=1)
        self.visible = (self.table[:, 2] > 0) & (self.table[:, 6] > FAINTEST)

    def boxes(self, rows: Rows) -> Floats:
        x, y, radii = self.table[rows, :3].T
        reach = radii * stamps.marker_reach(self._marker) + 1
        return np.array([x - reach, y - reach, x + reach, y + reach])

    def _draw(self, context: Context, rows: Rows) -> None:
        table = self.table[rows]
        if table[:, 2].max() > _LARGEST_STAMP / 2:
            self._draw_mixed(context, table)
        else:
            self._stamp(context, table)

    def _draw_mixed(self, context: Context, table: Floats) -> None:
        for index, (x, y, radius, *ink) in enumerate(table.tolist()):
            if radius > _LARGEST_STAMP / 2:
                stamps.trace_marker(context, self._marker, x, y, radius)
                context.set_source_rgba(*ink)
                context.fill()
            else:
                self._stamp(context, table[index : index + 1])

    def _stamp(self, context: Context, table: Floats) -> None:
        xs, ys, phases = _pixels_and_phases(table)
        kinds = (
            (table[:, 2] * (stamps.RADIUS_STEPS * stamps.PHASES**2)).astype(int) + phases
        ).tolist()
        by_kind = {kind: stamps.dot_stamp(self._marker, kind) for kind in set(kinds)}
        _stamp_all(context, list(map(by_kind.__getitem__, kinds)), xs, ys, table[:, 3:])


class GlyphBrush(Brush):
    def __init__(self, shape: Glyphs, projection: Projection) -> None:
        super().__init__(shape, projection)
        # Rounding lets text that only moves keep its stamps.
        self._scale = float(f"{shape.scale * projection.scale:.5g}")
        self._outlines, self._angle = shape.outlines, float(shape.angle)
        self.style = self._outlines, self._scale, self._angle
        origins = _snapped(projection.points(shape.origins), stamps.PHASES)
        self.table = np.concatenate((origins, inks_of(shape.colours)), axis=1)
        self.visible = self.table[:, 5] > (FAINTEST if self._scale else math.inf)
        own = map(stamps.glyph_box, self._outlines, repeat(self._scale), repeat(self._angle))
        self._own_boxes = np.array(list(own)).reshape(-1, 4)

    def boxes(self, rows: Rows) -> Floats:
        own, origins = self._own_boxes[rows], self.table[rows, :2]
        return padded(own[:, :2] + origins, own[:, 2:] + origins, 1)

    def cover(self, rows: Rows) -> Floats:
        boxes = self.boxes(rows)
        return np.concatenate((boxes[:2].min(1), boxes[2:].max(1)))[:, None]

    def _draw(self, context: Context, rows: Rows) -> None:
        table, scale, angle = self.table[rows], self._scale, self._angle
        outlines = list(map(self._outlines.__getitem__, rows.tolist()))
        if np.abs(self._own_boxes).max() <= 2 * _LARGEST_STAMP:
            xs, ys, phases = _pixels_and_phases(table)
            masks = map(stamps.glyph_stamp, outlines, repeat(scale), repeat(angle), phases.tolist())
            _stamp_all(context, list(masks), xs, ys, table[:, 2:])
            return
        for outline, (x, y, *ink) in zip(outlines, table.tolist(), strict=True):
            stamps.trace_glyph(context, outline, stamps.glyph_matrix(scale, angle, x, y))
            context.set_source_rgba(*ink)
            context.fill()


def _snapped(values: Floats, steps: int) -> Floats:
    return np.rint(values * steps) / steps


def _pixels_and_phases(table: Floats) -> tuple[list[float], list[float], NDArray[np.intp]]:
    places = table[:, :2].T.clip(-FAR, FAR)
    pixels = np.floor(places)
    across, down = (places - pixels) * stamps.PHASES
    xs, ys = pixels.tolist()
    return xs, ys, (down * stamps.PHASES + across).astype(np.intp)


def _stamp_all(
    context: Context,
    masks: list[cairo.ImageSurface],
    xs: list[float],
    ys: list[float],
    inks: Floats,
) -> None:
    if (inks == inks[0]).all():
        context.set_source_rgba(*inks[0].tolist())
        deque(map(context.mask_surface, masks, xs, ys, strict=True), 0)
    else:
        # Zip takes from each in turn, so every stamp gets its own ink with no loop in Python.
        inking = map(context.set_source_rgba, *inks.T.tolist(), strict=True)
        deque(zip(inking, map(context.mask_surface, masks, xs, ys, strict=True), strict=True), 0)
