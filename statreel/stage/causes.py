"""The two variables as words, and the arrows that might lie behind their link."""

from manim import Animation

from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box, Point
from statreel.stage.mark import Mark, enter
from statreel.stage.marks import Segments
from statreel.stage.space import SCREEN
from statreel.stage.text import Label


class Causes(Ensemble):
    def __init__(self, box: Box) -> None:
        _, self._above, _, below, _ = box.rows(1.2, 1, 2.6, 2, 1, gap=0)
        left, self._between, right = below.columns(3, 2, 3, gap=16)
        self._ends = left.point("top"), right.point("top")
        self.marks = (
            Label("{x}", left, size=52, colour="data"),
            Label("{y}", right, size=52, colour="data"),
        )

    def each_way(self) -> Animation:
        at = self._between.at
        return self._show(
            self._arrow(at(0, 0.68), at(1, 0.68), "text"),
            self._arrow(at(1, 0.32), at(0, 0.32), "text"),
        )

    def from_a_third(self) -> Animation:
        third = Label("something else?", self._above, size=52, colour="second")
        starts = self._above.at(0.44, -0.1), self._above.at(0.56, -0.1)
        pairs = zip(starts, self._ends, strict=True)
        return self._show(third, *(self._arrow(start, end, "second") for start, end in pairs))

    def _arrow(self, start: Point, end: Point, colour: str) -> Segments:
        return Segments(SCREEN, *start, *end, colour=colour, thickness=6, tips="arrow")

    def _show(self, *marks: Mark) -> Animation:
        self.marks += marks
        return enter(*marks, stagger=0.5)
