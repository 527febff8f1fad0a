"""The slopes that two kinds of line give over many samples, one histogram above the other."""

from functools import partial

from manim import Animation

import mathcore
from statreel.figures import figure, fixed
from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.histogram import Histogram, histogram_plot
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter
from statreel.stage.marks import Boxes, Bracket
from statreel.stage.motion import together
from statreel.stage.text import Label


class Contest(Ensemble):
    """Least squares above, and least distances below. Its marks grow with `middle_halves`."""

    def __init__(self, box: Box, samples: mathcore.Samples, bins: mathcore.Bins, name: str) -> None:
        self.box = Cell(box)
        heading, *panels = (partial(self._row, row) for row in range(3))
        self.samples, self.widths = samples, list[Label]()
        self.piles = [
            Histogram(histogram_plot(panel, bins, title, 1.45), lines.slopes, bins, colour=colour)
            for panel, title, lines, colour in zip(
                panels,
                ("Slope, least squares", "Slope, least distances"),
                (samples.lines, samples.absolute_lines),
                ("fit", "second"),
                strict=True,
            )
        ]
        self.piles[1].in_flight_colour = "second"
        self.spreads = [figure(mathcore.iqr(pile.values), fixed(3)) for pile in self.piles]
        truth = samples.model.line.slope
        self.true_name = Label(
            "true slope", self.piles[0].plot.at(truth, 1.05), anchor="bottom", size=30
        )
        self.marks = (
            Label(name, heading, bold=True, size=40),
            *(mark for pile in self.piles for mark in (pile.plot, pile.mark_at(truth), pile)),
        )

    def middle_halves(self) -> Animation:
        """Shade and measure each pile's middle half, and count the slopes beyond its bins."""
        entries = []
        for pile, spread in zip(self.piles, self.spreads, strict=True):
            plot, (low, high) = pile.plot, mathcore.middle_interval(pile.values, 0.5)
            words, above = "middle half: {iqr} wide", plot.at((low + high) / 2, 1.17)
            self.widths.append(Label(words, above, anchor="bottom", size=36, iqr=spread))
            added: list[Mark] = [
                Boxes(plot, low, 0, high, 1.07, fill=0.2, thickness=0, layer=-45),
                Bracket(plot, (low, high), y=1.07, colour="text").set(thickness=4),
                self.widths[-1],
            ]
            if count := pile.bins.outside(pile.values):
                words, corner = "{count} off\nthe chart", plot.at(plot.x_at(1), 0.2)
                added.append(
                    Label(
                        words, corner, anchor="bottom-right", size=28, colour="chance", count=count
                    )
                )
            self.marks += tuple(added)
            entries.append(enter(*added, stagger=0.15))
        return together(*entries, stagger=0.5)

    @property
    def winner(self) -> int:
        return 0 if self.samples.squares_win else 1

    def _row(self, row: int) -> Box:
        return self.box().rows(1, 7, 7, gap=16)[row]
