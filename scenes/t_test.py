import math

import mathcore

from statreel.stage import SCREEN, STAGE, Boxes, Bracket, Cell, Clip, Dots, Formula, Knob, Label, Plot, Pour, SeSteps
from statreel.stage import Segments, Squares, Strip, TCurve, Tag, Trend, Tween
from statreel.stage import around_zero, beat, caution, enter, fan, figure, leave, out_and_back, p_value, rounded
from statreel.stage import scatter, sums_of_squares, t_value, together

REFITS = 40
TOO_THIN = 0.001


class TTest(Clip):
    """Is this slope more than noise could give?"""

    title = "The t test for a slope"
    data = "crime"

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.know(
            **sums_of_squares(fit), df=fit.df, s=figure(fit.residual_se, digits=4), x_sd=figure(fit.x_sd, digits=4)
        )
        self.know(
            slope=figure(fit.slope, digits=4),
            se=figure(fit.slope_se, digits=4),
            t=figure(fit.t, t_value),
            p=figure(fit.p_value, p_value),
        )
        self.left, right = STAGE.columns(1, 1, gap=72)
        self.rows = [row.columns(1, 3.7, gap=12) for row in right.rows(1.15, 1.15, 1, 0.7, gap=20)]
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.line)

    @beat("Here is the line through {n} {rows}. Could noise alone give a slope of {slope}? Four steps will tell.")
    def question(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.line_name = Tag("slope {slope}", self.line)
        self.play(enter(self.line, self.line_name, stagger=0.6))
        self.wait_for("Four")
        names = "1.  noise", "2.  SE", "3.  t", "4.  p"
        self.steps = [
            Label(name, row[0], anchor="left", size=38, colour="chance")
            for name, row in zip(names, self.rows, strict=True)
        ]
        self.play(together(self.plot.to(box=self.left), enter(*self.steps), stagger=0.6))

    @beat(
        "First, the noise. Add up the squared residuals. The line used up 2 of the {n} degrees of freedom. Divide by the rest, and take the root."
    )
    def noise(self) -> None:
        squares = Squares(self.cloud, self.line, lean=self.fit.slope)
        self.play(squares.enter(seconds=1.5, lag=0.5), self.begin(0), self.line_name.leave())
        self.s = Formula("s = sqrt({ssr:residual} / ({n} - 2)) = {s:residual}", self.rows[0][1], anchor="left", size=44)
        total = Boxes(SCREEN, *self.s.part("ssr").box().bounds)
        self.play(Pour(squares, total).enter(seconds=2), self.s.enter(seconds=2.4), squares.leave(2))
        self.wait_for("and take")
        strip = Strip(self.plot, self.fit.line, self.fit.residual_se)
        self.noise_marks = strip, Tag("± {s}", strip)
        self.play(strip.enter(), self.noise_marks[1].gather(self.s))

    @beat(
        "Second, that noise swings the slope. By how much? That is its standard error, or SE. It depends on the noise, the SD of x, and n."
    )
    def standard_error(self) -> None:
        fit = self.fit
        self.fan = fan(self.plot, mathcore.refitted_lines(fit, REFITS, self.rng))
        self.play(leave(*self.noise_marks), self.begin(1), self.cloud.to(muted=0.5))
        self.play(self.fan.enter(seconds=2.5, lag=0.85))
        general = Formula("s / (s_x sqrt(n - 1))", self.rows[1][1], anchor="left", size=44)
        floor = self.plot.y_at(0.06)
        step = Segments(
            self.plot, fit.x_mean, floor, fit.x_mean + fit.x_sd, floor, colour="data", thickness=6, tips="arrow"
        )
        self.spread = step, Tag("SD of {x_var}: {x_sd}", step, side="right")
        self.play(general.enter())
        self.wait_for("It depends")
        self.play(enter(*self.spread))
        self.se = Formula(
            "{s:residual} / ({x_sd:data} sqrt({n} - 1)) = {se:doubt}", self.rows[1][1], anchor="left", size=44
        )
        self.play(general.leave(), self.se.gather(self.s, self.spread[1], seconds=1.8))

    @beat("Third, put the slope on an axis of its own. Count how many SEs it lies from 0. That count is t.")
    def count_ses(self) -> None:
        fit = self.fit
        above, below = self.left.rows(2, 1, gap=8)
        self.axis = Plot(below, around_zero(fit.slope_estimate), (0, 0.3), x_title="Slope", axes="x")
        self.dot = Dots(self.axis.unclipped(), fit.slope, 0.06, colour="fit", radius=14)
        self.value = Tag("{slope}", self.axis.at(fit.slope, 0.12), colour="fit", size=40)
        self.play(self.plot.to(box=above), self.begin(2), leave(*self.spread))
        self.play(self.axis.enter(), self.value.gather({"slope": self.line.spot()}), self.dot.enter(seconds=1.4))
        self.ruler = SeSteps(self.axis, fit.slope_estimate, 0.02, 0.1)
        self.play(self.ruler.enter())
        self.t = Formula("{slope:fit} / {se:doubt} = {t}", self.rows[2][1], anchor="left", size=44)
        self.play(self.t.gather(self.value, self.se))

    @beat(
        "Now suppose that the true slope were 0. Noise would swing the line about the flat. Count those slopes in SEs. Over many samples, t would follow this curve."
    )
    def t_curve(self) -> None:
        flat = self.fan.line().tilted(-self.fit.slope)
        self.play(self.fan.to(line=flat), self.line.to(line=self.fit.mean_line, colour="chance"), self.cloud.leave(1))
        self.wait_for("about the flat")
        self.play(leave(self.plot, self.fan, self.line), self.axis.to(box=self.left, y=(0, 1.25)))
        self.curve = TCurve(self.axis, self.fit.slope_estimate)
        self.cut = Tag("t = {t}", self.axis.at(self.fit.slope, 0.3), colour="fit", size=40)
        self.play(
            self.axis.to(x_units=(0, self.fit.slope_se), x_title="t: the slope in SEs"),
            self.value.leave(),
            self.cut.gather(self.t),
        )
        self.play(self.curve.curve.enter(seconds=2.2), leave(*self.ruler, self.dot), self.curve.cuts.enter())

    @beat("The fewer the degrees of freedom, the fatter its tails. We have {df}.")
    def degrees_of_freedom(self) -> None:
        log_df = Knob(math.log(self.fit.df))
        self.curve.df.set(lambda: math.exp(log_df()))
        df = Cell(lambda: round(self.curve.df()))
        self.play(Tag("degrees of freedom: {df}", self.axis.at(0, 1.0), colour="chance", df=df).enter(seconds=0.5))
        self.play(log_df.to(0.0, seconds=4, ease=out_and_back))

    @beat("Fourth, take both tails beyond our t. Their area is the p-value: p = {p}.")
    def tails(self) -> None:
        self.play(enter(*self.curve.tails, stagger=0.5), self.begin(3))
        self.p = Label("both tails: p = {p:fit}", self.rows[3][1], anchor="left", size=44)
        if self.fit.p_value > TOO_THIN:
            self.know(tail=rounded(self.fit.p_value / 2, 4))
            self.play(*(Tag("{tail}", tail, size=30).enter() for tail in self.curve.tails))
        self.play(self.p.gather({"p": self.curve.cuts.spot()}))

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.is_clear:
            verdict = "Noise alone would rarely give a slope this steep."
        else:
            verdict = "Noise could well give such a slope. That does not show that the true slope is 0."
        verdict += caution(self.diagnosis)
        if self.diagnosis.unequal_spread:
            self.know(robust_p=figure(self.diagnosis.robust_slope.p_value, p_value))
            self.say(
                "This test assumes equal noise everywhere, which these data lack. With a robust SE, p = {robust_p}. "
                + verdict
            )
            self.play(
                self.p.becomes(Label("p = {p}, robust p = {robust_p:fit}", self.rows[3][1], anchor="left", size=44))
            )
        else:
            place = (
                "outside the middle 95%, so p is under"
                if self.diagnosis.is_clear
                else "within the middle 95%, so p is not under"
            )
            self.say(f"Our t lies {place} the usual 0.05. " + verdict)
        edge = self.fit.slope_estimate.margin(1 - mathcore.SIGNIFICANCE)
        usual = Bracket(self.axis, (-edge, edge), y=0.06, colour="text")
        self.play(usual.enter(seconds=1.5))
        self.play(
            Tag("middle 95%: ±{edge}", usual, size=30, edge=rounded(edge / self.fit.slope_se, 2)).enter(),
            *(tail.pulse() for tail in self.curve.tails),
        )

    def begin(self, step: int) -> Tween:
        return self.steps[step].to(colour="text")
