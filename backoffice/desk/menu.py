"""The way to every page, for those who may open it."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.urls import reverse

from backoffice.models import Right
from backoffice.roles import may


@dataclass(frozen=True)
class Entry:
    title: str
    route: str
    right: Right
    needs_bank: bool = False
    needs_play_money: bool = False

    @property
    def url(self) -> str:
        return reverse(f"admin:{self.route}")

    def is_open_to(self, user: Any) -> bool:
        is_absent = self.needs_play_money if settings.CASHIER == "bank" else self.needs_bank
        return may(user, self.right) and not is_absent


@dataclass(frozen=True)
class Section:
    title: str
    entries: list[Entry]


_MENU = {
    "Players": [
        Entry("Players", "casino_player_changelist", Right.FIND_PLAYERS),
        Entry("Limits", "limits", Right.READ_LIMITS),
        Entry("Caps for everyone", "site_caps", Right.READ_LIMITS),
        Entry("Rounds", "fairness_round_changelist", Right.READ_ROUNDS),
        Entry("Shared spins", "fairness_sharedspin_changelist", Right.READ_ROUNDS),
        Entry("Messages", "responsible_gaming_conversation_changelist", Right.READ_MESSAGES),
        Entry("Templates", "backoffice_messagetemplate_changelist", Right.READ_CASES),
        Entry("Contacts", "backoffice_contact_changelist", Right.READ_CASES),
    ],
    "To decide": [
        Entry("Cases", "responsible_gaming_case_changelist", Right.READ_CASES),
        Entry("Limit increases", "responsible_gaming_limitchange_changelist", Right.READ_CASES),
        Entry("Returns", "responsible_gaming_returnrequest_changelist", Right.READ_CASES),
        Entry("Checks", "checks", Right.READ_CASES),
        Entry("Identity matches", "responsible_gaming_identitymatch_changelist", Right.READ_CASES),
        Entry("Held payouts", "wallet_payouthold_changelist", Right.READ_CASES, needs_bank=True),
        Entry("Proposals", "backoffice_proposal_changelist", Right.READ_PROPOSALS),
    ],
    "Money": [
        Entry("Overview", "overview", Right.READ_OVERVIEW),
        Entry("Payments", "wallet_payment_changelist", Right.READ_BOOKS),
        Entry("Statements", "wallet_statementimport_changelist", Right.READ_BOOKS, needs_bank=True),
        Entry("Bank lines", "wallet_bankline_changelist", Right.READ_BOOKS, needs_bank=True),
        Entry("Money sent back", "wallet_bankreturn_changelist", Right.READ_BOOKS, needs_bank=True),
        Entry("Payouts", "payouts", Right.READ_BOOKS, needs_bank=True),
        Entry("Batches", "wallet_payoutbatch_changelist", Right.READ_BOOKS, needs_bank=True),
        Entry("Reconciliation", "reconciliation", Right.READ_BOOKS),
        Entry("Ledger", "wallet_transfer_changelist", Right.READ_BOOKS),
    ],
    "Evidence": [
        Entry("Regulator", "regulator", Right.READ_REPORTS),
        Entry("Audit log", "casino_auditevent_changelist", Right.READ_AUDIT_LOG),
        Entry("Nightly audits", "backoffice_auditrun_changelist", Right.READ_BOOKS),
    ],
    "Set-up": [
        Entry("Name and looks", "site", Right.READ_SETUP),
        Entry("Terms", "terms", Right.READ_SETUP),
        Entry("Privacy notice", "privacy", Right.READ_SETUP),
        Entry("Invitations", "invitations", Right.READ_SETUP),
        Entry("Tables", "roulette_table_changelist", Right.READ_SETUP),
        Entry("Club nights", "roulette_night_changelist", Right.READ_SETUP, needs_play_money=True),
        Entry("Seed chains", "fairness_seedchain_changelist", Right.READ_SETUP),
        Entry("Thresholds", "responsible_gaming_thresholds_changelist", Right.READ_SETUP),
        Entry("Help links", "responsible_gaming_helplink_changelist", Right.READ_SETUP),
        Entry("Unsent e-mail", "casino_outboundemail_changelist", Right.READ_SETUP),
        Entry("Staff", "backoffice_staffmember_changelist", Right.READ_SETUP),
        Entry("Your alerts", "alerts", Right.CHOOSE_ALERTS),
    ],
}


def sections_for(user: Any) -> list[Section]:
    sections = [
        Section(title, [entry for entry in entries if entry.is_open_to(user)])
        for title, entries in _MENU.items()
    ]
    return [section for section in sections if section.entries]
