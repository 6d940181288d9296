from django.db import models

from casino.models import Player
from fairness.models import Round
from roulette.models.tables import Table
from roulette.rules.bets import Bet
from roulette.rules.spots import SPOTS


class Prisoner(models.Model):
    """An even-money stake that zero left on the table."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        FREED = "freed"
        LOST = "lost"
        REFUNDED = "refunded"
        VOIDED = "voided"

    player = models.ForeignKey(Player, models.PROTECT, related_name="prisoners")
    table = models.ForeignKey(Table, models.PROTECT, related_name="prisoners")
    round = models.ForeignKey(Round, models.PROTECT, related_name="imprisoned")
    """The round that made it."""
    spot = models.CharField(max_length=8)
    stake = models.PositiveBigIntegerField()
    depth = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["table", "player"],
                condition=models.Q(status="waiting"),
                name="waiting_prisoners",
            )
        ]

    def __str__(self) -> str:
        return f"Prisoner on {self.spot} from round {self.round_id}"

    @property
    def bet(self) -> Bet:
        return Bet(SPOTS[self.spot], self.stake)

    def as_json(self) -> dict[str, str | int]:
        return {
            "round": str(self.round_id),
            "spot": self.spot,
            "stake": self.stake,
            "depth": self.depth,
        }
