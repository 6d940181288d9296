"""A draw worked out step by step from what someone pasted, and what they may have got wrong.

static/fairness/workings.js does the same in the browser. The verify page has a sentence for each
finding, under the same name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fairness.draw import POCKETS, commitment, draw, draw_bytes, draw_float

MOST_SPINS = 1000

_LIKE_A_SERVER_SEED = re.compile("[0-9a-f]{64}", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Question:
    server_seed: str
    client_seed: str
    nonce: int
    count: int = 1
    server_seed_hash: str = ""
    number: int | None = None
    """What the table showed for the first nonce."""


def steps(question: Question) -> list[dict[str, object]]:
    """For each nonce, every figure from the message to the number, as it is to be shown."""
    nonces = range(question.nonce, question.nonce + question.count)
    return [_figures(question.server_seed, question.client_seed, nonce) for nonce in nonces]


def findings(question: Question) -> list[str]:
    of_seed = list(_about_the_seed(question))
    seems_right = of_seed in (["hash_matches"], ["no_hash"])
    return [*of_seed, *_about_the_number(question, seed_seems_right=seems_right)]


def _figures(server_seed: str, client_seed: str, nonce: int) -> dict[str, object]:
    digest = draw_bytes(server_seed, client_seed, nonce)
    fraction = draw_float(server_seed, client_seed, nonce)
    return {
        "nonce": nonce,
        "message": f"{client_seed}:{nonce}:0",
        "first": digest[:4].hex(),
        "rest": digest[4:].hex(),
        "bytes": ", ".join(map(str, digest[:4])),
        "word": int.from_bytes(digest[:4], "big"),
        "float": f"{fraction:.10f}",
        "product": f"{fraction * POCKETS:.10f}",
        "number": draw(server_seed, client_seed, nonce),
    }


def _about_the_seed(question: Question) -> Iterator[str]:
    seed, claimed = question.server_seed, question.server_seed_hash.lower()
    if not claimed:
        yield "no_hash"
        if _LIKE_A_SERVER_SEED.fullmatch(seed):
            if seed != seed.lower():
                yield "capitals"
        elif _LIKE_A_SERVER_SEED.fullmatch(question.client_seed):
            yield "seeds_swapped"
    elif commitment(seed) == claimed:
        yield "hash_matches"
    else:
        yield "hash_differs"
        if seed.lower() == claimed:
            yield "hash_as_seed"
        elif commitment(claimed) == seed.lower():
            yield "hash_and_seed_swapped"
        elif commitment(question.client_seed) == claimed:
            yield "seeds_swapped"
        elif commitment(seed.lower()) == claimed:
            yield "capitals"


def _about_the_number(question: Question, *, seed_seems_right: bool) -> Iterator[str]:
    def gives_it(nonce: int) -> bool:
        return draw(question.server_seed, question.client_seed, nonce) == question.number

    # With a wrong seed, a nonce fits only by chance, which must not look like a proof.
    if question.number is None:
        return
    if gives_it(question.nonce):
        if seed_seems_right:
            yield "number_matches"
        return
    yield "number_differs"
    if seed_seems_right and question.nonce > 0 and gives_it(question.nonce - 1):
        yield "nonce_one_less"
    elif seed_seems_right and gives_it(question.nonce + 1):
        yield "nonce_one_more"
