"""The flat layout of every fitted tree, and how rows travel down it. See docs/trees.md."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from mlnotes.inputs import require_number
from mlnotes.trees.jit import Array, compiled, inner

LEAF = -1
NODE = np.dtype(
    [
        ("feature", np.int32),  # the column that is split, or LEAF
        ("left", np.int32),  # the left child; the right one is left + 1
        ("threshold", np.float64),  # x < threshold goes left; NaN if the split is on levels
        ("value", np.float64),  # the prediction: the mean response of the node's rows
        ("missing", np.int32),  # the child that takes a gap
        ("start", np.int32),  # levels[start:middle] go left,
        ("middle", np.int32),  # levels[middle:stop] go right,
        ("stop", np.int32),  # and any other level follows the larger child
        ("n", np.int32),  # training rows, counting repeats
        ("depth", np.int32),
        ("sse", np.float64),
    ],
    align=True,
)


class Trees(NamedTuple):
    """Trees laid end to end. Within a tree, positions count from its own root and first level."""

    nodes: Array
    levels: Array
    node_starts: Array  # one for each tree, and then the end of the last
    level_starts: Array

    @property
    def size(self) -> int:
        return len(self.node_starts) - 1

    def part(self, first: int, last: int) -> "Trees":
        """Trees `first` to `last` - 1, sharing their memory with these."""
        at, level_at = self.node_starts[first : last + 1], self.level_starts[first : last + 1]
        nodes, levels = self.nodes[at[0] : at[-1]], self.levels[level_at[0] : level_at[-1]]
        return Trees(nodes, levels, at - at[0], level_at - level_at[0])

    def checked(self, node: int) -> int:
        """`node`, provided that it is the number of one."""
        require_number("Un nodo", node, at_least=0, below=len(self.nodes), integer=True)
        return int(node)

    def gains(self) -> Array:
        """By how much each node's split lowers the SSE; 0 for a leaf."""
        left = self.nodes["left"] + np.repeat(self.node_starts[:-1], np.diff(self.node_starts))
        sse = self.nodes["sse"]
        gains = np.maximum(sse - sse[left] - sse[left + 1], 0)
        return np.where(self.nodes["feature"] == LEAF, 0, gains)


def join(parts: Iterable[Trees]) -> Trees:
    """Lay `parts` end to end as they arrive, so that a forest is never in memory twice."""
    nodes, used = np.empty(0, NODE), 0
    levels, node_counts, level_counts = [], [], []
    for part in parts:
        start, used = used, used + len(part.nodes)
        if used > len(nodes):
            nodes.resize(max(used, len(nodes) + len(nodes) // 16), refcheck=False)
        # As bytes, or NumPy would copy field by field.
        nodes[start:used].view(np.uint8)[:] = part.nodes.view(np.uint8)
        levels.append(part.levels.copy())
        node_counts.append(np.diff(part.node_starts))
        level_counts.append(np.diff(part.level_starts))
    nodes.resize(used, refcheck=False)
    starts = (np.concatenate([[0], *counts]).cumsum() for counts in (node_counts, level_counts))
    return Trees(nodes, np.concatenate(levels), *starts)


@inner
def tree_at(trees: Trees, b: int) -> tuple[Array, Array]:
    """The nodes and the levels from the start of tree `b` on."""
    return trees.nodes[trees.node_starts[b] :], trees.levels[trees.level_starts[b] :]


@inner
def larger_child(nodes: Array, node: Any) -> int:
    left: int = node["left"]
    return left + 1 if nodes[left + 1]["n"] > nodes[left]["n"] else left


class Router(NamedTuple):
    """Working memory to send rows down a tree."""

    rows: Array  # the rows of each node are adjacent here
    spare: Array
    turns: Array  # for each level, whether it leaves the larger child's way; False between uses
    stack: Array
    leaves: Array  # the leaf that each row has reached


def new_router(n_rows: int, n_levels: int) -> Router:
    rows, spare, leaves = np.empty((3, n_rows), np.uint32)
    stack = np.empty((n_rows + 2, 3), np.int64)
    return Router(rows, spare, np.zeros(n_levels + 2, np.bool_), stack, leaves)


@inner
def place(rows: Array, spare: Array, k: int, n_left: Any, goes_left: bool) -> Any:
    """Write a row to both sides and advance only one: an `if` would often be mispredicted."""
    rows[n_left] = spare[np.uint64(k) - n_left] = rows[k]
    return n_left + np.uint64(goes_left)


@inner
def partition(
    nodes: Array, levels: Array, node: Any, x: Array, rows: Array, spare: Array, turns: Array
) -> int:
    """Move the `rows` that go left to the front, in order, and count them."""
    threshold, gaps_left = node["threshold"], node["missing"] == node["left"]
    n_left = np.uint64(0)
    if not np.isnan(threshold):
        if gaps_left:  # any comparison with NaN is false
            for k in range(len(rows)):
                n_left = place(rows, spare, k, n_left, not x[rows[k]] >= threshold)
        else:
            for k in range(len(rows)):
                n_left = place(rows, spare, k, n_left, x[rows[k]] < threshold)
    else:
        usually_left = larger_child(nodes, node) == node["left"]
        start, middle, stop = node["start"], node["middle"], node["stop"]
        others = levels[middle:stop] if usually_left else levels[start:middle]
        turns[0] = gaps_left != usually_left  # then come unseen levels, then the codes from 0
        for k in range(len(others)):
            turns[others[k] + 2] = True
        for k in range(len(rows)):
            slot = x[rows[k]] + 2 if x[rows[k]] > -2 else 0.0
            n_left = place(rows, spare, k, n_left, turns[np.uint32(slot)] != usually_left)
        for k in range(len(others)):
            turns[others[k] + 2] = False
    right = rows[n_left:]
    for k in range(len(right)):
        right[k] = spare[k]
    return len(rows) - len(right)


@inner
def route(trees: Trees, b: int, X: Array, all_rows: Array, router: Router) -> None:
    """Find the leaf of tree `b` for each of `all_rows`, which are reordered on the way."""
    nodes, levels = tree_at(trees, b)
    stack, height = router.stack, 0
    t, start, stop = 0, 0, len(all_rows)
    while True:
        node, rows = nodes[t], all_rows[start:stop]
        if node["feature"] != LEAF:
            x = X[node["feature"]]
            middle = start + partition(nodes, levels, node, x, rows, router.spare, router.turns)
            if start < middle < stop:  # the right child waits for its turn
                right = node["left"] + 1
                stack[height, 0], stack[height, 1], stack[height, 2] = right, middle, stop
                height += 1
            t, stop = (node["left"] + 0, middle) if middle > start else (node["left"] + 1, stop)
            continue
        for k in range(len(rows)):
            router.leaves[rows[k]] = t
        if height == 0:
            return
        height -= 1
        t, start, stop = stack[height, 0], stack[height, 1], stack[height, 2]


@compiled
def add_trees(trees: Trees, X: Array, sums: Array, router: Router) -> None:
    """Add each tree's prediction to `sums`, a block of rows at a time to stay in the cache."""
    for first in range(0, len(sums), 8192):
        block = sums[first : first + 8192]
        rows, leaves = router.rows[: len(block)], router.leaves[first:]
        for b in range(len(trees.node_starts) - 1):
            for i in range(len(rows)):
                rows[i] = first + i
            route(trees, b, X, rows, router)
            nodes = tree_at(trees, b)[0]
            for i in range(len(block)):
                block[i] += nodes[leaves[i]]["value"]
