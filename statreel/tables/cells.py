"""One cell: what it may hold, and the spellings of "missing"."""

import datetime as dt
import re
import unicodedata
from string import ascii_lowercase

Cell = str | float | dt.date | dt.time | dt.timedelta
"""An empty cell is ""."""
type Row = tuple[int, list[Cell]]
"""The number that the user sees beside a row, and its cells."""

_SHOWN_LENGTH = 40

NO_VALUE = frozenset(
    {"", ".", "?", "na", "n/a", "n.a.", "n.a", "<na>", "nan", "-nan", "nat", "null", "\\n", "#n/a"}
)
"""These are no group's name either, whereas "None" or "-" may be."""
_NO_NUMBER = NO_VALUE | {
    *("-", "--", "---", "–", "—", "−", "..", "...", "…", ":", "*", "??", "???", "_"),
    *("missing", "(missing)", "blank", "(blank)", "empty", "(empty)", "(null)", "(na)", "n/d"),
    *("unknown", "undefined", "no data", "not available", "not applicable", "not recorded"),
    *(f".{letter}" for letter in ascii_lowercase),  # Stata's kinds of missing.
    *("k.a.", "k. a.", "n.v.", "s/d", "n.v.t.", "н/д", "欠損", "缺失", "1.#qnan", "-1.#ind"),
}
# Spreadsheets translate their errors, but keep the shape: #DIV/0!, #WERT!, #NOM?, #N/D, #NV.
_ERROR_CELL = re.compile(r"#(?:[^\s\d#][^\s#]*[!?]|N[/.]?[ADV]\.?|Н/Д|ERROR|N/A N/A)|Err:\d{3}")

_DIGITS = r"(?:\d[\d.,'’\s]*|[.,]\d+)(?:[eE][-+−]?\d+)?"
_AFFIX = r"(?:[^\w\s#.,;|]|\s|R\$|US\$|CHF|EUR|USD|GBP)"
_NUMERIC = re.compile(rf"{_AFFIX}{{0,4}}{_DIGITS}[^\d,;|\t]{{0,9}}[23]?")
_DATED = re.compile(r"\d{1,4}[-/.:]\d[-/.:+\dTZ APM]*|\d{4}[- ]?[QM]\d\d?|\d+年[\d月日]+")


def tidy(text: str) -> str:
    """On one line, with single spaces, composed accents and no control characters."""
    words = " ".join(re.sub(r"\x1b\[[\d;]*m", "", text).split())
    if not words.isprintable():
        words = re.sub("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]", "", words).strip()
    return unicodedata.normalize("NFC", words)


def as_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return tidy(str(cell))


def quoted(cell: Cell) -> str:
    """A cell as a message shows it."""
    text = as_text(cell)
    return f'"{text[:_SHOWN_LENGTH]}…"' if len(text) > _SHOWN_LENGTH else f'"{text}"'


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_error(text: str) -> bool:
    return _ERROR_CELL.fullmatch(text) is not None


def is_missing(text: str) -> bool:
    """Whether stripped text in a column of numbers stands for no number."""
    # Python writes None. A person who types "none" may well mean 0.
    return text.lower() in _NO_NUMBER or text == "None" or is_error(text)


def is_value(cell: Cell) -> bool:
    """A rough test for a number or a date, good enough to find a table's shape."""
    if not isinstance(cell, str):
        return True
    text = cell.strip()
    return len(text) < 60 and bool(_NUMERIC.fullmatch(text) or _DATED.fullmatch(text))


def is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and not is_missing(cell.strip()) and not is_value(cell)
