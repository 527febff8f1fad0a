import dataclasses

import numpy as np
import pytest

from statreel import bundled
from tests.scenes.tables import table
from tests.scenes.watching import drawn_dots, drawn_ends, drawn_line, ols, script, watch

GALTON = bundled.load("galton")
R = np.corrcoef(GALTON.x, GALTON.y)[0, 1]


def test_the_picture_matches_the_data():
    seen = set()

    def look(scene, beat, at_end):
        seen.add((beat, at_end))
        x, y = drawn_dots(scene.cloud) if beat in ("diagonal", "real_places") else (None, None)
        if beat == "diagonal" and at_end:
            np.testing.assert_allclose(y, x)
        if beat == "real_places":
            # Ties are drawn apart, by less than half the inch between recorded heights.
            assert np.abs(x - GALTON.x).max() < 0.5
            assert (np.abs(y - (x + GALTON.y) / 2) <= np.abs(x - GALTON.y) / 2 + 0.5).all()
            assert not at_end or np.abs(y - GALTON.y).max() < 0.5
        if beat == "high_end" and at_end:
            tall = GALTON.x >= 71
            means = GALTON.x[tall].mean(), GALTON.y[tall].mean()
            np.testing.assert_allclose(np.ravel(drawn_dots(scene.groups[0].average)), means)
        if beat == "flatter" and at_end:
            np.testing.assert_allclose(drawn_line(scene.line), ols(GALTON.x, GALTON.y).params)
        if beat == "slope_is_r" and at_end:
            np.testing.assert_allclose(drawn_line(scene.line), (0, R), atol=1e-9)
            np.testing.assert_allclose(np.ravel(drawn_ends(scene.step[2])), (1, 0, 1, R), atol=1e-9)

    numbers = watch("galton", look).numbers
    assert {("diagonal", True), ("real_places", False), ("slope_is_r", True)} <= seen
    assert [round(numbers[name], 1) for name in ("tall_x", "tall_y")] == [71.9, 70.8]
    assert (numbers["intercept"], numbers["slope"], numbers["r"]) == pytest.approx(
        (23.94, 0.6463, 0.459), rel=1e-3
    )


def test_a_lecturers_table_is_in_sd_units_throughout():
    data, slopes = table("falling"), []

    def look(scene, beat, at_end):
        if beat == "flatter" and at_end:
            slopes.extend(drawn_line(line)[1] for line in (scene.dashed, scene.line))

    watch("galton", look, step=0, data=data)
    assert slopes == pytest.approx([-1, np.corrcoef(data.x, data.y)[0, 1]])


def test_a_group_that_does_not_regress_is_not_said_to():
    x, y = np.arange(1.0, 7), np.array([3, 2, 4, 1, 3, 30.0])
    words = script("galton", data=dataclasses.replace(table("plain"), x=x, y=y))
    assert words.count("no nearer the mean") == 1
    assert "no nearer" not in script("galton", data=table("no-relation"))
