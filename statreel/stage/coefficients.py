"""A regression table's two rows, each with a number line from which its cells are filled."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from manim import Animation

from mathcore import Fit
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, enter
from statreel.stage.motion import together
from statreel.stage.number_line import NumberLine
from statreel.stage.table import Table
from statreel.stage.text import Label

ROWS = {"intercept": "second", "slope": "fit"}


class Coefficients:
    """It unpacks into the number lines, which start one above the other on the picture's right.

    In a template, %s stands for the row's name: "{%s_se}".
    """

    def __init__(self, picture: Box, below: Box, fit: Fit, columns: Mapping[str, float]) -> None:
        self.table, self.filled, self.workings = (
            Table(below, columns, ROWS),
            list[Label](),
            list[Label](),
        )
        self.halves = picture.columns(1, 1)
        self.stacked = self.halves[1].rows(1, 1, gap=8)
        rows = zip(self.stacked, (fit.intercept_estimate, fit.slope_estimate), ROWS, strict=True)
        self._lines = [NumberLine(box, estimate, name, ROWS[name]) for box, estimate, name in rows]

    def __iter__(self) -> Iterator[NumberLine]:
        return iter(self._lines)

    def each(
        self, move: Callable[..., Animation], *values: Sequence[object], stagger: float = 0
    ) -> Animation:
        """The same move on both number lines, each with its own of these values."""
        return together(*(move(*row) for row in zip(self, *values, strict=True)), stagger=stagger)

    def column(self, heading: str, template: str) -> list[Label]:
        return self.table.fill(heading, [template.replace("%s", name) for name in ROWS])

    def work_out(self, template: str) -> Animation:
        """Write each row's sum over its half of the picture."""
        self.workings = [
            Label(template.replace("%s", name), half.rows(1, 1)[0], size=48)
            for name, half in zip(ROWS, self.halves, strict=True)
        ]
        return enter(*self.workings)

    def fill(self, heading: str, template: str, sources: Sequence[Mark]) -> Animation:
        """Fly a column's numbers in from the marks that show them, left end first."""
        flights = []
        self.filled += self.column(heading, template)
        for cell, source in zip(self.filled[-2:], sources, strict=True):
            box, names = source.ink().box, [slot.name for slot in cell.slots()]
            ends = box.point("right"), box.point("left")
            flights.append(cell.gather(dict(zip(names[::-1], ends, strict=False))))
        return together(together(*flights, stagger=0.5), self.table.headings[heading].pulse())
