from typing import Any

from django.apps import AppConfig

from casino.signals import player_arrived


class FairnessConfig(AppConfig):
    name = "fairness"

    def ready(self) -> None:
        player_arrived.connect(_commit_to_first_seeds)


def _commit_to_first_seeds(player: Any, **_: Any) -> None:
    from fairness import seeds

    seeds.first_commitment(player)
