import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Dots, Dragged, Figure, Label, Mark, Plot, Segments, Swing, Tag
from statreel.stage import Trend, beat, enter, figure, gentle, leave, like, own_units, percent, scatter, span_of
from statreel.stage import square_on

PULL = 1.5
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
        for name, drag in (("leverage", self.edge), ("middle_leverage", self.middle)):
            self.know(**{name: figure(drag.leverage(0), percent(int(drag.leverage(0) < 0.1)))})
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
        self.line_name, self.swing = self.reading("slope {now}", self.line, BANNER), Swing(self.line)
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
        change = self.reading("slope {was} → {now}", self.line, BANNER)
        self.play(self.plot.to(y=self.tall), self.line_name.becomes(change))
        self.line_name = change
        self.pull(self.middle)

    @beat("The line is like a see-saw, resting on the point of means. Near that pivot, a pull can hardly tilt it.")
    def see_saw(self) -> None:
        self.pivot = self.point.pivot(self.plot)
        name = Tag("point of means", self.pivot, side="right", size=40)
        self.play(self.square.mute(), enter(self.pivot, name))
        self.wait_for("Near")
        self.play(self.point.to(0, 2.2), self.trail.leave(2.2))
        self.play(leave(self.dot, self.square, name), self.cloud.to(opacity=self.cloud.usual_opacity, seconds=0.5))

    @beat()
    def from_the_edge(self) -> None:
        if self.edge.squares_follows:
            effect = "To shrink its square, the line swings after it."
        else:
            effect = "Among so many points, even this one moves the line little."
        self.say("The point at the edge has the longest arm. Drag it to the same height. " + effect)
        arm = self.point.arm(self.plot, self.edge.x(0))
        self.arm = arm, Tag("arm", arm, side="bottom", size=42)
        self.play(enter(*self.arm))
        self.pull(self.edge)
        self.before = Tag("before", self.swing.start, side="bottom", size=38)
        self.play(self.before.enter())

    @beat(
        "There, the line followed {leverage} of the point's move. That share is its leverage. The first point's was {middle_leverage}."
    )
    def leverage(self) -> None:
        (point, point_move), (line, line_move) = self.point.moves(self.plot)
        self.know(line_move=line_move, point_move=point_move)
        moves = (
            Tag("point: {point_move}", point, side="left", size=42),
            Tag("line: {line_move}", line, side="left", size=42),
        )
        share = Label("leverage = {line_move:fit} / {point_move} = {leverage}", BANNER, size=48)
        self.play(
            leave(self.square, self.trail, *self.arm, self.pivot, self.line_name, self.before), enter(point, line)
        )
        self.play(enter(*moves))
        self.play(share.gather(*moves))
        first = Dots(self.plot, *self.middle.start, colour="text", marker="ring", radius=18)
        name = Tag("leverage {middle_leverage}", first, size=42)
        self.wait_for("The first")
        self.play(enter(first, name))
        self.lever = point, line, *moves, share, first, name

    @beat(
        "Would another kind of line hold firmer? This one adds up the plain distances, with no squares, and keeps their sum least."
    )
    def absolute_distance(self) -> None:
        point = self.point
        self.play(leave(*self.lever, *self.swing), point.home())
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
            self.say("Why? A square pulls harder the further the point goes. A distance always pulls the same.")
            miss = Cell(lambda: self.point.y() - self.line.line()(self.point.x()))
            steady = 0.3 * miss()
            arrows = (
                *self.point.pull(self.line, miss),
                *self.point.pull(
                    self.other, lambda: steady * np.sign(self.point.y() - self.other.line()(self.point.x()))
                ),
            )
            self.play(enter(*arrows, stagger=0), self.square.mute())
            self.play(self.point.to(0.6, 2))
            self.play(self.point.to(1, 2))
            self.wait(0.6)
            self.play(leave(*arrows))

    @beat()
    def too_far(self) -> None:
        if not (self.edge.absolute_resists and self.edge.has_every_stop):
            return
        far = self.edge.further_out()
        self.say("But a long enough arm still wins. Carry the point far up and far out, and it swings even this line.")
        view = {"x": span_of(self.fit.x, far.x(1)), "y": span_of(self.tall, far.y(1), pad=0.03)}
        zooms = (plot.to(**view, seconds=4, ease=gentle) for plot in (self.plot, self.twin))
        self.wait_for("Carry")
        self.play(self.point.along(far, 4), *zooms, self.square.leave())
        rest = [
            Dots(plot, self.fit.x_mean, self.fit.y_mean, marker="ring", radius=26) for plot in (self.plot, self.twin)
        ]
        self.names += *rest, *(Tag("all the rest", ring, side="right", size=38) for ring in rest)
        self.play(enter(*self.names[2:], stagger=0))
        self.wait(0.8)

    @beat()
    def leave_it_out(self) -> None:
        if rest := self.rest:
            self.know(without=self.slope_figure(rest.slope), with_it=self.slope_figure(self.fit.slope))
            sways = mathcore.sways(self.fit, rest)
            verdict = (
                "That point matters, so check it, and report both."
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
        return Label(words, box, size=48 if box is BANNER else 42, colour=line.colour(), was=now(), now=now)

    def slope_figure(self, slope: float) -> Figure:
        return figure(slope, like(max(abs(self.fit.slope), self.fit.sd_ratio / 2)))
