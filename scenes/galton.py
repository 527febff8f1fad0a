import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Cloud, Dots, Mark, Plot, Rule, Segments, Tag, Trend
from statreel.stage import beat, dashed_line, enter, figure, fixed, leave, own_units, rise_over_run, sd_units, span_of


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
        self.group_marks, self.chosen = list[Mark](), np.zeros(fit.n, dtype=bool)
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
        self.play(self.cloud.to(y=self.fit.y, jitter_y=1.0, seconds=3.5, lag=0.55, order=self.fit.x))
        mean = Rule(self.plot, y=self.fit.y_mean)
        self.mean_name = Tag("average", mean, side="bottom")
        self.play(enter(mean, self.mean_name))

    @beat()
    def high_end(self) -> None:
        self.tell(
            "The tallest parents average {tall_x} inches. Their children average {tall_y}: tall, but less so.",
            "The highest in {x} average {tall_x} SDs. In {y} they average {tall_y}: " + self.verdict(self.tall),
        )
        self.follow(self.tall, "tall")

    @beat()
    def low_end(self) -> None:
        self.tell(
            "The shortest parents average {short_x}. Their children average {short_y}: short, but less so.",
            "The lowest average {short_x} SDs. In {y} they average {short_y}: " + self.verdict(self.short),
        )
        self.follow(self.short, "short")

    @beat("Do the same in slice after slice, all the way along. The line that fits best is flatter than the diagonal.")
    def flatter(self) -> None:
        groups = mathcore.slices(self.fit, 7)
        x, y = np.array([(group.x_mean, group.y_mean) for group in groups]).T
        plain = self.cloud.to(colour="data", muted=0.7, radius=self.cloud.usual_radius, seconds=0.6)
        self.play(plain, leave(*self.group_marks, self.mean_name))
        self.means = Dots(self.plot, x, self.dashed.line()(x), colour="text", radius=12)
        starts = Dots(self.plot, x, self.means.y(), colour="text", marker="ring", radius=14)
        self.links = starts, Segments(self.plot, x, starts.y, x, self.means.y, colour="residual", thickness=6)
        self.play(*(mark.enter(seconds=0.6) for mark in (self.means, *self.links)))
        self.play(self.means.to(y=y, seconds=1.8, lag=0.6))
        self.line = Trend(self.plot, self.dashed.line())
        self.play(self.line.appear(seconds=0.4))
        self.play(self.line.to(line=self.fit.line, seconds=1.6))
        if self.heights:
            self.equation = Tag("{y_hat} = {intercept} + {slope} {x_var}", self.line, side="bottom", size=42)
            self.play(self.equation.enter())

    @beat()
    def slope_is_r(self) -> None:
        fit = self.fit
        rule = "In SD units, the slope is the correlation. One SD across goes with {r} SD up."
        why = "The children's heights are more spread out, so measure both axes in SDs. The dashes move to match. "
        self.tell(why + rule, rule)
        self.play(leave(self.means, *self.links), *([leave(self.equation, self.same)] if self.heights else []))
        if self.heights:
            self.play(self.plot.to(**sd_units(fit), seconds=2), self.dashed.to(line=self.perfect, seconds=2))
            self.play(Tag("as extreme in both", self.dashed, side="top-left").enter())
        self.wait_for("In SD")
        x, y = fit.within_sds(1.5)
        self.play(self.plot.to(x=tuple(x), y=tuple(y), seconds=1.5), self.cloud.to(pinning=0.0, muted=1.0))
        run, rise = rise_over_run(self.plot, fit.line, fit.x_mean, fit.x_sd)
        one = Tag("1 SD", run, side="bottom" if fit.slope > 0 else "top", size=42)
        self.step = run, one, rise, Tag("r = {r}", rise, side="right", size=42)
        self.play(enter(*self.step, stagger=0.6))

    @beat()
    def the_word(self) -> None:
        self.tell(
            "On average, the extremes fall back towards the mean. Galton called it regression. Yet heights do not even out: middling parents have tall children too.",
            "The line expects extremes to fall back towards the mean. That is where the word regression comes from.",
        )
        x = np.linspace(*self.fit.x_range, 14)
        pulls = Segments(self.plot, x, self.perfect(x), x, self.fit.line(x), colour="residual", tips="arrow")
        wide = self.plot.to(x=self.fit.x, y=self.y_range)
        self.play(leave(*self.step), wide, self.cloud.to(pinning=1.0, muted=0.7))
        self.play(pulls.enter(seconds=3, lag=0.6, order=np.abs(x - self.fit.x_mean)))
        if self.heights:
            risen = (np.abs(mathcore.standardise(self.fit.x)) < 1) & (mathcore.standardise(self.fit.y) > 1)
            self.wait_for("Yet")
            self.play(self.cloud.to(muted=0.9 * ~risen, colour=np.where(risen, "second", "data")))

    def tell(self, of_heights: str, in_general: str) -> None:
        self.say(of_heights if self.heights else in_general)

    def verdict(self, group: mathcore.GroupMean) -> str:
        if abs(self.fit.r) > TIGHT:
            return "with so tight a link, there is little room to fall back."
        return "nearer the mean." if group.regresses else "for this group, no nearer the mean."

    def follow(self, group: mathcore.GroupMean, name: str) -> None:
        """Gather a group into its average, and set that against the diagonal."""
        self.chosen |= group.rows
        cloud, x, expected = self.cloud, group.x_mean, self.dashed.line()(group.x_mean)
        colours, radii = np.where(self.chosen, "second", "data"), cloud.usual_radius * (1 + 0.5 * self.chosen)
        start = Dots(self.plot, x, expected, colour="text", marker="ring", radius=14)
        dot = Dots(self.plot, x, group.y_mean, colour="text", radius=12)
        before, after = ("parents", "children") if self.heights else ("{x}", "{y}")
        is_high = expected > self.fit.y_mean
        corner = self.plot.at(x, self.plot.y_at(0 if is_high else 1))
        words = f"ring: {before} {{{name}_x}}\ndot: {after} {{{name}_y}}"
        tag = Tag(words, corner, side="top" if is_high else "bottom", size=42, leader=False)
        tag.part(f"{name}_y").hide()
        self.play(cloud.to(colour=colours, muted=np.where(group.rows, 0.0, 0.9), radius=radii), start.enter())
        self.play(tag.gather({f"{name}_x": start.spot()}, seconds=1))
        own = np.asarray(cloud.drawn())[:, group.rows[cloud.rows]]
        copies = Dots(self.plot, *own, colour="second", radius=1.5 * cloud.usual_radius)
        self.play(copies.land_as(dot, 1.6, x=x, y=group.y_mean), cloud.to(muted=0.9))
        fall = Segments(self.plot, x, expected, x, group.y_mean, colour="residual", thickness=6)
        self.play(fall.enter(), tag.part(f"{name}_y").enter(dot.spot()))
        self.group_marks += [start, fall, dot, tag]
