"""Our forest against scikit-learn and scikit-learn-intelex, with the same settings, in one run.

    pip install -r tests/benchmarks/requirements.txt
    KING_COUNTY_CSV=kingCountyHouseData.csv python -m tests.benchmarks.forest

The rivals take turns, so a slow spell of the machine hits them alike. Each time is the best of
`--repeats` rounds, and each score is the mean over those rounds' seeds.
"""

import argparse
import os
import pickle
import platform
import time
import warnings
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

import joblib
import numpy as np
import pandas as pd
from sklearn import datasets, inspection
from sklearn.model_selection import train_test_split

from labs import forest as ours
from labs.applicants import REPAID, X
from labs.datasets import Dataset, breast_cancer, noisy_synthetic

OURS, SKLEARN, INTELEX = "ours", "scikit-learn", "intelex"
PEERS = {SKLEARN: "sklearn.ensemble"}
if find_spec("sklearnex"):
    PEERS[INTELEX] = "sklearnex.ensemble"
SHORTEST_ROUND = 0.1  # seconds; a quicker call is repeated


@dataclass(frozen=True)
class Workload:
    name: str
    data: Dataset
    n_trees: int
    kind: str = "Classifier"
    settings: dict = field(default_factory=dict)

    def __str__(self):
        rows, columns = self.data.X_train.shape
        return f"{self.name} {rows:,} × {columns:,}, {self.n_trees} trees"

    def fit(self, library, seed=0, n_jobs=1):
        if library == OURS:
            make = getattr(ours, f"Forest{self.kind}")
        else:
            make = getattr(import_module(PEERS[library]), f"RandomForest{self.kind}")
        forest = make(self.n_trees, oob_score=True, random_state=seed, n_jobs=n_jobs)
        vars(forest).update(self.settings)
        return forest.fit(self.data.X_train, self.data.y_train)


def split(table, target):
    return Dataset((), *train_test_split(table, target, random_state=0))


def generated(n_rows, n_features=20, **settings):
    """`n_rows` rows to train on, and a third as many to test on."""
    settings = {"n_informative": 8, "n_redundant": 6, "flip_y": 0.08} | settings
    table = datasets.make_classification(
        n_rows * 4 // 3 + 1, n_features, random_state=0, **settings
    )
    return split(*table)


def workloads(king_county):
    labels = np.array(REPAID)
    yield Workload("applicants", Dataset((), X, X, labels, labels), 60)
    yield Workload("moons", split(*datasets.make_moons(400, noise=0.3, random_state=0)), 200)
    yield Workload("breast cancer", breast_cancer(), 200)
    yield Workload("synthetic", noisy_synthetic(), 100)
    if king_county:
        sales = pd.read_csv(king_county).drop(columns=["id", "date", "zipcode"])
        prices = sales.pop("price").to_numpy(float)
        houses = split(np.ascontiguousarray(sales, float), prices)
        yield Workload("King County (m = p/3)", houses, 30, "Regressor", {"max_features": 1 / 3})
        yield Workload("King County (m = p)", houses, 30, "Regressor")
    classes = generated(6_000, n_informative=12, n_classes=26, n_clusters_per_class=1)
    yield Workload("26 classes", classes, 50)
    yield Workload("digits (10 classes)", split(*datasets.load_digits(return_X_y=True)), 100)
    yield Workload("wide", generated(600, 2_000, n_redundant=60), 100)
    yield Workload("tall", generated(100_000), 20)


def race(calls, options):
    """For each named `call(seed)`: its best time in seconds, and its result in each round."""
    clock = time.process_time if options.cpu_time else time.perf_counter
    times, results = dict.fromkeys(calls, np.inf), {name: [] for name in calls}
    for seed in range(options.repeats):
        for name, call in calls.items():
            spent = 0.0
            while spent < SHORTEST_ROUND:
                start = clock()
                result = call(seed)
                taken = clock() - start
                times[name], spent = min(times[name], taken), spent + taken
            results[name].append(result)
    return times, results


def milliseconds(seconds):
    return f"{1000 * seconds:,.0f} ms" if seconds >= 0.1 else f"{1000 * seconds:.3g} ms"


def against_peers(times, prefix=""):
    leads = {f"{prefix}× {name}": f"{times[name] / times[OURS]:.1f}" for name in times}
    del leads[f"{prefix}× {OURS}"]
    return {f"{prefix}{OURS}": milliseconds(times[OURS])} | leads


def fitting(cases, options):
    """Fit + out-of-bag score, one thread. The scores are accuracy or R² on the test rows."""
    for case in cases:
        times, fits = race({name: partial(case.fit, name) for name in (OURS, *PEERS)}, options)
        test = case.data.X_test, case.data.y_test
        scores = {
            f"score, {name}": f"{np.mean([fit.score(*test) for fit in fits[name]]):.3f}"
            for name in fits
        }
        yield {"Workload": case} | against_peers(times) | scores


def predicting(cases, options):
    """Prediction of one row and of all test rows, one thread."""
    for case in cases:
        fits, row = {name: case.fit(name) for name in (OURS, *PEERS)}, {"Workload": case}
        for prefix, rows in ("one: ", case.data.X_test[:1]), ("all: ", case.data.X_test):
            calls = {
                name: lambda _seed, fit=fit, rows=rows: fit.predict(rows)
                for name, fit in fits.items()
            }
            row |= against_peers(race(calls, options)[0], prefix)
        yield row


def importance(cases, options):
    """Permutation importance, 5 repeats on at most 2,000 test rows, one thread."""
    methods = {OURS: ours.permutation_importance, SKLEARN: inspection.permutation_importance}
    for case in cases:
        if case.data.X_test.shape[1] > 100:  # scikit-learn would take minutes
            continue
        test = case.data.X_test[:2_000], case.data.y_test[:2_000]
        ready = {name: partial(methods[name], case.fit(name), *test) for name in methods}
        calls = {
            name: lambda seed, call=call: call(n_repeats=5, random_state=seed)
            for name, call in ready.items()
        }
        yield {"Workload": case} | against_peers(race(calls, options)[0])


def threads(cases, options):
    """Fit + out-of-bag score on two threads. This needs the wall clock and two idle cores."""
    for case in cases:
        if len(case.data.X_train) < 4_000 or options.cpu_time:
            continue
        calls = {name: partial(case.fit, name, n_jobs=2) for name in (OURS, *PEERS)}
        times, _ = race(calls | {"alone": partial(case.fit, OURS)}, options)
        gain = times.pop("alone") / times[OURS]
        yield {"Workload": case} | against_peers(times) | {"× our one thread": f"{gain:.2f}"}


def growth(_cases, options):
    """Ten times the rows: the time of fit + out-of-bag score, and the size of the pickle."""
    before = {}
    for n_rows in 1_000, 10_000, 100_000:
        case = Workload("generated", generated(n_rows), 20)
        times, fits = race({name: partial(case.fit, name) for name in (OURS, SKLEARN)}, options)
        row = {"Workload": case}
        for name, seconds in times.items():
            row[name] = milliseconds(seconds)
            row[f"growth, {name}"] = f"× {seconds / before[name]:.1f}" if before else ""
            row[f"size, {name}"] = f"{len(pickle.dumps(fits[name][0])) / 1e6:.2f} MB"
        before = times
        yield row


TABLES = {table.__name__: table for table in (fitting, predicting, importance, threads, growth)}


def print_table(title, rows):
    print(f"\n{title}\n")
    for number, row in enumerate(rows):
        if number == 0:
            print(f"| {' | '.join(row)} |\n|---|{'--:|' * (len(row) - 1)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.set_defaults(king_county=os.environ.get("KING_COUNTY_CSV"))  # without it, left out
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--workloads", nargs="+", default=[""], help="parts of their names")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cpu-time", action="store_true", help="steadier on a busy machine")
    return parser.parse_args()


def main():
    options = read_options()
    warnings.filterwarnings("ignore", "Some inputs do not have OOB scores")
    ours.warm_up()
    cases = [
        case
        for case in workloads(options.king_county)
        if any(part in case.name for part in options.workloads)
    ]
    packages = ["numba", "scikit-learn"] + ["scikit-learn-intelex"] * (INTELEX in PEERS)
    print(
        f"{platform.machine()}, {joblib.cpu_count()} cores, Python {platform.python_version()},",
        ", ".join(f"{package} {version(package)}" for package in packages) + ".",
        f"{'CPU' if options.cpu_time else 'Wall-clock'} time, best of {options.repeats}.",
        "“× peer” is the peer's time divided by ours.",
    )
    if INTELEX not in PEERS:
        print("scikit-learn-intelex is not installed, so it is left out.")
    for name in options.tables:
        print_table(TABLES[name].__doc__, TABLES[name](cases, options))


if __name__ == "__main__":
    main()
