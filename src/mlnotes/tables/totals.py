"""A total, a mean or a note under a table would pass for one more observation: refuse it."""

import re

import pandas as pd

TOTAL = re.compile(r"\b(sub)?total[ei]\b", re.I)
SUMMARY = re.compile(r"(tot|total[ei]?)\b.*|somma:?|valor[ei] medi.*", re.I)


def refuse_by_label(rows: pd.DataFrame, skipped: int) -> None:
    """Look at the first cell of the `rows`, under which `skipped` were already left out."""
    for below, (number, row) in enumerate(rows.tail(5)[::-1].iterrows(), skipped + 1):
        first, *others = (str(cell) for cell in row if cell != "")
        average = first.lower() == "media" and (rows == first).sum().sum() == 1
        note = not others and rows.shape[1] > 2 and (" " in first or ":" in first)
        if SUMMARY.fullmatch(first) or average or note:
            raise ValueError(
                f"La riga {number} («{first[:40]}») sembra un totale o una nota, non un dato: "
                f"toglila dal file, o salta le ultime righe con footer_rows={below}."
            )
    # Subtotals stand anywhere. "Totale" is a mere label if it recurs in rows that are full.
    labels = rows.iloc[:, 0]
    for label in filter(TOTAL.search, map(str, labels.unique())):
        found = rows[labels == label]
        if len(found) == 1 or (found == "").all().any():
            raise ValueError(
                f"La riga {found.index[0]} («{label[:40]}») sembra un totale parziale: togli dal "
                "file le righe dei totali o, se è un dato, cambiale nome."
            )


def refuse_by_value(table: pd.DataFrame, skipped: int) -> None:
    """A sum or a mean with no label gives itself away by its value."""
    for kind, columns in {"somma": _summed(table), "media": _averaged(table)}.items():
        if columns:
            raise ValueError(
                f"Alla riga {table.index[-1]}, «{columns[0]}» è la {kind} delle righe "
                f"precedenti: togli la riga dal file, o saltala con footer_rows={skipped + 1}. "
                "Se è un dato, spostala più in alto."
            )


def _summed(table: pd.DataFrame) -> list[str]:
    """The columns whose last value is the sum of the others."""
    numbers = table.select_dtypes("number")
    above, last = numbers.iloc[:-1], numbers.iloc[-1]
    close = (above.sum() / last - 1).abs() < 1e-3
    return list(numbers.columns[((above > 0).sum() >= 5) & (last > above.max()) & close])


def _averaged(table: pd.DataFrame) -> list[str]:
    """The last row's columns, if it has no label and every number in it is its column's mean."""
    numbers = table.select_dtypes("number")
    labels = table.drop(columns=numbers.columns).dropna(axis=1, how="all").iloc[-1]
    last = numbers.iloc[-1].dropna()
    above = numbers[last.index].iloc[:-1]
    # One value near its mean is common: it takes a second one, or a missing label, to tell.
    if len(above) < 5 or labels.notna().any() or len(last) + len(labels) < 2:
        return []
    return list(last.index) if ((last - above.mean()).abs() < 0.02 * above.std()).all() else []
