"""One estimate on an axis of its own, with its SE and its interval."""

from collections.abc import Sequence

import numpy as np

from mathcore import Estimate, Floats
from statreel.stage.densities import around_zero
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.marks import Bracket, Dots, Segments
from statreel.stage.motion import Knob, Tween
from statreel.stage.plot import Plot
from statreel.stage.text import Label
from statreel.stage.ticks import span_of

LEVEL = 0.25


class NumberLine(Ensemble):
    """It starts close up, with room for a few SEs and for the values in `also`."""

    def __init__(
        self, box: Box, estimate: Estimate, name: str, colour: str, also: Sequence[float]
    ) -> None:
        self.estimate, self.colour = estimate, colour
        self._near = span_of(estimate.value + np.multiply((-4.2, 4.2), estimate.se), also, pad=0.03)
        self.plot = Plot(box, self._near, (0, 1.2), x_title=name, axes="x")
        self.dot = Dots(self.plot, estimate.value, LEVEL, colour=colour)
        self._middle = Knob(0.0)
        self.marks = self.plot, self.dot

    def back_to_zero(self, box: Box) -> Tween:
        return self.plot.to(box=box, x=around_zero(self.estimate), seconds=1.5)

    def close_up(self) -> Tween:
        return self.plot.to(x=self._near, seconds=1.6)

    def rug(self, values: Floats) -> Segments:
        return Segments(
            self.plot, values, 0.05, values, 0.45, colour="doubt", thickness=2, opacity=0.6
        )

    def bar(self, level: float) -> Segments:
        """The middle of the t curve, around 0 until `slide` takes it to the estimate."""
        margin = self.estimate.margin(level)
        return Bracket(
            self.plot,
            lambda: (self._middle() - margin, self._middle() + margin),
            y=LEVEL,
            layer=-25,
        )

    def slide(self) -> Tween:
        return self._middle.to(self.estimate.value, seconds=1.6)

    def arrow(self, length: float, height: float, name: str, colour: str) -> tuple[Segments, Label]:
        x = self.estimate.value
        return (
            Segments(
                self.plot, x, height, x + length, height, colour=colour, thickness=6, tips="arrow"
            ),
            Label(
                name,
                self.plot.at(x, height),
                anchor="right",
                offset=(-22, 0),
                size=30,
                colour=colour,
            ),
        )
