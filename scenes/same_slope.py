import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, JunkChart, Knob, Label, Mark, Plot, Pour, Slider, SlopeGauge
from statreel.stage import Squares, Tag, Trend, Variation, appear, beat, corner_tag, dashed_line, enter, figure, fixed
from statreel.stage import gentle, junk_table, leave, rise_over_run, rounded, short, simulated, speeding, steady
from statreel.stage import xy_plot

POINTS = 150
NOISES = {"low": 0.5, "middle": 1.5, "high": 4.0}
DRAWS, RUN, JUNK = 16, 8, 60
Y_SPAN = -7, 16
LEFT, RIGHT = STAGE.columns(3, 2)
DIAL, READING, GAUGE, _ = RIGHT.rows(1.5, 1, 4.6, 0.2, gap=20)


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
        self.know(true_slope=short(self.truth.slope), rise=short(self.truth.rise(RUN)), junk=JUNK)
        for name, sd in NOISES.items():
            self.know(**{f"{name}_r_squared": figure(self.draws.with_sd(sd).model.r_squared, fixed(2))})
        self.plot, self.cloud, self.true_line, self.line = self.picture(STAGE, self.now, Y_SPAN)

    @beat("These {n} points come from a true line with slope {true_slope}, and a little noise.")
    def little_noise(self) -> None:
        self.names = Tag("true line", self.true_line), Tag("fitted line", self.line, side="bottom")
        self.play(enter(self.plot, self.true_line, self.names[0], self.cloud, stagger=0.5))
        self.play(enter(self.line, self.names[1]))

    @beat("Pour their squares about the mean into a bar. The line removes most of that total, and {R2} is its share.")
    def gauges(self) -> None:
        self.variation, squares = (
            Variation(GAUGE, READING, self.now, self.fit.tss),
            Squares(self.cloud, self.now().mean_line),
        )
        self.play(self.plot.to(box=LEFT), leave(*self.names), squares.enter())
        stack = self.variation.stack
        self.play(Pour(squares, stack, 1).enter(seconds=1.5), stack.enter(seconds=1.5), squares.leave(1.5))
        self.play(enter(*self.variation.readings, stagger=0.6))

    @beat("Now turn the noise up. The true line has not changed, but the {RSS} swells.")
    def more_noise(self) -> None:
        self.slider = Slider("noise SD {sd}", DIAL, self.sd, (0, 4), colour="residual", sd=rounded(self.sd, 1))
        self.play(self.slider.enter())
        self.play(self.sd.to(NOISES["middle"], seconds=3, ease=gentle))

    @beat("Turn it up again. Most of the variation is now noise, so {R2} is low.")
    def much_noise(self) -> None:
        self.play(self.sd.to(NOISES["high"], seconds=4, ease=gentle))

    @beat(
        "And the slope? Draw fresh noise again and again, and the fitted line wobbles. But it wobbles around the true slope."
    )
    def wobble(self) -> None:
        lines = Cell(lambda: self.draws.with_sd(self.sd()).lines)
        seen, slopes = Cell(lambda: 1.0 * (np.arange(DRAWS) <= self.draw())), Cell(lambda: lines().slopes)
        self.gauge = SlopeGauge(GAUGE.inset(0, 50), READING, self.now, self.truth.slope, slopes, seen)
        self.ghosts = Trend(self.plot, lines, thickness=2, opacity=lambda: seen() / 2)
        self.play(leave(*self.variation))
        self.play(self.gauge.enter())
        self.play(self.draw.to(2.0, seconds=2, ease=steady), self.ghosts.appear(), self.cloud.to(muted=0.5))
        self.play(self.draw.to(float(DRAWS), seconds=4.8, ease=steady))

    @beat("The size of a typical wobble is the slope's standard error, or SE. It shrinks and grows with the noise.")
    def standard_error(self) -> None:
        self.play(self.gauge.show_se())
        self.wait_for("It shrinks")
        for noise in NOISES["middle"], NOISES["low"], NOISES["high"]:
            self.play(self.sd.to(noise, seconds=1.2))
            self.wait(0.8)

    @beat(
        "Set the three noise levels side by side. Their {R2} runs from high to low. Yet a step in x brings the same true rise in each. So a low {R2} does not mean that x hardly matters."
    )
    def side_by_side(self) -> None:
        self.play(leave(*self.slider, *self.gauge, self.ghosts))
        panels = [box.rows(1, 0.8, 8, gap=0) for box in STAGE.columns(1, 1, 1, gap=40)]
        self.play(self.plot.to(box=panels[-1][2], y=(-5, 14)), self.cloud.to(radius=5.0, muted=0.4))
        self.others, steps = list[Mark](), list[Mark]()
        for (top, words, panel), (name, sd) in zip(panels, NOISES.items(), strict=True):
            fit, plot = self.draws.with_sd(sd).fit(0), self.plot
            if name != "high":
                self.others += (copy := self.picture(panel, Cell(fit), (-5, 14)))
                plot = copy[1].set(radius=5, muted=0.4).plot
            self.others.append(Label("{R2} = {share}", top, size=50, colour="fit", share=rounded(fit.r_squared, 2)))
            self.others.append(Label("noise SD {sd}", words, colour="residual", sd=short(sd)))
            across, up = rise_over_run(plot, self.truth, 1, RUN)
            steps += across, up.set(colour="text"), Tag("run {run}, rise {rise}", up, side="bottom", size=36, run=RUN)
        self.play(enter(*self.others, stagger=0.04))
        self.wait_for("Yet")
        self.play(enter(*steps, stagger=0.25))
        self.others += steps

    @beat(
        "Nor does a higher {R2} always mean a better model. Give each point a second predictor: just a random number."
    )
    def junk_column(self) -> None:
        self.overfit = mathcore.with_junk(self.fit, JUNK, self.rng)
        data, junk = junk_table(RIGHT.inset(50, 80), self.fit, self.overfit.junk[0])
        self.play(leave(*self.others, self.true_line))
        self.play(self.plot.to(box=LEFT, y=Y_SPAN), self.cloud.to(radius=7.0, muted=0.0))
        self.play(appear(*data))
        self.wait_for("just a")
        self.play(enter(*junk, stagger=0.15))
        self.others = [*data, *junk]

    @beat("The fit could ignore that column, so {R2} cannot fall.")
    def junk(self) -> None:
        self.chart = JunkChart(RIGHT, self.plot, self.fit.x, self.overfit)
        name = corner_tag("predictions, with the random numbers", self.plot, 1, colour="second")
        self.wait_for("so")
        self.play(leave(*self.others))
        self.play(self.chart.enter())
        self.play(self.chart.chase.appear(), self.chart.added.to(1.0), name.enter())

    @beat(
        "Give it {junk} such columns. They nudge each prediction up or down, to chase its point. So {R2} keeps climbing, on numbers that mean nothing."
    )
    def more_junk(self) -> None:
        self.play(self.chart.added.to(float(JUNK), seconds=5, ease=speeding))
        self.wait(1)

    def picture(self, box: Box, fit: Cell[mathcore.Fit], y: tuple[float, float]) -> tuple[Plot, Cloud, Trend, Trend]:
        plot = xy_plot(box, (-0.3, 10.3), y)
        cloud = Cloud(plot, fit().x, lambda: fit().y).set(radius=7)
        return plot, cloud, dashed_line(plot, self.truth), Trend(plot, lambda: fit().line)
