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
    during,
    figures,
    is_whole,
    numbers_in,
    ols,
    script,
)

SLOPE, SE = ENGEL_FIT.params[1], ENGEL_FIT.bse[1]


def bar_of(axis):
    x0, _, x1, _ = drawn_ends(axis.bar)
    return x0[0], x1[0]


@pytest.mark.parametrize("level", [0.95, 0.9])
def test_the_cells_and_the_bars_match_statsmodels(level):
    def at(beat, read):
        return at_end_of("regression-table", beat, read, parameters={"level": level})

    intervals = ENGEL_FIT.conf_int(1 - level)
    assert_close(at("confidence", lambda scene: bar_of(scene.axis)), intervals[1])
    numbers = at("verdict", lambda scene: scene.performance().numbers)
    rows = [
        np.c_[fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int(1 - level)]
        for fit in (ENGEL_FIT, ENGEL_FIT.get_robustcov_results("HC3", use_t=True))
    ]
    columns = "value", "se", "t", "p", "low", "high"
    assert_close(
        [[numbers[f"{row}_{it}"] for it in columns] for row in ("intercept", "slope", "robust")],
        [*rows[0], rows[1][1]],
        atol=0,
    )


def test_the_blocks_are_one_se_long_and_their_count_keeps_up():
    def check(scene):
        if not hasattr(scene.axis, "steps") or not is_whole(scene, scene.axis.steps.count):
            return None
        x0, _, x1, _ = drawn_ends(scene.axis.steps.blocks)
        assert numbers_in(scene.axis.steps.count) == approx([x1[-1] / SE], abs=0.0051)
        return x1 - x0

    widths = [it for it in during("regression-table", "t_value", check) if it is not None]
    assert len(widths) > 5 and sum(widths[-1]) == approx(SLOPE)
    assert_close(widths[-1][:-1], SE)


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("skewed", "here it is uneven"),
        ("plain", "no clear sign of uneven noise"),
        ("eight-rows", "too few rows"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("regression-table", data=table(shape))


def test_each_new_sample_s_line_fits_its_dots_and_the_real_ones_come_back():
    def check(scene):
        if not is_whole(scene, getattr(scene.axis, "other", None)):
            return None
        params = ols(scene.cloud.x(), scene.cloud.y()).params
        assert_close(drawn_line(scene.axis.other), params)
        return round(params[1], 6)

    assert len(set(during("regression-table", "new_samples", check))) > 5
    real = at_end_of("regression-table", "intercept", lambda scene: drawn_dots(scene.cloud))
    assert_close(real, [ENGEL.x, ENGEL.y])


@pytest.mark.parametrize(
    ("beat", "se"), [("standard_error", SE), ("robust_se", ENGEL_FIT.HC3_se[1])]
)
def test_the_heap_is_as_wide_as_its_se(beat, se):
    heap = at_end_of("regression-table", beat, lambda scene: drawn_dots(scene.heap)[0])
    assert heap.std() == approx(se, rel=0.15)


def test_the_lit_samples_are_those_beyond_the_cuts():
    data = table("no-relation")
    slope = ols(data.x, data.y).params[1]

    def read(scene):
        is_lit = (scene.heap.colour() == scene.axis.cuts.colour()).all(axis=1)
        return drawn_ends(scene.axis.cuts)[0], drawn_dots(scene.heap)[0], is_lit

    cuts, heap, is_lit = at_end_of("regression-table", "p_value", read, data=data)
    assert_close(cuts, [slope, -slope])
    assert 0 < is_lit.sum() < len(heap) and (is_lit == (np.abs(heap) >= abs(slope))).all()
    assert is_lit.mean() == approx(ols(data.x, data.y).pvalues[1], abs=0.15)


def test_the_robust_interval():
    robust = ENGEL_FIT.get_robustcov_results("HC3", use_t=True).conf_int()[1]
    assert figures("regression-table", "robust_low", "robust_high") == approx(robust)
    assert at_end_of("regression-table", "verdict", lambda scene: bar_of(scene.axis)) == approx(
        robust
    )
