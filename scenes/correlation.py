import numpy as np

import mathcore
from statreel.stage import STAGE, Boxes, Cell, Clip, Cloud, Dots, Formula, Knob, Label, Mark, Means, Plot, Pour
from statreel.stage import Products, Rule, Slider, Tag, Trend
from statreel.stage import beat, corner_tag, enter, figure, fixed, gentle, leave, level_figure, like, out_and_back
from statreel.stage import own_units, rise_over_run, rounded, scatter, sd_units, up_to_one

MADE_UP = 120
SIGNS = Products.POSITIVE, Products.NEGATIVE


class Correlation(Clip):
    """How closely do two things go together?"""

    title = "Correlation"
    data = "students"
    needs_scatter = False

    def prepare(self) -> None:
        fit = self.fit
        self.plot, self.cloud = scatter(self.sample)
        self.means = Means(self.plot, fit)
        self.products = Products(self.cloud, fit)
        self.left, self.right = STAGE.columns(1, 1)
        self.totals = Knob(mathcore.area_totals(fit))
        style = like(max(np.abs(self.totals())))
        self.know(made_up=MADE_UP, plus=figure(self.totals()[0], style), minus=figure(self.totals()[1], style))

    @beat("How closely are {y} and {x} related? Start with a line at each mean.")
    def two_means(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.wait_for("Start")
        self.names = Tag("mean {x_mean}", self.means.x, side="left"), Tag("mean {y_mean}", self.means.y)
        self.play(enter(self.means.x, self.names[0], self.means.y, self.names[1], stagger=0.4))

    @beat("High with high, or low with low, speaks for a rise. The other corners speak for a fall.")
    def quadrants(self) -> None:
        fit, (left, right), (bottom, top) = self.fit, self.plot.x_span(), self.plot.y_span()
        counts, self.corners = mathcore.quadrants(fit), list[Mark]()
        self.play(leave(*self.names))
        for x, colour, words, count in (
            ([right, left], SIGNS[0], "dots in both rise corners: {count}", counts.agreeing),
            ([left, right], SIGNS[1], "dots in both fall corners: {count}", counts.opposing),
        ):
            corner = Boxes(self.plot, fit.x_mean, fit.y_mean, x, [top, bottom], fill=0.14, thickness=0, colour=colour)
            name = Tag(
                words, self.plot.at((x[0] + fit.x_mean) / 2, top), side="bottom", colour=colour, size=40, count=count
            )
            self.play(enter(corner, name, stagger=0.6))
            self.wait_for("The other")
            self.corners += [corner, name]

    @beat(
        "A count is too crude, so we will use distances. Units should not matter, so measure from each mean in standard deviations, or SDs."
    )
    def standard_units(self) -> None:
        self.wait_for("Units")
        self.play(leave(*self.corners))
        self.play(self.plot.to(box=STAGE.columns(1, 3, 1)[1], equal=True, **sd_units(self.fit), seconds=2))
        across, up = rise_over_run(
            self.plot, self.fit.line.with_slope(self.fit.sd_ratio), self.fit.x_mean, self.fit.x_sd
        )
        self.steps = across, Tag("1 SD", across, side="bottom"), up.set(colour="text"), Tag("1 SD", up, side="right")
        self.play(enter(*self.steps))

    @beat(
        "A far point should count for more. So let each one span a rectangle. Its area is plus for a rise, and minus for a fall."
    )
    def rectangles(self) -> None:
        fit, units, areas = self.fit, mathcore.in_sd_units(self.fit), mathcore.signed_areas(self.fit)
        self.play(self.plot.to(box=self.left), leave(*self.steps))
        in_view, self.examples = areas * self.plot.holds(fit.x, fit.y), list[Mark]()
        for sign, colour, box in zip((1, -1), SIGNS, self.right.inset(0, 160).rows(1, 1), strict=True):
            row = int(np.argmax(sign * in_view))
            if sign * in_view[row] < 0.005:
                continue
            x, y = fit.x[row], fit.y[row]
            across, up, area = (figure(column[row], fixed(2)) for column in (units.x, units.y, areas))
            one = Boxes(self.plot, fit.x_mean, fit.y_mean, x, y, colour=colour, thickness=4)
            width = Tag("{across}", self.plot.at((fit.x_mean + x) / 2, y), across=across)
            height = Tag("{up}", self.plot.at(x, (fit.y_mean + y) / 2), side="right", up=up)
            product = Label("{across} × {up} = {area}", box, size=60, colour=colour, across=across, up=up, area=area)
            self.play(enter(one, width, height, stagger=0.4))
            self.play(product.gather(width, height))
            self.play(leave(width, height), one.to(fill=0.0, seconds=0.5))
            self.examples += [one, product]
        self.play(self.products.enter(seconds=1.5, lag=0.5))

    @beat(
        "Average the areas: add them up, and divide by one less than the number of points. That is the correlation: r = {r}."
    )
    def average(self) -> None:
        self.play(leave(*self.examples))
        self.top, panel, names = self.right.rows(3, 9, 1.3, gap=16)
        self.scale = Plot(panel, (0, 2), (0, 1.04 * max(np.abs(self.totals()))), axes="x", ticks="")
        self.bars = Boxes(
            self.scale, [0.25, 1.25], 0, [0.75, 1.75], lambda: np.abs(self.totals()), colour=SIGNS, fill=0.7
        )
        plus, minus = names.columns(1, 1, gap=0)
        self.sums = [
            Label("rise: {plus}", plus, size=40, colour=SIGNS[0]),
            Label("fall: {minus}", minus, size=40, colour=SIGNS[1]),
        ]
        pour = Pour(self.products, self.bars, self.products.is_negative())
        self.play(self.scale.enter(seconds=0.5), pour.enter(seconds=2), self.bars.enter(seconds=2))
        self.play(enter(*self.sums))
        self.formula = Formula("r = ({plus:fit} + {minus:second}) / ({n} - 1) = {r}", self.top, size=56)
        self.play(self.formula.gather(*self.sums))

    @beat("Now take {made_up} made-up points. As r nears 1, they tighten onto a rising line.")
    def tighten(self) -> None:
        self.r, twin = Knob(self.fit.r), mathcore.made_up(MADE_UP, self.rng, like=self.fit)
        other = Cell(lambda: mathcore.with_correlation(twin, self.r()))
        self.views = self.plot.x_span(), self.plot.y_span()
        reach = np.hypot(mathcore.standardise(twin.x), mathcore.standardise(twin.residuals)).max()
        x, y = self.fit.within_sds(1.03 * reach)
        self.made_up = Cloud(self.plot, other().x, lambda: other().y)
        self.areas = Products(self.made_up, self.fit).set(opacity=0.25)
        plus, minus = rounded(lambda: self.totals()[0], 1), rounded(lambda: self.totals()[1], 1)
        r = Cell(lambda: figure(self.r(), up_to_one(2)))
        words = "r = ({plus:fit} + {minus:second}) / ({made_up} − 1) = {r}"
        self.slider = Slider(words, self.top, self.r, (-1, 1), r=r, plus=plus, minus=minus)
        self.play(leave(self.cloud, self.products, self.formula, self.bars, *self.sums), self.plot.to(x=x, y=y))
        self.credit("Simulated data")
        self.totals.set(lambda: mathcore.area_totals(other()))
        self.sums = [
            Label(it, old.at(), size=40, colour=old.colour())
            for it, old in zip(("rise", "fall"), self.sums, strict=True)
        ]
        self.play(self.made_up.enter(seconds=1), self.scale.to(y=(0, 1.02 * MADE_UP)))
        self.play(self.areas.enter(), self.bars.enter(), self.slider.enter(), enter(*self.sums))
        self.play(self.r.to(1.0, seconds=2.5, ease=gentle))

    @beat(
        "Loosen the cloud until it has no tilt. The areas cancel, and r is 0. Tighten it onto a falling line, and r is −1."
    )
    def loosen(self) -> None:
        self.play(self.r.to(0.0, seconds=2.8, ease=gentle))
        self.wait_for("Tighten")
        self.play(self.r.to(-1.0, seconds=2.8, ease=gentle))
        self.wait(1)

    @beat(
        "Back to our {n} {rows}. Their r says how tightly they follow a line. But it gives no prediction. For that, we need the line itself."
    )
    def no_prediction(self) -> None:
        self.play(leave(self.made_up, self.areas, self.bars, self.scale, *self.slider, *self.sums, *self.means))
        real = self.plot.to(box=STAGE, x=self.views[0], y=self.views[1], equal=False, **own_units(self.sample))
        self.credit(self.sample.source)
        self.play(real, self.cloud.appear())
        self.play(corner_tag("r = {r}", self.plot, self.fit.slope).enter())
        self.wait_for("But it")
        at = mathcore.between_rows(self.fit, self.fit.x_mean, min(self.fit.x_range.high, self.views[0][1]))
        guess = Dots(self.plot, at, self.fit.y_mean, colour="text", marker="ring", radius=16)
        self.play(enter(Rule(self.plot, x=at), guess, question := Tag("{y} here?", guess, side="left")))
        self.play(guess.to(y=self.fit.y_mean + 0.8 * self.fit.y_sd, ease=out_and_back))
        self.wait_for("For that")
        self.play(Trend(self.plot, self.fit.line).enter(), guess.to(y=self.fit.line(at)), question.leave())
        answer = level_figure(self.fit.line(at), self.fit.y_sd)
        self.play(Tag("about {answer}", guess, side="top-left", size=40, answer=answer).enter())
