"""Intervals about the line: each as a bar, in words and as a band, and what a band holds."""

from typing import Any

import numpy as np
from manim import Animation

from mathcore import Band, Model, slices
from statreel.figures import ends_of, figure, percent
from statreel.stage.bands import Ribbon
from statreel.stage.cells import Cell, Live
from statreel.stage.cloud import Cloud
from statreel.stage.densities import Bells
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import enter
from statreel.stage.marks import Bracket, Dots, Segments
from statreel.stage.motion import Tween, together
from statreel.stage.plot import Plot
from statreel.stage.tags import Tag
from statreel.stage.text import Formula, Label
from statreel.stage.theme import Maths
from statreel.stage.ticks import span_of

CASES = 100
_TERMS = {
    "scatter": Maths("thick #text(1.5em)[$bold(1)$] thick"),
    "line": Maths("1/n + (x - overline(x))^2 / ((n - 1) s_x^2)"),
}


class Reach:
    """`name` begins its reading: "the average: 618 to 647"."""

    def __init__(
        self, plot: Plot, band: Live[Band], x: Cell[float], name: str, box: Box, colour: str
    ) -> None:
        self._plot, self._x, self.band = plot, x, Cell[Band](band)
        self.interval = interval = Cell(lambda: self.band().at(x()))
        is_wide = self.band().scatter > 0
        self.bar = Bracket(plot, interval, x=x, colour=colour, layer=-7 if is_wide else -6)
        self.ribbon = Ribbon(plot, self.band, colour=colour, layer=-60 if is_wide else -55)
        self.ribbon.set(opacity=0.25 if is_wide else 0.42)
        style = ends_of("", interval())["_low"].style
        low, high = (
            (lambda: figure(interval().low, style)),
            (lambda: figure(interval().high, style)),
        )
        words = name + ": {low} to {high}"
        self.reading = Label(words, box, size=44, colour=colour, low=low, high=high)

    def close_up(self, box: Box, pad: float, seconds: float = 2.2) -> Tween:
        """Zoom until the bar nearly fills the plot."""
        x, y = self._x(), span_of(self.interval(), pad=pad)
        across = 0.25 * np.ptp(y) / self.band().fit.sd_ratio * box.width / box.height
        return self._plot.to(box=box, x=(x - across, x + across), y=y, seconds=seconds)

    def ruler(self, words: str, length: float) -> tuple[Segments, Tag]:
        """An arrow of this length, up from the line and just beside the bar."""
        x, y = self._x() - 34 * self._plot.units()[0], self.band().fit.line(self._x())
        arrow = Segments(self._plot, x, y, x, y + length, thickness=5, tips="arrow", layer=-5)
        return arrow, Tag(words, arrow, side="left", size=42)

    def new_cases(self, rng: np.random.Generator) -> tuple[Bells, Dots, Animation]:
        """The model's bell at the bar, and the cases that fill it from the line."""
        fit, x, width = self.band().fit, self._x(), 260 * self._plot.units()[0]
        bell = Bells(self._plot, x, fit.line(x), fit.residual_se, width)
        y = Model(fit.line, fit.residual_se).shed(np.full(CASES, x), rng)
        cases = Dots(self._plot, x, fit.line(x), colour="residual", radius=7, opacity=0.8)
        places = x + rng.uniform(0.1, 0.95, CASES) * bell.bulge(y - fit.line(x))
        filling = cases.to(x=places, y=y, seconds=2.5, lag=0.8)
        return bell, cases, together(cases.appear(seconds=0.1), filling, bell.enter(seconds=2.5))

    def formula(self, box: Box) -> Formula:
        """The SE at the bar, with the parts `line` and, for one case, `scatter`. It needs `{s}`."""
        total = "{scatter:residual} + " * (self.band().scatter > 0) + "{line:doubt}"
        digits = 3 + (self.band().scatter > 0)
        values: dict[str, Any] = {
            **_TERMS,
            "se": lambda: figure(self.band().se(self._x()), digits=digits),
        }
        return Formula(
            f'"SE" = {{s}} sqrt({total}) = {{se}}', box, anchor="right", size=42, **values
        )

    def supposed_dots(self, most: int, rng: np.random.Generator) -> Dots:
        """The made-up rows that the band supposes, up to `most`. They would give just this band."""
        draws = rng.standard_normal((2, most))
        rows = Cell(lambda: self.band().supposed_rows(draws))
        dots = Dots(self._plot, lambda: rows().x, lambda: rows().y, layer=-30)
        return dots.set(
            radius=lambda: 20 * rows().n ** -0.25, opacity=lambda: min(3 * rows().n ** -0.25, 1)
        )


class Holdings(Ensemble):
    """The share of each third of the rows that a band holds, and a ring on each row that it misses.

    Under 30 rows there is one part. `figures` names the shares: held_1 and so on.
    """

    def __init__(self, cloud: Cloud, band: Band, banner: Box) -> None:
        self._plot = plot = cloud.plot
        self._band = band
        parts = slices(band.fit, 3 if band.fit.n >= 30 else 1)
        words = "share inside the wide band" + ", for each third of the points" * (len(parts) == 3)
        self._heading = Label(words, banner, size=44, colour="residual")
        self.figures, self._steps = {}, []
        for index, part in enumerate(parts, 1):
            held, x = figure(band.share_held(part.rows), percent()), band.fit.x[part.rows]
            self.figures[f"held_{index}"] = held
            span = Bracket(plot, (x.min(), x.max()), y=lambda: plot.y_at(0.96), colour="text")
            name = Tag("{held}", span, side="bottom", size=44, held=held)
            self._steps.append((span, cloud.rings(part.rows & ~band.held), name))
        self.marks = self._heading, *(mark for step in self._steps for mark in step)

    def make_room(self) -> Tween:
        """Over the band, for the shares."""
        edges = self._band.edges(np.array(self._plot.x_span()))
        low, high = span_of(self._plot.y_span(), *edges, pad=0)
        return self._plot.to(y=(low, high + 0.2 * (high - low)))

    def enter(self) -> Animation:
        return together(self._heading.enter(), *(enter(*it) for it in self._steps), stagger=0.7)
