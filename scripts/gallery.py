"""Writes docs/clips.md, a picture of each clip, and the README's moving picture."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

import statreel
from statreel import catalog
from statreel.stage import Clip

DOCS = Path(__file__).parents[1] / "docs"
PICTURES = DOCS / "clips"
MOVING = "least-squares", {"turn", "overshoot", "settle"}
# The beat to show, where the fullest picture is not the most telling.
PICTURED = {
    "outlier": "from_the_edge",
    "same-slope": "side_by_side",
    "residual-plots": "arch",
    "anscombe": "all_four",
    "regression-table": "verdict",
    "quantile-lines": "spread",
    "model": "likeliest",
    "t-test": "verdict",
    "bootstrap": "against_formula",
    "two-intervals": "few_rows",
    "coverage": "all_of_them",
}

OPENING = """# The clips

In teaching order, as in `statreel list` and a whole-course lecture. A beat's name goes into
`--beat`, `--skip` and `[clip.say]`, and a parameter into `--set`. The lines are those of the usual
data: on another table, the words follow what it shows. `make gallery` writes this page.
"""


def section(name: str, clip: type[Clip], scratch: str) -> Iterator[str]:
    board = statreel.storyboard(name, out=scratch)
    fullest = max(board.stills, key=lambda beat: board.stills[beat].stat().st_size)
    still = Image.open(board.stills[PICTURED.get(name, fullest)])
    still.convert("RGB").quantize(128).save(PICTURES / f"{name}.png", optimize=True)
    data = f"the `{clip.data}` table" if clip.data else "simulated data"
    own = ", or on yours" if clip.own_data else ""
    yield f"### `{name}`: {clip.title}\n"
    yield f"![{clip.title}](clips/{name}.png)\n"
    yield f"{clip.__doc__} It runs on {data}{own}.\n"
    yield "| Beat | Line |\n| --- | --- |"
    yield from (f"| `{beat.name}` | {beat.text} |" for beat in board.performance.beats)
    yield ""
    for key, parameter in clip.parameters().items():
        limits = "" if parameter.low is None else f", from {parameter.low:g} to {parameter.high:g}"
        default = "" if parameter.default is None else f" Default {parameter.default:g}{limits}."
        yield f"- `{key}`: {parameter.help}.{default}"
    if clip.parameters():
        yield ""


def moving_picture(scratch: str) -> None:
    name, beats = MOVING
    others = [beat for beat in catalog.load(catalog.find(name)).beat_names() if beat not in beats]
    clip = statreel.render(name, skip=others, format="gif", fps=20, out=scratch)
    shutil.copyfile(clip.path, PICTURES / f"{name}.gif")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    lines = [OPENING]
    with tempfile.TemporaryDirectory() as scratch:
        for topic, names in catalog.TOPICS.items():
            lines.append(f"## {topic}\n")
            for name in names:
                lines += section(name, catalog.load(catalog.find(name)), scratch)
        moving_picture(scratch)
    (DOCS / "clips.md").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
