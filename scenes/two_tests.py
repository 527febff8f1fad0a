import numpy as np

import mathcore
from statreel.stage import STAGE, Anchor, Bells, Boxes, Cell, Clip, Cloud, Dots, Knob, Label, Mark, Plot, Rule
from statreel.stage import Segments, Tag, Trend
from statreel.stage import beat, dashed_line, enter, figure, leave, parameter, percent, rounded, short, simulated
from statreel.stage import span_of, together

HIGH = 2.0
"""The first score to follow, in SDs."""
LEFT, RIGHT = STAGE.columns(3, 2)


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
        self.know(
            expected=short(self.other.expected_z(HIGH), 2), lower=figure(self.other.chance_lower(HIGH), percent())
        )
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
        self.names: list[Tag] = []
        self.follow(self.top, "top tenth's average: {score}", "text", "top")
        self.follow(self.bottom, "bottom tenth's: {score}", "second", "bottom")

    @beat("Look at the top tenth's lead over the average. About half of it is skill, and the rest is luck.")
    def skill_and_lead(self) -> None:
        skill = self.tests.mean_skill(self.top.rows)
        mean = Rule(self.plot, y=self.tests.mean)
        parts = Segments(
            self.plot, skill, [self.tests.mean, skill], skill, [skill, self.top.x_mean], thickness=14, layer=-5
        )
        self.lead: list[Mark] = [parts.set(colour=["doubt", "residual"])]
        for words, y, colour in (("skill", self.tests.mean, "doubt"), ("luck", self.top.x_mean, "residual")):
            self.lead.append(Tag(words, self.plot.at(skill, (y + skill) / 2), side="right", size=40, colour=colour))
        self.names.append(
            Tag("everyone's average", self.plot.at(self.plot.x_at(1), self.tests.mean), side="bottom", colour="chance")
        )
        self.play(enter(mean, self.names[-1]), self.diagonal_name.leave(), self.cloud.to(opacity=0.25))
        self.wait_for("About")
        self.play(parts.enter(seconds=2, lag=0.5), enter(*self.lead[1:], stagger=1.2))

    @beat(
        "Test them again, with every skill as it was. Only the luck is new. Both groups slide towards the middle. This is regression to the mean."
    )
    def new_luck(self) -> None:
        self.play(leave(*self.lead), self.cloud.to(opacity=self.cloud.usual_opacity))
        self.wait_for("Only")
        self.play(self.cloud.to(y=self.fit.y, seconds=4), self.plot.to(y_title="Score on the second test"))

    @beat(
        "That can fool us. Give a useless pill to a random half of the bottom tenth. They improve, so it seems to work."
    )
    def treatment(self) -> None:
        self.splits = [mathcore.gains_of_halves(self.fit, self.bottom.rows, self.rng) for _ in range(5)]
        self.gains = Knob(self.splits[0])
        self.chart = Plot(
            RIGHT, (0, 4), (0, 1.25 * np.max(self.splits)), y_title="Average gain on the second test", ticks="y"
        )
        self.play(leave(*self.names), self.cloud.to(muted=~self.bottom.rows))
        self.play(together(self.plot.to(box=LEFT), self.chart.enter(), stagger=0.7))
        self.wait_for("They")
        self.show_gain(0, "with the pill")

    @beat(
        "But the other half improves too. Split them anew, and the gap shifts: it is only chance. A treatment needs a comparison group."
    )
    def comparison(self) -> None:
        self.show_gain(1, "without it")
        self.wait_for("Split")
        for gains in self.splits[1:]:
            self.play(self.gains.to(gains, seconds=0.5))
            self.wait(0.6)

    @beat(
        "Now plot the second score against the first, and fit a line. About half of any lead is skill, which lasts. So the slope is about a half: {slope}."
    )
    def half_slope(self) -> None:
        others = self.marks_on(self.plot, but=(self.cloud, self.diagonal))
        self.play(leave(self.chart, *self.marks_on(self.chart), *others))
        turn = self.plot.to(box=STAGE, x=self.plot.y_span(), x_title="Score on the first test", seconds=2.2)
        self.play(turn, self.cloud.to(x=self.fit.x, muted=0.4, seconds=2.2))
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
        "Follow the people who scored +{high} SD. In theory, they average r times that the next time: +{expected} SD."
    )
    def high_scorers(self) -> None:
        other = self.other
        self.first, self.second = other.score_at(HIGH), other.score_at(other.expected_z(HIGH))
        start = Dots(self.plot, self.first, self.first, colour="text", marker="ring", radius=14)
        self.dot = Dots(self.plot, self.first, self.first, colour="text")
        sd = other.retest_sd
        x, y = (other.score_at(-0.3), other.score_at(3.9)), (self.second - 3.5 * sd, self.second + 3.5 * sd)
        near = np.abs(other.fit.x - self.first) < 0.2 * other.score_sd
        self.play(self.plot.to(x=x, y=y), self.cloud.to(pinning=0.0, muted=0.8 * ~near, swell=1.0 * near))
        self.play(enter(start, self.dot, Tag("+{high} SD", start, side="top-left", size=40), stagger=0))
        self.play(self.dot.to(y=self.second, seconds=1.2))
        clear = self.plot.area().slice(0, 0.55)
        self.play(
            Tag("{reliability} × {high} = +{expected} SD", self.dot, side="bottom-left", size=40, within=clear).enter()
        )

    @beat(
        "If their scores follow a bell curve, then {lower} of them do worse. Nobody got less able: their luck just did not come back."
    )
    def most_do_worse(self) -> None:
        bell = Bells(self.plot, self.first, self.second, self.other.retest_sd, 0.8 * self.other.score_sd)
        self.play(bell.enter(seconds=1.8), self.cloud.to(muted=0.8, swell=0.0))
        self.lower = bell.below(self.first)
        self.play(self.lower.appear(), Tag("{lower} score lower", self.lower, side="bottom-right", size=40).enter())

    def follow(self, group: mathcore.GroupMean, words: str, colour: str, side: Anchor) -> None:
        """A line that keeps to a group's average score, and an arrow from where that began."""
        score = Cell(lambda: mathcore.group_mean(self.cloud.fit(), group.rows).y_mean)
        rule = Rule(self.plot, y=score, colour=colour, dashed=False, thickness=4, layer=-10)
        edge, skill = self.plot.x_span()[side == "bottom"], self.tests.mean_skill(group.rows)
        name = Tag(words, self.plot.at(edge, score), side=side, colour=colour, size=38, score=rounded(score, 0))
        self.names.append(name)
        self.play(enter(rule, name, stagger=0.5))
        self.add(Rule(self.plot, y=group.x_mean, colour=colour, opacity=0.5, thickness=2))
        self.add(
            Segments(self.plot, skill, group.x_mean, skill, score, colour="fit", thickness=8, tips="arrow", layer=-5)
        )

    def show_gain(self, half: int, words: str) -> None:
        x, gain = 1 + 2 * half, Cell(lambda: self.gains()[half])
        bar = Boxes(self.chart, x - 0.6, 0, x + 0.6, gain, colour="second", fill=0.7 - 0.5 * half)
        name = Label(
            words + "\n{gain}", self.chart.at(x, gain), anchor="bottom", offset=(0, 14), size=38, gain=rounded(gain, 1)
        )
        self.play(together(bar.enter(seconds=1.2), name.enter(), stagger=0.8))
