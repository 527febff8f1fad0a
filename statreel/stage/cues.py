"""A line of script as captions: how it is broken up, and how long each part stays."""

import math
import re
import textwrap
from functools import cache
from itertools import accumulate

from statreel.brief import Cue

LINE_LENGTH = 42
READING_RATE = 16
FASTEST_RATE = 17
SHORTEST = 0.9
LONGEST = 7

_GLUE = "\u00a0"
_STOPS = ".?!。"
_ENDS_SENTENCE = re.compile("[.?!] ")
_TERMS = re.compile(
    "degrees? of freedom|standard (error|deviation)|least squares|sum of squares", re.IGNORECASE
)
_JOINTS = (
    "about against and as at but by for from if in into of on or so than that to under where with"
)
_DETERMINERS = "a an the each every its one our their these this those we"
_OPENS_A_PHRASE = {*_JOINTS.split(), "are", "is", "would", "which", "when", "how", "through"}
_LEADS_ON = {*_JOINTS.split(), *_DETERMINERS.split()}


def split(line: str) -> list[tuple[str, ...]]:
    """Captions of one or two lines, broken at the ends of sentences and clauses where possible."""
    glued = re.sub(r" ([<=×+−]) ", rf"{_GLUE}\1{_GLUE}", " ".join(line.split()))
    glued = _TERMS.sub(lambda term: term[0].replace(" ", _GLUE), glued)
    words = [
        part
        for word in glued.split(" ")
        for part in textwrap.wrap(word, LINE_LENGTH, break_on_hyphens=False)
    ]

    @cache
    def best(start: int) -> tuple[float, tuple[tuple[str, ...], ...]]:
        options = []
        for end in range(start + 1, len(words) + 1):
            if (lines := _two_lines(words[start:end])) is None:
                break
            cost, rest = best(end) if end < len(words) else (0, ())
            cost += _break_cost(words[end - 1], words[end] if end < len(words) else "")
            cost += _line_break_cost(lines) / 2.5
            if _ENDS_SENTENCE.search(" ".join(lines)):
                # Two sentences share a caption only whole, and then each on its own line.
                edges = words[start - 1] if start else ".", lines[0], lines[-1]
                cost += 4 * sum(edge[-1] not in _STOPS for edge in edges)
            unfilled = 1 - sum(map(len, lines)) / (2 * LINE_LENGTH)
            options.append((cost + 1 + 2 * unfilled**2, (lines, *rest)))
        return min(options)

    for start in reversed(range(len(words))):  # From the end, so that the recursion stays shallow.
        best(start)
    captions = best(0)[1] if words else ()
    return [tuple(text.replace(_GLUE, " ") for text in lines) for lines in captions]


def _break_cost(before: str, after: str) -> float:
    if before[-1] in _STOPS:
        return 0
    if before[-1] in ",;:":
        return 1.5 if before[-1] == ":" else 2
    if before.lower() in _LEADS_ON or before[-1].isdigit() or before.endswith(("'s", "s'")):
        return 11
    return 4.5 if after in _OPENS_A_PHRASE else 7


def _line_break_cost(lines: tuple[str, ...]) -> float:
    return _break_cost(lines[0].split()[-1], lines[1].split()[0]) if len(lines) > 1 else 0


def _two_lines(words: list[str]) -> tuple[str, ...] | None:
    if len(whole := " ".join(words)) <= LINE_LENGTH:
        return (whole,)
    options = [
        (abs(len(top) - len(bottom)) + 8 * _line_break_cost((top, bottom)), (top, bottom))
        for cut in range(1, len(words))
        if len(top := " ".join(words[:cut])) <= LINE_LENGTH
        and len(bottom := " ".join(words[cut:])) <= LINE_LENGTH
    ]
    return min(options)[1] if options else None


class Reading:
    """When each caption of a line comes on, from the frame at which the line starts."""

    def __init__(self, line: str, start: int, fps: int, speech_seconds: float = 0) -> None:
        self.captions, self._fps = split(line), fps
        self._lengths = [len(" ".join(lines)) for lines in self.captions]
        rate = FASTEST_RATE if speech_seconds else READING_RATE
        spoken = speech_seconds / max(sum(self._lengths), 1)
        frames = [math.ceil(fps * max(n / rate, n * spoken, SHORTEST)) for n in self._lengths]
        self._starts = list(accumulate(frames, initial=start))
        self.start = start
        self.end = max(self._starts[-1], start + math.ceil(speech_seconds * fps))

    def frame_at(self, share: float) -> int:
        """When this share of the line has been read."""
        return round(self.start + share * (self.end - self.start))

    def cues(self, beat_end: int) -> tuple[Cue, ...]:
        ends = [*self._starts[1:-1], beat_end]
        return tuple(
            Cue(start, min(end, start + LONGEST * self._fps), lines)
            for start, end, lines in zip(self._starts, ends, self.captions, strict=False)
        )

    def caption_at(self, frame: int) -> str:
        showing = (cue for cue in self.cues(frame + 1) if cue.start <= frame < cue.end)
        return next(("\n".join(cue.lines) for cue in showing), "")
