"""`statreel render`, `storyboard` and `check`."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from statreel import catalog
from statreel.cli import FAILED, MISTAKE
from statreel.cli.clip_options import as_settings, clip_options, spelt_as_flags
from statreel.cli.progress import progress_bars
from statreel.errors import UnsuitableDataError, UserError
from statreel.pipeline import results
from statreel.pipeline.course import share_parameters, whole_course
from statreel.pipeline.delivery import prepare
from statreel.pipeline.failures import Failure, explain
from statreel.pipeline.job import Job
from statreel.pipeline.options import Options
from statreel.pipeline.products import Film, Inspection, Product, Storyboard
from statreel.pipeline.run import Outcome, outcomes


@click.command()
@clip_options
def render(clips: tuple[str, ...], every_clip: bool, **typed: Any) -> None:
    """Write OUT/CLIP.mp4, its captions (.vtt, .srt) and a record of its numbers (.json).

    CLIP is a name from `statreel list`, or my_scene.py:MyClip.
    """

    def finish(outcome: Outcome[Film]) -> None:
        result = results.write_film(outcome.job, outcome.unwrap())
        _announce(result, outcome.cached)

    jobs = _jobs(clips, every_clip, typed)
    _prepare_outputs(jobs, results.film_names)
    _run(Film, jobs, every_clip, finish)


@click.command()
@clip_options
def storyboard(clips: tuple[str, ...], every_clip: bool, **typed: Any) -> None:
    """Write OUT/CLIP.png: each beat's last frame, with its line.

    CLIP is a name from `statreel list`, or my_scene.py:MyClip.
    """

    def finish(outcome: Outcome[Storyboard]) -> None:
        _announce(results.write_storyboard(outcome.job, outcome.unwrap()), outcome.cached)

    jobs = _jobs(clips, every_clip, typed)
    _prepare_outputs(jobs, results.storyboard_names)
    _run(Storyboard, jobs, every_clip, finish)


@click.command()
@clip_options
def check(clips: tuple[str, ...], every_clip: bool, **typed: Any) -> None:
    """Look for layout faults at the end of every beat. The exit status is 1 if there are any.

    CLIP is a name from `statreel list`, or my_scene.py:MyClip.
    """
    faulty = []

    def finish(outcome: Outcome[Inspection]) -> None:
        name, faults = outcome.job.name, outcome.unwrap().faults
        for fault in faults:
            _say(f"{name}, {fault.beat}: {fault.rule}: {fault.detail}")
        if faults:
            faulty.append(name)
        else:
            _say(f"{name}: no faults")

    _run(Inspection, _jobs(clips, every_clip, typed), every_clip, finish)
    if faulty:
        sys.exit(FAILED)


def _jobs(clips: tuple[str, ...], every_clip: bool, typed: dict[str, Any]) -> list[Job]:
    if bool(clips) == every_clip:
        raise UserError("Either name clips or give --all. `statreel list` shows the names.")
    with spelt_as_flags():
        options = Options.of(**as_settings(typed))
        if every_clip:
            jobs = whole_course(options)
        else:
            jobs = Job.for_clips(list(dict.fromkeys(map(catalog.find, clips))), options)
            jobs = share_parameters(jobs) if len(jobs) > 1 else jobs
    for note in jobs[0].notes:
        _say(note, err=True)
    return jobs


def _prepare_outputs(jobs: list[Job], names: Callable[[Job], list[str]]) -> None:
    # Folded, because some file systems do not tell capitals apart.
    stem, count = Counter(job.stem.casefold() for job in jobs).most_common(1)[0]
    if count > 1:
        raise UserError(f'Two clips would both be written as "{stem}". Rename one class.')
    for job in jobs:
        prepare(job.options.out, names(job), job.inputs)


def _run[P: Product](
    kind: type[P], jobs: list[Job], every_clip: bool, finish: Callable[[Outcome[P]], None]
) -> None:
    """Finish each clip as it arrives, and exit with an error if any could not be."""
    may_skip = every_clip and jobs[0].table is not None
    skipped = 0
    failures: dict[Job, Failure] = {}
    with (
        progress_bars(len(jobs)) as bars,
        contextlib.closing(outcomes(kind, jobs, bars.show)) as arriving,
    ):
        for outcome in arriving:
            job, error = outcome.job, outcome.error or _attempt(finish, outcome)
            if may_skip and isinstance(error, UnsuitableDataError):
                skipped += 1
                _say(f"Skipped {job.name}: {error}", err=True)
            elif error:
                failures[job] = error
                _say(f"Error: {job.name}: {error}", err=True)
            bars.finish(job)
    if skipped == len(jobs):
        raise UserError("No clip can use this table.")
    if failures:
        if len(jobs) > 1:
            names = ", ".join(job.name for job in jobs if job in failures)
            _say(f"{len(failures)} of {len(jobs)} clips failed: {names}", err=True)
        only_mistakes = all(isinstance(error, UserError) for error in failures.values())
        sys.exit(MISTAKE if only_mistakes else FAILED)


def _attempt[P: Product](
    finish: Callable[[Outcome[P]], None], outcome: Outcome[P]
) -> Failure | None:
    try:
        finish(outcome)
    except Exception as error:
        return explain(error, outcome.job.clip)
    return None


def _announce(result: results.Result, cached: bool) -> None:
    seconds = result.performance.frames / result.performance.fps
    _say(f"{result.path}  ({seconds:.0f} s{', from the cache' if cached else ''})")
    if result.warning:
        _say(f"Warning: {result.warning}", err=True)


def _say(line: str, err: bool = False) -> None:
    # The stream is looked up each time, since the progress bars put their own in its place.
    stream = sys.stderr if err else sys.stdout
    try:
        click.echo(line, file=stream)
    except BrokenPipeError:  # A reader that has gone, as `head` does, is no reason to stop.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
