import numpy as np

import mathcore
from statreel.stage import STAGE, Boxes, Bracket, Cell, Clip, Cloud, Dots, Formula, Knob, Label, Maths, Plot, Rule
from statreel.stage import Segments, Slider, Tag, Trend
from statreel.stage import appear, beat, dashed_line, enter, fan, figure, fixed, gentle, leave, mute, out_and_back
from statreel.stage import parameter, rounded, steady, unmute, xy_plot

POINTS, MOST_POINTS = 20, 80
BRISK = 10


class SpreadOfX(Clip):
    """What makes a slope precise?"""

    title = "The spread of x"
    source = "Simulated data"
    own_data = False
    samples = parameter(50, "How many samples to draw", 20, 200)

    def prepare(self) -> None:
        self.truth = mathcore.Line(0, 2, 0.5)
        self.draws = mathcore.Model(self.truth).samples(self.samples, MOST_POINTS, self.rng)
        self.reach, self.sd, self.count = Knob(1.0), Knob(1.0), Knob(float(POINTS))
        self.n = Cell(lambda: round(self.count()))
        self.spread = Cell(lambda: self.draws.with_x_range(5 - self.reach(), 5 + self.reach()).with_sd(self.sd()))
        self.now = Cell(lambda: self.spread().with_n(self.n()))
        self.know(samples=self.samples, n=POINTS)
        for name, ends in (("narrow", (4, 6)), ("wide", (0, 10))):
            self.know(**{f"{name}_sd": figure(self.now().with_x_range(*ends).slope_sd, fixed(2))})
        self.left, self.right = STAGE.columns(1, 1)
        self.strip, self.rule_box, self.dial = self.right.rows(2.2, 1.7, 1.2, gap=16)
        self.plot = xy_plot(STAGE, (-0.3, 10.3), (-3, 12))
        self.row = Knob(0.0)
        self.cloud = Cloud(self.plot, lambda: self.between(self.spread().x), lambda: self.between(self.spread().y))
        self.cloud.set(radius=lambda: 9.0 * (np.arange(MOST_POINTS) < self.n()), pinning=0.0)
        self.line = Trend(self.plot, lambda: mathcore.fit(self.cloud.x()[: self.n()], self.cloud.y()[: self.n()]).line)

    def between(self, rows: mathcore.Floats) -> mathcore.Floats:
        """The sample on show, or part of the way to the next."""
        index, part = divmod(self.row(), 1)
        return np.asarray((1 - part) * rows[int(index)] + part * rows[int(index) + 1])

    @beat("These {n} points come from a true line. But their values of x lie close together, between 4 and 6.")
    def narrow(self) -> None:
        truth = dashed_line(self.plot, self.truth)
        self.true_name = Tag("true line", truth)
        self.play(enter(self.plot, truth, self.true_name, self.cloud, stagger=0.4))
        window = Boxes(
            self.plot, lambda: 5 - self.reach(), -3, lambda: 5 + self.reach(), 12, colour="data", fill=0.08, thickness=0
        )
        self.wait_for("But")
        self.play(window.enter())
        self.names = self.true_name, Tag("fitted line", self.line)
        self.play(enter(self.line, self.names[1]))

    @beat("Draw sample after sample. With so short a base to rest on, the fitted line swings wildly.")
    def swing(self) -> None:
        self.kept = Knob(0.0)
        self.shown = Cell(lambda: np.clip(self.kept() - np.arange(self.samples), 0, 1))
        self.fan = fan(self.plot, lambda: self.now().lines, lambda: 0.5 * self.shown())
        self.add(self.fan)
        self.play(leave(*self.names))
        for turn in range(1, BRISK + 1):
            self.kept.set(float(turn))
            self.play(self.row.to(float(turn), seconds=max(1.1 * 0.8**turn, 0.34)))

    @beat("Why? Nudge one end of a short base, and the line tips far. The same nudge hardly tips a long one.")
    def nudge(self) -> None:
        self.play(mute(self.fan, self.cloud, self.line))
        self.tip(4, 6)
        self.tip(0, 10)
        self.play(unmute(self.fan, self.cloud, self.line))

    @beat("Keep the lines of {samples} samples, and mark each slope on an axis. The slopes have an SD of {narrow_sd}.")
    def slopes(self) -> None:
        self.room = Knob(self.right.inset(0, 180))
        words, rail = (lambda: self.room().rows(1, 4, gap=0)[0]), (lambda: self.room().rows(1, 4, gap=0)[1])
        reach = 1.08 * np.abs(self.now().lines.slopes - self.truth.slope).max()
        axis = Plot(rail, (self.truth.slope - reach, self.truth.slope + reach), (0, 1), x_title="Slope", axes="x")
        slopes = Cell(lambda: self.now().lines.slopes)
        self.rug = Segments(
            axis, slopes, 0.05, slopes, 0.6, colour="doubt", thickness=3, opacity=lambda: 0.7 * self.shown()
        )
        self.play(self.plot.to(box=self.left))
        self.play(enter(axis, Rule(axis, x=self.truth.slope, colour="text"), self.rug, stagger=0))
        self.play(self.kept.to(float(self.samples), seconds=2, ease=steady))
        ends = Cell(lambda: (slopes().mean() - self.now().slope_sd, slopes().mean() + self.now().slope_sd))
        sd = rounded(lambda: self.now().slope_sd, 2)
        self.reading = Label("SD of the slopes: {sd}", words, size=40, colour="doubt", sd=sd)
        self.play(self.reading.enter(), Bracket(axis, ends, y=0.8).enter())

    @beat("Now spread x from 0 to 10, with the very same noise. The lines close up, and the SD falls to {wide_sd}.")
    def widen(self) -> None:
        self.slider = Slider(
            "range of x: {width}",
            self.dial,
            lambda: 2 * self.reach(),
            (0, 10),
            colour="data",
            width=lambda: figure(2 * self.reach(), fixed(1)),
        )
        self.play(self.slider.enter(), self.room.to(self.right.rows(3, 2)[0]))
        self.play(self.reach.to(5.0, seconds=5, ease=gentle))

    @beat(
        "That SD estimates the slope's standard error. This formula gives about the same. It divides by the spread of x. Squeeze that, and the SE grows. Widen it, and the SE falls."
    )
    def formula(self) -> None:
        source = '"SE" = "noise SD":residual / ("SD of x":data dot sqrt({rows:second} - 1)) = {se:doubt}'
        self.rule = Formula(source, self.rule_box, rows=Maths("n"), se=rounded(lambda: self.now().formula_se, 2))
        self.play(self.room.to(self.strip))
        self.play(self.rule.enter(seconds=1.5))
        self.wait_for("It divides")
        self.play(self.rule.part('"SD of x"').pulse())
        self.wait_for("Squeeze")
        self.play(self.reach.to(1.5, seconds=1.6))
        self.wait_for("Widen")
        self.play(self.reach.to(5.0, seconds=1.6))

    @beat("The noise is on top of the fraction. Double it, and the SE doubles.")
    def more_noise(self) -> None:
        self.swap(
            Slider("noise SD: {sd}", self.dial, self.sd, (0, 2), colour="residual", sd=rounded(self.sd, 1)),
            '"noise SD"',
        )
        self.play(self.sd.to(2.0, seconds=3, ease=gentle))

    @beat("And n stands under a square root. To bring the SE back down, we need about four times as many points.")
    def more_points(self) -> None:
        self.swap(Slider("points, n: {n}", self.dial, self.count, (0, MOST_POINTS), colour="second", n=self.n), "rows")
        self.play(self.count.to(float(MOST_POINTS), seconds=4, ease=gentle))
        self.wait(2)

    def tip(self, low: float, high: float) -> None:
        """Rest a line on two points, and lift the right one."""
        lift, start = Knob(0.0), self.truth.anchored_at(low)
        line = Trend(self.plot, lambda: start.with_slope(start.slope + lift() / (high - low)), colour="residual")
        ends = Dots(self.plot, [low, high], lambda: line.line()(np.array([low, high])), colour="residual", radius=15)
        self.play(appear(line, ends))
        self.play(lift.to(2.0, seconds=2, ease=out_and_back))
        self.play(leave(line, ends))

    def swap(self, slider: Slider, term: str) -> None:
        self.play(leave(*self.slider))
        self.play(slider.enter(), self.rule.part(term).pulse())
        self.slider = slider
