"""Axes in a panel. Marks on a plot follow it as it moves, zooms and changes its units."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from statreel.dataset import Quantity
from statreel.engine.shapes import Bounds, Floats, Shape, Strokes
from statreel.stage.cells import Cell, Live, read
from statreel.stage.fitting import fitted_words
from statreel.stage.geometry import inside, pairs, to_manim
from statreel.stage.layout import Box
from statreel.stage.mark import Look, Mark
from statreel.stage.motion import Knob, Tween
from statreel.stage.space import SCREEN, Space
from statreel.stage.ticks import Span, span_of
from statreel.stage.typeset import BASE_SIZE, Block
from statreel.stage.view import (
    LABEL_GAP,
    TICK_LENGTH,
    TICK_SIZE,
    TITLE_SIZE,
    X_LABEL_ROOM,
    Axis,
    Ruler,
    View,
    label_width,
    lay_out,
    tick_label,
)
from statreel.stage.wording import Piece

Which = Literal["xy", "x", "y", ""]
# Far enough off the screen for any slope to look right, and near enough for Cairo's integers.
_FAR = 2e5


class Framing(TypedDict, total=False):
    x_title: str | Quantity
    """A template, or a column whose label is drawn as typed."""
    y_title: str | Quantity
    x_units: tuple[float, float]
    """Where the ticks count from, and in what steps: (mean, SD) labels an axis in SD units."""
    y_units: tuple[float, float]
    axes: Which
    ticks: Which
    equal: bool
    """Widen one range, so that a unit is as long on both axes."""


class Plot(Mark, Space):
    """`x` and `y` are each an exact (low, high), or values to make room for. All may be live."""

    DEFAULTS: ClassVar[Look] = {"colour": "chance", "layer": -70}

    def __init__(self, box: Live[Box], x: Any, y: Any, **framing: Unpack[Framing]) -> None:
        super().__init__(SCREEN)
        self._settings: dict[str, Any] = {"box": box, "x": x, "y": y, **framing}
        self.view: Knob[View] = Knob(self._laid_out(self._settings))

    def to(self, **changes: Any) -> Tween:
        """Also moves anything that the constructor takes: `plot.to(box=left, x=(0, 10))`."""
        framing = changes.keys() & {"box", "x", "y", *Framing.__annotations__}
        if framing:
            self._settings = {**self._settings, **{key: changes.pop(key) for key in framing}}
            changes["view"] = self._laid_out(self._settings)
        return super().to(**changes)

    def jump(self, **framing: Any) -> None:
        """Like `to`, but at once: for a plot that is not on show."""
        self._settings = {**self._settings, **framing}
        self.view.set(self._laid_out(self._settings))

    def area(self) -> Box:
        return self.view().area

    def limits(self) -> Bounds:
        return self.area().bounds

    def x_span(self) -> Span:
        return self.view().x.span

    def y_span(self) -> Span:
        return self.view().y.span

    def x_at(self, share: float) -> float:
        """The x that lies so far across, from 0 to 1."""
        return float(np.interp(share, (0, 1), self.x_span()))

    def y_at(self, share: float) -> float:
        return float(np.interp(share, (0, 1), self.y_span()))

    def xs(self, count: int = 121, within: Span = (-np.inf, np.inf)) -> Floats:
        """Evenly spaced x from edge to edge, for drawing a function."""
        low, high = np.clip(within, *self.x_span()).tolist()
        return np.asarray(np.linspace(low, high, count))

    def units(self) -> tuple[float, float]:
        """How much x, and how much y, one pixel stands for."""
        (left, right), (bottom, top), area = self.x_span(), self.y_span(), self.area()
        return (right - left) / area.width, (top - bottom) / area.height

    def to_screen(self, x: ArrayLike, y: ArrayLike) -> Floats:
        area, (across, up) = self.area(), self.units()
        points = pairs(
            area.left + (np.asarray(x) - self.x_span()[0]) / across,
            area.bottom + (np.asarray(y) - self.y_span()[0]) / up,
        )
        return np.clip(points, -_FAR, _FAR, out=points)

    def holds(self, x: ArrayLike, y: ArrayLike) -> Any:
        """Which of these points are in view."""
        return inside(self.to_screen(x, y), self.limits())

    def c2p(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The point in Manim's units, for placing Manim's own mobjects."""
        return to_manim(self.to_screen(x, y))

    def draw(self) -> tuple[Shape, ...]:
        view, grown = self.view(), float(np.min(self.grown()))
        area, corner = view.area, np.array(view.area.point("bottom-left"))
        starts, alphas = [corner, corner], [view.x.line, view.y.line]
        ends = [np.array(area.at(grown, 0)), np.array(area.at(0, grown))]
        words: list[Shape] = []
        for share, text, alpha in _ticks(view.x, grown, area.width, label_width):
            x, y = area.at(share, 0)
            starts, ends = [*starts, np.array([x, y])], [*ends, np.array([x, y - TICK_LENGTH])]
            alphas.append(alpha)
            where = x - label_width(text) / 2, y - X_LABEL_ROOM
            words.append(tick_label(text).glyphs(where, TICK_SIZE, self._ink("chance", alpha)))
        for share, text, alpha in _ticks(view.y, grown, area.height, lambda _: TICK_SIZE):
            x, y = area.at(0, share)
            starts, ends = [*starts, np.array([x, y])], [*ends, np.array([x - TICK_LENGTH, y])]
            alphas.append(alpha)
            where = x - LABEL_GAP - label_width(text), y - 0.6 * TICK_SIZE
            words.append(tick_label(text).glyphs(where, TICK_SIZE, self._ink("chance", alpha)))
        scale, panel = TITLE_SIZE / BASE_SIZE, view.panel
        for title, alpha in view.x.titles.items():
            half = title.width * scale / 2
            where = min(area.centre[0], panel.right - half) - half, panel.bottom
            words.append(title.glyphs(where, TITLE_SIZE, self._ink("text", alpha * grown)))
        for title, alpha in view.y.titles.items():
            where = panel.left, panel.top - title.height * scale
            words.append(title.glyphs(where, TITLE_SIZE, self._ink("text", alpha * grown)))
        colours = self.colours(len(starts), np.array(alphas))
        return Strokes(np.array(starts), np.array(ends), colours, 2), *words

    def _ink(self, role: str, alpha: float) -> Floats:
        return np.asarray(self.context.theme.rgba(role) * (1, 1, 1, alpha * self.visibility()))

    def _laid_out(self, settings: dict[str, Any]) -> Cell[View]:
        def axis(name: str, panel: Box) -> Axis:
            extent, title = read(settings[name]), settings.get(f"{name}_title", "")
            has_line = name in settings.get("axes", "xy")
            origin, unit = settings.get(f"{name}_units", (0, 1))
            return Axis(
                extent if isinstance(extent, tuple) and extent[1] > extent[0] else span_of(extent),
                self._title(title, panel),
                has_line,
                has_ticks=has_line and name in settings.get("ticks", "xy"),
                is_year=isinstance(title, Quantity) and title.is_year and not origin,
                origin=origin,
                unit=unit,
            )

        def view() -> View:
            panel = read(settings["box"])
            return lay_out(panel, axis("x", panel), axis("y", panel), settings.get("equal", False))

        return Cell(view)

    def _title(self, title: str | Quantity, panel: Box) -> Block | None:
        wording = self.context.wording
        pieces: list[Piece] = (
            [title.label]
            if isinstance(title, Quantity)
            else wording.pieces(wording.translate(title), {})
        )
        room = panel.width - 4, TITLE_SIZE * (2.3 if panel.height > 400 else 1.1)
        fitted = fitted_words(self.context, pieces, room, TITLE_SIZE, smallest=TITLE_SIZE)
        return fitted[0] if pieces else None


def xy_plot(box: Box, x: Any, y: Any) -> Plot:
    """A plot for made-up points, whose axes are only called x and y."""
    return Plot(box, x, y, x_title="{x_var}", y_title="{y_var}")


def _ticks(
    ruler: Ruler, grown: float, length: float, room: Callable[[str], float]
) -> Iterator[tuple[float, str, float]]:
    """How far along the axis each tick in view lies, its label, and its opacity."""
    low, high = ruler.span
    shown = {tick: alpha for tick, alpha in ruler.ticks.items() if alpha}
    # In mid-zoom the ticks bunch up, and then they fade instead of overprinting.
    spacing = (
        np.diff(np.unique([value for value, _ in shown])).min(initial=np.inf)
        * length
        / (high - low)
    )
    clearance = min(max((spacing - max((room(text) for _, text in shown), default=0)) / 16, 0), 1)
    for (value, text), alpha in shown.items():
        share = (value - low) / (high - low)
        if -1e-6 <= share <= 1 + 1e-6:
            yield share, text, alpha * clearance * min(max(4 * (1.26 * grown - share), 0), 1)
