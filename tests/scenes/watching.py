"""Run a clip, and read what it draws back into numbers, as a viewer would."""

import re
from functools import cache
from string import printable

import numpy as np
import statsmodels.api as sm
from scipy.optimize import linprog

from statreel import bundled, catalog, stage
from statreel.brief import Brief
from statreel.engine.renderer import Renderer
from statreel.engine.shapes import Glyphs
from statreel.stage.typeset import set_words
from statreel.stage.wording import Slot

FPS = 20


def load(name):
    return catalog.load(catalog.find(name))


def watch(name, look=None, *, step=7, **brief):
    """Perform a clip. `look(scene, beat, at_end)` sees every step-th moving frame, and each
    beat's end. Returns the performance."""
    renderer, scenes, last = Renderer((960, 540), FPS), [], [None]

    class Watched(load(name)):
        def setup(self):
            scenes.append(self)

    def in_motion():
        if not scenes[0].is_current_animation_frozen_frame() and last[0] != renderer.frame:
            last[0] = renderer.frame
            look(scenes[0], scenes[0].current_beat, False)

    def at_end(scene, beat):
        look(scene, beat.name, True)

    if look:
        renderer.step = step
        renderer.before_frame.append(in_motion)
    return stage.perform(Watched, Brief(**brief), renderer, at_end if look else None)


def during(name, beats, check, *marks, **brief):
    """Run `check(scene)` in mid-motion and at the ends of these beats, whenever the scene's marks
    of these names are whole. Returns what it returned, of which there must be some."""
    results = []

    def look(scene, beat, at_end):
        shown = (is_whole(scene, getattr(scene, mark, None)) for mark in marks)
        if beat in beats.split() and all(shown):
            results.append(check(scene))

    watch(name, look, **brief)
    assert results
    return results


def at_end_of(name, beat, read, **brief):
    """What `read(scene)` gives when a beat has ended."""
    results = []
    watch(
        name,
        lambda scene, now, end: end and now == beat and results.append(read(scene)),
        step=0,
        **brief,
    )
    return results[0]


def figures(name, *keys, **brief):
    numbers = watch(name, **brief).numbers
    return [numbers[key] for key in keys]


def assert_close(actual, expected, atol=1e-6):
    np.testing.assert_allclose(actual, expected, rtol=1e-7, atol=atol)


def script(name, **brief):
    return " ".join(beat.text for beat in watch(name, **brief).beats)


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


ENGEL, CRIME = bundled.load("engel"), bundled.load("crime")
ENGEL_FIT, CRIME_FIT = ols(ENGEL.x, ENGEL.y), ols(CRIME.x, CRIME.y)


def quantile_fit(x, y, quantile=0.5):
    """Intercept and slope, by linear programming."""
    n = len(x)
    costs = np.r_[0, 0, np.full(n, quantile), np.full(n, 1 - quantile)]
    equations = np.c_[np.ones(n), x, np.eye(n), -np.eye(n)]
    return linprog(
        costs, A_eq=equations, b_eq=y, bounds=[(None, None)] * 2 + [(0, None)] * 2 * n
    ).x[:2]


def is_whole(scene, mark):
    """Whether a mark is on the stage, and has finished entering."""
    return mark in scene.mobjects and np.min(mark.grown()) == 1 and np.min(mark.presence()) == 1


@cache
def _alphabet():
    letters = {}
    for character in printable.strip() + "−×":
        number = Slot("", None, character, stage.figure(0))
        for block in (set_words([character]), set_words([number])):
            letters[block.outlines[0]] = character
    return letters


def spelt(glyphs):
    """The characters whose outlines these are, without spaces. Maths symbols read as ?."""
    return "".join(_alphabet().get(outline, "?") for outline in glyphs.outlines)


def numbers_in(text):
    """The numbers that a label, tag or formula draws."""
    return _numbers(spelt(text.glyphs()))


def _numbers(characters):
    found = re.findall(r"(−?\d[\d,]*\.?\d*)(M?)", characters)
    return [float(n.replace(",", "").replace("−", "-")) * (1e6 if m else 1) for n, m in found]


def in_data_units(plot, points):
    """Screen points as x and y, judged only by the plot's drawn ticks and their labels.

    An axis with fewer than two ticks in sight gives NaN.
    """
    strokes, *words = plot.shapes()
    labels = [spelt(shape) for shape in words if isinstance(shape, Glyphs)]
    ticks = list(zip(strokes.starts[2:], strokes.ends[2:], labels, strict=False))
    columns = []
    for axis in (0, 1):
        marked = [(a[axis], _numbers(text)[0]) for a, b, text in ticks if a[axis] == b[axis]]
        scale = np.polyfit(*np.transpose(marked), 1) if len(marked) > 1 else [np.nan, np.nan]
        columns.append(np.polyval(scale, np.asarray(points)[..., axis]))
    return columns


def drawn_dots(dots):
    return in_data_units(dots.space, dots.shapes()[0].centres)


def drawn_ends(mark):
    """x0, y0, x1, y1 of a mark's strokes or rectangles."""
    shape, *heads = mark.shapes()
    starts, ends = shape.starts, shape.ends
    if getattr(mark, "tips", "") == "arrow":
        ends = heads[0].points[:, 0]
    return *in_data_units(mark.space, starts), *in_data_units(mark.space, ends)


def drawn_path(curve):
    """x and y of each of a mark's curves or outlines."""
    return in_data_units(curve.space, curve.shapes()[0].points)


def drawn_share(part, whole):
    """The area of one mark's rectangles on the screen, as a share of another's."""
    first, second = (
        np.abs(np.prod(it.ends - it.starts, axis=1)).sum()
        for it in (part.shapes()[0], whole.shapes()[0])
    )
    return first / second


def drawn_lines(trend):
    """Intercepts and slopes. NaN for a line that has no length on the screen."""
    x0, y0, x1, y1 = drawn_ends(trend)
    slopes = (y1 - y0) / np.where(np.isclose(x0, x1, rtol=1e-9), np.nan, x1 - x0)
    return y0 - slopes * x0, slopes


def drawn_line(trend):
    intercepts, slopes = drawn_lines(trend)
    return intercepts[0], slopes[0]


def drawn_counts(histogram):
    """How many values each bar stands for, supposing that all that have landed are in view."""
    x0, _, x1, _ = drawn_ends(histogram)
    bars = histogram.shapes()[0]
    tops = np.zeros(histogram.bins.count)
    which = np.digitize((x0 + x1) / 2, histogram.bins.edges) - 1
    np.maximum.at(tops, which, bars.ends[:, 1] - histogram.plot.area().bottom)
    return tops / tops.sum() * histogram.landed()
