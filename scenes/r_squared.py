import math
from typing import Any

import mathcore
from statreel.stage import STAGE, Cell, Clip, Figure, Formula, Knob, Label, Pour, Residuals, Rule, Segments, Squares
from statreel.stage import Strip, SumBar, SumSquare, Tag, Trend, Within
from statreel.stage import appear, beat, corner_tag, enter, figure, gentle, leave, percent, rounded, scatter, square_on
from statreel.stage import sums_of_squares, together, up_to_one

SLIGHT = 0.02
LEFT, RIGHT = STAGE.columns(1, 1)
TOP, PANEL, FOOT = RIGHT.rows(2.4, 7.4, 1, gap=12)
BOX, BESIDE = PANEL.columns(PANEL.height, PANEL.width - PANEL.height - 20, gap=20)
OVER, UNDER = (row.slice(0, BOX.width / row.width) for row in (TOP, FOOT))
BANNER, WIDE = STAGE.rows(1, 9, gap=0)


class RSquared(Clip):
    """How much of the variation does the line account for?"""

    title = "R squared"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        self.know(**sums_of_squares(fit), share=figure(fit.r_squared, percent()), df=fit.df)
        self.know(s=figure(fit.residual_se, digits=4), within=fit.count_within(2))
        self.know(held=figure(fit.share_within(2), percent()))
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.mean_line, colour="chance")
        self.misses = Residuals(self.cloud, self.line)
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)
        self.removed = Knob(lambda: fit.r_squared_of(self.line.line()))
        self.bar = SumBar(BOX, self.removed)

    @beat("Suppose we knew nothing of {x}. Our best guess of {y} would be its mean. Here is how far that misses.")
    def the_mean(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.mean_name = Tag("mean {y_mean}", self.line, side="bottom")
        self.play(enter(self.line, self.mean_name, stagger=0.6))
        self.wait_for("Here is")
        self.play(self.misses.enter())

    @beat("Turn those gaps into squares, and pour them all into one box. That is the total sum of squares, or TSS.")
    def total(self) -> None:
        self.play(self.squares.enter(seconds=1.4, lag=0.4), self.misses.leave(), self.mean_name.leave())
        self.play(self.plot.to(box=LEFT))
        pour = Pour(self.squares, self.bar.left).enter(seconds=2.2)
        self.play(pour, self.bar.left.enter(seconds=2.2), self.bar.outline.appear())
        self.tss = Label("TSS = {tss}", UNDER, size=42)
        self.play(self.tss.enter())

    @beat()
    def tilt(self) -> None:
        change = "The squares shrink" if self.fit.r_squared > SLIGHT else "The squares barely change"
        self.say(f"Now let the line tilt to the best fit. {change}. What is left is the {{RSS_in_words}}, or {{RSS}}.")
        self.mean, ssr = Rule(self.plot, y=self.fit.y_mean), Cell(lambda: self.fit.ssr_of(self.line.line()))
        self.rss = Label("{RSS}\n{ssr}", BESIDE, anchor="bottom-left", size=42, colour="residual", ssr=ssr)
        self.add(self.mean, self.bar.gone)
        self.play(self.line.to(colour="fit", seconds=0.5), self.rss.enter())
        self.play(self.line.to(line=self.fit.line, seconds=4, ease=gentle))

    @beat("The line removed {share} of the total. That share is called {R2}.")
    def the_share(self) -> None:
        is_real = Cell(lambda: math.isclose(self.removed(), self.fit.r_squared))
        share = Cell(lambda: figure(self.removed() if is_real() else round(self.removed(), 2), percent()))
        self.share = Label("{share}\nremoved", BESIDE, anchor="top-left", size=42, colour="fit", share=share)
        self.play(self.bar.gone.to(fill=0.6), self.share.enter(), self.squares.to(muted=0.5))
        self.rule = Formula('{R2} = 1 - {RSS:residual} / "TSS" = 1 - {ssr:residual} / {tss} = {r_squared:fit}', TOP)
        self.play(self.rule.gather(self.rss, self.tss, seconds=1.8))
        self.play(self.rule.part("r_squared").pulse(3))

    @beat("Suppose the cloud had no tilt. The line would remove nothing, and {R2} would be 0.")
    def no_tilt(self) -> None:
        fit, self.r = self.fit, Knob(self.fit.r)
        self.removed.set(lambda: self.r() ** 2)
        self.cloud.set(y=lambda: mathcore.with_correlation(fit, self.r()).y)
        self.line.set(line=lambda: fit.line.with_slope(self.r() * fit.sd_ratio))
        self.reading = Label("{R2} = {r_squared}", OVER, size=56, colour="fit", r_squared=self.live(self.removed))
        self.credit("Simulated data")
        self.play(leave(self.rss, self.squares), self.misses.appear(), self.rule.becomes(self.reading))
        self.play(self.r.to(0.0, seconds=3, ease=gentle))
        self.wait(0.8)

    @beat("If every point lay on the line, it would remove everything, and {R2} would be 1.")
    def all_on_it(self) -> None:
        self.play(self.r.to(math.copysign(1, self.fit.r), seconds=3.5, ease=gentle))

    @beat(
        "Take a cloud in between. Give the box a side of 1, and reshape the removed part into a square. Its side is the size of the correlation, r."
    )
    def r_square(self) -> None:
        self.width = width = Knob(1.0)
        depth, space = Cell(lambda: self.removed() / max(width(), 1e-12)), self.bar.left.space
        self.play(self.r.to(math.copysign(0.5, self.fit.r), seconds=2, ease=gentle))
        self.bar.gone.set(x1=width, y0=lambda: 1 - depth())
        self.bar.left.set(x0=lambda: [0, width()], y0=lambda: [0, 1 - depth()], y1=lambda: [1 - depth(), 1])
        self.one = Label("side 1", self.tss.at(), size=44)
        self.play(together(self.tss.leave(), self.one.appear(), stagger=1))
        self.play(width.to(lambda: abs(self.r()), seconds=2))
        sides = Segments(space, 0, 1, lambda: [width(), 0], lambda: [1, 1 - depth()], thickness=8)
        side = self.live(Cell(width))
        name = Label("side {side}", space.at(0, 1), anchor="top-left", offset=(22, -22), size=36, plate=True, side=side)
        self.sides = sides, name, corner_tag("r = {r}", self.plot, self.fit.slope, r=self.live(self.r))
        self.play(enter(*self.sides))

    @beat("Whatever the cloud, {R2} is r times r.")
    def r_times_r(self) -> None:
        values: dict[str, Any] = {"r": self.live(self.r), "r_squared": self.live(self.removed)}
        self.product = Label("{R2:fit} = {r} × {r} = {r_squared:fit}", TOP, size=52, **values)
        self.play(self.reading.becomes(self.product))
        self.wait(1)
        self.play(self.r.to(self.fit.r, seconds=2, ease=gentle))
        self.cloud.set(y=self.fit.y)
        self.credit(self.sample.source)

    @beat(
        "But how big is a typical miss? Enlarge what is left, and cut it into equal tiles. Make one for each point, less 2 for the line's two numbers."
    )
    def tiles(self) -> None:
        fit, yard = self.fit, Within(BOX)
        scale = fit.residual_variance**-0.5 / math.ceil(fit.df**0.5)
        whole = SumSquare(yard, 0, fit.ssr, scale, "residual")
        self.play(self.width.to(1.0), leave(self.product, *self.sides))
        self.play(leave(self.mean, self.share, self.one, self.bar.gone, self.bar.outline))
        self.wait_for("Enlarge")
        self.play(self.bar.left.turn_into(whole, 1.4), self.bar.left.leave(0.1), self.rss.appear())
        self.pieces = whole.tiles(fit.residual_variance, count=fit.df)
        self.tile = SumSquare(yard, 0, fit.residual_variance, scale, "residual")
        self.play(self.pieces.enter(seconds=2.5, lag=0.9), whole.leave(2.5))

    @beat(
        "One tile is a typical square. Its side, {s}, is a typical miss. It is called the residual standard error, or residual SE."
    )
    def residual_se(self) -> None:
        fit, x, self.reach = self.fit, self.plot.x_at(0.7), Knob(1.0)
        self.typical = square_on(self.plot, x, fit.line(x) + fit.residual_se, self.line).set(fill=0.9)
        self.rule = Formula('"residual SE" = sqrt({ssr:residual} / ({n} - 2)) = {s:residual}', TOP)
        self.play(self.tile.turn_into(self.typical, 1.6), self.pieces.mute(), self.misses.leave())
        self.play(self.rule.gather(self.rss))
        self.strip = Strip(self.plot, fit.line, lambda: self.reach() * fit.residual_se)
        self.side = Tag("{s}", self.typical, side="top-left", size=42)
        self.play(self.strip.enter(seconds=1.4), self.side.gather(self.rule))

    @beat()
    def within_two(self) -> None:
        fit, line = (
            self.fit,
            "Shade all within two residual SEs of the line. It holds {within} of the {n} {rows}, or {held}.",
        )
        uneven = " But the noise is uneven: misses are bigger in some places."
        self.say(line + uneven * mathcore.diagnose(fit).unequal_spread)
        reach, within = rounded(self.reach, 2), Cell(lambda: fit.count_within(self.reach()))
        self.count = Label("within {reach} residual SEs: {within} of {n}", BANNER, size=46, reach=reach, within=within)
        self.play(leave(self.typical, self.side, self.rule, self.pieces, self.rss))
        self.play(together(self.plot.to(box=WIDE), self.count.enter(), stagger=0.8))
        self.play(self.reach.to(2.0, seconds=2, ease=gentle))
        self.rings = self.cloud.rings(~fit.is_within(2))
        self.play(self.rings.enter(seconds=1.5, lag=0.6))

    @beat(
        "So {R2} is the share of the variation that the line removes, or explains. The residual SE is the size of a typical miss, overall."
    )
    def both(self) -> None:
        self.play(leave(self.rings, self.count), self.reach.to(1.0))
        self.play(self.plot.to(box=LEFT))
        self.play(appear(*self.bar, self.share, self.tss, self.reading))
        self.wait_for("The residual")
        self.play(Tag("residual SE {s}", self.strip, side="top-left", size=42).enter(), self.strip.pulse(3))

    def live(self, value: Cell[float]) -> Cell[Figure]:
        return Cell(lambda: figure(value(), up_to_one(3)))
