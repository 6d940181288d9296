from datetime import date

import pytest
from allauth.account.models import EmailAddress
from allauth.account.signals import email_changed

from responsible_gaming import identity
from responsible_gaming.closing import close_account
from responsible_gaming.resemblance import names_resemble
from tests.support.clients import Api, refusal
from tests.support.players import deposit, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import exclude, refused, time_out

pytestmark = pytest.mark.usefixtures("clock", "db")

ELSEWHEN = date(1970, 2, 3)


@pytest.fixture
def anna(clock, db):
    return make_player(email="anna.berg@example.com", first_name="Anna", last_name="Bergström")


def is_held(player):
    return refusal(Api(player).post("wallet/deposits/", {"amount": 500})) == (422, "under_review")


@pytest.mark.parametrize(
    "name",
    [
        "ANNA BERGSTRÖM",
        "Anna Bergstrom",
        "Bergström Anna",
        "Hanna Bergström",
        "Ana Bergström",
        "Anna Bergstrøm",
        "Bergstrom Enna",
        "Anna Berg-Ström",
        "An\u200bna Bergströn",
    ],
)
def test_names_that_resemble(name):
    assert names_resemble("Anna Bergström", name)
    assert names_resemble(name, "Anna Bergström")


@pytest.mark.parametrize("name", ["Hanne Bergström", "Anne Bergströn", "Anna Berg", "Li Wu", "-"])
def test_names_that_do_not(name):
    assert not names_resemble("Anna Bergström", name)


@pytest.mark.parametrize(
    "again",
    [
        {"email": "anna.berg+new@example.com", "date_of_birth": ELSEWHEN},
        {"email": "A.nnaBerg@Example.com", "date_of_birth": ELSEWHEN},
        {"first_name": "Anne", "last_name": "Bergström"},
    ],
)
@pytest.mark.parametrize("leave", [exclude, time_out, lambda player: close_account(player=player)])
def test_someone_who_signs_up_again_is_held(anna, leave, again):
    leave(anna)

    assert is_held(make_player(**again))


def test_strangers_are_not_held(anna):
    exclude(anna)

    assert not is_held(make_player(first_name="Omar", last_name="Haddad"))
    assert not is_held(
        make_player(first_name="Anna", last_name="Bergström", date_of_birth=ELSEWHEN)
    )
    assert not is_held(make_player(email="anna.berg@example.org"))


def test_resembling_someone_whose_time_out_is_over_holds_nobody(anna, clock):
    time_out(anna)
    clock.wait(hours=25)

    assert not is_held(make_player(email="anna.berg+new@example.com"))


def test_an_account_made_beforehand_is_held_when_the_exclusion_starts_and_can_withdraw(anna):
    spare = make_player(email="anna.berg+spare@example.com", funds=dollars(50))

    exclude(anna)

    answer = Api(spare).spin({"red": 100}).json()
    assert answer == {
        "code": "under_review",
        "message": "Your account is under review. You can still withdraw your balance.",
    }
    withdraw(spare, dollars(50))


def test_changing_the_excluded_accounts_address_does_not_free_the_old_one(anna):
    exclude(anna)
    anna.email = "elsewhere@example.com"
    anna.save()
    email_changed.send(EmailAddress, user=anna)

    assert is_held(make_player(email="anna.berg@example.com", verified=False))
    assert is_held(make_player(email="elsewhere+2@example.com"))


def test_a_cleared_name_does_not_cover_a_later_address(anna):
    exclude(anna)
    twin = make_player(first_name="Hanna", last_name="Bergström")
    identity.clear_match(actor=make_staff(), match=twin.matches.get())

    twin.email = "anna.berg+2@example.com"
    twin.save()
    email_changed.send(EmailAddress, user=twin)

    assert is_held(twin)


def test_a_hold_lasts_until_it_is_cleared_and_returns_with_a_new_exclusion(anna, clock):
    exclude(anna)
    twin = make_player(first_name="Hanna", last_name="Bergström")
    identity.confirm_match(actor=make_staff(), match=twin.matches.get(), reason="Same voice")
    assert is_held(twin)

    identity.clear_match(actor=make_staff(), match=twin.matches.get())
    email_changed.send(EmailAddress, user=twin)
    deposit(twin, dollars(5))

    clock.wait(days=1)
    exclude(anna, months=60)
    assert refused(spin, twin, {"red": 100}) == "under_review"
