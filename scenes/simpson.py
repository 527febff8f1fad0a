import numpy as np

import mathcore
from mathcore import Reversal
from statreel.stage import STAGE, Box, Clip, Dataset, Grouped, Mark, Segments, Tag, UnsuitableDataError
from statreel.stage import beat, bundled_table, enter, figure, gentle, leave, like, rise_over_run, span_of

MOST_GROUPS = 10
SLIGHT = 0.05
LEFT, RIGHT = STAGE.columns(9, 5, gap=72)


class Simpson(Clip):
    """Can a line fall for everyone together, and rise in every group?"""

    title = "Simpson's paradox"
    data = "clinics"
    needs_scatter = False

    def prepare(self) -> None:
        if self.sample.groups is None:
            raise UnsuitableDataError("This clip compares groups. Name their column with --group.")
        if (count := len(np.unique(self.sample.groups))) > MOST_GROUPS:
            name = self.sample.group_name
            raise UnsuitableDataError(f'This clip compares up to {MOST_GROUPS} groups, and "{name}" has {count:,}.')
        self.clinics = self.sample.bundled == "clinics"
        self.picture = self.grouped(self.sample, STAGE, "", digits=2 if self.clinics else 3)
        self.split = self.picture.split
        if self.split.unfitted:
            self.note("groups too small for a line: {count}", count=len(self.split.unfitted))

    @beat()
    def pooled(self) -> None:
        question = (
            "More of the drug, and a worse recovery. Is the drug harmful?"
            if self.clinics
            else "Is that the whole story?"
        )
        way = self.fit.direction if abs(self.fit.r) > SLIGHT else "is almost flat"
        self.say(f"Across all {{n}} {{rows}}, the line {way}: its slope is {{slope}}. {question}")
        plot, (low, high) = self.picture.plot, self.fit.x_range
        self.names = [Tag("slope {slope}", self.picture.line, size=40)]
        self.play(enter(plot, self.picture.cloud, self.picture.line, *self.names, stagger=0.5))
        self.story: list[Mark] = []
        if self.clinics:
            run, fall = rise_over_run(plot, self.fit.line, self.fit.x_mean - (high - low) / 8, (high - low) / 3)
            self.story += [
                run,
                Tag("more drug", run, size=40),
                fall,
                Tag("worse recovery", fall, side="right", size=40),
            ]
            self.wait_for("More")
            self.play(enter(*self.story, stagger=0.6))

    @beat()
    def colours(self) -> None:
        self.say(
            "But the patients come from two clinics, A and B."
            if self.clinics
            else "The points fall into groups. Give each group its own colour."
        )
        self.play(self.picture.plot.to(box=LEFT), self.picture.line.mute(), leave(*self.names, *self.story))
        self.play(self.picture.colour_in(seconds=2), self.picture.backing.appear())
        members = self.picture.members if self.clinics else []
        self.names = [Tag("clinic {name}", it.dots, side="top-left", name=it.group.name) for it in members]
        if self.names:
            self.play(enter(*self.names))

    @beat()
    def own_lines(self) -> None:
        verdicts = {
            Reversal.REVERSES: f"Every one of them {self.split.direction}! Yet the overall line {self.fit.direction}.",
            Reversal.AGREES: f"Every one of them {self.split.direction} too. There is no paradox here.",
            Reversal.MIXED: "These lines and the overall one do not agree on a direction.",
        }
        self.say("Fit a line within each group. " + verdicts[self.split.verdict])
        self.play(self.picture.fit_each(seconds=3))
        self.play(self.picture.line.unmute(), enter(*self.picture.together))

    @beat()
    def the_reason(self) -> None:
        if self.clinics:
            self.say(
                "Clinic B takes the sicker patients. On average they get more of the drug, and still do worse. That gap between the clinics drags the overall line down."
            )
        else:
            self.say(
                "Mark each group's point of means. The overall line mixes the slopes within the groups with the gaps between them."
            )
        centres, gaps = self.picture.centres()
        if not self.clinics:
            self.play(enter(centres, gaps, stagger=2))
            return
        kinds = zip(self.picture.members, ("A: milder cases", "B: sicker cases"), strict=True)
        self.story = [Tag(words, member.dots, side="top-left", size=38) for member, words in kinds]
        self.play(leave(*self.names), enter(*self.story))
        (x0, x1), (y0, y1) = centres.x(), centres.y()
        across, down = (
            Segments(self.picture.plot, *ends, thickness=6, tips="arrow")
            for ends in ((x0, y0, x1, y0), (x1, y0, x1, y1))
        )
        self.story += (
            across,
            Tag("more drug", across, size=38),
            down,
            Tag("worse recovery", down, side="right", size=38),
        )
        self.wait_for("On average")
        self.play(centres.enter(), enter(*self.story[2:], stagger=0.7))
        self.play(self.picture.line.pulse(2.5))

    @beat()
    def like_with_like(self) -> None:
        answer = (
            " Within a clinic, more drug goes with a better recovery. So the first slope was no sign of harm."
            if self.clinics
            else ""
        )
        self.say(
            "Take the gaps away, by sliding the groups onto one centre. Comparing within the groups, the slope is {aligned}."
            + answer
        )
        aligned, picture = self.split.aligned(1), self.picture
        room = picture.plot.to(x=span_of(self.fit.x, aligned.x), y=span_of(self.fit.y, aligned.y), seconds=0.5)
        self.play(room, *(it.leave() for it in (*self.story, *self.names)))
        self.play(picture.shift(4.5))
        if self.clinics:
            self.wait_for("Within")
            self.play(picture.line.pulse(3))

    @beat()
    def penguins(self) -> None:
        if not self.clinics:
            return
        self.say(
            "It happens in real data too. Among penguins, longer bills tend to be shallower. But within each species, they tend to be deeper."
        )
        self.play(leave(*self.picture.marks()))
        birds = bundled_table("penguins")
        self.credit(birds.source)
        self.picture = picture = self.grouped(birds, LEFT, "penguins_", digits=3)
        self.play(
            enter(picture.plot, picture.cloud, picture.line, *picture.together, stagger=0.3), picture.backing.appear()
        )
        self.wait_for("But")
        self.play(picture.colour_in(seconds=2), picture.line.mute())
        self.play(picture.fit_each(seconds=2.5))

    @beat()
    def line_them_up(self) -> None:
        if self.clinics:
            self.say("Line the species up, and the overall slope turns to {penguins_aligned}.")
            self.play(self.picture.line.unmute())
            self.play(self.picture.shift(2.5))
            self.wait(1.5)

    @beat("So before you trust a slope, ask what else differs between the points.")
    def moral(self) -> None:
        self.play(self.picture.slide.to(0.0, seconds=3.5, ease=gentle))
        self.wait(1.5)

    def grouped(self, data: Dataset, box: Box, prefix: str, digits: int) -> Grouped:
        split = mathcore.fit_groups(mathcore.fit(data.x, data.y), np.asarray(data.groups))
        slopes = {"slope": split.pooled.slope, "aligned": split.aligned(1).slope}
        slopes |= {f"slope_{index}": group.fit.slope for index, group in enumerate(split.groups, 1)}
        style = like(max(map(abs, slopes.values())), digits)
        self.know(**{prefix + name: figure(slope, style) for name, slope in slopes.items()})
        return Grouped(data, split, box, RIGHT, style)
