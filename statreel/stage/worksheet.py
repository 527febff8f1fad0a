"""The columns of a fit by hand, each with its total."""

import math
from dataclasses import replace

import numpy as np
from manim import Animation, Wait

import mathcore
from mathcore import Floats
from statreel.figures import Figure, Style, figure, fixed, scientific, short, up_to_one
from statreel.stage.cloud import Cloud
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import SMALLEST_TEXT, Box
from statreel.stage.mark import Mark, leave
from statreel.stage.marks import Boxes, Dots, Segments
from statreel.stage.motion import in_turn, together
from statreel.stage.space import SCREEN
from statreel.stage.text import Formula, Label
from statreel.stage.theme import Maths

HEADINGS = {
    "x": "{x_var}",
    "y": "{y_var}",
    "x_squares": "({x_var} - {x_bar})^2",
    "y_squares": "({y_var} - {y_bar})^2",
    "products": "({x_var} - {x_bar})({y_var} - {y_bar})",
}
_MEAN = "{%s_bar} = {%s_total:residual} / {n} = {%s_mean}"
_SD = "s_%s = sqrt({%s_squares_total:residual} / ({n} - 1)) = {%s_sd}"
_RESULTS = {
    "x_mean": ("{x_bar} = {x_mean}", _MEAN.replace("%s", "x")),
    "y_mean": ("{y_bar} = {y_mean}", _MEAN.replace("%s", "y")),
    "x_sd": ("{s_x} = {x_sd}", _SD.replace("%s", "x")),
    "y_sd": ("{s_y} = {y_sd}", _SD.replace("%s", "y")),
    "r": ("r = {r:fit}", "r = {covariance} / ({x_sd} × {y_sd}) = {r:fit}"),
    "covariance": (
        "cov = {covariance}",
        '"cov" = {products_total:residual} / ({n} - 1) = {covariance}',
    ),
}
"""How each is kept, and how it is worked out."""
_NARROWEST = 70, 70, 120, 120, 205
_TALLEST_ROW = 74


class Worksheet(Ensemble):
    """Its results are `kept` in a banner: the five summary numbers on a `shelf`, then covariance.

    `sums` has the placeholders for its working: {x_total}, {first_products} and the like.
    """

    def __init__(self, box: Box, banner: Box, cloud: Cloud, *, is_year: bool) -> None:
        fit = cloud.fit()
        columns = mathcore.hand_columns(fit)._asdict()
        styles = {name: _style(values) for name, values in columns.items()}
        totals = {name: figure(float(it.sum()), styles[name]) for name, it in columns.items()}
        if is_year:
            styles["x"] = lambda year: f"{year:g}"
        entries = {name: [figure(it, styles[name]) for it in columns[name]] for name in columns}
        widths = [
            max(least, *map(_width, [totals[name], *entries[name]]))
            for name, least in zip(columns, _NARROWEST, strict=True)
        ]
        self.sums: dict[str, Figure | Maths] = {
            **{f"{name}_total": total for name, total in totals.items()},
            **{f"first_{name}": entries[name][0] for name in ("x", "x_squares", "products")},
            "first_x_gap": short(fit.x_gaps[0], 4),
            "first_y_gap": short(fit.y[0] - fit.y_mean, 4),
            **{name: short(getattr(fit, name), 4) for name in ("x_sd", "y_sd", "covariance")},
            "r": figure(fit.r, up_to_one(4)),
            **{name: Maths(name) for name in ("s_x", "s_y")},
        }
        shelf, aside = banner.columns(5, 1.1, gap=16)
        self.shelf = Boxes(SCREEN, *shelf.bounds, fill=0.1, thickness=0, rounding=8, colour="data")
        places = zip(_RESULTS.items(), [*shelf.grid(1, 5, gap=12), aside], strict=True)
        self.kept = {name: Label(words, place, size=42) for (name, (words, _)), place in places}
        box, self._under = box.rows(8, 2.4, gap=0)
        self.working: list[Formula] = []
        lines = cloud.row_count() + 2
        box = box.inset(0, max(box.height - lines * _TALLEST_ROW, 0) / 2)
        self._cloud, self._columns = cloud, dict[str, list[Mark]]()
        self._entries: dict[str, list[Label]] = {}
        self.totals: dict[str, Label] = {}
        # The products take the place of the two columns of squares.
        stretch = max(widths[4] / (widths[2] + widths[3]), 1)
        strips = box.columns(*widths[:2], stretch * widths[2], stretch * widths[3], gap=14)
        strips.append(replace(strips[3], left=strips[2].left))
        for name, strip in zip(columns, strips, strict=True):
            top, body, foot = strip.rows(1.2, lines - 2, 1, gap=10)
            cells = body.rows(*[1] * (lines - 2), gap=0)
            self._entries[name] = [
                Label("{value}", cell, anchor="right", value=value)
                for value, cell in zip(entries[name], cells, strict=True)
            ]
            self.totals[name] = Label(f"{{{name}_total}}", foot, anchor="right", colour="residual")
            levels = [top.bottom - 5, foot.top + 5]
            self._columns[name] = [
                Formula(HEADINGS[name], top, anchor="right", size=38, colour="chance"),
                Segments(
                    SCREEN, strip.left, levels, strip.right, levels, thickness=2, colour="chance"
                ),
            ]
        row = body.rows(*[1] * (lines - 2), gap=0)[0]
        self.first_row = (
            Boxes(SCREEN, box.left, row.bottom, box.right, row.top, fill=0.16, thickness=0).set(
                colour="data"
            ),
            Dots(cloud.plot, fit.x[0], fit.y[0], marker="ring", radius=24, colour="text"),
        )
        self._written: set[Label] = set()
        self.marks = tuple(
            mark
            for name in columns
            for mark in (*self._columns[name], *self._entries[name], self.totals[name])
        )

    def put_away(self, *names: str) -> Animation:
        """Take these columns off, once their totals have been used."""
        columns = ((*self._columns[it], *self._entries[it], self.totals[it]) for it in names)
        return together(*(leave(*column) for column in columns))

    def example(self, name: str, source: str) -> Animation:
        """Work out a column's first entry, and copy it into its place."""
        working, entry = self._work_out(source), self._entries[name][0]
        self._written.add(entry)
        copy = entry.gather({"value": self.working[0].part(f"first_{name}")}, seconds=1)
        return in_turn(together(working, self._head(name)), Wait(0.5), copy)

    def fill(self, name: str) -> Animation:
        """Fly a column's entries in from their dots, and add them up."""
        flights = (
            entry.gather({"value": tuple(spot)}, seconds=1)
            for entry, spot in zip(self._entries[name], self._cloud.spots(), strict=True)
            if entry not in self._written
        )
        column = together(*flights, stagger=0.6 / self._cloud.row_count())
        column = together(column, self.totals[name].enter(seconds=0.5), stagger=0.8)
        return (
            column
            if self._entries[name][0] in self._written
            else together(self._head(name), column)
        )

    def keep(self, name: str) -> Animation:
        """Work out a result, and copy it into the banner."""
        working = self._work_out(_RESULTS[name][1])
        return in_turn(working, Wait(0.5), self.kept[name].gather(*self.working, seconds=1))

    def _work_out(self, source: str) -> Animation:
        """Write a sum under the table, in place of the last."""
        last, formula = self.working, Formula(source, self._under, size=42)
        self.working = [formula]
        arrival = formula.gather(*self.totals.values(), *last, seconds=1.3)
        return together(arrival, *(it.leave() for it in last))

    def _head(self, name: str) -> Animation:
        return together(*(mark.enter(seconds=0.5) for mark in self._columns[name]))


def _width(value: Figure) -> float:
    return Label("{value}", (0, 0), size=SMALLEST_TEXT, value=value).extent()[0]


def _style(values: Floats) -> Style:
    """The fewest decimals that lose nothing, within four digits of the column's spread."""
    largest, spread = float(np.abs(values).max()), float(np.ptp(values))
    if spread and not 1e-3 <= spread < 1e8:
        return scientific(math.floor(math.log10(largest)), 2)
    most = max(3 - math.floor(math.log10(spread or largest or 1)), 0)
    most = min(most, max(10 - math.floor(math.log10(largest or 1)), 0))
    exact = (it for it in range(most) if np.allclose(values, values.round(it), rtol=1e-11, atol=0))
    return fixed(next(exact, most))
