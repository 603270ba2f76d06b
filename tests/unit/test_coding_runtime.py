"""Fetching the browser's Python, from a server on loopback or from a folder."""

import pytest

from labs.coding import runtime
from labs.downloads import DownloadError
from tests.pyodide import STAND_IN, distribution


def test_it_is_fetched_once_and_a_damaged_file_again(monkeypatch, tmp_path):
    shares = []
    with distribution(monkeypatch, tmp_path) as requests:
        assert runtime.files() == {} and requests == []
        runtime.fetch("", shares.append)
        assert len(requests) == len(runtime.files()) == 6 and shares == sorted(shares)
        runtime.files().clear()  # as after a restart
        assert runtime.files()[runtime.WHEEL] == STAND_IN

        runtime.files().clear()
        next(tmp_path.rglob("*.wasm")).write_bytes(STAND_IN[:-1])
        assert runtime.files() == {}
        runtime.fetch("")
        assert len(requests) == 7 and set(runtime.files().values()) == {STAND_IN}


@pytest.mark.parametrize(("status", "words"), [(200, "discarded"), (404, "moved")])
def test_a_wrong_or_missing_file_leaves_nothing(monkeypatch, tmp_path, status, words):
    with distribution(monkeypatch, tmp_path, b"other", status):
        with pytest.raises(DownloadError, match=words):
            runtime.fetch("")
        assert runtime.files() == {} and not any(tmp_path.iterdir())


def test_it_works_with_nowhere_to_keep_it(monkeypatch, tmp_path):
    (tmp_path / "forest-lab").write_text("in the way")
    with distribution(monkeypatch, tmp_path):
        runtime.fetch("")
        assert len(runtime.files()) == 6


@pytest.mark.parametrize("wheel", runtime.WHEELS, ids=runtime.name_of)
def test_a_mirror_takes_either_wheel_and_asks_no_server(monkeypatch, tmp_path, wheel):
    with distribution(monkeypatch, tmp_path / "cache") as requests:
        with pytest.raises(DownloadError, match=r"lacks pyodide\.mjs"):
            runtime.fetch(str(tmp_path))
        for file in (*runtime.CORE, wheel):
            (tmp_path / runtime.name_of(file)).write_bytes(STAND_IN)
        runtime.fetch(str(tmp_path))
        assert runtime.WHEEL in runtime.files() and requests == []
