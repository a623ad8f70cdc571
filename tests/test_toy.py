"""The noisy sine, and the plots that the lessons share."""

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from numpy.polynomial import Polynomial
from scipy import stats

from mlnotes import Colors, RegressionTree, use_style
from mlnotes.plots.toy import plot_bundle, plot_terms, sine_axes, staircase
from mlnotes.style import draw_xaxis
from mlnotes.toy import AllDegrees, sine_sample


@pytest.mark.parametrize("ordered", [False, True])
def test_a_sample_is_a_uniform_sine_with_normal_noise(ordered):
    x, y = sine_sample(5000, ordered=ordered)
    assert stats.kstest(x, "uniform").pvalue > 0.001
    assert stats.kstest((y - np.sin(2 * np.pi * x)) / 0.3, "norm").pvalue > 0.001
    assert (np.diff(x) >= 0).all() == ordered


@pytest.mark.parametrize("seed", range(5))
def test_one_factorisation_gives_numpys_polynomial_of_each_degree(seed):
    (x, y), new = sine_sample(40, seed), np.linspace(0.1, 0.9, 9)
    expected = [Polynomial.fit(x, y, degree)(new) for degree in range(11)]
    assert AllDegrees(10).fit(x[:, None], y).by_degree(new) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("depth", [0, 1, 4, None])
def test_each_step_is_the_mean_of_the_points_under_it(depth):
    x, y = sine_sample(50)
    heights, edges = staircase(RegressionTree(max_depth=depth).fit(x[:, None], y))
    assert heights == pytest.approx(stats.binned_statistic(x, y, bins=edges).statistic)


def test_a_bundle_has_one_legend_entry_and_the_terms_stack_up_to_their_sum():
    ax, x = Figure().add_subplot(), np.arange(3.0)
    plot_bundle(ax, x, np.eye(3), label="stime", color=Colors.data)
    plot_terms(ax, x, 1.0, x, x**2)
    assert ax.get_legend_handles_labels()[1] == ["stime", "rumore", "bias²", "varianza"]
    assert [list(line[:, 1]) for line in ax.collections[0].get_segments()] == np.eye(3).tolist()
    assert ax.collections[-1].get_paths()[0].vertices[:, 1].max() == 1 + 2 + 4


def test_the_truth_on_the_axes_is_the_function_that_the_reader_wrote():
    sine_axes(ax := Figure().add_subplot(), truth=np.square)
    x, y = ax.lines[0].get_data()
    assert y == pytest.approx(x**2)


def test_a_drawn_axis_puts_each_tick_at_its_share_of_the_range():
    ax = Figure().add_subplot()
    draw_xaxis(ax, "anno", [1900, 1975], 1900, 2000)
    places = {text.get_text(): text.get_position()[0] for text in ax.texts}
    assert places == {"1900": 0, "1975": 0.75, "anno": 0.5}


def test_the_books_style_reaches_plain_figures():
    with rc_context():
        use_style()
        assert to_hex(Figure().add_subplot().plot([0, 1])[0].get_color()) == Colors.fit
