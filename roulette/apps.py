from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from casino.signals import closed_slip_wanted, party_wanted, player_departed


class RouletteConfig(AppConfig):
    name = "roulette"

    def ready(self) -> None:
        from fairness.table_names import table_names_wanted
        from responsible_gaming.records import files_wanted
        from roulette.shared.placing import slip_offered
        from roulette.tables import open_first_tables, shown_names

        post_migrate.connect(open_first_tables, sender=self)
        player_departed.connect(_refund_prisoners)
        closed_slip_wanted.connect(_closed_slip)
        party_wanted.connect(_party)
        slip_offered.connect(_check_for_night)
        files_wanted.connect(_night_files)
        table_names_wanted.connect(shown_names)


def _refund_prisoners(player: Any, reason: str, **_: Any) -> None:
    from roulette import prison

    prison.refund_prisoners(player=player, reason=reason)


def _closed_slip(player: Any, **_: Any) -> object:
    from roulette.shared.playing import closed_slip_of

    return closed_slip_of(player)


def _party(request: Any, **_: Any) -> object:
    from roulette.nights.joining import party_of

    return party_of(request)


def _check_for_night(player: Any, table: Any, staked: int, **_: Any) -> None:
    from roulette.nights.betting import check_slip

    check_slip(player=player, table=table, staked=staked)


def _night_files(records: Any, **_: Any) -> object:
    from roulette.nights.records import files_for

    return files_for(records)
