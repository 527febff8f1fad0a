"""Why least squares is likeliest: each point's bar on its bell, and the square that sets it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import Animation

from mathcore import Fit, Floats, bell_heights, halving_square, likelihood
from statreel.figures import figure, like, short
from statreel.stage.cells import Cell, Live, read
from statreel.stage.densities import Bells
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import rounded
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, appear
from statreel.stage.marks import Boxes, Dots, Segments
from statreel.stage.motion import Knob, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.text import Label
from statreel.stage.trend import Trend

HALVINGS = 3


def _bars(plot: Plot, bells: Bells, x: Any, y: Any, misses: Live[Any]) -> Segments:
    return Segments(
        plot, x, y, lambda: x + bells.bulge(read(misses)), y, colour="doubt", thickness=10
    )


def _squares(plot: Plot, x: Any, y: Any, misses: Any) -> Boxes:
    """On the left of their points, where no bar is."""

    def far_side() -> Any:
        return x - np.abs(read(misses)) * np.divide(*plot.units())

    squares = Boxes(plot, x, y, far_side, lambda: read(y) - read(misses), sideways=True)
    return squares.set(colour="residual", thickness=3)


class Likelihood(Ensemble):
    """A few points under a line: their bells, bars and squares, and the two totals."""

    def __init__(self, line: Trend, fit: Fit, sd: float, bulge: float) -> None:
        self._plot = plot = line.plot
        self._line, self._fit, self._sd = line.line, fit, sd
        self._misses: Cell[Floats] = Cell(lambda: fit.residuals_of(line.line()))
        self.bells = Bells(plot, fit.x, lambda: line.line()(fit.x), sd, bulge, opacity=0.7)
        self.bars = _bars(plot, self.bells, fit.x, fit.y, self._misses)
        self.squares = _squares(plot, fit.x, fit.y, self._misses)
        self._heights = Cell(lambda: bell_heights(self._misses(), sd))
        self.numbers = [self._number(row) for row in range(fit.n)]
        self.marks = self.bells, self.bars, self.squares, *self.numbers

    def product(self, box: Box) -> Label:
        total = rounded(lambda: likelihood(self._fit, self._line(), self._sd), 3)
        lengths = [self._length(row) for row in range(self._fit.n)]
        return _working("bars: ", "bar", " × ", lengths, total, box).set(colour="doubt")

    def total(self, box: Box) -> Label:
        style = like(self._sd**2 * 5, 2)

        def area(row: int) -> Any:
            return lambda: figure(self._misses()[row] ** 2, style)

        areas = [area(row) for row in range(self._fit.n)]
        total = Cell(lambda: figure(self._fit.ssr_of(self._line()), style))
        return _working("squares: ", "square", " + ", areas, total, box).set(colour="residual")

    def _length(self, row: int) -> Any:
        return rounded(lambda: self._heights()[row], 2)

    def _number(self, row: int) -> Tag:
        name, side = f"bar_{row}", self._misses()[row] > 0
        value: dict[str, Any] = {name: self._length(row)}
        middle = self._plot.at((self._fit.x + self.bars.x1())[row] / 2, self._fit.y[row])
        tag = Tag(f"{{{name}}}", middle, side="top" if side else "bottom", size=44, **value)
        return tag.set(colour="doubt")


def _working(
    heading: str, name: str, sign: str, terms: Sequence[Any], total: Any, box: Box
) -> Label:
    values = {f"{name}_{row}": term for row, term in enumerate(terms)}
    words = heading + sign.join(f"{{{key}}}" for key in values) + " ≈ {total}"
    return Label(words, box, size=44, total=total, **values)


class Halvings(Ensemble):
    """One point climbs a bell from its centre, and leaves a mark each time that its bar halves."""

    def __init__(self, box: Box, sd: float) -> None:
        self._plot = plot = Plot(box, (-1, 1.25), (-0.75 * sd, 2.6 * sd), axes="")
        self._sd, self._miss = sd, Knob(0.0)
        self._bell = Bells(plot, 0.0, 0.0, sd, 0.78)
        self.marks = (
            self._bell,
            Segments(plot, -1, 0, 0, 0, colour="fit", thickness=6),
            *self._marks_at(self._miss),
            Dots(plot, 0, self._miss, radius=16),
            self._length(0.0),
        )

    def climb(self, seconds: float) -> Animation:
        """Each halving takes so long."""
        start, steps = appear(*self._left_at(0.0)), list[Animation]()
        for count in range(1, HALVINGS + 1):
            miss = (count * halving_square(self._sd)) ** 0.5
            steps += self._miss.to(miss, seconds=seconds - 1), appear(*self._left_at(miss))
        return together(start, in_turn(*steps))

    def _marks_at(self, miss: Live[float]) -> tuple[Mark, Mark]:
        square = _squares(self._plot, 0.0, miss, miss).set(fill=0.06)
        return _bars(self._plot, self._bell, 0.0, miss, miss), square

    def _left_at(self, miss: float) -> list[Mark]:
        left = list(self._marks_at(miss))
        if miss:
            area, at = figure(miss**2, digits=2), self._plot.at(0, miss)
            name = Label("square {area}", at, anchor="top-right", offset=(-26, -10), area=area)
            left += name.set(size=40), self._length(miss)
        self.marks += tuple(left)
        return left

    def _length(self, miss: float) -> Label:
        length = bell_heights(np.array(miss), self._sd).item()
        tip = self._plot.at(self._bell.bulge(np.array(miss)).item(), miss)
        label = Label(
            "bar {length}", tip, anchor="left", offset=(34, 14 * (miss > 0)), length=short(length)
        )
        return label.set(size=42, colour="doubt")
