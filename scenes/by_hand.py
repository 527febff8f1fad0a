from typing import Any

import numpy as np

import mathcore
from statreel.stage import STAGE, Cell, Clip, Dots, Formula, Knob, Label, Means, Products, Residuals, SdStep, Segments
from statreel.stage import Squares, Tag, Trend, UnsuitableDataError, Worksheet
from statreel.stage import beat, corner_tag, down_to_zero, enter, figure, gentle, leave, level_figure, like
from statreel.stage import own_units, parameter, rise_over_run, rounded, scatter, short, span_of, together

MOST_ROWS = 12
LINE = "{y_hat} = {intercept:second} + {slope:fit} {x_var}"
BANNER, BELOW = STAGE.rows(1, 10, gap=20)
LEFT, RIGHT = BELOW.columns(9, 10, gap=64)
PICTURE, SIDE = BELOW.columns(1, 1, gap=48)
EQUATION, FIRST, SECOND = SIDE.rows(2, 3, 3)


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
        x, y, is_year = fit.x[self.row], fit.y[self.row], self.sample.predictor.is_year
        self.know(at=level_figure(x, fit.x_sd, is_year=is_year), seen=level_figure(y, fit.y_sd))
        self.know(predicted=level_figure(fit.line(x), fit.y_sd), residual=short(fit.residuals[self.row]))
        self.plot, self.cloud = scatter(self.sample, zoom=False)
        self.table = Worksheet(RIGHT, BANNER, self.cloud, is_year=is_year)
        self.know(**self.table.sums, variance=short(fit.x_variance, 4))
        self.means, self.kept, self.r = Means(self.plot, fit), self.table.kept, Knob(1.0)
        self.line = Trend(self.plot, lambda: mathcore.line_from_summary(**fit.summary | {"r": self.r()}))

    @beat("We can find the line for these {n} {rows} by hand. List their values, and add up each column.")
    def the_rows(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.play(self.plot.to(box=LEFT))
        self.play(together(self.table.fill("x"), self.table.fill("y"), stagger=0.6))

    @beat("Divide each total by {n}. That gives the two means, and the point where they cross.")
    def two_means(self) -> None:
        self.play(self.table.shelf.appear(), self.table.keep("x_mean"), self.means.x.enter(seconds=2))
        self.play(self.table.keep("y_mean"), enter(self.means.y, self.means.point, stagger=1))

    @beat("Take the first point's gap from the mean of x, and square it.")
    def first_gap(self) -> None:
        fit = self.fit
        across = Segments(self.plot, fit.x, fit.y, fit.x_mean, fit.y, colour="residual", opacity=np.eye(1, fit.n)[0])
        self.gaps = across, Residuals(self.cloud, fit.mean_line)
        self.play(enter(*self.table.first_row, across), leave(*self.table.working))
        self.play(self.table.example("x_squares", "({first_x} - {x_mean})^2 = {first_x_squares}"))

    @beat("Do that for every point, in x and then in y, and add up.")
    def squared_gaps(self) -> None:
        self.play(self.gaps[0].to(opacity=1.0), self.table.fill("x_squares"), leave(*self.table.first_row))
        self.play(self.gaps[1].enter(), self.table.fill("y_squares"))

    @beat("Divide each total by n − 1, and take the root. Those are the two standard deviations, or SDs.")
    def two_sds(self) -> None:
        self.play(self.table.keep("x_sd"))
        self.play(self.table.keep("y_sd"))

    @beat("Now multiply each point's two gaps. That is the area of its rectangle, with a sign.")
    def products(self) -> None:
        self.areas = Products(self.cloud, self.fit).set(opacity=np.eye(1, self.fit.n)[0])
        self.play(self.table.put_away("x_squares", "y_squares"))
        example = self.table.example("products", "{first_x_gap} × {first_y_gap} = {first_products}")
        self.play(enter(*self.table.first_row, self.areas), example)
        self.play(self.areas.to(opacity=1.0), self.table.fill("products"), leave(*self.gaps, *self.table.first_row))

    @beat("Divide their total by n − 1. That is the covariance, {covariance}. Divide that by both SDs, and we have r.")
    def covariance(self) -> None:
        self.play(self.table.keep("covariance"))
        self.wait_for("Divide that")
        self.play(self.table.keep("r"))

    @beat("Now for the line. It runs through the point of means. From there, step one SD across, and one SD up.")
    def one_sd(self) -> None:
        self.step = step = SdStep(self.line, self.fit)
        self.play(leave(*self.table, *self.table.working, self.areas), self.kept["covariance"].mute())
        self.play(self.plot.to(box=BELOW, **step.room), self.means.point.pulse(2))
        self.play(step.across.enter(), step.run.gather(self.kept["x_sd"]))
        self.play(enter(step.up, step.bracket), step.height.gather(self.kept["y_sd"]))

    @beat("Try that line. Then turn it, to find where the squares are least.")
    def correlation(self) -> None:
        squares, ssr = Squares(self.cloud, self.line), Cell(lambda: self.fit.ssr_of(self.line.line()))
        values: dict[str, Any] = {"ssr": lambda: figure(ssr(), like(self.fit.tss, 4)), "rise": rounded(self.r, 2)}
        score = corner_tag("rise {rise:fit} SD\n{RSS} {ssr:residual}", self.plot, 1, **values)
        self.play(enter(self.line, squares, score))
        self.play(self.r.to(self.fit.r - 0.3, seconds=3, ease=gentle))
        self.play(self.r.to(self.fit.r, seconds=1.5))
        self.search = squares, score

    @beat("The best rise is {r} SD. It is always r.")
    def best_rise(self) -> None:
        self.play(
            self.step.rise.gather(self.kept["r"], self.step.height), self.kept["r"].pulse(2), self.search[0].leave()
        )

    @beat("That rise, over that run, is the slope: {slope}.")
    def slope(self) -> None:
        self.rule = Formula('"slope" = r s_y / s_x = ({r:fit} × {y_sd}) / {x_sd} = {slope:fit}', FIRST)
        flight = self.rule.gather(self.step.rise, self.step.run, seconds=2.2)
        self.play(self.search[1].leave(), self.step.up.pulse(1.4), self.step.across.pulse(1.4))
        self.play(flight, leave(*self.step), self.plot.to(box=PICTURE, x=self.fit.x, y=self.fit.y, seconds=1.4))

    @beat("Or divide the covariance by the variance of x, its SD squared. The slope is the same.")
    def same_slope(self) -> None:
        self.other = Formula('"slope" = "cov" / s_x^2 = {covariance} / {variance} = {slope:fit}', SECOND)
        self.play(self.other.gather(*self.kept.values(), seconds=1.8), self.kept.pop("covariance").leave(1))
        self.play(self.rule.part("slope").pulse(1.5), self.other.part("slope").pulse(1.5))

    @beat("Measured from the means, the line runs through the origin. So its intercept is 0.")
    def centre(self) -> None:
        self.equation = Formula("{y_hat} - {y_bar} = {slope:fit} ({x_var} - {x_bar})", EQUATION, size=60)
        self.play(leave(self.rule, self.other), self.means.as_origin())
        self.zero = Tag("intercept 0", self.means.point, side="top-left", colour="second", size=40)
        self.play(self.equation.gather(*self.kept.values()), self.zero.enter())

    @beat("On the original axes, step back to where x is 0. The line's height there is the intercept.")
    def intercept(self) -> None:
        fit, view = self.fit, {"x": down_to_zero(self.fit.x), "y": span_of(self.fit.y, self.fit.intercept)}
        self.play(leave(self.means.x, self.means.y, self.zero), self.plot.to(**view, **own_units(self.sample)))
        across, down = rise_over_run(self.plot.unclipped(), fit.line, fit.x_mean, -fit.x_mean)
        self.back = (
            across,
            Tag("{x_mean}", across, size=40),
            down,
            Tag("{slope} × {x_mean}", down, size=40, within=self.plot.area),
        )
        self.dot = Dots(self.plot, 0.0, fit.intercept, colour="second", radius=13)
        self.play(enter(*self.back, self.dot, stagger=0.4))
        self.start = Label("intercept = {y_mean} − {slope:fit} × {x_mean} = {intercept:second}", FIRST, size=50)
        self.play(self.start.gather(self.equation, *self.kept.values()))
        old, self.equation = self.equation, Formula(LINE, EQUATION, size=64)
        self.play(old.becomes(self.equation))

    @beat("Now use it. At {at}, the line predicts {predicted}.")
    def predict(self) -> None:
        x = self.fit.x[self.row]
        self.play(self.dot.to(x=x, y=self.fit.line(x), colour="fit"), leave(self.means.point, self.start, *self.back))
        sum_ = Label("{intercept:second} + {slope:fit} × {at} = {predicted:fit}", FIRST, size=56)
        self.play(sum_.gather(self.equation))
        self.example = [self.dot, sum_, self.equation]

    @beat("The point there is at {seen}, so its residual is {residual}.")
    def residual(self) -> None:
        x, y = self.fit.x[self.row], self.fit.y[self.row]
        miss = Segments(self.plot, x, self.fit.line(x), x, y, colour="residual", thickness=6)
        gap = Label("residual = {seen} − {predicted} = {residual}", SECOND, size=50, colour="residual")
        self.example += miss, gap, Tag("{residual}", miss, side="right", size=42)
        self.play(enter(*self.example[-3:], stagger=0.7))

    @beat("The five numbers were enough. Any data with the same means, SDs and r give this same line.")
    def enough(self) -> None:
        fit, place = self.fit, Knob(0.0)
        clouds = [fit, *(mathcore.made_up(fit.n, self.rng, like=fit) for _ in range(2))]
        now = Cell(lambda: mathcore.tour(clouds, place()))
        self.play(leave(*self.example), together(*(number.pulse() for number in self.kept.values()), stagger=0.2))
        self.add(Dots(self.plot, fit.x, fit.y, marker="ring", radius=13, opacity=0.4))
        self.note("dots simulated; rings mark the data")
        self.cloud.set(x=lambda: now().x, y=lambda: now().y)
        wide = self.plot.to(box=BELOW, x=[it.x for it in clouds], y=[it.y for it in clouds])
        self.play(wide, corner_tag(LINE, self.plot, fit.slope).enter())
        for stop in (1.0, 2.0):
            self.play(place.to(stop, seconds=1.3))
