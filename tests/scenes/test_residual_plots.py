from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.diagnostic import het_breuschpagan

from statreel.stage import Label
from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    ENGEL_FIT,
    assert_close,
    at_end_of,
    drawn_dots,
    drawn_line,
    during,
    figures,
    numbers_in,
    ols,
    script,
)


def test_the_readings_belong_to_the_drawn_residuals():
    def check(scene):
        x, residuals = drawn_dots(scene.cloud)
        assert numbers_in(scene.readings[0]) == approx([residuals.sum()], abs=0.51)
        assert numbers_in(scene.readings[1]) == approx([np.corrcoef(x, residuals)[0, 1]], abs=0.005)
        assert_close(drawn_line(scene.tilt), ols(x, residuals).params)
        return residuals

    seen = during("residual-plots", "no_tilt", check)
    assert abs(seen[0].sum()) > 1000
    assert_close(seen[-1], ENGEL_FIT.resid)


def test_the_arch_has_an_r_squared_of_one_half():
    def read(scene):
        return drawn_dots(scene.marks_on(scene.raw)[0]), drawn_dots(
            scene.marks_on(scene.sheared)[0]
        )

    (x, y), (_, residuals) = at_end_of("residual-plots", "arch", read)
    assert ols(x, y).rsquared == approx(0.5) and np.polyfit(x, y, 2)[0] < -0.1
    assert_close(residuals, ols(x, y).resid)


def test_engel_is_a_wedge_with_no_bend():
    bend = sm.OLS(ENGEL.y, np.vander(ENGEL.x / 1000, 3)).fit(cov_type="HC3", use_t=True).pvalues[0]
    wedge = het_breuschpagan(ENGEL_FIT.resid, ENGEL_FIT.model.exog)[1]
    assert figures("residual-plots", "bend_p", "wedge_p") == approx([bend, wedge], rel=1e-6, abs=0)
    assert "They form a wedge, with no clear bend" in script("residual-plots")


def test_a_bend_with_a_wedge():
    bent = table("bent")
    noise = np.random.default_rng(1).normal(0, bent.x**1.5)
    assert "They bend, and their spread" in script(
        "residual-plots", data=replace(bent, y=bent.x**2 + noise / 2)
    )


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("plain", "no clear bend, and no wedge"),
        ("bent", "They bend. A straight"),
        ("eight-rows", "too few to tell"),
        ("two-x-values", "no bend can show"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("residual-plots", data=table(shape))


def test_the_residuals_are_those_of_the_line_drawn_beside_them():
    def check(scene):
        intercept, slope = drawn_line(scene.unsheared[2])
        assert_close(drawn_dots(scene.cloud)[1], ENGEL.y - intercept - slope * ENGEL.x, atol=1e-4)
        return round(slope, 3)

    assert len(set(during("residual-plots", "no_tilt", check))) > 5


@pytest.mark.parametrize("seed", [4, 5])
def test_the_wedge_s_label_agrees_with_its_p_value_on_bent_data(seed):
    def read(scene):
        texts = (it.text() for it in scene.mobjects if isinstance(it, Label))
        return next(text for text in texts if "clear wedge" in text)

    data = table("bent", seed)
    label = at_end_of("residual-plots", "these_data", read, data=data)
    (p,) = figures("residual-plots", "wedge_p", data=data)
    assert label.startswith("a clear") == (p < 0.05)
