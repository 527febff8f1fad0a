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


def test_the_bars_are_densities_and_their_product_peaks_at_least_squares():
    def check(scene):
        (x, y), (intercept, slope) = drawn_dots(scene.cloud), drawn_line(scene.line)
        x0, _, x1, _ = drawn_ends(scene.trial.bars)
        ratios = (x1 - x0) / stats.norm.pdf(y - intercept - slope * x)
        assert ratios == approx(ratios[0], rel=1e-4)
        return np.log(x1 - x0).sum(), slope, ols(x, y).params[1]

    seen = during("model", "turn too_far likeliest", check)
    _, likeliest, fitted = max(seen)
    assert [likeliest, seen[-1][1]] == approx([fitted] * 2) and len(set(seen)) > 8


def test_the_two_sums_belong_to_the_line_in_every_frame():
    def check(scene):
        (x, y), (intercept, slope) = drawn_dots(scene.cloud), drawn_line(scene.line)
        misses = y - intercept - slope * x
        bars = stats.norm.pdf(misses) / stats.norm.pdf(0)
        assert numbers_in(scene.totals[0]) == approx([misses @ misses], abs=0.0051)
        assert numbers_in(scene.totals[1])[-1:] == approx([bars.prod()], abs=0.00051)
        assert numbers_in(scene.working)[:-1] == approx(bars, abs=0.0051)
        squares = scene.trial.squares.shapes()[0]
        assert_close(*np.abs(squares.ends - squares.starts).T)
        return round(slope, 4)

    assert len(set(during("model", "turn too_far", check))) > 5
