"""The words and the scale for a column: how a sentence calls it, and what its axis says."""

import datetime as dt
import re

import numpy as np

from mathcore import Floats
from statreel.dataset import Quantity
from statreel.tables.cells import tidy
from statreel.tables.dates import EPOCH
from statreel.tables.extract import Column
from statreel.tables.names import split_unit
from statreel.tables.units import unit_word
from statreel.tables.values import Values

# Every year is equally long here, so that a slope per year is the slope per day times this.
DAYS_A_YEAR = 365.25
_YEARS_FROM_DAYS = 3 * DAYS_A_YEAR
_YEAR_NAME = re.compile(
    r"\b(?:year|yr|jahr|année|annee|año|ano|anno|jaar|år|rok|год)\b|年", re.IGNORECASE
)
_IDENTIFIER = re.compile(r"\w+(?:\.[^\W\d]\w*)*")
_ALSO_WORDS = {"in", "min", "mark", "marks", "point", "points"}
_TIME_WORDS = {"year", "month", "week", "day", "hour", "minute", "second"}


def describe(column: Column, values: Values, numbers: Floats) -> tuple[Floats, Quantity]:
    """The numbers as the axis counts them, and their words. `numbers` are the rows in use."""
    if values.are_dates:
        return _describe_dates(column.name, numbers)
    typed_unit = values.unit or column.unit
    label = column.name
    if typed_unit and typed_unit.lower() not in re.split(r"[\s_()\[\],]+", label.lower()):
        label = f"{label} ({typed_unit})"
    name, unit = _name_and_unit(column.name)
    if _are_years(name, numbers):
        return numbers, Quantity(
            "the year" if name == "year" else name, label, "year", is_year=True
        )
    return numbers, Quantity(name, label, unit or unit_word(typed_unit))


def relabel(quantity: Quantity, label: str | None) -> Quantity:
    """The user's words in place of the column's."""
    if not label or not tidy(label):
        return quantity
    label = tidy(label)
    name, unit = _name_and_unit(label)
    origin = split_unit(quantity.label)[1]
    if " since " in origin and not split_unit(label)[1]:
        label = f"{label} ({origin})"
    return Quantity(name, label, quantity.unit or unit, quantity.is_year)


def _name_and_unit(heading: str) -> tuple[str, str]:
    """ "Study time (hours)" and "study_time_hours" both give "study time" and "hour"."""
    name, bracketed = split_unit(heading)
    unit = unit_word(bracketed.removeprefix("in "))
    words = name.split()
    if _IDENTIFIER.fullmatch(name):
        words = re.sub(r"[_.]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).split() or words
        # One letter is more often a tag than a unit, and "check_in" is not in inches.
        may_be_unit = len(words) > 1 and len(words[-1]) > 1 and words[-1] not in _ALSO_WORDS
        if may_be_unit and (unit := unit_word(words[-1])):
            is_abbreviated = not words[-1].lower().startswith(unit)
            words = words[:-1] if is_abbreviated and words[-2] not in ("per", "in") else words
            unit = "" if "per" in words else unit
    if not bracketed and not unit and words[0].lower().removesuffix("s") in _TIME_WORDS:
        unit = words[0].lower().removesuffix("s") if len(words) == 1 or words[0][-1] == "s" else ""
        unit = "" if "per" in words or "a" in words else unit
    name = " ".join(map(_uncapitalised, words))
    # A bracket that is no unit may be all that tells two columns apart: "Score (before)".
    return (f"{name} ({bracketed})" if bracketed and not _is_measure(bracketed) else name), unit


def _is_measure(bracketed: str) -> bool:
    return bool(re.search(r"[\d/%$€£]", bracketed)) or any(map(unit_word, bracketed.split()))


def _uncapitalised(word: str) -> str:
    """ "Height" loses its capital; GDP, pH and the A of a vitamin keep theirs."""
    return word.lower() if len(word) > 2 and word.istitle() and word.isascii() else word


def _are_years(name: str, numbers: Floats) -> bool:
    low, high = numbers.min(), numbers.max()
    if _YEAR_NAME.search(name) and not re.search(r"\b(?:per|a|last|this) y", name):
        return bool(low >= 1000 and high <= 2500)
    if low < 1850 or high > 2100 or (numbers % 1).any():
        return False
    steps = np.diff(np.unique(numbers))
    return len(steps) >= 3 and bool((steps == steps[0]).all() and steps[0] <= 10)


def _describe_dates(heading: str, days: Floats) -> tuple[Floats, Quantity]:
    name = _name_and_unit(heading)[0]
    name = "the date" if name.lower() == "date" else name
    if np.ptp(days) >= _YEARS_FROM_DAYS:
        return EPOCH.year + days / DAYS_A_YEAR, Quantity(name, heading, "year", is_year=True)
    first = int(np.floor(days.min()))
    start = EPOCH + dt.timedelta(days=first)
    origin = f"{start.day} {start:%B} {start.year}"
    if np.ptp(days) < 1:
        hours = np.round((days - first) * 24, 9)
        return hours, Quantity(name, f"{heading} (hours since the start of {origin})", "hour")
    return days - first, Quantity(name, f"{heading} (days since {origin})", "day")
