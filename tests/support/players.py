"""What a player does, through the real services, in few words."""

import itertools
import uuid
from datetime import date
from functools import cache

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group

from casino.accounts.players import register
from casino.idempotency import new_key
from casino.keys import decrypt
from casino.models import Player
from fairness import seeds
from fairness.draw import draw
from roulette import spin as roulette
from roulette.rules.bets import SpotEntry
from wallet import payments
from wallet.ledger import wallet_of

PASSWORD = "a long way round the wheel"


def dollars(amount):
    return round(amount * 100)


@cache
def _hashed_password():
    return make_password(PASSWORD)


def _account(**fields):
    unique = uuid.uuid4().hex[:10]
    name = f"{unique[:5]}x{unique[5:]}"  # seven digits in a row would be taken for a bank account
    defaults = {"email": f"{unique}@example.com", "first_name": "Pat", "last_name": name}
    return Player(password=_hashed_password(), **defaults | fields)


def make_player(*, funds=0, verified=True, **fields):
    player = register(_account(**{"date_of_birth": date(1985, 6, 15), **fields}))
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=verified)
    if funds:
        deposit(player, funds)
    return player


def make_staff(*groups, **fields):
    member = _account(is_staff=True, **fields)
    member.save()
    member.groups.set(Group.objects.get(name=name) for name in groups)
    return member


def deposit(player, amount, key=None):
    return payments.deposit(player=player, amount=amount, key=key or new_key())


def withdraw(player, amount, key=None):
    return payments.withdraw(player=player, amount=amount, key=key or new_key())


def balance(player):
    return wallet_of(player).balance


def spin(player, bets, table="european", key=None, **more):
    """`bets` is `{spot: cents}`, or a list of entries."""
    if isinstance(bets, dict):
        bets = [SpotEntry(str(spot), stake) for spot, stake in bets.items()]
    return roulette.spin(player=player, slug=table, entries=bets, key=key or new_key(), **more)


def rotate(player, client_seed="my seed"):
    seen = seeds.active_pair(player).next_server_seed_hash
    return seeds.rotate(player=player, client_seed=client_seed, next_server_seed_hash=seen)


def rig(player, *numbers):
    """Rotate to a client seed with which the next spins give these numbers.

    The site has no way to fix a result, so this reads the next server seed with the site's key, and
    searches. Each number makes the search 37 times longer: ask for three at most. In place of a
    number, a set stands for any of its members.
    """
    wanted = [{number} if isinstance(number, int) else set(number) for number in numbers]
    server_seed = decrypt(seeds.active_pair(player).sealed_next_server_seed, purpose="seeds")
    for client_seed in map(str, itertools.count()):
        if all(draw(server_seed, client_seed, n) in each for n, each in enumerate(wanted)):
            return rotate(player, client_seed)
    return None
