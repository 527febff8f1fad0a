"""A table's rows as dots, and the plot that shows them."""

from typing import Any, ClassVar, Unpack

import numpy as np

import mathcore
from mathcore import Ints, Mask
from statreel.dataset import Dataset
from statreel.engine.shapes import Discs, Floats, Marker, Polylines, Shape
from statreel.stage.cells import Cell, read
from statreel.stage.geometry import clipped, inside, nearest_within, pairs
from statreel.stage.layout import STAGE, Box, Point
from statreel.stage.mark import Look
from statreel.stage.marks import Dots
from statreel.stage.motion import Knob, Timing, Tween
from statreel.stage.plot import Framing, Plot
from statreel.stage.space import SCREEN
from statreel.stage.tags import Tag
from statreel.stage.ticks import Span, bulk_of, span_of

MOST_DOTS = 5000
_WIDEST_JITTER = 0.035
_ARROW = np.array([0, -18 + 10j, -18 + 2j, -40 + 2j, -40 - 2j, -18 - 2j, -18 - 10j])


def some_rows(count: int, most: int) -> Ints:
    """All of `count` rows, or a fair sample of `most`, the same one every time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def _rows_to_draw(x: Floats, y: Floats) -> Ints:
    """A fair sample, but never without the rows that set the axes."""
    extremes = np.unique([x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    others = np.setdiff1d(some_rows(len(x), MOST_DOTS), extremes)
    return np.union1d(extremes, others[: MOST_DOTS - len(extremes)])


class Cloud(Dots):
    """Dots whose size suits their number. Give every row: past 5,000 it draws a sample.

    A dot beyond the plot is counted, and an arrow on the edge points at it. Heavy ties are
    spread out.
    """

    DEFAULTS: ClassVar[Look] = {"colour": "data", "layer": -30}

    def __init__(
        self, plot: Plot, x: Any, y: Any, *, marker: Marker = "circle", **look: Unpack[Look]
    ) -> None:
        xs, ys = np.broadcast_arrays(read(x), read(y))
        rows = _rows_to_draw(xs, ys)
        self.usual_radius = float(np.clip(24 * len(rows) ** -0.24, 3, 13))
        self.usual_opacity = 1.0 if len(rows) <= 30 else min(0.9, 1.5 * len(rows) ** -0.12)
        look = {"opacity": self.usual_opacity, **look}
        super().__init__(plot, x, y, radius=self.usual_radius, marker=marker, **look)
        self.plot, self.rows = plot, rows
        self.jitter_y: Knob[Any] = Knob(1.0)
        self.pinning: Knob[float] = Knob(1.0)
        """Turn it to 0 for a close-up that is plainly not the whole cloud."""
        self._nudges = self._nudges_for(xs[rows], ys[rows])
        self.drawn: Cell[tuple[Floats, Floats]] = Cell(self._drawn)
        """The drawn rows' x and y, where they are drawn."""
        self.fit: Cell[mathcore.Fit] = Cell(lambda: mathcore.fit(self.x(), self.y()))
        """The fit to every row, wherever the rows are now."""
        self.strays: Cell[int] = Cell(self._count_strays)
        if len(rows) < len(xs):
            self.context.note(
                "{drawn} of {total} drawn, all fitted", drawn=len(rows), total=len(xs)
            )
        self.add(self._stray_tag())

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        return super().enter(**{"seconds": 1.6, "lag": 0.7, "order": self.x(), **timing})

    def to_sample(self, sample: mathcore.Fit, **timing: Unpack[Timing]) -> Tween:
        """Turn into another sample of the same size. Each dot keeps its rank in x."""
        order = np.argsort(sample.x)[np.argsort(np.argsort(self.x()))]
        return self.to(x=sample.x[order], y=sample.y[order], **timing)

    def rings(self, rows: Mask, colour: str = "text") -> Dots:
        """A ring around each of these rows' dots."""
        x, y = (column[rows[self.rows]] for column in self.drawn())
        return Dots(self.plot, x, y, marker="ring", radius=2 * self.usual_radius + 3, colour=colour)

    def jittered_x(self) -> Floats:
        """Every row's x, moved as its dot is."""
        x = np.array(self.x(), dtype=float)
        x[self.rows] = self.drawn()[0]
        return x

    def spots(self) -> Floats:
        return self.plot.to_screen(*self.drawn())

    def draw(self) -> tuple[Shape, ...]:
        (dots,) = super().draw()
        assert isinstance(dots, Discs)
        beyond = self._beyond(dots.centres)
        if not beyond.any():
            return (dots,)
        grown = np.broadcast_to(self.picked(self.grown()), len(beyond))[beyond] * self.pinning()
        pins, colours = self._pins(dots.centres, beyond), dots.colours[beyond]
        # As complex numbers, so that multiplying by a direction turns the arrow.
        tips, away = pins @ (1, 1j), (dots.centres[beyond] - pins) @ (1, 1j)
        arrows = tips[:, None] + (grown * away / np.maximum(np.abs(away), 1e-9))[:, None] * _ARROW
        return dots, Polylines(pairs(arrows.real, arrows.imag), colours, colours, closed=True)

    def _pins(self, centres: Floats, beyond: np.ndarray) -> Floats:
        """The arrow for a dot beyond a side lies on the way from the cloud's middle, and so on the
        dot's own side of a fitted line."""
        limits, strays = self.plot.limits(), centres[beyond]
        middle = np.broadcast_to(nearest_within(centres.mean(axis=0), limits), strays.shape)
        is_aside = (strays[:, :1] < limits[0]) | (strays[:, :1] > limits[2])
        return nearest_within(
            np.where(is_aside, clipped(middle, strays, limits)[1], strays), limits
        )

    def _beyond(self, centres: Floats) -> np.ndarray:
        return ~inside(centres, self.plot.area().inset(-1).bounds)

    def _drawn(self) -> tuple[Floats, Floats]:
        x, y = np.broadcast_arrays(self.picked(self.x()), self.picked(self.y()))
        if self._nudges is None:
            return x, y
        across, up = self._nudges[0], self._nudges[1] * self.picked(self.jitter_y())
        return x + across * np.ptp(self.plot.x_span()), y + up * np.ptp(self.plot.y_span())

    def _nudges_for(self, x: Floats, y: Floats) -> Floats | None:
        """Offsets as shares of the plot, so that they outlast a change of units."""
        if len(x) < 30 or len(np.unique(x + 1j * y)) > 0.6 * len(x):
            return None
        self.context.note("tied dots drawn apart")
        rng, spans = np.random.default_rng(0), (self.plot.x_span(), self.plot.y_span())
        nudges = [mathcore.jitter(v, rng) / np.ptp(s) for v, s in zip((x, y), spans, strict=True)]
        return np.array([n * min(1, _WIDEST_JITTER / (np.abs(n).max() or 1)) for n in nudges])

    def _count_strays(self) -> int:
        return int(self._beyond(self.plot.to_screen(self.x(), self.y())).sum())

    def _stray_tag(self) -> Tag:
        def seen() -> float:
            shown = float(np.min(self.grown()) * np.min(self.presence())) * self._veil()
            shown *= self.pinning()
            return shown if self.strays() else 0.0

        def corner() -> Point:
            return self.plot.area().point("top-right")

        def room() -> Box:
            return self.plot.view().panel.inset(-8)

        tag = Tag("→ {count} off the chart", corner, size=28, within=room, count=self.strays)
        return tag.set(colour="data", opacity=seen, muted=lambda: float(np.min(self.muted())))


def view_of(data: Dataset) -> tuple[Span, Span]:
    """The bulk of the rows, unless the few beyond it are what makes the line."""
    x, y = bulk_of(data.x), bulk_of(data.y)
    shown = inside(np.c_[data.x, data.y], (x[0], y[0], x[1], y[1]))
    is_fair = shown.all() or mathcore.tell_the_story(mathcore.fit(data.x, data.y), shown)
    return (x, y) if is_fair else (span_of(data.x), span_of(data.y))


def flight(source: Dots, target: Dots, seconds: float = 2) -> Tween:
    """Copies of some dots fly across the screen, and become the others."""
    start, end = (nearest_within(it.spots(), it.space.area().bounds).T for it in (source, target))
    copies = Dots(SCREEN, *start, radius=source.radius(), colour=target.colour())
    copies.set(opacity=target.opacity())
    return copies.land_as(target, seconds, x=end[0], y=end[1], radius=target.radius())


def scatter(data: Dataset, box: Box = STAGE, *, zoom: bool = True) -> tuple[Plot, Cloud]:
    """A table's plot and its cloud. With `zoom`, a few wild rows may lie off the chart."""
    x, y = view_of(data) if zoom else (data.x, data.y)
    plot = Plot(box, x, y, x_title=data.predictor, y_title=data.response)
    return plot, Cloud(plot, data.x, data.y)


def sd_units(fit: mathcore.Fit) -> Framing:
    """For `plot.to(**sd_units(fit))`. Only the axes change: marks keep the data's own units."""
    return {
        "x_units": (fit.x_mean, fit.x_sd),
        "y_units": (fit.y_mean, fit.y_sd),
        "x_title": "SDs from the mean of {x}",
        "y_title": "SDs from the mean of {y}",
    }


def own_units(data: Dataset) -> Framing:
    """For `plot.to(**own_units(data))`: the way back from `sd_units`."""
    return {
        "x_units": (0, 1),
        "y_units": (0, 1),
        "x_title": data.predictor,
        "y_title": data.response,
    }
