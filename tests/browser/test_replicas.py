"""Two replicas behind nginx, with the configuration that docs/hosting.md gives."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT, Server, free_port, new_tab

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(
    not NGINX and not os.environ.get("CI"), reason="nginx is not installed"
)


@contextmanager
def nginx(folder, replicas):
    port = free_port()
    site = (
        (ROOT / "docs" / "nginx.conf").read_text().replace("listen 80", f"listen 127.0.0.1:{port}")
    )
    for documented, replica in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f":{documented};", f":{replica.port};")
    spools = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"pid nginx.pid; events {{}} http {{ access_log off; {spools}\n{site} }}"
    )
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    subprocess.run(command, check=True)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        subprocess.run([*command, "-s", "stop"], check=True)


def has_a_learner(replica):
    connections = psutil.Process(replica.process.pid).net_connections()
    return any(each.status == psutil.CONN_ESTABLISHED for each in connections)


def test_uploads_arrive_and_a_reload_survives_a_stopped_replica(browser, tmp_path):
    lines = [
        "width,height,tall",
        *(f"{row % 97},{row % 89}.5,{row % 89 > 40}" for row in range(90_000)),
    ]
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    assert len(file["buffer"]) > 2**20  # past nginx's own limit
    with (
        Server() as first,
        Server() as second,
        nginx(tmp_path, [first, second]) as url,
        new_tab(browser, url) as tab,
    ):
        tab.open("workbench?trees=10").page.locator("input[type=file]").set_input_files(file)
        expect(tab.page.get_by_test_id("stMain")).to_contain_text("90,000 rows")
        tab.open("features").page.locator(".guess button").first.click()
        sentence = tab.settle().press("New seed").text(".outcome")
        assert tab.faults == []

        [serving] = filter(has_a_learner, [first, second])
        serving.process.kill()
        serving.process.wait()
        assert tab.open(tab.target).text(".outcome") == sentence
        assert "A quarter" in tab.open("interview?step=progress").text('[data-testid="stMain"]')
    assert "temporary file" not in (tmp_path / "error.log").read_text()
