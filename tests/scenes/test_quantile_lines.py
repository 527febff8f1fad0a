from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL,
    assert_close,
    at_end_of,
    drawn_ends,
    drawn_line,
    drawn_share,
    during,
    numbers_in,
    quantile_fit,
    script,
)


def test_the_share_is_counted_under_the_line_as_it_is_drawn():
    def check(scene):
        intercept, slope = drawn_line(scene.line)
        share = np.mean(ENGEL.y < intercept + slope * ENGEL.x - 1e-6)
        assert numbers_in(scene.gauge.reading) == [round(100 * share)]
        assert drawn_share(scene.gauge.part, scene.gauge.whole) == approx(share)
        return share

    shares = during("quantile-lines", "median ninetieth", check)
    assert len(set(shares)) > 15 and (shares[0], shares[-1]) == approx((0.1, 0.9), abs=0.02)


def test_the_three_lines_match_linear_programming():
    lines, numbers = at_end_of(
        "quantile-lines",
        "three_lines",
        lambda scene: ([drawn_line(it) for it in scene.kept], scene.performance().numbers),
    )
    expected = [quantile_fit(ENGEL.x, ENGEL.y, quantile) for quantile in (0.1, 0.5, 0.9)]
    assert_close(lines, expected, atol=1e-4)
    assert_close(
        [[numbers[f"{it}_intercept"], numbers[f"{it}_slope"]] for it in ("low", "median", "high")],
        expected,
        atol=1e-4,
    )


def test_a_mirrored_fan_closes_up():
    assert "They close up" in script("quantile-lines", data=replace(ENGEL, x=-ENGEL.x))


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("skewed", "They fan out"),
        ("many-rows", "nearly parallel"),
        ("ties", "exactly on it"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("quantile-lines", data=table(shape))


def test_each_strip_holds_twenty_rows_with_two_under_its_cut():
    strips = at_end_of("quantile-lines", "more_strips", lambda scene: drawn_ends(scene.strips.cuts))
    for left, cut, right, _ in zip(*strips, strict=True):
        rows = np.argsort(np.abs(ENGEL.x - (left + right) / 2))[:20]
        assert left < ENGEL.x[rows].min() and ENGEL.x[rows].max() < right
        assert np.sum(ENGEL.y[rows] < cut) == 2
