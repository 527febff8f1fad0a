"""Products for jobs: from the cache where it has them, and otherwise made, several at once."""

import contextlib
import os
import queue
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from statreel import catalog
from statreel.errors import UserError
from statreel.pipeline import cache
from statreel.pipeline.failures import ClipFailedError, Failure, explain
from statreel.pipeline.fingerprint import job_key
from statreel.pipeline.job import Job
from statreel.pipeline.products import Description, Film, Product
from statreel.pipeline.startup import free_scene, import_manim
from statreel.pipeline.worker import Worker

type Progress = Callable[[Job, float], None]
"""Told the share done of a job that is being made, 0 first. It may be called on any thread."""

# Each worker needs a few hundred megabytes.
_MOST_WORKERS_BY_DEFAULT = 8


@dataclass(frozen=True)
class Outcome[P: Product]:
    job: Job
    product: P | None = None
    error: Failure | None = None
    cached: bool = False

    def unwrap(self) -> P:
        """The product, or its error raised with the clip's name in front."""
        if self.product is None:
            assert self.error
            raise type(self.error)(f"{self.job.name}: {self.error}") from self.error.__cause__
        return self.product


def produce[P: Product](
    kind: type[P],
    jobs: Sequence[Job],
    progress: Progress | None = None,
    worker: Worker | None = None,
) -> list[P]:
    """One product a job, in the jobs' order. If any fail, the first is raised after the rest."""
    by_job = {outcome.job: outcome for outcome in outcomes(kind, jobs, progress, worker)}
    return [by_job[job].unwrap() for job in jobs]


def outcomes[P: Product](
    kind: type[P],
    jobs: Sequence[Job],
    progress: Progress | None = None,
    worker: Worker | None = None,
) -> Generator[Outcome[P]]:
    """Each job's outcome as soon as it is known. One that fails does not stop the others.

    A lone job is made in this process, and several by as many workers as the first one's
    `options.jobs` allows. A worker that is given makes them all, and can cancel the run.
    """
    started = time.time()
    if kind is Film:
        _check_narrators(jobs)
    missing: list[_Task[P]] = []
    for job in jobs:
        key = job_key(kind, job)
        # A class that lives in this process may depend on anything in it.
        reusable = not job.options.force and job.clip.live is None
        if reusable and (product := cache.fetch(kind, key)):
            yield Outcome(job, product, cached=True)
        else:
            missing.append(_Task(kind, job, key, progress))
    if not missing:
        return
    if worker or len(missing) == 1 or kind is Description:
        yield from (task.run(worker) for task in missing)
    else:
        yield from (task.run(None) for task in missing if task.job.clip.live)
        yield from _in_parallel([task for task in missing if not task.job.clip.live])
    cache.trim(started)


@dataclass(frozen=True)
class _Task[P: Product]:
    kind: type[P]
    job: Job
    key: str
    progress: Progress | None

    def run(self, worker: Worker | None) -> Outcome[P]:
        self._report(0.0)
        try:
            with cache.scratch() as folder:
                return Outcome(self.job, cache.store(self._make(worker, folder), folder, self.key))
        except (UserError, ClipFailedError, OSError) as error:
            return Outcome(self.job, error=explain(error, self.job.clip))

    def _make(self, worker: Worker | None, folder: Path) -> P:
        if worker and not self.job.clip.live:
            return worker.make(self.kind, self.job, folder, self._report)
        import_manim()
        from statreel.pipeline.making import make

        product = make(self.kind, self.job, folder, self._report)
        free_scene()
        return product

    def _report(self, done: float) -> None:
        if self.progress:
            self.progress(self.job, done)


def _in_parallel[P: Product](tasks: list[_Task[P]]) -> Generator[Outcome[P]]:
    if not tasks:
        return
    count = min(len(tasks), tasks[0].job.options.jobs or _default_workers())
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def run(task: _Task[P]) -> Outcome[P]:
        worker = idle.get()
        try:
            return task.run(worker)
        finally:
            idle.put(worker)

    # The workers close first, which frees the threads that wait for them.
    with ThreadPoolExecutor(count) as threads, contextlib.ExitStack() as workers:
        for _ in range(count):
            idle.put(workers.enter_context(Worker()))
        workers.callback(threads.shutdown, wait=False, cancel_futures=True)
        longest_first = sorted(tasks, key=lambda task: _likely_length(task.job), reverse=True)
        for future in as_completed([threads.submit(run, task) for task in longest_first]):
            yield future.result()


def _likely_length(job: Job) -> int:
    """A clip's length is known only once it has run. The length of its source stands in."""
    source = catalog.source_file(job.clip)
    return source.stat().st_size if source and source.exists() else 0


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS_BY_DEFAULT)


def _check_narrators(jobs: Sequence[Job]) -> None:
    for job in jobs:
        if narrator := job.narrator():
            narrator.check()
