"""A small picture between a heading and a finding, shown large and then put in its place."""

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
        rows = Cell(lambda: self._box().rows(1, 5, 1.2, gap=6))
        self.picture = Cell(lambda: rows()[1])
        self.heading = Label(heading, lambda: rows()[0], size=38, bold=True)
        self.finding = Label(finding, lambda: rows()[2], size=44, **values)
        self.marks = self.heading, self.finding

    def keep(self, *marks: Mark) -> tuple[Mark, ...]:
        self.marks += marks
        return marks

    def shrink_into(self, box: Box) -> Animation:
        """It loses its axes' names."""
        untitled = (mark.to(x_title="", y_title="") for mark in self if isinstance(mark, Plot))
        return together(
            self._box.to(box), self.heading.to(size=32.0), self.finding.to(size=38.0), *untitled
        )
