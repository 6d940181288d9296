from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from casino.signals import closed_slip_wanted, player_departed


class RouletteConfig(AppConfig):
    name = "roulette"

    def ready(self) -> None:
        from roulette.tables import open_first_tables

        post_migrate.connect(open_first_tables, sender=self)
        player_departed.connect(_refund_prisoners)
        closed_slip_wanted.connect(_closed_slip)


def _refund_prisoners(player: Any, reason: str, **_: Any) -> None:
    from roulette import prison

    prison.refund_prisoners(player=player, reason=reason)


def _closed_slip(player: Any, **_: Any) -> object:
    from roulette.shared.playing import closed_slip_of

    return closed_slip_of(player)
