from dataclasses import replace
from functools import partial

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Dots, NumberLine, Residuals, SlopeStep, Table, Trend, appear, beat, caution
from statreel.stage import corner_tag, down_to_zero, enter, estimate_figures, exact_percent, figure, leave, mute
from statreel.stage import parameter, scatter, span_of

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
        self.view, self.ends = (
            {"x": self.plot.x_span(), "y": self.plot.y_span()},
            fit.slope_estimate.interval(self.level),
        )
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
        "How sure is that? Pretend that this line is the truth, and simulate new samples with equal noise everywhere. Each gives a slope of its own."
    )
    def new_samples(self) -> None:
        self.play(leave(*self.step, self.ratio), self.plot.to(box=LEFT))
        self.play(self.axis.enter(), self.table.light(SLOPE, "SE"))
        self.note("other samples are simulated")
        draw = partial(mathcore.Model(self.fit.line, self.fit.residual_se).shed, self.fit.x, self.rng)
        self.heap, heaping = self.axis.simulate(self.cloud, draw, self.rng)
        self.wait_for("simulate")
        self.play(heaping)

    @beat("Heap up hundreds. The standard error, or SE, says how far they typically stray.")
    def standard_error(self) -> None:
        self.play(leave(self.plot, self.cloud, self.line))
        self.cloud.set(y=self.fit.y)
        self.play(self.axis.plot.to(box=PICTURES[0], x=self.axis.room_for(self.ends)), self.heap.land(seconds=2))
        self.play(self.axis.one_se("± 1 SE", self.fit.slope_se))
        self.play(self.table.fly_in(SLOPE, "SE", "{slope_se}", self.axis.arrow))

    @beat(
        "{level} of such samples land within {critical} SEs of their truth. So reach that far from our slope, for the confidence interval."
    )
    def confidence(self) -> None:
        self.play(self.axis.clear(), self.table.light(SLOPE, INTERVAL), self.axis.middle(self.level))
        working = self.axis.working("{slope_value:fit} ± {critical} × {slope_se:doubt}")
        self.wait_for("So reach")
        self.play(self.heap.mute(), self.axis.show(working), self.axis.interval("", self.ends, 0.5, "text"))
        self.play(self.table.fly_in(SLOPE, INTERVAL, "{slope_low} to {slope_high}", self.axis.bar))

    @beat("Could the true slope be 0, a flat line? Zoom out, and count the SEs from 0 to ours. That count is t.")
    def t_value(self) -> None:
        self.play(self.axis.clear(), self.heap.unmute(), self.table.light(SLOPE, "t"))
        self.wait_for("Zoom")
        self.play(self.axis.with_zero())
        self.play(self.axis.count_ses(), self.heap.mute())
        ratio = self.axis.working("{slope_value:fit} / {slope_se:doubt} = {slope_t}")
        self.play(self.axis.show(ratio))
        self.play(self.table.fly_in(SLOPE, "t", "{slope_t}", ratio))

    @beat()
    def p_value(self) -> None:
        is_clear = self.diagnosis.is_clear and self.fit.slope_estimate.is_clear
        moral = " It is small, so we doubt that the truth is 0." * is_clear
        self.say(
            "If the truth were 0, the heap would stand there. Then p is how often a slope comes out at least as steep as ours."
            + moral
        )
        self.play(
            self.axis.clear(), self.table.light(SLOPE, "p"), self.heap.to(moved=-self.fit.slope, muted=0.0, seconds=2.4)
        )
        self.wait_for("Then")
        beyond = np.abs(self.heap.x()) >= abs(self.fit.slope)
        self.play(self.axis.as_far("ours", "as steep"), self.heap.to(colour=np.where(beyond, "fit", "doubt")))
        answer = self.axis.working("chance of landing beyond these: {slope_p}", colour="fit")
        self.play(self.axis.show(answer))
        self.play(self.table.fly_in(SLOPE, "p", "{slope_p}", answer))

    @beat("The intercept is the line's height where x is 0. It has a row too, worked out in the same way.")
    def intercept(self) -> None:
        x, y = down_to_zero(self.view["x"]), span_of(self.view["y"], self.fit.intercept)
        self.plot.jump(box=PICTURES[1], x=x, y=y)
        self.play(leave(*self.axis, self.heap), self.axis.clear(), *self.table.unlight())
        self.play(appear(self.plot, self.cloud, self.line), self.table.open.to(np.array([1.0, 1, 0])))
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
        lack = " Level the line, and you see that here it is uneven." * self.diagnosis.unequal_spread
        self.say("All that assumed equal noise at every x." + (lack or " Level the line, to check that."))
        misses = self.fit.residuals
        self.play(self.start.leave(), *self.table.unlight())
        self.wait_for("Level")
        level = (
            self.cloud.to(y=misses, colour="residual", seconds=2),
            self.line.to(line=mathcore.Line(self.fit.line.x0, 0, 0), seconds=2),
        )
        self.play(*level, self.plot.to(x=self.fit.x, y=span_of(misses, pad=0.1), y_title="Residual", seconds=2))

    @beat(
        "A robust SE takes each point's noise from its miss. Big misses far out in x count most. The heap of slopes changes to match."
    )
    def robust_se(self) -> None:
        axis, row = self.axis, mathcore.steering_row(self.fit)
        ring = Dots(self.plot, self.fit.x[row], self.fit.residuals[row], marker="ring", radius=20, colour="text")
        self.play(Residuals(self.cloud, self.line).enter())
        self.wait_for("Big")
        self.play(ring.enter(), self.cloud.to(muted=0.4 * (np.arange(self.fit.n) != row)))
        self.wait_for("The heap")
        self.play(self.plot.to(box=LAST_LEFT), self.table.open.to(np.ones(3)))
        axis.plot.jump(
            box=LAST_RIGHT,
            x=axis.room_for(axis.around(self.fit.slope, self.robust.se), self.ends, self.robust.interval(self.level)),
        )
        self.heap.set(moved=0.0, colour="doubt", radius=6)
        self.play(
            appear(*axis, self.heap, self.table.names[ROBUST], self.table.entry(ROBUST, "Estimate", "{slope_value}"))
        )
        self.play(self.heap.to(spread=self.robust.se / self.fit.slope_se, colour="residual", seconds=2))
        self.play(axis.one_se("± 1 SE", self.robust.se, "residual"))
        self.play(self.table.fly_in(ROBUST, "SE", "{robust_se}", axis.arrow))

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = "Since the noise is uneven, trust the robust row."
        elif self.diagnosis.can_tell:
            finding = "We find no clear sign of uneven noise, so the usual row will do."
        else:
            finding = "There are too few rows to check the noise, so treat both with care."
        self.say("That gives another t, p and interval. " + finding + caution(self.diagnosis))
        axis, rest = self.axis, (self.table.entry(ROBUST, name, f"{{robust_{name}}}") for name in ("t", "p"))
        self.play(axis.clear(), self.heap.leave(), enter(*rest))
        self.play(
            axis.interval("usual", self.ends, 0.8, "doubt"),
            axis.interval("robust", self.robust.interval(self.level), 0.3, "residual"),
        )
        self.play(self.table.fly_in(ROBUST, INTERVAL, "{robust_low} to {robust_high}", axis.bar))
        if self.diagnosis.unequal_spread:
            self.play(mute(*self.usual, *(self.table.flown[SLOPE, name] for name in ("SE", "t", "p", INTERVAL))))
        self.wait(1.5)
