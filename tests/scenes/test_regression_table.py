import numpy as np
import pytest
from pytest import approx

from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL_FIT,
    assert_close,
    at_end_of,
    drawn_ends,
    during,
    is_whole,
    numbers_in,
    script,
)


@pytest.mark.parametrize("level", [0.95, 0.9])
def test_the_cells_and_the_bars_match_statsmodels(level):
    def read(scene):
        return [drawn_ends(bar) for bar in scene.bars], scene.performance().numbers

    bars, numbers = at_end_of("regression-table", "confidence", read, parameters={"level": level})
    intervals = ENGEL_FIT.conf_int(1 - level)
    assert_close([(x0[0], x1[0]) for x0, _, x1, _ in bars], intervals)
    expected = np.c_[
        ENGEL_FIT.params,
        ENGEL_FIT.bse,
        ENGEL_FIT.tvalues,
        ENGEL_FIT.pvalues,
        intervals,
        ENGEL_FIT.HC3_se,
    ]
    columns = "value", "se", "t", "p", "low", "high", "robust_se"
    assert_close(
        [[numbers[f"{row}_{it}"] for it in columns] for row in ("intercept", "slope")],
        expected,
        atol=0,
    )


def test_the_blocks_are_one_se_long():
    x0, _, x1, _ = at_end_of(
        "regression-table", "t_value", lambda scene: drawn_ends(scene.steps[1].blocks)
    )
    assert len(x0) == 34 and x1[-1] == approx(ENGEL_FIT.params[1])
    assert_close((x1 - x0)[:-1], ENGEL_FIT.bse[1])


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("skewed", "which these data lack"),
        ("plain", "no clear sign against it"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("regression-table", data=table(shape))


def test_the_count_of_ses_keeps_up_with_the_blocks():
    def check(scene):
        if not hasattr(scene, "steps") or not is_whole(scene, scene.steps[1].count):
            return None
        reach = drawn_ends(scene.steps[1].blocks)[2][-1]
        assert numbers_in(scene.steps[1].count) == approx([reach / ENGEL_FIT.bse[1]], abs=0.0051)
        return round(reach, 3)

    assert len(set(during("regression-table", "t_value", check))) > 5
