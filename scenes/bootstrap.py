from typing import Any

import numpy as np

import mathcore
from statreel.stage import STAGE, Bracket, Cell, Clip, Dots, Histogram, Knob, Residuals, Rule, Tag, Trend
from statreel.stage import beat, corner_tag, ends_of, enter, exact_percent, fan, figure, histogram_plot, in_turn, leave
from statreel.stage import out_and_back, parameter, scatter, span_of, speeding, steady

BRISK = 14
FAN = 200
FEW_ROWS = 30


class Bootstrap(Clip):
    """With only one sample, how can we tell how much the line might vary?"""

    title = "The bootstrap"
    data = "engel"
    resamples = parameter(2000, "How many resamples to draw", FAN, 20_000)
    at = parameter(None, "The x at which to cut the fan; by default a round one near the mean")
    level = parameter(0.95, "The share of the resamples that an interval holds", 0.5, 0.999)

    def prepare(self) -> None:
        fit = self.fit
        self.at = self.x_within_data("at", self.at)
        count = mathcore.affordable_resamples(fit.n, self.resamples)
        self.boot = boot = mathcore.bootstrap(fit, count, self.rng, keep=BRISK + 1)
        self.heights, self.slopes = boot.mean_interval(self.at, self.level), boot.slope_interval(self.level)
        self.formula = fit.slope_estimate.interval(self.level)
        self.know(resamples=count, fan=FAN, repeated=boot.repeated(), left_out=boot.left_out())
        self.know(level=figure(self.level, exact_percent), **ends_of("mean", self.heights))
        self.know(**ends_of("slope", self.slopes), **ends_of("formula", self.formula))
        self.know(**ends_of("formula_mean", mathcore.mean_band(fit, self.level).at(self.at)))
        self.plot, self.cloud = scatter(self.sample)
        self.brackets: list[Bracket] = []
        self.line = Trend(self.plot, fit.line, layer=-16)
        self.fan = fan(self.plot, boot.lines[:FAN])

    @beat("This line comes from one sample of {n} {rows}. How different might another sample's line be?")
    def one_sample(self) -> None:
        self.line_name = Tag("slope {slope}", self.line)
        self.play(enter(self.plot, self.cloud, self.line, self.line_name, stagger=0.5))

    @beat("We have only this sample, so reuse it. Pick {n} at random, putting each one back.")
    def resample(self) -> None:
        picks = self.rng.permutation(np.repeat(np.arange(self.fit.n), self.boot.row_counts[0]))
        made = Knob(0.0)
        self.times: Knob[Any] = Knob(lambda: np.bincount(picks[: int(made())], minlength=self.fit.n))
        self.counter = corner_tag("picks: {picks}", self.plot, self.fit.slope, picks=lambda: int(made()))
        radius, usual = self.cloud.usual_radius, self.cloud.usual_opacity
        self.play(
            self.cloud.to(
                radius=lambda: radius * np.sqrt(np.maximum(self.times(), 0.7)),
                opacity=lambda: np.interp(self.times(), (0, 1), (0.14, usual)),
            ),
            self.line.mute(),
            self.line_name.leave(),
            self.counter.enter(),
        )
        last = Cell(lambda: picks[max(int(made()) - 1, 0)])
        ring = Dots(self.plot, lambda: self.fit.x[last()], lambda: self.fit.y[last()], marker="ring", radius=24)
        self.add(ring.set(colour="text"))
        made.set(1.0)
        self.play(made.to(min(5.9, self.fit.n), seconds=2.5, ease=steady))
        self.play(made.to(float(self.fit.n), seconds=3, ease=speeding), ring.leave(0.2))

    @beat("Those drawn twice or more grow. Those left out fade. This resample has a line of its own.")
    def refit(self) -> None:
        words = "{repeated} drawn twice or more\n{left_out} left out"
        self.tally = corner_tag(words, self.plot, self.fit.slope, colour="data")
        self.play(
            self.counter.becomes(self.tally), self.cloud.to(swell=self.times() > 1, seconds=1.5, ease=out_and_back)
        )
        self.wait_for("This resample")
        self.new = Trend(self.plot, self.fit.line, colour="doubt")
        self.play(self.new.appear(seconds=0.3))
        self.play(self.new.to(line=lambda: mathcore.resampled_line(self.fit, self.times())))
        slope = Cell(lambda: self.new.line().slope)
        self.new_name = corner_tag("slope {slope}", self.plot, self.fit.slope, colour="doubt", slope=slope)
        self.play(in_turn(self.tally.leave(), self.new_name.enter()))

    @beat("Resample again, and again. Every resample tilts the line its own way. Keep each one.")
    def again(self) -> None:
        kept = Knob(0)
        self.fan.set(opacity=lambda: 0.55 * (np.arange(FAN) < kept()))
        self.add(self.fan)
        for turn in range(1, BRISK + 1):
            kept.set(turn)
            self.play(self.times.to(self.boot.row_counts[turn], seconds=max(0.85**turn, 0.34)))

    @beat("Here are {fan} of {resamples} such lines. The width of the fan is our doubt about the line.")
    def fan_out(self) -> None:
        whole = leave(self.new, self.new_name), self.times.to(np.ones(self.fit.n))
        self.play(*whole, self.fan.to(opacity=np.full(FAN, 0.16), seconds=3.5, lag=0.9))
        self.play(self.line.unmute())

    @beat(
        "Cut the fan at {at}. The middle {level} of all the lines give an interval for the average there. It runs from {mean_low} to {mean_high}."
    )
    def cut(self) -> None:
        at, (low, high), views = self.at, self.heights, (self.plot.x_span(), self.plot.y_span())
        knife = Rule(self.plot, x=at, colour="text")
        self.play(knife.enter())
        near = np.add(at, np.multiply((-0.5, 0.5), (high - low) / self.fit.sd_ratio * 5))
        close_up = self.plot.to(x=span_of(near, pad=0), y=span_of([low, high], pad=0.9), seconds=2.2)
        self.play(close_up, self.cloud.to(pinning=0.0, muted=1.0))
        bar = Bracket(self.plot, self.heights, x=at, colour="text")
        name = Tag("average at {at}:\n{mean_low} to {mean_high}", bar, side="right", size=40)
        self.play(enter(bar, name, stagger=0.8), knife.mute())
        self.views, self.close_marks = views, (knife, bar, name)

    @beat(
        "Now step back, and take the slope of every line. Drop them all into a histogram. Its middle {level} is our interval for the slope: {slope_low} to {slope_high}."
    )
    def slope_interval(self) -> None:
        left, right = STAGE.columns(1, 1)
        wide = self.plot.to(box=left, x=self.views[0], y=self.views[1], seconds=1.5)
        self.play(wide, leave(*self.close_marks), self.cloud.to(muted=0.0, seconds=1.5))
        shown = np.r_[mathcore.middle_interval(self.boot.slopes, 0.999), self.slopes, self.formula]
        bins = mathcore.Bins.between(*span_of(shown))
        self.axis = histogram_plot(right, bins, "Slope of a resample", headroom=1.55)
        self.pile = pile = Histogram(self.axis, self.boot.slopes, bins, colour="doubt")
        pile.in_flight_colour = "doubt"
        self.play(self.axis.enter(seconds=0.6), self.cloud.to(pinning=1.0, seconds=0.6))
        self.play(pile.drop(4, self.fan.spot(), seconds=1.4))
        self.play(pile.pour(seconds=1.8))
        middle = (bins.edges[1:] > self.slopes.low) & (bins.edges[:-1] <= self.slopes.high)
        self.show_interval(self.slopes, 1.08, "bootstrap: {slope_low} to {slope_high}", "doubt")
        self.play(pile.to(opacity=np.where(middle, 0.9, 0.3), seconds=0.6))

    @beat()
    def far_point(self) -> None:
        if self.boot.hinges_on_edge_row:
            self.say(
                "This far point matters. The marked resamples happened to leave it out, and their slopes lie to one side."
            )
            without = Histogram(self.axis, self.boot.slopes[~self.boot.has_edge_row], self.pile.bins, colour="residual")
            ring = self.cloud.rings(np.arange(self.fit.n) == mathcore.edge_row(self.fit), "residual")
            self.play(
                self.plot.to(x=self.fit.x, y=span_of(self.fit.y, self.fit.line(self.fit.x)), seconds=1.5),
                ring.enter(seconds=2),
            )
            self.play(without.set(ceiling=self.pile.ceiling).pour(seconds=2.5), ring.pulse(2.5))

    @beat()
    def against_formula(self) -> None:
        if is_uneven := mathcore.diagnose(self.fit).unequal_spread:
            self.say(
                "The usual formula assumes equal noise, which these data lack. The bootstrap allows for uneven noise, so here it is the safer guide."
            )
        elif self.fit.n < FEW_ROWS:
            self.say("Here is the usual formula's interval. With so few rows, the bootstrap is only a rough guide.")
        else:
            self.say("Here is the usual formula's interval. The bootstrap needed no formula, only the sample.")
        self.show_interval(self.formula, 1.34, "formula: {formula_low} to {formula_high}", "second")
        self.play(Residuals(self.cloud, self.line).enter() if is_uneven else self.cloud.pulse(1.6))
        self.wait(1)
        self.play(self.brackets[0].pulse(1.5))

    def show_interval(self, ends: mathcore.Interval, height: float, words: str, colour: str) -> None:
        bar = Bracket(self.axis, ends, y=height, colour=colour)
        self.brackets.append(bar)
        self.play(enter(bar, Tag(words, bar), stagger=0.6))
