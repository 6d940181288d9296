"""One line of progress on a terminal, written over as a command goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management.base import OutputWrapper


@contextmanager
def status_line(stream: OutputWrapper) -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a line. It is wiped at the end, and a log never gets it."""
    width = 0

    def show(line: str) -> None:
        nonlocal width
        if stream.isatty():
            stream.write(line.ljust(width), style_func=str, ending="\r")
            stream.flush()
            width = len(line)

    try:
        yield show
    finally:
        if width:
            show("")
