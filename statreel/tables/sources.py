"""Opening a source as a table. A file's first bytes tell its kind, since names mislead."""

import os
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path

from statreel import bundled
from statreel.errors import UserError, unknown_name
from statreel.tables import isolation, limits
from statreel.tables.extract import Table
from statreel.tables.frames import Frame
from statreel.tables.options import ReadOptions


class _Kind(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    SPSS = auto()
    STATA = auto()


_SIGNATURES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): _Kind.WORKBOOK,
    (b"$FL2", b"$FL3"): _Kind.SPSS,
    # Up to Stata 12, a file starts with its version, its byte order and a 1.
    (
        b"<stata_dta>",
        *(bytes([version, order, 1]) for version in range(104, 116) for order in (1, 2)),
    ): _Kind.STATA,
}
_FOREIGN = {
    (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!"): "a compressed file",
    (b"%PDF",): "a PDF document",
    (b"PAR1", b"ARROW1", b"SQLite format", b"\x89HDF"): "a database or columnar file",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf",): "a formatted document",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<HTML", b"<table", b"<?xml"): "a web page or XML",
    (b"[{", b'{"', b"[\n", b"{\n", b"[\r", b"{\r"): "JSON",
}


def path_of(source: object) -> Path | None:
    """The file that a source names, or None for columns in memory."""
    if isinstance(source, str) and source in bundled.NAMES:
        return bundled.table_path(source)
    return Path(os.path.expanduser(source)) if isinstance(source, str | os.PathLike) else None  # noqa: PTH111


def with_table[Result](
    source: object, options: ReadOptions, use: Callable[[Table], Result]
) -> Result:
    """Open the source and call `use` on it, perhaps in another process."""
    path = path_of(source)
    if path is None:
        return use(Frame(source, options))
    kind = _kind_of(path)
    task = partial(_use_file, path, kind, options, use)
    return task() if kind is _Kind.TEXT else isolation.isolated(task, path.name)


def _kind_of(path: Path) -> _Kind:
    try:
        if not path.is_file():
            raise _not_a_file(path)
        limits.check_bytes(path.stat().st_size, limits.MAX_BYTES, path.name)
        with path.open("rb") as file:
            start = file.read(32)
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}.") from None
    for signatures, kind in _SIGNATURES.items():
        if start.startswith(signatures):
            return kind
    for signatures, what in _FOREIGN.items():
        if start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(signatures):
            raise UserError(
                f"{path.name} is {what}, and statreel reads text tables, xlsx, xls, ods, sav "
                "and dta. Save the table as CSV or xlsx."
            )
    return _Kind.TEXT


def _not_a_file(path: Path) -> UserError:
    if path.exists():
        return UserError(f'"{path}" is a {"folder" if path.is_dir() else "stream"}, not a file.')
    if not path.suffix and len(path.parts) == 1:
        return unknown_name("file or bundled table", str(path), bundled.NAMES)
    return UserError(f'There is no file "{path}".')


def _use_file[Result](
    path: Path, kind: _Kind, options: ReadOptions, use: Callable[[Table], Result]
) -> Result:
    """Each kind's library is imported only for a file of that kind."""
    if kind is _Kind.TEXT:
        from statreel.tables.text import open_text

        return use(open_text(path.read_bytes(), path.name, options))
    if kind is _Kind.WORKBOOK:
        from statreel.tables.workbooks import Workbook

        return use(Workbook(path, options))
    from statreel.tables.statistical import StatisticalFile

    return use(StatisticalFile(path.read_bytes(), path.name, options, is_spss=kind is _Kind.SPSS))
