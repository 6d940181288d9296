"""Talking with players: their pages, the staff's queue, and the records of it."""

import csv
import io
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from backoffice import conversations, evidence, staff
from backoffice.conversations import templates
from backoffice.desk.pages import url_of
from backoffice.due import due_for
from backoffice.erasure.blockers import blockers_of
from backoffice.erasure.details import erase
from backoffice.models import MessageTemplate
from backoffice.refusals import CannotDo
from casino import outbox
from casino.models import OutboundEmail
from casino.refusals import Forbidden
from responsible_gaming.closing import close_account
from responsible_gaming.conversations import begin, reply
from responsible_gaming.models import Conversation, Message
from responsible_gaming.periods import Span
from responsible_gaming.records import own_data
from tests.support.languages import offer
from tests.support.oversight import review
from tests.support.pages import Form, client_for, text_of
from tests.support.players import PASSWORD, dollars, make_player, make_staff, spin
from tests.support.protection import exclude, set_limit, time_out

pytestmark = pytest.mark.usefixtures("clock", "db")


@pytest.fixture
def officer(db):
    return make_staff("Compliance")


def send(player, text, path="/contact/", **fields):
    return client_for(player).post(path, {"kind": "question", "key": "k", "text": text, **fields})


def ask(player, kind="question", text="Why?"):
    return begin(player=player, kind=kind, text=text)


def rows_in(files, name):
    text = next("".join(lines) for each, lines in files if each == name)
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def around_now(days=100):
    return Span(timezone.now() - timedelta(days=days), timezone.now() + timedelta(hours=1))


@pytest.mark.parametrize("stop", [time_out, exclude])
def test_a_player_on_a_break_can_complain_and_a_double_click_counts_once(stop, settings):
    settings.IDENTITY_CHECK_REQUIRED = True
    player = make_player()
    stop(player)

    first, second = (send(player, "<b>Unfair</b>", kind="complaint") for _ in range(2))

    complaint = player.conversations.get()
    assert first.url == second.url == complaint.url
    assert complaint.messages.count() == 1
    assert complaint.due_at - complaint.opened_at == timedelta(weeks=8)
    assert b"&lt;b&gt;Unfair" in client_for(player).get(complaint.url).content


def test_a_line_break_is_one_character_and_what_is_too_long_comes_back_whole():
    player, longest = make_player(), "å\r\n" * 2499 + "😀!"

    refused = send(player, f"{longest}?")

    assert "at most 5,000 characters, and this one has 5,001" in text_of(refused)
    assert f"{longest}?" in refused.content.decode()
    assert [send(player, bad).status_code for bad in (" \r\n", "a\0b")] == [200, 200]
    assert not Message.objects.exists()
    send(player, longest)
    assert len(Message.objects.get().text) == 5000


def test_the_eleventh_message_in_an_hour_waits(settings, clock):
    settings.RATE_LIMITS = True
    player = make_player()
    talk = ask(player)
    clock.wait(minutes=20)
    for count in range(9):
        reply(player=player, conversation=talk, text=str(count))

    refused = send(player, "One more", talk.url)

    assert refused.status_code == 429
    assert "One more" in refused.content.decode()
    assert send(make_player(), "Mine").status_code == 302
    clock.wait(minutes=41)
    assert send(player, "One more", talk.url).status_code == 302


def test_rounds_and_conversations_are_their_owners_and_a_round_has_one_open_dispute():
    player, other = make_player(funds=dollars(10)), make_player()
    round = spin(player, {"red": 100})
    path = f"/contact/rounds/{round.pk}/"
    assert path in client_for(player).get(f"/fairness/history/{round.pk}/").content.decode()

    for text in ("Wrong", "Very wrong"):
        send(player, text, path)

    dispute = Conversation.objects.get()
    assert (dispute.kind, dispute.round, dispute.messages.count()) == ("dispute", round, 2)
    for each in (path, dispute.url):
        assert client_for(other).get(each).status_code == send(other, "Hi", each).status_code == 404
    assert "nothing was sent" in text_of(send(other, "Hi", account=player.public_id))
    assert Message.objects.count() == 2


def test_a_message_is_a_contact_is_mailed_unquoted_in_their_language_and_shows_as_read(
    officer, settings
):
    offer(settings, "en", "sv")
    player, desk = make_player(first_name="Åsa", language="sv"), client_for(officer)
    path = url_of(player, "write")
    text = desk.get(path, {"template": "Checking in"}).context["form"]["text"].value()
    assert text.startswith("Hej Åsa")

    desk.post(path, {"text": text})

    talk, contact, email = (
        player.conversations.get(),
        player.contacts.get(),
        OutboundEmail.objects.get(),
    )
    assert (contact.summary, contact.author, contact.channel) == (text, officer, "message")
    assert outbox.body_of(email).split("\n\n") == [
        "Du har ett nytt meddelande från oss.",
        f"{settings.SITE_URL}{talk.url}\n",
    ]
    client_for(player).get("/contact/")
    assert "Not read yet" in text_of(desk.get(url_of(talk)))
    assert officer.last_name not in text_of(client_for(player).get(talk.url))
    assert "Read on" in text_of(desk.get(url_of(contact)))
    assert player.notices.get().dismissed_at


def test_a_question_is_due_until_answered_and_a_complaint_until_decided(clock):
    support, player = make_staff("Support"), make_player()
    question, complaint = ask(player), ask(player, "complaint")

    def due(**options):
        return [
            (each.url, each.is_overdue)
            for each in due_for(support, timezone.now(), **options).items
        ]

    clock.wait(days=4)
    assert due() == [(url_of(question), True), (url_of(complaint), False)]
    assert due(mine=True) == []
    for talk in (question, complaint):
        conversations.answer(actor=support, conversation=talk, text="Because.")
    assert due(mine=True) == due() == [(url_of(complaint), False)]
    with pytest.raises(CannotDo):
        conversations.leave_unanswered(actor=support, conversation=complaint, reason="Tiresome")
    conversations.decide(actor=support, conversation=complaint, outcome="upheld", text="Sorry.")
    assert due() == []
    reply(player=player, conversation=complaint, text="Thanks")
    assert (due(), complaint.outcome) == ([(url_of(complaint), False)], "upheld")
    conversations.leave_unanswered(actor=support, conversation=complaint, reason="Thanks")
    assert due() == []
    conversations.treat_as_complaint(actor=support, conversation=question, reason="It is one")
    assert question.due_at == question.opened_at + timedelta(weeks=8)
    names = {"first_name": "A", "last_name": "B", "reason": "Left"}
    staff.change_member(
        actor=make_staff("Operator"), member=support, roles=[], is_active=False, **names
    )
    assert not Conversation.objects.exclude(assignee=None).exists()


def test_the_services_check_the_right():
    talk = ask(make_player())
    with pytest.raises(Forbidden):
        conversations.answer(actor=make_staff("Auditor"), conversation=talk, text="No")
    with pytest.raises(Forbidden):
        conversations.write_first(actor=make_staff("Support"), player=talk.player, text="No")


def test_an_answer_waits_if_the_player_wrote_again_and_a_reference_finds_it(officer):
    talk, desk = ask(make_player()), client_for(officer)
    path = url_of(talk, "answer")
    seen = desk.get(path).context["form"]["seen"].value()
    reply(player=talk.player, conversation=talk, text="Please exclude me")

    assert "Please exclude me" in text_of(desk.post(path, {"text": "Enjoy!", "seen": seen}))
    assert not talk.player.contacts.exists()
    ask(make_player())
    found = desk.get("/admin/responsible_gaming/conversation/", {"q": talk.reference})
    assert list(found.context["cl"].result_list) == [talk]


def test_a_saved_template_replaces_its_namesake_for_its_language(officer, settings):
    offer(settings, "en", "sv")
    desk, path = client_for(officer), "/admin/backoffice/messagetemplate/add/"
    values = {"name": "Checking in", "language": "en", "text": "Hi {first_name} {0} %s"}
    desk.post(path, values)

    def text_for(language):
        player = make_player(first_name="Bo", language=language)
        return templates.filled_in(templates.offered_for(player)["Checking in"], player)

    assert text_for("en") == "Hi Bo {0} %s"
    assert text_for("sv").startswith("Hej Bo")
    assert "has that name" in text_of(desk.post(path, values))
    desk.post(url_of(MessageTemplate.objects.get(), "remove"))
    assert text_for("en").startswith("Hello Bo")


def test_a_review_leads_into_the_form_and_on_and_only_writing_first_settles_it(officer):
    player, desk = make_player(), client_for(officer)
    set_limit(player, "loss", "day", dollars(50))
    made = review(player, "loss", "day")
    answers = {"decision": "contact", "note": "High", "next_on": made.next_on}
    form = desk.post(made.next_url, {**answers, "then": f"{player.pk}/loss/week"}).url

    def is_owed():
        return player.email in desk.get("/admin/limits/export/?only=contact").getvalue().decode()

    assert "We have looked at your limits" in desk.get(form).content.decode()
    conversations.answer(actor=officer, conversation=ask(player), text="At midnight.")
    assert is_owed()
    assert desk.post(form, {"text": "Are you well?"}).url.startswith(
        f"/admin/limits/{player.pk}/loss/week/"
    )
    assert not is_owed()


def test_the_download_and_the_evidence_have_messages_and_complaints(officer):
    player = make_player()
    talk = ask(player, "complaint", "=1+1\nSecond line")
    conversations.decide(actor=officer, conversation=talk, outcome="not_upheld", text="No.")
    asked = {"actor": officer, "player": player, "span": around_now(), "reason": "Asked"}

    for files in (list(own_data(player)), list(evidence.player_evidence(**asked))):
        assert [(row["from"], row["text"]) for row in rows_in(files, "messages.csv")] == [
            ("player", "'=1+1\nSecond line"),
            ("staff", "No."),
        ]
        assert [row["outcome"] for row in rows_in(files, "complaints.csv")] == ["not_upheld"]
    assert "Second line" in dict(files)["summary.html"][0]


def test_the_regulator_gets_complaints_and_the_time_taken(officer, clock):
    player = make_player()
    complaints = [ask(player, "complaint") for _ in range(4)]
    ask(player)
    for complaint, days in zip(complaints, (1, 1, 58), strict=False):
        clock.wait(days=days)
        conversations.decide(actor=officer, conversation=complaint, outcome="upheld", text="Yes")

    counts = evidence.site_totals(around_now()).counts

    assert {name: n for name, n in counts.items() if n and "omplaint" in name} == {
        "Complaints received": 4,
        "Complaints decided": 3,
        "Complaints: upheld": 3,
        "Complaints decided after their due date": 1,
        "Average days to decide a complaint": Decimal("21.0"),
        "Median days to decide a complaint": Decimal("2.0"),
        "Most days to decide a complaint": Decimal("60.0"),
        "Complaints open at the end of the last day": 1,
    }


def test_an_open_complaint_holds_up_erasure_which_then_takes_the_messages(officer, settings, clock):
    settings.RETENTION_YEARS = 0
    player = make_player(first_name="Quillon")
    complaint, question = ask(player, "complaint", "Ring me on 070-1234567"), ask(player)
    conversations.answer(actor=officer, conversation=complaint, text="Hello Quillon")
    close_account(player=player)
    clock.wait(minutes=1)

    assert blockers_of(player, timezone.now()) == ["A complaint is open."]
    with pytest.raises(CannotDo, match="closed"):
        conversations.answer(actor=officer, conversation=question, text="Unreadable")
    conversations.decide(actor=officer, conversation=complaint, outcome="withdrawn", text="Done")
    erase(player)

    assert set(Message.objects.values_list("text", flat=True)) == {"[erased]"}
    assert player.contacts.get().summary == "Hello [erased]"
    assert not Conversation.objects.waiting().exists()


def test_a_message_sent_after_the_sign_in_ended_waits_for_its_own_writer(player, clock):
    complaint = ask(player, "complaint")
    typed = {"account": player.public_id, "key": "k", "kind": "complaint", "text": "Å long\r\none"}

    def after_signing_in(path, who):
        client = client_for(player)
        client.get(path)
        clock.wait(minutes=31)
        sign_in = client.post(path, typed).url
        return client, client.post(sign_in, {"login": who.email, "password": PASSWORD}, follow=True)

    assert "Å long" not in after_signing_in("/contact/", make_player())[1].text
    assert "Å long" in after_signing_in(complaint.url, player)[1].text
    client, page = after_signing_in("/contact/", player)
    assert "Your message is not sent yet" in page.text
    assert Message.objects.count() == 1

    client.post("/contact/", Form(page).values)

    latest = Message.objects.latest("pk")
    assert (latest.conversation.kind, latest.text) == ("complaint", "Å long\none")
    assert Form(client.get("/contact/")).values["text"] == ""
