"""Coordinates for marks to live in: a plot's units, or the screen's own pixels."""

from numpy.typing import ArrayLike

from statreel.engine.shapes import Bounds, Floats
from statreel.stage.cells import Cell, Live, read
from statreel.stage.geometry import pairs
from statreel.stage.layout import STAGE, Box, Point


class Space:
    """Stage pixels, unless a subclass maps others to them."""

    def to_screen(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return pairs(x, y)

    def area(self) -> Box:
        """Where its marks and their tags belong."""
        return STAGE

    def limits(self) -> Bounds | None:
        """What its marks are clipped to."""
        return None

    def unclipped(self) -> Space:
        """The same coordinates, for marks that lie on its edge or beyond, and their tags."""
        return _Unclipped(self)

    def at(self, x: Live[float], y: Live[float]) -> Spot:
        """A place on the screen that follows these coordinates."""
        return Spot(self, x, y)


class Within(Space):
    """A box as the unit square, with no axes and no clipping."""

    def __init__(self, box: Live[Box]) -> None:
        self._box: Cell[Box] = Cell(box)

    def to_screen(self, x: ArrayLike, y: ArrayLike) -> Floats:
        box = self._box()
        return pairs(x, y) * (box.width, box.height) + box.point("bottom-left")


class _Unclipped(Space):
    def __init__(self, space: Space) -> None:
        self._space = space

    def to_screen(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return self._space.to_screen(x, y)


class Spot(Cell[Point]):
    def __init__(self, space: Space, x: Live[float], y: Live[float]) -> None:
        super().__init__(lambda: tuple(space.to_screen(read(x), read(y)).tolist()))
        self.space = space


SCREEN = Space()
