"""The host's pages, the big screen and a guest's standings."""

import re

import pytest
from django.test import Client

from backoffice import nights
from casino.models import AuditEvent
from roulette.models import Night, Table
from tests.support.brand import set_up_site
from tests.support.nights import finish_spin, guest_of, set_up
from tests.support.pages import Form, client_for, text_of
from tests.support.players import dollars, make_player
from tests.support.shared import close, put, rig_table

DESK = "/admin/roulette/night/"
TABLES = "/admin/roulette/table/"


def send(client, path, **typed):
    return client.post(path, Form(client.get(path)).values | typed, follow=True)


@pytest.mark.slow
def test_the_host_sets_up_runs_and_exports_a_night(host, clock):
    desk = client_for(host)
    assert "$10,000" in text_of(send(desk, f"{DESK}add/", name="Fête", stack="10001"))
    page = send(desk, f"{DESK}add/", name="Fête", stack="100", spins="5")
    night = Night.objects.get()
    assert night.join_link in text_of(page)

    ann, rude, gone = (guest_of(night, name) for name in ("=1+1", "Rude", "Gone"))
    send(desk, f"{DESK}{night.pk}/start/")
    rig_table(17, night.table.slug)
    put(ann.player, {"red": dollars(12.5)}, night.table.slug)
    finish_spin(clock, night)
    send(desk, f"/admin/roulette/guest/{rude.pk}/unname/")
    send(desk, f"/admin/roulette/guest/{gone.pk}/remove/")
    send(desk, f"{DESK}{night.pk}/pause/")

    assert "Final standings" in text_of(send(desk, f"{DESK}{night.pk}/end/"))
    assert "Fête Finished 2" in text_of(desk.get(DESK))
    assert desk.get(f"{DESK}{night.pk}/standings/").getvalue().decode("utf-8-sig").split() == [
        "rank,guest,nickname,chips,net,rounds",
        "1,2,,100.00,0.00,0",
        "2,1,'=1+1,87.50,-12.50,1",
    ]
    assert [each.action for each in AuditEvent.objects.filter(actor=host).order_by("pk")] == [
        "table_added",
        "night_set_up",
        "night_started",
        "nickname_removed",
        "guest_removed",
        "night_paused",
        "night_ended",
    ]


def test_the_desks_tables_say_how_a_tables_night_stands(host, clock):
    night, desk = set_up(name="Fête", spins=1, started=False), client_for(host)

    def listed():
        pages = {each: desk.get(TABLES, {"status__exact": each}) for each in Table.Status.values}
        (status,) = [each for each, page in pages.items() if "Fête" in page.text]
        assert "salon Open" in text_of(pages["open"])
        return status, re.search(r"Night (\w+)", text_of(pages[status]))[1]

    guest = guest_of(night, "Ann")
    assert listed() == ("paused", "waiting")
    nights.start(actor=host, night=night)
    assert listed() == ("open", "playing")
    put(guest.player, {"red": 100}, night.table.slug)
    finish_spin(clock, night)
    assert listed() == ("retired", "finished")
    assert "The night is finished." in desk.get(f"{TABLES}{night.table.pk}/change/").text


def test_the_lobby_leads_only_a_guest_back_and_only_while_the_night_lasts(night, host):
    guest, removed = guest_of(night, "Ann"), guest_of(night, "Bob")
    nights.remove_guest(actor=host, guest=removed)

    def leads_back(client):
        return night.table.slug in client.get("/").text

    assert leads_back(client_for(guest.player))
    assert not any(map(leads_back, (Client(), client_for(removed.player), client_for(host))))
    nights.end(actor=host, night=night)
    assert not leads_back(client_for(guest.player))


def test_the_host_is_told_when_no_phone_can_follow_the_link(night, host, settings):
    desk, warning = client_for(host), "work only on the machine"
    assert warning in desk.get(f"{DESK}{night.pk}/").text
    settings.SITE_URL = "http://192.168.1.20:8000"
    assert warning not in desk.get(f"{DESK}{night.pk}/").text


@pytest.mark.parametrize(("level", "on_the_podium"), [(3, 4), (6, 1)])
def test_the_podium_has_all_who_share_a_rank_or_none(night, host, clock, level, on_the_podium):
    winner, *_ = (guest_of(night, f"G{n}") for n in range(1 + level))
    rig_table(17, night.table.slug)
    put(winner.player, {17: 100}, night.table.slug)
    finish_spin(clock, night)
    nights.end(actor=host, night=night)

    podium = re.search('class="podium">(.*?)</ol>', Client().get(night.screen_link).text, re.S)

    assert podium[1].count("<li") == on_the_podium


def test_the_big_screen_names_the_site_and_its_operator(night):
    set_up_site(name="Lane Club", footer="<i>Lane Ltd\nLicence 7")

    page = Client().get(night.screen_link)

    assert "Lane Club · Club night" in text_of(page)
    assert "&lt;i&gt;Lane Ltd · Licence 7" in page.text


def test_nicknames_are_text_and_only_for_the_screens_link_the_guests_and_the_host(night, host):
    guest = guest_of(night, "<b>Ann</b>", make_player(first_name="Annabel"))
    standings = f"/roulette/{night.table.slug}/standings/"

    for page in (
        Client().get(night.screen_link),
        client_for(guest.player).get(standings),
        client_for(host).get(f"{DESK}{night.pk}/"),
    ):
        assert "&lt;b&gt;Ann&lt;/b&gt;" in page.text
        assert "<b>Ann" not in page.text
        assert "Annabel" not in page.text
    stranger = client_for(make_player())
    for path in (standings, f"{standings}live/", f"/screen/{night.join_token}/"):
        assert stranger.get(path).status_code == 404
    for path in (night.join_path, night.table.get_absolute_url()):
        assert "Ann&lt;" not in stranger.get(path).text


def test_no_page_gives_the_result_away_before_its_ball_lands(night, clock):
    guest, slug = guest_of(night, "Ann"), night.table.slug
    rig_table(17, slug)
    put(guest.player, {17: dollars(1)}, slug)
    landed = close(clock, slug).server_seed_hash
    screen, own = f"{night.screen_link}live/?landed=", f"/roulette/{slug}/standings/live/?landed="

    rolling = Client().get(screen).text
    assert 'data-bet="17"' in rolling
    assert "pocket" not in rolling
    assert "$135" not in rolling
    assert client_for(guest.player).get(own).status_code == 204
    assert "Ann $135" in text_of(Client().get(screen + landed))
    assert "Ann $135" in text_of(client_for(guest.player).get(own + landed))
