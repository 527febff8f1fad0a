import numpy as np
import pytest
from statsmodels.stats.diagnostic import het_breuschpagan

from mathcore import Direction, Pattern, constructed, diagnose, fit
from tests.mathcore.tables import AWKWARD, REAL, bundled, close, ols, rng


@pytest.mark.parametrize("name", REAL)
def test_hc3_and_breusch_pagan_are_statsmodels(name):
    cloud = bundled(name)
    ours, line, curve = diagnose(cloud), ols(cloud), ols(cloud, (cloud.x - cloud.x_mean) ** 2)
    robust = line.get_robustcov_results("HC3", use_t=True)
    assert ours.robust_slope.se == close(robust.bse[1])
    assert ours.robust_slope.p_value == close(robust.pvalues[1])
    expected = het_breuschpagan(line.resid, line.model.exog)[:2]
    assert (ours.spread.statistic, ours.spread.p_value) == pytest.approx(expected, 1e-9, 1e-13)
    bend = ours.parabola
    assert [bend.curvature.value, bend.curvature.se] == close([curve.params[2], curve.HC3_se[2]])
    assert bend.above_line(cloud.x) == pytest.approx(line.resid - curve.resid, abs=1e-7)


@pytest.mark.parametrize("wild", [1e2, 1e4, 1e6, 1e12])
def test_one_wild_x_makes_neither_a_bend_nor_a_sure_slope(wild):
    x = np.linspace(0, 10, 40)
    x, y = np.r_[x, wild], np.r_[x + rng().normal(size=40), 5]
    ours = diagnose(fit(x, y))
    moves = [np.polyfit(np.delete(x, i), np.delete(y, i), 1)[0] - ours.fit.slope for i in range(41)]
    assert ours.robust_slope.se == close(np.linalg.norm(moves), 1e-8)
    assert not ours.bends


@pytest.mark.parametrize("pattern", [Pattern.BAND, Pattern.BEND, Pattern.WEDGE, Pattern.BOTH])
def test_a_constructed_pattern_is_found_for_every_seed(pattern):
    for seed in range(20):
        cloud = constructed(pattern, rng(seed))
        assert diagnose(cloud).pattern is pattern
        assert cloud.r_squared == close(0.5)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("three rows", Pattern.TOO_FEW),
        ("perfect", Pattern.NO_RESIDUALS),
        ("constant y", Pattern.NO_RESIDUALS),
        ("exact parabola", Pattern.BEND),
        ("two x", Pattern.BAND),
    ],
)
def test_the_pattern_of_degenerate_data(name, pattern):
    assert diagnose(AWKWARD[name]).pattern is pattern


def test_a_wedge_knows_which_way_it_opens():
    cloud = constructed(Pattern.WEDGE, rng())
    assert diagnose(cloud).wedge.direction is Direction.RISES
    assert diagnose(fit(-cloud.x, cloud.y)).wedge.direction is Direction.FALLS


def test_residuals_of_one_size_are_no_wedge():
    x = np.repeat([0.0, 1], 20)
    for step in np.linspace(0.1, 1, 10):
        assert not diagnose(fit(x, 1e9 + step * x + np.tile([0.1, -0.1], 20))).unequal_spread


def test_hc3_decides_the_wording_only_under_unequal_spread():
    crime = diagnose(bundled("crime"))
    assert (crime.slope, crime.is_clear) == (crime.fit.slope_estimate, True)
    # Four noisy rows against forty quiet ones: the table is sure, and should not be.
    uneven = diagnose(fit([0] * 40 + [1] * 4, [-1, 1] * 20 + [-10, 20, -5, 15]))
    assert uneven.fit.p_value < 0.05
    assert (uneven.unequal_spread, uneven.is_clear) == (True, False)
