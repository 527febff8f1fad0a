import numpy as np
import pytest
from scipy import stats

import mathcore as m
from tests.mathcore.tables import bundled, close

cloud = bundled("engel")
start = m.poor_line(cloud, lift=0.5)


def ssr(line):
    return np.sum((cloud.y - line.intercept - line.slope * cloud.x) ** 2)


@pytest.mark.parametrize("at_x", [0.0, 700.0])
def test_a_contour_holds_lines_of_one_ssr_and_the_sliders_descend(at_x):
    level = m.contour_levels(cloud, start)[-1]
    for height, slope in zip(*m.ssr_contour(cloud, level, at_x=at_x, points=9), strict=True):
        assert ssr(m.Line(at_x, height, slope)) == close(ssr(start))
    path = m.slider_descent(cloud, start, at_x=at_x)
    assert (np.diff([ssr(line) for line in path]) < 0).all()
    assert ssr(path[-1]) == close(cloud.ssr)
    run = cloud.x - at_x
    assert path[2].slope == close(run @ (cloud.y - path[1].y0) / (run @ run))


def test_the_likelihood_is_scipys():
    heights = stats.norm.pdf(cloud.y, start(cloud.x), 900) / stats.norm.pdf(0, 0, 900)
    assert m.bell_heights(cloud.residuals_of(start), 900) == close(heights)
    assert np.log(m.likelihood(cloud, start, 900)) == close(np.log(heights).sum())


@pytest.mark.parametrize("df", [1, 48, 10_000])
def test_the_curves_are_scipys(df):
    t = np.linspace(-9, 9, 7)
    assert m.t_density(t, df) == close(stats.t.pdf(t, df))
    assert m.normal_density(t, 1, 2) == close(stats.norm.pdf(t, 1, 2))
    assert [m.normal_tails(z) for z in t] == close(2 * stats.norm.sf(abs(t)))
    assert m.t_tails(m.t_critical(0.99, df), df) == close(0.01)
