"""CSV files in which text stays text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

Row = Sequence[object]


def csv_lines(header: Row, rows: Iterable[Row], *, time: str | None = None) -> Iterator[str]:
    """The file, line by line. Give amounts as `money.as_decimal`, so that they stay numbers.

    The column that `time` names is repeated in a last one, `local_time`, without the "T" and the
    offset that make a spreadsheet take it for text.
    """
    if time:
        column = header.index(time)
        header, rows = [*header, "local_time"], ([*row, _plain(row[column])] for row in rows)
    yield "\ufeff"  # without it, Excel misreads accents
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in (each for part in ([header], rows) for each in part):
        writer.writerow(map(_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def csv_response(
    filename: str, header: Row, rows: Iterable[Row], *, time: str | None = None
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        csv_lines(header, rows, time=time),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _plain(moment: object) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}" if isinstance(moment, datetime) else ""


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(timespec="seconds")
    if isinstance(value, str) and (
        value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    ):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return value
