"""The socket of a real server: who may open it, what it takes, and what costs nothing."""

import json
import secrets
import socket
import urllib.request
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pages.parts.host import wire
from tests.browser.harness import Server, new_tab, with_file_limit

NEW_SEED = {"page": "bootstrap", "to": "New seed"}


def opened(server, host="", query="", **headers):
    """Always to the test's own server, whatever name it is called by."""
    own = socket.create_connection(("127.0.0.1", server.port))
    url = f"ws://{host or '127.0.0.1'}:{server.port}/socket?{query}"
    return connect(url, sock=own, additional_headers=headers, max_size=None)


def greet(line, secret=None, inputs=(), **more):
    hello = {"tab": secret or secrets.token_hex(16), "origin": "/", "at": "bootstrap"} | more
    line.send(json.dumps({"hello": hello, "inputs": inputs}))
    return json.loads(line.recv(60))


def get(server, path, **headers):
    request = urllib.request.Request(f"{server.url}/{path}", headers=headers)
    return (
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode()
    )


def test_another_sites_page_is_refused(server):
    for query in ("", "ticket=guessed"):
        with pytest.raises(InvalidStatus, match="403"):
            opened(server, query=query, Origin="https://elsewhere.example")
    with opened(server, Origin=server.url) as line:
        assert greet(line)["page"] == "bootstrap"


def test_another_name_for_this_machine_is_refused_unless_a_proxy_vouches_for_it(server):
    name = f"elsewhere.example:{server.port}"
    with pytest.raises(InvalidStatus, match="403"):
        opened(server, "elsewhere.example", Origin=f"http://{name}")
    with pytest.raises(OSError, match="403") as refused:
        get(server, "gini", Host=name)
    assert "--server.allowedHosts" in refused.value.read().decode()
    ticket = get(server, "ticket", Host=name, **{"X-Forwarded-For": "127.0.0.1"})
    with pytest.raises(InvalidStatus, match="403"):
        opened(server, query=f"ticket={ticket}", Origin=f"http://{name}")
    with opened(server, "elsewhere.example", **{"X-Forwarded-For": "127.0.0.1"}) as line:
        assert greet(line)["page"] == "bootstrap"


@pytest.mark.sweep
def test_allowed_hosts_are_the_only_ones(browser):
    with Server(flags=["--server.allowedHosts=*.lab.example"]) as server:
        assert "Loading" in get(server, "gini", Host="forest.lab.example")
        with pytest.raises(InvalidStatus, match="403"):
            opened(server, "elsewhere.example", **{"X-Forwarded-For": "127.0.0.1"})


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[" * 100_000,
        b"bytes",
        '{"inputs": [{"n": "one"}]}',
        json.dumps({"inputs": [{"n": n + 1} for n in range(wire.MOST_INPUTS + 1)]}),
        " " * (wire.MOST_BYTES + 1),
    ],
    ids=["broken", "deep", "binary", "wrong type", "too many inputs", "too large"],
)
def test_a_bad_message_ends_its_connection_and_the_tab_goes_on(server, message):
    secret = secrets.token_hex(16)
    with opened(server) as line:
        greet(line, secret)
        with pytest.raises(ConnectionClosed) as closed:
            line.send(message)
            while line.recv(60):
                pass
    assert not closed.value.rcvd or closed.value.rcvd.code in (1008, 1009)
    with opened(server) as line:
        assert greet(line, secret)["done"] == 0


def test_an_input_that_comes_again_is_not_drawn_again(visit, server):
    visit("bootstrap")  # so that the forest is ready
    secret, inputs = secrets.token_hex(16), [{"n": 1} | NEW_SEED]
    with opened(server) as old, opened(server) as line:
        assert "seed=1" in greet(old, secret, inputs)["address"]
        assert "seed=1" in greet(line, secret, inputs)["address"]
        line.send(json.dumps({"inputs": inputs}))
        line.send("{}")
        assert line.recv(60) == "{}"
        line.send(json.dumps({"inputs": [*inputs, {"n": 2} | NEW_SEED]}))
        answer = json.loads(line.recv(60))
    assert "seed=2" in answer["address"] and "title" not in answer
    assert any(type(piece) is int for piece in answer["markup"])


@pytest.mark.sweep
def test_the_soft_limit_on_files_is_raised(browser):
    with Server(with_file_limit(256)) as server, ExitStack() as stack:
        for _ in range(300):
            assert greet(stack.enter_context(opened(server)))["page"] == "bootstrap"
        assert psutil.Process(server.process.pid).num_fds() > 300


@pytest.mark.sweep
def test_a_full_server_tells_newcomers_and_serves_those_inside(browser):
    with (
        Server(with_file_limit(128, hard=True)) as server,
        new_tab(browser, server.url) as inside,
        new_tab(browser, server.url) as late,
        ExitStack() as stack,
    ):
        inside.open("oob")
        lines = []
        with pytest.raises(ConnectionClosed, match="full"):
            while len(lines) < 128:
                lines.append(stack.enter_context(opened(server)))
                greet(lines[-1])
        late.page.goto(f"{server.url}/oob")
        expect(late.page.locator(".connection")).to_contain_text("This server is full")
        assert inside.press("New seed").open(inside.target).query["seed"] == "1"
        lines[0].close(1001)
        assert late.settle().text("h1") == inside.text("h1")
