"""One clip as the teacher has set it, told to the page part by part as each is ready."""

import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from statreel import bundled
from statreel.errors import UnsuitableDataError, UserError
from statreel.pipeline import captions
from statreel.pipeline.job import Job
from statreel.pipeline.options import DATA_OPTIONS, TABLE_OPTIONS, Options
from statreel.pipeline.products import Description, Film, Product, Rehearsal, Storyboard
from statreel.pipeline.record import beats_in_seconds
from statreel.pipeline.results import caption_files, film_names, with_sound
from statreel.preview import reading
from statreel.preview.lanes import Message, Turn
from statreel.preview.media import Media
from statreel.preview.recipe import recipe
from statreel.preview.summary import summarise
from statreel.preview.target import Offer
from statreel.preview.watch import Watch
from statreel.preview.wish import USUAL_TABLE, Wish

# The page shows whole clips as mp4, in qualities of its own.
_NOT_FOR_THE_PAGE = ("quality", "format", "transparent", "beat", "out", "jobs", "force")


@dataclass(frozen=True)
class Drawing:
    offer: Offer
    wish: Wish
    table: str | Path | None
    """What `wish.table` names."""
    folder: Path
    """Where the lecture file's paths start from."""
    media: Media
    watch: Watch
    turn: Turn

    def show(self) -> None:
        job, board = self.storyboard()
        self.turn.tell({"storyboard": self._told_storyboard(board)})
        if self.wish.beat and not self.media.ready(Film, _draft(job)):
            self._tell_video(_draft(job, beat=self.wish.beat))
        self._tell_video(_draft(job))

    def export(self) -> None:
        job, _ = self.storyboard()
        film = self._make(Film, job)
        folder = self.media.new_folder()
        files = {film_names(job)[0]: with_sound(film)}
        for name, text in caption_files(job, film.performance).items():
            if text is not None:
                files[name] = folder / name
                files[name].write_bytes(text.encode())
        links = [
            {"name": name, "url": self.media.address_of(file), "bytes": file.stat().st_size}
            for name, file in files.items()
        ]
        self.turn.tell({"files": links})

    def storyboard(self) -> tuple[Job, Storyboard]:
        try:
            job = self._job()
            is_upload = self.media.is_private(job.options.data)
            self.turn.tell({"recipe": recipe(job, self.folder, is_upload)})
            return job, self._make(Storyboard, _draft(job))
        except UnsuitableDataError:
            lecture = self.offer.lecture
            if self.wish.table or not lecture or lecture.entries:
                raise
        # As `statreel build` does for the whole course.
        changes = {key: it for key, it in self.wish.changes.items() if key not in DATA_OPTIONS}
        wish = self.wish.model_copy(update={"table": USUAL_TABLE, "changes": changes})
        return replace(self, wish=wish).storyboard()

    def describe(self) -> Description:
        return self._make(Description, Job(self.offer.clip, Options.of()))

    def _job(self) -> Job:
        about = self.describe()
        self.turn.tell({"about": _told_description(about)})
        options = self._chosen_options(about)
        if self.media.is_private(options.data):
            # Speech, and a video with its sound, would stay in the lasting cache.
            options = options.without("voice", "recordings")
        job = self._with_table(options, about)
        return self._with_lectures_share(job, about)

    def _chosen_options(self, about: Description) -> Options:
        options = self.offer.options.without(*_NOT_FOR_THE_PAGE)
        if not about.own_data:
            kept = options if self.offer.has_own_table else options.without(*DATA_OPTIONS)
            return self.wish.applied_to(kept, kept.data, *DATA_OPTIONS)
        data = options.data
        if self.wish.table:
            options, data = options.without(*DATA_OPTIONS), self.table
        if data is None and any(map(self.wish.changes.get, TABLE_OPTIONS)):
            data = about.data
        return self.wish.applied_to(options, data)

    def _with_table(self, options: Options, about: Description) -> Job:
        source = options.data or about.data
        if not about.own_data or source is None:
            return Job(self.offer.clip, options, reading.dataset_of(options))
        try:
            shown = self._with_columns(options.changed(data=source), about)
            data = reading.dataset_of(shown)
        except UserError as error:
            if not self.media.is_private(source):
                raise
            raise type(error)(str(error).replace(f"{Path(source).parent}{os.sep}", "")) from None
        assert data
        job = Job(self.offer.clip, shown, data)
        self.turn.tell({"fit": summarise(data, job.notes)})
        return job if options.data else Job(self.offer.clip, options)

    def _with_columns(self, options: Options, about: Description) -> Options:
        told: Message = {
            "isFile": isinstance(options.data, Path),
            "wantsGroup": bool(about.data and bundled.TABLES[about.data].group),
            "columns": [],
        }
        try:
            outline = reading.outline_of(options)
            told["sheets"] = outline.sheets
            told["columns"] = [column.name for column in outline.columns]
            options = reading.with_columns(options, outline)
        finally:
            # The page needs the columns most when those that are chosen will not do.
            group = options.group
            if not told["isFile"] and told["wantsGroup"]:
                group = group or bundled.TABLES[options.data].group
            chosen = {"x": options.x, "y": options.y, "group": group, "sheet": options.sheet}
            self.turn.tell({"table": told | chosen})
        return options

    def _with_lectures_share(self, job: Job, about: Description) -> Job:
        """The parameters and labels at the top of a lecture go to the clips that have them."""
        lecture = self.offer.lecture
        if lecture is None:
            return job
        shared = {name: it for name, it in lecture.options.set.items() if name in about.parameters}
        job = job.changed(set=shared | job.options.set)
        if not lecture.labels:
            return job
        bare = job.without("say", "labels", "title")
        shown = self._make(Rehearsal, bare).performance.labels
        shared = {old: new for old, new in lecture.labels.items() if old in shown}
        return job.changed(labels=shared | job.options.labels)

    def _make[P: Product](self, kind: type[P], job: Job) -> P:
        def report(done: float) -> None:
            if kind is Film:
                self.turn.tell({"progress": done})

        try:
            product = self.media.make(kind, job, self.turn.worker, report)
        except UserError:
            # A scene that fails cannot say what it imports, and the mistake may lie there.
            if file := job.clip.file:
                self.watch.suspect([file.parent, *file.parent.glob("*.py")])
            raise
        self.watch.add(product.reads)
        return product

    def _told_storyboard(self, board: Storyboard) -> Message:
        performance, stills = board.performance, board.stills
        timings = beats_in_seconds(performance.beats, performance.fps)
        beats = [
            timing | {"still": self.media.address_of(stills[beat.name]), "template": beat.template}
            for beat, timing in zip(performance.beats, timings, strict=True)
        ]
        facts = performance.placeholders.items()
        numbers_first = sorted(facts, key=lambda fact: fact[0] not in performance.numbers)
        return {
            "title": performance.title,
            "beats": beats,
            "placeholders": dict(numbers_first),
            "labels": performance.labels,
        }

    def _tell_video(self, job: Job) -> None:
        film = self._make(Film, job)
        performance = film.performance
        video = {
            "url": self.media.address_of(with_sound(film)),
            "only": job.options.beat,
            "fps": performance.fps,
            "beats": beats_in_seconds(performance.beats, performance.fps),
        }
        if job.options.caption_style == "track":
            video["captions"] = captions.as_vtt(captions.cues_of(performance), performance.fps)
        self.turn.tell({"video": video, "progress": None})


def _draft(job: Job, beat: str | None = None) -> Job:
    return job.changed(quality="draft", beat=beat)


def _told_description(about: Description) -> Message:
    return {
        "title": about.title,
        "question": about.question,
        "ownData": about.own_data,
        "beats": about.beats,
        "parameters": {name: asdict(info) for name, info in about.parameters.items()},
    }
