"""Every calculation on degenerate and extreme data, and with unusable settings."""

import numpy as np
import pytest

import mathcore as m
from tests.mathcore.tables import AWKWARD, bundled, rng

pytestmark = pytest.mark.filterwarnings("error")


def results(cloud):
    start, found, at = m.poor_line(cloud, lift=0.5), m.diagnose(cloud), m.round_x(cloud)
    test, boot = m.shuffle_test(cloud, 50, rng()), m.bootstrap(cloud, 50, rng())
    pull = m.drag(cloud, m.edge_row(cloud), cloud.y_mean + 5 * cloud.y_sd)
    yield from (cloud.r, cloud.adjusted_r_squared, cloud.r_squared_of(start), cloud.share_within())
    for row in (cloud.intercept_estimate, found.slope, found.robust_slope):
        yield row.p_value, *row.interval()
    yield found.spread.p_value, found.wedge.p_value
    if found.parabola:
        yield found.parabola.curvature.p_value, *found.parabola.above_line(cloud.x)
    yield *m.mean_band(cloud).at(at), m.prediction_band(cloud).share_held()
    yield test.p_value, test.null_sd, boot.slope_se, *boot.mean_interval(at)
    yield m.Bins.around_zero(test.slopes, cloud.slope).counts(test.slopes)
    yield m.Bins.between(boot.slopes.min(), boot.slopes.max()).counts(boot.slopes)
    yield m.quantile_sweep(cloud).lines(cloud.x)
    yield pull.squares_shift, pull.absolute_shift, pull.leverage(1)
    yield pull.further_out().squares_shift, pull.further_out().absolute_shift
    yield m.slider_descent(cloud, start).slopes
    yield [m.ssr_contour(cloud, level) for level in m.contour_levels(cloud, start)]
    yield from (m.centred(cloud).y, m.in_sd_units(cloud).y, m.with_correlation(cloud, -0.5).y)
    yield *m.area_totals(cloud), *m.quadrants(cloud), *m.jitter(cloud.y, rng())
    yield [group.y_z for group in (*m.tail_groups(cloud), *m.slices(cloud, 3))]


@pytest.mark.parametrize("name", AWKWARD)
def test_every_result_is_finite(name):
    cloud = AWKWARD[name]
    for result in results(cloud):
        assert np.isfinite(result).all()
    assert cloud.x_range.holds(m.round_x(cloud))
    assert m.round_run(cloud) <= cloud.x_range.width


cloud, nobody, line = bundled("students"), np.zeros(5, dtype=bool), m.Line(0, 1, 1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: m.quantile_line(cloud, 1), "quantile must lie between 0 and 1"),
        (lambda: m.quantile_sweep(cloud, []), "number of quantiles"),
        (lambda: m.mean_band(cloud, 95), "level must lie between 0 and 1"),
        (lambda: m.mean_band(cloud, n=2), "at least 3 rows"),
        (lambda: m.mean_band(cloud).share_held(nobody), "No row"),
        (lambda: m.group_mean(cloud, nobody), "No row"),
        (lambda: m.bootstrap(cloud, 0, rng()), "number of resamples"),
        (lambda: m.shuffle_test(cloud, 0, rng()), "number of shuffles"),
        (lambda: m.with_correlation(cloud, 1.1), "between -1 and 1"),
        (lambda: m.morph(cloud, bundled("crime"), 0.5), "one size"),
        (lambda: m.ssr_contour(cloud, 0), "No line has"),
        (lambda: m.likelihood(cloud, line, 0), "SD above 0"),
        (lambda: m.fit_groups(cloud, list("aaabb")), "needs two"),
        (lambda: m.fit_groups(cloud, list("ab")), "2 group labels for 5 rows"),
        (lambda: m.constructed(m.Pattern.BEND, rng(), n=5), "at least 30 points"),
        (lambda: m.with_junk(cloud, 4, rng()), "no room"),
        (lambda: m.Model(line, sd=np.nan), "SD of 0 or more"),
        (lambda: m.Model(line, tail_df=0), "degrees of freedom"),
        (lambda: m.Model(line).sample(2, rng()), "at least 3 points"),
        (lambda: m.simulate_retest(2, rng()), "at least 3 points"),
    ],
)
def test_an_unusable_setting_is_named(call, words):
    with pytest.raises(m.DataError, match=words):
        call()
