import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Bracket, Cell, Clip, Formula, Knob, Label, Pour, Residuals, Rule, Segments
from statreel.stage import Squares, Strip, SumBar, Tag, Trend
from statreel.stage import beat, corner_tag, enter, figure, gentle, leave, percent, rounded, scatter, sums_of_squares
from statreel.stage import up_to_one


SLIGHT = 0.02


class RSquared(Clip):
    """How much of the variation does the line account for?"""

    title = "R squared"
    data = "engel"

    def prepare(self) -> None:
        fit = self.fit
        self.know(**sums_of_squares(fit), share=figure(fit.r_squared, percent()))
        self.know(
            s=figure(fit.residual_se, digits=4), within=fit.count_within(2), held=figure(fit.share_within(2), percent())
        )
        self.left, self.right = STAGE.columns(1, 1)
        self.top, self.panel = self.right.rows(1, 3.3, gap=28)
        self.plot, self.cloud = scatter(self.sample)
        self.line = Trend(self.plot, fit.mean_line, colour="chance")
        self.misses = Residuals(self.cloud, self.line)
        self.squares = Squares(self.cloud, self.line, lean=fit.slope)

    @beat("Suppose we knew nothing of {x}. Our best guess of {y} would be its mean. Here is how far that misses.")
    def the_mean(self) -> None:
        self.play(enter(self.plot, self.cloud, stagger=0.5))
        self.mean_name = Tag("mean {y_mean}", self.line, side="bottom")
        self.play(enter(self.line, self.mean_name, stagger=0.6))
        self.wait_for("Here is")
        self.play(self.misses.enter())

    @beat("Turn those gaps into squares, and pour them all into one box. That is the total sum of squares, or TSS.")
    def total(self) -> None:
        self.play(self.plot.to(box=self.left), self.mean_name.leave())
        self.play(self.squares.enter(seconds=1.4, lag=0.4), self.misses.mute())
        side = self.panel.height
        self.bar = SumBar(
            Box(self.panel.left, self.panel.bottom, self.panel.left + side, self.panel.top),
            lambda: self.fit.r_squared_of(self.line.line()),
        )
        self.play(self.bar.outline.appear(seconds=0.4))
        self.play(Pour(self.squares, self.bar.left).enter(seconds=2.2), self.bar.left.enter(seconds=2.2))
        self.tss = Label(
            "TSS = {tss}",
            Box(self.panel.left, self.top.bottom, self.panel.left + side, self.top.top),
            anchor="bottom",
            size=44,
        )
        self.play(self.tss.enter())

    @beat()
    def tilt(self) -> None:
        change = "The squares shrink" if self.fit.r_squared > SLIGHT else "The squares barely change"
        self.say(f"Now let the line tilt to the best fit. {change}. What is left is the {{RSS_in_words}}, or {{RSS}}.")
        mean = Rule(self.plot, y=self.fit.y_mean)
        beside = Box(self.panel.left + self.panel.height + 20, self.panel.bottom, self.panel.right, self.panel.top)
        self.went, self.stays = beside.rows(1, 1)
        self.rss = Label(
            "{RSS}\n{ssr}",
            self.stays,
            anchor="bottom-left",
            colour="residual",
            ssr=lambda: self.fit.ssr_of(self.line.line()),
        )
        self.add(mean, self.bar.gone)
        self.play(self.line.to(colour="fit", seconds=0.5), self.rss.enter())
        self.play(self.line.to(line=self.fit.line, seconds=4, ease=gentle))
        self.mean = mean

    @beat("The share that went is called {R2}. Here it is {share} of the TSS.")
    def the_share(self) -> None:
        self.share = Label("{share}\nremoved", self.went, anchor="top-left", size=40, colour="fit")
        self.play(self.bar.gone.to(fill=0.6), self.share.enter())
        self.rule = Formula("{R2} = 1 - {ssr:residual} / {tss} = {r_squared:fit}", self.top)
        self.play(self.rule.gather(self.rss, self.tss, seconds=1.8), self.tss.leave(0.1))
        self.play(self.rule.part("r_squared").pulse())

    @beat(
        "Give the whole a side of 1, and reshape that share into a square. Its side is the correlation, without the sign. So {R2} is r times r."
    )
    def r_times_r(self) -> None:
        fit, space, width = self.fit, self.bar.left.space, Knob(1.0)
        depth = Cell(lambda: fit.r_squared / max(width(), 1e-12))
        self.bar.gone.set(x1=width, y0=lambda: 1 - depth())
        self.bar.left.set(x0=lambda: [0, width()], y0=lambda: [0, 1 - depth()], y1=lambda: [1 - depth(), 1])
        size, whole = figure(abs(fit.r), up_to_one(3)), Bracket(space, (0, 1), x=1.05, colour="chance")
        one = Label("1", space.at(1.09, 0.5), anchor="left", size=44)
        self.play(enter(whole, one), self.share.leave(), self.rss.leave())
        self.play(width.to(abs(fit.r), seconds=2))
        self.wait_for("Its side")
        sides = Segments(space, 0, 1, [width(), 0], [1, 1 - depth()], colour="text", thickness=7)
        name = Label("side {side}", space.at(0, 1), anchor="top-left", size=44, plate=True, offset=(28, -24), side=size)
        self.sides = sides, name, whole, one, corner_tag("r = {r}", self.plot, fit.slope)
        self.play(enter(sides, name, self.sides[-1], stagger=0.5))
        square = Formula("{R2} = r^2 = {r} × {r} = {r_squared:fit}", self.top)
        self.play(self.rule.becomes(square, seconds=1.5))
        self.rule, self.width = square, width

    @beat(
        "Now share the {RSS} among the points, less 2 for the line's two numbers. That gives a typical square. Its side, {s}, is a typical gap: the residual standard error, or SE."
    )
    def residual_se(self) -> None:
        fit, (self.wider, right) = self.fit, STAGE.columns(3, 2)
        self.rule_box, self.count_box = right.inset(0, 100).rows(1, 1)
        self.play(leave(self.squares, self.mean, self.rule, *self.sides), self.width.to(1.0), self.misses.unmute())
        typical = self.bar.left.on_screen()
        self.remove(self.bar.left)
        self.add(typical)
        self.play(leave(self.bar.gone, self.bar.outline))
        x = self.plot.x_at(0.7)
        (x0, y0), (_, y1) = self.plot.to_screen(x, fit.line(x) + np.array([0, fit.residual_se]))
        rule = Formula("s = sqrt({ssr:residual} / ({n} - 2)) = {s:residual}", self.rule_box)
        self.play(typical.fly_to(Box(x0 + y0 - y1, y0, x0, y1), 2), rule.gather({"ssr": typical.spot()}, seconds=2))
        self.reach = Knob(1.0)
        self.strip = Strip(self.plot, fit.line, lambda: self.reach() * fit.residual_se)
        self.typical = typical, Tag("{s}", typical, side="top-left", size=40)
        self.wait_for("Its side")
        self.play(self.strip.enter(seconds=1.4), self.misses.leave(), self.typical[1].gather(rule))

    @beat()
    def within_two(self) -> None:
        line = "Widen the strip to two residual SEs. It holds {within} of the {n} {rows}, or {held}."
        if mathcore.diagnose(self.fit).unequal_spread:
            line += " But the noise is uneven, so no one gap is typical everywhere."
        self.say(line)
        fit = self.fit
        count = Label(
            "within {reach} residual SEs:\n{within} of {n}",
            self.count_box,
            size=44,
            colour="data",
            reach=rounded(self.reach, 1),
            within=lambda: fit.count_within(self.reach()),
        )
        colours = self.context.theme.rows(["second", "data"])
        self.play(leave(*self.typical), self.plot.to(box=self.wider, seconds=0.6))
        self.play(count.enter(), self.cloud.to(colour=lambda: colours[fit.is_within(self.reach()).astype(int)]))
        self.play(self.reach.to(2.0, seconds=2.5, ease=gentle))
        self.wait_for("or {held}")
        self.play(self.cloud.to(swell=~fit.is_within(2), seconds=1.2))
