"""A group of rows gathered into its average, and how far that falls short of a diagonal."""

from manim import Animation

from mathcore import GroupMean, Mask
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Point
from statreel.stage.mark import enter
from statreel.stage.marks import Dots, Segments
from statreel.stage.motion import Tween
from statreel.stage.tags import Tag


class Fallback(Ensemble):
    """`which` of the dots are its rows. `start` is where the average would lie on the diagonal."""

    def __init__(self, dots: Dots, which: Mask, group: GroupMean, start: Point) -> None:
        plot, end = dots.space, (group.x_mean, group.y_mean)
        places, radius = (dots.x()[which], dots.y()[which]), 1.4 * dots.radius()
        self.rows = Dots(
            plot, *places, colour="second", radius=radius, opacity=dots.opacity(), layer=-28
        )
        self._copies = Dots(plot, *places, colour="second", radius=radius)
        self.average = Dots(plot, *end, colour="text", radius=12)
        self._ring = Dots(plot, *start, colour="text", marker="ring", radius=15)
        self._arrow = Segments(plot, *start, *end, colour="residual", thickness=6, tips="arrow")
        self.marks = self.rows, self.average, self._ring, self._arrow

    def gather(self) -> Tween:
        return self._copies.land_as(self.average, 1.4, x=self.average.x(), y=self.average.y())

    def compare(self, expected: str, found: str) -> Animation:
        names = (
            Tag(expected, self._ring, side="left", size=44),
            Tag(found, self.average, side="right", size=44),
        )
        self.marks += names
        return enter(self._ring, names[0], self._arrow, names[1], stagger=0.4)
