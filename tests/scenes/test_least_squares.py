import av
import numpy as np
import pytest

import statreel
from tests.scenes.watching import (
    ENGEL,
    drawn_dots,
    drawn_ends,
    drawn_line,
    is_whole,
    numbers_in,
    ols,
    watch,
)

REFERENCE = ols(ENGEL.x, ENGEL.y)


def test_the_picture_matches_the_fit_in_every_frame():
    scores = []

    def look(scene, beat, at_end):
        if not is_whole(scene, scene.misses):
            return
        a, b = drawn_line(scene.line)
        np.testing.assert_allclose(drawn_dots(scene.cloud), (ENGEL.x, ENGEL.y))
        np.testing.assert_allclose(drawn_ends(scene.misses)[3], a + b * ENGEL.x)
        if is_whole(scene, scene.squares):
            (boxes,) = scene.squares.shapes()
            np.testing.assert_allclose(*np.abs(boxes.ends - boxes.starts).T, atol=1e-6)
        if hasattr(scene, "readout"):
            ssr = np.sum((ENGEL.y - a - b * ENGEL.x) ** 2)
            np.testing.assert_allclose(np.ravel(drawn_dots(scene.ball)), (b, ssr))
            assert numbers_in(scene.readout) == [pytest.approx(ssr, abs=0.501)]
            scores.append((b, ssr))

    numbers = watch("least-squares", look).numbers
    slopes, ssrs = np.transpose(scores)
    assert len(set(slopes)) > 20 and slopes.min() < REFERENCE.params[1] < slopes.max()
    assert ssrs[-1] == pytest.approx(REFERENCE.ssr)
    assert [numbers["intercept"], numbers["slope"]] == pytest.approx(REFERENCE.params)
    assert round(numbers["ssr"]) == 3_033_805
    assert numbers["above"] == pytest.approx(-numbers["below"])


def test_the_video_shows_the_fitted_line_where_it_belongs(tmp_path):
    scenes = []
    watch("least-squares", lambda scene, *_: scenes.append(scene), step=0)
    clip = statreel.render("least-squares", beat="settle", fps=5, out=tmp_path)
    with av.open(clip.path) as video:
        *_, last = video.decode(video=0)
    pixels = last.to_ndarray(format="rgb24", src_colorspace="ITU709").astype(int)
    x = np.linspace(1650, 2850, 13)
    found = 0
    for across, up in scenes[0].plot.to_screen(x, REFERENCE.predict(np.c_[np.ones(13), x])):
        column = pixels[:, int(across)]
        rows = np.flatnonzero(np.abs(column - (0xFF, 0x8A, 0x5B)).max(axis=1) < 30)
        near = rows[np.abs(1080 - up - rows) < 20]
        found += len(near) >= 3 and abs(near.mean() + 0.5 - (1080 - up)) <= 2
    assert found == len(x)
