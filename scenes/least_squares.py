import numpy as np

import mathcore
from statreel.stage import STAGE, Boxes, Cell, Clip, Curve, Knob, Label, Means, Piles, Plot, Pour, Residuals, Segments
from statreel.stage import Squares, Tag, Trend, Tween, Valley, beat, corner_tag, enter, figure, gentle, leave, like
from statreel.stage import out_and_back, roughly, rounded, scatter, square_on


class LeastSquares(Clip):
    """Of all the lines through a cloud of points, which fits best?"""

    title = "Least squares"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        self.poor = mathcore.poor_line(fit)
        self.turn_needed = fit.slope - self.poor.slope
        self.know(ssr=figure(fit.ssr, like(fit.ssr, 4)))
        self.left, self.right = STAGE.columns(3, 2)
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, self.poor)
        self.misses = Residuals(self.cloud, self.line)
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)

    def slope_now(self) -> float:
        return float(self.line.line().slope)

    def ssr_now(self) -> float:
        return self.fit.ssr_of(self.line.line())

    @beat("Here are {n} {rows}. Which straight line fits them best? Start with a poor guess.")
    def guess(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.wait_for("Start")
        self.play(self.line.enter())

    @beat("Each point misses the line by some amount, up or down. That miss is its residual.")
    def residuals(self) -> None:
        self.play(self.misses.enter(seconds=3))
        self.miss_name = Tag("residuals", self.misses)
        self.play(self.miss_name.enter())

    @beat("Can we just add them up? No: ups and downs can cancel, even for a poor line.")
    def signs_cancel(self) -> None:
        above, below = self.poor.residual_totals(self.fit.x, self.fit.y)
        self.know(above=above, below=below)
        signs = np.where(self.fit.residuals_of(self.poor) > 0, "residual", "second")
        self.play(self.plot.to(box=self.left), self.miss_name.leave(), self.misses.to(colour=signs))
        sums, panel, names = self.right.inset(40, 0).rows(1, 7, 0.8, gap=12)
        piles = Piles(self.misses, (above, below), panel)
        left, right = names.columns(1, 1, gap=0)
        ups, downs = Label("ups", left, colour="residual"), Label("downs", right, colour="second")
        self.play(piles.enter(seconds=2.5), enter(ups, downs))
        total = Label("{above:residual} + {below:second} = 0", sums, size=44)
        self.play(total.enter())
        self.sums = piles, ups, downs, total

    @beat("So turn each miss into a square. Its area is what that miss costs.")
    def square(self) -> None:
        self.play(leave(*self.sums), self.misses.to(colour="residual", muted=1.0, seconds=0.5))
        fit = self.fit
        self.yard = Plot(self.right, (-0.75, 2.1), (-0.2, 2.3), axes="", equal=True)
        # The square that will least change its size as it flies to the yard.
        sides = np.abs(fit.residuals_of(self.poor)) * self.plot.holds(fit.x, fit.y) / self.plot.units()[1]
        row = np.argmin(np.abs(sides - 1 / self.yard.units()[1]))
        self.first = square_on(self.plot, fit.x[row], fit.y[row], self.line)
        self.play(self.first.enter())
        self.play(self.squares.enter(seconds=1.8, lag=0.5))

    @beat("A miss twice as big now costs four times as much.")
    def four_times(self) -> None:
        side = Knob(1.0)
        miss = Segments(self.yard, 0, side, 0, 0, colour="residual", thickness=8)
        cost = Boxes(self.yard, 0, 0, side, side, colour="residual", thickness=3)
        self.play(self.first.turn_into(cost), self.first.leave())
        times = Tag("miss\n× {miss}", miss, side="left", size=40, miss=rounded(side, 1))
        area = Tag("cost × {cost}", cost, size=40, cost=rounded(lambda: side() ** 2, 1))
        self.play(*(mark.appear(seconds=0.5) for mark in (miss, times, area)))
        self.play(side.to(2.0, seconds=1.5))
        grid = Segments(self.yard, [1, 0], [0, 1], [1, 2], [2, 1], colour="residual", thickness=2)
        self.play(grid.enter(seconds=0.5))

    @beat("Add up all the squares, and the line has one score. It is the {RSS_in_words}, or {RSS}.")
    def score(self) -> None:
        self.play(leave(*self.marks_on(self.yard)))
        readout, panel = self.right.rows(1, 9)
        valley = Valley(panel, self.fit, self.line, x_title="Slope of the line", y_title="{RSS}")
        self.valley, self.ball, self.heights = valley.plot, valley.ball, valley.plot.y_span()
        self.column = Segments(
            self.valley, self.slope_now, 0, self.slope_now, self.ssr_now, colour="residual", thickness=10
        )
        self.play(self.valley.enter())
        self.play(Pour(self.squares, self.column).enter(seconds=2.2), self.column.enter(seconds=2.2))
        self.readout = Label("{RSS} = {ssr}", readout, size=44, colour="residual", ssr=self.ssr_now)
        self.play(self.ball.enter(), self.readout.enter())

    @beat("This line runs through the point of means. Lift it or lower it from there, and the score only gets worse.")
    def height(self) -> None:
        means, lift = Means(self.plot, self.fit), (0.8 * self.ssr_now() / self.fit.n) ** 0.5
        self.pivot = means.x, means.y, Tag("point of means", means.point.set(radius=12), side="bottom-right")
        self.play(means.enter(), self.pivot[2].enter(), self.valley.to(y=(0, 1.9 * self.ssr_now())))
        self.wait_for("Lift")
        for way in (1, -1):
            self.play(self.line.to(line=self.poor.shifted(way * lift), seconds=2, ease=out_and_back))

    @beat("So turn it about that point. The squares shrink, and the score falls.")
    def turn(self) -> None:
        self.traced = Knob[float](self.slope_now)
        slopes = Cell(lambda: np.linspace(self.poor.slope, self.traced(), 80))
        self.add(Curve(self.valley, slopes, lambda: self.fit.ssr_at_slope(slopes()), colour="residual"))
        self.play(
            self.turn_to(-0.1, seconds=4), *(mark.leave(2) for mark in self.pivot), self.valley.to(y=self.heights)
        )

    @beat("Turn too far, and the squares swell again. The scores trace out a valley.")
    def overshoot(self) -> None:
        self.play(self.turn_to(0.9, seconds=3.2))
        self.traced.set(self.slope_now())

    @beat(
        "The valley has one lowest point. The line that sits there is the least-squares line. Its formula turns x into a prediction, called {y_hat}."
    )
    def settle(self) -> None:
        self.play(self.turn_to(-0.3, seconds=1.5))
        self.play(self.turn_to(0.1, seconds=0.9))
        self.play(self.turn_to(0, seconds=0.7))
        best = Tag("slope {slope}", self.ball)
        self.play(best.enter(), self.squares.to(muted=0.8))
        equation = corner_tag("{y_hat} = {intercept} + {slope} {x_var}", self.plot, self.fit.slope, colour="fit")
        self.wait_for("Its formula")
        self.play(equation.gather(best))
        (left, right), (bottom, _) = self.plot.x_span(), self.plot.y_span()
        x = self.x_within_data(
            "at", mathcore.round_x(self.fit, (self.fit.x_mean + min(right, self.fit.x_range.high)) / 2)
        )
        y = self.fit.line(x)
        trace = Segments(self.plot, x, [bottom, y], [x, left], y, thickness=5, tips="arrow", layer=-10)
        self.play(trace.enter(seconds=2.5, lag=0.5), leave(self.squares, self.misses))
        words, guess = "{at} → about {guess}", roughly(y, self.fit.y_sd)
        self.play(Tag(words, self.plot.at(x, y), side="top-left", size=42, guess=guess).enter(), self.cloud.mute())
        self.wait(2)

    def turn_to(self, beyond: float, seconds: float) -> Tween:
        """Turn to the best slope, and this share of the whole turn beyond it."""
        slope = self.fit.slope + beyond * self.turn_needed
        return self.line.to(line=self.poor.with_slope(slope), seconds=seconds, ease=gentle)
