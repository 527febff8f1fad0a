import pytest
from pytest import approx
from scipy import stats

from tests.scenes.tables import table
from tests.scenes.watching import (
    ENGEL_FIT,
    at_end_of,
    drawn_share,
    during,
    figures,
    ols,
    script,
)


def test_the_bars_and_the_squares_have_the_table_s_proportions():
    def read(scene):
        line, residuals, total = scene.bars
        return (
            drawn_share(line, total),
            drawn_share(residuals, total),
            drawn_share(scene.tiling.line, scene.tiling.tile),
        )

    assert at_end_of("anova", "f_ratio", read) == approx(
        (ENGEL_FIT.rsquared, 1 - ENGEL_FIT.rsquared, ENGEL_FIT.fvalue)
    )


def test_figures():
    expected = [
        ENGEL_FIT.ess,
        ENGEL_FIT.ssr,
        ENGEL_FIT.df_resid,
        ENGEL_FIT.mse_resid,
        ENGEL_FIT.fvalue,
        ENGEL_FIT.tvalues[1],
    ]
    assert figures("anova", "explained", "ssr", "df", "mean_square", "f", "t") == approx(expected)


def test_an_uneven_spread_is_named_only_where_it_is_found():
    assert "data lack" in script("anova") and "data lack" not in script(
        "anova", data=table("plain")
    )


@pytest.mark.parametrize("shape", ["three-rows", "eight-rows", "plain", "skewed"])
def test_the_residuals_are_cut_into_as_many_equal_tiles_as_degrees_of_freedom(shape):
    def read(scene):
        tiles = scene.tiling.cut.shapes()[0]
        return tiles.ends - tiles.starts

    data = table(shape)
    sides = at_end_of("anova", "degrees_of_freedom", read, data=data)
    assert len(sides) == len(data.x) - 2 and sides == approx(sides[0, 0])


def test_the_square_holds_as_many_tiles_as_the_f_of_the_shuffled_dots():
    def check(scene):
        f = ols(scene.shuffled.x(), scene.shuffled.y()).fvalue
        assert drawn_share(scene.tiling.line, scene.tiling.tile) == approx(f, rel=1e-6)
        return f

    seen = during("anova", "if_flat shuffles unshuffled", check, "shuffled")
    assert min(seen) < 1 and seen[-1] == approx(ENGEL_FIT.fvalue)


def test_the_heap_follows_the_f_distribution():
    values = at_end_of("anova", "by_chance", lambda scene: scene.chance.heap.values)
    assert stats.kstest(values, stats.f(1, 233).cdf).pvalue > 0.01
