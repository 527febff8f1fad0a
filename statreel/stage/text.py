"""Words and formulas that stand where the scene puts them."""

import math
import re
from typing import Any

from statreel.stage.cells import Live, read
from statreel.stage.context import current
from statreel.stage.fitting import fitted_words
from statreel.stage.layout import Anchor, Box, Point, anchor_shares
from statreel.stage.motion import Knob
from statreel.stage.space import SCREEN
from statreel.stage.typeset import BASE_SIZE, Align, Block, set_formula
from statreel.stage.writing import Writing

type Place = Live[Box | Point]


class _Anchored(Writing):
    """In a box, which it shrinks to fit; or at a point, with its `anchor` there."""

    def __init__(
        self,
        template: str,
        at: Place,
        anchor: Anchor,
        offset: Point,
        size: float,
        plate: bool,
        values: dict[str, Any],
    ) -> None:
        super().__init__(template, size, plate, values, getattr(at, "space", None) or SCREEN)
        self.at: Knob[Box] = Knob(self._converted("at", at))
        self.anchor: Knob[Point] = Knob(anchor_shares(anchor))
        self.offset: Knob[Point] = Knob(offset)

    def room(self) -> tuple[float, float]:
        box = self.at()
        return (box.width, box.height) if min(box.width, box.height) >= 1 else (math.inf, math.inf)

    def corner(self, width: float, height: float) -> Point:
        (across, up), (right, above) = self.anchor(), self.offset()
        x, y = self.at().at(across, up)
        return x + right - across * width, y + above - up * height

    def _converted(self, name: str, value: Any) -> Any:
        if name == "at":
            return lambda: place if isinstance(place := read(value), Box) else Box(*place, *place)
        return anchor_shares(value) if name == "anchor" else super()._converted(name, value)


class Label(_Anchored):
    """Words: `Label("slope = {slope:fit}", panel, slope=lambda: line().slope)`.

    Other keywords are the mark's look, or values for its placeholders.
    """

    def __init__(
        self,
        template: str,
        at: Place,
        *,
        anchor: Anchor = "centre",
        offset: Point = (0, 0),
        size: float = 36,
        bold: bool = False,
        plate: bool = False,
        **values: Any,
    ) -> None:
        template = current().wording.translate(template)
        super().__init__(template, at, anchor, offset, size, plate, values)
        self._bold = bold
        self._align: Align = (
            "left" if "left" in anchor else "right" if "right" in anchor else "center"
        )

    def typeset(self) -> tuple[Block, float]:
        return fitted_words(
            self.context,
            self.pieces(),
            self.room(),
            self.size(),
            bold=self._bold,
            align=self._align,
        )


class Formula(_Anchored):
    """Typst maths: `Formula('t = {slope:fit} / "SE":doubt', panel)`.

    Quoted words can be translated, and are parts too: `formula.part('"SE"')`.
    """

    SHORTEST_MATCH = 1

    def __init__(
        self,
        source: str,
        at: Place,
        *,
        anchor: Anchor = "centre",
        offset: Point = (0, 0),
        size: float = 48,
        plate: bool = False,
        **values: Any,
    ) -> None:
        def as_placeholder(quoted: re.Match[str]) -> str:
            name = re.sub("[:{}]", "", f'"{quoted[1]}"')
            values[name] = current().wording.translate(quoted[1])
            return f"{{{name}{quoted[2] or ''}}}"

        template = re.sub(r'"([^"]*)"(:[a-z]+)?', as_placeholder, source)
        super().__init__(template, at, anchor, offset, size, plate, values)

    def typeset(self) -> tuple[Block, float]:
        block, (width, height) = set_formula(self.pieces()), self.room()
        self.context.missing.update(dict.fromkeys(block.missing, self.text()))
        return block, min(self.size(), BASE_SIZE * min(width / block.width, height / block.height))
