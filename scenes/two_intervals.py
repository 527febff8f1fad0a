import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Bracket, Cell, Clip, Cloud, Dots, Formula, Knob, Label, Maths, Plot, Residuals
from statreel.stage import Ribbon, Rule, Segments, Slider, Tag, Trend, Tween
from statreel.stage import beat, ends_of, enter, exact_percent, fan, figure, gentle, leave, level_figure, own_units
from statreel.stage import parameter, percent, span_of, steady, together, view_of

FEWEST, GROWTH = 6, 100
DOUBT = "1/n + ({x_var} - {x_bar})^2 / ((n - 1) s_x^2)"
EVEN = "Both bands assume a straight line and equal noise. As a check, the wide band should hold about {level}."
UNEVEN = "Both bands assume equal noise, which these data lack. The wide band should hold {level} all along. Uneven noise makes it too wide in places, and too narrow in others."
LEFT, RIGHT = STAGE.columns(5, 4, gap=48)
MEAN_WORDS, MEAN_RULE, KEY, CASE_WORDS, CASE_RULE = RIGHT.inset(0, 30).rows(1, 2.6, 1, 1, 2.6, gap=8)
BANNER, BELOW = STAGE.rows(1, 4.6, gap=0)
READINGS, DIAL = BANNER.columns(1, 1)


class TwoIntervals(Clip):
    """How sure are we of the average at one x, and how sure of one new case?"""

    title = "Two intervals"
    data = "engel"
    at = parameter(None, "The x at which to predict; by default a round one near the mean")
    level = parameter(0.95, "The level of both intervals", 0.5, 0.999)

    def prepare(self) -> None:
        fit, self.at = self.fit, self.x_within_data("at", self.at)
        self.x, self.log_n = Knob(self.at), Knob(math.log(fit.n))
        self.n = Cell(lambda: round(math.exp(self.log_n())))
        self.mean_band = Cell(lambda: mathcore.mean_band(fit, self.level, self.n()))
        self.case_band = Cell(lambda: mathcore.prediction_band(fit, self.level, self.n()))
        self.mean, self.case = Cell(lambda: self.mean_band().at(self.x())), Cell(lambda: self.case_band().at(self.x()))
        self.know(level=figure(self.level, exact_percent), reach=mathcore.t_critical(self.level, fit.df))
        self.know(mean_se=self.mean_band().se(self.at), case_se=self.case_band().se(self.at))
        self.know(predicted=level_figure(fit.line(self.at), 2 * self.mean().width))
        self.know(fewest=min(FEWEST, fit.n), **ends_of("mean", self.mean()), **ends_of("case", self.case()))
        x, y = view_of(self.sample)
        self.bulk = span_of(x, self.at, pad=0.01), span_of(y, self.case(), pad=0.02)
        self.plot = Plot(STAGE, *self.bulk, **own_units(self.sample))
        self.cloud = Cloud(self.plot, fit.x, fit.y)
        self.line = Trend(self.plot, fit.line, thickness=4)

    @beat("Here is the line for {n} {rows}. Pick one value of {x}: {at}. The line predicts {predicted}.")
    def prediction(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.4))
        self.dot = Dots(self.plot, self.x, lambda: self.fit.line(self.x()), colour="text", radius=8, layer=-4)
        self.knife, self.guess = Rule(self.plot, x=self.x), Tag("{predicted}", self.dot, side="top-left", size=40)
        self.wait_for("Pick")
        self.play(enter(self.knife, self.dot, self.guess, stagger=0.6))

    @beat("How sure is that for the average of all cases there? And for one new case?")
    def two_questions(self) -> None:
        self.play(self.close_up(self.case(), 0.12, STAGE), self.cloud.to(pinning=0.0))
        distances = np.abs(self.fit.x - self.at)
        self.play(self.cloud.to(muted=distances > np.quantile(distances, 0.15), seconds=1.5), self.dot.pulse(2))

    @beat(
        "For the average, our only doubt is where the line lies. Other samples would give other lines. Here they would stray by about {mean_se}, which is the SE."
    )
    def the_average(self) -> None:
        self.play(self.close_up(self.mean(), 0.5, STAGE), self.cloud.to(muted=0.7), self.guess.leave())
        lines, centre = mathcore.refitted_lines(self.fit, 30, self.rng), self.fit.line(self.at)
        self.fan = fan(self.plot, lines), Dots(self.plot, self.at, lines(self.at), colour="doubt", radius=6)
        self.wait_for("Other")
        self.play(*(it.enter(seconds=2.2, lag=0.9) for it in self.fan))
        beside, top = self.at - 30 * self.plot.units()[0], centre + self.mean_band().se(self.at)
        arrow = Segments(self.plot, beside, centre, beside, top, colour="text", thickness=5, tips="arrow", layer=-5)
        self.one_se = arrow, Tag("1 SE = {mean_se}", arrow, side="left", size=42)
        self.wait_for("Here")
        self.play(enter(*self.one_se), self.fan[0].to(opacity=0.2))

    @beat(
        "Reach {reach} SEs each way. That is the {level} confidence interval for the average: {mean_low} to {mean_high}."
    )
    def confidence(self) -> None:
        self.mean_bar = Bracket(self.plot, self.mean, x=self.x)
        self.play(self.mean_bar.enter(seconds=1.5), self.fan[1].leave(1.5))
        self.play(self.close_up(self.mean(), 0.5, LEFT))
        self.mean_reading = self.reading("the average: {low} to {high}", self.mean, MEAN_WORDS, "doubt")
        self.mean_rule = Formula(f'"SE" = s sqrt({DOUBT}) = {{mean_se:doubt}}', MEAN_RULE, anchor="left", size=42)
        words = "{s} is the residual SE, and {s_x} the SD of {x_var}"
        self.key = Label(words, KEY, anchor="left", size=30, colour="chance", s=Maths("s"), s_x=Maths("s_x"))
        self.play(self.mean_reading.enter())
        self.play(self.mean_rule.gather(self.one_se[1]), together(leave(*self.one_se), self.key.enter(), stagger=2))

    @beat("One new case has that same doubt, and its own scatter around the line too. That adds one term.")
    def one_case(self) -> None:
        copy = Formula(f'"SE" = s sqrt({DOUBT})', MEAN_RULE, anchor="left", size=42)
        source = f'"SE" = s sqrt({{one:residual}} + {DOUBT}) = {{case_se:residual}}'
        self.case_rule = Formula(source, CASE_RULE, anchor="left", size=42, one=1)
        self.add(copy)
        self.play(copy.to(at=CASE_RULE, seconds=1.6), self.close_up(self.case(), 0.12, LEFT), self.fan[0].leave(1.6))
        self.misses = Residuals(self.cloud, self.line)
        self.play(self.misses.enter(), self.cloud.to(muted=0.0))
        self.wait_for("That adds")
        self.play(copy.becomes(self.case_rule))
        self.play(self.case_rule.part("one").swell.to(1.0), self.misses.pulse())

    @beat("So the model's prediction interval, for one case, is wider: from {case_low} to {case_high}.")
    def wider(self) -> None:
        self.case_bar = Bracket(self.plot, self.case, x=self.x, colour="residual", layer=-7).set(thickness=4)
        bolder = self.mean_bar.to(thickness=9), self.dot.to(radius=4)
        self.play(self.case_bar.enter(seconds=2), *bolder, self.misses.leave(1), self.cloud.to(muted=0.5))
        self.case_reading = self.reading("one case: {low} to {high}", self.case, CASE_WORDS, "residual")
        self.play(self.case_reading.enter())

    @beat("Zoom out, and do that at every x. The two intervals sweep out two bands.")
    def bands(self) -> None:
        low, high = np.clip(self.fit.x_range, *self.bulk[0]).tolist()
        upper, lower = READINGS.inset(0, 8).rows(1, 1, gap=0)
        self.play(leave(self.key, self.mean_rule, self.case_rule, self.mean_reading, self.case_reading))
        self.play(self.plot.to(box=BELOW, x=self.bulk[0], y=self.bulk[1]), self.cloud.to(pinning=1.0))
        self.swept = swept = Knob[tuple[float, float]](lambda: (self.x(), self.at))
        self.add(Ribbon(self.plot, self.case_band, colour="residual", opacity=0.25).set(span=swept))
        self.add(Ribbon(self.plot, self.mean_band, opacity=0.6, layer=-55).set(span=swept))
        readings = self.mean_reading.set(at=upper).appear(), self.case_reading.set(at=lower).appear()
        self.play(self.x.to(low, seconds=1.2, ease=gentle), *readings)
        swept.set(lambda: (low, max(self.x(), self.at)))
        self.play(self.x.to(high, seconds=3, ease=gentle))
        swept.set((low, max(high, self.at)))

    @beat("The bands fade where the data end. Nothing supports them beyond.")
    def no_data(self) -> None:
        low, high = span_of(self.fit.x_range, pad=0.2)
        x = max(low, 0) if self.fit.x_range.low > 0 else low, high
        y = span_of(self.fit.y, *self.case_band().edges(np.array(x)), pad=0.01)
        self.play(self.plot.to(x=x, y=y, seconds=2), self.swept.to(x, seconds=2), self.x.to(self.at, seconds=2))
        end = Rule(self.plot, x=self.fit.x_range.high, colour="data")
        self.end = end, Tag("the data end here", end, side="left")
        self.play(enter(*self.end))

    @beat("Suppose we had only {fewest} rows. Both bands grow, and plainly widen away from the mean of x.")
    def few_rows(self) -> None:
        self.ends = math.log(min(FEWEST, self.fit.n)), math.log(GROWTH * max(self.fit.n, 100))
        self.slider = Slider("supposing n = {n}", DIAL, self.log_n, self.ends, ticks=False, n=self.n)
        self.play(self.slider.enter(), leave(self.cloud, *self.end), self.plot.to(x=self.bulk[0], y=self.bulk[1]))
        self.play(self.log_n.to(self.ends[0], seconds=2.5))
        centre = self.plot.at(self.fit.x_mean, self.case_band().at(self.fit.x_mean).high)
        self.waist = Tag("narrowest at\nthe mean of {x_var}", centre, side="top-right")
        self.play(self.waist.enter())

    @beat("With more and more rows, the average's band closes on the line. The other never does.")
    def more_rows(self) -> None:
        self.play(self.log_n.to(self.ends[1], seconds=5.5, ease=steady), self.waist.leave())

    @beat()
    def assumption(self) -> None:
        self.say(UNEVEN if mathcore.diagnose(self.fit).unequal_spread else EVEN)
        done = *self.slider, self.knife, self.dot, self.mean_bar, self.case_bar, self.mean_reading, self.case_reading
        low, high = span_of(self.bulk[1], *self.case_band().edges(np.array(self.bulk[0])), pad=0)
        headroom = self.plot.to(y=(low, high + 0.2 * (high - low)))
        self.play(self.log_n.to(math.log(self.fit.n)), self.cloud.set(muted=0.0).appear(), headroom, leave(*done))
        thirds = mathcore.slices(self.fit, 3 if self.fit.n >= 30 else 1)
        words = "share inside the wide band" + ", for each third of the points" * (len(thirds) == 3)
        self.play(Label(words, BANNER, size=44, colour="residual").enter())
        for index, third in enumerate(thirds, 1):
            held, x = figure(self.case_band().share_held(third.rows), percent()), self.fit.x[third.rows]
            self.know(**{f"held_{index}": held})
            part = Bracket(self.plot, (x.min(), x.max()), y=self.plot.y_at(0.96), colour="text")
            name = Tag("{held}", part, side="bottom", size=44, held=held)
            misses = self.cloud.rings(third.rows & ~self.case_band().held)
            self.play(self.cloud.to(muted=~third.rows, seconds=1.5), enter(part, misses, name))
        self.play(self.cloud.unmute())

    def close_up(self, interval: mathcore.Interval, pad: float, box: Box) -> Tween:
        y = span_of(interval, pad=pad)
        reach = 0.6 * np.ptp(y) / self.fit.sd_ratio * box.width / LEFT.width
        return self.plot.to(box=box, x=(self.at - reach, self.at + reach), y=y, seconds=1.6)

    def reading(self, words: str, interval: Cell[mathcore.Interval], box: Box, colour: str) -> Label:
        style = ends_of("", interval())["_low"].style
        low, high = (lambda: figure(interval().low, style)), (lambda: figure(interval().high, style))
        return Label(words, box, anchor="left", size=42, colour=colour, low=low, high=high)
