"""What a quantile line is: percentiles in strips of x, and the share of rows under it."""

import numpy as np
from manim import Animation

from mathcore import Fit, Mask, Neighbours
from statreel.figures import figure, percent
from statreel.stage.cells import Cell
from statreel.stage.cloud import Cloud
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Boxes, Segments
from statreel.stage.motion import together
from statreel.stage.space import Within
from statreel.stage.text import Label
from statreel.stage.ticks import Span, span_of
from statreel.stage.trend import Trend


class Strips(Ensemble):
    """Groups of neighbours in x, each shaded, with a cut over its lowest tenth.

    One shows `first`, until `show_all`.
    """

    def __init__(self, cloud: Cloud, groups: Neighbours) -> None:
        self._cloud, self._groups, plot = cloud, groups, cloud.plot
        self._first = first = np.arange(len(groups.x)) == len(groups.x) * 2 // 3
        cuts = groups.cuts(0.1)
        drawn = Cell(lambda: cloud.jittered_x()[groups.rows])
        left = Cell(lambda: drawn().min(axis=1) - 12 * plot.units()[0])
        right = Cell(lambda: drawn().max(axis=1) + 12 * plot.units()[0])
        bottom, top = (lambda: plot.y_at(0)), (lambda: plot.y_at(1))
        self.shades = Boxes(plot, left, bottom, right, top, fill=0.1, thickness=0, colour="chance")
        self.cuts = Segments(plot, left, cuts, right, cuts, colour="fit", thickness=10, layer=-10)
        self.marks = self.shades.set(opacity=1.0 * first), self.cuts.set(opacity=1.0 * first)
        self.first_cut = plot.at(lambda: right()[first][0], cuts[first][0])
        self._low = groups.y < cuts[:, None]

    def view(self, *, first: bool) -> dict[str, Span]:
        """Around the first strip, or around them all."""
        x, y = self._groups.x, self._groups.y
        if not first:
            return {"x": span_of(x, pad=0.05), "y": span_of(y, pad=0.08)}
        reach = max(2 * np.ptp(x[self._first]), np.ptp(x) / 8) * np.array([-1, 1])
        x, y = x[self._first].mean() + reach, y[self._first]
        return {"x": span_of(x, pad=0), "y": span_of(y, pad=0.15)}

    def members(self, *, first: bool, low: bool = False) -> Mask:
        """Which of the table's rows are in the strips, or under their cuts."""
        chosen = (self._first | (not first))[:, None] & (self._low | (not low))
        return np.isin(np.arange(self._cloud.row_count()), self._groups.rows[chosen])

    def show_all(self) -> Animation:
        return together(*(mark.to(opacity=1.0, seconds=2, lag=0.6) for mark in self))


class ShareUnder(Ensemble):
    """The share of the rows under a line, as a bar that fills."""

    def __init__(self, box: Box, fit: Fit, line: Trend) -> None:
        share = Cell(lambda: line.line().share_below(fit.x, fit.y))
        column = box.inset(0, 40).slice(0, 0.24)
        bar, shown = Within(column), Cell(lambda: figure(share(), percent()))
        self.whole = Boxes(bar, 0, 0, 1, 1, colour="data", fill=0.25)
        self.part = Boxes(bar, 0, 0, 1, share, colour="second", fill=0.8)
        level = bar.at(1.3, lambda: np.clip(share(), 0.1, 0.9))
        self.reading = Label(
            "{share}\nunder", level, anchor="left", size=56, colour="second", share=shown
        )
        self.marks = self.whole, self.part, self.reading
