"""Two tests of the same people, where each score is skill plus luck."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mathcore.arrays import Floats, Mask
from mathcore.checks import DataError, check_group, check_sample_size, check_share
from mathcore.distributions import normal_below
from mathcore.line import Line
from mathcore.regression import Fit, fit


@dataclass(frozen=True, eq=False)
class Retest:
    """Everyone's skill, which stays, and their luck on each of two days."""

    mean: float
    skill_sd: float
    luck_sd: float
    draws: Floats = field(repr=False)
    """Three rows of standard normal values: skill, first luck and second luck."""

    @property
    def skill(self) -> Floats:
        skill: Floats = self.mean + self.skill_sd * self.draws[0]
        return skill

    @property
    def luck(self) -> Floats:
        """Two rows: the first day's and the second day's."""
        return self.luck_sd * self.draws[1:]

    @cached_property
    def fit(self) -> Fit:
        """The second scores (y) on the first (x). `tail_groups` gives its top and bottom tenths."""
        first, second = self.skill + self.luck
        return fit(first, second)

    @property
    def score_sd(self) -> float:
        """The SD of scores in the population."""
        return math.hypot(self.skill_sd, self.luck_sd)

    @property
    def reliability(self) -> float:
        """The correlation of the two tests in the population, which is also the true slope."""
        return (self.skill_sd / self.score_sd) ** 2

    def with_reliability(self, r: float) -> Retest:
        """The same people and the same SD of scores, with skill a share r of the variance."""
        check_share("reliability", r)
        sd = self.score_sd
        return replace(self, skill_sd=sd * math.sqrt(r), luck_sd=sd * math.sqrt(1 - r))

    def mean_skill(self, rows: Mask) -> float:
        """A group's average skill."""
        check_group(rows)
        return float(self.skill[rows].mean())

    @property
    def true_line(self) -> Line:
        """In theory, the average second score for each first score."""
        return Line(self.mean, self.mean, self.reliability)

    def score_at(self, z: float) -> float:
        """The score that lies z SDs from the population's mean."""
        return self.mean + z * self.score_sd

    @property
    def retest_sd(self) -> float:
        """In theory, the SD of second scores among people with the same first score."""
        return self.score_sd * math.sqrt(1 - self.reliability**2)

    def expected_z(self, z: float) -> float:
        """In theory, the average second score of those at z the first time, both in SD units."""
        return self.reliability * z

    def chance_lower(self, z: float) -> float:
        """In theory, the share of those at z the first time who score lower the second."""
        return normal_below((z - self.expected_z(z)) * self.score_sd / self.retest_sd)


def simulate_retest(
    n: int,
    rng: np.random.Generator,
    *,
    mean: float = 100.0,
    skill_sd: float = 10.0,
    luck_sd: float = 10.0,
) -> Retest:
    """Test n people twice."""
    check_sample_size(n)
    if not (skill_sd >= 0 and luck_sd > 0):
        raise DataError("A retest needs luck with an SD above 0, and skill with one of 0 or more.")
    return Retest(mean, skill_sd, luck_sd, rng.standard_normal((3, n)))


def random_half(count: int, rng: np.random.Generator) -> Mask:
    """Which of so many people get the treatment."""
    return np.asarray(rng.permutation(count) < count // 2)
