"""Every benchmark, as Markdown tables: `python -m tests.benchmarks [forest paint ...]`."""

import argparse
import subprocess
import sys

PARTS = ("forest", "experiments", "paint", "course", "hall", "rush", "classroom", "growing", "soak")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {PARTS}; all if none is given")
for part in parser.parse_args().parts or PARTS:
    # A process each: no part then runs beside another's threads and caches.
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{part}"], check=True)
