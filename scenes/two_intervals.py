import math

import numpy as np
from manim import Animation

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Dots, Formula, Holdings, Knob, Label, Plot, Reach, Rule, Tag
from statreel.stage import Trend, appear, beat, corner_tag, ends_of, enter, exact_percent, fan, figure, gentle, leave
from statreel.stage import level_figure, mute, own_units, parameter, span_of, steady, together, view_of

FEWEST, GROWTH, MOST_SHOWN = 6, 100, 1500
BANNER, BELOW = STAGE.rows(1, 9, gap=8)
READINGS = BANNER.columns(1, 1)
LEFT, RIGHT = STAGE.columns(6, 7, gap=32)
MEAN_WORDS, MEAN_RULE, MEAN_TERM, CASE_WORDS, CASE_RULE, CASE_TERM = RIGHT.rows(2, 4, 2.4, 2, 4, 1.6, gap=0)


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
        self.terms: list[Label] = []
        self.know(level=figure(level, exact_percent), reach=mathcore.t_critical(level, fit.df))
        self.know(predicted=level_figure(fit.line(self.at), 2 * mean.interval().width), fewest=min(FEWEST, fit.n))
        self.know(s=figure(fit.residual_se, digits=4), mean_se=mean.band().se(self.at))
        self.know(**ends_of("mean", mean.interval()), **ends_of("case", case.interval()))

    @beat(
        "When {x} is {at}, this line predicts {predicted}. How sure is that for the average there? And for one new case?"
    )
    def prediction(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.25))
        self.dot = Dots(self.plot, self.x, lambda: self.fit.line(self.x()), colour="text", radius=10, layer=-4)
        self.knife, self.guess = Rule(self.plot, x=self.x), Tag("{predicted}", self.dot, side="top-left", size=44)
        self.play(enter(self.knife, self.dot, self.guess))
        self.questions = (
            Label("the average: ?", READINGS[0], size=44, colour="doubt"),
            Label("one case: ?", READINGS[1], size=44, colour="residual"),
        )
        self.play(self.questions[0].enter())
        self.wait_for("And for")
        self.play(self.questions[1].enter())

    @beat(
        "Take the average first, close up. If this line were the truth, other samples' lines would stray by about {mean_se}."
    )
    def the_average(self) -> None:
        self.note("other samples and new cases are simulated")
        self.play(self.mean.close_up(BELOW, 0.5), self.cloud.to(muted=0.7, pinning=0.0), self.guess.leave())
        lines = mathcore.refitted_lines(self.fit, 30, self.rng)
        self.fan = fan(self.plot, lines), Dots(self.plot, self.at, lines(self.at), colour="doubt", radius=7)
        self.play(*(it.enter(seconds=2.2, lag=0.9) for it in self.fan))
        self.ruler = self.mean.ruler("SE = {mean_se}", self.mean.band().se(self.at))
        self.play(enter(*self.ruler), self.fan[0].to(opacity=0.2))

    @beat("Reach {reach} SEs each way. That is the {level} confidence interval for the average.")
    def confidence(self) -> None:
        self.play(self.mean.bar.enter(seconds=1.5), self.fan[1].leave(1.5))
        self.play(self.questions[0].becomes(self.mean.reading))

    @beat("Now zoom out. Single cases do not lie on the line. In our model, they scatter about it by {s}.")
    def one_case(self) -> None:
        self.play(leave(*self.ruler, self.fan[0], self.dot), self.case.close_up(BELOW, 0.28), self.cloud.mute())
        bell, cases, filling = self.case.new_cases(self.rng)
        self.cases = bell, cases
        self.play(filling, self.mean.bar.to(thickness=9))
        self.ruler = self.case.ruler("scatter {s}", self.fit.residual_se)
        self.play(enter(*self.ruler))

    @beat("To catch {level} of them, the model must reach further. That is the prediction interval.")
    def wider(self) -> None:
        self.play(leave(*self.ruler), self.case.bar.set(thickness=9).enter(seconds=2), mute(*self.cases))
        self.names = (
            Tag("the average", self.mean.bar, side="left", size=42),
            Tag("one case", self.plot.at(self.at, self.case.interval().high), side="left", size=42, colour="residual"),
        )
        self.play(self.questions[1].becomes(self.case.reading), enter(*self.names))

    @beat("Why so much wider? Compare their SEs. For the average, there is only doubt about the line.")
    def doubt_term(self) -> None:
        self.play(
            leave(*self.names, self.case.reading),
            self.case.close_up(LEFT, 0.28, seconds=1),
            self.mean.reading.to(at=MEAN_WORDS),
        )
        self.rule = self.mean.formula(MEAN_RULE)
        self.play(self.rule.enter(seconds=1.5))
        self.wait_for("For the")
        self.play(
            self.name_under(self.rule, "line", "doubt about the line", MEAN_TERM, "doubt"), self.mean.bar.pulse(2)
        )

    @beat("One case has that same doubt, and one more term: its own scatter. That term is the biggest.")
    def scatter_term(self) -> None:
        self.case_rule = rule = self.case.formula(CASE_RULE)
        self.play(
            rule.gather({"line": self.rule.part("line")}, seconds=2), self.case.reading.set(at=CASE_WORDS).appear()
        )
        self.play(self.name_under(rule, "scatter", "own scatter", CASE_TERM, "residual"), self.cases[1].unmute(1.5))
        self.play(rule.part("scatter").swell.to(1.0))

    @beat("Find both at every x, and they sweep out two bands.")
    def bands(self) -> None:
        low, high = np.clip(self.fit.x_range, *self.bulk["x"]).tolist()
        self.play(leave(*self.terms, self.rule, self.case_rule, *self.cases, self.mean.reading, self.case.reading))
        self.play(self.plot.to(box=BELOW, **self.bulk), self.cloud.to(pinning=1.0, muted=0.5))
        swept = Knob[tuple[float, float]](lambda: (self.x(), self.at))
        self.add(self.case.ribbon.set(span=swept), self.mean.ribbon.set(span=swept))
        self.play(
            self.x.to(low, seconds=1, ease=gentle),
            appear(self.mean.reading.set(at=READINGS[0]), self.case.reading.set(at=READINGS[1])),
        )
        swept.set(lambda: (low, max(self.x(), self.at)))
        self.play(self.x.to(high, seconds=2.5, ease=gentle))
        swept.set((low, max(high, self.at)))
        self.play(self.x.to(self.at, seconds=1), swept.to(self.plot.x_span, seconds=1))

    @beat()
    def assumption(self) -> None:
        if mathcore.diagnose(self.fit).unequal_spread:
            finding = ". Here it is uneven, so we cannot count on either band's {level} all along."
        else:
            finding = ". As a check, the wide band should hold about {level}."
        self.say("Both assume equal noise" + finding)
        self.cursor = self.knife, self.mean.bar, self.case.bar, self.mean.reading, self.case.reading
        self.check = Holdings(self.cloud, self.case.band(), BANNER)
        self.know(**self.check.figures)
        self.play(leave(*self.cursor), self.check.make_room(), self.cloud.unmute())
        self.play(self.check.enter())

    @beat(
        "Now hold the line fixed, and make up the data. With only {fewest} rows, both bands are wide, and flare away from the mean of x. Where the data end, nothing supports them."
    )
    def few_rows(self) -> None:
        self.supposed = self.mean.supposed_dots(MOST_SHOWN, self.rng)
        self.count = corner_tag("n = {n}", self.plot, self.fit.slope, n=self.n).set(size=56)
        x = span_of(np.clip(self.fit.within_sds(2.8)[0], *self.bulk["x"]), self.at, pad=0.01)
        y = span_of(*mathcore.prediction_band(self.fit, self.level, FEWEST).edges(np.array(x)), pad=0)
        ends = (it.ribbon.data.to(lambda: span_of(self.supposed.x(), pad=0)) for it in (self.mean, self.case))
        self.credit(f"Simulated data, at most {MOST_SHOWN:,} dots drawn")
        self.play(leave(self.cloud, *self.check))
        self.play(appear(self.supposed, self.count, *self.cursor), *ends, self.plot.to(x=x, y=y))
        self.play(self.log_n.to(math.log(min(FEWEST, self.fit.n)), seconds=3))
        self.wait_for("Where")
        self.play(self.supposed.pulse(2))

    @beat(
        "Add more rows. The average's band closes on the line. The other never does, for single cases scatter as much as ever."
    )
    def more_rows(self) -> None:
        self.play(self.log_n.to(math.log(GROWTH * max(self.fit.n, 100)), seconds=6, ease=steady))
        self.play(self.case.ribbon.pulse(2), self.case.reading.pulse(2))
        self.wait(1)

    def name_under(self, rule: Formula, part: str, words: str, row: Box, colour: str) -> Animation:
        place = Cell(lambda: (rule.part(part).box().centre[0], row.top))
        self.terms.append(Label(words, place, anchor="top", colour=colour, size=40))
        return together(self.terms[-1].enter(), rule.part(part).pulse(2))
