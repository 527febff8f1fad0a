import numpy as np
from pytest import approx
from scipy import stats

from tests.scenes.watching import (
    assert_close,
    drawn_dots,
    drawn_ends,
    drawn_line,
    during,
    numbers_in,
    ols,
)


def test_the_fitted_line_follows_the_dots_and_the_true_one_stays():
    def check(scene):
        params = ols(*drawn_dots(scene.cloud)).params
        assert_close([drawn_line(scene.line), drawn_line(scene.truth)], [params, [2, 0.5]])
        assert numbers_in(scene.fit_name) == approx(params, abs=0.005)
        return round(params[1], 4)

    assert len(set(during("model", "new_noise", check))) > 5


def test_the_sticks_are_densities_and_their_product_peaks_at_least_squares():
    def check(scene):
        (x, y), (intercept, slope) = drawn_dots(scene.cloud), drawn_line(scene.line)
        x0, _, x1, _ = drawn_ends(scene.sticks)
        ratios = (x1 - x0) / stats.norm.pdf(y - intercept - slope * x)
        assert ratios == approx(ratios[0], rel=1e-4)
        return np.log(x1 - x0).sum(), slope, ols(x, y).params[1]

    seen = during("model", "least_squares likeliest", check)
    _, likeliest, fitted = max(seen)
    assert [likeliest, seen[-1][1]] == approx([fitted] * 2) and len(set(seen)) > 8


def test_the_row_of_factors_keeps_the_lengths_of_the_sticks():
    def check(scene):
        (x0, _, x1, _), bars = drawn_ends(scene.sticks), scene.factors.bars.shapes()[0]
        ratios = (bars.ends - bars.starts)[:, 1] / (x1 - x0)
        assert ratios == approx(ratios[0], rel=1e-4)
        return round(x1[0], 4)

    assert len(set(during("model", "peak", check))) > 5
