import mathcore
from mathcore import Pattern
from statreel.stage import SCREEN, STAGE, Bracket, Card, Clip, Cloud, Dots, Knob, Label, Mark, Means, Plot, Pour
from statreel.stage import Products, Residuals, Rule, SlopeStep, Squares, SumBar, TCurve, Tag, Trend, Valley
from statreel.stage import around_zero, beat, caution, corner_tag, ends_of, enter, figure, flight, gentle, leave, mute
from statreel.stage import p_value, percent, scatter, span_of, sums_of_squares, together, unmute

PATTERNS = {
    Pattern.BAND: ("no clear pattern", "We find no clear bend, and no wedge."),
    Pattern.BEND: ("a bend", "These bend, so a straight line misses something."),
    Pattern.WEDGE: ("a wedge", "These form a wedge: their spread changes."),
    Pattern.BOTH: ("bend and wedge", "These bend, and their spread changes too."),
    Pattern.TOO_FEW: ("too few to tell", "Here there are too few to tell."),
}
LEFT, RIGHT = STAGE.columns(1, 1, gap=56)


class Summary(Clip):
    """What does a whole regression look like, in one picture?"""

    title = "Regression in one picture"
    data = "crime"

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.test = self.diagnosis.slope
        self.know(**sums_of_squares(fit), share=figure(fit.r_squared, percent()), se=self.test.se)
        self.know(p=figure(self.test.p_value, p_value), **ends_of("slope", self.test.interval()))
        self.cards: list[Card] = []
        self.plot, self.cloud = scatter(self.sample)
        self.line, self.step = Trend(self.plot, mathcore.poor_line(fit)), SlopeStep(self.plot, fit)
        self.know(**self.step.figures)

    @beat("It all starts with a cloud of {n} {rows}. The correlation, r = {r}, says how closely they follow a line.")
    def cloud_and_r(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.means, self.products = Means(self.plot, self.fit), Products(self.cloud, self.fit)
        self.play(self.means.enter())
        self.r = corner_tag("r = {r}", self.plot, self.fit.slope)
        self.play(self.products.enter(seconds=2, lag=0.5), self.r.enter())

    @beat("Four questions follow. First: which line? Square its residuals, and turn it until their total is least.")
    def best_line(self) -> None:
        self.squares = Squares(self.cloud, self.line, lean=self.fit.slope).set(muted=0.5)
        self.play(leave(self.products, self.r, *self.means), self.plot.to(box=LEFT))
        card = self.next_card("1. Which line?", "slope {slope}", "fit")
        self.valley = Valley(card.picture, self.fit, self.line, x_title="Slope", y_title="{RSS}", ticks="")
        self.play(self.line.enter())
        self.play(enter(self.squares, *card.keep(*self.valley), stagger=0.15))
        self.play(self.line.to(line=self.fit.line, seconds=2.5, ease=gentle))
        self.play(card.finding.enter())

    @beat("On that line, a step of {run} in {x} goes with a change of {rise} in {y}.")
    def its_slope(self) -> None:
        self.play(self.squares.leave(), self.cloud.to(muted=0.6))
        self.play(self.step.enter())

    @beat(
        "Second: how well does it fit? Start from a flat line at the mean. The fit cuts its squares by {share}, and that share is {R2}."
    )
    def how_well(self) -> None:
        self.play(leave(*self.step), self.cloud.unmute())
        card = self.next_card("2. How well?", "{R2} = {r_squared}", "fit")
        bar = SumBar(lambda: card.picture().slice(0.15, 0.6), lambda: self.fit.r_squared_of(self.line.line()))
        self.play(self.line.to(line=self.fit.mean_line), self.squares.appear())
        self.play(Pour(self.squares, bar.left).enter(seconds=1.5), bar.left.enter(seconds=1.5), bar.outline.appear())
        self.add(card.keep(*bar)[1].set(fill=0.75))
        self.play(self.line.to(line=self.fit.line, seconds=2))
        self.share = Label("{share}", lambda: card.picture().slice(0.64, 1), anchor="top-left", size=40, colour="fit")
        self.play(enter(self.share, card.finding), self.squares.leave())

    @beat()
    def what_is_left(self) -> None:
        fit, (finding, verdict) = self.fit, PATTERNS[self.diagnosis.pattern]
        self.say(
            "Third: does a line suit the data? Take the residuals out, and look. " + verdict + caution(self.diagnosis)
        )
        card = self.next_card(
            "3. Does it suit?", "one far point" if self.diagnosis.rests_on_one_row else finding, "residual", self.share
        )
        near, misses = fit.residuals[self.plot.holds(fit.x, fit.y)], Residuals(self.cloud, self.line)
        flat = Plot(card.picture, self.plot.x_span(), span_of(near, -near), y_title="Residual", axes="y", ticks="")
        self.play(misses.enter(seconds=1.2), enter(*card.keep(flat, Rule(flat, y=0, colour="fit", dashed=False))))
        self.left_over = Cloud(flat, fit.x, fit.residuals, colour="residual").set(pinning=0.0)
        self.play(flight(self.cloud, self.left_over), misses.leave(2))
        card.keep(self.left_over)
        self.play(card.finding.enter())

    @beat()
    def how_sure(self) -> None:
        result = "with a robust SE, p = {p}." if self.diagnosis.unequal_spread else "p = {p}."
        verdict = (
            "Chance would rarely give one this steep" if self.test.is_clear else "Chance could well give one this steep"
        )
        caveat = "" if self.test.is_clear else " That does not show there is no link."
        self.say(f"Fourth: could the slope be luck? {verdict}: {result}{caveat}")
        card = self.next_card("4. Could it be luck?", "p = {p}", "fit")
        slopes = span_of(around_zero(self.test), self.test.interval(), pad=0.01)
        self.axis = axis = Plot(card.picture, slopes, (0, 1.05), x_title="Slopes that chance alone gives", axes="x")
        self.curve, (x, y) = TCurve(axis, self.test), self.line.spot()
        self.dot = Dots(axis, lambda: self.line.line().slope, 0.3, colour="fit", radius=13)
        card.keep(axis, *self.curve, self.dot)
        self.play(axis.enter(), self.curve.curve.enter(seconds=1.6))
        to_x, to_y = self.dot.spot()
        self.play(Dots(SCREEN, x, y, colour="fit").land_as(self.dot, 1.3, x=to_x, y=to_y))
        self.play(enter(self.curve.cuts, *self.curve.tails, card.finding))

    @beat("Other slopes fit these data too. The 95% interval runs from {slope_low} to {slope_high}.")
    def doubt(self) -> None:
        card, slopes, reached = self.cards[-1], self.test.interval(), Knob((self.fit.slope,) * 2)
        self.bar = Bracket(self.axis, reached, y=0.3, layer=-25)
        self.play(self.axis.to(x_title="Slope"), mute(*self.curve), self.bar.appear())
        for slope, ends in ((slopes.low, (slopes.low, self.fit.slope)), (slopes.high, slopes)):
            self.play(self.line.to(line=self.fit.line.with_slope(slope), seconds=1.5), reached.to(ends, seconds=1.5))
        self.range = Tag("{slope_low} to {slope_high}", self.bar, size=42)
        self.play(self.line.to(line=self.fit.line), self.range.enter())
        card.keep(self.bar)

    @beat(
        "That is the whole of it, in one picture. The line says how {y} goes with {x}, within these data. It does not show that one causes the other."
    )
    def limits(self) -> None:
        self.play(leave(*self.cards[-1], self.range))
        self.left_over.set(radius=0.6 * self.cloud.usual_radius)
        self.play(unmute(*self.curve), together(*map(Card.shrink_into, self.cards, RIGHT.grid(2, 2)), stagger=0.6))
        equation = corner_tag("{y_hat} = {intercept} + {slope} {x_var}", self.plot, self.fit.slope, colour="fit")
        self.play(self.line.to(span=self.fit.x_range), equation.enter())
        self.wait_for("It does not")
        self.play(together(*(card.finding.pulse() for card in self.cards), stagger=0.6))

    def next_card(self, heading: str, finding: str, colour: str, *also: Mark) -> Card:
        gone = [leave(*card, *also) for card in self.cards[-1:]]
        self.cards.append(Card(RIGHT, heading, finding, colour=colour))
        self.play(together(*gone, self.cards[-1].heading.enter(), stagger=1))
        return self.cards[-1]
