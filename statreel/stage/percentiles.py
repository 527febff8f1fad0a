"""What a quantile line is: percentiles in strips of x, the share under it, and the pulls on it."""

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

FORCES = 1, 9
"""Of a point above the line, and of one under it. They balance at the 10th percentile."""
SIDES = ("pull up", "data"), ("pull down", "second")


class Strips(Ensemble):
    """Groups of neighbours in x, each shaded, with a cut over its lowest tenth.

    One shows `first`, until `show_all`.
    """

    def __init__(self, cloud: Cloud, groups: Neighbours) -> None:
        self._cloud, self._groups, plot = cloud, groups, cloud.plot
        self._first = first = np.arange(len(groups.x)) == len(groups.x) * 2 // 3
        cuts = groups.cuts(0.1)
        left = Cell(lambda: groups.x[:, 0] - 12 * plot.units()[0])
        right = Cell(lambda: groups.x[:, -1] + 12 * plot.units()[0])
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
    """The share of the rows under a line, as a bar that fills. `beside` is the room next to it."""

    def __init__(self, box: Box, fit: Fit, line: Trend) -> None:
        share = Cell(lambda: line.line().share_below(fit.x, fit.y))
        heading, below = box.rows(1, 7, gap=8)
        column, self.beside = below.inset(0, 14).columns(1, 4.5, gap=24)
        bar, shown = Within(column), Cell(lambda: figure(share(), percent()))
        self.whole = Boxes(bar, 0, 0, 1, 1, colour="data", fill=0.25)
        self.part = Boxes(bar, 0, 0, 1, share, colour="second", fill=0.8)
        self.reading = Label(
            "{share} under the line", heading, anchor="left", size=46, colour="second", share=shown
        )
        self.marks = self.whole, self.part, self.reading


class TugOfWar(Ensemble):
    """Each side's share of all the pull, as an arrow and as a sum."""

    def __init__(self, box: Box, fit: Fit, trend: Trend) -> None:
        self._space, line = Within(box), trend.line
        under, on_it = (
            Cell(lambda: line().share_below(fit.x, fit.y)),
            Cell(lambda: line().share_on(fit.x, fit.y)),
        )
        self._counts = Cell(lambda: np.rint(fit.n * np.array([1 - under() - on_it(), under()])))
        self._words = box.slice(0.17, 1).inset(0, 140).rows(1, 1, gap=0)
        self.up, self.down = self._total(0), self._total(1)
        self.marks = *self.up, *self.down

    def _total(self, side: int) -> tuple[Segments, Label]:
        (words, colour), way = SIDES[side], 1 - 2 * side
        pulls = Cell(lambda: self._counts() * FORCES)
        tip = Cell(lambda: 0.5 + 0.5 * way * pulls()[side] / (pulls().sum() or 1))
        return (
            Segments(self._space, 0.07, 0.5, 0.07, tip, colour=colour, thickness=9, tips="arrow"),
            Label(
                words + "\n{count} × {force} = {pull}",
                self._words[side],
                anchor="left",
                size=42,
                colour=colour,
                count=lambda: round(self._counts()[side]),
                force=FORCES[side],
                pull=lambda: round(pulls()[side]),
            ),
        )
