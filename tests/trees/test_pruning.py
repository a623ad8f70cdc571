"""Weakest-link pruning and its cross-validation, against brute force."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import KFold, PredefinedSplit, RepeatedKFold

from mlnotes import RegressionTree


def sample(seed, n):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 2))
    return X, np.round(3 * np.sin(6 * X[:, 0]) + rng.normal(size=n))  # whole numbers make ties


def subtrees(nodes, t=0):
    """(SSE, leaves) of every way to prune the branch under `t`."""
    own = [(nodes["sse"][t], 1)]
    if nodes["leaf"][t]:
        return own
    lefts, rights = subtrees(nodes, nodes["left"][t]), subtrees(nodes, nodes["right"][t])
    return own + [(a + b, m + n) for a, m in lefts for b, n in rights]


def test_the_eight_point_example():
    tree = RegressionTree().fit(np.arange(8)[:, None], [0, 0, 1, 1, 10, 10, 20, 20])
    path = tree.pruning_path()
    assert list(path["alpha"]) == [0, 1, 100, 420.5]
    assert list(path["leaves"]) == [4, 3, 2, 1]
    assert [tree.prune(a).n_leaves_ for a in (0.99, 1, 420, 420.5, np.inf)] == [4, 3, 2, 1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_prune_gives_the_smallest_optimal_subtree(seed):
    X, y = sample(seed, 18)
    tree = RegressionTree().fit(X, y)
    sse, leaves = np.array(subtrees(tree.nodes())).T
    path = tree.pruning_path()
    for alpha in [*path["alpha"], *path["alpha"] * 0.99, *np.geomspace(0.01, 200, 12)]:
        cost = sse + alpha * leaves
        pruned = tree.prune(alpha)
        assert pruned.n_leaves_ == leaves[cost <= cost.min() + 1e-9].min()
        own = ((pruned.predict(X) - y) ** 2).sum() + alpha * pruned.n_leaves_
        assert own == pytest.approx(cost.min())
    assert [tree.prune(alpha).n_leaves_ for alpha in path["alpha"]] == list(path["leaves"])


def test_a_pruned_tree_refits_to_itself():
    X, y = sample(0, 200)
    pruned = RegressionTree().fit(X, y).prune(5.0)
    assert clone(pruned).fit(X, y).rules() == pruned.rules()


def test_cp_table_equals_pruning_each_folds_tree_by_hand():
    X, y = sample(1, 120)
    tree, folds = RegressionTree(min_samples_leaf=3).fit(X, y), KFold(4)
    table = tree.cp_table(X, y, folds)
    alphas = np.sqrt(table["alpha"] * table["alpha"].shift(fill_value=np.inf))
    errors = np.empty((len(table), len(y)))
    for train, test in folds.split(X):
        grown = clone(tree).fit(X[train], y[train])
        errors[:, test] = [(grown.prune(0.75 * a).predict(X[test]) - y[test]) ** 2 for a in alphas]
    mse, se = errors.mean(axis=1), errors.std(axis=1) / np.sqrt(len(y))
    assert list(table["cv_rmse"] ** 2) == pytest.approx(mse)
    assert list(table["xstd"] * y.var()) == pytest.approx(se)
    assert list(table.index[table["best"]]) == [mse.argmin()]
    assert list(table.index[table["one_se"]]) == [np.argmax(mse <= mse.min() + se[mse.argmin()])]
    for same in (PredefinedSplit(np.arange(120) // 30), list(folds.split(X))):
        assert tree.cp_table(X, y, same).equals(table)


@pytest.mark.parametrize(
    "folds", [1, 500, 0.5, None, "tre", [0, 1], [], [(0, 1)], [([0], [50])], RepeatedKFold()]
)
def test_bad_folds_are_refused(folds):
    X, y = sample(0, 50)
    with pytest.raises(ValueError, match="fold"):
        RegressionTree().fit(X, y).cp_table(X, y, folds)


def test_cp_table_refuses_other_rows():
    X, y = sample(0, 50)
    with pytest.raises(ValueError, match="stesse righe"):
        RegressionTree().fit(X, y).cp_table(X, np.exp(y))


@pytest.mark.parametrize("constant", [0.0, 0.1, 1e9 / 3])
def test_a_constant_response_has_a_table_of_one_row(constant):
    X, y = sample(0, 50)[0], np.full(50, constant)
    table = RegressionTree().fit(X, y).cp_table(X, y)
    assert (list(table["leaves"]), list(table["cv_rmse"])) == ([1], [0])
