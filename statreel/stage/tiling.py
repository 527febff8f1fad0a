"""The ANOVA table's sums of squares as squares, measured in tiles of one mean square."""

import math

from manim import Animation

from mathcore import Fit
from statreel.stage.cells import Cell
from statreel.stage.layout import Box
from statreel.stage.marks import Bracket
from statreel.stage.motion import Knob, Tween, together
from statreel.stage.plot import Plot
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
