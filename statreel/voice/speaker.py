"""Lines spoken by a Piper voice, kept on disk so that each is synthesized once."""

import contextlib
import hashlib
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import platformdirs

from statreel.errors import UserError
from statreel.voice.model import Model
from statreel.voice.sound import LOUDNESS, Sound, levelled, resampled, silence
from statreel.voice.wording import spoken

if TYPE_CHECKING:
    from piper_tts import PiperVoice

# With no noise in its durations, a line lasts the same on every run, and so do the frames.
_DELIVERY = {"length_scale": 1.08, "noise_w_scale": 0.0}
_SENTENCE_PAUSE = 0.25
_FULL_SCALE = 32767
_DIGEST_SIZE = 32


class Speaker:
    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the voice's files and with how it is driven."""
        weights = self.model.weights
        digest = hashlib.sha256(repr((version("piper-tts"), _DELIVERY, LOUDNESS)).encode())
        digest.update(Path(f"{weights}.json").read_bytes())
        # Training changes every weight, so a megabyte from the middle tells two voices apart.
        with weights.open("rb") as file:
            file.seek(weights.stat().st_size // 2)
            digest.update(file.read(2**20))
        return digest.hexdigest()

    def say(self, line: str) -> Sound:
        words = spoken(line, self.model.language)
        key = hashlib.sha256(f"{self.fingerprint} {words}".encode()).hexdigest()
        path = platformdirs.user_cache_path("statreel") / "speech" / key
        samples = _recall(path)
        if samples is None:
            samples = (self._synthesize(words) * _FULL_SCALE).astype("<i2").tobytes()
            _keep(path, samples)
        return np.asarray(np.frombuffer(samples, "<i2") / _FULL_SCALE, np.float32)

    def _synthesize(self, words: str) -> Sound:
        from piper_tts import SynthesisConfig

        if not any(map(str.isalnum, words)):
            return silence(0)
        settings = SynthesisConfig(normalize_audio=False, **_DELIVERY)  # type: ignore[arg-type]
        parts = [silence(0)]
        for sentence in _load(self.model.weights, self.fingerprint).synthesize(words, settings):
            parts.append(resampled(sentence.audio_float_array, sentence.sample_rate))
            parts.append(silence(_SENTENCE_PAUSE))
        return levelled(np.concatenate(parts[:-1])) if len(parts) > 1 else parts[0]


@lru_cache(maxsize=1)
def _load(weights: Path, fingerprint: str) -> PiperVoice:
    """One loaded voice serves every clip of a process, until its files change."""
    from piper_tts import PiperVoice

    try:
        return PiperVoice.load(weights)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise UserError(f'The voice "{weights.name}" is damaged. Download it again.') from error


def _recall(path: Path) -> bytes | None:
    """The samples kept there, unless they are missing, half written or damaged."""
    try:
        kept = path.read_bytes()
    except OSError:
        return None
    digest, samples = kept[:_DIGEST_SIZE], kept[_DIGEST_SIZE:]
    return samples if hashlib.sha256(samples).digest() == digest else None


def _keep(path: Path, samples: bytes) -> None:
    # A cache that cannot be written only costs time.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(samples).digest() + samples)
