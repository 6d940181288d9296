"""What counts as a win. Pages, sounds and autoplay all take this word, so no loss is celebrated."""

from fairness.models import Round

__all__ = ["is_win"]


def is_win(round: Round) -> bool:
    """Whether the round's own bets returned more than they cost, and the round stands.

    A freed prisoner is only an earlier stake coming back, and makes no round a win.
    """
    return sum(bet["returned"] for bet in round.bets) > round.staked and not round.is_void
