import json
import shlex
import sys

import numpy as np
import pytest
import statsmodels.api as sm

from statreel.pipeline import options
from tests.pipeline.desk import COLUMNS
from tests.using import examples, run

HOURS, MARKS = [1, 2, 3, 4, 5, 6], [52, 61, 58, 70, 77, 75]


def record(*words):
    return json.loads(run("fit", *words, "--json").stdout)


def test_the_record_matches_statsmodels(desk):
    found, truth = record("marks.csv", *COLUMNS), sm.OLS(MARKS, sm.add_constant(HOURS)).fit()
    expected = {
        "n": 6,
        "dropped": 0,
        "df": 4,
        "f": truth.fvalue,
        "ssr": truth.ssr,
        **dict(zip(["intercept", "slope"], truth.params, strict=True)),
        **dict(zip(["intercept_se", "slope_se"], truth.bse, strict=True)),
        **dict(zip(["intercept_p_value", "p_value"], truth.pvalues, strict=True)),
        "r_squared": truth.rsquared,
        "adjusted_r_squared": truth.rsquared_adj,
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-9)
    assert found["slope_interval"] == pytest.approx(truth.conf_int()[1], rel=1e-9)


def test_unequal_spread_adds_the_robust_error(desk):
    x = np.arange(1.0, 201)
    y = x + x**2 * np.random.default_rng(0).normal(size=200)
    desk.write("fan.csv", "hours,mark\n" + "".join(map("{},{}\n".format, x, y, strict=True)))
    truth = sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC3")
    assert record("fan.csv", *COLUMNS)["robust_slope_se"] == pytest.approx(truth.bse[1])
    assert "with robust SE" in run("fit", "fan.csv", *COLUMNS).stdout


@pytest.mark.parametrize(
    ("marks", "slope", "words"),
    [("2 4 6", 2, "every point lies on"), ("5 5 5", 0, "y is constant")],
)
def test_a_degenerate_fit_is_called_that(desk, marks, slope, words):
    desk.write("t.csv", "hours,mark\n1,{}\n2,{}\n3,{}\n".format(*marks.split()))
    report = run("fit", "t.csv", *COLUMNS).stdout
    assert words in report
    assert "nan" not in report and "inf" not in report
    assert record("t.csv", *COLUMNS)["slope"] == slope


def test_a_slope_over_dates_says_its_unit(desk):
    desk.write("t.csv", "day,mark\n2024-01-01,1\n2024-01-11,3\n2024-01-21,6\n")
    assert "Slope per day" in run("fit", "t.csv", "--x", "day", "--y", "mark").stdout


def test_no_output_holds_anything_of_the_other_columns(desk):
    rows = "".join(f"Private {x},{x},{y},8675309\n" for x, y in zip(HOURS, MARKS, strict=True))
    desk.write("t.csv", f"Private,hours,mark,phone\n{rows}Private total,21,393,\n")
    texts = [run("fit", "t.csv", *COLUMNS, *form).output for form in ([], ["--json"])]
    texts.append(desk.render("--data", "t.csv", *COLUMNS).output)
    assert all("row 8" in text for text in texts)
    files = [path for path in desk.cache.rglob("*") if path.is_file()]
    for held in [
        *map(str.encode, texts),
        *desk.outputs().values(),
        *(p.read_bytes() for p in files),
    ]:
        assert not any(word in held for word in (b"Private", b"phone", b"8675309"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["marks.csv"], "The choices are: hours, mark, name."),
        (["mraks.csv", *COLUMNS], 'There is no file "mraks.csv"'),
        (["engle", *COLUMNS], 'Did you mean "engel"?'),
        ([".", *COLUMNS], "is a folder"),
        (["marks.csv", "--x", "name", "--y", "mark"], 'holds text such as "Ada" in row 2'),
        (["marks.csv", "--x", "mark", "--y", "Mark"], "Choose two columns"),
    ],
)
def test_a_mistake_gets_a_sentence_and_status_2(desk, words, message):
    result = run("fit", *words, status=2)
    assert message in result.stderr
    assert not result.stdout


def test_fit_loads_no_heavy_library(desk):
    command = (sys.executable, "-X", "importtime", "-m", "statreel")
    imports = desk.launch("fit", "marks.csv", *COLUMNS, command=command)[1]
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"manim", "pandas", "statsmodels", "scipy.stats"}


def test_the_manual_s_commands_run_and_print_what_it_shows(desk, monkeypatch):
    monkeypatch.setitem(options.FRAME_RATES, "draft", 1)
    desk.write("marks.csv", *examples("own-data.md", "csv"))
    lines = "".join(examples("own-data.md", "sh")).splitlines()
    results = [run(*shlex.split(line)[1:]) for line in lines]
    assert [results[0].stdout] == examples("own-data.md", "text")
    assert desk.record("least-squares")["numbers"]["n"] == 5
