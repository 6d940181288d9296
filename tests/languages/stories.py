"""What happens to players on the walk. Every function named `story_…` is run, and then undone,
with any setting that it changed.

To add a page, bring a player into the state that it needs and call `walk.open(client, path)`.
The walk reads it, and tries the links and forms that it has not met. All typed text must be in
Greek letters, since the site shows it as typed.
"""

import re
import uuid
from contextlib import suppress
from datetime import date, timedelta
from unittest.mock import patch

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.test import Client, override_settings
from django.utils import timezone, translation

from backoffice import conversations, nights, voids
from backoffice.payouts import bounces
from backoffice.payouts.accounts import set_site_account
from casino import outbox, terms
from casino.accounts.owner import owner_link
from casino.brand import profile
from casino.brand.addresses import colours_url, picture_url
from casino.models import OutboundEmail
from fairness.shared.spins import close as close_spin
from fairness.shared.spins import open_spin
from responsible_gaming import breaks, returns
from responsible_gaming.closing import close_account
from responsible_gaming.conversations import PER_HOUR, begin
from roulette.models import Table
from roulette.nights import joining as night_joining
from roulette.table.favourites import save_favourite
from tests.support import payouts, players, shared
from tests.support.brand import invite, picture, publish, set_up_site
from tests.support.clients import Api
from tests.support.nights import guest_of, set_up
from tests.support.pages import client_for
from tests.support.players import PASSWORD, deposit, dollars, make_staff, rig, spin, withdraw
from tests.support.protection import exclude, make_review_due, play_for, set_limit, time_out
from tests.support.pseudo import PSEUDO
from tests.support.shared import slip_body
from wallet import pending

TABLE, WALLET, PROTECTION = "/roulette/french/", "/wallet/", "/protection/"


def make_player(**fields):
    name = "".join(chr(ord("α") + byte % 17) for byte in uuid.uuid4().bytes[:9])
    named = {
        "first_name": "Ζωή",
        "last_name": name,
        "language": PSEUDO,
    }
    return players.make_player(**{"funds": dollars(1000), **named, **fields})


def look_around(walk, player, *paths):
    """Try to play and to deposit, and read the pages that say why not."""
    api = Api(player)
    walk.read_response(api.spin({"red": dollars(20)}))
    walk.read_response(api.post("wallet/deposits/", {"amount": dollars(20)}))
    for path in paths:
        walk.open(api.client, path)


def story_of_writing_to_the_staff(walk, clock):
    player, officer = make_player(), make_staff("Compliance")
    client, round = client_for(player), spin(player, {"red": 100})
    form = {"kind": "question", "key": "1", "text": "Γιατί;"}
    walk.open(client, f"/contact/rounds/{round.pk}/")
    for wrong in ({"text": "α" * 5001}, {"text": ""}, {"account": "2"}):
        walk.open(client, "/contact/", form | wrong)
    begin(player=player, kind="dispute", round=round, text="Γιατί;")
    conversations.write_first(actor=officer, player=player, text="Γεια")
    for outcome in ("upheld", "partly_upheld", "not_upheld", "withdrawn"):
        talk = begin(player=player, kind="complaint", text="Γιατί;")
        conversations.decide(actor=officer, conversation=talk, outcome=outcome, text="Διότι")
    walk.open(client, "/contact/")
    for talk in player.conversations.all():
        walk.open(client, talk.url)
    for _ in range(PER_HOUR):
        begin(player=player, kind="question", text="Γιατί;")
    with override_settings(RATE_LIMITS=True):
        walk.open(client, "/contact/", form)


def story_of_a_visitor(walk, clock):
    client = Client()
    for path in ("/", "/nowhere/", TABLE, f"{TABLE}rules/", "/table/history/", owner_link()):
        walk.open(client, path)
    walk.open(client, "/fairness/verify/?server_seed=0&client_seed=1&nonce=0&count=2&number=5")
    walk.open(client, "/language/", {"language": "de"})
    walk.open(Client(enforce_csrf_checks=True), "/accounts/login/", {})
    walk.open(client, "/", headers={"Host": "192.0.2.1"})
    walk.open(client, "/accounts/login/", {"login": "?" * 300_000})
    walk.open(client, "/accounts/login/", {"login": "a@example.com", "password": "?"})
    person = {"first_name": "Ζωήζωήζωή", "email": "zoe@example.com", "date_of_birth": "1990-01-01"}
    for password in ("123", "password", "Ζωήζωήζωή", "zoe@example.com", PASSWORD):
        walk.open(
            client, "/accounts/signup/", person | {"password1": password, "password2": password}
        )
    for born in (date.today().isoformat(), "1700-01-01"):  # noqa: DTZ011
        walk.open(Client(), "/accounts/signup/", person | {"date_of_birth": born})


def story_of_an_operators_own_site(walk, clock):
    player, until = make_player(), timezone.now() + timedelta(days=1)
    looks = {"logo": picture(), "accent": "#8cf", "support_email": "help@example.com"}
    set_up_site("Τύχη", joining="invited", footer="Α", banner="Β", banner_until=until, **looks)
    walk.open(Client(), "/terms/")
    for kind in ("terms", "privacy"):
        publish(kind, **{PSEUDO: "Πρώτο"})
        publish(kind, el="Δεύτερο")
    client = client_for(player)
    for path in ("/privacy/", "/privacy/1/", "/terms/", "/terms/1/", "/terms/accept/", WALLET):
        walk.open(client, path)
    site = profile()
    for path in ("/manifest.webmanifest", colours_url(site), picture_url(site, "tab.png")):
        walk.open(client, path)
    page = Api(player)
    page.client.defaults["HTTP_SITE_PAGE"] = "1"
    walk.read_response(page.spin({"red": 100}))
    with translation.override(PSEUDO), suppress(terms.TermsChanged):
        terms.accept(player=player, version=1)
    walk.open(client, "/terms/accept/", {"accept_terms": "on", "terms_version": "1"})
    walk.open(client, "/terms/accept/", {"accept_terms": "on"})
    walk.open(client, "/terms/")
    for path in ("/accounts/signup/", "/join/unknown/", f"/join/{invite().token}/"):
        walk.open(Client(), path)
    set_up_site("Τύχη", joining="nobody")
    walk.open(Client(), "/accounts/signup/")


def story_of_an_evening_at_the_table(walk, clock):
    player = make_player()
    set_limit(player, "loss", "day", dollars(500))
    set_limit(player, "time", "week", 600)
    save_favourite(player=player, name="Τύχη", stakes={"red": 100})
    rig(player, 0, 0)
    imprisoned = spin(player, {"red": 200, "0": 100, "dozens-1-2": 200}, "french")
    held = spin(player, {"17": 100}, "french")
    players.rotate(player)
    voids.void_round(voided := spin(player, {"red": 100}))
    withdraw(player, 100)
    client = client_for(player)
    for path in (TABLE, "/", WALLET, PROTECTION, "/fairness/history/", "/fairness/"):
        walk.open(client, path)
    for path in ("/table/history/", "/table/statistics/", "/table/favourites/"):
        walk.open(client, path)
    for round in (imprisoned, held, voided):
        walk.open(client, f"/fairness/history/{round.id}/")
    for edit in ("place 17 9000000", "place red 1", "call voisins 100", "?"):
        walk.open(client, f"{TABLE}slip/", {"edit": edit})
    walk.open(client, "/accounts/download/?next=/wallet/statement.csv")

    play_for(player, clock, 50)
    clock.wait(minutes=11)
    look_around(walk, player, TABLE, "/protection/reminders/")
    clock.wait(hours=1)
    walk.open(client, WALLET)


def story_of_a_shared_table(walk, clock):
    player = make_player()
    client, salon = client_for(player), "/roulette/salon/"
    played = shared.put(player, {"red": 100})
    walk.open(client, salon)
    close_spin(played.spin)
    shared.next_spin(clock)
    dropped = shared.put(player, {"17": dollars(100)})
    withdraw(player, dollars(990))
    close_spin(dropped.spin)
    shared.next_spin(clock)
    round = f"/fairness/history/{player.rounds.get().id}/"
    for path in (
        salon,
        f"{salon}rules/",
        round,
        "/fairness/history/",
        "/fairness/history/dropped/",
    ):
        walk.open(client, path)


def story_of_refused_requests(walk, clock):
    api = Api(make_player(funds=dollars(5)))
    Table.objects.filter(slug="partage").update(status=Table.Status.PAUSED)
    Table.objects.filter(slug="european").update(max_spots=1)
    for table, bets in [
        *(("french", bets) for bets in ({}, {"?": 1}, {0: 1}, {0: 10**6}, {"red": 101}, {0: 900})),
        ("french", dict.fromkeys(("red", "odd", "low"), dollars(500))),
        ("european", {1: 100, 2: 100}),
        ("low-stakes", {"red": 100, "black": 100}),
        ("partage", {"red": 100}),
        ("nowhere", {"red": 100}),
    ]:
        walk.read_response(api.spin(bets, table))
    for path, body in [
        *(("wallet/deposits/", {"amount": each}) for each in (1, 100, 200, "1", None, 10**13)),
        *(("wallet/deposits/", each) for each in (b"{", [])),
        *(("tables/french/quote/", {"bets": each}) for each in (1, [1] * 501, [{"spot": 1}])),
        *(
            ("seeds/rotate/", {"client_seed": each, "next_server_seed_hash": "0"})
            for each in (1, "", "1", "é", "\0", "\ud800", "1" * 65)
        ),
    ]:
        walk.read_response(api.post(path, body, key="one"))
    walk.read_response(api.post("wallet/deposits/", {"amount": 100}, key="1" * 65))
    walk.read_response(api.get("rounds/?cursor=?"))
    walk.read_response(api.send("DELETE", "wallet/", b"", {}))
    walk.read_response(api.client.post("/api/v1/wallet/deposits/", "", "?/?"))
    for typed in ("€5", "1.000", "1.001", "0"):
        walk.open(api.client, WALLET, {"kind": "withdrawal", "amount": typed, "key": "1"})
    walk.open(api.client, f"{WALLET}?start=2027-02-01&end=2027-01-01")
    walk.open(client_for(make_staff()), WALLET)
    settings.RATE_LIMITS = True
    for _ in range(11):
        walk.open(api.client, "/wallet/statement.csv")


def story_of_bank_transfers(walk, clock):
    player = make_player()
    settings.CASHIER = "bank"
    pending.confirm_deposit(deposit(player, 100), received=100)
    pending.reject_deposit(deposit(player, 100))
    pending.lapse_deposit(deposit(player, 100))
    pending.mark_paid(withdraw(player, 100))
    for kind in ("deposit", "withdrawal"):
        walk.open(client_for(player), WALLET, {"kind": kind, "amount": "5", "key": "1"})


def story_of_payouts(walk, clock):
    player, path = make_player(), "/wallet/payout-account/"
    settings.CASHIER = "bank"
    api, owed, finance = Api(player), withdraw(player, 100), make_staff("Finance")
    typed = {"holder": "Ζωή", "password": PASSWORD}
    walk.open(api.client, WALLET)
    for wrong in (
        {"holder": "?"},
        {"password": "?"},
        {},
        {"iban": "1"},
        {"iban": "1", "account_number": "1"},
        {"iban": payouts.iban_of(1), "bank_code": "1"},
        {"account_number": "1"},
        {"account_number": "12345678"},
        {"account_number": "12345678", "bank_code": "200000"},
    ):
        walk.open(api.client, path, typed | wrong)
    payouts.approved_batch(finance, owed)
    walk.open(api.client, path)
    bounces.record_failure(actor=finance, owed=owed, reason="Λάθος")
    payouts.hold(owed)
    site = {"holder": "Ρουλέτα", "account_number": "87654321", "bank_code": "200000"}
    set_site_account(actor=finance, reason="Νέος", **site)
    deposit(player, 100)
    walk.open(api.client, WALLET)
    for payment in player.payments.all():
        walk.read_response(api.post(f"wallet/payments/{payment.id}/cancel/"))
    walk.open(api.client, WALLET)
    withdraw(player, players.balance(player))
    close_account(player=player)
    walk.open(owner := Client(), "/accounts/login/", {"login": player.email, **typed})
    walk.open(owner, path)


def story_of_limits(walk, clock):
    for kind in ("deposit", "loss", "wager", "time"):
        player = make_player()
        set_limit(player, kind, "day", 1 if kind == "time" else dollars(10))
        spin(player, {"red": 100})
        clock.wait(minutes=2)
        look_around(walk, player)
    for _ in range(2):
        clock.wait(seconds=50)
        look_around(walk, player)
    set_limit(player, "time", "day", 60)
    walk.read_response(Api(player).post("limits/time/day/confirm/"))
    walk.open(client_for(player), PROTECTION)
    clock.wait(hours=25)
    make_review_due(player)
    walk.open(client_for(player), PROTECTION)


def story_of_stricter_sites(walk, clock):
    player = make_player()
    for settings.JURISDICTION in ("gb", "se"):
        clock.wait(minutes=1)
        look_around(walk, player)
        look_around(walk, player, WALLET, PROTECTION, "/responsible-gambling/", TABLE)
    settings.VERIFIED_EMAIL_REQUIRED = True
    look_around(walk, make_player(verified=False, funds=0), WALLET)


def story_of_breaks(walk, clock):
    player, staff = make_player(), make_staff()
    time_out(player)
    look_around(walk, player, PROTECTION, TABLE)
    breaks.suspend(actor=staff, player=player, reason="Λόγος")
    look_around(walk, player, PROTECTION)
    exclude(player)
    look_around(walk, player, PROTECTION)
    look_around(walk, make_player(last_name=player.last_name, funds=0), PROTECTION)
    clock.wait(days=200)
    walk.open(client_for(player), PROTECTION)
    request = returns.ask_to_return(player=player)
    walk.open(client_for(player), PROTECTION)
    returns.decide_return(actor=staff, request=request, approve=True, reason="Λόγος")
    walk.open(client_for(player), PROTECTION)


def story_of_an_account(walk, clock):
    player = make_player()
    client = client_for(player)
    walk.open(client, "/accounts/reauthenticate/")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for path in ("/accounts/", "/accounts/2fa/totp/activate/"):
        walk.open(client, path)
    walk.open(client, "/accounts/email/", {"action_add": "", "email": "new@example.com"})
    key = EmailConfirmationHMAC(EmailAddress.objects.get(email="new@example.com")).key
    for each in (key, "0"):
        walk.open(client, f"/accounts/confirm-email/{each}/")

    Client().post("/accounts/password/reset/", {"email": player.email})
    link = re.search(r"/accounts/\S+", outbox.body_of(OutboundEmail.objects.get()))[0]
    walk.open(Client(), link)
    walk.open(Client(), "/accounts/password/reset/key/0-0/")

    TOTP.activate(player, generate_totp_secret())
    RecoveryCodes.activate(player)
    for path in ("/accounts/2fa/", "/accounts/2fa/reauthenticate/"):
        walk.open(client, path)
    walk.open(Client(), "/accounts/login/", {"login": player.email, "password": PASSWORD})


def story_of_a_closed_account(walk, clock):
    player = make_player(funds=0)
    close_account(player=player)
    walk.open(Client(), "/accounts/login/", {"login": player.email, "password": PASSWORD})
    walk.open(Client(), "/accounts/password/reset/", {"email": player.email})


def story_of_a_club_night(walk, clock):
    night = set_up(name="Βραδιά", spins=2, started=False)
    host = make_staff("Operator", first_name="Ζωή", last_name="Βήτα")
    slug, screen = night.table.slug, night.screen_link.removeprefix(settings.SITE_URL)
    ann, bob, stranger = (
        Api(make_player(funds=funds)) for funds in (dollars(600), 0, dollars(200))
    )

    def look():
        standings = f"/roulette/{slug}/standings/"
        for path in (screen, f"{screen}live/", night.join_path):
            walk.open(Client(), path)
        for api in (stranger, bob, ann):
            for path in (night.join_path, standings, f"{standings}live/", f"/roulette/{slug}/"):
                walk.open(api.client, path)
            for version, stake in enumerate((500, 1), start=100):
                body = slip_body({"red": dollars(stake)}, open_spin(slug).server_seed_hash, version)
                walk.read_response(api.put(f"shared-tables/{slug}/slip/", body))

    walk.open(Client(), screen)
    walk.open(client_for(host), night.join_path)
    walk.open(ann.client, night.join_path)
    walk.open(ann.client, night.join_path, {"nickname": "Άννα"})
    for nickname in ("Άννα", "α" * 21, "α\u202e", "…", "Βάσω"):
        walk.open(bob.client, night.join_path, {"nickname": nickname})
    for letter in "αβγδεζηθικ":
        guest_of(night, letter, make_player())
    with patch.object(night_joining, "MOST_GUESTS", 1):
        walk.open(stranger.client, night.join_path, {"nickname": "Γιώτα"})
    look()
    nights.remove_nickname(actor=host, guest=night.guests.get(number=1))
    nights.remove_guest(actor=host, guest=night.guests.get(number=2))
    for step in (nights.start, nights.pause, nights.end):
        step(actor=host, night=night)
        look()
        if (running := open_spin(slug)).closes_at:
            clock.set(running.closes_at)
            close_spin(running)  # a request cannot, inside the walk's transaction
            clock.set(open_spin(slug).opens_at)
