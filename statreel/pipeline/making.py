"""Making each kind of product. This is where Manim comes in."""

import contextlib
import dataclasses
import inspect
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL.Image import Image

from statreel import catalog, stage
from statreel.brief import BeatRecord, Brief, Performance
from statreel.dataset import Dataset
from statreel.engine.renderer import Renderer
from statreel.engine.video import Video
from statreel.errors import UnsuitableDataError, UserError, unknown_name
from statreel.pipeline import user_code
from statreel.pipeline.failures import CancelledError, explain
from statreel.pipeline.job import Job, read_table
from statreel.pipeline.options import SIZES, WORD_OPTIONS
from statreel.pipeline.products import (
    Description,
    Film,
    Inspection,
    LayoutFault,
    ParameterInfo,
    Product,
    Rehearsal,
    Storyboard,
)

# Manim's settings are global, so the threads of one process take turns.
_TURN = threading.RLock()


def make[P: Product](kind: type[P], job: Job, folder: Path, report: Callable[[float], None]) -> P:
    """Write the product's files into the folder.

    `report` is told the share that is done, at every frame. It may raise `CancelledError`.
    """
    file = job.clip.file
    reads: dict[Path, str] = {}
    surroundings = user_code.surroundings(file) if file else contextlib.nullcontext(reads)
    try:
        with _TURN, surroundings as reads:
            product = _MAKERS[kind](_Take(catalog.load(job.clip), job, folder, report))
    except CancelledError:
        raise
    except (Exception, SystemExit) as error:
        raise explain(error, job.clip) from error
    assert isinstance(product, kind)
    return dataclasses.replace(product, reads=reads)


@dataclass
class _Take:
    """One run through a clip."""

    clip: type[stage.Clip]
    job: Job
    folder: Path
    report: Callable[[float], None]

    def film(self) -> Film:
        options, brief, narrator = self.job.options, self._brief(), self.job.narrator()
        if narrator:
            brief = dataclasses.replace(brief, speech_seconds=narrator.seconds)
        size, fps, transparent = options.size, options.frame_rate, options.transparent
        path = self.folder / Film.video_name(options.format)
        with Video(path, size=size, fps=fps, format=options.format, transparent=transparent) as to:
            renderer = Renderer(size, fps, to, transparent)
            performance = self._perform(brief, renderer, self._poster_keeper(renderer))
        if narrator:
            np.save(self.folder / Film.SOUND, narrator.track(performance))
        return Film(performance, options.format, has_sound=narrator is not None)

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self._perform(self._brief(), self._dry_renderer()))

    def storyboard(self) -> Storyboard:
        from statreel.pipeline.sheet import write_sheet

        renderer = self._dry_renderer()
        stills: dict[str, Image] = {}

        def keep_still(scene: stage.Clip, beat: BeatRecord) -> None:
            stills[beat.name] = renderer.still(scene)

        brief = dataclasses.replace(self._brief(), captions_on_screen=False)
        board = Storyboard(self._perform(brief, renderer, keep_still))
        for name, file in board.stills.items():
            stills[name].convert("RGB").save(self.folder / file, compress_level=1)
        write_sheet(board.performance, self.job.name, self.folder)
        return board

    def inspection(self) -> Inspection:
        faults = stage.check(self.clip, self._brief())
        return Inspection(tuple(LayoutFault(f.beat, f.rule, f.detail) for f in faults))

    def description(self) -> Description:
        clip = self.clip
        return Description(
            title=clip.title or clip.__name__,
            question=" ".join(inspect.cleandoc(clip.__doc__ or "").split("\n\n")[0].split()),
            topic=next((it for it, names in catalog.TOPICS.items() if self.job.name in names), ""),
            data=clip.data,
            own_data=clip.own_data,
            beats=tuple(clip.beat_names()),
            parameters={
                name: ParameterInfo(p.default, p.low, p.high, p.help)
                for name, p in clip.parameters().items()
            },
        )

    def _poster_keeper(self, filming: Renderer) -> Callable[[stage.Clip, BeatRecord], None]:
        """Painting a beat's last frame again takes a tenth of the time that decoding it would."""
        stills = Renderer(min(filming.size, SIZES["hd"]), filming.fps)
        names = map(Film.poster_name, itertools.count())

        def keep(scene: stage.Clip, beat: BeatRecord) -> None:
            stills.background = filming.background
            picture = stills.still(scene).convert("RGB")
            picture.save(self.folder / next(names), quality=90, subsampling="4:4:4")

        return keep

    def _dry_renderer(self) -> Renderer:
        return Renderer(Storyboard.STILL_SIZE, self.job.options.frame_rate)

    def _perform(
        self,
        brief: Brief,
        renderer: Renderer,
        also: Callable[[stage.Clip, BeatRecord], None] | None = None,
    ) -> Performance:
        names = self.clip.beat_names()
        done = 0.0

        def after_beat(scene: stage.Clip, beat: BeatRecord) -> None:
            nonlocal done
            if also:
                also(scene, beat)
            done = (names.index(beat.name) + 1) / len(names)
            self.report(done)

        renderer.before_frame.append(lambda: self.report(done))
        return stage.perform(self.clip, brief, renderer, after_beat)

    def _brief(self) -> Brief:
        for beat in self.job.options.recordings:
            if beat not in self.clip.beat_names():
                raise unknown_name("beat", beat, self.clip.beat_names())
        return dataclasses.replace(self.job.brief(), data=self._data())

    def _data(self) -> Dataset | None:
        options, table = self.job.options, self.job.table
        if table is not None and not self.clip.own_data:
            raise UnsuitableDataError("This clip has data of its own, and cannot use a table.")
        if table is not None or not any(getattr(options, name) for name in WORD_OPTIONS):
            return table
        if self.clip.data is None or not self.clip.own_data:
            raise UserError("This clip takes no table. Change its words with labels instead.")
        return read_table(options.changed(data=self.clip.data))


_MAKERS: dict[type[Product], Callable[[_Take], Product]] = {
    Film: _Take.film,
    Rehearsal: _Take.rehearsal,
    Storyboard: _Take.storyboard,
    Inspection: _Take.inspection,
    Description: _Take.description,
}
