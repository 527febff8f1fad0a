"""Many samples' intervals side by side, against the truth that they try to catch."""

import numpy as np

from mathcore import Coverage, Floats
from statreel.stage.cells import Cell
from statreel.stage.layout import Box
from statreel.stage.marks import Dots, Segments
from statreel.stage.motion import Knob
from statreel.stage.plot import Plot
from statreel.stage.text import Label
from statreel.stage.trend import Rule


class Intervals:
    """The first `landed` stand on the plot. One that misses has another colour, and a diamond."""

    def __init__(self, plot: Plot, slopes: Floats, now: Cell[Coverage], truth: float) -> None:
        self.landed, self._now = Knob(0.0), now
        self.number = np.arange(1, len(slopes) + 1)
        grown = Cell(lambda: np.clip(self.landed() - self.number + 1, 0, 1))
        low = Cell(lambda: slopes + grown() * (now().low - slopes))
        high = Cell(lambda: slopes + grown() * (now().high - slopes))
        self.verdicts = Cell(lambda: np.where(now().misses, "second", "doubt"))
        self.bars = Segments(plot, self.number, low, self.number, high, thickness=10)
        self.bars.set(colour=self.verdicts, opacity=lambda: 1.0 * (grown() > 0))
        self.diamonds = Dots(plot, self.number, slopes, marker="diamond", colour="second")
        self.diamonds.set(radius=lambda: 9 * grown() * now().misses)
        self.truth = Rule(plot, y=truth, colour="text", layer=-10)

    def tally(self, box: Box) -> Label:
        count = Cell(lambda: int(self.landed()))
        return Label(
            "missed: {missed} of {samples}",
            box,
            anchor="right",
            size=44,
            colour="second",
            samples=count,
            missed=lambda: int(self._now().misses[: count()].sum()),
        )
