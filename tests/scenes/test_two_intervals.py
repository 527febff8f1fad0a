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
    ols,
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
            [end[0] for end in drawn_ends(bar)] for bar in (scene.mean.bar, scene.case.bar)
        )
        assert_close([*mean[::2], *case[::2]], intervals(x), atol=1e-4)
        assert numbers_in(scene.mean.reading) + numbers_in(scene.case.reading) == approx(
            intervals(x), abs=0.51
        )
        return round(x)

    assert len(set(during("two-intervals", "bands", check))) > 10


def test_one_interval_closes_and_the_other_does_not():
    mean, case = at_end_of(
        "two-intervals",
        "more_rows",
        lambda scene: [np.ptp(numbers_in(it)) for it in (scene.mean.reading, scene.case.reading)],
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
        ("skewed", "Here it is uneven"),
        ("plain", "As a check"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("two-intervals", data=table(shape))


def test_the_supposed_rows_would_give_just_the_intervals_that_are_drawn():
    def check(scene):
        if len(x := scene.supposed.x()) != scene.n():
            return None
        at = ols(x, scene.supposed.y()).get_prediction([[1, scene.x()]])
        for bar, is_case in ((scene.mean.bar, False), (scene.case.bar, True)):
            _, low, _, high = drawn_ends(bar)
            assert [low[0], high[0]] == approx(at.conf_int(obs=is_case)[0])
        assert numbers_in(scene.rule)[-1] == approx(at.se_mean[0], rel=0.005)
        assert numbers_in(scene.case_rule)[-1] == approx(at.se_obs[0], rel=0.005)
        return len(x)

    sizes = during("two-intervals", "few_rows more_rows", check, "supposed")
    sizes = [size for size in sizes if size]
    assert min(sizes) == 6 and max(sizes) > 1000
