"""Finding a Piper voice: in a folder that the user names, or on the Hugging Face hub."""

import importlib.util
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from statreel.errors import UserError

DEFAULT_VOICE = "en_US-ljspeech-medium"
"""Trained on the LJ Speech recordings, which are in the public domain."""

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")


@dataclass(frozen=True)
class Model:
    weights: Path
    language: str
    """As eSpeak names it: "en", "de", "pt-br"."""


def is_voice_name(voice: str) -> bool:
    """Whether this names a voice on the hub, as opposed to a path."""
    return _NAME.fullmatch(voice) is not None


def find_model(voice: str) -> Model:
    """The voice with this name or at this path. Only the first use of a name needs a network."""
    if not all(map(importlib.util.find_spec, ("piper_tts", "huggingface_hub"))):
        # By this Python's name: another one's pip would fetch whatever is called statreel.
        command = f'{sys.executable} -m pip install "statreel[voice]"'
        raise UserError(f"Narration needs Python 3.14 and the voice extra. Run: {command}")
    path = Path(voice)
    if path.exists():
        return _read_model(_weights_in(path))
    if name := _NAME.fullmatch(voice):
        return _read_model(_fetch(name))
    raise UserError(
        f'There is no voice "{voice}". Give a folder that holds a Piper voice, '
        f'or the name of one, such as "{DEFAULT_VOICE}".'
    )


def _weights_in(path: Path) -> Path:
    found = sorted(path.glob("*.onnx")) if path.is_dir() else [path]
    if not found:
        raise UserError(f'The folder "{path}" holds no Piper voice (NAME.onnx and NAME.onnx.json).')
    if len(found) > 1:
        names = ", ".join(weights.name for weights in found)
        raise UserError(f'The folder "{path}" holds several voices. Give the path of one: {names}.')
    return found[0]


def _read_model(weights: Path) -> Model:
    settings = weights.with_name(f"{weights.name}.json")
    try:
        language = json.loads(settings.read_bytes())["espeak"]["voice"]
        return Model(weights, language.lower())
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f'The voice "{weights.name}" needs its Piper settings, "{settings.name}", beside it. '
            "That file is missing or damaged."
        ) from error


def _fetch(name: re.Match[str]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    locale, language, speaker, quality = name.groups()
    weights = f"{language}/{locale}/{speaker}/{quality}/{name[0]}.onnx"
    files = (f"{weights}.json", weights)
    cached = [try_to_load_from_cache(_REPOSITORY, file) for file in files]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[-1]))
    try:
        fetched = [hf_hub_download(_REPOSITORY, file) for file in files]
    except Exception as error:  # The hub's client also lets its HTTP library's errors through.
        raise UserError(
            f'The voice "{name[0]}" could not be downloaded from {_REPOSITORY} on the Hugging Face '
            f"hub. Check its name and your connection, or save {name[0]}.onnx and "
            f"{name[0]}.onnx.json in a folder and give that folder as the voice."
        ) from error
    return Path(str(fetched[-1]))
