import mathcore
from mathcore import Pattern
from statreel.stage import SCREEN, STAGE, Box, Clip, Cloud, Dots, Label, Means, Plot, Pour, Products, Residuals, Rule
from statreel.stage import Squares, SumBar, TCurve, Tag, Trend, Valley, Wedge
from statreel.stage import around_zero, beat, caution, corner_tag, ends_of, enter, figure, flight, gentle, leave
from statreel.stage import p_value, percent, scatter, span_of, sums_of_squares, together, up_to_one

PATTERNS = {
    Pattern.BAND: ("no clear pattern", "We find no clear bend, and no wedge."),
    Pattern.BEND: ("a bend", "These bend, so a straight line misses something."),
    Pattern.WEDGE: ("a wedge", "These form a wedge: their spread changes."),
    Pattern.BOTH: ("bend and wedge", "These bend, and their spread changes too."),
    Pattern.TOO_FEW: ("too few to tell", "Here there are too few to tell."),
}


class Summary(Clip):
    """What does a whole regression look like, in one picture?"""

    title = "Regression in one picture"
    data = "crime"

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.test = self.diagnosis.slope
        self.know(
            **sums_of_squares(fit),
            share=figure(fit.r_squared, percent()),
            p=figure(self.test.p_value, p_value),
            se=self.test.se,
        )
        self.know(
            r=figure(fit.r, up_to_one(2)),
            r_squared=figure(fit.r_squared, up_to_one(2)),
            **ends_of("slope", self.test.interval()),
        )
        self.left, right = STAGE.columns(1, 1, gap=56)
        self.cards = right.grid(2, 2)
        self.findings: list[Label] = []
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, mathcore.poor_line(fit))

    @beat("It all starts with a cloud of {n} {rows}. The correlation, r = {r}, says how closely they follow a line.")
    def cloud_and_r(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.means, self.products = Means(self.plot, self.fit), Products(self.cloud, self.fit)
        self.play(self.means.enter())
        self.r = corner_tag("r = {r}", self.plot, self.fit.slope)
        self.play(self.products.enter(seconds=2, lag=0.5), self.r.enter())

    @beat(
        "Draw a line, and square its residuals. Turn it until their total is least. That is the best line, and its slope is {slope}."
    )
    def best_line(self) -> None:
        fit = self.fit
        valley = Valley(self.card(0, "Least squares", "slope {slope}", "fit"), fit, self.line, ticks="")
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)
        self.play(leave(self.products, self.r, *self.means), self.plot.to(box=self.left))
        self.play(enter(self.line, self.squares, self.heading, *valley, stagger=0.15))
        self.play(self.line.to(line=fit.line, seconds=2.5, ease=gentle))
        self.play(self.finding.enter())

    @beat("Compare that with a flat line at the mean. The fit cuts the total by {share}, and that share is {R2}.")
    def how_well(self) -> None:
        bar = SumBar(
            self.card(1, "How well it fits", "r = {r},  {R2} = {r_squared}", "fit").inset(104, 12),
            lambda: self.fit.r_squared_of(self.line.line()),
        )
        self.play(self.line.to(line=self.fit.mean_line), self.heading.enter())
        self.play(Pour(self.squares, bar.left).enter(seconds=1.5), bar.left.enter(seconds=1.5), bar.outline.appear())
        self.add(bar.gone.set(fill=0.6))
        self.play(self.line.to(line=self.fit.line, seconds=2))
        self.play(self.finding.enter(), self.squares.leave())

    @beat()
    def what_is_left(self) -> None:
        fit, (finding, verdict) = self.fit, PATTERNS[self.diagnosis.pattern]
        self.say("Always take the residuals out, and look at them. " + verdict + caution(self.diagnosis))
        finding = "one far point" if self.diagnosis.rests_on_one_row else finding
        near = fit.residuals[self.plot.holds(fit.x, fit.y)]
        box = self.card(2, "The residuals", finding, "residual")
        flat, misses = (
            Plot(box, self.plot.x_span(), span_of(near, -near), axes="y", ticks=""),
            Residuals(self.cloud, self.line),
        )
        self.play(misses.enter(seconds=1.2), enter(self.heading, flat, Rule(flat, y=0, colour="fit", dashed=False)))
        left = Cloud(flat, fit.x, fit.residuals, colour="residual").set(
            radius=0.6 * self.cloud.usual_radius, pinning=0.0
        )
        self.play(flight(self.cloud, left), misses.leave(2))
        self.play(self.finding.enter())

    @beat()
    def how_sure(self) -> None:
        result = "with a robust SE, p = {p}." if self.diagnosis.unequal_spread else "p = {p}."
        verdict = (
            "Chance would rarely give one this steep" if self.test.is_clear else "Chance could well give one this steep"
        )
        self.say(
            f"Is the slope more than luck? {verdict}: {result}"
            + ("" if self.test.is_clear else " That does not show there is no link.")
        )
        axis = Plot(self.card(3, "Could it be luck?", "p = {p}", "fit"), around_zero(self.test), (0, 1.05), axes="x")
        curve = TCurve(axis, self.test)
        self.play(enter(self.heading, axis), curve.curve.enter(seconds=1.6))
        (x, y), (to_x, to_y) = self.line.spots()[0], axis.to_screen(self.test.value, 0.3)
        slope = Dots(SCREEN, x, y, colour="fit")
        self.add(slope)
        self.play(slope.to(x=to_x, y=to_y, seconds=1.3))
        self.play(enter(curve.cuts, *curve.tails, self.finding))

    @beat(
        "Another sample would give another line. The 95% interval for the slope runs from {slope_low} to {slope_high}."
    )
    def doubt(self) -> None:
        slopes = self.test.interval()
        other = Trend(self.plot, self.fit.line, colour="doubt", layer=-21)
        self.add(other)
        for slope in slopes:
            self.play(other.to(line=self.fit.line.with_slope(slope), seconds=1.4))
        self.wedge = Wedge(self.plot, self.fit.line, slopes)
        self.play(other.leave(1.2), self.wedge.enter(seconds=1.2))
        corner = self.plot.at(self.plot.x_at(0.8 if self.fit.slope > 0 else 0.2), self.plot.y_at(0))
        self.play(Tag("slope {slope_low} to {slope_high}", corner, colour="doubt", size=38, leader=False).enter())

    @beat("Within these data, the line says how {y} goes with {x}. It does not show that one causes the other.")
    def limits(self) -> None:
        self.play(self.line.to(span=self.fit.x_range), self.wedge.span.to(self.fit.x_range), self.cloud.pulse(1.5))
        self.play(together(*(finding.pulse() for finding in self.findings), stagger=0.6))

    def card(self, index: int, heading: str, finding: str, colour: str) -> Box:
        """Room for a small picture, between its heading and its finding."""
        top, picture, bottom = self.cards[index].rows(1, 5, 1.2, gap=8)
        self.heading, self.finding = (
            Label(heading, top, size=32, bold=True),
            Label(finding, bottom, size=38, colour=colour, slope=lambda: self.line.line().slope),
        )
        self.findings.append(self.finding)
        return picture
