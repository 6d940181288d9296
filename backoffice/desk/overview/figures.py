"""The overview's figures, each with its name and its way of being written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from backoffice.overview import Overview, Period, TableSums
from backoffice.table_names import table_names
from casino.money import as_decimal, format_money
from casino.spreadsheets import Row
from responsible_gaming.charts import Chart, chart_of


@dataclass(frozen=True)
class Figure:
    name: str
    path: str
    """To its value, from a `Period` or a `Day`."""
    is_money: bool = True
    style: str = ""

    def of(self, source: object) -> int:
        value: int = attrgetter(self.path)(source)
        return value

    def written(self, value: int, *, signed: bool = False) -> str:
        if self.is_money:
            return format_money(value, signed=signed)
        return f"{value:+,}".replace("-", "−") if signed and value else f"{value:,}"


class Line(NamedTuple):
    figure: Figure
    chosen: str
    before: str
    change: str


STAKES, RETURNS = Figure("Stakes", "sums.stakes"), Figure("Returns", "sums.returns")
REVENUE = Figure("Gross gaming revenue", "sums.revenue", style="total")
DEPOSITS = Figure("Deposits", "sums.deposits")
WITHDRAWALS = Figure("Withdrawals", "sums.withdrawals")
VOIDS = Figure("− Given back by voids", "sums.voids")
REFUNDS = Figure("− Prisoners refunded", "sums.refunds")
ONTO_TABLES = Figure("− More waiting in prison", "sums.onto_tables")
ADJUSTMENTS = Figure("Adjustments by staff", "sums.adjustments")
BALANCES, ON_TABLES = Figure("Balances", "balances"), Figure("+ On tables", "on_tables")
OWED = Figure("Owed to players", "owed", style="total")
NEW = Figure("New players", "new_players", is_money=False)
ACTIVE = Figure("Active players", "active_players", is_money=False)

HEADLINE = [REVENUE, STAKES, DEPOSITS, OWED, ACTIVE]
BY_DAY = [STAKES, RETURNS, REVENUE, DEPOSITS, WITHDRAWALS, NEW, ACTIVE]
CHARTED = [REVENUE, STAKES, DEPOSITS, WITHDRAWALS, NEW, ACTIVE]
SECTIONS = {
    "Play": [
        STAKES,
        replace(RETURNS, name="− Returns"),
        VOIDS,
        REFUNDS,
        ONTO_TABLES,
        REVENUE,
        Figure("From players with an open marker", "marked_revenue", style="part"),
    ],
    "Payments": [DEPOSITS, WITHDRAWALS, ADJUSTMENTS],
    "At the end": [
        BALANCES,
        ON_TABLES,
        Figure("+ Withdrawals not yet paid", "unpaid_withdrawals"),
        OWED,
    ],
    "Players": [NEW, ACTIVE],
}

CSV_COLUMNS = {
    "stakes": STAKES,
    "returns": RETURNS,
    "voids": VOIDS,
    "refunds": REFUNDS,
    "change_on_tables": ONTO_TABLES,
    "gross_gaming_revenue": REVENUE,
    "deposits": DEPOSITS,
    "withdrawals": WITHDRAWALS,
    "adjustments": ADJUSTMENTS,
    "closing_balances": BALANCES,
    "closing_on_tables": ON_TABLES,
    "new_players": NEW,
    "active_players": ACTIVE,
}


def lines(figures: list[Figure], overview: Overview) -> list[Line]:
    values = ((each, each.of(overview.chosen), each.of(overview.before)) for each in figures)
    return [
        Line(each, each.written(now), each.written(then), each.written(now - then, signed=True))
        for each, now, then in values
    ]


def csv_rows(period: Period) -> Iterator[Row]:
    for day in period.days:
        values = ((each.of(day), each.is_money) for each in CSV_COLUMNS.values())
        yield [day.date, *(as_decimal(value) if is_money else value for value, is_money in values)]


class ByDay:
    """The charts and their table, which write each amount once between them."""

    def __init__(self, period: Period) -> None:
        self.period, self.figures = period, BY_DAY
        self._write: dict[Figure, Callable[[int], str]] = {
            each: cache(each.written) for each in BY_DAY
        }

    def charts(self) -> Iterator[tuple[Chart, SafeString]]:
        """Each with its bars, drawn here since a template takes too long over a year of them."""
        for figure in CHARTED:
            write, values = self._write[figure], {d.date: figure.of(d) for d in self.period.days}
            chart = chart_of(figure.path, figure.name, values, write)
            bars = format_html_join(
                "",
                '<rect x="{}" y="{}" width="{}" height="{}" class="{}"><title>{}</title></rect>',
                (
                    (
                        *(f"{size:.3f}" for size in (bar.x, bar.y, bar.width, bar.height)),
                        "negative" if bar.is_negative else "positive",
                        f"{bar.day}: {bar.value}",
                    )
                    for bar in chart.bars
                ),
            )
            yield replace(chart, total=write(figure.of(self.period))), bars

    def rows(self) -> Iterator[tuple[str, list[str]]]:
        """Newest first, without the days on which nothing happened."""
        for day in reversed(self.period.days):
            if day.active_players or day.new_players:
                yield str(day.date), [self._write[each](each.of(day)) for each in BY_DAY]


class TableLine(NamedTuple):
    name: str
    sums: TableSums
    percents: dict[str, float]
    """Of the stakes: `actual`, `expected`, `least` and `most`. Empty where nothing was staked."""


def table_lines(period: Period) -> list[TableLine]:
    names, found = table_names(), []
    for slug, sums in sorted(period.sums.tables.items()):
        least, most = sums.band
        amounts = {"actual": sums.returned, "expected": sums.expected, "least": least, "most": most}
        percents = {key: 100 * each / sums.staked for key, each in amounts.items() if sums.staked}
        found.append(TableLine(names.get(slug, slug), sums, percents))
    return found
