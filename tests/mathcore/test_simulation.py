import numpy as np
from pytest import approx
from scipy import stats

import mathcore as m
from tests.mathcore.tables import bundled, close, ols, rng

model = m.Model(m.Line(0, 2, 0.5))


def test_intervals_are_statsmodels_and_cover_as_promised():
    samples = model.samples(20_000, 5, rng())
    coverage = samples.coverage(0.9)
    assert [coverage.low[7], coverage.high[7]] == close(ols(samples.fit(7)).conf_int(0.1)[1])
    assert coverage.share_held == approx(0.9, abs=0.007)


def test_slopes_swing_with_the_noise_and_against_the_spread_of_x():
    wide = model.samples(4000, 20, rng())
    assert wide.slope_sd == approx(wide.formula_se, rel=0.06)
    assert wide.with_x_range(4, 6).slope_sd == close(5 * wide.slope_sd)
    assert wide.with_sd(3).slope_sd == close(3 * wide.slope_sd)


def test_noise_keeps_its_size_as_it_wobbles():
    samples = model.samples(2, 5000, rng())
    assert samples.wobble(0).y == close(samples.y[0])
    assert samples.wobble(0.5).residual_se == approx(1, abs=0.04)
    assert samples.wobble(1.5).r_squared == approx(model.r_squared, abs=0.03)


def test_junk_predictors_raise_r_squared_as_in_statsmodels():
    cloud, junk = bundled("crime"), rng().standard_normal((4, 50))
    expected = [ols(cloud, *junk[:count]).rsquared for count in range(5)]
    overfit = m.with_junk(cloud, 4, rng())
    assert cloud.r_squared + overfit.explained / cloud.tss == close(expected)


def test_the_top_group_keeps_its_skill_and_loses_its_luck():
    retest = m.simulate_retest(200_000, rng())
    top = m.tail_groups(retest.fit)[1]
    half_the_lead = retest.score_sd * stats.norm.pdf(stats.norm.isf(0.1)) / 0.1 / 2
    assert retest.mean_skill(top.rows) == approx(100 + half_the_lead, abs=0.2)
    near_two = np.abs(m.standardise(retest.fit.x) - 2) < 0.1
    assert np.mean((retest.fit.y < retest.fit.x)[near_two]) == approx(
        retest.chance_lower(2), abs=0.03
    )


def test_refitted_lines_vary_as_the_table_says():
    cloud = bundled("crime")
    lines = m.refitted_lines(cloud, 100_000, rng())
    assert np.cov(lines.intercepts, lines.slopes) == approx(ols(cloud).cov_params(), rel=0.02)


def test_squares_are_least_at_the_mean_and_distances_at_the_median():
    middle, guesses = m.Middle(np.array([1.0, 2, 3, 4, 15])), np.arange(16.0)
    assert guesses[middle.squares(guesses).argmin()] == middle.mean == 5
    assert guesses[middle.distances(guesses).argmin()] == middle.median == 3
