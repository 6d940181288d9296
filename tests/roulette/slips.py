"""Hypothesis strategies for bet slips."""

from hypothesis import strategies as st

from roulette.rules.bets import CallEntry, SpotEntry
from roulette.rules.calls import CALLS
from tests.roulette import rulebook


def slips(*, spots=tuple(rulebook.KIND), least=2, most=10**6, size=12):
    """Chips and calls in any mix. Amounts are even, so that every zero rule can settle them."""
    amounts = st.integers(least // 2, most // 2).map(lambda half: 2 * half)
    outside = [spot for spot in spots if len(rulebook.COVERS[spot]) > 6]
    return st.lists(
        st.builds(SpotEntry, st.sampled_from(spots), amounts)
        | st.builds(SpotEntry, st.sampled_from(outside), amounts)
        | st.builds(CallEntry, st.sampled_from(list(CALLS)), amounts),
        min_size=1,
        max_size=size,
    )


@st.composite
def rearranged(draw, slip):
    """The same chips, with each entry cut in two at any cent, in any order."""
    pieces = []
    for entry in slip:
        name, amount = (
            (entry.spot, entry.stake) if isinstance(entry, SpotEntry) else (entry.call, entry.chip)
        )
        cut = draw(st.integers(0, amount))
        pieces += [type(entry)(name, part) for part in (cut, amount - cut) if part]
    return draw(st.permutations(pieces))
