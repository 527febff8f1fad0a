import numpy as np

import mathcore
from statreel.stage import SCREEN, STAGE, Area, Box, Boxes, Bracket, Cell, Clip, Dots, Knob, Label, Plot, Segments, Tag
from statreel.stage import Trend, TugOfWar, UnsuitableDataError, Within, appear, beat, corner_tag, enter, figure, gentle
from statreel.stage import leave, like, line_figures, percent, rounded, scatter, span_of, together

FEWEST_ROWS = 10
TEN = np.array([6.8, 3.9, 8.8, 4.9, 1.0, 7.6, 3.0, 9.4, 4.4, 7.2])
LEFT, RIGHT = STAGE.columns(9, 4)
READING, PANEL = RIGHT.rows(1, 7, gap=8)
COLUMN, ROPE = PANEL.inset(0, 14).columns(1, 5.5, gap=24)
SPREADS = {
    "rises": "They fan out: here the spread of {y} grows with {x}. One line for the average would hide that.",
    "falls": "They close up: here the spread of {y} shrinks as {x} grows. One line for the average would hide that.",
    "is flat": "They run nearly parallel: here the spread of {y} is much the same all along.",
}


class QuantileLines(Clip):
    """The average has a line. What about the low end, and the high end?"""

    title = "Quantile lines"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        if fit.n < FEWEST_ROWS:
            raise UnsuitableDataError(
                f"A 10th percentile needs at least {FEWEST_ROWS} rows, and this table has {fit.n}."
            )
        self.sweep = mathcore.quantile_sweep(fit)
        self.quantile = Knob(0.1)
        for name, quantile in (("low", 0.1), ("median", 0.5), ("high", 0.9)):
            line = self.sweep.at(quantile)
            self.know(**line_figures(fit, line, f"{name}_"))
            self.know(**{f"{name}_share": figure(line.share_below(fit.x, fit.y), percent())})
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.line)
        self.share = Cell(lambda: self.line.line().share_below(fit.x, fit.y))
        self.kept: list[Trend] = []

    @beat("The least-squares line tracks the average. But at each x, what counts as low in {y}, and what as high?")
    def the_average(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.line_name = Tag("the average", self.line, side="bottom")
        self.play(self.line_name.enter())
        x = self.plot.x_at(0.5)
        ends = [self.sweep.at(quantile)(x) for quantile in (0.1, 0.9)]
        arrows = Segments(self.plot, x, self.fit.line(x), x, ends, thickness=6, tips="arrow", layer=-10)
        low, high = (self.plot.at(x, end) for end in ends)
        self.question = arrows, Tag("low?", low, side="bottom", size=40), Tag("high?", high, size=40)
        self.wait_for("what counts")
        self.play(enter(*self.question, stagger=0.7))

    @beat(
        "Say that low means the bottom tenth. To find it among ten values, hold a tug of war. Each value above the line pulls it up, with a force of 1."
    )
    def ten_values(self) -> None:
        ten, self.level = mathcore.fit(np.arange(1.0, 11), TEN), Knob(5.7)
        self.yard = Plot(LEFT, (0, 11), (-2, 10), axes="")
        flat = Trend(self.yard, lambda: mathcore.Line(0, self.level(), 0))
        dots = Dots(self.yard, ten.x, ten.y, radius=16, colour=lambda: np.where(self.level() > TEN, "second", "data"))
        self.tug = TugOfWar(ROPE, ten, flat)
        self.play(leave(self.plot, *self.marks_on(self.plot)))
        self.credit("Constructed data")
        self.play(enter(dots, flat))
        self.wait_for("Each")
        self.play(enter(self.tug.pulls[0], *self.tug.up))

    @beat(
        "Let each one under it pull down nine times as hard. Then the line sinks, until one value holds the other nine."
    )
    def tug_of_war(self) -> None:
        self.play(enter(self.tug.pulls[1], *self.tug.down))
        self.wait_for("Then")
        self.play(self.level.to(2.0, seconds=4, ease=gentle))
        self.wait(0.8)

    @beat("Now do that with our {rows}, and keep count of those under the line.")
    def count(self) -> None:
        self.play(leave(*self.tug, *self.marks_on(self.yard)), self.plot.to(box=LEFT, seconds=0.5))
        self.credit(self.sample.source)
        self.play(appear(self.plot, self.cloud, self.line))
        x, y = self.cloud.drawn()
        self.is_under = Cell(
            lambda: self.line.line().is_above(self.fit.x[self.cloud.rows], self.fit.y[self.cloud.rows])
        )
        radius = self.cloud.usual_radius * 1.2
        self.under = Dots(
            self.plot, x, y, radius=lambda: radius * self.is_under(), marker="diamond", colour="second", layer=-28
        )
        gauge, colours = Within(COLUMN), self.context.theme.rows(["data", "second"])
        sides = self.cloud.to(colour=lambda: colours[self.line.line().is_above(self.fit.x, self.fit.y).astype(int)])
        share = Cell(lambda: figure(self.share(), percent()))
        self.gauge = (
            Boxes(gauge, 0, 0, 1, 1, colour="data", fill=0.12),
            Boxes(gauge, 0, 0, 1, self.share, colour="second", fill=0.8),
            Label("{share} under the line", READING, anchor="left", size=42, colour="second", share=share),
        )
        self.play(self.under.enter(seconds=1.5, lag=0.6, order=x), sides, enter(*self.gauge))

    @beat("The line sinks until the pulls are about even, with one point in ten under it.")
    def sinking(self) -> None:
        self.tug = TugOfWar(ROPE, self.fit, self.line)
        self.play(enter(*self.tug.up, *self.tug.down, stagger=0))
        self.slope = Knob(self.fit.slope)
        self.play(
            self.line.to(line=lambda: mathcore.line_with_share(self.fit, self.slope(), 0.1), seconds=4, ease=gentle)
        )

    @beat(
        "The pulls also turn the line, like a lever, until it is in balance. This is the line of the 10th percentile, or 0.1 quantile."
    )
    def tenth(self) -> None:
        self.play(self.tug.pulls[1].enter())
        self.play(self.slope.to(self.sweep.at(0.1).slope, seconds=3.5, ease=gentle))
        self.line.set(line=lambda: self.sweep.at(self.quantile()))
        self.wait_for("This is")
        rank = Cell(lambda: round(100 * self.quantile()))
        self.line_name = corner_tag("percentile {rank}", self.plot, self.fit.slope, colour="fit", rank=rank)
        up, down = rounded(lambda: 10 * self.quantile(), 0), rounded(lambda: 10 - 10 * self.quantile(), 0)
        self.forces = Label("each pulls\nup {up:data}\nor down {down:second}", ROPE, size=44, up=up, down=down)
        self.play(self.line_name.enter(), together(leave(*self.tug), self.forces.appear(), stagger=1))

    @beat()
    def median(self) -> None:
        self.sweep_to(0.5, "median", "Even out the forces, and it climbs to the median line.")

    @beat()
    def ninetieth(self) -> None:
        self.sweep_to(0.9, "high", "Reverse the forces, and it reaches the 90th percentile.")

    @beat("Each percentile has a line of its own. The slopes are {low_slope}, {median_slope} and {high_slope}.")
    def three_lines(self) -> None:
        self.keep()
        (left, right), ends = STAGE.columns(5, 2, gap=48), self.sweep.lines(self.plot.x_at(1))
        self.play(
            leave(self.under, self.forces, self.line, self.line_name, *self.gauge),
            self.plot.to(box=left, y=span_of(self.plot.y_span(), ends, pad=0.01)),
            self.cloud.to(muted=0.4, colour="data"),
        )
        words = (
            "10th percentile\n{low_intercept} + {low_slope} {x_var}",
            "median\n{median_intercept} + {median_slope} {x_var}",
            "90th percentile\n{high_intercept} + {high_slope} {x_var}",
        )
        middle = float(np.clip(self.kept[1].ends()[1][0, 1], right.bottom + 200, right.top - 200))
        boxes = Box(right.left, middle - 200, right.right, middle + 200).rows(1, 1, 1)[::-1]
        for line, template, box in zip(self.kept, words, boxes, strict=True):
            x, y = line.ends()[1][0]
            leader = Segments(SCREEN, x + 8, y, box.left - 12, box.centre[1], colour="chance", thickness=2)
            name = Label(template, box, anchor="left", size=40, colour="fit")
            self.play(line.to(opacity=1.0, thickness=6), enter(leader, name))

    @beat()
    def spread(self) -> None:
        left, right = self.plot.x_span()
        low, high = max(self.fit.x_range.low, left), min(self.fit.x_range.high, right)
        self.say(SPREADS[self.sweep.widening(low, high)])
        x = np.linspace(low, high, 9)
        edges = (self.sweep.at(quantile)(x) for quantile in (0.1, 0.9))
        self.play(Area(self.plot, x, *edges, colour="fit", opacity=0.14, from_middle=True).enter())
        at = Knob(low)
        ends = Cell(lambda: (self.sweep.at(0.1)(at()), self.sweep.at(0.9)(at())))
        gap = Bracket(self.plot, ends, x=at, colour="residual")
        width = Cell(lambda: figure(ends()[1] - ends()[0], like(self.fit.y_sd, 3)))
        self.play(
            gap.enter(seconds=0.6),
            corner_tag("10th to 90th: {width}", self.plot, self.fit.slope, colour="residual", width=width).enter(),
        )
        self.play(at.to(low + 0.8 * (high - low), seconds=4.5, ease=gentle))

    def keep(self) -> None:
        """Leave a trace of the line as it is."""
        self.kept.append(Trend(self.plot, self.line.line(), thickness=3, opacity=0.5, dashed=self.quantile() != 0.5))
        self.add(self.kept[-1])

    def sweep_to(self, quantile: float, name: str, opening: str) -> None:
        on_it = self.sweep.at(quantile).share_on(self.fit.x, self.fit.y)
        self.know(**{f"{name}_on_it": figure(on_it, percent())})
        ties = f", and {{{name}_on_it}} exactly on it" if on_it > 0.03 else ""
        self.say(f"{opening} Now {{{name}_share}} lie under it{ties}.")
        self.keep()
        self.play(self.quantile.to(quantile, seconds=3.5, ease=gentle))
        self.wait(1.2)
