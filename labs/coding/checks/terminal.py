"""What my_forest.py does when it is run."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from . import DETAILS, FINALE, STAGES, is_bagging, run
from .running import Names

MARK = re.compile(rf"^# %% ({'|'.join(STAGES)}|checks)$", re.MULTILINE)
QUOTE = "#| "  # before each line of a draft that would stop Python from reading the file


def drafts_in(text: str) -> dict[str, str]:
    """Each is padded with empty lines, so that an error names its line in the file."""
    return {
        mark[1]: "\n" * text.count("\n", 0, mark.end())
        + text[mark.end() : following.start()].replace(f"\n{QUOTE}", "\n")
        for mark, following in itertools.pairwise(MARK.finditer(text))
    }


def print_forests(report: Names) -> None:
    method = "Both use bagging" if is_bagging(report["own"]) else "Both use random features"
    print(f"forest: your code for {', '.join(report['own'])}. {method}. Yours is on the left.")
    for lines in list(zip(report["yours"]["map"], report["ours"]["map"], strict=True))[::2]:
        print(*("".join(".#"[lean > 0] for lean in line) for line in lines), sep="  ")
    for whose in ("yours", "ours"):
        test, oob = np.mean(report[whose]["wrong"]), report[whose]["oob"]
        print(f"{whose}: test error {test:.1%}, out-of-bag error {oob:.1%}")


def main(solution: str, text: str, stages: Sequence[str]) -> int:
    """Check these stages of the file `text`, or all. Gives 0 if they pass."""
    drafts, passed = dict.fromkeys(STAGES, "") | drafts_in(text), True
    if not set(stages) <= {*STAGES, FINALE}:
        print(f"The stages are: {', '.join(STAGES)} and {FINALE}.")
        return 2
    for stage in stages or [*STAGES, FINALE]:
        report = run(solution, drafts, stage)
        passed &= report["passed"]
        if "own" in report:
            print_forests(report)
            continue
        print(f"{stage}: {'PASSED' if report['passed'] else 'FAILED'}. {report['message']}")
        for name, label in DETAILS.items():
            if report.get(name):
                print(f"    {label}: {report[name]}")
    return int(not passed)
