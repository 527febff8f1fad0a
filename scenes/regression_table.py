from collections.abc import Callable
from functools import partial


import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Dots, Heap, Label, NumberLine, Residuals, SlopeStep, Table, Trend
from statreel.stage import appear, beat, caution, down_to_zero, ends_of, enter, estimate_figures, exact_percent, figure
from statreel.stage import leave, mute, parameter, scatter, span_of, together

INTERVAL, ROBUST = "{level} interval", "Robust SE"
COLUMNS = {"": 2.8, "Estimate": 4, "SE": 4, "t": 2.8, "p": 3.2, INTERVAL: 7.8, ROBUST: 4}
PICTURE, BELOW = STAGE.rows(10, 3.4, gap=24)
LEFT, RIGHT = PICTURE.columns(1, 1)
INTERCEPT, SLOPE = 0, 1
SAMPLES = 120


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
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5), self.table.enter())
        self.step = SlopeStep(self.plot, self.fit, digits=4)
        self.wait_for("Start")
        self.play(self.step.enter(), self.table.light(SLOPE, "Estimate"))
        self.play(self.table.fly_in(SLOPE, "Estimate", "{slope_value}", self.step.rise))

    @beat(
        "Suppose that this line is the truth, with equal noise everywhere. Each new sample would give a slope of its own. Heap those slopes up."
    )
    def new_samples(self) -> None:
        self.play(leave(*self.step), self.plot.to(box=LEFT))
        self.play(self.axis.enter(), self.table.light(SLOPE, "SE"))
        self.note("other samples are simulated")
        model = mathcore.Model(self.fit.line, self.fit.residual_se)
        self.heap = self.simulate(partial(model.shed, self.fit.x, self.rng), self.fit.slope_estimate, "doubt")

    @beat("The standard error, or SE, says how far those slopes typically stray.")
    def standard_error(self) -> None:
        self.play(self.axis.one_se("1 SE", self.fit.slope_se))
        self.play(self.table.fly_in(SLOPE, "SE", "{slope_se}", self.axis.arrow))

    @beat("Zoom out until we can see 0. How many SEs is our slope from there? That count is t.")
    def t_value(self) -> None:
        self.play(self.axis.clear(), leave(self.plot, self.cloud, self.line))
        self.play(self.axis.with_zero(box=PICTURE), self.table.light(SLOPE, "t"))
        self.play(self.axis.count_ses(), self.heap.mute())
        ratio = self.axis.working("{slope_value:fit} / {slope_se:doubt} = {slope_t}")
        self.play(self.axis.show(ratio))
        self.play(self.table.fly_in(SLOPE, "t", "{slope_t}", ratio))

    @beat("If the true slope were 0, the heap would lie there instead. Very many samples would trace this curve.")
    def chance(self) -> None:
        self.play(self.axis.clear(), self.heap.unmute(), self.table.light(SLOPE, "p"))
        self.play(self.heap.moved.to(-self.fit.slope, seconds=1.5))
        self.play(self.axis.close_on_zero("Slope, if the true one were 0"))
        self.play(self.axis.curve.curve.enter(seconds=2))

    @beat("Slopes would often land 1 SE from 0, or further. The two tails give that chance.")
    def tails(self) -> None:
        self.play(self.heap.leave())
        self.play(self.axis.tails(self.fit.slope_se))

    @beat("Now move to our slope. The chance of landing at least that far out is p.")
    def p_value(self) -> None:
        self.play(self.axis.out_to_ours())
        self.play(self.table.fly_in(SLOPE, "p", "{slope_p}", self.axis.area))

    @beat(
        "Whatever the true slope is, the curve sits around it. In {level} of samples, the slope lands within {critical} SEs of the truth."
    )
    def reach(self) -> None:
        close_up = self.axis.close_on_zero("Distance from the true slope", self.level)
        self.play(self.axis.clear(), close_up, self.table.light(SLOPE, INTERVAL))
        self.play(self.axis.middle(self.level))

    @beat("So hang that same reach on each sample's slope. In those same {level} of samples, it catches the truth.")
    def catching(self) -> None:
        self.play(self.axis.other_sample())
        for reaches in (-0.7, 1.2, 0.4):
            self.play(self.axis.move(reaches))
            self.wait(0.3)

    @beat("Hang it on our slope, and that is the {level} confidence interval.")
    def confidence(self) -> None:
        self.play(self.axis.slide())
        self.working = self.axis.working("{slope_value:fit} ± {critical} × {slope_se:doubt}")
        self.play(self.working.gather(*self.table.flown.values()))
        self.play(self.table.fly_in(SLOPE, INTERVAL, "{slope_low} to {slope_high}", self.axis.bar))

    @beat("Now the other row. The intercept is the line's height where x is 0.")
    def intercept(self) -> None:
        x, y = down_to_zero(self.plot.x_span()), span_of(self.plot.y_span(), self.fit.intercept)
        self.play(leave(*self.axis, self.axis.bar, self.axis.sample, self.working), self.plot.to(box=PICTURE, x=x, y=y))
        self.start = Dots(self.plot, 0, self.fit.intercept, colour="second", radius=14)
        self.play(appear(self.plot, self.cloud, self.line, self.start))
        self.play(self.table.fly_in(INTERCEPT, "Estimate", "{intercept_value}", self.start), self.start.pulse())

    @beat(
        "It too would vary from sample to sample. That gives its SE. From those two, the rest of its row follows as before."
    )
    def same_steps(self) -> None:
        estimate, fill = self.fit.intercept_estimate, partial(self.table.fly_in, INTERCEPT)
        self.second = axis = NumberLine(PICTURE, estimate, "Intercept", "second")
        heap, ends = axis.heap(estimate.draws(SAMPLES, self.rng), estimate.se, "doubt"), estimate.interval(self.level)
        self.play(leave(self.plot, self.cloud, self.line, self.start), axis.with_zero(seconds=0.5))
        self.play(axis.enter(), heap.land(seconds=1.6))
        self.play(together(axis.one_se("1 SE", estimate.se), fill("SE", "{intercept_se}", axis.arrow), stagger=1))
        self.play(axis.clear(), heap.leave(), axis.count_ses())
        self.play(fill("t", "{intercept_t}", axis.steps.count))
        self.play(fill("p", "{intercept_p}", self.table.flown[INTERCEPT, "t"]), axis.interval("", ends, 0.6, "doubt"))
        self.play(fill(INTERVAL, "{intercept_low} to {intercept_high}", axis.bar))

    @beat()
    def own_noise(self) -> None:
        lack = ", which these data lack" * self.diagnosis.unequal_spread
        self.say(
            f"All that assumed equal noise{lack}. So simulate again, with more noise where the misses are bigger. Heap up the slopes as before."
        )
        self.play(leave(*self.second), self.second.clear(), self.table.light(SLOPE, ROBUST))
        self.plot.jump(box=LEFT, x=self.fit.x, y=np.r_[self.fit.y, self.fit.y - 2.5 * self.fit.residuals])
        self.axis.plot.jump(box=RIGHT, x=self.axis.around(self.fit.slope, self.robust.se))
        self.play(appear(self.plot, self.cloud, self.line, *self.axis), Residuals(self.cloud, self.line).enter())
        self.wider = self.simulate(partial(mathcore.with_own_noise, self.fit, self.rng), self.robust, "residual")

    @beat("How far those slopes stray is the robust SE. Compare the heap that equal noise gave.")
    def robust_se(self) -> None:
        self.play(leave(self.plot, *self.marks_on(self.plot)))
        self.play(self.axis.plot.to(box=PICTURE), self.wider.to(ceiling=0.55, radius=5.0))
        self.play(self.axis.one_se("robust SE", self.robust.se, "residual", y=0.6))
        self.play(self.table.fly_in(SLOPE, ROBUST, "{slope_robust_se}", self.axis.arrow))
        self.heap.set(moved=0.0, floor=0.72, ceiling=1.25, radius=5)
        self.name = Label("equal noise", self.axis.plot.at(self.axis.plot.x_at(0.2), 1.15), size=38, colour="doubt")
        self.play(appear(self.heap, self.name, self.table.entry(INTERCEPT, ROBUST, "{intercept_robust_se}")))
        self.wait(1.5)

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = "Here the noise is uneven, so trust the robust SE."
        elif self.diagnosis.can_tell:
            finding = "We find no clear sign of uneven noise, so the usual SE will do."
        else:
            finding = "There are too few rows to check the noise, so treat both with care."
        self.say(finding + " The robust interval runs from {robust_low} to {robust_high}." + caution(self.diagnosis))
        self.play(self.axis.clear(), leave(self.heap, self.wider, self.name))
        usual, robust = (it.interval(self.level) for it in (self.fit.slope_estimate, self.robust))
        self.play(self.axis.interval("usual: {slope_low} to {slope_high}", usual, 0.25, "doubt"))
        self.play(self.axis.interval("robust: {robust_low} to {robust_high}", robust, 0.75, "residual"))
        if self.diagnosis.unequal_spread:
            self.play(mute(*(cell for (_, name), cell in self.table.flown.items() if name not in ("Estimate", ROBUST))))

    def simulate(self, draw: Callable[[], mathcore.Floats], estimate: mathcore.Estimate, colour: str) -> Heap:
        heap, heaping = self.axis.simulate(self.cloud, draw, estimate.draws(SAMPLES, self.rng), estimate.se, colour)
        self.play(heaping)
        return heap
