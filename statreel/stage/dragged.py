"""One row on the move, and the two kinds of line that follow it."""

from dataclasses import replace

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

    def see_saw(self, plot: Plot) -> list[Mark]:
        """A pivot at the point of means, the arm from there to the point's x, and a post to it."""
        x, y = Cell(lambda: self.squares_line().x0), Cell(lambda: self.squares_line().y0)
        floor = plot.y_at(0.06)
        return [
            Dots(plot, x, y, colour="text", marker="triangle", radius=20),
            Segments(plot, x, floor, self.x, floor, colour="text", tips="arrows"),
            Segments(plot, self.x, floor, self.x, self.y, thickness=2, opacity=0.5),
        ]

    def along(self, drag: Drag, seconds: float = 3) -> Tween:
        """Stand at the start of this drag now, and move to its end when played."""
        self._drag.set(drag)
        self._progress.set(0.0)
        return self._progress.to(1.0, seconds=seconds, ease=gentle)

    def to(self, progress: float, seconds: float = 1) -> Tween:
        """To so far along the last drag."""
        return self._progress.to(progress, seconds=seconds, ease=gentle)

    def pull(self, line: Trend, height: Live[float]) -> list[Mark]:
        """An arrow of this height that stands on a line, just inside the point, and its name."""
        x = self.x() + np.sign(line.plot.x_at(0.5) - self.x()) * 50 * line.plot.units()[0]
        foot = Cell(lambda: line.line()(x))
        arrow = Segments(
            line.plot, x, foot, x, lambda: foot() + read(height), thickness=10, tips="arrow"
        )
        return [arrow, Tag("pull", arrow, side="left", size=40)]

    def to_height(self, y: float, seconds: float) -> Tween:
        return self.along(
            replace(self._drag(), start=(self.x(), self.y()), end=(self.x(), y)), seconds
        )

    def moves(self, plot: Plot) -> tuple[list[Mark], Cell[float], Cell[float]]:
        """Arrows for how far the point and the line will move from here, and those two lengths."""
        x, y, height = self.x(), self.y(), Cell(lambda: self.squares_line()(self.x()))
        start, inwards = height(), np.sign(plot.x_at(0.5) - x) * 36 * plot.units()[0]
        arrows: list[Mark] = [
            Segments(plot, x, y, x, self.y, thickness=6, tips="arrow", layer=-16),
            Segments(
                plot,
                x + inwards,
                start,
                x + inwards,
                height,
                colour="fit",
                thickness=8,
                tips="arrow",
            ),
        ]
        return arrows, Cell(lambda: abs(self.y() - y)), Cell(lambda: abs(height() - start))

    def home(self, seconds: float = 1) -> Tween:
        """Straight back to where the table has it."""
        drag = self._drag()
        end = float(drag.data.x[drag.row]), float(drag.data.y[drag.row])
        return self.along(replace(drag, start=(self.x(), self.y()), end=end), seconds)
