"""King County's download, from a server on loopback."""

import gzip
import hashlib
from dataclasses import replace

import pytest

from labs import downloads
from labs.tables import TableError
from labs.workbench import king_county
from tests.workbench_files import as_csv, file_server, shop

DATA = as_csv(shop())


@pytest.fixture
def fetch(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    pinned = replace(king_county.FILE, sha256=hashlib.sha256(DATA).hexdigest())
    monkeypatch.setattr(king_county, "FILE", pinned)

    def download(address):
        monkeypatch.setenv("FOREST_LAB_KING_COUNTY_URL", address)
        return king_county.download()

    return download


def test_a_download_is_checked_and_kept(fetch):
    assert king_county.cached() is None
    with file_server(DATA) as (address, _):
        assert fetch(address) == DATA
    assert king_county.cached() == DATA
    (downloads.cache_folder() / king_county.FILENAME).write_bytes(DATA[:-1])
    assert king_county.cached() is None


def test_another_file_is_discarded(fetch):
    with file_server(DATA + b"1") as (address, _), pytest.raises(TableError, match="discarded"):
        fetch(address)
    assert not (downloads.cache_folder() / king_county.FILENAME).exists()


def test_a_missing_file_or_server_gets_a_plain_sentence(fetch):
    with file_server(b"", 404) as (address, _), pytest.raises(TableError, match="moved"):
        fetch(address)
    with pytest.raises(TableError, match="offline"):
        fetch(address)


def test_a_packed_answer_is_unpacked(fetch):
    with file_server(gzip.compress(DATA), headers={"Content-Encoding": "gzip"}) as (address, _):
        assert fetch(address) == DATA


def test_a_failed_secure_connection_is_not_called_offline(fetch):
    with file_server(DATA) as (address, _), pytest.raises(TableError, match="certificate"):
        fetch(address.replace("http:", "https:"))


def test_it_works_with_nowhere_to_keep_it(fetch, tmp_path):
    (tmp_path / "forest-lab").write_text("in the way")
    with file_server(DATA) as (address, _):
        assert fetch(address) == DATA
