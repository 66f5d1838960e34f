"""Streams through which the text of a file cannot steer a terminal."""

import re
from collections.abc import Iterable
from typing import Any

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# The carriage return is let through, since progress bars are drawn with it.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class Guarded:
    """A stream that shows control characters as escapes which JSON reads too, and drops colours.

    Text is for people, and is always guarded. Bytes are data, and are left alone unless they go to
    a terminal.
    """

    def __init__(self, stream: Any) -> None:
        self.unguarded = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)

    @property
    def buffer(self) -> Any:
        return guard_terminal(self.unguarded.buffer)

    def write(self, data: str | bytes) -> int:
        text = data if isinstance(data, str) else bytes(data).decode("utf8", "backslashreplace")
        text = _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", _COLOUR.sub("", text))
        self.unguarded.write(text if isinstance(data, str) else text.encode())
        return len(data)

    def writelines(self, lines: Iterable[str | bytes]) -> None:
        for line in lines:
            self.write(line)


def guard_terminal(file: Any) -> Any:
    return Guarded(file) if file.isatty() and not isinstance(file, Guarded) else file


def unguarded(file: Any) -> Any:
    """For output in our own colours, whose writer has made the user's text printable."""
    return file.unguarded if isinstance(file, Guarded) else file
