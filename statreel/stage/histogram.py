"""Values that land one by one, as bricks, and pile up into bars."""

import math
from typing import Any, ClassVar, Unpack

import numpy as np

from mathcore import Bins
from statreel.engine.shapes import Discs, Floats, Rectangles, Shape
from statreel.stage.cells import Cell, Live
from statreel.stage.geometry import pairs
from statreel.stage.layout import Box, Point
from statreel.stage.mark import Look, Mark
from statreel.stage.marks import Dots, Segments
from statreel.stage.motion import Knob, Timing, Tween, blend, smooth, speeding, steady
from statreel.stage.plot import Plot

_FEWEST_STOREYS = 12
_THINNEST_BRICK = 8


class Histogram(Mark):
    """The first `count` values, on a plot whose y runs from 0 to a little over 1.

    The bars shrink as they fill, so that `ceiling` values reach y = 1. A colour or an opacity for
    each row means for each bin.
    """

    DEFAULTS: ClassVar[Look] = {"colour": "chance", "opacity": 0.9, "layer": -50}

    def __init__(self, plot: Plot, values: Floats, bins: Bins, **look: Unpack[Look]) -> None:
        super().__init__(plot, **look)
        self.plot, self.values, self.bins = plot, values, bins
        self.in_flight_colour = "fit"
        self.count: Knob[float] = Knob(0.0)
        self.landed: Cell[int] = Cell(lambda: int(self.count() + 1e-9))
        self.counts: Cell[Any] = Cell(lambda: bins.counts(values[: self.landed()]))
        self.ceiling: Knob[float] = Knob(self.headroom)
        self._tallest = bins.counts(values).max()
        self._source: Cell[Point | None] = Cell(None)

    def row_count(self) -> int:
        return self.bins.count

    def headroom(self) -> float:
        """A ceiling that rises smoothly with the count, and that no bar passes."""
        share = self.count() / len(self.values)
        expected = self._tallest * share
        likely = expected + 2.5 * math.sqrt(expected) * (1 - share)
        return float(max(_FEWEST_STOREYS, likely, self.counts().max()))

    def heights(self, counts: Any) -> Any:
        """Counts in the plot's y."""
        return counts / self.ceiling()

    def drop(self, count: int, source: Live[Point], **timing: Unpack[Timing]) -> Tween:
        """Fly values in from a point on the screen, one at a time, until `count` have landed."""
        self._source.set(source)
        timing = {"ease": steady, **timing}
        return Tween({self.count: float(count)}, adds=[self], **timing)

    def pour(self, count: int | None = None, **timing: Unpack[Timing]) -> Tween:
        """Add values ever faster: all the rest, or until there are `count`."""
        self._source.set(None)
        timing = {"ease": speeding, "seconds": 3, **timing}
        return Tween({self.count: float(count or len(self.values))}, adds=[self], **timing)

    def mark_at(self, value: float) -> Segments:
        """A dashed line through the bars, such as the truth."""
        return Segments(self.plot, value, 0, value, 1, colour="text", thickness=2, dashed=True)

    def in_flight(self) -> Point:
        """Where the value that is being dropped is now, or where it has landed."""
        index = min(max(math.ceil(self.count() - 1e-9) - 1, 0), len(self.values) - 1)
        which = self.bins.index(self.values[index : index + 1])[0]
        below = self.bins.counts(self.values[:index])[which]
        x, y = self.plot.to_screen(self.bins.centres[which], self.heights(below + 0.5))
        start, share = self._source() or (x, y), min(self.count() - index, 1)
        return blend(start[0], x, smooth(min(1.25 * share, 1))), blend(start[1], y, share**3)

    def spots(self) -> Floats:
        tallest = np.argsort(-self.counts())[:1]
        return self.plot.to_screen(self.bins.centres[tallest], self.heights(self.counts()[tallest]))

    def draw(self) -> tuple[Shape, ...]:
        counts, edges = self.counts(), self.bins.edges
        colours = self.colours(self.bins.count, 1 + self.swell())
        brick = self.heights(1) / self.plot.units()[1]
        if brick >= _THINNEST_BRICK:
            which = np.repeat(np.arange(len(counts)), counts)
            bottoms = np.arange(len(which)) - (counts.cumsum() - counts)[which]
            tops, mortar = bottoms + 1, min((brick - _THINNEST_BRICK) / 4, 2)
        else:
            which, bottoms, tops, mortar = np.arange(len(counts)), 0 * counts, counts, 0
        grown = np.broadcast_to(self.grown(), len(counts))[which]
        gap = min(1, self.bins.width / self.plot.units()[0] / 8)
        starts = self.plot.to_screen(edges[which], self.heights(bottoms) * grown)
        starts += pairs(gap, mortar)
        ends = self.plot.to_screen(edges[which + 1], self.heights(tops) * grown) - pairs(gap, 0)
        bars = Rectangles(starts, ends, colours[which], colours[which], clip=self.plot.limits())
        if self._source() is None or self.count() - self.landed() < 1e-6:
            return (bars,)
        colour = self.context.theme.rows(self.in_flight_colour)
        return bars, Discs(np.array([self.in_flight()]), np.array([11.0]), colour)


class Heap(Dots):
    """Values as dots, stacked in their bins from y = 0 to 1.

    `moved` shifts them, and `spread` scales them about the middle bin.
    """

    DEFAULTS: ClassVar[Look] = {"colour": "doubt", "layer": -30}

    def __init__(self, plot: Plot, values: Floats, bins: Bins, **look: Unpack[Look]) -> None:
        storeys, x = bins.storeys(values), bins.centres[bins.index(values)]
        self.values = values
        self.moved: Knob[float] = Knob(0.0)
        self.spread: Knob[float] = Knob(1.0)
        centre = bins.centres.mean()
        self.landed: Knob[float] = Knob(0.0)
        """How many have fallen into place."""
        fallen = Cell(lambda: np.clip(self.landed() - np.arange(len(values)), 0, 1))
        rests = (storeys + 0.6) / max(int(storeys.max()) + 1, 16)
        super().__init__(
            plot,
            lambda: centre + (x - centre) * self.spread() + self.moved(),
            lambda: blend(1, rests, fallen()),
            radius=7,
            **look,
        )
        self.grown.set(lambda: np.minimum(8 * fallen(), 1))

    def land(self, count: int | None = None, **timing: Unpack[Timing]) -> Tween:
        """All the rest, or until there are `count`."""
        timing = {"ease": speeding, **timing}
        return Tween({self.landed: float(count or self.row_count())}, adds=[self], **timing)


def histogram_plot(box: Live[Box], bins: Bins, title: str, headroom: float = 1.25) -> Plot:
    """An x axis for these bins, with room for tags over the tallest bar."""
    return Plot(
        box, (bins.low - bins.width, bins.high + bins.width), (0, headroom), x_title=title, axes="x"
    )
