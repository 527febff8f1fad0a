"""Some people's scores in two columns, treated and not, each with its average."""

import numpy as np
from manim import Animation

import mathcore
from mathcore import Floats
from statreel.figures import figure, fixed
from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.mark import Mark, enter
from statreel.stage.marks import Dots, Segments
from statreel.stage.motion import Knob, Tween, together
from statreel.stage.plot import Plot
from statreel.stage.text import Label

WIDTH = 0.22


class Trial(Ensemble):
    """The plot's x runs from 0 to 2. Column 0 is treated. `retest` gives one new scores."""

    def __init__(self, plot: Plot, first: Floats, second: Floats, rng: np.random.Generator) -> None:
        self._plot, self._first, self._rng = plot, first, rng
        self._retested = Knob(0.0), Knob(0.0)
        self.is_treated = Cell(mathcore.random_half(len(first), rng))
        share = Cell(lambda: np.where(self.is_treated(), *(it() for it in self._retested)))
        self._scores = Cell(lambda: first + share() * (second - first))
        self._nudges = rng.uniform(-WIDTH, WIDTH, len(first))
        self.dots = Dots(plot, self._places(), self._scores, radius=6, colour="second", opacity=0.7)
        self.readings: list[Label] = []
        self.marks = (self.dots,)

    def name(self, column: int, words: str) -> Animation:
        """Head a column, and mark its average as it was and as it is."""
        rows = Cell(lambda: self.is_treated() != column)
        was, now = (
            Cell(lambda: self._first[rows()].mean()),
            Cell(lambda: self._scores()[rows()].mean()),
        )
        plot, middle = self._plot, column + 0.35
        left, right = middle - 1.2 * WIDTH, middle + 1.2 * WIDTH
        gain = Cell(lambda: figure(now() - was(), fixed(1)))
        beside = plot.at(right + 0.09, lambda: (was() + now()) / 2)
        self.readings.append(
            Label("gain {gain}", beside, anchor="left", size=46, colour="fit", gain=gain)
        )
        added: list[Mark] = [
            Label(words, plot.at(middle, plot.y_at(1)), anchor="bottom", size=44),
            Segments(plot, left, was, right + 0.07, was, colour="chance", dashed=True),
            Segments(plot, left, now, right + 0.07, now, thickness=6, layer=-5),
            Segments(
                plot, right + 0.04, was, right + 0.04, now, colour="fit", thickness=8, tips="arrow"
            ),
        ]
        self.marks += (*added, self.readings[-1])
        return enter(*added, stagger=0)

    def retest(self, column: int) -> Animation:
        return together(self._retested[column].to(1.0, seconds=2), self.readings[column].appear())

    def split_anew(self) -> Tween:
        self.is_treated.set(mathcore.random_half(len(self._first), self._rng))
        return self.dots.to(x=self._places(), seconds=0.6)

    def _places(self) -> Floats:
        return np.asarray(0.35 + ~self.is_treated() + self._nudges)
