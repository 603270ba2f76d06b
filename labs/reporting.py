"""How a long experiment tells its caller how far it has come."""

from typing import Any, Protocol


class Report(Protocol):
    def __call__(self, done: float, so_far: Any = None) -> None:
        """Take the share done and, if there is one, the result so far. May raise to stop the work."""


def unreported(done: float, so_far: Any = None) -> None:
    """The report of a caller who wants only the final result."""
