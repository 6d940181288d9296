"""Progress of a long command, on standard error so that its report stays clean."""

from collections.abc import Callable

from django.core.management.base import OutputWrapper

_WORTH_SHOWING = 5000


def progress_on(stream: OutputWrapper, total: int, things: str) -> Callable[[int], None]:
    """A function to call with the number done. A terminal gets one line, a log ten."""
    live = stream.isatty()
    step = max(1, total // (100 if live else 10))

    def show(done: int) -> None:
        if total >= _WORTH_SHOWING and (done % step == 0 or done == total):
            line = f"{done:,} of {total:,} {things} ({done * 100 // total}%)"
            stream.write(line, style_func=str, ending="\r" if live and done < total else "\n")
            stream.flush()

    return show
