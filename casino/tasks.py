from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore

from casino import outbox
from casino.sweeps import sweep


@sweep(every=timedelta(seconds=5))
def deliver_email() -> None:
    outbox.deliver()


@sweep(every=timedelta(hours=1))
def forget_old_sign_ins() -> None:
    SessionStore.clear_expired()
