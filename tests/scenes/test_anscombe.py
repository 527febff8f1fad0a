from pytest import approx

from tests.scenes.watching import assert_close, drawn_dots, drawn_line, during, numbers_in, ols


def test_the_numbers_hold_in_every_frame_of_the_morphs():
    def check(scene):
        x, y = drawn_dots(scene.cloud)
        fit = ols(x, y)
        assert_close(drawn_line(scene.line), fit.params)
        assert (*fit.params, fit.rsquared, x.std(ddof=1)) == approx(
            (3, 0.5, 0.667, 3.317), abs=0.003
        )
        assert numbers_in(scene.numbers[-1]) == [3.00, 0.500]
        assert [numbers_in(it)[0] for it in scene.numbers[1::2]] == [9, 7.5, 3.32, 2.03, 0.82, 0.67]
        return x.max().round(3), y.max().round(3)

    extremes = during("anscombe", "second third fourth", check)
    assert len(set(extremes)) > 20 and {(14, 9.26), (14, 12.74), (19, 12.5)} <= set(extremes)
