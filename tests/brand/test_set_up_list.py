"""The owner's set-up list ticks itself off from the facts."""

import pytest
from django.core.mail import send_mail

from backoffice.backup.take import back_up
from casino import outbox
from responsible_gaming.models import HelpLink
from tests.support.brand import publish, set_up_site
from tests.support.mail import MailServer, use
from tests.support.pages import client_for, text_of
from tests.support.players import make_staff
from wallet.models import HoldRules, SiteAccount


@pytest.fixture
def owner(db):
    return make_staff(is_superuser=True)


def steps(owner):
    return client_for(owner).get("/admin/").context["set_up"].steps


def done(owner):
    return {step.title for step in steps(owner) if step.is_done}


@pytest.mark.slow
def test_each_step_follows_its_fact_and_leads_somewhere(owner, desk, settings):
    settings.CASHIER = "bank"
    HelpLink.objects.all().delete()
    facts = {
        "Name the site": set_up_site,
        "Publish the terms": lambda: publish(en="Terms"),
        "Publish a privacy notice": lambda: publish("privacy", en="Privacy"),
        "Offer help links": lambda: HelpLink.objects.create(name="A", url="https://example.com/"),
        "Add a second person in Compliance": lambda: make_staff("Compliance"),
        "Add a second person in Finance": lambda: make_staff("Finance"),
        "Give the site’s bank account": SiteAccount.objects.create,
        "Turn on payout holds": lambda: HoldRules(holds_payouts=True).save(),
        "Serve over HTTPS": lambda: setattr(settings, "HTTPS", True),
    }
    expected = set()
    for title, bring_about in facts.items():
        assert done(owner) == expected
        bring_about()
        expected.add(title)

    assert done(owner) == expected
    for step in steps(owner):
        path, _, heading = step.url.partition("#")
        page = client_for(owner).get(path)
        assert page.status_code == 200
        assert not heading or f'id="{heading}"' in page.text
    assert "Name the site" not in desk.get("/admin/").text


@pytest.mark.slow
def test_only_a_mail_server_delivers_and_a_test_shows_its_answer(owner, settings):
    def test():
        return text_of(client_for(owner).post("/admin/test-mail/", follow=True))

    send_mail("Hello", "To a file", None, ["pat@example.com"])
    outbox.deliver()
    assert "the site has no mail server" in test()

    with MailServer() as server:
        use(settings, server.port)
        server.refusals["RCPT"] = "554 5.7.1 Relay access denied"
        assert "“554 5.7.1 Relay access denied”" in test()
        assert "Deliver e-mail" not in done(owner)

        server.refusals.clear()
        assert "answered “250 OK”" in test()
        assert f"To: {owner.email}" in server.received[0]
        assert "Deliver e-mail" in done(owner)
    assert "did not take a test" in test()

    with MailServer() as another:
        use(settings, another.port)
        assert "Deliver e-mail" not in done(owner)
        send_mail("Hello", "Ordinary mail counts too", None, ["pat@example.com"])
        outbox.deliver()
        assert "Deliver e-mail" in done(owner)


@pytest.mark.slow
def test_a_backup_counts_for_a_week(transactional_db, clock, tmp_path):
    owner = make_staff(is_superuser=True)
    assert "Take a backup" not in done(owner)

    back_up(tmp_path / "backup")
    assert "Take a backup" in done(owner)
    clock.wait(days=7, minutes=1)
    assert "Take a backup" not in done(owner)
    clock.wait(days=-365)  # it was taken by a clock that was ahead
    assert "Take a backup" not in done(owner)
