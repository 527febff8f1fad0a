"""Pictures of chance: sideways bells, the t curve, heavy tails, and a ruler marked in SEs."""

import math
from typing import Any, ClassVar, Unpack

import numpy as np
from manim import Animation

import mathcore
from mathcore import Estimate, Floats
from statreel.figures import figure, t_value
from statreel.stage.cells import Cell, Live, read
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Look, appear
from statreel.stage.marks import Area, Boxes, Curve, Segments
from statreel.stage.motion import Knob, blend, gentle, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.text import Label
from statreel.stage.ticks import Span

MOST_STEPS = 80
_Z = np.linspace(-3.3, 3.3, 67)


class Bells(Curve):
    """Normal curves that stand at each x, around `centre`, and bulge `width` to the right."""

    DEFAULTS: ClassVar[Look] = {"colour": "residual", "layer": -45}

    def __init__(
        self,
        plot: Plot,
        x: Any,
        centre: Any,
        sd: Live[float],
        width: float,
        **look: Unpack[Look],
    ) -> None:
        self._plot, self._x, self._centre, self._sd, self._width = plot, x, centre, sd, width
        super().__init__(
            plot,
            lambda: np.add.outer(read(x), self.bulge(_Z * read(sd))),
            lambda: np.add.outer(read(centre), _Z * read(sd)),
            thickness=3,
            fill=0.14,
            **look,
        )

    def bulge(self, miss: Floats) -> Floats:
        """How far a bell reaches, this far from its centre."""
        return self._width * mathcore.bell_heights(miss, read(self._sd))

    def below(self, y: float) -> Curve:
        """The part of a single bell that lies under y, shaded."""
        x, centre = read(self._x), read(self._centre)
        heights = np.linspace(y, centre + _Z[0] * read(self._sd), len(_Z))
        outline = np.r_[x, x + self.bulge(heights - centre)], np.r_[y, heights]
        return Curve(self._plot, *outline, colour=self.colour(), fill=0.5, thickness=3)


class TCurve(Ensemble):
    """The estimates that chance gives if the truth is 0, with the two tails beyond the real one.

    The plot's x is in the estimate's units, and the peak is at y = 1.
    """

    def __init__(self, plot: Plot, estimate: Estimate, colour: str = "fit") -> None:
        self.df, self.reach = Knob(float(estimate.df)), Knob(abs(estimate.value))
        self.area = Cell(lambda: mathcore.t_tails(self.reach() / estimate.se, estimate.df))
        """Of both tails, which start `reach` from 0."""

        def height(x: Floats) -> Floats:
            peak = mathcore.t_density(0.0, estimate.df)
            return np.asarray(mathcore.t_density(x / estimate.se, self.df()) / peak)

        def tail(side: int) -> Area:
            far = Cell(lambda: max(side * plot.x_span()[side > 0], self.reach()))
            x = Cell(lambda: side * np.linspace(self.reach(), far(), 200)[::side])
            return Area(plot, x, 0, lambda: height(x()), colour=colour, opacity=0.75)

        # The peak may be a sliver of the view, so it gets points of its own.
        x = Cell(lambda: np.union1d(plot.xs(), np.clip(2 * _Z * estimate.se, *plot.x_span())))
        self._plot, self._height = plot, height
        self.curve = Curve(plot, x, lambda: height(x()), colour="chance", thickness=4)
        self.tails = tail(-1), tail(1)
        both = Cell(lambda: np.copysign(self.reach(), estimate.value) * np.array([-1, 1]))
        self.cuts = Segments(plot, both, 0, both, 0.3, colour=colour, dashed=True)
        self.marks = self.curve, self.cuts, *self.tails

    def middle(self, reach: float) -> Area:
        """The area under the curve within this reach of 0."""
        x = np.linspace(-reach, reach, 101)
        return Area(self._plot, x, 0, self._height(x), opacity=0.45)


class Tails(Ensemble):
    """Normal noise, whose curve sinks into a t curve and thickens beyond `reach`."""

    def __init__(self, box: Box, df: int, reach: float) -> None:
        span = -2.2 * reach, 2.2 * reach
        plot = Plot(box, span, (0, 0.42), x_title="Size of the noise", axes="x")
        x, self._share = plot.xs(), Knob(0.0)

        def height(x: Floats) -> Any:
            return blend(mathcore.normal_density(x), mathcore.t_density(x, df), self._share())

        def tail(x: Floats) -> Area:
            return Area(plot, x, 0, lambda: height(x), colour="residual", opacity=0.8)

        normal = Curve(plot, x, height(x), colour="chance", thickness=3, dashed=True)
        self._heavy = (
            Curve(plot, x, lambda: height(x), colour="residual"),
            *(tail(np.linspace(*ends)) for ends in ((span[0], -reach), (reach, span[1]))),
        )
        self._name = Tag("heavy tails", plot.at(1.5 * reach, 0.02), colour="residual", size=40)
        self.marks = (
            plot,
            normal,
            Tag("normal", plot.at(0.7, 0.34), side="right", colour="chance", size=40),
        )

    def thicken(self, seconds: float) -> Animation:
        self.marks += *self._heavy, self._name
        change = together(appear(*self._heavy), self._share.to(1.0, seconds=seconds))
        return in_turn(change, self._name.enter())


def around_zero(estimate: Estimate) -> Span:
    """A range for the t curve that holds the estimate too."""
    reach = 1.12 * max(abs(estimate.value), 3.6 * estimate.se)
    return -reach, reach


class SeSteps(Ensemble):
    """Blocks one SE long, from 0 to the estimate, counted as they are laid.

    Too many to see are one block.
    """

    def __init__(self, plot: Plot, estimate: Estimate, low: float, high: float) -> None:
        self._t, self._laid = abs(estimate.t), Knob(0.0)
        t, step = self._t, math.copysign(estimate.se, estimate.value)
        counts = np.arange(max(math.ceil(t), 1) + 1) if t <= MOST_STEPS else np.array([0, t])
        edges = Cell(lambda: np.minimum(counts, self._laid()) * step)
        self.blocks = Boxes(plot, lambda: edges()[:-1], low, lambda: edges()[1:], high)
        self.blocks.set(colour="doubt", fill=np.where(np.arange(len(counts) - 1) % 2, 0.2, 0.6))
        beside, side = plot.at(0, (low + high) / 2), math.copysign(1, step)
        self.count = Label(
            "{count} SEs",
            beside,
            anchor="right" if side > 0 else "left",
            offset=(-24 * side, 0),
            size=40,
            colour="doubt",
            count=lambda: figure(side * self._laid(), t_value),
        )
        self.marks = self.blocks, self.count

    def enter(self) -> Animation:
        laying = self._laid.to(self._t, seconds=2.2, ease=gentle)
        return together(*(mark.appear(seconds=0.3) for mark in self), laying)
