"""Pictures between a heading and a finding, shown large and then put in their places."""

from dataclasses import replace
from typing import Any

from manim import Animation

from statreel.stage.cells import Cell
from statreel.stage.ensemble import Ensemble
from statreel.stage.layout import Box
from statreel.stage.mark import Mark
from statreel.stage.motion import Knob, in_turn, together
from statreel.stage.plot import Plot
from statreel.stage.text import Label


class Card(Ensemble):
    """Draw in the live box `picture`, and `keep` the marks that belong to the card."""

    def __init__(self, box: Box, heading: str, finding: str, **values: Any) -> None:
        self.box, self._head = Knob(box), Knob(1.0)
        rows = Cell(lambda: self.box().rows(self._head(), 3.2 + 2.2 * self._head(), 1.2, gap=6))
        self.picture = Cell(lambda: rows()[1])
        self.heading = Label(heading, lambda: rows()[0], size=48, bold=True)
        self.finding = Label(finding, lambda: rows()[2], size=56, **values)
        self.marks = self.heading, self.finding

    def keep(self, *marks: Mark) -> tuple[Mark, ...]:
        self.marks += marks
        return marks

    def shrink_into(self, box: Box, size: float, headed: bool) -> Animation:
        """It loses its axes' names and numbers."""
        plots = (mark for mark in self if isinstance(mark, Plot))
        bare = (plot.to(x_title="", y_title="", ticks="") for plot in plots)
        heading = self.heading.to(size=0.85 * size, opacity=float(headed))
        return together(
            self.box.to(box),
            heading,
            self._head.to(float(headed)),
            self.finding.to(size=size),
            *bare,
        )


class Deck:
    """Four cards, each large in turn under a shelf of the earlier ones, and at last all alike."""

    def __init__(self, box: Box) -> None:
        self._box, (shelf, self._desk) = box, box.rows(1, 3.2, gap=16)
        self._shelf = shelf.columns(1, 1, 1, gap=16)
        self.cards: list[Card] = []

    def deal(self, heading: str, finding: str, colour: str) -> tuple[Card, Animation]:
        steps, box = [], self._desk if self.cards else self._box
        if self.cards:
            # It shrinks before it rises, so that it crosses no card on the shelf.
            place, last = self._shelf[len(self.cards) - 1], self.cards[-1]
            under = _hung(place, box.top)
            steps = [last.shrink_into(under, 32, headed=False), last.box.to(place, seconds=0.4)]
        self.cards.append(card := Card(box, heading, finding, colour=colour))
        return card, in_turn(*steps, card.heading.enter(seconds=0.5))

    def lay_out(self) -> Animation:
        """The third card drops off the shelf first, so that it crosses no other."""
        places, shelved = self._box.grid(2, 2), self._shelf[2]
        moves = [
            it.shrink_into(box, 40, headed=True) for it, box in zip(self.cards, places, strict=True)
        ]
        drop = self.cards[2].box.to(_hung(shelved, self._desk.top), seconds=0.4)
        return in_turn(together(drop, moves[3]), moves[2], together(*moves[:2]))


def _hung(box: Box, top: float) -> Box:
    return replace(box, bottom=top - box.height, top=top)
