"""A player's receipts as one JSON file, written piece by piece."""

import json
from collections.abc import Iterator
from itertools import islice

from django.http import StreamingHttpResponse

from casino.lock import time_for
from casino.models import Player
from casino.paging import in_batches
from fairness import signing
from fairness.models import SeedChain, SeedPair, Slip
from fairness.receipts import chain_end

FILE_NAME = "fairwheel-history.json"
_VERSION_WITH_CHAINS = 2
"""A verifier from before shared tables then asks for an update, and reports no fault."""
_RECEIPTS_PER_PIECE = 100


def history(player: Player) -> Iterator[str]:
    """All that a verifier needs, up to the moment of the call."""
    return _file(player, skipped=0, opening={"format": "fairwheel-history"})


def as_download(player: Player) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        history(player),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{FILE_NAME}"'},
    )


def excerpt(pair: SeedPair) -> Iterator[str]:
    """The history from the receipt that made these seeds active, for the browser's own check."""
    skipped = pair.receipt.number - 1
    return _file(pair.player, skipped, opening={"format": "fairwheel-excerpt", "skipped": skipped})


def _file(player: Player, skipped: int, opening: dict[str, object]) -> Iterator[str]:
    # The head is signed first, and bounds the rest: the player may spin during the download.
    count, last = chain_end(player)
    head = signing.statement("head", player=player, at=time_for(player), count=count, last=last)
    receipts = player.receipts.filter(number__gt=skipped, number__lte=count)
    lines = (json.dumps(each.as_json()) for each in in_batches(receipts, by="number"))
    fields = {**opening, "version": signing.VERSION, "keys": signing.public_keys()}
    slips = Slip.objects.filter(player=player, receipt__number__range=(skipped + 1, count))
    if chains := SeedChain.objects.filter(pk__in=slips.values("spin__chain")).order_by("pk"):
        fields |= {"version": _VERSION_WITH_CHAINS, "chains": [each.as_json() for each in chains]}
    return _pieces(fields, lines, head)


def _pieces(fields: dict[str, object], lines: Iterator[str], head: dict[str, str]) -> Iterator[str]:
    yield json.dumps(fields).removesuffix("}") + ', "receipts": ['
    separator = "\n"
    while piece := ",\n".join(islice(lines, _RECEIPTS_PER_PIECE)):
        yield separator + piece
        separator = ",\n"
    yield f'\n], "head": {json.dumps(head)}}}\n'
