"""One row on the move, and the two kinds of line that follow it."""

from dataclasses import replace
from functools import partial

import numpy as np

from mathcore import Drag
from statreel.stage.cells import Cell, Live, read
from statreel.stage.mark import Mark
from statreel.stage.marks import Dots, Segments
from statreel.stage.motion import Knob, Tween, gentle
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.trend import Trend


class Dragged:
    """Its place and both lines are live, whichever `mathcore.Drag` it is on."""

    def __init__(self, first: Drag) -> None:
        self._drag, self._progress = drag, progress = Cell(first), Knob(0.0)
        self.x, self.y = Cell(lambda: drag().x(progress())), Cell(lambda: drag().y(progress()))
        self.squares_line = Cell(lambda: drag().squares_line(progress()))
        self.absolute_line = Cell(lambda: drag().absolute_line(progress()))

    def dot(self, plot: Plot) -> Dots:
        return Dots(plot, self.x, self.y, colour="text", radius=13)

    def pivot(self, plot: Plot) -> Dots:
        """Under the point of means, which the least-squares line always passes through."""
        x, y = Cell(lambda: self.squares_line().x0), Cell(lambda: self.squares_line().y0)
        return Dots(
            plot, x, lambda: y() - 30 * plot.units()[1], colour="text", marker="triangle", radius=26
        )

    def arm(self, plot: Plot, x: Live[float]) -> Segments:
        """Level with the point of means, from there to this x."""
        start, y = Cell(lambda: self.squares_line().x0), Cell(lambda: self.squares_line().y0)
        return Segments(plot, start, y, x, y, thickness=6, tips="arrow", layer=-16)

    def along(self, drag: Drag, seconds: float = 3) -> Tween:
        """Stand at the start of this drag now, and move to its end when played."""
        self._drag.set(drag)
        self._progress.set(0.0)
        return self._progress.to(1.0, seconds=seconds, ease=gentle)

    def to(self, progress: float, seconds: float = 1) -> Tween:
        """To so far along the last drag."""
        return self._progress.to(progress, seconds=seconds, ease=gentle)

    def pulls(self, squares: Trend, distances: Trend) -> list[Mark]:
        """An arrow on each line: one that grows with the miss, and one that keeps its length."""
        first, second = (Cell(partial(self._miss, line)) for line in (squares, distances))
        steady = 0.25 * abs(first())
        return [
            *self._pull(squares, lambda: 0.7 * first(), 40),
            *self._pull(distances, lambda: steady * np.sign(second()), 0),
        ]

    def _miss(self, line: Trend) -> float:
        return float(self.y() - line.line()(self.x()))

    def _pull(self, line: Trend, height: Live[float], inwards: float) -> list[Mark]:
        """An arrow of this height on a line, so many pixels inside the point, and its name."""
        x = self.x() + np.sign(line.plot.x_at(0.5) - self.x()) * inwards * line.plot.units()[0]
        foot = Cell(lambda: line.line()(x))
        arrow = Segments(
            line.plot, x, foot, x, lambda: foot() + read(height), thickness=12, tips="arrow"
        )
        return [arrow.set(colour=line.colour()), Tag("pull", arrow, side="left", size=42)]

    def moves(self, plot: Plot) -> list[tuple[Segments, Cell[float]]]:
        """How far the point and the line have come on this drag, each as an arrow and a length."""
        (x, y), start = self._drag().start, self._drag().squares_line(0)(self.x())
        beside = x + np.sign(plot.x_at(0.5) - x) * 40 * plot.units()[0]
        height = Cell(lambda: self.squares_line()(x))
        point = Segments(plot, x, y, x, self.y, thickness=7, tips="arrow", layer=-16)
        line = Segments(
            plot, beside, start, beside, height, colour="fit", thickness=9, tips="arrow"
        )
        return [
            (point, Cell(lambda: abs(self.y() - y))),
            (line, Cell(lambda: abs(height() - start))),
        ]

    def home(self, seconds: float = 1) -> Tween:
        """Straight back to where the table has it."""
        drag = self._drag()
        end = float(drag.data.x[drag.row]), float(drag.data.y[drag.row])
        return self.along(replace(drag, start=(self.x(), self.y()), end=end), seconds)
