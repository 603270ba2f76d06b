"""Runs a learner's drafts, with our functions standing in for the rest."""

import ast
import inspect
import io
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

Names = dict[str, Any]
LONGEST_TEXT = 2000
CALL_SECONDS = 4
DRAFT, OURS = "your code for ", "our code"  # the file names in a traceback


class Failure(Exception):
    def __init__(self, message: str, cause: type | None = None, **details: str) -> None:
        super().__init__(message, cause)
        self.cause, self.details = cause, {"message": message, **details}


class Endless(BaseException):
    """Not an Exception, which a draft might catch."""


ERRORS: dict[type, str] = {
    NotImplementedError: "This function is not written yet.",
    RecursionError: "Endless recursion: the function calls itself and never stops.",
    Endless: "Your code took too long. Look for a loop that never ends.",
}


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, LONGEST_TEXT - self.tell())])
        return len(text)


def shown(value: Any, levels: int = 14) -> str:
    """As it would be typed, with arrays as lists."""
    if isinstance(value, np.ndarray | np.generic):
        return repr(value.tolist())
    is_node = hasattr(type(value), "__dataclass_fields__")
    if not (is_node or isinstance(value, list | tuple)):
        return "rng" if isinstance(value, np.random.Generator) else repr(value)
    parts = vars(value).values() if is_node else value
    inner = ", ".join(shown(part, levels - 1) for part in parts) if levels else "…"
    name = type(value).__name__ if is_node else ""
    return f"[{inner}]" if isinstance(value, list) else f"{name}({inner})"


def described(error: BaseException) -> str:
    """With the last line of a draft that ran, and the function of ours that this line called."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno}: {error.msg}"
    place = inside = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename.startswith(DRAFT):
            place, inside = f" in line {line} of {frame.f_code.co_filename}", ""
        elif frame.f_code.co_filename == OURS and not isinstance(error, RecursionError):
            inside = inside or f", where our {frame.f_code.co_name} cannot use what it is given"
    return f"{'Stopped' if isinstance(error, Endless) else type(error).__name__}{place}{inside}: {error}"


def whole_numbers(values: Any) -> np.ndarray:
    array = np.asarray(values if isinstance(values, np.ndarray) else list(values))
    if array.dtype.kind not in "iub" and (array % 1).any():
        raise ValueError(f"classes, rows and columns are whole numbers, unlike {shown(array)}")
    return array.astype(int)


# By a parameter's name: a copy of its value, in the form that the tasks promise.
FORMS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("X", "x"), partial(np.array, dtype=float)),
    **dict.fromkeys(("y", "labels", "features"), whole_numbers),
    "bags": lambda bags: list(map(whole_numbers, bags)),
    "trees": list,
}


def copied(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(copied, value))
    return value.copy() if isinstance(value, np.ndarray) else value


class Code:
    """A whole forest. It begins as ours, and each draft that is loaded replaces a part."""

    def __init__(self, solution: str) -> None:
        # A dataclass looks its module up, and in "__main__" a draft's own demo would run.
        sys.modules.setdefault("draft", ModuleType("draft"))
        self.ours: Names = {"__name__": "draft"}
        exec(compile(solution, OURS, "exec"), self.ours)
        defined = (node.name for node in ast.parse(solution).body if type(node) is ast.FunctionDef)
        self.functions = {name: self.ours[name] for name in defined}
        self.signatures = {name: inspect.signature(each) for name, each in self.functions.items()}
        self.rng, self.seconds = np.random.default_rng(0), CALL_SECONDS
        self.preamble, self.printed = Printed(), Printed()  # by the drafts, and by the last call
        self.last: Names = {}

    def hand_over(self, name: str, *values: Any, **named: Any) -> Any:
        """A call from one stage to another. So a list, a set or a class such as 1.0 will do."""
        given = self.signatures[name].bind(*values, **named).arguments
        answer = self.functions[name](*(FORMS.get(key, copied)(given[key]) for key in given))
        return int(answer) if name.startswith(("vote", "predict")) else answer

    def load(self, stage: str, draft: str, wanted: tuple[str, ...]) -> None:
        others = {name: partial(self.hand_over, name) for name in self.functions}
        names = {name: each for name, each in (self.ours | others).items() if name not in wanted}
        names["__watch__"] = partial(self.watch, stage)
        with self.running(self.preamble, "Python could not run your code."):
            exec(compile(watched(draft), DRAFT + stage, "exec"), names)
        names |= {"Leaf": self.ours["Leaf"], "Split": self.ours["Split"]}  # for any copies of them
        for name in wanted:
            if not callable(names.get(name)):
                raise self.failure(f"Your code has no function called {name}.")
            self.functions[name], self.ours[name] = names[name], others[name]

    def watch(self, stage: str) -> None:
        self.ran[stage] = True
        if time.monotonic() > self.deadline:
            raise Endless(f"still running after {self.seconds} seconds")

    @contextmanager
    def running(self, printed: Printed, message: str) -> Iterator[None]:
        self.deadline, self.ran = time.monotonic() + self.seconds, dict[str, bool]()
        try:
            with redirect_stdout(printed):
                yield
        except (Exception, SystemExit, Endless) as error:
            message = ERRORS.get(type(error), message)
            raise self.failure(message, type(error), got=described(error)) from None

    def call(self, name: str, *case: Any) -> Any:
        self.last, self.printed = {"name": name, "case": case}, Printed()
        with self.running(self.printed, "Your code stopped with an error."):
            self.last["answer"] = self.functions[name](*map(copied, case))
        return self.last["answer"]

    def failure(self, message: str, cause: type | None = None, **details: str) -> Failure:
        """About the last call."""
        seen = {"printed": self.preamble.getvalue() + self.printed.getvalue()}
        if last := self.last:
            seen |= {"call": last["name"] + shown(last["case"]), "got": shown(last.get("answer"))}
        return Failure(message, cause, **seen | details)

    def require(self, holds: object, message: str) -> None:
        if not holds:
            raise self.failure(message)


def watched(draft: str) -> ast.Module:
    """Each of its loops and functions first looks at the clock."""
    module = ast.parse(draft)
    for node in ast.walk(module):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            look = ast.Expr(ast.Call(ast.Name("__watch__", ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(look, node))
    return ast.fix_missing_locations(module)
