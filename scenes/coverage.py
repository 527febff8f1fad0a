import numpy as np

import mathcore
from statreel.stage import STAGE, Cell, Clip, Cloud, Intervals, Knob, Label, Plot, Slider, Tag, Trend, Wedge
from statreel.stage import beat, dashed_line, ends_of, enter, exact_percent, figure, gentle, leave, parameter, percent
from statreel.stage import short, span_of, steady, together, xy_plot

POINTS = 20
BRISK = 15
LEFT, RIGHT = STAGE.columns(2, 3)
CORNER, PANEL = RIGHT.rows(1, 9, gap=0)
BANNER, WIDE = STAGE.rows(1, 4, gap=0)


class Coverage(Clip):
    """What does "95% confident" mean?"""

    title = "What confidence means"
    source = "Simulated data"
    own_data = False
    samples = parameter(100, "How many samples to draw", 20, 200)
    level = parameter(0.95, "The confidence level", 0.5, 0.99)

    def prepare(self) -> None:
        self.truth = mathcore.Line(0, 2, 0.5)
        self.draws = mathcore.Model(self.truth, sd=1.5).samples(self.samples, POINTS, self.rng)
        self.sureness = Knob(self.level)
        self.intervals = Cell(lambda: self.draws.coverage(self.sureness()))
        self.know(samples=self.samples, n=POINTS, level=figure(self.level, exact_percent), held=self.intervals().held)
        self.know(missed=self.intervals().missed, expected=short((1 - self.level) * self.samples))
        self.know(true_slope=short(self.truth.slope))
        self.plot = xy_plot(STAGE, (-0.3, 10.3), (-3, 12))
        self.cloud = Cloud(self.plot, self.draws.x[0], self.draws.y[0])
        self.line = Trend(self.plot, lambda: self.cloud.fit().line)
        self.interval = Cell(lambda: self.cloud.fit().slope_estimate.interval(self.level))

    @beat("In a simulation, we know the true slope: {true_slope}. A sample of {n} points only estimates it.")
    def one_sample(self) -> None:
        self.dashes = truth = dashed_line(self.plot, self.truth)
        self.names = [Tag("true slope {true_slope}", truth, side="bottom")]
        self.play(enter(self.plot, truth, self.names[0], stagger=0.6))
        self.wait_for("A sample")
        self.play(enter(self.cloud, self.line, stagger=0.7))

    @beat("Many slopes fit these points well enough. All those slopes make up the {level} confidence interval.")
    def its_interval(self) -> None:
        self.wedge = Wedge(self.plot, self.line.line, self.interval)
        self.play(self.wedge.enter(seconds=2))
        self.know(**ends_of("first", self.interval(), digits=2))
        self.names.append(Tag("slopes from {first_low} to {first_high}", self.wedge, size=40))
        self.play(self.names[1].enter())

    @beat("Only the tilt matters here. So slide the true line onto the same pivot.")
    def same_pivot(self) -> None:
        self.play(
            self.dashes.to(line=lambda: self.line.line().with_slope(self.truth.slope), seconds=2), self.dashes.pulse(3)
        )

    @beat()
    def keep_it(self) -> None:
        verdict = "misses" if self.intervals().misses[0] else "catches"
        self.say(f"Stand that interval on a chart of its own. This one {verdict} the true slope.")
        widest = self.draws.coverage(0.99)
        slopes = span_of(widest.low, widest.high, pad=0.02)
        self.chart = Plot(PANEL, (0, BRISK + 1), slopes, x_title="Sample (dashes: the true slope)", y_title="Slope")
        self.stand = Intervals(self.chart, self.draws.lines.slopes, self.intervals, self.truth.slope)
        self.play(together(self.plot.to(box=LEFT), self.chart.enter(), stagger=0.7), self.names[0].leave())
        self.add(self.stand.bars, self.stand.diamonds)
        pairs = zip(("{first_low}", "{first_high}"), self.interval(), strict=True)
        ends = [Tag(name, self.chart.at(1, end), side="right", colour="doubt") for name, end in pairs]
        self.play(self.stand.landed.to(1.0), *(end.gather(self.names[1]) for end in ends), self.names[1].leave(1))
        self.names = [*ends, Tag("true slope", self.stand.truth)]
        self.wait_for("This one")
        self.play(enter(self.stand.truth, self.names[-1]))

    @beat("A new sample gives a new interval. The true slope never changes. It is the intervals that jump about.")
    def again(self) -> None:
        self.tally = self.stand.tally(CORNER)
        self.play(self.tally.enter(seconds=0.5), leave(*self.names))
        for turn in range(1, BRISK):
            seconds = max(0.8 * 0.75**turn, 0.19)
            self.play(self.cloud.to_sample(self.draws.fit(turn), seconds=seconds))
            self.play(self.stand.landed.to(turn + 1.0, seconds=seconds))

    @beat()
    def a_miss(self) -> None:
        if not self.intervals().missed:
            return
        row = int(self.intervals().misses.argmax())
        self.know(unlucky=row + 1)
        self.say(
            "Now and then, a sample misleads. Interval {unlucky} was made just like the rest. Yet it misses the true slope."
        )
        count = max(row + 1, BRISK)
        room = self.chart.to(x=(0, count + 1)), self.stand.bars.to(thickness=min(10, 400 / count))
        self.play(*room, self.stand.landed.to(count, seconds=2))
        self.play(self.cloud.to_sample(self.draws.fit(row)), self.wedge.to(colour="second"))
        self.names = [Tag("sample {unlucky}", self.chart.at(row + 1, self.draws.lines.slopes[row]), colour="second")]
        self.play(*(name.enter() for name in self.names), self.stand.diamonds.pulse())

    @beat(
        "Go on until there are {samples} intervals. We expect about {expected} of them to miss the truth. This time, the count is {missed}."
    )
    def all_of_them(self) -> None:
        self.play(leave(self.plot, *self.marks_on(self.plot), *self.names))
        self.play(
            self.chart.to(box=WIDE, x=(0, self.samples + 1), seconds=1.4),
            self.stand.bars.to(thickness=min(10, 700 / self.samples)),
            self.stand.truth.to(thickness=6),
            self.tally.to(at=BANNER),
        )
        self.play(self.stand.landed.to(float(self.samples), seconds=3, ease=steady))
        self.play(self.stand.diamonds.pulse())

    @beat(
        "Ask for less confidence. The intervals shrink, and more of them can miss. Ask for more, and they must all grow wider."
    )
    def trade_off(self) -> None:
        level, dial = Cell(lambda: figure(self.sureness(), percent())), BANNER.columns(1, 1)[0]
        self.slider = Slider("confidence: {now}", dial, self.sureness, (0.5, 1), ticks=False, colour="doubt", now=level)
        self.play(self.slider.enter())
        self.play(self.sureness.to(0.5, seconds=2.8, ease=gentle))
        self.wait(1.5)
        self.play(self.sureness.to(0.99, seconds=2.8, ease=gentle))
        self.wait(1)

    @beat(
        "In real life we get one interval, and cannot see the truth. Ours could be any of these, even one that misses."
    )
    def real_life(self) -> None:
        self.play(self.sureness.to(self.level), leave(*self.slider))
        ours = Knob(self.samples // 4)
        hidden = self.stand.bars.to(colour="doubt"), leave(self.stand.diamonds, self.stand.truth, self.tally)
        above = self.chart.at(lambda: np.clip(ours(), 0.1 * self.samples, 0.95 * self.samples), self.chart.y_at(1))
        self.ours = Label("ours?", above, anchor="bottom", size=44, colour="doubt")
        self.play(
            self.stand.bars.to(opacity=lambda: np.where(self.stand.number == ours(), 1, 0.2)),
            *hidden,
            self.ours.enter(),
        )
        self.wait_for("Ours")
        for number in (
            *(int(share * self.samples) for share in (0.7, 0.15, 0.85)),
            int(self.intervals().misses.argmax()) + 1,
        ):
            ours.set(number)
            self.play(self.ours.pulse(0.8))

    @beat("So the {level} belongs to the method. In the long run, {level} of its intervals catch the true slope.")
    def the_method(self) -> None:
        back = (mark.appear() for mark in (self.stand.diamonds, self.stand.truth, self.tally))
        self.play(self.stand.bars.to(colour=self.stand.verdicts), *back)
        self.wait_for("In the long")
        self.play(self.stand.bars.to(opacity=1.0), self.ours.leave())
