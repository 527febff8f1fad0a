"""The placeholders that every clip with a table has."""

import math
from collections.abc import Callable
from dataclasses import replace

from mathcore import Diagnosis, Estimate, Fit, Line
from statreel.dataset import Dataset, Quantity
from statreel.figures import (
    Figure,
    ends_of,
    exact_digits,
    figure,
    fixed,
    like,
    p_value,
    short,
    t_value,
    trimmed,
    up_to_one,
)
from statreel.stage.cells import Live, read
from statreel.stage.wording import Value

LONGEST_NAME = 24


def translated(data: Dataset, translate: Callable[[str], str]) -> Dataset:
    """The table's words are on screen too, so a lecturer's labels can replace them."""
    predictor, response = (
        replace(column, name=translate(column.name), label=translate(column.label))
        for column in (data.predictor, data.response)
    )
    return replace(data, predictor=predictor, response=response, rows=translate(data.rows))


def words_for(data: Dataset) -> dict[str, Value]:
    def name(quantity: Quantity, letter: str) -> str:
        return quantity.name if len(quantity.name) <= LONGEST_NAME else letter

    return {
        "x": name(data.predictor, "x"),
        "y": name(data.response, "y"),
        "x_label": data.predictor.label,
        "y_label": data.response.label,
        "rows": data.rows if len(data.rows) <= LONGEST_NAME else "rows",
    }


def figures_for(fit: Fit, is_year: bool) -> dict[str, Value]:
    return {
        "n": figure(fit.n),
        **line_figures(fit),
        "x_mean": level_figure(fit.x_mean, fit.x_sd, is_year=is_year),
        "y_mean": level_figure(fit.y_mean, fit.y_sd or 1.0),
        "r": figure(fit.r, up_to_one(3)),
        "r_squared": figure(fit.r_squared, up_to_one(3)),
    }


def line_digits(fit: Fit) -> int:
    """Far from x = 0, as with years, an equation rounded to three digits would miss the data."""
    return 3 + min(int(math.log10(max(abs(fit.x_mean) / fit.x_sd, 1))), 8)


def line_figures(fit: Fit, line: Line | None = None, prefix: str = "") -> dict[str, Figure]:
    """The slope and intercept of the fit, or of another line through its data."""
    digits = line_digits(fit)
    values = {"slope": (line or fit).slope, "intercept": (line or fit).intercept}
    return {
        prefix + name: figure(value, digits=min(digits, max(exact_digits(value), 2)))
        for name, value in values.items()
    }


def sums_of_squares(fit: Fit) -> dict[str, Figure]:
    """TSS and its two parts, written alike so that they add up, and so that none is lost."""
    style = like(fit.tss, 4 + min(int(math.log10(fit.tss / (fit.ssr or fit.tss))), 6))
    explained = figure(fit.explained, style if fit.r_squared > 0.01 else None)
    return {"tss": figure(fit.tss, style), "ssr": figure(fit.ssr, style), "explained": explained}


def estimate_figures(name: str, estimate: Estimate, level: float) -> dict[str, Figure]:
    """A row of the regression table: NAME_value, _se, _t, _p, _low and _high."""
    ends = ends_of(name, estimate.interval(level), digits=4)
    return {
        f"{name}_value": figure(estimate.value, ends[f"{name}_low"].style),
        f"{name}_se": figure(estimate.se, digits=4),
        f"{name}_t": figure(estimate.t, t_value),
        f"{name}_p": figure(estimate.p_value, p_value),
        **ends,
    }


def x_figure(data: Dataset, x: float) -> Figure:
    """One value of x with all its digits, as its axis would write it."""
    return figure(x, (lambda year: f"{year:g}") if data.predictor.is_year else trimmed)


def level_figure(value: float, spread: float, *, is_year: bool = False) -> Figure:
    """A mean or a prediction, with the digits to place it within `spread`, and no idle zeros."""
    extra = int(math.log10(max(abs(value) / spread, 1)))
    value = value if abs(value) > 1e-12 * spread else 0.0
    written = short(value, min(3 + extra, 12))
    return Figure(value, lambda it: written.style(it).replace(",", "")) if is_year else written


def roughly(value: float, spread: float) -> Figure:
    """To the second digit of `spread`, as a reader would get it from a rounded equation."""
    decimals = 1 - math.floor(math.log10(spread))
    return Figure(value, lambda it: trimmed(round(it, decimals)))


def caution(diagnosis: Diagnosis) -> str:
    """A sentence to end a verdict with, where the line rests on one row."""
    return " But one far point largely sets this line. Check it first." * diagnosis.rests_on_one_row


def simulated(fit: Fit) -> Dataset:
    """Made-up points as a table, for `Clip.use`."""
    return Dataset(fit.x, fit.y, Quantity("x", "x"), Quantity("y", "y"), "points")


def rounded(value: Live[float], decimals: int) -> Callable[[], Figure]:
    """A live number for a label, with so many decimals."""
    return lambda: figure(read(value), fixed(decimals))
