from itertools import pairwise

import numpy as np

import mathcore
from statreel.stage import STAGE, Boxes, Cell, Clip, Dots, Formula, Knob, Label, Rule, Segments, SliderMap, Squares
from statreel.stage import Tag, Trend
from statreel.stage import beat, down_to_zero, enter, figure, gentle, in_turn, leave, level_figure, like, line_digits
from statreel.stage import rise_over_run, scatter, short, span_of, trimmed

FAR_FROM_ZERO = 4
"""In SDs. Further out, the intercept's contours are slivers, and a height in the data serves."""


class SlopeIntercept(Clip):
    """What do the line's two numbers mean?"""

    title = "Slope and intercept"
    data = "engel"
    needs_scatter = False

    def prepare(self) -> None:
        fit = self.fit
        self.run = mathcore.round_run(fit)
        rise = fit.line.rise(self.run)
        style = short(rise, line_digits(fit)).style
        self.know(run=figure(self.run, trimmed), rise=figure(rise, style), change=figure(abs(rise), style))
        self.banner, self.panel = STAGE.rows(1, 9, gap=8)
        self.plot, self.cloud = scatter(self.sample, self.panel)
        self.whole = self.plot.x_span(), self.plot.y_span()
        self.line = Trend(self.plot, fit.line, span=fit.x_range)

    @beat("The line that fits these {n} {rows} comes down to two numbers. What do they mean?")
    def two_numbers(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.equation = Formula("{y_hat} = {intercept:second} + {slope:fit} {x_var}", self.banner, size=54)
        self.play(self.equation.enter())
        self.play(in_turn(self.equation.part("intercept").pulse(), self.equation.part("slope").pulse()))

    @beat(
        "First the slope. Step {run} to the right, and the line changes by {rise}. That rise, over the run, is the slope."
    )
    def rise_over_run(self) -> None:
        fit, run = self.fit, self.run
        first = max(fit.x_mean - 1.5 * run, fit.x_range.low)
        self.last = min(fit.x_mean + 1.5 * run, fit.x_range.high) - run
        self.x = Knob(min(first, self.last))
        near = np.array(span_of(self.x(), self.last + run, pad=0.25))
        tall = span_of(fit.line(near), fit.y_mean + np.multiply((-1, 1), fit.residual_se / 2))
        self.play(self.plot.to(x=tuple(near), y=tall, seconds=1.2), self.cloud.to(muted=0.6, pinning=0.0))
        self.across, self.up = rise_over_run(self.plot, fit.line, self.x, run)
        self.run_name = Tag("run {run}", self.across, side="bottom" if fit.slope > 0 else "top", size=40)
        self.rise_name = Tag("rise {rise}", self.up, side="right", size=40)
        self.play(enter(self.across, self.run_name, self.up, self.rise_name, stagger=0.5))
        self.wait_for("That rise")
        self.ratio = Label("slope = {rise:fit} / {run} = {slope:fit}", self.banner, size=48)
        self.play(self.equation.leave())
        self.play(self.ratio.gather(self.run_name, self.rise_name))

    @beat()
    def everywhere(self) -> None:
        way = {"rises": "{change} more", "falls": "{change} less", "is flat": "no change"}
        self.say(
            "It is the same all along. On average, a step of {run} in {x} goes with "
            + way[self.fit.direction]
            + " in {y}. That need not be cause and effect."
        )
        self.play(self.x.to(self.last, seconds=3, ease=gentle))
        shift = float(np.clip(self.fit.x_range.high - self.last - self.run, 0, 4 * self.run))
        x, y = np.add(self.plot.x_span(), shift), np.add(self.plot.y_span(), self.fit.line.rise(shift))
        self.play(self.x.to(self.last + shift, seconds=4), self.plot.to(x=tuple(x), y=tuple(y), seconds=4))

    @beat("Now zoom out, and follow the line to an x of 0. Its height there, {intercept}, is the intercept.")
    def to_zero(self) -> None:
        fit = self.fit
        self.play(leave(self.across, self.up, self.run_name, self.rise_name, self.ratio))
        x, y = down_to_zero(self.whole[0]), span_of(self.whole[1], fit.intercept, pad=0.08)
        self.axis = Rule(self.plot, x=0)
        self.play(
            self.plot.to(x=x, y=y), self.axis.enter(), self.equation.appear(), self.cloud.to(muted=0.0, pinning=1.0)
        )
        self.edge = float(np.clip(0, *fit.x_range))
        self.x.set(self.edge if fit.zero_is_outside else fit.x_mean)
        self.dot = Dots(self.plot, self.x, lambda: fit.line(self.x()), colour="second", radius=14)
        self.beyond = Trend(
            self.plot, fit.line, span=lambda: (self.edge, self.x() if fit.zero_is_outside else 0), dashed=True
        )
        self.play(self.dot.enter(seconds=0.4), self.beyond.appear(seconds=0.4))
        self.play(self.x.to(0.0, seconds=1.6))
        zero = float(np.clip(0, *y))
        self.bar = Segments(self.plot.unclipped(), 0, zero, 0, fit.intercept, colour="second", thickness=10)
        self.height = Tag("{intercept}", self.dot, side="top-right", size=42)
        self.play(self.bar.enter(), self.height.gather(self.equation))

    @beat()
    def no_data_there(self) -> None:
        if not self.fit.zero_is_outside:
            self.say("Here 0 lies within the data, so the intercept is a real prediction.")
            self.play(self.dot.pulse(), self.cloud.pulse())
            return
        self.know(nearest=level_figure(self.edge, self.fit.x_sd, is_year=self.sample.predictor.is_year))
        self.say(
            "But the data come no nearer than {nearest}. Nothing was seen at 0, so the intercept only anchors the line."
        )
        bottom, top = self.plot.y_span()
        gap = Boxes(self.plot, self.edge, bottom, 0, top, colour="chance", fill=0.16, thickness=0, sideways=True)
        self.play(gap.enter(seconds=1.5))
        self.play(
            Tag(
                "no data from\n0 to {nearest}", self.plot.at(self.edge / 2, top), side="bottom", colour="chance"
            ).enter()
        )

    @beat()
    def sliders(self) -> None:
        fit = self.fit
        is_far = abs(fit.x_mean) > FAR_FROM_ZERO * fit.x_sd
        at = self.x_within_data("at", None) if is_far else 0.0
        self.say("Two sliders can give any line. One moves it up and down, and the other turns it.")
        self.path = mathcore.slider_descent(fit, mathcore.poor_line(fit, 0.55, 0.55), at_x=at)
        levels = mathcore.contour_levels(fit, self.path[0])
        rings = np.stack([mathcore.ssr_contour(fit, ssr, at_x=at) for ssr in levels], axis=1)
        self.play(leave(self.equation, self.bar, *self.marks_on(self.plot, but=(self.cloud, self.line))))
        left, right = STAGE.columns(1, 1)
        self.readout, panel = right.rows(1, 9, gap=8)
        near = {"x": self.whole[0], "y": self.whole[1]} if is_far else {}
        self.play(self.plot.to(box=left, **near), self.line.to(span=self.plot.x_span))
        self.line.set(line=fit.line.anchored_at(at))
        self.map = SliderMap(panel, self.line, rings, "Height at {at}" if is_far else "Intercept")
        pivot = Dots(self.plot, at, self.map.lift, colour="second", radius=12)
        style = like(float(np.abs(rings[0]).max()), 4 if is_far else 3)
        words = ("height" if is_far else "intercept") + " {height:second},  slope {slope:fit}"
        height = Cell(lambda: figure(self.map.lift(), style))
        self.settings = Label(words, self.readout, size=44, height=height, slope=self.map.slope)
        self.play(enter(*self.map, pivot, self.settings, stagger=0.1))
        self.play(self.line.to(line=self.path[0].with_slope(fit.slope), seconds=1.4))
        self.play(self.line.to(line=self.path[0], seconds=1.4))

    @beat(
        "Each pair of settings is a dot on this map. These rings are the valley, seen from above. Each joins the lines that have the same {RSS}. Go round a ring, and the {RSS} never changes."
    )
    def the_map(self) -> None:
        self.play(enter(self.map.guides, self.map.ball, stagger=0.2))
        self.know(ssr=figure(self.fit.ssr, like(self.fit.ssr or self.fit.tss, 4)))
        self.score = Label(
            "{RSS} = {ssr}", self.readout, size=44, colour="residual", ssr=lambda: self.fit.ssr_of(self.line.line())
        )
        self.squares = Squares(self.cloud, self.line, lean=self.fit.slope)
        self.play(self.squares.enter(), self.settings.becomes(self.score))
        self.play(self.map.contours.enter(seconds=1.5, lag=0.6, order=-np.arange(self.map.contours.row_count())))
        turn, start = Knob(0.0), self.path[0]
        self.line.set(line=lambda: mathcore.around_contour(self.fit, start, turn()))
        self.wait_for("that have")
        self.play(turn.to(1.0, seconds=5, ease=gentle))

    @beat(
        "Inwards, the {RSS} falls. Nudge one slider, then the other, then both together. At the centre lies the least-squares line."
    )
    def descend(self) -> None:
        for move, (start, end) in enumerate(pairwise(self.path)):
            step = Segments(self.map.plot, start.slope, start.y0, end.slope, end.y0, colour="text")
            seconds = 1.8 if move == len(self.path) - 2 else max(1.3 * 0.75**move, 0.5)
            self.play(self.line.to(line=end, seconds=seconds), step.enter(seconds=seconds))
        equation = Tag("{y_hat} = {intercept:second} + {slope} {x_var}", self.line, side="top-left", size=42)
        self.play(equation.enter(), self.map.ball.pulse(), self.squares.mute())
        self.wait(2)
