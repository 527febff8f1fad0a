import pytest
from pytest import approx

from statreel import bundled
from tests.scenes.tables import table
from tests.scenes.watching import (
    CRIME_FIT,
    assert_close,
    at_end_of,
    figures,
    numbers_in,
    ols,
    script,
)


def test_the_fan_spans_the_slope_s_interval():
    slopes = at_end_of("summary", "doubt", lambda scene: scene.others.line().slopes)
    assert_close(slopes[[0, -1]], CRIME_FIT.conf_int()[1])


def test_the_step_is_the_line_s():
    run, rise = figures("summary", "run", "rise")
    assert rise / run == approx(CRIME_FIT.params[1])


def test_the_cards_show_the_fit():
    shown = at_end_of(
        "summary", "whole", lambda scene: [numbers_in(it.finding) for it in scene.cards]
    )
    assert [it[-1] for it in shown if it] == [
        round(CRIME_FIT.params[1], 1),
        round(CRIME_FIT.pvalues[1], 3),
        round(CRIME_FIT.rsquared, 3),
    ]


def test_an_uneven_spread_gets_the_robust_interval():
    engel = bundled.load("engel")
    robust = ols(engel.x, engel.y).get_robustcov_results("HC3", use_t=True)
    assert figures("summary", "slope_low", "slope_high", data=engel) == approx(robust.conf_int()[1])


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("falling", "would rarely give"),
        ("no-relation", "could well give"),
        ("bent", "These bend"),
        ("skewed", "with a robust SE"),
        ("eight-rows", "too few to tell"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("summary", data=table(shape))
