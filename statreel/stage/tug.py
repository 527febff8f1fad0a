"""Why a quantile line settles where it does: the pull of the points above it and under it."""

from collections.abc import Callable

import numpy as np

from mathcore import Fit, Line
from statreel.figures import short
from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Segments
from statreel.stage.space import Within
from statreel.stage.text import Label


class TugOfWar(Ensemble):
    """Two arrows, each as long as its side's share of all the pull. Forces add up to 10."""

    def __init__(self, box: Box, fit: Fit, line: Cell[Line], quantile: Callable[[], float]) -> None:
        self._space = Within(box)
        under, on_it = (
            Cell(lambda: line().share_below(fit.x, fit.y)),
            Cell(lambda: line().share_on(fit.x, fit.y)),
        )
        self._counts = Cell(lambda: np.rint(fit.n * np.array([1 - under() - on_it(), under()])))
        self._forces = Cell(lambda: 10 * np.array([quantile(), 1 - quantile()]))
        self.knot = Segments(self._space, 0, 0.5, 0.14, 0.5, colour="fit", thickness=8, layer=-5)
        self.up, self.down = self._side(0, "pull up", "data"), self._side(1, "pull down", "second")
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
