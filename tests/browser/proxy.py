"""Caddy on loopback, in front of the tests' own servers."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

from tests.browser.harness import ROOT, free_port

NEEDS_CADDY = pytest.mark.skipif(
    not shutil.which("caddy") and not os.environ.get("CI"), reason="Caddy is not installed"
)
# Its own certificate, which it installs nowhere, and nothing but loopback.
ON_LOOPBACK = """{
  admin off
  local_certs
  skip_install_trust
  auto_https disable_redirects
  default_bind 127.0.0.1
}
"""


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def _caddy(folder, sites, ready, **variables):
    (folder / "Caddyfile").write_text(ON_LOOPBACK + sites)
    env = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=env | variables) as process:
        try:
            while not ready():
                assert process.poll() is None
                time.sleep(0.1)
            yield
        finally:
            process.kill()


@contextmanager
def documented(folder, replicas):
    """With docs/Caddyfile. Gives its address."""
    port = free_port()
    with _caddy(
        folder,
        (ROOT / "docs" / "Caddyfile").read_text(),
        lambda: list(folder.rglob("localhost.crt")) and _listens(port),
        FOREST_LAB_HOST=f"localhost:{port}",
        FOREST_LAB_REPLICAS=" ".join(f"127.0.0.1:{each.port}" for each in replicas),
    ):
        yield f"https://localhost:{port}"


@contextmanager
def stripping(folder, server, prefix, rewrites_host=False):
    """It takes `prefix` off each path, and at its root shows the app in a frame. Gives its address."""
    port = free_port()
    hidden = "\n".join(f"header_up -X-Forwarded-{name}" for name in ("For", "Host", "Proto"))
    sites = f"""http://127.0.0.1:{port} {{
      handle_path {prefix}/* {{
        reverse_proxy 127.0.0.1:{server.port} {{
          {f"header_up Host 127.0.0.1:{server.port}" if rewrites_host else ""}
          {hidden if rewrites_host else ""}
        }}
      }}
      handle {{
        header Content-Type text/html
        respond "<iframe src='{prefix}/' width=1200 height=700></iframe>"
      }}
    }}"""
    with _caddy(folder, sites, lambda: _listens(port)):
        yield f"http://127.0.0.1:{port}"
