"""One estimate on an axis of its own, with its SE, its t, its p-value and its interval."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import Animation

from mathcore import Bins, Estimate, Floats, fit
from statreel.figures import figure, p_value
from statreel.stage.cells import Cell
from statreel.stage.cloud import Cloud
from statreel.stage.densities import SeSteps, TCurve, around_zero
from statreel.stage.ensemble import Ensemble
from statreel.stage.histogram import Heap
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter, leave
from statreel.stage.marks import Bracket, Dots, Segments
from statreel.stage.motion import Knob, Tween, gentle, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.space import Spot
from statreel.stage.text import Label
from statreel.stage.ticks import Span, span_of
from statreel.stage.trend import Trend

REACH = 4.2
"""How many SEs a close-up shows each way."""
LEVEL, ABOVE = 0.3, 1.1
SHOWN = 4


class NumberLine(Ensemble):
    """It starts close up. What its steps draw stays until `clear`."""

    def __init__(self, box: Box, estimate: Estimate, name: str, colour: str) -> None:
        self.estimate, self.colour, self._title = estimate, colour, name
        self.plot = Plot(box, self.around(estimate.value), (0, 1.25), x_title=name, axes="x")
        self.dot = Dots(self.plot, estimate.value, 0.035, colour=colour, radius=13)
        self.marks = self.plot, self.dot
        self.curve = TCurve(self.plot, estimate, colour)
        self._centre, self._drawn = Knob(0.0), list[Mark]()

    def around(self, centre: float, se: float = 0) -> Span:
        reach = REACH * max(se, self.estimate.se)
        return centre - reach, centre + reach

    def with_zero(self, **changes: Any) -> Tween:
        """Zoom out until 0 is in view too."""
        x = span_of(self.around(self.estimate.value), self.around(0), pad=0.1)
        return self.plot.to(x=x, **{"seconds": 1.6, **changes})

    def clear(self) -> Animation:
        drawn, self._drawn = self._drawn, []
        return leave(*drawn)

    def heap(self, values: Floats, se: float, colour: str) -> Heap:
        """Other samples' estimates, in bins that suit this SE."""
        centre = self.estimate.value
        bins = Bins.between(centre - REACH * se, centre + REACH * se, 27)
        return Heap(self.plot, values, bins, colour=colour)

    def simulate(
        self, cloud: Cloud, draw: Callable[[], Floats], rest: Floats, se: float, colour: str
    ) -> tuple[Heap, Animation]:
        """Give a cloud a few new samples of y, and heap their slopes up before the `rest`."""
        samples, real = [draw() for _ in range(SHOWN)], cloud.y()
        heap = self.heap(np.r_[[fit(cloud.x(), y).slope for y in samples], rest], se, colour)
        self.other = Trend(
            cloud.plot, lambda: cloud.fit().line, colour=colour, layer=-19, thickness=4
        )
        steps = [self.other.appear(seconds=0.3)]
        for count, y in enumerate(samples, 1):
            steps += cloud.to(y=y, seconds=1.4 / count), heap.land(count, seconds=0.7 / count)
        back = together(cloud.to(y=real, seconds=0.6), self.other.leave())
        return heap, in_turn(*steps, heap.land(seconds=2), back)

    def working(self, words: str) -> Label:
        """A sum, over the middle of the axis."""
        return Label(words, self.plot.at(self.plot.x_at(0.5), 0.8), size=52, plate=True)

    def one_se(self, words: str, se: float, colour: str = "doubt", y: float = ABOVE) -> Animation:
        x = self.estimate.value
        self.arrow = Segments(self.plot, x, y, x + se, y, thickness=6, tips="arrow", colour=colour)
        return self.show(self.arrow, self._name(words, self.arrow))

    def count_ses(self) -> Animation:
        self.steps = SeSteps(self.plot, self.estimate, 0.04, 0.3)
        self.steps.count.set(at=self._top(0.5), anchor="centre", offset=(0, 0), size=56)
        self._drawn += self.steps
        return self.steps.enter()

    def tails(self, reach: float) -> Animation:
        """Shade the t curve beyond this reach, and give the area."""
        curve, corner = self.curve, self._top(0.72)
        curve.reach.set(reach)
        area = Cell(lambda: figure(curve.area(), p_value))
        self.area = Label("chance = {p}", corner, size=48, colour=self.colour, p=area)
        return self.show(curve.cuts, *curve.tails, self.area)

    def out_to_ours(self) -> Animation:
        """Move those tails out to the estimate, and zoom to keep them in view."""
        value, seconds = abs(self.estimate.value), 3.5
        zoom = self.plot.to(x=around_zero(self.estimate), seconds=seconds, ease=_lingering)
        return together(self.curve.reach.to(value, seconds=seconds, ease=_lingering), zoom)

    def close_on_zero(self, title: str, level: float = 0.5) -> Tween:
        """With room for the middle of the t curve at this level."""
        margin = self.estimate.margin(level)
        x = span_of(self.around(0), -1.1 * margin, 1.1 * margin, pad=0)
        return self.plot.to(x=x, x_title=title, seconds=1.5)

    def other_sample(self) -> Animation:
        """Mark 0 as the truth, and hang the middle's bar on a sample's estimate."""
        truth = Segments(self.plot, 0, 0, 0, 1.05, dashed=True, thickness=3)
        name = Label("the truth, wherever it is", self.plot.at(0, 1.08), anchor="bottom", size=38)
        self.sample = Dots(self.plot, self._centre, LEVEL, colour=self.colour, radius=14, layer=-4)
        reach = self.bar.x1() - self._centre()
        self.bar.set(colour=lambda: "doubt" if abs(self._centre()) <= reach else "second")
        return together(self.show(truth, name), self.sample.enter())

    def move(self, reaches: float) -> Tween:
        """That sample, to so many of the bar's reaches from the truth."""
        return self._centre.to(reaches * (self.bar.x1() - self._centre()), seconds=1.3)

    def slide(self) -> Animation:
        """Pan from 0 to the estimate, and take the middle's bar along."""
        value, (low, high) = self.estimate.value, self.plot.x_span()
        self.bar.set(colour="doubt")
        pan = self.plot.to(x=(low + value, high + value), x_title=self._title, seconds=2.5)
        return together(
            self._centre.to(value, seconds=2.5), pan, self.clear(), self.curve.curve.leave()
        )

    def middle(self, level: float) -> Animation:
        """The middle of the t curve, and a bar as wide."""
        margin, centre = self.estimate.margin(level), self._centre
        self.bar = Bracket(self.plot, lambda: (centre() - margin, centre() + margin), y=LEVEL)
        return together(self.show(self.curve.middle(margin)), self.bar.enter(), stagger=0.6)

    def interval(self, words: str, ends: Span, y: float, colour: str) -> Animation:
        self.bar = Bracket(self.plot, ends, y=y, colour=colour)
        name = Label(words, self.plot.at(np.mean(ends).item(), y + 0.1), anchor="bottom", size=40)
        return self.show(self.bar, name.set(colour=colour))

    def _top(self, across: float) -> Spot:
        return self.plot.at(lambda: self.plot.x_at(across), 1.16)

    def show(self, *marks: Mark) -> Animation:
        """Bring these on, until the next `clear`."""
        self._drawn += marks
        return enter(*marks, stagger=0)

    def _name(self, words: str, mark: Segments) -> Label:
        start = self.plot.at(mark.x0(), mark.y0())
        return Label(
            words, start, anchor="right", offset=(-22, 0), size=38, colour=mark.colour(), plate=True
        )


def _lingering(share: Any) -> Any:
    """Slow at first, since the tails may be gone long before the estimate."""
    return gentle(share) ** 2.5
