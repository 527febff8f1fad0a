import numpy as np
import pytest
from scipy import stats

from tests.scenes.tables import table
from tests.scenes.watching import (
    CRIME,
    at_end_of,
    drawn_counts,
    drawn_dots,
    drawn_line,
    is_whole,
    numbers_in,
    ols,
    script,
    watch,
)


def test_the_line_fits_the_shuffled_dots_and_the_bars_count_their_slopes():
    slopes, piles = set(), set()

    def look(scene, beat, at_end):
        if beat in ("one_slope", "again") and is_whole(scene, getattr(scene, "line", None)):
            x, y = drawn_dots(scene.cloud)
            np.testing.assert_allclose(drawn_line(scene.line), ols(x, y).params, atol=1e-6)
            slopes.add(round(drawn_line(scene.line)[1], 6))
            if at_end:
                np.testing.assert_allclose(np.sort([x, y]), np.sort([CRIME.x, CRIME.y]))
        if beat in ("again", "thousands"):
            landed = scene.test.slopes[: scene.pile.landed()]
            expected, _ = np.histogram(landed, scene.pile.bins.edges)
            np.testing.assert_allclose(drawn_counts(scene.pile), expected, atol=1e-6)
            assert numbers_in(scene.counter) == [len(landed)]
            piles.add(len(landed))
        if beat == "tails" and at_end:
            lit = scene.pile.colour()[:, 0] == 1
            tails = sum(numbers_in(tag)[0] for tag in scene.counts)
            assert drawn_counts(scene.pile)[lit].sum() == pytest.approx(tails)
            np.testing.assert_allclose(drawn_dots(scene.cloud), (CRIME.x, CRIME.y))

    watch("shuffle-test", look, step=3)
    assert len(slopes) > 25 and len(piles) > 30 and max(piles) == 5000


def test_figures():
    numbers, reference = watch("shuffle-test").numbers, stats.linregress(CRIME.x, CRIME.y)
    assert (numbers["slope"], numbers["se"]) == pytest.approx((reference.slope, reference.stderr))
    assert numbers["null_sd"] == pytest.approx(CRIME.y.std() / CRIME.x.std() / 7)
    assert numbers["p"] == (numbers["extreme"] + 1) / 5001
    assert numbers["p"] == pytest.approx(reference.pvalue, abs=0.01)


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ("falling", "would rarely give"),
        ("no-relation", "could well give"),
        ("no-relation", "is close to that"),
        ("plain", "match only for a weak"),
        ("skewed", "which these data lack"),
    ],
)
def test_the_words_follow_the_data(shape, says):
    assert says in script("shuffle-test", data=table(shape), parameters={"shuffles": 500})


def test_the_first_swap_trades_two_heights_and_nothing_else():
    x, y = at_end_of("shuffle-test", "swap", lambda scene: drawn_dots(scene.cloud))
    moved = np.flatnonzero(~np.isclose(y, CRIME.y))
    assert len(moved) == 2 and abs(np.diff(x[moved])[0]) > CRIME.x.std()
    np.testing.assert_allclose([x, np.sort(y)], [CRIME.x, np.sort(CRIME.y)])
