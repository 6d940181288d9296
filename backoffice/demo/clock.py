"""The one place where a clock is set back. Only `fairwheel demo` imports it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from unittest import mock


@dataclass
class Clock:
    now: datetime
    real_now: datetime

    def tell(self) -> datetime:
        return self.now

    def go_to(self, moment: datetime) -> None:
        """Never into the future, where a player's next real operation would have to follow."""
        self.now = min(moment, self.real_now)

    def wait(self, seconds: float) -> None:
        self.go_to(self.now + timedelta(seconds=seconds))


@contextmanager
def set_back(real_now: datetime) -> Iterator[Clock]:
    clock = Clock(real_now, real_now)
    with mock.patch("django.utils.timezone.now", new=clock.tell):
        yield clock
