import base64
import errno
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

from statreel.engine import h264
from statreel.engine.lasting_frame import LastingFrame
from statreel.engine.painter import Painter
from statreel.engine.patch import Patch
from statreel.engine.shapes import Discs, Rectangles, Strokes
from statreel.engine.video import Video
from statreel.errors import UserError
from tests.browser import browser, tab  # noqa: F401
from tests.engine.props import (
    Prop,
    decoded,
    flat,
    laid_on,
    packets_of,
    rows,
    stage_with,
    write_pictures,
)

FORMATS = ["mp4", "mov", "webm", "gif"]
CODES = "#10141A #FFFFFF #2A9D5C #56B4E9 #FF8A5B #F0D060 #C2410C #A23B8C #0000FF"
COLOURS = [ImageColor.getrgb(code) for code in CODES.split()]


def stripes(strength=1.0):
    """Each colour, faded in over the first, in a stripe 48 pixels wide."""
    colours = np.array(COLOURS[0]) + (np.array(COLOURS) - COLOURS[0]) * strength
    picture = flat(255, (48 * len(COLOURS), 64))
    picture[..., :3] = np.repeat(colours.round(), 48, axis=0)
    return picture


@pytest.mark.parametrize("format", FORMATS)
def test_flat_colours_come_back_within_three_even_after_a_fade(tmp_path, format):
    shares = (1 - np.cos(np.linspace(0, np.pi, 40))) / 2
    pictures = [stripes(), *map(stripes, shares)]
    frames = decoded(write_pictures(tmp_path / f"a.{format}", pictures + pictures[-1:] * 9))
    for frame in (frames[0], frames[-1]):
        assert np.abs(frame[32, 24::48, :3] - COLOURS).max() <= 3


@pytest.mark.parametrize("format", ["mov", "webm"])
def test_alpha_is_straight(tmp_path, format):
    picture = flat(0, (96, 32))
    picture[:, 32:64] = 120, 60, 20, 128
    picture[:, 64:] = 240, 120, 40, 255
    path = write_pictures(tmp_path / f"a.{format}", [picture] * 3, transparent=True)
    clear, half, solid = decoded(path)[-1][16, 16::32]
    assert clear[3] == 0
    assert half.tolist() == pytest.approx([239, 120, 40, 128], abs=3)
    assert solid.tolist() == pytest.approx([240, 120, 40, 255], abs=3)


@pytest.mark.parametrize(
    ("format", "codec", "profile"),
    [("mp4", "h264", "High"), ("mov", "prores", "4444"), ("webm", "vp9", "Profile 0")],
)
def test_streams_are_tagged_and_constant_in_rate(tmp_path, format, codec, profile):
    pictures = [flat(90)] * 40 + [flat(200)] * 21
    path = write_pictures(tmp_path / f"a.{format}", pictures, fps=60, cuts=[17, 40])
    with av.open(path) as container:
        stream = container.streams.video[0]
        frame = next(container.decode(stream))
        assert (stream.codec_context.name, stream.profile) == (codec, profile)
        assert stream.guessed_rate == 60
        assert container.duration / 1e6 == pytest.approx(61 / 60, abs=0.002)
        assert [frame.colorspace, frame.color_primaries, frame.color_trc] == [1, 1, 1]
        assert frame.color_range == 1
        assert frame.format.name.startswith("yuv444p" if format == "mov" else "yuv420p")
    times, keys = zip(*packets_of(path), strict=True)
    assert times == pytest.approx([Fraction(n, 60) for n in range(61)], abs=0.001)
    assert keys[0] and keys[17] and keys[40]


def test_an_mp4_has_its_index_first(tmp_path):
    data = write_pictures(tmp_path / "a.mp4", [flat(90)]).read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


def held_pictures(lengths):
    rng = np.random.default_rng(0)
    pictures = []
    for index, length in enumerate(lengths):
        picture = flat((20 * index,) * 3 + (255,), (160, 96))
        picture[:32, :, :3] = rng.integers(0, 256, (32, 160, 3))
        pictures += [picture] * length
    return pictures


def test_held_frames_repeat_the_picture_exactly_and_spoil_none_after(tmp_path):
    lengths = [1, 2, 15, 16, 17, 1, 1, 33, 700, 3]
    path = write_pictures(tmp_path / "a.mp4", held_pictures(lengths), cuts=[40])
    frames = decoded(path, "yuv420p")
    unheld = decoded(write_pictures(tmp_path / "b.mp4", held_pictures([1] * 4)), "yuv420p")
    starts = np.cumsum([0, *lengths])
    assert len(frames) == starts[-1]
    assert np.array_equal([frames[start] for start in starts[:4]], unheld)
    for index, start in enumerate(starts[:-1]):
        assert frames[start][70, 80] == pytest.approx(16 + 20 * index * 219 / 255, abs=2)
    for number in set(range(starts[-1])) - {*starts, 40}:
        assert np.array_equal(frames[number], frames[number - 1]), number


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_chromium_plays_and_seeks_through_holds(tmp_path, tab, format):  # noqa: F811
    path = write_pictures(tmp_path / f"a.{format}", held_pictures([30] * 6), cuts=[60, 100])
    source = f"data:video/{format};base64,{base64.b64encode(path.read_bytes()).decode()}"
    greys = tab.page.evaluate(
        """async (source) => {
            const video = document.createElement("video");
            Object.assign(video, {src: source, muted: true});
            const pen = document.createElement("canvas").getContext("2d");
            const until = (event) => new Promise((resolve, reject) => {
                video.onerror = () => reject(video.error.message);
                video.addEventListener(event, resolve, {once: true});
            });
            const greys = [0];
            // An event can come while the last picture is still on show, so wait for another.
            const look = async () => {
                for (let tries = 0; ; tries++) {
                    pen.drawImage(video, 0, 0);
                    const grey = pen.getImageData(80, 70, 1, 1).data[1];
                    if (Math.abs(grey - greys.at(-1)) > 3 || tries > 100) return greys.push(grey);
                    await new Promise((resolve) => setTimeout(resolve, 50));
                }
            };
            await until("canplaythrough");
            for (const time of [3.2, 0.2, 1.5, 4.9]) {
                video.currentTime = time;
                await until("seeked");
                await look();
            }
            video.play();
            await until("ended");
            await look();
            return greys.slice(1);
        }""",
        source,
    )
    assert greys == pytest.approx([60, 0, 20, 80, 100], abs=3)


@pytest.mark.usefixtures("isolated")
@pytest.mark.parametrize("format", ["mp4", "webm", "mov"])
def test_luma_is_within_45_decibels_of_what_was_drawn(tmp_path, format):
    size, rng, prop = (960, 540), np.random.default_rng(0), Prop()
    dots = rng.normal((800, 540), (250, 150), (235, 2))
    gold, blue = np.tile((0.94, 0.82, 0.38, 0.6), (235, 1)), np.tile((0.3, 0.7, 0.9, 1), (235, 1))
    scene, _ = stage_with(prop)
    painter, picture, lumas = Painter(size, False), flat(0, size), []
    with Video(tmp_path / f"a.{format}", size=size, fps=30, format=format) as video:
        for slope in np.linspace(0, 0.2, 12):
            gaps = 540 + slope * (dots[:, :1] - 800) - dots[:, 1:]
            ends = rows((0, 540 - 800 * slope)), rows((1600, 540 + 800 * slope))
            prop.now = (
                Rectangles(dots, dots + gaps, gold * (1, 1, 1, 0.1), gold, 1.5),
                Discs(dots, np.full(235, 6.0), blue),
                Strokes(*ends, rows((1, 0.5, 0.3, 1)), 5),
            )
            video.write(patches := painter.changes(scene, "#10141A"))
            rgb = laid_on(picture, patches)[..., :3]
            lumas.append(16 + rgb @ (0.2126, 0.7152, 0.0722) * 219 / 255)
    found = [frame[:540] for frame in decoded(tmp_path / f"a.{format}", "yuv420p")]
    assert 10 * np.log10(255**2 / np.mean((np.array(found) - lumas) ** 2)) >= 45


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuva420p", "yuva444p10le"])
def test_converting_patches_equals_converting_the_whole(pixel_format):
    picture = np.random.default_rng(0).integers(0, 256, (54, 100, 4), np.uint8)
    whole, patched = (LastingFrame((100, 54), pixel_format, False) for _ in range(2))
    whole.apply([Patch(0, 0, picture)])
    corners = [(x, y) for x in range(0, 100, 48) for y in range(0, 54, 16)]
    patched.apply(Patch(x, y, picture[y : y + 16, x : x + 48].copy()) for x, y in corners)
    for one, other in zip(whole.frame.planes, patched.frame.planes, strict=True):
        kind = np.uint16 if "10" in pixel_format else np.uint8
        a, b = (
            np.frombuffer(it, kind).reshape(it.height, -1)[:, : it.width] for it in (one, other)
        )
        # FFmpeg rounds the last rows of a picture a little differently.
        assert np.abs(a.astype(int) - b).max() <= 1


@pytest.mark.parametrize("transparent", [False, True])
@pytest.mark.parametrize("size", [(256, 96), (360, 110), (250, 54), (40, 20)])
def test_a_mov_made_of_patches_looks_like_one_made_of_whole_frames(tmp_path, size, transparent):
    rng, pictures = np.random.default_rng(0), [flat(40, size)]
    options = {"fps": 30, "transparent": transparent}
    with Video(tmp_path / "a.mov", size=size, format="mov", **options) as video:
        video.write([Patch(0, 0, pictures[0])])
        for _ in range(12):
            corner = rng.integers(0, size) // 2 * 2
            alpha = rng.integers(128, 256)
            ink = *rng.integers(0, alpha, 3), alpha
            patch = Patch(*corner.tolist(), flat(ink, np.minimum(size - corner, (140, 60))))
            video.write([patch])
            pictures.append(laid_on(pictures[-1].copy(), [patch]))
    wholes = [
        write_pictures(tmp_path / f"{n}.mov", [it], **options) for n, it in enumerate(pictures)
    ]
    expected = [frame for whole in wholes for frame in decoded(whole)]
    assert np.abs(np.subtract(decoded(tmp_path / "a.mov"), expected)).max() <= 2
    assert all(is_key for _, is_key in packets_of(tmp_path / "a.mov"))


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_a_gif_has_one_palette_and_the_clips_length(tmp_path, fps):
    fade = [stripes(share) for share in np.linspace(0, 1, fps)]
    path = write_pictures(tmp_path / "a.gif", fade + fade[-1:] * 2 * fps, fps=fps)
    with Image.open(path) as gif:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(delays) == 3000
    assert min(delays) >= 40 and len(delays) <= 26
    with av.open(path) as container:
        packets = [bytes(packet) for packet in container.demux() if packet.size][1:]
    # After a picture's control block come its place, its size, and a flag for a palette of its own.
    assert all(packet[8] == 0x2C and packet[17] & 0x80 == 0 for packet in packets)


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_frames_give_the_same_file(tmp_path, format):
    paths = [write_pictures(tmp_path / f"é {n}.{format}", held_pictures([3] * 8)) for n in "ab"]
    assert paths[0].read_bytes() == paths[1].read_bytes()


@pytest.mark.parametrize("format", FORMATS)
def test_a_failure_in_the_scene_leaves_the_old_file_alone(tmp_path, format):
    path = tmp_path / f"a.{format}"
    path.write_text("old")
    with pytest.raises(KeyError), Video(path, size=(64, 48), fps=30, format=format) as video:
        video.write([Patch(0, 0, flat(9))])
        raise KeyError
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [(path.name, "old")]


def test_an_encoder_failure_stops_the_scene(tmp_path, monkeypatch):
    monkeypatch.setattr(h264, "_PREDICTED_SLICE", bytes(6))
    with pytest.raises(RuntimeError), Video(tmp_path / "a.mp4", size=(64, 48), fps=30) as video:
        for grey in range(5000):
            video.write([Patch(0, 0, flat(grey % 256))])
        pytest.fail("The writing went on.")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_full_disk_stops_the_scene(tmp_path, pytestconfig, format):
    pytest.importorskip("resource")
    script = f"""
import resource, pathlib, numpy as np
from statreel.engine.video import Patch, Video
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
path = pathlib.Path({str(tmp_path / "a")!r})
try:
    with Video(path, size=(320, 240), fps=30, format={format!r}) as video:
        for number in range(2000):
            video.write([Patch(0, 0, np.random.randint(0, 256, (240, 320, 4), np.uint8))])
except OSError as error:
    print(error.errno, number < 1000)
"""
    command = [sys.executable, "-B", "-c", script]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == ([str(errno.EFBIG), "True"], "")
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_while_the_last_frames_are_encoded_gives_them_up(tmp_path, monkeypatch):
    taken, waiting = [], threading.Event()

    def slowly(encoder, patches, is_key):
        if not taken:
            waiting.wait()
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        taken.append(threading.Event().wait(0.05))

    monkeypatch.setattr(h264.H264, "_add", slowly)
    video = Video(tmp_path / "a.mp4", size=(64, 48), fps=30)
    with pytest.raises(KeyboardInterrupt), video:
        for _ in range(500):
            video.write([])
        waiting.set()
    assert len(taken) < 500
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", [{"transparent": True}, {"size": (65, 48)}])
def test_what_an_mp4_cannot_hold_is_refused(tmp_path, options):
    with pytest.raises(UserError):
        Video(tmp_path / "a.mp4", **{"size": (64, 48), "fps": 30, **options})
