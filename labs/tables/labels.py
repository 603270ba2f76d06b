"""Recognise one category typed in several ways."""

import unicodedata
from collections import defaultdict

import pandas as pd

MOST_LABELS = 200


def respellings(text: pd.Series) -> dict[str, str]:
    """Map "MALE" and "male." to "male", or whichever spelling is the commonest."""
    counts = text.value_counts()
    if len(counts) > MOST_LABELS:
        return {}
    groups = defaultdict(list)
    for label in counts.index.tolist():
        groups[_bare(label).lower()].append(label)
    return {
        label: labels[0]
        for word, labels in groups.items()
        if _is_word(word, labels, yes_or_no=set(groups) == {"y", "n"})
        for label in labels[1:]
    }


def _bare(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).split()).removesuffix(".")


def _is_word(word: str, labels: list[str], yes_or_no: bool) -> bool:
    """In short codes and in genotypes such as AaBb, the capitals carry meaning."""
    ordinary = (word, word.upper(), word.title(), word.capitalize())
    long_enough = len(word) > 2 or word == "no" or yes_or_no
    return long_enough and all(_bare(label) in ordinary for label in labels)
