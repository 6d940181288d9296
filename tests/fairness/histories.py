"""An honest history, and the ways in which a site that holds the signing key could falsify it."""

import hashlib
import json
from dataclasses import dataclass

from casino.lock import locked
from fairness import export, rounds, seeds, signing
from roulette import prison
from roulette.rules.wheel import RED
from tests.support.players import dollars, make_player, rig, rotate, spin
from wallet import corrections

MARKUP = """<img src=x onerror="alert(1)">:'\\:0"""
BLACK = set(range(1, 37)) - RED


def play_honestly():
    """Return the player, and the rounds by name. `secret` is on the seed that is still in play."""
    player = make_player(funds=dollars(1000))
    rig(player, 17, 0, RED)
    played = {
        "win": spin(player, {17: 1000, "17-20": 1000, "dozen-2": 1000, "red": 2500}),
        "jailed": spin(player, {"red": 1000, "black": 500, 0: 100}, "french"),
        "freed": spin(player, {"dozens-1-2": 200}, "french"),
    }
    rig(player, 0, 0)
    played["halved"] = spin(player, {"odd": 1000}, "partage")
    played["deep"] = spin(player, {"black": 700}, "french")
    rig(player, 0, BLACK)
    played["voided"] = spin(player, {"high": 300, 0: 100}, "french")
    void(played["voided"], owed=400 - 3600, off_table=300)
    played["held"] = spin(player, {}, "french")
    prison.refund_prisoners(player=player, reason="table_retired")
    seeds.retire(player)
    rotate(player, MARKUP)
    played |= {name: spin(player, {"low": 100}) for name in ("first", "middle", "last")}
    rotate(player)
    played["secret"] = spin(player, {"even": 100})
    return player, {name: str(round.id) for name, round in played.items()}


def void(round, *, owed, off_table):
    with locked(round.player):
        prisoners = prison.remove_for_void(round)
        moved = corrections.undo_round(
            player=round.player, owed=owed, off_table=off_table, reference=round.id
        )
        rounds.mark_void(round, amount=moved, shortfall=moved - owed, prisoners=prisoners)


def exported(player):
    return json.loads("".join(export.history(player)))


class Forgery:
    """A history's payloads, to be changed at will and then signed with the site's real key."""

    def __init__(self, history, ids=None):
        self.history = history
        self.ids = ids or {}
        self.payloads = [json.loads(each["payload"]) for each in history["receipts"]]

    def round(self, name):
        return next(each for each in self.payloads if each.get("id") == self.ids.get(name, name))

    def of_type(self, type):
        return [each for each in self.payloads if each["type"] == type]

    def signed(self):
        receipts, last = [], self.payloads[0]["previous"]
        for payload in self.payloads:
            receipts.append(sign(payload | {"previous": last}))
            last = hashlib.sha256(receipts[-1]["payload"].encode()).hexdigest()
        count = self.history.get("skipped", 0) + len(receipts)
        head = json.loads(self.history["head"]["payload"]) | {"count": count, "last": last}
        return self.history | {"receipts": receipts, "head": sign(head)}


def sign(payload):
    return signing.sign(json.dumps(payload, separators=(",", ":")))


@dataclass(frozen=True)
class Cheat:
    change: object
    kind: str
    round: str | None
    """The name of the round that the first fault must name."""
    words: str

    def __str__(self):
        return self.change.__name__


CHEATS = []


def cheat(*expected):
    return lambda change: CHEATS.append(Cheat(change, *expected))


@cheat("number", "win", "Its number is 2, but its seeds give 17")
def a_changed_number(site):
    round = site.round("win")
    round.update(number=2, returned=0)
    for bet in round["bets"]:
        bet.update(returned=0, outcome="lost")


@cheat("payout", "win", "10.00 on 17 returned 350.00 (won), but is due 360.00 (won)")
def a_short_payout(site):
    site.round("win")["bets"][0]["returned"] -= 1000
    site.round("win")["returned"] -= 1000


@cheat("nonce", "win", "only uses up a nonce")
def an_empty_round_that_burns_a_winning_nonce(site):
    site.round("win").update(bets=[], staked=0, returned=0)


@cheat("payout", "win", "569.99 was returned, but its bets add up to 570.00")
def a_short_total(site):
    site.round("win")["returned"] -= 1


@cheat("payout", "halved", "returned 0.00 (lost), but is due 5.00 (halved)")
def no_half_back_on_zero(site):
    site.round("halved")["bets"][0].update(returned=0, outcome="lost")
    site.round("halved")["returned"] = 0


@cheat("payout", "deep", "zero rule is not the one")
def a_table_that_drops_its_prison(site):
    site.round("deep")["zero_rule"] = "none"
    site.round("deep")["bets"][0]["outcome"] = "lost"


@cheat("prisoner", "freed", "A prisoner vanished: it leaves out the prisoner on red")
def a_prisoner_that_vanishes(site):
    round = site.round("freed")
    round["prisoners"] = [each for each in round["prisoners"] if each["spot"] != "red"]
    round["returned"] -= 1000


@cheat("prisoner", "held", "(lost), but is due 0.00 (held)")
def a_prisoner_lost_too_soon(site):
    site.round("held")["prisoners"][0].update(outcome="lost", depth=0)


@cheat("prisoner", None, "which was not waiting with that stake")
def a_short_refund(site):
    site.of_type("refund")[0]["prisoners"][0]["stake"] -= 100


@cheat("void", "voided", "comes to -32.00")
def a_void_that_takes_too_much(site):
    site.of_type("void")[0]["amount"] -= 400


@cheat("nonce", "last", "Its nonce is 3, not 2: a nonce was skipped")
def a_skipped_nonce(site):
    site.round("last")["nonce"] = 3


@cheat("nonce", "last", "Its nonce is 1, not 2: a nonce was repeated")
def a_repeated_nonce(site):
    site.round("last").update(site.round("middle") | {"id": site.round("last")["id"]})


@cheat("nonce", "last", "a round left out")
def a_round_left_out(site):
    site.payloads.remove(site.round("middle"))


@cheat("commitment", None, "does not match its commitment")
def a_seed_that_does_not_match(site):
    site.of_type("rotation")[-1]["revealed_server_seed"] = "0" * 64


@cheat("commitment", None, "does not match its commitment")
def a_seed_kept_back(site):
    site.of_type("retirement")[0]["revealed_server_seed"] = None


@cheat("next_seed", None, "The next server seed was swapped")
def a_swapped_next_seed(site):
    site.of_type("rotation")[-2]["next_server_seed_hash"] = "f" * 64


@cheat("seeds", "middle", "Its client seed is not the one set at the rotation")
def another_client_seed(site):
    site.round("middle")["client_seed"] = "the site's choice"


@cheat("seeds", "secret", "Its server seed is not the active one")
def a_round_on_a_revealed_seed(site):
    site.round("secret")["server_seed_hash"] = site.round("last")["server_seed_hash"]


@cheat("malformed", "first", '"nonce" is missing or is not a whole number')
def a_nonce_as_text(site):
    site.round("first")["nonce"] = "0"


def edited(history):
    receipt = history["receipts"][2]
    receipt["payload"] = receipt["payload"].replace('"number":17', '"number":18')


def reordered(history):
    history["receipts"][2:4] = history["receipts"][3:1:-1]


TAMPERINGS = {
    "edited": (edited, "Receipt 3 (round", "signature does not match"),
    "reordered": (reordered, "Receipt 3 (round", "does not follow the receipt before it"),
    "start cut off": (lambda h: h["receipts"].pop(0), "Receipt 1", "does not follow"),
    "end cut off": (lambda h: h["receipts"].pop(), "The head", "it was cut short"),
    "emptied": (lambda h: h["receipts"].clear(), "The head", "it was cut short"),
    "no head": (lambda h: h.pop("head"), "The head", "It is missing"),
    "false head": (lambda h: h.update(head=h["receipts"][-1]), "The head", "in the head's place"),
    "no keys": (lambda h: h["keys"].clear(), "Receipt 1", "key that is not listed"),
    "not a receipt": (lambda h: h["receipts"].insert(1, [7]), "Receipt 2", "JSON object"),
}

RESAVINGS = {
    "BOM": lambda history: json.dumps(history).encode("utf-8-sig"),
    "CRLF": lambda history: json.dumps(history, indent=2).replace("\n", "\r\n").encode(),
    "UTF-16": lambda history: json.dumps(history).encode("utf-16"),
    "UTF-16BE": lambda history: ("\ufeff" + json.dumps(history)).encode("utf-16-be"),
    "UTF-16 without BOM": lambda history: json.dumps(history).encode("utf-16-le"),
    "tabs, sorted": lambda history: json.dumps(history, indent="\t", sort_keys=True).encode(),
}

_OPENING = b'{"format": "fairwheel-history", "version": '
UNREADABLE = {
    "empty": (b"", "is empty"),
    "only a BOM": (b"\xef\xbb\xbf\r\n", "is empty"),
    "other JSON": (b'{"name": "left-pad"}', "not an exported Fairwheel history"),
    "a list": (b"[]", "not an exported Fairwheel history"),
    "later version": (_OPENING + b"3}", "later than version"),
    "no version": (_OPENING + b"true}", "which version"),
    "nested": (b"[" * 200_000 + b"]" * 200_000, "The file is"),
    "broken off": (_OPENING + b'1, "receipts": [{"payl', "broke off"),
    "binary": (b"PK\x03\x04\xff\xfe\x80", "not JSON"),
    "endless number": (b"9" * 10_000, "The file is"),
    "no receipts": (_OPENING + b'1, "receipts": 5}', "no list of receipts"),
    "bad key": (_OPENING + b'1, "receipts": [], "keys": [{"id": "a", "public_key": "?"}]}', "keys"),
}
