"""The base of everything on the stage: properties that are cells, and ways to come and go."""

import copy
from collections.abc import Callable
from typing import Any, ClassVar, Self, TypedDict, Unpack

import manim
import numpy as np
from manim import Animation, Mobject

from mathcore import Ints
from statreel.engine.drawable import Drawable
from statreel.engine.shapes import Floats, Shape
from statreel.errors import UserError, unknown_name
from statreel.stage.cells import Cell, read
from statreel.stage.context import current
from statreel.stage.geometry import to_manim
from statreel.stage.ink import Ink, ink_of
from statreel.stage.layout import Point
from statreel.stage.motion import Knob, Timing, Tween, out_and_back, together
from statreel.stage.space import Space

MUTED_OPACITY = 0.22


class Look(TypedDict, total=False):
    """Each but `layer` is one value or one for each row, and may be live."""

    colour: Any
    """A role such as "fit", or "#RRGGBB"."""
    opacity: Any
    layer: float
    """Higher is nearer. Manim's own mobjects lie at 0, over every mark but text."""


class Mark(Drawable):
    """An array of like things. Every Knob on it can be `set`, or moved with `to`."""

    DEFAULTS: ClassVar[Look] = {}

    def __init__(self, space: Space, **look: Unpack[Look]) -> None:
        look = {**self.DEFAULTS, **look}
        super().__init__(z_index=look.get("layer", -20))
        self.space, self.context = space, current()
        self.colour: Knob[Floats] = Knob(self._converted("colour", look.get("colour", "text")))
        self.opacity: Knob[Any] = Knob(look.get("opacity", 1.0))
        self.grown: Knob[Any] = Knob(1.0)
        self.presence: Knob[Any] = Knob(1.0)
        self.muted: Knob[Any] = Knob(0.0)
        self.swell: Knob[Any] = Knob(0.0)
        self.rows: Ints | slice = slice(None)
        """Which rows are drawn, where there are too many for all."""
        self._veil: Cell[float] = Cell(1.0)
        self._shapes: Cell[tuple[Shape, ...]] = Cell(self.draw)

    def draw(self) -> tuple[Shape, ...]:
        raise NotImplementedError

    def shapes(self) -> tuple[Shape, ...]:
        return self._shapes()

    def ink(self) -> Ink:
        return ink_of(self.shapes())

    def row_count(self) -> int:
        return 1

    def spots(self) -> Floats:
        """Places on the screen that a Tag may point at, the best first."""
        return np.array([self.ink().box.centre])

    def spot(self) -> Point:
        """The best of those."""
        x, y = self.spots()[0]
        return x, y

    def set(self, **changes: Any) -> Self:
        for knob, value in self._targets(changes).items():
            knob.set(value)
        return self

    def to(self, **changes: Any) -> Tween:
        """Move any of the mark's knobs. Also takes `seconds`, `ease`, `lag` and `order`."""
        timing: Any = {key: changes.pop(key) for key in Timing.__annotations__ if key in changes}
        return Tween(self._targets(changes), rows=self.row_count, **timing)

    def enter(self, **timing: Unpack[Timing]) -> Tween:
        """Grow onto the stage, in the way that suits the mark."""
        return Tween(
            {self.grown: 1.0, self.presence: 1.0},
            origins={self.grown: 0.0, self.presence: 1.0},
            adds=[self],
            rows=self.row_count,
            **timing,
        )

    def appear(self, **timing: Unpack[Timing]) -> Tween:
        """Fade in whole."""
        return Tween({self.presence: 1.0}, origins={self.presence: 0.0}, adds=[self], **timing)

    def leave(self, seconds: float = 0.5) -> Tween:
        return Tween({self.presence: 0.0}, removes=[self], seconds=seconds)

    def land_as(self, other: Mark, seconds: float, **ends: Any) -> Tween:
        """Fly as a stand-in for another mark, which takes over at the end."""
        clock = Knob(0.0)
        swap: dict[Cell[Any], Any] = {
            self.presence: lambda: float(clock() < 1),
            other.presence: lambda: float(clock() >= 1),
        }
        targets = {clock: 1.0, **self._targets(ends), **swap}
        return Tween(targets, origins=swap, adds=[self, other], removes=[self], seconds=seconds)

    def mute(self, seconds: float = 0.6) -> Tween:
        """Step back, so that something else can matter."""
        return self.muted.to(1.0, seconds=seconds)

    def unmute(self, seconds: float = 0.6) -> Tween:
        return self.muted.to(0.0, seconds=seconds)

    def pulse(self, seconds: float = 1.0) -> Tween:
        return self.swell.to(1.0, seconds=seconds, ease=out_and_back)

    def picked(self, values: Any) -> Any:
        """The drawn rows of a value that has one for each row."""
        return values[self.rows] if np.ndim(values) and len(values) > 1 else values

    def visibility(self) -> Any:
        return self.picked(self.opacity()) * self.picked(self.presence()) * self._veil()

    def colours(self, count: int, alpha: Any = 1.0) -> Floats:
        """The drawn rows' colours, with every kind of fading applied."""
        colours = np.empty((count, 4))
        colours[:] = self.picked(self.colour())
        muting = 1 - (1 - MUTED_OPACITY) * self.picked(self.muted())
        colours[:, 3] = np.clip(colours[:, 3] * self.visibility() * muting * alpha, 0, 1)
        return colours

    def _targets(self, changes: dict[str, Any]) -> dict[Cell[Any], Any]:
        knobs = {name: value for name, value in vars(self).items() if isinstance(value, Knob)}
        for name in changes.keys() - knobs.keys():
            raise unknown_name(f"property of {type(self).__name__}", name, knobs)
        return {knobs[name]: self._converted(name, value) for name, value in changes.items()}

    def _converted(self, name: str, value: Any) -> Any:
        return (lambda: self.context.theme.rows(read(value))) if name == "colour" else value

    # What Manim asks of a mobject: where it is, so that others can stand beside it, and fading.

    @property
    def points(self) -> Floats:
        box = self.ink().box
        return to_manim(np.reshape(box.bounds, (2, 2)))

    @points.setter
    def points(self, points: Floats) -> None:
        """Manim writes these back as it fades a group. They follow from the data alone."""

    def reset_points(self) -> Self:
        return self

    def shift(self, *vectors: Any) -> Self:
        if np.any(vectors):
            raise UserError(f"A {type(self).__name__} is placed by its data. Move it with .to().")
        return self

    def fade(self, darkness: float = 0.5, family: bool = True) -> Self:
        self._veil.set(self._veil() * (1 - darkness))
        return super().fade(darkness, family)

    def interpolate_color(self, mobject1: Mobject, mobject2: Mobject, alpha: float) -> Self:
        first, last = (m._veil() if isinstance(m, Mark) else 1.0 for m in (mobject1, mobject2))
        self._veil.set(first + (last - first) * alpha)
        return self

    def __deepcopy__(self, clones: dict[int, Mobject]) -> Self:
        twin = copy.copy(self)
        twin.submobjects = copy.deepcopy(self.submobjects, clones)
        twin._veil = Cell(self._veil())
        return twin

    @classmethod
    def animation_override_for(cls, animation_class: type[Animation]) -> Any:
        method = _NATIVE_ANIMATIONS.get(animation_class)
        return _played_natively(method, animation_class) if method else None


_NATIVE_ANIMATIONS: dict[type[Animation], str] = {
    manim.Create: "enter",
    manim.Write: "enter",
    manim.GrowFromCenter: "enter",
    manim.FadeIn: "appear",
    manim.FadeOut: "leave",
    manim.Uncreate: "leave",
    manim.Unwrite: "leave",
    manim.Indicate: "pulse",
}


def _played_natively(method: str, kind: type[Animation]) -> Callable[..., Animation]:
    def animate(*mobjects: Mobject, run_time: float = 1, **options: Any) -> Animation:
        return together(
            *(
                getattr(mobject, method)(seconds=run_time)
                if isinstance(mobject, Mark)
                else kind(mobject, run_time=run_time, **options)
                for mobject in mobjects
            )
        )

    return animate


def enter(*marks: Mark, stagger: float = 0.3) -> Animation:
    return together(*(mark.enter() for mark in marks), stagger=stagger)


def appear(*marks: Mark) -> Animation:
    return together(*(mark.appear() for mark in marks))


def leave(*marks: Mark) -> Animation:
    return together(*(mark.leave() for mark in marks))


def mute(*marks: Mark) -> Animation:
    return together(*(mark.mute() for mark in marks))


def unmute(*marks: Mark) -> Animation:
    return together(*(mark.unmute() for mark in marks))
