"""Animations that move cells, and ways to combine them. All are ordinary Manim animations."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict, Unpack

import numpy as np
from manim import Animation, AnimationGroup, Mobject, Scene, Succession
from numpy.typing import ArrayLike

from statreel.stage.cells import Cell, Live, read

type Easing = Callable[[Any], Any]


def smooth(t: Any) -> Any:
    return t * t * t * (t * (6 * t - 15) + 10)


def gentle(t: Any) -> Any:
    """Softer than `smooth`, for long sweeps."""
    return (1 - np.cos(np.pi * t)) / 2


def steady(t: Any) -> Any:
    return t


def speeding(t: Any) -> Any:
    return t * t


def slowing(t: Any) -> Any:
    return 1 - (1 - t) ** 2


def out_and_back(t: Any) -> Any:
    """To the target and home again, as for a pulse."""
    return np.sin(np.pi * t) ** 2


class Timing(TypedDict, total=False):
    seconds: float
    ease: Easing
    lag: float
    """For arrays: the share of the time by which the last row starts after the first."""
    order: ArrayLike
    """With `lag`: rows start in the order of these keys."""


def blend(start: Any, end: Any, share: Any) -> Any:
    """Part of the way between two numbers, arrays, or tuples or dataclasses of them."""
    if hasattr(start, "towards"):
        return start.towards(end, share)
    if dataclasses.is_dataclass(end) and not isinstance(end, type):
        names = [field.name for field in dataclasses.fields(end)]
        mixed = {name: blend(getattr(start, name), getattr(end, name), share) for name in names}
        return dataclasses.replace(end, **mixed)
    if isinstance(end, tuple):
        return tuple(blend(first, last, share) for first, last in zip(start, end, strict=True))
    if np.ndim(share) and max(np.ndim(start), np.ndim(end)) == 2:
        share = share[:, None]
    return start + np.subtract(end, start, dtype=float) * share


class Tween(Animation):
    """Moves cells to new values or formulas. Both ends stay live on the way."""

    def __init__(
        self,
        targets: Mapping[Cell[Any], Any],
        *,
        origins: Mapping[Cell[Any], Any] | None = None,
        adds: Sequence[Mobject] = (),
        removes: Sequence[Mobject] = (),
        rows: Callable[[], int] | None = None,
        **timing: Unpack[Timing],
    ) -> None:
        ease = timing.get("ease", smooth)
        super().__init__(None, run_time=timing.get("seconds", 1), rate_func=ease, introducer=True)
        self.targets, self.origins = targets, origins or {}
        self.adds, self.removes = adds, removes
        self.returns = ease is out_and_back
        self._rows, self._timing = rows, timing
        self._clock: Cell[float] = Cell(0.0)
        self._before: dict[Cell[Any], Any] = {}

    def _setup_scene(self, scene: Scene) -> None:
        scene.add(*self.adds)

    def begin(self) -> None:
        self._clock.set(0.0)
        self._before = {cell: cell.source for cell in self.targets}
        share = Cell(self._share_formula())
        for cell, target in self.targets.items():
            cell.set(_between(Cell(self.origins.get(cell, cell.source)), Cell(target), share))

    def _share_formula(self) -> Callable[[], Any]:
        lag = self._timing.get("lag", 0)
        ease: Easing = self.rate_func
        if not lag:
            return lambda: ease(self._clock())
        lengths = (_length(read(target)) for target in self.targets.values())
        count = max(self._rows() if self._rows else 1, *lengths)
        ranks = np.argsort(np.argsort(self._timing.get("order", np.arange(count)), kind="stable"))
        delays = lag * ranks / max(count - 1, 1)
        return lambda: ease(np.clip((self._clock() - delays) / (1 - lag), 0, 1))

    def interpolate(self, alpha: float) -> None:
        self._clock.set(min(max(float(alpha), 0.0), 1.0))

    def update_mobjects(self, dt: float) -> None:
        """There are no copies to keep up to date."""

    def finish(self) -> None:
        for cell, target in self.targets.items():
            cell.set(self._before[cell] if self.returns else target)

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(*self.removes)


def _between(start: Cell[Any], end: Cell[Any], share: Cell[Any]) -> Callable[[], Any]:
    return lambda: blend(start(), end(), share())


def _length(value: Any) -> int:
    return len(value) if np.ndim(value) else 1


class Knob[T](Cell[T]):
    """A number, array or line that a scene turns, and that marks follow."""

    def to(self, target: Live[T], **timing: Unpack[Timing]) -> Tween:
        return Tween({self: target}, **timing)


def together(*animations: Animation, stagger: float = 0) -> Animation:
    """At once; or each starting when the one before is `stagger` of its way through."""
    return AnimationGroup(*animations, lag_ratio=stagger)


def in_turn(*animations: Animation) -> Animation:
    return Succession(*animations)


def tweens_in(animations: Iterable[object]) -> Iterator[Tween]:
    for animation in animations:
        if isinstance(animation, Tween):
            yield animation
        elif isinstance(animation, AnimationGroup):
            yield from tweens_in(animation.animations)


@contextmanager
def foreseeing(tweens: Sequence[Tween]) -> Iterator[None]:
    """For a moment, every cell is as it will be when these tweens have ended."""
    lasting = [tween for tween in tweens if not tween.returns]
    before = {cell: cell.source for tween in lasting for cell in tween.targets}
    for tween in lasting:
        for cell, target in tween.targets.items():
            cell.set(target)
    try:
        yield
    finally:
        for cell, source in before.items():
            cell.set(source)
