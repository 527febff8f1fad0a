"""The canvases and the geometry that the layers of one painter share."""

from functools import cached_property

from manim import Camera

from statreel.engine.brush import Projection
from statreel.engine.canvas import Canvas
from statreel.engine.tiles import Grid


class Easel:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.grid = Grid(size)
        self.projection = Projection(size)
        self.canvas = Canvas(size)

    @cached_property
    def spare(self) -> Canvas:
        return Canvas(self.size)

    @cached_property
    def camera(self) -> Camera:
        """Manim's own, drawing on the canvas."""
        camera = BlankCamera(pixel_width=self.size[0], pixel_height=self.size[1])
        camera.pixel_array = self.canvas.pixels  # type: ignore[assignment]
        return camera


class BlankCamera(Camera):
    """A camera with no pixels of its own."""

    def init_background(self) -> None:
        pass

    def reset(self) -> BlankCamera:
        return self
