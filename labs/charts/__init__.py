"""A lab's result as an Altair chart, for pages, notebooks and slides. docs/python.md lists them."""

from .five_labs import bag, first_splits, many_bags, out_of_bag, split_scores, tree, variance
from .look import spec
from .saving import png, svg
from .workbench import importance, misses, roc, scatter

__all__ = ["bag", "first_splits", "many_bags", "out_of_bag", "split_scores", "tree", "variance"]
__all__ += ["importance", "misses", "roc", "scatter"]  # the workbench's
__all__ += ["png", "spec", "svg"]
