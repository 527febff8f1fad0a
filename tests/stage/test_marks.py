import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import mathcore
from statreel import bundled
from statreel.stage import (
    STAGE,
    Cell,
    Cloud,
    Dots,
    Knob,
    Plot,
    Residuals,
    Squares,
    Trend,
    scatter,
    sd_units,
    some_rows,
)
from statreel.stage.ticks import ticks
from tests.scenes.tables import table
from tests.scenes.watching import drawn_dots, drawn_ends, drawn_line


def part_way(tween, share):
    tween.begin()
    tween.interpolate(share)


def test_a_formula_runs_again_only_when_what_it_read_has_changed():
    first, second, runs = Knob(1), Knob(10), []
    double = Cell(lambda: runs.append(1) or 2 * first())
    assert (double(), double()) == (2, 2)
    second.set(20)
    assert (double(), len(runs)) == (2, 1)
    first.set(4)
    assert (double(), len(runs)) == (8, 2)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.floats(-9, 12), st.floats(-1e4, 1e4))
def test_tick_labels_say_where_they_are(power, offset):
    width = 10.0**power
    labels = ticks((offset * width, (offset + 1) * width), 1500, lambda _: 100)
    assert 2 <= len(labels) <= 9
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
    for value, text in labels.items():
        for short, long in {" × 10": "e", "M": "e6", "B": "e9", "T": "e12"}.items():
            text = text.replace(short, long)
        assert float(text.translate(plain)) == pytest.approx(value, abs=1e-6 * width)


def test_years_have_no_separator_and_no_fraction():
    assert list(ticks((2019.6, 2023.4), 1500, lambda _: 100, is_year=True).values()) == [
        str(year) for year in range(2020, 2024)
    ]


def test_marks_follow_a_plot_and_a_line_in_mid_motion():
    data = table("plain")
    plot, cloud = scatter(data)
    line = Trend(plot, mathcore.Line(0, 2, 0.2))
    residuals, squares = Residuals(cloud, line), Squares(cloud, line)
    part_way(plot.to(box=STAGE.columns(2, 1)[0], y=(0, 14)), 0.7)
    part_way(line.to(line=mathcore.Line(5, 8, 1.0)), 0.5)
    np.testing.assert_allclose(drawn_dots(cloud), (data.x, data.y))
    np.testing.assert_allclose(drawn_line(line), (2.5, 0.6))
    np.testing.assert_allclose(drawn_ends(residuals), (data.x, data.y, data.x, 2.5 + 0.6 * data.x))
    (boxes,) = squares.shapes()
    np.testing.assert_allclose(*np.abs(boxes.ends - boxes.starts).T)


def test_sd_units_relabel_the_axes():
    data = table("plain")
    fit = mathcore.fit(data.x, data.y)
    plot = Plot(STAGE, data.x, data.y, **{**sd_units(fit), "x_title": "", "y_title": ""})
    x, y = drawn_dots(Cloud(plot, data.x, data.y))
    np.testing.assert_allclose([x.mean(), y.mean(), x.std(ddof=1)], [0, 0, 1], atol=1e-9)


def test_a_big_cloud_draws_a_sample_with_its_extremes():
    data = table("many-rows")
    x, y = drawn_dots(scatter(data)[1])
    assert 4990 <= len(x) <= 5000
    assert (y.min(), y.max()) == pytest.approx((data.y.min(), data.y.max()))


def test_an_arrow_points_at_a_far_point_from_its_own_side_of_the_line():
    engel = bundled.load("engel")
    plot, cloud = scatter(engel)
    (arrow,) = cloud.shapes()[1].points
    (x, y), tail, far = arrow[0], arrow[3:5].mean(axis=0), cloud.spots()[engel.x.argmax()]
    assert np.arctan2(*(arrow[0] - tail)) == pytest.approx(np.arctan2(*(far - tail)))
    fit = stats.linregress(engel.x, engel.y)
    line_at_edge = plot.to_screen(0, fit.intercept + fit.slope * plot.x_span()[1])[1]
    assert x == pytest.approx(plot.area().right) and y < line_at_edge
    assert cloud.submobjects[0].text() == "→ 1 off the chart"


def test_a_point_that_makes_the_line_stays_in_view():
    _, cloud = scatter(table("wild-point"))
    assert cloud.strays() == 0


def test_the_extreme_rows_of_a_large_table_are_always_drawn():
    x, y = np.random.default_rng(0).normal(size=(2, 6000))
    sampled = some_rows(6000, 5000)
    left_out = np.setdiff1d(np.arange(6000), sampled)
    # Two are in the sample already, and must not make way for the two that are not.
    x[sampled[:2]], y[left_out[:2]] = (-9, 9), (-9, 9)
    cloud = Cloud(Plot(STAGE, x, y), x, y)
    assert len(cloud.rows) == 5000 and np.ptp(cloud.drawn(), axis=1).tolist() == [18, 18]


def test_dots_that_leave_one_place_can_go_in_turn():
    dots = Dots(Plot(STAGE, (0, 1), (0, 1)), 0, 0)
    part_way(dots.to(x=np.ones(10), lag=0.8), 0.5)
    assert (dots.x()[0], dots.x()[-1]) == (1, 0)


def test_ticks_slide_by_in_a_pan():
    plot = Plot(STAGE, (0, 100), (0, 1))
    part_way(plot.to(x=(50, 150)), 0.5)
    assert min(plot.view().x.ticks.values()) == 1
