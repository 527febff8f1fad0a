"""One estimate on an axis of its own, with its SE, its t, its p-value and its interval."""

import math

import numpy as np
from manim import Animation

from mathcore import Estimate, Floats, Interval
from statreel.figures import figure, p_value
from statreel.stage.cells import Live
from statreel.stage.densities import SeSteps, TCurve, around_zero
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter, leave
from statreel.stage.marks import Bracket, Dots, Segments
from statreel.stage.motion import Knob, Tween, gentle, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.text import Label
from statreel.stage.ticks import span_of

LEVEL, ABOVE = 0.25, 0.8


class NumberLine(Ensemble):
    """It starts close up. What its steps draw stays until `clear`."""

    def __init__(self, box: Box, estimate: Estimate, name: str, colour: str) -> None:
        self.estimate, self.colour = estimate, colour
        self._near = span_of(estimate.value + np.multiply((-4.2, 4.2), estimate.se), pad=0.03)
        self.plot = Plot(box, self._near, (0, 1.2), x_title=name, axes="x")
        self.dot = Dots(self.plot, estimate.value, LEVEL, colour=colour)
        self.marks = self.plot, self.dot
        self._centre, self._drawn = Knob(0.0), list[Mark]()

    def clear(self) -> Animation:
        drawn, self._drawn = self._drawn, []
        return leave(*drawn)

    def follow(self, value: Live[float]) -> Animation:
        """A tick for another sample's estimate."""
        self.tick = Segments(self.plot, value, 0.05, value, 0.6, colour="doubt", thickness=6)
        above = self.plot.at(value, 0.68)
        self._tick_name = Label("this sample", above, anchor="bottom", size=30, colour="doubt")
        return enter(self.tick, self._tick_name)

    def leave_a_tick(self) -> Animation:
        return self._rug(self.tick.x0()).appear(seconds=0.1)

    def many_ticks(self, values: Floats) -> Animation:
        rug = self._rug(values).enter(seconds=2.4, lag=0.9)
        return together(rug, leave(self.tick, self._tick_name))

    def one_se(self) -> Animation:
        x, reach = self.estimate.value, self.estimate.value + self.estimate.se
        self.arrow = Segments(self.plot, x, ABOVE, reach, ABOVE, thickness=6, tips="arrow")
        return self._draw(self.arrow, self._name("1 SE", self.arrow))

    def back_to_zero(self, box: Box) -> Tween:
        return self.plot.to(box=box, x=around_zero(self.estimate), seconds=1.5)

    def count_ses(self) -> Animation:
        self.steps = SeSteps(self.plot, self.estimate, 0.1, 0.4)
        self._drawn += self.steps
        return self.steps.enter()

    def chance(self) -> Animation:
        """The t curve around 0."""
        self.curve = TCurve(self.plot, self.estimate, self.colour)
        return self.curve.curve.enter(seconds=2)

    def whole_area(self) -> Animation:
        curve, corner = self.curve, self.plot.at(self.plot.x_at(0.8), 1)
        curve.reach.set(0.0)
        self.area = Label("area = {p}", corner, size=42, p=lambda: figure(curve.area(), p_value))
        return self._draw(self.area.set(colour=self.colour), curve.cuts, *curve.tails)

    def cut_to_the_tails(self) -> Tween:
        """Slowly at first, since the area may be gone long before the estimate."""
        power = 1 + math.log2(max(abs(self.estimate.t) / 3, 1)) / 1.5
        reach = abs(self.estimate.value)
        return self.curve.reach.to(reach, seconds=5, ease=lambda share: gentle(share) ** power)

    def middle(self, level: float) -> Animation:
        """The middle of the t curve, and a bar as wide."""
        margin, centre = self.estimate.margin(level), self._centre
        self.bar = Bracket(
            self.plot, lambda: (centre() - margin, centre() + margin), y=LEVEL, layer=-25
        )
        return in_turn(self._draw(self.curve.middle(margin)), self.bar.enter())

    def slide(self) -> Animation:
        """Take that bar to the estimate."""
        sliding = self._centre.to(self.estimate.value, seconds=1.6)
        return together(sliding, self.curve.curve.leave(1.6), self.clear())

    def close_up(self) -> Tween:
        return self.plot.to(
            x=span_of(self._near, self.bar.x0(), self.bar.x1(), pad=0.03), seconds=1.6
        )

    def make_room(self, box: Box, other: Interval) -> Tween:
        """For another interval, and for the names of both."""
        low, high = span_of(other, self.bar.x0(), self.bar.x1(), pad=0.03)
        return self.plot.to(box=box, x=(low - 0.3 * (high - low), high))

    def compare(self, other: Interval) -> Animation:
        self.rival = Bracket(self.plot, other, y=ABOVE, colour="residual")
        names = self._name("usual", self.bar), self._name("robust", self.rival)
        return together(self.rival.enter(seconds=2), enter(*names))

    def _draw(self, *marks: Mark) -> Animation:
        self._drawn += marks
        return enter(*marks, stagger=0)

    def _rug(self, values: Floats) -> Segments:
        rug = Segments(self.plot, values, 0.05, values, 0.45, colour="doubt", thickness=2)
        self._drawn.append(rug)
        return rug.set(opacity=0.7)

    def _name(self, words: str, mark: Segments) -> Label:
        start = self.plot.at(mark.x0(), mark.y0())
        return Label(words, start, anchor="right", offset=(-22, 0), size=32, colour=mark.colour())
