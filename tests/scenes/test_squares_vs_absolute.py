import numpy as np
from pytest import approx
from scipy import stats

from tests.scenes.watching import (
    assert_close,
    at_end_of,
    drawn_counts,
    drawn_dots,
    drawn_line,
    during,
    ols,
    quantile_fit,
)


def test_both_lines_fit_the_dots_in_every_frame():
    def check(scene):
        x, y = scene.cloud.x(), scene.cloud.y()
        assert_close(drawn_dots(scene.cloud), (x, y))
        assert_close(
            [drawn_line(line) for line in scene.lines],
            [ols(x, y).params, quantile_fit(x, y)],
            atol=1e-5,
        )

    assert (
        len(
            during(
                "squares-vs-absolute", "heavy_tails heavy_noise", check, parameters={"samples": 500}
            )
        )
        > 20
    )


def test_the_bars_count_the_slopes_and_each_method_wins_once():
    def read(scene):
        slopes = [
            np.polyfit(x, y, 1)[0] for x, y in zip(scene.normal.x, scene.normal.y, strict=True)
        ]
        pile = scene.contests[0].piles[0]
        assert_close(drawn_counts(pile), np.histogram(slopes, pile.bins.edges)[0])
        return stats.iqr(slopes), scene.performance()

    spread, performance = at_end_of("squares-vs-absolute", "heavy_verdict", read)
    numbers, normal_theory = performance.numbers, 1.349 / np.sqrt(27 * 100 / 12)
    assert numbers["normal_squares_iqr"] == approx(spread) == approx(normal_theory, rel=0.1)
    assert numbers["normal_absolute_iqr"] == approx(normal_theory * np.sqrt(np.pi / 2), rel=0.1)
    assert (numbers["heavy_squares_iqr"], numbers["heavy_absolute_iqr"]) == approx(
        (0.185, 0.133), rel=0.1
    )
    lines = {beat.name: beat.text for beat in performance.beats}
    assert (
        "Least squares tends" in lines["normal_verdict"]
        and "Least distances tends" in lines["heavy_verdict"]
    )


def test_the_lines_run_through_each_stack_s_mean_and_median():
    def read(scene):
        return drawn_dots(scene.cloud), [drawn_line(line) for line in scene.lines]

    (x, y), lines = at_end_of("squares-vs-absolute", "stacks", read)
    places = np.unique(x.round(6))
    assert len(places) == 5
    for (a, b), middle in zip(lines, (np.mean, np.median), strict=True):
        assert a + b * places == approx([middle(y[np.isclose(x, it)]) for it in places])
