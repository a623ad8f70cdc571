"""What a tree's diagram and its partition share: the leaves' colours."""

from matplotlib.colors import Normalize

from mlnotes.trees import RegressionTree

TINT = 0.35  # the opacity of a leaf's colour: any more, and light text fades in the dark theme


def colour_scale(tree: RegressionTree, value_range: tuple[float, float] | None) -> Normalize:
    values = tree.trees_.nodes["value"]
    return Normalize(*(value_range or (values.min(), values.max())))
