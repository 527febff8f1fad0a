"""Numbers for a voice that is not English.

Such a voice has its own words for digits. But it may take "0.485" for four hundred and eighty-five,
and pass over a minus sign, a "<" or a power in silence, which makes the sentence false.
"""

import re
import unicodedata
from typing import NamedTuple

from statreel.errors import UserError
from statreel.voice.numerals import NUMBER, SUPERSCRIPT


class _Words(NamedTuple):
    minus: str
    less_than: str
    greater_than: str
    equals: str
    times: str
    squared: str
    to_the_power: str


_WORDS = {
    "de": _Words("minus", "kleiner als", "größer als", "gleich", "mal", "Quadrat", "hoch"),
    "es": _Words("menos", "menor que", "mayor que", "igual a", "por", "cuadrado", "elevado a"),
    "fr": _Words("moins", "inférieur à", "supérieur à", "égale", "fois", "carré", "puissance"),
    "it": _Words("meno", "minore di", "maggiore di", "uguale a", "per", "quadro", "elevato a"),
    "nl": _Words("min", "kleiner dan", "groter dan", "is", "keer", "kwadraat", "tot de macht"),
    "pt": _Words("menos", "menor que", "maior que", "igual a", "vezes", "quadrado", "elevado a"),
}
_SIGNS = {"−": "minus", "<": "less_than", ">": "greater_than", "=": "equals", "×": "times"}
# eSpeak's names, where they are not the usual codes.
_USUAL_CODES = {"cmn": "zh", "nb": "no"}
# These write a decimal comma, but eSpeak takes it for a thousands separator.
_POINT_READERS = ("ka", "kk", "lb")


def same_language(first: str, second: str) -> bool:
    return _code(first) == _code(second)


def in_other_language(line: str, language: str) -> str:
    """The line with the language's decimal mark, and its words for the signs that matter."""
    words, mark = _WORDS.get(_code(language)), _decimal_mark(language)

    def word(name: str, sign: str) -> str:
        if words is None:
            raise UserError(
                f'A "{language}" voice may leave out the "{sign}" in "{line}". '
                "Write that part of the line in words, or record the beat."
            )
        return f" {getattr(words, name)} "

    def power(match: re.Match[str]) -> str:
        if match[0] == "²":
            return word("squared", match[0])
        return word("to_the_power", match[0]) + unicodedata.normalize("NFKC", match[0])

    text = re.sub(NUMBER, lambda number: number[0].replace(",", "").replace(".", mark), line)
    text = re.sub(r"(?<![\w%)])-(?=[0-9])", "−", re.sub(SUPERSCRIPT, power, text))
    return re.sub("|".join(_SIGNS), lambda sign: word(_SIGNS[sign[0]], sign[0]), text)


def _code(language: str) -> str:
    code = language.lower().partition("-")[0]
    return _USUAL_CODES.get(code, code)


def _decimal_mark(language: str) -> str:
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    if _code(language) in _POINT_READERS:
        return "."
    try:
        return get_decimal_symbol(_code(language))
    except UnknownLocaleError, ValueError:
        return "."
