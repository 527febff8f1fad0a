"""Gauges beside a fit that changes: its variation, its slope and its R²."""

from typing import Any

import numpy as np
from manim import Animation

from mathcore import Fit, Floats, Overfit
from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import rounded
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter
from statreel.stage.marks import Boxes, Bracket, Curve, Dots, Segments
from statreel.stage.motion import Knob
from statreel.stage.plot import Plot
from statreel.stage.space import Within
from statreel.stage.table import Table
from statreel.stage.text import Label
from statreel.stage.trend import Rule


class Variation(Ensemble):
    """RSS, with what the line removes stacked on it. A TSS of `full` reaches the top of the box."""

    def __init__(self, box: Box, heading: Box, fit: Cell[Fit], full: float) -> None:
        bar = Within(box.columns(2, 3)[0])
        left, total = Cell(lambda: fit().ssr / full), Cell(lambda: fit().tss / full)
        self.stack = Boxes(bar, 0, lambda: [0, left()], 1, lambda: [left(), total()], fill=0.75)
        self.stack.set(colour=["residual", "fit"], thickness=0)
        ssr, share = rounded(lambda: fit().ssr, 0), rounded(lambda: fit().r_squared, 2)
        top, foot = bar.at(1.1, lambda: max(total(), 0.24)), bar.at(1.1, 0)
        self.readings = (
            Label("removed", top, anchor="top-left", size=40, colour="fit"),
            Label("{RSS} = {ssr}", foot, anchor="bottom-left", size=40, colour="residual", ssr=ssr),
            Label("{R2} = {share}", heading, size=52, colour="fit", share=share),
        )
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
            Label("true slope", axis.at(truth, 1.04), anchor="bottom", size=32),
            Dots(axis, slope, 0.52, colour="fit", radius=15),
            Segments(axis, slopes, 0.04, slopes, 0.24, colour="fit", opacity=seen),
            self.reading,
        )
        self._reach = Bracket(axis, lambda: (truth - se(), truth + se()), y=0.32, layer=-25)
        self.se = Label(
            "± SE {se}", axis.at(truth + 0.26, 0.75), size=44, colour="doubt", se=rounded(se, 3)
        )

    def show_se(self) -> Animation:
        self.marks += self._reach, self.se
        return enter(self._reach, self.se)


class JunkChart(Ensemble):
    """R² as useless predictors are `added`. `chase` is that fit, on the data's own plot."""

    def __init__(self, box: Box, data: Plot, x: Floats, overfit: Overfit) -> None:
        self.added, order, scores = Knob(0.0), np.argsort(x), overfit.r_squared
        words, panel = box.rows(1, 8, gap=8)
        count = Cell(lambda: round(self.added()))
        steps, score = (
            Cell(lambda: np.arange(len(scores)).clip(0, count())),
            Cell(lambda: scores[count()]),
        )
        chart = Plot(
            panel, (-1, len(scores) + 1), (0, 1), x_title="Useless predictors", y_title="{R2}"
        )
        self.chase = Curve(
            data, x[order], lambda: overfit.fitted[count(), order], colour="second", thickness=3
        )
        self.marks = (
            chart,
            Curve(chart, steps, lambda: scores[steps()], colour="second"),
            Dots(chart, count, score, colour="second"),
            Label("{R2} = {share}", words, size=50, colour="second", share=rounded(score, 3)),
        )


def junk_table(box: Box, fit: Fit, junk: Floats, count: int = 5) -> tuple[list[Mark], list[Label]]:
    """The first rows of the data, and beside them a column of useless numbers."""
    table = Table(
        box,
        {"": 0.1, "{y_var}": 2, "{x_var}": 2, "random": 3},
        {" " * it: "data" for it in range(count)},
    )

    def column(name: str, values: Floats, colour: str) -> list[Label]:
        return [
            table.entry(row, name, "{value}", value=rounded(values[row], 1), colour=colour, size=42)
            for row in range(count)
        ]

    heading = table.headings["random"].set(colour="second")
    data = [*column("{y_var}", fit.y, "data"), *column("{x_var}", fit.x, "data")]
    return [*(it for it in table if it is not heading), *data], [
        heading,
        *column("random", junk, "second"),
    ]
