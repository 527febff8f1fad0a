import mathcore
from statreel.stage import SCREEN, STAGE, Boxes, Cell, Clip, Dots, Formula, Knob, Label, Maths, Means, Products
from statreel.stage import Residuals, Rule, Segments, Tag, Trend, UnsuitableDataError, Worksheet
from statreel.stage import beat, enter, figure, leave, level_figure, mute, own_units, parameter, rise_over_run, scatter
from statreel.stage import short, span_of, together, unmute, up_to_one

MOST_ROWS = 12
FIVE = "{x_bar} = {x_mean}", "{y_bar} = {y_mean}", "{s_x} = {x_sd}", "{s_y} = {y_sd}", "r = {r:fit}"
MEAN = "{%s_bar} = {%s_total:residual} / {n} = {%s_mean}"
SD = "s_%s = sqrt({%s_squares_total:residual} / ({n} - 1)) = {%s_sd}"
BANNER, BELOW = STAGE.rows(1, 10, gap=20)
LEFT, RIGHT = BELOW.columns(2, 3, gap=48)
SHEET = RIGHT.rows(5, 5, 2, 2, 2, gap=20)


class ByHand(Clip):
    """How do five summary numbers become the line?"""

    title = "The line by hand"
    data = "students"
    needs_scatter = False
    at = parameter(None, "Predict the row nearest this x; by default, one above the mean")

    def prepare(self) -> None:
        fit = self.fit
        if fit.n > MOST_ROWS:
            raise UnsuitableDataError(f"Working by hand takes at most {MOST_ROWS} rows, and this table has {fit.n:,}.")
        wanted = fit.x_mean + fit.x_sd / 2 if self.at is None else self.x_within_data("at", self.at)
        self.row = mathcore.nearest_row(fit, wanted)
        x, y = fit.x[self.row], fit.y[self.row]
        self.know(x_sd=short(fit.x_sd, 4), y_sd=short(fit.y_sd, 4), covariance=short(fit.covariance, 4))
        self.know(r=figure(fit.r, up_to_one(4)), residual=short(fit.residuals[self.row]))
        is_year = self.sample.predictor.is_year
        self.know(at=level_figure(x, fit.x_sd, is_year=is_year), seen=level_figure(y, fit.y_sd))
        self.know(predicted=level_figure(fit.line(x), fit.y_sd))
        self.plot, self.cloud = scatter(self.sample, LEFT, zoom=False)
        self.table = Worksheet(RIGHT, self.cloud, is_year=is_year)
        self.know(**self.table.sums)
        self.means = Means(self.plot, fit)
        self.line = Trend(self.plot, mathcore.line_from_summary(**fit.summary), span=(fit.x_mean, fit.x_mean))
        self.know(s_x=Maths("s_x"), s_y=Maths("s_y"))
        self.five = [Label(it, box, size=42) for it, box in zip(FIVE, BANNER.grid(1, 5), strict=True)]

    @beat("We can find the line for these {n} {rows} by hand. List their values, and add up each column.")
    def the_rows(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.wait_for("List")
        self.play(together(self.table.fill("x"), self.table.fill("y"), stagger=0.6))

    @beat(
        "Divide each total by {n}, and we have the two means. Keep them at the top. The line must pass through the point where they cross."
    )
    def two_means(self) -> None:
        self.play(Boxes(SCREEN, *BANNER.bounds, fill=0.1, thickness=0, rounding=8, colour="data").appear(seconds=0.3))
        self.play(self.table.work_out(MEAN.replace("%s", "x"), into=self.five[0]))
        self.play(self.table.work_out(MEAN.replace("%s", "y"), into=self.five[1]))
        self.play(self.means.enter())

    @beat("Take each point's gap from a mean, and square it. Do that for x and for y, and add up.")
    def squared_gaps(self) -> None:
        fit = self.fit
        self.gaps = Segments(self.plot, fit.x, fit.y, fit.x_mean, fit.y), Residuals(self.cloud, fit.mean_line)
        example = self.table.work_out("({first_x} - {x_mean})^2 = {first_x_squares}")
        self.play(enter(*(gaps.set(colour="residual") for gaps in self.gaps)), example)
        self.play(together(self.table.fill("x_squares"), self.table.fill("y_squares"), stagger=0.7))

    @beat("Divide each total by n − 1, and take the root. Those are the two standard deviations, or SDs.")
    def two_sds(self) -> None:
        self.play(self.table.work_out(SD.replace("%s", "x"), into=self.five[2]))
        self.play(self.table.work_out(SD.replace("%s", "y"), into=self.five[3]))

    @beat(
        "Now multiply each point's two gaps. Add those up, and divide by n − 1. That is the covariance, {covariance}. Divide that by both SDs, and we have r."
    )
    def covariance(self) -> None:
        self.products = Products(self.cloud, self.fit)
        example = self.table.work_out("{first_x_gap} × {first_y_gap} = {first_products}")
        self.play(self.products.enter(seconds=1.5, lag=0.5), self.table.fill("products"), leave(*self.gaps), example)
        self.wait_for("n − 1")
        self.play(self.table.work_out('"cov" = {products_total:residual} / ({n} - 1) = {covariance}'))
        self.wait_for("Divide")
        self.play(self.table.work_out("r = {covariance} / ({x_sd} × {y_sd}) = {r:fit}", into=self.five[4]))

    @beat("Now step one SD across, and one SD up. The line's rise is r times that step up.")
    def correlation(self) -> None:
        fit, climb = self.fit, Knob(1.0)
        x, y = span_of(fit.x, fit.within_sds(1)[0]), span_of(fit.y, fit.within_sds(1)[1])
        self.steps = rise_over_run(self.plot, lambda: fit.line.with_slope(climb() * fit.sd_ratio), fit.x_mean, fit.x_sd)
        self.run, full = Tag("{x_sd}", self.steps[0], side="bottom"), Tag("{y_sd}", self.steps[1], side="right")
        self.play(
            leave(*self.table.working, self.products),
            mute(*self.table, self.means.x, self.means.y),
            self.plot.to(x=x, y=y, seconds=0.5),
        )
        self.play(enter(*self.steps, stagger=0.6), self.run.gather(self.five[2]), full.gather(self.five[3]))
        self.wait_for("The line")
        self.trace = rise_over_run(self.plot, fit.line.with_slope(fit.sd_ratio), fit.x_mean, fit.x_sd)[1]
        self.play(climb.to(fit.r, seconds=1.2), full.leave(), self.trace.set(opacity=0.3).appear(seconds=0.1))
        self.rise = Tag("{r} × {y_sd}", self.steps[1], side="right")
        self.play(self.rise.gather(*self.five[3:]))

    @beat("That rise over that run is the slope, {slope}. Pin it to the point of means, and we have the line.")
    def slope(self) -> None:
        rule = Formula('"slope" = r s_y / s_x = ({r:fit} × {y_sd}) / {x_sd} = {slope:fit}', SHEET[0])
        self.play(rule.gather(self.rise, self.run, seconds=1.8), leave(*self.table))
        self.wait_for("Pin")
        self.add(self.line)
        self.play(self.line.to(span=self.plot.x_span, seconds=1.8), leave(self.rise, self.run), unmute(*self.means))

    @beat("Or divide the covariance by the variance of x, its SD squared. The slope is the same.")
    def same_slope(self) -> None:
        other = Formula('"slope" = "cov" / s_x^2 = {covariance} / {x_sd}^2 = {slope:fit}', SHEET[1])
        self.play(other.gather(self.five[2], seconds=1.8), leave(*self.steps, self.trace))

    @beat("Subtract both means from the data, and the line runs through the origin. Its intercept is then 0.")
    def centre(self) -> None:
        fit, (left, _), (bottom, _) = self.fit, self.plot.x_span(), self.plot.y_span()
        self.zeros = Rule(self.plot, x=left, dashed=False), Rule(self.plot, y=bottom, dashed=False)
        self.play(*(zero.set(colour="text").appear(seconds=0.4) for zero in self.zeros))
        titles = {"x_title": "{x_var} − {x_bar}", "y_title": "{y_var} − {y_bar}"}
        centred = self.plot.to(x_units=(fit.x_mean, 1), y_units=(fit.y_mean, 1), **titles, seconds=2)
        self.play(self.zeros[0].value.to(fit.x_mean, seconds=2), self.zeros[1].value.to(fit.y_mean, seconds=2), centred)
        self.origin = Tag("intercept 0", self.means.point, side="top-left", colour="second")
        self.play(self.origin.enter(), self.means.point.pulse())

    @beat("In the real units, slide from the means to where {x} is 0. That gives the intercept, {intercept}.")
    def intercept(self) -> None:
        fit = self.fit
        self.near = self.plot.x_span(), self.plot.y_span()
        x, y = span_of(self.near[0], 0, pad=0.04), span_of(self.near[1], fit.intercept, pad=0.04)
        self.play(leave(self.origin, *self.zeros), self.plot.to(x=x, y=y, **own_units(self.sample), seconds=1.4))
        self.dot = Dots(self.plot, fit.x_mean, fit.y_mean, colour="second", radius=13)
        self.add(self.dot)
        self.play(self.dot.to(x=0.0, y=fit.intercept, seconds=1.6))
        self.start = Label("intercept = {y_mean} − {slope:fit} × {x_mean} = {intercept:second}", SHEET[2], size=46)
        self.play(self.start.gather(*self.five[:2], {"intercept": self.plot.at(0, fit.intercept)}))

    @beat("At {at}, the line predicts {predicted}. That row has {seen}, so its residual is {residual}.")
    def predict(self) -> None:
        x, y = self.fit.x[self.row], self.fit.y[self.row]
        back = self.plot.to(x=self.near[0], y=self.near[1])
        self.play(back, self.dot.to(x=x, y=self.fit.line(x), colour="fit"), leave(*self.means))
        sum_ = Label("{y_hat} = {intercept:second} + {slope:fit} × {at} = {predicted:fit}", SHEET[3], size=46)
        self.play(sum_.gather(self.start))
        miss = Segments(self.plot, x, self.fit.line(x), x, y, colour="residual", thickness=6)
        name = Tag("{residual}", miss, side="right", size=40)
        gap = Label("residual = {seen} − {predicted} = {residual}", SHEET[4], size=46, colour="residual")
        self.wait_for("That row")
        self.play(miss.enter(), gap.gather(sum_))
        self.play(name.gather(gap, seconds=1))
        self.example = self.dot, miss, name

    @beat("The five numbers were enough. Any data with the same means, SDs and r give this same line.")
    def enough(self) -> None:
        self.play(leave(*self.example), together(*(number.pulse() for number in self.five), stagger=0.2))
        fit, place = self.fit, Knob(0.0)
        twins = [mathcore.made_up(fit.n, self.rng, like=fit) for _ in range(3)]
        now = Cell(lambda: mathcore.tour([fit, *twins], place()))
        self.add(Dots(self.plot, fit.x, fit.y, marker="ring", radius=13, opacity=0.4))
        self.note("dots simulated; rings mark the data")
        self.cloud.set(x=lambda: now().x, y=lambda: now().y, pinning=0.0)
        x, y = (span_of(*columns) for columns in zip(*((it.x, it.y) for it in (fit, *twins)), strict=True))
        self.play(self.plot.to(x=x, y=y, seconds=0.6))
        for stop in (1.0, 2.0, 3.0):
            self.play(place.to(stop, seconds=1.3))
