import difflib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from piper_tts.phonemize_espeak import EspeakPhonemizer

from statreel.errors import UserError
from statreel.voice.wording import spoken


def in_english(line):
    return spoken(line, "en-us")


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("The slope is −0.085.", "The slope is minus point zero eight five."),
        ("from -3 to +4.0", "from minus three to plus four point zero"),
        ("3,033,805", "three million thirty-three thousand eight hundred five"),
        ("1.2 × 10⁻⁹", "one point two times ten to the power of minus nine"),
        ("3 × 10²", "three times ten to the power of two"),
        ("1e-09", "one times ten to the power of minus nine"),
        ("49%, or so", "forty-nine percent, or so"),
        ("p < 0.001", "p is less than point zero zero one"),
        ("p is < .05", "p is less than point zero five"),
        ("In 1886, 928 children", "In eighteen eighty-six, nine hundred twenty-eight children"),
        ("1905 to 2024", "nineteen oh five to twenty twenty-four"),
        ("1,886", "one thousand eight hundred eighty-six"),
        ("1140.5", "one thousand one hundred forty point five"),
        ("1, 2,3", "one, two, three"),
        ("R² equals r².", "R squared equals r squared."),
        ("ŷ = b₀ + b₁x", "y hat equals b zero plus b one x"),
        ("ŷ = a + bx", "y hat equals eigh plus b x"),
        ("â and b̂", "eigh hat and b hat"),
        ("Draw a line by eye; call it a.", "Draw a line by eye; call it eigh."),
        ("a −3 slope", "a minus three slope"),
        ("x̄ and ȳ", "x bar and y bar"),
        ("the rôle of a café", "the rôle of a café"),
        ("SSR, RSS, TSS, two SEs, HC3", "S S R, R S S, T S S, two S Es, H C three"),
        ("SEVEN", "SEVEN"),
        ("b ± 2 × SE", "b plus or minus two times S E"),
        ("s / √n", "s over the square root of n"),
        ("n − 2 and n - 1", "n minus two and n minus one"),
        ("F = t²", "F equals t squared"),
        ("the 10th, 90th and 21st", "the tenth, ninetieth and twenty-first"),
        ("618–649 km/hour", "six hundred eighteen to six hundred forty-nine km per hour"),
        ("a 5-point scale", "a five-point scale"),
        ("−$1,500", "minus one thousand five hundred dollars"),
        ("say [[hˈɛloʊ]] to net_cost", "say hˈɛloʊ to net cost"),
    ],
)
def test_numbers_and_symbols_become_words(printed, words):
    assert in_english(printed) == words


def read_back(words):
    """An English numeral's value, by adding and multiplying."""
    units = [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
    ]
    teens = ["thir", "four", "fif", "six", "seven", "eigh", "nine"]
    tens = ["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"]
    values = {word: value for value, word in enumerate(["zero", *units])}
    values |= {f"{stem}teen": value for value, stem in enumerate(teens, 13)}
    values |= {f"{stem}ty": 10 * value for value, stem in enumerate(tens, 2)}
    scales = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
    total = group = 0
    for word in words.replace("-", " ").split():
        if word in scales:
            total, group = total + group * 10 ** scales[word], 0
        else:
            group = group * 100 if word == "hundred" else group + values[word]
    return total + group


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 10**15 - 1))
def test_a_whole_number_keeps_its_value(number):
    assert read_back(in_english(f"{number:,}")) == number


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,-−+e×%$ a²⁻₁<[", max_size=30))
def test_no_digit_or_markup_reaches_the_voice(line):
    assert not set(in_english(line)) & set("0123456789−×%²₁<[")


@pytest.mark.parametrize(
    ("language", "printed", "words"),
    [
        ("de", "0.485", "null Komma vier acht fünf"),
        ("de", "3,033,805", "drei Millionen dreiunddreißigtausendachthundertfünf"),
        ("de", "p < 0.001", "p kleiner als null Komma null null eins"),
        ("de", "3 × 10⁻⁹", "drei mal zehn hoch minus neun"),
        ("fr", "−0.5", "moins zéro virgule cinq"),
        ("es", "R² = -1.5", "R cuadrado igual a menos uno coma cinco"),
        ("pt-br", "−2.5", "menos dois vírgula cinco"),
    ],
)
def test_a_foreign_voice_says_the_number_that_is_shown(language, printed, words):
    def sounds(text):
        phonemes = "".join(*EspeakPhonemizer().phonemize(language, text))
        return [sound for sound in phonemes if sound not in " ˈˌː"]

    def likeness(text):
        return difflib.SequenceMatcher(None, sounds(text), sounds(words)).ratio()

    assert likeness(spoken(printed, language)) > 0.85


def test_a_sign_that_a_voice_would_drop_is_refused():
    assert spoken("Nachylenie 1,234.5", "pl") == "Nachylenie 1234,5"
    with pytest.raises(UserError, match='may leave out the "−"'):
        spoken("Nachylenie −0.5", "pl")
