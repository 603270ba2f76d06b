import os
import shutil
import subprocess
import sys
from pathlib import Path

import labs.forest


def test_the_forest_runs_where_no_cache_can_be_written(tmp_path):
    package = tmp_path / "forest"
    source = Path(labs.forest.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the place of a folder stops even a user whom permissions do not.
    blocked = package / "__pycache__"
    blocked.touch()
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    program = "import forest; print(forest.draw_rows(8, seed=0))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | folders, text=True
    )
    assert printed.strip() == str(labs.forest.draw_rows(8, seed=0))
