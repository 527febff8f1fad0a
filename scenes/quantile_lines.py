import numpy as np
from manim import Animation

import mathcore
from statreel.stage import SCREEN, STAGE, Area, Box, Bracket, Cell, Clip, Dots, Knob, Label, Residuals, Segments
from statreel.stage import ShareUnder, Strips, Tag, Trend, appear, beat, corner_tag, enter, figure, gentle, leave, like
from statreel.stage import line_figures, percent, scatter, span_of, together

LEFT, RIGHT = STAGE.columns(9, 2, gap=48)
SPREADS = {
    "rises": "They fan out: here the spread of {y} grows with {x}. An average alone would hide that.",
    "falls": "They close up: here the spread of {y} shrinks as {x} grows. An average alone would hide that.",
    "is flat": "They run nearly parallel: here the spread of {y} is much the same all along.",
}


class QuantileLines(Clip):
    """The average has a line. What about the low end, and the high end?"""

    title = "Quantile lines"
    data = "engel"

    def prepare(self) -> None:
        fit, groups = self.fit, mathcore.neighbours(self.fit)
        self.sweep = mathcore.quantile_sweep(fit)
        self.quantile = Knob(0.1)
        for name, quantile in (("low", 0.1), ("median", 0.5), ("high", 0.9)):
            line = self.sweep.at(quantile)
            self.know(**line_figures(fit, line, f"{name}_"))
            self.know(**{f"{name}_share": figure(line.share_below(fit.x, fit.y), percent())})
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.line)
        self.strips, self.whole = Strips(self.cloud, groups), {"x": self.plot.x_span(), "y": self.plot.y_span()}
        self.know(few=groups.rows.shape[1])
        self.kept: list[Trend] = []
        self.low: Cell[mathcore.Mask] = Cell(np.zeros(fit.n, dtype=bool))
        size = Cell(lambda: self.cloud.picked(1.35 * self.cloud.radius() * self.low()))
        x, y = (lambda: self.cloud.drawn()[0]), (lambda: self.cloud.drawn()[1])
        self.under = Dots(self.plot, x, y, radius=size, marker="diamond", colour="second", layer=-28)

    @beat("The least-squares line tracks the average. But at each value of {x}, what counts as low in {y}?")
    def the_average(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.line_name = Tag("the average", self.line, side="bottom", size=40)
        self.play(self.line_name.enter())

    @beat(
        "Take {few} {rows} that are neighbours in {x}. Cut off their lowest tenth. That cut is their 10th percentile."
    )
    def one_strip(self) -> None:
        self.play(leave(self.line, self.line_name), self.strips.shades.enter(), self.single_out(first=True))
        self.play(self.plot.to(**self.strips.view(first=True), seconds=1.6), self.cloud.to(pinning=0.0))
        self.wait_for("Cut")
        self.low.set(self.strips.members(first=True, low=True))
        self.play(self.strips.cuts.enter(), self.under.enter())
        words = "10th percentile\n{few_under:second} of {few} under"
        self.know(few_under=int(self.low().sum()))
        self.line_name = Tag(words, self.strips.first_cut, side="right", size=44, colour="fit")
        self.wait_for("That cut")
        self.play(self.line_name.enter())

    @beat()
    def more_strips(self) -> None:
        if self.strips.cuts.row_count() > 1:
            self.say("Do the same for other groups, all along. Each has a cut of its own.")
            self.play(self.plot.to(**self.strips.view(first=False), seconds=1.6), self.line_name.leave())
            self.play(self.strips.show_all(), self.single_out(first=False))
            self.low.set(self.strips.members(first=False, low=True))

    @beat()
    def tenth(self) -> None:
        self.say(
            "A quantile line does that job for every x at once. Count all the {rows}:" + self.count_under(0.1, "low")
        )
        fit = self.fit
        self.line.set(line=lambda: self.sweep.at(self.quantile()))
        self.play(self.line.enter(seconds=1.5), self.line_name.leave())
        self.wait_for("Count")
        self.low.set(lambda: self.line.line().is_above(fit.x, fit.y))
        colours = self.context.theme.rows(["data", "second"])
        rows = self.cloud.to(muted=0.0, radius=self.cloud.usual_radius, pinning=1.0)
        self.cloud.set(colour=lambda: colours[self.low().astype(int)])
        self.play(leave(*self.strips), rows, self.plot.to(box=LEFT, **self.whole, seconds=1.5))
        self.gauge, self.line_name = ShareUnder(RIGHT, fit, self.line), self.named("10th percentile")
        self.play(enter(*self.gauge, self.line_name, stagger=0.1))

    @beat(
        "How is it fitted? It keeps the vertical distances least, but each one under it counts nine times. So one point under balances nine above."
    )
    def weights(self) -> None:
        self.gaps = Residuals(self.cloud, self.line, colour=self.cloud.colour).set(thickness=4)
        self.play(self.gaps.set(opacity=0.5).enter())
        self.wait_for("but")
        self.play(self.weigh(1, 9))

    @beat()
    def median(self) -> None:
        self.say("Count both sides alike, and it climbs to the median line. Now" + self.count_under(0.5, "median"))
        self.climb(0.5, "median", 1, 1)

    @beat()
    def ninetieth(self) -> None:
        self.say(
            "Count the ones above nine times, and it reaches the 90th percentile. Now" + self.count_under(0.9, "high")
        )
        self.climb(0.9, "90th percentile", 9, 1)

    @beat("Each percentile has a line of its own. Compare their slopes.")
    def three_lines(self) -> None:
        self.keep()
        (left, right), ends = STAGE.columns(4, 1, gap=48), self.sweep.lines(self.plot.x_at(1))
        self.play(
            leave(self.under, self.gaps, *self.costs, self.line, self.line_name, *self.gauge),
            self.plot.to(box=left, y=span_of(self.plot.y_span(), ends, pad=0.01)),
            self.cloud.to(muted=0.3, colour="data"),
        )
        words = (
            "10th percentile\nslope {low_slope}",
            "median\nslope {median_slope}",
            "90th percentile\nslope {high_slope}",
        )
        middle = float(np.clip(self.kept[1].ends()[1][0, 1], right.bottom + 200, right.top - 200))
        boxes = Box(right.left, middle - 200, right.right, middle + 200).rows(1, 1, 1)[::-1]
        for line, template, box in zip(self.kept, words, boxes, strict=True):
            x, y = line.ends()[1][0]
            leader = Segments(SCREEN, x + 8, y, box.left - 12, box.centre[1], colour="chance", thickness=2)
            name = Label(template, box, anchor="left", size=40, colour="fit")
            self.play(line.to(opacity=1.0, thickness=6), enter(leader, name, stagger=0))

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
        self.play(gap.enter(seconds=0.6))
        first = Bracket(self.plot, ends(), x=low, colour="residual")
        self.play(first.appear(), Tag("gap {width}", first, size=44, width=width()).enter())
        self.play(at.to(low + 0.8 * (high - low), seconds=3, ease=gentle))
        self.play(Tag("gap {width}", self.plot.at(at(), ends()[1]), size=44, colour="residual", width=width()).enter())
        self.wait(1.5)

    def single_out(self, first: bool) -> Animation:
        chosen, growth = self.strips.members(first=first), 0.8 if first else 0.4
        return self.cloud.to(muted=1.0 * ~chosen, radius=self.cloud.usual_radius * (1 + growth * chosen))

    def keep(self) -> None:
        """Leave a trace of the line as it is."""
        self.kept.append(Trend(self.plot, self.line.line(), thickness=3, opacity=0.5, dashed=self.quantile() != 0.5))
        self.add(self.kept[-1])

    def count_under(self, quantile: float, name: str) -> str:
        on_it = self.sweep.at(quantile).share_on(self.fit.x, self.fit.y)
        self.know(**{f"{name}_on_it": figure(on_it, percent())})
        ties = f", and {{{name}_on_it}} exactly on it" if on_it > 0.03 else ""
        return f" {{{name}_share}} lie under it{ties}."

    def named(self, words: str) -> Tag:
        return Tag(words, self.line, side="top", size=44)

    def weigh(self, above: int, under: int) -> Animation:
        """Say what a distance costs on each side, and draw the dear ones brighter."""
        lean = self.fit.slope
        corner = self.plot.at(self.plot.x_at(0.85 if lean > 0 else 0.15), self.plot.y_at(0))
        self.costs = (
            corner_tag("above: × {weight}", self.plot, lean, colour="data", weight=above),
            Tag("under: × {weight}", corner, size=44, leader=False, colour="second", weight=under),
        )
        shades = 0.15 + 0.85 * np.array([above, under]) / (above + under)
        return together(appear(*self.costs), self.gaps.to(opacity=lambda: shades[self.low().astype(int)]))

    def climb(self, quantile: float, name: str, above: int, under: int) -> None:
        self.keep()
        self.play(self.quantile.to(quantile, seconds=3, ease=gentle), leave(self.line_name, *self.costs))
        self.line_name = self.named(name)
        self.play(self.line_name.enter(), self.weigh(above, under))
        self.wait(1)
