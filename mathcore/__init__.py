"""The numbers behind the clips. Start with `fit(x, y)`; nearly everything else takes that Fit.

The line
    fit -> Fit                  the table, the residuals, and `ssr_of` or `r_squared_of` any line
    Line, Lines                 one line or many; call them on x, blend with `towards` or `along`
    poor_line                   a line to start from
    ssr_contour, contour_levels, around_contour, slider_descent     the SSR bowl from above
    likelihood, bell_heights                        how likely a line makes the points
    round_run, wide_run, round_x, between_rows      places for a worked example
    nearest_row, edge_row, opposite_rows, overshooting_row            rows for one
    hand_columns, line_from_summary, Growing        a fit by hand, or row by row
    quantile_line, absolute_line, quantile_sweep                      other kinds of line
    neighbours -> Neighbours    groups of rows with much the same x, and their percentiles
    Middle                      the mean and the median, as the best guesses by two costs
    drag, two_drags -> Drag, without_row            one point's pull on both kinds
    steering_row                the row that the slope depends on most
    sways, tell_the_story       whether the line stands without some rows

The cloud
    centred, in_sd_units, signed_areas, area_totals, quadrants        what r is made of
    with_correlation, morph, tour, restandardised   a cloud in mid-motion, as a Fit
    group_mean, tail_groups, slices -> GroupMean    averages of some rows, also in SD units
    distinct_points, jitter
    fit_groups -> GroupFits     a line for each group, and whether they reverse the pooled one

How sure we are
    Estimate                    a row of the table: value, se, t, p_value, interval(level)
    diagnose -> Diagnosis       is_clear, unequal_spread, bends, pattern, robust_slope
    mean_band, prediction_band -> Band              `at(x)`, `edges(xs)`, also for a supposed n
    shuffle_test -> Shuffles
    bootstrap -> Bootstrap      ask `affordable_resamples` how many to draw
    Bins                        histograms: counts, and a density on their scale
    normal_density, normal_below, normal_tails, t_density, t_tails, t_critical, middle_interval, iqr

Made-up data
    Model -> Samples            a true line with noise; repeated fits, their spread and `coverage`
    simulate_retest -> Retest   skill plus luck, twice; `random_half` picks whom to treat
    constructed                 a band, an arch or a wedge with a given R²
    made_up                     another cloud with the same five summary numbers
    with_junk -> Overfit        what useless predictors explain, as they are added
    refitted_lines              the lines of new samples, if a fit were the truth

Whatever is random takes a `numpy.random.Generator`. Unusable input raises DataError.
"""

from mathcore.arrays import Floats, Ints, Mask, standardise
from mathcore.bands import Band, mean_band, prediction_band
from mathcore.checks import MIN_ROWS, DataError
from mathcore.clouds import (
    Quadrants,
    area_totals,
    centred,
    in_sd_units,
    made_up,
    morph,
    quadrants,
    restandardised,
    signed_areas,
    tour,
    with_correlation,
)
from mathcore.constructed import constructed
from mathcore.diagnostics import Diagnosis, Parabola, Pattern, SpreadTest, breusch_pagan, diagnose
from mathcore.distributions import (
    normal_below,
    normal_density,
    normal_tails,
    t_critical,
    t_density,
    t_tails,
)
from mathcore.estimate import SIGNIFICANCE, Estimate, Interval, middle_interval
from mathcore.examples import (
    Growing,
    between_rows,
    edge_row,
    hand_columns,
    line_from_summary,
    nearest_row,
    opposite_rows,
    overshooting_row,
    round_run,
    round_x,
    wide_run,
)
from mathcore.group_means import (
    GroupMean,
    distinct_points,
    group_mean,
    jitter,
    slices,
    tail_groups,
)
from mathcore.grouped import Group, GroupFits, Reversal, fit_groups
from mathcore.histograms import Bins
from mathcore.likelihood import bell_heights, likelihood
from mathcore.line import Line, Lines
from mathcore.middles import Middle
from mathcore.outliers import (
    Drag,
    drag,
    steering_row,
    sways,
    tell_the_story,
    two_drags,
    without_row,
)
from mathcore.quantiles import (
    Neighbours,
    QuantileSweep,
    absolute_line,
    neighbours,
    quantile_line,
    quantile_lines,
    quantile_sweep,
)
from mathcore.regression import Direction, Fit, fit
from mathcore.resampling import Bootstrap, affordable_resamples, bootstrap, resampled_line
from mathcore.retest import Retest, random_half, simulate_retest
from mathcore.shuffling import Shuffles, shuffle_test
from mathcore.simulation import (
    Coverage,
    Model,
    Overfit,
    Samples,
    iqr,
    refitted_lines,
    with_junk,
)
from mathcore.valley import (
    around_contour,
    contour_levels,
    poor_line,
    slider_descent,
    ssr_contour,
)

__all__ = [
    "MIN_ROWS",
    "SIGNIFICANCE",
    "Band",
    "Bins",
    "Bootstrap",
    "Coverage",
    "DataError",
    "Diagnosis",
    "Direction",
    "Drag",
    "Estimate",
    "Fit",
    "Floats",
    "Group",
    "GroupFits",
    "GroupMean",
    "Growing",
    "Interval",
    "Ints",
    "Line",
    "Lines",
    "Mask",
    "Middle",
    "Model",
    "Neighbours",
    "Overfit",
    "Parabola",
    "Pattern",
    "Quadrants",
    "QuantileSweep",
    "Retest",
    "Reversal",
    "Samples",
    "Shuffles",
    "SpreadTest",
    "absolute_line",
    "affordable_resamples",
    "area_totals",
    "around_contour",
    "bell_heights",
    "between_rows",
    "bootstrap",
    "breusch_pagan",
    "centred",
    "constructed",
    "contour_levels",
    "diagnose",
    "distinct_points",
    "drag",
    "edge_row",
    "fit",
    "fit_groups",
    "group_mean",
    "hand_columns",
    "in_sd_units",
    "iqr",
    "jitter",
    "likelihood",
    "line_from_summary",
    "made_up",
    "mean_band",
    "middle_interval",
    "morph",
    "nearest_row",
    "neighbours",
    "normal_below",
    "normal_density",
    "normal_tails",
    "opposite_rows",
    "overshooting_row",
    "poor_line",
    "prediction_band",
    "quadrants",
    "quantile_line",
    "quantile_lines",
    "quantile_sweep",
    "random_half",
    "refitted_lines",
    "resampled_line",
    "restandardised",
    "round_run",
    "round_x",
    "shuffle_test",
    "signed_areas",
    "simulate_retest",
    "slices",
    "slider_descent",
    "ssr_contour",
    "standardise",
    "steering_row",
    "sways",
    "t_critical",
    "t_density",
    "t_tails",
    "tail_groups",
    "tell_the_story",
    "tour",
    "two_drags",
    "wide_run",
    "with_correlation",
    "with_junk",
    "without_row",
]
