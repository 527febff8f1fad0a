import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

from mathcore import (
    Line,
    Model,
    absolute_line,
    drag,
    fit,
    neighbours,
    quantile_line,
    quantile_sweep,
    steering_row,
    two_drags,
)
from tests.mathcore.tables import AWKWARD, bundled, close, rng


def loss(cloud, line, quantile):
    residuals = cloud.residuals_of(line)
    return np.sum(residuals * (quantile - (residuals < 0)))


def least_loss(cloud, quantile):
    """The dual linear programme has the same optimum, and only two constraints."""
    design = [np.ones(cloud.n), cloud.x]
    return -linprog(-cloud.y, A_eq=design, b_eq=[0, 0], bounds=(quantile - 1, quantile)).fun


@pytest.mark.parametrize("quantile", [0.1, 0.5, 0.9])
def test_engels_lines_are_quantregs(quantile):
    cloud = bundled("engel")
    line = quantile_line(cloud, quantile)
    theirs = sm.QuantReg(cloud.y, sm.add_constant(cloud.x)).fit(quantile)
    assert [line.intercept, line.slope] == close(theirs.params, 1e-4)  # It only iterates.
    assert loss(cloud, line, quantile) == close(least_loss(cloud, quantile))


@pytest.mark.parametrize("values", [2, 3, 6, 1000])
def test_the_loss_is_linprogs_however_many_ties(values):
    draws = rng(values)
    for n in range(3, 43):
        x, y = np.r_[0, 1, draws.integers(values, size=n - 2)], draws.integers(values, size=n)
        cloud, quantile = fit(0.1 * x + 7, 0.3 * y), draws.choice([0.01, 0.1, 0.25, 0.5, 0.7, 0.99])
        line = quantile_line(cloud, quantile)
        assert loss(cloud, line, quantile) == pytest.approx(least_loss(cloud, quantile), 1e-9)
        assert line.share_below(cloud.x, cloud.y) <= quantile


@pytest.mark.parametrize(("n", "decimals"), [(100_000, 0), (1_000_000, 12)])
def test_no_nearby_line_is_better_on_many_rows(n, decimals):
    x = rng().lognormal(size=n).round(decimals)
    cloud = fit(x, (x + rng(1).standard_t(2, n)).round(decimals))
    line = quantile_line(cloud, 0.3)
    least = loss(cloud, line, 0.3)
    for turn in (-1e-4, 1e-4):
        turned = line.with_slope(line.slope + turn)
        best = turned.shifted(np.quantile(cloud.residuals_of(turned), 0.3, method="inverted_cdf"))
        assert loss(cloud, best, 0.3) > least


def test_a_batch_gives_each_samples_own_line():
    samples = Model(Line(0, 1, 0.5), tail_df=2).samples(20, 30, rng())
    for index, line in enumerate(samples.absolute_lines):
        cloud = samples.fit(index)
        assert loss(cloud, line, 0.5) == close(least_loss(cloud, 0.5))


def test_how_wild_a_y_is_does_not_matter():
    wild = AWKWARD["wild y"]
    assert absolute_line(wild).slope == close(absolute_line(fit(wild.x, wild.y.clip(max=99))).slope)


def test_a_sweep_is_exact_at_its_stops_and_blends_between():
    cloud = bundled("engel")
    sweep = quantile_sweep(cloud, [0.9, 0.1])
    low, high = (quantile_line(cloud, quantile)(900.0) for quantile in (0.1, 0.9))
    assert [sweep.at(q)(900.0) for q in (0.1, 0.5, 0.9)] == close([low, (low + high) / 2, high])
    assert sweep.gap(900.0) == close(high - low)


def test_the_absolute_line_resists_unless_leverage_is_high():
    x = np.r_[np.linspace(0, 10, 20), 200]
    cloud = fit(x, x + rng().normal(size=21))
    middle, edge = drag(cloud, 10, 500), drag(cloud, 20, -200)
    assert (middle.squares_follows, middle.absolute_resists) == (True, True)
    assert (edge.squares_follows, edge.absolute_resists) == (True, False)
    assert not drag(cloud, 10, cloud.y[10] + 1).squares_follows
    halfway = fit(x, np.r_[cloud.y[:20], edge.y(0.5)])
    assert edge.squares_line(0.5)(x) == close(halfway.line(x))
    assert edge.absolute_line(0.5)(x) == close(absolute_line(halfway)(x))


@pytest.mark.parametrize("seed", range(5))
def test_a_point_far_enough_out_takes_the_absolute_line_with_it(seed):
    x, noise = np.random.default_rng(seed).normal(size=(2, 80))
    out = drag(fit(x, x + noise), int(x.argmin()), 20).further_out()
    assert out.absolute_line(0)(out.x(0)) < 5
    assert out.absolute_line(1)(out.x(1)) == close(out.y(1))


@pytest.mark.parametrize("n", [10, 29, 60, 235, 5000])
def test_neighbours_do_not_overlap_and_each_has_a_tenth_under_its_cut(n):
    rng = np.random.default_rng(3)
    data = fit(rng.uniform(0, 10, n), rng.normal(size=n))
    groups = neighbours(data)
    assert (np.diff(groups.x.ravel()) > 0).all() and (groups.y == data.y[groups.rows]).all()
    assert (groups.y < groups.cuts(0.1)[:, None]).mean(axis=1) == pytest.approx(0.1)


@pytest.mark.parametrize("name", ["engel", "crime"])
def test_the_steering_row_has_the_biggest_dfbeta(name):
    cloud = bundled(name)
    influence = sm.OLS(cloud.y, sm.add_constant(cloud.x)).fit().get_influence()
    assert steering_row(cloud) == np.abs(influence.dfbeta[:, 1]).argmax()


def test_neighbours_within_a_tie_are_a_fair_sample_of_a_sorted_table():
    y = np.tile(np.linspace(0, 1, 3000), 2)
    cuts = neighbours(fit(np.repeat([0.0, 1.0], 3000), y)).cuts(0.1)
    assert cuts == pytest.approx(0.1, abs=0.05)


@pytest.mark.parametrize(("name", "way"), [("engel", -1), ("crime", 1)])
def test_both_drags_are_as_long_and_neither_makes_a_count_negative(name, way):
    cloud = bundled(name)
    moves = [it.y(1) - it.y(0) for it in two_drags(cloud)]
    assert moves == close(np.ptp(cloud.y) * np.array([1, way]))
