"""Committing to server seeds, and revealing them."""

import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino import keys
from casino.lock import locked, locked_time
from casino.models import Player
from casino.refusals import Invalid, Refusal
from casino.sql import first_row, record_from
from fairness import receipts, sql
from fairness.draw import commitment
from fairness.models import Receipt, SeedPair


class SeedsChanged(Refusal):
    code = "seeds_changed"
    message = gettext_lazy(
        "Your seeds have changed since this page saw them, perhaps in another tab. Try again."
    )


@dataclass(frozen=True)
class Rotation:
    revealed: SeedPair
    active: SeedPair


class _Secret(NamedTuple):
    hash: str
    sealed: str


def active_pair(player: Player) -> SeedPair:
    return active_pair_and_nonce(player)[0]


def active_pair_and_nonce(player: Player) -> tuple[SeedPair, int]:
    """The pair, and its `next_nonce`."""
    if not (row := first_row(sql.ACTIVE_PAIR, player.pk)):
        raise SeedPair.DoesNotExist
    pair = record_from(SeedPair, row[:-1])
    pair.player = player
    return pair, 0 if row[-1] is None else row[-1] + 1


def next_nonce(pair: SeedPair) -> int:
    """Taken from the rounds themselves, which cannot change, so that no counter can drift."""
    last = first_row(sql.LAST_NONCE, pair.pk)
    return last[0] + 1 if last else 0


def secret_of(pair: SeedPair) -> str:
    """An active pair's server seed. Only the draw, the reveal and the audit may ask."""
    return keys.decrypt(pair.sealed_server_seed, purpose="seeds")


def expect(actual: str, seen: str) -> None:
    """Refuse unless the hash that the player saw is still the one in force."""
    if seen.strip().lower() != actual:
        raise SeedsChanged


def clean_client_seed(typed: str) -> str:
    seed = typed.strip()
    if not 1 <= len(seed) <= 64:
        raise Invalid(_("A client seed is 1 to 64 characters long."), field="client_seed")
    if not re.fullmatch(r"[ -~]+", seed):
        raise Invalid(
            _(
                "A client seed may hold only printable ASCII characters (letters without accents, "
                "digits, spaces and punctuation), as other verifiers disagree about the rest."
            ),
            field="client_seed",
        )
    return seed


def first_commitment(player: Player) -> SeedPair:
    with locked(player):
        return _activate(player, Receipt.Type.ROTATION, _new_secret())


def rotate(*, player: Player, client_seed: str, next_server_seed_hash: str) -> Rotation:
    """Reveal the active server seed, and play on with the one that was committed to next."""
    client_seed = clean_client_seed(client_seed)
    with locked(player):
        old = active_pair(player)
        expect(old.next_server_seed_hash, next_server_seed_hash)
        promised = _Secret(old.next_server_seed_hash, old.sealed_next_server_seed)
        revealed = _reveal(old)
        new = _activate(player, Receipt.Type.ROTATION, promised, revealed, client_seed)
        return Rotation(old, new)


def retire(player: Player) -> Rotation:
    """Replace both server seeds: after a rollback, the player may have seen either."""
    with locked(player):
        old = active_pair(player)
        revealed = _reveal(old)
        return Rotation(old, _activate(player, Receipt.Type.RETIREMENT, _new_secret(), revealed))


def _new_secret() -> _Secret:
    # Never longer: HMAC would hash a longer key first, and the commitment would then be the key.
    seed = secrets.token_hex(32)
    return _Secret(commitment(seed), keys.encrypt(seed, purpose="seeds"))


def _reveal(pair: SeedPair) -> str:
    pair.server_seed = seed = secret_of(pair)
    pair.revealed_at = locked_time(pair.player)
    pair.round_count = next_nonce(pair)
    pair.sealed_server_seed = pair.sealed_next_server_seed = ""
    pair.save()
    return seed


def _activate(
    player: Player,
    type: Receipt.Type,
    secret: _Secret,
    revealed: str | None = None,
    players_seed: str | None = None,
) -> SeedPair:
    following = _new_secret()
    public = {
        "server_seed_hash": secret.hash,
        "client_seed": players_seed or secrets.token_hex(8),
        "client_seed_by": SeedPair.Chooser.PLAYER if players_seed else SeedPair.Chooser.SITE,
        "next_server_seed_hash": following.hash,
    }
    return SeedPair.objects.create(
        player=player,
        sealed_server_seed=secret.sealed,
        sealed_next_server_seed=following.sealed,
        receipt=receipts.issue(player, type, revealed_server_seed=revealed, **public),
        created_at=locked_time(player),
        **public,
    )
