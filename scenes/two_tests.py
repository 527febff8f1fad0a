import numpy as np
from manim import Wait

import mathcore
from statreel.stage import STAGE, Anchor, Bells, Cell, Clip, Cloud, Dots, Plot, Rule, Segments, Tag, Trend, Trial
from statreel.stage import appear, beat, dashed_line, enter, figure, flight, leave, parameter, percent, rounded, short
from statreel.stage import simulated, span_of, together

HIGH = 2.0
"""The first score to follow, in SDs."""


class TwoTests(Clip):
    """Why do the best do worse the second time, and the worst do better?"""

    title = "Two tests, the same people"
    source = "Simulated data"
    own_data = False
    people = parameter(2000, "How many people take the tests", 500, 5000)
    r = parameter(0.7, "The correlation between the tests in the last part", 0.1, 0.95)

    def prepare(self) -> None:
        self.tests = mathcore.simulate_retest(self.people, self.rng)
        self.other = self.tests.with_reliability(self.r)
        self.use(simulated(self.tests.fit))
        self.bottom, self.top = mathcore.tail_groups(self.fit)
        self.know(slope=rounded(self.fit.slope, 2), reliability=rounded(self.r, 2), high=short(HIGH))
        self.know(expected=short(self.other.expected_z(HIGH), 2))
        self.know(lower=figure(self.other.chance_lower(HIGH), percent()))
        skills, scores = span_of(self.tests.skill, pad=0.03), span_of(self.fit.x, self.fit.y, pad=0.03)
        self.plot = Plot(STAGE, skills, scores, x_title="Skill", y_title="Score")
        self.cloud = Cloud(self.plot, self.tests.skill, self.tests.skill)
        self.diagonal = dashed_line(self.plot, mathcore.Line(0, 0, 1))

    @beat("{n} people take a test. Each score is their skill, plus some luck on the day.")
    def skill_and_luck(self) -> None:
        self.diagonal_name = Tag("skill alone", self.diagonal, side="bottom-right")
        self.play(enter(self.plot, self.cloud, stagger=0.4))
        self.play(enter(self.diagonal, self.diagonal_name))
        self.wait_for("plus")
        self.play(self.cloud.to(y=self.fit.x, seconds=2.2, lag=0.4), self.plot.to(y_title="Score on the first test"))

    @beat("Pick the top and bottom tenths. Most at the top lie above the dashes: skilled, but lucky too.")
    def two_groups(self) -> None:
        ends = self.top.rows | self.bottom.rows
        colours = np.select([self.top.rows, self.bottom.rows], ["text", "second"], "data")
        radii = np.where(ends, 5, self.cloud.usual_radius)
        self.play(self.cloud.to(colour=colours, muted=~ends, radius=radii))
        self.top_score = self.follow(self.top, "top tenth's average: {score}", "text", "top")
        self.follow(self.bottom, "bottom tenth's: {score}", "second", "bottom")

    @beat("Look at the top tenth's lead over the average. About half of it is skill, and the rest is luck.")
    def skill_and_lead(self) -> None:
        mean, skill = self.tests.mean, self.tests.mean_skill(self.top.rows)
        self.play(Rule(self.plot, y=mean).enter(), self.diagonal_name.leave(), self.cloud.to(opacity=0.3))
        self.parts: list[Tag] = []
        for words, ends, colour in (("skill", (mean, skill), "doubt"), ("luck", (skill, self.top_score), "residual")):
            part = Segments(self.plot, skill, ends[0], skill, ends[1], colour=colour, thickness=22, layer=-5)
            self.parts.append(Tag(words, part, side="right", size=44))
            self.play(enter(part, self.parts[-1], stagger=0.6))

    @beat("Test them again, with every skill as it was. Only the luck is new, and it averages out.")
    def new_luck(self) -> None:
        self.play(self.cloud.to(opacity=0.6, seconds=1.5), leave(*self.parts))
        self.play(self.cloud.to(y=self.fit.y, seconds=4), self.plot.to(y_title="Score on the second test"))

    @beat("Both groups have slid towards the middle. This is regression to the mean.")
    def regression(self) -> None:
        x, groups = self.plot.x_at(0.5), (self.top, self.bottom)
        was, now = zip(*((group.x_mean, group.y_mean) for group in groups), strict=True)
        self.play(Segments(self.plot, x, was, x, now, colour="fit", thickness=10, tips="arrow").enter(seconds=2))

    @beat(
        "That can fool us. Go back to the first test, and take the bottom tenth. Give a random half of them a useless pill."
    )
    def treatment(self) -> None:
        first, second = self.fit.x[self.bottom.rows], self.fit.y[self.bottom.rows]
        self.chart = Plot(STAGE.rows(1, 20)[1], (0, 2), span_of(first, second, pad=0.02), y_title="Score", axes="y")
        self.trial = Trial(self.chart, first, second, self.rng)
        people = Dots(self.plot, self.tests.skill[self.bottom.rows], second, radius=5, colour="second")
        self.play(leave(*self.marks_on(self.plot)), people.appear())
        self.play(people.to(y=first, seconds=1.2), self.plot.to(y_title="Score on the first test"))
        self.play(
            flight(people, self.trial.dots, 2),
            leave(people, self.plot),
            together(Wait(0.6), self.chart.enter(), stagger=1),
        )
        self.wait_for("Give")
        self.play(self.trial.name(0, "with the pill"), self.trial.name(1, "without it"))

    @beat("On the second test they improve, so the pill seems to work. But the other half improves too.")
    def comparison(self) -> None:
        self.play(self.trial.retest(0))
        self.wait_for("But")
        self.play(self.trial.retest(1))

    @beat(
        "Any gap between the halves is chance: other splits give other gaps. So a treatment needs a comparison group."
    )
    def other_splits(self) -> None:
        for _ in range(3):
            self.play(self.trial.split_anew())
            self.wait(0.7)

    @beat(
        "Back to everyone. Plot the second score against the first, and fit a line. On average, half of a lead lasts. So the slope is about a half: {slope}."
    )
    def half_slope(self) -> None:
        self.plot.jump(x=self.plot.y_span(), x_title="Score on the first test", y_title="Score on the second test")
        self.play(leave(self.chart, *self.trial))
        self.cloud.set(x=self.fit.x, muted=0.4, opacity=self.cloud.usual_opacity)
        self.play(appear(self.plot, self.cloud, self.diagonal))
        self.wait_for("and fit")
        self.line = Trend(self.plot, self.diagonal.line())
        self.play(Tag("same score", self.diagonal, side="top-left").enter(), self.line.appear())
        self.play(self.line.to(line=self.fit.line, seconds=1.5))
        self.play(Tag("slope {slope}", self.line, side="bottom", slope=lambda: self.line.line().slope).enter())

    @beat("Now picture a different test, whose two scores have r = {reliability}. In SD units, the slope is r.")
    def real_retest(self) -> None:
        units, other = (self.tests.mean, self.tests.score_sd), self.other
        self.play(
            self.plot.to(x_units=units, y_units=units, x_title="First test, in SDs", y_title="Second test, in SDs"),
            self.cloud.to(colour="data", radius=self.cloud.usual_radius, muted=0.5),
        )
        self.play(self.cloud.to(x=other.fit.x, y=other.fit.y, seconds=2), self.line.to(line=other.true_line, seconds=2))

    @beat(
        "Follow the people who scored about +{high} SD. In theory, they average r times that the next time: +{expected} SD."
    )
    def high_scorers(self) -> None:
        other = self.other
        self.first, self.second = other.score_at(HIGH), other.score_at(other.expected_z(HIGH))
        start = Dots(self.plot, self.first, self.first, colour="text", marker="ring", radius=14)
        self.dot = Dots(self.plot, self.first, self.first, colour="text")
        sd = other.retest_sd
        x, y = (other.score_at(-0.3), other.score_at(3.9)), (self.second - 3.5 * sd, self.second + 3.5 * sd)
        is_near = np.abs(other.fit.x - self.first) < 0.25 * other.score_sd
        self.near = Dots(self.plot, other.fit.x[is_near], other.fit.y[is_near], radius=7, layer=-18)
        self.play(self.near.enter(), self.cloud.to(muted=1.0, pinning=0.0))
        self.play(self.plot.to(x=x, y=y, seconds=1.5))
        above, below = self.plot.area().slice(0, 0.5).rows(1, 1, gap=0)
        self.play(enter(start, self.dot, Tag("+{high} SD", start, side="left", size=42, within=above), stagger=0))
        self.play(self.dot.to(y=self.second, seconds=1.2))
        self.play(Tag("{reliability} × {high} = +{expected} SD", self.dot, side="left", size=42, within=below).enter())

    @beat(
        "If their scores follow a bell curve, then {lower} of them do worse. Nobody got less able: their luck just did not come back."
    )
    def most_do_worse(self) -> None:
        bell = Bells(self.plot, self.first, self.second, self.other.retest_sd, 0.8 * self.other.score_sd)
        level = Rule(self.plot, y=self.first, colour="text", thickness=2)
        self.play(bell.enter(seconds=1.8), level.enter(), self.near.to(muted=self.near.y() > self.first))
        self.lower = bell.below(self.first).set(fill=0.3)
        self.play(self.lower.appear(), Tag("{lower} score lower", self.lower, side="bottom-right", size=42).enter())

    def follow(self, group: mathcore.GroupMean, words: str, colour: str, side: Anchor) -> Cell[float]:
        """A line that keeps to a group's average score, over a faint one where that began."""
        score = Cell(lambda: mathcore.group_mean(self.cloud.fit(), group.rows).y_mean)
        rule = Rule(self.plot, y=score, colour=colour, dashed=False, thickness=4, layer=-10)
        edge = self.plot.at(self.plot.x_span()[side == "bottom"], score)
        self.play(enter(rule, Tag(words, edge, side=side, colour=colour, size=38, score=rounded(score, 0))))
        self.add(Rule(self.plot, y=group.x_mean, colour=colour, opacity=0.5, thickness=2))
        return score
