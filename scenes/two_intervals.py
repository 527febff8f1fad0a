import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Cell, Clip, Cloud, Dots, Holdings, Knob, Label, Plot, Reach, Rule, Tag, Trend, appear
from statreel.stage import beat, corner_tag, ends_of, enter, exact_percent, fan, figure, gentle, leave, level_figure
from statreel.stage import out_and_back, own_units, parameter, rounded, span_of, steady, view_of

FEWEST, GROWTH, MOST_SHOWN = 6, 100, 1500
BANNER, BELOW = STAGE.rows(1, 9, gap=8)
READINGS = BANNER.columns(5, 5, 4, gap=32)
LEFT, RIGHT = BELOW.columns(2, 3, gap=40)
MEAN_WORDS, MEAN_RULE, CASE_WORDS, CASE_RULE = RIGHT.rows(1, 3.6, 1, 3.6, gap=4)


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
        bands = (lambda: mathcore.mean_band(fit, level, n())), (lambda: mathcore.prediction_band(fit, level, n()))
        x, y = view_of(self.sample)
        self.bulk = {"x": span_of(x, self.at, pad=0.01), "y": span_of(y, bands[1]().at(self.at), pad=0.02)}
        self.plot = Plot(BELOW, self.bulk["x"], self.bulk["y"], **own_units(self.sample))
        self.cloud, self.line = Cloud(self.plot, fit.x, fit.y), Trend(self.plot, fit.line, thickness=4)
        self.mean = mean = Reach(self.plot, bands[0], self.x, "the average", READINGS[0], "doubt")
        self.case = case = Reach(self.plot, bands[1], self.x, "one case", READINGS[1], "residual")
        self.know(level=figure(level, exact_percent), reach=mathcore.t_critical(level, fit.df))
        self.know(predicted=level_figure(fit.line(self.at), 2 * mean.interval().width), fewest=min(FEWEST, fit.n))
        self.know(s=figure(fit.residual_se, digits=4), mean_se=mean.band().se(self.at))
        self.know(**ends_of("mean", mean.interval()), **ends_of("case", case.interval()))

    @beat("Here is the line for {n} {rows}. Pick one value of {x}: {at}. The line predicts {predicted}.")
    def prediction(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.4))
        self.dot = Dots(self.plot, self.x, lambda: self.fit.line(self.x()), colour="text", radius=8, layer=-4)
        self.knife, self.guess = Rule(self.plot, x=self.x), Tag("{predicted}", self.dot, side="top-left", size=40)
        self.wait_for("Pick")
        self.play(enter(self.knife, self.dot, self.guess, stagger=0.6))

    @beat(
        "How sure is that for the average there, and how sure for one new case? Take the average first, close up. Other samples would give other lines. Here they would stray by about {mean_se}, which is the SE."
    )
    def the_average(self) -> None:
        self.wait_for("Take")
        self.note("other samples are simulated")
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

    @beat(
        "But one new case will not lie on the line. Let the model drop some new cases here. They scatter by about {s}."
    )
    def one_case(self) -> None:
        self.play(leave(*self.ruler, self.fan[0], self.dot))
        self.play(self.case.close_up(BELOW, 0.12), self.cloud.mute())
        y = mathcore.Model(self.fit.line, self.fit.residual_se).shed(np.full(40, self.at), self.rng)
        self.cases = Dots(self.plot, self.at, self.fit.line(self.at), colour="residual", radius=8, opacity=0.7)
        self.add(self.cases)
        self.play(self.cases.to(y=y, seconds=2.5, lag=0.8), self.mean.bar.to(thickness=9))
        self.ruler = self.case.ruler("scatter {s}", self.fit.residual_se)
        self.play(enter(*self.ruler))

    @beat(
        "That scatter adds to our doubt about the line. So the model's {level} prediction interval, for one case, is wider."
    )
    def wider(self) -> None:
        self.play(leave(*self.ruler), self.case.bar.enter(seconds=2.5), self.cases.mute(2.5))
        self.names = (
            Tag("the average", self.mean.bar, side="right", size=42),
            Tag("one case", self.plot.at(self.at, self.case.interval().high), side="right", size=42, colour="residual"),
        )
        self.play(self.case.reading.enter(), enter(*self.names))

    @beat("The average's SE has two terms. One is for doubt about the line's height, and one for its tilt.")
    def two_terms(self) -> None:
        (rule, names), line, swing = self.mean.formula(MEAN_RULE), self.fit.line, self.fit.residual_se
        self.play(leave(*self.names, self.case.reading), self.case.close_up(LEFT, 0.12, seconds=1))
        self.play(self.mean.reading.to(at=MEAN_WORDS), rule.enter(seconds=1.5))
        turned = line.with_slope(line.slope + 3 * swing / np.ptp(self.plot.x_span()))
        for term, moved in (("height", line.shifted(swing / 2)), ("tilt", turned)):
            lit = names[term].enter(), rule.part(term).pulse(2)
            self.play(*lit, self.line.to(line=moved, seconds=2, ease=out_and_back))
        self.rule, self.formulas = rule, [rule, *names.values()]

    @beat("One case has those same two terms, and one more: its own scatter. That term is the biggest.")
    def third_term(self) -> None:
        rule, names = self.case.formula(CASE_RULE)
        self.formulas += rule, names["scatter"]
        flights = {term: self.rule.part(term) for term in ("height", "tilt")}
        self.play(rule.gather(flights, seconds=2), self.case.reading.set(at=CASE_WORDS).appear())
        self.play(rule.part("scatter").swell.to(1.0), names["scatter"].enter(), self.case.bar.pulse(3))

    @beat(
        "Find both at every x, and they sweep out two bands. The narrow one is for the average. The wide one is for one new case."
    )
    def bands(self) -> None:
        low, high = np.clip(self.fit.x_range, *self.bulk["x"]).tolist()
        self.play(leave(*self.formulas, self.cases, self.mean.reading, self.case.reading))
        self.play(self.plot.to(box=BELOW, **self.bulk), self.cloud.to(pinning=1.0, muted=0.5))
        self.swept = swept = Knob[tuple[float, float]](lambda: (self.x(), self.at))
        self.add(self.case.ribbon.set(span=swept), self.mean.ribbon.set(span=swept))
        readings = self.mean.reading.set(at=READINGS[0]).appear(), self.case.reading.set(at=READINGS[1]).appear()
        self.play(self.x.to(low, seconds=1, ease=gentle), *readings)
        swept.set(lambda: (low, max(self.x(), self.at)))
        self.play(self.x.to(high, seconds=2.5, ease=gentle))
        swept.set((low, max(high, self.at)))
        self.play(self.x.to(self.at, seconds=1.5), swept.to(self.plot.x_span, seconds=1.5))

    @beat("Both fade where the data end, for nothing supports them beyond.")
    def no_data(self) -> None:
        ends, (low, high) = span_of(self.fit.x, pad=0), span_of(self.fit.x_range, pad=0.2)
        self.cursor = self.knife, self.mean.bar, self.case.bar, self.mean.reading, self.case.reading
        x, end = (max(low, 0) if ends[0] > 0 else low, high), Rule(self.plot, x=ends[1], colour="data")
        self.play(leave(*self.cursor), self.cloud.unmute())
        self.play(self.plot.to(x=x, y=span_of(self.fit.y, *self.case.band().edges(np.array(x)), pad=0.01), seconds=2))
        self.end = end, Tag("the last point", end, side="left", size=38)
        self.play(enter(*self.end))

    @beat()
    def assumption(self) -> None:
        if mathcore.diagnose(self.fit).unequal_spread:
            finding = ", which these data lack. The wide band should hold {level} all along. Here it is too wide in places, and too narrow in others."
        else:
            finding = ". As a check, the wide band should hold about {level}."
        self.say("Both also assume equal noise" + finding)
        self.play(leave(*self.end), self.plot.to(**self.bulk))
        self.check = Holdings(self.cloud, self.case.band(), BANNER)
        self.know(**self.check.figures)
        self.play(self.check.make_room())
        self.play(self.check.enter())

    @beat(
        "Now hold the line fixed, and change the amount of data. With only {fewest} rows, both bands grow, most of all far from the mean of x."
    )
    def few_rows(self) -> None:
        self.supposed = self.mean.supposed_dots(MOST_SHOWN, self.rng)
        self.count = Label("supposing n = {n}", READINGS[2], size=44, n=self.n)
        ends = (it.ribbon.data.to(lambda: span_of(self.supposed.x(), pad=0)) for it in (self.mean, self.case))
        x = span_of(np.clip(self.fit.within_sds(2.4)[0], *self.bulk["x"]), self.at, pad=0.01)
        y = span_of(*mathcore.prediction_band(self.fit, self.level, FEWEST).edges(np.array(x)), pad=0)
        self.play(leave(self.cloud, *self.check))
        self.credit(f"Simulated data, at most {MOST_SHOWN:,} dots drawn")
        self.play(appear(self.supposed, self.count, *self.cursor), *ends, self.plot.to(x=x, y=y))
        self.wait_for("With only")
        self.play(self.log_n.to(math.log(min(FEWEST, self.fit.n)), seconds=3))
        self.play(self.x.to(self.supposed.x().max(), seconds=3, ease=out_and_back))

    @beat(
        "With more and more rows, the average's band closes on the line. The other never does, for single cases scatter as much as ever."
    )
    def more_rows(self) -> None:
        terms = rounded(lambda: self.mean.band().leverage(self.at), 5)
        words = "under the SE's root\nthe average: {terms:doubt}\none case: {one:residual} + {terms:doubt}"
        self.play(corner_tag(words, self.plot, self.fit.slope, terms=terms, one=1).enter())
        self.play(self.log_n.to(math.log(GROWTH * max(self.fit.n, 100)), seconds=6.5, ease=steady))
        self.play(self.case.ribbon.pulse(2), self.case.reading.pulse(2))
