import numpy as np

import mathcore
from mathcore import Pattern
from statreel.stage import SCREEN, STAGE, Box, Boxes, Card, Clip, Cloud, Dots, Label, Means, Plot, Pour, Products
from statreel.stage import Residuals, Rule, Segments, SlopeStep, Squares, SumBar, TCurve, Tag, Trend, Valley
from statreel.stage import appear, around_zero, beat, caution, corner_tag, ends_of, enter, fan, figure, flight, gentle
from statreel.stage import leave, p_value, percent, scatter, short, span_of, sums_of_squares

PATTERNS = {
    Pattern.BAND: ("no clear pattern", "We find no clear bend, and no wedge."),
    Pattern.BEND: ("a bend", "These bend, so a straight line misses something."),
    Pattern.WEDGE: ("a wedge", "These form a wedge: their spread changes."),
    Pattern.BOTH: ("bend and wedge", "These bend, and their spread changes too."),
    Pattern.TOO_FEW: ("too few to tell", "Here there are too few to tell."),
}
LEFT, RIGHT = STAGE.columns(1, 1, gap=56)
(BANNER, PICTURE), SLOTS, LOWER = LEFT.rows(1, 10, gap=8), RIGHT.grid(2, 2), RIGHT.rows(1, 1)[1]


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
        self.line, self.step = Trend(self.plot, mathcore.poor_line(fit)), SlopeStep(self.plot, fit, digits=2)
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
        self.play(leave(self.products, self.r, *self.means), self.plot.to(box=PICTURE))
        card = self.next_card(RIGHT, "1. Which line?", "slope {slope}", "fit")
        valley = Valley(card.picture, self.fit, self.line, x_title="Slope", y_title="{RSS}", ticks="")
        self.play(enter(self.line, self.squares, *card.keep(*valley), stagger=0.15))
        self.play(self.line.to(line=self.fit.line, seconds=2.5, ease=gentle))
        self.play(card.finding.enter())

    @beat()
    def its_slope(self) -> None:
        way = {"rises": "about {change} more", "falls": "about {change} less", "is flat": "no change"}[
            self.fit.direction
        ]
        self.know(change=short(abs(self.step.figures["rise"].value), 2))
        self.say("On average, {run} more in {x} goes with " + way + " in {y}.")
        equation = Label("{y_hat} = {intercept} + {slope} {x_var}", BANNER, size=48, colour="fit")
        self.play(self.squares.leave(), self.cloud.to(muted=0.6), equation.gather(self.cards[0].finding))
        self.play(self.step.enter())

    @beat()
    def what_is_left(self) -> None:
        fit, (finding, verdict) = self.fit, PATTERNS[self.diagnosis.pattern]
        self.say(
            "Second: does a line suit the data? Take the residuals out, and look. " + verdict + caution(self.diagnosis)
        )
        self.play(leave(*self.step), self.cloud.unmute(), self.cards[0].shrink_into(SLOTS[0]))
        card = self.next_card(
            LOWER, "2. Does it suit?", "one far point" if self.diagnosis.rests_on_one_row else finding, "residual"
        )
        near, misses = fit.residuals[self.plot.holds(fit.x, fit.y)], Residuals(self.cloud, self.line)
        flat = Plot(card.picture, self.plot.x_span(), span_of(near, -near), axes="y", ticks="")
        self.play(misses.enter(seconds=1.2), enter(*card.keep(flat, Rule(flat, y=0, colour="fit", dashed=False))))
        left_over = Cloud(flat, fit.x, fit.residuals, colour="residual").set(
            pinning=0.0, radius=0.7 * self.cloud.usual_radius
        )
        self.play(flight(self.cloud, left_over), misses.leave(2))
        self.play(card.finding.enter())

    @beat("Third: could the slope be luck? Suppose there were no link. Chance alone would give slopes like these.")
    def by_chance(self) -> None:
        self.play(self.cards[1].shrink_into(SLOTS[3]))
        self.play(self.cards[1].shrink_into(SLOTS[1]))
        card, slopes = (
            self.next_card(LOWER, "3. Could it be luck?", "p = {p}", "fit"),
            (around_zero(self.test), self.test.interval()),
        )
        self.axis = Plot(card.picture, span_of(*slopes, pad=0.01), (0, 1.05), axes="x")
        self.curve, luck = TCurve(self.axis, self.test), self.test.draws(40, self.rng) - self.fit.slope
        lines = mathcore.Lines.of([self.fit.line.with_slope(it) for it in luck])
        self.luck = (
            fan(self.plot, lines).set(colour="chance"),
            Segments(self.axis, luck, 0, luck, 0.25, colour="chance", thickness=2),
        )
        self.note("chance slopes are simulated")
        self.play(self.axis.enter(), self.cloud.mute())
        self.play(*(mark.enter(seconds=2.5, lag=0.9) for mark in self.luck))
        self.play(self.curve.curve.enter())

    @beat()
    def how_sure(self) -> None:
        result = "with a robust SE, p = {p}." if self.diagnosis.unequal_spread else "p = {p}."
        verdict = "would rarely" if self.test.is_clear else "could well"
        caveat = "" if self.test.is_clear else " That does not show there is no link."
        self.say(f"Chance {verdict} give one as steep as ours: {result}{caveat}")
        dot, (x, y) = Dots(self.axis, self.fit.slope, 0.3, colour="fit", radius=13), self.line.spot()
        self.play(Dots(SCREEN, x, y, colour="fit").land_as(dot, 1.3, x=dot.spot()[0], y=dot.spot()[1]))
        self.play(enter(self.curve.cuts, *self.curve.tails, self.cards[2].finding))

    @beat("Still, other slopes fit these data too. The 95% interval runs from {slope_low} to {slope_high}.")
    def doubt(self) -> None:
        lines = [self.fit.line.with_slope(it) for it in np.linspace(*self.test.interval(), 15)]
        self.others = fan(self.plot, mathcore.Lines.of(lines), 0.6)
        self.play(leave(*self.luck), self.cloud.unmute())
        self.play(self.others.enter(seconds=2.5, lag=0.8))
        corner = self.plot.at(self.plot.x_at(0.8 if self.fit.slope > 0 else 0.2), self.plot.y_at(0))
        self.range = Tag("slopes {slope_low} to {slope_high}", corner, colour="doubt", size=40, leader=False)
        self.play(self.range.enter())

    @beat(
        "Fourth: how well does it fit? Start from a flat line at the mean. The fit cuts its squares by {share}, and that share is {R2}."
    )
    def how_well(self) -> None:
        self.play(self.cards[2].shrink_into(SLOTS[2]), leave(self.others, self.range))
        card, trial = (
            self.next_card(SLOTS[3], "4. How well?", "{R2} = {r_squared}", "fit"),
            Trend(self.plot, self.fit.mean_line),
        )
        bar = SumBar(lambda: card.picture().slice(0.25, 0.75), lambda: self.fit.r_squared_of(trial.line()))
        squares = Squares(self.cloud, trial, lean=self.fit.slope).set(muted=0.5)
        self.play(card.shrink_into(SLOTS[3]), self.line.mute(), trial.appear(), squares.appear())
        self.play(Pour(squares, bar.left).enter(seconds=1.5), bar.left.enter(seconds=1.5), bar.outline.appear())
        self.add(bar.gone.set(fill=0.75))
        self.play(trial.to(line=self.fit.line, seconds=2))
        self.play(card.finding.enter(), leave(squares, trial), self.line.unmute())

    @beat(
        "Two cautions. Trust the line only where there are data. And it shows how {y} goes with {x}. It does not show that one causes the other."
    )
    def limits(self) -> None:
        self.play(appear(self.others, self.range))
        x, (bottom, top) = span_of(self.fit.x_range, pad=0.3), self.plot.y_span()
        unknown = Boxes(
            self.plot, self.fit.x_range, bottom, x, top, colour="chance", fill=0.2, thickness=0, sideways=True
        )
        ends = (line.to(span=self.fit.x_range) for line in (self.line, self.others))
        self.play(self.plot.to(x=x, seconds=2), unknown.enter(seconds=2), *ends)
        self.wait_for("And it")
        self.play(self.line.pulse(3))

    def next_card(self, box: Box, heading: str, finding: str, colour: str) -> Card:
        self.cards.append(Card(box, heading, finding, colour=colour))
        self.play(self.cards[-1].heading.enter(seconds=0.5))
        return self.cards[-1]
