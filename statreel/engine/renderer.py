"""Manim's plays, counted in whole frames and sent to the painter and the video."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from manim import ManimColor, Scene, Wait
from manim.renderer.cairo_renderer import CairoRenderer
from PIL import Image

from statreel.engine.easel import BlankCamera
from statreel.engine.isolation import isolated_config
from statreel.engine.painter import Painter
from statreel.engine.video import Video

__all__ = ["Renderer", "isolated_config"]


class Renderer(CairoRenderer):
    """Give this to `Scene.__init__`. Without a video it is a dry run, which only counts frames."""

    def __init__(
        self,
        size: tuple[int, int],
        fps: int,
        video: Video | None = None,
        transparent: bool = False,
    ) -> None:
        super().__init__(camera_class=BlankCamera)
        self.size = size
        self.fps = fps
        self.transparent = transparent
        self.background = "#000000"
        self.frame = 0
        """How many frames have been filmed."""
        self.moving_frames = 0
        self.filming = True
        """While False, plays take effect at once and no frames are counted."""
        self.step = 0
        """A dry run stops at every step-th frame of a play. With 0, it stops only at the last."""
        self.before_frame: list[Callable[[], None]] = []
        """Called before a frame is painted. They may change the picture, or raise to cancel."""
        self._video = video

    @staticmethod
    def from_config() -> Renderer:
        """The renderer for the `manim` command and %%manim, which writes where they would."""
        from statreel.engine.stock import StockRenderer

        return StockRenderer()

    @property
    def background(self) -> str:
        """As #RRGGBB. A scene may also set it in Manim's way, on its camera."""
        return ManimColor(self.camera.background_color).to_hex()

    @background.setter
    def background(self, colour: str) -> None:
        self.camera.background_color = ManimColor(colour)

    def play(self, scene: Scene, *animations: Any, **kwargs: Any) -> None:
        """Film the animations. The last frame shows them finished."""
        scene.compile_animation_data(*animations, **kwargs)
        frames = max(1, round(scene.duration * self.fps))
        if scene.is_current_animation_frozen_frame():
            self._freeze(scene, frames)
        else:
            start = self.frame
            self._animate(scene, frames)
            self.moving_frames += self.frame - start
        self.num_plays += 1

    def hold(self, scene: Scene, frames: int) -> None:
        """Film the scene at rest. Updaters that go by the clock keep running."""
        if frames <= 0:
            return
        scene.compile_animation_data(Wait(frames / self.fps))
        if scene.is_current_animation_frozen_frame():
            self._freeze(scene, frames)
        else:
            self._animate(scene, frames)
        self.num_plays += 1

    def cut(self) -> None:
        """Make the next frame a keyframe."""
        if self._video:
            self._video.cut()

    def still(self, scene: Scene) -> Image.Image:
        """The scene as it is now."""
        return self._still_painter.picture(scene, self.background)

    def scene_finished(self, scene: Scene) -> None:
        """The video belongs to whoever opened it, so there is nothing to finish."""

    @cached_property
    def _film_painter(self) -> Painter:
        return Painter(self.size, self.transparent)

    @cached_property
    def _still_painter(self) -> Painter:
        return Painter(self.size, self.transparent)

    @property
    def _films_every_frame(self) -> bool:
        return self._video is not None

    def _freeze(self, scene: Scene, frames: int) -> None:
        for _ in range(frames if self.filming else 0):
            self._film(scene, self.frame)

    def _animate(self, scene: Scene, frames: int) -> None:
        # This leaves out Scene.begin_animations' search for what moves: the painter sees that.
        animations, start = scene.animations or [], self.frame
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        for count in self._stops_before_last(scene, frames):
            scene.update_to_time(scene.duration * count / frames)
            if scene.stop_condition and scene.stop_condition():
                frames = count
                break
            if self.filming:
                self._film(scene, start + count - 1)
        else:
            scene.update_to_time(scene.duration)
        cast = len(scene.mobjects)
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        if self.filming and len(scene.mobjects) < cast:
            self.cut()  # A keyframe wipes the trace that compression leaves of a fade.
        scene.update_mobjects(0)
        if self.filming:
            self._film(scene, start + frames - 1)

    def _stops_before_last(self, scene: Scene, frames: int) -> Iterable[int]:
        if scene.stop_condition or (self.filming and self._films_every_frame):
            return range(1, frames)
        return range(self.step, frames, self.step) if self.filming and self.step else ()

    def _film(self, scene: Scene, number: int) -> None:
        self.frame = number
        for callback in self.before_frame:
            callback()
        self._record(scene)
        self.frame = number + 1
        self.time = self.frame / self.fps

    def _record(self, scene: Scene) -> None:
        if self._video:
            self._video.write(self._film_painter.changes(scene, self.background))
