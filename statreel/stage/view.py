"""A plot laid out in its panel: the area for the data, and the ticks and titles around it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from statreel.stage.layout import SMALLEST_TEXT, Box
from statreel.stage.motion import blend
from statreel.stage.ticks import Span, ticks
from statreel.stage.typeset import BASE_SIZE, Block, set_words

TICK_SIZE = SMALLEST_TEXT
TITLE_SIZE = 30
TICK_LENGTH = 8
LABEL_GAP = 16
X_LABEL_ROOM = 44
Y_TITLE_GAP = 20


@dataclass(frozen=True)
class Ruler:
    """One axis. Ticks and titles have an opacity, so that two rulers can be blended."""

    span: Span
    ticks: Mapping[tuple[float, str], float]
    titles: Mapping[Block, float]
    line: float

    def towards(self, other: Ruler, share: float) -> Ruler:
        span, line = blend((self.span, self.line), (other.span, other.line), share)
        ticks = (
            {**self.ticks, **other.ticks}
            if self._pans_to(other)
            else _faded(self.ticks, other.ticks, share)
        )
        return Ruler(span, ticks, _faded(self.titles, other.titles, share), line)

    def _pans_to(self, other: Ruler) -> bool:
        """Whether both are stretches of one scale, so that its ticks can slide by."""
        widths = (high - low for low, high in (self.span, other.span))
        return math.isclose(*widths) and bool(self.ticks.keys() & other.ticks.keys())


def _faded[K](old: Mapping[K, float], new: Mapping[K, float], share: float) -> dict[K, float]:
    """The old words have gone before the new ones come, so that they never pile up."""
    going, coming = max(1 - 2 * share, 0), max(2 * share - 1, 0)
    return {**dict.fromkeys(old, going), **{key: 1.0 if key in old else coming for key in new}}


@dataclass(frozen=True)
class View:
    panel: Box
    area: Box
    x: Ruler
    y: Ruler


@dataclass(frozen=True)
class Axis:
    """What is asked of one axis."""

    span: Span
    title: Block | None
    has_line: bool
    has_ticks: bool
    is_year: bool
    origin: float
    unit: float
    """The ticks count these from `origin`."""

    def labels(self, span: Span, length: float, room: Callable[[str], float]) -> dict[float, str]:
        if not self.has_ticks:
            return {}
        low, high = ((end - self.origin) / self.unit for end in span)
        counted = ticks((low, high), length, room, is_year=self.is_year)
        return {self.origin + value * self.unit: text for value, text in counted.items()}

    def ruler(self, span: Span, labels: Mapping[float, str]) -> Ruler:
        titles = {self.title: 1.0} if self.title else {}
        return Ruler(span, dict.fromkeys(labels.items(), 1.0), titles, float(self.has_line))

    def title_height(self) -> float:
        return self.title.height * TITLE_SIZE / BASE_SIZE if self.title else 0


@lru_cache(maxsize=1024)
def tick_label(text: str) -> Block:
    return set_words([text])


def label_width(text: str) -> float:
    return tick_label(text).width * TICK_SIZE / BASE_SIZE


def lay_out(panel: Box, x: Axis, y: Axis, equal: bool) -> View:
    bottom = panel.bottom + x.title_height() + (X_LABEL_ROOM + 6 if x.has_ticks else 14)
    top = panel.top - (y.title_height() + Y_TITLE_GAP if y.title else 14)
    right = panel.right - 14

    def beside(y_span: Span) -> tuple[Box, dict[float, str]]:
        labels = y.labels(y_span, top - bottom, lambda _: 72)
        gutter = max(map(label_width, labels.values()), default=0) + LABEL_GAP
        return Box(panel.left + gutter, bottom, right, top), labels

    x_span, y_span = x.span, y.span
    area, y_labels = beside(y_span)
    if equal:
        area, y_labels = beside(_evened(area, x, y)[1])
        x_span, y_span = _evened(area, x, y)
    x_labels = _x_labels(panel, area, x_span, x)
    return View(panel, area, x.ruler(x_span, x_labels), y.ruler(y_span, y_labels))


def _x_labels(panel: Box, area: Box, span: Span, axis: Axis) -> dict[float, str]:
    def fits(value: float, text: str) -> bool:
        middle = area.left + area.width * (value - span[0]) / (span[1] - span[0])
        return min(middle - panel.left, panel.right - middle) >= label_width(text) / 2

    labels = axis.labels(span, area.width, lambda text: max(label_width(text) + 36, 84))
    return {value: text for value, text in labels.items() if fits(value, text)}


def _evened(area: Box, x: Axis, y: Axis) -> tuple[Span, Span]:
    """The spans, one of them widened so that a unit is as long on both axes."""
    sides = (x, area.width), (y, area.height)
    per_pixel = max((axis.span[1] - axis.span[0]) / axis.unit / length for axis, length in sides)
    across, up = (
        ((sum(axis.span) - width) / 2, (sum(axis.span) + width) / 2)
        for axis, length in sides
        for width in [per_pixel * length * axis.unit]
    )
    return across, up
