"""Rearranging finished videos without encoding their pictures again. It does not load Manim.

Times are frame numbers from the start of a video, with the end excluded. A sound is a float array
at 48 kHz, mono or with a row for each of two channels. It starts with the first frame, and is cut
or padded to the video's length. The suffix of `to` gives the format, which must be that of the
sources. Every file appears whole or not at all.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from numpy.typing import NDArray

from statreel.engine.container import new_container

SAMPLE_RATE = 48_000
type Sound = NDArray[np.float32]

_SOUND_CODECS: dict[str, tuple[str, dict[str, str]]] = {
    "mp4": ("aac", {"b": "128k", "aac_coder": "fast"}),
    "webm": ("libopus", {"b": "96k"}),
    "mov": ("pcm_s16le", {}),
}


@dataclass(frozen=True)
class Chapter:
    title: str
    start: int
    end: int


def add_sound(video: Path, sound: Sound, to: Path) -> None:
    """Copy a video with a sound track: AAC-LC in mp4, Opus in webm, PCM in mov."""
    join([video], to, sound=sound)


def join(
    videos: Sequence[Path],
    to: Path,
    *,
    chapters: Sequence[Chapter] = (),
    sound: Sound | None = None,
    title: str = "",
) -> None:
    """Put videos of one size and frame rate end to end. Their own sound is left out.

    `chapters` and `sound` belong to the whole, so no rounding builds up from clip to clip.
    """
    _write(videos[0], _joined_packets(videos), to, chapters, sound, title)


def cut(video: Path, start: int, end: int, to: Path, *, sound: Sound | None = None) -> None:
    """Copy frames `start` to `end`. The first must be a keyframe, as each beat's first frame is.

    `sound` is the sound of the piece alone: see `sound_between`.
    """
    _write(video, _packets_between(video, start, end), to, (), sound, "")


def sound_between(sound: Sound, start: int, end: int, fps: int) -> Sound:
    """The part of a video's sound that goes with frames `start` to `end`."""
    return sound[..., start * SAMPLE_RATE // fps : end * SAMPLE_RATE // fps]


def _frame_rate(source: InputContainer) -> int:
    return round(float(source.streams.video[0].guessed_rate or 0))


def _numbered_packets(source: InputContainer, near: int = 0) -> Iterator[tuple[Any, int]]:
    """The picture packets and their frame numbers, from the last keyframe up to frame `near`."""
    stream = source.streams.video[0]
    assert stream.time_base
    frames_per_tick = float(stream.time_base * _frame_rate(source))
    first = stream.start_time or 0
    if near:
        source.seek(first + int((near + 0.5) / frames_per_tick), stream=stream)
    for packet in source.demux(stream):
        if packet.pts is not None:
            yield packet, round((packet.pts - first) * frames_per_tick)


def _joined_packets(videos: Iterable[Path]) -> Iterator[Any]:
    kinds = set()
    for video in videos:
        with av.open(video.absolute()) as source:
            codec = source.streams.video[0].codec_context
            kinds.add((codec.name, codec.width, codec.height, codec.extradata, _frame_rate(source)))
            if len(kinds) > 1:
                raise ValueError(f"{video.name} differs in format, size or frame rate.")
            yield from (packet for packet, _ in _numbered_packets(source))


def _packets_between(video: Path, start: int, end: int) -> Iterator[Any]:
    with av.open(video.absolute()) as source:
        for packet, number in _numbered_packets(source, start):
            if number == start and not packet.is_keyframe:
                raise ValueError(f"Frame {start} of {video.name} is not a keyframe.")
            if number >= start:
                yield packet
                if number == end - 1:
                    return
    raise ValueError(f"{video.name} has no frames {start} to {end}.")


def _write(
    template: Path,
    packets: Iterator[Any],
    to: Path,
    chapters: Sequence[Chapter],
    sound: Sound | None,
    title: str,
) -> None:
    format = to.suffix[1:]
    if sound is not None and format not in _SOUND_CODECS:
        raise ValueError(f"A {format} cannot hold sound.")
    with new_container(to, format) as output, av.open(template.absolute()) as source:
        fps = _frame_rate(source)
        tick = Fraction(1, fps)
        stream = output.add_stream_from_template(source.streams.video[0], opaque=True)
        # This holds the mark by which players know that a webm has alpha.
        stream.metadata.update(source.streams.video[0].metadata)
        if title:
            output.metadata["title"] = title
        output.set_chapters([_chapter_mark(*entry, tick) for entry in enumerate(chapters, 1)])
        track = None if sound is None else _SoundTrack(output, format, sound)
        frames = 0
        for packet in packets:
            packet.stream, packet.time_base, packet.duration = stream, tick, 1
            packet.pts = packet.dts = frames
            output.mux_one(packet)
            frames += 1
            if track and frames % fps == 0:
                track.write_until(frames * SAMPLE_RATE // fps)
        if track:
            track.write_until(frames * SAMPLE_RATE // fps)
            track.finish()


def _chapter_mark(number: int, chapter: Chapter, tick: Fraction) -> Any:
    times = {"start": chapter.start, "end": chapter.end, "time_base": tick}
    return {"id": number, "metadata": {"title": chapter.title}, **times}


class _SoundTrack:
    """Encodes a sound a piece at a time, in step with the pictures."""

    def __init__(self, output: OutputContainer, format: str, sound: Sound) -> None:
        self._output = output
        self._channels = np.atleast_2d(sound)
        self._layout = "mono" if len(self._channels) == 1 else "stereo"
        codec, options = _SOUND_CODECS[format]
        self._stream: Any = output.add_stream(codec, SAMPLE_RATE, options, layout=self._layout)
        self._written = 0

    def write_until(self, end: int) -> None:
        if end == self._written:
            return
        samples = np.zeros((len(self._channels), end - self._written), np.float32)
        piece = self._channels[:, self._written : end]
        samples[:, : piece.shape[1]] = piece
        frame = av.AudioFrame.from_ndarray(samples, "fltp", self._layout)
        frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
        frame.pts, self._written = self._written, end
        self._output.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._output.mux(self._stream.encode(None))
