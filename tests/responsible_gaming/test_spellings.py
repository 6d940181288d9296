"""Coming back under another spelling, and second accounts during a break."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from backoffice.search import players_matching
from casino.models import Player
from responsible_gaming import breaks, identity
from responsible_gaming.models import IdentityMatch
from responsible_gaming.resemblance import Name, mailbox, names_resemble
from tests.support.pages import Form, client_for
from tests.support.players import deposit, make_player, make_staff
from tests.support.protection import exclude, refused, time_out

ONE_PERSON = """
Anna|Berg = Anna Maria|Berg = Anna|Breg = Berg|Anna = A.|Berg = Anna|Berg-Lund
Anna|Berg = Anna|B. = Anna M.|Berg = Anna|Maria Berg = Anna Berg| = Dr Anna|von Berg
Anna|Berg = Anna Maria|Breg = Nana|Berg = Annie|Berg = Анна|Берг = Anna Berg|Lund
Anna Maria|Berg = Annamaria|Berg = A. M.|Berg = Maria|Berg = Anna|Lund Berg = Maria-Anna|Berg
Jürgen|Möller = Juergen|Moeller = Jurgen|Moller = Juergen|Moellre = J|Moeller
Søren|Åberg = Soeren|Aaberg = Soren|Aberg
Hans|Weiß = Hans|Weiss = Johannes|Weiss
Jan|van der Berg = Jan|Vanderberg = Jan|Berg = Jan|von Berg = Jan|Berg, van der = Jan|v.d. Berg
Seán|O’Dowd = Sean|O'Dowd = Sean|ODowd = Sean|Dowd = Sean Patrick|O Dowd
José Luis|García López = Jose|Garcia = Pepe|García = Jose L.|Garcia-Lopez = Jose|Garcia L.
Robert|McDonald = Bob|MacDonald = Rob|Mc Donald = Bob|McDonlad
Matthias|Keller = Matti|Keller = Mathias|Keler
Юрий|Чайковский = Yuri|Tchaikovsky = Jurij|Tschaikowski
Александр|Иванов = Alexander|Ivanov = Sasha|Iwanow
Mohammed|Al-Hassan = Muhammad|Alhasan = Mohamed|El Hassan
伟|王 = Wei|Wang = Wang|Wei
Sukarno| = SUKARNO| = Soekarno| = Sukrano| = Sukarno|Sukarno
"""
TWO_PEOPLE = """
Anna|Berg = Erik|Berg = Anna|Lund = Anna| = Berg| = E.|Berg = A.|B. = Astrid|Berg = Anna B.|Lund
Anna Maria|Berg = Eva Maria|Berg = Anna Sofia|Berg = Anna Maria|Lund = Anna K.|Berg
Anna M.|Berg = Maria|Berg = Anna|Meyer = Anna K.|Berg
Ana|García López = Ben|García López = Ana|García Ruiz
Jan|van der Berg = Jan|van der Meer = Piet|van der Berg
Emma|Berg = Eva|Berg = Ella|Berg
Amy|Lee = May|Lee
Christian|Berg = Christina|Berg = Christopher|Berg
Alexander|Berg = Alexandra|Berg
伟|王 = 芳|王
Sukarno| = Suharto| = S| = -|
"""


def pairs(table):
    for line in table.strip().splitlines():
        first, *others = (Name(*each.split("|")) for each in line.split(" = "))
        for other in others:
            yield from ((first, other), (other, first))


def test_one_persons_names_resemble_each_other():
    assert [pair for pair in pairs(ONE_PERSON) if not names_resemble(*pair)] == []


def test_twins_and_strangers_do_not():
    assert [pair for pair in pairs(TWO_PEOPLE) if names_resemble(*pair)] == []


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("a.berg@gmail.com", "ABerg+2@GoogleMail.com", True),
        ("anna@me.com", "anna@icloud.com", True),
        ("a_berg@pm.me", "a-berg@protonmail.com", True),
        ("anna@bücher.example", "anna@xn--bcher-kva.example", True),
        ("anna@example.com", '"anna"@ｅxample.com.', True),
        ("anna@hotmail.com", "anna@outlook.com", False),
        ("a-berg@example.com", "aberg@example.com", False),
        ("anna@bücher.example", "anna@bucher.example", False),
        ("anna@[127.0.0.1]", "anna@[127.0.0.2]", False),
    ],
)
def test_the_spellings_of_an_address(one, other, is_same):
    assert (mailbox(one) == mailbox(other)) is is_same


def test_another_spelling_is_held_beside_an_exclusion(clock, db):
    exclude(make_player(first_name="Jürgen", last_name="Möller", email="jm@gmail.com"))

    by_name = make_player(first_name="Juergen Karl Moeller", last_name="")
    by_address = make_player(email="jm@googlemail.com", date_of_birth=date(1970, 2, 3))

    assert refused(deposit, by_name, 500) == refused(deposit, by_address, 500) == "under_review"


def test_keys_that_the_released_version_stored_still_match(clock, db):
    anna = make_player()
    anna.mailboxes.create(address="anna@googlemail.com")
    exclude(anna)
    migration = import_module("responsible_gaming.migrations.0008_spellings_of_domains")

    migration.add_keys(apps, None)

    again = make_player(email="anna@gmail.com", date_of_birth=date(1970, 2, 3))
    assert refused(deposit, again, 500) == "under_review"


@pytest.fixture
def two_accounts(clock, db):
    return make_player(email="anna@example.com"), make_player(email="anna+2@example.com")


def test_a_time_out_holds_a_second_account_for_as_long_as_it_lasts(two_accounts, clock):
    first, second = two_accounts
    for _ in range(2):
        time_out(first)
        clock.wait(hours=23)
        assert refused(deposit, second, 500) == "under_review"
        clock.wait(hours=2)
        deposit(second, 500)


def test_a_suspension_holds_a_second_account_until_it_is_lifted(two_accounts, clock):
    first, second = two_accounts
    suspension = breaks.suspend(actor=make_staff(), player=first, reason="Checks")
    clock.wait(days=90)
    assert refused(deposit, second, 500) == "under_review"

    breaks.lift_suspension(suspension, proposed_by=make_staff(), approved_by=make_staff())

    deposit(second, 500)


def test_an_exclusion_makes_a_temporary_hold_last(two_accounts, clock):
    first, second = two_accounts
    time_out(first)
    exclude(first)
    clock.wait(days=2)

    assert refused(deposit, second, 500) == "under_review"


def upgrade():
    migration = import_module("responsible_gaming.migrations.0012_holds_for_breaks_in_force")
    migration.hold_second_accounts(apps, None)


def test_an_upgrade_holds_second_accounts_against_the_breaks_in_force(two_accounts, clock):
    paused, beside_a_pause = two_accounts
    rested, beside_one_that_is_over = (make_player(email=f"bo+{n}@example.com") for n in (1, 2))
    names = [("Anna", "Berg"), ("Anna", "Breg"), ("Erik", "Berg")]
    excluded, respelt, twin = (make_player(first_name=a, last_name=b) for a, b in names)
    time_out(rested)
    clock.wait(days=2)
    time_out(paused)
    exclude(excluded)
    IdentityMatch.objects.all().delete()  # the released version made none of these

    upgrade()

    held = IdentityMatch.objects.values_list("player", "other", "ground")
    assert set(held) == {(beside_a_pause.pk, paused.pk, "email"), (respelt.pk, excluded.pk, "name")}
    assert refused(deposit, beside_a_pause, 500) == "under_review"
    clock.wait(days=2)
    assert refused(deposit, respelt, 500) == "under_review"
    for free in (beside_a_pause, beside_one_that_is_over, twin):
        deposit(free, 500)


def test_an_upgrade_leaves_a_match_that_staff_have_cleared(two_accounts, clock):
    first, second = two_accounts
    exclude(first)
    clock.wait(days=1)
    identity.clear_match(actor=make_staff(), match=second.matches.get())

    upgrade()

    assert [match.status for match in second.matches.all()] == ["cleared"]


def test_the_desk_finds_a_name_however_it_is_typed(db):
    names = {
        ("Seán", "O’Dowd"): ["O'Dowd", "odowd", "sean o dowd"],
        ("Jürgen", "Weiß"): ["Juergen", "jurgen weiss"],
        ("Soeren", "Berg-Lund"): ["Søren", "berg lund", "Berg–Lund"],
        ("Юрий", ""): ["юрий", "Yuriy"],
    }
    for (first_name, last_name), terms in names.items():
        player = make_player()
        player.first_name, player.last_name = first_name, last_name
        player.save(update_fields=["first_name", "last_name"])
        for term in terms:
            assert list(players_matching(term)) == [player], term
    assert Player.objects.count() == len(names)
    assert not players_matching("%")


def test_the_desk_takes_a_single_name_and_finds_it(db):
    client = client_for(make_staff(is_superuser=True))
    path = f"/admin/casino/player/{make_player().pk}/correct/"
    answers = {"first_name": "Sukarno", "last_name": "", "reason": "Passport"}

    client.post(path, Form(client.get(path)).values | answers)

    assert [each.get_full_name() for each in players_matching("sukarno")] == ["Sukarno"]
