"""Running a compiled parser in a process of its own.

A damaged or sparse file can make such a parser crash, or ask for gigabytes at once. Python can
catch neither, so the parser gets a process with a memory limit, whose death becomes a message.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from statreel.errors import UserError
from statreel.tables import limits

_LONGEST_SECONDS = 300
_SERVE = "from statreel.tables.isolation import serve; serve()"


def isolated[Result](task: Callable[[], Result], name: str) -> Result:
    """Run a task that can be pickled. `name` is the file that it reads."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        # Each thread's buffers would count against the limit.
        "OPENBLAS_NUM_THREADS": "1",
    }
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _SERVE],
            input=pickle.dumps(task),
            capture_output=True,
            env=environment,
            timeout=_LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise damaged(name) from None
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise too_large(name)
    if done.returncode:
        raise damaged(name)
    outcome: Result | Exception = pickle.loads(done.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def serve() -> None:
    """The other side of `isolated`."""
    _limit_memory()
    # A library that prints must not write into the answer.
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except MemoryError:
        raise
    except UserError as error:
        outcome = error
    except Exception:
        outcome = RuntimeError(traceback.format_exc())
    with answer:
        pickle.dump(outcome, answer)


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    """Whatever a parser raises means a bad file. Its own message may quote cells, so it is lost."""
    try:
        yield
    except UserError, MemoryError, KeyboardInterrupt, GeneratorExit:
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        if "password" in str(error).lower():
            raise UserError(f"{name} is locked with a password. Save a copy without.") from None
        raise (too_large if "limit exceeded" in str(error) else damaged)(name) from None


def damaged(name: str) -> UserError:
    return UserError(
        f"{name} is damaged, or is not a table of a kind that statreel reads. "
        "Open it in the program that made it, and save it again as CSV or xlsx."
    )


def too_large(name: str) -> UserError:
    return UserError(
        f"{name} would take more than the limit of {limits.MAX_MEMORY_BYTES // 10**6} MB of "
        "memory, as a sheet of over 8 million cells does. One stray cell far from the table is "
        f"enough for that. {limits.SAVE_LESS}"
    )


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A stricter limit may be in force already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_MEMORY_BYTES,) * 2)
