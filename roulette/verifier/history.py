"""The whole check of a roulette player's history."""

from collections.abc import Callable, Iterable, Mapping

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from fairness.verifier.check import HistoryCheck
from fairness.verifier.keys import Keyring
from fairness.verifier.reading import History
from fairness.verifier.report import Report
from roulette.verifier.payouts import RoulettePayouts


def start_check(
    keys: Iterable[Mapping[str, str]], pinned: Ed25519PublicKey | None = None
) -> HistoryCheck:
    """A check to feed receipts to. `keys` are as the site publishes them."""
    return HistoryCheck(Keyring(keys, pinned), RoulettePayouts())


def check_history(
    history: History,
    *,
    pinned: Ed25519PublicKey | None = None,
    on_progress: Callable[[int], None] = lambda done: None,
) -> Report:
    check = start_check(history.keys, pinned)
    for chain in history.chains:
        check.add_chain(chain)
    for done, receipt in enumerate(history.receipts, 1):
        check.add(receipt)
        on_progress(done)
    check.add_head(history.head)
    return check.report()
