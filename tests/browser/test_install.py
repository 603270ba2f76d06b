"""The app as a user installs it: from a wheel, read-only, started from another folder."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

import launcher
from tests.browser.harness import ROOT, Server, new_tab

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--target",
        site,
        ROOT,
    ]
    subprocess.run(install, check=True)
    # Root ignores permissions, but nobody can write into a __pycache__ that is a file.
    for cache in list(site.rglob("__pycache__")):
        shutil.rmtree(cache)
        cache.touch()
    return site


def installed(site, home, *flags, output=None):
    places = {"PYTHONPATH": str(site), "HOME": str(home), "XDG_CACHE_HOME": str(home / ".cache")}
    return Server([site / "bin" / "forest-lab"], flags, env=places, cwd=home, output=output)


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


def test_it_runs_a_lab_and_listens_on_this_machine_only(browser, site, tmp_path):
    files = set(site.rglob("*"))
    with installed(site, tmp_path) as server, new_tab(browser, server.url) as tab:
        assert listening(server) == {("127.0.0.1", server.port)}
        assert "expected 77.1%" in tab.open("features?step=bagging").text(".stacks")
        assert tab.faults == []
        tab.page.goto(f"{server.url}/table-splits?table=tennis")
        expect(tab.page.locator(".outcome")).to_contain_text("Outlook is Overcast?")
    assert set(site.rglob("*")) == files
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {
        "bin",
        "forest_lab",
    }


@pytest.mark.skipif(not launcher.local_addresses(), reason="this machine is on no network")
def test_classroom_opens_it_to_the_network_and_prints_the_address(site, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as output, installed(site, tmp_path, "--classroom", output=output) as server:
        assert listening(server) == {("0.0.0.0", server.port)}
    assert f"http://{launcher.local_addresses()[0]}:{server.port}" in log.read_text()


def test_the_notebook_runs_on_the_installed_package(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))
    running = """import sys, nbclient, nbformat
nbformat.write(nbclient.execute(nbformat.read(sys.argv[1], 4)), 'ran.ipynb')"""
    subprocess.run(
        [sys.executable, "-c", running, ROOT / "notebooks/five_labs.ipynb"],
        cwd=tmp_path,
        check=True,
    )
    cells = json.loads((tmp_path / "ran.ipynb").read_text())["cells"]
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    assert sum("image/svg+xml" in each for each in shown) == 7
    assert sum("<table" in "".join(each.get("text/html", "")) for each in shown) == 4
    assert "Shall we play tennis?" in (tmp_path / "tennis.svg").read_text()


def test_every_module_of_the_labs_imports_without_streamlit(site, tmp_path):
    code = """
import importlib, pkgutil, sys, forest_lab.labs as labs
for each in pkgutil.walk_packages(labs.__path__, "forest_lab.labs."):
    importlib.import_module(each.name)
from forest_lab.labs.workbench import assess
from forest_lab.labs.classes.hall import Hall
Hall("sqlite:///classes.sqlite").create(["a" * 32])
assert not {"labs", "pages", "streamlit"} & sys.modules.keys()
"""
    subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
