"""ICE curves and their mean, the partial dependence."""

from typing import Any

import numpy as np
import pandas as pd

from mlnotes.inputs import Floats, require_number
from mlnotes.interpretation.probe import MOST_CELLS, Probe, is_numeric, numbers
from mlnotes.interpretation.walk import tree_curves
from mlnotes.trees.base import TreeModel

BATCH_CELLS = 2_000_000  # of the table that one call to predict receives


def ice(
    model: Any, X: Any, feature: Any, *, grid: Any = 100, centered: bool = False
) -> pd.DataFrame:
    """The prediction for each row of `X` (rows) with `feature` set to each grid value (columns).

    `grid` is the values themselves, or how many to take from the least to the greatest.
    `centered` subtracts from each curve its first value.
    """
    probe = Probe(model, X)
    name = probe.name(feature)
    values = _grid(probe.table[name], grid)
    cells = len(probe.table) * len(values)
    require_number("Il numero di righe per i punti della griglia", cells, at_most=MOST_CELLS)
    # A subclass with a predict of its own is no longer a plain sum of trees.
    ours = getattr(type(model), "predict", None) is TreeModel.predict
    curves = (_by_walking if ours else _by_predicting)(probe, name, values)
    if centered:
        curves -= curves[0].copy()
    return pd.DataFrame(curves.T, probe.table.index, pd.Index(values, name=name), copy=False)


def partial_dependence(model: Any, X: Any, feature: Any, *, grid: Any = 100) -> pd.Series:
    """The mean of the `ice` curves, indexed by the grid."""
    return ice(model, X, feature, grid=grid).mean()


def _grid(column: pd.Series, grid: Any) -> pd.Series:
    """The values to try, in a type that can stand in for `column`."""
    if np.ndim(grid) == 0:
        require_number("grid", grid, at_least=2, at_most=100_000, integer=True)
        seen = column.dropna().drop_duplicates()
        if seen.empty:
            raise ValueError(f"La colonna «{column.name}» ha solo valori mancanti.")
        if not is_numeric(column):
            return seen.sort_values(key=(lambda s: s.map(str)) if seen.dtype == object else None)
        x = numbers(seen)
        if len(x) <= grid:
            return seen.sort_values()
        return pd.Series(np.linspace(x.min(), x.max(), grid))

    if np.ndim(grid) > 1 or len(grid) == 0:
        raise ValueError("grid deve essere un numero di punti, o un elenco non vuoto di valori.")
    values = pd.Series(list(grid), name=column.name)
    if is_numeric(column):
        if not is_numeric(values):
            raise ValueError(f"La colonna «{column.name}» è numerica: grid deve contenere numeri.")
        numbers(values)
        return values
    levels = column.cat.categories if column.dtype == "category" else column.unique()
    if unknown := list(values[~values.isin(levels)]):
        raise ValueError(f"La colonna «{column.name}» non ha i livelli {unknown}: correggi grid.")
    return values.astype(column.dtype)


def _changed(table: pd.DataFrame, name: Any, values: pd.Series) -> pd.DataFrame:
    """A copy of `table` for each of `values`, which fills the column `name`."""
    rows = table.iloc[np.tile(np.arange(len(table)), len(values))].reset_index(drop=True)
    rows[name] = values.repeat(len(table)).reset_index(drop=True)
    return rows


def _by_predicting(probe: Probe, name: Any, values: pd.Series) -> Floats:
    """The definition, as [point, row]. Several points share a call, which has a fixed cost."""
    step = max(1, BATCH_CELLS // probe.table.size)
    batches = (values.iloc[first : first + step] for first in range(0, len(values), step))
    predictions = [probe.predict(_changed(probe.table, name, batch)) for batch in batches]
    return np.concatenate(predictions).reshape(len(values), -1)


def _by_walking(probe: Probe, name: Any, values: pd.Series) -> Floats:
    """The same numbers for the models of this package, without a prediction for each point."""
    model, table = probe.model, probe.table
    matrix = model.encode(probe.as_given(table))
    names = list(getattr(model, "feature_names_in_", table.columns) if probe.named else table)
    if name not in names:
        return _by_predicting(probe, name, values)
    j = names.index(name)
    points = model.encode(probe.as_given(_changed(table.iloc[:1], name, values)))[j]
    return tree_curves(model, matrix, j, points)
