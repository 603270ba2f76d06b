import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as some

from labs.progress import LATEST, MOST_BYTES, Event, ProgressError, read, write
from pages.parts.host.progress import Ledger
from pages.parts.host.wire import Report

# Every later release must open this file. Never edit it: add one for each new version.
VERSION_1 = (Path(__file__).with_name("fixtures") / "progress-v1.json").read_text(encoding="utf-8")
LAB, GUESS = Event(1, "lab", "gini"), Event(2, "guess", "gini", True, "Income")
EVENTS = some.builds(
    Event,
    some.integers(0, LATEST),
    some.text(),
    some.text(),
    some.booleans(),
    some.text(),
    some.lists(some.text()).map(tuple),
    some.integers(0, LATEST),
)


def document(**changes):
    return json.dumps(json.loads(VERSION_1) | changes)


def report(events=(), **changes):
    return Report(**{"text": write(events)} | changes)


def test_version_1_opens_whole_and_is_written_back_unchanged():
    events = sorted(read(VERSION_1))
    assert len(events) == 13
    assert events[0] == Event(1767261600000, "guess", "gini", True, "Credit score")
    assert events[4].items == ("variance", "bootstrap", "features")
    assert events[11] == Event(1767263120000, "answer", "scaling", False, mock=1767263000000)
    assert write(events) == VERSION_1


@given(some.frozensets(EVENTS, max_size=5))
def test_what_is_written_reads_back(events):
    assert read(write(events).encode()) == events


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    assert read(VERSION_1.encode(encoding)) == read(VERSION_1)


def test_unknown_kinds_are_kept_and_unknown_fields_passed_over():
    assert read(document(events=[{"at": 5, "kind": "badge", "colour": 3}])) == {Event(5, "badge")}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "damaged"),
        (VERSION_1[:300], "damaged"),
        (b"%PDF-1.7\xff\xfe", "damaged"),
        ("[" * 200_000, "damaged"),
        (" " * (MOST_BYTES + 1), "5 MB"),
        ("[]", "not Forest Lab progress"),
        (document(format="other"), "not Forest Lab progress"),
        (document(version=2, events="anything"), "newer"),
        (document(version=True), "damaged"),
        (document(version=0), "damaged"),
        (document(events={}), "damaged"),
        (document(events=[LAB.record(), None]), "event 2"),
        (document(events=[{"kind": "lab"}]), "event 1"),
        (document(events=[{"at": LATEST + 1, "kind": "lab"}]), "event 1"),
        (document(events=[{"at": 1, "kind": "answer", "right": "yes"}]), "event 1"),
        (document(events=[{"at": 1, "kind": "mock", "items": [[]]}]), "event 1"),
    ],
    ids=range(16),
)
def test_damaged_or_newer_text_is_refused_with_the_reason(text, says):
    with pytest.raises(ProgressError, match=says):
        read(text)


def test_a_batch_waits_until_the_browser_has_saved_it():
    book = Ledger()
    book.add([GUESS])
    book.take(report([LAB]))
    assert book.events == [LAB, GUESS]
    book.confirm(list(book.unsaved))
    assert (book.events, book.unsaved) == ([LAB, GUESS], {})
    book.take(report(text=""))
    assert book.events == []


def test_refused_text_is_kept_for_download_and_the_session_goes_on():
    book = Ledger()
    book.add([LAB])
    book.take(report(text="{oops"))
    assert (book.events, book.refused_text) == ([LAB], "{oops")
    assert "damaged" in book.refusal


def test_a_report_from_before_a_reset_brings_nothing_back():
    book = Ledger(erasing="reset")
    book.take(report([LAB]))
    assert (book.events, book.erasing) == ([], "reset")
    book.take(report(erased="reset"))
    assert book.erasing == ""


def test_keeping_progress_imports_nothing_heavy():
    code = "import sys, pages.parts.host.progress; print({'fsrs', 'numpy', 'labs.forest'} & {*sys.modules})"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert found.strip() == b"set()"
