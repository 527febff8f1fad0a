import math

import mathcore
from statreel.stage import SCREEN, STAGE, Boxes, Bracket, Cell, Clip, Dots, Formula, Heap, Knob, Label, Plot, Pour
from statreel.stage import Residuals, SeSteps, Squares, Strip, TCurve, Tag, Trend, Tween
from statreel.stage import around_zero, beat, caution, corner_tag, enter, fan, figure, leave, out_and_back, p_value
from statreel.stage import rounded, scatter, steady, sums_of_squares, t_value, together

SAMPLES, REFITS = 120, 40
TOO_THIN = 0.001
STEPS = {"1. noise": "{s:residual}", "2. SE": "{se:doubt}", "3. t": "{t}", "4. p": "{p:fit}"}
BANNER, BELOW = STAGE.rows(1, 10, gap=20)
LEFT, RIGHT = BELOW.columns(1, 1)
UPPER, LOWER = RIGHT.rows(1, 2.4)


class TTest(Clip):
    """Is this slope more than noise could give?"""

    title = "The t test for a slope"
    data = "crime"

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.know(**sums_of_squares(fit), df=fit.df, t=figure(fit.t, t_value), p=figure(fit.p_value, p_value))
        for name, value in {"s": fit.residual_se, "x_sd": fit.x_sd, "slope": fit.slope, "se": fit.slope_se}.items():
            self.know(**{name: figure(value, digits=4)})
        self.plot, self.cloud = scatter(self.sample)
        self.line, self.refits = Trend(self.plot, fit.line), mathcore.refitted_lines(fit, SAMPLES, self.rng)
        self.steps = [
            Label(f"{name}:  {result}", box, anchor="left", size=42, colour="chance")
            for (name, result), box in zip(STEPS.items(), BANNER.grid(1, 4), strict=True)
        ]
        self.results = [step.part(step.slots()[0].name) for step in self.steps]

    @beat("Here is the line through {n} {rows}. Could noise alone give a slope of {slope}? Four steps will tell.")
    def question(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.line_name = Tag("slope {slope}", self.line, size=40)
        self.play(enter(self.line, self.line_name, stagger=0.6))
        self.wait_for("Four")
        for result in self.results:
            result.hide()
        self.play(together(self.plot.to(box=BELOW), enter(*self.steps), stagger=0.6))

    @beat(
        "First, the noise. With just two points, a line misses nothing. Each further point adds one degree of freedom. We have {df}."
    )
    def free_misses(self) -> None:
        growing, share = mathcore.Growing.of(self.fit, self.rng), Knob(0.0)
        count = Cell(lambda: round(2 * (self.fit.n / 2) ** share()))
        shown = Cell(lambda: self.cloud.usual_opacity * (growing.ranks < count()))
        self.misses = Residuals(self.cloud, self.line, opacity=shown)
        counter = corner_tag("degrees of freedom: {df}", self.plot, self.fit.slope, df=lambda: count() - 2)
        self.play(
            self.begin(0),
            self.line_name.leave(),
            self.cloud.to(opacity=shown),
            self.line.to(line=lambda: growing.line(count())),
        )
        self.play(counter.enter(), self.misses.appear())
        self.wait_for("Each further")
        self.play(share.to(1.0, seconds=4, ease=steady))
        self.counter = counter

    @beat("Add up the squared misses. Divide by {df}, and take the root. That is a typical miss: the residual SE.")
    def noise(self) -> None:
        squares = Squares(self.cloud, self.line, lean=self.fit.slope).set(muted=0.4)
        self.play(squares.enter(seconds=1.2, lag=0.5), self.plot.to(box=LEFT), leave(self.misses, self.counter))
        self.rule = Formula("s = sqrt({ssr:residual} / ({n} - 2)) = {s:residual}", RIGHT, size=60)
        total = Boxes(SCREEN, *self.rule.part("ssr").box().bounds)
        self.play(Pour(squares, total).enter(seconds=1.6), self.rule.enter(seconds=2), squares.leave(1.6))
        self.strip = Strip(self.plot, self.fit.line, self.fit.residual_se)
        self.play(self.strip.enter(), self.results[0].enter(self.rule.part("s")))

    @beat(
        "Second, that noise swings the slope from sample to sample. The size of a typical swing is its standard error, or SE."
    )
    def swing(self) -> None:
        self.times = Knob(1.0)
        self.note("other samples are simulated")
        self.fan = fan(self.plot, lambda: self.refits[:REFITS].fanned(self.fit.slope, self.times()))
        self.play(leave(self.strip, self.rule), self.begin(1), self.cloud.to(muted=0.5))
        self.play(self.fan.enter(seconds=3, lag=0.85))
        self.general = Formula(
            '"SE" = "noise":residual / ("SD of x":data dot sqrt(n - 1))', RIGHT.rows(1, 1)[0], size=56
        )
        self.play(self.general.enter(seconds=1.5))

    @beat("More noise would widen the swing. More spread in x, or more rows, would narrow it. Our numbers give {se}.")
    def standard_error(self) -> None:
        fit, sway = self.fit, {"seconds": 2.4, "ease": out_and_back}
        noisier, wide = {"y": fit.y + 0.6 * fit.residuals}, fit.x + 0.6 * fit.x_gaps
        wider = {"x": wide, "y": fit.line(wide) + fit.residuals}
        for part, times, rows in (('"noise"', 1.6, noisier), ('"SD of x"', 1 / 1.6, wider)):
            changes = self.cloud.to(**rows, **sway, muted=0.0), self.times.to(times, seconds=2.4, ease=out_and_back)
            self.play(self.general.part(part).pulse(2.4), *changes)
        self.rule = Formula("= {s:residual} / ({x_sd:data} sqrt({n} - 1)) = {se:doubt}", RIGHT.rows(1, 1)[1], size=56)
        self.play(self.rule.gather(self.steps[0]))
        self.play(self.results[1].enter(self.rule.part("se")))

    @beat("Third, put the slope on an axis of its own. Count how many SEs it lies from 0. That count is t.")
    def count_ses(self) -> None:
        estimate = self.fit.slope_estimate
        self.axis = Plot(LOWER, around_zero(estimate), (0, 1.25), x_title="Slope", axes="x")
        self.dot = Dots(self.axis.unclipped(), estimate.value, 0, colour="fit", radius=14)
        self.ruler = SeSteps(self.axis, estimate, 0.05, 0.3)
        self.play(leave(self.general, self.rule), self.begin(2))
        self.play(self.axis.enter(), self.dot.enter(seconds=1.4))
        self.play(self.ruler.enter())
        self.rule = Formula("t = {slope:fit} / {se:doubt} = {t}", UPPER, size=56)
        self.play(self.rule.gather({"slope": self.dot.spot()}, self.steps[1]))
        self.play(self.results[2].enter(self.rule.part("t")))

    @beat(
        "Now suppose that the true slope were 0. Noise would swing the line about the flat. Heap up the slopes that it gives."
    )
    def no_slope(self) -> None:
        flat, reach = self.refits.tilted(-self.fit.slope), 3.6 * self.fit.slope_se
        self.heap = Heap(self.axis, flat.slopes, mathcore.Bins.between(-reach, reach, 23))
        self.play(leave(*self.ruler, self.rule, self.cloud), self.axis.to(box=RIGHT))
        self.play(
            self.fan.to(line=flat[:REFITS], seconds=1.5),
            self.line.to(line=self.fit.mean_line, colour="chance", seconds=1.5),
        )
        self.wait_for("Heap")
        self.play(self.heap.land(seconds=3))

    @beat(
        "Count each slope in its own SEs. With independent, normal noise, very many would trace the t curve. Here is our t, on both sides."
    )
    def t_curve(self) -> None:
        self.play(leave(self.plot, self.fan, self.line))
        self.play(self.axis.to(box=BELOW, x_units=(0, self.fit.slope_se), x_title="t: the slope in SEs"))
        self.curve = TCurve(self.axis, self.fit.slope_estimate)
        self.play(self.curve.curve.enter(seconds=2))
        cut = Tag("t = {t}", self.axis.at(self.fit.slope, 0.3), colour="fit", size=44)
        self.play(cut.gather(self.steps[2]), leave(self.heap, self.dot), self.curve.cuts.enter())

    @beat("The SE is itself only an estimate. So the fewer the degrees of freedom, the fatter the tails. We have {df}.")
    def degrees_of_freedom(self) -> None:
        log_df = Knob(math.log(self.fit.df))
        self.curve.df.set(lambda: math.exp(log_df()))
        self.df = Tag("degrees of freedom: {df}", self.axis.at(0, 1.0), size=40, df=lambda: round(self.curve.df()))
        self.ghost = TCurve(self.axis, self.fit.slope_estimate).curve.set(opacity=0.4, thickness=2)
        self.play(self.df.enter(seconds=0.5), self.ghost.appear(seconds=0.5))
        self.play(log_df.to(0.0, seconds=5.5, ease=out_and_back))

    @beat("Fourth, take both tails beyond our t. Their area is the p-value: p = {p}.")
    def tails(self) -> None:
        self.play(enter(*self.curve.tails, stagger=0.5), self.begin(3), leave(self.df, self.ghost))
        if self.fit.p_value > TOO_THIN:
            self.know(tail=rounded(self.fit.p_value / 2, 4))
            self.play(*(Tag("{tail}", tail, size=38).enter() for tail in self.curve.tails))
        self.play(self.results[3].enter(self.curve.cuts.spot(), seconds=1.4))

    @beat()
    def verdict(self) -> None:
        if self.diagnosis.is_clear:
            verdict = "Noise alone would rarely give a slope this steep. So {y} seems to go with {x}."
        else:
            verdict = "Noise could well give such a slope. That does not show that the true slope is 0."
        verdict += caution(self.diagnosis)
        if self.diagnosis.unequal_spread:
            self.know(robust_p=figure(self.diagnosis.robust_slope.p_value, p_value))
            self.say(
                "This test assumes equal noise everywhere, which these data lack. With a robust SE, p = {robust_p}. "
                + verdict
            )
            self.play(corner_tag("robust p = {robust_p:fit}", self.axis, -1).enter())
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
        self.play(Tag("middle 95%: ±{edge}", usual, size=38, edge=rounded(edge / self.fit.slope_se, 2)).enter())
        self.wait_for("Noise")
        self.play(*(tail.pulse(2.5) for tail in self.curve.tails), self.results[3].pulse(2.5))

    def begin(self, step: int) -> Tween:
        return self.steps[step].to(colour="text")
