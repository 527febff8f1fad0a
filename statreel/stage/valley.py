"""The cost of every line, with a ball that follows one line as it moves."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from mathcore import Fit, Floats
from statreel.stage.cells import Cell, Live, read
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Curve, Dots, Segments
from statreel.stage.motion import Knob
from statreel.stage.plot import Framing, Plot
from statreel.stage.trend import Trend


class Valley(Ensemble):
    """SSR against the slope. It reaches a little beyond the line's slope on both sides."""

    def __init__(self, box: Live[Box], fit: Fit, line: Trend, **framing: Unpack[Framing]) -> None:
        slopes = fit.slope + np.linspace(-1.12, 1.12, 121) * (fit.slope - line.line().slope)
        heights = fit.ssr_at_slope(slopes)
        self.plot = Plot(box, slopes, (0, float(heights.max())), **framing)
        self.curve = Curve(self.plot, slopes, heights, colour="residual")
        slope, ssr = (lambda: line.line().slope), (lambda: fit.ssr_of(line.line()))
        self.ball = Dots(self.plot, slope, ssr, radius=13, colour="fit")
        self.marks = self.plot, self.curve, self.ball


class Score(Ensemble):
    """Any score against the slope, as a ball that follows a knob."""

    def __init__(
        self, plot: Plot, slope: Knob[float], slopes: Floats, scores: Floats, colour: str
    ) -> None:
        self.plot, self.curve = plot, Curve(plot, slopes, scores, colour=colour)
        self.ball = Dots(
            plot, slope, lambda: np.interp(slope(), slopes, scores), colour="fit", radius=13
        )
        self.marks = plot, self.ball, self.curve


class SliderMap(Ensemble):
    """A line's slope and height as two sliders, which are also the axes of a map of all lines."""

    def __init__(self, box: Box, line: Trend, rings: Floats, title: str) -> None:
        heights, slopes = rings
        self.plot = Plot(box, slopes, heights, x_title="Slope", y_title=title)
        self.slope, self.lift = Cell(lambda: line.line().slope), Cell(lambda: line.line().y0)
        (x0, x1), (y0, y1), free = self.plot.x_span(), self.plot.y_span(), self.plot.unclipped()
        x, y = Cell(lambda: [self.slope(), x0]), Cell(lambda: [y0, self.lift()])
        colours = ["fit", "second"]
        tracks = Segments(
            free, x0, y0, [x1, x0], [y0, y1], colour=colours, thickness=14, opacity=0.45
        )
        handles = Dots(free, x, y, colour=colours, radius=12)
        self.marks = self.plot, tracks, handles
        self.guides = Segments(
            self.plot, x, y, self.slope, self.lift, thickness=2, dashed=True, colour="chance"
        )
        self.ball = Dots(self.plot, self.slope, self.lift, colour="text", radius=13)
        self.contours = Curve(
            self.plot, slopes, heights, colour="residual", thickness=3, opacity=0.55
        )


class CostChart(Ensemble):
    """The cost of every height of a flat line, lying beside that line's plot.

    The curve reaches as far as `swept`, which follows the line until it is set.
    """

    def __init__(
        self, box: Box, line: Trend, cost: Callable[[Any], Any], title: str, kinks: Live[Floats]
    ) -> None:
        beside, colour, height = line.plot, line.colour(), Cell(lambda: line.line().y0)
        heights = Cell(lambda: np.union1d(np.linspace(*beside.y_span()), read(kinks)))
        self.swept: Knob[float] = Knob(height)
        reached = Cell(lambda: heights().clip(None, self.swept()))
        costs = Cell(lambda: (0, 1.08 * cost(heights()).max()))
        self.plot = Plot(box, costs, beside.y_span, y_title=title, ticks="")
        self.ball = Dots(self.plot, lambda: cost(height()), height, colour=colour, radius=13)
        self.marks = (
            self.plot,
            Curve(self.plot, lambda: cost(reached()), reached, colour=colour),
            self.ball,
        )
