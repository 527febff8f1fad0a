import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Bracket, Cell, Clip, Cloud, Curve, Dots, Knob, Label, Mark, Plot, Rule, Segments
from statreel.stage import Slider, SumBar, Tag, Trend
from statreel.stage import beat, dashed_line, enter, figure, fixed, gentle, leave, rounded, short, simulated, span_of
from statreel.stage import speeding, steady, xy_plot

POINTS = 150
NOISES = {"low": 0.5, "middle": 1.5, "high": 4.0}
JUNK = 60


class SameSlope(Clip):
    """Does a low R² mean that x hardly matters?"""

    title = "Same slope, more noise"
    source = "Simulated data"
    own_data = False

    def prepare(self) -> None:
        self.truth = mathcore.Line(0, 2, 0.5)
        self.draws = mathcore.Model(self.truth).samples(8, POINTS, self.rng)
        self.sd, self.draw = Knob(NOISES["low"]), Knob(0.0)
        self.now = Cell(lambda: self.draws.with_sd(self.sd()).wobble(self.draw()))
        self.use(simulated(self.draws.with_sd(NOISES["high"]).fit(0)))
        self.know(true_slope=short(self.truth.slope), junk=JUNK)
        for name, sd in NOISES.items():
            self.know(**{f"{name}_r_squared": figure(self.draws.with_sd(sd).model.r_squared, fixed(2))})
        self.left, self.right = STAGE.columns(3, 2)
        self.y_span = span_of(self.draws.with_sd(NOISES["high"]).wobble(0).y, (-9, 18), pad=0.02)
        self.plot, self.cloud, self.true_line, self.line = self.picture(STAGE, self.now, (0, 9))

    @beat("These {n} points come from a true line with slope {true_slope}, and a little noise.")
    def little_noise(self) -> None:
        self.names = Tag("true line", self.true_line), Tag("fitted line", self.line, side="bottom")
        self.play(enter(self.plot, self.true_line, self.names[0], self.cloud, stagger=0.5))
        self.play(enter(self.line, self.names[1]))

    @beat("Make room for more noise. We will watch the fitted slope, the {RSS} and {R2}.")
    def gauges(self) -> None:
        dial, slope, rest = self.right.rows(1.5, 1.9, 3.2, gap=44)
        self.slider = Slider("noise SD {sd}", dial, self.sd, (0, 4), colour="residual", sd=rounded(self.sd, 1))
        words, rail = slope.rows(1, 2.4, gap=0)
        axis = Plot(rail, (0.05, 0.95), (-1, 1), axes="x")
        estimate = Cell(lambda: self.now().slope_estimate)
        now, se = rounded(lambda: estimate().value, 3), rounded(lambda: estimate().se, 3)
        self.slope_gauge = (
            axis,
            Rule(axis, x=self.truth.slope, colour="text", thickness=4),
            Bracket(axis, lambda: (estimate().value - estimate().se, estimate().value + estimate().se), y=0, layer=-25),
            Dots(axis, lambda: estimate().value, 0, colour="fit"),
            Label("slope {now:fit},  SE {se:doubt}", words, now=now, se=se),
        )
        bar, words = rest.columns(2, 3, gap=16)
        upper, lower = words.rows(1, 1)
        self.bar = SumBar(bar.inset(36, 12), lambda: self.now().r_squared)
        ssr, share = rounded(lambda: self.now().ssr, 0), rounded(lambda: self.now().r_squared, 2)
        self.readings = (
            Label("{RSS} = {ssr}\nleft over", lower, anchor="bottom-left", size=42, colour="residual", ssr=ssr),
            Label("{R2} = {share}\nof the TSS", upper, anchor="top-left", size=42, colour="fit", share=share),
        )
        self.play(self.plot.to(box=self.left, y=self.y_span, seconds=1.4), leave(*self.names))
        self.play(self.slider.enter())
        self.play(enter(*self.slope_gauge, stagger=0.1))
        self.wait_for("the {RSS}")
        self.play(enter(*self.bar, *self.readings, stagger=0.15))

    @beat("Turn the noise up. The true line has not changed, but the {RSS} rises and {R2} falls.")
    def more_noise(self) -> None:
        self.play(self.sd.to(NOISES["middle"], seconds=3.5, ease=gentle))

    @beat("Turn it up again. Most of the variation is now noise, and the slope is less sure.")
    def much_noise(self) -> None:
        self.play(self.sd.to(NOISES["high"], seconds=4.5, ease=gentle))

    @beat(
        "Draw fresh noise, and the fitted slope wobbles. It wobbles around the true slope. Its standard error, or SE, is the size of a typical wobble."
    )
    def wobble(self) -> None:
        slopes = self.draws.with_sd(self.sd()).lines.slopes
        seen = Cell(lambda: 0.8 * (np.arange(len(slopes)) <= self.draw()))
        self.trail = (
            Segments(self.slope_gauge[0], slopes, -1, slopes, -0.4, colour="fit", opacity=seen),
            Trend(self.plot, self.draws.with_sd(self.sd()).lines, thickness=2, opacity=lambda: seen() / 2),
        )
        self.add(*self.trail)
        self.play(self.draw.to(float(len(self.draws)), seconds=7.5, ease=steady))

    @beat("Here are all three, with one true slope. {R2} measures how tight the points are, not how important x is.")
    def side_by_side(self) -> None:
        self.play(leave(*self.slider, *self.slope_gauge, *self.bar, *self.readings, *self.trail))
        panels = [box.rows(1, 1.1, 6, gap=0) for box in STAGE.columns(1, 1, 1, gap=40)]
        self.play(self.plot.to(box=panels[-1][2]), self.cloud.to(radius=5.0))
        self.others: list[Mark] = []
        for (top, words, panel), (name, sd) in zip(panels, NOISES.items(), strict=True):
            fit = self.draws.with_sd(sd).fit(0)
            if name != "high":
                self.others += (copy := self.picture(panel, Cell(fit), self.y_span))
                copy[1].set(radius=5)
            self.others += [
                Label("{R2} = {share}", top, size=50, colour="fit", share=rounded(fit.r_squared, 2)),
                Label(
                    f"noise SD {{sd}},  true slope {{true_slope}}\n{{R2}} in theory: {{{name}_r_squared}}",
                    words,
                    size=30,
                    sd=short(sd),
                ),
            ]
        self.play(enter(*self.others, stagger=0.04))

    @beat(
        "Nor does a higher {R2} mean a better model. Give the fit {junk} more x variables, each just random numbers. The fit chases the points, and {R2} only climbs."
    )
    def junk(self) -> None:
        fit, overfit = self.fit, mathcore.with_junk(self.fit, JUNK, self.rng)
        self.play(leave(*self.others))
        self.play(self.plot.to(box=self.left), self.cloud.to(radius=self.cloud.usual_radius))
        added, order = Knob(0.0), np.argsort(fit.x)
        count = Cell(lambda: round(added()))
        words, panel = self.right.rows(1, 8, gap=8)
        chart = Plot(panel, (-1, JUNK + 2), (0, 1), x_title="Useless predictors", y_title="{R2}")
        share, steps = Cell(lambda: overfit.r_squared[count()]), Cell(lambda: np.arange(JUNK + 1).clip(0, count()))
        climb = Curve(chart, steps, lambda: overfit.r_squared[steps()], colour="fit")
        ball = Dots(chart, count, share, colour="fit")
        reading = Label("{R2} = {share}", words, size=44, colour="fit", share=rounded(share, 2))
        chase = Curve(self.plot, fit.x[order], lambda: overfit.fitted[count(), order], colour="fit", thickness=3)
        self.play(enter(chart, climb, ball, reading, stagger=0.1), chase.appear(), self.line.leave(1))
        self.wait_for("Give")
        self.play(added.to(float(JUNK), seconds=6, ease=speeding))

    def picture(self, box: Box, fit: Cell[mathcore.Fit], y: tuple[float, float]) -> tuple[Plot, Cloud, Trend, Trend]:
        plot = xy_plot(box, (-0.3, 10.3), y)
        cloud = Cloud(plot, fit().x, lambda: fit().y).set(radius=7)
        truth = dashed_line(plot, self.truth)
        return plot, cloud, truth, Trend(plot, lambda: fit().line)
