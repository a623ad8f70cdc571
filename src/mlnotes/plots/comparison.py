"""The ranking of `compare`, for an Italian reader: as a table, and as intervals."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mlnotes.italian import fmt
from mlnotes.style import Colors


def comparison_table(
    ranking: pd.DataFrame, decimals: int = 1, *, interval: bool = False
) -> pd.DataFrame:
    """Each model's RMSE and difference, with its standard error or else its 95% `interval`."""
    headers = {"rmse": "RMSE", "difference": "differenza"}
    headers |= {"low": "da", "high": "a"} if interval else {"std_error": "errore standard"}
    return ranking[list(headers)].rename(columns=headers).map(lambda value: fmt(value, decimals))


def plot_comparison(ax: Axes, ranking: pd.DataFrame) -> None:
    """Each model's difference with its 95% interval, which is orange if it holds zero."""
    rows = np.arange(len(ranking))
    unclear = (ranking["low"] <= 0) & (ranking["high"] >= 0)
    colors = np.where(unclear, Colors.valid, Colors.fit).tolist()
    ax.hlines(rows, ranking["low"], ranking["high"], colors=colors)
    ax.scatter(ranking["difference"], rows, color=colors)
    ax.axvline(0, color=Colors.ink, lw=0.8)
    ax.set_yticks(rows, ranking.index, parse_math=False)
    ax.set_ylim(len(ranking) - 0.4, -0.6)
