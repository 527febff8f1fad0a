"""Pictures of totals: residuals laid end to end, and squares poured into a bar."""

import math
from collections.abc import Callable
from typing import Any, ClassVar, Unpack

import numpy as np

from statreel.engine.shapes import Floats, Rectangles, Shape, Strokes
from statreel.stage.cells import Cell, Live, read
from statreel.stage.ensemble import Ensemble
from statreel.stage.geometry import FRAME, clipped, nearest_within, pairs
from statreel.stage.layout import Box
from statreel.stage.mark import Look, Mark
from statreel.stage.marks import Boxes, Spanning
from statreel.stage.motion import Knob, Timing, Tween, blend
from statreel.stage.space import SCREEN, Space, Within
from statreel.stage.trend import Residuals


class Piles(Mark):
    """Copies of the residuals, which fly into two piles: those above the line, and those below.

    The piles are as high as `totals`, which cover rows that are not drawn too.
    """

    def __init__(self, residuals: Residuals, totals: tuple[float, float], box: Box) -> None:
        super().__init__(SCREEN, colour=lambda: residuals.picked(residuals.colour()))
        self._residuals, self._totals, self._box = residuals, np.abs(totals), box

    def row_count(self) -> int:
        return len(self._residuals.x0())

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        timing = {"lag": 0.6, **timing}
        return super().enter(**timing)

    def draw(self) -> tuple[Shape, ...]:
        dots, feet = self._residuals.ends()
        lengths, box = dots[:, 1] - feet[:, 1], self._box
        tops, shares = np.zeros((2, len(lengths)))
        for rows, total in zip((lengths > 0, lengths < 0), self._totals, strict=True):
            shares[rows] = lengths[rows] / lengths[rows].sum() * total / self._totals.max()
            tops[rows] = shares[rows].cumsum()
        x, half = box.left + box.width * np.where(lengths > 0, 0.25, 0.75), box.width / 8
        dots, feet = clipped(dots, feet, self._residuals.cloud.plot.limits())
        pen = pairs(self._residuals.pen() / 2, 0)
        lows, highs = np.minimum(dots, feet) - pen, np.maximum(dots, feet) + pen
        low = pairs(x - half, box.bottom + box.height * (tops - shares))
        high = pairs(x + half, box.bottom + box.height * tops)
        grown = np.broadcast_to(self.grown(), len(x))
        colours = self.colours(len(x), np.minimum(20 * grown, 0.9))
        # Each turns into a slab only as it lands, so that it reads as a residual on the way.
        middles, reach = (
            blend(lows + highs, low + high, grown) / 2,
            blend(highs - lows, high - low, grown**4) / 2,
        )
        floor = np.reshape([box.at(0, 0), box.at(1, 0)], (2, 1, 2))
        grey = self.context.theme.rows("chance") * (
            1,
            1,
            1,
            np.max(self.visibility()) * min(8 * grown.max(), 1),
        )
        return Rectangles(middles - reach, middles + reach, colours, colours), Strokes(
            floor[0], floor[1], grey, 2
        )


class Pour(Mark):
    """Copies of some boxes, which fly into a bar or a segment and vanish there as it grows.

    Where there are several bars, `which` gives each box its own.
    """

    DEFAULTS: ClassVar[Look] = {"layer": -10}

    def __init__(self, squares: Boxes, into: Spanning, which: Any = 0) -> None:
        super().__init__(SCREEN, colour=lambda: squares.picked(squares.colour()))
        self._squares, self._into, self._which = squares, into, np.asarray(which, dtype=int)

    def row_count(self) -> int:
        return len(self._squares.ends()[0])

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        """Give the bar's own entry the same seconds."""
        timing = {"lag": 0.55, **timing}
        targets: Any = {self.grown: 1.0}
        return Tween(
            targets,
            origins={self.grown: 0.0},
            adds=[self],
            removes=[self],
            rows=self.row_count,
            **timing,
        )

    def draw(self) -> tuple[Shape, ...]:
        limits, count = self._squares.space.limits() or FRAME, self.row_count()
        corners = [nearest_within(corner, limits) for corner in self._squares.ends()]
        foot, head = (end[self._which] for end in self._into.ends())
        shares = np.linspace(0, 1, count)
        landing = foot + pairs(0.5, shares) * (head - foot)
        grown = np.broadcast_to(self.grown(), count)
        starts, ends = (blend(corner, landing, grown) for corner in corners)
        alpha = np.minimum(8 * grown, 1) * (grown < 1)
        fills, edges = self.colours(count, 0.12 * alpha), self.colours(count, 0.7 * alpha)
        return (Rectangles(starts, ends, fills, edges, 2),)


class SumBar(Ensemble):
    """TSS as a bar: what a line leaves of it lies below, and the share that it explains above."""

    def __init__(self, box: Live[Box], explained: Live[float]) -> None:
        space = Within(box)

        def level() -> float:
            return 1 - read(explained)

        self.left = Boxes(space, 0, 0, 1, level, colour="residual", fill=0.75, thickness=0)
        self.gone = Boxes(space, 0, level, 1, 1, colour="fit", fill=0.3, thickness=0)
        self.outline = Boxes(space, 0, 0, 1, 1, colour="chance", fill=0, thickness=3, layer=-45)
        self.marks = self.left, self.gone, self.outline


class SumSquare(Boxes):
    """A sum of squares as one square, with a bottom corner at (x, 0). `scale` is the side that an
    area of 1 has, and is negative for a square that reaches to the left."""

    MOST_ACROSS = 60
    GROUT = 0.16

    def __init__(
        self, space: Space, x: float, area: float, scale: Live[float], colour: str
    ) -> None:
        self.root, self._scale = Knob(math.sqrt(area)), Cell(scale)
        far, top = (
            (lambda: x + self._scale() * self.root()),
            (lambda: abs(self._scale()) * self.root()),
        )
        super().__init__(space, x, 0, far, top, colour=colour, fill=0.75, thickness=0)

    def tiles(self, area: float, count: int | None = None) -> Boxes:
        """Tiles of this area, row by row: so many whole ones, or else cut to fill the square.

        Too many to see are one.
        """
        side = math.sqrt(area)
        across = max(math.ceil(self.root() / side - 1e-9), 1)
        if across > self.MOST_ACROSS:
            side, across, count = 2 * self.root(), 1, None
        starts = side * np.array(np.divmod(np.arange(count or across**2), across)[::-1])
        grout = min(self.GROUT * side, 0.008 * self.root())

        def corner(offset: float) -> tuple[Callable[[], Floats], Callable[[], Floats]]:
            edge = Cell(lambda: math.inf if count else self.root())
            reach = Cell(lambda: np.minimum(starts + offset, edge()) * self._scale())
            return (lambda: self.x0() + reach()[0]), (lambda: np.abs(reach()[1]))

        corners = *corner(0), *corner(side - grout)
        return Boxes(self.space, *corners, colour="residual", fill=0.9, thickness=0, layer=-45)
