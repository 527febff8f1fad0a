import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Boxes, Bracket, Cell, Clip, Cloud, Curve, Dots, Knob, Label, Mark, Plot, Pour
from statreel.stage import Rule, Segments, Slider, Squares, Tag, Trend, Within
from statreel.stage import beat, dashed_line, enter, figure, fixed, gentle, leave, out_and_back, rise_over_run, rounded
from statreel.stage import short, simulated, speeding, steady, xy_plot

POINTS = 150
NOISES = {"low": 0.5, "middle": 1.5, "high": 4.0}
DRAWS, JUNK = 16, 60
Y_SPAN = -8, 17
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
        self.know(true_slope=short(self.truth.slope), junk=JUNK)
        for name, sd in NOISES.items():
            self.know(**{f"{name}_r_squared": figure(self.draws.with_sd(sd).model.r_squared, fixed(2))})
        self.plot, self.cloud, self.true_line, self.line = self.picture(STAGE, self.now, (0, 9))

    @beat("These {n} points come from a true line with slope {true_slope}, and a little noise.")
    def little_noise(self) -> None:
        self.names = Tag("true line", self.true_line), Tag("fitted line", self.line, side="bottom")
        self.play(enter(self.plot, self.true_line, self.names[0], self.cloud, stagger=0.5))
        self.play(enter(self.line, self.names[1]))

    @beat("Pour their squares about the mean into a bar. The line removes most of that total, and {R2} is its share.")
    def gauges(self) -> None:
        bar, self.full = Within(GAUGE.columns(2, 3)[0]), Knob(self.now().tss)
        left, total = Cell(lambda: self.now().ssr / self.full()), Cell(lambda: self.now().tss / self.full())
        self.stack = Boxes(bar, 0, lambda: [0, left()], 1, lambda: [left(), total()], fill=0.75, thickness=0)
        ssr, share = rounded(lambda: self.now().ssr, 0), rounded(lambda: self.now().r_squared, 2)
        self.readings = (
            Label("removed", bar.at(1.1, lambda: max(total(), 0.24)), anchor="top-left", size=40, colour="fit"),
            Label("{RSS} = {ssr}", bar.at(1.1, 0), anchor="bottom-left", size=40, colour="residual", ssr=ssr),
            Label("{R2} = {share}", READING, size=52, colour="fit", share=share),
        )
        squares = Squares(self.cloud, self.now().mean_line)
        self.play(self.plot.to(box=LEFT), leave(*self.names), squares.enter())
        self.play(
            Pour(squares, self.stack, 1).enter(seconds=1.5),
            self.stack.set(colour=["residual", "fit"]).enter(seconds=1.5),
            squares.leave(1.5),
        )
        self.play(enter(*self.readings, stagger=0.6))

    @beat("Make room, and turn the noise up. The true line has not changed, but the {RSS} swells.")
    def more_noise(self) -> None:
        self.slider = Slider("noise SD {sd}", DIAL, self.sd, (0, 4), colour="residual", sd=rounded(self.sd, 1))
        self.play(self.slider.enter(), self.plot.to(y=Y_SPAN), self.full.to(self.fit.tss))
        self.play(self.sd.to(NOISES["middle"], seconds=3, ease=gentle))

    @beat("Turn it up again. Most of the variation is now noise, so {R2} is low.")
    def much_noise(self) -> None:
        self.play(self.sd.to(NOISES["high"], seconds=4, ease=gentle))

    @beat(
        "And the slope? Draw fresh noise again and again, and the fitted line wobbles. But it wobbles around the true slope."
    )
    def wobble(self) -> None:
        self.axis = axis = Plot(GAUGE.inset(0, 50), (0.1, 0.9), (0, 1), x_title="Slope", axes="x")
        self.slope = Cell(lambda: self.now().slope)
        lines = Cell(lambda: self.draws.with_sd(self.sd()).lines)
        slopes = Cell(lambda: lines().slopes)
        truth = Rule(axis, x=self.truth.slope, colour="text")
        self.slope_name = Label("fitted slope {now}", READING, size=46, colour="fit", now=rounded(self.slope, 2))
        name = Label("true slope", axis.at(self.truth.slope, 1.04), anchor="bottom", size=32)
        self.play(leave(self.stack, *self.readings))
        self.play(
            enter(
                axis, truth, name, Dots(axis, self.slope, 0.45, colour="fit", radius=15), self.slope_name, stagger=0.1
            )
        )
        self.add(
            Segments(axis, slopes, 0.04, slopes, 0.24, colour="fit", opacity=lambda: np.arange(DRAWS) <= self.draw())
        )
        self.ghosts = Trend(self.plot, lines, thickness=2, opacity=lambda: 0.5 * (np.arange(DRAWS) <= self.draw()))
        self.play(self.draw.to(2.0, seconds=2, ease=steady), self.ghosts.appear(), self.cloud.to(muted=0.5))
        self.play(self.draw.to(float(DRAWS), seconds=4.8, ease=steady))

    @beat("The size of a typical wobble is the slope's standard error, or SE. It shrinks and grows with the noise.")
    def standard_error(self) -> None:
        se = Cell(lambda: self.now().slope_se)
        self.reach = Bracket(self.axis, lambda: (self.slope() - se(), self.slope() + se()), y=0.45, layer=-25)
        self.se = Label("SE {se}", self.axis.at(0.74, 0.75), size=44, colour="doubt", se=rounded(se, 3))
        self.play(enter(self.reach, self.se))
        self.wait_for("It shrinks")
        self.play(self.sd.to(NOISES["low"], seconds=4, ease=out_and_back))

    @beat(
        "Set the three noise levels side by side. Their {R2} runs from high to low. Yet a step in x brings the same rise in each. So a low {R2} does not mean that x hardly matters."
    )
    def side_by_side(self) -> None:
        self.play(leave(*self.slider, self.axis, *self.marks_on(self.axis), self.slope_name, self.ghosts))
        panels = [box.rows(1, 0.8, 8, gap=0) for box in STAGE.columns(1, 1, 1, gap=40)]
        self.play(self.plot.to(box=panels[-1][2], y=(-5, 14)), self.cloud.to(radius=5.0, muted=0.0))
        self.others, steps = list[Mark](), list[Mark]()
        for (top, words, panel), (name, sd) in zip(panels, NOISES.items(), strict=True):
            fit, plot = self.draws.with_sd(sd).fit(0), self.plot
            if name != "high":
                self.others += (copy := self.picture(panel, Cell(fit), (-5, 14)))
                plot = copy[1].set(radius=5).plot
            self.others.append(Label("{R2} = {share}", top, size=50, colour="fit", share=rounded(fit.r_squared, 2)))
            across, up = rise_over_run(plot, self.truth, 1, 8)
            steps += (
                across,
                up.set(colour="text"),
                Label("run {run}, true rise {rise}", words, run=8, rise=short(self.truth.rise(8))),
            )
        self.play(enter(*self.others, stagger=0.04))
        self.wait_for("Yet")
        self.play(enter(*steps, stagger=0.25))
        self.others += steps

    @beat(
        "Nor does a higher {R2} mean a better model. Give the fit a second predictor: just random numbers. It could ignore them, so {R2} cannot fall."
    )
    def junk(self) -> None:
        fit, self.overfit = self.fit, mathcore.with_junk(self.fit, JUNK, self.rng)
        self.play(leave(*self.others, self.true_line))
        self.play(self.plot.to(box=LEFT, y=Y_SPAN), self.cloud.to(radius=7.0))
        added, order, (words, panel) = Knob(0.0), np.argsort(fit.x), RIGHT.rows(1, 8, gap=8)
        count, scores = Cell(lambda: round(added())), self.overfit.r_squared
        self.chart = Plot(panel, (-1, JUNK + 2), (0, 1), x_title="Useless predictors", y_title="{R2}")
        steps = Cell(lambda: np.arange(JUNK + 1).clip(0, count()))
        climb = Curve(self.chart, steps, lambda: scores[steps()], colour="second")
        self.score = Label("{R2} = {share}", words, size=50, colour="second", share=rounded(lambda: scores[count()], 3))
        self.chase = Curve(
            self.plot, fit.x[order], lambda: self.overfit.fitted[count(), order], colour="second", thickness=3
        )
        self.play(
            enter(self.chart, climb, Dots(self.chart, count, lambda: scores[count()], colour="second"), self.score)
        )
        self.wait_for("just random")
        self.play(self.chase.appear(), added.to(1.0), self.chase.pulse(2))
        self.added = added

    @beat("Give it {junk} such predictors. It uses them to chase the points, and {R2} keeps climbing.")
    def more_junk(self) -> None:
        self.play(self.added.to(float(JUNK), seconds=5, ease=speeding))

    @beat()
    def fresh_noise(self) -> None:
        fresh = self.draws.with_sd(NOISES["high"]).wobble(1)
        self.misses = np.array([fresh.ssr_of(self.fit.line), self.overfit.ssr_on(fresh.y)])
        verdict = "misses by more than" if self.misses[1] > self.misses[0] else "is lucky to do as well as"
        self.say(
            f"Now keep both fits, and draw fresh noise. The jagged one {verdict} the plain line. Its wiggles were only the old noise. So {{R2}} alone cannot judge a model."
        )
        self.line.set(line=self.fit.line)
        self.play(leave(self.chart, *self.marks_on(self.chart), self.score), self.draw.to(DRAWS + 1.0, seconds=2.5))
        scale = Plot(
            RIGHT.rows(8, 1, gap=0)[0],
            (0, 2),
            (0, 1.15 * self.misses.max()),
            y_title="Squared misses on fresh points",
            axes="x",
            ticks="",
        )
        self.play(scale.enter(seconds=0.5))
        for x, total, words, colour in zip(
            (0.5, 1.5), self.misses, ("plain line", "jagged fit"), ("fit", "second"), strict=True
        ):
            bar = Boxes(scale, x - 0.3, 0, x + 0.3, total, colour=colour, fill=0.7)
            name = Label(words, scale.at(x, 0), anchor="top", offset=(0, -20), colour=colour)
            self.play(enter(name, bar, Tag("{total}", bar, size=40, total=rounded(total, 0))))

    def picture(self, box: Box, fit: Cell[mathcore.Fit], y: tuple[float, float]) -> tuple[Plot, Cloud, Trend, Trend]:
        plot = xy_plot(box, (-0.3, 10.3), y)
        cloud = Cloud(plot, fit().x, lambda: fit().y).set(radius=7)
        return plot, cloud, dashed_line(plot, self.truth), Trend(plot, lambda: fit().line)
