import numpy as np
import pytest
from pytest import approx

from statreel.errors import UserError
from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL_FIT,
    assert_close,
    at_end_of,
    drawn_ends,
    during,
    figures,
    numbers_in,
    script,
    watch,
)


def intervals(x, level=0.95):
    prediction = ENGEL_FIT.get_prediction([[1, x]])
    return np.r_[
        prediction.conf_int(alpha=1 - level)[0], prediction.conf_int(obs=True, alpha=1 - level)[0]
    ]


def test_both_bars_match_statsmodels_all_along_the_sweep():
    def check(scene):
        (x, *mean), (_, *case) = (
            [end[0] for end in drawn_ends(bar)] for bar in (scene.mean_bar, scene.case_bar)
        )
        assert_close([*mean[::2], *case[::2]], intervals(x), atol=1e-4)
        assert numbers_in(scene.mean_reading) + numbers_in(scene.case_reading) == approx(
            intervals(x), abs=0.51
        )
        return round(x)

    assert len(set(during("two-intervals", "bands no_data", check))) > 15


def test_one_interval_closes_and_the_other_does_not():
    mean, case = at_end_of(
        "two-intervals",
        "more_rows",
        lambda scene: [np.ptp(numbers_in(it)) for it in (scene.mean_reading, scene.case_reading)],
    )
    assert mean < 4 and case == approx(2 * 1.96 * np.sqrt(ENGEL_FIT.scale), abs=2)


def test_figures():
    keys = "mean_low", "mean_high", "case_low", "case_high"
    assert figures("two-intervals", *keys, "predicted") == approx(
        [*intervals(1000), ENGEL_FIT.predict([1, 1000])[0]]
    )
    assert figures("two-intervals", *keys, parameters={"at": 1500, "level": 0.9}) == approx(
        intervals(1500, 0.9)
    )
    assert figures("two-intervals", "held_1", "held_2", "held_3") == approx([1, 1, 0.91], abs=0.005)


def test_an_x_beyond_the_data_is_refused():
    with pytest.raises(UserError, match="must lie within the data"):
        watch("two-intervals", parameters={"at": 9000})


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("skewed", "which these data lack"),
        ("plain", "As a check"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("two-intervals", data=table(shape))
