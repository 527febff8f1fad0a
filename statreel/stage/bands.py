"""Shaded regions around a line: an even strip, a wedge of slopes, a swing, a confidence band."""

from typing import Unpack

import numpy as np
from manim import Animation

from mathcore import Band, Floats, Interval, Line
from statreel.stage.cells import Cell, Live, read
from statreel.stage.ensemble import Ensemble
from statreel.stage.geometry import along
from statreel.stage.mark import Look
from statreel.stage.marks import Area
from statreel.stage.motion import Knob, together
from statreel.stage.plot import Plot
from statreel.stage.ticks import Span, span_of
from statreel.stage.trend import Trend, dashed_line

FADE = 0.07
"""Over what share of the plot's width it fades."""


class Strip(Area):
    """All that lies within `reach` of a line, above or below."""

    def __init__(self, plot: Plot, line: Line, reach: Live[float]) -> None:
        low, high = (lambda: line(plot.xs()) - read(reach)), (lambda: line(plot.xs()) + read(reach))
        super().__init__(plot, plot.xs, low, high, colour="residual", opacity=0.2, from_middle=True)


class Wedge(Area):
    """All the lines through a line's anchor whose slopes lie in an interval."""

    def __init__(self, plot: Plot, line: Live[Line], slopes: Live[Interval]) -> None:
        span: Knob[Span] = Knob(plot.x_span)
        x: Cell[Floats] = Cell(lambda: np.sort([*plot.xs(2, within=span()), read(line).x0]))
        edges = Cell(
            lambda: np.sort([read(line).with_slope(it)(x()) for it in read(slopes)], axis=0)
        )
        super().__init__(plot, x, lambda: edges()[0], lambda: edges()[1], from_middle=True)
        self.span = span

    def spots(self) -> Floats:
        top = self.space.to_screen(self.x(), self.high())
        return np.array([along(top, place) for place in (1.6, 0.4, 1.3, 0.7, 1.85, 0.15)])


class Swing(Ensemble):
    """Where a line stands now, dashed, and the wedge that it sweeps as it moves from there."""

    def __init__(self, line: Trend) -> None:
        plot, start, x = line.plot, line.line(), Cell(lambda: line.plot.xs(2))
        self.start = dashed_line(plot, start, layer=-22)
        wedge = Area(plot, x, lambda: start(x()), lambda: line.line()(x()), colour=line.colour())
        self.marks = self.start, wedge

    def enter(self) -> Animation:
        return together(*(mark.appear(seconds=0.3) for mark in self))


class Ribbon(Area):
    """A band over the plot, or over a `span` of x. It fades out where the `data` end."""

    def __init__(self, plot: Plot, band: Live[Band], **look: Unpack[Look]) -> None:
        self.band: Cell[Band] = Cell(band)
        span: Knob[Span] = Knob(plot.x_span)
        x: Cell[Floats] = Cell(lambda: plot.xs(81, within=span()))
        edges = Cell(lambda: self.band().edges(x()))
        data: Knob[Span] = Knob(span_of(self.band().fit.x_range, pad=0))
        fade = Cell(lambda: FADE * np.ptp(plot.x_span()) * np.array([-1, 0, 0, 1]))
        stops = Cell(lambda: np.repeat(data(), 2) + fade())
        super().__init__(
            plot,
            x,
            lambda: edges()[0],
            lambda: edges()[1],
            strength=lambda: np.interp(x(), stops(), (0, 1, 1, 0)),
            from_middle=True,
            **look,
        )
        self.span, self.data = span, data
