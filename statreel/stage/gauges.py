"""Gauges beside a fit that changes: its variation and its slope."""

import numpy as np
from manim import Animation

from mathcore import Bins, Fit, Floats
from statreel.stage.cells import Cell, Live
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import rounded
from statreel.stage.histogram import Heap
from statreel.stage.layout import Box
from statreel.stage.mark import enter
from statreel.stage.marks import Boxes
from statreel.stage.motion import Knob
from statreel.stage.plot import Plot
from statreel.stage.space import Within
from statreel.stage.text import Label
from statreel.stage.trend import Rule


class Variation(Ensemble):
    """TSS as a stack: what x explains, what `junk` adds to that, and the RSS on top.

    A TSS of `full` reaches the top of the box.
    """

    def __init__(self, box: Box, heading: Box, fit: Cell[Fit], full: float) -> None:
        self.junk = Knob(0.0)
        bar, left = Within(box.columns(2, 4)[0]), Cell(lambda: fit().ssr - self.junk())
        edges = Cell(lambda: np.cumsum([0, fit().explained, self.junk(), left()]) / full)
        self.stack = Boxes(bar, 0, lambda: edges()[:-1], 1, lambda: edges()[1:], fill=0.8)
        self.stack.set(colour=["fit", "second", "residual"], thickness=0)
        ssr, share = rounded(left, 0), rounded(lambda: 1 - left() / fit().tss, 2)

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
    """A heap of fitted slopes around the true one, and the SE of one fit."""

    def __init__(
        self, box: Box, heading: Box, fit: Cell[Fit], truth: float, slopes: Floats
    ) -> None:
        span, se = (truth - 0.45, truth + 0.45), Cell(lambda: fit().slope_se)
        axis = Plot(box, span, (0, 1), x_title="Fitted slope", axes="x")
        self.heap = Heap(axis, slopes, Bins.between(*span, 19)).set(colour="fit", radius=11)
        self.marks = (
            axis,
            Rule(axis, x=truth, colour="text"),
            Label("true slope", axis.at(truth, 1.02), anchor="bottom", size=38),
            self.heap,
        )
        low, high = (lambda: truth - se()), (lambda: truth + se())
        self._reach = Boxes(axis, low, 0, high, 1, colour="doubt", fill=0.25, thickness=0)
        self.se = Label("± SE {se}", heading, size=52, colour="doubt", se=rounded(se, 3))

    def show_se(self) -> Animation:
        self.marks += self._reach, self.se
        return enter(self._reach, self.se)
