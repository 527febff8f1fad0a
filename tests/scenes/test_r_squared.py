import numpy as np
from pytest import approx

from statreel import bundled
from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    ENGEL_FIT,
    drawn_line,
    drawn_share,
    during,
    figures,
    numbers_in,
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


def test_the_share_keeps_its_area_as_it_becomes_a_square():
    def check(scene):
        gone = scene.bar.gone.shapes()[0]
        assert drawn_share(scene.bar.gone, scene.bar.outline) == approx(ENGEL_FIT.rsquared)
        return np.divide(*(gone.ends - gone.starts)[0])

    shapes = during("r-squared", "r_times_r", check)
    assert shapes[0] > 1.1 and shapes[-1] == approx(1)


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
