"""Cells as numbers: signs, thousands, currency, percent and units."""

import math
import re
import unicodedata

import numpy as np

from mathcore import Floats
from statreel.errors import UserError
from statreel.tables.cells import Cell, quoted, tidy
from statreel.tables.decimal_marks import COMMA, EITHER, POINT, choose_mark, value_of
from statreel.tables.extract import Column, Convention
from statreel.tables.options import ReadOptions

_CURRENCY = (
    r"(?:US|CA|AU|NZ|HK|[ACRS])?\$|[¢£¤¥\u20a0-\u20c0฿円元]|kr\.?|zł|Kč|Rs\.?|Fr\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|ZAR"
)
_NUMBER = re.compile(
    rf"(?P<before>(?:[-+(%] ?|(?:{_CURRENCY}) ?){{0,3}})"
    r"(?P<digits>(?:[0-9]|[.,][0-9])(?:[0-9.,]|[ '’](?=[0-9]))*+(?:[eE][-+]?[0-9]+)?)"
    r"(?P<after>.{0,16})"
)
_IS_CURRENCY = re.compile(_CURRENCY)
_ACCOUNTING_ZERO = re.compile(rf"(?:{_CURRENCY}) ?-|- ?(?:{_CURRENCY})")
_UNIT = re.compile(r"[%‰]|[°′″'\"]|°? ?[^\W\d_]+[23]?\.?(?:/[^\W\d_]+[23]?)?")
_POWER_OF_TEN = re.compile(r" ?[×x*] ?10(?:\^([-+]?[0-9]+)|([⁻⁰¹²³⁴-⁹]+))$")
_PLAIN_SIGNS = str.maketrans("−–‐‑‒﹣－٫٬", "-------.,", "\u200e\u200f")
_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_INFINITIES = {"inf", "infinity", "∞", "1.#inf"}


def read_numbers(
    column: Column, present: list[int], convention: Convention, options: ReadOptions
) -> tuple[Floats, str]:
    """The values at these positions, and the unit that is typed beside them."""
    plain = _plain_numbers(column, present, options.decimal_mark)
    if plain is not None:
        return plain, ""
    values = np.full(len(column.cells), np.nan)
    digits: dict[int, str] = {}
    units: dict[str, int] = {}
    negative, bare = [], []
    for position in present:
        cell = column.cells[position]
        if isinstance(cell, float):
            values[position] = cell
            bare.append(position)
            continue
        parts = _take_apart(cell) if isinstance(cell, str) else None
        if parts is None:
            raise not_a_number(column, position)
        digits[position], is_negative, unit = parts
        if is_negative:
            negative.append(position)
        if not unit:
            bare.append(position)
        elif unit not in units:
            units[unit] = position
    currency = next(filter(_IS_CURRENCY.fullmatch, units), "")
    mark = options.decimal_mark or choose_mark(column, digits, convention, currency)
    for position, text in digits.items():
        value = value_of(text, mark)
        if value is None:
            raise not_a_number(column, position, mark if options.decimal_mark else None)
        values[position] = value
    values[negative] *= -1
    for position in np.flatnonzero(np.isinf(values))[:1].tolist():
        raise not_a_number(column, position)
    return values[present], _common_unit(column, units, bare, values)


def looks_like_number(cell: Cell) -> bool:
    if isinstance(cell, str):
        return _take_apart(cell) is not None or cell.lower().strip(" +-−") in _INFINITIES
    return isinstance(cell, float)


def code_value(code: str) -> float | None:
    """The number that a typed --missing code stands for, if it is one."""
    parts = _take_apart(code)
    value = value_of(parts[0], EITHER) if parts and not parts[2] else None
    return -value if parts and parts[1] and value else value


def not_a_number(column: Column, position: int, mark: str | None = None) -> UserError:
    cell = column.cells[position]
    is_infinite = str(cell).lower().strip(" +-−") in _INFINITIES
    problem = "is not a finite number" if is_infinite else "is not a number"
    if mark in (POINT, COMMA):
        problem += f" with a decimal {'point' if mark == POINT else 'comma'}"
    return column.stray(position, problem)


def _plain_numbers(column: Column, present: list[int], mark: str | None) -> Floats | None:
    """The quick way, for a column that Python reads as it stands and that leaves no doubt."""
    cells = [column.cells[position] for position in present]
    try:
        values = np.fromiter(map(float, cells), np.float64, len(cells))  # type: ignore[arg-type]
    except ValueError, TypeError:
        return None
    text = "\n".join(cell for cell in cells if isinstance(cell, str))
    if "_" in text or not np.isfinite(values).all():
        return None
    if POINT not in text or mark == POINT:
        return values
    # One decimal that cannot be a group of thousands settles it.
    proves_point = re.search(r"\.(?:\d\d?(?!\d)|\d{4})|(?<!\d)0\.\d", text)
    return values if proves_point and mark is None else None


def _take_apart(cell: str) -> tuple[str, bool, str] | None:
    """The digits with their marks, whether the number is negative, and its unit."""
    text = " ".join(cell.split()) if cell.isascii() else _in_ascii(cell)
    # Excel keeps a number as text when it is written '12 or ="12".
    text = text.strip("'\"=") if text.startswith(("'", '="')) else text
    match = _NUMBER.fullmatch(text)
    if match is None:
        return ("0", False, "") if _ACCOUNTING_ZERO.fullmatch(text) else None
    before, digits, after = match.groups()
    if not before and not after:
        return digits, False, ""
    if after.startswith(("-", "—")) and digits.endswith((",", ".")):
        digits, after = digits[:-1], after[1:]  # A round price: 12,-
    if power := _POWER_OF_TEN.match(after):
        digits, after = f"{digits}e{power[1] or power[2].translate(_FROM_SUPERSCRIPT)}", ""
    affixes = before + after
    signs = affixes.count("-") + affixes.count("(")
    if signs + before.count("+") > 1 or before.count("(") != after.count(")"):
        return None
    leading, trailing = before.strip("-+( "), after.strip("-) ")
    unit = leading or trailing
    if (leading and trailing) or (
        unit and not (_IS_CURRENCY.fullmatch(unit) or _UNIT.fullmatch(unit))
    ):
        return None
    return digits, signs == 1, unit


def _in_ascii(cell: str) -> str:
    """With plain digits, signs and spaces. Superscripts stay, since 10² is not 102."""
    return "".join(map(_plain_character, tidy(cell.translate(_PLAIN_SIGNS))))


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    is_full_width = "\uff01" <= character <= "\uffe6" or character in "℃℉㎡"
    return unicodedata.normalize("NFKC", character) if is_full_width else character


def _common_unit(column: Column, units: dict[str, int], bare: list[int], values: Floats) -> str:
    """5 kg and 500 g do not belong on one scale, nor do 5k and 600, or 25% and 0.3."""
    if not units:
        return ""
    (unit, first), *others = units.items()
    strangers = [
        position
        for other, position in others
        # "1 hour" and "2 hours", but not "1 m" and "2 ms".
        if other != unit
        and (len(unit) < 3 or other.lower().rstrip("s") != unit.lower().rstrip("s"))
    ]
    if not _IS_CURRENCY.fullmatch(unit):
        ceiling = 1.0 if unit == "%" else math.inf
        strangers += [position for position in bare if 0 < abs(values[position]) <= ceiling][:1]
    if not strangers:
        return max(units, key=len)
    if bare and not others and unit != "%" and 2 * len(bare) > np.isfinite(values).sum():
        raise not_a_number(column, first)
    raise column.fault(
        strangers[0],
        f"is not in the same unit as {quoted(column.cells[first])} in row {column.rows[first]}. "
        f"Write the column in one unit, or leave a row out with --drop-rows.",
    )
