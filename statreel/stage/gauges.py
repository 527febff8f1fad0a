"""Gauges beside a fit that changes: its variation, its slope and its useless predictors."""

from typing import Any

import numpy as np
from manim import Animation

from mathcore import Fit, Floats
from statreel.stage.cells import Cell, Live
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import rounded
from statreel.stage.layout import Box
from statreel.stage.mark import enter
from statreel.stage.marks import Boxes, Bracket, Dots, Segments
from statreel.stage.motion import Knob
from statreel.stage.plot import Plot
from statreel.stage.space import Within
from statreel.stage.table import Table
from statreel.stage.text import Label
from statreel.stage.trend import Rule


class Variation(Ensemble):
    """TSS as a stack: what x explains, what `junk` adds to that, and the RSS on top.

    A TSS of `full` reaches the top of the box.
    """

    def __init__(
        self, box: Box, heading: Box, fit: Cell[Fit], full: float, decimals: int = 2
    ) -> None:
        self.junk = Knob(0.0)
        bar, left = Within(box.columns(2, 4)[0]), Cell(lambda: fit().ssr - self.junk())
        edges = Cell(lambda: np.cumsum([0, fit().explained, self.junk(), left()]) / full)
        self.stack = Boxes(bar, 0, lambda: edges()[:-1], 1, lambda: edges()[1:], fill=0.8)
        self.stack.set(colour=["fit", "second", "residual"], thickness=0)
        ssr, share = rounded(left, 0), rounded(lambda: 1 - left() / fit().tss, decimals)

        def name(words: str, y: Live[float], colour: str) -> Label:
            return Label(words, bar.at(1.12, y), anchor="left", size=42, colour=colour, ssr=ssr)

        self.readings = (
            name("explained by x", 0.06, "fit"),
            name("left over:\n{RSS} = {ssr}", lambda: max(edges()[2:].mean(), 0.26), "residual"),
            Label("{R2} = {share}", heading, size=56, share=share),
        )
        self.junk_name = name("by luck", lambda: max(edges()[1:3].mean(), 0.19), "second")
        self.marks = self.stack, *self.readings


class SlopeGauge(Ensemble):
    """A fit's slope on an axis around the true one, over a tick for each slope that is `seen`."""

    def __init__(
        self,
        box: Box,
        heading: Box,
        fit: Cell[Fit],
        truth: float,
        slopes: Cell[Floats],
        seen: Any,
    ) -> None:
        axis = Plot(box, (truth - 0.4, truth + 0.4), (0, 1), x_title="Slope", axes="x")
        slope, se = Cell(lambda: fit().slope), Cell(lambda: fit().slope_se)
        self.reading = Label(
            "fitted slope {now}", heading, size=46, colour="fit", now=rounded(slope, 2)
        )
        self.marks = (
            axis,
            Rule(axis, x=truth, colour="text"),
            Label("true slope", axis.at(truth, 1.04), anchor="bottom", size=38),
            Dots(axis, slope, 0.52, colour="fit", radius=15),
            Segments(axis, slopes, 0.04, slopes, 0.24, colour="fit", opacity=seen),
            self.reading,
        )
        self._reach = Bracket(axis, lambda: (truth - se(), truth + se()), y=0.32, layer=-25)
        self.se = Label(
            "± SE {se}", axis.at(truth + 0.23, 0.78), size=44, colour="doubt", se=rounded(se, 3)
        )

    def show_se(self) -> Animation:
        self.marks += self._reach, self.se
        return enter(self._reach, self.se)


class JunkColumns(Ensemble):
    """The first rows of a table: y, x, a column of random numbers, and more of those as shades."""

    ROWS = 6

    def __init__(self, box: Box, fit: Fit, junk: Floats) -> None:
        self.count = Knob(1.0)
        heading, below = box.rows(1, 8, gap=16)
        widths = {"": 0.1, "{y_var}": 2, "{x_var}": 2, "random": 2.8, " ": 7}
        table = Table(below, widths, {" " * row: "data" for row in range(self.ROWS)})

        def column(name: str, values: Floats, colour: str) -> list[Label]:
            return [
                table.entry(row, name, "{value}", value=rounded(value, 1), colour=colour, size=42)
                for row, value in enumerate(values[: self.ROWS])
            ]

        name = table.headings["random"].set(colour="second")
        self.data = [mark for mark in table if mark is not name]
        self.data += *column("{y_var}", fit.y, "data"), *column("{x_var}", fit.x, "data")
        self.first = [name, *column("random", junk[0], "second")]
        top, bottom = table.cell(0, " "), table.cell(self.ROWS - 1, " ")
        grid = Within(Box(top.left + 12, bottom.bottom, top.right, top.top))
        across, down = np.divmod(np.arange((len(junk) - 1) * self.ROWS), self.ROWS)
        x, y = across / (len(junk) - 1), 1 - down / self.ROWS
        shades = Boxes(grid, x, y - 0.01, x + 0.8 / len(junk), y - 0.95 / self.ROWS, thickness=0)
        shades.set(
            colour="second",
            fill=np.interp(junk[1:, : self.ROWS].ravel(), (-2, 2), (0.1, 1)),
            opacity=lambda: 1.0 * (across + 2 <= round(self.count())),
        )
        words, count = "random columns: {count}", rounded(self.count, 0)
        self.more = shades, Label(words, heading, size=48, colour="second", count=count)
        self.marks = *self.data, *self.first, *self.more
