"""Small tables for the workbench's tests, and a loopback server to download from."""

import csv
import io
import threading
from contextlib import contextmanager
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np

AWKWARD = ["a.b", "x[0]", "it's", "$5 or $6", "![x](y)", "<b>", "=1+1"]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def shop(rows=200, seed=0):
    """An ID, numbers with gaps, a category and a date. `town` and `age` decide `spend`."""
    random = np.random.default_rng(seed)
    table = [["id", "age", "noise", "town", "joined", "spend"]]
    for row in range(rows):
        age, town = int(random.integers(20, 70)), int(random.integers(4))
        spend = age + 25 * town + random.normal(0, 5)
        joined = f"2024-{random.integers(1, 13):02}-{random.integers(1, 29):02}"
        town_name = ["Ayr", "Bath", "Cork", "Deal"][town]
        age_cell = "?" if row % 20 == 7 else age
        table.append(
            [f"c{row}", age_cell, round(random.random(), 3), town_name, joined, round(spend, 1)]
        )
    return table


def churn(rows=200, seed=0):
    """The shop's customers, with a class in place of the number."""
    head, *body = shop(rows, seed)
    return [[*head[:-1], "churn"], *([*row[:-1], "yes" if row[-1] > 85 else "no"] for row in body)]


def awkward():
    """Every name and every label is one that some renderer would take for code."""
    random = np.random.default_rng(0)
    return [AWKWARD] + [
        [
            *(row % 7 + random.normal(0, 1, 4)).round(2),
            AWKWARD[random.integers(7)],
            AWKWARD[(row + random.integers(2)) % 7],
            AWKWARD[row % 7],
        ]
        for row in range(140)
    ]


UNUSABLE = {
    "empty.csv": (b"", "The file is empty."),
    "header.csv": (b"age,town,churn\n", "a header but no rows"),
    "one-class.csv": (
        as_csv([["a", "passed"], *([row % 7, "yes"] for row in range(30))]),
        "only one class",
    ),
    "lone.csv": (
        as_csv(
            [["a", "churn"], *([n % 7, ["no", "yes"][n % 2] if n else "yse"] for n in range(30))]
        ),
        "only one row is “yse”",
    ),
    "paper.csv": (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "a PDF document"),
}


@contextmanager
def file_server(data, status=200, headers=None):
    """Serves `data` on loopback. Yields its address and the list of requests so far."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(status)
            for header in (headers or {}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/houses.csv", requests
        finally:
            server.shutdown()


def many_classes(rows, seed=0):
    """Twenty classes at random: a small file whose trees have a large leaf for nearly every row."""
    cells = np.random.default_rng(seed).integers([1000, 1000, 1000, 20], size=(rows, 4))
    return as_csv([["a", "b", "c", "label"], *([*row[:3], f"k{row[3]}"] for row in cells.tolist())])


def lettings(rows=120):
    """In the order of time, with numbers and dates that are read as text until they are corrected."""
    random = np.random.default_rng(0)
    table = [["let on", "weekday", "rooms", "landlord", "office", "kind", "rent"]]
    for row in range(rows):
        day, rooms = date(2023, 1, 2) + timedelta(3 * row), int(random.integers(1, 6))
        rent = 200 * rooms + 40 * (row % 6) + int(random.integers(90))
        table.append(
            [
                f"{day:%d/%m/%Y}" + f" (week {row})" * (row % 9 == 4),
                f"{day:%A}",
                "5+" if rooms == 5 else rooms,
                f"L{row % 6}x",
                "Leith",
                "falt" if row == 7 else ["flat", "house"][rooms > 3],
                rent if row % 25 else "",
            ]
        )
    return table
