"""A process that imports Manim once and then makes one product after another."""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Self

from statreel.pipeline.failures import CancelledError, ClipFailedError
from statreel.pipeline.job import Job
from statreel.pipeline.products import Product

_SECONDS_TO_HEED_CANCEL = 1.5
# Otherwise glibc puts frames on its heap after the first clip, and the heap grows clip by clip.
_MALLOC = {"MALLOC_MMAP_THRESHOLD_": "3000000", "MALLOC_TRIM_THRESHOLD_": "16000000"}


class Worker:
    """Starts warming up at once, and is replaced by itself if its process dies.

    It is a fresh interpreter on every system, and never imports the caller's main module.
    One thread at a time may `make`; any thread may `cancel` or `close`.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = False
        self._cancelled = False
        self._task: object | None = None
        self._child = _Child()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def make[P: Product](
        self, kind: type[P], job: Job, folder: Path, report: Callable[[float], None]
    ) -> P:
        """Like `making.make`, but in the worker's process."""
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._child.has_ended():
                self._replace_child()
            self._task, self._cancelled = object(), False
            self._child.send(pickle.dumps((kind, job, folder)))
        try:
            while isinstance(reply := self._child.replies.get(), float):
                report(reply)
        except BaseException:
            self._child.kill()
            raise
        finally:
            with self._lock:
                self._task = None
        if isinstance(reply, kind):
            return reply
        raise reply or self._loss()

    def cancel(self) -> None:
        """Make the `make` that is under way, if any, raise `CancelledError`."""
        with self._lock:
            if self._task is None or self._closed:
                return
            self._cancelled = True
            self._child.send("cancel")
            deadline = threading.Timer(_SECONDS_TO_HEED_CANCEL, self._kill_if_at, [self._task])
        deadline.daemon = True
        deadline.start()

    def close(self) -> None:
        self._closed = self._cancelled = True
        self._child.kill()  # First, because a blocked send holds the lock.
        with self._lock:
            self._child.close()

    def _kill_if_at(self, task: object) -> None:
        with self._lock:
            if self._task is task:
                self._child.kill()

    def _replace_child(self) -> None:
        self._child.close()
        self._child = _Child()

    def _loss(self) -> Exception:
        """The process ended with no answer."""
        with self._lock:
            status = self._child.kill()
            if self._cancelled and not self._closed:
                self._replace_child()
        if self._cancelled:
            return CancelledError()
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return ClipFailedError(f"The process that was drawing it died ({cause}).")


class _Child:
    def __init__(self) -> None:
        # A killed process cannot remove its own temporary files.
        self._temporary = tempfile.TemporaryDirectory("", "statreel-", ignore_cleanup_errors=True)
        paths = os.pathsep.join(filter(None, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "statreel.pipeline.worker_main", self._temporary.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_MALLOC | os.environ | {"PYTHONPATH": paths, "TMPDIR": self._temporary.name},
            # Out of reach of the terminal's Ctrl-C: the parent decides when a worker ends.
            start_new_session=True,
        )
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        """Shares done, then a product or an error; None when the process has gone."""
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def send(self, message: bytes | str) -> None:
        """A pickled task, or "cancel". The child hears either without importing anything."""
        assert self._process.stdin
        data = pickle.dumps(message)
        with contextlib.suppress(OSError):  # The listener reports a death.
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def kill(self) -> int:
        self._process.kill()
        return self._process.wait()

    def close(self) -> None:
        assert self._process.stdin
        self.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._temporary.cleanup()

    def _listen(self, stream: IO[bytes]) -> None:
        try:
            with stream, contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self.replies.put(pickle.load(stream))
        finally:
            self.replies.put(None)
