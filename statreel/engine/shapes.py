"""What the painter draws: immutable batches of like things, one row for each.

Lengths are in stage pixels: the frame is 1920 by 1080 at every quality, with the origin at the
bottom left and y upwards. Colours are rows of straight RGBA from 0 to 1. Rows are painted in
order. Every array is finite and has its full length; a row with no alpha or no size is invisible.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

STAGE_WIDTH = 1920
STAGE_HEIGHT = 1080

type Floats = NDArray[np.float64]
type Bounds = tuple[float, float, float, float]
"""Left, bottom, right, top."""
Marker = Literal["circle", "ring", "square", "triangle", "diamond"]
type PathStep = tuple[Literal["move", "line", "curve", "close"], tuple[float, ...]]


@dataclass(frozen=True, eq=False)
class Discs:
    centres: Floats  # (n, 2)
    radii: Floats  # (n,)
    colours: Floats  # (n, 4)
    marker: Marker = "circle"
    clip: Bounds | None = None


@dataclass(frozen=True, eq=False)
class Strokes:
    """Straight segments with butt ends."""

    starts: Floats  # (n, 2)
    ends: Floats  # (n, 2)
    colours: Floats  # (n, 4)
    width: float
    dash: tuple[float, ...] = ()
    clip: Bounds | None = None


@dataclass(frozen=True, eq=False)
class Rectangles:
    """Upright rectangles between two opposite corners, in either order."""

    starts: Floats  # (n, 2)
    ends: Floats  # (n, 2)
    fills: Floats  # (n, 4)
    colours: Floats  # (n, 4), of the outline
    width: float = 0
    corner_radius: float = 0
    clip: Bounds | None = None


@dataclass(frozen=True, eq=False)
class Polylines:
    """Lines through m points each, with round joins, filled as if closed."""

    points: Floats  # (n, m, 2)
    fills: Floats  # (n, 4)
    colours: Floats  # (n, 4), of the line
    width: float = 0
    dash: tuple[float, ...] = ()
    closed: bool = False
    clip: Bounds | None = None


@dataclass(frozen=True, eq=False)
class Outline:
    """One glyph about its origin, filled by the non-zero rule. Equal glyphs are one object."""

    steps: tuple[PathStep, ...]
    bounds: Bounds


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Outlines, each scaled and turned anticlockwise about its own origin."""

    outlines: tuple[Outline, ...]
    origins: Floats  # (n, 2)
    colours: Floats  # (n, 4)
    scale: float = 1
    angle: float = 0
    clip: Bounds | None = None


Shape = Discs | Strokes | Rectangles | Polylines | Glyphs
