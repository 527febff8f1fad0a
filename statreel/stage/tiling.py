"""The ANOVA table's sums of squares as squares, measured in tiles of one mean square."""

import math

import numpy as np
from manim import Animation

from mathcore import Bins, Fit
from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.histogram import Heap
from statreel.stage.layout import Box
from statreel.stage.mark import enter
from statreel.stage.marks import Bracket, Dots
from statreel.stage.motion import Knob, Tween, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.ticks import span_of
from statreel.stage.totals import SumSquare


class Tiling:
    """The residuals' square stands to the right of the line's. It starts by filling the box."""

    def __init__(self, box: Box, fit: Fit) -> None:
        self._yard = yard = Plot(box, (0, 1), (0, 1), axes="", equal=True).unclipped()
        noise = fit.residual_variance
        self._side = Knob(math.sqrt(noise) * math.ceil(math.sqrt(fit.df)))
        self._least_side = Cell(0.0)
        scale = Cell(lambda: 1 / max(self._side(), self._least_side()))
        self.line = SumSquare(yard, 0.66, fit.explained, lambda: -scale(), "fit")
        self.residuals = SumSquare(yard, 0.78, fit.ssr, scale, "residual")
        self.tile = SumSquare(yard, 0.78, noise, scale, "residual").set(fill=1.0)
        self.cut, self.laid = self.residuals.tiles(noise, count=fit.df), self.line.tiles(noise)

    def cut_up(self) -> Animation:
        """Turn the residuals' square into as many tiles as it has degrees of freedom."""
        return together(self.cut.enter(seconds=1.8, lag=0.9), self.residuals.leave(1.8))

    def make_room(self) -> Tween:
        """Zoom out, until the line's square would fit too."""
        return self._side.to(max(self._side(), self.line.root()))

    def zoom(self, tiles: float, noise: float) -> Tween:
        """Until a square of so many tiles of this size fills the box, or a bigger one on show."""
        return self._side.to(math.sqrt(noise * max(tiles, 1)))

    def follow(self, fit: Cell[Fit]) -> None:
        """Make the line's square and the tile those of a fit that changes."""
        self._least_side.set(lambda: max(self.line.root(), self.tile.root()))
        self.line.set(root=lambda: math.sqrt(fit().explained))
        self.tile.set(root=lambda: math.sqrt(fit().residual_variance))

    def lay(self) -> Animation:
        """Cover the line's square with tiles."""
        outline = self.line.to(fill=0.25, thickness=4, seconds=0.5)
        return together(self.laid.enter(seconds=2.4, lag=0.95), outline)

    def edge(self) -> Bracket:
        return Bracket(self._yard, (0, self.line.y1()), x=self.line.x0() + 0.06, colour="text")


class ChanceFs(Ensemble):
    """A heap of the F that chance gives if the true slope is 0, and then the real F."""

    def __init__(self, box: Box, fit: Fit, rng: np.random.Generator) -> None:
        fs = fit.slope_estimate.chance_fs(80, rng)
        self._axis = Plot(box, (-0.4, 10.0), (0, 1.05), x_title="F by chance, simulated", axes="x")
        self.heap = Heap(
            self._axis, fs, Bins.between(0, fs.max(), math.ceil(2 * fs.max())), colour="chance"
        )
        self.ours = Dots(self._axis, fit.f, 0.05, colour="fit", radius=13)
        self._name = Tag("ours", self.ours, size=40)
        self.marks = self._axis, self.heap, self.ours, self._name

    def enter(self) -> Animation:
        return together(self._axis.enter(), self.heap.land(seconds=1.5))

    def out_to_ours(self) -> Animation:
        zoom = self._axis.to(x=span_of(0, 10, self.ours.x(), pad=0.08), seconds=2)
        return in_turn(zoom, enter(self.ours, self._name))
