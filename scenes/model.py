import mathcore
from collections.abc import Sequence

import numpy as np
from statreel.stage import STAGE, Bells, Clip, Cloud, Dots, Formula, Knob, Label, Likelihood, Mark, Plot, Rule, Score
from statreel.stage import Segments, Tag, Trend, beat, dashed_line, enter, gentle, leave, parameter, rounded, short
from statreel.stage import simulated, span_of, together, xy_plot

STATIONS = np.arange(2.0, 11, 2)
CROWD, SAMPLES = 300, 7
BULGE, SLOPE = 1.3, "Slope of the line"
BANNER, PANEL = STAGE.rows(1, 9, gap=0)
LEFT, RIGHT = STAGE.columns(2, 1)
ABOVE, BELOW = LEFT.rows(1, 8, gap=0)
UPPER, LOWER = RIGHT.rows(9, 10, gap=28)


class Model(Clip):
    """What do we suppose about the world when we fit a line?"""

    title = "The model behind the line"
    source = "Simulated data"
    own_data = False
    noise = parameter(1.0, "The SD of the noise", 0.5, 3)

    def prepare(self) -> None:
        self.world = mathcore.Model(mathcore.Line(0, 2, 0.5), self.noise)
        fits = [mathcore.fit(STATIONS, self.world.shed(STATIONS, self.rng)) for _ in range(SAMPLES)]
        # The last sample stays, so it is the one whose misses are most typical. The first strays most.
        last = min(fits, key=lambda it: np.abs(np.abs(it.residuals) - 0.7 * self.noise).sum())
        others = sorted((it for it in fits if it is not last), key=lambda it: -abs(it.slope - self.world.line.slope))
        self.draws = [it.y for it in (*others, last)]
        self.use(simulated(last))
        self.know(true_intercept=short(self.world.line.intercept), true_slope=short(self.world.line.slope))
        reach = np.add.outer(self.world.line(STATIONS), (-2.9 * self.noise, 2.9 * self.noise))
        self.plot = xy_plot(PANEL, (0, 11.7), span_of(reach, *self.draws, pad=0.02))
        self.truth = dashed_line(self.plot, self.world.line)
        self.cloud = Cloud(self.plot, STATIONS, self.draws[0], layer=-15).set(radius=15)

    @beat("Where do data come from? Suppose that the world has a true line.")
    def true_line(self) -> None:
        self.play(enter(self.plot, self.truth, stagger=0.7))
        self.law = Formula("Y = {a} + {b} X", BANNER, size=56)
        self.true_name = Tag("true line: {true_intercept} + {true_slope} {x_var}", self.truth, side="top-left")
        self.play(enter(self.true_name, self.law, stagger=0.8))

    @beat(
        "Noise knocks each point off the line, most often by a little. We assume that the knocks pile up into a bell: normal noise."
    )
    def noise_bell(self) -> None:
        x, on_line = STATIONS[2], self.world.line(STATIONS[2])
        self.places = Knob(np.full(len(STATIONS), x))
        self.bells = Bells(self.plot, self.places, lambda: self.world.line(self.places()), self.noise, BULGE)
        dot = Dots(self.plot, x, on_line, radius=13)
        knock = Segments(self.plot, x, on_line, x, dot.y, colour="residual", thickness=5)
        noisy = Formula('Y = {a} + {b} X + "noise":residual', BANNER, size=56)
        self.play(self.law.becomes(noisy), enter(dot, knock))
        self.law = noisy
        self.play(dot.to(y=on_line + 1.5 * self.noise))
        y = self.world.shed(np.full(CROWD, x), self.rng)
        self.crowd = Dots(self.plot, x, on_line, radius=5, opacity=0.7)
        self.add(self.crowd)
        places = x + self.rng.random(CROWD) * self.bells.bulge(y - on_line)
        self.pile_name = Tag("all at one x, stacked sideways", self.plot.at(x, y.min()), side="bottom", colour="data")
        self.play(self.crowd.to(x=places, y=y, seconds=3.5, lag=0.85), leave(dot, knock), self.pile_name.enter())
        self.play(self.bells.set(opacity=np.eye(len(STATIONS))[2]).enter(seconds=1.2))

    @beat("The model stands that same bell at every x, centred on the true line.")
    def every_x(self) -> None:
        self.play(leave(self.crowd, self.true_name, self.pile_name))
        self.play(self.places.to(STATIONS, seconds=2.5), self.bells.to(opacity=1.0))
        middles = self.world.line(STATIONS)
        self.centres = Segments(self.plot, STATIONS, middles, STATIONS + BULGE, middles, colour="residual")
        self.play(self.centres.enter())

    @beat("Each bell sheds one point: the true line, plus noise.")
    def shed(self) -> None:
        middles = self.world.line(STATIONS)
        self.play(self.cloud.set(y=middles).enter(seconds=0.6))
        self.knocks = Segments(self.plot, STATIONS, middles, STATIONS, self.cloud.y, colour="residual", thickness=7)
        self.add(self.knocks)
        self.play(self.cloud.to(y=self.draws[0], seconds=2, lag=0.6))

    @beat("We see only the points, and fit a line. The hats mark its numbers as estimates, not the truth.")
    def hats(self) -> None:
        self.play(leave(self.bells, self.centres, self.knocks, self.truth))
        self.line = Trend(self.plot, lambda: self.cloud.fit().line)
        left, right = BANNER.columns(1, 1)
        guess = Formula("{y_hat} = {a_hat} + {b_hat} {x_var}", right, size=56, colour="fit")
        self.play(self.line.enter())
        self.wait_for("The hats")
        self.play(together(self.law.to(at=left), guess.enter(), stagger=0.6))
        a, b = rounded(lambda: self.line.line().intercept, 2), rounded(lambda: self.line.line().slope, 2)
        self.true_values = Label("true: {a} = {true_intercept},  {b} = {true_slope}", left, size=48, colour="chance")
        words = "fitted: {a_hat} = {intercept},  {b_hat} = {slope}"
        self.fit_name = Label(words, right, size=48, colour="fit", intercept=a, slope=b)
        self.wait(1.2)
        self.wait_for("not the")
        self.play(self.law.becomes(self.true_values), guess.becomes(self.fit_name), self.truth.enter())
        self.wait(0.8)

    @beat("New noise gives a new fitted line. The true line stays where it is.")
    def new_noise(self) -> None:
        self.earlier: list[Trend] = []
        for turn, y in enumerate(self.draws[1:]):
            self.earlier.append(Trend(self.plot, self.line.line(), thickness=2, opacity=0.5))
            self.play(self.cloud.to(y=y, seconds=max(1.2 * 0.7**turn, 0.5)), self.earlier[-1].appear(seconds=0.1))
            self.wait(0.2)

    @beat("But why fit by least squares? Try any line, and stand the bells on it.")
    def any_line(self) -> None:
        fit = self.fit
        self.slopes = fit.slope + np.linspace(-2.2, 2.2, 121) * self.world.slope_se(fit)
        ends = [fit.line.with_slope(slope)(fit.x) for slope in self.slopes[[0, -1]]]
        y = span_of(fit.y - 1.5 * self.noise, fit.y + 1.5 * self.noise, *ends, pad=0.02)
        self.play(leave(*self.earlier, self.fit_name, self.true_values, self.truth), self.plot.to(y=y))
        self.slope = Knob(fit.slope)
        self.line.set(line=lambda: fit.line.with_slope(self.slope()))
        self.play(self.slope.to(self.slopes[0]))
        self.note("noise SD {sd}; a point on the line scores 1", sd=str(short(self.noise)))
        self.trial = Likelihood(self.line, fit, self.noise, BULGE)
        self.play(self.trial.bells.enter())

    @beat("Each bar shows how likely its point is, compared with a point right on the line.")
    def bars(self) -> None:
        self.play(self.trial.bars.enter(seconds=2, lag=0.6))
        self.play(enter(*self.trial.numbers))

    @beat("Take the knocks as independent, and multiply the bars. The product is this line's likelihood.")
    def multiply(self) -> None:
        self.working = self.trial.working(BANNER)
        self.play(self.working.gather(*self.trial.numbers, seconds=2))
        self.wait_for("The product")
        self.play(self.working.part("product").pulse(2))

    @beat(
        "Now draw the squares. A bigger square means a shorter bar. For this bell, the bars' product depends only on the squares' sum, the {RSS}."
    )
    def squares(self) -> None:
        *totals, rule = self.trial.totals(*BANNER.columns(2, 3))
        self.totals: Sequence[Mark] = totals
        self.play(leave(*self.trial.numbers), self.working.becomes(totals[1]), self.trial.bells.to(opacity=0.3))
        self.play(self.trial.squares.enter(seconds=1.5, lag=0.5), self.totals[0].enter(seconds=1.5))
        self.wait_for("For this")
        self.play(totals[1].becomes(rule))
        self.totals = self.totals[0], rule
        self.play(self.totals[0].pulse(2), rule.part("ssr").pulse(2))

    @beat("Turn the line, and chart both. As the {RSS} falls, the likelihood rises.")
    def turn(self) -> None:
        moves = (total.to(at=box) for total, box in zip(self.totals, ABOVE.columns(2, 5, gap=40), strict=True))
        self.play(self.plot.to(box=BELOW), *moves)
        hill = np.array([mathcore.likelihood(self.fit, self.fit.line.with_slope(b), self.noise) for b in self.slopes])
        valley = self.fit.ssr_at_slope(self.slopes)
        self.charts = (
            Plot(UPPER, self.slopes, (0, 1.1 * hill.max()), y_title="Likelihood", ticks=""),
            Plot(LOWER, self.slopes, (0, 1.06 * valley.max()), x_title=SLOPE, y_title="{RSS}", ticks="x"),
        )
        both = (
            Score(self.charts[0], self.slope, self.slopes, hill, "doubt"),
            Score(self.charts[1], self.slope, self.slopes, valley, "residual"),
        )
        self.play(*(enter(it.plot, it.ball) for it in both))
        self.curves = [it.curve.set(grown=0.0) for it in both]
        self.add(*self.curves)
        self.trace(self.fit.slope, 0.5)

    @beat("Go too far, and both get worse.")
    def too_far(self) -> None:
        self.trace(self.slopes[-1], 1.0)

    @beat(
        "The peak stands right over the valley. So with normal noise, the least-squares line makes the data likeliest."
    )
    def likeliest(self) -> None:
        self.play(self.slope.to(self.fit.slope, seconds=2.2))
        self.play(*(Rule(plot, x=self.fit.slope, colour="fit").enter() for plot in self.charts))
        self.wait(2.5)

    def trace(self, slope: float, share: float) -> None:
        """Turn to this slope, which lies so far along both curves."""
        curves = (curve.to(grown=share, seconds=2.3, ease=gentle) for curve in self.curves)
        self.play(self.slope.to(slope, seconds=2.3, ease=gentle), *curves)
