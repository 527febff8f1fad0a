import numpy as np
from pytest import approx

from statreel import bundled
from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    ENGEL_FIT,
    at_end_of,
    drawn_ends,
    drawn_line,
    drawn_share,
    during,
    figures,
    numbers_in,
    ols,
    script,
)


def test_the_bar_is_what_the_drawn_line_leaves():
    def check(scene):
        intercept, slope = drawn_line(scene.line)
        ssr = ((ENGEL.y - intercept - slope * ENGEL.x) ** 2).sum()
        assert drawn_share(scene.bar.left, scene.bar.outline) == approx(
            ssr / ENGEL_FIT.centered_tss
        )
        assert numbers_in(scene.rss) == approx([ssr], abs=0.51)
        return round(ssr)

    assert len(set(during("r-squared", "tilt", check, "rss"))) > 8


def test_the_box_and_the_line_follow_the_cloud_from_no_tilt_to_no_scatter():
    def check(scene):
        fit = ols(scene.cloud.x(), scene.cloud.y())
        assert drawn_line(scene.line) == approx(fit.params, abs=1e-6)
        assert drawn_share(scene.bar.gone, scene.bar.outline) == approx(fit.rsquared, abs=1e-9)
        assert fit.centered_tss == approx(ENGEL_FIT.centered_tss)
        return fit.rsquared

    shares = during("r-squared", "no_tilt all_on_it r_square r_times_r", check)
    assert (min(shares), max(shares), shares[-1]) == approx((0, 1, ENGEL_FIT.rsquared), abs=1e-3)


def test_the_typical_square_s_side_is_the_residual_se():
    _, top, _, bottom = at_end_of(
        "r-squared", "residual_se", lambda scene: drawn_ends(scene.typical)
    )
    assert top - bottom == approx(np.sqrt(ENGEL_FIT.scale))


def test_figures():
    s = np.sqrt(ENGEL_FIT.scale)
    assert figures("r-squared", "tss", "r_squared", "s", "within") == approx(
        [ENGEL_FIT.centered_tss, ENGEL_FIT.rsquared, s, np.sum(np.abs(ENGEL_FIT.resid) <= 2 * s)]
    )
    assert figures("r-squared", "r_squared", data=bundled.load("students")) == approx(
        [0.547], abs=5e-4
    )


def test_an_uneven_spread_is_named_only_where_it_is_found():
    assert "uneven" in script("r-squared") and "uneven" not in script(
        "r-squared", data=table("plain")
    )
