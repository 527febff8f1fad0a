import numpy as np
from pytest import approx
from scipy import stats

from tests.scenes.watching import (
    assert_close,
    drawn_dots,
    drawn_line,
    during,
    figures,
    numbers_in,
    ols,
)


def test_the_stack_belongs_to_the_dots_in_every_frame():
    def check(scene):
        fit = ols(*drawn_dots(scene.cloud))
        assert_close([drawn_line(scene.line), drawn_line(scene.true_line)], [fit.params, [2, 0.5]])
        assert numbers_in(scene.variation.readings[1]) == [round(fit.ssr)]
        stack = scene.variation.stack.shapes()[0]
        heights = (stack.ends - stack.starts)[:, 1]
        assert heights[0] / heights.sum() == approx(fit.rsquared)
        return heights.sum() / fit.centered_tss

    scales = during("same-slope", "much_noise", check)
    assert len(scales) > 10 and scales == approx([scales[0]] * len(scales))


def test_the_slope_and_its_se_belong_to_the_dots_in_every_frame():
    def check(scene):
        fit = ols(*drawn_dots(scene.cloud))
        assert drawn_dots(scene.gauge.heap)[0][0] == approx(fit.params[1], abs=0.006 * scene.sd())
        assert numbers_in(scene.gauge.se) == approx([fit.bse[1]], abs=5e-4)
        return round(fit.bse[1], 4)

    assert len(set(during("same-slope", "standard_error", check))) > 5


def test_the_score_is_that_of_the_random_columns_on_show():
    def check(scene):
        junk = scene.overfit.junk[: round(scene.added())]
        fit = ols(np.c_[scene.cloud.x(), junk.T], scene.cloud.y())
        _, ssr, share = scene.variation.readings
        assert numbers_in(ssr) == [round(fit.ssr)]
        assert numbers_in(share) == approx([fit.rsquared], abs=5e-3)
        return len(junk)

    counts = during("same-slope", "junk", check)
    assert (counts[0], counts[-1]) == (0, 60)


def test_figures():
    signal = 0.5**2 * stats.uniform(0, 10).var()
    expected = [signal / (signal + sd**2) for sd in (0.5, 1.5, 4)]
    assert figures("same-slope", "low_r_squared", "middle_r_squared", "high_r_squared") == approx(
        expected
    )
