"""The site's name, colours, logo and banner, set on the desk and seen by a visitor."""

import io
import re
from datetime import timedelta
from email import message_from_string, policy
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.mfa.adapter import get_adapter
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from casino import brand, errors, outbox
from casino.brand import colours
from casino.models import AuditEvent, LogoPicture, OutboundEmail, SiteProfile
from casino.refusals import Busy, Invalid
from casino.serving import worker
from tests.support.brand import picture, publish, set_up_site
from tests.support.mail import MailServer, use
from tests.support.pages import Form, client_for, text_of
from tests.support.protection import exclude

NAME, ESCAPED = 'Åsa & <b>"Co", {{ x }}', "Åsa &amp; &lt;b&gt;&quot;Co&quot;, {{ x }}"


def save(desk, **fields):
    return desk.post("/admin/site/", {"name": "Lucky Lane", **fields})


def upload(content):
    return SimpleUploadedFile("logo.png", content)


def icons():
    listed = Client().get("/manifest.webmanifest").json()["icons"]
    return {each["sizes"]: Client().get(each["src"]).content for each in listed}


def test_the_name_is_text_on_every_page_and_title(desk, player):
    assert save(desk, name=NAME, footer="<i>Lane Ltd\nLicence 7").status_code == 302

    own = client_for(player)
    paths = (
        "/",
        "/roulette/european/",
        "/wallet/",
        "/protection/",
        "/accounts/email/",
        "/nowhere/",
    )
    pages = [*map(own.get, paths), Client().get("/accounts/signup/"), desk.get("/admin/")]
    for page in (*pages, desk.get("/admin/roulette/table/")):
        assert ESCAPED in re.search(r"<title>(.*?)</title>", page.text, re.S)[1]
        assert "Fairwheel" not in page.text
        assert NAME not in page.text
    assert "&lt;i&gt;Lane Ltd<br>Licence 7" in pages[0].text
    assert ESCAPED in own.get("/api/v1/docs/").text
    schema = own.get("/api/v1/schema/", headers={"Accept": "application/json"})
    assert schema.json()["info"]["title"] == f"{NAME} API"
    assert Client().get("/manifest.webmanifest").json()["name"] == NAME
    assert AuditEvent.objects.get(action="site_changed").after["name"] == NAME


def test_the_offline_verifier_has_the_name_and_the_same_code(desk):
    before = Client().get("/fairness/verifier.html")
    save(desk, name=NAME)

    after = Client().get("/fairness/verifier.html")

    assert after.text.count(ESCAPED) == 2
    assert after.text.replace(ESCAPED, "Fairwheel") == before.text
    assert after["Content-Security-Policy"] == before["Content-Security-Policy"]


def test_a_page_that_does_without_the_database_keeps_the_name(db, rf, django_assert_num_queries):
    set_up_site()
    Client().get("/")

    with django_assert_num_queries(0):
        assert "Lucky Lane" in errors.answer(rf.get("/"), Busy()).text


def test_a_new_worker_knows_the_name_before_its_first_page(transactional_db, rf):
    set_up_site()
    caches["process"].clear()

    worker.learn_the_name()

    assert "Lucky Lane" in errors.answer(rf.get("/"), Busy()).text


@pytest.mark.parametrize("slug", ["european", "salon"])
def test_a_table_has_the_company_and_its_terms(db, slug):
    assert "small-print" not in Client().get(f"/roulette/{slug}/").text
    set_up_site(footer="<i>Lane Ltd", support_email="help@example.com")
    publish(en="First")

    page = Client().get(f"/roulette/{slug}/").text

    for part in ("&lt;i&gt;Lane Ltd", 'href="/terms/"', 'href="mailto:help@example.com"'):
        assert page.count(part) == 1


def test_the_name_is_in_mail_and_in_an_authenticator(player, settings):
    set_up_site(NAME, support_email="help@example.com")
    OutboundEmail.objects.all().delete()
    Client().post("/accounts/password/reset/", {"email": player.email})
    exclude(player)
    with MailServer() as server:
        use(settings, server.port)
        outbox.deliver()

    reset, notice = (message_from_string(each, policy=policy.default) for each in server.received)
    for mail in (reset, notice):
        assert mail["Subject"].lstrip().startswith(f"[{NAME}] ")
        assert [each.display_name for each in mail["From"].addresses] == [NAME]
        assert mail["Reply-To"] == "help@example.com"
    assert f"Hello from {NAME}!" in reset.get_payload()
    entry = get_adapter().build_totp_url(player, "ABCD")
    assert parse_qs(urlsplit(entry).query)["issuer"] == [NAME]
    settings.DEFAULT_FROM_EMAIL = "The Cashier <cashier@example.com>"
    assert brand.sender() == "The Cashier <cashier@example.com>"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "required"),
        ({"name": "\u200b"}, "can be printed"),
        ({"accent": "#00008b"}, "WCAG asks for 4.5:1. Choose a lighter colour"),
        ({"felt": "#88cc88"}, "WCAG asks for 4.5:1. Choose a darker colour"),
        ({"accent": "red; } body { display: none"}, "in hexadecimal"),
        ({"banner": "Soon"}, "Say when the banner ends"),
        ({"banner": "Soon", "banner_until": "2020-01-01T10:00"}, "has passed"),
        ({"logo": b"<svg xmlns='http://www.w3.org/2000/svg'/>"}, "not a PNG, JPEG or WebP"),
        ({"logo": picture("GIF")}, "not a PNG, JPEG or WebP"),
        ({"logo": picture()[:-200]}, "or is damaged"),
        ({"logo": picture().ljust(2**20 + 1, b"\0")}, "larger than 1 MB"),
        ({"logo": picture(size=(6000, 5000), mode="1", colour=0)}, "million pixels"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_gives_its_reason_and_keeps_what_was_typed(desk, fields, reason):
    sent = {name: upload(each) if name == "logo" else each for name, each in fields.items()}
    page = save(desk, footer="Lane Ltd", **sent)

    assert reason in text_of(page)
    assert Form(page).values["footer"] == "Lane Ltd"
    assert not SiteProfile.objects.exists()


def test_colours_are_a_style_sheet_of_the_site_itself(desk):
    save(desk, accent=" 8CF ", felt="#1A2F5A")
    page = Client().get("/roulette/european/")
    sheet = Client().get(re.search(r'href="(/site/[^"]+\.css)"', page.text)[1])

    assert "--brass: #88ccff;" in sheet.text
    assert "--felt: #1a2f5a;" in sheet.text
    assert "unsafe-inline" not in page["Content-Security-Policy"]


def test_contrast_is_that_of_wcag():
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3), st.binary(min_size=3, max_size=3))
def test_every_shade_of_accepted_colours_keeps_its_text_readable(accent, felt):
    try:
        accent = colours.checked_accent(bytes(each | 64 for each in accent).hex())
        felt = colours.checked_felt(bytes(each // 2 for each in felt).hex())
    except Invalid:
        return
    shades = colours.tokens(accent, felt)

    for cloth in ("felt", "felt-light", "felt-glow", "felt-dark"):
        for ink in (shades["brass-light"], "#e9e2c9", "#d3e4d9"):
            assert colours.contrast(ink, shades[cloth]) >= 4.5
    assert colours.contrast("#1c1505", shades["brass"]) >= 4.5


@pytest.mark.parametrize(
    ("kind", "options", "seen"),
    [
        ("PNG", {}, (220, 20, 60)),
        ("JPEG", {"comment": b"secret"}, (220, 20, 60)),
        ("WEBP", {}, (220, 20, 60)),
        ("JPEG", {"mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0)),
        ("PNG", {"mode": "I;16", "colour": 32896}, (128, 128, 128)),
    ],
)
def test_a_logo_is_encoded_again_and_becomes_the_icon(desk, kind, options, seen):
    content = (picture(kind, **options) + b"secret").ljust(2**20, b"\0")
    assert save(desk, logo=upload(content)).status_code == 302

    for sizes, served in icons().items():
        icon = Image.open(io.BytesIO(served))
        assert f"{icon.width}x{icon.height}" == sizes
        assert icon.getpixel((icon.width // 2,) * 2)[:3] == pytest.approx(seen, abs=4)
    assert not [each for each in LogoPicture.objects.all() if b"secret" in bytes(each.content)]


def test_a_logo_stays_until_it_is_removed(desk):
    save(desk, logo=upload(picture()))
    before = icons()
    save(desk, name="Another")
    assert icons() == before

    save(desk, remove_logo="on")
    assert not LogoPicture.objects.exists()
    assert "/static/casino/icon-512" in Client().get("/manifest.webmanifest").text


def test_a_banner_shows_until_its_end(clock, desk):
    end = timezone.localtime() + timedelta(minutes=10)
    save(desk, banner="Closed <at> noon", banner_until=f"{end:%Y-%m-%dT%H:%M}")
    for path in ("/", "/roulette/european/"):
        assert "Closed &lt;at&gt; noon" in Client().get(path).text

    clock.wait(minutes=11)
    assert "noon" not in Client().get("/").text
    assert desk.post("/admin/site/", Form(desk.get("/admin/site/")).values).status_code == 302


def test_an_old_page_does_not_open_a_site_that_a_colleague_has_closed(desk):
    old = Form(desk.get("/admin/site/")).values | {"name": "Mine"}
    set_up_site(joining="nobody")

    assert "changed while your page was open" in text_of(desk.post("/admin/site/", old))
    save(desk)  # a form with the name alone
    assert brand.profile().joining == "nobody"
