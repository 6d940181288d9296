"""Each shared table's chains, their spins, and the slips and rounds that were settled by them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from cryptography.exceptions import InvalidTag
from django.db.models import Exists, F, OuterRef

from backoffice.audit.report import Fault
from backoffice.one_moment import one_moment
from casino import sweeps
from casino.models import Player
from fairness import signing
from fairness.draw import commitment, draw
from fairness.models import Round, SeedChain, SharedSpin, Slip
from fairness.shared import chains, slips, spins
from roulette.models import Table

__all__ = ["check_shared_tables", "check_spin"]

SPINS_AT_ONCE = 100


def check_shared_tables() -> Iterator[Fault]:
    """The receipts of shared rounds are checked with the rest of each player's history."""
    yield from _check_open_spins()
    yield from _check_marks()
    for id in list(SeedChain.objects.order_by("pk").values_list("pk", flat=True)):
        with one_moment():
            chain = SeedChain.objects.get(pk=id)
            played = list(chain.spins.order_by("nonce"))
        yield from _check_chain(chain)
        yield from _check_links(chain, played)
        # An open spin may have closed since, and is left to the next audit.
        over = [spin for spin in played if not spin.is_open]
        for first in range(0, len(over), SPINS_AT_ONCE):
            yield from _check_play(over[first : first + SPINS_AT_ONCE])
            sweeps.note_progress()


def check_spin(spin: SharedSpin) -> list[str]:
    """What is wrong with one spin, for a dispute. One that is open has nothing to show yet."""
    if spin.is_open:
        return []
    chain, seed = spin.chain, spin.server_seed or ""
    problems = [f"{each.record}: {each.problem}" for each in _check_play([spin])]
    problems += [f"{each.record}: {each.problem}" for each in _check_chain(chain)]
    if spin.status == SharedSpin.Status.CLOSED:
        if commitment(seed, times=spin.nonce + 1) != chain.anchor:
            problems.append("The spin's seed does not lead to its chain's anchor.")
        if draw(seed, chain.client_seed or "", spin.nonce) != spin.number:
            problems.append("The spin's seeds and nonce give another number.")
    return problems


def _check_open_spins() -> Iterator[Fault]:
    has_spin = Exists(spins.open_spins().filter(table=OuterRef("slug")))
    for table in Table.objects.shared().exclude(has_spin):
        yield Fault(f"Table {table.slug}", "It is shared, and has no open spin.")
    for round in Round.objects.filter(spin__isnull=False, spin__status=SharedSpin.Status.OPEN):
        yield Fault(str(round), "Its spin has not closed.")


def _check_marks() -> Iterator[Fault]:
    waiting = Exists(slips.waiting_slips().filter(player=OuterRef("pk")))
    for player in Player.objects.alias(waiting=waiting).exclude(has_slip=F("waiting")):
        yield Fault(f"Player {player.pk}", "Their mark for a waiting slip is wrong.")


def _check_chain(chain: SeedChain) -> Iterator[Fault]:
    try:
        payload = chain.statement["payload"]
        is_signed = signing.sign(payload) == chain.statement
        is_signed &= chains.facts_of(chain).items() <= json.loads(payload).items()
    except (ValueError, LookupError, TypeError, AttributeError):
        is_signed = False
    if not is_signed:
        yield Fault(str(chain), "It differs from its signed statement.")
    if chain.ended_at is None and not _reaches_its_anchor(chain):
        yield Fault(str(chain), "Its secret seeds do not lead to its anchor.")


def _reaches_its_anchor(chain: SeedChain) -> bool:
    try:
        return commitment(chains.secret_of(chain, 0)) == chain.anchor
    except (InvalidTag, ValueError):
        return False


def _check_links(chain: SeedChain, played: list[SharedSpin]) -> Iterator[Fault]:
    revealed: str | None = chain.anchor
    for nonce, spin in enumerate(played):
        seed, is_closed = spin.server_seed, spin.status == SharedSpin.Status.CLOSED
        if (spin.table, spin.nonce, spin.server_seed_hash) != (chain.table, nonce, revealed):
            yield Fault(str(spin), "It does not follow the spin before it in its chain.")
        elif (seed or is_closed) and commitment(seed or "") != spin.server_seed_hash:
            yield Fault(str(spin), "Its server seed is not the one that was committed to.")
        elif is_closed and draw(seed or "", chain.client_seed or "", nonce) != spin.number:
            yield Fault(str(spin), "Its seeds and nonce give another number.")
        revealed = seed if is_closed else None


def _check_play(over: list[SharedSpin]) -> Iterator[Fault]:
    slips_of, rounds_of = defaultdict(list), defaultdict[int | None, dict[int, Round]](dict)
    with one_moment():
        for slip in Slip.objects.filter(spin__in=over).select_related("receipt"):
            slips_of[slip.spin_id].append(slip)
        for round in Round.objects.filter(spin__in=over):
            rounds_of[round.spin_id][round.receipt_id] = round
    for spin in over:
        rounds, stakes = rounds_of[spin.pk], Counter[str]()
        for round in rounds.values():
            if spin.status != SharedSpin.Status.CLOSED or round.number != spin.number:
                yield Fault(str(round), f"Its number is not that of its spin ({spin}).")
        for slip in slips_of[spin.pk]:
            slip.spin = spin
            stakes.update(slip.stakes)
            if not _ended_as_recorded(slip, rounds.pop(slip.receipt_id or 0, None)):
                yield Fault(str(slip), "It differs from its round or its receipt.")
        yield from (Fault(str(round), "No slip was put down for it.") for round in rounds.values())
        if stakes != Counter(spin.stakes):
            yield Fault(str(spin), "Its stakes are not the sum of its slips.")


def _ended_as_recorded(slip: Slip, round: Round | None) -> bool:
    if slip.status == Slip.Status.PLAYED:
        return round is not None and (slip.player_id, slip.version, slip.stakes) == (
            round.player_id,
            round.slip_version,
            {bet["spot"]: bet["stake"] for bet in round.bets},
        )
    if slip.status != Slip.Status.DROPPED:
        return slip.receipt is None and bool(slip.bets) == (slip.status == Slip.Status.WAITING)
    if slip.receipt is None or slip.receipt.player_id != slip.player_id:
        return False
    try:
        return bool(
            slips.facts_of_dropped(slip).items() <= json.loads(slip.receipt.payload).items()
        )
    except (ValueError, AttributeError):
        return False
