import dataclasses

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from statreel import bundled, stage
from statreel.brief import Brief
from statreel.errors import UnsuitableDataError
from tests.scenes.tables import table
from tests.scenes.watching import (
    assert_close,
    at_end_of,
    drawn_dots,
    drawn_line,
    during,
    figures,
    load,
    numbers_in,
    ols,
    watch,
)

STUDENTS = bundled.load("students")


def test_figures():
    x, y, fit = STUDENTS.x, STUDENTS.y, stats.linregress(STUDENTS.x, STUDENTS.y)
    expected = {
        "x_mean": 3,
        "y_mean": 66,
        "x_sd": x.std(ddof=1),
        "y_sd": y.std(ddof=1),
        "r": fit.rvalue,
        "covariance": np.cov(x, y)[0, 1],
        "slope": fit.slope,
        "intercept": fit.intercept,
        "at": 4,
        "predicted": 70.5,
        "residual": -5.5,
    }
    assert figures("by-hand", *expected) == approx(list(expected.values()))
    assert figures("by-hand", "predicted", "residual", parameters={"at": 2}) == approx([61.5, 8.5])


def test_centred_axes_give_an_intercept_of_zero():
    assert_close(at_end_of("by-hand", "centre", lambda scene: drawn_line(scene.line)), [0, 4.5])


def test_the_moving_points_keep_the_line():
    def check(scene):
        x, y = drawn_dots(scene.cloud)
        assert_close([ols(x, y).params, drawn_line(scene.line)], [[52.5, 4.5]] * 2)
        return round(x[0], 3)

    assert len(set(during("by-hand", "enough", check))) > 5


def test_a_long_table_is_refused():
    with pytest.raises(UnsuitableDataError, match="at most 12 rows, and this table has 30"):
        watch("by-hand", data=table("thirty-rows"))


def test_the_worksheet_s_columns_and_totals():
    def read(scene):
        return [numbers_in(it)[0] for it in scene.table if isinstance(it, stage.Label)]

    x, y = STUDENTS.x, STUDENTS.y
    columns = x, y, (x - 3) ** 2, (y - 66) ** 2, (x - 3) * (y - 66)
    assert at_end_of("by-hand", "products", read) == [v for it in columns for v in (*it, sum(it))]


@pytest.mark.parametrize("shape", ["plain", "tiny", "huge", "far-from-zero", "years"])
def test_twelve_rows_of_long_numbers_fit_the_worksheet(shape):
    whole = table(shape)
    data = dataclasses.replace(whole, x=whole.x[:12], y=whole.y[:12], groups=None)
    assert stage.check(load("by-hand"), Brief(data=data)) == []
