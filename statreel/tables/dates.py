"""Cells as dates, counted in days."""

import datetime as dt
import re
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from mathcore import Floats
from statreel.tables.cells import Cell, as_text
from statreel.tables.extract import Column

EPOCH = dt.datetime(2000, 1, 1)
_DAY = dt.timedelta(days=1)
_SPREADSHEET_EPOCH = (dt.datetime(1899, 12, 30) - EPOCH).days
_SERIAL_DAYS = (20_000, 60_000)
_LANGUAGES = ("en_GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da")
_REMEMBERED_DAYS = 4096
_SAMPLE = 1000

_CLOCK = re.compile(
    r"(?:t|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(z|utc|gmt|[-+]\d\d:?(?:\d\d)?)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_ANY_ORDER = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_YEAR, _SHORT_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)"
_DAY_NUMBER, _MONTH_NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<name>[^\W\d_]{3,10})\.?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)日?",
        rf"{_YEAR}[-/m年](?P<month>\d\d?)月?",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_DAY_NUMBER}(?: de |[- /]?){_MONTH_NAME},?(?: de |[- /]?){_SHORT_YEAR}",
        rf"{_MONTH_NAME}[- ]{_DAY_NUMBER},?[- ]{_SHORT_YEAR}",
        rf"{_MONTH_NAME}[- /]{_SHORT_YEAR}",
        rf"{_YEAR}[- /]{_MONTH_NAME}(?:[- /]{_DAY_NUMBER})?",
        rf"{_YEAR}[- ]?q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[- /]{_YEAR}",
    )
]
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d+)?Z?)?\Z")
_MONTH_AND_NUMBER = re.compile(r"\s*([^\W\d_]+)\.?[- /]\d\d\s*")
_SEASON = re.compile(r"\d\d(\d\d)[-/](\d\d)")
_DATE_NAME = re.compile(r"(?<![a-z])(?:date|datum|fecha|yyyymm(?:dd)?)(?![a-z])", re.I)
_MONTHLY_NAME = re.compile(r"month|period", re.I)


def looks_like_date(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return isinstance(cell, dt.date)
    day = _split_clock(cell)[0]
    return bool(_ANY_ORDER.fullmatch(day) or _fields(day))


def read_dates(column: Column, present: list[int], order: str | None) -> Floats:
    """Days since EPOCH. A month or a quarter stands for its first day."""
    _refuse_seasons(column, present)
    _refuse_yearless(column, present)
    order = order or _find_order(column, present)
    known: dict[Cell, float] = {}
    days = np.empty(len(present))
    for index, position in enumerate(present):
        cell = column.cells[position]
        if cell not in known:
            try:
                known[cell] = _days(_moment(cell, order))
            except _NoCenturyError:
                problem = "could be in either century. Write the years with four digits."
                raise column.fault(position, problem) from None
            except ValueError, OverflowError:
                raise column.stray(position, "is not a date like the others") from None
        days[index] = known[cell]
    return days


def coded_dates(name: str, values: Floats) -> Floats | None:
    """Days since EPOCH, if these numbers are dates: 20240131, 202401, 2024.01 or a day count."""
    named = _DATE_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    low, high = values.min(), values.max()
    if named and _SERIAL_DAYS[0] <= low and high <= _SERIAL_DAYS[1]:
        return values + _SPREADSHEET_EPOCH
    is_monthly = named or _MONTHLY_NAME.search(name)
    if is_monthly and low >= 1800 and high < 2101 and np.allclose(values, values.round(2), rtol=0):
        values = np.round(values * 100) * 100 + 1
    elif is_monthly and low >= 1800_01 and high <= 2100_12:
        values = values * 100 + 1
    elif low < 1800_01_01 or high > 2100_12_31:
        return None
    if (values % 1).any():
        return None
    distinct, places = np.unique(values.astype(np.int64), return_inverse=True)
    try:
        moments = [dt.datetime(n // 10_000, n // 100 % 100, n % 100) for n in distinct.tolist()]
    except ValueError:
        return None
    return np.array([_days(moment) for moment in moments])[places]


class _NoCenturyError(Exception):
    pass


def _days(moment: dt.datetime) -> float:
    offset = moment.utcoffset() or dt.timedelta()
    return (moment.replace(tzinfo=None) - offset - EPOCH) / _DAY


def _split_clock(text: str) -> tuple[str, re.Match[str] | None]:
    text = _WEEKDAY.sub("", " ".join(text[:80].lower().split()))
    clock = _CLOCK.search(text)
    return (text[: clock.start()] if clock else text), clock


def _fields(day: str) -> dict[str, str] | None:
    for form in _FORMS:
        if match := form.fullmatch(day):
            fields = {key: value for key, value in match.groupdict().items() if value}
            if "name" not in fields:
                return fields
            months = (_month_numbers(language).get(fields["name"]) for language in _LANGUAGES)
            return next((fields | {"month": str(month)} for month in months if month), None)
    return None


@cache
def _month_numbers(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        form: number
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
        for form in (name.lower().rstrip("."), name.lower()[:3])
        # June and July in French.
        if form != "jui"
    }


def _moment(cell: Cell, order: str) -> dt.datetime:
    if isinstance(cell, dt.datetime):
        return cell
    if isinstance(cell, dt.date):
        return dt.datetime(cell.year, cell.month, cell.day)
    if not isinstance(cell, str):
        raise ValueError
    if _ISO.match(cell):
        return dt.datetime.fromisoformat(cell)
    day, clock = _split_clock(cell)
    return _at(clock, _midnight(day, order))


@lru_cache(_REMEMBERED_DAYS)
def _midnight(day: str, order: str) -> dt.datetime:
    if match := _ANY_ORDER.fullmatch(day):
        parts = dict(zip(order, match.group(1, 3, 4), strict=True))
        return dt.datetime(_full_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    fields = _fields(day)
    if fields is None:
        raise ValueError
    month = 3 * int(fields["quarter"]) - 2 if "quarter" in fields else int(fields["month"])
    return dt.datetime(_full_year(fields["year"]), month, int(fields.get("day", 1)))


def _full_year(text: str) -> int:
    """Spreadsheets end the 2000s at 29 and C libraries at 68, so between them there is doubt."""
    year = int(text)
    if len(text) == 4:
        return year
    if 30 <= year <= 68:
        raise _NoCenturyError
    return year + (2000 if year < 30 else 1900)


def _at(clock: re.Match[str] | None, midnight: dt.datetime) -> dt.datetime:
    if clock is None:
        return midnight
    hours, minutes, seconds, half, zone = clock.groups()
    hour = int(hours) % 12 + 12 * (half == "pm") if half else int(hours)
    moment = midnight.replace(hour=hour, minute=int(minutes))
    if zone and zone[0] in "+-":
        moment = moment.replace(tzinfo=dt.time.fromisoformat(f"00:00{zone}").tzinfo)
    return moment + dt.timedelta(seconds=float(seconds or 0))


def _find_order(column: Column, present: list[int]) -> str:
    """A number over 12 tells, and so do points between the parts. Otherwise the user must."""
    short: dict[str, tuple[int, re.Match[str]]] = {}
    for position in present:
        cell = column.cells[position]
        if isinstance(cell, str) and not _ISO.match(cell):
            day = _split_clock(cell)[0]
            if day not in short and (match := _ANY_ORDER.fullmatch(day)):
                short[day] = position, match
    order = None
    for _, match in short.values():
        if max(int(match[1]), int(match[3])) > 12:
            order = "dmy" if int(match[1]) > 12 else "mdy"
            break
    for position, match in short.values():
        if order is None and int(match[1]) != int(match[3]) and match[2] != ".":
            raise column.fault(
                position,
                "could have the day or the month first, and no other row tells. "
                "Pass --dates day-first or --dates month-first.",
            )
    if order != "mdy" and _may_start_with_year([match for _, match in short.values()]):
        raise column.fault(
            next(iter(short.values()))[0],
            "could have the day or the year first. Pass --dates day-first or --dates year-first.",
        )
    return order or "dmy"


def _may_start_with_year(matches: list[re.Match[str]]) -> bool:
    """In 24-01-15, 24-02-09 and 24-03-30 the year is first, since it varies less than a day."""
    firsts, lasts = ({int(match[part]) for match in matches} for part in (1, 4))
    if not matches or min(lasts) < 1 or max(lasts) > 31:
        return False
    # Monthly figures keep to the first of the month.
    return firsts != {1} and max(firsts) - min(firsts) <= max(lasts) - min(lasts) + 2


def _refuse_yearless(column: Column, present: list[int]) -> None:
    """Excel writes months as Jan-24, Feb-24. In Jan-05, Jan-12, Jan-19 the number is a day."""
    texts = dict.fromkeys(column.cells[position] for position in present[:_SAMPLE])
    months = [match[1] for text in texts if (match := _MONTH_AND_NUMBER.fullmatch(str(text)))]
    changes = sum(a != b for a, b in pairwise(months))
    if len(months) > 1 and 4 * changes < 3 * (len(months) - 1):
        raise column.fault(present[0], "may end in a day or a year. Write it as 2024-01-31.")


def _refuse_seasons(column: Column, present: list[int]) -> None:
    """2009-10 and 2010-11 are school years, and not October and November."""
    seasons = (_SEASON.fullmatch(as_text(column.cells[position])) for position in present)
    if all(season and (int(season[1]) + 1) % 100 == int(season[2]) for season in seasons):
        raise column.fault(present[0], "spans two years. Write one year in each cell.")
