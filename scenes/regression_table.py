from dataclasses import replace
from functools import partial

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Cloud, Dots, NumberLine, Plot, Rule, SlopeStep, Table, Tag, Trend, Wedge, appear
from statreel.stage import around_zero, beat, caution, corner_tag, dashed_line, down_to_zero, enter, estimate_figures
from statreel.stage import exact_percent, fan, figure, flight, leave, mute, parameter, scatter, span_of

INTERVAL = "{level} interval"
COLUMNS = {"": 4.4, "Estimate": 4, "SE": 4, "t": 3, "p": 3.4, INTERVAL: 8}
ROWS = {"intercept": "second", "slope": "fit", "slope, robust": "residual"}
INTERCEPT, SLOPE, ROBUST = range(3)
ROW = 62
BELOW = replace(STAGE, top=STAGE.bottom + 3.75 * ROW)
PICTURES = [replace(STAGE, bottom=STAGE.bottom + (rows + 1.1) * ROW) for rows in (1, 2, 3)]
"""Over a table of one row, of two and of three."""
LEFT, RIGHT = PICTURES[0].columns(1, 1)
LAST_LEFT, LAST_RIGHT = PICTURES[2].columns(1, 1)


class RegressionTable(Clip):
    """What does each number in the software's table mean?"""

    title = "The regression table"
    data = "engel"
    level = parameter(0.95, "The confidence level of the intervals", 0.5, 0.999)

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.robust = self.diagnosis.robust_slope
        self.know(level=figure(self.level, exact_percent), critical=mathcore.t_critical(self.level, fit.df))
        self.know(**estimate_figures("slope", fit.slope_estimate, self.level))
        self.know(**estimate_figures("intercept", fit.intercept_estimate, self.level))
        self.know(**estimate_figures("robust", self.robust, self.level))
        self.table = Table(BELOW, COLUMNS, ROWS, size=42)
        self.table.open.set(np.array([0.0, 1, 0]))
        self.plot, self.cloud = scatter(self.sample, PICTURES[0])
        self.line, self.axis = Trend(self.plot, fit.line), NumberLine(RIGHT, fit.slope_estimate, "Slope", "fit")

    @beat("Software sums up a fit in a table. Here is the slope's row. Its estimate is the line's rise over its run.")
    def estimate(self) -> None:
        usual = (mark for mark in self.table if mark not in self.table.names[::2])
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5), enter(*usual, stagger=0.05))
        self.step = SlopeStep(self.plot, self.fit, digits=4)
        self.wait_for("Its")
        self.play(self.step.enter(), self.table.light(SLOPE, "Estimate"))
        self.know(**self.step.figures)
        self.ratio = corner_tag("{rise:fit} / {run} = {slope_value:fit}", self.plot, self.fit.slope)
        self.play(self.ratio.gather(self.step.rise, self.step.run))
        self.play(self.table.fly_in(SLOPE, "Estimate", "{slope_value}", self.ratio))

    @beat(
        "How sure is that? Simulate new samples around this line, with equal noise everywhere. Each gives a slope of its own."
    )
    def new_samples(self) -> None:
        self.play(leave(*self.step, self.ratio), self.plot.to(box=LEFT))
        self.play(self.axis.enter(), self.table.light(SLOPE, "SE"))
        self.note("other samples are simulated")
        draw = partial(mathcore.Model(self.fit.line, self.fit.residual_se).shed, self.fit.x, self.rng)
        self.heap, heaping = self.axis.simulate(self.cloud, draw, self.fit.slope_estimate, self.rng)
        self.play(heaping)

    @beat("The standard error, or SE, says how far those slopes typically stray.")
    def standard_error(self) -> None:
        self.play(self.axis.one_se("1 SE", self.fit.slope_se))
        self.play(self.table.fly_in(SLOPE, "SE", "{slope_se}", self.axis.arrow))

    @beat("A slope of 0 would be a flat line. How many SEs is our slope from 0? That count is t.")
    def t_value(self) -> None:
        flat = dashed_line(self.plot, self.fit.mean_line)
        self.flat = flat, Tag("slope 0", flat, side="bottom", size=38)
        self.play(self.axis.clear(), self.table.light(SLOPE, "t"))
        self.play(self.axis.with_zero(), enter(*self.flat))
        self.wait_for("How many")
        self.play(self.axis.count_ses(), self.heap.leave(1))
        ratio = self.axis.working("{slope_value:fit} / {slope_se:doubt} = {slope_t}")
        self.play(self.axis.show(ratio))
        self.play(self.table.fly_in(SLOPE, "t", "{slope_t}", ratio))

    @beat("If the true slope were 0, the samples' slopes would heap up there.")
    def chance(self) -> None:
        heap, line = self.heap, self.fit.line
        self.lines = fan(
            self.plot, lambda: mathcore.Lines.of([line.with_slope(it + heap.moved()) for it in heap.values[:25]])
        )
        self.play(self.axis.clear(), heap.appear(), self.table.light(SLOPE, "p"), self.lines.appear())
        both_ways = self.axis.plot.to(x=span_of(around_zero(self.axis.estimate), pad=0.1), seconds=2.4)
        self.play(heap.moved.to(-self.fit.slope, seconds=2.4), both_ways, self.cloud.mute(), self.flat[1].leave())

    @beat()
    def p_value(self) -> None:
        is_clear = self.diagnosis.is_clear and self.fit.slope_estimate.is_clear
        moral = " It is small, so 0 is hard to believe." * is_clear
        self.say("How often would one be at least as steep as ours, up or down? That chance is p." + moral)
        self.play(self.axis.as_far("ours", "as steep"))
        beyond = np.abs(self.heap.x()) >= abs(self.fit.slope)
        self.play(self.heap.to(colour=np.where(beyond, "fit", "doubt")))
        answer = self.axis.working("chance = {slope_p}", colour="fit")
        self.play(self.axis.show(answer))
        self.wait_for("That chance")
        self.play(self.table.fly_in(SLOPE, "p", "{slope_p}", answer))

    @beat("Now back to our heap. In {level} of samples, the slope lands within {critical} SEs of the truth.")
    def reach(self) -> None:
        self.ends = self.fit.slope_estimate.interval(self.level)
        self.play(
            self.axis.clear(), leave(self.flat[0], self.lines), self.cloud.unmute(), self.table.light(SLOPE, INTERVAL)
        )
        self.play(self.heap.to(moved=0.0, colour="doubt", seconds=1.4), self.axis.close_up(self.level, 1.4))
        self.play(self.axis.middle(self.level), self.axis.show(self.axis.working("{level} of samples", colour="doubt")))

    @beat("So reach that far each way from our slope. That is the {level} confidence interval.")
    def confidence(self) -> None:
        self.play(self.axis.clear(), self.axis.interval("", self.ends, 0.3, "doubt"), self.heap.leave(1))
        self.wedge = Wedge(self.plot, self.fit.line, self.ends).set(opacity=0.6)
        working = self.axis.working("{slope_value:fit} ± {critical} × {slope_se:doubt}")
        self.play(self.axis.show(working), self.wedge.enter())
        self.wait_for("That is")
        self.play(self.table.fly_in(SLOPE, INTERVAL, "{slope_low} to {slope_high}", self.axis.bar))

    @beat("The intercept is the line's height where x is 0. It has a row too, worked out in the same way.")
    def intercept(self) -> None:
        x, y = down_to_zero(self.plot.x_span()), span_of(self.plot.y_span(), self.fit.intercept)
        self.view = {"x": self.plot.x_span(), "y": self.plot.y_span()}
        self.play(leave(*self.axis, self.wedge), self.axis.clear(), *self.table.unlight())
        self.play(self.plot.to(box=PICTURES[1], x=x, y=y), self.table.open.to(np.array([1.0, 1, 0])))
        self.start = Dots(self.plot.unclipped(), 0, self.fit.intercept, colour="second", radius=14)
        self.play(enter(self.start, self.table.names[INTERCEPT]))
        self.play(self.table.fly_in(INTERCEPT, "Estimate", "{intercept_value}", self.start), self.start.pulse())
        cells = {name: f"{{intercept_{name.lower()}}}" for name in ("SE", "t", "p")} | {
            INTERVAL: "{intercept_low} to {intercept_high}"
        }
        self.usual = [self.table.entry(INTERCEPT, *cell) for cell in cells.items()]
        self.play(enter(*self.usual, stagger=0.5))

    @beat()
    def own_noise(self) -> None:
        lack = ", which these data lack" * self.diagnosis.unequal_spread
        self.say(f"All that assumed equal noise at every x{lack}. A robust SE lets the noise vary, as the misses do.")
        self.play(self.start.leave(), *self.table.unlight())
        self.play(self.plot.to(box=LAST_LEFT, **self.view), self.table.open.to(np.ones(3)))
        x, misses = self.plot.x_span(), self.fit.residuals
        plot = Plot(
            LAST_RIGHT,
            x,
            span_of(misses[self.plot.holds(self.fit.x, self.fit.y)]),
            x_title=self.sample.predictor,
            y_title="Miss",
        )
        self.dots = Cloud(plot, self.fit.x, misses, colour="residual")
        self.misses = plot, Rule(plot, y=0, colour="fit", dashed=False), self.dots
        self.play(appear(*self.misses[:2]), flight(self.cloud, self.dots))
        self.wait_for("A robust")
        self.play(appear(self.table.names[ROBUST], self.table.entry(ROBUST, "Estimate", "{slope_value}")))
        self.play(self.table.fly_in(ROBUST, "SE", "{robust_se}", self.misses[1]))

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = "Since the noise is uneven, trust the robust row."
        elif self.diagnosis.can_tell:
            finding = "We find no clear sign of uneven noise, so the usual row will do."
        else:
            finding = "There are too few rows to check the noise, so treat both with care."
        self.say("That gives another t, p and interval. " + finding + caution(self.diagnosis))
        ends, axis = self.robust.interval(self.level), NumberLine(LAST_RIGHT, self.robust, "Slope", "fit")
        axis.plot.jump(x=span_of(self.ends, ends, pad=0.2))
        self.axis = axis
        self.play(leave(*self.misses))
        rest = (self.table.entry(ROBUST, name, f"{{robust_{name}}}") for name in ("t", "p"))
        self.play(appear(*axis), enter(*rest), axis.interval("usual", self.ends, 0.8, "doubt"), self.wedge.enter())
        self.play(
            axis.interval("robust", ends, 0.3, "residual"),
            Wedge(self.plot, self.fit.line, ends).set(colour="residual").enter(),
        )
        self.play(self.table.fly_in(ROBUST, INTERVAL, "{robust_low} to {robust_high}", axis.bar))
        if self.diagnosis.unequal_spread:
            self.play(mute(*self.usual, *(self.table.flown[SLOPE, name] for name in ("SE", "t", "p", INTERVAL))))
        self.wait(1.5)
