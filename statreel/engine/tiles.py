"""The frame as a grid of tiles. A set of tiles is an integer with one bit for each."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from statreel.engine.shapes import Floats

Tiles = int
type Box = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels, with y downwards."""

_TILES_ACROSS = 40
_FEW_BOXES = 24


class Grid:
    def __init__(self, size: tuple[int, int]) -> None:
        self.width, self.height = size
        # An even side keeps each chroma sample of the video within one tile.
        self._side = 2 * max(8, self.width // _TILES_ACROSS // 2)
        self._columns = -(-self.width // self._side)
        self._rows = -(-self.height // self._side)
        self.everything: Tiles = (1 << self._columns * self._rows) - 1
        self._first_column = self.everything // ((1 << self._columns) - 1)
        self._limits = np.array([[self._columns], [self._rows]] * 2)
        self.boxes = lru_cache(64)(self._boxes)

    def touching(self, left: float, top: float, right: float, bottom: float) -> Tiles:
        if right <= 0 or bottom <= 0 or left >= self.width or top >= self.height:
            return 0
        side, columns = self._side, self._columns
        first, last = int(max(left, 0)) // side, int(min(right, self.width - 1)) // side
        upper, lower = int(max(top, 0)) // side, int(min(bottom, self.height - 1)) // side
        column = self._first_column & ((1 << columns * (lower + 1)) - (1 << columns * upper))
        return column * ((2 << last) - (1 << first))

    def touching_any(self, boxes: Floats) -> Tiles:
        """`boxes` has a row each for the lefts, tops, rights and bottoms."""
        if boxes.shape[1] <= _FEW_BOXES:
            tiles = 0
            for box in boxes.T.tolist():
                tiles |= self.touching(*box)
            return tiles
        # Each box adds and takes away at its corners, so running sums count the boxes on a tile.
        left, top, right, bottom = self._cells(boxes)
        stride = self._columns + 1
        size, top, bottom = stride * (self._rows + 1), top * stride, bottom * stride
        corners = np.bincount(np.concatenate((top + left, bottom + right)), minlength=size)
        corners -= np.bincount(np.concatenate((top + right, bottom + left)), minlength=size)
        touched = corners.reshape(-1, stride).cumsum(0).cumsum(1)[:-1, :-1] > 0
        return int.from_bytes(np.packbits(touched, bitorder="little").tobytes(), "little")

    def meets(self, boxes: Floats, tiles: Tiles) -> NDArray[np.bool_]:
        """Which boxes touch any of the tiles."""
        count = self._columns * self._rows
        packed = np.frombuffer(tiles.to_bytes(count // 8 + 1, "little"), np.uint8)
        chosen = np.unpackbits(packed, count=count, bitorder="little").reshape(self._rows, -1)
        sums = np.zeros((self._rows + 1, self._columns + 1), np.intp)
        sums[1:, 1:] = chosen.cumsum(0).cumsum(1)
        left, top, right, bottom = self._cells(boxes)
        within = sums[bottom, right] + sums[top, left] - sums[bottom, left] - sums[top, right]
        return np.asarray(within > 0)

    def _cells(self, boxes: Floats) -> NDArray[np.intp]:
        """The boxes in whole tiles, with their ends excluded."""
        cells = boxes / self._side
        cells[2:] += 1
        whole: NDArray[np.intp] = np.minimum(np.maximum(cells, 0), self._limits).astype(np.intp)
        return whole

    def _boxes(self, tiles: Tiles) -> list[Box]:
        """The tiles as boxes that do not overlap. A run of tiles joins an equal run above it."""
        side, whole_row = self._side, (1 << self._columns) - 1
        boxes: list[Box] = []
        began: dict[tuple[int, int], int] = {}
        above = 0
        for top in range(0, (self._rows + 1) * side, side):
            row, tiles = tiles & whole_row, tiles >> self._columns
            if row == above:
                continue
            going_on = {run: began.pop(run, top) for run in _runs(row)}
            boxes += [
                (first * side, upper, min(end * side, self.width), min(top, self.height))
                for (first, end), upper in began.items()
            ]
            began, above = going_on, row
        return boxes


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    """Where each run of set bits starts and ends."""
    while bits:
        lowest = bits & -bits
        carried = bits + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        bits &= carried
