"""An empty table with its headings, to be filled cell by cell."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from manim import Animation

from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark
from statreel.stage.marks import Segments
from statreel.stage.motion import Knob, together
from statreel.stage.space import SCREEN
from statreel.stage.text import Label


class Table(Ensemble):
    """`columns` gives each heading its width, and `rows` each name its colour. The first column
    holds the rows' names."""

    def __init__(
        self, box: Box, columns: Mapping[str, float], rows: Mapping[str, str], size: float = 36
    ) -> None:
        top, *lines = box.rows(0.75, *[1] * len(rows), gap=4)
        headings, *self._cells = (line.columns(*columns.values(), gap=20) for line in (top, *lines))
        self._columns, self._colours, self._size = list(columns), list(rows.values()), size
        self.open = Knob(np.ones(len(rows)))
        """For each row. One at 0 takes no room, and what is above it sinks."""
        self._pitch = lines[0].height + 4
        self.headings = {
            name: Label(name, partial(self._sunk, cell, -1), anchor="right", size=size - 4)
            for name, cell in zip(columns, headings, strict=True)
            if name.strip()
        }
        self.names = [
            Label(name, partial(self.cell, row, self._columns[0]), anchor="left", size=size).set(
                colour=colour
            )
            for row, (name, colour) in enumerate(rows.items())
        ]
        y = Cell(lambda: self._sunk(top, -1).bottom - 2)
        rule = Segments(SCREEN, box.left, y, box.right, y, colour="chance", thickness=2)
        self._lit: list[Segments] = []
        self.flown: dict[tuple[int, str], Label] = {}
        self.marks = rule, *self.names, *self.headings.values()

    def cell(self, row: int, column: str) -> Box:
        return self._sunk(self._cells[row][self._columns.index(column)], row)

    def entry(self, row: int, column: str, template: str, **values: Any) -> Label:
        values = {"colour": self._colours[row], "size": self._size, **values}
        return Label(template, lambda: self.cell(row, column), anchor="right", **values)

    def fill(self, column: str, templates: Sequence[str]) -> list[Label]:
        """A column's entries, from the top."""
        return [self.entry(row, column, template) for row, template in enumerate(templates)]

    def light(self, row: int, column: str) -> Animation:
        """Underline the cell that is being worked out, in place of the last."""
        cell = self.cell(row, column).inset(3, 0)
        line = Segments(
            SCREEN, cell.left, cell.bottom + 3, cell.right, cell.bottom + 3, thickness=5
        )
        going, self._lit = self.unlight(), [line.set(colour=self._colours[row])]
        return together(line.appear(seconds=0.5), *going)

    def unlight(self) -> list[Animation]:
        last, self._lit = self._lit, []
        return [line.leave() for line in last]

    def fly_in(self, row: int, column: str, template: str, source: Mark) -> Animation:
        """An entry whose numbers come from the mark that shows them, left end first."""
        entry, box = self.entry(row, column, template), source.ink().box
        self.flown[row, column], names = entry, [slot.name for slot in entry.slots()]
        ends = dict(zip(names[::-1], (box.point("right"), box.point("left")), strict=False))
        return together(entry.gather(ends), self.light(row, column))

    def _sunk(self, box: Box, row: int) -> Box:
        drop = self._pitch * float(np.sum(1 - self.open()[row + 1 :]))
        return Box(box.left, box.bottom - drop, box.right, box.top - drop)
