"""Why a quantile line settles where it does: the pull of the points above it and under it."""

from collections.abc import Callable

import numpy as np

from mathcore import Fit
from statreel.figures import short
from statreel.stage.cells import Cell
from statreel.stage.cloud import some_rows
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Segments
from statreel.stage.space import Within
from statreel.stage.text import Label
from statreel.stage.trend import Trend

MOST_PULLS = 300
PIXELS = 13
"""The length of one point's arrow, for a force of 1."""


class TugOfWar(Ensemble):
    """Each point's pull on the line, and beside that each side's total. Forces add up to 10."""

    def __init__(self, box: Box, fit: Fit, trend: Trend, quantile: Callable[[], float]) -> None:
        self._space, line = Within(box), trend.line
        under, on_it = (
            Cell(lambda: line().share_below(fit.x, fit.y)),
            Cell(lambda: line().share_on(fit.x, fit.y)),
        )
        self._counts = Cell(lambda: np.rint(fit.n * np.array([1 - under() - on_it(), under()])))
        self._forces = Cell(lambda: 10 * np.array([quantile(), 1 - quantile()]))
        self.knot = Segments(self._space, 0, 0.5, 0.14, 0.5, colour="fit", thickness=8, layer=-5)
        x, y = (column[some_rows(fit.n, MOST_PULLS)] for column in (fit.x, fit.y))
        is_under = Cell(lambda: line().is_above(x, y))

        def pulls(index: int, colour: str) -> Segments:
            way, feet = 1 - 2 * index, Cell(lambda: line()(x))
            length = Cell(lambda: way * self._forces()[index] * PIXELS * trend.plot.units()[1])
            arrows = Segments(
                trend.plot, x, feet, x, lambda: feet() + length(), thickness=2, tips="arrow"
            )
            return arrows.set(colour=colour, opacity=lambda: 0.8 * (is_under() == index))

        self.up = *self._side(0, "pull up", "data"), pulls(0, "data")
        self.down = *self._side(1, "pull down", "second"), pulls(1, "second")
        self.marks = self.knot, *self.up, *self.down

    def _side(self, index: int, words: str, colour: str) -> tuple[Segments, Label]:
        way, pulls = 1 - 2 * index, Cell(lambda: self._counts() * self._forces())
        tip = Cell(lambda: 0.5 + 0.5 * way * pulls()[index] / (pulls().sum() or 1))
        count, force = (
            Cell(lambda: round(self._counts()[index])),
            Cell(lambda: round(float(self._forces()[index]), 1)),
        )
        beside = self._space.at(0.2, 0.5 + 0.14 * way)
        return (
            Segments(self._space, 0.07, 0.5, 0.07, tip, colour=colour, thickness=9, tips="arrow"),
            Label(
                words + " {pull}\n= {count} × {force}",
                beside,
                anchor="left",
                size=38,
                colour=colour,
                count=count,
                force=lambda: short(force()),
                pull=lambda: round(count() * force()),
            ),
        )
