"""Samples from a line that is known, to see what fitting gets right and wrong."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mathcore.arrays import Floats, Mask, centre, dot
from mathcore.checks import DataError, check_count, check_sample_size
from mathcore.distributions import t_critical
from mathcore.estimate import Interval, middle_interval
from mathcore.least_squares import Solution, solve
from mathcore.line import Line, Lines
from mathcore.quantiles import quantile_lines
from mathcore.regression import Fit, fit


@dataclass(frozen=True)
class Model:
    """Y = a + bX + noise, with X uniform over `x_range`."""

    line: Line
    sd: float = 1.0
    """The SD of normal noise, or the scale of t noise."""
    x_range: tuple[float, float] = (0.0, 10.0)
    tail_df: float | None = None
    """For heavy tails, the degrees of freedom of t noise. None means normal noise."""

    def __post_init__(self) -> None:
        if not (self.sd >= 0 and self.x_range[0] < self.x_range[1]):
            raise DataError("A model needs an SD of 0 or more, and an x range from low to high.")
        if self.tail_df is not None and not self.tail_df > 0:
            raise DataError(f"t noise needs degrees of freedom above 0, not {self.tail_df:g}.")

    @property
    def x_sd(self) -> float:
        return Interval(*self.x_range).width / math.sqrt(12)

    @property
    def r_squared(self) -> float:
        """The population R². It is 0 for t noise on 2 df or fewer, whose variance is infinite."""
        signal, noise = (self.line.slope * self.x_sd) ** 2, self.sd**2
        if self.tail_df is not None and noise:
            noise *= self.tail_df / (self.tail_df - 2) if self.tail_df > 2 else math.inf
        return signal / (signal + noise) if signal else 0.0

    def slope_se(self, sample: Fit) -> float:
        """The true SE of a slope that is fitted at this sample's x, under normal noise."""
        return self.sd / math.sqrt(sample.sxx)

    def noise(self, shape: int | tuple[int, ...], rng: np.random.Generator) -> Floats:
        """Noise before it is multiplied by `sd`."""
        if self.tail_df is None:
            return rng.standard_normal(shape)
        return rng.standard_t(self.tail_df, shape)

    def shed(self, x: Floats, rng: np.random.Generator) -> Floats:
        """A y for each of these x."""
        return self.line(x) + self.sd * self.noise(x.shape, rng)

    def sample(self, n: int, rng: np.random.Generator) -> Fit:
        """One sample of n points, fitted."""
        return self.samples(1, n, rng).fit(0)

    def samples(self, count: int, n: int, rng: np.random.Generator) -> Samples:
        """`count` samples of n points each."""
        check_count("samples", count)
        check_sample_size(n)
        return Samples(self, rng.random((count, n)), self.noise((count, n), rng))


@dataclass(frozen=True, eq=False)
class Coverage:
    """One confidence interval for the slope from each sample."""

    truth: float
    low: Floats
    high: Floats

    @property
    def misses(self) -> Mask:
        """Which intervals do not hold the true slope."""
        return (self.low > self.truth) | (self.high < self.truth)

    @property
    def missed(self) -> int:
        return int(np.count_nonzero(self.misses))

    @property
    def held(self) -> int:
        return len(self.low) - self.missed

    @property
    def share_held(self) -> float:
        return self.held / len(self.low)


@dataclass(frozen=True, eq=False)
class Samples:
    """Samples from a model, one to a row. The draws stay while the model's settings change."""

    model: Model
    places: Floats = field(repr=False)
    """Where each x lies in its range, from 0 to 1."""
    noise: Floats = field(repr=False)

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def x(self) -> Floats:
        low, high = self.model.x_range
        return low + (high - low) * self.places

    @cached_property
    def y(self) -> Floats:
        return self.model.line(self.x) + self.model.sd * self.noise

    @cached_property
    def lines(self) -> Lines:
        """Each sample's least-squares line."""
        return self._solution.lines

    @cached_property
    def absolute_lines(self) -> Lines:
        """Each sample's absolute-distance line."""
        return quantile_lines(self.x, self.y)

    @property
    def slope_ses(self) -> Floats:
        """Each sample's classical SE for its slope."""
        residuals = self._solution.residuals
        return np.sqrt(dot(residuals, residuals) / self._df / self._solution.sxx)

    @property
    def slope_sd(self) -> float:
        """How much the least-squares slopes really vary, and 0 for a single sample."""
        return self.lines.slope_sd

    @property
    def formula_se(self) -> float:
        """What the formula expects under normal noise: sd / (sx √(n - 1)), at the average Sxx."""
        return self.model.sd / math.sqrt(self._solution.sxx.mean())

    @property
    def squares_win(self) -> bool:
        """Whether the least-squares slopes have a smaller IQR than the absolute-distance ones."""
        return iqr(self.lines.slopes) < iqr(self.absolute_lines.slopes)

    def fit(self, index: int) -> Fit:
        """One sample's whole fit."""
        return fit(self.x[index], self.y[index])

    def wobble(self, position: float) -> Fit:
        """The first sample's x, with noise that flows from one sample's to the next one's.

        Normal noise keeps its distribution all the way, which a straight blend would shrink.
        """
        index, part = divmod(position, 1)
        start, end = (self.noise[(int(index) + step) % len(self)] for step in (0, 1))
        noise = math.cos(part * math.pi / 2) * start + math.sin(part * math.pi / 2) * end
        return Samples(self.model, self.places[:1], noise[np.newaxis]).fit(0)

    def at_one_set_of_x(self) -> Samples:
        """The first sample's x in every sample. The one with the median slope comes first."""
        shared = replace(self, places=np.broadcast_to(self.places[:1], self.places.shape))
        typical = np.argsort(shared.lines.slopes)[len(self) // 2]
        return replace(shared, noise=np.roll(self.noise, -typical, axis=0))

    def with_sd(self, sd: float) -> Samples:
        """The same draws, with more or less noise."""
        return replace(self, model=replace(self.model, sd=sd))

    def with_x_range(self, low: float, high: float) -> Samples:
        """The same draws, with x spread over another range."""
        return replace(self, model=replace(self.model, x_range=(low, high)))

    def with_n(self, n: int) -> Samples:
        """The first n points of each sample."""
        check_sample_size(n)
        return replace(self, places=self.places[:, :n], noise=self.noise[:, :n])

    def coverage(self, level: float = 0.95) -> Coverage:
        """Each sample's interval for the slope, against the truth."""
        slopes, margins = self.lines.slopes, t_critical(level, self._df) * self.slope_ses
        return Coverage(self.model.line.slope, slopes - margins, slopes + margins)

    @property
    def _df(self) -> int:
        return int(self.places.shape[1]) - 2

    @cached_property
    def _solution(self) -> Solution:
        return solve(self.x, self.y)


def iqr(values: Floats) -> float:
    """The width of the middle half: a measure of spread that heavy tails do not upset."""
    return middle_interval(values, 0.5).width


def refitted_lines(base: Fit, count: int, rng: np.random.Generator) -> Lines:
    """The lines that new samples would give, if this fit were the truth, with normal noise."""
    lifts, turns = rng.standard_normal((2, count))
    heights = base.line.y0 + lifts * base.residual_se / math.sqrt(base.n)
    return Lines(np.full(count, base.line.x0), heights, base.slope + turns * base.slope_se)


@dataclass(frozen=True, eq=False)
class Overfit:
    """A fit with 0, 1, 2, ... more predictors that are pure noise, one to a row."""

    explained: Floats
    """What they take from the RSS. It never falls."""
    junk: Floats


def with_junk(base: Fit, count: int, rng: np.random.Generator) -> Overfit:
    """Add `count` useless predictors, one at a time."""
    if not 0 <= count <= base.df or base.y_is_constant:
        raise DataError(f"These data have no room for {count} more predictors.")
    predictors = np.vstack([base.x_gaps / base.x_sd, rng.standard_normal((count, base.n))])
    directions = np.linalg.qr(centre(predictors)[0].T).Q.T
    weights = dot(directions, base.residuals)
    return Overfit((weights**2).cumsum(), predictors[1:])
