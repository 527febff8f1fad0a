"""`statreel fit`: the regression table of a file, as text or as JSON."""

import json
import math
from collections.abc import Sequence
from typing import Any

import click

import mathcore
from mathcore import Diagnosis, Estimate
from statreel import figures, tables
from statreel.cli.data_options import column_options, reading_options
from statreel.dataset import Dataset

_DIGITS = 5


@click.command()
@click.argument("file")
@column_options
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, unrounded.")
def fit(file: str, x: str | None, y: str | None, as_json: bool, **reading: Any) -> None:
    """Print the regression table of FILE, or of a bundled table."""
    data = tables.load(file, x, y, reading=tables.ReadOptions(**reading))
    diagnosis = mathcore.diagnose(mathcore.fit(data.x, data.y))
    if as_json:
        click.echo(json.dumps(_record(data, diagnosis), indent=2, allow_nan=False))
    else:
        click.echo("\n".join(_report(data, diagnosis)))


def _record(data: Dataset, diagnosis: Diagnosis) -> dict[str, object]:
    line = diagnosis.fit
    slope, intercept = line.slope_estimate, line.intercept_estimate
    robust = diagnosis.robust_slope if diagnosis.unequal_spread else None
    record = {
        "x": data.predictor.label,
        "y": data.response.label,
        "x_unit": data.predictor.unit or None,
        "n": line.n,
        "dropped": data.dropped,
        "slope": slope.value,
        "slope_se": slope.se,
        "t": slope.t,
        "p_value": slope.p_value,
        "slope_interval": slope.interval(),
        "intercept": intercept.value,
        "intercept_se": intercept.se,
        "intercept_t": intercept.t,
        "intercept_p_value": intercept.p_value,
        "intercept_interval": intercept.interval(),
        "r": None if line.y_is_constant else line.r,
        "r_squared": None if line.y_is_constant else line.r_squared,
        "adjusted_r_squared": None if line.y_is_constant else line.adjusted_r_squared,
        "residual_se": line.residual_se,
        "df": line.df,
        "f": line.f,
        "ssr": line.ssr,
        "tss": line.tss,
        "unequal_spread": diagnosis.unequal_spread,
        "robust_slope_se": robust and robust.se,
        "robust_p_value": robust and robust.p_value,
        "robust_slope_interval": robust and robust.interval(),
        "notes": data.notes,
    }
    # JSON has no infinity, which is a perfect fit's t and F.
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in record.items()
    }


def _report(data: Dataset, diagnosis: Diagnosis) -> list[str]:
    line = diagnosis.fit
    per_unit = f" per {data.predictor.unit}" if data.predictor.unit else ""
    estimates = [("Intercept", line.intercept_estimate), (f"Slope{per_unit}", line.slope_estimate)]
    if diagnosis.unequal_spread:
        estimates.append(("  with robust SE", diagnosis.robust_slope))
    heading = ["", "Estimate", "SE", "t", "p", "95% interval"]
    dropped = f"; {data.dropped:,} dropped for a missing value" if data.dropped else ""
    return [
        f"y: {data.response.label}",
        f"x: {data.predictor.label}",
        f"{line.n:,} {data.rows}{dropped}",
        *data.notes,
        "",
        *_aligned([heading, *([name, *_cells(estimate)] for name, estimate in estimates)]),
        "",
        *_verdicts(diagnosis),
    ]


def _cells(estimate: Estimate) -> list[str]:
    if estimate.se == 0:
        return [_number(estimate.value), "0", "", "", ""]
    low, high = estimate.interval()
    return [
        _number(estimate.value),
        _number(estimate.se),
        _number(estimate.t, 3),
        figures.p_value(estimate.p_value),
        f"{_number(low)} to {_number(high)}",
    ]


def _verdicts(diagnosis: Diagnosis) -> list[str]:
    line = diagnosis.fit
    if line.y_is_constant:
        return ["y is constant, so there is nothing to explain or to test."]
    if line.is_perfect:
        return ["R-squared 1: every point lies on the line, so there is no scatter to test with."]
    verdicts = [
        f"R-squared {line.r_squared:.4f}, adjusted {line.adjusted_r_squared:z.4f}; r {line.r:z.4f}",
        f"Residual SE {_number(line.residual_se)} on {line.df:,} df; F {_number(line.f)}",
    ]
    if diagnosis.unequal_spread:
        p = figures.p_value(diagnosis.spread.p_value)
        verdicts.append(f"The spread is unequal (Breusch-Pagan p {p}): trust the robust (HC3) SE.")
    return verdicts


def _number(value: float, digits: int = _DIGITS) -> str:
    """In ASCII, so that it can be pasted into a spreadsheet or a script."""
    text = figures.number(value, digits)
    return f"{value:.{digits - 1}e}" if "×" in text else text.replace("−", "-")


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:], strict=True)]).rstrip()
        for name, *cells in rows
    ]
