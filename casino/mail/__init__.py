"""Dealing with a mail server. The e-mail that is owed is in `casino.outbox`."""

from casino.mail.answers import Answer, answer_in, is_timeout

__all__ = ["Answer", "answer_in", "is_timeout"]
