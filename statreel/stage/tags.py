"""Labels that find their own place beside what they name, whatever the data."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from statreel.engine.shapes import STAGE_HEIGHT, STAGE_WIDTH, Floats, Shape, Strokes
from statreel.stage.cells import Cell, Live, read
from statreel.stage.context import current
from statreel.stage.fitting import fitted_words
from statreel.stage.geometry import along, nearest_within, pairs
from statreel.stage.ink import OPAQUE, Ink
from statreel.stage.layout import Anchor, Box, Point, anchor_shares
from statreel.stage.mark import Mark
from statreel.stage.motion import Knob, Tween, steady
from statreel.stage.plot import Plot
from statreel.stage.space import SCREEN, Spot
from statreel.stage.typeset import Block
from statreel.stage.writing import PLATE_PADDING, Writing

WIDEST = 560
LEADER_FROM = 38
_DISTANCES = np.array([20, 34, 60, 100, 150, 220, 320, 460])
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_MOST_SPOTS = 8
_CELL = 6
_HOP_SECONDS = 0.5
# Costs, in pixels of distance: a tag goes a long way to avoid text or a line.
_COLLISION = 2000.0
_PER_FAINT_POINT = 5.0
_PER_BOLD_DOT = 120.0
_ACROSS_A_LINE = 120
_RELUCTANCE_TO_MOVE = 220


class Tag(Writing):
    """Words beside a mark, in its colour, or beside a point: `Tag("mean", plot.at(x, y))`.

    It takes the nearest free place, on `side` if it can, and moves away if that gets crowded.
    """

    def __init__(
        self,
        template: str,
        near: Mark | Live[Point],
        *,
        side: Anchor = "top",
        size: float = 34,
        within: Live[Box] | None = None,
        leader: bool = True,
        **values: Any,
    ) -> None:
        if isinstance(near, Mark):
            values.setdefault("colour", lambda: near.colour()[0])
        space = getattr(near, "space", SCREEN)
        super().__init__(current().wording.translate(template), size, True, values, space)
        self.near, self.side, self._has_leader = near, side, leader
        self._within = within or space.area
        self.place: Knob[Floats] = Knob(np.array([0, 0, 20, 0.5, 0]))
        """Which spot; how far right and up from it; and the point of the text that lies there."""
        self.is_placed = False
        self._hop: Knob[float] = Knob(1.0)

    def targets(self) -> Floats:
        near = self.near
        spots = near.spots()[:_MOST_SPOTS] if isinstance(near, Mark) else np.array([read(near)])
        return nearest_within(spots, self.space.limits() or (0, 0, STAGE_WIDTH, STAGE_HEIGHT))

    def room(self) -> Box:
        return read(self._within).inset(PLATE_PADDING[0] + 6, PLATE_PADDING[1] + 6)

    def typeset(self) -> tuple[Block, float]:
        room = min(WIDEST, self.room().width), self.size() * 3.6
        return fitted_words(self.context, self.pieces(), room, self.size())

    def corners(self, targets: Floats, places: Floats) -> Floats:
        extent, room = np.array(self.extent()), self.room()
        corners = targets + places[..., 1:3] - places[..., 3:] * extent
        return np.asarray(np.clip(corners, room.bounds[:2], room.bounds[2:] - extent))

    def corner(self, width: float, height: float) -> Point:
        left, bottom = self.corners(along(self.targets(), self.place()[0]), self.place())
        return left, bottom

    def move(self, place: Floats, seconds: float) -> Tween:
        """Glide to a place nearby. To any other, fade out and in, so as to cross nothing."""
        old = self.place()
        if old[0] == place[0] and np.abs(old - place)[3:].max() < 0.6:
            return self.place.to(place, seconds=seconds)
        clock = Knob(0.0)
        jumps: dict[Cell[Any], Any] = {
            self.place: lambda: place if clock() >= 0.5 else old,
            self._hop: lambda: min(abs(2 * clock() - 1) * max(seconds / _HOP_SECONDS, 1), 1),
        }
        return Tween({clock: 1.0, **jumps}, origins=jumps, seconds=seconds, ease=steady)

    def visibility(self) -> Any:
        return super().visibility() * self._hop()

    def backing(self, box: Box, alpha: float) -> tuple[Shape, ...]:
        target = along(self.targets(), self.place()[0])
        edge = nearest_within(target, box.inset(-PLATE_PADDING[0], -PLATE_PADDING[1]).bounds)
        length = float(np.hypot(*(target - edge)))
        strength = 0.7 * np.clip((length - LEADER_FROM) / 6, 0, 1) * self.grown()
        strength *= self._has_leader
        tip = target + (edge - target) * 12 / max(length, 12)
        leader = Strokes(edge[None], tip[None], self.colours(1, strength), 2)
        return leader, *super().backing(box, alpha)


def corner_tag(template: str, plot: Plot, lean: float, **values: Any) -> Tag:
    """A reading in the top corner that a line of slope `lean` leaves free."""
    corner = Spot(plot, lambda: plot.x_at(0.15 if lean > 0 else 0.85), lambda: plot.y_at(1))
    return Tag(template, corner, side="bottom", size=44, leader=False, **values)


def find_places(tags: Sequence[Tag], others: Iterable[Ink]) -> dict[Tag, Floats]:
    """New places for the tags that need one. Those that were there first choose first."""
    crowding = _Crowding()
    for ink in others:
        crowding.add(ink)
    moves = {}
    for tag in sorted(tags, key=lambda tag: not tag.is_placed):
        before, place = tag.place.source, _best_place(tag, crowding)
        if place is not before:
            moves[tag] = place
        tag.place.set(place)
        crowding.add(tag.ink())
        tag.place.set(before)
    return moves


def _best_place(tag: Tag, crowding: _Crowding) -> Any:
    spots = tag.targets()
    spot, distance, angle = (
        grid.ravel() for grid in np.meshgrid(np.arange(len(spots)), _DISTANCES, _ANGLES)
    )
    direction = pairs(np.cos(angle), np.sin(angle))
    anchors = 0.5 - 0.5 * np.clip(1.5 * direction, -1, 1)
    places = np.vstack([np.c_[spot, direction * distance[:, None], anchors], tag.place()])
    targets = np.vstack([spots[spot.astype(int)], along(spots, tag.place()[0])])

    low = tag.corners(targets, places) - PLATE_PADDING
    high = low + tag.extent() + 2 * np.array(PLATE_PADDING)
    reach = np.clip(targets, low, high) - targets
    length = np.hypot(*reach.T)
    away = (low + high) / 2 - targets
    wanted = np.array(anchor_shares(tag.side)) - 0.5
    agreement = away @ wanted / np.maximum(np.hypot(*away.T) * np.hypot(*wanted), 1e-9)
    leaders = targets[:, None] + reach[:, None] * np.linspace(0, 1, 24)[:, None]
    is_past_target = length[:, None] * np.linspace(0, 1, 24) > 2 * _CELL
    costs = (
        crowding.of_boxes(low, high)
        + _COLLISION * (crowding.touches_words(leaders).any(axis=1) & (length > LEADER_FROM))
        + _COLLISION * (length < 4)
        + _ACROSS_A_LINE * (crowding.is_solid(leaders) & is_past_target).any(axis=1)
        + length
        + 25 * (length > LEADER_FROM)
        + 25 * (1 - agreement)
        + 8 * places[:, 0]
    )
    best = int(costs[:-1].argmin())
    stays = tag.is_placed and costs[-1] <= costs[best] + _RELUCTANCE_TO_MOVE
    return tag.place.source if stays else places[best]


class _Crowding:
    """What it costs to cover each small square of the frame."""

    SHAPE = STAGE_WIDTH // _CELL, STAGE_HEIGHT // _CELL

    def __init__(self) -> None:
        self._costs, self._words = np.zeros(self.SHAPE), np.zeros(self.SHAPE, dtype=bool)

    def add(self, ink: Ink) -> None:
        for dust in ink.dust:
            faint = (
                _PER_FAINT_POINT * dust.alphas**2 + _PER_BOLD_DOT * dust.is_data * dust.alphas**6
            )
            weights = np.where(dust.alphas >= OPAQUE, _COLLISION, faint)
            cells = np.ravel_multi_index(self._cells(dust.points), self.SHAPE)
            self._costs += np.bincount(cells, weights, self._costs.size).reshape(self.SHAPE)
        for fills in ink.fills:
            for bounds, alpha in zip(fills.bounds[:100], fills.colours[:, 3], strict=False):
                self._costs[self._region(Box(*bounds))] += 20 * alpha**3
        for words in ink.words:
            region = self._region(words.box.inset(-4))
            self._costs[region] += 4 * _COLLISION
            self._words[region] = True

    def of_boxes(self, low: Floats, high: Floats) -> Floats:
        sums = np.pad(self._costs.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        (left, bottom), (right, top) = self._cells(low), np.add(self._cells(high), 1)
        return np.asarray(
            sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]
        )

    def is_solid(self, points: Floats) -> Any:
        return self._costs[self._cells(points)] >= _COLLISION

    def touches_words(self, points: Floats) -> Any:
        return self._words[self._cells(points)]

    def _cells(self, points: Floats) -> tuple[Any, Any]:
        cells = np.clip(points / _CELL, 0, np.subtract(self.SHAPE, 1)).astype(int)
        return cells[..., 0], cells[..., 1]

    def _region(self, box: Box) -> tuple[slice, slice]:
        (left, right), (bottom, top) = self._cells(np.reshape(box.bounds, (2, 2)))
        return slice(left, right + 1), slice(bottom, top + 1)
