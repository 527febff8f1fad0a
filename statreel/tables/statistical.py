"""SPSS and Stata files as tables."""

import datetime as dt
import io
from collections.abc import Sequence
from typing import Any

import pyreadstat

from statreel.errors import UserError
from statreel.tables import limits, names
from statreel.tables.cells import Cell, tidy
from statreel.tables.extract import Extract, Heading, Outline
from statreel.tables.frames import as_cell, looks_numeric, numbered_columns
from statreel.tables.isolation import damage_reported
from statreel.tables.options import ReadOptions

_OUTLINE_ROWS = 50
# Stata counts these periods from 1960, and pyreadstat leaves them as counts.
_PERIODS_A_YEAR = {"%th": 2, "%tq": 4, "%tm": 12, "%tw": 52}


class StatisticalFile:
    """Values that the file declares missing come out as missing."""

    def __init__(self, content: bytes, name: str, options: ReadOptions, *, is_spss: bool) -> None:
        self._content, self._name, self._options = content, name, options
        self._reader: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
        self._metadata = self._read(metadataonly=True)[1]
        self._variables: list[str] = self._metadata.column_names
        if not self._variables:
            raise UserError(f"{name} is empty.")
        self._names = [
            tidy(variable or "") or names.positional(index)
            for index, variable in enumerate(self._variables)
        ]
        limits.check_rows(self._metadata.number_rows or 0)

    def outline(self) -> Outline:
        data = self._read(row_limit=_OUTLINE_ROWS)[0]
        numeric = (looks_numeric(data.get(variable, ())) for variable in self._variables)
        return Outline(tuple(map(Heading, self._names, numeric, strict=True)))

    def extract(self, wanted: Sequence[str]) -> Extract:
        chosen = names.choose(self._names, wanted)
        variables = [self._variables[index] for index in chosen]
        data = self._read(usecols=list(set(variables)), row_limit=limits.MAX_ROWS + 1)[0]
        with damage_reported(self._name):
            contents = [data[variable] for variable in variables]
            (length,) = set(map(len, contents))
        limits.check_rows(length)
        columns = numbered_columns([self._names[i] for i in chosen], contents, self._options)
        for column, variable in zip(columns, variables, strict=True):
            labels = self._metadata.variable_value_labels.get(variable, {})
            column.value_labels = {as_cell(code): tidy(str(text)) for code, text in labels.items()}
            display = self._metadata.original_variable_types.get(variable) or ""
            if periods := _PERIODS_A_YEAR.get(display.replace("-", "")[:3]):
                column.cells = [_period_start(cell, periods) for cell in column.cells]
        return Extract(columns)

    def _read(self, **choices: object) -> Any:
        with damage_reported(self._name):
            return self._reader(
                io.BytesIO(self._content),
                output_format="dict",
                encoding=self._options.encoding,
                **choices,
            )


def _period_start(cell: Cell, periods_a_year: int) -> Cell:
    if not isinstance(cell, float) or abs(cell) > 1000 * periods_a_year:
        return cell
    years, period = divmod(int(cell), periods_a_year)
    if periods_a_year == 52:
        return dt.date(1960 + years, 1, 1) + dt.timedelta(weeks=period)
    return dt.date(1960 + years, 1 + period * 12 // periods_a_year, 1)
