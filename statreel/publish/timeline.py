"""Where each clip lies in the lecture. Time is counted in whole frames, so nothing drifts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from statreel.brief import BeatRecord, Cue
from statreel.pipeline.captions import cues_of
from statreel.pipeline.job import Job
from statreel.pipeline.products import Film


@dataclass(frozen=True)
class Chapter:
    job: Job
    film: Film
    start: int

    @property
    def end(self) -> int:
        return self.start + self.film.performance.frames

    @property
    def title(self) -> str:
        return " ".join(self.film.performance.title.split())

    @property
    def beats(self) -> list[BeatRecord]:
        """With their frames counted from the start of the lecture."""
        return [
            replace(beat, start=beat.start + self.start, end=beat.end + self.start)
            for beat in self.film.performance.beats
        ]

    @property
    def cues(self) -> list[Cue]:
        wanted = self.job.options.caption_style != "none"
        return cues_of(self.film.performance, self.start) if wanted else []


@dataclass(frozen=True)
class Timeline:
    chapters: tuple[Chapter, ...]
    """The title card, then the clips."""

    @classmethod
    def of(cls, films: Iterable[tuple[Job, Film]]) -> Timeline:
        chapters: list[Chapter] = []
        for job, film in films:
            chapters.append(Chapter(job, film, chapters[-1].end if chapters else 0))
        return cls(tuple(chapters))

    @property
    def title(self) -> str:
        return self.chapters[0].title

    @property
    def fps(self) -> int:
        return self.chapters[0].film.performance.fps

    @property
    def frames(self) -> int:
        return self.chapters[-1].end

    @property
    def cues(self) -> list[Cue]:
        return [cue for chapter in self.chapters for cue in chapter.cues]

    def clock(self, frame: int) -> str:
        """As 4:05, or 1:04:05."""
        minutes, seconds = divmod(frame // self.fps, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
