"""Warm workers, each doing one thing at a time: the newest that was asked for."""

import asyncio
import contextlib
import math
import threading
import time
import traceback
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from statreel.errors import UnsuitableDataError, UserError
from statreel.pipeline.failures import CancelledError, ClipFailedError
from statreel.pipeline.job import Job
from statreel.pipeline.products import Product
from statreel.pipeline.worker import Worker

type Message = dict[str, Any]
"""A part of an answer, as the page gets it."""


@dataclass(eq=False)
class Turn:
    """One piece of work's use of a lane."""

    worker: Worker
    tell: Callable[[Message], None]
    is_cancelled: bool = False


class _HeedfulWorker(Worker):
    """Also heeds a cancel that came between two products."""

    turn: Turn | None = None

    def make[P: Product](
        self, kind: type[P], job: Job, folder: Path, report: Callable[[float], None]
    ) -> P:
        turn = self.turn
        if turn is None or turn.is_cancelled:
            raise CancelledError

        def heed(done: float) -> None:
            if turn.is_cancelled:
                self.cancel()
            report(done)

        return super().make(kind, job, folder, heed)


class Lane:
    def __init__(self) -> None:
        self._worker = _HeedfulWorker()
        self._occupied = threading.Lock()
        self._handover = threading.Lock()
        self._newest: Turn | None = None
        self._freed = -math.inf

    @property
    def is_busy(self) -> bool:
        return self._newest is not None

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self.is_busy else time.monotonic() - self._freed

    async def run(self, work: Callable[[Turn], None]) -> AsyncIterator[Message]:
        """What the work tells. A newer run cancels it, and so does a listener that leaves."""
        loop = asyncio.get_running_loop()
        told: asyncio.Queue[Message | None] = asyncio.Queue()

        def tell(message: Message | None) -> None:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(told.put_nowait, message)

        def take_turn() -> None:
            self._take(turn, work)
            tell(None)

        self.cancel()
        turn = self._newest = Turn(self._worker, tell)
        # A daemon, so that the reading of a long table cannot hold up the exit.
        threading.Thread(target=take_turn, daemon=True).start()
        try:
            while message := await told.get():
                yield message
                if "superseded" in message:
                    return
        finally:
            if self._newest is turn:
                self.cancel()

    def cancel(self) -> None:
        """Call off the work that is under way or waiting."""
        turn, self._newest, self._freed = self._newest, None, time.monotonic()
        if turn is None:
            return
        turn.is_cancelled = True
        turn.tell({"superseded": True})
        with self._handover:
            if self._worker.turn is turn:
                self._worker.cancel()

    def close(self) -> None:
        self._worker.close()
        self.cancel()

    def _take(self, turn: Turn, work: Callable[[Turn], None]) -> None:
        with self._occupied:
            with self._handover:
                self._worker.turn = turn
            try:
                if not turn.is_cancelled:
                    work(turn)
            except CancelledError:
                pass
            except Exception as error:
                turn.tell(_as_problem(error))


def _as_problem(error: Exception) -> Message:
    from mathcore import DataError

    text = str(error)
    is_explained = isinstance(error, UserError | DataError | ClipFailedError)
    if not is_explained or text.startswith("Traceback"):
        traceback.print_exception(error)
        cause = (text.splitlines() or [type(error).__name__])[-1]
        text = f"This is a fault in statreel, not in your settings ({cause}). "
        text += "The terminal has the details."
    return {"problem": text, "unsuitable": isinstance(error, UnsuitableDataError)}
