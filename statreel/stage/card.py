"""A small picture between a heading and a finding, which can be shown large or in a set."""

from typing import Any

from manim import Animation

from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark
from statreel.stage.motion import Knob, together
from statreel.stage.plot import Plot
from statreel.stage.text import Label


class Card(Ensemble):
    """Draw in the live box `picture`, and `keep` the marks that belong to the card."""

    def __init__(self, box: Box, heading: str, finding: str, **values: Any) -> None:
        self._box = Knob(box)
        rows = Cell(lambda: self._box().rows(1, 4.4, 1.2, gap=8))
        self.picture = Cell(lambda: rows()[1])
        self.heading = Label(heading, lambda: rows()[0], size=44, bold=True)
        self.finding = Label(finding, lambda: rows()[2], size=50, **values)
        self.marks = self.heading, self.finding

    def keep(self, *marks: Mark) -> tuple[Mark, ...]:
        self.marks += marks
        return marks

    def shrink_into(self, box: Box) -> Animation:
        """Come back small, without the axes' names."""
        self._box.set(box)
        self.heading.set(size=32)
        self.finding.set(size=38)
        plots = (mark for mark in self if isinstance(mark, Plot))
        untitled = (plot.to(x_title="", y_title="", seconds=0.01) for plot in plots)
        return together(*untitled, *(mark.appear() for mark in self))
