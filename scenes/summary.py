import numpy as np

import mathcore
from mathcore import Pattern
from statreel.stage import SCREEN, STAGE, Boxes, Card, Causes, Clip, Cloud, Deck, Dots, Heap, Label, Means, Plot, Pour
from statreel.stage import Products, Residuals, Rule, SlopeStep, Squares, SumBar, TCurve, Tag, Trend, Valley, appear
from statreel.stage import around_zero, beat, caution, corner_tag, ends_of, enter, fan, figure, flight, gentle, leave
from statreel.stage import p_value, percent, scatter, short, span_of, steady, sums_of_squares

PATTERNS = {
    Pattern.BAND: ("no clear pattern", "We find no clear bend, and no wedge."),
    Pattern.BEND: ("a bend", "These bend, so a straight line misses something."),
    Pattern.WEDGE: ("a wedge", "These form a wedge: their spread changes."),
    Pattern.BOTH: ("bend and wedge", "These bend, and their spread changes too."),
    Pattern.TOO_FEW: ("too few to tell", "Here there are too few to tell."),
}
SAMPLES = 80
LEFT, RIGHT = STAGE.columns(1, 1, gap=56)
BANNER, PICTURE = LEFT.rows(1, 10, gap=8)


class Summary(Clip):
    """What does a whole regression look like, in one picture?"""

    title = "Regression in one picture"
    data = "crime"

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.test = self.diagnosis.slope
        self.know(**sums_of_squares(fit), share=figure(fit.r_squared, percent()), se=self.test.se)
        self.know(p=figure(self.test.p_value, p_value), **ends_of("slope", self.test.interval()))
        self.deck = Deck(RIGHT)
        self.cards = self.deck.cards
        self.plot, self.cloud = scatter(self.sample)
        self.line, self.step = Trend(self.plot, mathcore.poor_line(fit)), SlopeStep(self.plot, fit, digits=2)
        self.know(**self.step.figures)

    @beat("It all starts with a cloud of {n} {rows}. Their correlation is r = {r}.")
    def cloud_and_r(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.means, self.products = Means(self.plot, self.fit), Products(self.cloud, self.fit)
        self.r = corner_tag("r = {r}", self.plot, self.fit.slope)
        self.play(self.means.enter(), self.products.enter(seconds=2, lag=0.5), self.r.enter())

    @beat("Regression asks four questions. First: which line? Turn it until its squared residuals add up to the least.")
    def best_line(self) -> None:
        self.squares = Squares(self.cloud, self.line, lean=self.fit.slope).set(muted=0.5)
        self.play(leave(self.products, self.r, *self.means), self.plot.to(box=PICTURE))
        card = self.next_card("1. Which line?", "slope {slope}", "fit")
        valley = Valley(card.picture, self.fit, self.line, x_title="Slope", y_title="Sum of the squares", ticks="x")
        self.play(enter(self.line, self.squares, *card.keep(*valley), stagger=0.15))
        self.wait_for("Turn")
        self.play(self.line.to(line=self.fit.line, seconds=3, ease=gentle))
        self.play(card.finding.enter())

    @beat()
    def its_slope(self) -> None:
        ways = {"rises": "about {change} more", "falls": "about {change} less", "is flat": "no change"}
        self.know(change=short(abs(self.step.figures["rise"].value), 2))
        if self.sample.bundled == "crime":
            self.say("A poverty rate {run} points higher goes with about {change} more violent crimes per 100,000.")
        else:
            self.say("On average, a step of {run} in {x} goes with " + ways[self.fit.direction] + " in {y}.")
        self.equation = equation = Label("{y_hat} = {intercept} + {slope} {x_var}", BANNER, size=48, colour="fit")
        self.play(self.squares.leave(), self.cloud.to(muted=0.6), equation.gather(self.cards[0].finding))
        self.play(self.step.enter())

    @beat()
    def what_is_left(self) -> None:
        fit, (finding, verdict) = self.fit, PATTERNS[self.diagnosis.pattern]
        question = "Second: does a line suit the data? Take the residuals out, and look at their shape. "
        self.say(question + verdict + caution(self.diagnosis))
        self.play(leave(*self.step), self.cloud.unmute())
        finding = "one far point" if self.diagnosis.rests_on_one_row else finding
        card = self.next_card("2. Does it suit?", finding, "residual")
        near, misses = fit.residuals[self.plot.holds(fit.x, fit.y)], Residuals(self.cloud, self.line)
        flat = Plot(card.picture, self.plot.x_span(), span_of(near, -near), y_title="Residual", axes="y")
        self.play(misses.enter(seconds=1.2), enter(*card.keep(flat, Rule(flat, y=0, colour="fit", dashed=False))))
        left_over = Cloud(flat, fit.x, fit.residuals, colour="residual").set(pinning=0.0)
        left_over.set(radius=lambda: self.cloud.usual_radius * (card.picture().width / RIGHT.width) ** 0.6)
        card.keep(left_over)
        self.play(flight(self.cloud, left_over), misses.leave(2))
        self.play(card.finding.enter())
        self.wait(1)

    @beat("Third: could the slope be luck? Suppose there were no link. Chance alone would give slopes like these.")
    def by_chance(self) -> None:
        card, test = self.next_card("3. Could it be luck?", "p = {p}", "fit"), self.test
        self.axis = Plot(card.picture, around_zero(test), (0, 1.05), x_title="Slope", axes="x")
        self.curve, luck = TCurve(self.axis, test), test.draws(SAMPLES, self.rng) - self.fit.slope
        lines = fan(self.plot, mathcore.Lines.of([self.fit.line.with_slope(it) for it in luck]))
        heap = Heap(self.axis, luck, mathcore.Bins.between(-4.2 * test.se, 4.2 * test.se, 21), colour="chance")
        self.luck = lines.set(colour="chance"), heap.set(radius=10)
        self.note("chance slopes are simulated")
        self.play(enter(*card.keep(self.axis)), self.cloud.mute())
        self.play(lines.enter(seconds=3, lag=0.9), heap.land(seconds=3, ease=steady))

    @beat()
    def how_sure(self) -> None:
        result = "with a robust SE, p = {p}." if self.diagnosis.unequal_spread else "p = {p}."
        verdict = "would rarely" if self.test.is_clear else "could well"
        caveat = "" if self.test.is_clear else " That does not show there is no link."
        self.say(f"Chance {verdict} give one as steep as ours, up or down: {result}{caveat}")
        dot, (x, y) = Dots(self.axis, self.fit.slope, 0.3, colour="fit", radius=13), self.line.spot()
        self.ours = Tag("ours", dot, size=40)
        self.cards[2].keep(dot, *self.curve)
        self.play(self.curve.curve.enter(), self.luck[1].leave(1.5))
        self.play(Dots(SCREEN, x, y, colour="fit").land_as(dot, 1.3, x=dot.spot()[0], y=dot.spot()[1]))
        self.play(enter(self.ours, self.curve.cuts, *self.curve.tails, self.cards[2].finding))

    @beat("Still, other slopes fit these data too. The 95% interval runs from {slope_low} to {slope_high}.")
    def doubt(self) -> None:
        lines = [self.fit.line.with_slope(it) for it in np.linspace(*self.test.interval(), 15)]
        self.others = fan(self.plot, mathcore.Lines.of(lines), 0.6)
        self.play(leave(self.luck[0], self.ours), self.cloud.unmute())
        self.play(self.others.enter(seconds=2.5, lag=0.8))
        corner = self.plot.at(self.plot.x_at(0.8 if self.fit.slope > 0 else 0.2), self.plot.y_at(0))
        self.range = Tag("slopes {slope_low} to {slope_high}", corner, colour="doubt", size=40, leader=False)
        self.play(self.range.enter())

    @beat("Fourth: how well does it fit? Start from a flat line at the mean, and add up its squares.")
    def flat_start(self) -> None:
        self.play(leave(self.others, self.range))
        card = self.next_card("4. How well?", "{R2} = {r_squared}", "fit")
        self.trial = trial = Trend(self.plot, self.fit.mean_line)
        self.bar = bar = SumBar(lambda: card.picture().slice(0.35, 0.65), lambda: self.fit.r_squared_of(trial.line()))
        self.squares = Squares(self.cloud, trial, lean=self.fit.slope).set(muted=0.5)
        card.keep(bar.left, bar.outline, bar.gone.set(fill=0.75))
        self.play(self.line.mute(), trial.appear(), self.squares.appear())
        self.play(Pour(self.squares, bar.left).enter(seconds=2), bar.left.enter(seconds=2), bar.outline.appear())

    @beat("Tilt it to the fit, and {share} of that sum goes. That share is {R2}, and it equals r times r.")
    def how_well(self) -> None:
        self.add(self.bar.gone)
        self.play(self.trial.to(line=self.fit.line, seconds=2))
        gone, left = self.cards[3].picture().slice(0.68, 1).rows(1, 1)
        self.shares = (
            Label("explained\n{share}", gone, anchor="top-left", size=40, colour="fit"),
            Label("left over", left, anchor="bottom-left", size=40, colour="residual"),
        )
        self.play(enter(*self.shares, self.cards[3].finding), leave(self.squares, self.trial), self.line.unmute())

    @beat()
    def answers(self) -> None:
        luck = "would rarely" if self.test.is_clear else "could well"
        self.say(
            f"Those are the four answers. With no link, luck {luck} give so steep a slope. And the line explains {{share}} of the variation."
        )
        self.play(leave(*self.shares))
        self.play(self.deck.lay_out())
        self.play(self.cards[2].finding.pulse(1.5))
        self.wait_for("And the")
        self.play(self.cards[3].finding.pulse(2))

    @beat("But none of them shows a cause. Either thing might drive the other, or a third might drive both.")
    def no_cause(self) -> None:
        self.causes, self.picture = Causes(LEFT), (self.plot, self.cloud, self.line, self.equation)
        self.play(leave(*self.picture))
        self.play(self.causes.enter())
        self.wait_for("Either")
        self.play(self.causes.each_way())
        self.wait_for("a third")
        self.play(self.causes.from_a_third())

    @beat("And trust the line only where there are data.")
    def limits(self) -> None:
        x, (bottom, top) = span_of(self.fit.x_range, pad=0.5), self.plot.y_span()
        unknown = Boxes(self.plot, self.fit.x_range, bottom, x, top, colour="chance", fill=0.2, sideways=True)
        sides = np.mean([x, self.fit.x_range], axis=0)
        names = [Tag("no\ndata", self.plot.at(it, top), side="bottom", leader=False) for it in sides]
        self.before, self.unknown = self.plot.x_span(), (unknown, *names)
        self.play(leave(*self.causes))
        self.play(appear(*self.picture))
        self.play(self.plot.to(x=x), self.line.to(span=self.fit.x_range), enter(unknown.set(thickness=0), *names))

    @beat("That is regression, in one picture.")
    def whole(self) -> None:
        self.play(leave(*self.unknown), self.plot.to(x=self.before))
        self.play(appear(self.others.set(span=self.fit.x_range), self.range))
        self.wait(2)

    def next_card(self, heading: str, finding: str, colour: str) -> Card:
        card, dealing = self.deck.deal(heading, finding, colour)
        self.play(dealing)
        return card
