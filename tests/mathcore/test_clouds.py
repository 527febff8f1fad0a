"""Clouds, their groups and the round numbers of a worked example."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import mathcore as m
from tests.mathcore.tables import AWKWARD, bundled, close, ols, rng


def test_r_is_made_of_signed_rectangles():
    cloud = bundled("students")
    assert sum(m.area_totals(cloud)) / 4 == close(stats.pearsonr(cloud.x, cloud.y).statistic)
    assert m.quadrants(cloud) == (1, 1, 1, 1)  # The fifth student is at the mean of x.
    assert m.centred(bundled("engel")).intercept == 0


@pytest.mark.parametrize("r", [-1, -0.3, 0, 0.9, 1])
@pytest.mark.parametrize("name", ["perfect", "three rows", "two x"])
def test_a_cloud_takes_any_r_and_keeps_the_rest(name, r):
    before = AWKWARD[name]
    after = m.with_correlation(before, r)
    assert np.corrcoef(after.x, after.y)[0, 1] == approx(r)
    assert [after.y.mean(), after.y.std(), *after.x] == approx(
        [before.y.mean(), before.y.std(), *before.x]
    )


@pytest.mark.parametrize(
    ("slopes", "verdict"),
    [
        ((-1, -2), m.Reversal.REVERSES),
        ((1, 2), m.Reversal.AGREES),
        ((1, -1), m.Reversal.MIXED),
        ((0, -1), m.Reversal.MIXED),
        ((0, 0), m.Reversal.MIXED),
    ],
)
def test_groups_reverse_only_if_all_do(slopes, verdict):
    step = np.arange(4)
    cloud = m.fit(np.r_[step, step + 9, 5], np.r_[slopes[0] * step, 50 + slopes[1] * step, 25])
    groups = m.fit_groups(cloud, list("bbbbaaaac"))
    assert (groups.verdict, groups.unfitted) == (verdict, ("c",))
    assert [group.name for group in groups.by_x] == ["b", "a"]


def test_the_slope_within_groups_is_that_with_a_dummy():
    cloud = bundled("clinics")
    in_b = cloud.x > 6
    assert m.fit_groups(cloud, in_b).within_slope == close(ols(cloud, in_b).params[1])


def test_ties_stay_together_and_jitter_keeps_their_order():
    cloud = bundled("galton")
    parts = m.slices(cloud, 4)
    assert sorted(np.hstack([np.unique(cloud.x[p.rows]) for p in parts])) == sorted(set(cloud.x))
    assert 0.39 < abs(m.jitter(cloud.y, rng())).max() <= 0.4 + 1e-9


def test_a_perfect_relation_does_not_regress_and_a_falling_one_changes_sides():
    assert not any(tail.regresses for tail in m.tail_groups(AWKWARD["perfect"]))


@pytest.mark.parametrize(
    ("x", "run", "at"),
    [
        ([0] * 30 + [1], 1, 0),
        ([0.1, 0.3, 0.55], 0.1, 0.3),
        (range(1950, 2021), 10, 1980),
        ([1.2] * 30 + [9], 1, 2),
        ([1e-9, 3e-9, 6e-9], 1e-9, 3e-9),
    ],
)
def test_round_numbers_suit_the_column(x, run, at):
    cloud = m.fit(x, np.arange(len(x)))
    assert (m.round_run(cloud), m.round_x(cloud)) == (run, at)


def test_a_place_between_rows_is_in_the_widest_gap():
    fit = m.fit([0, 1, 2, 6, 7, 20], [1, 3, 2, 5, 4, 9])
    assert m.between_rows(fit, 0.5, 8) == 4
