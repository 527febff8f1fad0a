import mathcore
from statreel.stage import STAGE, Anchor, Boxes, ChanceFs, Clip, Cloud, Formula, Label, Plot, Pour, Residuals, Rule
from statreel.stage import Segments, Squares, SumBar, Table, Tag, Tiling, Trend, appear, beat, enter, explained_gaps
from statreel.stage import figure, gentle, leave, mute, p_value, rounded, scatter, square_on, sums_of_squares, together
from statreel.stage import unmute

ROWS = {"the line": "fit", "residuals": "residual", "total": "text"}
COLUMNS = {"": 3, " ": 5, "Sum of squares": 5, "df": 2.8, "Mean square": 5, "F": 4, "p": 2.8}
(LEFT, RIGHT), (ABOVE, BELOW) = STAGE.columns(5, 3), STAGE.rows(1, 2, gap=28)
HEADING, (BAR, WORDS) = RIGHT.rows(1, 9, gap=8)[0], RIGHT.rows(1, 9, gap=8)[1].columns(2, 3, gap=28)
YARD, SIDE = BELOW.columns(2, 1)[0], BELOW.slice(0.62, 1)
SUMS, SHUFFLES = SIDE.rows(1, 1), 5


class Anova(Clip):
    """How does the ANOVA table split the variation, and what is F?"""

    title = "The ANOVA table"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        self.know(**sums_of_squares(fit), df=fit.df, total_df=fit.n - 1)
        self.know(mean_square=figure(fit.residual_variance, digits=5))
        self.know(f=figure(fit.f, digits=5), t=figure(fit.t, digits=5), p=figure(fit.p_value, p_value))
        self.note("sums are rounded")
        self.table, self.tiling = Table(ABOVE, COLUMNS, ROWS), Tiling(YARD, fit)
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.mean_line, colour="chance")
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)

    @beat(
        "Does a sloping line explain more than noise would? The analysis of variance, or ANOVA, tells us. Take every point's gap to the mean. Square the gaps, and add them up. That is the total sum of squares, or TSS."
    )
    def total(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.4))
        gaps = Residuals(self.cloud, self.line)
        name = Tag("the mean", self.line, side="bottom")
        self.play(name.enter())
        self.wait_for("Take")
        self.play(gaps.enter(seconds=2), name.leave(2))
        self.play(self.squares.enter(seconds=1.2, lag=0.4), self.plot.to(box=LEFT), gaps.leave(1))
        self.bar, self.whole = SumBar(BAR, self.fit.r_squared), SumBar(BAR, 0).left
        pour = Pour(self.squares, self.whole).enter(seconds=2)
        self.play(pour, self.whole.enter(seconds=2), self.bar.outline.appear())
        self.names = [Label("total {tss}", HEADING, anchor="left", size=40)]
        self.play(self.names[0].enter())

    @beat("Each gap is the sum of two parts. The fitted line explains one, and the other is the residual.")
    def split(self) -> None:
        fit, explained = self.fit, explained_gaps(self.cloud, self.line, self.fit.y_mean)
        self.gaps = explained, Residuals(self.cloud, self.line)
        self.add(Rule(self.plot, y=fit.y_mean))
        self.play(self.squares.leave(), self.whole.to(fill=0.12), appear(*self.gaps), self.line.to(colour="fit"))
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

    @beat("Do the same for the residuals. Taken over all the points, the two sums fill the total.")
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
        self.play(self.bars[1].turn_into(self.tiling.residuals, 1.4))

    @beat(
        "We had {n} {rows}, and fitted an intercept and a slope. That leaves {df} degrees of freedom, or df. Cut their square into that many tiles."
    )
    def degrees_of_freedom(self) -> None:
        self.counts = self.table.fill("df", ["1", "{df}", "{total_df}"])
        self.left_over = Formula('"df" = {n} - 2 = {df}', SUMS[0].slice(0.15, 1), colour="residual")
        self.play(self.left_over.enter(seconds=1.5))
        self.play(self.counts[1].gather(self.left_over), self.table.headings["df"].pulse(2))
        self.wait_for("Cut")
        self.play(self.tiling.cut_up())

    @beat("Keep one tile. It is called the mean square, and it measures the noise.")
    def mean_squares(self) -> None:
        self.means, tile = self.table.fill("Mean square", ["{explained}", "{mean_square}"]), self.tiling.tile
        self.play(tile.appear(seconds=0.3), self.tiling.cut.mute(), self.left_over.leave())
        self.share = Formula("{ssr} / {df} = {mean_square}", SUMS[0].slice(0.15, 1), colour="residual")
        self.play(Tag("one tile", tile, side="right", size=40).enter(), self.share.gather(self.sums[1], self.counts[1]))
        self.play(self.means[1].gather(self.share))

    @beat("Zoom out, and bring in the line's part. It has 1 df, for the slope, so it stays whole.")
    def the_line(self) -> None:
        self.play(self.tiling.make_room(), self.share.leave())
        self.play(self.bars[0].turn_into(self.tiling.line, 1.4))
        self.play(enter(*self.counts[::2]), self.means[0].gather(self.sums[0]), self.tiling.cut.leave())
        self.play(self.tiling.zoom(self.fit.f, self.fit.residual_variance))

    @beat("How many tiles fit into the line's square? That count is F.")
    def f_ratio(self) -> None:
        self.play(self.tiling.lay())
        self.ratio = Formula("F = {explained:fit} / {mean_square:residual} = {f}", SUMS[0])
        self.play(self.ratio.gather(*self.means))
        self.f = self.table.entry(0, "F", "{f}", colour="text")
        self.play(self.f.gather(self.ratio, seconds=1))

    @beat("What would noise alone give? Shuffle the values of y. Then work out the line's square and the tile again.")
    def if_flat(self) -> None:
        tiling, (words, panel) = self.tiling, SIDE.rows(1, 5, gap=8)
        plot = Plot(panel, self.plot.x_span(), self.plot.y_span(), ticks="")
        self.shuffled = cloud = Cloud(plot, self.fit.x, self.fit.y).set(pinning=0.0)
        reading = Label("F = {f}", words, size=46, f=rounded(lambda: min(cloud.fit().f, 1e15), 1))
        self.supposed = plot, cloud, Trend(plot, lambda: cloud.fit().line), reading
        self.entries = *self.sums, *self.means, *self.counts, self.f
        tiling.follow(cloud.fit)
        self.play(together(self.ratio.leave(), appear(*self.supposed), stagger=1), tiling.laid.leave(1))
        self.play(tiling.line.to(fill=0.75), mute(*self.entries))
        self.play(cloud.to(y=self.rng.permutation(self.fit.y), seconds=3))

    @beat("Zoom in, and shuffle again and again. F tends to be only a tile or so.")
    def shuffles(self) -> None:
        self.play(self.tiling.zoom(6, self.fit.tss / self.fit.df))
        for _ in range(SHUFFLES):
            self.play(self.shuffled.to(y=self.rng.permutation(self.fit.y), seconds=0.35))
            self.wait(0.55)

    @beat("Now put the real values back.")
    def unshuffled(self) -> None:
        self.play(self.tiling.zoom(self.fit.f, self.fit.residual_variance), self.shuffled.to(y=self.fit.y, seconds=2))
        self.play(self.tiling.laid.appear(), self.tiling.line.to(fill=0.25), unmute(*self.entries))

    @beat("With no true slope, the values of F heap up like this. Ours is {f}.")
    def by_chance(self) -> None:
        self.chance = ChanceFs(SIDE, self.fit, self.rng)
        self.play(leave(*self.supposed))
        self.play(self.chance.enter())
        self.wait_for("Ours")
        self.play(self.chance.out_to_ours())

    @beat()
    def ours(self) -> None:
        diagnosis = mathcore.diagnose(self.fit)
        self.know(robust_p=figure(diagnosis.robust_slope.p_value, p_value))
        uneven = " That assumes equal noise, which these data lack. With a robust test, p = {robust_p}."
        answer = " So the line explains more than noise would." * diagnosis.is_clear
        self.say("The chance of an F at least that big is p = {p}." + uneven * diagnosis.unequal_spread + answer)
        self.play(self.table.fly_in(0, "p", "{p}", self.chance.ours))
        self.play(self.chance.ours.pulse(2))
        if answer:
            self.wait_for("So the")
            self.play(self.tiling.line.pulse(2), self.bars[0].pulse(2))

    @beat(
        "Count the tiles along one side. That is the size of t: the slope over its SE. With one predictor, F is t squared."
    )
    def t_squared(self) -> None:
        edge = self.tiling.edge()
        name = Tag("|t| = {t}", edge, side="right", size=40, t=abs(self.fit.t))
        self.play(enter(edge, name, stagger=1), together(leave(*self.chance), self.ratio.appear(), stagger=1))
        self.wait_for("the slope")
        self.play(Formula("t^2 = ({t})^2 = F", SUMS[1]).gather(name, seconds=1.8))
        self.wait(1.5)

    def add_up(self, part: Boxes, words: str, anchor: Anchor) -> None:
        self.play(Pour(self.squares, part).enter(seconds=2), part.enter(seconds=2))
        self.names.append(Label(words, WORDS, anchor=anchor, size=40, colour=part.colour()))
        self.play(self.names[-1].enter())
