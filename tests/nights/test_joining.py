"""Joining by the link: the deposit, the nickname, and signing up as a roomful."""

import pytest
from django.test import Client

from backoffice import nights
from backoffice.erasure.details import erase
from casino.models import AuditEvent, Player, SiteProfile
from casino.refusals import Invalid, Refusal
from responsible_gaming.closing import close_account
from responsible_gaming.records import own_data
from roulette.models import Night
from roulette.nights import joining, refusals
from tests.support.nights import guest_of, table_of
from tests.support.pages import client_for, text_of
from tests.support.players import PASSWORD, balance, dollars, make_player, withdraw
from tests.support.protection import set_limit, time_out


def sign_up(client, n, born="1990-01-01"):
    name = "".join(chr(97 + int(digit)) * 3 for digit in f"{n:03}")
    person = {"first_name": name, "email": f"{name}@example.com", "date_of_birth": born}
    return client.post("/accounts/signup/", person | {"password1": PASSWORD, "password2": PASSWORD})


def following(night):
    client = Client()
    client.get(night.join_path)
    return client


def let_in(who):
    SiteProfile.objects.update_or_create(defaults={"joining": who})


@pytest.mark.parametrize(("had", "has"), [(0, 100), (30, 100), (99.5, 100.5), (250, 250)])
def test_joining_deposits_what_the_stack_needs(night, had, has):
    guest = guest_of(night, "Ann", make_player(funds=dollars(had)))

    assert balance(guest.player) == dollars(has)
    assert table_of(night) == [(1, "Ann", dollars(100))]


def test_a_deposit_limit_keeps_a_guest_out_and_is_on_the_record(night):
    player = make_player()
    set_limit(player, "deposit", "day", dollars(50))

    page = client_for(player).post(night.join_path, {"nickname": "Ann"})

    assert page.status_code == 422
    assert "deposit limit" in text_of(page)
    assert (balance(player), table_of(night)) == (0, [])
    assert player.attempts.get().code == "deposit_limit"


@pytest.mark.parametrize("funds", [0, dollars(100)])
def test_nobody_joins_during_a_break(night, funds):
    player = make_player(funds=funds)
    time_out(player)

    with pytest.raises(Refusal) as refused:
        guest_of(night, "Ann", player)
    assert "time" in refused.value.code


def test_in_gb_the_offer_of_a_limit_comes_before_the_deposit(night, settings):
    settings.JURISDICTION = "gb"
    client = client_for(make_player())

    assert 'name="nickname"' not in client.get(night.join_path).text
    assert "I choose not to set a deposit limit" in client.get(night.join_path).text
    assert client.post(night.join_path, {"nickname": "Ann"}).status_code == 422
    assert not night.guests.exists()

    client.post("/protection/offer/decline/")
    client.post(night.join_path, {"nickname": "Ann"})
    assert night.guests.get().nickname == "Ann"


def test_a_nickname_is_tidied_and_a_bad_one_costs_nothing(night):
    assert guest_of(night, "  Zoe\u0308\u00a0 B ").nickname == "Zoë B"
    assert guest_of(night, "👩\u200d🚀").nickname == "👩\u200d🚀"
    player = make_player()
    for name, why in {
        "ZOË  b": "Another guest",
        "x" * 21: "20 characters",
        "ab\u202ecd": "hidden character",
        "\u200d.": "needs a letter",
    }.items():
        with pytest.raises(Invalid, match=why):
            guest_of(night, name, player)

    assert balance(player) == 0


def test_a_full_night_takes_nobody_more(night, monkeypatch):
    monkeypatch.setattr(joining, "MOST_GUESTS", 1)
    guest_of(night, "Ann")

    with pytest.raises(refusals.NightFull):
        guest_of(night, "Bob")


def test_a_nickname_is_in_the_players_download_and_goes_with_erasure(night, host, clock):
    guest = guest_of(night, "Zebedee")
    nights.remove_guest(actor=host, guest=guest)
    assert "Quiz night,Zebedee" in "".join(dict(own_data(guest.player))["club-nights.csv"])

    withdraw(guest.player, dollars(100))
    close_account(player=guest.player)
    clock.wait(days=4000)
    erase(guest.player)

    guest.refresh_from_db()
    assert guest.shown_name == "Guest 1"
    assert "Zebedee" not in str(list(AuditEvent.objects.values()))


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.soak
def test_sixty_behind_one_address_join_in_a_minute_and_others_are_throttled_as_ever(
    night, settings
):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, {}
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for n in range(60):
        phone = following(night)
        assert sign_up(phone, n).url == night.join_path
        assert phone.post(night.join_path, {"nickname": n}).url == night.table.get_absolute_url()

    assert len(table_of(night)) == 60
    strangers = [Client().post("/accounts/signup/").status_code for _ in range(21)]
    assert strangers == [200] * 20 + [429]
    phone = following(night)
    assert [phone.post("/accounts/signup/").status_code for _ in range(121)][-2:] == [200, 429]


def test_the_link_is_an_invitation_for_adults_while_the_night_lasts(night, host):
    let_in("invited")
    sign_up(Client(), 1)
    sign_up(following(night), 2, born="2020-01-01")
    sign_up(following(night), 3)
    late = following(night)
    nights.end(actor=host, night=night)
    sign_up(late, 4)

    assert [each.first_name for each in Player.objects.filter(is_staff=False)] == ["aaaaaaddd"]


def test_the_link_neither_beats_nobody_new_nor_makes_accounts_without_end(night):
    let_in("nobody")
    sign_up(following(night), 1)
    assert "already have an account" in text_of(Client().get(night.join_path))
    let_in("invited")
    Night.objects.update(sign_ups=joining.MOST_SIGN_UPS - 1)
    for n in (2, 3):
        sign_up(following(night), n)

    assert [each.first_name for each in Player.objects.filter(is_staff=False)] == ["aaaaaaccc"]
