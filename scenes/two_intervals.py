import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Cell, Clip, Cloud, Dots, Holdings, Knob, Label, Plot, Reach, Residuals, Rule, Tag
from statreel.stage import Trend
from statreel.stage import beat, ends_of, enter, exact_percent, fan, figure, gentle, leave, level_figure, out_and_back
from statreel.stage import own_units, parameter, span_of, steady, together, view_of

FEWEST, GROWTH = 6, 100
BANNER, BELOW = STAGE.rows(1, 9, gap=8)
READINGS = BANNER.columns(5, 5, 4, gap=32)
LEFT, RIGHT = BELOW.columns(1, 1, gap=56)
MEAN_WORDS, MEAN_RULE, CASE_WORDS, CASE_RULE = RIGHT.rows(1, 3, 1, 3, gap=8)


class TwoIntervals(Clip):
    """How sure are we of the average at one x, and how sure of one new case?"""

    title = "Two intervals"
    data = "engel"
    at = parameter(None, "The x at which to predict; by default a round one near the mean")
    level = parameter(0.95, "The level of both intervals", 0.5, 0.999)

    def prepare(self) -> None:
        fit, level, self.at = self.fit, self.level, self.x_within_data("at", self.at)
        self.x, self.log_n = Knob(self.at), Knob(math.log(fit.n))
        self.n = n = Cell(lambda: round(math.exp(self.log_n())))
        x, y = view_of(self.sample)
        self.bulk = (
            span_of(x, self.at, pad=0.01),
            span_of(y, mathcore.prediction_band(fit, level).at(self.at), pad=0.02),
        )
        self.plot = Plot(BELOW, *self.bulk, **own_units(self.sample))
        self.cloud, self.line = Cloud(self.plot, fit.x, fit.y), Trend(self.plot, fit.line, thickness=4)
        self.mean = Reach(
            self.plot, lambda: mathcore.mean_band(fit, level, n()), self.x, "the average", READINGS[0], "doubt"
        )
        self.case = Reach(
            self.plot, lambda: mathcore.prediction_band(fit, level, n()), self.x, "one case", READINGS[1], "residual"
        )
        self.know(
            level=figure(level, exact_percent), reach=mathcore.t_critical(level, fit.df), fewest=min(FEWEST, fit.n)
        )
        self.know(
            predicted=level_figure(fit.line(self.at), 2 * self.mean.interval().width),
            s=figure(fit.residual_se, digits=4),
        )
        self.know(mean_se=self.mean.band().se(self.at), **ends_of("mean", self.mean.interval()))
        self.know(**ends_of("case", self.case.interval()))

    @beat("Here is the line for {n} {rows}. Pick one value of {x}: {at}. The line predicts {predicted}.")
    def prediction(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.4))
        self.dot = Dots(self.plot, self.x, lambda: self.fit.line(self.x()), colour="text", radius=8, layer=-4)
        self.knife, self.guess = Rule(self.plot, x=self.x), Tag("{predicted}", self.dot, side="top-left", size=40)
        self.wait_for("Pick")
        self.play(enter(self.knife, self.dot, self.guess, stagger=0.6))

    @beat(
        "But where is the true average there? Zoom in. Other samples would give other lines. Here they would stray by about {mean_se}, which is the SE."
    )
    def the_average(self) -> None:
        self.wait(1.5)
        self.play(self.mean.close_up(BELOW, 0.5), self.cloud.to(muted=0.7, pinning=0.0), self.guess.leave())
        lines = mathcore.refitted_lines(self.fit, 30, self.rng)
        self.fan = fan(self.plot, lines), Dots(self.plot, self.at, lines(self.at), colour="doubt", radius=6)
        self.play(*(it.enter(seconds=2.2, lag=0.9) for it in self.fan))
        self.ruler = self.mean.ruler("1 SE = {mean_se}", self.mean.band().se(self.at))
        self.play(enter(*self.ruler), self.fan[0].to(opacity=0.2))

    @beat("Reach {reach} SEs each way. That is the {level} confidence interval for the average.")
    def confidence(self) -> None:
        self.play(self.mean.bar.enter(seconds=1.5), self.fan[1].leave(1.5))
        self.play(self.mean.reading.enter())

    @beat("But one new case will not lie on the line. Zoom back out. Single cases scatter around it by about {s}.")
    def one_case(self) -> None:
        self.play(leave(*self.ruler, self.fan[0]))
        self.play(self.case.close_up(BELOW, 0.12), self.cloud.to(muted=0.0, seconds=2), self.dot.to(radius=4))
        self.misses = Residuals(self.cloud, self.line, opacity=0.4)
        self.ruler = self.case.ruler("scatter {s}", self.fit.residual_se)
        self.play(together(self.misses.enter(), enter(*self.ruler), stagger=1))

    @beat(
        "That scatter adds to our doubt about the line. So the model's {level} prediction interval, for one case, is wider."
    )
    def wider(self) -> None:
        self.play(self.misses.leave(1), self.cloud.to(muted=0.5), self.mean.bar.to(thickness=9))
        self.play(self.case.bar.set(thickness=4).enter(seconds=2.5))
        self.play(self.case.reading.enter())

    @beat("The average's SE has two terms. One is for doubt about the line's height, and one for its tilt.")
    def two_terms(self) -> None:
        self.rule = self.mean.formula(MEAN_RULE)
        self.play(leave(*self.ruler, self.case.reading), self.case.close_up(LEFT, 0.12, seconds=1))
        self.play(self.mean.reading.to(at=MEAN_WORDS), self.rule.enter(seconds=1.5))
        line, swing = self.fit.line, self.fit.residual_se / 2
        self.wait_for("One is")
        self.play(
            self.rule.part("height").pulse(2), self.line.to(line=line.shifted(swing), seconds=2, ease=out_and_back)
        )
        turned = line.with_slope(line.slope + 4 * swing / np.ptp(self.plot.x_span()))
        self.play(self.rule.part("tilt").pulse(2), self.line.to(line=turned, seconds=2, ease=out_and_back))

    @beat("One case has those same two, and one term more: its own scatter.")
    def third_term(self) -> None:
        copy, self.case_rule = self.mean.formula(MEAN_RULE), self.case.formula(CASE_RULE)
        self.add(copy)
        self.play(copy.to(at=CASE_RULE), self.case.reading.set(at=CASE_WORDS).appear())
        self.play(copy.becomes(self.case_rule))
        self.play(self.case_rule.part("scatter").swell.to(1.0), self.misses.set(opacity=0.9).enter())

    @beat("Now find both intervals at every x. They sweep out two bands.")
    def bands(self) -> None:
        low, high = np.clip(self.fit.x_range, *self.bulk[0]).tolist()
        self.play(leave(self.rule, self.case_rule, self.misses, self.mean.reading, self.case.reading))
        self.play(self.plot.to(box=BELOW, x=self.bulk[0], y=self.bulk[1]), self.cloud.to(pinning=1.0))
        self.swept = swept = Knob[tuple[float, float]](lambda: (self.x(), self.at))
        self.add(self.case.ribbon.set(span=swept), self.mean.ribbon.set(span=swept))
        readings = self.mean.reading.set(at=READINGS[0]).appear(), self.case.reading.set(at=READINGS[1]).appear()
        self.play(self.x.to(low, seconds=1, ease=gentle), *readings)
        swept.set(lambda: (low, max(self.x(), self.at)))
        self.play(self.x.to(high, seconds=2.5, ease=gentle))
        swept.set((low, max(high, self.at)))

    @beat("The bands fade where the data end. Nothing supports them beyond.")
    def no_data(self) -> None:
        low, high = span_of(self.fit.x_range, pad=0.2)
        x = max(low, 0) if self.fit.x_range.low > 0 else low, high
        y = span_of(self.fit.y, *self.case.band().edges(np.array(x)), pad=0.01)
        self.play(self.plot.to(x=x, y=y, seconds=2), self.swept.to(x, seconds=2), self.x.to(self.at, seconds=2))
        end = Rule(self.plot, x=self.fit.x_range.high, colour="data")
        self.end = end, Tag("the data end here", end, side="left")
        self.play(enter(*self.end))

    @beat("Suppose we had only {fewest} rows. Both bands grow, and most of all far from the mean of x.")
    def few_rows(self) -> None:
        self.supposed = self.mean.supposed_dots(self.rng)
        self.count = Label("supposing n = {n}", READINGS[2], size=44, n=self.n)
        self.credit("Simulated data")
        back = self.plot.to(x=self.bulk[0], y=self.bulk[1])
        self.play(leave(self.cloud, *self.end), self.supposed.appear(), self.count.enter(), back)
        self.play(self.log_n.to(math.log(min(FEWEST, self.fit.n)), seconds=3))

    @beat(
        "With more and more rows, the average's band closes on the line. The other never does, for single cases scatter as much as ever."
    )
    def more_rows(self) -> None:
        self.play(self.log_n.to(math.log(GROWTH * max(self.fit.n, 100)), seconds=6.5, ease=steady))

    @beat()
    def assumption(self) -> None:
        uneven = mathcore.diagnose(self.fit).unequal_spread
        finding = ", which these data lack. The wide band should hold {level} all along. It is too wide in places, and too narrow in others."
        self.say(
            "Both bands assume equal noise"
            + (finding if uneven else ". As a check, the wide band should hold about {level}.")
        )
        self.pair = self.knife, self.dot, self.mean.bar, self.case.bar, self.mean.reading, self.case.reading
        self.play(leave(*self.pair, self.supposed, self.count), self.log_n.to(math.log(self.fit.n)))
        self.credit(self.sample.source)
        self.check = Holdings(self.cloud, self.case.band(), BANNER)
        self.know(**self.check.figures)
        self.play(self.cloud.set(muted=0.0).appear(), self.check.make_room())
        self.play(self.check.enter())

    @beat("So ask which you want. For the average at some x, use the narrow band. For one new case, use the wide one.")
    def which(self) -> None:
        self.play(leave(*self.check), self.plot.to(y=self.bulk[1]), self.cloud.to(muted=0.5))
        above, _, below = self.plot.area().rows(1, 1, 1, gap=0)
        self.wait_for("For the")
        self.play(
            Tag("the average:\nconfidence interval", self.mean.ribbon, size=42, within=below).enter(),
            self.mean.ribbon.pulse(2),
        )
        self.wait_for("For one")
        self.play(
            Tag("one new case:\nprediction interval", self.case.ribbon, size=42, within=above).enter(),
            self.case.ribbon.pulse(2.5),
        )
