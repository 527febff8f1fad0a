"""The data sets of the page's playground, each with its best fit and the reach of its sliders."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from statreel import bundled
from statreel.dataset import Dataset, Quantity
from statreel.figures import whole
from statreel.pipeline.job import Job

if TYPE_CHECKING:
    from mathcore import Fit

SIMULATED = "Simulated data"
SAME_FIT = "Simulated data with the same fit as the lecture's"
SAMPLE = "A random sample of the lecture's data"
SHARED = "The lecture's data"

MOST_POINTS = 1000
_MOST_SIMULATED_POINTS = 300
_USUAL_TABLE = "engel"
_PRACTICE_CLOUDS = 20
# From further than this many SDs, the intercept is too long a lever for a slider.
_FURTHEST_ZERO = 4

type Cloud = dict[str, Any]


def labels(jobs: Iterable[Job]) -> list[str]:
    """The words that go with the clouds."""
    table, is_public = _lecture_table(jobs)
    own = [table.predictor.label, table.response.label, *[table.source] * is_public]
    return [*own, SIMULATED, SAME_FIT, SHARED, SAMPLE]


def clouds(
    jobs: Iterable[Job], share_data: bool, seed: int, words: Callable[[str], str]
) -> list[Cloud]:
    """The lecture's own cloud, then those behind "New data"."""
    from mathcore import fit

    rng = np.random.default_rng(seed)
    practice = [
        _cloud(_practice(rng), Quantity("x", "x"), Quantity("y", "y"), words(SIMULATED), words)
        for _ in range(_PRACTICE_CLOUDS)
    ]
    table, is_public = _lecture_table(jobs)
    real = fit(table.x, table.y)
    if real.y_is_constant:
        return practice
    shown = _rows(real, rng) if is_public or share_data else None
    if shown is None:
        shown, source = _stand_in(real, rng), SAME_FIT
    elif shown.n < real.n:
        source = SAMPLE
    else:
        source = table.source if is_public else SHARED
    caption = f"{words(source)} (n = {whole(shown.n)})"
    return [_cloud(shown, table.predictor, table.response, caption, words), *practice]


def _lecture_table(jobs: Iterable[Job]) -> tuple[Dataset, bool]:
    """The first table that a clip is given, or else Engel's, and whether it is public."""
    for job in jobs:
        if job.table is not None:
            return job.table, job.options.data in bundled.NAMES
    return bundled.load(_USUAL_TABLE), True


def _rows(real: Fit, rng: np.random.Generator) -> Fit | None:
    """The rows or a sample of them, or None if the sample has no line to find."""
    from mathcore import fit

    # In no order, since a table's order may be that of the class list.
    rows = rng.permutation(real.n)[:MOST_POINTS]
    x, y = real.x[rows], real.y[rows]
    return fit(x, y) if np.ptp(x) and np.ptp(y) else None


def _stand_in(real: Fit, rng: np.random.Generator) -> Fit:
    """Fresh points that take nothing from the rows but their count, means, SDs and r."""
    from mathcore import Line, Model, restandardised

    noise = Model(Line(0, 0, 0)).sample(min(real.n, _MOST_SIMULATED_POINTS), rng)
    return restandardised(
        noise, x_mean=real.x_mean, y_mean=real.y_mean, x_sd=real.x_sd, y_sd=real.y_sd, r=real.r
    )


def _practice(rng: np.random.Generator) -> Fit:
    from mathcore import Line, Model

    line = Line(5, rng.uniform(10, 20), rng.choice([-1, 1]) * rng.uniform(0.3, 1.8))
    return Model(line, sd=rng.uniform(0.8, 3)).sample(int(rng.integers(10, 31)), rng)


def _cloud(
    best: Fit, across: Quantity, up: Quantity, source: str, words: Callable[[str], str]
) -> Cloud:
    """The student's line is a slope and a height at `pivot`, which is 0 wherever it can be."""
    near_zero = abs(best.x_mean) <= _FURTHEST_ZERO * best.x_sd
    pivot = 0.0 if near_zero else round(best.x_mean, -math.floor(math.log10(best.x_sd)))
    steepest = 2 * best.sd_ratio
    # Centred on the flat line, so that where a slider stands gives nothing away.
    reach = steepest * abs(best.x_mean - pivot) + 2 * best.y_sd
    return {
        "x": best.x.tolist(),
        "y": best.y.tolist(),
        "across": _axis(best.x, words(across.label), across.is_year),
        "up": _axis(np.append(best.y, best.line(best.x)), words(up.label), up.is_year),
        "source": source,
        "pivot": pivot,
        "best": {"slope": best.slope, "height": best.line(pivot)},
        "start": {"slope": 0.0, "height": best.y_mean},
        "slopes": [-steepest, steepest],
        "heights": [best.y_mean - reach, best.y_mean + reach],
        "slopeScale": best.sd_ratio,
        # Far from x = 0, as with years, a rounded slope would make the equation miss the data.
        "slopeDigits": 3 + min(int(math.log10(max(abs(best.x_mean) / best.x_sd, 1))), 8),
        "heightScale": best.y_sd,
        "ssr": best.ssr,
        "tss": best.tss,
    }


def _axis(values: np.ndarray, label: str, is_year: bool) -> dict[str, Any]:
    margin = 0.08 * np.ptp(values)
    ends = [float(values.min() - margin), float(values.max() + margin)]
    return {"range": ends, "label": label, "isYear": is_year}
