"""Club nights in a player's download, and in the evidence about them."""

from responsible_gaming.records import File, Records

__all__ = ["files_for"]


def files_for(records: Records) -> list[File]:
    seats = records.within(records.player.seats.all(), "joined_at")
    rows = list(seats.values_list("joined_at", "night__table__name", "nickname", "removed_at"))
    return [("club-nights", "joined night nickname removed", rows)] if rows else []
