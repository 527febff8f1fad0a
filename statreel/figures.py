"""How a number is written: sensible digits, a true minus sign and thousands separators."""

import math
from collections.abc import Callable
from dataclasses import dataclass

type Style = Callable[[float], str]

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLAIN_EXPONENTS = range(-4, 10)


def _exponent(value: float, digits: int) -> int:
    """The power of ten of the leading digit, once rounded to so many digits."""
    return int(f"{value:.{digits - 1}e}".partition("e")[2])


def fixed(decimals: int, *, grouped: bool = True) -> Style:
    def write(value: float) -> str:
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a number that can be shown")
        return f"{value:z{',' if grouped else ''}.{decimals}f}".replace("-", "−")

    return write


def scientific(exponent: int, decimals: int) -> Style:
    power = str(exponent).translate(_SUPERSCRIPTS)

    def write(value: float) -> str:
        mantissa = fixed(decimals)(value / 10.0**exponent)
        return f"{mantissa} × 10{power}" if mantissa.strip("0.") else "0"

    return write


def like(reference: float, digits: int = 3) -> Style:
    """The style that suits `reference`, for a number that must keep its width as it changes."""
    if reference == 0 or not math.isfinite(reference):
        return fixed(digits - 1)
    exponent = _exponent(reference, digits)
    if exponent in _PLAIN_EXPONENTS:
        return fixed(max(0, digits - 1 - exponent))
    return scientific(exponent, digits - 1)


def number(value: float, digits: int = 3) -> str:
    return like(value, digits)(value)


def exact_digits(value: float) -> int:
    """How many significant digits a number has, once rounding error is set aside."""
    mantissa = f"{value:.11e}".partition("e")[0]
    return max(1, len(mantissa.lstrip("-").replace(".", "").rstrip("0")))


def trimmed(value: float) -> str:
    """A round number with no needless zeros: 100, 0.5, 2.25."""
    return number(value, exact_digits(value))


def up_to_one(decimals: int) -> Style:
    """For r and R². Only a perfect fit is written as 1."""

    def write(value: float) -> str:
        if abs(value) < 1 - 1e-12 and round(abs(value), decimals) == 1:
            places = next((it for it in range(decimals, 6) if round(abs(value), it) < 1), 6)
            return fixed(places)(math.copysign(min(abs(value), 0.999999), value))
        return fixed(decimals)(value)

    return write


def percent(decimals: int = 0) -> Style:
    """A share as a percentage. Only a true 0 or 1 is written as 0% or 100%."""

    def write(share: float) -> str:
        places = decimals
        while places < 4 and 0 < share < 1 and round(100 * share, places) in (0, 100):
            places += 1
        return fixed(places)(100 * share) + "%"

    return write


def exact_percent(share: float) -> str:
    """A chosen level, with all its digits: 95%, 99.9%."""
    return trimmed(100 * share) + "%"


def p_value(p: float) -> str:
    """A p just under 0.05 is not written as 0.050, which would read as the other verdict."""
    return "< 0.001" if p < 0.001 else "< 0.05" if 0.0495 <= p < 0.05 else fixed(3)(p)


def t_value(t: float) -> str:
    return fixed(2)(t) if abs(t) < 1000 else number(t)


whole = fixed(0)


@dataclass(frozen=True)
class Figure:
    """A number, unrounded, with the way it is written."""

    value: float
    style: Style

    def __str__(self) -> str:
        return self.style(self.value)


def figure(value: float, style: Style | None = None, *, digits: int = 3) -> Figure:
    """A count is written whole, and any other number to `digits` significant digits."""
    if isinstance(value, int) or getattr(value, "dtype", None) == "int64":
        return Figure(int(value), style or whole)
    return Figure(float(value), style or like(value, digits))


def short(value: float, digits: int = 3) -> Figure:
    """To so many significant digits, or fewer if those are exact: 4.5, not 4.50."""
    return figure(value, digits=min(digits, exact_digits(value)))


def ends_of(name: str, interval: tuple[float, float], digits: int = 3) -> dict[str, Figure]:
    """NAME_low and NAME_high, with enough digits to show the width between them."""
    low, high = interval
    largest = max(abs(low), abs(high))
    if high > low:
        digits = min(max(digits, _exponent(largest, digits) - _exponent(high - low, 2) + 2), 15)
    style = like(largest, digits)
    return {f"{name}_low": figure(float(low), style), f"{name}_high": figure(float(high), style)}
