import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import labs.forest

pytestmark = pytest.mark.sweep


@pytest.fixture
def package(tmp_path):
    source, ignore = Path(labs.forest.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "forest", ignore=ignore)


def run(package, expression, **variables):
    command = [sys.executable, "-c", f"import forest; print({expression})"]
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=package.parent, env=environment, text=True).strip()


def test_an_edit_in_any_folder_renames_the_cached_kernels(package):
    names = [run(package, "forest.bags.fill_bags.__qualname__")]
    for file in "chance.py", "fast/gains.py":
        (package / file).write_bytes((package / file).read_bytes() + b"# edited")
        names.append(run(package, "forest.bags.fill_bags.__qualname__"))
    assert len(set(names)) == 3


def test_the_forest_runs_where_no_cache_can_be_written(package):
    # A file in the place of a folder stops even a user whom permissions do not.
    blocked = package / "__pycache__"
    blocked.touch()
    (package / "fast" / "__pycache__").touch()
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    printed = run(package, "forest.draw_rows(8, seed=0)", **folders)
    assert printed == str(labs.forest.draw_rows(8, seed=0))


def test_a_damaged_cache_is_compiled_again(package):
    drawn = run(package, "forest.draw_rows(8, seed=0)")
    for kind, left in (("nbc", 0), ("nbi", 0), ("nbc", 100)):
        [file] = package.rglob(f"*.{kind}")
        file.write_bytes(file.read_bytes()[:left])
        assert run(package, "forest.draw_rows(8, seed=0)") == drawn
        assert file.stat().st_size > left
