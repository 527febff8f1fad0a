"""An empty table with its headings, to be filled cell by cell."""

from collections.abc import Mapping, Sequence
from typing import Any

from manim import Animation

from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark
from statreel.stage.marks import Segments
from statreel.stage.motion import together
from statreel.stage.space import SCREEN
from statreel.stage.text import Label


class Table(Ensemble):
    """`columns` gives each heading its width, and `rows` each name its colour. The first column
    holds the rows' names."""

    def __init__(self, box: Box, columns: Mapping[str, float], rows: Mapping[str, str]) -> None:
        top, *lines = box.rows(0.75, *[1] * len(rows), gap=4)
        headings, *self._cells = (line.columns(*columns.values(), gap=20) for line in (top, *lines))
        self._columns, self._colours = list(columns), list(rows.values())
        self.headings = {
            name: Label(name, cell, anchor="right", size=32)
            for name, cell in zip(columns, headings, strict=True)
            if name.strip()
        }
        names = [
            Label(name, cells[0], anchor="left", colour=colour)
            for (name, colour), cells in zip(rows.items(), self._cells, strict=True)
        ]
        y = top.bottom - 2
        rule = Segments(SCREEN, box.left, y, box.right, y, colour="chance", thickness=2)
        self._lit: list[Segments] = []
        self.flown: dict[tuple[int, str], Label] = {}
        self.marks = rule, *names, *self.headings.values()

    def cell(self, row: int, column: str) -> Box:
        return self._cells[row][self._columns.index(column)]

    def entry(self, row: int, column: str, template: str, **values: Any) -> Label:
        values.setdefault("colour", self._colours[row])
        return Label(template, self.cell(row, column), anchor="right", **values)

    def fill(self, column: str, templates: Sequence[str]) -> list[Label]:
        """A column's entries, from the top."""
        return [self.entry(row, column, template) for row, template in enumerate(templates)]

    def light(self, row: int, column: str) -> Animation:
        """Underline the cell that is being worked out, in place of the last."""
        cell = self.cell(row, column).inset(3, 0)
        line = Segments(
            SCREEN, cell.left, cell.bottom + 3, cell.right, cell.bottom + 3, thickness=5
        )
        last, self._lit = self._lit, [line.set(colour=self._colours[row])]
        return together(line.appear(seconds=0.5), *(it.leave() for it in last))

    def fly_in(self, row: int, column: str, template: str, source: Mark) -> Animation:
        """An entry whose numbers come from the mark that shows them, left end first."""
        entry, box = self.entry(row, column, template), source.ink().box
        self.flown[row, column], names = entry, [slot.name for slot in entry.slots()]
        ends = dict(zip(names[::-1], (box.point("right"), box.point("left")), strict=False))
        return together(entry.gather(ends), self.light(row, column))
