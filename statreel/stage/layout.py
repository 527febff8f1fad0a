"""The parts of the frame, and panels cut from them. Lengths are pixels at 1080p, y upwards."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from statreel.engine.shapes import STAGE_HEIGHT, STAGE_WIDTH, Bounds, Floats

type Point = tuple[float, float]
Anchor = Literal[
    "top-left", "top", "top-right",
    "left", "centre", "right",
    "bottom-left", "bottom", "bottom-right",
]  # fmt: skip

GAP = 64
SMALLEST_TEXT = 28


def anchor_shares(anchor: Anchor) -> Point:
    """How far across and up a box the anchor lies."""
    across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
    return across, 0 if "bottom" in anchor else 1 if "top" in anchor else 0.5


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Floats) -> Box:
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def bounds(self) -> Bounds:
        return self.left, self.bottom, self.right, self.top

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, up: float) -> Point:
        """The point so far across and up, each from 0 to 1."""
        return self.left + across * self.width, self.bottom + up * self.height

    def point(self, anchor: Anchor) -> Point:
        return self.at(*anchor_shares(anchor))

    def inset(self, across: float, up: float | None = None) -> Box:
        up = across if up is None else up
        return Box(self.left + across, self.bottom + up, self.right - across, self.top - up)

    def columns(self, *weights: float, gap: float = GAP) -> list[Box]:
        """Panels from left to right, as wide as their weights."""
        spans = _spans(self.width, weights, gap)
        return [Box(self.left + a, self.bottom, self.left + b, self.top) for a, b in spans]

    def rows(self, *weights: float, gap: float = GAP / 2) -> list[Box]:
        """Panels from top to bottom, as tall as their weights."""
        spans = _spans(self.height, weights, gap)
        return [Box(self.left, self.top - b, self.right, self.top - a) for a, b in spans]

    def slice(self, start: float, end: float) -> Box:
        """The part between two shares of its width."""
        return Box(self.at(start, 0)[0], self.bottom, self.at(end, 0)[0], self.top)

    def grid(self, rows: int, columns: int, gap: float = GAP / 2) -> list[Box]:
        """Equal panels, in reading order."""
        lines = self.rows(*[1] * rows, gap=gap)
        return [panel for line in lines for panel in line.columns(*[1] * columns, gap=gap)]

    def overlaps(self, other: Box) -> bool:
        apart_across = self.right <= other.left or other.right <= self.left
        return not (apart_across or self.top <= other.bottom or other.top <= self.bottom)

    def contains(self, other: Box) -> bool:
        within_across = self.left <= other.left and other.right <= self.right
        return within_across and self.bottom <= other.bottom and other.top <= self.top


def _spans(length: float, weights: tuple[float, ...], gap: float) -> list[Point]:
    unit = (length - gap * (len(weights) - 1)) / sum(weights)
    starts = accumulate((weight * unit + gap for weight in weights), initial=0.0)
    return [(start, start + weight * unit) for start, weight in zip(starts, weights, strict=False)]


SAFE = Box(0, 0, STAGE_WIDTH, STAGE_HEIGHT).inset(0.05 * STAGE_WIDTH, 0.05 * STAGE_HEIGHT)
TITLE_BAND = Box(SAFE.left, SAFE.top - 72, SAFE.right, SAFE.top)
CAPTION_STRIP = Box(SAFE.left, SAFE.bottom, SAFE.right, SAFE.bottom + 100)
STAGE = Box(SAFE.left, CAPTION_STRIP.top + 22, SAFE.right, TITLE_BAND.bottom - 14)
