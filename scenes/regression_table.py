from collections.abc import Sequence

import mathcore
from statreel.stage import STAGE, Cell, Clip, Dots, Label, Mark, NumberLine, Residuals, SeSteps, TCurve, Table, Tag
from statreel.stage import Trend
from statreel.stage import beat, caution, corner_tag, ends_of, enter, estimate_figures, exact_percent, fan, figure
from statreel.stage import leave, mute, parameter, rise_over_run, scatter, short, span_of, together

ROWS = {"intercept": "second", "slope": "fit"}
INTERVAL = "{level} interval"
REFITS = 60


class RegressionTable(Clip):
    """What does each number in the software's table mean?"""

    title = "The regression table"
    data = "engel"
    level = parameter(0.95, "The confidence level of the intervals", 0.5, 0.999)

    def prepare(self) -> None:
        fit, self.diagnosis = self.fit, mathcore.diagnose(self.fit)
        self.estimates = fit.intercept_estimate, fit.slope_estimate
        self.robust = self.diagnosis.robust_intercept, self.diagnosis.robust_slope
        self.know(**ends_of("robust", self.robust[1].interval(self.level)))
        self.know(level=figure(self.level, exact_percent), critical=mathcore.t_critical(self.level, fit.df))
        for name, estimate, robust in zip(ROWS, self.estimates, self.robust, strict=True):
            self.know(
                **estimate_figures(name, estimate, self.level), **{f"{name}_robust_se": figure(robust.se, digits=4)}
            )
        picture, below = STAGE.rows(9, 4, gap=28)
        self.left, right = self.halves = picture.columns(1, 1)
        self.panels = right.rows(1, 1, gap=8)
        columns = {"": 2.8, "Estimate": 4, "SE": 4, "t": 2.8, "p": 2.8, INTERVAL: 7.6, "Robust SE": 4}
        self.table, self.filled = Table(below, columns, ROWS), list[Label]()
        self.plot, self.cloud = scatter(self.sample, picture)
        self.line = Trend(self.plot, fit.line)

    @beat("Software sums up a fit in a table like this. Every cell is something that we can see.")
    def empty_table(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5), self.table.enter())

    @beat("The estimates are the line itself. The slope is its rise over its run. The intercept is its height at 0.")
    def estimate(self) -> None:
        fit, (intercept, slope) = self.fit, self.column("Estimate", "{%s_value}")
        self.whole = self.plot.x_span(), self.plot.y_span()
        run = float(f"{(min(fit.x_range.high, self.whole[0][1]) - fit.x_mean) / 2:.1g}")
        across, up = rise_over_run(self.plot, fit.line, fit.x_mean + run / 2, run)
        self.know(run=short(run), rise=short(fit.line.rise(run), 4))
        names = Tag("run {run}", across, side="bottom"), Tag("rise {rise}", up, side="right")
        self.play(enter(across, names[0], up, names[1]))
        self.play(slope.gather({"slope_value": names[1]}))
        x, y = span_of(self.whole[0], 0, pad=0.03), span_of(self.whole[1], fit.intercept)
        self.play(self.plot.to(x=x, y=y, seconds=1.2), leave(across, up, *names))
        start = Dots(self.plot, 0, fit.intercept, colour="second", radius=12)
        self.parts = start, Tag("{intercept_value}", start)
        self.play(enter(*self.parts))
        self.play(intercept.gather(self.parts[1]))

    @beat("Suppose that this line is the truth, and simulate a new sample from it. That sample has a line of its own.")
    def new_sample(self) -> None:
        fit = self.fit
        y = mathcore.Model(fit.line, fit.residual_se).shed(fit.x, self.rng)
        other = Trend(self.plot, fit.line, colour="doubt", layer=-19, thickness=4)
        self.play(leave(*self.parts), self.plot.to(x=self.whole[0], y=self.whole[1]))
        self.credit("Simulated data")
        slope = Cell(lambda: other.line().slope)
        self.simulated = (
            other,
            corner_tag("slope {slope_value}", self.plot, fit.slope, colour="doubt", slope_value=slope),
        )
        self.play(*(mark.appear(seconds=0.5) for mark in self.simulated))
        self.play(self.cloud.to(y=y, seconds=3), other.to(line=mathcore.fit(fit.x, y).line, seconds=3))

    @beat(
        "Do that many times, and mark each line's estimates. The standard error, or SE, says how far each estimate would typically stray."
    )
    def standard_error(self) -> None:
        lines = mathcore.refitted_lines(self.fit, REFITS, self.rng)
        self.rulers = [
            NumberLine(box, estimate, name, colour, also=[*estimate.interval(self.level), robust.value + robust.se])
            for box, estimate, robust, (name, colour) in zip(
                self.panels, self.estimates, self.robust, ROWS.items(), strict=True
            )
        ]
        self.play(self.plot.to(box=self.left), self.cloud.to(y=self.fit.y), leave(*self.simulated))
        self.credit(self.sample.source)
        self.play(*(it.enter() for it in self.rulers))
        self.refits = fan(self.plot, lines), self.rulers[0].rug(lines.intercepts), self.rulers[1].rug(lines.slopes)
        self.play(*(it.enter(seconds=2.4, lag=0.9) for it in self.refits))
        self.arrows = self.show_ses(self.estimates, 0.7, "1 SE", "doubt")
        self.fill("SE", "{%s_se}", self.arrows[::2])

    @beat("Now zoom out until we can see 0. How many SEs is each estimate from there? That count is t.")
    def t_value(self) -> None:
        self.play(leave(*self.refits, *self.arrows, self.plot, self.cloud, self.line))
        self.play(
            together(*(it.back_to_zero(box) for it, box in zip(self.rulers, self.halves, strict=True)), stagger=0.4)
        )
        self.steps = [SeSteps(it.plot, it.estimate, 0.1, 0.4) for it in self.rulers]
        self.play(*(steps.enter() for steps in self.steps))
        self.fill("t", "{%s_t}", self.work_out("{%s_value} / {%s_se:doubt} = {%s_t}"))

    @beat()
    def p_value(self) -> None:
        thin = (
            " It is too thin to see: this curve would almost never give our estimates."
            if max(it.p_value for it in self.estimates) < 0.001
            else ""
        )
        self.say(
            "If the truth were 0, estimates would follow this curve. The p-value is the area beyond ours, on both sides."
            + thin
        )
        self.curves = [TCurve(it.plot, it.estimate, it.colour) for it in self.rulers]
        self.play(
            leave(*self.steps[0], *self.steps[1], *self.workings), *(it.curve.enter(seconds=2) for it in self.curves)
        )
        self.wait_for("The p-value")
        self.play(*(enter(it.cuts, *it.tails) for it in self.curves))
        self.fill("p", "{%s_p}", [it.cuts for it in self.curves])

    @beat(
        "The middle {level} of the curve reaches {critical} SEs each way. Slide that reach onto the estimate. This is its {level} confidence interval. If the model holds, it catches the truth in {level} of samples."
    )
    def confidence(self) -> None:
        self.bars = [it.bar(self.level) for it in self.rulers]
        self.play(enter(*self.bars, stagger=0), *(leave(it.cuts, *it.tails) for it in self.curves))
        self.wait_for("Slide")
        self.play(*(it.slide() for it in self.rulers), *(it.curve.leave(1.6) for it in self.curves))
        self.play(*(it.close_up() for it in self.rulers))
        self.work_out("{%s_value} ± {critical} × {%s_se:doubt}")
        self.fill(INTERVAL, "{%s_low} to {%s_high}", self.bars)

    @beat()
    def robust_se(self) -> None:
        if self.diagnosis.unequal_spread:
            finding = ", which these data lack. The robust SE does not assume it, so trust that one here. It puts the slope's interval at {robust_low} to {robust_high}."
        elif self.diagnosis.can_tell:
            finding = ". We found no clear sign against it. The robust SE does not assume it."
        else:
            finding = ". There are too few rows to check that. The robust SE does not assume it."
        self.say("All that assumed equal noise everywhere" + finding + caution(self.diagnosis))
        moves = [it.plot.to(box=box) for it, box in zip(self.rulers, self.panels, strict=True)]
        self.play(leave(*self.bars, *self.workings), together(*moves[::-1], stagger=0.6))
        self.play(*(it.appear() for it in (self.plot, self.cloud, self.line, Residuals(self.cloud, self.line))))
        self.show_ses(self.estimates, 0.25, "usual SE", "doubt")
        self.wait_for("The robust")
        self.fill("Robust SE", "{%s_robust_se}", self.show_ses(self.robust, 0.85, "robust SE", "residual")[::2])
        if self.diagnosis.unequal_spread:
            self.play(mute(*self.filled[:-2]))

    def column(self, heading: str, template: str) -> list[Label]:
        return self.table.fill(heading, [template.replace("%s", name) for name in ROWS])

    def work_out(self, template: str) -> list[Label]:
        """Write each row's sum over its picture."""
        boxes = (half.rows(1, 1)[0] for half in self.halves)
        self.workings = [
            Label(template.replace("%s", name), box, size=48) for name, box in zip(ROWS, boxes, strict=True)
        ]
        self.play(enter(*self.workings))
        return self.workings

    def fill(self, heading: str, template: str, sources: Sequence[Mark]) -> None:
        """Fly a column's numbers in from the marks that show them, left end first."""
        flights = []
        self.filled += self.column(heading, template)
        for cell, source in zip(self.filled[-2:], sources, strict=True):
            box, names = source.ink().box, [slot.name for slot in cell.slots()]
            flights.append(cell.gather(dict(zip(names[::-1], (box.point("right"), box.point("left")), strict=False))))
        self.play(together(*flights, stagger=0.5), self.table.headings[heading].pulse())

    def show_ses(self, estimates: Sequence[mathcore.Estimate], height: float, name: str, colour: str) -> list[Mark]:
        pairs = zip(self.rulers, estimates, strict=True)
        marks: list[Mark] = [
            mark for ruler, estimate in pairs for mark in ruler.arrow(estimate.se, height, name, colour)
        ]
        self.play(enter(*marks, stagger=0))
        return marks
