import numpy as np

import mathcore
from statreel.stage import STAGE, Anchor, Clip, Curve, Dots, Formula, Histogram, Label, Rule, Segments, Tag, Trend
from statreel.stage import beat, enter, figure, histogram_plot, leave, p_value, parameter, percent, scatter
from statreel.stage import span_of, together

BRISK = 20
OUTWARDS: tuple[Anchor, Anchor] = "left", "right"


class ShuffleTest(Clip):
    """If x did not matter, how often would chance give a slope this steep?"""

    title = "The shuffle test"
    data = "crime"
    shuffles = parameter(5000, "How many times to shuffle", 100, 100_000)

    def prepare(self) -> None:
        fit = self.fit
        self.test = test = mathcore.shuffle_test(fit, self.shuffles, self.rng, keep=BRISK + 1)
        self.diagnosis = mathcore.diagnose(fit)
        self.know(shuffles=test.count, extreme=test.extreme_count, p=figure(test.p_value, p_value))
        self.know(null_sd=test.null_sd, se=fit.slope_se, luck=test.slopes[0])
        self.know(share=figure(test.extreme_count / test.count, percent(1)))
        self.left, right = STAGE.columns(1, 1)
        self.readout, panel = right.rows(1, 4)
        self.plot, self.cloud = scatter(self.sample, zoom=False)
        self.real = Trend(self.plot, fit.line)
        bins = mathcore.Bins.around_zero(test.slopes, fit.slope if test.extreme_count else 0)
        self.axis = histogram_plot(panel, bins, "Slope after shuffling")
        self.pile = Histogram(self.axis, test.slopes, bins)
        self.pile.in_flight_colour = "text"

    @beat("Across these {n} {rows}, the line has a slope of {slope}. Could that be just luck?")
    def real_slope(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.real_name = Tag("our slope {slope}", self.real)
        self.play(enter(self.real, self.real_name, stagger=0.6))

    @beat("Suppose {y} had no link to {x}. Then any two {rows} could trade their values of y.")
    def swap(self) -> None:
        fit, pair = self.fit, mathcore.opposite_rows(self.fit)
        rings = Dots(self.plot, fit.x[pair], lambda: self.cloud.y()[pair], marker="ring", radius=24, colour="text")
        levels = [Rule(self.plot, y=y, colour="text", thickness=2) for y in fit.y[pair]]
        self.play(self.real.mute(), self.real_name.leave())
        self.wait_for("Then")
        self.play(enter(rings, *levels, stagger=0))
        swapped = fit.y.copy()
        swapped[pair] = fit.y[pair[::-1]]
        self.play(self.cloud.to(y=swapped, seconds=2))
        self.example = rings, *levels

    @beat("So shuffle all the values. Each dot keeps its x, and is dealt one of the heights at random.")
    def shuffle(self) -> None:
        self.play(leave(*self.example))
        self.play(self.cloud.to(y=self.test.shuffled_y(0), seconds=4, lag=0.7, order=self.fit.x))

    @beat("Fit the line again. This slope, {luck}, is pure luck. Let us keep it.")
    def one_slope(self) -> None:
        self.line = Trend(self.plot, self.test.lines[0], colour="text")
        self.luck = Tag("slope {luck}", self.line, luck=lambda: self.line.line().slope)
        self.play(enter(self.line, self.luck, stagger=0.5))
        self.wait_for("Let us")
        self.play(together(self.plot.to(box=self.left), self.axis.enter(), stagger=0.7))
        self.play(self.pile.drop(1, self.luck.box().centre, seconds=1.5))

    @beat("Shuffle again, and again. Luck tilts the line now up, now down. Each slope drops into its bin.")
    def again(self) -> None:
        self.counter = Label("shuffles: {shuffles}", self.readout, size=46, shuffles=self.pile.landed)
        self.play(self.luck.leave(), self.counter.enter(seconds=0.5))
        for turn in range(1, BRISK + 1):
            seconds = max(0.5 * 0.85**turn, 0.2)
            y, line = self.test.shuffled_y(turn), self.test.lines[turn]
            self.play(self.cloud.to(y=y, seconds=seconds), self.line.to(line=line, seconds=seconds))
            self.play(self.pile.drop(turn + 1, self.line.spot(), seconds=seconds))

    @beat("After {shuffles} shuffles, we can see which slopes luck gives, and how often.")
    def thousands(self) -> None:
        fan = Trend(self.plot, self.test.lines[:100], colour="chance", opacity=0.2, thickness=2)
        self.play(self.pile.pour(seconds=4.5), fan.enter(seconds=4.5, lag=0.9), self.line.leave(), self.cloud.mute())

    @beat("Now bring back the real data. How many shuffles gave a slope at least as steep, up or down?")
    def tails(self) -> None:
        slope, bins = self.fit.slope, self.pile.bins
        self.play(
            self.counter.leave(),
            self.cloud.to(y=self.fit.y, muted=0.0, seconds=1.4),
            self.axis.to(x=span_of([bins.low, bins.high, slope, -slope]), seconds=1.4),
        )
        self.play(self.real.unmute(), self.real_name.enter())
        cuts = Segments(self.axis, [slope, -slope], 0, [slope, -slope], 1.08, colour="fit", dashed=True)
        value = Tag("{slope}", self.axis.at(slope, 1.08), colour="fit")
        mirror = Tag("{slope}", self.axis.at(-slope, 1.08), colour="fit", slope=-slope)
        self.play(value.gather(self.real_name), cuts.enter(seconds=1.4), mirror.enter(seconds=1.4))
        in_tail = np.abs(bins.centres) >= abs(slope)
        self.play(self.pile.to(colour=np.where(in_tail, "fit", "chance")))
        self.counts = [
            Tag("{tail}\nas steep", self.axis.at(side * abs(slope), 0.2), side=way, colour="fit", tail=count)
            for side, way, count in zip((-1, 1), OUTWARDS, self.test.tail_counts, strict=True)
        ]
        self.play(enter(*self.counts))

    @beat("{extreme} of {shuffles} did. That is {share} of the shuffles.")
    def count(self) -> None:
        low, high = self.test.tail_counts
        self.sum = Formula("({low:fit} + {high:fit}) / {shuffles} = {share:fit}", self.readout, low=low, high=high)
        self.play(self.sum.gather({"low": self.counts[0].part("tail"), "high": self.counts[1].part("tail")}, seconds=2))
        self.wait(1)

    @beat()
    def verdict(self) -> None:
        if self.test.is_clear != self.diagnosis.is_clear:
            verdict = "Take care: the slope's t test gives the other verdict here."
        elif self.test.is_clear:
            verdict = "Luck alone would rarely give a slope this steep. That points to a link, but not to its cause."
        else:
            verdict = "Luck could well give such a slope, though a real link may too."
        self.say("Count our own data as one more shuffle. That share is then the p-value: p = {p}.  " + verdict)
        share = "p = ({low:fit} + {high:fit} + 1) / ({shuffles} + 1) = {p:fit}"
        low, high = self.test.tail_counts
        self.answer = answer = Formula(share, self.readout, low=low, high=high)
        self.play(self.sum.becomes(answer, seconds=1.8))
        self.wait_for("the p-value")
        self.play(answer.part("p").pulse(1.5))
        self.wait_for(verdict)
        self.play(self.real.pulse(2), self.real_name.pulse(2))

    @beat()
    def bell(self) -> None:
        is_rough = not self.diagnosis.can_tell or self.diagnosis.rests_on_one_row
        rough = " With these data it is only a rough guide." if is_rough else ""
        self.say(
            "We could have foretold this pile, as a normal curve. Its SD, {null_sd}, follows from the two SDs and n alone."
            + rough
        )
        bins, sd = self.pile.bins, self.test.null_sd
        x = np.linspace(bins.low, bins.high, 200)
        counts = bins.expected_counts(mathcore.normal_density(x, 0, sd), self.test.count)
        self.curve = Curve(self.axis, x, self.pile.heights(counts), colour="doubt")
        self.play(self.curve.enter(seconds=1.6), leave(self.answer, *self.counts), self.pile.to(opacity=0.45))
        self.reach = self.arrow(sd, 0.5, "doubt")
        self.rule = Formula('"SD" = s_y / (s_x sqrt(n - 1)) = {null_sd}', self.readout, colour="doubt")
        self.play(self.reach.enter(), self.rule.enter(seconds=1.5))

    @beat()
    def table_se(self) -> None:
        if self.diagnosis.unequal_spread:
            self.say("The usual standard error is {se}. It assumes equal noise everywhere, which these data lack.")
        elif self.test.se_matches:
            self.say("The usual standard error, {se}, is close to that. They tend to agree only for a weak link.")
        else:
            self.say("The usual standard error is {se}. It tends to match only for a weak link and many rows.")
        self.se = self.arrow(self.fit.slope_se, 0.36, "second")
        self.se_name = Tag("SE {se}", self.se, side="right", size=40)
        self.play(enter(self.se, self.se_name, stagger=0.6))

    def arrow(self, length: float, height: float, colour: str) -> Segments:
        return Segments(self.axis, 0, height, length, height, colour=colour, tips="arrow", layer=-5)
