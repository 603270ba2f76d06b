"""Finds an input that a function fails on, shrinks it, and names the mistake if it can."""

import time
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from .inputs import simpler
from .running import Code, Endless, Failure, shown

Case = tuple[Any, ...]  # the arguments of one call
Fault = Callable[..., str]  # of an answer and its case: what is wrong, or ""
Answers = Callable[..., list[Any]]  # every answer that may be given to a case
SHRINK_SECONDS = 2


def is_number(value: Any) -> bool:
    return isinstance(value, Real | np.bool_)


def close(answer: Any, wanted: float, *_case: Any) -> bool:
    return is_number(answer) and abs(answer - wanted) < 1e-6


def same_class(answer: Any, wanted: int, *_case: Any) -> bool:
    return is_number(answer) and answer == wanted


def judge(
    code: Code,
    name: str,
    cases: Iterable[Case],
    fault: Fault,
    mistakes: Mapping[str, Fault] = {},
    traps: Mapping[str, Callable[..., Any]] = {},
    right: Answers | None = None,
) -> None:
    """Raises the Failure on the simplest case. One that has no `right` answer is never tried.

    A mistake is named only if it explains the answer to every case. A trap picks out special cases,
    and is named only if the draft fails on most of those and on no other.
    """

    def failure(case: Case, by: Fault = fault) -> Failure | None:
        if right and not right(*case):
            return None
        try:
            words = by(code.call(name, *case), *case)
        except Failure as error:
            if error.cause is Endless:
                raise
            return error
        return code.failure(words) if words else None

    def is_trapped(special: Callable[..., Any]) -> bool:
        if not special(*case) or any(failure(each) for each in cases if not special(*each)):
            return False
        some = [each for each in cases if special(*each)][:12]
        return 2 * sum(failure(each) is not None for each in some) > len(some)

    cases = [case for case in cases if not right or right(*case)]
    if not (first := next(((case, found) for case in cases if (found := failure(case))), None)):
        return
    case, found = shrunk(code, name, *first, failure)
    cases.append(case)
    named = (hint for hint, by in mistakes.items() if not any(failure(each, by) for each in cases))
    trapped = (hint for hint in traps if found.cause is not NameError and is_trapped(traps[hint]))
    if hint := next(named, "") or next(trapped, ""):
        found.details["message"] = f"{found.details['message']} {hint}" if found.cause else hint
    if right:
        found.details["expected"] = " or ".join(map(shown, right(*case)))
    raise found


def shrunk(
    code: Code, name: str, case: Case, found: Failure, failure: Callable[[Case], Failure | None]
) -> tuple[Case, Failure]:
    """The simplest case that still fails in the same way."""
    keys, until = code.signatures[name].parameters, time.monotonic() + SHRINK_SECONDS
    while True:
        arguments = dict(zip(keys, case, strict=True))
        for change in simpler(arguments):
            if time.monotonic() > until:
                return case, found
            again = failure(smaller := tuple((arguments | change)[key] for key in keys))
            if again and again.args == found.args:
                case, found = smaller, again
                break
        else:
            return case, found


def compare(
    code: Code,
    name: str,
    cases: Iterable[Case],
    right: Answers,
    otherwise: str | Fault,
    mistakes: Mapping[str, Answers] = {},
    traps: Mapping[str, Callable[..., Any]] = {},
    same: Callable[..., bool] = close,
) -> None:
    """For a function whose answers can be listed, as can those of its usual mistakes."""

    def unlike(answers: Answers) -> Fault:
        def fault(answer: Any, *case: Any) -> str:
            if any(same(answer, each, *case) for each in answers(*case)):
                return ""
            return otherwise(answer, *case) if callable(otherwise) else otherwise

        return fault

    faults = {words: unlike(answers) for words, answers in mistakes.items()}
    judge(code, name, cases, unlike(right), faults, traps, right)
