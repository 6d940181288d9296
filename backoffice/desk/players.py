"""The list of players, and the way to each one's file."""

from django.db.models import QuerySet
from django.http import HttpRequest

from backoffice.desk import cells, ledger
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList
from backoffice.models import Right
from casino.models import Player


class Players(DeskList[Player]):
    right = Right.FIND_PLAYERS
    title = "Players"
    pages = {"change": ledger.statement_page, "statement": ledger.statement_page}
    row_actions = {"adjust": ledger.ProposeAdjustment}
    player_field = "pk"
    list_display = ["__str__", column("Joined", "date_joined", cells.when, sorts=True)]
    ordering = ["last_name", "first_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_staff=False)
