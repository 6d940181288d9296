"""A night's standings, for a spreadsheet."""

from casino.money import as_decimal
from casino.spreadsheets import Row
from roulette.nights.standings import Standings

STANDINGS_HEADER = ("rank", "guest", "nickname", "chips", "net", "rounds")


def standings_rows(standings: Standings) -> list[Row]:
    return [
        (
            place.rank,
            place.guest.number,
            place.guest.nickname,
            as_decimal(place.chips),
            as_decimal(place.net),
            place.rounds,
        )
        for place in standings.places
    ]
