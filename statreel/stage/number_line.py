"""One estimate on an axis of its own, with its SE, its t, its p-value and its interval."""

from collections.abc import Callable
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
SHOWN, SAMPLES, BINS = 3, 300, 45


class NumberLine(Ensemble):
    """It starts close up. What its steps draw stays until `clear`."""

    def __init__(self, box: Box, estimate: Estimate, name: str, colour: str) -> None:
        self.estimate, self.colour = estimate, colour
        self.plot = Plot(box, self.around(estimate.value), (0, 1.25), x_title=name, axes="x")
        self.dot = Dots(self.plot, estimate.value, 0.035, colour=colour, radius=13)
        self.marks = self.plot, self.dot
        self._drawn: list[Mark] = []

    def around(self, centre: float, se: float = 0) -> Span:
        reach = REACH * (se or self.estimate.se)
        return centre - reach, centre + reach

    def with_zero(self, seconds: float = 1.6) -> Tween:
        """Zoom out until 0 is in the middle."""
        reach = abs(self.estimate.value) + REACH * self.estimate.se
        return self.plot.to(x=span_of([-reach, reach], pad=0.06), seconds=seconds)

    def room_for(self, *intervals: Span) -> Span:
        return span_of(self.around(self.estimate.value), *intervals, pad=0.02)

    def clear(self) -> Animation:
        drawn, self._drawn = self._drawn, []
        return leave(*drawn)

    def simulate(
        self, cloud: Cloud, draw: Callable[[], Floats], rng: np.random.Generator
    ) -> tuple[Heap, Animation]:
        """Give a cloud a few new samples of y, and land their slopes as the first of a heap."""
        samples, estimate = [draw() for _ in range(SHOWN)], self.estimate
        slopes = np.r_[[fit(cloud.x(), y).slope for y in samples], estimate.draws(SAMPLES, rng)]
        heap = Heap(self.plot, slopes, Bins.between(*self.around(estimate.value), BINS))
        heap.set(radius=9)
        self.other = Trend(
            cloud.plot, lambda: cloud.fit().line, colour=heap.colour, layer=-19, thickness=4
        )
        slope = Cell(lambda: figure(cloud.fit().slope, like(estimate.value, 4)))
        reading = self.working("this sample: {slope}", slope=slope, colour="doubt")
        steps = [together(self.other.appear(seconds=0.3), reading.appear(seconds=0.3))]
        for count, y in enumerate(samples, 1):
            steps += cloud.to(y=y, seconds=1.4 / count), heap.land(count, seconds=0.7 / count)
        return heap, in_turn(*steps, leave(reading, self.other))

    def working(self, words: str, **values: Any) -> Label:
        """A sum, over the axis."""
        return Label(words, self._strip(ABOVE - 0.04), size=52, **values)

    def one_se(self, words: str, se: float, colour: str = "doubt") -> Animation:
        """Arrows each way from the estimate, over the heap."""
        x = self.estimate.value
        ends = x + se * np.array([1, -1])
        self.arrow = Segments(self.plot, x, ABOVE, ends, ABOVE, thickness=7, tips="arrow")
        at = self.plot.at(ends[0], ABOVE)
        name = Label(words, at, anchor="left", offset=(22, 0), size=48, colour=colour)
        return self.show(self.arrow.set(colour=colour), name)

    def count_ses(self) -> Animation:
        self.steps = SeSteps(self.plot, self.estimate, 0.04, 0.3)
        self.steps.count.set(size=48).plate = True
        self._drawn += self.steps
        return self.steps.enter()

    def as_far(self, ours: str, mirrored: str) -> Animation:
        """Cut the axis at the estimate and at its mirror image, and point outwards from both."""
        both = self.estimate.value * np.array([1, -1])
        ends = np.sign(both) * self.plot.x_span()[1]
        self.cuts = Segments(self.plot, both, 0, both, 0.62, colour=self.colour, dashed=True)
        arrows = Segments(self.plot, both, 0.45, ends, 0.45, colour=self.colour, tips="arrow")
        names = (
            Tag(words, self.plot.at(x, 0.62), colour=self.colour, size=44, leader=False)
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
        return Box(area.left, bottom, area.right, bottom + 70)

    def show(self, *marks: Mark) -> Animation:
        """Bring these on, until the next `clear`."""
        self._drawn += marks
        return enter(*marks, stagger=0)
