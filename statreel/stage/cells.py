"""Values that follow one another, as cells do in a spreadsheet.

This is what keeps every frame true: a residual is a formula of the line, so it cannot lag behind
it. It also keeps frames cheap, since a formula runs again only when something it read has changed.
"""

from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType
from typing import Any, cast, overload

type Live[T] = T | Callable[[], T]
"""A value, or a function of no arguments that gives it from other cells."""

_evaluating: list[Cell[Any]] = []


class Cell[T]:
    """Call it to read it."""

    @overload
    def __init__(self, source: Callable[[], T]) -> None: ...
    @overload
    def __init__(self, source: Live[T]) -> None: ...
    def __init__(self, source: Live[T]) -> None:
        self.source = source
        self._value: T
        self._stale = True
        self._readers: set[Cell[Any]] = set()

    def __call__(self) -> T:
        if _evaluating:
            self._readers.add(_evaluating[-1])
        if self._stale:
            _evaluating.append(self)
            try:
                self._value = read(self.source)
            finally:
                _evaluating.pop()
            self._stale = False
        return self._value

    def set(self, source: Live[T]) -> None:
        self.source = source
        self._invalidate()

    def _invalidate(self) -> None:
        self._stale = True
        readers, self._readers = self._readers, set()
        for reader in readers:
            reader._invalidate()


def read[T](source: Live[T]) -> T:
    # Not `callable`: a line is a value, though it can be called with an x.
    if isinstance(source, Cell | FunctionType | MethodType | partial):
        return cast(T, source())
    return cast(T, source)
