"""One call in a process of its own, at low priority, for work that would hold the GIL for seconds.

The call and its outcome travel through pipes, so nothing reaches the disk. It is a plain new
interpreter: `multiprocessing` would need fork, or else import the server's main module again.
"""

import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

R = TypeVar("R")
OWN_BYTES = 220 * 2**20  # the interpreter and its libraries
LOOK_SECONDS = 0.05
CUT_OFF = (EOFError, BrokenPipeError, pickle.UnpicklingError)
FAULT = 70  # the exit code of work that raised
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
_START = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import _serve; _serve()"
# Without warnings, which may quote a file, and without the current folder on the path.
COMMAND = (sys.executable, "-P", "-W", "ignore", "-c", _START, str(Path(__file__).parents[3]))


class Lost(Exception):
    """The process ended without an answer, which is no fault of what it was given."""


def call(work: Callable[[], R], expected: type[Exception], pause: Callable[[], None]) -> R:
    """`work()`, which must pickle. If `pause` raises while it runs, the process is ended."""
    process = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with ThreadPoolExecutor(1, "worker") as thread:
        try:
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(LOW_PRIORITY)
            exchange = thread.submit(_exchange, process, (work, expected))
            while not wait([exchange], LOOK_SECONDS).done:
                pause()
            if isinstance(exchange.exception(), CUT_OFF) and process.wait() != FAULT:
                raise Lost
            result, failure = exchange.result()
        finally:
            process.kill()
            process.wait()
    if failure:
        raise _rebuilt(*failure)
    return result


def _exchange(process: Any, request: object) -> Any:
    with process.stdout:
        with process.stdin:
            pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
        return pickle.load(process.stdout)


def _rebuilt(kind: type[Exception], args: tuple[Any, ...], fields: dict[str, Any]) -> Exception:
    """Pickle itself would call `__init__`, which may want more than `args`."""
    error = kind.__new__(kind, *args)
    vars(error).update(fields)
    return error


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    work, expected = pickle.load(sys.stdin.buffer)
    outcome: tuple[Any, Any]
    try:
        outcome = work(), None
    except expected as error:
        outcome = None, (type(error), error.args, vars(error))
    except BaseException as error:  # its place goes to the log, but not its words
        traceback.print_tb(error.__traceback__)
        print(f"A worker failed: {type(error).__name__}", file=sys.stderr)
        sys.exit(1 if isinstance(error, MemoryError) else FAULT)
    with suppress(BrokenPipeError), answers:
        pickle.dump(outcome, answers, pickle.HIGHEST_PROTOCOL)
