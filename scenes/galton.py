import math

import numpy as np

import mathcore
from statreel.stage import STAGE, Clip, Cloud, Dots, Fallback, Mark, Plot, Rule, Segments, Tag, Trend, Tween, beat
from statreel.stage import corner_tag, dashed_line, enter, figure, fixed, leave, own_units, rise_over_run, sd_units
from statreel.stage import span_of, together

TIGHT = 0.95
SQUARE = STAGE.columns(1, 4, 1)[1]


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
        self.groups: list[Fallback] = []
        if self.heights:
            self.know(distinct=mathcore.distinct_points(fit))
            self.note("women's heights × 1.08")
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
        tied = " Heights were rounded, so we draw tied dots a little apart."
        self.tell(
            "Now move each child to the height in Galton's table." + tied,
            "Now let each point move to where it really is.",
        )
        self.play(self.cloud.to(y=self.fit.y, jitter_y=1.0, seconds=3.5, lag=0.55, order=self.fit.x), self.same.leave())
        mean, cloud = Rule(self.plot, y=self.fit.y_mean), self.cloud
        # Plain dots keep their places when we zoom, which a cloud's parted ties do not.
        self.dots = Dots(self.plot, *cloud.drawn(), radius=cloud.usual_radius, opacity=cloud.usual_opacity, layer=-30)
        self.mean_name = Tag("average", mean, side="bottom", size=38)
        self.remove(cloud)
        self.add(self.dots)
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
        self.play(self.dots.to(muted=0.7), self.zoom_out(), leave(*self.groups[-1], self.mean_name))
        self.means = Dots(self.plot, x, self.dashed.line()(x), colour="text", radius=12)
        starts = Dots(self.plot, x, self.means.y(), colour="text", marker="ring", radius=14)
        self.links: tuple[Mark, ...] = (
            starts,
            Segments(self.plot, x, starts.y, x, self.means.y, colour="residual", thickness=6),
        )
        self.play(*(mark.enter(seconds=0.6) for mark in (self.means, *self.links)))
        self.play(self.means.to(y=y, seconds=1.8, lag=0.6))
        self.line = Trend(self.plot, self.dashed.line())
        self.play(self.line.appear(seconds=0.4))
        self.play(self.line.to(line=self.fit.line, seconds=1.6))
        if self.heights:
            self.equation = corner_tag("{y_hat} = {intercept} + {slope} {x_var}", self.plot, 1, colour="fit")
            self.play(self.equation.enter())
            self.wait(1.5)

    @beat()
    def in_sds(self) -> None:
        if self.heights:
            self.say(
                "On equal scales, the cloud is taller than it is wide. An average of two parents varies less than one child. So measure both in SDs, which changes the slope's number. A perfect link would follow this new diagonal."
            )
            self.play(
                leave(self.means, *self.links, self.equation, self.dashed),
                self.plot.to(box=SQUARE, equal=True, seconds=2),
            )
            slopes = [
                Tag(it, self.line, side="bottom-right", size=40)
                for it in ("slope {slope}\nin inches", "slope {r}\nin SDs")
            ]
            self.wait_for("An average")
            self.play(slopes[0].enter(), self.dots.unmute(2))
            self.wait_for("So measure")
            self.play(
                self.plot.to(**sd_units(self.fit), seconds=2),
                together(slopes[0].leave(1), slopes[1].appear(), stagger=1),
            )
            self.links += (slopes[1],)
            self.wait_for("A perfect")
            self.play(self.dashed.set(line=self.perfect, colour="text").enter(seconds=1.5))

    @beat("In SD units, the line's slope is the correlation. One SD across goes with {r} SD up.")
    def slope_is_r(self) -> None:
        fit, (x, y) = self.fit, self.fit.within_sds(1.4)
        near = self.plot.to(box=SQUARE, x=tuple(x), y=tuple(y), equal=True, seconds=1.5)
        self.play(leave(self.means, *self.links), self.dots.mute(), near)
        run, rise = rise_over_run(self.plot, fit.line, fit.x_mean, fit.x_sd)
        one = Tag("1 SD", run, side="bottom" if fit.slope > 0 else "top", size=42)
        perfect = Tag("a perfect link", self.dashed, side="top-left", size=38)
        self.step = run, one, rise, Tag("r = {r}", rise, side="right", size=42), perfect
        self.play(enter(*self.step, stagger=0.5))

    @beat()
    def the_word(self) -> None:
        self.tell(
            "On average, the extremes fall back towards the mean. Galton called it regression, and the name stuck to the line.",
            "The line expects extremes to fall back towards the mean. That is where the word regression comes from.",
        )
        x = np.linspace(*self.fit.x_range, 14)
        pulls = Segments(self.plot, x, self.perfect(x), x, self.fit.line(x), colour="residual", tips="arrow")
        wide = self.plot.to(box=STAGE, x=self.fit.x, y=span_of(self.y_range, self.perfect(x), pad=0), equal=False)
        self.play(leave(*self.step), wide, self.dots.to(muted=0.7))
        self.play(pulls.enter(seconds=3, lag=0.6, order=np.abs(x - self.fit.x_mean)))

    @beat()
    def no_bunching(self) -> None:
        if self.heights:
            self.say("Yet heights do not bunch up over time. Middling parents have tall and short children too.")
            middling = np.abs(mathcore.standardise(self.fit.x)) < 0.5
            x, y = self.dots.x()[middling], self.dots.y()[middling]
            children = Dots(self.plot, x, self.fit.y_mean, colour="second", radius=1.4 * self.dots.radius())
            self.wait_for("Middling")
            self.play(children.appear(seconds=0.4), self.dots.mute())
            self.play(children.to(y=y, seconds=2))
            self.wait(2)

    def tell(self, of_heights: str, in_general: str) -> None:
        self.say(of_heights if self.heights else in_general)

    def verdict(self, group: mathcore.GroupMean) -> str:
        if abs(self.fit.r) > TIGHT:
            return "with so tight a link, there is little room to fall back."
        return "nearer the mean." if group.regresses else "for this group, no nearer the mean."

    def follow(self, group: mathcore.GroupMean, name: str) -> None:
        """Set a group's average against the diagonal, in close-up."""
        fit, x, expected = self.fit, group.x_mean, self.dashed.line()(group.x_mean)
        if self.groups:
            self.play(leave(*self.groups[-1]), self.zoom_out())
        self.groups.append(Fallback(self.dots, group.rows[self.cloud.rows], group, (x, expected)))
        self.play(self.dots.mute(), self.groups[-1].rows.appear())
        self.play(self.groups[-1].gather())
        near = span_of(fit.x_mean, x, pad=0.4), span_of(fit.y_mean, expected, group.y_mean, pad=0.4)
        self.play(self.plot.to(x=near[0], y=near[1], seconds=1.2), self.groups[-1].rows.to(muted=0.6))
        before, after = ("parents", "children") if self.heights else ("{x}", "{y}")
        self.play(self.groups[-1].compare(f"{before} {{{name}_x}}", f"{after} {{{name}_y}}"))
        self.wait(0.8)

    def zoom_out(self) -> Tween:
        return self.plot.to(x=self.fit.x, y=self.y_range)
