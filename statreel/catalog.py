"""The clips in teaching order, and how a name becomes a class. Only loading needs Manim."""

import importlib
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeGuard

from statreel.errors import UserError, unknown_name

if TYPE_CHECKING:
    from statreel.stage import Clip

TOPICS = {
    "The line": (
        "correlation",
        "least-squares",
        "slope-intercept",
        "by-hand",
        "model",
        "outlier",
        "squares-vs-absolute",
        "quantile-lines",
    ),
    "How well it fits": ("r-squared", "same-slope", "residual-plots", "anscombe"),
    "How sure we are": (
        "regression-table",
        "shuffle-test",
        "t-test",
        "anova",
        "spread-of-x",
        "bootstrap",
        "two-intervals",
        "coverage",
    ),
    "Traps": ("galton", "two-tests", "simpson", "summary"),
}
NAMES = tuple(name for names in TOPICS.values() for name in names)

_USER_MODULE = "statreel_user_scene"


@dataclass(frozen=True)
class ClipRef:
    """Where a clip is to be found: in the catalogue, in a user's file, or in this process."""

    name: str
    """A catalogue name or a class name. Outputs are named after it."""
    file: Path | None = None
    live: type[Clip] | None = None

    @property
    def is_ours(self) -> bool:
        return self.file is None and self.live is None


TITLE_CARD = ClipRef("title-card")


def find(clip: str | ClipRef | type[Clip], folder: Path = Path()) -> ClipRef:
    """Resolve a name, a class, or `file.py:Class` with the file relative to the folder."""
    if isinstance(clip, ClipRef):
        return clip
    if not isinstance(clip, str):
        return _find_class(clip)
    if clip in NAMES:
        return ClipRef(clip)
    if clip.endswith(".py"):
        raise UserError(f"Name the class as well as the file, as in {clip}:MyClip.")
    file_name, _, class_name = clip.rpartition(":")
    if not file_name.endswith(".py"):
        raise unknown_name("clip", clip, NAMES)
    if not class_name.isidentifier():
        raise UserError(f"A class name must follow the colon, as in {file_name}:MyClip.")
    file = folder / os.path.expanduser(file_name)  # noqa: PTH111 (never raises)
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        raise UserError(f'There is no scene file "{file}". Check its name and folder.')
    return ClipRef(class_name, file.resolve())


def load(ref: ClipRef) -> type[Clip]:
    """Import this one clip. A user's file is run afresh each time."""
    if ref.live is not None:
        return ref.live
    if ref.file is not None:
        return _users_clip(ref.file, ref.name)
    if ref == TITLE_CARD:
        from statreel.stage import TitleCard

        return TitleCard
    (clip,) = _clips_in(importlib.import_module(f"statreel.scenes.{_stem(ref)}")).values()
    return clip


def scenes_folder() -> Path:
    return Path(importlib.import_module("statreel.scenes").__path__[0])


def source_file(ref: ClipRef) -> Path | None:
    """The file that defines the clip, where it has one of its own."""
    return scenes_folder() / f"{_stem(ref)}.py" if ref.is_ours and ref.name in NAMES else ref.file


def _stem(ref: ClipRef) -> str:
    return ref.name.replace("-", "_")


def _find_class(clip: object) -> ClipRef:
    if not _is_clip(clip):
        raise UserError(f"Give a clip's name or a subclass of statreel.stage.Clip, not {clip!r}.")
    return ClipRef(clip.__name__, live=clip)


def _users_clip(file: Path, name: str) -> type[Clip]:
    module = _run_file(file)
    if name not in vars(module):
        raise UserError(f"{file.name}: {unknown_name('Clip', name, _clips_in(module))}")
    if not _is_clip(clip := vars(module)[name]):
        raise UserError(
            f"{file.name}: {name} is not a subclass of statreel.stage.Clip. "
            "Make it one, with @beat methods; a plain Scene is for the manim command."
        )
    return clip


def _is_clip(item: object) -> TypeGuard[type[Clip]]:
    from statreel.stage import Clip

    return isinstance(item, type) and issubclass(item, Clip)


def _clips_in(module: ModuleType) -> dict[str, type[Clip]]:
    """Those that it defines, as opposed to imports."""
    items = vars(module).items()
    return {name: it for name, it in items if _is_clip(it) and it.__module__ == module.__name__}


def _run_file(file: Path) -> ModuleType:
    module = sys.modules[_USER_MODULE] = ModuleType(_USER_MODULE)
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
