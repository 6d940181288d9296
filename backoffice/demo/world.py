"""A diary of what is to happen, and the people to whom it does."""

import random
import secrets
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from operator import itemgetter
from typing import Any

from django.utils import timezone

from backoffice.demo.clock import Clock
from casino.days import start_of
from casino.models import Player


class World:
    def __init__(self, clock: Clock) -> None:
        self.clock, self.today = clock, timezone.localdate()
        # Who does what is the same each time. The wheel's numbers are not: they are real draws.
        self.dice = random.Random(37)  # noqa: S311
        self.staff: dict[str, Player] = {}
        self.sign_ins: list[tuple[str, str, str]] = []
        self._diary: list[tuple[datetime, Callable[[], Any]]] = []

    def on(
        self, days_ago: int, hour: float, deed: Callable[..., Any], *given: Any, **named: Any
    ) -> None:
        """Nothing is planned for today, which may have only just begun."""
        day = start_of(self.today - timedelta(days=max(1, days_ago)))
        moment = (day + timedelta(hours=hour)).astimezone(UTC)
        self._diary.append((moment, partial(deed, *given, **named)))

    def run(self) -> Iterator[float]:
        """Do it all in order, and yield the share that is done."""
        for count, (moment, deed) in enumerate(sorted(self._diary, key=itemgetter(0)), start=1):
            self.clock.go_to(moment)
            deed()
            yield count / len(self._diary)

    def password_for(self, who: str, email: str) -> str:
        password = secrets.token_urlsafe(12)
        self.sign_ins.append((who, email, password))
        return password
