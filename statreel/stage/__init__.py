"""What a scene is made of. docs/writing-a-scene.md is the guide."""

from statreel.bundled import load as bundled_table
from statreel.dataset import Dataset, Quantity
from statreel.errors import UnsuitableDataError, UserError
from statreel.figures import (
    Figure,
    ends_of,
    exact_percent,
    figure,
    fixed,
    like,
    p_value,
    percent,
    short,
    t_value,
    trimmed,
    up_to_one,
)
from statreel.stage.bands import Ribbon, Strip, Swing, Wedge
from statreel.stage.card import Card, Deck
from statreel.stage.causes import Causes
from statreel.stage.cells import Cell, Live
from statreel.stage.clip import Clip
from statreel.stage.cloud import Cloud, flight, own_units, scatter, sd_units, some_rows, view_of
from statreel.stage.contest import Contest
from statreel.stage.densities import Bells, SeSteps, Tails, TCurve, around_zero
from statreel.stage.dragged import Dragged
from statreel.stage.ensemble import Ensemble
from statreel.stage.facts import (
    caution,
    estimate_figures,
    level_figure,
    line_digits,
    line_figures,
    roughly,
    rounded,
    simulated,
    sums_of_squares,
)
from statreel.stage.fallback import Fallback
from statreel.stage.gauges import SlopeGauge, Variation
from statreel.stage.groups import Grouped
from statreel.stage.histogram import Heap, Histogram, histogram_plot
from statreel.stage.intervals import Intervals
from statreel.stage.layout import STAGE, Anchor, Box
from statreel.stage.likelihood import Likelihood
from statreel.stage.mark import Mark, appear, enter, leave, mute, unmute
from statreel.stage.marks import Area, Boxes, Bracket, Curve, Dots, Segments
from statreel.stage.means import Means, Products, SdStep, SlopeStep
from statreel.stage.motion import (
    Knob,
    Tween,
    gentle,
    in_turn,
    out_and_back,
    slowing,
    smooth,
    speeding,
    steady,
    together,
)
from statreel.stage.number_line import NumberLine
from statreel.stage.percentiles import ShareUnder, Strips
from statreel.stage.plot import Framing, Plot, xy_plot
from statreel.stage.reach import Holdings, Reach
from statreel.stage.running import Fault, check, perform
from statreel.stage.script import beat, parameter
from statreel.stage.slider import Slider
from statreel.stage.space import SCREEN, Within
from statreel.stage.table import Table
from statreel.stage.tags import Tag, corner_tag
from statreel.stage.text import Formula, Label
from statreel.stage.theme import Maths
from statreel.stage.ticks import bulk_of, down_to_zero, span_of
from statreel.stage.tiling import ChanceFs, Tiling
from statreel.stage.title_card import TitleCard
from statreel.stage.totals import Piles, Pour, SumBar, SumSquare
from statreel.stage.trend import (
    Residuals,
    Rule,
    Squares,
    Trend,
    dashed_line,
    explained_gaps,
    fan,
    rise_over_run,
    square_on,
)
from statreel.stage.trial import Trial
from statreel.stage.valley import CostChart, Score, SliderMap, Valley
from statreel.stage.worksheet import Worksheet

__all__ = [
    "SCREEN",
    "STAGE",
    "Anchor",
    "Area",
    "Bells",
    "Box",
    "Boxes",
    "Bracket",
    "Card",
    "Causes",
    "Cell",
    "ChanceFs",
    "Clip",
    "Cloud",
    "Contest",
    "CostChart",
    "Curve",
    "Dataset",
    "Deck",
    "Dots",
    "Dragged",
    "Ensemble",
    "Fallback",
    "Fault",
    "Figure",
    "Formula",
    "Framing",
    "Grouped",
    "Heap",
    "Histogram",
    "Holdings",
    "Intervals",
    "Knob",
    "Label",
    "Likelihood",
    "Live",
    "Mark",
    "Maths",
    "Means",
    "NumberLine",
    "Piles",
    "Plot",
    "Pour",
    "Products",
    "Quantity",
    "Reach",
    "Residuals",
    "Ribbon",
    "Rule",
    "Score",
    "SdStep",
    "SeSteps",
    "Segments",
    "ShareUnder",
    "Slider",
    "SliderMap",
    "SlopeGauge",
    "SlopeStep",
    "Squares",
    "Strip",
    "Strips",
    "SumBar",
    "SumSquare",
    "Swing",
    "TCurve",
    "Table",
    "Tag",
    "Tails",
    "Tiling",
    "TitleCard",
    "Trend",
    "Trial",
    "Tween",
    "UnsuitableDataError",
    "UserError",
    "Valley",
    "Variation",
    "Wedge",
    "Within",
    "Worksheet",
    "appear",
    "around_zero",
    "beat",
    "bulk_of",
    "bundled_table",
    "caution",
    "check",
    "corner_tag",
    "dashed_line",
    "down_to_zero",
    "ends_of",
    "enter",
    "estimate_figures",
    "exact_percent",
    "explained_gaps",
    "fan",
    "figure",
    "fixed",
    "flight",
    "gentle",
    "histogram_plot",
    "in_turn",
    "leave",
    "level_figure",
    "like",
    "line_digits",
    "line_figures",
    "mute",
    "out_and_back",
    "own_units",
    "p_value",
    "parameter",
    "percent",
    "perform",
    "rise_over_run",
    "roughly",
    "rounded",
    "scatter",
    "sd_units",
    "short",
    "simulated",
    "slowing",
    "smooth",
    "some_rows",
    "span_of",
    "speeding",
    "square_on",
    "steady",
    "sums_of_squares",
    "t_value",
    "together",
    "trimmed",
    "unmute",
    "up_to_one",
    "view_of",
    "xy_plot",
]
