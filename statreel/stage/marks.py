"""Plain geometry: dots, segments, boxes, curves and areas. Any coordinate may be live."""

from typing import Any, ClassVar, Literal, Unpack

import numpy as np

from statreel.engine.shapes import Discs, Floats, Marker, Polylines, Rectangles, Shape, Strokes
from statreel.stage.cells import Live, read
from statreel.stage.geometry import FRAME, between, clipped, inside, pairs
from statreel.stage.layout import Box
from statreel.stage.mark import Look, Mark
from statreel.stage.motion import Knob, Tween
from statreel.stage.space import SCREEN, Space

DASH = (14.0, 10.0)
Tips = Literal["none", "arrow", "arrows", "bars"]


def _count(*knobs: Knob[Any]) -> int:
    return int(np.prod(np.broadcast_shapes(*(np.shape(knob()) for knob in knobs))))


def _column(values: Any) -> Any:
    return np.reshape(values, (-1, 1))


class Dots(Mark):
    DEFAULTS: ClassVar[Look] = {"colour": "data", "layer": -15}

    def __init__(
        self,
        space: Space,
        x: Any,
        y: Any,
        *,
        radius: Any = 11,
        marker: Marker = "circle",
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, **look)
        self.x: Knob[Any] = Knob(x)
        self.y: Knob[Any] = Knob(y)
        self.radius: Knob[Any] = Knob(radius)
        self.marker = marker

    def row_count(self) -> int:
        return _count(self.x, self.y)

    def spots(self) -> Floats:
        return self.space.to_screen(self.picked(self.x()), self.picked(self.y())).reshape(-1, 2)

    def draw(self) -> tuple[Shape, ...]:
        centres = self.spots()
        radii = self.picked(self.radius()) * self.picked(self.grown())
        radii = radii * (1 + 0.6 * self.picked(self.swell()))
        shown = inside(centres, np.add(self.space.limits() or FRAME, (-1, -1, 1, 1)).tolist())
        return (Discs(centres, radii * shown, self.colours(len(centres)), self.marker),)


class Stroked(Mark):
    """A mark that is drawn with a pen."""

    def __init__(self, space: Space, thickness: Any, dashed: bool, **look: Unpack[Look]) -> None:
        super().__init__(space, **look)
        self.thickness: Knob[float] = Knob(thickness)
        self.dash = DASH if dashed else ()

    def pen(self) -> float:
        return self.thickness() * (1 + float(np.max(self.swell())))


class Spanning(Stroked):
    """A mark whose rows each reach from one point to another."""

    def __init__(
        self,
        space: Space,
        ends: tuple[Any, ...],
        thickness: Any,
        dashed: bool,
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, thickness, dashed, **look)
        self.x0, self.y0, self.x1, self.y1 = (Knob[Any](end) for end in ends)

    def row_count(self) -> int:
        return _count(self.x0, self.y0, self.x1, self.y1)

    def ends(self) -> tuple[Floats, Floats]:
        """Both ends on the screen, when fully grown."""
        starts = self.space.to_screen(self.x0(), self.y0()).reshape(-1, 2)
        ends = self.space.to_screen(self.x1(), self.y1()).reshape(-1, 2)
        starts, ends = np.broadcast_arrays(starts, ends)
        return starts, ends


class Segments(Spanning):
    """Straight strokes, which grow from (x0, y0) to (x1, y1), or with bars from their middle."""

    DEFAULTS: ClassVar[Look] = {"layer": -25}

    def __init__(
        self,
        space: Space,
        x0: Any,
        y0: Any,
        x1: Any,
        y1: Any,
        *,
        thickness: Any = 4,
        dashed: bool = False,
        tips: Tips = "none",
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, (x0, y0, x1, y1), thickness, dashed, **look)
        self.tips = tips

    def spots(self) -> Floats:
        starts, ends = clipped(*self.ends(), self.space.limits() or FRAME)
        return between(starts[0], ends[0], [0.5, 0.7, 0.3, 0.9, 0.1])

    def draw(self) -> tuple[Shape, ...]:
        starts, ends = self.ends()
        root = (starts + ends) / 2 if self.tips == "bars" else starts
        grown = _column(self.picked(self.grown()))
        starts, ends = root + (starts - root) * grown, root + (ends - root) * grown
        colours, limits = self.colours(len(starts)), self.space.limits()
        if self.tips == "none":
            return (Strokes(starts, ends, colours, self.pen(), self.dash, limits),)
        lengths = _column(np.hypot(*(ends - starts).T))
        ahead = (ends - starts) / np.maximum(lengths, 1e-9)
        aside = ahead[:, ::-1] * (1, -1)
        if self.tips == "bars":
            reach = aside * (6 + 1.5 * self.pen())
            first = np.concatenate([starts, starts - reach, ends - reach])
            last = np.concatenate([ends, starts + reach, ends + reach])
            return (Strokes(first, last, np.tile(colours, (3, 1)), self.pen(), self.dash, limits),)
        size = np.minimum(10 + 3 * self.pen(), lengths / 2)
        tips = [(ends, ahead), (starts, -ahead)][: 1 + (self.tips == "arrows")]
        heads = [
            np.stack([tip, tip - size * (to + aside / 2), tip - size * (to - aside / 2)], axis=1)
            for tip, to in tips
        ]
        tails = starts + 0.9 * size * ahead * (self.tips == "arrows")
        fills = np.tile(colours, (len(heads), 1))
        return (
            Strokes(tails, ends - 0.9 * size * ahead, colours, self.pen(), self.dash, limits),
            Polylines(np.concatenate(heads), fills, fills, closed=True, clip=limits),
        )


class Bracket(Segments):
    """An interval, standing at one x or lying at one y."""

    DEFAULTS: ClassVar[Look] = {"colour": "doubt", "layer": -6}

    def __init__(
        self,
        space: Space,
        ends: Live[tuple[float, float]],
        *,
        x: Any = None,
        y: Any = None,
        **look: Unpack[Look],
    ) -> None:
        low, high = (lambda: read(ends)[0]), (lambda: read(ends)[1])
        corners = (low, y, high, y) if x is None else (x, low, x, high)
        super().__init__(space, *corners, thickness=6, tips="bars", **look)


class Boxes(Spanning):
    """Upright rectangles, which grow from y0 to y1, or from x0 to x1 if `sideways`."""

    DEFAULTS: ClassVar[Look] = {"layer": -50}

    def __init__(
        self,
        space: Space,
        x0: Any,
        y0: Any,
        x1: Any,
        y1: Any,
        *,
        fill: Any = 0.3,
        thickness: Any = 2,
        sideways: bool = False,
        rounding: float = 0,
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, (x0, y0, x1, y1), thickness, False, **look)
        self.fill: Knob[Any] = Knob(fill)
        self.sideways, self.rounding = sideways, rounding

    def first_box(self) -> Box:
        return Box.around(np.array([end[0] for end in self.ends()]))

    def on_screen(self) -> Boxes:
        """A copy of the first box that is free of its plot, to fly elsewhere with `fly_to`."""
        copy = Boxes(SCREEN, *self.first_box().bounds, fill=self.fill(), thickness=self.thickness())
        return copy.set(colour=self.colour())

    def turn_into(self, other: Boxes, seconds: float = 1.0) -> Tween:
        """A copy of the first box flies across the screen, and turns into another."""
        x0, y0, x1, y1 = other.first_box().bounds
        return self.on_screen().land_as(other, seconds, x0=x0, y0=y0, x1=x1, y1=y1)

    def fly_to(self, box: Box, seconds: float = 1.0) -> Tween:
        return self.to(x0=box.left, y0=box.bottom, x1=box.right, y1=box.top, seconds=seconds)

    def spots(self) -> Floats:
        box = self.first_box()
        return np.array([box.point(side) for side in ("top", "right", "left", "bottom")])

    def draw(self) -> tuple[Shape, ...]:
        starts, ends = self.ends()
        grown = self.picked(self.grown())
        ends = starts + (ends - starts) * (pairs(grown, 1) if self.sideways else pairs(1, grown))
        outline = self.colours(len(starts), np.minimum(8 * grown, 1))
        fills = self.colours(
            len(starts), self.picked(self.fill()) * (1 + self.picked(self.swell()))
        )
        limits = self.space.limits()
        return (Rectangles(starts, ends, fills, outline, self.pen(), self.rounding, limits),)


class Curve(Stroked):
    """A line through many points, drawn from the first on. Rows of a 2-D x or y are curves."""

    def __init__(
        self,
        space: Space,
        x: Any,
        y: Any,
        *,
        thickness: Any = 5,
        dashed: bool = False,
        fill: Any = 0.0,
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, thickness, dashed, **look)
        self.x: Knob[Any] = Knob(x)
        self.y: Knob[Any] = Knob(y)
        self.fill: Knob[Any] = Knob(fill)

    def paths(self) -> Floats:
        points = self.space.to_screen(self.x(), self.y())
        return points.reshape(-1, *points.shape[-2:])

    def row_count(self) -> int:
        return len(self.paths())

    def spots(self) -> Floats:
        path = self.paths()[0]
        seen = path[inside(path, self.space.area().bounds)]
        path = seen if len(seen) else path
        return np.asarray(
            path[(np.array([0.65, 0.35, 0.8, 0.2, 0.5, 0.95]) * len(path)).astype(int)]
        )

    def draw(self) -> tuple[Shape, ...]:
        paths = self.paths()
        count, length = paths.shape[:2]
        grown = np.broadcast_to(self.grown(), count)
        if grown.min() < 1:
            position = np.minimum(np.arange(length), _column(grown) * (length - 1))
            before, row = position.astype(int), _column(np.arange(count))
            step = paths[row, np.minimum(before + 1, length - 1)] - paths[row, before]
            paths = paths[row, before] + step * (position - before)[..., None]
        colours, fills = self.colours(count, grown > 0), self.colours(count, self.fill() * grown**4)
        return (Polylines(paths, fills, colours, self.pen(), self.dash, clip=self.space.limits()),)


class Area(Mark):
    """The region between two curves over a rising x, which opens from `low` or from the middle.

    With `strength`, one for each x, it fades along x.
    """

    DEFAULTS: ClassVar[Look] = {"colour": "doubt", "opacity": 0.3, "layer": -60}

    def __init__(
        self,
        space: Space,
        x: Any,
        low: Any,
        high: Any,
        *,
        strength: Any = None,
        from_middle: bool = False,
        **look: Unpack[Look],
    ) -> None:
        super().__init__(space, **look)
        self.x, self.low, self.high, self.strength = (
            Knob[Any](v) for v in (x, low, high, strength)
        )
        self.from_middle = from_middle

    def spots(self) -> Floats:
        top = self.space.to_screen(self.x(), self.high())
        return np.asarray(top[(np.array([0.5, 0.7, 0.3, 0.85, 0.15]) * len(top)).astype(int)])

    def draw(self) -> tuple[Shape, ...]:
        low, high = (self.space.to_screen(self.x(), edge()) for edge in (self.low, self.high))
        seam = (low + high) / 2 if self.from_middle else low
        low, high = (seam + (edge - seam) * self.grown() for edge in (low, high))
        shapes = []
        for points, alpha in _slices(low, high, self.strength()):
            fills = self.colours(len(points), alpha * (1 + 0.8 * self.swell()))
            shapes.append(Polylines(points, fills, fills, closed=True, clip=self.space.limits()))
        return tuple(shapes)


def _slices(low: Floats, high: Floats, strength: Floats | None) -> list[tuple[Floats, Any]]:
    """Thin slices where an area fades, and one outline for the middle where it does not."""
    if strength is None:
        return [(_outline(low, high), 1.0)]
    # Edges on even pixels are whole pixels at every quality, so no seams show.
    x = low[:, 0]
    edges = np.arange(max(x[0], 0) // 2 * 2, min(x[-1], FRAME[2]) + 2, 8.0)
    bottom, top = (pairs(edges, np.interp(edges, x, edge[:, 1])) for edge in (low, high))
    corners = np.stack([bottom[:-1], bottom[1:], top[1:], top[:-1]], axis=1)
    alphas = np.interp(edges[:-1] + 4, x, strength)
    full = np.flatnonzero(alphas == 1)
    if not len(full):
        return [(corners, alphas)]
    middle, fading = slice(full[0], full[-1] + 2), np.r_[: full[0], full[-1] + 1 : len(alphas)]
    return [(_outline(bottom[middle], top[middle]), 1.0), (corners[fading], alphas[fading])]


def _outline(low: Floats, high: Floats) -> Floats:
    return np.concatenate([low, high[::-1]])[None]
