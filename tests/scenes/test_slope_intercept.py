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
    drawn_ends,
    drawn_line,
    drawn_path,
    during,
    figures,
    numbers_in,
    script,
)


def test_the_triangle_rides_the_line():
    def check(scene):
        (x0,), (y0,), (x1,), (top,) = *drawn_ends(scene.across)[:3], drawn_ends(scene.up)[3]
        assert_close([x1 - x0, y0, top], [100, *ENGEL_FIT.predict([[1, x0], [1, x1]])], atol=1e-4)
        assert numbers_in(scene.rise_name) == [48.5]
        return round(x0)

    assert len(set(during("slope-intercept", "everywhere", check, "up"))) > 10


def test_the_dot_on_the_map_is_the_line_and_only_goes_downhill():
    def check(scene):
        intercept, slope = drawn_line(scene.line)
        assert_close(np.ravel(drawn_dots(scene.map.ball)), [slope, intercept])
        ssr = ((ENGEL.y - intercept - slope * ENGEL.x) ** 2).sum()
        assert numbers_in(scene.score) == approx([ssr], abs=0.51)
        return ssr

    scores = during("slope-intercept", "descend", check)
    assert np.diff(scores).max() < 1e-3 and scores[-1] == approx(ENGEL_FIT.ssr)


def test_each_ring_has_one_ssr():
    slopes, intercepts = at_end_of(
        "slope-intercept", "the_map", lambda scene: drawn_path(scene.map.contours)
    )
    ssr = ((ENGEL.y - intercepts[..., None] - slopes[..., None] * ENGEL.x) ** 2).sum(axis=-1)
    assert_close(ssr / ssr[:, :1], 1)


def test_the_ssr_holds_as_the_dot_goes_round_a_ring():
    def check(scene):
        intercept, slope = drawn_line(scene.line)
        return slope, ((ENGEL.y - intercept - slope * ENGEL.x) ** 2).sum()

    slopes, scores = np.transpose(during("slope-intercept", "the_map", check))
    assert slopes.min() < ENGEL_FIT.params[1] < slopes.max() and scores == approx(scores[0])


def test_figures():
    assert figures("slope-intercept", "intercept", "rise", "nearest") == approx(
        [ENGEL_FIT.params[0], 100 * ENGEL_FIT.params[1], ENGEL.x.min()]
    )


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("plain", "more in mark"),
        ("falling", "less in mark"),
        ("exactly-flat", "no change in mark"),
        ("around-zero", "0 lies within the data"),
        ("years", "no nearer than 1980"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("slope-intercept", data=table(shape))
