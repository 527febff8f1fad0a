import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.scenes.tables import table
from tests.scenes.watching import (
    CRIME,
    CRIME_FIT,
    assert_close,
    at_end_of,
    drawn_line,
    drawn_path,
    during,
    figures,
    numbers_in,
    script,
)


def test_the_curve_is_students_and_the_tails_start_at_t():
    def read(scene):
        heights = scene.curve.curve.shapes()[0].points[0, :, 1] - scene.axis.area().bottom
        return (
            drawn_path(scene.curve.curve)[0][0],
            heights,
            [drawn_path(tail)[0] for tail in scene.curve.tails],
            numbers_in(scene.steps[3])[-1:],
        )

    t, heights, (left, right), shown = at_end_of("t-test", "tails", read)
    assert_close(heights / heights.max(), stats.t.pdf(t, 48) / stats.t.pdf(0, 48))
    assert_close([left.max(), right.min()], [-CRIME_FIT.tvalues[1], CRIME_FIT.tvalues[1]])
    assert shown == [round(CRIME_FIT.pvalues[1], 3)]


def test_figures():
    expected = [
        np.sqrt(CRIME_FIT.scale),
        CRIME_FIT.bse[1],
        CRIME_FIT.tvalues[1],
        48,
        CRIME_FIT.pvalues[1],
    ]
    assert figures("t-test", "s", "se", "t", "df", "p") == approx(expected)


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("falling", "would rarely give"),
        ("no-relation", "does not show that the true slope is 0"),
        ("skewed", "With a robust SE"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("t-test", data=table(shape))


def test_the_tails_fatten_as_the_degrees_of_freedom_fall():
    def check(scene):
        (t,), df = drawn_path(scene.curve.curve)[0], scene.curve.df()
        heights = scene.curve.curve.shapes()[0].points[0, :, 1] - scene.axis.area().bottom
        return df, heights / stats.t.pdf(t, df)

    dfs, scales = zip(*during("t-test", "degrees_of_freedom", check), strict=True)
    assert min(dfs) < 1.2 and dfs[-1] == approx(48)
    assert_close(scales, scales[0][0], atol=1e-3)


def test_the_line_fits_the_points_that_have_come_and_each_adds_a_degree_of_freedom():
    def check(scene):
        rows = scene.cloud.opacity() > 0
        assert drawn_line(scene.line) == approx(np.polyfit(CRIME.x[rows], CRIME.y[rows], 1)[::-1])
        return rows.sum()

    counts = during("t-test", "free_misses", check, "misses")
    assert (counts[0], counts[-1]) == (2, 50)
    assert at_end_of("t-test", "free_misses", lambda scene: numbers_in(scene.counter)) == [48]
