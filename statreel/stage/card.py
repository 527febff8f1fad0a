"""Pictures between a heading and a finding, shown large and then put in their places."""

from typing import Any

from manim import Animation

from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark, appear, leave
from statreel.stage.motion import Knob, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.text import Label


class Card(Ensemble):
    """Draw in the live box `picture`, and `keep` the marks that belong to the card."""

    def __init__(self, box: Box, heading: str, finding: str, **values: Any) -> None:
        self._box = Knob(box)
        rows = Cell(lambda: self._box().rows(1, 5, 1.2, gap=6))
        self.picture = Cell(lambda: rows()[1])
        self.heading = Label(heading, lambda: rows()[0], size=48, bold=True)
        self.finding = Label(finding, lambda: rows()[2], size=56, **values)
        self.marks = self.heading, self.finding

    def keep(self, *marks: Mark) -> tuple[Mark, ...]:
        self.marks += marks
        return marks

    def shrink_into(self, box: Box) -> Animation:
        """It loses its axes' names and numbers."""
        plots = (mark for mark in self if isinstance(mark, Plot))
        bare = (plot.to(x_title="", y_title="", ticks="") for plot in plots)
        return together(
            self._box.to(box), self.heading.to(size=34.0), self.finding.to(size=40.0), *bare
        )


class Deck:
    """Cards that each fill a box in turn, and at the end share it."""

    def __init__(self, box: Box, rows: int, columns: int) -> None:
        self._box, self._slots = box, box.grid(rows, columns)
        self.cards: list[Card] = []

    def put_away(self) -> Animation:
        """The newest card shrinks towards its place, and fades."""
        card = self.cards[-1]
        shrinking = card.shrink_into(self._slots[len(self.cards) - 1])
        return together(shrinking, leave(*card), stagger=0.5)

    def deal(self, heading: str, finding: str, colour: str) -> tuple[Card, Animation]:
        steps = [self.put_away()] if self.cards else []
        self.cards.append(card := Card(self._box, heading, finding, colour=colour))
        return card, in_turn(*steps, card.heading.enter(seconds=0.5))

    def lay_out(self) -> Animation:
        return together(*(appear(*card) for card in self.cards), stagger=0.7)
