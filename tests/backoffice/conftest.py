from itertools import count
from types import SimpleNamespace

import pytest
from django.utils import timezone

from backoffice import contacts, interventions, proposals
from backoffice.bank import imports, lines
from backoffice.models import AuditRun, MessageTemplate
from responsible_gaming import returns
from responsible_gaming.conversations import begin
from responsible_gaming.markers.sweep import look_at
from tests.support.brand import invite
from tests.support.nights import guest_of, set_up
from tests.support.oversight import cap_everyone, record_check, review
from tests.support.payouts import give_account, hold, make_batch
from tests.support.players import deposit, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import exclude, set_limit
from tests.support.statements import Entry, camt, imported
from wallet.models import BankLine


@pytest.fixture
def fill_desk(clock, db, settings):
    """Add one of everything that the desk shows. `text` goes in every name and reason."""
    compliance, finance = make_staff("Compliance"), make_staff("Finance")
    ages = count(60)

    def fill(text="Plain"):
        settings.CASHIER = "play"
        gone = make_player(first_name=text)
        exclude(gone)
        twin = make_player(first_name=text, last_name=gone.last_name)
        clock.wait(days=200)
        player = make_player(first_name=text, funds=dollars(100))
        round = spin(player, {"red": 100})
        set_limit(player, "loss", "day", dollars(50))
        for amount in (60, 70):
            set_limit(player, "loss", "day", dollars(amount))
        look_at(player)
        contacts.add_note(actor=compliance, player=player, text=text)
        review(player, "loss", "day", "contact", actor=compliance, note=text)
        record_check(
            player, kind="funds", actor=compliance, seen=text, valid_until=timezone.localdate()
        )
        young = {"group": "under_age", "under_age": next(ages), "actor": compliance}
        cap_everyone("wager", "week", dollars(500), **young)
        guest = guest_of(set_up(name=f"{text} {player.pk}"), text[:20], make_player())
        settings.CASHIER = "bank"
        give_account(player, holder=text)
        batch = make_batch(finance, withdraw(player, dollars(5)))
        held = hold(withdraw(player, dollars(1)), actor=compliance, reason=text)
        imported(camt(*[Entry(500, text, name=text)] * 2))
        line, other = BankLine.objects.order_by("-pk")[:2]
        return SimpleNamespace(
            bankline=line,
            payoutbatch=batch,
            payouthold=held,
            bankreturn=lines.send_back(actor=finance, line=other, reason=text),
            statementimport=imports.upload(
                actor=finance, name=text, content=camt(Entry(700, text, name=text))
            ),
            night=guest.night,
            guest=guest,
            player=player,
            round=round,
            conversation=begin(player=player, kind="dispute", round=round, text=text),
            messagetemplate=MessageTemplate.objects.create(name=f"No. {next(ages)}", text=text),
            invitation=invite(),
            payment=deposit(player, dollars(20)),
            case=player.cases.get(),
            limitchange=player.limit_changes.latest("id"),
            returnrequest=returns.ask_to_return(player=gone),
            identitymatch=twin.matches.get(),
            contact=contacts.log_contact(
                actor=compliance, player=player, channel="phone", summary=text
            ),
            proposal=proposals.propose_adjustment(
                actor=finance, player=player, amount=100, reason=text
            ),
            clearing=interventions.propose_clearing(
                actor=compliance, match=twin.matches.get(), reason=text
            ),
            capproposal=cap_everyone("wager", "week", None, **young),
            auditrun=AuditRun.objects.create(started_at=timezone.now()),
            auditevent=player.audit_events.latest("id"),
            staffmember=make_staff("Support", first_name=text),
        )

    return fill
