import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    ENGEL_FIT,
    assert_close,
    at_end_of,
    drawn_dots,
    drawn_ends,
    drawn_line,
    during,
    figures,
    is_whole,
    numbers_in,
    ols,
    script,
)


def slope_row(scene):
    return list(scene.rows)[1]


@pytest.mark.parametrize("level", [0.95, 0.9])
def test_the_cells_and_the_bars_match_statsmodels(level):
    def read(scene):
        return [drawn_ends(row.bar) for row in scene.rows], scene.performance().numbers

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
        "regression-table", "t_value", lambda scene: drawn_ends(slope_row(scene).steps.blocks)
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
        if not hasattr(slope_row(scene), "steps") or not is_whole(
            scene, slope_row(scene).steps.count
        ):
            return None
        reach = drawn_ends(slope_row(scene).steps.blocks)[2][-1]
        assert numbers_in(slope_row(scene).steps.count) == approx(
            [reach / ENGEL_FIT.bse[1]], abs=0.0051
        )
        return round(reach, 3)

    assert len(set(during("regression-table", "t_value", check))) > 5


def test_the_new_sample_s_line_fits_its_dots_and_the_real_ones_come_back():
    def check(scene):
        if not hasattr(scene, "other"):
            return None
        params = ols(*drawn_dots(scene.cloud)).params
        assert_close(drawn_line(scene.other), params)
        assert_close([drawn_ends(it.tick)[0][0] for it in scene.rows], params)
        return round(params[1], 6)

    assert len(set(during("regression-table", "new_sample", check))) > 5
    real = at_end_of("regression-table", "standard_error", lambda scene: drawn_dots(scene.cloud))
    assert_close(real, [ENGEL.x, ENGEL.y])


def test_the_robust_interval():
    robust = ENGEL_FIT.get_robustcov_results("HC3", use_t=True).conf_int()[1]
    assert figures("regression-table", "robust_low", "robust_high") == approx(robust)
    x0, _, x1, _ = at_end_of(
        "regression-table", "robust_se", lambda scene: drawn_ends(slope_row(scene).rival)
    )
    assert [x0[0], x1[0]] == approx(robust)


def test_the_area_is_that_of_the_tails_as_they_are_drawn():
    def check(scene):
        ruler = next(iter(scene.rows))
        if not is_whole(scene, ruler.area):
            return None
        area = 2 * stats.t.sf(drawn_ends(ruler.curve.cuts)[0][1] / ENGEL_FIT.bse[0], 233)
        assert numbers_in(ruler.area) == approx([max(area, 0.001)], abs=0.005)
        return round(area, 2)

    assert len(set(during("regression-table", "p_value", check))) > 5
