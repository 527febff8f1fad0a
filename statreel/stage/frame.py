"""What stands around every picture: the title, the credit, and the caption."""

from statreel.engine.shapes import Shape
from statreel.stage.cells import Cell
from statreel.stage.context import current
from statreel.stage.layout import CAPTION_STRIP, GAP, SMALLEST_TEXT, TITLE_BAND, Box
from statreel.stage.text import Label
from statreel.stage.typeset import set_words
from statreel.stage.writing import rounded_plate

LONGEST_SOURCE = 52


class Caption(Label):
    def __init__(self) -> None:
        self.words: Cell[str] = Cell("")
        super().__init__("{words}", CAPTION_STRIP, size=38, layer=100, words=self.words)

    def show_words(self, words: str) -> None:
        if words != self.words():
            self.words.set(words)

    def backing(self, box: Box, alpha: float) -> tuple[Shape, ...]:
        """A tinted plate, or an axis title just above would read as the caption's first line."""
        plate = Box(box.left - 28, CAPTION_STRIP.bottom - 4, box.right + 28, CAPTION_STRIP.top + 4)
        tint = self.context.theme.rgba("text") * (1, 1, 1, 0.08 * alpha)
        return (rounded_plate(plate, tint),) if self.words() else ()


def heading(title: str) -> tuple[Label, Label]:
    """The title, and beside it where the data come from, with any small print."""
    room = TITLE_BAND.columns(1, 1)[0]
    label = Label("{title}", room, anchor="left", size=50, bold=True, title=title)
    notes, source = current().notes, current().source

    own_source = source()

    def small_print() -> str:
        remarks = "  ·  ".join(notes().values()) if source() == own_source else ""
        return "\n".join(filter(None, [_drawable(source()), remarks]))

    beside = Box(label.box().right + GAP, *TITLE_BAND.bounds[1:])
    credit = Label("{words}", beside, anchor="right", size=SMALLEST_TEXT, words=small_print)
    return label, credit.set(colour="chance")


def _drawable(source: str) -> str:
    """A file's name is no reason to refuse a clip, however long or strange."""
    source = source.translate(dict.fromkeys(map(ord, set_words([source]).missing), "?"))
    if len(source) <= LONGEST_SOURCE:
        return source
    return f"{source[: LONGEST_SOURCE - 13]}…{source[-12:]}"
