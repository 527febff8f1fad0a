"""The two means of a cloud, each point's rectangle with them, and steps away from them."""

from typing import Any, ClassVar

import numpy as np
from manim import Animation

from mathcore import Fit, Floats, Mask, wide_run
from statreel.figures import short
from statreel.stage.cells import Cell
from statreel.stage.cloud import Cloud, some_rows
from statreel.stage.ensemble import Ensemble
from statreel.stage.mark import Look, enter
from statreel.stage.marks import Boxes, Bracket, Dots
from statreel.stage.motion import together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.ticks import span_of
from statreel.stage.trend import SOME_MARKS, Rule, Trend, rise_over_run

MOST_RECTANGLES = 150


class Means(Ensemble):
    """A line at each mean, and the point where they cross."""

    def __init__(self, plot: Plot, fit: Fit) -> None:
        self.x, self.y = Rule(plot, x=fit.x_mean), Rule(plot, y=fit.y_mean)
        self.point = Dots(plot, fit.x_mean, fit.y_mean, colour="text", radius=9)
        self.marks = self.x, self.y, self.point
        self._plot = plot

    def as_origin(self) -> Animation:
        """Measure both axes from the means."""
        x, y = self.x.value(), self.y.value()
        titles = {"x_title": "{x_var} − {x_bar}", "y_title": "{y_var} − {y_bar}"}
        axes = self._plot.to(x_units=(x, 1), y_units=(y, 1), **titles, seconds=2)
        return together(
            axes, *(rule.to(colour="text", thickness=4, seconds=2) for rule in (self.x, self.y))
        )


class SlopeStep(Ensemble):
    """A round step along the fitted line, with its run and its rise. `figures` names those two."""

    def __init__(self, plot: Plot, fit: Fit, digits: int = 3) -> None:
        run = wide_run(fit, plot.x_span()[1])
        self.figures = {"run": short(run), "rise": short(fit.line.rise(run), digits)}
        across, up = rise_over_run(plot, fit.line, fit.x_mean + run / 2, run)
        values: dict[str, Any] = {"size": 38, **self.figures}
        self.run = Tag("run {run}", across, side="bottom", **values)
        self.rise = Tag("rise {rise}", up, side="right", **values)
        self.marks = across, self.run, up, self.rise

    def enter(self) -> Animation:
        return enter(*self, stagger=0.4)


class SdStep(Ensemble):
    """One SD across from the point of means, then up to a line, beside a bracket one SD tall."""

    def __init__(self, line: Trend, fit: Fit) -> None:
        self.across, self.up = rise_over_run(line.plot, line.line, fit.x_mean, fit.x_sd)
        ends, x = (fit.y_mean, fit.y_mean + fit.y_sd), fit.x_mean + 1.08 * fit.x_sd
        self.bracket = Bracket(line.plot, ends, x=x, colour="text").set(thickness=3)
        self.run = Tag("1 SD = {x_sd}", self.across, side="bottom", size=42)
        self.height = Tag("1 SD = {y_sd}", self.bracket, side="right", size=42)
        self.rise = Tag("{r} × {y_sd}", self.up, side="left", size=42)
        self.marks = self.across, self.up, self.bracket, self.run, self.height, self.rise
        self.room = {
            "x": span_of(fit.x, fit.x_mean + 1.9 * fit.x_sd, pad=0.05),
            "y": span_of(fit.y, *fit.within_sds(1)[1]),
        }


class Products(Boxes):
    """From the point of means to each dot, coloured by the sign of its area."""

    DEFAULTS: ClassVar[Look] = {"layer": -50}
    POSITIVE, NEGATIVE = "fit", "second"

    def __init__(self, cloud: Cloud, fit: Fit) -> None:
        drawn = len(cloud.drawn()[0])
        kept = some_rows(drawn, MOST_RECTANGLES)
        x: Cell[Floats] = Cell(lambda: cloud.drawn()[0][kept])
        y: Cell[Floats] = Cell(lambda: cloud.drawn()[1][kept])
        self.is_negative: Cell[Mask] = Cell(lambda: (x() > fit.x_mean) != (y() > fit.y_mean))
        super().__init__(
            cloud.plot,
            x,
            y,
            fit.x_mean,
            fit.y_mean,
            fill=min(0.3, 1.2 * len(kept) ** -0.6),
            sideways=True,
            colour=lambda: np.where(self.is_negative(), self.NEGATIVE, self.POSITIVE),
            opacity=min(1, 2.6 * len(kept) ** -0.33),
        )
        if len(kept) < drawn:
            self.context.note(SOME_MARKS)
