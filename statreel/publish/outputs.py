"""The build's folder. A file there is replaced only if a build wrote it and nobody changed it."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from statreel.errors import UserError
from statreel.files import file_digest
from statreel.pipeline import cache
from statreel.pipeline.delivery import deliver, prepare
from statreel.publish.lecture import Lecture

RECORD, SLIDES, PAGE, POSTER = "lecture.json", "lecture.pptx", "index.html", "lecture.jpg"
VTT, SRT, TRANSCRIPT, CHAPTERS = "lecture.vtt", "lecture.srt", "transcript.txt", "chapters.txt"

_TEXTS = (VTT, SRT, TRANSCRIPT, CHAPTERS)
# The slides come first: on Windows they cannot be replaced while open, and then nothing is.
NAMES = {
    "mp4": (SLIDES, "lecture.mp4", *_TEXTS, PAGE, POSTER),
    "webm": ("lecture.webm", *_TEXTS, PAGE, POSTER),
    "mov": ("lecture.mov", *_TEXTS),
}
_ALL_NAMES = tuple(dict.fromkeys(name for names in NAMES.values() for name in names))
_MAKER = "statreel build"


def video_name(format: str) -> str:
    return f"lecture.{format}"


@dataclass(frozen=True)
class Folder:
    lecture: Lecture

    @property
    def path(self) -> Path:
        return self.lecture.options.out

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES[self.lecture.options.format]

    def claim(self) -> dict[str, Any]:
        """Refuse if a file is in the way. Gives the last record, less the files that are gone."""
        prepare(self.path, [RECORD, *self.names], self.lecture.inputs)
        with self._lock:
            return self._claim()

    def fill(self, scratch: Path, account: Mapping[str, Any]) -> list[str]:
        """Bring in the files from the scratch folder. Gives the old outputs that were removed."""
        files = {name: scratch / name for name in self.names}
        digests = {name: file_digest(file) for name, file in files.items()}
        record = {"made_by": _MAKER, "lecture": self.lecture.source.path.name, **account}
        text = json.dumps(record | {"files": digests}, indent=2, ensure_ascii=False) + "\n"
        with self._lock:
            # Claimed again, since drawing takes long enough for a file to be edited meanwhile.
            stale = [name for name in self._claim()["files"] if name not in files]
            # The record leads, so that however a run ends, it speaks for every file that is there.
            deliver(self.path, {RECORD: text, **files, **dict.fromkeys(stale)})
        return stale

    @property
    def _lock(self) -> FileLock:
        """Another build's new files must not be taken for edits of the old ones."""
        return cache.lock("lecture", self.path)

    def _claim(self) -> dict[str, Any]:
        record = self._last_record()
        written = record["files"]
        intact = {name: written[name] for name in _ALL_NAMES if self._is_intact(name, written)}
        for name in self.names:
            if name not in intact and os.path.lexists(self.path / name):
                raise self._in_the_way(name, was_ours=name in written)
        return record | {"files": intact}

    def _last_record(self) -> dict[str, Any]:
        if not os.path.lexists(self.path / RECORD):
            return {"files": {}}
        try:
            record: dict[str, Any] = json.loads((self.path / RECORD).read_bytes())
            is_ours = record["made_by"] == _MAKER and isinstance(record["files"], dict)
            other = self.lecture.source.path.with_name(record["lecture"])
        except OSError, ValueError, LookupError, TypeError:
            is_ours = False
        if not is_ours:
            raise self._in_the_way(RECORD, was_ours=False)
        if other.is_file() and not other.samefile(self.lecture.source.path):
            raise UserError(
                f'"{self.path}" holds the lecture built from {other.name}. Give each lecture a '
                f'folder of its own, with --out or with out = "{self.lecture.source.path.stem}".'
            )
        return record

    def _is_intact(self, name: str, digests: Mapping[str, str]) -> bool:
        file = self.path / name
        try:
            return name in digests and not file.is_symlink() and file_digest(file) == digests[name]
        except OSError:
            return False

    def _in_the_way(self, name: str, was_ours: bool) -> UserError:
        why = "has been changed since it was built" if was_ours else "was not made by a build"
        return UserError(
            f'"{self.path / name}" {why}, so it will not be replaced. '
            "Move, rename or delete it, or build into another folder with --out."
        )
