"""What holds for the whole course: pace, captions, layout, any seed and any table."""

import math
import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statreel import catalog, stage
from statreel.brief import Brief
from statreel.errors import UnsuitableDataError
from statreel.stage.faults import find_faults
from statreel.stage.foreign import pictures
from tests.scenes.tables import SHAPES, table
from tests.scenes.watching import FPS, load, script, watch

NAMES = catalog.NAMES
OWN_DATA = [name for name in NAMES if load(name).own_data]
SIMULATED = [name for name in NAMES if load(name).data is None]
LIMITS = [
    (name, key, limit)
    for name in NAMES
    for key, parameter in load(name).parameters().items()
    for limit in (parameter.low, parameter.high)
    if limit is not None
]
# Tables on which a clip may have nothing to teach. Every other must give a clip.
DEGENERATE = {"perfect", "constant-y"}
MAY_ALSO_REFUSE = {
    "by-hand": {shape for shape in SHAPES if len(table(shape).x) > 12},
    "simpson": {"three-rows"},
    "quantile-lines": {"three-rows", "eight-rows"},
}


@pytest.mark.parametrize("name", NAMES)
def test_pace_and_captions(name):
    moving = []
    performance = watch(name, lambda scene, *_: moving.append(scene.renderer.frame), step=FPS)
    assert len(performance.beats) >= 4
    assert 30 <= performance.frames / FPS <= 120
    assert performance.moving_frames >= 0.4 * performance.frames
    assert max(b - a for a, b in zip([0, *moving], moving, strict=False)) <= 6 * FPS
    for beat in performance.beats:
        assert " ".join(line for cue in beat.cues for line in cue.lines) == beat.text
        for cue in beat.cues:
            seconds = (cue.end - cue.start) / FPS
            assert not re.search(r"\b(a|an|the|of|and|to)$", cue.lines[0], re.IGNORECASE)
            assert len(cue.lines) <= 2 and max(map(len, cue.lines)) <= 42
            assert 0.83 <= seconds <= 7 and len(" ".join(cue.lines)) / seconds <= 17


@pytest.mark.parametrize("name", NAMES)
def test_no_chart_enters_across_another(name):
    def look(scene, beat, at_end):
        plots = [it for it in scene.mobjects if isinstance(it, stage.Plot)]
        seen = [it.view() for it in plots if it.grown() * it.visibility() > 0.15]
        for one, other in permutations(seen, 2):
            assert not (one.y.line and other.x.line and one.area.overlaps(other.area)), beat

    watch(name, look, step=3)


@pytest.mark.parametrize("notation", ["ab", "b0b1"])
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("name", NAMES)
def test_layout(name, theme, notation):
    assert stage.check(load(name), Brief(theme=theme, notation=notation)) == []


@pytest.mark.parametrize(("name", "key", "value"), LIMITS)
def test_tidy_at_each_parameter_s_limits(name, key, value):
    assert stage.check(load(name), Brief(parameters={key: value})) == []


@pytest.mark.parametrize("name", SIMULATED)
def test_tidy_for_twenty_seeds(name):
    assert {
        seed: it for seed in range(20) if (it := stage.check(load(name), Brief(seed=seed)))
    } == {}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", OWN_DATA)
def test_tidy_on_every_shape_of_table(name, shape):
    assert_tidy_or_fairly_refused(name, shape, seed=0)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(OWN_DATA), st.sampled_from(list(SHAPES)), st.integers(1, 10_000))
def test_tidy_on_generated_tables(name, shape, seed):
    assert_tidy_or_fairly_refused(name, shape, seed)


def assert_tidy_or_fairly_refused(name, shape, seed):
    faults = []

    def look(scene, beat, at_end):
        if at_end:
            faults.extend((beat, *it) for it in find_faults(scene.mobjects, scene.context))

    try:
        performance = watch(name, look, step=0, data=table(shape, seed))
    except UnsuitableDataError:
        assert shape in DEGENERATE | MAY_ALSO_REFUSE.get(name, set())
        return
    assert faults == []
    assert all(map(math.isfinite, performance.numbers.values()))
    assert not re.search(r"\b(nan|inf)\b|\+ −|= <", " ".join(b.text for b in performance.beats))


@pytest.mark.parametrize("name", sorted(set(OWN_DATA) - {"by-hand"}))
def test_every_mark_can_be_drawn_in_mid_motion_when_only_some_rows_are(name):
    drawn = []

    def look(scene, beat, at_end):
        drawn.extend(
            mark.shapes() for mark in pictures(scene.mobjects) if isinstance(mark, stage.Mark)
        )

    watch(name, look, step=9, data=table("many-rows"))
    assert len(drawn) > 100


@pytest.mark.parametrize("name", ["residual-plots", "regression-table", "t-test", "summary"])
def test_a_line_that_rests_on_one_point_is_called_that(name):
    assert "one far point" in script(name, data=table("wild-point"))
    assert "one far point" not in script(name)
