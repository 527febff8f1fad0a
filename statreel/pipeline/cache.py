"""The store of products.

An entry is the folder `products/KEY.DIGEST`, named after its own contents. It arrives whole by
one rename and never changes, so runs can share the store without waiting for each other, and
damage shows as a digest that no longer matches the name.
"""

import atexit
import contextlib
import dataclasses
import functools
import hashlib
import os
import pickle
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from statreel.errors import UserError
from statreel.pipeline.fingerprint import folder_digest
from statreel.pipeline.products import Product

LIMIT_VARIABLE = "STATREEL_CACHE_MB"
DEFAULT_LIMIT_MB = 2000
# A run that is under way may still be reading what it fetched this recently.
IN_USE_SECONDS = 15 * 60
_ACCOUNT = "product.pickle"


def folder() -> Path:
    return platformdirs.user_cache_path("statreel")


def limit_bytes() -> int:
    megabytes = os.environ.get(LIMIT_VARIABLE, str(DEFAULT_LIMIT_MB))
    if not megabytes.isdecimal():
        raise UserError(f'{LIMIT_VARIABLE} must be a whole number of megabytes, not "{megabytes}".')
    return int(megabytes) * 1_000_000


def subfolder(name: str) -> Path:
    with _writing():
        path = folder() / name
        path.mkdir(parents=True, exist_ok=True)
    return path


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder on the cache's disk, which goes away afterwards."""
    _sign_in(folder())
    with _writing():
        path = Path(tempfile.mkdtemp(dir=subfolder("scratch")))
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def fetch[P: Product](kind: type[P], key: str) -> P | None:
    _sign_in(folder())
    for entry in sorted(folder().glob(f"products/{key}.*"), key=_last_used, reverse=True):
        with contextlib.suppress(OSError):
            if _discard_if_damaged(entry):
                continue
            product = _open(kind, entry)
            if product.is_current():
                os.utime(entry)
                return product
    return None


def store[P: Product](product: P, draft: Path, key: str) -> P:
    """Move a scratch folder that holds the product's files into the store."""
    (draft / _ACCOUNT).write_bytes(pickle.dumps(product))
    entry = subfolder("products") / f"{key}.{folder_digest(draft)}"
    if entry.exists():
        _discard_if_damaged(entry)
    try:
        draft.rename(entry)
    except OSError:
        if not entry.exists():  # Otherwise the very same contents are there already.
            raise
    os.utime(entry)
    return dataclasses.replace(product, folder=entry)


def derived(source: Product, purpose: str, write: Callable[[Path], None]) -> Path:
    """The folder of files that are made from a product. `write` fills it, if it is not there."""
    key = f"{purpose}-{source.folder.name}"
    if not (product := fetch(Product, key)):
        with scratch() as draft:
            write(draft)
            product = store(Product(), draft, key)
    return product.folder


def lock(purpose: str, place: Path) -> FileLock:
    """What the runs that share this cache hold while they work in one of the user's folders."""
    name = hashlib.sha256(bytes(place.resolve())).hexdigest()[:16]
    return FileLock(subfolder("locks") / f"{purpose}-{name}")


def size_bytes() -> int:
    return _size(folder())


def clear() -> None:
    """Remove everything but the unfinished work of other runs."""
    for path in _removable():
        _remove(path)
    _sweep(_in_use_since())


def trim(started: float | None = None) -> None:
    """Drop what killed runs left behind, then the least recently used until the rest fits.

    `started` is when the caller began the work that it still needs.
    """
    in_use_since = _in_use_since(started)
    _sweep(in_use_since)
    excess = size_bytes() - limit_bytes()
    if excess <= 0:
        return
    for path in sorted(_removable(), key=_last_used):
        if excess <= 0 or _last_used(path) >= in_use_since:
            break
        excess -= _size(path)
        _remove(path)


@contextlib.contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f'The cache folder "{folder()}" cannot be written: {error.strerror}. '
            "Mend that, or set XDG_CACHE_HOME to a folder that can."
        ) from None


@functools.cache
def _sign_in(store: Path) -> None:
    """Hold a lock for the life of this process, so that others can tell the store is in use."""
    limit_bytes()
    mark = FileLock(subfolder("runs") / secrets.token_hex(8), thread_local=False)
    with _writing():
        mark.acquire()

    def sign_out() -> None:
        mark.release()
        with contextlib.suppress(OSError, KeyboardInterrupt):
            if folder() == store:
                trim()

    atexit.register(sign_out)


def _in_use_since(started: float | None = None) -> float:
    """Nothing is in use once the last run has ended."""
    now = time.time()
    under_way = [mark for mark in folder().glob("runs/*") if _is_held(mark)]
    return (started or now) - IN_USE_SECONDS if under_way else now


def _is_held(mark: Path) -> bool:
    try:
        with FileLock(mark, blocking=False):
            _remove(mark)
    except Timeout:
        return True
    return False


def _sweep(in_use_since: float) -> None:
    for draft in folder().glob("scratch/*"):
        if max(map(_last_used, [draft, *draft.glob("*")])) < in_use_since:
            _remove(draft)


def _removable() -> Iterator[Path]:
    """Whole entries, and the single files that other parts keep beside them."""
    yield from folder().glob("products/*")
    for other in folder().glob("*"):
        if other.name not in ("products", "scratch", "locks", "runs"):
            yield from (Path(top, name) for top, _, names in os.walk(other) for name in names)


def _open[P: Product](kind: type[P], entry: Path) -> P:
    product = pickle.loads((entry / _ACCOUNT).read_bytes())
    assert isinstance(product, kind)
    return dataclasses.replace(product, folder=entry)


def _discard_if_damaged(entry: Path) -> bool:
    damaged = not entry.is_dir() or folder_digest(entry) != entry.suffix[1:]
    if damaged:
        _remove(entry)
    return damaged


# Another run may remove any path at any moment, so these three forgive a missing one.


def _last_used(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _size(path: Path) -> int:
    try:
        return sum(map(_size, path.iterdir())) if path.is_dir() else path.stat().st_size
    except OSError:
        return 0


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with contextlib.suppress(OSError):
            path.unlink()
