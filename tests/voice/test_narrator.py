import shutil
import sys

import huggingface_hub
import numpy as np
import pytest

from statreel.brief import BeatRecord, Performance
from statreel.errors import UserError
from statreel.voice import RATE, Narrator, sound, speaker
from statreel.voice.model import DEFAULT_VOICE, find_model
from tests.voice.sounds import ffmpeg_loudness, tone, write_wav

LINE = "R² is 0.83."


def film(fps, *beats):
    """A performance of beats given as (name, start, end, text)."""
    records = tuple(BeatRecord(*beat, template="", cues=()) for beat in beats)
    return Performance("", fps, records[-1].end, records, {}, {}, (), {}, "#000000", 0)


def heard(narrator, beat="one", text=""):
    frames = int(narrator.seconds(beat, text) * 30) + 1
    return narrator.track(film(30, (beat, 0, frames, text)))


@pytest.fixture
def speech_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(speaker.platformdirs, "user_cache_path", lambda name: tmp_path)
    return tmp_path / "speech"


def test_each_recording_starts_with_its_beat(tmp_path):
    take = write_wav(tmp_path / "take.wav", tone(1, rate=44_100), 44_100, channels=2)
    narrator = Narrator(False, {"two": take})
    assert narrator.seconds("one", "Unspoken.") == 0
    assert narrator.seconds("two", "") == pytest.approx(1.3, abs=0.01)
    track = narrator.track(film(7, ("one", 0, 10, "Unspoken."), ("two", 10, 25, "")))
    loud = np.flatnonzero(np.abs(track) > 0.01) / RATE
    assert len(track) == round(25 / 7 * RATE)
    assert (loud[0], loud[-1]) == pytest.approx((10 / 7 + 0.1, 10 / 7 + 1.1), abs=0.002)


def test_the_quiet_around_a_recording_is_trimmed(tmp_path):
    take = write_wav(tmp_path / "take.wav", np.pad(tone(1), 3 * RATE))
    assert 1.3 <= Narrator(False, {"one": take}).seconds("one", "") < 2


@pytest.mark.parametrize(
    ("level", "pitch", "click"), [(0.9, 200, 0), (0.01, 3000, 0), (0.02, 440, 1)]
)
def test_loudness_is_even_and_nothing_clips(tmp_path, level, pitch, click):
    samples = tone(2, level, pitch=pitch)
    samples[RATE] = click
    track = heard(Narrator(False, {"one": write_wav(tmp_path / "take.wav", samples)}))
    assert ffmpeg_loudness(track) == pytest.approx(-19, abs=0.7)
    assert np.abs(track).max() < 0.85


def test_the_fingerprint_follows_a_recordings_content(tmp_path):
    take = write_wav(tmp_path / "take.wav", tone(1))
    first = Narrator(False, {"one": take}).fingerprint()
    assert Narrator(False, {"one": shutil.copy(take, tmp_path / "b.wav")}).fingerprint() == first
    assert Narrator(False, {"two": take}).fingerprint() != first
    write_wav(take, tone(1, pitch=441))
    assert Narrator(False, {"one": take}).fingerprint() != first


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "is missing"),
        (lambda path: path.write_text("not sound"), "cannot be read"),
        (lambda path: path.write_bytes(b""), "cannot be read"),
        (lambda path: write_wav(path, tone(1, level=0)), "is silent"),
        (lambda path: write_wav(path, tone(3)), "is longer than"),
    ],
)
def test_a_bad_recording_is_named(tmp_path, monkeypatch, make, message):
    monkeypatch.setattr(sound, "LONGEST_RECORDING", 2)
    make(tmp_path / "take.wav")
    with pytest.raises(UserError, match=message):
        Narrator(False, {"one": tmp_path / "take.wav"}).check()


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper_tts", None)
    with pytest.raises(UserError, match=r'pip install "statreel\[voice\]"'):
        Narrator(True, {}).check()


def test_a_voice_that_cannot_be_had_says_what_to_do(tmp_path, monkeypatch):
    def offline(*arguments):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(UserError, match=r"save xx_XX-nobody-low\.onnx and"):
        Narrator("xx_XX-nobody-low", {}).check()
    with pytest.raises(UserError, match="holds no Piper voice"):
        Narrator(str(tmp_path), {}).check()
    (tmp_path / "mine.onnx").write_text("not a model")
    with pytest.raises(UserError, match=r"mine\.onnx\.json"):
        Narrator(str(tmp_path), {}).check()


def test_a_fetched_voice_needs_no_network_and_may_sit_in_a_folder(tmp_path, monkeypatch):
    weights = find_model(DEFAULT_VOICE).weights
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    for suffix in ("", ".json"):
        (tmp_path / f"mine.onnx{suffix}").symlink_to(f"{weights}{suffix}")
    assert Narrator(str(tmp_path), {}).fingerprint() == Narrator(True, {}).fingerprint()


def test_a_voice_must_speak_the_lectures_language():
    Narrator(True, {}).check_language("en-GB")
    Narrator(False, {}).check_language("de")
    with pytest.raises(UserError, match='speaks "en", but the lecture\'s language is "de"'):
        Narrator(True, {}).check_language("de")


def test_a_spoken_line_is_level_kept_and_always_as_long(speech_cache):
    first = heard(Narrator(True, {}), text=LINE)
    assert 1.5 < len(first) / RATE < 4
    assert ffmpeg_loudness(first) == pytest.approx(-19, abs=0.7)
    assert np.array_equal(heard(Narrator(True, {}), text=LINE), first)

    [kept] = speech_cache.iterdir()
    kept.write_bytes(kept.read_bytes()[:1000])
    assert len(heard(Narrator(True, {}), text=LINE)) == len(first)
    assert Narrator(True, {}).seconds("one", "") == 0
