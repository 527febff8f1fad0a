import numpy as np
import pytest
from pytest import approx

from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    ENGEL_FIT,
    assert_close,
    at_end_of,
    drawn_dots,
    drawn_line,
    during,
    figures,
    numbers_in,
    ols,
    quantile_fit,
    script,
)


def dragged(scene):
    """The table with the singled-out row where its dot is drawn."""
    (x,), (y,) = drawn_dots(scene.dot)
    row = np.isclose(ENGEL.x, scene.trail.x0()) & np.isclose(ENGEL.y, scene.trail.y0())
    return np.where(row, x, ENGEL.x), np.where(row, y, ENGEL.y), row


def test_the_line_fits_the_dragged_point_and_its_square_is_square():
    def check(scene):
        params = ols(*dragged(scene)[:2]).params
        assert_close(drawn_line(scene.line), params)
        assert numbers_in(scene.line_name) == approx([params[1]], abs=5e-4)
        square = scene.square.shapes()[0]
        assert_close(*np.abs(square.ends - square.starts)[0])
        return round(params[0], 3)

    assert len(set(during("outlier", "from_the_middle from_the_edge", check, "dot", "square"))) > 15


@pytest.mark.parametrize("beat", ["both_lines", "too_far"])
def test_the_other_line_has_the_least_distances(beat):
    def read(scene):
        return drawn_line(scene.other), drawn_line(scene.line), dragged(scene)[:2]

    other, line, rows = at_end_of("outlier", beat, read)
    assert other == approx(quantile_fit(*rows), rel=1e-4) and line == approx(ols(*rows).params)


def test_far_enough_out_the_point_holds_the_other_line():
    def read(scene):
        (a, b), ((x,), (y,)) = drawn_line(scene.other), drawn_dots(scene.dot)
        return a + b * x - y

    assert at_end_of("outlier", "both_lines", read) > 2000
    assert at_end_of("outlier", "too_far", read) == approx(0, abs=1e-3)


def test_figures():
    rest = ENGEL.x < ENGEL.x.max()
    expected = (
        ols(ENGEL.x[rest], ENGEL.y[rest]).params[1],
        ENGEL_FIT.get_influence().hat_matrix_diag.max(),
    )
    assert figures("outlier", "without", "leverage") == approx(expected)


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("plain", "resists it"),
        ("wild-point", "too much leverage"),
        ("many-rows", "moves the line little"),
        ("eight-rows", "swings after it"),
        ("wild-point", "That point matters"),
        ("many-rows", "it matters little"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("outlier", data=table(shape))


def test_the_first_point_s_leverage():
    hat = ENGEL_FIT.get_influence().hat_matrix_diag
    row = np.abs(ENGEL.x - ENGEL.x.mean()).argmin()
    assert figures("outlier", "leverage", "middle_leverage") == approx((hat.max(), hat[row]))


def test_the_line_s_move_over_the_point_s_is_the_leverage():
    line, point = figures("outlier", "line_move", "point_move")
    assert line / point == approx(ENGEL_FIT.get_influence().hat_matrix_diag.max())
