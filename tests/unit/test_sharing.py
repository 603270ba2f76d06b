import socket
from types import SimpleNamespace

import pytest

import launcher
from pages.parts.host.links import shared_url


@pytest.mark.parametrize(
    ("seen", "announced", "expected"),
    [
        ("http://localhost:8501/oob", "localhost", ("http://localhost:8501/oob?seed=3", False)),
        ("http://[::1]:8501/oob", "0.0.0.0", ("http://[::1]:8501/oob?seed=3", False)),
        ("http://127.0.0.1:8501/oob", "192.0.2.7", ("http://192.0.2.7:8501/oob?seed=3", True)),
        ("https://lab.example/oob?old=1", "localhost", ("https://lab.example/oob?seed=3", True)),
    ],
)
def test_a_shared_link_has_an_address_that_others_can_reach(seen, announced, expected):
    assert shared_url(seen, announced, {"seed": "3"}) == expected


def pretend_interfaces(monkeypatch, addresses, down=()):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in addresses.items()
    }
    states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(launcher.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(launcher.psutil, "net_if_stats", lambda: states)


def test_the_classroom_address_is_a_live_physical_interface(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "198.51.100.1",
        "eth0": "203.0.113.5",
        "wlan0": "192.0.2.7",
    }
    pretend_interfaces(monkeypatch, addresses, down=["eth0"])
    assert launcher.classroom_flags() == [
        "--server.address=0.0.0.0",
        "--browser.serverAddress=192.0.2.7",
    ]


def test_a_classroom_without_a_network_says_so(monkeypatch):
    pretend_interfaces(monkeypatch, {"lo": "127.0.0.1"})
    with pytest.raises(SystemExit, match="on no network"):
        launcher.classroom_flags()
