"""Why least squares is likeliest: each point's bar on its bell, and its square."""

from typing import Any

import numpy as np

from mathcore import Fit, Floats, bell_heights, likelihood
from statreel.figures import figure, like, short
from statreel.stage.cells import Cell
from statreel.stage.densities import Bells
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import rounded
from statreel.stage.layout import Box
from statreel.stage.marks import Boxes, Segments
from statreel.stage.tags import Tag
from statreel.stage.text import Formula, Label
from statreel.stage.trend import Trend


class Likelihood(Ensemble):
    """A few points about a line, each with a bar on its right and a square on its left."""

    def __init__(self, line: Trend, fit: Fit, sd: float, bulge: float) -> None:
        self._plot = plot = line.plot
        self._line, self._fit, self._sd = line.line, fit, sd
        self._misses: Cell[Floats] = Cell(lambda: fit.residuals_of(line.line()))
        heights = Cell(lambda: line.line()(fit.x))
        self.bells = Bells(plot, fit.x, heights, sd, bulge, opacity=0.7)
        tips = Cell(lambda: fit.x + self.bells.bulge(self._misses()))
        self.bars = Segments(plot, fit.x, fit.y, tips, fit.y, colour="doubt", thickness=12)
        sides = Cell(lambda: fit.x - np.abs(self._misses()) * np.divide(*plot.units()))
        self.squares = Boxes(plot, fit.x, fit.y, sides, heights, colour="residual", sideways=True)
        self.numbers = [self._number(row) for row in range(fit.n)]
        self.marks = self.bells, self.bars, self.squares, *self.numbers

    def working(self, box: Box) -> Label:
        """The product, written out."""
        terms = {name: it for row in range(self._fit.n) for name, it in self._length(row).items()}
        words = " × ".join(f"{{{name}}}" for name in terms) + " ≈ {product}"
        return Label(words, box, size=50, colour="doubt", product=self._product, **terms)

    def totals(self, left: Box, right: Box) -> tuple[Label, Label, Formula]:
        """The sum of the squares, the product of the bars, and that product from that sum."""
        ssr = Cell(lambda: figure(self._fit.ssr_of(self._line()), like(5 * self._sd**2)))
        rule = '"likelihood" = e^(-{ssr:residual} slash {scale}) approx {product}'
        values: dict[str, Any] = {"size": 52, "colour": "doubt", "product": self._product}
        return (
            Label("{RSS} = {ssr}", left, size=52, colour="residual", ssr=ssr),
            Label("likelihood = {product}", right, **values),
            Formula(rule, right, ssr=ssr, scale=short(2 * self._sd**2), **values),
        )

    def _product(self) -> Any:
        return rounded(likelihood(self._fit, self._line(), self._sd), 3)()

    def _length(self, row: int) -> dict[str, Any]:
        return {f"bar_{row}": rounded(lambda: bell_heights(self._misses(), self._sd)[row], 2)}

    def _number(self, row: int) -> Tag:
        middle = self._plot.at((self._fit.x + self.bars.x1())[row] / 2, self._fit.y[row])
        side: Any = "top" if self._misses()[row] > 0 else "bottom"
        tag = Tag(f"{{bar_{row}}}", middle, side=side, size=44, **self._length(row))
        return tag.set(colour="doubt")
