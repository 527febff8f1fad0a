"""What all text on the stage shares: live placeholders, parts, and ways to arrive."""

import difflib
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Unpack

import numpy as np

from statreel.engine.shapes import Floats, Glyphs, Rectangles, Shape
from statreel.errors import unknown_name
from statreel.stage.cells import Cell, read
from statreel.stage.layout import Box, Point
from statreel.stage.mark import Look, Mark
from statreel.stage.motion import Knob, Timing, Tween, blend, out_and_back, smooth, steady
from statreel.stage.space import SCREEN, Space
from statreel.stage.typeset import BASE_SIZE, Block
from statreel.stage.wording import Piece, Slot, plain

PLATE_PADDING = 10, 5
GLOW = 0.22


class Writing(Mark):
    """A template on the screen. Values fill its placeholders, and may be live."""

    DEFAULTS: ClassVar[Look] = {"layer": 10}
    SHORTEST_MATCH = 3

    def __init__(
        self, template: str, size: float, plate: bool, values: dict[str, Any], space: Space = SCREEN
    ) -> None:
        look: Any = {key: values.pop(key) for key in Look.__annotations__ if key in values}
        super().__init__(space, **look)
        self.size: Knob[float] = Knob(size)
        self.plate = plate
        self.pieces: Cell[list[Piece]] = Cell(
            lambda: self.context.wording.pieces(template, {k: read(v) for k, v in values.items()})
        )
        self.setting: Cell[tuple[Block, float]] = Cell(self.typeset)
        self.box: Cell[Box] = Cell(self._box)
        self._parts: Cell[dict[str, Part]] = Cell({})

    def typeset(self) -> tuple[Block, float]:
        """The set text, and its font size."""
        raise NotImplementedError

    def corner(self, width: float, height: float) -> Point:
        """Where the bottom left of a text of this size goes."""
        raise NotImplementedError

    def text(self) -> str:
        return plain(self.pieces())

    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces() if isinstance(piece, Slot)]

    def extent(self) -> tuple[float, float]:
        block, size = self.setting()
        return block.width * size / BASE_SIZE, block.height * size / BASE_SIZE

    def part(self, name: str) -> Part:
        """One placeholder, to tint, hide, pulse or fly in by itself."""
        names = [slot.name for slot in self.slots()]
        if name not in names:
            raise unknown_name("placeholder", name, names)
        if name not in self._parts():
            self._parts.set({**self._parts(), name: Part(self, name)})
        return self._parts()[name]

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        timing = {"seconds": 0.8, **timing}
        return super().enter(**timing)

    def gather(self, *sources: Writing | Mapping[str, Any], **timing: Unpack[Timing]) -> Tween:
        """Enter, with placeholders flying in: from other texts that have the same ones, or as a
        mapping says, from a text, a part or a point."""
        origins: dict[str, Any] = {}
        for source in sources:
            if isinstance(source, Writing):
                shared = {s.name for s in source.slots()} & {s.name for s in self.slots()}
                origins |= {name: source.part(name) for name in sorted(shared)}
            else:
                origins |= source
        # The rest is written as they land, so that no answer stands there before its numbers.
        clock = Knob(0.0)
        stages: dict[Cell[Any], Any] = {self.grown: lambda: max(2.5 * clock() - 1.5, 0)}
        for name, origin in origins.items():
            self.part(name).source = origin
            stages[self.part(name).arrived] = lambda: smooth(min(clock() / 0.8, 1))
        timing = {"seconds": 1.4, "ease": steady, **timing}
        return Tween({clock: 1.0, **stages}, origins=stages, adds=[self], **timing)

    def becomes(self, other: Writing, **timing: Unpack[Timing]) -> Tween:
        """Turn into another text. What the two share slides into its new place."""
        morph = _Morph(self, other)
        hidden: dict[Cell[Any], Any] = {
            self.presence: 0.0,
            other.presence: lambda: float(morph.grown() >= 1),
        }
        return Tween(
            {morph.grown: 1.0, **hidden},
            origins={morph.grown: 0.0, **hidden},
            adds=[morph, other],
            removes=[morph, self],
            **timing,
        )

    def glyphs(self) -> Glyphs:
        """The text at rest, before any fading."""
        (block, size), theme = self.setting(), self.context.theme
        base, parts = self.colour()[0], self._parts()
        palette = [base]
        for slot in self.slots():
            colour = theme.rgba(slot.role) if slot.role else base
            palette.append(parts[slot.name].painted(colour) if slot.name in parts else colour)
        colours = np.array(palette)[block.parts]
        # Faint text cannot be read, so muted text turns grey instead.
        colours[:, :3] = blend(colours[:, :3], theme.rgba("chance")[:3], self.muted())
        return block.glyphs(self.box().point("bottom-left"), size, colours)

    def draw(self) -> tuple[Shape, ...]:
        whole, box, grown = self.glyphs(), self.box(), float(np.min(self.grown()))
        across = (whole.origins[:, 0] - box.left) / max(box.width, 1)
        written = np.clip(2 * grown - np.clip(across, 0, 1), 0, 1)
        moving = []
        for part in self._parts().values():
            if part.source is not None:
                written[part.mask()] = part.arrived() >= 1
            if part.arrived() < 1:
                moving.append(_faded(part.in_motion(whole), self.visibility()))
        rest = _faded(whole, written * self.visibility())
        return *self.backing(box, grown * self.visibility()), *self._glows(whole), rest, *moving

    def _glows(self, whole: Glyphs) -> Iterator[Shape]:
        """Text pulses by lighting up, since swelling would overprint its neighbours."""
        lit = [(self.box(), self.colour()[0], self.swell())] if self.swell() else []
        for part in self._parts().values():
            if part.swell():
                lit.append((part.box(), whole.colours[part.mask()][0], part.swell()))
        for box, colour, strength in lit:
            alpha = GLOW * strength * self.visibility()
            yield rounded_plate(box.inset(-6, -8), colour * (1, 1, 1, alpha))

    def backing(self, box: Box, alpha: float) -> tuple[Shape, ...]:
        if not self.plate:
            return ()
        fill = self.context.theme.rgba("background") * (1, 1, 1, 0.88 * alpha)
        return (rounded_plate(box.inset(-PLATE_PADDING[0], -PLATE_PADDING[1]), fill),)

    def _box(self) -> Box:
        width, height = self.extent()
        left, bottom = self.corner(width, height)
        return Box(left, bottom, left + width, bottom + height)


class Part:
    """The glyphs of one placeholder."""

    def __init__(self, owner: Writing, name: str) -> None:
        self.owner, self.name = owner, name
        self.opacity, self.arrived, self.swell = Knob(1.0), Knob(1.0), Knob(0.0)
        self._tint: Knob[Floats] = Knob(np.zeros(4))
        self.source: Any = None

    def mask(self) -> np.ndarray:
        tags = [tag for tag, slot in enumerate(self.owner.slots(), 1) if slot.name == self.name]
        return np.isin(self.owner.setting()[0].parts, tags)

    def box(self) -> Box:
        block, size = self.owner.setting()
        corners = block.extents[self.mask()].reshape(-1, 2) * size / BASE_SIZE
        return Box.around(corners + self.owner.box().point("bottom-left"))

    def hide(self) -> None:
        """Leave its place blank until it enters."""
        self.opacity.set(0.0)

    def enter(self, source: Any = None, **timing: Unpack[Timing]) -> Tween:
        """Fade in where it stands, or fly in from a text, a part or a point."""
        if source is None:
            return self.opacity.to(1.0, **timing)
        self.source = source
        seen: dict[Cell[Any], Any] = {self.opacity: lambda: float(self.arrived() > 0)}
        return Tween({self.arrived: 1.0, **seen}, origins={self.arrived: 0.0, **seen}, **timing)

    def tint(self, colour: str, **timing: Unpack[Timing]) -> Tween:
        return self._tint.to(self.owner.context.theme.rgba(colour), **timing)

    def pulse(self, seconds: float = 1.0) -> Tween:
        return self.swell.to(1.0, seconds=seconds, ease=out_and_back)

    def painted(self, colour: Floats) -> Floats:
        tint = self._tint()
        return np.append(colour[:3] * (1 - tint[3]) + tint[:3], colour[3] * self.opacity())

    def in_motion(self, whole: Glyphs) -> Glyphs:
        home, share = self.box(), self.arrived()
        if isinstance(self.source, Part | Writing):
            text = self.source.owner if isinstance(self.source, Part) else self.source
            start, ratio = self.source.box().centre, text.setting()[1] / self.owner.setting()[1]
            alpha = min(20 * share, 1)
        else:
            start, ratio, alpha = read(self.source), 0.4, min(4 * share, 1)
        factor = blend(ratio, 1, share)
        moved = _scaled(whole, home.centre, blend(tuple(start), home.centre, share), factor)
        return _faded(moved, self.mask() * alpha)


class _Morph(Mark):
    DEFAULTS: ClassVar[Look] = {"layer": 10}

    def __init__(self, old: Writing, new: Writing) -> None:
        super().__init__(SCREEN)
        self._old, self._new = old, new

    def draw(self) -> tuple[Shape, ...]:
        old, new, share = self._old.glyphs(), self._new.glyphs(), self.grown()
        runs = difflib.SequenceMatcher(
            None, _letters(self._old), _letters(self._new), autojunk=False
        )
        matches = [
            run for run in runs.get_matching_blocks() if run.size >= self._new.SHORTEST_MATCH
        ]
        was = [run.a + step for run in matches for step in range(run.size)]
        now = [run.b + step for run in matches for step in range(run.size)]
        going = np.full(len(old.outlines), max(1 - 2.5 * share, 0))
        coming = np.full(len(new.outlines), max(2.5 * share - 1.5, 0))
        going[was], coming[now] = 0, 0
        sliding = Glyphs(
            tuple(new.outlines[index] for index in now),
            blend(old.origins[was], new.origins[now], share),
            blend(old.colours[was], new.colours[now], share),
            blend(old.scale, new.scale, share),
        )
        return _faded(old, going), _faded(new, coming), sliding


def rounded_plate(box: Box, colour: Floats) -> Rectangles:
    corners = np.reshape(box.bounds, (2, 1, 2))
    return Rectangles(corners[0], corners[1], colour[None], colour[None], corner_radius=8)


def _letters(text: Writing) -> list[tuple[object, str]]:
    """Each glyph with the placeholder that it is part of, so that numbers move only whole."""
    block, filled = text.setting()[0], ["", *(slot.text for slot in text.slots())]
    return [
        (outline, filled[part]) for outline, part in zip(block.outlines, block.parts, strict=True)
    ]


def _scaled(glyphs: Glyphs, about: Point, to: Point, factor: float) -> Glyphs:
    origins = (glyphs.origins - about) * factor + to
    return Glyphs(glyphs.outlines, origins, glyphs.colours, glyphs.scale * factor)


def _faded(glyphs: Glyphs, alpha: Any) -> Glyphs:
    colours = glyphs.colours.copy()
    colours[:, 3] *= alpha
    return Glyphs(glyphs.outlines, glyphs.origins, colours, glyphs.scale)
