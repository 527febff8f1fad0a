from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import mathcore
from statreel.stage import STAGE, Box, Cell, Clip, Cloud, Curve, Dots, Figure, Knob, Label, Mark, Plot, Tag, Trend
from statreel.stage import beat, dashed_line, enter, fan, figure, fixed, gentle, leave, mute, out_and_back, unmute

X_SPAN, Y_SPAN = (0, 20), (0, 14)
LEFT, RIGHT = STAGE.columns(8, 3, gap=88)
NUMBERS = {
    "x_mean": "mean of {x_var}",
    "y_mean": "mean of {y_var}",
    "x_sd": "SD of {x_var}",
    "y_sd": "SD of {y_var}",
    "r": "r",
    "r_squared": "{R2}",
}
STORIES = "a line with noise", "a curve", "one stray point", "one point makes the slope"


class Anscombe(Clip):
    """Can the numbers alone tell us whether a line suits the data?"""

    title = "Anscombe's quartet"
    data = "anscombe"
    own_data = False

    def prepare(self) -> None:
        assert self.sample.groups is not None
        # In order of x, so that each point has a short way to go.
        fits = [group.fit for group in mathcore.fit_groups(self.fit, self.sample.groups).groups]
        self.sets = [mathcore.fit(it.x[order], it.y[order]) for it in fits for order in [np.lexsort((it.y, it.x))]]
        self.use(replace(self.sample, x=self.sets[0].x, y=self.sets[0].y, groups=None))
        self.place = Knob(0.0)
        self.now = Knob(lambda: mathcore.tour(self.sets, self.place()))
        self.plot, self.cloud, self.line = self.picture(LEFT, self.now)

    @beat("Here are {n} points, their line, and the numbers that sum them up. The line suits them well.")
    def first(self) -> None:
        self.play(enter(self.plot, self.cloud, self.line, stagger=0.5))
        boxes = RIGHT.inset(0, 30).rows(*[1] * (len(NUMBERS) + 1), gap=0)
        self.numbers: list[Mark] = []
        for (name, words), box in zip(NUMBERS.items(), boxes, strict=False):
            live: dict[str, Any] = {name: partial(self.reading, name, 2)}
            value = Label(f"{{{name}}}", box, anchor="right", size=44, **live)
            self.numbers += [Label(words, box, anchor="left", size=40), value]
        a, b = partial(self.reading, "intercept", 2), partial(self.reading, "slope", 3)
        self.numbers.append(
            Label("{y_hat} = {intercept} + {slope} {x_var}", boxes[-1], size=46, colour="fit", intercept=a, slope=b)
        )
        self.play(enter(*self.numbers, stagger=0.15))

    @beat("Now watch the numbers, while the points slide to new places. Not one changes, yet this is a curve.")
    def second(self) -> None:
        self.move_on()
        self.wait_for("yet")
        self.curve = Curve(self.plot, self.now().x, self.now().y, colour="chance", dashed=True, thickness=4, layer=-35)
        self.play(self.curve.enter())

    @beat("Move them again, and the numbers still hold. Now all but one lie on a line, and that one tilts the fit.")
    def third(self) -> None:
        self.play(self.curve.leave(0.3))
        self.move_on()
        self.single_out(int(np.argmax(self.sets[2].residuals)))
        rest = dashed_line(self.plot, mathcore.without_row(self.sets[2], self.row).line)
        self.extras += rest, Tag("without that point", rest, side="bottom", size=38)
        self.play(enter(*self.extras[1:]))

    @beat(
        "Move them once more, and still no number changes. Now a single point makes the whole slope. Without it, every slope fits equally well."
    )
    def fourth(self) -> None:
        self.play(leave(*self.extras))
        self.move_on()
        self.single_out(mathcore.edge_row(self.sets[3]))
        through = self.sets[3].line.anchored_at(self.sets[3].x_range.low)
        self.any_slope = fan(
            self.plot, mathcore.Lines.of([through.with_slope(it) for it in np.linspace(-1, 2, 13)]), 0.6
        )
        self.wait_for("Without")
        self.lone = np.arange(self.fit.n) == self.row
        self.play(
            self.any_slope.enter(seconds=2, lag=0.6),
            self.cloud.to(muted=1.0 * self.lone),
            mute(self.line, *self.numbers),
        )

    @beat("Move that point alone, and at last the numbers change. The line follows it exactly.")
    def no_say(self) -> None:
        self.play(self.any_slope.leave(), unmute(self.cloud, self.line, *self.numbers))
        last, drop = self.sets[3], Knob(0.0)
        self.now.set(lambda: mathcore.fit(last.x, last.y - drop() * self.lone))
        self.play(drop.to(9.0, seconds=5, ease=out_and_back))

    @beat("Four very different stories, and one summary. So always plot the data before you trust the numbers.")
    def all_four(self) -> None:
        banner, below = STAGE.rows(1, 6, gap=0)
        panels = below.inset(0, 20).grid(1, 4, gap=20)
        self.know(share=self.reading("r_squared", 2), start=self.reading("intercept", 2), rise=self.reading("slope", 3))
        shared = Label("all four:  {y_hat} = {start:fit} + {rise:fit} {x_var},  {R2} = {share:fit}", banner, size=48)
        self.play(self.numbers[-1].becomes(shared), leave(*self.numbers[:-1]))
        corner = self.plot.to(box=panels[3], x_title="", y_title=STORIES[3])
        self.play(leave(*self.extras), corner, self.cloud.to(radius=9.0))
        others = [self.picture(panels[index], Cell(self.sets[index]), STORIES[index]) for index in range(3)]
        self.play(*(enter(plot, cloud.set(radius=9.0), line, stagger=0.15) for plot, cloud, line in others))
        self.wait(4)

    def reading(self, name: str, decimals: int) -> Figure:
        return figure(getattr(self.now(), name), fixed(decimals))

    def picture(self, box: Box, fit: Cell[mathcore.Fit], story: str = "") -> tuple[Plot, Cloud, Trend]:
        plot = Plot(box, X_SPAN, Y_SPAN, x_title="" if story else "{x_var}", y_title=story or "{y_var}")
        return plot, Cloud(plot, lambda: fit().x, lambda: fit().y), Trend(plot, lambda: fit().line)

    def move_on(self) -> None:
        self.play(self.place.to(self.place() + 1, seconds=3, ease=gentle))

    def single_out(self, row: int) -> None:
        self.row = row
        self.extras: list[Mark] = [
            Dots(self.plot, self.now().x[row], lambda: self.now().y[row], marker="ring", radius=28, colour="residual")
        ]
        self.play(self.extras[0].enter(seconds=0.6))
