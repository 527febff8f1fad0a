import numpy as np
import pytest
from scipy import stats

from tests.scenes.watching import (
    assert_close,
    at_end_of,
    drawn_dots,
    drawn_ends,
    numbers_in,
    ols,
    watch,
)


@pytest.mark.parametrize("level", [0.95, 0.8])
def test_each_bar_is_its_sample_s_interval_and_the_misses_are_counted(level):
    def read(scene):
        fits = [ols(x, y) for x, y in zip(scene.draws.x, scene.draws.y, strict=True)]
        return (
            drawn_ends(scene.stand.bars)[1::2],
            fits,
            scene.stand.diamonds.shapes()[0].radii > 0,
            numbers_in(scene.tally),
        )

    (low, high), fits, marked, tally = at_end_of(
        "coverage", "all_of_them", read, parameters={"level": level}
    )
    assert_close(np.c_[low, high], [fit.conf_int(1 - level)[1] for fit in fits])
    assert list(marked) == list((low > 0.5) | (high < 0.5)) and tally == [marked.sum(), 100]
    assert stats.binomtest(marked.sum(), 100, 1 - level).pvalue > 0.01


@pytest.mark.parametrize("seed", range(3))
def test_the_sample_that_is_said_to_miss_does(seed):
    x, y = at_end_of("coverage", "a_miss", lambda scene: drawn_dots(scene.cloud), seed=seed)
    low, high = ols(x, y).conf_int()[1]
    assert not low < 0.5 < high


def test_no_miss_is_shown_where_there_is_none():
    runs = [watch("coverage", seed=seed, parameters={"samples": 20}) for seed in range(8)]
    shown = [any(beat.name == "a_miss" for beat in run.beats) for run in runs]
    assert shown == [run.numbers["missed"] > 0 for run in runs] and len(set(shown)) == 2
