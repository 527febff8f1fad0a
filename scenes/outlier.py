import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Dots, Figure, Knob, Label, Mark, Segments, Tag, Trend
from statreel.stage import beat, dashed_line, enter, figure, fixed, gentle, leave, like, scatter, span_of, square_on

PULL = 1.6
"""How far above the data a point is dragged, in ranges of y."""
BANNER, PANEL = STAGE.rows(1, 10, gap=0)
READINGS = BANNER.columns(1, 1)


class Outlier(Clip):
    """How far can one point pull the line?"""

    title = "One stray point"
    data = "engel"
    needs_scatter = False

    def prepare(self) -> None:
        fit = self.fit
        far = float(fit.y.max() + PULL * np.ptp(fit.y))
        self.middle = mathcore.drag(fit, mathcore.nearest_row(fit, fit.x_mean), far)
        self.edge = mathcore.drag(fit, mathcore.edge_row(fit), far)
        self.know(
            middle_slope=self.slope_figure(self.middle.after.slope), edge_slope=self.slope_figure(self.edge.after.slope)
        )
        self.plot, self.cloud = scatter(self.sample, PANEL, zoom=False)
        self.tall = span_of(fit.y, far, self.edge.after.line(np.array(fit.x_range)))
        try:
            self.rest: mathcore.Fit | None = mathcore.without_row(fit, self.edge.row)
            self.know(without=self.slope_figure(self.rest.slope), with_it=self.slope_figure(fit.slope))
        except mathcore.DataError:
            self.rest = None
        self.progress = Knob(0.0)
        self.line = Trend(self.plot, fit.line)
        self.before = dashed_line(self.plot, fit.line, layer=-22)

    def slope_figure(self, slope: float) -> Figure:
        return figure(slope, like(max(abs(self.fit.slope), self.fit.sd_ratio / 2)))

    @beat("This line rests on {n} {rows}. How far can just one of them move it?")
    def the_line(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.line_name = self.reading("slope {now}", self.line, READINGS[0])
        self.play(self.line_name.enter(), self.before.appear())

    @beat()
    def from_the_middle(self) -> None:
        if self.middle.squares_turns:
            effect = "and the line follows it."
        elif self.middle.squares_follows:
            effect = "and the line lifts, but hardly turns."
        else:
            effect = "yet the line hardly moves."
        which = "a point near the middle" if self.middle.leverage < 1.5 / self.fit.n else "one point"
        self.say(f"Take {which}, and drag it away. Its square swells, " + effect)
        self.play(self.plot.to(y=self.tall))
        self.pick(self.middle)
        self.play(self.progress.to(1.0, seconds=3, ease=gentle))

    @beat()
    def from_the_edge(self) -> None:
        if self.edge.squares_follows:
            effect = "To shrink that square, the line swings after it."
        else:
            effect = "Among so many points, even this one moves the line little."
        self.say("Now take the point at the edge, and drag it just as high. " + effect)
        self.put_back()
        self.pick(self.edge)
        self.play(self.progress.to(1.0, seconds=3.2, ease=gentle))
        self.before_name = Tag("before", self.before, side="bottom")
        self.play(self.before_name.enter())

    @beat(
        "The line is a see-saw, resting on the point of means. In the middle, the point has the least power to turn it. The further out it sits, the more leverage it has."
    )
    def leverage(self) -> None:
        drag, x = self.edge, self.dot.x
        slid = Cell(lambda: drag.slid_to(x()))
        self.line.set(line=lambda: slid()[0])
        middle, floor = Cell(lambda: slid()[0].x0), self.plot.y_at(0.08)
        pivot = Dots(self.plot, middle, lambda: slid()[0].y0, colour="text", marker="triangle", radius=16)
        arm = Segments(self.plot, middle, floor, x, floor, colour="text", tips="arrows")
        posts = Segments(self.plot, lambda: [middle(), x()], floor, lambda: [middle(), x()], [pivot.y(), drag.y(1)])
        self.know(leverage=figure(drag.leverage, fixed(3)))
        name = Label("leverage {leverage}", READINGS[1], size=42, leverage=lambda: slid()[1])
        known: list[Mark] = []
        if self.rest:
            without = Trend(self.plot, self.rest.line, colour="text", thickness=2, layer=-22)
            known = [without, Tag("without this point: {without}", without, side="bottom")]
        self.see_saw = pivot, posts.set(thickness=2, opacity=0.5), arm, *known, name
        self.play(pivot.enter(), leave(self.square, self.before, self.before_name))
        self.play(pivot.pulse())
        self.play(enter(*self.see_saw[1:], stagger=0.1))
        self.play(x.to(self.fit.x_mean, seconds=2.5, ease=gentle))
        self.wait_for("The further")
        self.play(x.to(drag.x, seconds=2.5, ease=gentle))
        self.line.set(line=lambda: drag.squares_line(self.progress()))

    @beat()
    def absolute_distance(self) -> None:
        if self.edge.absolute_resists:
            effect = "Here it resists: it moves far less. But enough leverage would swing it too."
        else:
            effect = "It often resists, but not here: this point has too much leverage."
        self.say("This other line keeps the sum of distances least, with no squaring. " + effect)
        self.play(leave(*self.see_saw, self.line_name), self.progress.to(0.0), self.before.appear())
        other = Trend(self.plot, lambda: self.edge.absolute_line(self.progress()), colour="second")
        name = self.reading("least distances: slope {was} → {now}", other, READINGS[1])
        ghost = Trend(self.plot, other.line(), colour="second", thickness=2, opacity=0.6)
        gap = Segments(
            self.plot, self.edge.x, self.dot.y, self.edge.x, lambda: other.line()(self.edge.x), colour="second"
        )
        self.rival = other, gap, ghost, name, self.reading("least squares: slope {was} → {now}", self.line, READINGS[0])
        self.play(enter(*self.rival, stagger=0.3))
        self.play(self.progress.to(1.0, seconds=3.5, ease=gentle))

    @beat()
    def leave_it_out(self) -> None:
        back = leave(*self.rival), self.progress.to(0.0), self.plot.to(y=self.fit.y, seconds=1.5)
        if (rest := self.rest) is None:
            self.say("Back to the real data. Without that point there would be no line to fit, so check it with care.")
            self.play(*back)
            return
        verdict = (
            "That point matters, so report both."
            if mathcore.sways(self.fit, rest)
            else "That is within one standard error, so it matters little."
        )
        self.say("Back to the real data. The slope is {with_it}, and without that point {without}. " + verdict)
        self.play(*back)
        self.play(self.line_name.enter())
        self.wait_for("and without")
        self.play(self.dot.leave(1.8), self.line.to(line=rest.line, seconds=1.8))
        self.play(Tag("with it: {with_it}", self.before, side="bottom").enter())

    def pick(self, drag: mathcore.Drag) -> None:
        """Single out a point. From here on, it and the line follow `progress`."""
        self.line.set(line=lambda: drag.squares_line(self.progress()))
        self.dot = Dots(self.plot, drag.x, lambda: drag.y(self.progress()), colour="text", radius=13)
        self.home = Dots(self.plot, drag.x, drag.y(0), colour="text", radius=17, marker="ring")
        self.square = square_on(self.plot, drag.x, self.dot.y, self.line).set(fill=0.2)
        others = self.cloud.usual_opacity * (np.arange(self.fit.n) != drag.row)
        self.play(enter(self.home, self.dot, self.square, stagger=0.2), self.cloud.to(opacity=others))

    def reading(self, words: str, line: Trend, box: Box) -> Label:
        now = Cell(lambda: self.slope_figure(line.line().slope))
        return Label(words, box, size=42, colour=line.colour(), was=now(), now=now)

    def put_back(self) -> None:
        self.play(self.progress.to(0.0))
        self.play(leave(self.dot, self.home, self.square), self.cloud.to(opacity=self.cloud.usual_opacity, seconds=0.5))
