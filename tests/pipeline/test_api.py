"""statreel.render and statreel.storyboard."""

import base64
import inspect
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbclient
import nbformat
import pandas as pd
import polars as pl
import pytest

import statreel
from statreel.errors import UserError
from tests.pipeline.desk import COLUMNS, TINY
from tests.pipeline.tiny import Tiny
from tests.using import frames

QUICK = {"quality": "draft", "fps": 2}
COLUMN_NAMES = {"x": "hours", "y": "mark"}


@pytest.mark.parametrize(
    "read",
    [str, Path, pd.read_csv, pl.read_csv, lambda file: pd.read_csv(file).to_dict("list")],
    ids=["text", "path", "pandas", "polars", "dict"],
)
def test_any_kind_of_table_gives_the_commands_numbers(desk, read):
    desk.render("--data", "marks.csv", *COLUMNS)

    clip = statreel.render(TINY, data=read("marks.csv"), **COLUMN_NAMES, **QUICK, out="python")

    assert clip.path == Path("python/Tiny.mp4")
    assert clip.numbers == desk.record()["numbers"]
    assert len(frames(clip.path)) == desk.record()["frames"]
    assert "Ada" not in clip.path.with_suffix(".json").read_text()


def test_a_frame_changed_in_place_is_drawn_again(desk):
    frame = pd.read_csv("marks.csv")

    def slope():
        return statreel.render(TINY, data=frame, **COLUMN_NAMES, **QUICK).numbers["slope"]

    first = slope()
    assert (slope(), len(desk.runs())) == (first, 1)
    frame["mark"] *= 2
    assert slope() == pytest.approx(2 * first)


def test_rows_left_out_are_reported_at_the_call(desk):
    table = {"hours": [1, 2, 3, 4], "mark": [5, None, 4, 9]}

    with pytest.warns(UserWarning, match="3 of 4 rows") as caught:
        statreel.storyboard(TINY, data=table, **COLUMN_NAMES)

    assert caught[0].filename == __file__


def test_a_class_is_drawn_as_it_stands_now(desk):
    class Mine(Tiny):
        def prepare(self):
            super().prepare()
            self.know(answer=answer)

    for answer in (41, 42):
        assert statreel.render(Mine, **QUICK).numbers["answer"] == answer


def test_manims_config_is_as_it_was_after_success_failure_and_threads(desk):
    from manim import config, logger, tempconfig

    with tempconfig({"frame_rate": 7, "pixel_width": 640, "media_dir": "mine"}):
        before = dict(config._d), logger.level, list(sys.path), list(sys.meta_path)
        with pytest.raises(UserError, match="ZeroDivisionError"):
            statreel.render("tiny.py:Raises", **QUICK)
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda n: statreel.storyboard(TINY, seed=n), range(3)))

        assert (dict(config._d), logger.level, sys.path, sys.meta_path) == before


@pytest.mark.parametrize(
    ("clip", "options", "message"),
    [
        (TINY, {"qualty": "draft"}, 'Did you mean "quality"'),
        (TINY, {"quality": "best"}, "'draft', 'hd' or '4k'"),
        (TINY, {"seed": True}, "should be a number"),
        (TINY, {"set": "nudge=2"}, "dictionary"),
        (int, {}, "a subclass of statreel.stage.Clip"),
    ],
)
def test_a_mistake_is_a_user_error(desk, clip, options, message):
    with pytest.raises(UserError, match=message):
        statreel.render(clip, **options)


def test_a_title_stays_text_in_a_notebook(desk):
    board = statreel.storyboard(TINY, title='"><script>{source}')

    assert board._repr_html_().endswith('alt="&quot;&gt;&lt;script&gt;{source}">')
    assert list(board.stills) == ["points", "line"]


def test_a_script_needs_no_main_guard_where_processes_are_spawned(desk):
    desk.write(
        "script.py",
        "import multiprocessing, os, statreel\n"
        "from statreel.cli import main\n"
        "multiprocessing.set_start_method('spawn')\n"
        "del os.fork\n"
        "print('started')\n"
        f"print(statreel.render('{TINY}', **{QUICK}).path)\n"
        "main(['check', 'tiny.py:Twin', 'tiny.py:Third', '--jobs=1'])\n",
    )

    out, err = desk.launch("script.py", command=[sys.executable])

    assert (out, err) == ("started\nout/Tiny.mp4\nTwin: no faults\nThird: no faults\n", "")


def test_a_real_notebook_shows_the_results_inline(desk, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(desk.folder / "ipython"))
    cells = [
        "import statreel\nfrom tiny import Tiny\nclass InCell(Tiny):\n    title = 'In a cell'",
        "table = {'a': [1, 2, 3], 'b': [2, 1, 5]}\n"
        f"statreel.render(InCell, data=table, x='a', y='b', **{QUICK})",
        f"statreel.storyboard('{TINY}')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))

    nbclient.execute(notebook, cwd=str(desk.folder), kernel_name="python3", timeout=120)

    expected = [("video", "video/mp4", "InCell.mp4"), ("img", "image/png", "Tiny.png")]
    for cell, (tag, kind, name) in zip(notebook.cells[1:], expected, strict=True):
        (output,) = cell.outputs
        shown = re.match(rf'<{tag} .*?src="data:{kind};base64,(.*?)"', output.data["text/html"])
        assert base64.b64decode(shown[1]) == desk.outputs()[name]


@pytest.mark.parametrize("call", [statreel.render, statreel.storyboard])
def test_a_notebook_can_show_each_call_s_signature(call):
    assert list(inspect.signature(call).parameters) == ["clip", "options"]
