import mathcore
from statreel.stage import STAGE, Clip, Coefficients, Dots, NumberLine, Residuals, Tag, Trend
from statreel.stage import beat, caution, ends_of, enter, estimate_figures, exact_percent, fan, figure, leave, mute
from statreel.stage import parameter, rise_over_run, scatter, short, span_of, together

INTERVAL = "{level} interval"
COLUMNS = {"": 2.8, "Estimate": 4, "SE": 4, "t": 2.8, "p": 2.8, INTERVAL: 7.6, "Robust SE": 4}
PICTURE, BELOW = STAGE.rows(9, 4, gap=28)
REFITS = 60


class RegressionTable(Clip):
    """What does each number in the software's table mean?"""

    title = "The regression table"
    data = "engel"
    level = parameter(0.95, "The confidence level of the intervals", 0.5, 0.999)

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.know(level=figure(self.level, exact_percent), critical=mathcore.t_critical(self.level, fit.df))
        robust = {"intercept": self.diagnosis.robust_intercept, "slope": self.diagnosis.robust_slope}
        self.robust = [it.interval(self.level) for it in robust.values()]
        self.know(**ends_of("robust", self.robust[1]))
        for name, estimate in zip(robust, (fit.intercept_estimate, fit.slope_estimate), strict=True):
            self.know(**estimate_figures(name, estimate, self.level))
            self.know(**{f"{name}_robust_se": figure(robust[name].se, digits=4)})
        self.rows = Coefficients(PICTURE, BELOW, fit, COLUMNS)
        self.plot, self.cloud = scatter(self.sample, PICTURE)
        self.line = Trend(self.plot, fit.line)

    @beat("Software sums up a fit in a table like this. Every cell is something that we can see.")
    def empty_table(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5), self.rows.table.enter())

    @beat("The estimates are the line itself. The slope is its rise over its run. The intercept is its height at 0.")
    def estimate(self) -> None:
        fit, (intercept, slope) = self.fit, self.rows.column("Estimate", "{%s_value}")
        self.whole = self.plot.x_span(), self.plot.y_span()
        run = float(f"{(min(fit.x_range.high, self.whole[0][1]) - fit.x_mean) / 2:.1g}")
        across, up = rise_over_run(self.plot, fit.line, fit.x_mean + run / 2, run)
        self.know(run=short(run), rise=short(fit.line.rise(run), 4))
        names = Tag("run {run}", across, side="bottom"), Tag("rise {rise}", up, side="right")
        self.play(enter(across, names[0], up, names[1]))
        self.play(slope.gather({"slope_value": names[1]}))
        x, y = span_of(self.whole[0], 0, pad=0.03), span_of(self.whole[1], fit.intercept)
        self.play(self.plot.to(x=x, y=y, seconds=1.2), leave(across, up, *names))
        start = Dots(self.plot, 0, fit.intercept, colour="second", radius=12)
        self.parts = start, Tag("{intercept_value}", start)
        self.play(enter(*self.parts))
        self.play(intercept.gather(self.parts[1]))

    @beat(
        "Suppose that this line is the truth, and simulate a new sample from it. That sample gives estimates of its own."
    )
    def new_sample(self) -> None:
        self.play(leave(*self.parts), self.plot.to(box=self.rows.halves[0], x=self.whole[0], y=self.whole[1]))
        self.play(self.rows.each(NumberLine.enter))
        self.other = other = Trend(self.plot, self.fit.line, colour="doubt", layer=-19, thickness=4)
        estimates = (lambda: other.line().intercept), (lambda: other.line().slope)
        self.play(other.appear(), self.rows.each(NumberLine.follow, estimates))
        self.credit("Simulated data")
        self.resample(2.5)

    @beat("Do that many times, and mark each sample's estimates.")
    def many_samples(self) -> None:
        for seconds in (0.7, 0.5, 0.4, 0.3):
            self.play(self.rows.each(NumberLine.leave_a_tick))
            self.resample(seconds)
        lines = mathcore.refitted_lines(self.fit, REFITS, self.rng)
        self.fan, ticks = fan(self.plot, lines), self.rows.each(NumberLine.many_ticks, (lines.intercepts, lines.slopes))
        self.play(self.fan.enter(seconds=2.4, lag=0.9), ticks, self.other.leave(), self.cloud.to(y=self.fit.y))
        self.credit(self.sample.source)

    @beat("The standard error, or SE, says how far they typically stray.")
    def standard_error(self) -> None:
        self.play(self.rows.each(NumberLine.one_se))
        self.play(self.rows.fill("SE", "{%s_se}", [row.arrow for row in self.rows]))

    @beat("Now zoom out until we can see 0. How many SEs is each estimate from there? That count is t.")
    def t_value(self) -> None:
        self.play(self.rows.each(NumberLine.clear), leave(self.fan, self.plot, self.cloud, self.line))
        self.play(self.rows.each(NumberLine.back_to_zero, self.rows.halves, stagger=0.4))
        self.play(self.rows.each(NumberLine.count_ses))
        self.play(self.rows.work_out("{%s_value} / {%s_se:doubt} = {%s_t}"))
        self.play(self.rows.fill("t", "{%s_t}", self.rows.workings))

    @beat("If the truth were 0, estimates would follow this curve. Its whole area is 1.")
    def chance(self) -> None:
        self.play(self.rows.each(NumberLine.clear), leave(*self.rows.workings))
        self.play(self.rows.each(NumberLine.chance))
        self.play(self.rows.each(NumberLine.whole_area))

    @beat(
        "Cut away all that lies nearer to 0 than our estimate. What is left is p: the chance of landing that far out."
    )
    def p_value(self) -> None:
        self.play(self.rows.each(NumberLine.cut_to_the_tails))
        self.play(self.rows.fill("p", "{%s_p}", [row.area for row in self.rows]))

    @beat("The middle {level} of the curve reaches {critical} SEs each way.")
    def reach(self) -> None:
        self.play(self.rows.each(NumberLine.clear))
        self.play(*(row.middle(self.level) for row in self.rows))

    @beat(
        "Slide that reach onto the estimate. This is its {level} confidence interval. If the model holds, it catches the truth in {level} of samples."
    )
    def confidence(self) -> None:
        self.play(self.rows.each(NumberLine.slide))
        self.play(self.rows.each(NumberLine.close_up))
        self.play(self.rows.work_out("{%s_value} ± {critical} × {%s_se:doubt}"))
        self.play(self.rows.fill(INTERVAL, "{%s_low} to {%s_high}", [row.bar for row in self.rows]))

    @beat()
    def equal_noise(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = ", which these data lack. Look at how the misses vary in size."
        elif self.diagnosis.can_tell:
            finding = ". The misses show no clear sign against it."
        else:
            finding = ". There are too few rows to check that."
        self.say("All that assumed equal noise everywhere" + finding)
        moves = map(NumberLine.make_room, self.rows, self.rows.stacked, self.robust)
        self.play(leave(*self.rows.workings), together(*list(moves)[::-1], stagger=0.6))
        self.play(*(it.appear() for it in (self.plot, self.cloud, self.line)))
        self.play(Residuals(self.cloud, self.line, opacity=1).enter(seconds=2))

    @beat()
    def robust_se(self) -> None:
        trust = ", so trust that one here" * self.diagnosis.unequal_spread
        interval = ". It puts the slope's interval at {robust_low} to {robust_high}."
        self.say("The robust SE does not assume it" + trust + interval + caution(self.diagnosis))
        self.play(self.rows.each(NumberLine.compare, self.robust))
        self.play(self.rows.fill("Robust SE", "{%s_robust_se}", [row.rival for row in self.rows]))
        if self.diagnosis.unequal_spread:
            self.play(mute(*self.rows.filled[:-2]))

    def resample(self, seconds: float) -> None:
        y = mathcore.Model(self.fit.line, self.fit.residual_se).shed(self.fit.x, self.rng)
        refitted = self.other.to(line=mathcore.fit(self.fit.x, y).line, seconds=seconds)
        self.play(self.cloud.to(y=y, seconds=seconds), refitted)
