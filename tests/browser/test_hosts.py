"""The free hosts of docs/hosting.md, imitated on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT, Server, free_port, new_tab
from tests.browser.proxy import NEEDS_CADDY, stripping
from tests.browser.test_replicas import upload
from tests.postgres import postgres

pytestmark = [pytest.mark.sweep, NEEDS_CADDY]
FORCED = ["--runner.fastReruns=true", "--browser.gatherUsageStats=true"]
MEGABYTES = 700


@pytest.fixture(scope="module")
def database():
    with postgres() as url:
        yield url


def teach_a_class(browser, url, server):
    """A vote outlives a restart that loses the host's disk."""
    with new_tab(browser, url) as leader, new_tab(browser, url) as phone:
        link = leader.open("teach").press("Start a class").text(".invitation pre")
        assert link == f"{url}/join?class={leader.query['class']}"
        leader.go("one-tree?present=1").press("Guess")
        phone.open(link.removeprefix(f"{url}/")).press("It stays")
        upload(phone, 5000)
        assert leader.faults + phone.faults == []
        assert psutil.Process(server.process.pid).memory_info().rss < MEGABYTES * 2**20
        server.__exit__()
        server.__enter__()
        assert leader.press("Show the tally").texts(".votes") == ["1", "0", "0"]


@pytest.mark.parametrize("rewrites_host", [False, True])
def test_community_cloud(browser, database, tmp_path, rewrites_host):
    secrets = tmp_path / "secrets.toml"
    secrets.write_text(f'FOREST_LAB_DATABASE_URL = "{database}"\n')
    flags = [*FORCED, f"--secrets.files={secrets}"]
    with (
        Server(flags=flags, env={"FOREST_LAB_MEMORY_MB": str(MEGABYTES)}) as server,
        stripping(tmp_path, server, "/~/+", rewrites_host) as url,
    ):
        with new_tab(browser, url) as tab:
            tab.page.goto(url)
            app = tab.page.frame_locator("iframe")
            app.get_by_role("link", name="Next").click()
            expect(app.locator("h1")).to_have_text("What is a decision tree?")
            assert tab.faults == []
        teach_a_class(browser, f"{url}/~/+", server)
        assert not Path(server.database.removeprefix("sqlite:///")).exists()


def test_the_containers_command_and_health_check_follow_its_port(browser, database):
    lines = (ROOT / "Dockerfile").read_text()
    command = json.loads(re.search(r"^CMD (.*)", lines, re.MULTILINE)[1])
    command[-1] = command[-1].replace("0.0.0.0", "127.0.0.1")
    health, port = re.search(r"^HEALTHCHECK CMD (.*)", lines, re.MULTILINE)[1], free_port()
    env = {"PORT": str(port), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    env |= {"FOREST_LAB_DATABASE_URL": database, "FOREST_LAB_MEMORY_MB": str(MEGABYTES)}
    with Server(command, port=port, env=env) as server:  # the shell takes no notice of its flags
        assert subprocess.run(health, shell=True, env=env, check=False).returncode == 0
        teach_a_class(browser, server.url, server)
    assert subprocess.run(health, shell=True, env=env, check=False).returncode == 1
