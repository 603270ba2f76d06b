"""A split's arithmetic, written out as one would on a board."""

from .gini import Group, Search, Split
from .small_table import written

MOST_TERMS = 6  # of a sum of squares; the rest are left as dots
NAMES = {"gini": "Gini", "entropy": "entropy", "squared error": "squared error"}


def figure(value: float) -> str:
    """Three decimals, and more where those would show too little."""
    return f"{value:z,.3f}" if abs(value) >= 0.01 or abs(value) < 1e-12 else f"{value:.3g}"


def _impurity(found: Search, group: Group, name: str) -> list[str]:
    table, size = found.table, len(group.rows)
    shares = [f"({count}/{size})" for count in group.counts if count]
    by_class = zip(group.counts, table.classes, strict=True)
    holds = ", ".join(f"{count} × {label}" for count, label in by_class)
    if found.criterion == "gini":
        sums = " − ".join(["1", *(f"{share}²" for share in shares)])
    elif found.criterion == "entropy":
        sums = "−" + " − ".join(f"{share} log₂{share}" for share in shares)
    else:
        mean = f"{group.says:z.7g}"
        less = f"+ {mean[1:]}" if mean.startswith("-") else f"− {mean}"
        terms = [f"({written(table.labels[row])} {less})²" for row in group.rows]
        shown = terms if size <= MOST_TERMS else [*terms[: MOST_TERMS - 1], "…"]
        holds, sums = f"{size} of the rows, with mean {mean}", f"[{' + '.join(shown)}] / {size}"
    return [f"{name}: {holds}", f"  {NAMES[found.criterion]} = {sums} = {figure(group.impurity)}"]


def arithmetic(found: Search, split: Split) -> str:
    size = len(found.before.rows)
    lines = _impurity(found, found.before, "Before the split")
    for branch, group in zip(split.branches, split.groups, strict=True):
        lines += _impurity(found, group, f"Branch “{branch}”")
    terms = (f"{len(each.rows)}/{size} × {figure(each.impurity)}" for each in split.groups)
    score, gain = figure(split.score), figure(split.gain)
    lines.append(f"score = {' + '.join(terms)} = {score}")
    lines.append(f"gain = {figure(found.before.impurity)} − {score} = {gain}")
    if found.criterion == "entropy":
        sizes = ", ".join(str(len(each.rows)) for each in split.groups)
        information = figure(split.split_information)
        lines.append(f"split information = entropy of the sizes {sizes} = {information}")
        lines.append(f"gain ratio = {gain} / {information} = {figure(split.gain_ratio)}")
    return "\n".join(lines)
