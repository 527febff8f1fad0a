"""One clip with its options and its table: all that is needed to draw it, in any process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from statreel import catalog
from statreel.brief import Brief
from statreel.catalog import ClipRef
from statreel.dataset import Dataset
from statreel.pipeline.options import READING_OPTIONS, Options

if TYPE_CHECKING:
    from statreel.stage import Clip
    from statreel.tables import ReadOptions
    from statreel.voice import Narrator


@dataclass(frozen=True, eq=False)
class Job:
    clip: ClipRef
    options: Options
    table: Dataset | None = None
    """The columns that `options.data` gave, or None for the clip's usual data."""

    @classmethod
    def of(cls, clip: str | ClipRef | type[Clip], options: Options) -> Self:
        """Find the clip and read the table. To read a table once, see `for_clips`."""
        return cls.for_clips([clip], options)[0]

    @classmethod
    def for_clips(cls, clips: Sequence[str | ClipRef | type[Clip]], options: Options) -> list[Self]:
        refs = [catalog.find(clip) for clip in clips]
        table = read_table(options)
        if not isinstance(options.data, str | Path | None):
            # A frame holds columns that were not asked for, and no worker needs it.
            options = options.changed(data="(columns given in Python)")
        return [cls(ref, options, table) for ref in refs]

    def changed(self, /, **options: Any) -> Self:
        """With other options, and the same table."""
        return replace(self, options=self.options.changed(**options))

    def without(self, *options: str) -> Self:
        return replace(self, options=self.options.without(*options))

    @property
    def name(self) -> str:
        return self.clip.name

    @property
    def stem(self) -> str:
        """The outputs' name, without a suffix."""
        return f"{self.name}.{self.options.beat}" if self.options.beat else self.name

    @property
    def inputs(self) -> list[Path]:
        """The user's files that the job names."""
        named = [self.options.data, self.clip.file, *self.options.recordings.values()]
        return [Path(file) for file in named if isinstance(file, str | Path)]

    @property
    def notes(self) -> list[str]:
        """What the reader did to the table, which the user should know."""
        if (table := self.table) is None:
            return []
        rows = f"{len(table.x):,} of {len(table.x) + table.dropped:,} rows"
        gaps = f"Using {rows}: {table.dropped:,} left out for a missing value."
        return [gaps, *table.notes] if table.dropped else list(table.notes)

    def brief(self) -> Brief:
        """What the clip is asked to do, before any sound is timed."""
        options = self.options
        return Brief(
            data=self.table,
            theme=options.theme,
            notation=options.notation,
            seed=options.seed,
            parameters=options.set,
            title=options.title,
            say=options.say,
            labels=options.labels,
            skip=frozenset(options.skip),
            only=options.beat,
            captions_on_screen=options.caption_style == "on-screen",
        )

    def narrator(self) -> Narrator | None:
        if not self.options.has_sound:
            return None
        from statreel.voice import Narrator

        return Narrator(self.options.voice, self.options.recordings)


def reading_of(options: Options) -> ReadOptions:
    from statreel.tables import ReadOptions

    return ReadOptions(**{name: getattr(options, name) for name in READING_OPTIONS})


def read_table(options: Options) -> Dataset | None:
    if options.data is None:
        return None
    from statreel import tables

    return tables.load(
        options.data,
        options.x,
        options.y,
        options.group,
        reading=reading_of(options),
        x_label=options.x_label,
        y_label=options.y_label,
        rows=options.rows,
    )
