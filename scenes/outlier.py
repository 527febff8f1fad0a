import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Dots, Dragged, Figure, Label, Mark, Plot, Residuals, Segments
from statreel.stage import Swing, Tag, Trend, appear, beat, enter, figure, leave, like, own_units, percent, span_of
from statreel.stage import square_on

BANNER, PANEL = STAGE.rows(1, 10, gap=0)
READINGS = BANNER.columns(1, 1)
VERDICTS = (
    "That is within one standard error, so it matters little.",
    "That point matters, so check it, and report both.",
)


class Outlier(Clip):
    """How far can one point pull the line?"""

    title = "One stray point"
    data = "engel"
    needs_scatter = False

    def prepare(self) -> None:
        fit = self.fit
        self.middle, self.edge = mathcore.two_drags(fit)
        for name, drag in (("leverage", self.edge), ("middle_leverage", self.middle)):
            self.know(**{name: figure(drag.leverage(0), percent(int(drag.leverage(0) < 0.1)))})
        try:
            self.rest: mathcore.Fit | None = mathcore.without_row(fit, self.edge.row)
        except mathcore.DataError:
            self.rest = None
        ends = (line(np.array(fit.x_range)) for line in (fit.line, self.edge.absolute_line(0)))
        y = span_of(fit.y, self.middle.y(1), self.edge.y(1), *ends, pad=0.06)
        self.plot = Plot(PANEL, fit.x, y, **own_units(self.sample))
        self.cloud = Cloud(self.plot, fit.x, fit.y)
        self.know(with_it=self.slope_figure(fit.slope))
        self.point, self.arrows = Dragged(self.middle), list[Mark]()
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
        self.pull(self.middle)

    @beat("The line is like a see-saw, resting on the point of means. Near that pivot, a pull can hardly tilt it.")
    def see_saw(self) -> None:
        self.pivot = self.point.pivot(self.plot)
        name = Tag("point of means", self.pivot, side="right", size=40)
        self.play(self.square.mute(), enter(self.pivot, name))
        self.wait_for("Near")
        self.play(self.point.to(0.5, 0.8))
        self.play(self.point.to(1, 0.8))
        self.play(self.point.to(0, 1), self.trail.leave(1))
        self.play(leave(self.dot, self.square, name), self.cloud.to(opacity=self.cloud.usual_opacity, seconds=0.5))

    @beat()
    def from_the_edge(self) -> None:
        if self.edge.squares_follows:
            effect = "To hold its square down, the line swings after it."
        else:
            effect = "Among so many points, even this one moves the line little."
        self.say("The point at the edge has the longest arm. Drag it just as far. " + effect)
        arm = self.point.arm(self.plot, self.edge.x(0))
        self.arm = arm, Tag("arm", arm, side="bottom", size=42)
        self.play(enter(*self.arm))
        self.pull(self.edge)
        self.before = Tag("before: {with_it}", self.swing.start, size=38)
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
        "Put it back. Would another kind of line hold firmer? This one uses no squares, and keeps the sum of the vertical distances least."
    )
    def absolute_distance(self) -> None:
        self.play(leave(*self.lever), self.point.home())
        self.other = Trend(self.plot, self.point.absolute_line, colour="second")
        self.names: tuple[Mark, ...] = (
            self.reading("least squares: slope {now}", self.line, READINGS[0]),
            self.reading("least distances: slope {now}", self.other, READINGS[1]),
        )
        self.play(self.other.enter(seconds=1.5), enter(*self.names))
        self.other_swing, gaps = Swing(self.other), Residuals(self.cloud, self.other, colour="second")
        x, y = self.point.x, self.point.y
        self.gap = Segments(self.plot, x, y, x, lambda: self.other.line()(x()), colour="second", thickness=6)
        self.wait_for("This one")
        self.play(gaps.set(opacity=self.cloud.opacity).enter(), self.gap.enter(seconds=1.6))
        self.wait(1.5)
        self.play(gaps.leave(), self.other_swing.enter())

    @beat()
    def both_lines(self) -> None:
        resists, yields = ("resists it.", "often resists, but not here: this point has too much leverage.")
        self.say("Drag the point again. The new line " + (resists if self.edge.absolute_resists else yields))
        self.play(self.point.along(self.edge, 3.5), self.square.appear())

    @beat()
    def pulls(self) -> None:
        if self.edge.absolute_resists:
            self.say("Why? A square pulls harder the further the point goes. A distance always pulls the same.")
            self.arrows = self.point.pulls(self.line, self.other)
            self.play(enter(*self.arrows, stagger=0), leave(self.square, self.gap, *self.swing))
            self.play(self.point.to(0.2, 2))
            self.play(self.point.to(1, 2.5))

    @beat()
    def too_far(self) -> None:
        if self.edge.absolute_resists and self.edge.has_every_stop:
            self.say(
                "But a long enough arm still wins. Zoom out, and carry the point far away. At last, even the new line gives way."
            )
            far = self.edge.further_out()
            self.play(leave(*self.swing, *self.other_swing, self.square, self.gap, *self.arrows))
            self.wait_for("Zoom")
            self.play(self.plot.to(x=span_of(self.fit.x, far.x(1)), seconds=1.4))
            arm = self.point.arm(self.plot, self.point.x)
            self.names += arm, Tag("arm", arm, size=42)
            self.play(self.point.along(far, 4), appear(*self.names[2:]))
            self.wait(1.5)

    @beat()
    def leave_it_out(self) -> None:
        if rest := self.rest:
            self.know(without=self.slope_figure(rest.slope))
            self.say(
                "Now back to the real data, where the slope is {with_it}. Leave that point out, and it is {without}. "
                + VERDICTS[mathcore.sways(self.fit, rest)]
            )
        else:
            self.say("Back to the real data. Without that point there would be no line to fit, so check it with care.")
        gone = leave(self.other, *self.other_swing, *self.names, self.square, self.gap, *self.arrows)
        self.play(gone, self.point.home(1.6), self.plot.to(x=self.fit.x, seconds=1.6))
        self.credit(self.sample.source)
        self.play(self.line_name.enter(), self.swing.enter())
        if rest:
            self.wait_for("Leave")
            self.add(Dots(self.plot, *self.edge.start, colour="text", radius=13, marker="ring"))
            self.play(self.dot.leave(1.8), self.line.to(line=rest.line, seconds=1.8))
            place = self.plot.at(x := self.plot.x_at(0.6), self.fit.line(x))
            self.play(Tag("the line with it: {with_it}", place, side="bottom", size=40, colour="chance").enter())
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
        return Label(words, box, size=48, colour=line.colour(), now=now)

    def slope_figure(self, slope: float) -> Figure:
        return figure(slope, like(max(abs(self.fit.slope), self.fit.sd_ratio / 2)))
