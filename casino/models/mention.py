import secrets

from django.db import models

from casino.models.player import Player


def new_secret() -> str:
    return secrets.token_hex(8)


class Mention(models.Model):
    """A player's name, address or birth date, as someone spelt it. See `casino.privacy`."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="mentions")
    text = models.TextField()
    secret = models.CharField(max_length=16, default=new_secret)
    """Part of the mark, so that nobody can type one and read another player's name."""

    def __str__(self) -> str:
        return f"Mention {self.pk}"

    @property
    def mark(self) -> str:
        """What an append-only row holds in place of the text."""
        return f"[[mention {self.pk} {self.secret}]]"
