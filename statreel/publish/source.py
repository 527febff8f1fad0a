"""A lecture file as TOML, and the line on which each of its keys stands."""

import bisect
import io
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from statreel.errors import UserError
from statreel.pipeline.options import OptionError

type Place = tuple[str | int, ...]
"""The way to a key, as in ("clip", 2, "say", "cloud")."""

MAX_BYTES = 1_000_000
BACKSLASH_ADVICE = (
    "Between double quotes, a backslash starts a special character. "
    "Write a path with / in its place, or put the text in 'single quotes'."
)

# All that decides where a statement ends: strings, comments, brackets and line ends.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*"|'{3}.*?'{3,5}|'[^']*'|#[^\n]*|[][{}\n]''',
    re.DOTALL,
)


class LectureError(UserError):
    """A mistake whose message already says where it is."""


@dataclass(frozen=True)
class Source:
    path: Path
    text: str
    table: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        text = _read_text(path)
        try:
            table = tomllib.loads(text)
            repr(table)  # A message may have to show any value.
        except tomllib.TOMLDecodeError as error:
            raise _syntax_error(path, text, str(error)) from None
        except RecursionError, ValueError:
            raise LectureError(f"{path}: A value is too long or too deeply nested.") from None
        return cls(path, text, table)

    def mistake(self, place: Place, message: object) -> LectureError:
        """The error for this key, or for the nearest table around it that the file has."""
        while not _holds(self.table, place):
            place = place[:-1]
        where = f"{self.path}, line {self._line_of(place)}" if place else self.path
        return LectureError(f"{where}: {message}")

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Put this place in front of any mistake that is met inside."""
        try:
            yield
        except LectureError:
            raise
        except OptionError as error:
            raise self.mistake((*place, error.key), error) from None
        except UserError as error:
            raise self.mistake(place, error) from None

    def _line_of(self, place: Place) -> int:
        """tomllib keeps no positions, so find the shortest start of the file that has the key."""
        ends = [0, *_statement_ends(self.text), len(self.text)]
        first = bisect.bisect_left(
            ends, True, key=lambda end: _holds(tomllib.loads(self.text[:end]), place)
        )
        return self.text.count("\n", 0, ends[first - 1]) + 1


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise LectureError(f'There is no file "{path}". `statreel new` writes one.') from None
    except OSError as error:
        raise LectureError(f'"{path}" cannot be read: {error.strerror}.') from None
    if len(content) > MAX_BYTES:
        raise LectureError(f'"{path}" is over {MAX_BYTES:,} bytes, too long for a lecture file.')
    try:
        # UTF-8, or what a byte-order mark says: PowerShell's ">" writes UTF-16.
        return io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LectureError(
            f"{path}, line {line}: This is not UTF-8 text. Save the file with the encoding UTF-8."
        ) from None


def _syntax_error(path: Path, text: str, complaint: str) -> LectureError:
    lines = text.rstrip().split("\n")
    reason, _, position = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip(" \t")
    shown = "".join(letter if letter.isprintable() else " " for letter in line[:200])
    return LectureError(f"{path}, line {number}: {reason}. {_advice(line, reason)}\n  {shown}")


def _advice(line: str, reason: str) -> str:
    if "overwrite" in reason or "twice" in reason:
        return "A key or a table may stand only once, and each clip starts with its own [[clip]]."
    if re.search(r"(?:^|[=\[,])\s*[“”„‘’‚«»]|[“”’»]\]?$", line):
        return 'Put text between straight quotes ("), not curly ones. Use a plain-text editor.'
    if line.startswith("{\\rtf"):
        return "This is rich text. Save the file as plain text."
    if "\\" in line:
        return BACKSLASH_ADVICE
    if re.search("[\xa0\u200b\u202f\u3000\ufeff]", line):
        return "The line holds a non-breaking or invisible space. Type it again."
    if line.count('"') > 2:
        return "A line takes one setting. Put text that holds \" between 'single quotes'."
    return 'A setting looks like name = "text", name = 30 or name = true.'


def _statement_ends(text: str) -> Iterator[int]:
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and depth == 0:
            yield token.end()


def _holds(value: Any, place: Place) -> bool:
    try:
        for step in place:
            value = value[step]
    except LookupError, TypeError:
        return False
    return True
