"""What pages remember beside their settings: small dataclasses, of which the browser has a copy.

Each view carries them, and a tab's first message to a server brings them back. So they must be made
of plain typed values, and they are never to be trusted with more than that tab's own screen.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import ValidationError, convert, to_builtins

T = TypeVar("T")


def _name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}".removeprefix("pages.")


class Notes:
    def __init__(self, written: Mapping[str, Any] | None = None) -> None:
        self._unread = dict(written or {})
        self._held: dict[type, Any] = {}

    def get(self, kind: type[T]) -> T:
        """The one `kind`. It begins as `kind()`, also if the browser's copy is of another shape."""
        if kind not in self._held:
            try:
                self._held[kind] = convert(self._unread.pop(_name(kind), {}), kind)
            except ValidationError:
                self._held[kind] = kind()
        return self._held[kind]

    def written(self) -> dict[str, Any]:
        changed = {_name(kind): note for kind, note in self._held.items() if note != kind()}
        plain = {name: to_builtins(note, order="deterministic") for name, note in changed.items()}
        return self._unread | plain
