"""The register of limits, its file, and reviews."""

import csv
import io
import re
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from backoffice import contacts, interventions
from backoffice.evidence import player_evidence
from backoffice.limits import reviews
from backoffice.limits.selection import ORDERS
from backoffice.models import LimitReview
from casino.models import AuditEvent
from responsible_gaming.caps import cap_of
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.periods import span_of
from responsible_gaming.usage import limits_of
from tests.support.oversight import cap_everyone, review
from tests.support.pages import Form, client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff
from tests.support.protection import lose, play_for, refused, set_limit


def person(name, **fields):
    return make_player(first_name=name, last_name="Lee", email=f"{name}@example.com", **fields)


def cap(officer, player, kind, period, amount):
    terms = {"kind": kind, "period": period, "cap": amount, "reason": "Losses"}
    interventions.set_cap(actor=officer, player=player, **terms)


@pytest.fixture
def site(db, clock):
    officer = make_staff("Compliance")
    ann, bo = person("ann", date_of_birth=date(2004, 1, 1)), person("bo", funds=dollars(200))
    cy, di = person("cy", funds=dollars(10)), person("di", funds=dollars(900))
    set_limit(ann, "deposit", "day", dollars(100))
    deposit(ann, dollars(80))
    refused(deposit, ann, dollars(21))
    set_limit(bo, "deposit", "month", dollars(2000))
    for wanted in (3000, 4000):
        set_limit(bo, "deposit", "month", dollars(wanted))
    look_at(bo)
    cap(officer, bo, "loss", "week", dollars(60))
    lose(bo, dollars(30))
    set_limit(ann, "time", "day", 200_000)
    clock.wait(seconds=1)
    return SimpleNamespace(officer=officer, desk=client_for(officer), ann=ann, bo=bo, cy=cy, di=di)


def exported(desk, query=""):
    response = desk.get(f"/admin/limits/export/?{query}")
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def listed(desk, query=""):
    """Who and what, by the file. The page has to show the same rows, in the same order."""
    page = desk.get(f"/admin/limits/?{query}").context["page"]
    rows = [f"{row['email'].split('@')[0]} {row['kind']}" for row in exported(desk, query)]
    assert [f"{row.player.first_name} {row.kind}" for row in page] == rows
    return rows


def test_the_file_has_each_limit_with_its_use_in_decimals_or_minutes(site):
    columns = ("email", "kind", "period", "amount", "cap", "used", "net_30_days", "pending_amount")

    assert [tuple(row[name] for name in columns) for row in exported(site.desk)] == [
        ("ann@example.com", "deposit", "day", "100.00", "", "80.00", "0.00", ""),
        ("bo@example.com", "loss", "week", "", "60.00", "30.00", "-30.00", ""),
        ("bo@example.com", "deposit", "month", "2000.00", "", "200.00", "-30.00", "4000.00"),
        ("ann@example.com", "time", "day", "200000", "", "0", "0.00", ""),
    ]
    assert AuditEvent.objects.get(action="limits_exported").actor == site.officer


@pytest.mark.slow
def test_each_filter_and_order_gives_the_same_rows_on_the_page_and_in_the_file(site):
    review(site.ann, "time", "day")
    review(site.bo, "loss", "week", "contact", note="Call")
    expected = {
        "kind=deposit": ["ann deposit", "bo deposit"],
        "period=day": ["ann deposit", "ann time"],
        "above=1,000": ["bo deposit"],
        "above=100&kind=time": ["ann time"],
        "only=near": ["ann deposit"],
        "only=refused": ["ann deposit"],
        "only=pending": ["bo deposit"],
        "only=capped": ["bo loss"],
        "only=young": ["ann deposit", "ann time"],
        "only=case": ["bo loss", "bo deposit"],
        "only=due": ["ann deposit", "bo deposit"],
        "only=due&only=young": ["ann deposit"],
        "only=contact": ["bo loss"],
        "q=bo": ["bo loss", "bo deposit"],
        "sort=-amount": ["bo deposit", "ann deposit", "ann time", "bo loss"],
        "sort=used": ["bo loss", "ann deposit", "bo deposit", "ann time"],
        "sort=net": ["bo deposit", "bo loss", "ann deposit", "ann time"],
        "no_limit=on": ["di deposit", "cy deposit"],
        "no_limit=on&kind=loss": ["di loss", "ann loss", "cy loss"],
    }

    assert {query: listed(site.desk, query) for query in expected} == expected
    assert all(len(exported(site.desk, f"sort=-{name}")) == 4 for name in ORDERS)


def test_a_filter_that_cannot_be_read_says_so_and_exports_nothing(site):
    assert "two things" in text_of(site.desk.get("/admin/limits/?above=1.000"))
    assert site.desk.get("/admin/limits/export/?kind=beer").status_code == 400


def test_the_register_agrees_with_the_players_own_page_on_every_kind_and_period(site, clock):
    clock.wait(days=1)
    play_for(site.bo, clock, 25)
    deposit(site.bo, dollars(7))
    for kind in ("deposit", "loss", "wager", "time"):
        for period in ("day", "week", "month"):
            cap_everyone(kind, period, 50_000, actor=site.officer)
    clock.wait(seconds=1)

    rows = client_for(site.officer).get("/admin/limits/?q=bo&sort=limit").context["page"]

    theirs = limits_of(site.bo, timezone.now())
    assert [(row.in_force, row.used) for row in rows] == [
        (use.limit.in_force, use.used) for use in theirs
    ]
    assert [row.used for row in rows if row.kind in ("wager", "time")] == [
        *(dollars(4), dollars(34), dollars(34)),
        *(25, 25, 25),
    ]


@pytest.mark.slow
def test_the_number_of_queries_does_not_grow_with_the_rows(site):
    def queries():
        with CaptureQueriesContext(connection) as run:
            listed(site.desk, "sort=net")
            listed(site.desk, "no_limit=on")
        return len(run)

    before = queries()
    for name in ("ed", "flo", "gus"):
        set_limit(player := person(name, funds=100), "wager", "week", 500)
        review(player, "wager", "week", actor=site.officer)
    cap_everyone("loss", "day", 900)

    assert queries() == before


@pytest.mark.slow
def test_save_and_next_goes_down_the_list_that_the_reviews_shorten(site, clock):
    link = re.search(
        r'href="(/admin/limits/\d+/[^"]+)"', site.desk.get("/admin/limits/?only=due").text
    )
    path, titles = link[1], []
    while path != "/admin/limits/?only=due":
        page = site.desk.get(path)
        titles.append(page.context["title"])
        sent = Form(page).values | {"then": page.context.get("then", "")}
        path = site.desk.post(path, sent).url
        assert site.desk.post(page.request["PATH_INFO"] + "?only=due", sent).url == path

    assert titles == [
        "ann Lee: daily deposit limit",
        "bo Lee: weekly loss limit",
        "bo Lee: monthly deposit limit",
        "ann Lee: daily time limit",
    ]
    assert LimitReview.objects.count() == 4
    assert listed(site.desk, "only=due") == []
    clock.wait(days=181)
    assert len(listed(client_for(site.officer), "only=due")) == 4


def test_a_review_that_caps_is_in_force_and_in_the_timeline_and_the_evidence(site):
    path = f"/admin/limits/{site.bo.pk}/deposit/month/"
    sent = Form(site.desk.get(path)).values | {"decision": "cap", "cap": "$250"}

    assert "Write this down" in text_of(site.desk.post(path, sent))
    site.desk.post(path, sent | {"note": "=Too high"})

    assert refused(deposit, site.bo, dollars(51)) == "deposit_limit"
    assert "Limit reviewed, by" in text_of(site.desk.get(f"/admin/casino/player/{site.bo.pk}/"))
    span = span_of("day", timezone.now())
    files = dict(player_evidence(actor=site.officer, player=site.bo, span=span, reason="Asked"))
    assert "deposit,month,2000.00,200.00,cap,250.00," in "".join(files["reviews.csv"])
    assert "Cap of $250.00. “=Too high”" in "".join(files["summary.html"])


def test_a_review_is_held_back_if_the_limit_changed_and_takes_the_right_and_a_future_day(site):
    path = f"/admin/limits/{site.ann.pk}/deposit/day/"
    sent = Form(site.desk.get(path)).values
    set_limit(site.ann, "deposit", "day", dollars(900))
    today = timezone.localdate()

    assert "“Pending increase” is now $900.00" in text_of(site.desk.post(path, sent))
    assert refused(review, site.ann, "loss", "day", actor=make_staff("Auditor")) == "forbidden"
    assert refused(review, site.ann, "loss", "day", next_on=today) == "invalid"
    assert refused(review, site.ann, "loss", "day", next_on=today + timedelta(999)) == "invalid"
    assert not LimitReview.objects.exists()


def test_a_player_to_contact_leaves_that_list_once_a_contact_is_logged(site):
    review(site.bo, "loss", "week", "contact", note="Call")
    contacts.log_contact(actor=site.officer, player=site.bo, channel="phone", summary="Called")

    assert listed(site.desk, "only=contact") == []


def test_several_rows_are_capped_after_a_preview_and_a_lower_cap_is_left_alone(site):
    rows = (
        f"row={site.ann.pk}/deposit/day&row={site.bo.pk}/loss/week&row={site.di.pk}/deposit/month"
    )
    path = f"/admin/limits/cap/?{rows}&cap=70"
    preview = site.desk.get(path)

    assert "$80.00 $100.00 $70.00 Nothing left this day" in text_of(preview)
    assert "$30.00 $60.00 $60.00 Left alone" in text_of(preview)
    assert not LimitReview.objects.exists()

    done = site.desk.post(path, Form(preview).values | {"note": "Policy"}, follow=True)

    assert "Capped 2 limits at $70.00." in text_of(done)
    assert sorted(row["cap"] for row in exported(site.desk, "only=capped")) == [
        *("60.00", "70.00", "70.00")
    ]


def test_one_amount_cannot_cap_both_money_and_time(site):
    keys = [(site.ann.pk, "deposit", "day"), (site.ann.pk, "time", "day")]
    terms = {"cap": 60, "note": "Policy", "next_on": date(2027, 6, 1)}

    assert refused(reviews.cap_several, actor=site.officer, keys=keys, **terms) == "invalid"


def test_no_form_takes_a_cap_of_more_minutes_than_its_period_has(site):
    pk, next_on = site.ann.pk, reviews.usual_next(timezone.now())
    terms = {"kind": "time", "period": "day", "reason": "Long", "note": "Long", "next_on": next_on}

    def answers(minutes):
        sent = terms | {"cap": minutes, "decision": "cap"}
        rows = [f"{pk}/time/week", f"{pk}/time/day"]
        pages = [
            site.desk.get(reverse("admin:cap_limits"), {"row": rows, "cap": minutes}),
            site.desk.get(
                reverse("admin:set_site_cap"), terms | {"group": "everyone", "amount": minutes}
            ),
            site.desk.post(f"/admin/limits/{pk}/time/day/", sent),
            site.desk.post(f"/admin/casino/player/{pk}/cap/", sent),
        ]
        return ["A day has only 24 hours" in text_of(page) for page in pages]

    assert (answers(5000), cap_of(site.ann, "time", "day")) == ([True] * 4, None)
    assert (answers(1440), cap_of(site.ann, "time", "day")) == ([False] * 4, 1440)
