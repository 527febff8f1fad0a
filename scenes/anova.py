import math


import numpy as np

import mathcore
from statreel.stage import SCREEN, STAGE, Anchor, Boxes, Bracket, Cell, Clip, Cloud, Formula, Knob, Label, Plot, Pour
from statreel.stage import Residuals, Rule, Segments, Squares, SumBar, SumSquare, Table, Tag, Trend
from statreel.stage import appear, beat, enter, explained_gaps, figure, gentle, leave, mute, p_value, rounded, scatter
from statreel.stage import square_on, sums_of_squares, together

ROWS = {"the line": "fit", "residuals": "residual", "total": "text"}
COLUMNS = {"": 3, " ": 5, "Sum of squares": 5, "df": 2.8, "Mean square": 5, "F": 4, "p": 2.8}
ABOVE, BELOW = STAGE.rows(1, 2, gap=28)
YARD, SIDE = BELOW.columns(2, 1)[0], BELOW.slice(0.62, 1)
SUMS, SHUFFLES = SIDE.rows(1, 1), 7


class Anova(Clip):
    """How does the ANOVA table split the variation, and what is F?"""

    title = "The ANOVA table"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        self.know(**sums_of_squares(fit), df=fit.df, total_df=fit.n - 1)
        self.know(mean_square=figure(fit.residual_variance, digits=5))
        self.know(f=figure(fit.f, digits=5), t=figure(fit.t, digits=5), p=figure(fit.p_value, p_value))
        self.know(slope=figure(fit.slope, digits=6), se=figure(fit.slope_se, digits=6))
        self.left, self.right = STAGE.columns(5, 3)
        self.note("sums are rounded")
        self.table = Table(ABOVE, COLUMNS, ROWS)
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.mean_line, colour="chance")
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)

    @beat(
        "Does the line explain more than noise would? The analysis of variance, or ANOVA, tells us. Take every point's gap to the mean. Square the gaps, and add them up. That is the total sum of squares, or TSS."
    )
    def total(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.4))
        gaps = Residuals(self.cloud, self.line)
        self.wait_for("Take")
        self.play(gaps.enter(seconds=2))
        self.play(self.squares.enter(seconds=1.2, lag=0.4), self.plot.to(box=self.left), gaps.leave(1))
        heading, column = self.right.rows(1, 9, gap=8)
        column, self.words = column.columns(2, 3, gap=28)
        self.bar = SumBar(column, self.fit.r_squared)
        self.whole = Boxes(SCREEN, *column.bounds, colour="residual", fill=0.75, thickness=0)
        self.play(
            Pour(self.squares, self.whole).enter(seconds=2), self.whole.enter(seconds=2), self.bar.outline.appear()
        )
        self.names = [Label("total {tss}", heading, anchor="left", size=40)]
        self.play(self.names[0].enter())

    @beat("The fitted line splits each gap in two. One part it explains, and the rest is the residual.")
    def split(self) -> None:
        fit, explained = self.fit, explained_gaps(self.cloud, self.line, self.fit.y_mean)
        self.gaps = explained, Residuals(self.cloud, self.line)
        self.add(Rule(self.plot, y=fit.y_mean))
        self.play(
            self.squares.leave(),
            self.whole.to(fill=0.12),
            *(it.appear(seconds=0.5) for it in self.gaps),
            self.line.to(colour="fit"),
        )
        self.play(self.line.to(line=fit.line, seconds=2, ease=gentle))
        row = mathcore.overshooting_row(fit, self.plot.holds(fit.x, fit.y))
        x, fitted = fit.x[row], fit.line(fit.x[row])
        lower = Segments(self.plot, x, fit.y_mean, x, fitted, colour="fit", thickness=10)
        upper = Segments(self.plot, x, fitted, x, fit.y[row], colour="residual", thickness=10)
        self.example = lower, Tag("the line's part", lower, side="left"), upper, Tag("residual", upper, side="left")
        self.play(enter(*self.example), mute(*self.gaps))

    @beat("Square the line's part. Do that at every point, and add up.")
    def explained(self) -> None:
        self.squares = Squares(self.cloud, self.fit.mean_line, lean=self.fit.slope, start=self.fit.line, colour="fit")
        first = square_on(self.plot, self.example[0].x0(), self.fit.y_mean, self.line).set(colour="fit")
        self.play(leave(*self.example[1:], *self.gaps), first.enter())
        self.play(self.squares.enter(seconds=1.2, lag=0.4), first.leave(1.2), self.example[0].leave())
        self.add_up(self.bar.gone.set(fill=0.75), "the line\n{explained}", "top-left")

    @beat("Do the same for the residuals. Together, the two sums fill the total.")
    def unexplained(self) -> None:
        before, self.squares = self.squares, Squares(self.cloud, self.line, lean=self.fit.slope)
        self.play(before.leave(), self.squares.enter(seconds=1.2, lag=0.4))
        self.add_up(self.bar.left, "residuals\n{ssr}", "bottom-left")

    @beat("Those two parts, and their total, are the rows of the ANOVA table. Picture the residuals' part as a square.")
    def the_table(self) -> None:
        fit, bars = self.fit, (self.bar.gone, self.bar.left, self.bar.outline)
        self.bars = [bar.on_screen() for bar in bars]
        self.remove(*bars, self.whole)
        self.add(*self.bars)
        self.play(leave(self.plot, *self.marks_on(self.plot)))
        cells = [self.table.cell(row, " ").inset(0, 14) for row in range(3)]
        self.sums = self.table.fill("Sum of squares", ["{explained}", "{ssr}", "{tss}"])
        places = cells[0].slice(0, fit.r_squared), cells[1].slice(fit.r_squared, 1), cells[2]
        moves = (bar.fly_to(place, 1.8) for bar, place in zip(self.bars, places, strict=True))
        flights = together(*(it.gather(*self.names, seconds=1) for it in self.sums), stagger=0.6)
        self.play(*moves, flights, *(it.leave(2) for it in self.names))
        self.play(self.table.enter())
        self.yard = Plot(YARD, (0, 1), (0, 1), axes="", equal=True).unclipped()
        self.scale = Knob(fit.residual_variance**-0.5 / math.ceil(fit.df**0.5))
        self.big = SumSquare(self.yard, 0.66, fit.explained, lambda: -self.scale(), "fit")
        self.small = SumSquare(self.yard, 0.78, fit.ssr, self.scale, "residual")
        self.play(self.bars[1].turn_into(self.small, 1.4))

    @beat(
        "We had {n} {rows}, and fitted an intercept and a slope. That leaves {df} degrees of freedom, or df. Cut their square into that many tiles."
    )
    def degrees_of_freedom(self) -> None:
        self.counts = self.table.fill("df", ["1", "{df}", "{total_df}"])
        self.left_over = Formula('"df" = {n} - 2 = {df}', SUMS[0].slice(0.15, 1), colour="residual")
        self.play(self.left_over.enter(seconds=1.5))
        self.wait_for("degrees")
        self.play(self.counts[1].gather(self.left_over), self.table.headings["df"].pulse(2))
        self.wait_for("Cut")
        self.slices = self.small.tiles(self.fit.residual_variance, count=self.fit.df)
        self.play(self.slices.enter(seconds=1.8, lag=0.9), self.small.leave(1.8))

    @beat("Keep one tile. It is called the mean square, and it measures the noise.")
    def mean_squares(self) -> None:
        self.means = self.table.fill("Mean square", ["{explained}", "{mean_square}"])
        self.tile = SumSquare(self.yard, 0.78, self.fit.residual_variance, self.scale, "residual").set(fill=1.0)
        self.play(self.tile.appear(seconds=0.3), self.slices.mute(), self.left_over.leave())
        self.share = Formula("{ssr} / {df} = {mean_square}", SUMS[0].slice(0.15, 1), colour="residual")
        self.one = Tag("one tile", self.tile, side="right", size=40)
        self.play(self.one.enter(), self.share.gather(self.sums[1], self.counts[1]))
        self.play(self.means[1].gather(self.share))

    @beat(
        "Zoom out, and bring in the line's part. The line fits one number more than the mean does. So it has 1 df, and stays whole."
    )
    def the_line(self) -> None:
        self.play(self.scale.to(min(self.scale(), (self.fit.explained or self.fit.ssr) ** -0.5)), self.share.leave())
        self.play(self.bars[0].turn_into(self.big, 1.4))
        self.play(enter(*self.counts[::2]), self.means[0].gather(self.sums[0]))
        self.play(self.slices.leave())
        self.play(self.scale.to(max(self.fit.explained, self.fit.residual_variance) ** -0.5))

    @beat("How many tiles fit into the line's square? That count is F.")
    def f_ratio(self) -> None:
        self.tiles = self.big.tiles(self.fit.residual_variance)
        self.play(self.tiles.enter(seconds=2.4, lag=0.95), self.big.to(fill=0.25, thickness=4, seconds=0.5))
        self.ratio = Formula("F = {explained:fit} / {mean_square:residual} = {f}", SUMS[0])
        self.play(self.ratio.gather(*self.means))
        self.play(self.table.entry(0, "F", "{f}", colour="text").gather(self.ratio, seconds=1))

    @beat(
        "What would noise alone give? Shuffle the values of y, and work out F again. Shuffle after shuffle, the line's square averages about one tile."
    )
    def if_flat(self) -> None:

        shuffles = [mathcore.fit(self.fit.x, self.rng.permutation(self.fit.y)) for _ in range(SHUFFLES)]
        words, panel = SIDE.rows(1, 5, gap=8)
        plot = Plot(panel, self.plot.x_span(), self.plot.y_span(), ticks="")
        self.shuffled = cloud = Cloud(plot, self.fit.x, self.fit.y).set(pinning=0.0)
        f, self.far = Cell(lambda: min(cloud.fit().f, 1e15)), self.scale()
        reading = Label("F = {f}", words, size=46, f=rounded(f, 1))
        self.supposed = plot, cloud, Trend(plot, lambda: cloud.fit().line), reading
        self.big.set(root=lambda: self.tile.root() * f() ** 0.5)
        self.play(together(self.ratio.leave(), appear(*self.supposed), stagger=1))
        self.play(cloud.to(y=shuffles[0].y, seconds=2.5))
        near = 0.95 / self.tile.root() / np.clip(max(it.f for it in shuffles), 5, 25) ** 0.5
        self.play(self.scale.to(near), self.tiles.leave(), self.big.to(fill=0.75))
        for shuffle in shuffles[1:]:
            self.play(cloud.to(y=shuffle.y, seconds=0.35))
            self.wait(0.55)

    @beat()
    def ours(self) -> None:
        diagnosis = mathcore.diagnose(self.fit)
        self.know(robust_p=figure(diagnosis.robust_slope.p_value, p_value))
        uneven = (
            " These data lack equal noise. A test that allows for that gives p = {robust_p}." * diagnosis.unequal_spread
        )
        self.say("Ours holds {f} tiles. The chance of so many, with no true slope, is p = {p}." + uneven)
        self.play(self.scale.to(self.far), self.tiles.appear(), self.big.to(fill=0.25))
        self.play(self.shuffled.to(y=self.fit.y, seconds=2))
        self.play(together(leave(*self.supposed), self.ratio.appear(), stagger=1))
        self.play(self.table.fly_in(0, "p", "{p}", self.big))

    @beat("Count the tiles along one side. That is the size of t: the slope over its SE. So F is t squared.")
    def t_squared(self) -> None:
        edge = Bracket(self.yard, (0, self.big.y1()), x=self.big.x0() + 0.06, colour="text")
        name = Tag("|t| = {t}", edge, side="right", size=40, t=abs(self.fit.t))
        self.play(enter(edge, name, stagger=0.8))
        self.wait_for("the slope")
        self.play(Formula("t^2 = ({slope:fit} / {se:doubt})^2 = {f}", SUMS[1]).gather(self.ratio, seconds=1.8))
        self.wait(1.5)

    def add_up(self, part: Boxes, words: str, anchor: Anchor) -> None:
        self.play(Pour(self.squares, part).enter(seconds=2), part.enter(seconds=2))
        self.names.append(Label(words, self.words, anchor=anchor, size=40, colour=part.colour()))
        self.play(self.names[-1].enter())
