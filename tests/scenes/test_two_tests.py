import numpy as np
from pytest import approx
from scipy import stats

from statreel.stage import Rule
from tests.scenes.watching import (
    assert_close,
    at_end_of,
    drawn_ends,
    drawn_path,
    during,
    figures,
    numbers_in,
)


def test_only_the_luck_moves_and_the_top_tenth_falls_back():
    def check(scene):
        skill, score = scene.cloud.x(), scene.cloud.y()
        assert_close(skill, scene.tests.skill)
        top = scene.fit.x >= np.quantile(scene.fit.x, 0.9)
        rule = next(mark for mark in scene.mobjects if isinstance(mark, Rule))
        assert drawn_ends(rule)[1] == approx([score[top].mean()])
        return score[top].mean()

    scores, lead = (
        during("two-tests", "new_luck", check),
        np.sqrt(200) * stats.norm.pdf(stats.norm.isf(0.1)) / 0.1,
    )
    assert (scores[0], scores[-1]) == approx((100 + lead, 100 + lead / 2), abs=2)


def test_the_shaded_part_of_the_bell_is_the_share_that_does_worse():
    (x,), (y,) = at_end_of("two-tests", "most_do_worse", lambda scene: drawn_path(scene.lower))
    assert (x[0], y[0], y[x.argmax()]) == approx((2, 2, 1.4), abs=0.03)


def test_figures():
    slope, expected, lower = figures("two-tests", "slope", "expected", "lower")
    assert slope == approx(0.5, abs=0.06)
    assert (expected, lower) == approx((1.4, stats.norm.cdf(2, 1.4, np.sqrt(1 - 0.7**2))))


def test_each_column_s_gain_is_that_of_the_dots_in_it():
    def read(scene):
        bottom = scene.fit.x <= np.quantile(scene.fit.x, 0.1)
        x, y = scene.trial.dots.x(), scene.trial.dots.y()
        assert_close(y, scene.fit.y[bottom])
        gains = [(y - scene.fit.x[bottom])[column].mean() for column in (x < 1, x > 1)]
        assert [numbers_in(it)[0] for it in scene.trial.readings] == approx(gains, abs=0.051)
        return np.sum(x < 1), gains[0]

    (count, gain), (_, other) = (
        at_end_of("two-tests", it, read) for it in ("comparison", "other_splits")
    )
    assert count == 100 and gain != other
