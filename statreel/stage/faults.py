"""The layout check: what is wrong with the picture as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from manim import Mobject

from statreel.engine.shapes import Floats
from statreel.stage.context import Context
from statreel.stage.foreign import ink_for, pictures
from statreel.stage.frame import Caption
from statreel.stage.geometry import inside
from statreel.stage.ink import OPAQUE, Ink, Words
from statreel.stage.layout import CAPTION_STRIP, SAFE, SMALLEST_TEXT
from statreel.stage.writing import Writing

TEXT_CONTRAST = 4.5
MARK_CONTRAST = 3
# A glyph may overhang the box in which it was set.
_SLACK = 4

type Finding = tuple[str, str]
"""A rule, and what breaks it."""


@dataclass(frozen=True, eq=False)
class _Item:
    mobject: Mobject
    ink: Ink

    def __str__(self) -> str:
        if isinstance(self.mobject, Writing):
            return f'"{" ".join(self.mobject.text().split())}"'
        return f"a {type(self.mobject).__name__}"

    @property
    def has_plate(self) -> bool:
        return isinstance(self.mobject, Writing) and self.mobject.plate


def find_faults(mobjects: Sequence[Mobject], context: Context) -> list[Finding]:
    items = [_Item(mobject, ink_for(mobject)) for mobject in pictures(mobjects)]
    texts = [(item, words) for item in items for words in item.ink.words]
    background = context.theme.rgba("background")[:3]
    findings = [("glyph", missing_glyph(*entry)) for entry in context.missing.items()]
    for (first, one), (second, other) in combinations(texts, 2):
        if one.box.overlaps(other.box):
            findings.append(("overlap", f"{first} overlaps {second}"))
    for item, words in texts:
        findings += _collisions(item, words, items)
        findings += _legibility(item, words, _behind(item, words, items, background))
    for item in items:
        findings += _bounds(item)
        colours = np.concatenate([np.empty((0, 4)), *item.ink.colours])[:, :3]
        if (weakest := contrast(colours, background).min(initial=21)) < MARK_CONTRAST:
            findings.append(("contrast", f"{item} has a contrast of only {weakest:.1f}:1"))
    return list(dict.fromkeys(findings))


def missing_glyph(character: str, text: str) -> str:
    return f'no font on this machine has "{character}" (U+{ord(character):04X}), in "{text}"'


def contrast(first: Floats, second: Floats) -> Floats:
    """WCAG's ratio between sRGB colours."""
    one, other = (
        np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        @ [0.2126, 0.7152, 0.0722]
        + 0.05
        for rgb in (first, second)
    )
    return np.asarray(np.maximum(one, other) / np.minimum(one, other))


def _collisions(text: _Item, words: Words, items: list[_Item]) -> Iterator[Finding]:
    bounds = words.box.inset(-2).bounds
    for item in items:
        for dust in item.ink.dust:
            alphas = dust.alphas[inside(dust.points, bounds)]
            if (alphas >= OPAQUE).any() or (len(alphas) and not text.has_plate):
                if dust.is_data:
                    yield "hides-data", f"{text} hides part of {item}"
                else:
                    yield "crossed", f"{text} is crossed by {item}"


def _behind(text: _Item, words: Words, items: list[_Item], background: Floats) -> Floats:
    """The colour under the middle of a text."""
    colour, (x, y) = background, words.box.centre
    for item in sorted(items, key=lambda item: (item.mobject.z_index, item is text)):
        for fills in item.ink.fills:
            left, bottom, right, top = fills.bounds.T
            for fill in fills.colours[(left < x) & (x < right) & (bottom < y) & (y < top)]:
                colour = colour + (fill[:3] - colour) * fill[3]
        if item is text:
            break
    return colour


def _legibility(item: _Item, words: Words, behind: Floats) -> Iterator[Finding]:
    if words.size < SMALLEST_TEXT - 0.01:
        yield "small", f"{item} is {words.size:.0f} px high, under {SMALLEST_TEXT}"
    seen = behind + (words.colours[:, :3] - behind) * words.colours[:, 3:]
    if (weakest := contrast(seen, behind).min()) < TEXT_CONTRAST:
        yield "contrast", f"{item} has a contrast of only {weakest:.1f}:1"


def _bounds(item: _Item) -> Iterator[Finding]:
    box = item.ink.box
    if not SAFE.inset(-_SLACK).contains(box):
        yield "margin", f"{item} reaches into the margin"
    elif box.overlaps(CAPTION_STRIP) and not isinstance(item.mobject, Caption):
        yield "caption-strip", f"{item} reaches into the caption strip"
