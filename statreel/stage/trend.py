"""Straight lines across a plot, and the residuals and squares that hang on them."""

import math
from typing import Any, ClassVar, Unpack

import numpy as np

from mathcore import Line, Lines
from statreel.engine.shapes import Floats, Shape, Strokes
from statreel.stage.cells import Cell, Live, read
from statreel.stage.cloud import Cloud, some_rows
from statreel.stage.geometry import between, clipped, pairs
from statreel.stage.mark import Look
from statreel.stage.marks import Boxes, Segments, Stroked
from statreel.stage.motion import Knob, Timing, Tween
from statreel.stage.plot import Plot
from statreel.stage.space import Space
from statreel.stage.ticks import Span

MOST_RESIDUALS = 1000
MOST_SQUARES = 300
SOME_MARKS = "only some rows marked"


class Trend(Stroked):
    """One `Line`, or a fan of `Lines`, from edge to edge or over a `span` of x."""

    DEFAULTS: ClassVar[Look] = {"colour": "fit", "layer": -20}

    def __init__(
        self,
        plot: Plot,
        line: Live[Line] | Live[Lines],
        *,
        span: Live[Span] | None = None,
        thickness: Any = 6,
        dashed: bool = False,
        **look: Unpack[Look],
    ) -> None:
        if isinstance(read(line), Lines):
            look = {"layer": -35, **look}
        super().__init__(plot, thickness, dashed, **look)
        self.plot = plot
        self.line: Knob[Any] = Knob(line)
        self.span: Knob[Span] = Knob(span or plot.x_span)

    def row_count(self) -> int:
        return len(self.line()) if isinstance(self.line(), Lines) else 1

    def ends(self) -> tuple[Floats, Floats]:
        """Where each line comes into view, and where it leaves."""
        (left, right), (bottom, top) = self.plot.x_span(), self.plot.y_span()
        x = np.clip(self.span(), left, right)
        # As shares of the plot, so that clipping is as exact in any units.
        shares = pairs((x - left) / (right - left), (self.line()(x) - bottom) / (top - bottom))
        shares = shares.reshape(-1, 2, 2)
        starts, ends = clipped(shares[:, 0], shares[:, 1], (0, 0, 1, 1))
        area = self.plot.area()
        size, corner = (area.width, area.height), area.point("bottom-left")
        return np.clip(starts, 0, 1) * size + corner, np.clip(ends, 0, 1) * size + corner

    def spots(self) -> Floats:
        starts, ends = self.ends()
        return between(starts[0], ends[0], [0.85, 0.75, 0.62, 0.5, 0.35, 0.2, 0.08])

    def draw(self) -> tuple[Shape, ...]:
        starts, ends = self.ends()
        ends = starts + (ends - starts) * np.reshape(self.grown(), (-1, 1))
        colours = self.colours(len(starts))
        return (Strokes(starts, ends, colours, self.pen(), self.dash, self.plot.limits()),)


def dashed_line(plot: Plot, line: Line, layer: float = -19) -> Trend:
    """A line to compare with: the truth, or where another line was."""
    return Trend(plot, line, colour="chance", dashed=True, thickness=4, layer=layer)


def fan(plot: Plot, lines: Live[Lines], opacity: Any = 0.35) -> Trend:
    """The lines of many samples."""
    return Trend(plot, lines, colour="doubt", thickness=2, opacity=opacity)


class Rule(Segments):
    """A line from edge to edge at one x or one y, dashed unless told otherwise."""

    DEFAULTS: ClassVar[Look] = {"colour": "chance", "layer": -40}

    def __init__(
        self,
        plot: Plot,
        *,
        x: Any = None,
        y: Any = None,
        thickness: Any = 3,
        dashed: bool = True,
        **look: Unpack[Look],
    ) -> None:
        self.value: Knob[Any] = Knob(y if x is None else x)
        span = plot.x_span if x is None else plot.y_span
        ends = [(self.value, lambda: span()[0]), (self.value, lambda: span()[1])]
        (x0, y0), (x1, y1) = (end[::-1] if x is None else end for end in ends)
        super().__init__(plot, x0, y0, x1, y1, thickness=thickness, dashed=dashed, **look)

    def spots(self) -> Floats:
        starts, ends = self.ends()
        return between(starts[0], ends[0], [0.92, 0.8, 0.6, 0.4, 0.1])


def rise_over_run(
    plot: Space, line: Live[Line], x: Live[float], run: Live[float]
) -> tuple[Segments, Segments]:
    """A step along x from a point on the line, and the step in y that leads back to it."""
    course: Cell[Line] = Cell(line)
    end: Cell[float] = Cell(lambda: read(x) + read(run))
    start_y, end_y = (lambda: course()(read(x))), (lambda: course()(end()))
    return (
        Segments(plot, x, start_y, end, start_y, thickness=5, layer=-18),
        Segments(
            plot, end, start_y, end, end_y, thickness=5, colour="fit", tips="arrow", layer=-18
        ),
    )


class _Misses:
    """Some of a cloud's drawn rows, or their places on a line `start`, and the line's height."""

    def __init__(
        self, cloud: Cloud, line: Trend | Live[Line], most: int, start: Line | None = None
    ) -> None:
        self.line: Cell[Line] = line.line if isinstance(line, Trend) else Cell(line)
        drawn = np.arange(cloud.row_count())[cloud.rows]
        kept = some_rows(len(drawn), most)
        self.rows = drawn[kept]
        self.x: Cell[Floats] = Cell(lambda: cloud.drawn()[0][kept])
        self.y: Cell[Floats] = Cell(lambda: start(self.x()) if start else cloud.drawn()[1][kept])
        self.fitted: Cell[Floats] = Cell(lambda: self.line()(self.x()))
        if len(kept) < len(drawn):
            cloud.context.note(SOME_MARKS)


class Residuals(Segments):
    """From each dot to the line. A colour or opacity for each row covers all the cloud's rows."""

    DEFAULTS: ClassVar[Look] = {"colour": "residual", "layer": -40}

    def __init__(self, cloud: Cloud, line: Trend | Live[Line], **look: Unpack[Look]) -> None:
        misses = _Misses(cloud, line, MOST_RESIDUALS)
        thickness = float(np.clip(cloud.usual_radius / 2.8, 1.5, 4.5))
        look = {"opacity": cloud.usual_opacity, **look}
        x, y = misses.x, misses.y
        super().__init__(cloud.plot, x, y, x, misses.fitted, thickness=thickness, **look)
        self.cloud, self.rows = cloud, misses.rows

    def row_count(self) -> int:
        return self.cloud.row_count()

    def spots(self) -> Floats:
        """The middles of the longest residuals in view."""
        starts, ends = clipped(*self.ends(), self.cloud.plot.limits())
        return np.asarray((starts + ends)[np.argsort(-np.abs(ends - starts)[:, 1])[:8]] / 2)

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        return super().enter(**{"seconds": 1.6, "lag": 0.6, "order": self.cloud.x(), **timing})


def explained_gaps(cloud: Cloud, line: Trend, mean: float) -> Segments:
    """From the mean to the line, at each dot."""
    rows = _Misses(cloud, line, MOST_SQUARES)
    gaps = Segments(cloud.plot, rows.x, mean, rows.x, rows.fitted, thickness=2, layer=-42)
    return gaps.set(colour="fit", opacity=0.6)


def square_on(plot: Plot, x: float, y: Live[float], line: Trend) -> Boxes:
    """One point's square, on the side where the plot has more room."""
    inwards = 1 if x < np.mean(plot.x_span()) else -1
    fitted: Cell[float] = Cell(lambda: line.line()(x))

    def far_side() -> float:
        across, up = plot.units()
        return x + inwards * abs(read(y) - fitted()) * across / up

    return Boxes(plot, x, y, far_side, fitted, colour="residual", thickness=3, sideways=True)


class Squares(Boxes):
    """Each residual's square, square on the screen. They keep clear of a line of slope `lean`.

    With `start`, the gaps are from that line and not from the dots.
    """

    DEFAULTS: ClassVar[Look] = {"colour": "residual", "layer": -50}

    def __init__(
        self,
        cloud: Cloud,
        line: Trend | Live[Line],
        *,
        lean: float = 1,
        start: Line | None = None,
        **look: Unpack[Look],
    ) -> None:
        misses = _Misses(cloud, line, MOST_SQUARES, start)

        def far_side() -> Floats:
            across, up = cloud.plot.units()
            return misses.x() - math.copysign(across / up, lean) * (misses.y() - misses.fitted())

        count = len(misses.rows)
        look = {"opacity": 1.0 if count <= 12 else min(0.8, 2.6 * count**-0.33), **look}
        corners = misses.x, misses.y, far_side, misses.fitted
        # Where they pile up deep, a fainter fill keeps the dots in sight.
        sides = np.minimum(np.abs(misses.y() - misses.fitted()) / np.ptp(cloud.plot.y_span()), 1)
        depth = float(np.mean(read(look["opacity"])) * (sides @ sides))
        fill, pen = (0.25, 3) if count <= 12 else (0.2 / max(depth, 1.25), 2)
        super().__init__(cloud.plot, *corners, fill=fill, thickness=pen, sideways=True, **look)
        self.cloud, self.rows = cloud, misses.rows

    def row_count(self) -> int:
        return self.cloud.row_count()
