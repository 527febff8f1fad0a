"""One estimate on an axis of its own, with its SE, its t, its p-value and its interval."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from manim import Animation

from mathcore import Bins, Estimate, Floats, fit
from statreel.figures import figure, like
from statreel.stage.cells import Cell
from statreel.stage.cloud import Cloud
from statreel.stage.densities import SeSteps
from statreel.stage.ensemble import Ensemble
from statreel.stage.histogram import Heap
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter, leave
from statreel.stage.marks import Boxes, Bracket, Dots, Segments
from statreel.stage.motion import Tween, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.text import Label
from statreel.stage.ticks import Span, span_of
from statreel.stage.trend import Trend

REACH = 4.2
"""How many SEs a close-up shows each way."""
ABOVE = 1.1
SHOWN, SAMPLES = 3, 120


class NumberLine(Ensemble):
    """It starts close up. What its steps draw stays until `clear`."""

    def __init__(self, box: Box, estimate: Estimate, name: str, colour: str) -> None:
        self.estimate, self.colour = estimate, colour
        self.plot = Plot(box, self.around(estimate.value), (0, 1.25), x_title=name, axes="x")
        self.dot = Dots(self.plot, estimate.value, 0.035, colour=colour, radius=13)
        self.marks = self.plot, self.dot
        self._drawn: list[Mark] = []

    def around(self, centre: float, se: float = 0) -> Span:
        reach = REACH * max(se, self.estimate.se)
        return centre - reach, centre + reach

    def with_zero(self, seconds: float = 1.6) -> Tween:
        """Zoom out until 0 is in view too."""
        x = span_of(self.around(self.estimate.value), self.around(0), pad=0.1)
        return self.plot.to(x=x, seconds=seconds)

    def close_up(self, level: float, seconds: float) -> Tween:
        """On the estimate, with room for its interval at this level."""
        ends = span_of(self.estimate.interval(level), pad=0.8)
        x = span_of(self.around(self.estimate.value), ends, pad=0)
        return self.plot.to(x=x, seconds=seconds)

    def clear(self) -> Animation:
        drawn, self._drawn = self._drawn, []
        return leave(*drawn)

    def heap(
        self, estimate: Estimate, rng: np.random.Generator, first: Sequence[float] = ()
    ) -> Heap:
        """Other samples' estimates, in bins that suit this SE."""
        bins = Bins.between(
            estimate.value - REACH * estimate.se, estimate.value + REACH * estimate.se, 27
        )
        return Heap(self.plot, np.r_[first, estimate.draws(SAMPLES, rng)], bins).set(radius=9)

    def simulate(
        self, cloud: Cloud, draw: Callable[[], Floats], estimate: Estimate, rng: np.random.Generator
    ) -> tuple[Heap, Animation]:
        """Give a cloud a few new samples of y, and heap their slopes up before many others."""
        samples, real = [draw() for _ in range(SHOWN)], cloud.y()
        heap = self.heap(estimate, rng, [fit(cloud.x(), y).slope for y in samples])
        self.other = Trend(
            cloud.plot, lambda: cloud.fit().line, colour=heap.colour, layer=-19, thickness=4
        )
        slope = Cell(lambda: figure(cloud.fit().slope, like(estimate.value, 4)))
        reading = self.working("this sample: {slope}", slope=slope, colour="doubt")
        steps = [together(self.other.appear(seconds=0.3), reading.appear(seconds=0.3))]
        for count, y in enumerate(samples, 1):
            steps += cloud.to(y=y, seconds=1.4 / count), heap.land(count, seconds=0.7 / count)
        back = together(cloud.to(y=real, seconds=0.6), self.other.leave())
        return heap, in_turn(*steps, together(reading.leave(), heap.land(seconds=2)), back)

    def working(self, words: str, **values: Any) -> Label:
        """A sum, over the axis."""
        return Label(words, self._strip(ABOVE - 0.04), size=48, **values)

    def one_se(self, words: str, se: float, colour: str = "doubt", y: float = ABOVE) -> Animation:
        x = self.estimate.value
        self.arrow = Segments(self.plot, x, y, x + se, y, thickness=6, tips="arrow", colour=colour)
        return self.show(self.arrow, self._name(words, self.arrow))

    def count_ses(self) -> Animation:
        self.steps = SeSteps(self.plot, self.estimate, 0.04, 0.3)
        self.steps.count.set(at=self._strip(0.34), anchor="centre", offset=(0, 0), size=48)
        self._drawn += self.steps
        return self.steps.enter()

    def as_far(self, ours: str, mirrored: str) -> Animation:
        """Cut the axis at the estimate and at its mirror image, and point outwards from both."""
        both = self.estimate.value * np.array([1, -1])
        ends = np.sign(both) * self.plot.x_span()[1]
        self.cuts = Segments(self.plot, both, 0, both, 0.62, colour=self.colour, dashed=True)
        arrows = Segments(self.plot, both, 0.45, ends, 0.45, colour=self.colour, tips="arrow")
        names = (
            Tag(words, self.plot.at(x, 0.62), colour=self.colour, size=38, leader=False)
            for words, x in zip((ours, mirrored), both, strict=True)
        )
        return self.show(self.cuts, arrows, *names)

    def middle(self, level: float) -> Animation:
        """Shade where this share of the samples would land, if the estimate were the truth."""
        low, high = self.estimate.interval(level)
        shade = Boxes(self.plot, low, 0, high, 1, colour="doubt", fill=0.2, thickness=0)
        return self.show(shade)

    def interval(self, words: str, ends: Span, y: float, colour: str) -> Animation:
        self.bar = Bracket(self.plot, ends, y=y, colour=colour)
        strip = self._strip(y + 0.06)
        return self.show(self.bar, Label(words, strip, size=44, colour=colour))

    def _strip(self, y: float) -> Box:
        """Room for a line of text across the plot, from this height up."""
        area, bottom = self.plot.area(), float(self.plot.to_screen(0, y)[1])
        return Box(area.left, bottom, area.right, bottom + 64)

    def show(self, *marks: Mark) -> Animation:
        """Bring these on, until the next `clear`."""
        self._drawn += marks
        return enter(*marks, stagger=0)

    def _name(self, words: str, mark: Segments) -> Label:
        start = self.plot.at(mark.x0(), mark.y0())
        return Label(
            words, start, anchor="right", offset=(-22, 0), size=42, colour=mark.colour(), plate=True
        )
