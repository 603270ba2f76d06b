"""A teacher follows docs/adding-a-lab.md in a copy of the project, and the tests pass there."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.harness import ROOT


@pytest.mark.sweep
def test_both_examples_work_as_written(tmp_path):
    for folder in ("labs", "pages", "data", "docs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    catalog = tmp_path / "pages/parts/catalog.py"
    for block in re.findall(
        r"```(?:python|text)\n(.*?)```", (ROOT / "docs/adding-a-lab.md").read_text(), re.DOTALL
    ):
        if block.startswith("Entry("):
            section = block.partition(",")[0]
            before, _, after = catalog.read_text().rpartition(f"    {section}")
            catalog.write_text(f"{before}    {block}    {section}{after}")
        else:
            name, _, code = block.removeprefix("# ").partition("\n")
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(code)

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("-m", "tests.pages.test_links")
    ran = python(
        "-m", "pytest", "-v", "tests/pages", "-k", "sizes or documented_param or empty_folder"
    )
    assert "[eight-table-sizes] PASSED" in ran and "gets_its_answer[sizes] PASSED" in ran
    ticks = "from tests.pages.headless import *; print(open_page('sizes').texts('.plot .along'))"
    assert python("-c", ticks).strip() == "['1', '2', '3', '4']"
