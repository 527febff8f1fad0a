"""A cloud that comes apart into groups, each with a colour, a marker and a line of its own."""

from collections.abc import Callable
from itertools import cycle

import numpy as np
from manim import Animation

from mathcore import Group, GroupFits, Line
from statreel.dataset import Dataset
from statreel.engine.shapes import Marker
from statreel.figures import Style, figure
from statreel.stage.cells import Cell, Live
from statreel.stage.cloud import scatter
from statreel.stage.context import current
from statreel.stage.layout import Box
from statreel.stage.mark import Mark
from statreel.stage.marks import Boxes, Dots, Segments
from statreel.stage.motion import Knob, gentle, together
from statreel.stage.space import SCREEN
from statreel.stage.tags import Tag
from statreel.stage.text import Label
from statreel.stage.ticks import span_of
from statreel.stage.trend import Trend

COLOURS = "data", "second", "doubt", "residual"
MARKERS: tuple[Marker, ...] = "circle", "triangle", "square", "diamond", "ring"


class Grouped:
    """The scatter, and beside it a row for each group's slope. `slide` centres the groups."""

    def __init__(self, data: Dataset, split: GroupFits, box: Box, key: Box, style: Style) -> None:
        self.split, self.slide = split, Knob(0.0)
        now = Cell(lambda: split.aligned(self.slide()))
        self.plot, self.cloud = scatter(data, box, zoom=False)
        self.cloud.set(x=lambda: now().x, y=lambda: now().y, colour="chance")
        self.line = Trend(self.plot, lambda: now().line)
        count = len(split.groups)
        key = key.inset(0, max(0, 300 - 50 * count))
        *rows, last = key.inset(20, 4).grid(count + 1, 1, gap=6)
        # Without a backing, the key's markers would read as more data.
        self.backing = Boxes(SCREEN, *key.bounds, fill=0.06, thickness=0, rounding=12)
        self.members = [
            Member(self, *look, style)
            for look in zip(split.groups, rows, cycle(COLOURS), cycle(MARKERS))
        ]
        self._centres: tuple[Mark, ...] = ()
        corner = self.plot.at(lambda: self.plot.x_at(1), lambda: self.plot.y_at(0))
        self._warning = Tag(
            "points shifted",
            corner,
            size=38,
            leader=False,
            opacity=lambda: min(4 * self.slide(), 1),
        )
        words = [current().wording.translate(it) for it in ("together", "shifting", "centred")]
        name = Cell(lambda: words[int(self.slide() > 0.01) + int(self.slide() > 0.99)])
        self.together = _row(last, name, "fit", lambda: self.line.line().slope, style)

    def marks(self) -> list[Mark]:
        own = (
            mark for it in self.members for mark in (it.dots, it.line, it.key, it.name, it.slope)
        )
        return [
            self.plot,
            self.cloud,
            self.line,
            self.backing,
            *self.together,
            *own,
            *self._centres,
            self._warning,
        ]

    def colour_in(self, seconds: float) -> Animation:
        """The groups take their colours in turn. Rows of a group with no line stay grey."""
        grey, turn = (
            np.full(self.split.pooled.n, self.cloud.usual_radius),
            np.zeros(self.split.pooled.n),
        )
        for index, member in enumerate(self.members):
            grey[member.group.rows], turn[member.group.rows] = 0, index
        each = seconds / len(self.members)
        arrivals = together(*(member.arrive(each) for member in self.members), stagger=1)
        return together(arrivals, self.cloud.to(radius=grey, seconds=seconds, lag=0.6, order=turn))

    def fit_each(self, seconds: float) -> Animation:
        each = seconds / (len(self.members) + 1)
        return together(*(member.fit(each) for member in self.members), stagger=0.5)

    def shift(self, seconds: float) -> Animation:
        """Slide the groups onto one centre, and say that the points are out of place."""
        return together(self.slide.to(1.0, seconds=seconds, ease=gentle), self._warning.appear())

    def centres(self) -> tuple[Dots, Segments]:
        """Each group's point of means, and arrows from one to the next along x."""
        groups, split = self.split.by_x, self.split
        places = Cell(lambda: np.transpose([split.centre_of(it, self.slide()) for it in groups]))
        x, y = Cell(lambda: places()[0]), Cell(lambda: places()[1])
        ends = (lambda: x()[:-1]), (lambda: y()[:-1]), (lambda: x()[1:]), (lambda: y()[1:])
        self._centres = centres = (
            Dots(self.plot, x, y, colour="text", radius=24, marker="ring", layer=-5),
            Segments(self.plot, *ends, colour="text", thickness=6, tips="arrow", layer=-6),
        )
        return centres


class Member:
    """One group's dots, line and row."""

    def __init__(
        self, whole: Grouped, group: Group, row: Box, colour: str, marker: Marker, style: Style
    ) -> None:
        self.group, cloud = group, whole.cloud
        own = np.isin(np.arange(cloud.row_count())[cloud.rows], group.rows)
        centre = Cell(lambda: whole.split.centre_of(group, whole.slide()))
        x, y = (lambda: cloud.drawn()[0][own]), (lambda: cloud.drawn()[1][own])
        self.dots = Dots(whole.plot, x, y, marker=marker, colour=colour, layer=-29)
        self.dots.set(radius=1.15 * cloud.usual_radius, opacity=cloud.usual_opacity)
        self.line = Trend(
            whole.plot,
            lambda: Line(*centre(), group.fit.slope),
            span=lambda: span_of(np.add(group.fit.x_range, centre()[0] - group.fit.x_mean)),
            colour=colour,
        )
        self.key = Dots(
            SCREEN, row.left + 14, row.centre[1], marker=marker, colour=colour, radius=13
        )
        self.name, self.slope = _row(row, group.name, colour, lambda: group.fit.slope, style)
        self._home = whole.plot.at(group.fit.x_mean, group.fit.y_mean)

    def arrive(self, seconds: float) -> Animation:
        flight = self.name.gather({"name": self._home}, seconds=seconds)
        return together(self.dots.enter(seconds=seconds), self.key.enter(seconds=seconds), flight)

    def fit(self, seconds: float) -> Animation:
        flight = self.slope.gather({"slope": self._home}, seconds=2 * seconds)
        return together(self.line.enter(seconds=seconds), flight, stagger=0.5)


def _row(
    row: Box, name: Live[str], colour: str, slope: Callable[[], float], style: Style
) -> tuple[Label, Label]:
    _, left, right = row.columns(0.6, 4, 4.6, gap=8)
    written = Cell(lambda: figure(slope(), style))
    return (
        Label("{name}", left, anchor="left", size=40, colour=colour, name=name),
        Label("slope {slope}", right, anchor="right", size=40, colour=colour, slope=written),
    )
