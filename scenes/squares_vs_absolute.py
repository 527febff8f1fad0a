from collections.abc import Callable
from typing import Any

import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Bracket, Cell, Clip, Cloud, CostChart, Histogram, Knob, Label, Live, Mark, Plot
from statreel.stage import Residuals, Squares, Tag, Trend
from statreel.stage import beat, dashed_line, enter, figure, fixed, gentle, histogram_plot, leave, parameter, rounded
from statreel.stage import together

POINTS = 30
BRISK = 12
VALUES = np.array([2.3, 4.8, 1.2, 5.9, 2.6, 4.2, 1.9])
FLAT = STAGE.columns(2, 1, 1, gap=40)
SUMS, MIDDLES = ("Sum of squares →", "Sum of distances →"), ("mean {best}", "median {best}")
COLOURS = "fit", "second"


class SquaresVsAbsolute(Clip):
    """Should we add up squares, or plain distances?"""

    title = "Squares or distances?"
    source = "Simulated data"
    own_data = False
    samples = parameter(2000, "How many samples to draw with each kind of noise", 500, 10_000)

    def prepare(self) -> None:
        self.truth = mathcore.Line(0, 1, 0.5)
        self.normal, self.heavy = (
            mathcore.Model(self.truth, tail_df=df).samples(self.samples, POINTS, self.rng) for df in (None, 2)
        )
        self.know(samples=self.samples, points=POINTS)
        self.bins = mathcore.Bins.between(0.05, 0.95, 36)
        self.panel = Knob(STAGE.columns(1, 1)[1])
        self.all_piles, self.widths = list[Histogram](), list[Tag]()

    @beat("What number best stands for these values? Guess, and add the squared misses. They are least at the mean.")
    def mean(self) -> None:
        self.values, self.top = Knob(VALUES), Knob(7.0)
        self.middle = Cell(lambda: mathcore.Middle(self.values()))
        self.plot = Plot(FLAT[0], (-1.5, 9.5), lambda: (0, self.top()), y_title="Values", ticks="y")
        self.cloud = Cloud(self.plot, np.arange(1.0, len(VALUES) + 1), self.values)
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.wait_for("Guess")
        self.flat: list[Mark] = [self.cloud]
        self.lines: list[Trend] = []
        self.search(0, Squares, lambda guess: self.middle().squares(guess), lambda: self.middle().mean)

    @beat("Add up plain distances instead, and they are least at the median.")
    def median(self) -> None:
        self.play(self.misses.leave())
        self.search(1, Residuals, lambda guess: self.middle().distances(guess), lambda: self.middle().median)

    @beat("Now drag one value away. The mean follows it, and the median stays.")
    def stray(self) -> None:
        self.play(self.misses.leave(), self.top.to(13.0))
        self.play(self.values.to(np.where(VALUES.max() > VALUES, VALUES, 12.5), seconds=3, ease=gentle))

    @beat(
        "Each sum gives a line too. At each x, one follows the mean of y, and the other its median. Which comes closer to the true line?"
    )
    def two_lines(self) -> None:
        self.play(leave(*self.flat))
        self.play(
            self.plot.to(box=STAGE, x=(-0.3, 10.3), y=(-2.5, 9.5), x_title="{x_var}", y_title="{y_var}", ticks="xy")
        )
        self.cloud = Cloud(self.plot, self.normal.x[0], self.normal.y[0])
        self.play(self.cloud.enter(seconds=0.8))
        fits = (lambda: self.cloud.fit().line), (lambda: mathcore.absolute_line(self.cloud.fit()))
        self.names = [Tag("least squares", self.lines[0]), Tag("least distances", self.lines[1], side="bottom")]
        for line, fitted, name, pen in zip(self.lines, fits, self.names, (6, 4), strict=True):
            self.play(together(line.to(line=fitted, thickness=pen), name.enter(), stagger=0.7))
        truth = dashed_line(self.plot, self.truth)
        self.wait_for("Which")
        self.names.append(Tag("true line", truth))
        self.play(enter(truth, self.names[-1]))

    @beat("Draw sample after sample of {points}, with normal noise. Fit both lines to each, and keep their slopes.")
    def normal_noise(self) -> None:
        self.play(self.plot.to(box=STAGE.columns(1, 1)[0]), leave(*self.names))
        self.collect(self.normal, self.panel, "normal noise")

    @beat()
    def normal_verdict(self) -> None:
        self.judge(self.normal, "normal", "After {samples} samples, compare the middle halves. ")

    @beat(
        "Now give the noise heavy tails: it throws a wild point now and then. Sample again and again, and keep both slopes as before."
    )
    def heavy_tails(self) -> None:
        left, middle, right = STAGE.columns(5, 4, 4, gap=48)
        self.play(self.plot.to(box=left, y=(-8, 15)), self.panel.to(middle))
        wild = np.abs(self.heavy.noise).max(axis=1)
        self.telling = self.heavy.fit(int(np.argmax(np.abs(self.heavy.lines.slopes - self.truth.slope) * (wild < 9))))
        self.play(self.cloud.to_sample(self.telling, seconds=2))
        self.wait(1)
        self.second_panel = Knob(right)
        self.collect(self.heavy, self.second_panel, "heavy tails")
        self.play(self.cloud.to_sample(self.telling, seconds=0.6))

    @beat()
    def heavy_verdict(self) -> None:
        self.judge(self.heavy, "heavy", "Wild points scatter the slopes more. ", " The best sum depends on the noise.")
        left, right = STAGE.columns(1, 1)
        self.play(leave(self.plot, *self.marks_on(self.plot)))
        self.play(self.panel.to(left), self.second_panel.to(right), *(it.to(size=38.0) for it in self.widths))

    def search(
        self, way: int, misses: type[Squares | Residuals], cost: Callable[[Any], Any], best: Live[float]
    ) -> None:
        """Sweep a flat line past the values, and let it settle where its cost is least."""
        guess = Knob(0.2)
        line = Trend(self.plot, lambda: mathcore.Line(0, guess(), 0), colour=COLOURS[way])
        chart, self.misses = CostChart(FLAT[way + 1], line, cost, SUMS[way], self.values), misses(self.cloud, line)
        name = Tag(MIDDLES[way], chart.ball, side="right", size=38, best=rounded(best, 1))
        self.flat += [*chart, name]
        self.lines.append(line)
        self.play(enter(line, self.misses, *chart, stagger=0.1))
        self.play(guess.to(7.0, seconds=2.2, ease=gentle))
        chart.swept.set(np.inf)
        self.play(guess.to(best, seconds=1.2))
        self.play(name.enter())

    def collect(self, samples: mathcore.Samples, panel: Knob[Box], heading: str) -> None:
        rows = Cell(lambda: panel().rows(1, 7, 7, gap=16))
        upper = histogram_plot(lambda: rows()[1], self.bins, "Slope, least squares", headroom=1.55)
        lower = histogram_plot(lambda: rows()[2], self.bins, "Slope, least distances", headroom=1.55)
        self.piles = [
            Histogram(upper, samples.lines.slopes, self.bins, colour="fit"),
            Histogram(lower, samples.absolute_lines.slopes, self.bins, colour="second"),
        ]
        self.piles[1].in_flight_colour = "second"
        self.all_piles += self.piles
        truths = [pile.mark_at(self.truth.slope) for pile in self.piles]
        self.true_name = Tag("true slope", upper.at(self.truth.slope, 1), size=30)
        self.play(
            enter(Label(heading, lambda: rows()[0], bold=True), upper, lower, *truths, self.true_name, stagger=0.05)
        )
        for turn in range(BRISK):
            seconds, pairs = max(0.6 * 0.7**turn, 0.19), zip(self.piles, self.lines, strict=True)
            self.play(self.cloud.to_sample(samples.fit(turn), seconds=seconds))
            self.play(*(pile.drop(turn + 1, line.spot(), seconds=seconds) for pile, line in pairs))

    def judge(self, samples: mathcore.Samples, noise: str, opening: str, moral: str = "") -> None:
        spreads = [figure(mathcore.iqr(pile.values), fixed(3)) for pile in self.piles]
        self.know(**{f"{noise}_squares_iqr": spreads[0], f"{noise}_absolute_iqr": spreads[1]})
        winner = "Least squares" if samples.squares_win else "Least distances"
        self.say(f"{opening}{winner} tends to land closer to the true slope.{moral}")
        shared = (pile.ceiling.to(lambda: max(it.headroom() for it in self.all_piles)) for pile in self.piles)
        self.play(*shared, *(pile.pour(seconds=2.5) for pile in self.piles), self.true_name.leave())
        for pile, spread in zip(self.piles, spreads, strict=True):
            low, high = mathcore.middle_interval(pile.values, 0.5)
            bar = Bracket(pile.plot, (low, high), y=1.08, colour="text")
            self.widths.append(Tag("middle half: {iqr} wide", bar, iqr=spread, size=30))
            self.play(enter(bar, self.widths[-1], stagger=0.2))
        self.play(self.widths[-1 - samples.squares_win].to(swell=1.0, seconds=0.5))
        if beyond := sum(self.bins.outside(it.values) for it in self.all_piles):
            self.note("slopes off the charts: {count}", count=beyond)
