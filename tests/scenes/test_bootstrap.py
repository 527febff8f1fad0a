import numpy as np
import pytest
import statsmodels.api as sm

from statreel.errors import UserError
from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    at_end_of,
    drawn_ends,
    drawn_line,
    drawn_lines,
    is_whole,
    numbers_in,
    ols,
    script,
    watch,
)


def test_a_resamples_line_fits_the_dots_weighted_by_their_size():
    slopes = []

    def look(scene, beat, at_end):
        if beat == "again" or (beat == "refit" and at_end):
            areas = (scene.cloud.radius() / scene.cloud.usual_radius) ** 2
            weights = np.where(areas > 0.701, areas, scene.times())
            reference = sm.WLS(ENGEL.y, sm.add_constant(ENGEL.x), weights).fit()
            assert weights.sum() == pytest.approx(235, abs=0.1)
            np.testing.assert_allclose(drawn_line(scene.new), reference.params, rtol=1e-3)
            assert numbers_in(scene.new_name) == [pytest.approx(reference.params[1], abs=6e-4)]
            slopes.append(reference.params[1])

    watch("bootstrap", look, step=4)
    assert len(set(slopes)) > 25


def test_the_cut_holds_most_of_the_fan():
    held = []

    def look(scene, beat, at_end):
        if beat == "cut" and at_end:
            _, bar, name = scene.close_marks
            assert is_whole(scene, bar)
            (x,), (low,), _, (high,) = (end[:1] for end in drawn_ends(bar))
            assert numbers_in(name) == pytest.approx([x, low, high], abs=0.5)
            intercepts, slopes = drawn_lines(scene.fan)
            held.extend((low <= intercepts + slopes * x) & (intercepts + slopes * x <= high))

    watch("bootstrap", look, step=0)
    assert len(held) == 200 and np.mean(held) == pytest.approx(0.95, abs=0.04)


def test_figures():
    numbers = watch("bootstrap").numbers
    assert numbers["at"] == 1000
    assert (numbers["mean_low"], numbers["mean_high"]) == pytest.approx((618, 649), abs=2)
    assert (numbers["slope_low"], numbers["slope_high"]) == pytest.approx((0.41, 0.59), abs=0.012)
    formula = numbers["formula_low"], numbers["formula_high"]
    assert formula == pytest.approx(ols(ENGEL.x, ENGEL.y).conf_int()[1])
    at_1000 = ols(ENGEL.x, ENGEL.y).get_prediction([[1, 1000]]).conf_int()[0]
    assert (numbers["formula_mean_low"], numbers["formula_mean_high"]) == pytest.approx(at_1000)


def test_the_cut_must_lie_within_the_data():
    assert "at 1,500" in script("bootstrap", parameters={"at": "1500"})
    with pytest.raises(UserError, match="within the data"):
        watch("bootstrap", parameters={"at": 10})


@pytest.mark.parametrize(
    ("shape", "says"),
    [("skewed", "data lack"), ("eight-rows", "rough guide"), ("plain", "needed no formula")],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("bootstrap", data=table(shape))


def test_the_resamples_without_the_richest_household_centre_on_the_fit_without_it():
    boot = at_end_of("bootstrap", "far_point", lambda scene: scene.boot)
    rest = ENGEL.x < ENGEL.x.max()
    assert list(boot.has_edge_row[:15]) == list(boot.row_counts[:, ENGEL.x.argmax()] > 0)
    assert boot.slopes[~boot.has_edge_row].mean() == pytest.approx(
        np.polyfit(ENGEL.x[rest], ENGEL.y[rest], 1)[0], abs=0.005
    )
    assert "far point" not in script("bootstrap", data=table("plain"))
