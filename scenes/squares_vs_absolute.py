from collections.abc import Callable
from typing import Any

import numpy as np

import mathcore
from statreel.stage import STAGE, Cell, Clip, Cloud, Contest, CostChart, Knob, Live, Mark, Plot, Residuals, Squares, Tag
from statreel.stage import Tails, Trend, Tween, appear, beat, dashed_line, enter, gentle, leave, parameter, rounded
from statreel.stage import together

POINTS, BRISK = 30, 9
HEAVY_DF, WILD = 2, 3
VALUES = np.array([2.3, 4.8, 1.2, 5.9, 2.6, 4.2, 1.9])
STACKS = np.linspace(1, 9, 5)
FLAT, (LEFT, RIGHT) = STAGE.columns(2, 1, 1, gap=40), STAGE.columns(1, 1)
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
            mathcore.Model(self.truth, tail_df=df).samples(self.samples, POINTS, self.rng) for df in (None, HEAVY_DF)
        )
        self.know(samples=self.samples, points=POINTS)
        self.bins = mathcore.Bins.between(0.05, 0.95, 36)
        self.contests: list[Contest] = []

    @beat(
        "What number best stands for these values? Try one guess after another, and add the squared misses. They are least at the mean."
    )
    def mean(self) -> None:
        self.values, self.top = Knob(VALUES), Knob(7.0)
        self.middle = Cell(lambda: mathcore.Middle(self.values()))
        self.plot = Plot(FLAT[0], (-1.5, 9.5), lambda: (0, self.top()), y_title="Values", ticks="y")
        self.cloud = Cloud(self.plot, np.arange(1.0, len(VALUES) + 1), self.values)
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.wait_for("Try")
        self.flat: list[Mark] = []
        self.lines: list[Trend] = []
        self.search(0, Squares, lambda guess: self.middle().squares(guess), lambda: self.middle().mean)

    @beat("Add up plain distances instead, and they are least at the median.")
    def median(self) -> None:
        self.play(self.misses.leave())
        self.search(1, Residuals, lambda guess: self.middle().distances(guess), lambda: self.middle().median)

    @beat(
        "Now drag one value away. Its square balloons, so the mean follows it. Its distance grows too, but the median stays."
    )
    def stray(self) -> None:
        is_top = np.arange(len(VALUES)) == VALUES.argmax()
        self.flat += [square := Squares(self.cloud, self.lines[0], lean=-1, opacity=1.0 * is_top), self.misses]
        self.play(self.misses.to(opacity=1.0 * is_top, colour="second"), self.top.to(13.0), square.enter())
        self.play(self.values.to(np.where(is_top, 12.5, VALUES), seconds=4.5, ease=gentle))

    @beat(
        "Now put such a stack of values at every x. Least squares aims at their means. Least distances, or least absolute deviations, aims at their medians."
    )
    def stacks(self) -> None:
        x, values, lift = np.repeat(STACKS, len(VALUES)), np.tile(self.values(), len(STACKS)), Knob(0.0)
        self.play(leave(*self.flat), self.cloud.to(x=STACKS[0]))
        axes = {"x_title": "{x_var}", "y_title": "{y_var}", "ticks": "xy"}
        self.play(self.plot.to(box=STAGE, x=(-0.3, 10.3), y=(0, 18), **axes))
        self.remove(self.cloud)
        self.cloud = Cloud(self.plot, x, lambda: values + lift() * (x - STACKS[0]))
        self.add(self.cloud.set(x=np.full(len(x), STACKS[0])))
        self.play(self.cloud.to(x=x))
        self.fit_both()
        self.names: list[Mark] = [
            Tag("least squares: means", self.lines[0]),
            Tag("least distances: medians", self.lines[1], side="bottom"),
        ]
        self.play(lift.to(0.6, seconds=2))
        self.play(enter(*self.names, stagger=1))

    @beat(
        "Which is better? Take a true line, and scatter {points} points about it with normal noise. Then fit both lines."
    )
    def two_lines(self) -> None:
        self.play(leave(self.cloud, *self.lines, *self.names), self.plot.to(y=(-2.5, 9.5)))
        self.cloud, truth = Cloud(self.plot, self.normal.x[0], self.normal.y[0]), dashed_line(self.plot, self.truth)
        self.fit_both()
        self.names = [Tag("true line", truth, side="bottom")]
        self.play(enter(truth, *self.names, self.cloud))
        self.wait_for("Then")
        self.play(enter(*self.lines, stagger=0.6))

    @beat("Draw sample after sample, and fit both lines to each. Keep their slopes in two piles.")
    def normal_noise(self) -> None:
        self.collect(Contest(RIGHT, self.normal, self.bins, "normal noise"))

    @beat("After {samples} samples, measure the middle half of each pile.")
    def normal_piles(self) -> None:
        self.measure("normal")

    @beat()
    def normal_verdict(self) -> None:
        self.judge("The narrower pile wins. ")

    @beat("Now give the noise heavy tails: it throws a wild point now and then.")
    def heavy_tails(self) -> None:
        self.play(leave(*self.contests[0]))
        tails = Tails(RIGHT.inset(0, 40), HEAVY_DF, WILD)
        self.play(self.plot.to(y=(-8, 15)), tails.enter())
        wild = np.abs(self.heavy.noise).max(axis=1)
        self.telling = self.heavy.fit(int(np.argmax(np.abs(self.heavy.lines.slopes - self.truth.slope) * (wild < 9))))
        self.play(self.cloud.to_sample(self.telling, seconds=2), tails.thicken(2))
        rings = self.cloud.rings(np.abs(self.cloud.fit().residuals_of(self.truth)) > WILD)
        self.play(rings.enter(seconds=0.6))
        self.names = [rings, *tails]
        self.wait(1)

    @beat("Sample again and again, and keep both slopes as before.")
    def heavy_noise(self) -> None:
        self.collect(Contest(RIGHT, self.heavy, self.bins, "heavy tails"))

    @beat("Wild points scatter the slopes more. Measure the middle halves again.")
    def heavy_piles(self) -> None:
        self.measure("heavy", self.cloud.to_sample(self.telling))

    @beat()
    def heavy_verdict(self) -> None:
        is_usual = [it.winner for it in self.contests] == [0, 1]
        self.judge(
            "", " So squares suit normal noise, and distances suit heavy tails." if is_usual else " So compare them."
        )
        self.wait_for("So ")
        self.play(leave(self.plot, *self.marks_on(self.plot)))
        self.contests[0].box.set(LEFT)
        self.play(appear(*self.contests[0]))
        self.play(together(*(it.piles[it.winner].pulse(2) for it in self.contests), stagger=1))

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

    def fit_both(self) -> None:
        fit = self.cloud.fit
        self.lines[0].set(line=lambda: fit().line)
        self.lines[1].set(line=lambda: mathcore.absolute_line(fit()))

    def collect(self, contest: Contest) -> None:
        self.contests.append(contest)
        self.play(self.plot.to(box=LEFT), leave(*self.names))
        self.play(contest.enter(), contest.true_name.enter())
        for turn in range(BRISK):
            seconds, pairs = max(0.6 * 0.7**turn, 0.19), zip(contest.piles, self.lines, strict=True)
            self.play(self.cloud.to_sample(contest.samples.fit(turn), seconds=seconds))
            self.play(*(pile.drop(turn + 1, line.spot(), seconds=seconds) for pile, line in pairs))

    def measure(self, noise: str, *meanwhile: Tween) -> None:
        contest, piles = self.contests[-1], [pile for it in self.contests for pile in it.piles]
        self.know(**dict(zip((f"{noise}_squares_iqr", f"{noise}_absolute_iqr"), contest.spreads, strict=True)))
        shared = (pile.ceiling.to(lambda: max(it.headroom() for it in piles)) for pile in contest.piles)
        self.play(*shared, *(pile.pour(seconds=2.2) for pile in contest.piles), contest.true_name.leave(), *meanwhile)
        self.play(contest.middle_halves())

    def judge(self, opening: str, moral: str = "") -> None:
        contest = self.contests[-1]
        winner = ("Least squares", "Least distances")[contest.winner]
        self.say(f"{opening}{winner} tends to land closer to the true slope.{moral}")
        self.play(contest.widths[contest.winner].to(swell=1.0), contest.piles[1 - contest.winner].to(muted=0.5))
