"""Who may join."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from django.test import Client

from casino.models import Invitation, Player
from casino.monitoring.logs import without_secrets
from tests.support.brand import invite, set_up_site
from tests.support.pages import client_for, text_of
from tests.support.players import PASSWORD, make_staff
from tests.support.sites import sign_up_form, visitor

SIGN_UP = "/accounts/signup/"


def invited(invitation):
    client = Client()
    client.get(f"/join/{invitation.token}/")
    return client


def joins(client, name):
    form = sign_up_form(name)
    client.post(SIGN_UP, form)
    return Player.objects.filter(email=form["email"]).exists()


def test_a_closed_site_takes_nobody_new_and_keeps_its_players(player):
    set_up_site(joining="nobody")

    assert "takes no new players" in text_of(Client().get(SIGN_UP))
    assert not joins(Client(), "ada")
    assert not joins(invited(invite()), "ada")
    signing_in = {"login": player.email, "password": PASSWORD}
    assert Client().post("/accounts/login/", signing_in).url == "/"


def test_a_link_admits_as_many_as_it_has_places(desk):
    set_up_site(joining="invited")
    page = desk.post("/admin/invitations/", {"places": 2, "days": 7}, follow=True)
    invitation = Invitation.objects.get()
    link = f"/join/{invitation.token}/"
    first, second, third = (invited(invitation) for _ in range(3))

    assert link in page.text
    assert link not in client_for(make_staff("Auditor")).get("/admin/invitations/").text
    assert invitation.token not in without_secrets(f"GET {link}")
    assert "By invitation only" in text_of(Client().get(SIGN_UP))
    assert not joins(Client(), "eve")
    first.post(SIGN_UP, sign_up_form("ada", born="2020-01-01"))  # a refused form takes no place
    assert [joins(first, "ada"), joins(second, "bo"), joins(third, "cy")] == [True, True, False]
    assert "ended or been used up" in text_of(Client().get(link))


def test_a_link_stops_when_it_is_withdrawn_or_ends(clock, desk):
    set_up_site(joining="invited")
    withdrawn = invite()
    one, other = invited(withdrawn), invited(invite(days=1))

    desk.post(f"/admin/invitations/{withdrawn.pk}/withdraw/")
    assert not joins(one, "ada")
    clock.wait(hours=24)
    assert not joins(other, "bo")


def test_of_three_who_want_the_last_place_one_gets_it(server):
    set_up_site(joining="invited")
    link = f"/join/{invite().token}/"
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        guests = {name: stack.enter_context(visitor(server.url)) for name in ("ada", "bo", "cy")}
        for http in guests.values():
            http.get(link, follow_redirects=True)
            http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        answers = pool.map(lambda name: guests[name].post(SIGN_UP, data=sign_up_form(name)), guests)
        assert sorted(each.status_code for each in answers) == [200, 200, 302]

    assert Player.objects.filter(is_staff=False).count() == Invitation.objects.get().used == 1
