"""One file for a learner's own editor: their drafts, and the checks that the browser runs."""

import textwrap
from collections.abc import Mapping
from contextlib import suppress

from .checks.terminal import MARK, QUOTE
from .stages import CHECKS, SOLUTION, STAGES, Stage

FILENAME = "my_forest.py"
_TOP = f'''"""Write a random forest from scratch. This file needs Python 3.11 or later, and NumPy.

    python {FILENAME}         checks every stage, then draws your forest beside ours
    python {FILENAME} gini    checks one stage

Keep the lines that begin with "# %%". Each stage is run alone, with our functions standing in for
the other stages, and with Leaf and Split given. A draft that Python could not read here has
"{QUOTE}" before each line, so that the other stages still run. Take that away when you mend it.
"""

from pathlib import Path

import numpy as np

if __name__ == "__main__":  # go straight to the checks, at the end of this file
    TEXT = Path(__file__).read_text(encoding="utf-8")
    exec(TEXT.rpartition("\\n# %% checks\\n")[2])
'''
_END = f"""
SOLUTION = r'''{SOLUTION}'''

if __name__ == "__main__":
    import sys

    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main(SOLUTION, TEXT, sys.argv[1:]))
"""


def script(drafts: Mapping[str, str]) -> str:
    sections = (_section(stage, drafts.get(name, stage.starter)) for name, stage in STAGES.items())
    return "\n\n".join([_TOP, *sections, f"# %% checks\n{CHECKS}", _END])


def _section(stage: Stage, draft: str) -> str:
    lines = [*textwrap.wrap(stage.task, 96), "", *stage.worked_examples.splitlines()]
    comment = "\n".join(f"# {line}".rstrip() for line in lines)
    return f"# %% {stage.id}\n{comment}\n\n\n{_harmless(draft.rstrip())}\n"


def _harmless(draft: str) -> str:
    """Python reads a whole file before it runs any of it. This compiles a draft, and runs nothing."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        compile(f"pass\n{draft}", FILENAME, "exec")
        if not MARK.search(draft):
            return draft
    return "\n".join(QUOTE + line for line in draft.replace("\0", "").splitlines())
