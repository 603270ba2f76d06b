"""The labs' experiments against the same work on scikit-learn, by CPU time on one thread."""

import time
from importlib import import_module

from threadpoolctl import threadpool_limits

from labs.forest import warm_up
from tests.benchmarks.report import table

LABS = ("importance", "correlation", "more_trees", "limits", "evidence", "playground", "workbench")


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def rows():
    for lab in LABS:
        for label, (ours, theirs) in import_module(f"tests.benchmarks.{lab}").comparisons().items():
            mine, other = cpu_seconds(ours), cpu_seconds(theirs)
            yield label, f"{mine:.2f}", f"{other:.2f}", f"{other / mine:.1f}×"


def main():
    warm_up()
    with threadpool_limits(1):
        table("Experiments, CPU seconds", ["Experiment", "Ours", "scikit-learn", "Ratio"], rows())


if __name__ == "__main__":
    main()
