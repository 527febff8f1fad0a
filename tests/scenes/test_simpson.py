from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from statreel import bundled
from statreel.errors import UnsuitableDataError
from tests.scenes.tables import table
from tests.scenes.watching import (
    assert_close,
    drawn_dots,
    drawn_line,
    during,
    figures,
    numbers_in,
    ols,
    script,
    watch,
)


def slopes(name):
    data = bundled.load(name)
    groups = [data.groups == group for group in np.unique(data.groups)]
    return [ols(data.x[rows], data.y[rows]).params[1] for rows in (slice(None), *groups)]


def test_every_line_fits_its_dots_as_the_groups_slide():
    def check(scene):
        for member in scene.picture.members:
            assert_close(drawn_line(member.line), ols(*drawn_dots(member.dots)).params)
        pooled = ols(
            *np.hstack([drawn_dots(member.dots) for member in scene.picture.members])
        ).params
        assert_close(drawn_line(scene.picture.line), pooled)
        assert numbers_in(scene.picture.together[1]) == approx([pooled[1]], abs=0.05)
        return pooled[1]

    seen, data = during("simpson", "like_with_like", check), bundled.load("clinics")
    within = ols(np.c_[data.x, data.groups == "B"], data.y).params[1]
    assert (seen[0], seen[-1]) == approx((slopes("clinics")[0], within))


def test_figures():
    assert figures("simpson", "slope", "slope_1", "slope_2") == approx(slopes("clinics"))
    assert figures("simpson", "r") == approx([-0.60], abs=0.005)
    assert figures("simpson", *(f"penguins_slope{it}" for it in ("", "_1", "_2", "_3"))) == approx(
        slopes("penguins")
    )
    assert "rises! Yet the overall line falls" in script("simpson", data=bundled.load("penguins"))


@pytest.mark.parametrize(
    ("groups", "says"),
    [(None, "--group"), (np.arange(60).astype(str), 'up to 10 groups, and "region" has 60')],
)
def test_unusable_groups_are_refused(groups, says):
    with pytest.raises(UnsuitableDataError, match=says):
        watch("simpson", data=replace(table("plain"), groups=groups))


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("falling", "falls too. There is no paradox"),
        ("no-relation", "do not agree on a direction"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("simpson", data=table(shape))
