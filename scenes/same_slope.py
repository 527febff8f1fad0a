import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Knob, Label, Mark, Plot, Residuals, Slider, SlopeGauge, Tag
from statreel.stage import Trend, Variation, appear, beat, corner_tag, dashed_line, enter, figure, fixed, gentle, leave
from statreel.stage import rise_over_run, rounded, short, simulated, steady, together, xy_plot

POINTS = 150
NOISES = {"low": 0.5, "middle": 1.5, "high": 4.0}
DRAWS, RUN, JUNK = 30, 8, 60
Y_SPAN = -6, 16
LEFT, RIGHT = STAGE.columns(3, 2)
DIAL, READING, GAUGE, _ = RIGHT.rows(1.5, 0.9, 5, 0.05, gap=16)


class SameSlope(Clip):
    """Does a low R² mean that x hardly matters?"""

    title = "Same slope, more noise"
    source = "Simulated data"
    own_data = False

    def prepare(self) -> None:
        self.truth = mathcore.Line(0, 2, 0.5)
        self.draws = mathcore.Model(self.truth).samples(DRAWS, POINTS, self.rng).at_one_set_of_x()
        self.sd, self.draw = Knob(NOISES["low"]), Knob(0.0)
        self.now = Cell(lambda: self.draws.with_sd(self.sd()).wobble(self.draw()))
        self.use(simulated(self.draws.with_sd(NOISES["high"]).fit(0)))
        self.know(true_slope=short(self.truth.slope), rise=short(self.truth.rise(RUN)))
        for name, sd in NOISES.items():
            self.know(**{f"{name}_r_squared": figure(self.draws.with_sd(sd).model.r_squared, fixed(2))})
        self.plot, self.cloud, self.true_line, self.line = self.picture(LEFT, self.now)

    @beat("These {n} points come from a true line with slope {true_slope}, and a little noise.")
    def little_noise(self) -> None:
        self.slider = Slider("noise SD {sd}", DIAL, self.sd, (0, 4), colour="residual", sd=rounded(self.sd, 1))
        self.name = corner_tag("true slope {true_slope}", self.plot, 1)
        self.play(enter(self.plot, self.true_line, self.name, self.cloud, stagger=0.5))
        self.play(self.slider.enter())

    @beat("Fit a line, and stack up the variation in y. The line explains most of it. That share is {R2}.")
    def gauges(self) -> None:
        self.variation = Variation(GAUGE, READING, self.now, self.fit.tss)
        self.misses = Residuals(self.cloud, self.line, opacity=0.45)
        words, slope = "true slope {true_slope}\nfitted slope {slope:fit}", rounded(lambda: self.now().slope, 2)
        old, self.name = self.name, corner_tag(words, self.plot, 1, slope=slope)
        self.play(self.line.enter(), self.misses.enter(), together(old.leave(), self.name.appear(), stagger=1))
        self.play(enter(self.variation.stack, *self.variation.readings[:2], stagger=0.6))
        self.wait_for("That share")
        self.play(self.variation.readings[2].enter())

    @beat("Now turn the noise up. The misses grow, and so does the part left over.")
    def more_noise(self) -> None:
        self.play(self.sd.to(NOISES["middle"], seconds=3, ease=gentle))

    @beat("Turn it up again. The line's part is much the same, but it is swamped. So {R2} is low.")
    def much_noise(self) -> None:
        self.play(self.sd.to(NOISES["high"], seconds=4, ease=gentle))

    @beat(
        "So does x hardly matter now? Look at the slope. With fresh noise it wobbles, but around the same true value."
    )
    def wobble(self) -> None:
        lines, high = Cell(lambda: self.draws.with_sd(self.sd()).lines), NOISES["high"]
        self.gauge = SlopeGauge(GAUGE.rows(1, 9, gap=0)[1], READING, self.now, self.truth.slope, lines().slopes)
        self.gauge.heap.set(landed=lambda: self.draw() + 1, spread=lambda: self.sd() / high)
        self.ghosts = Trend(self.plot, lines, thickness=2, opacity=lambda: 0.3 * (np.arange(DRAWS) <= self.draw()))
        self.wait_for("Look")
        self.play(leave(*self.variation, self.misses))
        self.play(appear(*self.gauge))
        self.play(self.draw.to(2.0, seconds=2, ease=steady), self.ghosts.appear(), self.cloud.to(muted=0.6))
        self.play(self.draw.to(float(DRAWS), seconds=4.5, ease=steady))

    @beat(
        "A typical wobble is the standard error, or SE. Less noise gives a smaller SE, and more noise a bigger one. The true slope never moves."
    )
    def standard_error(self) -> None:
        self.play(self.gauge.show_se())
        self.wait_for("Less")
        for noise in NOISES["low"], NOISES["high"]:
            self.play(self.sd.to(noise, seconds=1.8))
            self.wait(0.4)

    @beat(
        "Here are all three noise levels. {R2} runs from high to low, yet a step in x brings the same true rise in each. So x can matter, even when {R2} is low."
    )
    def side_by_side(self) -> None:
        self.play(leave(*self.slider, *self.gauge, self.ghosts, self.name))
        panels = [box.rows(1, 0.8, 8, gap=0) for box in STAGE.columns(1, 1, 1, gap=40)]
        self.play(self.plot.to(box=panels[-1][2]), self.cloud.to(radius=5.0, muted=0.4))
        others, steps = list[Mark](), list[Mark]()
        for (top, words, panel), (name, sd) in zip(panels, NOISES.items(), strict=True):
            fit, plot = self.draws.with_sd(sd).fit(0), self.plot
            if name != "high":
                others += (copy := self.picture(panel, Cell(fit)))
                plot = copy[1].set(radius=5, muted=0.4).plot
            others.append(Label("{R2} = {share}", top, size=52, share=rounded(fit.r_squared, 2)))
            others.append(Label("fitted slope {slope}", words, size=42, colour="fit", slope=rounded(fit.slope, 2)))
            across, up = rise_over_run(plot, self.truth, 1, RUN)
            steps += across, up.set(colour="text"), Tag("run {run}, rise {rise}", up, side="bottom", size=40, run=RUN)
        self.play(enter(*others, stagger=0.04))
        self.wait_for("yet")
        self.play(enter(*steps, stagger=0.15))
        self.wait(2)
        self.others = [*others, *steps]

    @beat(
        "Nor does a higher {R2} prove much. Predict from columns of random numbers too, and they fit some noise by luck. More predictors can only raise {R2}."
    )
    def junk(self) -> None:
        self.overfit, self.added = mathcore.with_junk(self.fit, JUNK, self.rng), Knob(0.0)
        count = Cell(lambda: round(self.added()))
        dial = Slider("random columns: {count}", DIAL, self.added, (0, JUNK), colour="second", count=count)
        self.variation.junk.set(lambda: self.overfit.explained[count()])
        self.play(leave(*self.others))
        self.play(self.plot.to(box=LEFT), self.cloud.to(radius=7.0))
        self.play(appear(*dial, *self.variation), Tag("the fit to x alone", self.line, size=40).enter())
        self.play(self.added.to(float(JUNK), seconds=5, ease=gentle), self.variation.junk_name.enter(seconds=3))
        self.wait(1.5)

    def picture(self, box: Box, fit: Cell[mathcore.Fit]) -> tuple[Plot, Cloud, Trend, Trend]:
        plot = xy_plot(box, (-0.3, 10.3), Y_SPAN)
        cloud = Cloud(plot, fit().x, lambda: fit().y).set(radius=7)
        return plot, cloud, dashed_line(plot, self.truth), Trend(plot, lambda: fit().line)
