"""What holds for every command: a signal ends it tidily, and a file cannot steer the terminal."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from ..escapes import Guarded


@contextmanager
def guarded_output() -> Iterator[None]:
    out: Any = Guarded(sys.stdout)
    err: Any = Guarded(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield


def exit_on_signals() -> None:
    """Left to itself, Python dies at once, without stopping its workers or removing its drafts."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
            signal.signal(number, lambda received, _: sys.exit(128 + received))
