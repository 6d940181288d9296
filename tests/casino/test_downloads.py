"""Files that the site gives out: after a sign-in has ended, and in a spreadsheet."""

import csv
import io
import re
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from backoffice.evidence import player_evidence
from responsible_gaming.periods import Span
from tests.support.pages import client_for
from tests.support.players import PASSWORD, make_player, make_staff, spin

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.mark.parametrize(
    "file",
    [
        "/fairness/export/",
        "/protection/data/",
        "/wallet/statement.csv?start=2025-01-01&end=2025-01-31",
        "/admin/regulator/totals.csv?start=2025-01-01&end=2025-01-31",
    ],
)
def test_signing_in_for_a_file_leaves_the_form_for_a_page_that_starts_the_download(client, file):
    account = make_staff(is_superuser=True) if "admin" in file else make_player()
    form = client.get(file, follow=True).redirect_chain[-1][0]

    page = client.post(form, {"login": account.email, "password": PASSWORD}, follow=True)

    assert "Your download is starting" in page.text
    assert page["Refresh"] == f"0; url={file}"
    assert client.get(file)["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("other", ["/accounts/logout/", "//example.com/fairness/export/", ""])
def test_that_page_starts_nothing_but_the_sites_downloads(player, other):
    assert client_for(player).get("/accounts/download/", {"next": other}).status_code == 404


def test_no_link_leads_a_player_into_the_api(funded):
    spin(funded, {17: 100})
    for path in ("/fairness/", "/fairness/history/", "/protection/", "/wallet/"):
        links = re.findall(r'href="(/api/[^"]*)"', client_for(funded).get(path).text)
        assert set(links) <= {"/api/v1/docs/"}


def test_every_csv_file_ends_in_a_time_that_a_spreadsheet_reads(funded, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    played = spin(funded, {17: 100}) and funded.rounds.get().played_at
    own = zipfile.ZipFile(io.BytesIO(client_for(funded).get("/protection/data/").getvalue()))
    always = Span(*(datetime.fromisoformat(f"{year}-01-01T00:00Z") for year in (2000, 2100)))
    pack = player_evidence(
        actor=make_staff(is_superuser=True), player=funded, span=always, reason="A question"
    )
    files = [(name, own.read(name).decode()) for name in own.namelist()]
    files += [(name, "".join(pieces)) for name, pieces in pack]

    tables = {
        name: list(csv.reader(io.StringIO(text))) for name, text in files if name.endswith(".csv")
    }

    assert {rows[0][-1] for rows in tables.values()} == {"local_time"}
    local = played.astimezone(ZoneInfo("Asia/Kolkata"))
    assert tables["rounds.csv"][1][-1] == local.strftime("%Y-%m-%d %H:%M:%S")


@pytest.mark.parametrize(
    "path", ["/wallet/", "/fairness/", "/protection/close/", "/accounts/email/", "/admin/"]
)
def test_a_form_sent_after_the_sign_in_has_ended_is_not_lost_in_silence(client, path):
    assert "nothing was changed" not in client.get(path, follow=True).text
    assert "nothing was changed" in client.post(path, follow=True).text
