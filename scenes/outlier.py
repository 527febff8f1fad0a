import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Dots, Dragged, Figure, Label, Mark, Plot, Segments, Swing, Tag
from statreel.stage import Trend, appear, beat, enter, figure, gentle, leave, like, own_units, scatter, span_of
from statreel.stage import square_on

PULL = 1.6
"""How far above the data a point is dragged, in ranges of y."""
BANNER, PANEL = STAGE.rows(1, 10, gap=0)
READINGS, HALVES = BANNER.columns(1, 1), PANEL.columns(1, 1)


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
        self.know(leverage=self.edge.leverage(1), middle_leverage=figure(self.middle.leverage(0), digits=2))
        self.plot, self.cloud = scatter(self.sample, PANEL, zoom=False)
        self.tall = span_of(fit.y, far, self.edge.squares_line(1)(np.array(fit.x_range)))
        try:
            self.rest: mathcore.Fit | None = mathcore.without_row(fit, self.edge.row)
        except mathcore.DataError:
            self.rest = None
        self.point = Dragged(self.middle)
        self.line = Trend(self.plot, self.point.squares_line)

    @beat("This line rests on {n} {rows}. How far can just one outlier move it?")
    def the_line(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.line_name, self.swing = self.reading("slope {now}", self.line, READINGS[0]), Swing(self.line)
        self.play(self.line_name.enter(), self.swing.enter())

    @beat()
    def from_the_middle(self) -> None:
        if self.middle.squares_turns:
            effect = "and the line follows it."
        elif self.middle.squares_follows:
            effect = "and the line lifts, but hardly turns."
        else:
            effect = "yet the line hardly moves."
        which = "a point near the middle" if self.middle.leverage(0) < 1.5 / self.fit.n else "one point"
        self.say(f"Take {which}, and drag it away. Its squared miss swells, " + effect)
        self.credit("One point moved on purpose")
        self.play(self.plot.to(y=self.tall))
        self.pull(self.middle)

    @beat()
    def from_the_edge(self) -> None:
        if self.edge.squares_follows:
            effect = "To shrink that square, the line swings after it."
        else:
            effect = "Among so many points, even this one moves the line little."
        self.say("Put it back, and take the point at the edge. Drag it to the same height. " + effect)
        self.play(self.point.to(0), self.trail.leave(1))
        self.play(leave(self.dot, self.square), self.cloud.to(opacity=self.cloud.usual_opacity, seconds=0.5))
        self.pull(self.edge)
        before = Tag("before", self.swing.start, side="bottom", size=38)
        self.lever: list[Mark] = [self.square, self.trail, before, *self.swing]
        self.play(before.enter())

    @beat("Think of a see-saw, resting on the point of means. Out at the edge, a point has a long arm.")
    def see_saw(self) -> None:
        before, self.lever = self.lever, self.point.see_saw(self.plot)
        self.lever.append(Tag("arm", self.lever[1], side="top", size=40))
        self.play(leave(*before), self.lever[0].enter())
        self.wait_for("Out at")
        self.play(enter(*self.lever[1:]))

    @beat(
        "Move that point, and the line follows a share of its move. That share is its leverage. For the first point, it was {middle_leverage}."
    )
    def leverage(self) -> None:
        (arrows, point, line), swing = self.point.moves(self.plot), Swing(self.line)
        self.play(leave(*self.lever[1:]), swing.enter(), appear(*arrows))
        self.play(self.point.to_height(self.plot.y_at(0.2), 2.2))
        self.know(line_move=line, point_move=point)
        moves = [
            Tag(it, arrow, side="left", size=40)
            for it, arrow in zip(("{point_move}", "{line_move}"), arrows, strict=True)
        ]
        share = Label("leverage = {line_move:fit} / {point_move} = {leverage}", READINGS[1], size=44)
        moves.append(Tag("before", swing.start, size=38))
        self.play(enter(*moves))
        self.play(share.gather(*moves))
        first = Dots(self.plot, *self.middle.start, colour="text", marker="ring", radius=16)
        name = Tag("leverage {middle_leverage}", first, size=40)
        self.wait_for("For the")
        self.play(enter(first, name), self.lever[0].leave())
        self.lever += *arrows, *swing, *moves, share, first, name

    @beat(
        "Put it back, and try a second kind of line. This one keeps the sum of vertical distances least, with no squares."
    )
    def absolute_distance(self) -> None:
        point = self.point
        self.play(leave(*self.lever, self.line_name), point.home())
        self.play(self.plot.to(box=HALVES[0]))
        self.twin = Plot(HALVES[1], self.fit.x, self.tall, **own_units(self.sample))
        self.other = Trend(self.twin, point.absolute_line, colour="second")
        gap = Segments(self.twin, point.x, point.y, point.x, lambda: self.other.line()(point.x()), colour="residual")
        self.names: tuple[Mark, ...] = (
            self.reading("least squares: slope {was} → {now}", self.line, READINGS[0]),
            self.reading("least distances: slope {was} → {now}", self.other, READINGS[1]),
        )
        cloud = Cloud(self.twin, self.fit.x, self.fit.y, opacity=self.cloud.opacity())
        self.play(enter(self.twin, cloud, point.dot(self.twin), self.other, stagger=0.15), enter(*self.names))
        self.play(self.square.enter(), gap.enter(), self.swing.enter(), Swing(self.other).enter())

    @beat()
    def both_lines(self) -> None:
        resists, yields = (
            "resists: it moves far less.",
            "often resists, but not here: this point has too much leverage.",
        )
        self.say("Drag the point again. The new line " + (resists if self.edge.absolute_resists else yields))
        self.play(self.point.along(self.edge, 3.5))

    @beat()
    def pulls(self) -> None:
        if self.edge.absolute_resists:
            self.say("A square pulls harder as it grows. A distance's pull stays the same, whatever its length.")
            miss = Cell(lambda: self.point.y() - self.line.line()(self.point.x()))
            steady = 0.3 * miss()
            arrows = (
                *self.point.pull(self.line, miss),
                *self.point.pull(
                    self.other, lambda: steady * np.sign(self.point.y() - self.other.line()(self.point.x()))
                ),
            )
            self.play(enter(*arrows, stagger=0), self.square.mute())
            self.play(self.point.to(0.65, 2))
            self.play(self.point.to(1, 2))
            self.play(leave(*arrows))

    @beat()
    def too_far(self) -> None:
        if not (self.edge.absolute_resists and self.edge.has_every_stop):
            return
        far = self.edge.further_out()
        self.say("But carry the point on, far up and far out. With that much leverage, it swings even this line.")
        view = {"x": span_of(self.fit.x, far.x(1)), "y": span_of(self.tall, far.y(1), pad=0.03)}
        zooms = (plot.to(**view, seconds=5, ease=gentle) for plot in (self.plot, self.twin))
        self.play(self.point.along(far, 5), *zooms, self.square.leave())
        self.names += (
            Tag("all the rest", self.twin.at(self.fit.x_mean, self.fit.y_mean), side="top-right", colour="data"),
        )
        self.play(self.names[-1].enter())

    @beat()
    def leave_it_out(self) -> None:
        if rest := self.rest:
            self.know(without=self.slope_figure(rest.slope), with_it=self.slope_figure(self.fit.slope))
            sways = mathcore.sways(self.fit, rest)
            verdict = (
                "That point matters, so report both."
                if sways
                else "That is within one standard error, so it matters little."
            )
            self.say(
                "Back to the real data, with a slope of {with_it}. Leave that point out, and it is {without}. "
                + verdict
            )
        else:
            self.say("Back to the real data. Without that point there would be no line to fit, so check it with care.")
        self.play(leave(self.twin, *self.marks_on(self.twin), *self.names, self.square))
        y = span_of(self.fit.y, np.clip((rest or self.fit).line(self.edge.x(0)), *self.tall))
        self.play(self.point.home(1.6), self.plot.to(box=PANEL, x=self.fit.x, y=y, seconds=1.6, ease=gentle))
        self.credit(self.sample.source)
        self.play(self.line_name.enter())
        if rest:
            self.wait_for("Leave")
            self.add(Dots(self.plot, *self.edge.start, colour="text", radius=13, marker="ring"))
            self.play(self.dot.leave(1.8), self.line.to(line=rest.line, seconds=1.8))
            self.play(Tag("with it: {with_it}", self.swing.start, side="bottom").enter())
            self.wait(1.5)

    def pull(self, drag: mathcore.Drag) -> None:
        """Single out a point, and drag it all the way."""
        point, move = self.point, self.point.along(drag)
        self.dot, self.square = point.dot(self.plot), square_on(self.plot, drag.x(0), point.y, self.line)
        self.trail = Segments(self.plot, *drag.start, point.x, point.y, thickness=2, dashed=True)
        others = self.cloud.usual_opacity * (np.arange(self.fit.n) != drag.row)
        self.play(enter(self.dot, self.square, self.trail, stagger=0.1), self.cloud.to(opacity=others))
        self.play(move)

    def reading(self, words: str, line: Trend, box: Box) -> Label:
        now = Cell(lambda: self.slope_figure(line.line().slope))
        return Label(words, box, size=42, colour=line.colour(), was=now(), now=now)

    def slope_figure(self, slope: float) -> Figure:
        return figure(slope, like(max(abs(self.fit.slope), self.fit.sd_ratio / 2)))
