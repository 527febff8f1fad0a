"""Running a clip from start to end: to film it, or to check its layout."""

from collections.abc import Callable
from dataclasses import dataclass

from statreel.brief import BeatRecord, Brief, Performance
from statreel.engine.renderer import Renderer, isolated_config
from statreel.engine.shapes import STAGE_HEIGHT, STAGE_WIDTH
from statreel.errors import UserError
from statreel.stage.clip import Clip
from statreel.stage.faults import find_faults, missing_glyph

type AfterBeat = Callable[[Clip, BeatRecord], None]


@dataclass(frozen=True)
class Fault:
    beat: str
    rule: str
    detail: str


def perform(
    clip: type[Clip], brief: Brief, renderer: Renderer, after_beat: AfterBeat | None = None
) -> Performance:
    def finish_beat(scene: Clip, record: BeatRecord) -> None:
        if after_beat:
            after_beat(scene, record)
        for entry in scene.context.missing.items():
            raise UserError(
                f"The clip cannot be drawn: {missing_glyph(*entry)}. Install a font that has it, "
                "or use other words (for a column, with --x-label or --y-label)."
            )

    with isolated_config(renderer.size, renderer.fps):
        scene = clip(renderer, brief)
        scene.after_beat = finish_beat
        scene.setup()
        scene.construct()
        scene.tear_down()
    return scene.performance()


def check(clip: type[Clip], brief: Brief) -> list[Fault]:
    """The layout faults at the end of each beat."""
    faults: list[Fault] = []

    def inspect(scene: Clip, record: BeatRecord) -> None:
        faults.extend(Fault(record.name, *it) for it in find_faults(scene.mobjects, scene.context))
        scene.context.missing.clear()

    perform(clip, brief, Renderer((STAGE_WIDTH, STAGE_HEIGHT), 60), inspect)
    return faults
