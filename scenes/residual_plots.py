import numpy as np

import mathcore
from mathcore import Pattern
from statreel.stage import STAGE, Area, Cell, Clip, Cloud, Curve, Knob, Label, Mark, Plot, Residuals, Trend
from statreel.stage import appear, beat, caution, enter, figure, fixed, flight, in_turn, leave, like, p_value, rounded
from statreel.stage import scatter, span_of, xy_plot

BANNER, PANEL = STAGE.rows(1, 10, gap=0)
HEADINGS, (LEFT, RIGHT) = BANNER.columns(1, 1), PANEL.columns(1, 1)
VERDICTS = {
    Pattern.BAND: "We see no clear bend, and no wedge.",
    Pattern.BEND: "They bend. A straight line misses part of the pattern.",
    Pattern.WEDGE: "They form a wedge, with no clear bend. So the SE must allow for an uneven spread.",
    Pattern.BOTH: "They bend, and their spread changes too. A transformed variable may mend both.",
    Pattern.TOO_FEW: "With only {n} {rows}, there are too few to tell.",
}


class ResidualPlots(Clip):
    """What does the line leave behind, and what can we read in it?"""

    title = "Residual plots"
    data = "engel"

    def prepare(self) -> None:
        self.diagnosis = mathcore.diagnose(self.fit)
        self.plot, self.cloud = scatter(self.sample)
        self.guess, self.taken = Knob(self.fit.line), Knob(0.0)
        self.cloud.set(y=lambda: self.fit.y - self.taken() * self.guess()(self.fit.x))
        self.line = Trend(self.plot, lambda: self.guess().towards(mathcore.Line(0, 0, 0), self.taken()))
        self.misses = Residuals(self.cloud, self.line)
        self.in_view = self.plot.holds(self.fit.x, self.fit.y)
        self.flat = self.room_for(self.fit.line)
        self.examples = {it: mathcore.constructed(it, self.rng) for it in (Pattern.BAND, Pattern.BEND, Pattern.WEDGE)}

    @beat("A line can look fine and still hide a problem. To check it, look at what it leaves: the residuals.")
    def residuals(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        self.wait_for("look at")
        self.play(self.misses.enter())

    @beat("Subtract the line from every point. The cloud shears flat, and we have a residual plot.")
    def subtract(self) -> None:
        self.play(self.taken.to(1.0, seconds=3.5), self.plot.to(y=self.flat, y_title="Residual", seconds=3.5))

    @beat(
        "Now set the data beside it, and move the line off the best fit. A tilt is left in the residuals, and their sum strays from 0."
    )
    def wrong_line(self) -> None:
        fit, wrong = self.fit, mathcore.poor_line(self.fit, off=0.45, lift=0.15)
        style = like(abs(fit.n * fit.mean_residual_of(wrong)))
        total = Cell(lambda: figure(fit.n * fit.mean_residual_of(self.guess()), style))
        link = rounded(lambda: fit.correlation_left_by(self.guess()), 2)
        self.readings = (
            Label("sum of residuals: {total}", HEADINGS[0], size=40, colour="residual", total=total),
            Label("their correlation with {x_var}: {link}", HEADINGS[1], size=40, colour="second", link=link),
        )
        self.tilt = Trend(self.plot, lambda: fit.trend_left_by(self.guess()), colour="second", dashed=True, layer=-19)
        plot, cloud = scatter(self.sample, LEFT)
        self.unsheared = plot, cloud, Trend(plot, self.guess)
        self.play(self.plot.to(box=RIGHT, y=self.room_for(wrong)), self.misses.leave())
        self.play(appear(*self.unsheared, *self.readings, self.tilt))
        self.play(self.guess.to(wrong, seconds=2.5))

    @beat(
        "Now turn the line back to the best fit. The tilt goes. The fit's residuals always sum to 0, and are uncorrelated with {x}."
    )
    def no_tilt(self) -> None:
        self.play(self.guess.to(self.fit.line, seconds=2.5))
        self.wait_for("always")
        self.play(in_turn(*(reading.pulse(1.2) for reading in self.readings)))

    @beat("So look for shape, not tilt. These constructed data show what we hope for: an even band.")
    def band(self) -> None:
        self.real = self.plot, self.cloud, self.line
        self.play(leave(*self.real, *self.unsheared, self.tilt, *self.readings))
        self.credit("Constructed data")
        band = self.examples[Pattern.BAND]
        self.place = Knob(0.0)
        now = Cell(lambda: mathcore.tour(list(self.examples.values()), self.place()))
        reach = max(np.abs(it.residuals).max() for it in self.examples.values())
        heights = span_of(*(it.y for it in self.examples.values()))
        self.raw = xy_plot(LEFT, band.x, heights)
        self.sheared = Plot(RIGHT, band.x, span_of((-reach, reach), pad=0.25), x_title="{x_var}", y_title="Residual")
        self.know(made_up_r_squared=figure(band.r_squared, fixed(3)))
        self.name = Label("{R2} = {made_up_r_squared}", HEADINGS[0], size=44, colour="fit")
        points = Cloud(self.raw, band.x, lambda: now().y)
        self.straight = Trend(self.raw, band.line)
        self.play(enter(self.raw, points, self.straight, self.name, self.sheared, stagger=0.1))
        self.residuals_now = Cell(lambda: now().residuals)
        self.dots = dots = Cloud(self.sheared, band.x, self.residuals_now)
        self.play(flight(points, dots), Trend(self.sheared, mathcore.Line(0, 0, 0)).enter())
        self.outline(self.sheared, mathcore.diagnose(band), "a band")

    @beat("Same line, same {R2}, but now an arch. That calls for a curve, or a transformed variable.")
    def arch(self) -> None:
        self.turn_into(1, Pattern.BEND, "an arch")
        arch = self.examples[Pattern.BEND]
        x = self.raw.xs(within=arch.x_range)
        self.shape.append(Curve(self.raw, x, arch.line(x) + np.mean(mathcore.diagnose(arch).envelope(x), axis=0)))
        self.play(self.shape[-1].set(colour="text", thickness=7).enter(seconds=1.5))

    @beat("Measure the misses from that curve, and the arch relaxes into a band.")
    def cured(self) -> None:
        arch = self.examples[Pattern.BEND]
        bend = np.mean(mathcore.diagnose(arch).envelope(arch.x), axis=0)
        self.play(leave(self.name, *self.shape[:2]))
        renamed = self.sheared.to(y_title="Miss from the curve", seconds=2.5)
        self.play(self.dots.to(y=arch.residuals - bend, seconds=2.5), renamed, self.straight.leave(2.5))

    @beat(
        "Back to the line, and the same {R2}. Now the spread grows with x. This is a wedge. The line may be right, but its slope's SE is in doubt."
    )
    def wedge(self) -> None:
        back = self.dots.to(y=self.residuals_now), self.sheared.to(y_title="Residual"), self.shape.pop().leave(1)
        self.play(appear(self.straight, self.name), *back)
        self.turn_into(2, Pattern.WEDGE, "a wedge")

    @beat()
    def these_data(self) -> None:
        diagnosis = self.diagnosis
        verdict = VERDICTS[diagnosis.pattern]
        if diagnosis.can_tell and diagnosis.parabola is None:
            verdict = f"With two values of x, no bend can show. {'The spread differs' if diagnosis.unequal_spread else 'We see no clear change in spread'}."
        self.say("Now back to the real residuals. What shape do they have? " + verdict + caution(diagnosis))
        made_up = (mark for plot in (self.raw, self.sheared) for mark in (plot, *self.marks_on(plot)))
        self.play(leave(self.name, self.shape[1], *made_up), self.plot.to(box=PANEL, y=self.flat, seconds=0.5))
        self.credit(self.sample.source)
        self.play(appear(*self.real))
        if not diagnosis.can_tell:
            self.play(self.misses.appear())
            return
        self.outline(self.plot, diagnosis)
        self.know(wedge_p=figure(diagnosis.wedge.p_value, p_value))
        wedge = "a clear wedge" if diagnosis.wedge.rejects else "no clear wedge"
        tests = [Label(wedge, HEADINGS[1], size=46)]
        if diagnosis.parabola is not None:
            self.know(bend_p=figure(diagnosis.parabola.curvature.p_value, p_value))
            bend = "a clear bend" if diagnosis.bends else "no clear bend"
            tests.insert(0, Label(bend, HEADINGS[0], size=46))
        self.play(enter(*tests, stagger=0.8))

    def room_for(self, line: mathcore.Line) -> tuple[float, float]:
        residuals = self.fit.residuals_of(line)[self.in_view]
        return span_of(residuals, -residuals)

    def turn_into(self, place: float, pattern: Pattern, name: str) -> None:
        self.play(leave(*self.shape), self.place.to(place, seconds=2))
        self.outline(self.sheared, mathcore.diagnose(self.examples[pattern]), name)

    def outline(self, plot: Plot, diagnosis: mathcore.Diagnosis, name: str = "") -> None:
        x = plot.xs(within=diagnosis.fit.x_range)
        area = Area(plot, x, *diagnosis.envelope(x), colour="residual", opacity=0.2, from_middle=True)
        self.shape: list[Mark] = [area]
        if name:
            self.shape.append(Label(name, HEADINGS[1], size=48, colour="residual"))
        self.play(area.enter(seconds=1.4), enter(*self.shape[1:]) if name else area.pulse())
