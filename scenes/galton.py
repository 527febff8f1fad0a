import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Cloud, Dots, Mark, Plot, Rule, Segments, Tag, Trend, Tween
from statreel.stage import beat, corner_tag, dashed_line, enter, figure, fixed, leave, own_units, rise_over_run
from statreel.stage import rounded, sd_units, span_of


TIGHT = 0.95


class Galton(Clip):
    """Why are the children of tall parents tall, but less so?"""

    title = "Regression to the mean"
    data = "galton"

    def prepare(self) -> None:
        fit = self.fit
        self.heights = self.sample.bundled == "galton"
        self.short, self.tall = mathcore.tail_groups(fit, 0.08 if self.heights else 0.15)
        self.perfect = fit.line.with_slope(math.copysign(fit.sd_ratio, fit.slope))
        start = mathcore.Line(0, 0, 1) if self.heights else self.perfect
        self.y_range = span_of(fit.y, start(fit.x))
        self.plot = Plot(STAGE, fit.x, self.y_range, **(own_units(self.sample) if self.heights else sd_units(fit)))
        self.cloud = Cloud(self.plot, fit.x, fit.y)
        self.cloud.set(y=start(self.cloud.jittered_x()), jitter_y=0.0)
        self.dashed = dashed_line(self.plot, start)
        self.group_marks: list[Mark] = []
        if self.heights:
            self.know(distinct=mathcore.distinct_points(fit))
            self.note("{distinct} distinct points; women's heights × 1.08")
        for name, group in (("tall", self.tall), ("short", self.short)):
            x, y = (group.x_mean, group.y_mean) if self.heights else (group.x_z, group.y_z)
            style = fixed(1 if self.heights else 2)
            self.know(**{f"{name}_x": figure(x, style), f"{name}_y": figure(y, style)})

    @beat()
    def diagonal(self) -> None:
        self.tell(
            "Suppose each child matched their parents. Then all {n} would sit on this diagonal.",
            "Measure both in SDs. If the link were perfect, every point would sit on this diagonal.",
        )
        self.play(enter(self.plot, self.dashed, stagger=0.6))
        self.same = Tag("same height" if self.heights else "as extreme in both", self.dashed, side="top-left")
        self.play(self.cloud.enter(seconds=2.2), self.same.enter())

    @beat()
    def real_places(self) -> None:
        self.tell(
            "Now move each child to the height in Galton's table.", "Now let each point move to where it really is."
        )
        self.play(self.cloud.to(y=self.fit.y, jitter_y=1.0, seconds=3.5, lag=0.55, order=self.fit.x), self.same.leave())
        mean = Rule(self.plot, y=self.fit.y_mean)
        self.mean_name = Tag("average", mean, side="bottom", size=38)
        self.play(enter(mean, self.mean_name))

    @beat()
    def high_end(self) -> None:
        self.tell(
            "Take the tallest parents, and find their average point. They average {tall_x} inches, and their children {tall_y}. Tall, but less so.",
            "The highest in {x} average {tall_x} SDs. In {y} they average {tall_y}: " + self.verdict(self.tall),
        )
        self.follow(self.tall, "tall")

    @beat()
    def low_end(self) -> None:
        self.tell(
            "Now do the same for the shortest parents. They average {short_x} inches, and their children {short_y}. Short, but less so.",
            "The lowest average {short_x} SDs. In {y} they average {short_y}: " + self.verdict(self.short),
        )
        self.follow(self.short, "short")

    @beat("Do the same in slice after slice, all the way along. The line that fits best is flatter than the diagonal.")
    def flatter(self) -> None:
        groups = mathcore.slices(self.fit, 7)
        x, y = np.array([(group.x_mean, group.y_mean) for group in groups]).T
        plain = self.cloud.to(colour="data", muted=0.7, seconds=0.6)
        self.play(plain, self.zoom_out(), leave(*self.group_marks, self.mean_name))
        self.means = Dots(self.plot, x, self.dashed.line()(x), colour="text", radius=12)
        starts = Dots(self.plot, x, self.means.y(), colour="text", marker="ring", radius=14)
        self.links = starts, Segments(self.plot, x, starts.y, x, self.means.y, colour="residual", thickness=6)
        self.play(*(mark.enter(seconds=0.6) for mark in (self.means, *self.links)))
        self.play(self.means.to(y=y, seconds=1.8, lag=0.6))
        self.line = Trend(self.plot, self.dashed.line())
        self.play(self.line.appear(seconds=0.4))
        self.play(self.line.to(line=self.fit.line, seconds=1.6))
        if self.heights:
            self.equation = corner_tag("{y_hat} = {intercept} + {slope} {x_var}", self.plot, 1, colour="fit")
            self.play(self.equation.enter())

    @beat()
    def in_sds(self) -> None:
        if self.heights:
            self.say(
                "The children's heights are more spread out, so measure both in SDs. A perfect link would now be this steeper diagonal."
            )
            self.play(leave(self.means, *self.links, self.equation), self.plot.to(**sd_units(self.fit), seconds=2.5))
            self.wait_for("A perfect")
            self.play(self.dashed.to(line=self.perfect, seconds=2))

    @beat("In SD units, the line's slope is the correlation. One SD across goes with {r} SD up.")
    def slope_is_r(self) -> None:
        fit = self.fit
        self.play(leave(self.means, *self.links), self.cloud.to(pinning=0.0, muted=1.0))
        x, y = fit.within_sds(1.5)
        self.play(self.plot.to(x=tuple(x), y=tuple(y), seconds=1.5))
        run, rise = rise_over_run(self.plot, fit.line, fit.x_mean, fit.x_sd)
        one = Tag("1 SD", run, side="bottom" if fit.slope > 0 else "top", size=42)
        self.step = (
            run,
            one,
            rise,
            Tag("r = {r}", rise, side="right", size=42),
            Tag("a perfect link", self.dashed, side="top-left", size=38),
        )
        self.play(enter(*self.step, stagger=0.6))

    @beat()
    def the_word(self) -> None:
        self.tell(
            "On average, the extremes fall back towards the mean. Galton called it regression.",
            "The line expects extremes to fall back towards the mean. That is where the word regression comes from.",
        )
        x = np.linspace(*self.fit.x_range, 14)
        self.pulls = Segments(self.plot, x, self.perfect(x), x, self.fit.line(x), colour="residual", tips="arrow")
        self.play(leave(*self.step), self.zoom_out(), self.cloud.to(muted=0.7))
        self.play(self.pulls.enter(seconds=3, lag=0.6, order=np.abs(x - self.fit.x_mean)))

    @beat()
    def backwards(self) -> None:
        if not self.heights:
            return
        tallest = mathcore.group_mean(self.fit, mathcore.standardise(self.fit.y) > 1.5)
        self.know(children=rounded(tallest.y_z, 1), parents=rounded(tallest.x_z, 1))
        self.say(
            "It works backwards too. The tallest children have less tall parents. So heights are not evening out. An imperfect link is all it takes."
        )
        self.play(leave(self.pulls, self.line), self.single_out(tallest))
        dot = self.gather(tallest)
        self.play(Tag("children +{children} SD\nparents +{parents} SD", dot, side="left", size=42).enter())
        perfect_x = self.fit.x_mean + tallest.y_z * self.fit.x_sd
        self.play(
            Segments(self.plot, perfect_x, dot.y, dot.x, dot.y, colour="residual", thickness=6, tips="arrow").enter(
                seconds=2
            )
        )

    def tell(self, of_heights: str, in_general: str) -> None:
        self.say(of_heights if self.heights else in_general)

    def verdict(self, group: mathcore.GroupMean) -> str:
        if abs(self.fit.r) > TIGHT:
            return "with so tight a link, there is little room to fall back."
        return "nearer the mean." if group.regresses else "for this group, no nearer the mean."

    def follow(self, group: mathcore.GroupMean, name: str) -> None:
        """Gather a group into its average, and set that against the diagonal in close-up."""
        fit, x, expected = self.fit, group.x_mean, self.dashed.line()(group.x_mean)
        self.play(self.single_out(group), *([leave(*self.group_marks), self.zoom_out()] if self.group_marks else []))
        dot, start = self.gather(group), Dots(self.plot, x, expected, colour="text", marker="ring", radius=15)
        near = span_of(fit.x_mean, x, pad=0.3), span_of(fit.y_mean, expected, group.y_mean, pad=0.3)
        self.play(self.plot.to(x=near[0], y=near[1], seconds=1.5), self.cloud.to(pinning=0.0, muted=1.0))
        before, after = ("parents", "children") if self.heights else ("{x}", "{y}")
        fall = Segments(self.plot, x, expected, x, group.y_mean, colour="residual", thickness=6, tips="arrow")
        names = (
            Tag(f"{before} {{{name}_x}}", start, side="left", size=44),
            Tag(f"{after} {{{name}_y}}", dot, side="right", size=44),
        )
        self.play(enter(start, names[0], fall, names[1], stagger=0.4))
        self.wait(0.6)
        self.group_marks = [start, fall, dot, *names]

    def single_out(self, group: mathcore.GroupMean) -> Tween:
        return self.cloud.to(colour=np.where(group.rows, "second", "data"), muted=0.9 * ~group.rows)

    def gather(self, group: mathcore.GroupMean) -> Dots:
        own = np.asarray(self.cloud.drawn())[:, group.rows[self.cloud.rows]]
        copies = Dots(self.plot, *own, colour="second", radius=1.5 * self.cloud.usual_radius)
        dot = Dots(self.plot, group.x_mean, group.y_mean, colour="text", radius=12)
        self.play(copies.land_as(dot, 1.4, x=group.x_mean, y=group.y_mean))
        return dot

    def zoom_out(self) -> Tween:
        return self.plot.to(x=self.fit.x, y=self.y_range)
