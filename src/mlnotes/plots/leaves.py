"""What a tree's diagram and its partition share: the leaves' colours, and the nodes to mark."""

from collections.abc import Collection

from matplotlib.colors import Normalize

from mlnotes.inputs import require_number
from mlnotes.trees import RegressionTree

TINT = 0.35  # the opacity of a leaf's colour: any more, and light text fades in the dark theme


def colour_scale(tree: RegressionTree, value_range: tuple[float, float] | None) -> Normalize:
    values = tree.trees_.nodes["value"]
    return Normalize(*(value_range or (values.min(), values.max())))


def checked_nodes(tree: RegressionTree, nodes: Collection[int]) -> list[int]:
    for t in nodes:
        require_number("Un nodo", t, at_least=0, below=len(tree.trees_.nodes), integer=True)
    return list(nodes)
