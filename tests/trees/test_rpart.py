"""Agreement with rpart on R's own data sets. RPART_TREES may name a larger file of them."""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit

from mlnotes import RegressionTree

FILE = os.environ.get("RPART_TREES", Path(__file__).parents[1] / "data" / "rpart_trees.json")
CASES = {case["name"]: case for case in json.loads(Path(FILE).read_text("utf-8"))["cases"]}


def table(case):
    def column(stored):
        if "values" in stored:
            return pd.Series(stored["values"])
        codes = [-1 if code is None else code for code in stored["codes"]]
        return pd.Categorical.from_codes(codes, stored["levels"], stored["ordered"])

    return pd.DataFrame({name: column(c) for name, c in case["columns"].items()})


def sse(y):
    return y.var() * len(y) if len(y) else 0.0


def parts_tied_levels(X, y, side):
    """Levels with one mean have no order, yet the leaf size can allow a cut in one order only."""
    for _, x in X.select_dtypes("category").items():
        levels = pd.DataFrame({"y": y, "side": side}).groupby(x.cat.codes.to_numpy()).mean()
        means = [levels["y"][levels["side"] == s].round(9) for s in (0, 1)]
        if (
            not x.cat.ordered
            and levels["side"].isin([0, 1]).all()
            and means[0].isin(means[1]).any()
        ):
            return True
    return False


def compare(tree, X, y, rpart_leaves):
    """Walk both trees together; they may part only at a tie. Returns (equal splits, ties)."""
    nodes, leaves = tree.nodes(), tree.apply(X)
    depths = np.log2(rpart_leaves).astype(int)
    equal, ties, stack = 0, 0, [(0, np.arange(len(y)))]
    while stack:
        t, rows = stack.pop()
        node = nodes.loc[t]
        assert (node["n"], node["mean"]) == (len(rows), pytest.approx(y[rows].mean()))
        if node["depth"] == 30:  # rpart goes no deeper
            continue
        below = depths[rows] - node["depth"]
        theirs = (rpart_leaves[rows] >> np.maximum(below - 1, 0)) % 2 * (below > 0) == 1
        ours = np.isin(leaves[rows], [] if node["leaf"] else tree.branch(node["left"]))
        if (ours == theirs).all() or (ours != theirs).all():
            if not node["leaf"]:
                equal += 1
                stack += [(node["left"], rows[ours]), (node["right"], rows[~ours])]
        else:
            after = [sse(y[rows[side]]) + sse(y[rows[~side]]) for side in (ours, theirs)]
            assert after[0] == pytest.approx(after[1], abs=1e-9 * node["sse"] + 1e-20) or any(
                parts_tied_levels(X.iloc[rows], y[rows], side) for side in (ours, theirs)
            )
            ties += 1
    return equal, ties


@pytest.mark.parametrize("setting", range(3))
@pytest.mark.parametrize("name", CASES)
def test_trees_equal_rparts_ties_apart(name, setting):
    case = CASES[name]
    X, y, theirs = table(case), np.array(case["y"], float), case["trees"][setting]
    limits = {"min_samples_split": theirs["min_split"], "min_samples_leaf": theirs["min_leaf"]}
    equal, ties = compare(RegressionTree(**limits).fit(X, y), X, y, np.array(theirs["leaf"]))
    assert equal + ties > 0 or len(set(theirs["leaf"])) == 1


@pytest.mark.parametrize("name", ["datasets::mtcars", "datasets::esoph"])
def test_cross_validated_table_equals_rparts(name):
    case = CASES[name]
    X, y, theirs = table(case), case["y"], case["trees"][0]["cp_table"]
    tree = RegressionTree(min_samples_split=20, min_samples_leaf=7).fit(X, y)
    ours = tree.cp_table(X, y, folds=PredefinedSplit(case["folds"]))
    assert list(ours["leaves"] - 1) == theirs["nsplit"]
    for column, name in [("cp", "CP"), ("rel_error", "rel error"), ("xerror",) * 2, ("xstd",) * 2]:
        assert list(ours[column]) == pytest.approx(theirs[name], rel=1e-9)
