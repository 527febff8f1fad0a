"""Why a quantile line settles where it does: the pull of the points above it and under it."""

import numpy as np

from mathcore import Fit
from statreel.stage.cells import Cell
from statreel.stage.cloud import some_rows
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Segments
from statreel.stage.space import Within
from statreel.stage.text import Label
from statreel.stage.trend import Trend

MOST_PULLS = 300
FORCES = 1, 9
"""Of a point above the line, and of one under it. They balance at the 10th percentile."""
SIDES = ("pull up", "data"), ("pull down", "second")


class TugOfWar(Ensemble):
    """Each side's share of all the pull, as an arrow. `pulls` are the single points' arrows."""

    def __init__(self, box: Box, fit: Fit, trend: Trend) -> None:
        self._space, self._trend, self._fit, line = Within(box), trend, fit, trend.line
        under, on_it = (
            Cell(lambda: line().share_below(fit.x, fit.y)),
            Cell(lambda: line().share_on(fit.x, fit.y)),
        )
        self._counts = Cell(lambda: np.rint(fit.n * np.array([1 - under() - on_it(), under()])))
        self._words = box.slice(0.17, 1).inset(0, 140).rows(1, 1, gap=0)
        self.up, self.down = self._total(0), self._total(1)
        self.pulls = self._pulls(0), self._pulls(1)
        self.marks = *self.up, *self.down, *self.pulls

    def _pulls(self, side: int) -> Segments:
        plot, line, fit = self._trend.plot, self._trend.line, self._fit
        x, y = (column[some_rows(fit.n, MOST_PULLS)] for column in (fit.x, fit.y))
        pixels, thickness = (26, 6) if fit.n <= 12 else (13, 3)
        feet = Cell(lambda: line()(x))
        tips = Cell(lambda: feet() + (1 - 2 * side) * FORCES[side] * pixels * plot.units()[1])
        arrows = Segments(plot, x, feet, x, tips, thickness=thickness, tips="arrow", layer=-32)
        return arrows.set(
            colour=SIDES[side][1], opacity=lambda: 1.0 * (line().is_above(x, y) == side)
        )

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
                size=38,
                colour=colour,
                count=lambda: round(self._counts()[side]),
                force=FORCES[side],
                pull=lambda: round(pulls()[side]),
            ),
        )
