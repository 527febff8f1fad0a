"""A pandas or polars frame, or a dict of columns, as a table."""

import datetime as dt
import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from statreel.errors import UserError
from statreel.tables import limits, names
from statreel.tables.cells import Cell, as_text, is_value, is_word
from statreel.tables.extract import Column, Extract, Heading, Outline
from statreel.tables.options import ReadOptions
from statreel.tables.summary_words import has_summary_word, label_columns

_SAMPLE = 100


def as_cell(value: object) -> Cell:
    if isinstance(value, float):
        return "" if math.isnan(value) else float(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, np.datetime64 | np.timedelta64):
        return as_cell(value.astype(f"{value.dtype.kind}8[us]").item())
    if isinstance(value, Real | Decimal):
        try:
            return as_cell(float(value))
        except OverflowError:
            return math.inf
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        # pandas' NaT passes for a date, and is not equal to itself.
        return value if value == value else ""
    return "" if value is None or value is np.ma.masked else str(value)


def looks_numeric(values: Iterable[object]) -> bool:
    sample = [as_cell(value) for value in islice(values, _SAMPLE)]
    return sum(map(is_value, sample)) > sum(map(is_word, sample))


def numbered_columns(
    headings: Sequence[str], contents: Sequence[Iterable[object]], options: ReadOptions
) -> list[Column]:
    """Columns whose rows count from 1, less the rows that the user has left out."""
    cells = [[as_cell(value) for value in content] for content in contents]
    rows: Sequence[int] = range(1, len(cells[0]) + 1)
    if ranges := options.dropped_rows:
        rows = [row for row in rows if not any(row in dropped for dropped in ranges)]
        cells = [[held[row - 1] for row in rows] for held in cells]
    return [Column(name, held, rows) for name, held in zip(headings, cells, strict=True)]


class Frame:
    def __init__(self, source: Any, options: ReadOptions) -> None:
        self._options = options
        headings, self._content = _columns_of(source)
        limits.check_columns(len(headings))
        if not headings:
            raise UserError("The table is empty: it has no columns.")
        self._names = [_name(heading) or names.positional(i) for i, heading in enumerate(headings)]

    def outline(self) -> Outline:
        numeric = (looks_numeric(self._values(index)) for index in range(len(self._names)))
        return Outline(tuple(map(Heading, self._names, numeric, strict=True)))

    def extract(self, wanted: Sequence[str]) -> Extract:
        chosen = names.choose(self._names, wanted)
        lengths = {self._names[index]: len(self._values(index)) for index in chosen}
        if len(set(lengths.values())) > 1:
            counts = ", ".join(f'"{name}" has {length:,}' for name, length in lengths.items())
            raise UserError(f"The columns must have equally many values, but {counts}.")
        length = max(lengths.values())
        limits.check_rows(length)
        searched = [*chosen, *self._label_column(length, chosen[:2])]
        columns = numbered_columns(
            [self._names[index] for index in searched],
            [_plain(self._values(index)) for index in searched],
            self._options,
        )
        labels = {
            position: as_text(cell)
            for column in columns[:2] + columns[len(chosen) :]
            for position, cell in enumerate(column.cells)
            if has_summary_word(cell)
        }
        return Extract(columns[: len(chosen)], labels)

    def _values(self, index: int) -> Any:
        content = self._content(index)
        if not _is_column(content):
            raise UserError(f'The column "{self._names[index]}" must be a list of values.')
        return content

    def _label_column(self, length: int, used: list[int]) -> list[int]:
        for index in range(len(self._names)):
            content = self._content(index)
            if index in used or not _is_column(content) or len(content) != length:
                continue
            if label_columns([[as_cell(value)] for value in islice(content, _SAMPLE)], ()):
                return [index]
        return []


def _columns_of(source: Any) -> tuple[list[object], Callable[[int], Any]]:
    """The headings, and a way to get each column. Neither pandas nor polars is imported."""
    if isinstance(source, Mapping):
        return list(source), list(source.values()).__getitem__
    if hasattr(source, "to_series") and hasattr(source, "columns"):
        return list(source.columns), source.to_series
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        # An index is a column too: it often holds the date, or the word "Total".
        is_counter = source.index.names == [None] and source.index.dtype.kind == "i"
        named = {name or "index": level for level, name in enumerate(source.index.names)}
        extra = [name for name in named if name not in source.columns and not is_counter]
        levels, width = [named[name] for name in extra], len(source.columns)
        return (
            [*source.columns, *extra],
            lambda index: (
                source.iloc[:, index]
                if index < width
                else source.index.get_level_values(levels[index - width])
            ),
        )
    hint = " Call .collect() on it first." if hasattr(source, "collect") else ""
    raise UserError(
        "The data must be a file, a bundled table's name, a pandas or polars frame or a dict of "
        f"columns, and not a {type(source).__name__}.{hint}"
    )


def _is_column(content: object) -> bool:
    is_list = isinstance(content, Sized) and isinstance(content, Iterable)
    is_flat = getattr(content, "ndim", 1) == 1
    return is_list and is_flat and not isinstance(content, str | bytes | Mapping | set | frozenset)


def _plain(content: Any) -> Iterable[object]:
    values: Iterable[object] = content.to_list() if hasattr(content, "to_list") else content
    return values


def _name(heading: object) -> str:
    parts = heading if isinstance(heading, tuple) else (heading,)
    return " ".join(as_text(str(part)) for part in parts).strip()
