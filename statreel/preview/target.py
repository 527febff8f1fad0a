"""What the preview was started on, as the clips that the page offers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from statreel import bundled, catalog
from statreel.catalog import ClipRef
from statreel.errors import UserError
from statreel.pipeline.job import Job
from statreel.pipeline.options import DATA_OPTIONS, WORD_OPTIONS, Options
from statreel.publish.lecture import Lecture, is_lecture, lecture_file, read_lecture

_TITLE = "Clips on linear regression"


@dataclass(frozen=True)
class Offer:
    id: str
    section: str
    clip: ClipRef
    options: Options
    """Before the teacher changes anything on the page."""
    lecture: Lecture | None = None
    """The lecture that it is a part of."""
    has_own_table: bool = False
    """Whether the table was named for this very clip, as opposed to for all."""


@dataclass(frozen=True)
class Contents:
    title: str
    offers: dict[str, Offer]
    lecture: Lecture | None = None

    @property
    def files(self) -> set[Path]:
        offers = self.offers.values()
        named = {file for offer in offers for file in Job(offer.clip, offer.options).inputs}
        return {file for file in named if str(file) not in bundled.NAMES or file.exists()}


@dataclass(frozen=True)
class Target:
    options: Options
    clip: ClipRef | None = None
    lecture_file: Path | None = None

    @classmethod
    def of(cls, name: str | None, options: Options) -> Target:
        """`name` is a clip, a lecture file, a folder with a lecture.toml, or None for all clips."""
        if isinstance(options.data, str) and options.data not in bundled.NAMES:
            file = Path(options.data).expanduser()
            if not file.is_file():
                raise UserError(f'There is no table "{file}". Check its name and folder.')
            options = options.changed(data=file)
        if name is None:
            return cls(options)
        if not is_lecture(name):
            return cls(options, clip=catalog.find(name))
        path = lecture_file(Path(name).expanduser())
        if not path.is_file():
            raise UserError(f'There is no file "{path}". `statreel new` writes one.')
        if any(getattr(options, key) for key in DATA_OPTIONS):
            raise UserError(f'A lecture names its own table, so put these options in "{path}".')
        return cls(options, lecture_file=path)

    @property
    def folder(self) -> Path:
        """Where a lecture file's paths start from."""
        return (self.lecture_file.parent if self.lecture_file else Path()).resolve()

    @property
    def first_id(self) -> str | None:
        return _id_of(self.clip) if self.clip else None

    def read(self) -> Contents:
        if self.lecture_file:
            lecture = read_lecture(self.lecture_file)
            return Contents(lecture.title, _by_id(_lecture_offers(lecture)), lecture)
        return self.without_lecture()

    def without_lecture(self) -> Contents:
        offers = list(_course(self.options))
        if self.clip and self.clip.file:
            offers.insert(0, Offer(_id_of(self.clip), "Your scene", self.clip, self.options))
        return Contents(_TITLE, _by_id(offers))


def _id_of(clip: ClipRef) -> str:
    return f"scene-{clip.name}" if clip.file else clip.name


def _by_id(offers: Iterable[Offer]) -> dict[str, Offer]:
    return {offer.id: offer for offer in offers}


def _course(options: Options) -> Iterator[Offer]:
    for topic, names in catalog.TOPICS.items():
        yield from (Offer(name, topic, ClipRef(name), options) for name in names)


def _lecture_offers(lecture: Lecture) -> Iterator[Offer]:
    shared = lecture.options.without("set", *([] if lecture.options.data else WORD_OPTIONS))
    if not lecture.entries:
        yield from (replace(offer, lecture=lecture) for offer in _course(shared))
        return
    # Counted by name, so that an address stays with its clip when the file is reordered.
    seen: Counter[str] = Counter()
    for entry in lecture.entries:
        seen[entry.clip.name] += 1
        id = f"lecture-{entry.clip.name}-{seen[entry.clip.name]}"
        is_own = "data" in entry.written
        yield Offer(id, "Your lecture", entry.clip, entry.options, lecture, is_own)
    yield from _course(shared)
