"""The noisy sine of `mlnotes.toy`, its fits and their errors, as several lessons draw them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from mlnotes.inputs import Floats
from mlnotes.style import Colors
from mlnotes.toy import f
from mlnotes.trees import RegressionTree


def sine_axes(ax: Axes, height: float = 1.9, truth: Callable[[Floats], Floats] = f) -> None:
    """The true function, dashed, on axes that reach from −`height` to `height`."""
    x = np.linspace(0, 1, 101)
    ax.plot(x, truth(x), "--", lw=1.3, color=Colors.truth, label="f vera")
    ax.set(xlim=(-0.02, 1.02), ylim=(-height, height), xlabel="x", ylabel="y")


def staircase(tree: RegressionTree) -> tuple[Floats, Floats]:
    """The heights and the edges of a tree's steps over [0, 1], as `ax.stairs` takes them."""
    edges = np.array([0, *np.sort(tree.nodes()["threshold"].dropna()), 1])
    return tree.predict((edges[:-1, None] + edges[1:, None]) / 2), edges


def plot_bundle(ax: Axes, x: Floats, curves: Floats, **style: Any) -> None:
    """A thin line for each row of `curves`, and one entry in the legend for them all."""
    lines = [np.column_stack([x, curve]) for curve in curves]
    ax.add_collection(LineCollection(lines, color=Colors.fit, lw=0.7)).set(**style)


def plot_terms(
    ax: Axes, x: Floats, noise: float, bias2: Floats, variance: Floats, *, named: bool = True
) -> None:
    """The three terms of the expected error, stacked. `named` lists them in the legend."""
    layers = [np.full(len(x), noise), bias2, variance]
    colors = [Colors.data, Colors.accent, Colors.fit]
    labels = ["rumore", "bias²", "varianza"] if named else []
    ax.stackplot(x, layers, colors=colors, labels=labels, alpha=0.45, lw=0)
