"""Mono sound at 48 kHz: reading it, trimming it and evening out its loudness."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from statreel.errors import UserError

if TYPE_CHECKING:
    import av

type Sound = NDArray[np.float32]

RATE = 48_000
LOUDNESS = -19.0
"""In LUFS. Played through two speakers, this is the usual -16 of spoken programmes."""
CEILING = 10 ** (-1.5 / 20)
LONGEST_RECORDING = 600
"""In seconds."""

# ITU-R BS.1770's K-weighting at 48 kHz, as two second-order sections.
_K_WEIGHTING = (
    (1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585),
    (1, -2, 1, 1, -1.99004745483398, 0.99007225036621),
)
_SILENCE = -70.0
_FAINTEST_PEAK = 0.002
_HOP = RATE // 10


def silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * RATE), np.float32)


def read_recording(path: Path) -> Sound:
    """The sound of any audio or video file, without the quiet before and after it."""
    import av

    try:
        with path.open("rb") as file, av.open(file, "r") as container:
            if not container.streams.audio:
                raise UserError(f'The recording "{path.name}" has no sound track.')
            sound = _gather(container.decode(audio=0), path.name)
    except (av.FFmpegError, OSError) as error:
        raise UserError(
            f'The recording "{path.name}" cannot be read ({error.strerror}). '
            "Save it as wav, mp3, m4a, flac or ogg."
        ) from error
    if not np.isfinite(sound).all() or np.abs(sound).max(initial=0) < _FAINTEST_PEAK:
        raise UserError(f'The recording "{path.name}" is silent. Record it again.')
    return _trimmed(sound)


def resampled(sound: Sound, rate: int) -> Sound:
    import av

    frame = av.AudioFrame.from_ndarray(sound[np.newaxis], format="flt", layout="mono")
    frame.sample_rate = rate
    return _gather([frame], "speech")


def _gather(frames: Iterable[av.AudioFrame], name: str) -> Sound:
    import av

    resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE)
    parts, seconds = [], 0.0
    for frame in frames:
        parts += resampler.resample(frame)
        seconds += frame.samples / frame.sample_rate
        if seconds > LONGEST_RECORDING:
            raise UserError(
                f'The recording "{name}" is longer than {LONGEST_RECORDING // 60} minutes. '
                "Give each beat a recording of its own."
            )
    parts += resampler.resample(None)
    return np.concatenate([silence(0), *(part.to_ndarray()[0] for part in parts)], dtype=np.float32)


def _power_by_hop(sound: NDArray[np.floating]) -> NDArray[np.float64]:
    padded = np.pad(sound.astype(np.float64), (0, _HOP - len(sound) % _HOP))
    return np.asarray(np.square(padded).reshape(-1, _HOP).mean(axis=1))


def _trimmed(sound: Sound) -> Sound:
    """Keep a fifth of a second around all that is within 45 dB of the loudest moment."""
    power = _power_by_hop(sound)
    heard = np.flatnonzero(power > power.max() * 10**-4.5)
    return sound[max(int(heard[0]) - 2, 0) * _HOP : (heard[-1] + 3) * _HOP]


def loudness(sound: Sound) -> float:
    """Integrated loudness in LUFS, by ITU-R BS.1770."""
    from scipy.signal import sosfilt

    if len(sound) == 0:
        return _SILENCE
    hops = _power_by_hop(sosfilt(np.array(_K_WEIGHTING), sound))
    width = min(4, len(hops))
    blocks = np.convolve(hops, np.full(width, 1 / width), "valid") * 10**-0.0691
    blocks = blocks[blocks > 10 ** (_SILENCE / 10)]
    if len(blocks) == 0:
        return _SILENCE
    return float(10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()))


def levelled(sound: Sound) -> Sound:
    """The sound at the common loudness, with no peak above the ceiling."""
    # Holding down a loud click lowers the loudness, so a second pass makes up for it.
    for _ in range(2):
        sound = _limited(sound * np.float32(10 ** ((LOUDNESS - loudness(sound)) / 20)))
    return sound


def _limited(sound: Sound) -> Sound:
    """Turn the volume down smoothly for a few milliseconds around each peak."""
    from scipy.ndimage import minimum_filter1d, uniform_filter1d

    width = RATE // 100 + 1
    allowed = CEILING / np.maximum(np.abs(sound), CEILING)
    gain = uniform_filter1d(minimum_filter1d(allowed, width), width)
    return np.asarray(sound * gain, np.float32)
