from functools import partial

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Dots, NumberLine, Residuals, SlopeStep, Table, Tag, Trend, Wedge, appear
from statreel.stage import around_zero, beat, caution, corner_tag, dashed_line, down_to_zero, ends_of, enter
from statreel.stage import estimate_figures, exact_percent, fan, figure, leave, mute, parameter, scatter, span_of
from statreel.stage import together

INTERVAL, ROBUST = "{level} interval", "Robust SE"
COLUMNS = {"": 2.8, "Estimate": 4, "SE": 4, "t": 2.8, "p": 3.2, INTERVAL: 7.8, ROBUST: 4}
PICTURE, BELOW = STAGE.rows(10, 3.4, gap=24)
LEFT, RIGHT = PICTURE.columns(1, 1)
INTERCEPT, SLOPE = 0, 1
BARS = 20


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
        self.know(slope_robust_se=figure(self.robust.se, digits=4))
        self.know(intercept_robust_se=figure(self.diagnosis.robust_intercept.se, digits=4))
        self.know(**ends_of("robust", self.robust.interval(self.level)))
        self.table = Table(BELOW, COLUMNS, {"intercept": "second", "slope": "fit"})
        self.plot, self.cloud = scatter(self.sample, PICTURE)
        self.line, self.axis = Trend(self.plot, fit.line), NumberLine(RIGHT, fit.slope_estimate, "Slope", "fit")

    @beat(
        "Software sums up a fit in a table like this. Start with the slope's row. Its estimate is the line's rise over its run."
    )
    def estimate(self) -> None:
        usual = (mark for mark in self.table if mark is not self.table.headings[ROBUST])
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5), enter(*usual, stagger=0.05))
        self.step = SlopeStep(self.plot, self.fit, digits=4)
        self.wait_for("Start")
        self.play(self.step.enter(), self.table.light(SLOPE, "Estimate"))
        self.know(**self.step.figures)
        self.ratio = corner_tag("{rise:fit} / {run} = {slope_value:fit}", self.plot, self.fit.slope)
        self.play(self.ratio.gather(self.step.rise, self.step.run))
        self.play(self.table.fly_in(SLOPE, "Estimate", "{slope_value}", self.ratio))

    @beat(
        "How sure is that? Take this line as the truth, and draw new samples with equal noise everywhere. Each gives a slope of its own. Heap those up."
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

    @beat("Zoom out to a slope of 0, which is a flat line. How many SEs is our slope from there? That count is t.")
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

    @beat("Now suppose that the true slope were 0. The samples' lines would lie flat, and their slopes heap up at 0.")
    def chance(self) -> None:
        heap, line = self.heap, self.fit.line
        self.lines = fan(
            self.plot, lambda: mathcore.Lines.of([line.with_slope(it + heap.moved()) for it in heap.values[:25]])
        )
        self.play(self.axis.clear(), heap.appear(), self.table.light(SLOPE, "p"), self.lines.appear())
        both_ways = self.axis.plot.to(x=span_of(around_zero(self.axis.estimate), pad=0.1), seconds=3)
        self.play(heap.moved.to(-self.fit.slope, seconds=3), both_ways, self.cloud.mute(), self.flat[1].leave())

    @beat()
    def p_value(self) -> None:
        is_clear = self.diagnosis.is_clear and self.fit.slope_estimate.is_clear
        moral = " Here it is small, so a slope of 0 is hard to believe." * is_clear
        self.say("How often would one be at least as steep as ours, up or down? That chance is p." + moral)
        self.play(self.axis.as_far("ours", "as steep"))
        beyond = np.abs(self.heap.x()) >= abs(self.fit.slope)
        self.play(self.heap.to(colour=np.where(beyond, "fit", "doubt")))
        answer = self.axis.working("chance = {slope_p}", colour="fit")
        self.play(self.axis.show(answer))
        self.wait_for("That chance")
        self.play(self.table.fly_in(SLOPE, "p", "{slope_p}", answer))

    @beat(
        "Suppose again that our line is the truth. In {level} of samples, the slope lands within {critical} SEs of it."
    )
    def reach(self) -> None:
        self.play(self.axis.clear(), leave(self.flat[0], self.axis.dot), self.table.light(SLOPE, INTERVAL))
        back = self.heap.to(moved=0.0, colour="doubt", seconds=2), self.axis.close_up(self.level, 2)
        self.play(*back, self.cloud.unmute())
        self.play(self.axis.around_truth(self.level))

    @beat(
        "So give each sample a bar that reaches that far each way. In the long run, {level} of the bars catch the truth."
    )
    def catching(self) -> None:
        self.play(leave(self.heap, self.lines), self.axis.shade.leave(3), self.axis.bars(self.heap.values[:BARS]))

    @beat("In real life we have one sample, and one bar. That is the {level} confidence interval.")
    def confidence(self) -> None:
        self.ends = self.fit.slope_estimate.interval(self.level)
        self.play(self.axis.clear())
        self.play(self.axis.dot.appear(), self.axis.interval("", self.ends, 0.2, "doubt"))
        working = self.axis.working("{slope_value:fit} ± {critical} × {slope_se:doubt}")
        self.wedge = Wedge(self.plot, self.fit.line, self.ends).set(opacity=0.6)
        self.play(self.axis.show(working), self.wedge.enter())
        self.play(self.table.fly_in(SLOPE, INTERVAL, "{slope_low} to {slope_high}", self.axis.bar))

    @beat("Now the other row. The intercept is the line's height where x is 0.")
    def intercept(self) -> None:
        x, y = down_to_zero(self.plot.x_span()), span_of(self.plot.y_span(), self.fit.intercept)
        self.second = NumberLine(RIGHT, self.fit.intercept_estimate, "Intercept", "second")
        self.play(leave(*self.axis, self.wedge), self.axis.clear(), self.plot.to(x=x, y=y))
        self.start = Dots(self.plot.unclipped(), 0, self.fit.intercept, colour="second", radius=14)
        self.play(self.start.enter(), self.second.enter(), self.table.light(INTERCEPT, "Estimate"))
        self.play(self.table.fly_in(INTERCEPT, "Estimate", "{intercept_value}", self.start), self.start.pulse())

    @beat("It too would vary from sample to sample, so it has an SE. The rest of its row follows as before.")
    def same_steps(self) -> None:
        axis, estimate, fill = self.second, self.fit.intercept_estimate, partial(self.table.fly_in, INTERCEPT)
        heap, ends = axis.heap(estimate, self.rng), estimate.interval(self.level)
        self.play(heap.land(seconds=1.6))
        self.play(together(axis.one_se("1 SE", estimate.se), fill("SE", "{intercept_se}", axis.arrow), stagger=1))
        self.play(axis.clear(), heap.leave(), fill("t", "{intercept_t}", self.table.flown[INTERCEPT, "SE"]))
        self.play(fill("p", "{intercept_p}", self.table.flown[INTERCEPT, "t"]), axis.interval("", ends, 0.2, "doubt"))
        self.play(fill(INTERVAL, "{intercept_low} to {intercept_high}", axis.bar))

    @beat()
    def own_noise(self) -> None:
        lack = ", which these data lack" * self.diagnosis.unequal_spread
        self.say(f"All that assumed equal noise{lack}. So simulate again, with more noise where the misses are bigger.")
        whole = self.plot.to(x=self.fit.x, y=np.r_[self.fit.y, self.fit.y - 2.5 * self.fit.residuals])
        self.play(leave(*self.second, self.start), self.second.clear(), self.table.light(SLOPE, ROBUST), whole)
        self.axis.plot.jump(x=self.axis.around(self.fit.slope, self.robust.se))
        self.misses = Residuals(self.cloud, self.line)
        self.heap.set(floor=0.76, ceiling=1.25, radius=5)
        self.name = Tag("equal noise", self.axis.plot.at(self.axis.plot.x_at(0.2), 1.1), size=38, colour="doubt")
        self.play(appear(*self.axis, self.heap, self.name, self.table.headings[ROBUST]), self.misses.enter())
        self.wait_for("So simulate")
        draw = partial(mathcore.with_own_noise, self.fit, self.rng)
        self.wider, heaping = self.axis.simulate(self.cloud, draw, self.robust, self.rng)
        self.wider.set(colour="residual", ceiling=0.55, radius=5.0)
        self.play(heaping)

    @beat("How far those slopes stray is the robust SE.")
    def robust_se(self) -> None:
        self.play(self.axis.one_se("robust SE", self.robust.se, "residual", y=0.63), self.misses.leave())
        self.play(self.table.fly_in(SLOPE, ROBUST, "{slope_robust_se}", self.axis.arrow))
        self.play(self.table.entry(INTERCEPT, ROBUST, "{intercept_robust_se}").appear())

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = "Here the noise is uneven, so trust the robust SE. The dimmed cells rest on the usual one."
        elif self.diagnosis.can_tell:
            finding = "We find no clear sign of uneven noise, so the usual SE will do."
        else:
            finding = "There are too few rows to check the noise, so treat both with care."
        self.say(finding + " The robust interval runs from {robust_low} to {robust_high}." + caution(self.diagnosis))
        self.play(self.axis.clear(), leave(self.heap, self.wider, self.name))
        if self.diagnosis.unequal_spread:
            self.play(mute(*(cell for (_, name), cell in self.table.flown.items() if name not in ("Estimate", ROBUST))))
        self.play(
            self.axis.interval("usual: {slope_low} to {slope_high}", self.ends, 0.85, "doubt"), self.wedge.enter()
        )
        ends = self.robust.interval(self.level)
        wedge = Wedge(self.plot, self.fit.line, ends).set(colour="residual")
        self.play(self.axis.interval("robust: {robust_low} to {robust_high}", ends, 0.3, "residual"), wedge.enter())
