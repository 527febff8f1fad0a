import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statreel.stage import STAGE, Box, Formula, Label, Plot, Quantity, figure, p_value
from statreel.stage.cues import split
from tests.scenes.watching import numbers_in, spelt

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)
ASCII = st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=1, max_size=30)


def test_a_column_name_full_of_markup_is_drawn_as_typed():
    name = "cost in $ #1 // *net*"
    plot = Plot(STAGE, (0, 1), (0, 1), x_title=Quantity(name, name))
    assert spelt(plot.shapes()[-1]) == name.replace(" ", "")


@SEEDED
@given(ASCII)
def test_any_text_is_drawn_as_typed(text):
    drawn = spelt(Label("{it}", STAGE, it=text).glyphs())
    assert drawn == text.replace(" ", "")
    assert spelt(Formula("{it}", STAGE, it=text).glyphs()) == drawn


def test_signs_are_mended_where_words_meet_numbers():
    assert Label("{a} + {b} x", STAGE, a=1, b=-3).text() == "1 − 3 x"
    assert Label("p = {p}", STAGE, p=figure(1e-9, p_value)).text() == "p < 0.001"


def test_a_changing_number_keeps_its_width():
    assert len({Label("{n}", STAGE, n=n).box().width for n in (1111, 8888, 4070)}) == 1


@SEEDED
@given(st.integers(-(10**8), 10**8), st.integers(0, 999))
def test_numbers_are_drawn_digit_for_digit(first, second):
    label = Label("{first} of 10, then {second}", STAGE, first=first, second=second)
    assert spelt(label.glyphs()) == label.text().replace(" ", "")
    assert numbers_in(Formula("{one} = {two}", STAGE, one=first, two=second)) == [first, second]


def test_text_fits_its_box_and_no_number_is_cut():
    box = Box(0, 0, 500, 70)
    label = Label("{name}: {value}", box, name="a_very_long_name" * 9, value=123456.0)
    assert box.inset(-1).contains(label.box())
    assert numbers_in(label) == [123456]


def test_captions_break_between_sentences():
    line = "The shortest parents average 65.1. Their children average 66.2: short, but less so."
    assert split(line)[0] == ("The shortest parents average 65.1.",)


@pytest.mark.parametrize(
    "captions",
    [
        [("The line that fits these 235 households", "comes down to two numbers.")],
        [("Now collect the slopes", "of all those lines in a histogram.")],
        [
            ("Back to the real data.",),
            ("The slope is 0.485,", "and without that point 0.547."),
            ("That point matters, so report both.",),
        ],
    ],
)
def test_captions_keep_phrases_together(captions):
    assert split(" ".join(line for lines in captions for line in lines)) == captions


def test_no_answer_is_written_before_its_numbers_have_landed():
    sum_ = Label("{left} + 2 = 7", STAGE, left=5)
    flight = sum_.gather({"left": (0, 0)})
    flight.begin()
    for share in np.linspace(0, 1, 41):
        flight.interpolate(share)
        written, *flying = sum_.shapes()
        assert flying or written.colours[0, 3] == 1
        assert not flying or written.colours[-1, 3] < 0.05
    assert written.colours[:, 3].min() == 1


def test_a_pulse_moves_no_glyph():
    label = Label("{first} + {second}", STAGE, first=147, second=0.485)
    before, pulse = label.shapes()[-1], label.part("second").pulse()
    pulse.begin()
    pulse.interpolate(0.5)
    glow, after = label.shapes()
    assert glow.fills[0, 3] > 0.1 and np.array_equal(before.origins, after.origins)


@pytest.mark.parametrize("line", ["回帰直線" * 40, "word " * 300, "x" * 43, ""])
def test_any_line_makes_captions_within_the_limits(line):
    captions = split(line)
    assert all(len(lines) <= 2 and max(map(len, lines)) <= 42 for lines in captions)
    assert "".join(map("".join, captions)).replace(" ", "") == line.replace(" ", "")
